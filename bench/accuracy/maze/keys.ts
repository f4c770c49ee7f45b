// What is typed for each direction, and how the list of moves shows it. Arrays go up, down, left, right.
import { capitalize } from 'es-toolkit';
import type { Random } from '../../../reference/random.ts';
import type { Settings } from './source.ts';
import { hasWordKeys, type Traits } from './traits.ts';

const PLAIN = ['up', 'down', 'left', 'right'];
const COMPASS = ['north', 'south', 'west', 'east'];
const ORDERS = ['0123', '0123', '0132', '0312', '2301', '0213', '3210', '1302'];

export function drawKeys(random: Random, traits: Traits): Settings {
  const order = [...random.pick(ORDERS)].map(Number);
  const names = traits.keys.startsWith('compass') ? COMPASS : PLAIN;
  const keys = keysFor(random, traits, names, order);
  const cased = { lower: String, upper: (text: string) => text.toUpperCase(), capital: capitalize }[traits.listCase];
  const pairing = random.pick(['{key} ({name})', '{name} ({key})', '{key}={name}', '[{key}] {name}', '{key}: {name}']);
  const shown = (form: string) =>
    names.map((name, at) => form.replace('{key}', cased(keys[at] ?? '')).replace('{name}', cased(name)));
  const namesWillDo = hasWordKeys(traits) || traits.keys === 'index';
  const shows = namesWillDo ? 'name' : traits.listShows;
  const all = order.map((at) => shown(namesWillDo ? '{name}' : pairing)[at]).join(', ');
  // A player must be able to learn the keys from the screen.
  const needsHint = !namesWillDo && (shows === 'name' || (shows === 'key' && traits.keys === 'numbers'));
  const shortHint = order.map((at) => cased(keys[at] ?? '')).join('/');
  return {
    order,
    keys,
    directionNames: names,
    moveLabels: shown({ name: '{name}', key: '{key}', both: pairing }[shows]),
    firstIndex: random.between(0, 1),
    indexForm: random.pick(['{n}) {name}', '{n}. {name}', '[{n}] {name}', '{name} ({n})']),
    keyHint: needsHint ? `(${traits.keys === 'numbers' || random.chance(0.4) ? all : shortHint}) ` : '',
    helpText: random.pick([`Controls: ${all}`, `The directions are ${all}.`, `Remember, moves go ${all}`]),
  };
}

function keysFor(random: Random, traits: Traits, names: string[], order: number[]): string[] {
  if (traits.keys === 'wasd') return [...'wsad'];
  if (traits.keys === 'numbers')
    return random.chance(0.25) ? [...'8246'] : names.map((_, at) => `${order.indexOf(at) + 1}`);
  return hasWordKeys(traits) ? names : names.map((name) => name.charAt(0));
}
