import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { packagePath } from '../../src/host/package.ts';
import { under } from './class.ts';
import { filesOf, folderWith, grade } from './index.ts';

export const RULES = ['start', 'move', 'finish'];

/** A game that builds and runs nothing: a submission's source says which rules it breaks or leaves pending. */
const GAME = `
import { defineGame, defineTurnGame } from 'grade/game';

const RULES = ${JSON.stringify(RULES)};
const turns = defineTurnGame({
  name: 'cheap',
  rules: Object.fromEntries(RULES.map((rule) => [rule, 'It can ' + rule + '.'])),
  inputs: ['go'],
  reference: class {
    constructor({ fire }) { this.fire = fire; }
    NewGame() { this.fire('start'); }
    Turn() {}
    Show() { return { rows: ['.'], facts: {} }; }
    isOver() { return false; }
  },
  generate: () => ({ input: ['go'] }),
});

export default defineGame({
  ...turns,
  model: undefined,
  async examine({ submission, isWholeSuite }) {
    const source = submission.files.map(({ bytes }) => bytes).join('');
    const verdictOn = (rule) =>
      source.includes('breaks ' + rule) ? 'failed' : source.includes('leaves ' + rule) ? 'undetermined' : 'passed';
    const tested = isWholeSuite ? RULES : ['start'];
    const checks = tested.map((id) => ({
      id, title: id, rules: [id], part: 'Rules', verdict: verdictOn(id), scored: true, hidden: false, message: '', evidence: {},
    }));
    const coverage = tested.map((id) => ({ id, part: 'Rules', seen: true }));
    return { checks, coverage, causes: [], deductions: [], notes: [], review: [], provenance: {} };
  },
});
`;

export const DUE = '2024-12-09 23:59 Asia/Shanghai';
export const PARTIAL = ['--filter', 'start'];
export const work = (says = '') => `int main() { return sizeof "${says}"; }\n`;

/** For a run that is killed just before it writes that many files, and one more, to the results. */
export function crashingAt(files) {
  return {
    env: { CRASH_AT: String(files), NODE_OPTIONS: `--require ${packagePath('tests', 'support', 'crash.cjs')}` },
  };
}

/** Worth 30, and 10 more in extra credit. */
export function rubric({ points = [5, 10, 15], latePerDay = 2, more = '' } = {}) {
  const shares = RULES.map((rule, index) => `${rule}: ${points[index]}`).join(', ');
  return `game: ./game.js\npoints:\n  Rules: { ${shares} }\nextraCredit: { bonus: 10 }\nlatePerDay: ${latePerDay}\n${more}`;
}

async function recordedCourse() {
  const scenario = 'title: Start\nrules: [start]\ninput: [go]\n';
  const folder = folderWith({ 'game.js': GAME, 'assignment.yaml': rubric(), 'start.yaml': scenario });
  await grade(['record', folder], { reject: true });
  return filesOf(folder);
}

const COURSE = await recordedCourse();

/** A Canvas gradebook of `[name, id, login]`. */
export function canvasSheet(people, outOf = 40) {
  const rows = people.map(([name, id, login = '', cell = '']) => `"${name}",${id},${login},${cell}\n`);
  return `Student,ID,SIS Login ID,Lab (7)\n    Points Possible,,,${outOf}\n${rows.join('')}`;
}

/** A folder that a teaching assistant works in, with the cheap game in `course` and the results in `out`. */
export function desk(files = {}) {
  const cwd = folderWith({ ...under('course/', COURSE), ...files });
  const path = (name) => join(cwd, name);
  const table = (name, options) => parse(readFileSync(path(name)), { bom: true, relax_column_count: true, ...options });
  const again = (words = [], options = {}) =>
    grade(['class', ...words, '--out', 'out', '--no-sandbox'], { cwd, ...options });
  return {
    cwd,
    path,
    again,
    first: (words, options) => again([...words, '--assignment', './course'], options),
    read: (name) => readFileSync(path(name), 'utf8'),
    remove: (name) => rmSync(path(name), { recursive: true }),
    write(more) {
      for (const [name, content] of Object.entries(more)) {
        mkdirSync(dirname(path(name)), { recursive: true });
        writeFileSync(path(name), content);
      }
    },
    grades: (column = 'total', folder = 'out') =>
      Object.fromEntries(table(`${folder}/grades.csv`, { columns: true }).map((row) => [row.student, row[column]])),
    /** By the name in the sheet; nothing while there is no sheet to upload. */
    cells(folder = 'out') {
      if (!existsSync(path(`${folder}/gradebook.csv`))) return undefined;
      const rows = table(`${folder}/gradebook.csv`, { columns: true }).filter((row) => row.ID ?? row.Identifier);
      return Object.fromEntries(rows.map((row) => [row.Student ?? row['Full name'], row['Lab (7)'] ?? row.Grade]));
    },
  };
}
