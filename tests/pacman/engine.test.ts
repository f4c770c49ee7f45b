import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HANDOUT_CONSTANTS as constants, replay } from '../../reference/pacman/index.ts';
import { generateGame } from '../../src/games/pacman/model/generate.ts';
import { openPoints } from '../../src/games/pacman/script.ts';
import { example, grade } from '../support/index.ts';

const games = fc.nat().map((index) => generateGame(7, index, constants));
const holds = (property) =>
  fc.assert(
    fc.property(games, (script) => property(replay(script), script)),
    { seed: 1, numRuns: 400 },
  );
const cellsWith = (frame, glyphs) =>
  [...frame.rows.join('')].flatMap((glyph, index) => (glyphs.includes(glyph) ? [index] : []));

test('walls never change, and Pacman is on the board until he loses', () =>
  holds(({ frames }) => {
    for (const frame of frames) {
      expect(cellsWith(frame, '#')).toEqual(cellsWith(frames[0], '#'));
      expect(cellsWith(frame, 'C')).toHaveLength(frame.state === 'losing' ? 0 : 1);
    }
  }));

test('the food count is what shows plus at most one under each ghost, and the game is won exactly at 0', () =>
  holds(({ frames }) => {
    for (const frame of frames) {
      const covered = frame.food - cellsWith(frame, '.o').length;
      expect(covered).toBeGreaterThanOrEqual(0);
      expect(covered).toBeLessThanOrEqual(cellsWith(frame, '@X').length);
      expect(frame.state === 'winning').toBe(frame.food === 0);
    }
  }));

test('each turn scores -1, 200 for each ghost gone, and 10 or 50 for an item gone', () =>
  holds(({ frames }) => {
    for (const [turn, frame] of frames.slice(1).entries()) {
      const before = frames[turn];
      const ghostsGone = cellsWith(before, '@X').length - cellsWith(frame, '@X').length;
      expect(before.food === frame.food ? [0] : [10, 50]).toContain(frame.score - before.score + 1 - 200 * ghostsGone);
    }
  }));

test('a game mirrored left to right plays as its mirror image', () =>
  holds(({ frames }, script) => {
    const flip = (direction) => ({ left: 'right', right: 'left' })[direction] ?? direction;
    const calls = script.calls.map((call) => ({
      ...call,
      column: script.columns - 1 - call.column,
      direction: flip(call.direction),
    }));
    const mirrored = replay({ ...script, calls, turns: script.turns.map(flip) }).frames;
    expect(mirrored.map((frame) => ({ ...frame, rows: frame.rows.map((row) => [...row].reverse().join('')) }))).toEqual(
      frames,
    );
  }));

test('generated games keep clear of the open points and have no input after their end', () =>
  holds((played, script) => {
    expect(openPoints(script, { ...played, food: played.frames[0].food })).toEqual([]);
    expect(played.frames).toHaveLength(script.turns.length + 1);
  }));

test.each([
  [
    200,
    [
      'power-refresh on-rest',
      'power-refresh ends',
      'power-length last-bite',
      'ghost-boxed-in afterwards',
      'ghost-catches-pacman bounce',
    ],
  ],
  [2000, ['eat-ghost capsule', 'power-refresh last-bite']],
])('%i generated games reach %j', (games, rareEvents) => {
  const events = Array.from({ length: games }, (_, index) => replay(generateGame(1, index, constants)).events).flat(2);
  const seen = new Set(events.flatMap(({ rule, details }) => details.map((detail) => `${rule} ${detail}`)));
  expect([...seen]).toEqual(expect.arrayContaining(rareEvents));
});

test('the constants decide scores and the length of power', () => {
  const calls = [
    { name: 'AddPacman', row: 0, column: 0 },
    { name: 'AddCapsule', row: 0, column: 1 },
    { name: 'AddFood', row: 0, column: 2 },
    { name: 'AddGhost', row: 0, column: 3, direction: 'up' },
  ];
  const script = { rows: 1, columns: 4, calls, turns: ['right', 'idle', 'idle'] };
  const { frames } = replay(script, { constants: { ...constants, capsuleScore: 7, capsuleDuration: 2 } });
  expect(frames.map(({ rows, score }) => `${rows} ${score}`)).toEqual(['Co.@ 0', ' C.X 6', ' C.X 5', ' C.@ 4']);
});

test('the engine and the C++ example agree on random games', async () => {
  const { stdout, exitCode } = await grade(['fuzz', example('pacman', 'correct'), '--seed', '5', '--games', '1500']);
  expect([stdout, exitCode]).toEqual(['No fault in 1500 games (seed 5).', 0]);
});
