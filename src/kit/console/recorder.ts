import type { InteractiveProgram, Reply } from './interactive-program.ts';

/** One reply in the tree of all that was typed in a seed's game. The root is what it printed at its start. */
export interface Exchange extends Reply {
  seed: number;
  previous?: Exchange;
  line?: string;
  /** How many lines lead here. */
  depth: number;
  next: Map<string, Exchange>;
}

/** How games are started and timed. With the seed and the lines, these decide all that a game prints. */
export interface Conditions {
  seedsRand: boolean;
  /** How far the game's clock moves before a line, by how many came before it. */
  delayMs(linesBefore: number): number;
}

/** Types lines at any prompt of any game, and asks the program only for what it has not recorded. */
export interface Recorder {
  program: InteractiveProgram;
  conditions: Conditions;
  /** A game after some lines, or at its ending if that comes first. Many of these may be awaited together. */
  open(seed: number, lines?: string[]): Promise<Exchange>;
  /** `isAside`: more will be typed at `from`, so the game is kept there and a copy gets the line. */
  type(from: Exchange, line: string, isAside?: boolean): Promise<Exchange>;
  /** False once the same seed and lines have given two different replies. */
  isRepeatable(): boolean;
}

export function createRecorder(program: InteractiveProgram, conditions: Conditions): Recorder {
  const { seedsRand, delayMs } = conditions;
  const roots = new Map<number, Exchange>();
  let isRepeatable = true;

  const keep = (seed: number, previous: Exchange | undefined, line: string, reply: Reply): Exchange => {
    const known = previous ? previous.next.get(line) : roots.get(seed);
    if (known && !known.ending && !reply.ending && known.text !== reply.text) isRepeatable = false;
    if (known) return known;
    const { text, unshown, ending } = reply;
    const depth = previous ? previous.depth + 1 : 0;
    const exchange: Exchange = {
      text,
      unshown,
      ending,
      seed,
      depth,
      previous,
      line: previous && line,
      next: new Map(),
    };
    if (previous) previous.next.set(line, exchange);
    else roots.set(seed, exchange);
    return exchange;
  };
  const keepAll = (from: Exchange, lines: string[], replies: Reply[]): Exchange =>
    replies.reduce<Exchange>(
      (at, reply, index) => (at.ending ? at : keep(at.seed, at, lines[index] ?? '', reply)),
      from,
    );
  const typeAll = (depth: number, lines: string[]): Promise<Reply>[] =>
    lines.map((line, index) => program.type(line, delayMs(depth + index)));

  const restart = async (seed: number, lines: string[]): Promise<Exchange> => {
    const [first, ...replies] = await Promise.all([program.start(seed, seedsRand), ...typeAll(0, lines)]);
    const game = keepAll(keep(seed, undefined, '', first), lines, replies);
    running.set(program, { game });
    return game;
  };
  const bringGameTo = async (wanted: Exchange): Promise<void> => {
    const { game, copy } = running.get(program) ?? {};
    const path = pathTo(wanted);
    const index = game ? path.indexOf(game) : -1;
    const lines = path.slice(Math.max(0, index) + 1).map(({ line = '' }) => line);
    if (!game || index < 0) return void (await restart(wanted.seed, lines));
    if (copy) program.dropFork();
    if (lines.length > 0) keepAll(game, lines, await Promise.all(typeAll(game.depth, lines)));
  };

  return {
    program,
    conditions,
    async open(seed, lines = []) {
      const known = lines.reduce((at, line) => (at?.ending ? at : at?.next.get(line)), roots.get(seed));
      return known ?? restart(seed, lines);
    },
    async type(from, line, isAside = false) {
      const known = from.ending ? from : from.next.get(line);
      if (known) return known;
      const { game, copy } = running.get(program) ?? {};
      const goesOnInCopy = isAside && copy === from;
      // Not awaited yet, so that the way there and the line go in one write.
      const brought = goesOnInCopy ? undefined : bringGameTo(from);
      if (isAside && !goesOnInCopy) program.fork();
      const [, reply] = await Promise.all([brought, program.type(line, delayMs(from.depth))]);
      const exchange = keep(from.seed, from, line, reply);
      running.set(program, isAside ? { game: goesOnInCopy ? game : from, copy: exchange } : { game: exchange });
      return exchange;
    },
    isRepeatable: () => isRepeatable,
  };
}

/** Where each program's game and its copy stand. Several recorders may share a program. */
const running = new WeakMap<InteractiveProgram, { game?: Exchange; copy?: Exchange }>();

/** The lines that lead to an exchange. */
export function linesTo(last: Exchange): string[] {
  return pathTo(last).flatMap(({ line }) => line ?? []);
}

/** From the start of the game up to and including this node. */
export function pathTo<Node extends { previous?: Node }>(last: Node): Node[] {
  const path: Node[] = [];
  for (let node: Node | undefined = last; node; node = node.previous) path.push(node);
  return path.reverse();
}
