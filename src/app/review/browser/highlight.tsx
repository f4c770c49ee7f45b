import type { ComponentChild } from 'preact';
import { refractor } from 'refractor/core';
import cpp from 'refractor/cpp';
import javascript from 'refractor/javascript';
import python from 'refractor/python';
import { isSource } from '../../../api/submission.ts';
import { visible } from '../../../api/visible.ts';

type Node = ReturnType<typeof refractor.highlight>['children'][number];

/** The grammars' patterns can take quadratic time on one line. */
const LONGEST_COLOURED_LINE = 2000;

for (const grammar of [cpp, javascript, python]) refractor.register(grammar);

/** Each line's pieces. A comment or a string that runs over several lines is cut at their ends. */
export function highlightedLines(path: string, text: string): ComponentChild[][] {
  const code = text.replace(/\n$/, '');
  const language = languageOf(path);
  const plain = code.split('\n');
  if (!language || plain.some(({ length }) => length > LONGEST_COLOURED_LINE))
    return plain.map((line) => [visible(line)]);
  const lines: ComponentChild[][] = [[]];
  const add = (node: Node, kind: string | undefined): void => {
    if (node.type === 'element')
      for (const child of node.children) add(child, String((node.properties.className as string[])[1]));
    if (node.type !== 'text') return;
    for (const [at, piece] of node.value.split('\n').entries()) {
      if (at > 0) lines.push([]);
      if (piece) lines.at(-1)?.push(kind ? <span class={`t-${kind}`}>{visible(piece)}</span> : visible(piece));
    }
  };
  for (const node of refractor.highlight(code, language).children) add(node, undefined);
  return lines;
}

function languageOf(path: string): string | undefined {
  if (isSource(path)) return 'cpp';
  return /\.py$/i.test(path) ? 'python' : /\.[cm]?js$/i.test(path) ? 'javascript' : undefined;
}
