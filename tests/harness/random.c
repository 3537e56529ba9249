#include "random.h"

#include <stdlib.h>

/* POSIX fixes the sequence of nrand48(). */
static unsigned short state[3];

void random_seed(int64_t seed) {
    for (int at = 0; at < 3; at++)
        state[at] = (unsigned short)(seed >> (16 * at));
    random_below(1);
}

int64_t random_below(int64_t limit) {
    int64_t high = nrand48(state);
    return (high << 31 | nrand48(state)) % limit;
}
