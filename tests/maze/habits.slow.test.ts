// Habits of correct games that look like faults.
import { expect } from 'vitest';
import { gradeJson, testOnLinux } from '../support/index.ts';
import { display, hintFile, LETTERS, pending, rules, unsettled, variant, WANDERING } from './variants.ts';

const test = testOnLinux();
const REPORT = 'for (const Player &player : players_) ShowPoints(player);';
const ONE_ENEMY = [
  ['Maze.h', 'kPlayers = 3', 'kPlayers = 2'],
  ['Maze.h', ', {"Clyde", {-1, -1}, 0}', ''],
];
const WINNER_FIRST = rules(
  REPORT,
  `const int won = players_[1].points > players_[0].points;
  if (players_[0].points == players_[1].points) __builtin_printf("A tie at %d each, %d\\n", players_[0].points, players_[0].points);
  else __builtin_printf("P%d beats P%d, %d to %d\\n", 1 + won, 2 - won, players_[won].points, players_[1 - won].points);`,
);

test.for([
  ["a report with the winner's points first", [...ONE_ENEMY, WINNER_FIRST]],
  [
    'a glyph of its own for the enemy whose turn it is',
    [
      display('void ShowBoard', 'Position asked;\nvoid ShowBoard'),
      display(
        'kLooks[maze.At({row, col})]',
        'maze.At({row, col}) == kEnemy && asked == Position{row, col} ? "😈" : kLooks[maze.At({row, col})]',
      ),
      rules(
        '    ShowBoard(*this);\n    ShowMoves',
        '    extern Position asked;\n    asked = player.position;\n    ShowBoard(*this);\n    ShowMoves',
      ),
    ],
  ],
  [
    'a walled-in human who types anything to pass',
    [
      WANDERING,
      rules(
        '    ShowMoves(player, legal);',
        '    if (!can_move) {\n      ReadDirection();\n      continue;\n    }\n    ShowMoves(player, legal);',
      ),
    ],
  ],
  [
    'a pause in unusual words before each board, with a menu of moves',
    [
      LETTERS,
      display(
        'if (legal[direction]) std::printf(" %s", kNames[direction]);',
        'if (legal[direction]) std::printf(" %d) %s", direction + 1, kNames[direction]);',
      ),
      display('{"up", "down", "left", "right"}', '{"1", "2", "3", "4"}'),
      rules(
        '    Move(player, Ask(player));',
        `    Move(player, Ask(player));
    char word[32];
    __builtin_printf("(onwards!) "), __builtin_scanf("%31s", word);`,
      ),
    ],
  ],
])('full marks for %s', async ([, edits]) => {
  expect(unsettled(await gradeJson([variant(edits)]))).toEqual([]);
});

test("an enemy's treasure that pays the human is still seen under a report with the winner first", async () => {
  const misdirected = rules('player.points += met', 'players_[0].points += met');
  const report = await gradeJson([variant([...ONE_ENEMY, WINNER_FIRST, misdirected])]);
  expect(unsettled(report)).toEqual([expect.stringMatching(/^treasure-points failed: .* the human got the points/)]);
});

test('the answer to an offer to give up is not judged as a move', async () => {
  const offer = rules(
    '    ShowMoves(player, legal);',
    `    char word[32] = "";
    if (turn % 9 == 6) __builtin_printf("Give up (y/n)? "), __builtin_scanf("%31s", word);
    if (*word == 'y') break;
    ShowMoves(player, legal);`,
  );
  const report = await gradeJson([variant([WANDERING, offer])]);
  expect(report.brokenRules).toEqual([]);
  // Play stops at the offer, which here comes before the exit can be reached.
  expect(pending(report)).toEqual(['exit-ends', 'exit-point']);
});

test('a report that gives a number only to those who scored goes to a person, whatever its words', async () => {
  const inWords = rules(
    REPORT,
    `for (const Player &player : players_)
    if (player.points || &player == players_) ShowPoints(player);
    else __builtin_printf("%s goes home empty-handed.\\n", player.name);`,
  );
  const report = await gradeJson([variant([inWords])]);
  expect(report.brokenRules).toEqual([]);
  expect(pending(report)).toEqual(['final-report']);
});

test("a report that gives everyone the human's points is told as that", async () => {
  const copied = rules(
    REPORT,
    'for (Player &player : players_) player.points = players_[0].points, ShowPoints(player);',
  );
  const report = await gradeJson([variant([WANDERING, copied])]);
  expect(unsettled(report)).toContainEqual(
    expect.stringMatching(/^final-report failed: .* each enemy the human's \d+ points/),
  );
});

test("a points hint that matches only the human's line accuses nobody", async () => {
  const report = await gradeJson([variant([]), '--hints', hintFile("patterns: { points: 'Robin ends on (\\d+)' }\n")]);
  expect(report.brokenRules).toEqual([]);
  expect(pending(report)).toEqual(['final-report']);
});
