/* A flag that threads can block on. Unlike a condition variable it lets a signal end the wait,
 * which hosts need for Ctrl-C. It orders no memory. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

/* `deadline` is on CLOCK_MONOTONIC, or INT64_MAX. Returns 0, ETIMEDOUT or EINTR. */
int ac_latch_wait(atomic_uint *latch, int64_t deadline);
void ac_latch_open(atomic_uint *latch);
