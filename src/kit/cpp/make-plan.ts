// Which programs a Makefile makes of which sources, read from the commands that `make -n` prints.

import { posix } from 'node:path';
import { escapeRegExp, uniq } from 'es-toolkit';
import { isCompilable, type SubmittedFile } from '../../api/submission.ts';

export interface Link {
  /** The target that leads to it. `''` is plain `make`. */
  goal: string;
  /** The executable, from the Makefile's folder. */
  output: string;
  sources: SubmittedFile[];
  /** How many commands the goal runs in all. */
  commands: number;
}

/** It stands before the commands of each goal, with the goal's name. */
export const GOAL_MARK = '#goal ';

const COMPILER = /(^|[/-])(g\+\+|gcc|c\+\+|cc|clang(\+\+)?)(-[\d.]+)?$/;
const MOST_WILDCARDS = 3;

/** `folder` is the Makefile's. A command that cannot be followed adds nothing. */
export function linksIn(dryRuns: string, folder: string, files: SubmittedFile[]): Link[] {
  return dryRuns
    .split(new RegExp(`^${GOAL_MARK}`, 'm'))
    .slice(1)
    .flatMap((run) => {
      const [goal = '', ...lines] = run.replaceAll('\\\n', ' ').split('\n');
      const commands = lines.flatMap((line) => line.split(/&&|\|\||;/));
      return linksOf(commands, folder, files).map((link) => ({ ...link, goal, commands: commands.length }));
    });
}

function linksOf(commands: string[], folder: string, files: SubmittedFile[]): Pick<Link, 'output' | 'sources'>[] {
  const madeOf = new Map(
    files
      .filter(({ path }) => isCompilable(path))
      .map((file) => [posix.relative(`/${folder}`, `/${file.path}`), [file]]),
  );
  const sourcesOf = (word: string): SubmittedFile[] => {
    const pieces = posix.normalize(word).split(/\*+/);
    if (pieces.length > MOST_WILDCARDS + 1) return [];
    const pattern = new RegExp(`^${pieces.map(escapeRegExp).join('[^/]*')}$`, 'i');
    return [...madeOf].flatMap(([path, sources]) => (pattern.test(path) ? sources : []));
  };
  return commands.flatMap((command) => {
    const words = (command.match(/("[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/["']/g, ''));
    const named = words.includes('-o') ? words[words.indexOf('-o') + 1] : undefined;
    if (named === undefined && !words.some((word) => COMPILER.test(word))) return [];
    const sources = uniq(words.filter((word) => word !== named && !word.startsWith('-')).flatMap(sourcesOf));
    if (words.some((word) => /^-(E|S|M|MM)$/.test(word))) return [];
    if (!words.includes('-c')) return [{ output: posix.normalize(named ?? 'a.out'), sources }];
    if (named) madeOf.set(posix.normalize(named), sources);
    else for (const file of sources) madeOf.set(`${posix.parse(file.path).name}.o`, [file]);
    return [];
  });
}
