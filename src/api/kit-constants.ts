// An assignment's constants as C and C++ write them, for the students' kit.

import { constantCase } from 'es-toolkit';
import type { Kit } from './game.ts';

export interface Constant {
  /** Such as `FOOD_SCORE`. */
  name: string;
  type: string;
  literal: string;
}

const TEMPLATE_HEADER = 'template/constants.h';

/** Those that are numbers, texts or flags. */
export function constantsIn(values: object): Constant[] {
  return Object.entries(values).flatMap(([key, value]) => {
    const type = typeOf(value);
    return type ? [{ name: constantCase(key), type, literal: JSON.stringify(value) }] : [];
  });
}

export function definitionOf({ type, name, literal }: Constant): string {
  return `const ${type} ${name} = ${literal};`;
}

export function codeBlock(lines: string[]): string {
  return ['```cpp', ...lines, '```'].join('\n');
}

/** The kit of a game that gives students no code but its constants. Grading never supplies that header. */
export function kitWithConstants(values: object, manual: string): Kit {
  const definitions = constantsIn(values).map(definitionOf);
  if (definitions.length === 0) return { files: {}, manual };
  const offer = `This year's numbers are in \`${TEMPLATE_HEADER}\`. If you include it, hand in a copy with your work.`;
  return {
    files: { [TEMPLATE_HEADER]: `${['#pragma once', '', ...definitions].join('\n')}\n` },
    manual: [manual, offer, codeBlock(definitions)].filter(Boolean).join('\n\n'),
  };
}

function typeOf(value: unknown): string | undefined {
  if (typeof value === 'number') return Number.isInteger(value) ? 'int' : 'double';
  if (typeof value === 'string') return 'char* const';
  return typeof value === 'boolean' ? 'bool' : undefined;
}
