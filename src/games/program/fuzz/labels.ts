// Works out, from the scenarios alone, which part each line and token of an input plays.
import { groupBy, uniq } from 'es-toolkit';
import { type Layout, layoutsOf } from './blocks.ts';
import { isNumber } from './numbers.ts';
import {
  ARGUMENTS,
  type Example,
  INPUT,
  isItem,
  type Line,
  type Sample,
  shapeOf,
  takeApart,
  textOfLine,
} from './sample.ts';

/** The state of a line that begins with a word that the model knows. */
const COMMAND = 'command';

/** `vocabulary` has the words in the model's own strings, in small letters. */
export function labelled(examples: Example[], vocabulary: Set<string>): Sample[] {
  const samples = examples.map(takeApart);
  for (const sample of samples) labelPrompts(sample);
  const lines = samples.flatMap((sample) => sample.lines);
  for (const source of uniq(lines.map((line) => line.source))) {
    const texts = samples.map((sample) => sample.lines.filter((line) => line.source === source));
    const layouts = source === ARGUMENTS ? [] : layoutsOf(texts);
    const choices = source === INPUT ? [...menuChoices(texts), ...unansweredNumbers(samples)] : [];
    const fixed = new Set(layouts.length > 0 ? [] : [...choices, ...sentinels(texts)]);
    const headOf = (line: Line): string => {
      const first = line.tokens[0]?.text ?? '';
      return fixed.has(line) || vocabulary.has(first.toLowerCase()) ? first : '';
    };
    if (layouts.length === 0) labelKinds(texts, headOf, source !== ARGUMENTS && hasLoop(texts, headOf));
    for (const layout of layouts) labelBlocks(layout, headOf);
    const varied = texts.flat().filter(({ kind }) => kind !== '');
    for (const alike of Object.values(groupBy(varied, ({ kind }) => kind))) labelRoles(alike, headOf);
    if (layouts.length === 0 && source === INPUT)
      for (const sample of samples) joinUnanswered(sample, unansweredNumbers([sample]));
  }
  return samples;
}

export function withoutNumbers(text: string): string {
  return text.replace(/-?\d+(\.\d+)?/g, '#');
}

/** A prompt is left open, or ends as a question does, or is what the model said before it read anything. */
function labelPrompts({ base: { dialogue }, lines }: Sample): void {
  const lastLineOf = (output = ''): string => withoutNumbers(output.trimEnd().split('\n').at(-1) ?? '').trim();
  const opening = lastLineOf(dialogue.exchanges[0]?.output);
  const read = lines.filter(({ source }) => source === INPUT).slice(0, dialogue.exchanges.length - 1);
  for (const [index, line] of read.entries()) {
    const output = dialogue.exchanges[index]?.output ?? '';
    const last = lastLineOf(output);
    if (opening !== '' && last.endsWith(opening)) line.prompt = opening;
    else if (/[:?>]$/.test(last) || (opening !== '' && !output.endsWith('\n'))) line.prompt = last;
  }
}

/** Short answers that decide what is asked next. Another value there would put the lines after it out of step. */
function menuChoices(texts: Line[][]): Line[] {
  const steps = texts.flatMap((lines) => lines.map((line, index) => ({ line, next: lines[index + 1]?.prompt })));
  return Object.values(groupBy(steps, ({ line }) => line.prompt)).flatMap((asked) => {
    const inner = asked.filter(({ next }) => next !== undefined);
    const isShort = inner.filter(({ line }) => /^\s*(\d|\p{L}+)\s*$/u.test(textOfLine(line))).length > inner.length / 2;
    const answers = uniq(inner.map(({ line }) => textOfLine(line)));
    const routes = uniq(inner.map(({ line, next }) => `${textOfLine(line)}\n${next}`));
    const branches = uniq(inner.map(({ next }) => next)).length > 1;
    return isShort && branches && routes.length === answers.length ? asked.map(({ line }) => line) : [];
  });
}

/** Where a model answers some lone numbers as they come and asks for none, the others may be a menu's choices. */
function unansweredNumbers(samples: Sample[]): Line[] {
  return samples.flatMap(({ base: { dialogue }, lines }) => {
    const input = lines.filter(({ source }) => source === INPUT).slice(0, -1);
    const isAnswered = (index: number): boolean => Boolean(dialogue.exchanges[index + 1]?.output);
    if (input.some(({ prompt }) => prompt !== '') || !input.some((_, index) => isAnswered(index))) return [];
    const isLone = (line: Line): boolean => isNumber(textOfLine(line).trim());
    const silent = input.filter((line, index) => isLone(line) && !isAnswered(index));
    // A first line that is silent alone is a heading, such as a count.
    return input.every(isLone) && silent.some((line) => line !== input[0]) ? silent : [];
  });
}

function joinUnanswered({ lines }: Sample, unanswered: Line[]): void {
  if (unanswered.length === 0) return;
  for (const [index, line] of lines.entries())
    if (line.source === INPUT) line.state = unanswered.includes(lines[index - 1] as Line) ? '' : COMMAND;
}

/** The same last line in every scenario, such as `quit` or `0`. */
function sentinels(texts: Line[][]): Line[] {
  const lasts = texts.flatMap((lines) => lines.slice(-1));
  const isShared = uniq(lasts.map(textOfLine)).length === 1 && lasts[0]?.tokens.length === 1;
  return isShared && lasts.length > 1 && texts.some((lines) => lines.length > 1) ? lasts : [];
}

/** Whether the number of lines is open. If not, a line's place says what it means. */
function hasLoop(texts: Line[][], headOf: (line: Line) => string): boolean {
  const repeats = (lines: Line[]): boolean => {
    const prompts = lines.flatMap(({ prompt }) => prompt || []);
    const isCounted = lines.length > 2 && Number(lines[0]?.tokens[0]?.text) === lines.length - 1;
    const commands = lines.filter((line) => /^\p{L}/u.test(headOf(line)));
    return uniq(prompts).length < prompts.length || isCounted || commands.length > 1;
  };
  const given = texts.filter((lines) => lines.length > 0);
  return uniq(given.map(({ length }) => length)).length > 1 || given.every(repeats);
}

function labelKinds(texts: Line[][], headOf: (line: Line) => string, isLoop: boolean): void {
  for (const lines of texts) {
    let command = '';
    for (const [index, line] of lines.entries()) {
      const head = headOf(line);
      const pattern = uniq(line.tokens.map(shapeOf)).join('') + (line.tokens.length > 1 ? '+' : '');
      const isNamed = /^\p{L}/u.test(head);
      const isPlaced = !isLoop || (index === 0 && !isNamed && line.prompt === '');
      const where = isPlaced ? `line ${index}` : line.prompt || (isNamed ? COMMAND : `${command} ${pattern}`);
      line.kind = [line.source, where, head].join('\n');
      line.state = isPlaced ? '' : [line.source, where].join('\n');
      if (isNamed) command = head;
    }
  }
}

/** The number of blocks is left as it is, and so is a table, since another's size may depend on its own. */
function labelBlocks({ top, blocks }: Layout, headOf: (line: Line) => string): void {
  for (const [index, { heading, body, isOneLine }] of blocks.entries()) {
    const part = top ? 'case' : `block ${index}`;
    const isTable = !isOneLine && heading.tokens.length > 1;
    if (!isTable) heading.kind = [heading.source, `${part} heading`, ''].join('\n');
    for (const line of body) {
      line.kind = [line.source, isOneLine ? part : `${part} ${line.tokens.length}`, headOf(line)].join('\n');
      line.state = isOneLine || isTable ? '' : [line.source, `block ${index}`].join('\n');
    }
  }
}

/** In lines of one pattern each place is a role. In a list, the items share one, though a first number may count them. */
function labelRoles(alike: Line[], headOf: (line: Line) => string): void {
  const isList = uniq(alike.flatMap(({ tokens }) => tokens.length || [])).length > 1;
  const countsRest = ({ tokens }: Line): boolean => Number(tokens[0]?.text) === tokens.filter(isItem).length - 1;
  const isCounted = alike.every(countsRest);
  for (const line of alike)
    for (const [index, token] of line.tokens.entries()) {
      const place = (isList || isCounted) && !(isCounted && index === 0) ? LIST : index;
      const isFixed = !isItem(token) || (index === 0 && headOf(line) !== '');
      token.role = isFixed ? '' : [line.kind, place, shapeOf(token)].join('\n');
    }
}

const LIST = 'list';

/** A word that the model knows, or the number of a menu's choice. */
export function isCommand({ tokens: [first], prompt, state }: Line): boolean {
  const isChoice = prompt !== '' && state !== '';
  return first?.role === '' && (/^-*\p{L}/u.test(first.text) || (isChoice && isNumber(first.text)));
}

export function isInList(role: string): boolean {
  return role.split('\n')[3] === LIST;
}

/** The same for the amounts of `deposit 5` and `withdraw 9`: the role, less the command. */
export function familyOf(role: string): string {
  return role.split('\n').toSpliced(2, 1).join('\n');
}
