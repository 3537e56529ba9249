/* The workload that measures a timer. */
#include "workload.h"

#include <stdlib.h>

enum { MAX_DELAY = 100000000, KEEP_ONE_IN = 10 };

static int64_t random_delay(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int64_t)((*state >> 33) % MAX_DELAY);
}

static int32_t count_firing(actium_runtime *runtime, const actium_event *event) {
    (void)runtime;
    ++*(int64_t *)(intptr_t)event->context;
    return ACTIUM_DONE;
}

double bench_timers(actium_runtime *runtime, int64_t size) {
    actium_timer *timers = allocate(size, sizeof *timers);
    uint64_t seed = 1;
    int64_t fired = 0;

    double start = cpu_nanoseconds();
    for (int64_t i = 0; i < size; i++) {
        timers[i] =
            actium_schedule_once(runtime, random_delay(&seed), count_firing, (intptr_t)&fired);
        must(runtime, timers[i]);
    }
    for (int64_t i = 0; i < size; i++)
        if (i % KEEP_ONE_IN != 0)
            must(runtime, actium_cancel(runtime, timers[i]));
    must(runtime, actium_run(runtime));
    double elapsed = cpu_nanoseconds() - start;

    expect("timers fired", fired, (size + KEEP_ONE_IN - 1) / KEEP_ONE_IN);
    free(timers);
    return elapsed / (double)size;
}
