// Ordinary games that invite a wrong reading.
import { expect } from 'vitest';
import { gradeJson, shownFailure, testOnLinux } from '../support/index.ts';
import { advice, display, FAULTS, looks, ONE_TREASURE, rules, unsettled, variant, variantOf } from './variants.ts';

const test = testOnLinux();
const main = (before, after) => ['main.cpp', before, after];
const SMALL = main('answer == "small" ? 6 : 9', '4');
const afterEnd = (code) => display('got you.\\n"); }', `got you.\\n"); char word[32]; ${code} }`);

function expectOnly(report, brokenRules) {
  expect(report.brokenRules, unsettled(report).join('\n')).toEqual(brokenRules);
  expect(unsettled(report)).toHaveLength(brokenRules.length);
}

test.for([
  ['keys that could be compass points, against chasers on a small board', 'boxed-chase', [SMALL]],
  [
    'blank floor, and a report as wide as the board that some games open with',
    'emoji-typed',
    [
      looks('   ', ' # ', ' X ', ' $ ', ' * ', ' & ', ' H ', ' E '),
      display('"%s ends on %d points\\n"', '"------------\\nWho: %7s\\nPoints: %4d\\n"'),
      rules('  for (int turn = 0;', '  destroyed_ = At({0, 1}) == kWall && At({1, 0}) == kWall;\n  for (int turn = 0;'),
      rules(' && !destroyed_) return kHuman', ') return kHuman'),
    ],
  ],
  [
    'a list of moves that shares its line with "turns left"',
    'emoji-typed',
    [display('  std::printf("\\n");\n}\n\nint', '  std::printf(" (many turns left)\\n");\n}\n\nint')],
  ],
  [
    'a list of moves that shares its line with the last move',
    'emoji-typed',
    [
      display('void ShowMoves', 'static int last = -1;\nvoid ShowMoves'),
      display(
        '  std::printf("Open to',
        '  if (last >= 0) std::printf("That was %s. ", kNames[last]);\n  std::printf("Open to',
      ),
      display('== 0) return direction;', '== 0) return last = direction;'),
    ],
  ],
  [
    'a name that is asked for after the game',
    'emoji-typed',
    [afterEnd('std::printf("Your initials: "); std::scanf("%31s", word); std::printf("Well done, %s\\n", word);')],
  ],
  [
    'points that are shown only on request',
    'emoji-typed',
    [afterEnd('std::printf("See the scores? (y/n) "); std::scanf("%31s", word); if (*word != 121) std::exit(0);')],
  ],
  [
    'a ranking with a winning margin',
    'words-menu',
    [
      main('#include <chrono>', '#include <algorithm>\n#include <chrono>'),
      main(
        '    std::cout << "NAME ',
        '    std::stable_sort(walkers_.begin(), walkers_.end(), [](auto &a, auto &b) { return a.score > b.score; });\n    std::cout << "NAME ',
      ),
      main(
        'walker.score << "\\n";',
        'walker.score << "\\n";\n    std::cout << walkers_[0].name << " wins by " << walkers_[0].score - walkers_[1].score << "\\n";',
      ),
    ],
  ],
])('full marks for %s', async ([, name, edits]) => {
  expectOnly(await gradeJson([variantOf(name, edits)]), []);
});

test.for([
  [
    'a score of 0 in words',
    'final-report',
    display('{ std::printf("%s ends on %d', '{ std::printf(!player.points ? "%s has no points\\n" : "%s ends on %d'),
  ],
  [
    'a question before a fatal move',
    'human-meets-enemy',
    rules(
      '  player.position = target;',
      `  char sure = 0;
  if (met == kEnemy && (__builtin_printf("Are you sure? (y/n) "), __builtin_scanf(" %c%*[^\\n]", &sure), sure != 'y')) return;
  player.position = target;`,
    ),
  ],
])('%s is no fault, and at worst goes to a person', async ([, rule, edit]) => {
  const report = await gradeJson([variant([edit])]);
  expect(report.brokenRules, unsettled(report).join('\n')).toEqual([]);
  expect(unsettled(report).filter((line) => !line.startsWith(rule))).toEqual([]);
});

test('a way along one edge or the other is not the feature', async () => {
  const corridor = rules(
    '  ground_[0][0] = kEmpty;',
    `  const bool is_above = Chance(50);
  for (int at = 0; at < kSide; at++)
    (is_above ? ground_[0][at] : ground_[at][0]) = (is_above ? ground_[at][kSide - 1] : ground_[kSide - 1][at]) = kEmpty;`,
  );
  const report = await gradeJson([variant([ONE_TREASURE, ['Maze.h', 'kSide = 4', 'kSide = 10'], corridor])]);
  expect(unsettled(report)).toContainEqual(expect.stringMatching(/^step-2-feature undetermined/));
});

test('a board that is mostly treasure is played, and loses only that rate', async () => {
  const crowded = [rules('Chance(10)', 'Chance(75)'), rules('Chance(50) ?', 'Chance(40) ?')];
  expectOnly(await gradeJson([variant(crowded)]), ['treasure-rate']);
});

test('treasure that the list leaves out is not taken for a wall', async () => {
  const unlisted = main(
    'keys[index]) >= 0)',
    "keys[index]) >= 0 && ground_[Step(pieces_[0].place, keys[index])] != '$')",
  );
  expectOnly(await gradeJson([variantOf('boxed-chase', [unlisted])]), ['moves-listed']);
});

test.for([
  [
    'as many on every board',
    `for (int left = 3; left > 0;) {
      const int place = 1 + std::rand() % 14;
      if (ground_[place / 4][place % 4] != kWall) ground_[place / 4][place % 4] = kWall, left--;
    }`,
  ],
  [
    'none in the last column',
    'for (auto &row : ground_) for (int col = 0; col < 3; col++) if (Chance(25)) row[col] = kWall;',
  ],
])('walls at the right rate do not pass with %s', async ([, dealing]) => {
  const edits = [
    rules('  if (Chance(20)) return kWall;\n', ''),
    rules('  ground_[0][0]', `${dealing}\n  ground_[0][0]`),
  ];
  const report = await gradeJson([variant(edits)]);
  expect(unsettled(report)).toEqual([expect.stringMatching(/^wall-rate .* are walls, but/)]);
});

test('a crash at every ending is charged once, with the text that the terminal never showed', async () => {
  const report = await gradeJson([
    variant([display('points\\n"', 'points; "'), main('maze.Play();', 'maze.Play();\n  std::abort();')]),
  ]);
  expectOnly(report, ['keeps-running']);
  const { unshown, screens } = shownFailure(report).evidence;
  expect(unshown).toContain('Robin ends on');
  expect(screens.after).not.toContain('Robin ends on');
});

test('a line of points does not excuse the crash that follows it', async () => {
  const crash = main(
    '      Walk(walkers_[0], Ask());',
    `      Walk(walkers_[0], Ask());
      std::cout << "Your score is " << walkers_[0].score << std::endl;
      if (floor_[3][1] == "rock") std::abort();`,
  );
  expect((await gradeJson([variantOf('words-menu', [crash])])).brokenRules).toEqual(['keeps-running']);
});

test('swapped axes are one fault, and the game is played by its keys as they work', async () => {
  const swapped = display('maze.At({row, col})', 'maze.At({col, row})');
  expectOnly(await gradeJson([variant([swapped])]), ['move-step']);
});

test('prose about hearts and traps earns no feature', async () => {
  const prose = rules(
    '  player.position = target;',
    '  if (Chance(15)) __builtin_puts("Your heart leaps. Was that a trap?");\n  player.position = target;',
  );
  const report = await gradeJson([variant([ONE_TREASURE, prose])]);
  expect(unsettled(report)).toEqual([expect.stringMatching(/^step-2-feature undetermined/)]);
});

test('coordinates that fall are no count of lives', async () => {
  const located = display(
    '"Open to %s:", player.name',
    '"%s (row %d, col %d):", player.name, player.position.row, player.position.col',
  );
  const initials = display('{"UP", "DOWN", "LEFT", "RIGHT"}', '{"N", "S", "W", "E"}');
  const report = await gradeJson([variant([ONE_TREASURE, located, initials])]);
  expect(unsettled(report)).toEqual([expect.stringMatching(/^step-2-feature undetermined/)]);
});

test('a game that hangs on many first moves is still judged on all of Step 1', async () => {
  const hang = rules(
    '  player.position = target;',
    '  for (volatile bool spins = is_human && At({2, 2}) != kEmpty; spins;);\n  player.position = target;',
  );
  const report = await gradeJson([variant([hang])]);
  const open = report.rules.filter(({ part, standing }) => part === 'Step 1' && standing !== 'earned');
  expect(open).toMatchObject([{ id: 'keeps-running', standing: 'broken' }]);
});

test('a key that always hangs does not use up the referee', async () => {
  const hang = rules(
    '  player.position = target;',
    '  for (volatile bool spins = direction == kLeft; spins;);\n  player.position = target;',
  );
  const report = await gradeJson([variant([hang])]);
  expect(report.brokenRules).toEqual(['keeps-running']);
  expect(report.rules.filter(({ standing }) => standing === 'earned').map(({ id }) => id)).toEqual(
    expect.arrayContaining(['wall-rate', 'moves-listed', 'move-blocked', 'exit-ends', 'final-report']),
  );
});

test('enemies that drift to the top left are no chase', async () => {
  const drift = main(
    'if (!ways.empty()) Walk(walkers_[troll], ways[engine_() % ways.size()]);',
    'if (!ways.empty()) Walk(walkers_[troll], ways[0].name == "North" ? ways[0] : ways.back());',
  );
  const { suggested, evidence } = advice(await gradeJson([variantOf('words-menu', [drift])]), 'step-3');
  expect(suggested).toBe(5);
  expect(evidence[0]).toContain('did not follow the human');
});

test('a chase is marked as one in a game with a fault, and its eligibility is left to a person', async () => {
  const report = await gradeJson([variantOf('boxed-chase', [main('piece.points += 1, ', '')])]);
  expect(advice(report, 'step-3').suggested).toBe(15);
  expect(advice(report, 'step-3').evidence[1]).toMatch(/^A person decides.*exit-point failed/);
});

test('a failure carries every screen, and opens where the treasure was taken', async () => {
  const { play, screens, inputs } = shownFailure(await gradeJson([variant(FAULTS['treasure-points'])])).evidence;
  const cherriesIn = (text) => text.split('🍒').length - 1;
  expect(cherriesIn(screens.before) - cherriesIn(screens.after)).toBe(1);
  expect(screens.end).toContain('Robin ends on 1');
  expect(play.screens[play.at].text).toBe(screens.after);
  expect(play.screens.slice(1, play.at + 1).map(({ input }) => input)).toEqual(inputs);
  expect(play.screens.at(-1).text).toBe(screens.end);
});
