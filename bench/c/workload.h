/* What the workloads share. Each runs once on a fresh runtime, checks its result and returns its
 * figure. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <actium.h>

typedef double workload(actium_runtime *runtime, int64_t size);

/* mail.c */
workload bench_pingpong, bench_count, bench_ring, bench_fanin, bench_ask, bench_step;
/* actors.c */
workload bench_skynet, bench_spawn, bench_memory;
/* timers.c */
workload bench_timers;
/* explore.c */
workload bench_explore, bench_explore_plain;
/* echo.c */
workload bench_echo, bench_echo_idle;

enum { WITHOUT_HOOKS = ACTIUM_SKIP_FIRST_START | ACTIUM_SKIP_STOP | ACTIUM_SKIP_FREE };

/* These end the process with a message when the status is an error, or the result is wrong. */
_Noreturn void fail_with(actium_runtime *runtime, int64_t status);
void expect(const char *what, int64_t actual, int64_t expected);
void *allocate(int64_t count, int64_t size);

static inline int64_t must(actium_runtime *runtime, int64_t status) {
    if (status < 0)
        fail_with(runtime, status);
    return status;
}

/* Starts a top-level actor that has no hooks. */
actium_actor spawn_plain(actium_runtime *runtime, actium_callback behavior, void *state);

/* Leaves this many idle actors in the runtime, and returns their handles for the caller to free. */
actium_actor *spawn_idle(actium_runtime *runtime, int64_t count);

double wall_nanoseconds(void);
double cpu_nanoseconds(void);
double resident_bytes(void);

#endif
