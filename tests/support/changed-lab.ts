import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/host/package.ts';
import { example, folderWith, grade } from './index.ts';

const HANDOUT = readFileSync(packagePath('cases', 'pacman', 'assignment.yaml'), 'utf8');

export const FRUIT = readFileSync(example('pacman-fruit', 'game.js'), 'utf8');

export const moduleOf = (changes) =>
  `import { extendPacman } from 'grade/game';\nexport default extendPacman(${changes});\n`;

/** A course with no scenarios: the built-in assignment with more keys, and perhaps a module. */
export function labWith(keys = '', module = undefined) {
  return folderWith({
    'assignment.yaml': `${module ? HANDOUT.replace('game: pacman', 'game: ./game.js') : HANDOUT}${keys}\n`,
    ...(module && { 'game.js': module }),
  });
}

/** The same with the built-in suite, whose goldens are still the handout's. */
export function withOldSuite(folder) {
  cpSync(packagePath('cases', 'pacman'), folder, { recursive: true, force: false });
  return folder;
}

/** The same once the suite has been brought along. */
export async function courseWith(keys, module) {
  const folder = withOldSuite(labWith(keys, module));
  await grade(['record', '--update', '--accept', folder], { reject: true });
  return folder;
}

export function withScenario(folder, text) {
  writeFileSync(join(folder, 'case.yaml'), `title: A case\nrules: [move-step]\n${text}\n`);
  return folder;
}
