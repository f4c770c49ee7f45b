/* The parts of the program that tries edits. It takes the fork server's place behind a game's driver. */
#ifndef GRADE_EDITS_H
#define GRADE_EDITS_H

#include "edit-hooks.h"
#include "fork-server.h"

enum { MOST_SITES = 1 << 14, MOST_KEPT = 8, MOST_STEPS = 1 << 9, HIT_BYTES = MOST_SITES / 8 };

/* These three are in the order of their namesakes in edits/rules.ts. */
enum use { REPLACE, AND, OR, WHEN, SWAP, ASSIGN, EVALUATE, JUMP, RETURN, STORE };
enum operation { FIRST, NOT, SECOND, NEGATE, ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, EQUAL, UNEQUAL, LESS, AT_MOST, GREATER, AT_LEAST, NTH, FROM_NTH };
enum operand_kind { CONSTANT, LAST, VALUE, PLACE };

struct operand {
  int kind, number; /* the constant, the site whose last value it is, or the menu */
  int entry, size;
};

/* One edit: how the value of `a operation b` is used at its sites. */
struct edit {
  int use, operation, jump, extra;
  struct operand a, b;
  int site_count, *sites;
  int condition; /* for a statement that becomes the body of an `if`: the site of that condition, or else -1 */
  struct edit *first; /* a clause that comes before this one, or NULL */
  int is_either;      /* they are joined by ||, and not by && */
  long evaluations;
};

/* What one game did. It lies in shared memory, where it outlives a crash. */
struct game_record {
  int reach; /* replies that were as expected, and one more for leaking nothing */
  long work, most_work, work_per_step;
  int last_site, has_crashed;
  int enough; /* the reach at which to stop */
  int wants_hits;
  unsigned char hits[MOST_STEPS][HIT_BYTES]; /* for each reply: the sites that ran before it */
  unsigned char changes[MOST_STEPS];         /* and, by bit, the kept edits that made a difference */
};
extern struct game_record *grade_record;

/* edits.c */
extern struct edit grade_kept[MOST_KEPT];
extern void (*grade_on_gap)(void); /* for a driver that has to fetch the replies. Its games are not checked for leaks. */
void grade_edit_switch(struct edit *edit, int is_on);

/* edit-game.c */
struct game {
  int fence, fill, reach; /* `reach` and `work` are those without the edit on trial */
  long work;
  int whole; /* the reach of a right game */
  const char *requests, *replies;
  size_t request_length;
};
void grade_game_open(int isolates);
void grade_game_play(const struct grade_student *student, const struct game *game, long work_per_step, int enough);
void grade_game_abandon(void) __attribute__((noreturn));

/* edit-heap.c. In the order of FENCES in edits/screen.ts. `fill` is the byte that fresh memory holds. */
enum fence { NO_FENCE, FENCE_AFTER, FENCE_BEFORE };
int grade_arena_open(void);
void grade_arena_begin(int fence, int fill);
int grade_arena_end(void);

#endif
