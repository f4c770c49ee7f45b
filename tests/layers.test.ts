import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { findFiles } from '../src/host/files.ts';
import { packagePath } from '../src/host/package.ts';

const KIT = ['src/kit'];
const UNDER_KIT = ['src/core', 'src/host', 'src/api'];

/** What a file may import besides its own layer. The first folder that holds a file is its layer. */
const LAYERS = {
  'src/app': ['src', 'reference'],
  'src/games/pacman': ['src/api', ...KIT, 'reference/pacman', 'reference/random.ts'],
  'src/games/maze': ['src/api', ...KIT, 'reference/maze', 'reference/random.ts'],
  'src/games/program': ['src/api', ...KIT, 'reference/random.ts'],
  'src/kit/index.ts': ['src/api', ...KIT, 'reference/random.ts'],
  'src/kit/turns': ['src/kit/model', 'src/kit/board.ts', 'src/api', 'reference/random.ts'],
  'src/kit/model': ['src/kit/cpp', ...UNDER_KIT],
  'src/kit/console': ['src/kit/cpp', ...UNDER_KIT],
  'src/kit/runs': ['src/kit/cpp', ...UNDER_KIT],
  'src/kit/cpp': UNDER_KIT,
  'src/kit/board.ts': ['src/api'],
  'src/core': ['src/host', 'src/api'],
  'src/host': ['src/api'],
  'src/api': [],
  'reference/pacman': ['reference/random.ts'],
  'reference/maze': ['reference/random.ts'],
  'reference/random.ts': [],
};

const isIn = (path, folder) => path === folder || path.startsWith(`${folder}/`);

function mayImport(from, to) {
  const layer = Object.keys(LAYERS).find((folder) => isIn(from, folder));
  return layer !== undefined && [layer, ...LAYERS[layer]].some((folder) => isIn(to, folder));
}

/** Every form of import, types included. */
const specifiersIn = (text) =>
  [...text.matchAll(/(?:^(?:import|export)\b[^;']*\bfrom |^import |\bimport\()'([^']+)'/gm)].map(
    ([, specifier]) => specifier,
  );

const FILES = ['src', 'reference']
  .flatMap((folder) => findFiles(packagePath(folder), (name) => /\.tsx?$/.test(name)))
  .map((path) => ({ path: posix.relative(packagePath(), path), specifiers: specifiersIn(readFileSync(path, 'utf8')) }));

const IMPORTS = new Map(
  FILES.map(({ path, specifiers }) => [
    path,
    specifiers.filter((name) => name.startsWith('.')).map((name) => posix.join(posix.dirname(path), name)),
  ]),
);

function cycleIn(graph) {
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) return [...trail.slice(trail.indexOf(file)), file];
    if (done.has(file)) return undefined;
    done.add(file);
    return (graph.get(file) ?? []).map((next) => visit(next, [...trail, file])).find(Boolean);
  };
  return [...graph.keys()].map((file) => visit(file, [])).find(Boolean);
}

test('imports run downward only', () => {
  const upward = [...IMPORTS].flatMap(([from, all]) =>
    all.filter((to) => !mayImport(from, to)).map((to) => `${from} -> ${to}`),
  );
  expect(upward).toEqual([]);
  expect([...IMPORTS.keys()].filter((path) => !mayImport(path, path))).toEqual([]);
});

// The reference is left out: Pac-Man's world holds the table of rules that take a world, so their types meet.
test('no files of src import each other in a circle', () => {
  expect(cycleIn(new Map([...IMPORTS].filter(([path]) => isIn(path, 'src'))))).toBeUndefined();
});

test("the Maze referee's model and judges know nothing of how play is recorded", () => {
  const reached = (stage) =>
    [...IMPORTS].flatMap(([from, all]) => (isIn(from, `src/games/maze/${stage}`) ? all : [])).map(posix.dirname);
  const stagesIn = (folders) =>
    ['model', 'play', 'judge', 'report'].filter((one) => folders.includes(`src/games/maze/${one}`));
  expect(stagesIn(reached('model'))).toEqual(['model']);
  expect(stagesIn(reached('judge'))).toEqual(['model', 'judge']);
  expect(stagesIn(reached('play'))).toEqual(['model', 'play']);
});

test('the reference imports no package, and a game starts no process of its own', () => {
  const packagesOf = (folder) =>
    FILES.flatMap(({ path, specifiers }) =>
      isIn(path, folder) ? specifiers.filter((name) => !name.startsWith('.')) : [],
    );
  expect(packagesOf('reference')).toEqual([]);
  expect(packagesOf('src/games').filter((name) => /^(execa|node:child_process)$/.test(name))).toEqual([]);
});

test('these checks see each kind of breach', () => {
  const text =
    "import type { A } from './a.ts';\nimport {\n  b,\n} from './b.ts';\nexport * from './c.ts';\nimport './d.ts';\nawait import('./e.ts');";
  expect(specifiersIn(text)).toEqual(['./a.ts', './b.ts', './c.ts', './d.ts', './e.ts']);
  expect(mayImport('src/games/maze/index.ts', 'src/core/assignment.ts')).toBe(false);
  expect(mayImport('src/games/maze/index.ts', 'reference/pacman/index.ts')).toBe(false);
  expect(mayImport('src/host/process/launcher.ts', 'src/kit/cpp/compiler.ts')).toBe(false);
  expect(cycleIn(new Map(Object.entries({ a: ['b'], b: ['c'], c: ['b'] })))).toEqual(['b', 'c', 'b']);
});
