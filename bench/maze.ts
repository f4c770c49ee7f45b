// Each Maze example after its build, beside the first release, which is built from this repository's history.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../src/host/package.ts';
import { CLEAN_ENV, folderWith, GRADE, report, run, sideBySide } from './tools.ts';

const FIRST_RELEASE = 'ab2bc89';
const MOVE = '  player.position = target;';
const HANG = 'if (direction == kLeft) for (volatile int spin = 0;;) spin = 1;';
/** Step 2 and the report always leave something to a person. */
const ANY_GRADE = [0, 1, 4];

export function maze() {
  const first = { command: firstRelease(), env: { ...CLEAN_ENV, GRADE_CACHE: folderWith({}) } };
  for (const name of ['emoji-typed', 'boxed-chase', 'words-menu']) {
    const game = built(name);
    const [ours, theirs] = sideBySide(
      [
        () => run([...GRADE, game], { statuses: ANY_GRADE }),
        () => run([...first.command, game], { statuses: ANY_GRADE, env: first.env }),
      ],
      5,
    );
    report(`Maze \`${name}\`, after its build / ${FIRST_RELEASE}`, ours, theirs, 'at most 0.5x');
  }
  const hanging = built('emoji-typed', (text) => text.replace(MOVE, `${HANG}\n${MOVE}`));
  const { seconds } = run([...GRADE, hanging], { statuses: ANY_GRADE });
  console.log(`| A Maze game that hangs | ${seconds.toFixed(2)} s | | | under 20 s |`);
}

function firstRelease() {
  const folder = folderWith({});
  const script = `git archive ${FIRST_RELEASE} | tar -x -C "$0" && cd "$0" && npm ci --silent`;
  run(['sh', '-c', script, folder], { cwd: packagePath(), env: process.env });
  return [process.execPath, join(folder, 'dist', 'grade.js')];
}

function built(name, change) {
  const cwd = folderWith({});
  cpSync(packagePath('examples', 'maze', name), cwd, { recursive: true });
  if (change) writeFileSync(join(cwd, 'Maze.cpp'), change(readFileSync(join(cwd, 'Maze.cpp'), 'utf8')));
  run(['make', '-s'], { cwd });
  return join(cwd, 'maze');
}
