import type { SourceProgram } from '../../../api/submission.ts';
import { FILL_BYTES, type Fill } from '../fills.ts';
import { packagedFile } from '../native.ts';
import { enclosing, textOf } from '../source/syntax.ts';
import type { TypedSource } from '../source/types.ts';
import { type IsIncluded, instrument } from './instrument.ts';
import { Palette } from './operands.ts';
import { piecesToRefuse } from './refusals.ts';
import { type Edit, type Family, familyText } from './rules.ts';
import { planSites, type Site } from './sites.ts';

/** In the order of `enum fence` in native/edits.h. */
const FENCES = ['none', 'after', 'before'] as const;

/** In a reply, it stands for any one of the characters. */
export function oneOf(characters: string[]): string {
  return characters.length > 1 ? `\x01${characters.join('')}\x01` : characters.join('');
}

/** One game, as lines of the protocol, and the heap to play it on. */
export interface ScreenGame {
  requests: string[];
  replies: string[];
  /** The end of each block that has no room beyond it. */
  fence: (typeof FENCES)[number];
  fill: Fill | undefined;
}

/** How far a game got, and what ran on the way. */
export interface Run {
  /** The replies that were right, and one more if nothing leaked. */
  reach: number;
  isRight: boolean;
  work: number;
  /** The last site that ran, if the game crashed. */
  crash?: number;
  /** For each reply, up to the first wrong one. Steps that ran the same sites share one list. */
  steps: { sites: number[]; changedBy: number }[];
}

export interface Attempt {
  family: Family;
  /** The game that an edit has to get further in before the others are played. */
  target: number;
}

export interface Search {
  attempts: Attempt[];
  budget: number;
  /** Only the target is played, and every family that helps there is reported. */
  isProbe?: boolean;
  /** An edit has to lose less than this. native/edit-search.c says what a loss is. */
  bestLoss: number;
  mostFullMends: number;
}

/** A loss of -1 says only that the edit got its target further. */
export type Result = Edit & { loss: number; target: number };

/** Past this many sites a program would take too long to compile with edits, so only what runs is recorded. */
const MOST_EDITED_SITES = 6000;
/** `MOST_SITES` in native/edits.h. */
const MOST_SITES = 1 << 14;
const MOST_COMPILES = 4;
/** A call that runs this many statements is taken never to end. */
export const MOST_WORK_PER_STEP = 100_000;

/** The student's program, built so that it can record what runs and try edits without another compile. */
export class Screen {
  readonly palette: Palette;
  readonly canEdit: boolean;
  readonly #run: (input: string) => Promise<string>;
  readonly #hasStatics: boolean;
  readonly #lineIds: Map<string, number>;

  constructor(palette: Palette, run: (input: string) => Promise<string>, canEdit: boolean, hasStatics: boolean) {
    this.palette = palette;
    this.canEdit = canEdit;
    this.#run = run;
    this.#hasStatics = hasStatics;
    this.#lineIds = new Map(palette.plan.sites.map((site) => [lineOf(site), site.id]));
  }

  /** A game that killed the process has a run with no steps. */
  async survey(games: ScreenGame[], kept: Edit[]): Promise<Run[]> {
    const runs = games.map((): Run => ({ reach: 0, isRight: false, work: 0, steps: [] }));
    const known = new Map<string, Run['steps'][number]>();
    const stepOf = (hex: string): Run['steps'][number] => {
      const seen = known.get(hex);
      if (seen) return seen;
      const step = { changedBy: Number.parseInt(hex.slice(0, 2), 16), sites: bitsOf(hex.slice(2)) };
      known.set(hex, step);
      return step;
    };
    for (const line of await this.#ask(games, runs, kept, ['0 0 0 0'])) {
      const [index = '', reach, work, crash, ...steps] = line.split(' ');
      const game = games[Number(index)];
      if (game && index)
        runs[Number(index)] = {
          reach: Number(reach),
          isRight: Number(reach) > game.replies.length,
          work: Number(work),
          crash: Number(crash) < 0 ? undefined : Number(crash),
          steps: steps.map(stepOf),
        };
    }
    return runs;
  }

  /** `runs` are those of the kept edits alone. */
  async search(
    games: ScreenGame[],
    runs: Run[],
    kept: Edit[],
    search: Search,
  ): Promise<{ results: Result[]; work: number }> {
    const { attempts, budget, isProbe = false, bestLoss, mostFullMends } = search;
    if (attempts.length === 0) return { results: [], work: 0 };
    const lines = await this.#ask(games, runs, kept, [
      `${budget} ${mostFullMends} ${attempts.length}`,
      ...attempts.map(
        ({ family, target }) =>
          `${familyText(family)} ${target} ${Number(isProbe)} ${this.#lineIds.get(lineOf(family.site))}`,
      ),
      String(bestLoss),
    ]);
    const results = lines.flatMap((line) => {
      const [index = -1, member = 0, loss = 0] = /^\d+ \d+ -?\d+$/.test(line) ? line.split(' ').map(Number) : [];
      const attempt = attempts[index];
      return attempt ? [{ ...attempt, member, loss }] : [];
    });
    return { results, work: Number(lines.find((line) => line.startsWith('work '))?.slice(5) ?? budget) };
  }

  async #ask(games: ScreenGame[], runs: Run[], kept: Edit[], question: string[]): Promise<string[]> {
    const gameText = ({ requests, replies, fence, fill }: ScreenGame, index: number): string =>
      [
        FENCES.indexOf(fence),
        fill ? FILL_BYTES[fill] : 0,
        runs[index]?.reach,
        runs[index]?.work,
        replies.length + 1,
        counted(requests),
        counted(replies),
      ].join(' ');
    const input = [
      `${this.palette.plan.sites.length} ${MOST_WORK_PER_STEP} ${Number(this.#hasStatics)} ${games.length}`,
      ...games.map(gameText),
      kept.length,
      ...kept.map(({ family, member }) => `${familyText(family)} ${member}`),
      ...question,
    ];
    return (await this.#run(input.join('\n'))).split('\n');
  }
}

/**
 * Pieces that do not compile are left out, and in the end all. Nothing if even that fails. `stubs` are functions that no
 * edit may fill in.
 */
export async function buildScreen(
  program: SourceProgram,
  source: TypedSource,
  { stubs, literals }: { stubs: string[]; literals: string[] },
): Promise<Screen | undefined> {
  const functions = source.known.functions.filter(
    ({ name, body, node }) =>
      body?.type === 'compound_statement' &&
      !stubs.includes(name) &&
      (name !== 'main' || program.entryPoints.includes(name)) &&
      !enclosing(node, 'ERROR') &&
      !/\bconst(expr|eval)\b/.test(textOf({ ...node, end: body.start })),
  );
  const plan = planSites(source, functions, program.entryPoints);
  if (plan.sites.length > MOST_SITES) return undefined;
  const hooks = packagedFile('src/kit/cpp/native/edit-hooks.h').toString('latin1');
  const refused = new Set<string>();
  const build = async (isIncluded: IsIncluded, canEdit: boolean): Promise<Screen | string> => {
    const texts = instrument(plan, isIncluded);
    const files = source.roots.map(({ file }, index) => ({
      path: file.path,
      bytes: Buffer.from(hooks + texts[index], 'latin1'),
    }));
    const run = await program.buildForEdits(files);
    return typeof run === 'string'
      ? run
      : new Screen(new Palette(plan, isIncluded, literals), run, canEdit, program.hasStatics);
  };
  for (let compiles = 0; compiles < MOST_COMPILES && plan.sites.length <= MOST_EDITED_SITES; compiles++) {
    const built = await build((label) => !refused.has(label), true);
    if (typeof built !== 'string') return built;
    for (const label of piecesToRefuse(plan, built, compiles)) refused.add(label);
  }
  const bare = await build(() => false, false);
  return typeof bare === 'string' ? undefined : bare;
}

/** Every question to the search repeats the games. */
const countedTexts = new WeakMap<string[], string>();

function counted(lines: string[]): string {
  if (!countedTexts.has(lines)) {
    const text = [...lines, ''].join('\n');
    countedTexts.set(lines, `${Buffer.byteLength(text)} ${text}`);
  }
  return countedTexts.get(lines) as string;
}

function lineOf({ kind, node }: Site): string {
  return `${node.file.path}:${kind === 'after' ? `${node.endLine}+` : node.line}`;
}

function bitsOf(hex: string): number[] {
  const bits: number[] = [];
  const bytes = Buffer.from(hex, 'hex');
  for (let index = 0; index < bytes.length; index++)
    for (let rest = bytes[index] ?? 0; rest > 0; rest &= rest - 1) bits.push(index * 8 + 31 - Math.clz32(rest & -rest));
  return bits;
}
