import { describe, expect, test } from 'vitest';
import { UnknownVersion } from '../../src/api/errors.ts';
import { DEFAULT_LIMITS } from '../../src/host/process/limits.ts';
import { openSubmission } from '../../src/host/submission/open.ts';
import { versionsToGrade } from '../../src/kit/cpp/versions/choose.ts';
import { under } from '../support/class.ts';
import { example, filesOf, folderWith } from '../support/index.ts';
import { benchSolution, CORRECT, GAME, HEADER } from '../support/pacman.ts';
import { asFiles } from './built.ts';

const TEMPLATE_HEADER = filesOf(example('..', 'cases', 'pacman', 'provided'))['lab6.h'];
const PACMAN = { entryPoint: 'NewGame', provided: asFiles({ 'lab6.h': TEMPLATE_HEADER, 'io.cpp': CORRECT['io.cpp'] }) };
const MAZE_COURSE = { entryPoint: 'main', provided: [] };
const MAZE = filesOf(example('maze', 'emoji-typed'));
const OTHER = GAME.replace('game->score--;', '');
const OTHER_MAZE = MAZE['Maze.cpp'].replace('player.points += 1;', '');
const STUBS = '#include "lab6.h"\nGame* NewGame(int, int) {\n  // TODO\n  return nullptr;\n}\nvoid EndGame(Game*) {}\n';
const ONE_FILE = filesOf(example('maze', 'words-menu'))['main.cpp'];

const EXERCISE = `int main() { ${'cin >> n; '.repeat(12)}}`;

const versions = (files, course, use) =>
  versionsToGrade({ kind: 'source', name: 'ada', hash: '', notes: [], files: asFiles(files) }, course, use);
const pathsOf = ({ submission }) => submission.files.map(({ path }) => path).sort();

describe('versions of the work, the likeliest first', () => {
  test.each([
    [{ ...CORRECT, 'game_final.cpp': OTHER }, PACMAN, ['game_final.cpp', 'game.cpp']],
    [{ ...CORRECT, 'game-1.cpp': OTHER }, PACMAN, ['game-1.cpp', 'game.cpp']],
    [{ ...CORRECT, 'old/game.cpp': OTHER }, PACMAN, ['game.cpp', 'old']],
    [{ ...CORRECT, 'lab6-1.h': `${HEADER}\nint more();` }, PACMAN, ['lab6-1.h', 'lab6.h']],
    [{ 'v2.zip/game.cpp': GAME, 'v10.zip/lab6/game.cpp': OTHER }, PACMAN, ['v2.zip', 'v10.zip']],
    [{ 'v1.zip/game.cpp': GAME, 'v2.zip/game.cpp': OTHER }, PACMAN, ['v2.zip', 'v1.zip']],
    [{ ...under('a/', CORRECT), ...under('b/', { ...CORRECT, 'lab6.h': `${HEADER}int f();` }) }, PACMAN, ['a', 'b']],
    [
      { ...under('hw1_old/', MAZE), ...under('hw1_final/', { ...MAZE, 'Maze.cpp': OTHER_MAZE }) },
      MAZE_COURSE,
      ['hw1_final', 'hw1_old'],
    ],
    [{ ...MAZE, 'Maze_old.cpp': OTHER_MAZE }, MAZE_COURSE, ['Maze.cpp', 'Maze_old.cpp']],
    [{ 'hw1/maze.cpp': ONE_FILE, 'hw2/main.cpp': EXERCISE, 'hw2/Makefile': 'a: main.o' }, MAZE_COURSE, ['hw2', 'hw1']],
    [{ 'a.cpp': ONE_FILE, 'latest.cpp': `${ONE_FILE}int more;` }, MAZE_COURSE, ['latest.cpp', 'a.cpp']],
  ])('%#', (files, course, names) => expect(versions(files, course).map(({ name }) => name)).toEqual(names));
});

describe('what is no second version', () => {
  const helper = (name) => `static int Twice(int x) { return 2 * x; }\nvoid Show(${name} one) { Twice(one.n); }`;
  test.each([
    ['an identical copy', { ...CORRECT, 'game copy.cpp': GAME.replaceAll('\n', '\r\n') }, PACMAN],
    ['a folder copied whole', { ...under('a/', MAZE), ...under('b/', MAZE) }, MAZE_COURSE],
    ['a test with its own main', { ...CORRECT, 'mytests.cpp': `${OTHER}int main() { return 2; }` }, PACMAN],
    ['a test of a Maze', { ...MAZE, 'tests/main.cpp': 'int main() { return 2; }' }, MAZE_COURSE],
    ["an IDE's Hello World", { ...MAZE, 'starter/main.cpp': 'int main() { cout << "Hello"; }' }, MAZE_COURSE],
    ['a small exercise', { ...under('hw1/', MAZE), 'hw2/main.cpp': 'int main() { cin >> n; f(n); }' }, MAZE_COURSE],
    ["Code Runner's selection", { ...CORRECT, 'tempCodeRunnerFile.cpp': OTHER }, PACMAN],
    [
      'a starter that only allocates',
      { ...CORRECT, 'a/game.cpp': 'Game* NewGame(int, int) { return new Game; }' },
      PACMAN,
    ],
    [
      'a part with a main under an #if',
      {
        'main.cpp': `int main() { ${'cin >> n; Play(); '.repeat(9)}}`,
        'play.cpp': `void Play() { ${'cin >> n; '.repeat(12)}}\n#ifdef TRY\nint main() { Play(); }\n#endif`,
      },
      MAZE_COURSE,
    ],
    [
      'a tool that the Makefile filters out',
      { 'a.cpp': ONE_FILE, 'gen.cpp': EXERCISE, Makefile: 'maze: $(filter-out gen.cpp,$(wildcard *.cpp))' },
      MAZE_COURSE,
    ],
    ['a tool', { ...MAZE, 'colours.cpp': 'int main() { puts("red"); }' }, MAZE_COURSE],
    ['another main for Pac-Man', { ...CORRECT, 'main2.cpp': 'int main() { return 2; }' }, PACMAN],
    ['a spare header', { ...CORRECT, 'backup/lab6.h': `${HEADER}int f();` }, PACMAN],
    ['a game in two files', benchSolution('two-files'), PACMAN],
    ['overloads and static helpers', { ...MAZE, 'a.cpp': helper('A'), 'b.cpp': helper('B') }, MAZE_COURSE],
    ["CMake's trials", { ...MAZE, 'build/CMakeFiles/main.cpp': 'int main() { return 2; }' }, MAZE_COURSE],
  ])('%s', (_, files, course) => expect(versions(files, course)).toHaveLength(1));

  test('the template gives way to the work, whichever has the proper name', () => {
    const starter = under('starter/', { 'game.cpp': STUBS, 'lab6.h': TEMPLATE_HEADER });
    expect(versions({ ...starter, 'mine/game.cpp': GAME }, PACMAN).map(pathsOf)).toEqual([['mine/game.cpp']]);
    expect(versions({ 'game.cpp': STUBS, 'ada.cpp': GAME }, PACMAN).map(pathsOf)).toEqual([['ada.cpp']]);
  });
});

describe('use', () => {
  const FILES = { 'lab6.h': HEADER, 'V1.zip/game.cpp': GAME, 'café/src/game.cpp': OTHER, 'café/notes.txt': '' };

  test.each(['café', 'CAFE\u0301/', './café/src', 'café\\src\\Game.cpp', 'src', 'notes.txt', 'ada/café'])(
    '%s names a version, which keeps the files that all share',
    (use) =>
      expect(versions(FILES, PACMAN, use).map(pathsOf)).toEqual([['café/notes.txt', 'café/src/game.cpp', 'lab6.h']]),
  );

  test.each(['v1.zip', 'v1'])('%s names an archive, and the rest is noted', (use) =>
    expect(versions(FILES, PACMAN, use)[0].submission.notes).toEqual(['Graded V1.zip, as chosen, and left out café.']),
  );

  test.each(['game.cpp', 'lab6.h', 'v3', 'cafe/lab6.h', '.'])('%s is refused, with the choices', (use) => {
    expect(() => versions(FILES, PACMAN, use)).toThrow(UnknownVersion);
    expect(() => versions(FILES, PACMAN, use)).toThrow('Choose V1.zip or café.');
  });

  test('the folders that opening stripped may be named, and a misspelt one chooses nothing', async () => {
    const folder = folderWith(under('lab/six/', { 'game.cpp': GAME, 'old/game.cpp': OTHER }));
    const opened = await openSubmission(folder, DEFAULT_LIMITS.unpack);
    expect(versionsToGrade(opened, PACMAN, 'lab/six/game.cpp').map(pathsOf)).toEqual([['game.cpp']]);
    expect(versionsToGrade(opened, PACMAN, 'six/old').map(pathsOf)).toEqual([['old/game.cpp']]);
    expect(() => versionsToGrade(opened, PACMAN, 'olde/game.cpp')).toThrow(UnknownVersion);
  });

  test('a program in one file goes without the files of the one that was split up', () => {
    const whole = ['Player.cpp', 'Display.cpp', 'Maze.cpp', 'main.cpp'].map((name) => MAZE[name]).join('');
    const unitsWith = (use) =>
      pathsOf(versions({ ...MAZE, 'hw1.cpp': whole }, MAZE_COURSE, use)[0]).filter((path) => path.endsWith('.cpp'));
    expect(unitsWith('hw1.cpp')).toEqual(['hw1.cpp']);
    expect(unitsWith('main.cpp')).toEqual(['Display.cpp', 'Maze.cpp', 'Player.cpp', 'main.cpp']);
  });

  test('a program that is no version can be chosen too', () => {
    const files = { 'main.cpp': ONE_FILE, 'small.cpp': 'int main() { puts("hi"); }' };
    expect(versions(files, MAZE_COURSE, 'small.cpp').map(pathsOf)).toEqual([['small.cpp']]);
  });

  test('a renamed file brings the header that was renamed with it', () => {
    const files = { 'game.cpp': GAME, 'lab6.h': HEADER, 'game-1.cpp': OTHER, 'lab6-1.h': `${HEADER}int f();` };
    const [{ submission }] = versions(files, PACMAN, 'game-1.cpp');
    expect(Object.fromEntries(submission.files.map(({ path, bytes }) => [path, String(bytes)]))).toEqual({
      'game-1.cpp': OTHER,
      'lab6.h': files['lab6-1.h'],
    });
  });
});
