import { stringify as toToml } from 'smol-toml';
import { stringify as toYaml } from 'yaml';
import { UsageError } from '../../api/errors.ts';
import type { Files, TextJudge } from '../../api/game.ts';
import { listed } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { loadSuite } from '../games/scenarios.ts';
import { inFolder } from './archive.ts';

const DRIVER_FOLDER = 'driver';
const LIMITS = { time: '2s', memory: '128m' };
const NOT_FOR_PROGRAMS =
  'a plain program has no JOJ export: JOJ builds and compares in its own way, so its marks would not be the ones that assignment.yaml gives. Use "grade export gradescope" or "grade class".';

/** One zip for both judges: `config.yaml` is JOJ 1's and `task.toml` is JOJ 3's. */
export function jojFiles(assignment: Assignment): Files {
  const { game } = assignment;
  if (game.recorded) throw new UsageError(NOT_FOR_PROGRAMS);
  const judge = game.textJudge?.(loadSuite(assignment), assignment);
  if (!judge) throw new UsageError(`${game.name} cannot be graded by comparing text, which is all that JOJ does`);
  const caseFiles = judge.cases.flatMap(({ input, output }, index) => [
    [`case${index}.in`, input],
    [`case${index}.out`, output],
  ]);
  return {
    'config.yaml': toYaml(firstConfig(judge), { lineWidth: 0 }),
    'task.toml': `${toToml(thirdConfig(judge, assignment.title))}\n`,
    'README.md': [readme(judge), ...jojNotes(assignment).map((note) => `${note}\n`)].join('\n'),
    ...inFolder(DRIVER_FOLDER, judge.files),
    ...Object.fromEntries(caseFiles),
  };
}

/** JOJ gives points only for output that matches, so it has no way to give them to everyone. */
export function jojNotes({ waive }: Assignment): string[] {
  return waive.length > 0
    ? [
        `JOJ cannot honour "waive": its cases for ${listed(waive)} still count. Give those points by hand, or grade with "grade class".`,
      ]
    : [];
}

/** JOJ 1 unpacks the student's zip in /in, and the extra sources with their folder. */
function firstConfig({ compileFlags, cases }: TextJudge): object {
  const command = ['g++', ...compileFlags('/in', `/in/${DRIVER_FOLDER}`), '-o', '/out/main'];
  return {
    languages: [{ language: 'cc', compiler_args: command.join(' '), execute_file: 'main', execute_args: 'main' }],
    compile_time_files: `${DRIVER_FOLDER}/`,
    cases: cases.map(({ points }, index) => ({
      input: `case${index}.in`,
      output: `case${index}.out`,
      ...LIMITS,
      score: points,
    })),
  };
}

function thirdConfig({ compileFlags, cases, files }: TextJudge, name: string): object {
  const build = {
    name: 'Compilation',
    command: ['g++', ...compileFlags('.', DRIVER_FOLDER), '-o', 'main'].join(' '),
    files: { import: Object.keys(files).map((file) => `${DRIVER_FOLDER}/${file}`), export: ['main'] },
    limit: { cpu: '30s', mem: '1024m' },
    parsers: ['result-detail', 'result-status'],
    'result-detail': { stderr: true },
    'result-status': { 'force-quit': true },
  };
  const play = {
    name: 'Rules',
    command: './main',
    files: { import: ['main'] },
    limit: { cpu: LIMITS.time, mem: LIMITS.memory, stdout: '4m' },
    parsers: ['diff'],
    ...Object.fromEntries(
      cases.map(({ points, hidden }, index) => [`case${index}`, { diff: { score: points, hide: hidden } }]),
    ),
  };
  return { name, stages: [build, play] };
}

function readme({ cases }: TextJudge): string {
  return `# Files for JOJ

For JOJ 1, upload this zip as the problem's data. For JOJ 3, put \`task.toml\` and the cases in the task's folder, and
\`${DRIVER_FOLDER}/\` at the root of the configuration.

JOJ only compares text. It names no mistake and takes points for every case that fails, so one slip can cost most of
them. It does not check leaks, overflows, global variables or the grid of a losing frame.

| Case | Rule | Points |
|---|---|---|
${cases.map(({ name, points }, index) => `| case${index} | ${name} | ${points} |`).join('\n')}
`;
}
