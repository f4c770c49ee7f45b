import type { Settings } from './settings.ts';

const COMPARED = {
  exact: 'Your output must be the expected one, character for character.',
  lines:
    'Your output is compared line by line. Line ends, and blanks at the end of a line or of the output, do not matter.',
  tokens: 'Your output is compared word by word. Spacing and line breaks do not matter.',
};

/** What a student is to hand in and how it is judged, for the kit's README. */
export function manualOf(settings: Settings): string {
  const { build, run, sanitizers, compare, ignoreCase, tolerance, checkExitStatus, ignore = [] } = settings;
  const hasCommands = build !== undefined || run !== undefined;
  const margins = Object.entries(typeof tolerance === 'number' ? { absolute: tolerance } : (tolerance ?? {}));
  const patterns = [ignore].flat().map((pattern) => `\`${pattern}\``);
  const points = [
    hasCommands ? 'Hand in your source files.' : 'Hand in C, C++, Python or JavaScript source.',
    build && `They are built with \`${build}\`.`,
    run && `Your program is started with \`${run}\`.`,
    COMPARED[compare],
    ignoreCase && 'Capital and small letters count as the same.',
    margins.length > 0 && `A number may be off by ${margins.map(([kind, size]) => `${size} (${kind})`).join(' or ')}.`,
    patterns.length > 0 && `Text that matches ${patterns.join(' or ')} is not compared.`,
    checkExitStatus && 'The exit status must be the expected one.',
    sanitizers && !hasCommands && 'In C and C++, a memory error or undefined behaviour fails a scenario.',
  ];
  const heading = 'A program that reads standard input and prints to standard output.';
  return [heading, '', ...points.flatMap((point) => (point ? [`- ${point}`] : []))].join('\n');
}
