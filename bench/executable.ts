import { join } from 'node:path';
import { execa } from 'execa';
import { loadAssignment } from '../src/app/games/assignments.ts';
import { loadSuite } from '../src/app/games/scenarios.ts';
import { startLauncher } from '../src/app/pipeline/launcher.ts';
import { scenarioText } from '../src/core/scenario/save.ts';
import { generateGame } from '../src/games/pacman/model/generate.ts';
import { requestsOf } from '../src/games/pacman/program/observation.ts';
import { withProgram } from '../src/games/pacman/program/prepare.ts';
import { openSubmission } from '../src/host/submission/open.ts';
import { findTool } from '../src/host/tools.ts';
import { forkServerLimits } from '../src/kit/model/protocol/fork-server.ts';
import { requestText } from '../src/kit/model/protocol/wire.ts';
import { CLEAN_ENV, executableOf, folderWith, GRADE, gameWith, median, report, run } from './tools.ts';

const assignment = loadAssignment('pacman');

/** Lends the executable under our own driver, as a bare command for another test runner. */
async function withDriver(executable, use) {
  const examination = {
    submission: await openSubmission(executable, assignment.limits.unpack),
    assignment,
    launcher: await startLauncher({ sandbox: false }),
  };
  return withProgram(examination, ({ endpoint }) => {
    const { launch, limits } = endpoint.options;
    const env = { ...launch.env, GRADE_LIMITS: forkServerLimits(limits, 0) };
    return use({ path: launch.command[0], env: { ...CLEAN_ENV, ...env }, preload: launch.env.GRADE_PRELOAD });
  });
}

/** That many scenario files, going round the built-in suite. */
export function suiteOf(size) {
  const suite = loadSuite(assignment).filter(({ scored }) => scored);
  const scenarios = Array.from({ length: size }, (_, index) => suite[index % suite.length]);
  return {
    scenarios,
    folder: folderWith(
      Object.fromEntries(scenarios.map((scenario, index) => [`${index}.yaml`, scenarioText(scenario, assignment)])),
    ),
  };
}

export async function runners() {
  const executable = executableOf(gameWith([]));
  const { scenarios, folder } = suiteOf(2000);
  const command = [...GRADE, executable, '--cases', folder];
  const [first, ours] = [run(command).seconds, median(command, {}, 3)];
  await withDriver(executable, ({ path, env, preload }) => {
    const play = (index) => `LD_PRELOAD=${preload} ${path} < $INPUTS/${index}.in 3>&1`;
    const inputs = folderWith(
      Object.fromEntries(scenarios.map(({ script }, index) => [`${index}.in`, requestText([requestsOf(script)])])),
    );
    const options = { env: { ...env, INPUTS: inputs }, cwd: inputs };
    const loop = (rest) => [
      'sh',
      '-c',
      `for n in $(seq 0 ${scenarios.length - 1}); do ${play('$n')} ${rest} || exit 1; done`,
    ];
    run(loop('| cat > $n.out'), options);
    const outputs = run(
      ['sh', '-c', `for n in $(seq 0 ${scenarios.length - 1}); do cat $n.out; echo =; done`],
      options,
    ).stdout.split('=\n');
    const tests = folderWith({
      ...Object.fromEntries(
        scenarios.map((_, index) => [
          `${index}.t`,
          `  $ ${play(index)}\n${outputs[index].replace(/^(?=.*\n)/gm, '  ')}`,
        ]),
      ),
      'tenth.bats': scenarios
        .slice(0, 200)
        .map((_, index) => `@test "${index}" {\n  ${play(index)} | cmp - $INPUTS/${index}.out\n}\n`)
        .join(''),
    });
    const cram = findTool('cram3') ?? findTool('cram');
    const cramSeconds = cram && run([cram, '-q', tests], options).seconds;
    if (cramSeconds) report('2,000 scenarios / cram', ours, cramSeconds, '5x faster');
    if (cramSeconds) report('The same, when the files are first read / cram', first, cramSeconds);
    if (findTool('bats'))
      report(
        '2,000 scenarios / bats (200, times 10)',
        ours,
        10 * run(['bats', join(tests, 'tenth.bats')], options).seconds,
      );
    if (!cram || !findTool('bats')) console.error('Rows are missing: apt install python3-cram bats');
    report('2,000 scenarios / a shell loop', ours, run(loop('| cmp - $n.out'), options).seconds);
  });
}

export async function fuzzing() {
  const [GAMES, SAMPLED] = [20_000, 500];
  const executable = executableOf(gameWith([]));
  const ours = run([...GRADE, 'fuzz', executable, '--games', String(GAMES)]).seconds;
  await withDriver(executable, async ({ path, env, preload }) => {
    const started = performance.now();
    for (let index = 0; index < SAMPLED; index++) {
      const input = requestText([requestsOf(generateGame(2, index, assignment.settings.constants))]);
      await execa(path, { env: { ...env, LD_PRELOAD: preload }, stdio: [Buffer.from(input), 'pipe', 'pipe', 'pipe'] });
    }
    report(
      'Fuzzing 20,000 games / an execa call a game (500, times 40)',
      ours,
      (((performance.now() - started) / 1000) * GAMES) / SAMPLED,
      '40x faster',
    );
  });
}
