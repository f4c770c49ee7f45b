// Plays a course's hooks as part of the reference.
import { inspect, isDeepStrictEqual } from 'node:util';
import { attempt } from 'es-toolkit';
import {
  type Cell,
  DIRECTIONS,
  fire,
  type Ghost,
  ghostAt,
  isOnBoard,
  itemName,
  type Replacement,
  type RuleEvent,
  type Rules,
  STATES,
  type World,
} from '../../../../reference/pacman/index.ts';
import { GraderError } from '../../../api/errors.ts';
import { listed } from '../../../api/words.ts';
import { sealed } from './sealed.ts';
import type { CourseRule, PacmanHooks, PacmanView, Question } from './spec.ts';

export type HookName = keyof PacmanHooks;
/** What a rule can change in a frame. */
export type Effect = 'pacman' | 'ghost' | 'look' | 'item' | 'score' | 'food' | 'state';

type Ask = <Answer>(world: World, usual: Answer, asked: object, cells?: Cell[]) => Answer;

interface HookFacts {
  answer: { expected: string; accepts(answer: unknown): boolean };
  effects: Effect[];
  /** It is asked in MoveGhosts. */
  isGhosts?: boolean;
  /** The rules whose statements give the usual answer to this question. */
  overrules(question: Question): string[];
  /** Where in the reference it is asked. */
  place(base: Rules, ask: Ask): Partial<Rules>;
}

const MOST_AMOUNT = 1_000_000;
const isAmount = (answer: unknown): boolean => Number.isInteger(answer) && Math.abs(Number(answer)) <= MOST_AMOUNT;
const oneOf = (values: readonly unknown[]): HookFacts['answer'] => ({
  expected: listed(
    values.map((value) => inspect(value)),
    'or',
  ),
  accepts: (answer) => values.includes(answer),
});
const AMOUNT = { expected: 'a whole number of at most a million', accepts: isAmount };
const TRUTH = oneOf([true, false]);
const HEADING = oneOf(DIRECTIONS);
const OF_PACMAN: Effect[] = ['pacman', 'item', 'score', 'food', 'state'];
const OF_GHOSTS: Effect[] = ['ghost', 'item'];

export const HOOKS: Record<HookName, HookFacts> = {
  pacmanTarget: {
    answer: {
      expected: '{ row, column }',
      accepts: (cell) => isAmount(Object(cell).row) && isAmount(Object(cell).column),
    },
    effects: OF_PACMAN,
    overrules: ({ usual, itemAt }) => [itemAt(usual as Cell) === 'boundary' ? 'move-blocked' : 'move-step'],
    place: (base, ask) => ({
      pacmanTarget: (world, from, direction) =>
        copyOf(ask(world, base.pacmanTarget(world, from, direction), { direction }, [from])),
    }),
  },
  blocksPacman: {
    answer: TRUTH,
    effects: OF_PACMAN,
    overrules: () => ['move-blocked'],
    place: (base, ask) => ({
      blocksPacman: (world, cell) =>
        !isOnBoard(world, cell) || ask(world, base.blocksPacman(world, cell), { cell: copyOf(cell) }, [cell]),
    }),
  },
  scoreFor: {
    answer: AMOUNT,
    effects: ['score'],
    overrules: ({ item }) => (item === 'ghost' ? ['eat-ghost', 'scared-ghost-arrives'] : [`eat-${item}`]),
    place: (base, ask) => ({ scoreFor: (world, item) => ask(world, base.scoreFor(world, item), { item }) }),
  },
  turnCost: {
    answer: AMOUNT,
    effects: ['score'],
    overrules: () => ['turn-cost'],
    place: (base, ask) => ({
      costOfTurn: (world, outcome) => ask(world, base.costOfTurn(world, outcome), { outcome }),
    }),
  },
  powerAfterMove: {
    answer: { expected: 'a whole number from 0', accepts: (moves) => isAmount(moves) && Number(moves) >= 0 },
    effects: ['look', 'ghost', 'state', 'score'],
    overrules: ({ power, outcome }) => {
      if (outcome === 'capsule' && power > 0) return ['power-refresh'];
      return outcome === 'capsule' || power > 0 ? ['power-length', 'scared-look'] : [];
    },
    place(base, ask) {
      let power = 0;
      return {
        tryPacmanMove(world, direction) {
          power = world.power;
          return base.tryPacmanMove(world, direction);
        },
        countDownPower(world, outcome) {
          base.countDownPower(world, outcome);
          world.power = ask(world, world.power, { outcome, power });
          // Power from any source starts the ghosts' rhythm as a capsule does.
          if (power === 0 && world.power > 0) world.ghostsRestNext = false;
        },
      };
    },
  },
  stateAfterMove: {
    answer: oneOf(STATES),
    effects: ['state', 'ghost'],
    overrules: ({ usual }) => (usual === 'onGoing' ? [] : [usual === 'winning' ? 'win' : 'pacman-meets-ghost']),
    place(base, ask) {
      let outcome = 'idle';
      return {
        tryPacmanMove(world, direction) {
          outcome = base.tryPacmanMove(world, direction);
          return outcome;
        },
        movePacman(world, direction) {
          base.movePacman(world, direction);
          world.state = ask(world, world.state, { outcome });
        },
      };
    },
  },
  ghostsRest: {
    answer: TRUTH,
    effects: OF_GHOSTS,
    isGhosts: true,
    overrules: ({ power }) => [power > 0 ? 'scared-pace' : 'ghost-step'],
    place: (base, ask) => ({
      ghostsRest(world) {
        const usual = base.ghostsRest(world);
        return world.ghosts.length === 0 ? usual : ask(world, usual, {});
      },
    }),
  },
  ghostHeading: {
    answer: HEADING,
    effects: OF_GHOSTS,
    isGhosts: true,
    overrules: () => [],
    place: (base, ask) => ({
      moveGhost(world, ghost) {
        ghost.heading = ask(world, ghost.heading, { ghost: viewOfGhost(ghost) }, [ghost.at]);
        base.moveGhost(world, ghost);
      },
    }),
  },
  blocksGhost: {
    answer: TRUTH,
    effects: OF_GHOSTS,
    isGhosts: true,
    overrules: () => ['ghost-bounce'],
    place: (base, ask) => ({
      blocksGhost(world, cell) {
        const usual = base.blocksGhost(world, cell);
        return isOnBoard(world, cell) && !ghostAt(world, cell)
          ? ask(world, usual, { cell: copyOf(cell) }, [cell])
          : usual;
      },
    }),
  },
  headingWhenBlocked: {
    answer: HEADING,
    effects: OF_GHOSTS,
    isGhosts: true,
    overrules: () => ['ghost-bounce', 'ghost-boxed-in'],
    place: (base, ask) => ({
      headingWhenBlocked: (world, ghost) =>
        ask(world, base.headingWhenBlocked(world, ghost), { ghost: viewOfGhost(ghost) }, [ghost.at]),
    }),
  },
};

export const HOOK_NAMES = Object.keys(HOOKS) as HookName[];

export function hookNamesOf(hooks: PacmanHooks): HookName[] {
  return HOOK_NAMES.filter((name) => hooks[name]);
}

/** The hook that fired an event, if one did. */
export function hookOf({ details: [first] }: Pick<RuleEvent, 'details'>): HookFacts | undefined {
  const name = HOOK_NAMES.find((one) => one === first);
  return name && HOOKS[name];
}

export function replacementsOf(rule: CourseRule): Replacement[] {
  return hookNamesOf(rule.hooks).map((name) => (base) => HOOKS[name].place(base, asking(rule, name)));
}

function asking({ id, hooks, isLenient, onDeparture }: CourseRule, name: HookName): Ask {
  const hook = hooks[name] as (game: object) => unknown;
  const { expected, accepts } = HOOKS[name].answer;
  return <Answer>(world: World, usual: Answer, asked: object, cells?: Cell[]): Answer => {
    // The handout leaves a turn without Pacman open, so no hook has to allow for one.
    if (!world.pacman) return usual;
    const copy = typeof usual === 'object' ? { ...usual } : usual;
    const question = { ...viewOf(world, world.pacman), ...asked, usual: copy };
    const view = sealed(question, 'field');
    const answer = isLenient ? (attempt(() => hook(view))[1] ?? usual) : hook(view);
    if (answer === undefined || isDeepStrictEqual(answer, usual)) return usual;
    if (!accepts(answer)) {
      if (isLenient) return usual;
      throw new GraderError(`pacman: ${name} of the rule ${id} returned ${inspect(answer)}; expected ${expected}`);
    }
    fire(world, id, [name], cells);
    onDeparture?.(name, question);
    return answer as Answer;
  };
}

function viewOf(world: World, pacman: Cell): PacmanView {
  const { rows, columns, turn, score, foodCount, power } = world;
  return {
    constants: sealed(world.constants, 'constant'),
    rows,
    columns,
    turn,
    score,
    foodCount,
    power,
    pacman: copyOf(pacman),
    ghosts: world.ghosts.map(viewOfGhost),
    eaten: [...world.eaten],
    itemAt: (cell) => (isOnBoard(world, cell) ? itemName(world, cell) : 'boundary'),
  };
}

function viewOfGhost({ at, heading }: Ghost): PacmanView['ghosts'][number] {
  return { at: copyOf(at), heading };
}

function copyOf({ row, column }: Cell): Cell {
  return { row, column };
}
