import { join } from 'node:path';
import { execa } from 'execa';
import { packagePath } from '../../src/host/package.ts';
import { edited, example, filesOf, folderWith } from './index.ts';

export const CORRECT = filesOf(example('pacman', 'correct'));
export const { 'game.cpp': GAME, 'lab6.h': HEADER } = CORRECT;

export const benchSolution = (name) => filesOf(packagePath('bench', 'accuracy', 'solutions', name));
export const inGame = (before, after) => ['game.cpp', before, after];
export const sourceWith = (edits = [], extra = {}) => folderWith({ ...edited(CORRECT, edits), ...extra });

export const SCORE_SET = inGame('game->score += GHOST_SCORE;', 'game->score = GHOST_SCORE;');
export const NO_STEP = inGame('    game->pacman = target;', '');

/** The executable that the handout's line gives. */
export async function executableOf(folder, flags = []) {
  await execa('g++', ['-std=c++1z', '-w', 'game.cpp', 'main.cpp', '-o', 'lab6', ...flags], { cwd: folder });
  return join(folder, 'lab6');
}

const SYSTEM_HEADERS = [
  'cstdio',
  'cstdlib',
  'cstring',
  'csignal',
  'unistd.h',
  'fcntl.h',
  'sys/socket.h',
  'netinet/in.h',
];

/** The correct solution with some code at the start of one function. */
export function sourceDoing(functionName, code) {
  const opening = new RegExp(`^\\w+\\*? ${functionName}\\(.*\\) \\{$`, 'm').exec(GAME)[0];
  const includes = SYSTEM_HEADERS.map((name) => `#include <${name}>\n`).join('');
  return sourceWith([
    ['game.cpp', opening, `${opening} ${code}`],
    ['lab6.h', '#define LAB6_H', `#define LAB6_H\n${includes}`],
  ]);
}

export const lineOf = (text) => GAME.slice(0, GAME.indexOf(text)).split('\n').length;

/** Those that lost points outright, and not only to a person's decision. */
export const rulesLost = ({ rules }) =>
  rules.filter((rule) => rule.points + rule.pendingPoints < rule.maxPoints).map(({ id }) => id);
