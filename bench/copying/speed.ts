// Times the comparison alone, on results that hold the work and no reports.
import { createRandom } from '../../reference/random.ts';
import { openLedger } from '../../src/app/classroom/ledger/ledger.ts';
import { writeSimilarity } from '../../src/app/classroom/similarity/write.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { packagePath } from '../../src/host/package.ts';
import { generateGame } from '../accuracy/maze/generate.ts';
import { OWN_SOLUTIONS, solutionsIn } from '../accuracy/solutions.ts';
import { folderWith } from '../tools.ts';
import { disguised, withExtras } from './disguise.ts';

export async function speed() {
  const solutions = solutionsIn(OWN_SOLUTIONS);
  const works = {
    // Each solution is a fifth of the class: too few to be left out, so every pair of them is counted.
    pacman(index) {
      const random = createRandom(1, index);
      return disguised(withExtras(solutions[index % solutions.length].files, random), random);
    },
    maze: (index) => generateGame(1, index).files,
  };
  for (const size of [300, 1000]) for (const game of ['pacman', 'maze']) await timeClass(game, size, works[game]);
}

async function timeClass(game, size, workOf) {
  const ledger = openLedger(folderWith({}));
  const graded = { ledger, settings: ledger.settings, assignment: loadAssignment(packagePath('cases', game)) };
  let lines = 0;
  const handIn = (index) => {
    const files = Object.entries(workOf(index)).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
    lines += files
      .map(({ bytes }) => bytes)
      .join('')
      .split('\n').length;
    const record = ledger.store.create({ key: `s${index}`, name: `s${index}`, id: '' });
    record.handIns.push({ hash: ledger.store.files.keep({ files, notes: [] }) });
  };
  const time = async () => {
    const [started, cpu] = [performance.now(), process.cpuUsage()];
    const [said] = await writeSimilarity(graded);
    if (!said.startsWith('Compared')) throw new Error(said);
    const { user, system } = process.cpuUsage(cpu);
    return `${((performance.now() - started) / 1000).toFixed(2)} s (CPU ${((user + system) / 1e6).toFixed(2)})`;
  };
  for (let index = 0; index < size; index++) handIn(index);
  const [first, again] = [await time(), await time()];
  handIn(size);
  console.log(
    `Comparing ${size} ${game} sources of ${Math.round(lines / size)} lines: ${first}; unchanged ${again}; with one more ${await time()}.`,
  );
}
