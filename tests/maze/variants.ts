import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { hashOf } from '../../src/host/hash.ts';
import { edited, example, filesOf, folderWith } from '../support/index.ts';

export const BASE = filesOf(example('maze', 'emoji-typed'));
const objects = folderWith();

export const variant = (edits, flags) => variantOf('emoji-typed', edits, flags);

/** An example with some edits, as an executable. Only the files that differ are compiled again. */
export function variantOf(base, edits, flags = []) {
  const files = edited(filesOf(example('maze', base)), edits);
  const folder = folderWith(files);
  const headers = Object.keys(files).flatMap((name) => (name.endsWith('.h') ? [files[name]] : []));
  const units = Object.keys(files).filter((name) => name.endsWith('.cpp'));
  const compiled = units.map((name) => {
    const object = join(objects, `${hashOf(files[name], ...headers)}.o`);
    if (!existsSync(object)) execaSync('g++', ['-w', '-c', name, '-o', object], { cwd: folder });
    return object;
  });
  execaSync('g++', [...compiled, ...flags, '-o', 'game'], { cwd: folder });
  return join(folder, 'game');
}

export function hintFile(text) {
  const path = join(folderWith(), 'hints.yaml');
  writeFileSync(path, text);
  return path;
}

export const unsettled = (report) =>
  report.checks
    .filter(({ verdict }) => verdict !== 'passed')
    .map(({ id, verdict, message }) => `${id} ${verdict}: ${message}`);

export const pending = (report) => report.rules.filter(({ standing }) => standing === 'pending').map(({ id }) => id);
export const advice = (report, id) => report.manual.find((mark) => mark.id === id);

export const rules = (before, after) => ['Maze.cpp', before, after];
export const display = (before, after) => ['Display.cpp', before, after];
export const looks = (...glyphs) =>
  display(/\{"⬜️".*\}/.exec(BASE['Display.cpp'])[0], `{${glyphs.map((glyph) => `"${glyph}"`)}}`);
const words = (...keys) => display('{"up", "down", "left", "right"}', `{${keys.map((key) => `"${key}"`)}}`);
const square = (format) => display('printf("%s", kLooks', `printf("${format}", kLooks`);
const rowEnd = (code) => display('    std::printf("\\n");\n  }', `    ${code}\n  }`);
const side = (length) => ['Maze.h', 'kSide = 4', `kSide = ${length}`];

export const ONE_TREASURE = rules('Chance(50) ? kTreasure : Chance(60) ? kGem : kCrown', 'kTreasure');
export const LETTERS = looks('.', '#', 'X', '$', '*', '&', 'H', 'E');
export const WANDERING = rules(
  '    ShowBoard(*this);\n    ShowMoves',
  `    if (&player != players_) {
      int way;
      do way = std::rand() % 4; while (!legal[way]);
      Move(player, way);
      continue;
    }
    ShowBoard(*this);\n    ShowMoves`,
);
const startAt = (places) => rules('start = {std::rand() % kSide, std::rand() % kSide};', `start = ${places};`);
export const NO_ENEMIES = [
  ['Maze.h', 'kPlayers = 3', 'kPlayers = 1'],
  ['Maze.h', ', {"Blinky", {-1, -1}, 0}, {"Clyde", {-1, -1}, 0}', ''],
];

/** Correct games, each with the Step 2 feature that should be found. */
export const STYLES = {
  'letters in a wall border with blank floor, compass keys and a turn limit': {
    feature: 'turn-limit',
    edits: [
      looks(' ', '#', 'X', '$', '*', '&', 'H', 'E'),
      display('std::printf("\\n");\n  for (int row', 'std::printf("\\n######\\n#");\n  for (int row'),
      rowEnd('std::printf(row < kSide - 1 ? "#\\n#" : "#\\n######\\n");'),
      words('n', 's', 'w', 'e'),
      display('{"UP", "DOWN", "LEFT", "RIGHT"}', '{"N", "S", "W", "E"}'),
      ONE_TREASURE,
      rules('!escaped_ && !destroyed_;', '!escaped_ && !destroyed_ && turn < 90;'),
    ],
  },
  'squares that differ only in colour, wandering enemies and a time limit': {
    feature: 'turn-limit',
    edits: [
      looks(...[47, 40, 42, 43, 45, 46, 44, 41].map((colour) => `\\033[${colour}m  \\033[0m`)),
      side(5),
      WANDERING,
      ONE_TREASURE,
      rules('#include <cstdlib>', '#include <cstdlib>\n#include <ctime>'),
      rules(
        'int turn = 0; !escaped_',
        'long turn = 0, began = std::time(nullptr); std::time(nullptr) < began + 60 && !escaped_',
      ),
    ],
  },
  'a help line, a side panel and hidden traps that send the human home': {
    feature: 'traps',
    edits: [
      LETTERS,
      square('%s '),
      rowEnd('std::printf(row == 0 ? "   Key: H is you\\n" : row == 1 ? "   Avoid every E\\n" : "\\n");'),
      display('"Which way? "', '"Type up, down, left or right: "'),
      ONE_TREASURE,
      rules('#include <cstdlib>', '#include <cstdio>\n#include <cstdlib>'),
      rules(
        '  player.position = target;',
        `  static int lives = 3;
  if (is_human && met == kEmpty && At({0, 0}) != kEnemy && Chance(8)) {
    std::printf("A trap! Lives: %d\\n", --lives);
    destroyed_ = lives == 0;
    player.position = {0, 0};
    return;
  }
  player.position = target;`,
      ),
    ],
  },
  'wide emoji with blank floor, arrows for moves and a pause between turns': {
    feature: 'treasure-kinds',
    edits: [
      looks('  ', '🌲', '🚪', '🍒', '💎', '👑', '🐭', '🐱'),
      side(6),
      words('w', 's', 'a', 'd'),
      display('{"UP", "DOWN", "LEFT", "RIGHT"}', '{"↑", "↓", "←", "→"}'),
      display(
        '  for (int direction = 0; direction < 4; direction++)\n    if (strcasecmp',
        '  std::getchar();\n  std::printf("Press Enter to continue");\n  std::getchar();\n  for (int direction = 0; direction < 4; direction++)\n    if (strcasecmp',
      ),
    ],
  },
  'a chequered floor, tabs, and two enemies that start in the far corners': {
    feature: 'treasure-kinds',
    edits: [
      looks('.', 'Wall', 'Exit', 'Coin', 'Gem', 'Crown', 'Me', 'Foe'),
      display(
        'printf("%s", kLooks[maze.At({row, col})])',
        'printf("%s\\t", maze.At({row, col}) == kEmpty && (row + col) % 2 ? "," : kLooks[maze.At({row, col})])',
      ),
      startAt('index == 1 ? Position{0, 3} : Position{3, 0}'),
    ],
  },
  'a lone enemy that can never reach the human, cin.sync(), and points that rely on a fresh heap': {
    feature: 'treasure-kinds',
    edits: [
      rules(
        'Maze::Maze() {',
        'Maze::Maze() {\n  for (int word = 0; word < 400; word++) players_[0].points |= *new int;',
      ),
      ['Maze.h', 'kPlayers = 3', 'kPlayers = 2'],
      ['Maze.h', ', {"Clyde", {-1, -1}, 0}', ''],
      startAt('{0, 3}'),
      display('#include <cstdio>', '#include <cstdio>\n#include <iostream>'),
      display('std::scanf("%31s", word) != 1', '!(std::cin >> word) || std::cin.sync() != 0'),
    ],
  },
  'bracketed cells, Windows line ends, a numeric keypad and an unsynchronised cin': {
    feature: 'treasure-kinds',
    edits: [
      looks('  ', '##', 'EX', '$1', '$2', '$3', 'P1', 'M!'),
      square('[%s]'),
      rowEnd('std::printf("\\r\\n");'),
      words('8', '2', '4', '6'),
      display(
        '#include <cstdio>',
        '#include <cstdio>\n#include <iostream>\nstatic bool synced = std::ios::sync_with_stdio(false);',
      ),
      display('std::scanf("%31s", word) != 1', '!(std::cin >> word)'),
    ],
  },
};

/** A game for each rule that breaks it and no other. */
export const FAULTS = {
  'board-corners': [rules('ground_[kSide - 1][kSide - 1] = kExit', 'ground_[kSide - 1][0] = kExit')],
  'board-varies': [['main.cpp', 'std::srand(std::time(nullptr));', '']],
  'wall-rate': [rules('Chance(20)', 'Chance(32)')],
  'treasure-rate': [ONE_TREASURE, rules('Chance(10)', 'Chance(22)')],
  'enemy-start': [
    rules('At(start) == kExit || ', ''),
    rules('    ground_[start.row]', '    if (At(start) != kExit) ground_[start.row]'),
  ],
  'moves-listed': [display('if (legal[direction])', 'if (legal[direction] && direction != kLeft)')],
  'move-step': [
    rules(
      '  player.position = target;',
      '  if (is_human) ground_[player.position.row][player.position.col] = kHuman;\n  player.position = target;',
    ),
  ],
  'move-blocked': [
    rules(
      'if (direction != kNoDirection && IsLegal(player, direction))',
      'Position to = Beside(player.position, direction % 4);\n    if (direction != kNoDirection && to.row >= 0 && to.col >= 0 && to.row < kSide && to.col < kSide)',
    ),
  ],
  'input-case': [display('strcasecmp(word', '__builtin_strcmp(word')],
  'input-invalid': [
    rules('    ShowRefusal();', '    return kNoDirection;'),
    rules('  const bool is_human', '  if (direction == kNoDirection) return;\n  const bool is_human'),
  ],
  'treasure-points': [rules('? 100 :', '? 10 :')],
  'treasure-vanishes': [rules('    ground_[target.row][target.col] = kEmpty;\n', '')],
  'human-meets-enemy': [rules('met == kEnemy && !is_human', 'met == kEnemy')],
  'enemy-catches-human': [rules('  if (met == kHuman) destroyed_ = true;\n', '')],
  'enemy-meets-enemy': [
    rules('  if (met == kEnemy && !is_human) return;\n', ''),
    rules('if (met == kEnemy) destroyed_', 'if (met == kEnemy && is_human) destroyed_'),
  ],
  'exit-ends': [rules('    escaped_ = true;\n', '')],
  'exit-point': [rules('    player.points += 1;\n', '')],
  'final-report': [rules('for (const Player &player : players_) ShowPoints(player);', 'ShowPoints(players_[0]);')],
  'keeps-running': [
    rules(
      '  player.position = target;',
      '  if (direction == kUp && met == kEmpty && target.col == 1) std::abort();\n  player.position = target;',
    ),
  ],
};

/** Faults that show in another way than the one above. */
export const MORE_FAULTS = [
  ['enemy-start', 'an enemy on a wall', [rules('    ground_[start.row][start.col] = kEmpty;\n', '')]],
  ['moves-listed', 'all four directions every time', [display('if (legal[direction])', '')]],
  ['treasure-points', 'points that are set and not added', [rules('player.points += met', 'player.points = met')]],
  ['enemy-meets-enemy', 'automatic enemies that merge', [WANDERING, ...FAULTS['enemy-meets-enemy']]],
  ['enemy-catches-human', 'automatic enemies that pass through', [WANDERING, ...FAULTS['enemy-catches-human']]],
];
