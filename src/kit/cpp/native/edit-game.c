/* Plays one game against the replies that it should give, and stops at the first that differs. */
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "edits.h"

/* Work is counted in statements of the student's. These are what a game and a fork cost beyond those. */
enum { WORK_OF_GAME = 100, WORK_OF_FORK = 20000, ONE_OF = 1, TICK_MICROSECONDS = 400000 };

struct game_record *grade_record;
struct grade_progress *grade_progress = &(struct grade_progress){0};

static sigjmp_buf escape;
static const char *expected;
static int is_isolated, last_reply;
static volatile long games_begun, is_playing;

/* Between games there is nowhere to go back to: an edit has spoilt the worker, and a fresh one takes over. */
void grade_game_abandon(void) {
  if (!is_playing) _exit(1);
  siglongjmp(escape, 1);
}

static void on_crash(int signal) { (void)signal, grade_record->has_crashed = 1, grade_game_abandon(); }

/* Work is not counted inside a library. A game that sees two ticks of processor time is stuck in one. */
static void on_tick(int signal) {
  static long seen = -1;
  if (seen == games_begun) on_crash(signal);
  seen = games_begun;
}

static void start_ticking(void) {
  struct timeval tick = {.tv_usec = TICK_MICROSECONDS};
  sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART}, NULL);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){tick, tick}, NULL);
}

/* A pause or a cleared screen changes no reply, and would be paid for a hundred thousand times. */
unsigned sleep(unsigned seconds) { return (void)seconds, 0; }
int usleep(useconds_t microseconds) { return (void)microseconds, 0; }
int nanosleep(const struct timespec *time, struct timespec *left) { return (void)time, (void)left, 0; }
int system(const char *command) { return (void)command, 0; }

/* A fork costs as much as fifty small games, so it is kept for programs whose games could affect each other. */
void grade_game_open(int isolates) {
  static char stack[1 << 16];
  static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE};
  is_isolated = !grade_arena_open() || isolates;
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  for (size_t index = 0; index < sizeof CRASHES / sizeof *CRASHES; index++)
    sigaction(CRASHES[index], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_NODEFER}, NULL);
}

static void play_here(const struct grade_student *student, const struct game *game) {
  if (games_begun++ == 0) start_ticking();
  expected = game->replies;
  last_reply = game->whole - 1;
  grade_arena_begin(game->fence, game->fill);
  if (sigsetjmp(escape, 0) == 0) {
    is_playing = 1;
    grade_play(student, game->requests, game->requests + game->request_length);
  }
  is_playing = 0;
  if ((grade_arena_end() == 0 || grade_on_gap) && grade_record->reach == last_reply) grade_record->reach++;
}

void grade_game_play(const struct grade_student *student, const struct game *game, long work_per_step, int enough) {
  grade_record->reach = grade_record->has_crashed = 0;
  grade_record->work = WORK_OF_GAME;
  grade_record->most_work = grade_record->work_per_step = work_per_step;
  grade_record->enough = enough;
  if (!is_isolated) return play_here(student, game);
  pid_t child = fork();
  if (child < 0) _exit(70);
  if (child == 0) play_here(student, game), _exit(0);
  waitpid(child, NULL, 0);
  grade_record->work += WORK_OF_FORK;
}

void grade_reply_escaped(int byte) {
  if (*expected == ONE_OF) {
    const char *end = strchr(expected + 1, ONE_OF);
    if (!memchr(expected + 1, byte, (size_t)(end - expected - 1))) grade_game_abandon();
    expected = end;
  } else if (*expected != (char)byte) grade_game_abandon();
  if (*expected++ != '\n') return;
  if (++grade_record->reach == grade_record->enough || (grade_on_gap && grade_record->reach == last_reply)) grade_game_abandon();
  grade_record->most_work = grade_record->work + grade_record->work_per_step;
}

void grade_reply(const char *format, ...) {
  char text[256];
  if (strchr(format, '%')) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    format = text;
  }
  while (*format) grade_reply_escaped(*format++);
}

/* The arena counts leaks itself, so the driver is told of none and never plays a game twice. */
void grade_replies_mute(int muted) { (void)muted; }
void grade_heap_record(void) {}
size_t grade_heap_blocks(void) { return 0; }
size_t grade_heap_block_size(const void *address) { return (void)address, 0; }
void grade_heap_report(int describe) { (void)describe; }
