/* Seeded random numbers, the same on every platform. */
#ifndef RANDOM_H
#define RANDOM_H

#include <stdint.h>

void random_seed(int64_t seed);
int64_t random_below(int64_t limit);

#endif
