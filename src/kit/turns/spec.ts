import type * as z from 'zod';
import type { Random } from '../../../reference/random.ts';
import type { Model } from '../../api/model.ts';
import type { Frame } from '../../api/transcript.ts';

/** What a reference is given for each game. */
export interface ReferenceContext<Constants = Record<string, unknown>> {
  constants: Constants;
  /** Says that a rule took effect. The details name its case, such as `fire('win', 'column')`. */
  fire(rule: string, ...details: string[]): void;
  /** The same for a refusal, or anything else that an empty function would also get right. It earns no points. */
  firePassive(rule: string, ...details: string[]): void;
}

/** One game in play. It has a method for each request of the protocol, so one for each setup call too. */
export interface Reference {
  NewGame(...values: never[]): void;
  Turn(input: string): void;
  /** The same facts in the same order every time, each a whole number or a word. */
  Show(): Frame;
  isOver(): boolean;
}

export type ReferenceClass<Constants> = new (context: ReferenceContext<Constants>) => Reference;

export interface TurnMistake<Class, Constants> {
  rule: string;
  /** Unique within its rule. */
  name: string;
  /** For the student: what their program does, and what it should do. */
  says: Sentence<Constants>;
  /** Subclasses the reference so that it makes this mistake. `Base` may make others already. */
  replace(Base: Class): ReferenceClass<Constants>;
}

export type Sentence<Constants> = string | ((constants: Constants) => string);

/** A game of setup calls and then turns, each turn with one input. docs/architecture.md is the guide. */
export interface TurnGame<Class, Constants> {
  name: string;
  /** Each rule's id, and its sentence for students. */
  rules: Record<string, Sentence<Constants>>;
  /** The numbers that a course may change. Each needs a default. */
  constants?: z.ZodType<Constants>;
  /** The arguments of NewGame and of each setup call. A setup call returns whether it was accepted. */
  calls?: Record<string, z.ZodType[]>;
  /** The NewGame call of a scenario that does not begin with one. */
  newGame?: string;
  /** Every input that a turn can have. */
  inputs: string[];
  reference: Class;
  /** A random game. Input after its end is dropped. */
  generate(random: Random, constants: Constants): { setup?: string[]; input: string[] };
  mistakes?: TurnMistake<Class, Constants>[];
}

export type AnyTurnGame<Constants> = TurnGame<ReferenceClass<Constants>, Constants>;

export interface TurnScript {
  /** NewGame first. */
  setup: string[];
  turns: string[];
}

export interface TurnSettings<Constants> {
  constants: Constants;
  generated: Model['generated'];
}

export function sentenceOf<Constants>(sentence: Sentence<Constants>, constants: Constants): string {
  return typeof sentence === 'string' ? sentence : sentence(constants);
}
