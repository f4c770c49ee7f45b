// Plays the games on standard input for a judge that only compares text. Link with -Wl,--wrap=main, so that it runs
// whether or not the student has a main. What it prints must match frameText in text-judge.ts, which also
// defines the GRADE_ macros and puts in this year's names. The student's functions are called with ::, since a course
// may give one the name of something here.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "lab6.h"

// Part A may be handed in alone, and the course's io.cpp may be absent.
__attribute__((weak)) bool AddCapsule(Game*, int, int) { return false; }
__attribute__((weak)) bool AddGhost(Game*, int, int, Direction) { return false; }
__attribute__((weak)) void MoveGhosts(Game*) {}
#define GRADE_STAND_IN(Add) __attribute__((weak)) bool Add(Game*, int, int) { return false; }
GRADE_ADDED(GRADE_STAND_IN)
__attribute__((weak)) void PrintGame(Game*) {}
__attribute__((weak)) void PlayGame(Game*) {}

namespace grade_driver {

Direction directionOf(const char* word) {
  if (!std::strcmp(word, "up")) return Direction::up;
  if (!std::strcmp(word, "down")) return Direction::down;
  if (!std::strcmp(word, "left")) return Direction::left;
  return std::strcmp(word, "right") ? Direction::idle : Direction::right;
}

// The judges ignore white space, so an empty cell is _. Where two readings are allowed, one form is printed.
void show(FILE* out, Game* game) {
  bool isWon = game->state == GameState::winning, isLost = game->state == GameState::losing;
  const char* state = isWon ? "winning" : isLost ? "losing" : game->state == GameState::onGoing ? "onGoing" : "invalid";
  std::fprintf(out, "score=%ld,food=%ld,%s\n", (long)game->score, (long)game->foodCount, state);
  for (int row = 0; row < game->rows && !isLost; row++) {
    std::fputc('|', out);
    for (int column = 0; column < game->columns; column++) {
      char cell = game->grid[row][column];
      std::fputc(cell == ' ' ? '_' : cell == GRADE_SCARED_GHOST && isWon ? GRADE_GHOST : cell > ' ' && cell != '_' ? cell : '?', out);
    }
    std::fputs("|\n", out);
  }
}

void play(FILE* out, char* requests) {
  Game* game = nullptr;
  for (char *line = requests, *end; (end = std::strchr(line, '\n')); line = end + 1) {
    char name[64] = "", word[16] = "";
    int row = 0, column = 0;
    *end = '\0';
    if (std::sscanf(line, "%63s %d %d %15s", name, &row, &column, word) == 1) std::sscanf(line, "%*s %15s", word);
    auto is = [&](const char* other) { return !std::strcmp(name, other); };
    auto say = [&](bool added) { std::fprintf(out, "%s:%s\n", line, added ? "true" : "false"); };
    if (is("NewGame")) game = ::NewGame(row, column);
    if (is("AddWall")) say(::AddWall(game, row, column));
    if (is("AddFood")) say(::AddFood(game, row, column));
    if (is("AddPacman")) say(::AddPacman(game, row, column));
    if (is("AddCapsule")) say(::AddCapsule(game, row, column));
    if (is("AddGhost")) say(::AddGhost(game, row, column, directionOf(word)));
#define GRADE_ANSWER(Add) if (is(#Add)) say(::Add(game, row, column));
    GRADE_ADDED(GRADE_ANSWER)
    if (is("Turn")) ::MovePacman(game, directionOf(word));
    if (is("Turn") && game->state == GameState::onGoing) ::MoveGhosts(game);
    if (is("Turn") || is("Show")) show(out, game);
    if (is("EndGame")) {
      ::EndGame(game);
      std::fputs("ended\n", out);
      return;
    }
  }
}

}  // namespace grade_driver

extern "C" int __wrap_main() {
  static char requests[1 << 22];
  requests[0] = '\n';
  std::fread(requests + 1, 1, sizeof requests - 2, stdin);
  // The student's debug prints go nowhere.
  FILE* out = fdopen(dup(1), "w");
  int nowhere = open("/dev/null", O_WRONLY);
  if (nowhere < 0 || dup2(nowhere, 1) < 0) dup2(2, 1);
  const char* opening = "\n" "NewGame ";  // In two, so that the name is a word of its own.
  // A fork for each game, so that a global carries nothing over.
  for (char* game = std::strstr(requests, opening); game; game = std::strstr(game + 1, opening)) {
    pid_t child = fork();
    if (child == 0) {
      grade_driver::play(out, game + 1);
      std::fflush(out);
      _exit(0);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) return 1;
  }
  return 0;
}
