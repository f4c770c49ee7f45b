// How a game draws its squares.
import type { Random } from '../../../reference/random.ts';
import type { Settings } from './source.ts';
import type { Traits } from './traits.ts';

/** Candidates for each role, parted by spaces. Roles share some, since one student's wall is another's exit. */
type Theme = Record<'human' | 'exit' | 'wall' | 'floor' | 'trap' | 'treasure' | 'enemy', string>;

const LETTERS: Theme = {
  human: 'P H U Y M',
  exit: 'E X F G D',
  wall: 'W X B #',
  floor: '. _ o - O 0',
  trap: 'T ^ F S',
  treasure: 'T G C $ D R J t',
  enemy: 'E M Z K V A N e',
};

const THEMES: Record<Traits['glyphs'], Theme> = {
  emoji: {
    human: '🐸 🐱 🙂 🐭 🤠 🐧',
    exit: '🚪 🏁 🏠 ✅ ⭐',
    wall: '🧱 🌲 ⬛ ❌ 🟫 🚧',
    floor: '⬜ ⬛ 🟩 🔲 ➖',
    trap: '🔥 💣 🌵 ⚡',
    treasure: '💰 💎 🍒 🧀 👑 ⭐ 💖',
    enemy: '👻 👹 🐍 🦊 🤖 💀',
  },
  'composed-emoji': {
    human: '🧑🏽‍🚀 🏃🏿‍♀️ 👩🏻‍🌾 🕵️ 👦🏾',
    exit: '🏳️ ✔️ 🏴‍☠️ 🇫🇷 ⛩️',
    wall: '⛰️ ✖️ ◼️ 🏔️',
    floor: '◻️ ▫️ ⬜️ ☁️',
    trap: '🕳️ 🕸️ ⚠️',
    treasure: '❤️ 🗝️ ♦️ 🎖️ ❤️‍🔥 ☘️',
    enemy: '🧟‍♂️ 🧟‍♀️ 🧛🏻‍♂️ 🕷️ ☠️ 👮🏽',
  },
  letters: LETTERS,
  punctuation: {
    human: '@ & * ☺',
    exit: '> = ! / ⌂',
    wall: '# % █ +',
    floor: '. _ - · ,',
    trap: '^ ~ ;',
    treasure: '$ * ? + ¢ ♦',
    enemy: '& ! < 1 2 3 §',
  },
  words: {
    human: 'YOU Human hero Player',
    exit: 'EXIT Goal door Out',
    wall: 'WALL Wall tree Block',
    floor: 'Empty open ---- grass',
    trap: 'TRAP Fire spike',
    treasure: 'GOLD Treasure coin Gem ruby Loot',
    enemy: 'Enemy ORC ghost Bat wolf',
  },
  coloured: LETTERS,
  'colour-only': {
    human: '44',
    exit: '42',
    wall: '47',
    floor: '40',
    trap: '45',
    treasure: '43 46 103',
    enemy: '41 101 105',
  },
};

export function drawGlyphs(random: Random, traits: Traits): Settings {
  const theme = THEMES[traits.glyphs];
  const isEmoji = traits.glyphs.endsWith('emoji');
  // With and without its variation selector, a glyph looks the same.
  const bare = (glyph: string) => glyph.replaceAll('\ufe0f', '');
  const taken: string[] = [];
  const take = (candidates: string): string => {
    const glyph = random.pick(candidates.split(' ').filter((one) => !taken.includes(bare(one))));
    taken.push(bare(glyph));
    return glyph;
  };
  const wall = take(traits.whiteWall === 'yes' ? '⬜' : theme.wall);
  const [floor, human, exit, trap] = [take(theme.floor), take(theme.human), take(theme.exit), take(theme.trap)];
  const treasures = [0, 1, 2].map(() => take(theme.treasure));
  const firstEnemy = take(theme.enemy);
  const enemies = [0, 1, 2].map((at) => (at > 0 && traits.enemyGlyphs === 'each' ? take(theme.enemy) : firstEnemy));

  const longest = Math.max(...taken.map((glyph) => glyph.length));
  const padsWords = traits.glyphs === 'words' && (traits.separator === 'none' || random.chance(0.5));
  const width = traits.glyphs === 'words' ? longest + 1 : isEmoji || traits.glyphs === 'colour-only' ? 2 : 1;
  const colours = new Map(taken.map((glyph) => [glyph, `${random.pick(['', '1;'])}${random.between(31, 37)}`]));
  const dress = (glyph: string): string => {
    if (traits.glyphs === 'colour-only') return `\x1b[${glyph}m  \x1b[0m`;
    if (traits.glyphs === 'coloured') return `\x1b[${colours.get(glyph)}m${glyph}\x1b[0m`;
    return padsWords ? glyph.padEnd(width) : glyph;
  };
  return {
    cellWidth: width,
    wallGlyph: dress(wall),
    floorGlyph: traits.blankFloor === 'yes' ? ' '.repeat(width) : dress(floor),
    exitGlyph: dress(exit),
    trapGlyph: dress(trap),
    treasureGlyphs: treasures.map(dress),
    playerGlyphs: [human, ...enemies].map(dress),
  };
}
