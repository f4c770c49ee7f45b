// Grades Gradescope's submission with the copy of grade that lies beside this file.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const NOBODY = '65534';
const GRADER_FAILED = 3;
/** Under Gradescope's default of 10 minutes, whose own timeout would score 0. */
const MOST_MS = 9 * 60 * 1000;

const root = process.argv[2];
const [source, results] = [join(root, 'source'), join(root, 'results', 'results.json')];
const draft = `${results}.new`;
// The student's user has to reach the compiled helpers, and cannot reach root's home.
const cache = mkdtempSync(join(tmpdir(), 'grade-cache-'));
chmodSync(cache, 0o711);

const words = [
  ...[join(source, 'grade', 'dist', 'grade.js'), 'run', 'submission', '--assignment', join(source, 'assignment')],
  ...[
    '--no-sandbox',
    ...(process.getuid() === 0 ? ['--run-as', NOBODY] : []),
    '--format',
    'gradescope',
    '--out',
    draft,
  ],
  ...lateness(),
];
const deadline = Date.now() + MOST_MS;
try {
  // The machine's trouble may pass, and nobody is there to try again.
  if (!isGraded() && Date.now() < deadline) isGraded();
} finally {
  rmSync(cache, { recursive: true, force: true });
}

function isGraded() {
  const { status } = spawnSync(process.execPath, words, {
    cwd: root,
    env: { ...process.env, GRADE_CACHE: cache, PATH: pathForStudents() },
    timeout: Math.max(1, deadline - Date.now()),
    killSignal: 'SIGKILL',
    // Only staff see this; it may name a hidden scenario.
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  if (!existsSync(draft)) return false;
  // The draft is whole, and a rename needs no room on the disk.
  renameSync(draft, results);
  return status !== GRADER_FAILED;
}

/** A Python in root's home, as pyenv or conda installs it, is closed to the student's user. So the system's comes first. */
function pathForStudents() {
  const isOpen = (folder) =>
    existsSync(folder) && statSync(folder).mode & 0o001 && (dirname(folder) === folder || isOpen(dirname(folder)));
  const folders = (process.env.PATH ?? '').split(':');
  return (process.getuid() === 0 ? [...folders.filter(isOpen), ...folders] : folders).join(':');
}

/** From the metadata and not the clock, so that a regrade is not late. A student's own due date holds their extension. */
function lateness() {
  try {
    const {
      created_at: submitted,
      assignment,
      users = [],
    } = JSON.parse(readFileSync(join(root, 'submission_metadata.json'), 'utf8'));
    const own = users.flatMap((user) => user.assignment?.due_date ?? []);
    const due = (own.length > 0 ? own : [assignment.due_date]).toSorted((a, b) => Date.parse(b) - Date.parse(a))[0];
    const zoneFile = join(source, 'time-zone');
    const zone = existsSync(zoneFile) ? `[${readFileSync(zoneFile, 'utf8').trim()}]` : '';
    return [
      '--due',
      new Date(due ?? Number.NaN).toISOString() + zone,
      '--submitted',
      new Date(submitted).toISOString(),
    ];
  } catch (error) {
    console.error(`No late rule was applied, since the metadata has no usable dates: ${error.message}`);
    return [];
  }
}
