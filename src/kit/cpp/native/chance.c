/* For a preloaded library, which gives clock_gettime itself. */
#define _GNU_SOURCE
#include "chance.h"

#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static uint64_t state;

/* SplitMix64. */
uint64_t grade_next_random(void) {
  uint64_t mixed = state += 0x9e3779b97f4a7c15ULL;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9ULL;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebULL;
  return mixed ^ mixed >> 31;
}

void grade_seed_chance(unsigned long seed) {
  state = seed;
  state = grade_next_random();
}

ssize_t getrandom(void *buffer, size_t length, unsigned flags) {
  for (size_t index = 0; index < length; index++) ((unsigned char *)buffer)[index] = (unsigned char)grade_next_random();
  return (ssize_t)length;
}

int getentropy(void *buffer, size_t length) { return getrandom(buffer, length, 0) < 0; }
uint32_t arc4random(void) { return (uint32_t)grade_next_random(); }
uint32_t arc4random_uniform(uint32_t bound) { return bound ? (uint32_t)(grade_next_random() % bound) : 0; }

/* std::random_device, in libstdc++ and in libc++. */
unsigned _ZNSt13random_device9_M_getvalEv(void *device) { return (unsigned)grade_next_random(); }
unsigned _ZNSt3__113random_deviceclEv(void *device) { return (unsigned)grade_next_random(); }

/* The C library's own would go past the clock_gettime that replaces its. */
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
