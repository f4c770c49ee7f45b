import { uniq } from 'es-toolkit';
import { unknownName } from '../../../api/words.ts';
import type { Assignment } from '../../../core/assignment.ts';
import { readSheet } from '../csv.ts';
import type { Objection } from '../objection.ts';
import { columnsOf, isMisspelt } from './columns.ts';
import type { Directory } from './directory.ts';
import { tableOf, type Words } from './rows.ts';

export interface MarksFile {
  /** By slug. */
  words: Map<string, Words>;
  objections: Objection[];
}

export interface MarksContext {
  assignment: Assignment;
  directory: Directory;
  encoding?: string;
}

const OF_AN_EXTENSION = ['extension', 'reason'];

/** What a sheet says of whom. Only a file that cannot be read at all is refused whole. */
export function readMarks(path: string, { assignment, directory, encoding }: MarksContext): MarksFile {
  const sheet = readSheet(path, encoding);
  const valid = columnsOf(assignment);
  const { heading, columns, isUnknown, lines } = tableOf(path, sheet, valid, directory);
  const file: MarksFile = { words: new Map(), objections: [] };
  const object = (text: string, holds: string[], isMistake = true): void =>
    void file.objections.push({ text, holds, isMistake });
  const filling = (isAmong: (at: number) => boolean): string[] =>
    uniq(
      lines.flatMap(({ cells, finding }) =>
        'slug' in finding && cells.some((cell, at) => cell && isAmong(at)) ? finding.slug : [],
      ),
    );
  heading.cells.forEach((title, at) => {
    if (!isUnknown(at)) return;
    const holds = filling((other) => other === at);
    const where = `${path}:${heading.line}`;
    const advice = 'If it is your own, begin its title with "notes"';
    if (!title && holds.length > 0) object(`${where}: column ${at + 1} has no title. ${advice}`, holds, false);
    else if (title && isMisspelt(title, valid)) object(`${where}: ${unknownName('column', title, valid)}`, holds);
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
    if (file.words.has(finding.slug)) object(`${where}: a second row for ${finding.name}`, [finding.slug]);
    else file.words.set(finding.slug, words);
    if (hasSlipped(cells, columns.length))
      object(`${where}: this row has more cells than the first; a cell that holds the separator needs quotes`, [
        finding.slug,
      ]);
  }
  for (const { name, where, words, finding } of lines) {
    if ('slug' in finding) continue;
    const isGarbled = sheet.isGuessed && /[^ -~]/.test(name);
    const advice = isGarbled ? ' If the name is garbled, save the sheet as UTF-8, or give --encoding.' : '';
    // It is hardly about someone whose own row already fills the same columns.
    const lacksIt = (slug: string): boolean =>
      Object.keys(words).length === 0 || Object.keys(words).some((column) => !file.words.get(slug)?.[column]);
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

/** A spare comma at the end is harmless, unless it was pushed there by a decimal one: `7,5`. */
function hasSlipped(cells: string[], width: number): boolean {
  const isSplitNumber = cells.some((cell, at) => /^\d{1,3}$/.test(cell) && /^\d\d?$/.test(cells[at + 1] ?? ''));
  return cells.slice(width).some(Boolean) || (cells.length > width && isSplitNumber);
}
