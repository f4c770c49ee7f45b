import { upperFirst } from 'es-toolkit';
import {
  type AddedItem,
  type Cell,
  EMPTY,
  itemAt,
  type Occupant,
  occupant,
  putItem,
  type Replacement,
  type Rules,
  type World,
} from '../../../../reference/pacman/index.ts';
import type { Lab } from '../lab.ts';
import { anItem } from '../rules.ts';
import { type CatalogueEntry, mistake, otherLab, stub } from './mistake.ts';
import { PLACES } from './setup.ts';

/** The usual ways to get a new item wrong, whatever a course makes of eating it. */
export function itemMistakes(item: AddedItem): CatalogueEntry[] {
  return [...addingMistakes(item), ...eatingMistakes(item)];
}

function addingMistakes(item: AddedItem): CatalogueEntry[] {
  const { name, call, countsAsFood } = item;
  const [rule, one] = [`add-${name}`, anItem(item)];
  const adding =
    (add: (usual: () => boolean, world: World, cell: Cell) => boolean): Replacement =>
    (base) => ({
      addItem: (world, cell, added) =>
        added.name === name
          ? add(() => base.addItem(world, cell, added), world, cell)
          : base.addItem(world, cell, added),
    });
  const accepts = (
    label: string,
    says: string,
    isFree: (found: Occupant, world: World, cell: Cell) => boolean,
  ): CatalogueEntry =>
    mistake(rule, `accepts-${label}`, `${says}; it should return false and change nothing.`, (base) => ({
      acceptsItem: (world, cell, added) =>
        base.acceptsItem(world, cell, added) || (added.name === name && isFree(occupant(world, cell), world, cell)),
    }));
  const otherCount = (lab: Lab): Lab => ({
    ...lab,
    addedItems: lab.addedItems.map((added) =>
      added.name === name ? { ...added, countsAsFood: !countsAsFood } : added,
    ),
  });
  return [
    stub(
      call,
      rule,
      'does-nothing',
      `${call} adds nothing.`,
      adding(() => false),
    ),
    stub(
      call,
      rule,
      'only-returns-true',
      `${call} returns true but adds nothing.`,
      adding(() => true),
    ),
    mistake(
      rule,
      'always-true',
      `${call} returns true even when it refuses; it should return false then.`,
      adding((usual) => usual() || true),
    ),
    ...(['boundary', 'wall', 'food', 'capsule', 'pacman'] as const).map((place) =>
      accepts(place, `${call} accepts ${PLACES[place]}`, (found) => found === place),
    ),
    accepts(
      'ghost',
      `${call} accepts ${PLACES.ghost}`,
      (found, world, cell) => found === 'ghost' && itemAt(world, cell) === EMPTY,
    ),
    accepts('another', `${call} accepts a cell that has ${one} already`, (found) => found === name),
    otherLab(
      rule,
      countsAsFood ? 'not-food' : 'is-food',
      `${upperFirst(one)} ${countsAsFood ? 'does not count as food; it should' : 'counts as food; it should leave foodCount as it is'}.`,
      otherCount,
    ),
    mistake(
      rule,
      'capsule-replaces-it',
      `AddCapsule accepts a cell that has ${one}; it should return false and change nothing.`,
      (base) => ({
        acceptsCapsule: (world, cell) => base.acceptsCapsule(world, cell) || occupant(world, cell) === name,
      }),
    ),
    mistake(
      rule,
      'refuses-ghosts',
      `AddGhost refuses a cell that has ${one}; it should accept it and return true.`,
      (base) => ({
        acceptsGhost: (world, cell) => base.acceptsGhost(world, cell) && occupant(world, cell) !== name,
      }),
    ),
    mistake(rule, 'stops-ghosts', `${upperFirst(one)} stops a ghost; ghosts should pass over it.`, (base) => ({
      blocksGhost: (world, cell) => base.blocksGhost(world, cell) || itemAt(world, cell) === name,
    })),
    mistake(
      rule,
      'wiped-by-ghosts',
      `A ghost wipes out ${one} that it passes over; it should show again when the ghost leaves.`,
      (base) => ({
        uncover(world, ghost) {
          if (itemAt(world, ghost.at) === name) putItem(world, ghost.at, EMPTY);
          base.uncover(world, ghost);
        },
      }),
    ),
  ];
}

function eatingMistakes(item: AddedItem): CatalogueEntry[] {
  const { name, countsAsFood } = item;
  const [rule, one] = [`eat-${name}`, anItem(item)];
  const eating =
    (eat: (usual: () => string, world: World, cell: Cell, base: Rules) => string): Replacement =>
    (base) => ({
      eatAddedItem: (world, cell, added) =>
        added.name === name
          ? eat(() => base.eatAddedItem(world, cell, added), world, cell, base)
          : base.eatAddedItem(world, cell, added),
    });
  return [
    mistake(
      rule,
      'left-lying',
      `Pacman walks over ${one} and leaves it there; he should eat it.`,
      eating(() => 'step'),
    ),
    mistake(rule, 'stops-pacman', `${upperFirst(one)} stops Pacman; he should step on it and eat it.`, (base) => ({
      blocksPacman: (world, cell) => base.blocksPacman(world, cell) || occupant(world, cell) === name,
    })),
    mistake(
      rule,
      countsAsFood ? 'count-stays' : 'count-falls',
      countsAsFood
        ? `Eating ${one} does not take 1 off foodCount.`
        : `Eating ${one} takes 1 off foodCount; it should not, since it is not food.`,
      eating((_, world, cell, base) => base.eatAddedItem(world, cell, { ...item, countsAsFood: !countsAsFood })),
    ),
    mistake(
      rule,
      'left-under-ghost',
      `Pacman does not eat ${one} under a ghost that he eats; he should eat both.`,
      (base) => ({
        eatItemUnderGhost: (world, cell) =>
          itemAt(world, cell) === name ? 'step' : base.eatItemUnderGhost(world, cell),
      }),
    ),
  ];
}
