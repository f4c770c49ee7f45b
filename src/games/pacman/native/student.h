/* What the driver needs to know of a student's game, however it was reached. */
#ifndef GRADE_STUDENT_H
#define GRADE_STUDENT_H

#include "fork-server.h"

enum { MOST_ADDED = 32 };

/* In the order of apiOf in api.ts. GRADE_ADDED has the requests of a course's own items, each followed by a space. */
enum grade_function {
  NEW_GAME, END_GAME, ADD_WALL, ADD_FOOD, ADD_PACMAN, MOVE_PACMAN, ADD_CAPSULE, ADD_GHOST, MOVE_GHOSTS, FIRST_ADDED,
  FUNCTION_COUNT = FIRST_ADDED + MOST_ADDED
};

/* In the order of MEMBERS in layout.ts. */
enum grade_member { GRID, ROWS, COLUMNS, FOOD_COUNT, SCORE, STATE, MEMBER_COUNT };

struct grade_student {
  void *functions[FUNCTION_COUNT]; /* NULL where the student has none */
  long (*member)(void *game, int member);
  void (*set_state)(void *game, int state);
  int (*cell)(void *game, int row, int column);
  const char *added_requests; /* NULL for none */
  const int *enums; /* the values of up, down, left, right, idle, losing, onGoing, winning */
};

#endif
