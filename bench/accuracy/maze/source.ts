// Puts a game's settings in front of the C++ template.
import { readFileSync } from 'node:fs';
import { packagePath } from '../../../src/host/package.ts';
import { FAULT_NAMES, type FaultName } from './faults.ts';
import { CHOICES, type Traits } from './traits.ts';

/** Each becomes a C++ constant: `wallGlyph` is WALL_GLYPH. */
export type Settings = Record<string, string | number | string[] | number[]>;

const PARTS = ['board', 'moves', 'screen', 'input', 'play'];

export function sourceOf(traits: Traits, faults: FaultName[], settings: Settings): string {
  // Macros that are off are defined too, so that a misspelt one does not compile.
  const switches = Object.entries(CHOICES).flatMap(([name, weights]) =>
    Object.keys(weights).map((value) => macro(`${name}-${value}`, traits[name as keyof Traits] === value)),
  );
  return [
    ...FAULT_NAMES.map((name) => macro(`fault-${name}`, faults.includes(name))),
    ...switches,
    ...Object.entries(settings).map(constant),
    ...PARTS.map(
      (part) => `\n${readFileSync(packagePath('bench', 'accuracy', 'maze', 'template', `${part}.cpp`), 'utf8')}`,
    ),
  ].join('\n');
}

function macro(name: string, isOn: boolean): string {
  return `#define ${cppName(name)} ${Number(isOn)}`;
}

function constant([name, value]: [string, Settings[string]]): string {
  const items = [value].flat();
  const type = typeof items[0] === 'number' ? 'const int' : 'const char* const';
  const literals = items.map((item) => JSON.stringify(item).replaceAll('\\u001b', '\\033')).join(', ');
  return `${type} ${cppName(name)}${Array.isArray(value) ? `[] = {${literals}}` : ` = ${literals}`};`;
}

function cppName(name: string): string {
  return name.replace(/-|(?=[A-Z])/g, '_').toUpperCase();
}
