// Decides which slips a run holds: draws them, and draws again for each that is discarded.
import { median } from 'd3-array';
import type { LimitFunction } from 'p-limit';
import { createRandom } from '../../reference/random.ts';
import { drawEdits, drawPairs, type Edit, KINDS, type Kind, type SingleKind, withEdits } from './planting.ts';
import { compiles, fuzzFindsFault, grade, type Report, secondsToCompile } from './running.ts';
import { falseSentences } from './sentences.ts';
import type { Files, Solution } from './solutions.ts';

/** A slip that changes behaviour, and how it was graded. */
export interface Slip {
  name: string;
  solution: string;
  kind: Kind;
  edits: Edit[];
  files: Files;
  report: Report;
  seconds: number;
  falseSentences: string[];
  /** Of the solution, by the handout's line. */
  compileSeconds: number;
  /** For a pair, each of its slips alone, which is what mending the other leaves. */
  halves: Slip[];
}

export type Discard = 'does not compile' | 'does not change behaviour';

export interface Run {
  solutions: Solution[];
  seed: number;
  count: number;
  limit: LimitFunction;
  onSlip(slip: Slip): void;
  onDiscard(reason: Discard): void;
}

const [TOKEN, STATEMENT, CONDITION, PAIR] = KINDS;
/** Shares of 45, 25, 15 and 15 percent, spread out so that a short run comes near them too. */
const ROTA: Kind[] = [
  [TOKEN, STATEMENT, TOKEN, CONDITION, PAIR],
  [TOKEN, STATEMENT, TOKEN, CONDITION, TOKEN],
  [STATEMENT, PAIR, TOKEN, STATEMENT, TOKEN],
  [CONDITION, TOKEN, STATEMENT, PAIR, TOKEN],
].flat();
const COMPILE_RUNS = 3;

export async function sampleSlips(run: Run): Promise<Slip[]> {
  // This also fills the grader's caches, so that no slip's time includes that.
  for (const solution of run.solutions) await requireFullMarks(solution);
  const compileSeconds = await Promise.all(run.solutions.map((solution) => medianCompileSeconds(solution, run)));
  const slips = run.solutions.map((solution, index) =>
    sampleSolution(solution, index, compileSeconds[index] ?? 0, run),
  );
  return (await Promise.all(slips)).flat();
}

async function requireFullMarks({ name, files }: Solution): Promise<void> {
  const { report } = await grade(files);
  if (report.status !== 'graded' || report.score !== report.maxScore)
    throw new Error(
      `${name} must get full marks with no slip: ${report.problem ?? `${report.status}, ${report.score}`}`,
    );
}

/** As many at a time as the grades will be, so that both are timed under load. */
async function medianCompileSeconds({ files }: Solution, { limit }: Run): Promise<number> {
  const runs = Array.from({ length: COMPILE_RUNS }, () => limit(() => secondsToCompile(files)));
  return median(await Promise.all(runs)) ?? 0;
}

/** Each kind has its own stream of draws, and results keep the order of the draws: so `--jobs` changes nothing. */
async function sampleSolution(solution: Solution, index: number, compileSeconds: number, run: Run): Promise<Slip[]> {
  const share = Math.ceil((run.count - index) / run.solutions.length);
  const offset = Math.floor((index * ROTA.length) / run.solutions.length);
  const planned = Array.from({ length: share }, (_, turn) => ROTA[(offset + turn) % ROTA.length]);
  const slips: Slip[] = [];
  let drawCount = 0;

  const fill = async (kind: Kind, draws: Iterator<Edit[]>, wanted = planned.filter((each) => each === kind).length) => {
    const goal = slips.length + wanted;
    while (slips.length < goal) {
      const batch = take(draws, goal - slips.length);
      if (batch.length === 0) return;
      const tried = batch.map(async (edits) => {
        const name = `${solution.name}-${String(++drawCount).padStart(3, '0')}-${kind}`;
        const halves = slips.filter((slip) => slip.kind !== PAIR && edits.includes(slip.edits[0] as Edit));
        const files = withEdits(solution.files, edits);
        const outcome = await run.limit(() => gradeOrDiscard(files));
        if (typeof outcome === 'string') {
          run.onDiscard(outcome);
          return [];
        }
        const untrue = await run.limit(() => falseSentences(files, edits, outcome.report));
        const slip = {
          falseSentences: untrue,
          name,
          solution: solution.name,
          kind,
          edits,
          files,
          compileSeconds,
          halves,
          ...outcome,
        };
        run.onSlip(slip);
        return [slip];
      });
      slips.push(...(await Promise.all(tried)).flat());
    }
  };
  const randomFor = (kind: Kind) => createRandom(run.seed, index, KINDS.indexOf(kind));
  function* singles(kind: SingleKind) {
    for (const edit of drawEdits(solution.files, kind, randomFor(kind))) yield [edit];
  }

  const tokens = singles(TOKEN);
  await fill(TOKEN, tokens);
  await fill(STATEMENT, singles(STATEMENT));
  await fill(CONDITION, singles(CONDITION));
  const gradedEdits = slips.flatMap(({ edits }) => edits);
  await fill(PAIR, drawPairs(gradedEdits, randomFor(PAIR)));
  // A short run has too few slips to pair, and a long one runs out of conditions.
  await fill(TOKEN, tokens, share - slips.length);
  return slips;
}

async function gradeOrDiscard(files: Files): Promise<{ report: Report; seconds: number } | Discard> {
  if (!(await compiles(files))) return 'does not compile';
  const graded = await grade(files);
  const hasFullMarks = graded.report.score === graded.report.maxScore;
  return hasFullMarks && !(await fuzzFindsFault(files)) ? 'does not change behaviour' : graded;
}

function take<Item>(draws: Iterator<Item>, count: number): Item[] {
  return Array.from({ length: count }, () => draws.next()).flatMap((draw) => (draw.done ? [] : [draw.value]));
}
