// Seconds to grade a Maze game after its build, against the build itself. Run "npm run build" first.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const MOVE = '  player.position = target;';
const GAMES = [
  { name: 'emoji-typed' },
  { name: 'boxed-chase' },
  { name: 'words-menu' },
  { name: 'emoji-typed', hang: 'if (direction == kLeft) for (volatile int spin = 0;;) spin = 1;' },
];

function timed(action) {
  const start = performance.now();
  const result = action();
  return { result, seconds: (performance.now() - start) / 1000 };
}

function grade(program) {
  const words = [join(root, 'dist', 'grade.js'), program, '--format', 'json'];
  return JSON.parse(spawnSync(process.execPath, words, { encoding: 'utf8' }).stdout);
}

// The first run compiles the grader's own helpers, which is paid once a machine.
grade('/bin/true');
for (const { name, hang } of GAMES) {
  const folder = mkdtempSync(join(tmpdir(), 'bench-'));
  try {
    cpSync(join(root, 'examples', 'maze', name), folder, { recursive: true });
    const rules = join(folder, 'Maze.cpp');
    if (hang) writeFileSync(rules, readFileSync(rules, 'utf8').replace(MOVE, `${hang}\n${MOVE}`));
    const build = timed(() => execFileSync('make', ['-s'], { cwd: folder, stdio: 'ignore' }));
    const { result, seconds } = timed(() => grade(join(folder, 'maze')));
    const label = hang ? `${name}, hanging` : name;
    const times = `build ${build.seconds.toFixed(1)} s  grade ${seconds.toFixed(1)} s  ratio ${(seconds / build.seconds).toFixed(1)}`;
    console.log(`${label.padEnd(22)}${times}  score ${result.score}  ${result.brokenRules.join(' ')}`.trimEnd());
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
console.log(`load average ${loadavg()[0].toFixed(1)}`);
