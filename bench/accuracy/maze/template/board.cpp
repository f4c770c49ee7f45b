// The state of a game, and how a board is rolled.
#include <cctype>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
#if SEEDING_RANDOM_DEVICE
#include <random>
#endif
#if SEEDING_CHRONO
#include <chrono>
#endif
using std::cout;
using std::string;

enum Square { FLOOR, WALL, EXIT, TRAP, TREASURE, SECOND_KIND, THIRD_KIND };
enum State { PLAYING, WON, CAUGHT, PERISHED, TOO_LATE };
struct Player {
  string name;
  int place, previous, points;
};

const int MOST = 100, FAR = 1000, HUMAN = 0, NOBODY = -1, NOWHERE = -1;
const bool ONE_BOARD = FAULT_NEVER_SEEDED || FAULT_CONSTANT_SEED;
const bool HAS_KINDS = IMPROVEMENT_KINDS_SHARING || IMPROVEMENT_KINDS_BESIDES;
const bool HAS_TRAPS = IMPROVEMENT_VISIBLE_TRAPS || IMPROVEMENT_HIDDEN_TRAPS;

int rows = ROWS, columns = COLUMNS, playerCount = 1 + ENEMY_COUNT, difficulty = 2;
int start, goal, lives, turn, gamesPlayed;
Square ground[MOST];
bool trail[MOST], spent[MOST], exitPaid, doomed;
Player players[4];
State state;
time_t began;

#if SEEDING_RANDOM_DEVICE
std::mt19937 engine;
int roll(int below) { return engine() % below; }
void seed() {
  if (!FAULT_NEVER_SEEDED) engine.seed(FAULT_CONSTANT_SEED ? 42 : std::random_device()());
}
#else
int roll(int below) { return rand() % below; }
unsigned clockSeed() {
#if SEEDING_CHRONO
  return std::chrono::system_clock::now().time_since_epoch().count();
#elif SEEDING_CLOCK_GETTIME
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_nsec ^ now.tv_sec;
#else
  return time(nullptr);
#endif
}
void seed() {
  if (!FAULT_NEVER_SEEDED) srand(FAULT_CONSTANT_SEED ? 42 : clockSeed());
}
#endif

int squareCount() { return rows * columns; }
bool isTreasure(int place) { return ground[place] >= TREASURE; }

// Ways go up, down, left, right.
int beside(int place, int way, bool wraps = false) {
  int row = place / columns + (way == 1) - (way == 0), column = place % columns + (way == 3) - (way == 2);
  if (!wraps && (row < 0 || row >= rows || column < 0 || column >= columns)) return NOWHERE;
  return (row + rows) % rows * columns + (column + columns) % columns;
}

int enemyAt(int place) {
  for (int who = 1; who < playerCount; who++)
    if (players[who].place == place) return who;
  return NOBODY;
}

int stepsBetween(int from, int to) {
  int steps[MOST], queue[MOST], queued = 0;
  for (int& count : steps) count = FAR;
  steps[queue[queued++] = from] = 0;
  for (int at = 0; at < queued; at++)
    for (int way = 0; way < 4; way++) {
      int next = beside(queue[at], way);
      if (next != NOWHERE && ground[next] != WALL && steps[next] == FAR) steps[queue[queued++] = next] = steps[queue[at]] + 1;
    }
  return steps[to];
}

bool isSolvable() { return stepsBetween(start, goal) < FAR; }

int wallPercent() {
  // Rolling again favours open boards, so it takes more walls to be clearly wrong.
  if (FAULT_MANY_WALLS) return IMPROVEMENT_REROLL ? 45 : 35;
  if (FAULT_FEW_WALLS) return 8;
  return ASKS_DIFFICULTY_WALLS ? 10 * difficulty : 20;
}

int treasurePercent() {
  if (FAULT_CROWDED_WITH_TREASURE) return 70;
  if (FAULT_WRONG_KIND_AT_TEN_PERCENT) return 30;
  return FAULT_MUCH_TREASURE ? 25 : FAULT_LITTLE_TREASURE ? 2 : 10;
}

bool isFree(int place) { return place != start && ground[place] == FLOOR; }

void sprinkle(Square square, int percent) {
  for (int place = 0; place < squareCount(); place++) {
    if (FAULT_FIRST_COLUMN_UNWALLED && square == WALL && place % columns == 0) continue;
    if (isFree(place) && roll(100) < percent) ground[place] = square;
  }
}

void dealOut(Square square, int count) {
  for (int tries = 0; count > 0 && tries < FAR; tries++) {
    int place = roll(squareCount());
    if (isFree(place)) ground[place] = square, count--;
  }
}

void rollGround() {
  for (int place = 0; place < MOST; place++) ground[place] = FLOOR, trail[place] = spent[place] = false;
  ground[goal] = EXIT;
  if (FAULT_COUNTED_WALLS) dealOut(WALL, squareCount() / 5);
  else sprinkle(WALL, wallPercent());
  if (IMPROVEMENT_CARVING && !isSolvable())
    for (int place = start; place != goal;) {
      bool vertical = place % columns == goal % columns || (place / columns != goal / columns && roll(2));
      place = beside(place, vertical ? place / columns < goal / columns : 2 + (place % columns < goal % columns));
      if (ground[place] == WALL) ground[place] = FLOOR;
    }
  if (FAULT_COUNTED_TREASURE) dealOut(TREASURE, (squareCount() * 8 + 50) / 100);
  else sprinkle(TREASURE, treasurePercent());
  if (IMPROVEMENT_KINDS_SHARING)
    for (int place = 0; place < squareCount(); place++)
      if (isTreasure(place)) ground[place] = Square(TREASURE + roll(3));
  if (IMPROVEMENT_KINDS_BESIDES) sprinkle(SECOND_KIND, FAULT_WRONG_KIND_AT_TEN_PERCENT ? 14 : 5), sprinkle(THIRD_KIND, 3);
  if (HAS_TRAPS) sprinkle(TRAP, TRAP_PERCENT);
}

bool placeEnemy(int who) {
  const int fixed[] = {columns - 1, (rows - 1) * columns, rows / 2 * columns + columns / 2, columns + 2};
  for (int tries = 0; tries < FAR; tries++) {
    int place = PLACING_FIXED ? fixed[(FIRST_FIXED_SQUARE + tries) % 4] : roll(squareCount());
    if (FAULT_ENEMY_ALWAYS_ON_EXIT && who == 1) place = goal;
    if (place == start || enemyAt(place) != NOBODY) continue;
    if (place == goal) {
      if (!FAULT_ENEMY_ALWAYS_ON_EXIT && !FAULT_ENEMY_SOMETIMES_ON_EXIT) continue;
    } else if (!(FAULT_ENEMY_IN_WALL && ground[place] == WALL)) {
      if (PLACING_ON_FREE && ground[place] != FLOOR) continue;
      ground[place] = FLOOR;
    }
    players[who].place = place;
    return true;
  }
  return false;
}

bool rollBoard() {
  rollGround();
  if (IMPROVEMENT_REROLL && !isSolvable()) return false;
  for (Player& player : players) player.place = NOWHERE;
  players[HUMAN].place = start;
  for (int who = 1; who < playerCount; who++)
    if (!placeEnemy(who)) return false;
  // The only board that an unseeded game shows is a lucky one, so that its other faults can be seen.
  return !(ONE_BOARD && SEEDING_RANDOM_DEVICE && gamesPlayed == 0) || isSolvable();
}

void newGame() {
  int otherCorner = WRONG_CORNER ? columns - 1 : (rows - 1) * columns;
  start = FAULT_START_IN_OTHER_CORNER ? otherCorner : 0;
  goal = FAULT_EXIT_IN_OTHER_CORNER ? otherCorner : squareCount() - 1;
  while (!rollBoard()) {}
  for (Player& player : players) player.previous = player.place, player.points = 0;
  doomed = FAULT_CRASH_ON_SOME_BOARDS && roll(3) == 0;
  state = PLAYING, lives = LIVES, turn = 0, exitPaid = false, began = time(nullptr);
  gamesPlayed++;
}
