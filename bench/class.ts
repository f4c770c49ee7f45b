import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import { range } from 'es-toolkit';
import { zipOf } from '../src/app/export/archive.ts';
import { suiteOf } from './executable.ts';
import {
  CLEAN_ENV,
  CORRECT,
  executableOf,
  folderWith,
  GRADE,
  gameWith,
  HANDOUT_LINE,
  MISTAKES,
  median,
  report,
  run,
  sourcesOf,
  UNCATALOGUED,
} from './tools.ts';

/** Every fourth student makes a mistake, and every other one of those is outside the catalogue. */
function studentWork(index) {
  const kinds = index % 8 === 3 ? MISTAKES : UNCATALOGUED;
  const mistakes = index % 4 === 3 ? [kinds[Math.floor(index / 8) % kinds.length]] : [];
  return { files: sourcesOf(index, mistakes), score: mistakes[0]?.score ?? 120 };
}

const lab = (changes) => zipOf({ 'game.cpp': CORRECT['game.cpp'], 'lab6.h': CORRECT['lab6.h'], ...changes });
const BROKEN = [
  { bytes: Buffer.from('526172211a0700', 'hex'), score: 0 },
  { bytes: Buffer.alloc(0), score: 0 },
  { bytes: Buffer.from('4d5a9000', 'hex'), score: 0 },
  { bytes: lab({ '../x': 'x' }), score: 0 },
  { bytes: lab({ 'old/game.cpp': '// another' }), score: 120 },
  { bytes: lab({ 'game.cpp': CORRECT['game.cpp'].replace('score--;', 'score--；') }), score: 0 },
  { bytes: lab({ 'game.cpp': CORRECT['game.cpp'].replace('new Game();', 'new Game(); for (;;) {}') }), score: 117 },
  { bytes: lab({ '__MACOSX/._game.cpp': 'junk' }), score: 120 },
  { bytes: zipOf({ 'inner.zip': lab({}) }), score: 120 },
  { bytes: lab({ 'game.cpp': Buffer.from(`\ufeff${CORRECT['game.cpp']}`, 'utf16le') }), score: 120 },
];

export function compiling() {
  const correct = timeClass(range(100).map((index) => ({ files: sourcesOf(index), score: 120 })));
  report('A class of 100 correct sources / only compiling them', correct.ours, correct.compile, 'at most 1x');
  const { ours, compile, command, env } = timeClass(range(100).map(studentWork));
  report('With a quarter faulty / only compiling them', ours, compile, 'at most 1.5x');
  report('That class again, unchanged / its first run', median(command, { env }, 3), ours, '30x faster');
}

/** From an empty cache. A time counts only if each score is right, and each fault has its line and its proof. */
function timeClass(works) {
  const folder = folderWith(
    Object.fromEntries(
      works.flatMap(({ files }, index) => Object.entries(files).map(([name, text]) => [`s${index}/${name}`, text])),
    ),
  );
  const [out, env] = [folderWith({}), { ...CLEAN_ENV, GRADE_CACHE: folderWith({}) }];
  const command = [...GRADE, 'class', folder, '--out', out];
  const ours = run(command, { env }).seconds;
  for (const [index, work] of works.entries()) {
    const { score, causes } = JSON.parse(readFileSync(join(out, 'students', `s${index}.json`), 'utf8'));
    if (score !== work.score || !causes.every(({ proved, lines }) => proved && lines.length > 0))
      throw new Error(`s${index} should score ${work.score}, with every cause proved: ${score}`);
  }
  // In a copy, since an executable beside the sources would make it another hand-in.
  const cwd = folderWith({});
  cpSync(folder, cwd, { recursive: true });
  const compile = `ls | xargs -P ${availableParallelism()} -I % sh -c 'cd % && ${HANDOUT_LINE}'`;
  return { ours, compile: run(['sh', '-c', compile], { cwd }).seconds, command, env };
}

/** Not a timing: a Canvas download of 300, a tenth of them broken, is killed half-way and must still come out right. */
export async function interrupted() {
  const works = Array.from({ length: 300 }, (_, index) => {
    const { files, score } = studentWork(index);
    return index % 10 === 0 ? BROKEN[(index / 10) % BROKEN.length] : { bytes: zipOf(files), score };
  });
  const download = folderWith({
    'all.zip': zipOf(
      Object.fromEntries(works.map(({ bytes }, index) => [`s${index}_${index}_9${index}_lab6.zip`, bytes])),
    ),
  });
  const out = folderWith({});
  const [program, ...words] = [...GRADE, 'class', join(download, 'all.zip'), '--out', out];
  const first = spawn(program, words, { env: CLEAN_ENV, stdio: 'ignore' });
  const exited = once(first, 'exit');
  const finished = () => (existsSync(join(out, 'students')) ? readdirSync(join(out, 'students')).length / 2 : 0);
  while (finished() < works.length / 2 && first.exitCode === null) await pause(200);
  first.kill('SIGKILL');
  await exited;
  const { stdout } = run([program, ...words], { statuses: [1] });
  const rows = parse(readFileSync(join(out, 'grades.csv')), { columns: true, bom: true });
  const right = rows.filter(({ id, score }) => score === String(works[id].score)).length;
  console.log(`After kill -9: ${stdout.split('\n')[0]} ${right} of ${works.length} grades are right.`);
  if (right !== works.length) process.exitCode = 1;
}

export function scaling() {
  const meter = join(
    folderWith({ 'meter.cjs': "process.on('exit', () => console.error(process.resourceUsage().maxRSS));" }),
    'meter.cjs',
  );
  const [small, large] = [1000, 10_000].map((size) => {
    const folder = folderWith(
      Object.fromEntries(Array.from({ length: size }, (_, index) => [`s${index}.zip`, `no zip ${index}`])),
    );
    const { seconds, stderr } = run(
      [GRADE[0], '--require', meter, GRADE[1], 'class', folder, '--out', folderWith({})],
      { statuses: [1] },
    );
    return { seconds, megabytes: Math.round(stderr.trim().split('\n').at(-1) / 1024) };
  });
  report(
    `10,000 students (${large.megabytes} MB) / 1,000 (${small.megabytes} MB)`,
    large.seconds,
    small.seconds,
    'at most 11x',
  );

  const executable = executableOf(gameWith([]));
  const time = (folder) => run([...GRADE, executable, '--cases', folder]).seconds;
  report('17,500 scenarios / 1,750', time(suiteOf(17_500).folder), time(suiteOf(1750).folder), 'at most 11x');
  const idling = (turns) =>
    folderWith({
      'long.yaml': `title: Long\nrules: [ghost-bounce]\nboard: |\n  C___.\n  >____\ninput: ${'i'.repeat(turns)}\n`,
    });
  report('20,000 turns / 2,000', time(idling(20_000)), time(idling(2000)), 'at most 11x');
}
