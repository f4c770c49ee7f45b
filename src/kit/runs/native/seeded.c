/*
 * Preloaded into a plain program that a person plays. It is run from its start for each line, so the time of day and the
 * system's randomness follow GRADE_SEED. All else stays as in grading.
 */
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "chance.h"

#define SECOND 1000000000LL
/* Each reading moves the clock on, so that a loop which waits for it ends. */
#define TICK (SECOND / 10000)

static int64_t now;

__attribute__((constructor)) static void begin(void) {
  const char *seed = getenv("GRADE_SEED");
  grade_seed_chance(seed ? strtoul(seed, NULL, 10) : 0);
  now = SECOND * (int64_t)(1000000000 + grade_next_random() % 1000000000);
}

/* The other clocks drive an interpreter's timers, and stay real. */
int clock_gettime(clockid_t clock, struct timespec *result) {
  if (clock != CLOCK_REALTIME) return (int)syscall(SYS_clock_gettime, clock, result);
  now += TICK;
  *result = (struct timespec){now / SECOND, now % SECOND};
  return 0;
}
