import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { attempt } from 'es-toolkit';
import open from 'open';
import { EXIT, UsageError } from '../../api/errors.ts';
import { visible, visibleLine } from '../../api/visible.ts';
import { count, shellWord } from '../../api/words.ts';
import { markingFolder } from '../classroom/marks/marking-folder.ts';
import { Review } from '../review/review.ts';
import { serve } from '../review/serve.ts';
import { sandboxOption, wholeNumber } from './options.ts';
import { print, warn, withStatus } from './terminal.ts';

interface ReviewFlags {
  port: number;
  open: boolean;
  marker?: string;
  sandbox: boolean;
}

const HIGHEST_PORT = 65_535;
const LONGEST_MARKER = 60;
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function addReviewCommand(program: Command): void {
  program
    .command('review')
    .description('mark a graded class in the browser: source, failures, marks, comments and pending rules')
    .argument('<results>', 'the folder that "grade class" wrote')
    .option('--marker <name>', 'who is marking; by default your login name')
    .option('--port <n>', 'the port on this machine; 0 takes any that is free', wholeNumber(0), 0)
    .option('--no-open', 'only print the address')
    .addOption(sandboxOption())
    .action(review);
}

async function review(folder: string, flags: ReviewFlags): Promise<void> {
  if (flags.port > HIGHEST_PORT) throw new UsageError(`--port must be at most ${HIGHEST_PORT}`);
  if (!existsSync(join(folder, 'records')))
    throw new UsageError(
      `${folder} holds no results. Make them with "grade class <download> --out <folder>", and name that folder.`,
    );
  const marker = markerOf(flags);
  const sitting = new Review(folder, { marker, sandbox: flags.sandbox });
  const { class: view } = await sitting.news();
  const { url, close } = await serve(sitting, flags.port);
  const ended = nextSignal();
  const waiting = view?.students.filter(({ needs }) => needs.length > 0).length ?? 0;
  print(url);
  print(
    visibleLine(
      `${view?.title}: ${count(waiting, 'student needs', 'students need')} a person, of ${view?.students.length}.`,
    ),
  );
  print(
    visibleLine(`Marking as ${marker}. Each change is saved at once in ${markingFolder(folder)}. Ctrl-C ends this.`),
  );
  if (flags.open) openBrowser(url).catch(() => warn('no browser could be started; open the address above in one'));

  await ended;
  close();
  void nextSignal().then(() => process.exit(EXIT.passed));
  const progress = await withStatus('Bringing the results up to date. Ctrl-C again leaves that to go on alone…', () =>
    sitting.close(),
  );
  if (progress?.state === 'current') print('Everything is saved, and the results are up to date.');
  else if (progress)
    warn(
      `everything is saved, but the results are behind. Run: grade class --out ${shellWord(folder)}\n${visible(progress.output)}`,
    );
  process.exit(progress?.state === 'failed' ? EXIT.graderFailed : EXIT.passed);
}

async function openBrowser(url: string): Promise<void> {
  const [status] = await once(await open(url), 'exit');
  if (status) throw new Error(`status ${status}`);
}

function markerOf({ marker }: ReviewFlags): string {
  const name = (marker ?? attempt(() => userInfo().username)[1] ?? '').trim();
  if (/[\p{L}\p{N}]/u.test(name) && name.length <= LONGEST_MARKER && name === visibleLine(name)) return name;
  throw new UsageError(`say who is marking with --marker: a name of at most ${LONGEST_MARKER} characters`);
}

/** In place of the usual exit at once, so that the last marks reach the gradebook. */
function nextSignal(): Promise<unknown> {
  for (const signal of ENDING_SIGNALS) process.removeAllListeners(signal);
  return Promise.race(ENDING_SIGNALS.map((signal) => once(process, signal)));
}
