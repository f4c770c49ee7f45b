/* What the driver needs to know of a student's game, however it was reached. */
#ifndef GRADE_STUDENT_H
#define GRADE_STUDENT_H

#include "fork-server.h"

/* In the order of API in api.ts. */
enum grade_function {
  NEW_GAME, END_GAME, ADD_WALL, ADD_FOOD, ADD_PACMAN, MOVE_PACMAN, ADD_CAPSULE, ADD_GHOST, MOVE_GHOSTS, FUNCTION_COUNT
};

/* In the order of MEMBERS in layout.ts. */
enum grade_member { GRID, ROWS, COLUMNS, FOOD_COUNT, SCORE, STATE, MEMBER_COUNT };

struct grade_student {
  void *functions[FUNCTION_COUNT]; /* NULL where the student has none */
  long (*member)(void *game, int member);
  void (*set_state)(void *game, int state);
  int (*cell)(void *game, int row, int column);
  const int *enums; /* the values of up, down, left, right, idle, losing, onGoing, winning */
};

#endif
