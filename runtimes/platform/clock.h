/* The system's clocks, in nanoseconds. */
#pragma once

#include <stdint.h>
#include <time.h>

static inline int64_t ac_clock_read(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static inline struct timespec ac_timespec(int64_t time) {
    return (struct timespec){.tv_sec = time / 1000000000, .tv_nsec = time % 1000000000};
}
