/* Replaces the clock, the sources of randomness, sleeping and the shell, so that a game depends on its seed alone. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "line-server.h"

#define SECOND 1000000000LL
/* A game that reads the clock more often than this between two inputs is waiting for it to change. */
#define READINGS_BEFORE_SKIPPING 20

int grade_in_game;
static uint64_t state;
static int64_t now, began;
static int readings, process_id;
static unsigned srand_mask;

/* SplitMix64. */
static uint64_t next_random(void) {
  uint64_t mixed = state += 0x9e3779b97f4a7c15ULL;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9ULL;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebULL;
  return mixed ^ mixed >> 31;
}

void grade_make_deterministic(unsigned long seed, int seeds_rand) {
  state = seed;
  state = next_random();
  now = began = SECOND * (int64_t)(1000000000 + next_random() % 1000000000) + (int64_t)(next_random() % (SECOND / 2));
  process_id = 2 + (int)(next_random() % 30000);
  unsigned first_seed = (unsigned)next_random();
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

time_t time(time_t *copy) {
  struct timespec reading;
  clock_gettime(CLOCK_REALTIME, &reading);
  if (copy) *copy = reading.tv_sec;
  return reading.tv_sec;
}

int gettimeofday(struct timeval *result, void *zone) {
  struct timespec reading;
  clock_gettime(CLOCK_REALTIME, &reading);
  *result = (struct timeval){reading.tv_sec, reading.tv_nsec / 1000};
  return 0;
}

clock_t clock(void) { return (clock_t)((read_clock() - began) / 1000 + process_id); }

pid_t getpid(void) { return grade_in_game ? process_id : (pid_t)syscall(SYS_getpid); }

ssize_t getrandom(void *buffer, size_t length, unsigned flags) {
  for (size_t index = 0; index < length; index++) ((unsigned char *)buffer)[index] = (unsigned char)next_random();
  return (ssize_t)length;
}

int getentropy(void *buffer, size_t length) { return getrandom(buffer, length, 0) < 0; }
uint32_t arc4random(void) { return (uint32_t)next_random(); }
uint32_t arc4random_uniform(uint32_t bound) { return bound ? (uint32_t)(next_random() % bound) : 0; }

/* std::random_device, in libstdc++ and in libc++. */
unsigned _ZNSt13random_device9_M_getvalEv(void *device) { return (unsigned)next_random(); }
unsigned _ZNSt3__113random_deviceclEv(void *device) { return (unsigned)next_random(); }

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
