/* Turns the requests of one game into calls of the student's functions. */
#include <stdlib.h>
#include <string.h>

#include "student.h"

enum { DIRECTION_COUNT = 5, ON_GOING = 1, STATE_COUNT = 3, MOST_SIDE = 1000, MOST_DUMPED = 1 << 16 };

const char grade_game_name[] = "pacman";

static const char *const DIRECTIONS[] = {"up", "down", "left", "right", "idle"};
static const char *const STATES[] = {"losing", "onGoing", "winning"};

struct session {
  const struct grade_student *student;
  void *game;
  int rows, columns, is_over;
};

static int starts_with(const char *text, const char *word) { return strncmp(text, word, strlen(word)) == 0; }

static int next_number(const char **cursor) { return (int)strtol(*cursor, (char **)cursor, 10); }

static int next_direction(const struct session *session, const char *cursor) {
  int index = 0;
  while (index < DIRECTION_COUNT - 1 && !starts_with(cursor + 1, DIRECTIONS[index])) index++;
  return session->student->enums[index];
}

static void *enter(const struct session *session, int function) {
  grade_progress->calls++;
  grade_progress->inside = function;
  return function < FUNCTION_COUNT ? session->student->functions[function] : NULL;
}

static long member(const struct session *session, int name) { return session->student->member(session->game, name); }

static int new_game(struct session *session, const char *arguments) {
  session->rows = next_number(&arguments);
  session->columns = next_number(&arguments);
  void *(*function)(int, int) = enter(session, NEW_GAME);
  if (!function) {
    grade_reply("@grade invalid There is no NewGame(int, int) to call\n");
    return 0;
  }
  session->game = function(session->rows, session->columns);
  grade_reply(session->game ? "@grade ok\n" : "@grade invalid NewGame returned a null pointer\n");
  return session->game != NULL;
}

static int add(struct session *session, int name, const char *arguments) {
  int row = next_number(&arguments), column = next_number(&arguments);
  /* Only the low byte of a bool is defined. */
  unsigned char (*function)(void *, int, int, int) = enter(session, name);
  int direction = name == ADD_GHOST ? next_direction(session, arguments) : 0;
  grade_reply(function && function(session->game, row, column, direction) ? "@grade true\n" : "@grade false\n");
  return 1;
}

/* Reads the game as the course's PrintGame does. */
static int show(struct session *session) {
  enter(session, FUNCTION_COUNT);
  long rows = member(session, ROWS), columns = member(session, COLUMNS), state = member(session, STATE);
  if (rows < 1 || rows > MOST_SIDE || columns < 1 || columns > MOST_SIDE) {
    grade_reply("@grade invalid the game says it has %ld rows and %ld columns\n", rows, columns);
    return 0;
  }
  if (!member(session, GRID)) {
    grade_reply("@grade invalid the game's grid is a null pointer\n");
    return 0;
  }
  grade_reply("@grade frame %ld %ld ", member(session, SCORE), member(session, FOOD_COUNT));
  int known = 0;
  while (known < STATE_COUNT && session->student->enums[DIRECTION_COUNT + known] != state) known++;
  if (known < STATE_COUNT) grade_reply("%s |", STATES[known]);
  else grade_reply("%ld |", state);
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++)
      grade_reply_escaped(session->student->cell(session->game, row, column));
    grade_reply("|");
  }
  grade_reply("\n");
  return 1;
}

static int has_ended(const struct session *session) {
  return member(session, STATE) != session->student->enums[DIRECTION_COUNT + ON_GOING];
}

static void move_pacman(struct session *session, const char *arguments) {
  void (*function)(void *, int) = enter(session, MOVE_PACMAN);
  if (function) function(session->game, next_direction(session, arguments));
}

static void move_ghosts(struct session *session) {
  void (*function)(void *) = enter(session, MOVE_GHOSTS);
  if (function) function(session->game);
}

static int turn(struct session *session, const char *arguments, int with_ghosts) {
  if (session->is_over) return show(session);
  enter(session, FUNCTION_COUNT);
  /* A wrong state at the start has been seen by now. Left as it is, it would keep many programs from moving at all. */
  if (has_ended(session)) session->student->set_state(session->game, session->student->enums[DIRECTION_COUNT + ON_GOING]);
  move_pacman(session, arguments);
  if (with_ghosts && !has_ended(session)) move_ghosts(session);
  session->is_over = has_ended(session);
  return show(session);
}

static int end_game(struct session *session) {
  void (*function)(void *) = enter(session, END_GAME);
  if (function) function(session->game);
  grade_reply("@grade ok\n");
  return 1;
}

/* Whether `table` is a heap array of row pointers, each to a block of its own or into one shared block. */
static int is_grid(const struct session *session, char **table) {
  if (grade_heap_block_size(table) < sizeof *table * (size_t)session->rows) return 0;
  size_t first_size = grade_heap_block_size(table[0]), columns = (size_t)session->columns;
  for (int row = 0; row < session->rows; row++) {
    size_t offset = (size_t)(table[row] - table[0]);
    int is_inside_first = offset <= first_size && first_size - offset >= columns;
    if (grade_heap_block_size(table[row]) < columns && !is_inside_first) return 0;
  }
  return 1;
}

/* For layout.ts: the struct's non-zero words, and what each member that points into the heap holds. */
static int dump(struct session *session) {
  enter(session, FUNCTION_COUNT);
  size_t size = grade_heap_block_size(session->game);
  const char *bytes = session->game;
  if (size == 0) size = 64; /* not from the heap: the given members at least are there */
  if (size > MOST_DUMPED) size = MOST_DUMPED;
  grade_reply("@grade dump %zu", size);
  for (size_t offset = 0; offset + sizeof(int) <= size; offset += sizeof(int))
    if (*(const int *)(bytes + offset)) grade_reply("|%zu=%d", offset, *(const int *)(bytes + offset));
  for (size_t offset = 0; offset + sizeof(char **) <= size; offset += sizeof(char **)) {
    char **table = *(char **const *)(bytes + offset);
    if (!grade_heap_block_size(table)) continue;
    grade_reply("|%zu:", offset);
    if (!is_grid(session, table)) continue;
    for (int cell = 0; cell < session->rows * session->columns; cell++)
      grade_reply_escaped(table[cell / session->columns][cell % session->columns]);
  }
  /* A reply's trailing blanks are dropped, and these may be the last grid's empty cells. */
  grade_reply("|\n");
  return 1;
}

/* The function for a request of the course's own, whose name has this length; 0 for any other request. */
static int added_function(const struct session *session, const char *request, size_t length) {
  const char *name = session->student->added_requests;
  for (int function = FIRST_ADDED; name && *name; function++, name = strchr(name, ' ') + 1)
    if (strncmp(name, request, length) == 0 && name[length] == ' ') return function;
  return 0;
}

/* Returns whether the game can go on. The last four requests are the driver's own, beyond the protocol. */
static int answer(struct session *session, const char *request) {
  const char *arguments = request + strcspn(request, " \n");
  int added = added_function(session, request, (size_t)(arguments - request));
  if (added) return add(session, added, arguments);
  if (starts_with(request, "Turn")) return turn(session, arguments, 1);
  if (starts_with(request, "AddWall")) return add(session, ADD_WALL, arguments);
  if (starts_with(request, "AddFood")) return add(session, ADD_FOOD, arguments);
  if (starts_with(request, "AddPacman")) return add(session, ADD_PACMAN, arguments);
  if (starts_with(request, "AddCapsule")) return add(session, ADD_CAPSULE, arguments);
  if (starts_with(request, "AddGhost")) return add(session, ADD_GHOST, arguments);
  if (starts_with(request, "NewGame")) return new_game(session, arguments);
  if (starts_with(request, "Show")) return show(session);
  if (starts_with(request, "EndGame")) return end_game(session);
  if (starts_with(request, "PacmanTurn")) return turn(session, arguments, 0);
  if (starts_with(request, "Dump")) return dump(session);
  if (starts_with(request, "MovePacman")) move_pacman(session, arguments);
  if (starts_with(request, "MoveGhosts")) move_ghosts(session);
  grade_reply("@grade ok\n");
  return 1;
}

static int answer_all(const struct grade_student *student, const char *requests, const char *end) {
  struct session session = {.student = student};
  for (const char *request = requests; request < end; request = strchr(request, '\n') + 1)
    if (!answer(&session, request)) return 0;
  return 1;
}

void grade_play(const struct grade_student *student, const char *requests, const char *end) {
  grade_heap_record();
  if (!answer_all(student, requests, end)) return;
  size_t left_once = grade_heap_blocks();
  if (left_once == 0) return;
  /* A library's buffer is allocated once. A leak is what grows when the same game is played again. */
  grade_progress->replaying = 1;
  grade_replies_mute(1);
  int completed = answer_all(student, requests, end);
  grade_replies_mute(0);
  if (completed && grade_heap_blocks() > left_once) grade_heap_report(getenv("GRADE_EXPLAIN") != NULL);
}
