// Tic-tac-toe as a course's own game. Cells are numbered 1 to 9, row by row, and X moves first.
import { defineTurnGame, z } from 'grade/game';

const CONSTANTS = z.strictObject({
  strikes: z.int().min(1).default(3).describe('Refused moves that lose the game'),
});

/** @typedef {z.infer<typeof CONSTANTS>} Constants */
/** @typedef {'X' | 'O'} Mark */
/** @typedef {{ rule: string, cells: number[] }} Line */

const EMPTY = ' ';
const BLOCKED = '#';
const CELLS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @type {Line[]} */
const LINES = [
  ...[1, 4, 7].map((first) => ({ rule: 'win-row', cells: [first, first + 1, first + 2] })),
  ...[1, 2, 3].map((first) => ({ rule: 'win-column', cells: [first, first + 3, first + 6] })),
  { rule: 'win-diagonal', cells: [1, 5, 9] },
  { rule: 'win-diagonal', cells: [3, 5, 7] },
];

/** The rules. Each step is a method of its own, so that a mistake can replace just that one. */
class TicTacToe {
  board = new Map(CELLS.map((cell) => [cell, EMPTY]));
  /** @type {Mark} */
  next = 'X';
  state = 'playing';
  strikes = { X: 0, O: 0 };

  /** @param {import('grade/game').ReferenceContext<Constants>} context */
  constructor({ constants, fire, firePassive }) {
    this.constants = constants;
    this.fire = fire;
    this.firePassive = firePassive;
  }

  NewGame() {
    this.fire('new-game');
  }

  /** @param {number} cell */
  Block(cell) {
    if (!this.canBlock(cell)) {
      this.firePassive('block', this.board.has(cell) ? 'taken' : 'off-board');
      return false;
    }
    this.board.set(cell, BLOCKED);
    this.fire('block');
    return true;
  }

  /** @param {string} input */
  Turn(input) {
    const cell = Number(input);
    if (this.isFree(cell)) this.place(cell);
    else this.refuse(cell);
  }

  Show() {
    const cells = [...this.board.values()].join('');
    return {
      rows: [cells.slice(0, 3), cells.slice(3, 6), cells.slice(6, 9)],
      facts: { player: this.isOver() ? 'nobody' : this.next, state: this.state },
    };
  }

  isOver() {
    return this.state !== 'playing';
  }

  /** @param {number} cell */
  canBlock(cell) {
    return this.board.get(cell) === EMPTY;
  }

  /** @param {number} cell */
  isFree(cell) {
    return this.board.get(cell) === EMPTY;
  }

  /** @param {number} cell */
  place(cell) {
    this.board.set(cell, this.next);
    this.fire('place-mark', this.next);
    this.decide();
    this.next = this.opponent();
  }

  /** @param {number} cell */
  refuse(cell) {
    this.fire('taken-cell', this.board.get(cell) === BLOCKED ? 'blocked' : 'marked');
    this.strikes[this.next] += 1;
    if (!this.hasStruckOut()) return;
    this.state = `${this.opponent()}-wins`;
    this.fire('forfeit', this.next);
  }

  decide() {
    const line = this.lines().find(({ cells }) => cells.every((cell) => this.board.get(cell) === this.next));
    if (line) {
      this.state = `${this.next}-wins`;
      this.fire(line.rule, line.cells.join(''), this.isFull() ? 'full' : 'open');
    } else if (this.isFull()) {
      this.state = 'draw';
      this.fire('draw');
    }
  }

  lines() {
    return LINES;
  }

  isFull() {
    return ![...this.board.values()].includes(EMPTY);
  }

  hasStruckOut() {
    return this.strikes[this.next] >= this.constants.strikes;
  }

  /** @returns {Mark} */
  opponent() {
    return this.next === 'X' ? 'O' : 'X';
  }
}

/** @typedef {import('grade/game').TurnMistake<typeof TicTacToe, Constants>} Mistake */

/** @type {Mistake[]} */
const MISSED_LINES = LINES.map((missed) => ({
  rule: missed.rule,
  name: `misses-${missed.cells.join('')}`,
  says: `Three marks on cells ${missed.cells.join(', ')} do not win; they should.`,
  replace: (Base) =>
    class extends Base {
      lines() {
        return super.lines().filter((line) => line !== missed);
      }
    },
}));

/** @type {Mistake[]} */
const OTHER_MISTAKES = [
  {
    rule: 'block',
    name: 'twice',
    says: 'Block accepts a cell that is blocked already; it should answer false.',
    replace: (Base) =>
      class extends Base {
        /** @param {number} cell */
        canBlock(cell) {
          return this.board.has(cell);
        }
      },
  },
  {
    rule: 'taken-cell',
    name: 'overwrites',
    says: 'A move onto a mark replaces that mark; it should be refused.',
    replace: (Base) =>
      class extends Base {
        /** @param {number} cell */
        isFree(cell) {
          return this.board.get(cell) !== BLOCKED;
        }
      },
  },
  {
    rule: 'taken-cell',
    name: 'loses-turn',
    says: 'After a refused move the other player is next; the same player should try again.',
    replace: (Base) =>
      class extends Base {
        /** @param {number} cell */
        refuse(cell) {
          super.refuse(cell);
          this.next = this.opponent();
        }
      },
  },
  {
    rule: 'forfeit',
    name: 'shared-count',
    says: "Both players' refused moves are counted together; each should have a count of their own.",
    replace: (Base) =>
      class extends Base {
        hasStruckOut() {
          return this.strikes.X + this.strikes.O >= this.constants.strikes;
        }
      },
  },
  {
    rule: 'draw',
    name: 'hides-win',
    says: 'A win on the last empty cell is called a draw; it should be a win.',
    replace: (Base) =>
      class extends Base {
        decide() {
          super.decide();
          if (this.isFull()) this.state = 'draw';
        }
      },
  },
];

export default defineTurnGame({
  name: 'tictactoe',
  rules: {
    'new-game': 'A game starts with an empty board, and X is next.',
    block: 'Block marks an empty cell with # and answers true; otherwise it changes nothing and answers false.',
    'place-mark': "A move puts the player's mark on the cell, and the other player is next.",
    'taken-cell': 'A move onto a mark or a blocked cell changes no cell, and the same player tries again.',
    forfeit: ({ strikes }) => `A player loses once ${strikes} of their own moves have been refused.`,
    'win-row': 'Three marks in a row win.',
    'win-column': 'Three marks in a column win.',
    'win-diagonal': 'Three marks on a diagonal win.',
    draw: 'A move that takes the last empty cell and does not win ends the game in a draw.',
  },
  constants: CONSTANTS,
  calls: { Block: [z.int()] },
  inputs: CELLS.map(String),
  reference: TicTacToe,
  mistakes: [...MISSED_LINES, ...OTHER_MISTAKES],

  /** Mostly cells that have not been played yet, or few games would reach a full board. */
  generate(random) {
    const blocked = Array.from({ length: random.pick([0, 0, 0, 1, 2, 3]) }, () => random.between(0, 10));
    const slipChance = random.pick([0, 0.15, 0.5]);
    const input = [];
    for (let free = CELLS.filter((cell) => !blocked.includes(cell)); free.length > 0; ) {
      const cell = random.pick(random.chance(slipChance) ? CELLS : free);
      free = free.filter((other) => other !== cell);
      input.push(String(cell));
    }
    return { setup: blocked.map((cell) => `Block ${cell}`), input };
  },
});
