import { uniq } from 'es-toolkit';
import { unknownName } from '../../../api/words.ts';
import type { Assignment } from '../../../core/assignment.ts';
import { readSheet } from '../csv.ts';
import type { Objection } from '../objection.ts';
import { columnsOf, isMisspelt, mainColumnsOf, marksOf, PRIVATE_COMMENTS } from './columns.ts';
import type { Directory } from './directory.ts';
import { type Items, withItems } from './items.ts';
import { type MarksTable, tableOf, type Words } from './rows.ts';
import { hasSlipped, SLIPPED } from './slipped.ts';

export interface MarksFile {
  /** By slug. */
  words: Map<string, Words>;
  objections: Objection[];
  markers: MarksTable['markers'];
  remarks: string[];
}

export interface MarksContext {
  assignment: Assignment;
  directory: Directory;
  items?: Items;
  encoding?: string;
  hasPrivateComments?(path: string): boolean;
}

const OF_AN_EXTENSION = ['extension', 'reason'];
const KEPT_BACK = `These results date from when it was private. Retitle it "notes", or show it with --forget ${PRIVATE_COMMENTS}`;

/** What a sheet says of whom. Only a file that cannot be read at all is refused whole. */
export function readMarks(
  path: string,
  { assignment, directory, encoding, items = new Map(), hasPrivateComments }: MarksContext,
): MarksFile {
  const sheet = readSheet(path, encoding);
  const isPrivate = hasPrivateComments?.(path) && !('comment' in marksOf(assignment));
  const valid = columnsOf(assignment).filter((column) => !isPrivate || column !== 'comment');
  const { heading, columns, isUnknown, lines, markers } = tableOf(path, sheet, valid, directory);
  const file: MarksFile = { words: new Map(), objections: [], markers, remarks: [] };
  const object = (text: string, holds: string[], isMistake = true): void =>
    void file.objections.push({ text, holds, isMistake });
  const filling = (isAmong: (at: number) => boolean): string[] =>
    uniq(
      lines.flatMap(({ cells, finding }) =>
        'slug' in finding && cells.some((cell, at) => cell && isAmong(at)) ? finding.slug : [],
      ),
    );
  heading.cells.forEach((title, at) => {
    if (/^comments?$/i.test(title) && !columns[at] && sheet.rows.some((row) => row !== heading && row.cells[at])) {
      const advice = /^comment$/i.test(title) ? KEPT_BACK : 'They are shown one called "comment".';
      file.remarks.push(`${path}: students are not shown the column "${title}". ${advice}`);
    }
    if (!isUnknown(at)) return;
    const holds = filling((other) => other === at);
    const where = `${path}:${heading.line}`;
    const advice = 'If it is your own, begin its title with "notes"';
    if (!title && holds.length > 0) object(`${where}: column ${at + 1} has no title. ${advice}`, holds, false);
    else if (title && isMisspelt(title, mainColumnsOf(assignment)))
      object(`${where}: ${unknownName('column', title, valid)}`, holds);
    else if (holds.length > 0 && isMisspelt(title, valid))
      object(`${where}: ${unknownName('column', title, valid)} ${advice}`, holds, false);
    else if (holds.length > 0)
      object(`${where}: the column "${title}" is not one that grade reads. ${advice}`, holds, false);
  });
  for (const name of valid.filter((one) => columns.indexOf(one) !== columns.lastIndexOf(one)))
    object(
      `${path}:${heading.line}: two columns are called "${name}"`,
      filling((at) => columns[at] === name),
    );
  for (const { cells, where, words, finding } of lines) {
    if (!('slug' in finding)) continue;
    const worked = withItems(words, items, assignment);
    for (const problem of worked.problems) object(problem, [finding.slug]);
    if (file.words.has(finding.slug)) object(`${where}: a second row for ${finding.name}`, [finding.slug]);
    else file.words.set(finding.slug, worked.words);
    if (hasSlipped(cells, columns.length)) object(`${where}: ${SLIPPED}`, [finding.slug]);
  }
  for (const { name, where, words, finding } of lines) {
    if ('slug' in finding) continue;
    const isGarbled = sheet.isGuessed && /[^ -~]/.test(name);
    const advice = isGarbled ? ' If the name is garbled, save the sheet as UTF-8, or give --encoding.' : '';
    // It is hardly about someone whose own row already fills the same columns.
    const columns = Object.keys(withItems(words, items, assignment).words);
    const lacksIt = (slug: string): boolean =>
      columns.length === 0 || columns.some((column) => column !== 'comment' && !file.words.get(slug)?.[column]);
    const why = finding.why.replace(/(?<!\?)$/, '.');
    file.objections.push({
      text: `${where}: ${why} The row was not used.${advice}`,
      holds: finding.couldBe ?? directory.slugs.filter(lacksIt),
      isAboutLateWork:
        !finding.couldBe &&
        'extension' in words &&
        Object.keys(words).every((column) => OF_AN_EXTENSION.includes(column)),
    });
  }
  return file;
}
