import { uniq } from 'es-toolkit';
import type { Advice } from '../../../api/findings.ts';
import { excerpt } from '../../../api/visible.ts';
import { count, listed } from '../../../api/words.ts';
import type { Built } from '../../../kit/cpp/build.ts';
import { codeOnly, sourceText } from '../../../kit/cpp/source-text.ts';

const MOST_NAMED = 8;
const FUNCTION_HEAD =
  /^[ \t]*(?:[\w:<>,*&~]+[ \t*&]+){0,6}(?:\w+::)?(~?\w+|operator ?[^\s(]+)[ \t]*\([^;{}]{0,400}\)[ \t\w]{0,30}(?::[^;{}]{0,400})?\s{0,40}([{;])/gm;
const KEYWORDS = /^\s*(if|else|for|while|switch|catch|return|do|delete|new|throw)\b/;

/** Evidence for the person who marks style. It suggests no number. */
export function adviseOnStyle({ messages, sources }: Built): Advice {
  const warnings = uniq(messages.split('\n').filter((line) => /\bwarning: /.test(line)));
  const files = sources.map(({ path, bytes }) => ({ path, text: sourceText(bytes) }));
  const bare = files
    .filter(({ text }) => !/^\s*(#.*\s+|using .*\s+)*\/[/*]/.test(text.slice(0, 2000)))
    .map(({ path }) => path);
  const heads = files.flatMap(({ path, text }) => functionsIn(path, text));
  const explained = new Set(heads.flatMap(({ name, hasComment }) => (hasComment ? [name] : [])));
  const defined = heads.filter(({ isDefinition }) => isDefinition);
  const unexplained = defined.filter(({ name }) => !explained.has(name)).map(({ name, place }) => `${name} (${place})`);
  return {
    id: 'style',
    suggested: null,
    evidence: [
      warnings.length === 0
        ? 'The build gave no warnings.'
        : `${count(warnings.length, 'compiler warning')}:\n${excerpt(warnings.join('\n'), 5, 160)}`,
      bare.length === 0 ? 'Every file opens with a comment.' : `No opening comment in ${some(bare)}.`,
      unexplained.length === 0
        ? 'Every function has a comment.'
        : `No comment on ${unexplained.length} of ${count(defined.length, 'function')}: ${some(unexplained)}.`,
    ],
  };
}

/** A comment counts above a function's head, beside it, or as the first thing in its body. */
function functionsIn(
  path: string,
  text: string,
): { name: string; place: string; isDefinition: boolean; hasComment: boolean }[] {
  const code = codeOnly(text);
  const isHeader = /\.h\w*$/i.test(path);
  return [...code.matchAll(FUNCTION_HEAD)].flatMap(({ 0: head, 1: name = '', 2: end, index }) => {
    if (KEYWORDS.test(head) || (end === ';' && !isHeader)) return [];
    const lines = text.slice(0, index).split('\n');
    const above = lines.findLast((line) => line.trim()) ?? '';
    const hasComment =
      /^\s*\/\/|\*\/\s*$/.test(above) ||
      (end === '{' ? /^\s*\/[/*]/ : /^[ \t]*\/[/*]/).test(text.slice(index + head.length, index + head.length + 200));
    return [{ name, place: `${path}:${lines.length}`, isDefinition: end === '{', hasComment }];
  });
}

function some(names: string[]): string {
  return listed([
    ...names.slice(0, MOST_NAMED),
    ...(names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : []),
  ]);
}
