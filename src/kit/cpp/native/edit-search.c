/*
 * Reads games and edits from standard input, as edits/screen.ts writes them, and answers on standard output.
 *
 * With no edits to try it surveys: a line for each game, with its reach, its work, the site of any crash, and what ran
 * before each reply.
 * Otherwise a line for each edit that is the best so far or mends every game; one with the loss -1 for the first edit
 * of each family to get its target further; and last the work that was done.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "edits.h"

enum { SPARE_WORK = 1500, WORK_OF_RESTART = 50000, NO_LOSS_YET = 1 << 30 };

/* Once one edit mends every game, others only add lines to look at. They get less work, and a sample of the games. */
enum { WORK_FOR_RIVALS = 8000000, GAMES_FOR_RIVALS = 40, STRIDE_FOR_RIVALS = 8 };

struct list {
  int count, *items;
};

/* Every choice of an operation, an `a` and a `b` is one edit. */
struct family {
  struct edit edit;
  int target, is_probe;
  int place; /* the same for all edits on one line, of which one that mends is enough */
  struct list operations, as, bs;
};

/* In shared memory, so that a worker can go on where one that an edit killed left off. */
static struct progress {
  int next, member, helpful, best_loss, full_mends, is_done;
  long work, budget;
  char is_mended[MOST_SITES];
  int order[];
} *progress;

static char *cursor;
static struct game *games;
static struct family *families;
static int answers, site_count, game_count, kept_count, family_count, most_full_mends;
static long budget, most_work_per_step;

static void *shared(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
  if (memory == MAP_FAILED) _exit(70);
  return memory;
}

static long number(void) { return strtol(cursor, &cursor, 10); }

static struct list list_of(int width) {
  struct list list = {.count = (int)number()};
  list.items = calloc((size_t)(list.count * width) + 1, sizeof(int));
  for (int index = 0; index < list.count * width; index++) list.items[index] = (int)number();
  return list;
}

static const char *text_of(size_t length) {
  const char *text = cursor + 1;
  cursor += length + 1;
  return text;
}

static struct game read_game(void) {
  struct game game;
  game.fence = (int)number(), game.fill = (int)number();
  game.reach = (int)number(), game.work = number(), game.whole = (int)number();
  game.request_length = (size_t)number();
  game.requests = text_of(game.request_length);
  game.replies = text_of((size_t)number());
  return game;
}

static struct edit member_of(const struct family *family, int member) {
  struct edit edit = family->edit;
  edit.operation = family->operations.items[member % family->operations.count];
  member /= family->operations.count;
  edit.b = ((struct operand *)family->bs.items)[member % family->bs.count];
  edit.a = ((struct operand *)family->as.items)[member / family->bs.count];
  return edit;
}

static struct family read_family(void) {
  struct family family = {0};
  family.edit.use = (int)number(), family.edit.jump = (int)number(), family.edit.extra = (int)number();
  family.edit.condition = (int)number();
  struct list sites = list_of(1);
  family.edit.site_count = sites.count, family.edit.sites = sites.items;
  family.operations = list_of(1), family.as = list_of(4), family.bs = list_of(4);
  if (!number()) return family;
  family.edit.is_either = (int)number();
  struct family first = read_family();
  *(family.edit.first = calloc(1, sizeof(struct edit))) = member_of(&first, 0);
  return family;
}

static void read_input(void) {
  size_t length = (size_t)lseek(0, 0, SEEK_END);
  cursor = calloc(length + 1, 1);
  if (!cursor || pread(0, cursor, length, 0) != (ssize_t)length) _exit(70);
  site_count = (int)number(), most_work_per_step = number();
  grade_game_open((int)number());
  games = calloc((size_t)(game_count = (int)number()), sizeof *games);
  for (int index = 0; index < game_count; index++) games[index] = read_game();
  kept_count = (int)number();
  for (int index = 0; index < kept_count; index++) {
    struct family family = read_family();
    grade_kept[index] = member_of(&family, (int)number());
    grade_edit_switch(&grade_kept[index], 1);
  }
  budget = number(), most_full_mends = (int)number();
  families = calloc((size_t)(family_count = (int)number()) + 1, sizeof *families);
  for (struct family *family = families; family < families + family_count; family++) {
    *family = read_family();
    family->target = (int)number(), family->is_probe = (int)number(), family->place = (int)number();
  }
}

static void survey_game(const struct grade_student *student, int index) {
  static char line[MOST_STEPS * (2 * HIT_BYTES + 4) + 64];
  int steps = games[index].whole - 1 < MOST_STEPS ? games[index].whole - 1 : MOST_STEPS, bytes = site_count / 8 + 1;
  for (int step = 0; step < steps; step++) memset(grade_record->hits[step], 0, (size_t)bytes);
  memset(grade_record->changes, 0, MOST_STEPS);
  grade_game_play(student, &games[index], most_work_per_step, -1);
  int crash = grade_record->has_crashed ? grade_record->last_site : -1;
  char *end = line + sprintf(line, "%d %d %ld %d", index, grade_record->reach, grade_record->work, crash);
  for (int step = 0; step <= grade_record->reach && step < steps; step++) {
    *end++ = ' ';
    for (int at = -1; at < bytes; at++) {
      int byte = at < 0 ? grade_record->changes[step] : grade_record->hits[step][at];
      *end++ = "0123456789abcdef"[byte >> 4], *end++ = "0123456789abcdef"[byte & 15];
    }
  }
  *end++ = '\n';
  if (write(answers, line, (size_t)(end - line)) < 0) _exit(70);
}

static void survey(const struct grade_student *student) {
  grade_record->wants_hits = 1;
  while (progress->next < game_count) survey_game(student, progress->next++);
}

static int reach_with(const struct grade_student *student, struct edit *edit, const struct game *game, int is_target) {
  grade_edit_switch(edit, 1);
  /* Most edits go no further than the target, and many loop there, so it gets little more than it needed before. */
  long needed = game->work < most_work_per_step ? game->work : 2 * SPARE_WORK;
  if (is_target) grade_game_play(student, game, needed + SPARE_WORK, game->reach + 1 < game->whole ? game->reach + 1 : -1);
  else grade_game_play(student, game, most_work_per_step, -1);
  grade_edit_switch(edit, 0);
  for (int index = 0; index < kept_count; index++) grade_edit_switch(&grade_kept[index], 1);
  progress->work += grade_record->work;
  return grade_record->reach;
}

/*
 * 2 for each failing game that gets no further, and 1 for each that gets further but still fails. An edit is given up
 * once it breaks a game or cannot be the best. The game that showed that goes first, since it will often do so again.
 */
static int loss_of(const struct grade_student *student, struct edit *edit) {
  int loss = 0;
  for (int rank = 0; rank < game_count; rank += progress->full_mends && rank > GAMES_FOR_RIVALS ? STRIDE_FOR_RIVALS : 1) {
    int index = progress->order[rank], reach = reach_with(student, edit, &games[index], 0);
    if (reach < games[index].whole) loss += reach > games[index].reach ? 1 : 2;
    if (reach >= games[index].reach && (loss == 0 || loss < progress->best_loss)) continue;
    memmove(progress->order + 1, progress->order, (size_t)rank * sizeof(int));
    progress->order[0] = index;
    return NO_LOSS_YET;
  }
  return loss;
}

static void search(const struct grade_student *student) {
  for (; progress->next < family_count; progress->next++, progress->member = 0) {
    const struct family *family = &families[progress->next];
    const struct game *target = &games[family->target];
    int size = family->operations.count * family->as.count * family->bs.count;
    while (progress->member < size && !progress->is_mended[family->place]) {
      if (progress->work > progress->budget || progress->full_mends >= most_full_mends) return;
      int member = progress->member++;
      struct edit edit = member_of(family, member);
      if (reach_with(student, &edit, target, 1) <= target->reach) continue;
      if (progress->helpful != progress->next + 1) dprintf(answers, "%d %d -1\n", progress->next, member);
      progress->helpful = progress->next + 1;
      if (family->is_probe) break;
      int loss = loss_of(student, &edit);
      if (loss == NO_LOSS_YET) continue;
      dprintf(answers, "%d %d %d\n", progress->next, member, loss);
      progress->best_loss = loss;
      if (loss > 0) continue;
      if (progress->full_mends++ == 0) progress->budget = progress->work + WORK_FOR_RIVALS;
      progress->is_mended[family->place] = 1;
    }
  }
}

void grade_drive(const struct grade_student *student) {
  static char output_buffer[BUFSIZ];
  read_input();
  answers = dup(1);
  int nowhere = open("/dev/null", O_RDWR);
  for (int stream = 0; stream < 3; stream++) dup2(nowhere, stream);
  setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);
  grade_record = shared(sizeof *grade_record);
  progress = shared(sizeof *progress + (size_t)game_count * sizeof(int));
  progress->best_loss = (int)number();
  progress->budget = budget;
  for (int is_right = 0, rank = 0; is_right < 2; is_right++)
    for (int index = 0; index < game_count; index++)
      if ((games[index].reach == games[index].whole) == is_right) progress->order[rank++] = index;
  for (;;) {
    int next = progress->next, member = progress->member;
    pid_t worker = fork();
    if (worker < 0) _exit(70);
    if (worker == 0) {
      (family_count > 0 ? search : survey)(student);
      progress->is_done = 1;
      _exit(0);
    }
    waitpid(worker, NULL, 0);
    if (progress->is_done || (progress->next == next && progress->member == member)) break;
    progress->work += WORK_OF_RESTART;
  }
  dprintf(answers, "work %ld\n", progress->work);
  _exit(0);
}
