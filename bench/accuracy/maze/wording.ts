// What a game says. The template fills in {name} and {n}.
import type { Random } from '../../../reference/random.ts';
import type { Settings } from './source.ts';
import type { Traits } from './traits.ts';

/** One of each is drawn. An empty text is not printed. */
const TEXTS = {
  bannerText: [
    'Welcome to the Maze!',
    '==================\n=   MAZE  QUEST  =\n==================',
    '* * * *\n* RUN *\n* * * *',
    'Labyrinth v1.2 - CSCI 3010, homework 1',
    '~~~ The Dungeon of No Return ~~~',
  ],
  instructionsText: [
    'Find the way out and pick up what you can.\nIf a monster touches you, it is game over.',
    'HOW TO PLAY\n1. Walk up, down, left or right.\n2. Treasure is worth 100 points.\n3. Reach the exit and you win!',
    'You wake up trapped in a maze. Run for your life!\nTake your time, and do not walk into walls.',
    'Get from the top left to the bottom right. The exit gives a bonus.',
  ],
  listText: [
    '{name} can go: ',
    '{name} may move ',
    'Valid moves for {name}: ',
    "It is {name}'s turn.\nOptions: ",
    'Available directions: ',
    '{name}, the way is open to the: ',
    '-- {name} --\nPaths -> ',
    'Moves left open to {name}: ',
    'All right {name}, pick one of ',
    "{name}'s turn\n",
  ],
  promptText: [
    'Please enter your choice: ',
    '> ',
    'Which way, {name}? ',
    'Move: ',
    'Enter a direction\n',
    '{name}>> ',
    'Where to? ',
  ],
  invalidText: [
    'Invalid move.',
    'That is not right, {name}.',
    "You can't go that way!",
    'Huh?',
    'Error: bad input',
    'Nope.',
  ],
  treasureText: ['', '', '{name} found treasure! +{n}', '{name} picks up {n} points.', 'Shiny!', 'Loot collected.'],
  bumpText: ['', '', '{name} bumps into a friend and stays put.', 'Occupied. Turn forfeited.'],
  stuckText: ['', '{name} has nowhere to go.', 'Skipping {name}.'],
  narrationText: ['{name} moves {way}.', '{name} went {way}', 'You hear {name} shuffle {way}...'],
  winText: [
    'You win!',
    '{name} escaped the maze!',
    'GAME OVER',
    'Daylight at last.',
    'Congratulations, you found the exit.',
    '',
  ],
  caughtText: [
    'You lose!',
    '{name} was destroyed.',
    'GAME OVER',
    'Chomp.',
    'An enemy got you. Better luck next time!',
    '',
  ],
  trapText: [
    'You stepped on a trap and lost a life!',
    'Ouch! Spikes!',
    'The floor burns {name}. -1 HP',
    'A dart hits you.',
  ],
  perishText: ['No lives remain.', '{name} has perished.', 'You died.', 'GAME OVER'],
  livesText: ['Lives: {n}', '{name} has {n} lives left', 'HP {n}', 'Health = {n}'],
  turnLimitText: [
    'You have {n} turns to get out.',
    'The roof falls in after {n} moves.',
    'Your torch lasts {n} steps.',
  ],
  turnsText: ['Turns left: {n}', '{n} moves remaining', 'Torch: {n}'],
  timeLimitText: ['You have {n} seconds.', 'The gate shuts in {n} seconds!'],
  secondsText: ['Time left: {n}s', '{n} seconds to go'],
  tooLateText: ['Too slow!', 'You ran out of time.', 'Darkness falls. You lose.', 'GAME OVER'],
  scoreText: ['{name}: {n} points', 'Score ({name}): {n}', '{name} has {n} pts', '[{name} | {n} gold]'],
  turnText: ['Turn {n}', '--- Round {n} ---', 'Move #{n}', 'Time step: {n}'],
  reportHeading: ['', '', 'Final scores:', '===== RESULTS =====', 'Here is how everyone did.'],
  reportSentence: [
    '{name} has {n} points.',
    '{name} finished with {n} points',
    '{name}: {n}',
    "{name}'s score is {n}!",
  ],
  fixedReportText: [
    'Thanks for playing!',
    'All points have been counted. Well done, everyone.',
    'Final score: see you next time',
  ],
  nameQuestion: ['What is your name? ', 'Enter player name: ', 'Who dares to enter?\n'],
  sizeQuestion: ['Board size (4-10): ', 'How many rows should the maze have? Pick 4 to 10.\n'],
  difficultyQuestion: ['Difficulty: 1) easy 2) normal 3) hard\n> ', 'Choose a level (1-3): '],
  enemiesQuestion: ['How many enemies? (1-3) ', 'Number of monsters, 1 to 3: '],
  instructionsQuestion: ['Show the instructions? (y/n) ', 'Is this your first visit? [Y/N]: '],
  enterQuestion: ['Press Enter to start...', 'Hit return when ready\n'],
  pauseQuestion: ['Press Enter to continue...', '[enter] for the next turn '],
  againQuestion: ['Play again? (y/n) ', 'Another maze? Y/N\n'],
};

/** These use the words of features and endings that the game need not have. */
const FLAVOUR = [
  'Your heart pounds.',
  'This place feels like a trap.',
  'Something scuttles off to the left.',
  'You must be on the right track.',
  'Time seems to stand still down here.',
  'It is not game over yet.',
  'No sign of life.',
  'A bonus would be nice about now.',
  'Do not give up: nobody has won so far.',
  'A cold wind blows from the north.',
];
const FLAVOURED_TREASURE = [
  'Your heart sings at the sight of gold!',
  'Bonus! {name} gets {n}.',
  'The find of a life time!',
  'No trap here, only treasure.',
];

const NAMES: Record<Traits['names'], string[][]> = {
  numbered: [
    ['Player 1', 'Enemy 1', 'Enemy 2', 'Enemy 3'],
    ['Human', 'Enemy0', 'Enemy1', 'Enemy2'],
    ['Player 1', 'Player 2', 'Player 3', 'Player 4'],
    ['Hero', 'Ghost #1', 'Ghost #2', 'Ghost #3'],
  ],
  plain: [
    ['Sam', 'Grim', 'Fang', 'Rusty'],
    ['The explorer', 'Red Troll', 'Blue Troll', 'Green Troll'],
    ['human', 'spider', 'snake', 'rat'],
  ],
  short: [
    ['P1', 'E1', 'E2', 'E3'],
    ['Me', 'A', 'B', 'C'],
  ],
};

export function drawWording(random: Random, traits: Traits): Settings {
  const texts = Object.fromEntries(Object.entries(TEXTS).map(([name, choices]) => [name, random.pick(choices)]));
  return {
    ...texts,
    ...(traits.flavour === 'yes' && { treasureText: random.pick(FLAVOURED_TREASURE) }),
    flavourTexts: [0, 1, 2].map(() => random.pick(FLAVOUR)),
    playerNames: random.pick(NAMES[traits.names]),
  };
}
