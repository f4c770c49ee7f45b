import { LETTERS, ONE_TREASURE, rules } from '../maze/variants.ts';
import { edited, example, filesOf, folderWith, zipOf } from '../support/index.ts';

const [typed, menu, chase] = ['emoji-typed', 'words-menu', 'boxed-chase'].map((name) => filesOf(example('maze', name)));
const changed = (...edits) => edited(typed, edits);
const renamed = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, text.replace(/\/\/.*/g, '').replace(/\bplayer\b/g, 'who')]),
  );

/** Name, Canvas id and work: a little of everything that a person has to deal with. */
export const STUDENTS = [
  ['Ash, Ada', 101, typed],
  ['Berg, Bo', 102, chase],
  ['Cole, Cy', 103, changed(rules('player.points += 1;', 'int bonus;\n    player.points += 0;'))],
  ['Diaz, Di', 104, changed(ONE_TREASURE)],
  [
    'Eze, Ed',
    105,
    changed(LETTERS, ['Display.cpp', '"up", "down", "left", "right"', '"haut", "bas", "gauche", "droite"']),
  ],
  ['Fox, Flo', 106, changed(rules('Maze::Maze() {', '#error </pre><img src=x onerror=alert(1)>\nMaze::Maze() {'))],
  ['Gill, Gus', 107, menu],
  ['Hart, Hal', 108, renamed(chase)],
  ['Ito, Io', 109, changed(rules('    ground_[target.row][target.col] = kEmpty;\n', ''))],
  ['Jung, Jo', 110, changed(LETTERS)],
];

/** A folder with what Canvas gives: `submissions.zip` and `sheet.csv`. */
export function canvasDownload() {
  const entries = STUDENTS.map(([name, id, files]) => [
    `${name.replace(', ', '').toLowerCase()}_${id}_${id + 9000}_hw1.zip`,
    zipOf(files),
  ]);
  const sheet = [
    'Student,ID,Section,Maze (77)',
    '    Points Possible,,,115',
    ...STUDENTS.map(([name, id]) => `"${name}",${id},A,`),
  ];
  return folderWith({ 'submissions.zip': zipOf(Object.fromEntries(entries)), 'sheet.csv': `${sheet.join('\n')}\n` });
}
