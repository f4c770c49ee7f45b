/* Replaces the clock, the sources of randomness, sleeping and the shell, so that a game depends on its seed alone. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "chance.h"
#include "line-server.h"

#define SECOND 1000000000LL
/* A game that reads the clock more often than this between two inputs is waiting for it to change. */
#define READINGS_BEFORE_SKIPPING 20

int grade_in_game;
static int64_t now, began;
static int readings, process_id;
static unsigned srand_mask;

void grade_make_deterministic(unsigned long seed, int seeds_rand) {
  grade_seed_chance(seed);
  now = began = SECOND * (int64_t)(1000000000 + grade_next_random() % 1000000000) + (int64_t)(grade_next_random() % (SECOND / 2));
  process_id = 2 + (int)(grade_next_random() % 30000);
  unsigned first_seed = (unsigned)grade_next_random();
  if (seeds_rand) srandom(srand_mask = first_seed);
  grade_in_game = 1;
}

/* A game that seeds with a constant still gives many boards to judge. The time varies already. */
void srand(unsigned seed) { srandom(seed == now / SECOND ? seed : seed ^ srand_mask); }

void grade_advance_clock(long milliseconds) { now += milliseconds * (SECOND / 1000); }

void grade_reset_clock_readings(void) { readings = 0; }

static int64_t read_clock(void) { return now += ++readings > READINGS_BEFORE_SKIPPING ? SECOND + 1009 : 1009; }

int clock_gettime(clockid_t clock, struct timespec *result) {
  if (!grade_in_game) return (int)syscall(SYS_clock_gettime, clock, result);
  int64_t reading = read_clock();
  *result = (struct timespec){reading / SECOND, reading % SECOND};
  return 0;
}

clock_t clock(void) { return (clock_t)((read_clock() - began) / 1000 + process_id); }

pid_t getpid(void) { return grade_in_game ? process_id : (pid_t)syscall(SYS_getpid); }

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *wanted, struct timespec *left) {
  return grade_in_game ? 0 : (int)syscall(SYS_clock_nanosleep, clock, flags, wanted, left);
}

int nanosleep(const struct timespec *wanted, struct timespec *left) {
  if (!grade_in_game) return clock_nanosleep(CLOCK_MONOTONIC, 0, wanted, left);
  /* Another thread's sleep is a timer, and cutting it short would end the game at once. */
  if (syscall(SYS_gettid) != syscall(SYS_getpid)) return (int)syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, wanted, left);
  return 0;
}

int usleep(useconds_t microseconds) {
  return nanosleep(&(struct timespec){microseconds / 1000000, microseconds % 1000000 * 1000L}, NULL);
}

unsigned sleep(unsigned seconds) { return (unsigned)nanosleep(&(struct timespec){seconds, 0}, NULL); }

/* Games use it to clear the screen or to pause. */
int system(const char *command) { return 0; }
