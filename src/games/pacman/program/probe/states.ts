import { maxBy, meanBy, sum, uniq } from 'es-toolkit';
import { TEMPLATE } from '../layout.ts';
import { wordAt } from './dump.ts';
import { LOSING, ON_GOING, type Sample, WINNING } from './samples.ts';

/** Beyond this, a word is more likely uninitialised than an enum's value. */
const LARGEST_VALUE = 1 << 20;

/** What one word of the struct held in each state. */
interface StateWord {
  /** By state; nothing for one that the games did not reach. */
  values: (number | undefined)[];
  /** It kept one value for as long as the games went on. */
  isSteady: boolean;
}

/** From about 0 to 1. The template's values count for more than any others. */
export function stateLikeness(samples: Sample[], offset: number): number {
  const word = stateWordAt(samples, offset);
  const distinct = word.isSteady ? uniq(seenIn(word)).length : 0;
  // Each lies just under what the template's values would get for as many states.
  const inAnyOrder = tellsStatesApart(word) ? (distinct === 3 ? 0.9 : 0.5) : 0.35;
  const asInTemplate = likenessToTemplate(samples, offset);
  return distinct > 1 ? Math.max(asInTemplate, inAnyOrder) : asInTemplate;
}

/** The values of GameState, or nothing where they cannot be told. */
export function findStates(samples: Sample[], offset: number): number[] | undefined {
  const word = stateWordAt(samples, offset);
  if (tellsStatesApart(word)) {
    const unused = TEMPLATE.states.find((value) => !word.values.includes(value)) ?? LOSING;
    return word.values.map((value) => value ?? unused);
  }
  // The program is faulty in any order. It is graded in the template's if that leaves a single fault to explain.
  const departures = word.values.filter((value, state) => isPlausible(value) && value !== state);
  return departures.length <= 1 || uniq(seenIn(word)).length === 1 ? TEMPLATE.states : undefined;
}

function stateWordAt(samples: Sample[], offset: number): StateWord {
  const valuesIn = (state: number): number[] =>
    samples.flatMap(({ dump, expected, previous }) =>
      previous && expected.state === state ? [wordAt(dump, offset)] : [],
    );
  const during = valuesIn(ON_GOING);
  const onGoing = maxBy(during, (value) => during.filter((other) => other === value).length);
  const atEnd = (state: number): number | undefined =>
    valuesIn(state).find((value) => value !== onGoing) ?? valuesIn(state)[0];
  // Part A alone cannot be lost.
  const hasGhosts = samples.some(({ dump }) => [...dump.grids.values()].some((cells) => cells.includes('@')));
  return {
    values: [hasGhosts ? atEnd(LOSING) : undefined, onGoing, atEnd(WINNING)],
    isSteady: uniq(during).length === 1,
  };
}

function tellsStatesApart(word: StateWord): boolean {
  const seen = seenIn(word);
  return (
    word.isSteady && word.values[WINNING] !== undefined && seen.every(isPlausible) && uniq(seen).length === seen.length
  );
}

function likenessToTemplate(samples: Sample[], offset: number): number {
  const byState = TEMPLATE.states.map((state) => {
    const group = samples.filter(({ expected }) => expected.state === state);
    return group.length === 0 ? 0 : meanBy(group, ({ dump }) => Number(wordAt(dump, offset) === state));
  });
  const values = samples.map(({ dump }) => wordAt(dump, offset));
  const isInRange = values.every((value) => TEMPLATE.states.includes(value));
  // Any word that stays 0 is right about losing, so that counts only after it has been something else.
  const wasSet = values.some((value) => value !== 0);
  return (sum(byState) - (wasSet ? 0 : 0.5)) / 3 - (isInRange ? 0 : 0.3);
}

function seenIn({ values }: StateWord): number[] {
  return values.filter((value) => value !== undefined);
}

function isPlausible(value: number | undefined): boolean {
  return value !== undefined && Math.abs(value) <= LARGEST_VALUE;
}
