// Which situations are played for, and how often.
import type { RuleId } from '../../../../reference/maze/index.ts';
import { DIRECTIONS } from '../../../../reference/maze/index.ts';
import { tally } from '../../../kit/console/screen/frequency.ts';
import { glyphsOf, type Model } from '../model/model.ts';
import type { Move, Position } from '../model/position.ts';
import { isEnding, isThreatened, openingOf, takenByEnemies } from '../model/steps.ts';
import type { Start } from '../model/turn.ts';
import type { FirstLine } from './dialogue.ts';
import type { Explorer } from './explore.ts';
import type { Goal } from './goals.ts';

const MOST_GLYPHS = 10;
/** How many times more boards are played for a rule that the usual number left open. */
const PERSISTENCE = 4;

/** Steps on each glyph that is not yet known. */
export async function touchGlyphs({ pursue, player }: Explorer, starts: Start[]): Promise<void> {
  const unknown = new Set(
    starts.flatMap(({ board }) => board.cells).filter((glyph) => !player.model.legend.has(glyph)),
  );
  for (const glyph of [...unknown].slice(0, MOST_GLYPHS)) {
    const isReachedBy = (move: Move): boolean => move.role === 'human' && move.glyph === glyph;
    await pursue({ destination: 'glyph', glyph, isReachedBy }, 4, 12);
  }
}

/** Makes the first moves that the survey has recorded already. */
export async function playFirstMoves({ player }: Explorer, starts: Start[], firstLine: FirstLine): Promise<void> {
  for (const { turn } of starts) {
    if (player.dialogue.recorder.program.isProneToHang()) return;
    const position = openingOf(player.model, turn);
    const inputs = position ? DIRECTIONS.map((direction) => player.inputFor(position, direction)) : [];
    const input = inputs.find(({ line }) => line === firstLine(turn.seed));
    if (input) await player.dialogue.enter(turn, input, true);
  }
}

/** Walks over whole boards, so that rules are also seen far from the start and late in a game. */
export async function roam({ pursue }: Explorer, boards: number): Promise<void> {
  await pursue({ destination: 'everywhere', humanTurns: 14 }, boards, boards);
}

/** Ends games in every way, and with each treasure, so that their reports can be compared. */
export async function playToEndings(explorer: Explorer, starts: Start[]): Promise<void> {
  const { pursue, player } = explorer;
  const [win, loss] = endingsFor(player.model);
  const isEasy = (await pursue(win, 3, 8)) === 3;
  if (!isEasy) await pursue(player.model.hasTypedEnemies ? win : { ...win, outruns: true }, 3, 24);
  await pursue(loss, 3, 12);
  const items = commonestFirst(glyphsOf(player.model.legend, 'treasure'), starts).slice(0, MOST_GLYPHS);
  for (const [index, glyph] of items.entries()) {
    // The exit must also end a game in which treasure is left.
    if (index === 0) await pursue({ ...win, glyph }, 2, isEasy ? 6 : 12);
    const wins = await pursue({ ...win, collect: [glyph] }, 3, isEasy ? 10 : 4);
    if (index === 0 || wins < 2) await pursue({ ...loss, collect: [glyph] }, 3, 10);
  }
}

/**
 * Ends games after two treasures, after a return to where one was, and after an enemy has taken one. A rule that
 * is still open also gets games in which both sides have one.
 */
export async function playWithTreasure(
  { pursue, player: { model } }: Explorer,
  starts: Start[],
  times = 1,
): Promise<void> {
  const [glyph] = commonestFirst(glyphsOf(model.legend, 'treasure'), starts);
  if (glyph === undefined) return;
  const endWith = async (goal: Partial<Goal>, isReady: (position: Position) => boolean): Promise<void> => {
    const [win, loss] = endingsFor(model);
    for (const ending of [win, loss]) {
      const isReachedBy = (move: Move): boolean => isReady(move.from) && ending.isReachedBy?.(move) === true;
      if ((await pursue({ ...ending, ...goal, isReachedBy }, 3 * times, 10 * times)) >= 2 * times) return;
    }
  };
  await endWith({ collect: [glyph, glyph] }, () => true);
  await endWith({ collect: [glyph], returns: true }, ({ history }) => history.revisit !== undefined);
  if (!model.hasTypedEnemies) return;
  const hasEnemyTaken = (position: Position): boolean => takenByEnemies(position).length > 0;
  await endWith({ enemiesFirst: 'collect' }, hasEnemyTaken);
  if (times > 1) await endWith({ enemiesFirst: 'collect', collect: [glyph] }, hasEnemyTaken);
}

/** Brings about each kind of meeting. */
export async function playToMeetings({ pursue, player: { model } }: Explorer, times = 1): Promise<void> {
  const byHuman = ({ rule }: Move): boolean => rule === 'human-meets-enemy';
  const byEnemy = (move: Move): boolean =>
    move.rule === 'enemy-catches-human' || (move.rule === 'move-step' && isThreatened(model, move));
  for (const [attacker, isReachedBy] of [
    ['human', byHuman],
    ['enemy', byEnemy],
  ] as const) {
    const wanted = (attacker === 'enemy' && !model.hasTypedEnemies ? 30 : 3) * times;
    const reached = await pursue({ destination: 'enemy', attacker, isReachedBy }, wanted, wanted + 16);
    if (reached >= 2) continue;
    // An enemy that loses a turn changes who can close the gap.
    const first: Partial<Goal> = model.hasTypedEnemies ? { enemiesFirst: 'collide' } : { wantsCrowd: true };
    await pursue({ destination: 'enemy', ...first, humanTurns: 16, isReachedBy }, 3 * times, 12 * times);
  }
  if (model.hasTypedEnemies) {
    const isReachedBy = ({ rule }: Move): boolean => rule === 'enemy-meets-enemy';
    await pursue({ destination: 'nowhere', enemiesFirst: 'collide', isReachedBy }, 5 * times, 16 * times);
  } else await pursue({ destination: 'nowhere', wantsCrowd: true, humanTurns: 6 }, 20 * times, 20 * times);
}

/** Plays many more boards for rules that are still open: never met, or broken in one game only. */
export async function playForRules(explorer: Explorer, starts: Start[], open: RuleId[]): Promise<void> {
  const { pursue, player } = explorer;
  const [win] = endingsFor(player.model);
  const isOpen = (...rules: RuleId[]): boolean => rules.some((rule) => open.includes(rule));
  if (isOpen('exit-ends', 'exit-point')) {
    const [glyph] = commonestFirst(glyphsOf(player.model.legend, 'treasure'), starts);
    for (const goal of [win, { ...win, glyph }]) {
      await pursue(goal, 2 * PERSISTENCE, 12 * PERSISTENCE);
      if (!player.model.hasTypedEnemies) await pursue({ ...goal, outruns: true }, 3, 12 * PERSISTENCE);
    }
  }
  if (isOpen('treasure-points', 'treasure-vanishes')) await playWithTreasure(explorer, starts, PERSISTENCE);
  if (isOpen('human-meets-enemy', 'enemy-catches-human', 'enemy-meets-enemy'))
    await playToMeetings(explorer, PERSISTENCE);
  if (isOpen('moves-listed', 'move-step', 'move-blocked')) await roam(explorer, 10 * PERSISTENCE);
}

function endingsFor(model: Model): [win: Goal, loss: Goal] {
  const isLoss = (move: Move): boolean =>
    isEnding(move) ? move.rule !== 'exit-ends' : move.rule === 'move-step' && isThreatened(model, move);
  return [
    { destination: 'exit', isReachedBy: ({ rule }) => rule === 'exit-ends', endsGame: true },
    { destination: 'enemy', isReachedBy: isLoss, endsGame: true },
  ];
}

function commonestFirst(glyphs: string[], starts: Start[]): string[] {
  const counts = tally(starts.flatMap(({ board }) => board.cells));
  return glyphs.toSorted((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0));
}
