/* Replaces the system's sources of randomness with one stream that follows a seed. */
#ifndef GRADE_CHANCE_H
#define GRADE_CHANCE_H

#include <stdint.h>

void grade_seed_chance(unsigned long seed);
uint64_t grade_next_random(void);

#endif
