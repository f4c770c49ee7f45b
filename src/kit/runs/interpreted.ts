// Python, JavaScript, and any other script with a #! line.

import { isUtf8 } from 'node:buffer';
import { basename, join } from 'node:path';
import { memoize, once, uniqBy } from 'es-toolkit';
import { GraderError, SubmissionError } from '../../api/errors.ts';
import type { SourceSubmission, SubmittedFile } from '../../api/submission.ts';
import { listed } from '../../api/words.ts';
import { decodeLines } from '../../host/decode.ts';
import { interpreterOf } from '../../host/submission/command.ts';
import { languageOf } from '../../host/submission/scripts.ts';
import { findTool, installationOf } from '../../host/tools.ts';
import { requireWorkingWay } from '../cpp/fair-start.ts';
import { SOURCES, writeInSite } from '../cpp/site.ts';
import { mainScriptsOf } from './main-script.ts';
import type { Prepared, Start } from './prepared.ts';
import type { Workbench } from './workbench.ts';

type Interpreter = Pick<Start, 'command' | 'readable'>;

/** The order of a set must be the same in every run. */
export const SCRIPT_ENVIRONMENT = { PYTHONHASHSEED: '0', PYTHONDONTWRITEBYTECODE: '1', PYTHONUTF8: '1' };

const OWN_PLACE = /__file__|__dirname|import\.meta\./;
const WHERE_PYTHON_IS = 'import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep="\\n")';

export async function prepareScript(
  bench: Workbench,
  submission: SourceSubmission,
  provided: SubmittedFile[],
): Promise<Prepared> {
  const [main, ...rivals] = mainScriptsOf(submission);
  if (!main) throw new SubmissionError('No file is a program in C, C++, Python or JavaScript.');
  if (rivals.length > 0) {
    const names = listed([main, ...rivals].map(({ path }) => path));
    throw new SubmissionError(`${names} could each be the program. Name the one to be run, or call it main.`);
  }
  const folder = main.path.replace(/[^/]*$/, '');
  const lacking = provided.map((file) => ({ ...file, path: folder + file.path }));
  const files = [...lacking, ...submission.files];
  for (const file of files) writeInSite(bench.site, join(SOURCES, file.path), readable(file));
  const interpreter = await interpreterFor(main);
  const scripts = files.filter(languageOf);
  // One that looks for files beside itself has to lie among the scenario's.
  const isMoved = scripts.some(({ bytes }) => OWN_PLACE.test(bytes.toString('latin1')));
  const moved = (): SubmittedFile[] => [
    ...uniqBy(scripts.toReversed(), ({ path }) => path).map((file) => ({ ...file, bytes: readable(file) })),
    ...submission.files.filter(({ path }) => path.endsWith('.json')),
  ];
  const start = {
    command: [...interpreter.command, isMoved ? `./${main.path}` : join(bench.site.folder, SOURCES, main.path)],
    ...(isMoved && { files: moved() }),
    readable: [bench.site.folder, ...interpreter.readable],
    env: SCRIPT_ENVIRONMENT,
  };
  const isChosen = submission.entry === undefined && submission.files.filter(languageOf).length > 1;
  return {
    start,
    isNative: false,
    sources: submission.files,
    notes: isChosen ? [`Ran ${main.path}.`] : [],
    confirmStart: checkOfWay(bench, start),
  };
}

/** Throws unless an empty program in the same language runs the same way. It is tried once. */
export function checkOfWay({ session, runLimits }: Workbench, start: Start): () => Promise<void> {
  return once(() => requireWorkingWay({ launcher: session, launch: { ...start, limits: runLimits } }));
}

/** As UTF-8 with line feeds, unless the script names its own encoding. */
function readable(file: SubmittedFile): Buffer {
  const language = languageOf(file);
  const isAsSaved =
    language !== 'other' && (isUtf8(file.bytes) || /^#.*coding[:=]/m.test(file.bytes.toString('latin1', 0, 200)));
  return !language || (isAsSaved && !file.bytes.includes(0)) ? file.bytes : Buffer.from(decodeLines(file.bytes));
}

async function interpreterFor(script: SubmittedFile): Promise<Interpreter> {
  const language = languageOf(script);
  if (language === 'python') return findPython(process.env.PATH);
  const [name = '', ...words] = language === 'other' ? interpreterOf(readable(script)) : [process.execPath];
  // By its name alone, since what a student names must not open that path to them.
  const program = language === 'other' ? findTool(basename(name)) : name;
  if (!program) throw new GraderError(`${script.path} needs ${basename(name)}, which is not installed`);
  return { command: [program, ...words], readable: installationOf(program) };
}

/** What is on the path may be a shim, which takes ten times as long as Python and needs the user's home. */
const findPython = memoize(async (_path: string | undefined): Promise<Interpreter> => {
  const found = findTool('python3');
  if (!found) throw new GraderError('python3 is not installed. Install it: "sudo apt install python3".');
  const { execa } = await import('execa');
  const { failed, stdout, stderr } = await execa(found, ['-I', '-c', WHERE_PYTHON_IS], { reject: false, cwd: '/' });
  const [program, ...prefixes] = stdout.split('\n');
  if (failed || !program) throw new GraderError(`${found} cannot start: ${stderr}`);
  const libraries = prefixes.flatMap((prefix) => ['lib', 'lib64', 'pyvenv.cfg'].map((name) => join(prefix, name)));
  return { command: [program], readable: [...installationOf(program), ...libraries] };
});
