/* What the driver needs to know of a student's game, however it was reached. */
#ifndef GRADE_STUDENT_H
#define GRADE_STUDENT_H

#include <stddef.h>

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

/* driver.c: answers the requests on standard input, then exits. */
void grade_drive(const struct grade_student *student);

/* play.c: answers the requests of one game. */
void grade_play(const struct grade_student *student, const char *requests, const char *end);

/* replies.c: replies wait in memory shared with the parent, where they outlive a crash. */
void grade_replies_open(void);
void grade_reply(const char *format, ...) __attribute__((format(printf, 1, 2)));
void grade_reply_escaped(int byte);
void grade_replies_mute(int muted);
void grade_replies_flush(void);
void grade_replies_keep(void);
void grade_replies_drop_unkept(void);

struct grade_progress {
  volatile long calls, games; /* games that are over, of those which share this fork */
  volatile int inside; /* a grade_function, or FUNCTION_COUNT while the grid is read */
  volatile int replaying, finished;
  volatile int is_reporting; /* and so perhaps waiting for the grader, which is not the student's fault */
};
extern struct grade_progress *grade_progress;

/* heap.c: the blocks that the student's code holds. */
int grade_heap_open(void);
void grade_heap_record(void);
size_t grade_heap_block_size(const void *address);
size_t grade_heap_blocks(void);
void grade_heap_report(int describe);

#endif
