// Inside the grader a function goes by the handout's name: in scripts, requests, faults and mistakes. This year's name is
// for the student's code, and for what a person reads.

import { uniq, without } from 'es-toolkit';
import * as z from 'zod';

export const FUNCTIONS = [
  'NewGame',
  'EndGame',
  'AddWall',
  'AddFood',
  'AddPacman',
  'MovePacman',
  'AddCapsule',
  'AddGhost',
  'MoveGhosts',
];

export interface Named {
  /** In a list, this year's name comes before those of earlier years. */
  names?: Record<string, string | string[] | undefined>;
}

export const LONGEST_NAME = 60;

const KEYWORDS =
  `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class
  co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default delete
  do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace
  new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires restrict
  return short signed sizeof static static_assert static_cast struct switch template this thread_local throw true try
  typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq`.split(/\s+/);

/** By lab6.h and io.cpp, by the protocol, and by the standard headers that every solution includes. */
const TAKEN =
  `main PrintGame PlayGame Game game GameState gameState Direction direction losing onGoing winning up down left
  right idle key heading LAB6_H Show Turn std NULL EOF assert errno stdin stdout stderr`.split(/\s+/);
const LIKE_A_CONSTANT = /^[A-Z]+_(SCORE|COST|DURATION|GHOSTS|GLYPH)$|_GHOST_GLYPH$/;
const RESERVED = /^_|__|^grade_/;

const name = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, 'expected a C++ name')
  .max(LONGEST_NAME, `expected at most ${LONGEST_NAME} characters`);
const nameOrNames = z
  .union([name, z.array(name).min(1)], {
    error: ({ errors, input }) => errors?.[Array.isArray(input) ? 1 : 0]?.[0]?.message,
  })
  .optional();

/** `addedCalls` are the functions of the items that a course's module adds. */
export function namesField(addedCalls: string[] = []): z.ZodOptional<z.ZodType<NonNullable<Named['names']>>> {
  return z
    .strictObject(Object.fromEntries(FUNCTIONS.map((handouts) => [handouts, nameOrNames])))
    .superRefine((names, context) => {
      for (const [handouts, own] of otherNames({ names })) {
        const problem = whyUnfit(handouts, own, names, addedCalls);
        if (problem) context.addIssue({ code: 'custom', path: [handouts], message: `"${own}" ${problem}` });
      }
    })
    .optional()
    .describe("Names of functions in place of the handout's; in a list, this year's and then those of earlier years");
}

function whyUnfit(handouts: string, own: string, names: Named['names'], addedCalls: string[]): string | undefined {
  if (KEYWORDS.includes(own)) return 'is a keyword of C++ or C';
  if (RESERVED.test(own)) return 'is reserved: a name may not hold __, or begin with _ or grade_';
  if (TAKEN.includes(own) || LIKE_A_CONSTANT.test(own)) return 'already means something else in the lab';
  // Scenarios may write a call in any letter case, and by either name.
  const isSame = (other: string): boolean => other.toLowerCase() === own.toLowerCase();
  const others = FUNCTIONS.filter((other) => other !== handouts);
  if (others.some(isSame)) return "is the handout's name for another function";
  if (addedCalls.some(isSame)) return 'is the function of an item that the course adds';
  const twin = others.find((other) => namesOf(other, { names }).some(isSame));
  return twin && `is also the name of ${twin}`;
}

/** This year's name for one of the handout's functions. */
export function nameOf(handouts: string, settings: Named): string {
  return namesOf(handouts, settings)[0] ?? handouts;
}

/** Every name that it has had: this year's first, and the handout's among them. */
export function namesOf(handouts: string, { names }: Named): string[] {
  const own = FUNCTIONS.includes(handouts) ? names?.[handouts] : undefined;
  return uniq([own ?? [], handouts].flat());
}

/** Each name that a course has given, in any year, after the handout's. */
export function otherNames(settings: Named): [handouts: string, own: string][] {
  return FUNCTIONS.flatMap((handouts) =>
    without(namesOf(handouts, settings), handouts).map((own): [string, string] => [handouts, own]),
  );
}

/** The handout's name and this year's, for each function that has changed. */
export function renamings(settings: Named): [handouts: string, own: string][] {
  return FUNCTIONS.flatMap((handouts): [string, string][] => {
    const own = nameOf(handouts, settings);
    return own === handouts ? [] : [[handouts, own]];
  });
}

/** A sentence or some code with this year's names. No new name is an old one, so doing it twice does no harm. */
export function inOwnNames(text: string, settings: Named): string {
  return withWordsReplaced(text, renamings(settings));
}

export function withWordsReplaced(text: string, pairs: [from: string, to: string][]): string {
  if (pairs.length === 0) return text;
  const replacements = new Map(pairs);
  return text.replace(/\w+/g, (word) => replacements.get(word) ?? word);
}
