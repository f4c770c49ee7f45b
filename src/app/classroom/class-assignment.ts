import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { group } from 'd3-array';
import { maxBy } from 'es-toolkit';
import { UsageError } from '../../api/errors.ts';
import type { Submission } from '../../api/submission.ts';
import { ASSIGNMENT_FILE, type Assignment, hasOwnGame } from '../../core/assignment.ts';
import { DEFAULT_LIMITS } from '../../host/process/limits.ts';
import { createAllowance } from '../../host/submission/allowance.ts';
import { fromFiles, type OpenOptions } from '../../host/submission/open.ts';
import { defaultAssignment, loadAssignment, statedAssignment } from '../games/assignments.ts';
import { BUILT_IN_GAMES } from '../games/built-in.ts';
import { NAME_THE_ASSIGNMENT, type Recognition, recognise, signsOf } from '../games/recognise.ts';
import type { Ledger } from './ledger/ledger.ts';
import type { Settings } from './ledger/settings.ts';
import { isSameFile } from './remembered.ts';
import type { Student } from './student.ts';

interface Flags {
  assignment?: string;
  cases?: string[];
  forget?: string[];
}

/** `isClear`: it has a sign of that game, and none of the ledger's. */
type Vote = Recognition & { isClear: boolean };

const SAMPLED = 9;
/** In a large class, some plain program may well mention an enemy. */
const LEAST_SHARE_OF_GAMES = 0.1;
const IF_ONE = ', or add "--forget assignment" if it is the same assignment, moved and renamed';

/** The one that was named, or else the ledger's, or else the one that the download looks like. Never another than the ledger's. */
export async function classAssignment(
  ledger: Ledger,
  flags: Flags,
  handedIn: string[],
  students: Student[],
): Promise<Assignment> {
  const stated = statedAssignment(flags, handedIn);
  const assignment = stated ?? rememberedAssignment(ledger, handedIn);
  if (!assignment) return likeliestAssignment(students);
  const known = ledger.settings.assignment;
  if (!known || ledger.store.records.length === 0) return assignment;

  const elsewhere = 'Choose another --out';
  const isSamePlace = known.folder !== undefined && isSameFile(known.folder, assignment.folder);
  const isRenamed = known.title !== assignment.title && !isSamePlace && !flags.forget?.includes('assignment');
  if (known.game !== assignment.gameName || isRenamed) {
    const advice = known.game === assignment.gameName ? IF_ONE : '';
    throw new UsageError(
      `${ledger.folder} holds the results of another assignment, "${known.title}" (${known.game}), and this is "${assignment.title}" (${assignment.gameName}). ${elsewhere}${advice}.`,
    );
  }
  const tasks = new Set(ledger.store.records.flatMap(({ handIns }) => handIns.flatMap(({ task }) => task ?? [])));
  const other = students.find(({ task }) => task && tasks.size > 0 && !tasks.has(task))?.task;
  if (other && !flags.forget?.includes('assignment')) {
    throw new UsageError(
      `${ledger.folder} holds the results of another assignment, "${[...tasks][0]}", and this download is of "${other}". ${elsewhere}${IF_ONE}.`,
    );
  }
  const votes = hasOwnGame(assignment) || assignment.game.recorded ? [] : await votesOf(sampleOf(students), assignment);
  const foreign = votes.filter(({ isClear }) => isClear);
  // One student may well hand in the wrong homework.
  if (foreign.length * 2 > votes.length && foreign.length > Number(Boolean(stated))) {
    throw new UsageError(
      `${ledger.folder} holds the results of another assignment, "${known.title}", and this download looks like ${foreign[0]?.game}. ${elsewhere}.`,
    );
  }
  return assignment;
}

export function identityOf({ gameName, title, folder, isBuiltIn }: Assignment): Settings['assignment'] {
  return { game: gameName, title, folder: isBuiltIn ? undefined : folder };
}

function rememberedAssignment(
  { folder, settings, store, lacksSettings }: Ledger,
  handedIn: string[],
): Assignment | undefined {
  const known = settings.assignment;
  if (lacksSettings) {
    const builtIn = BUILT_IN_GAMES.some(({ name }) => name === known?.game) && loadAssignment(known?.game ?? '');
    if (builtIn && store.isMigrating && store.records.some(({ inputs }) => inputs?.rubric === builtIn.hash))
      return builtIn;
    throw new UsageError(
      `${[...store.damage.slice(0, 1), folder].join(' ')} does not say how it was graded. Give --assignment, and any --due, --marks and --gradebook, once more.`,
    );
  }
  if (known?.folder === undefined) return known && loadAssignment(known.game);
  if (existsSync(join(known.folder, ASSIGNMENT_FILE))) return loadAssignment(resolve(known.folder), handedIn);
  throw new UsageError(`${known.folder}: no ${ASSIGNMENT_FILE} there any more. Name its new place with --assignment.`);
}

async function likeliestAssignment(students: Student[]): Promise<Assignment> {
  const sampled = await votesOf(sampleOf(students));
  const isDoubtful = sampled.filter(({ game }) => game).length <= sampled.filter(isOfNeither).length;
  const votes = isDoubtful && students.length > SAMPLED ? await votesOf(students) : sampled;
  const forGames = votes.filter(({ game }) => game);
  if (forGames.length < LEAST_SHARE_OF_GAMES * votes.filter(isOfNeither).length) {
    const how = forGames.length > 0 ? 'hardly any' : 'no';
    throw new UsageError(
      `these programs show ${how} sign of being Pac-Man or Maze, so none was graded. ${NAME_THE_ASSIGNMENT}`,
    );
  }
  const [commonest] = maxBy([...group(forGames, ({ game }) => game)], ([, alike]) => alike.length) ?? [];
  return commonest ? loadAssignment(commonest) : defaultAssignment();
}

function isOfNeither({ kind }: Vote): boolean {
  return kind === 'neither';
}

function sampleOf(students: Student[]): Student[] {
  const stride = Math.ceil(students.length / SAMPLED);
  return students.filter((_, index) => index % stride === 0);
}

/** Work that cannot be opened has no vote; its cause is reported when it is graded. */
async function votesOf(students: Student[], ours?: Assignment): Promise<Vote[]> {
  const votes: Vote[] = [];
  for (const student of students) {
    const submission = await open(student).catch(() => undefined);
    const found = await recognise(submission, (how) => open(student, how)).catch(() => undefined);
    if (!found || (!submission && found.kind === 'unclear')) continue;
    const isClear =
      submission?.kind === 'source' && signsOf(found.game, submission) > 0 && signsOf(ours?.gameName, submission) === 0;
    votes.push({ ...found, isClear });
  }
  return votes;
}

async function open({ name, load }: Student, options?: OpenOptions): Promise<Submission> {
  const { files } = await load(DEFAULT_LIMITS.unpack, []);
  return fromFiles(name, files, createAllowance(name, DEFAULT_LIMITS.unpack), [], options);
}
