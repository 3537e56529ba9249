/* The workloads that measure one run of a small scenario, under the explorer and without it. Each
 * run has a runtime of its own. */
#include "workload.h"

#include <stddef.h>

enum { WORKERS = 5, MESSAGES = 20 };

static int32_t count_down(actium_runtime *runtime, const actium_event *event) {
    const actium_actor *collector = (const actium_actor *)(intptr_t)event->context;
    int64_t left = event->message.value - 1;
    must(runtime, actium_tell(runtime, left > 0 ? event->self : *collector, 0, left));
    return ACTIUM_DONE;
}

static int32_t collect(actium_runtime *runtime, const actium_event *event) {
    (void)runtime;
    ++*(int64_t *)(intptr_t)event->context;
    return ACTIUM_DONE;
}

static const char *scenario(actium_runtime *runtime, int64_t finished) {
    actium_actor collector = spawn_plain(runtime, collect, (void *)(intptr_t)finished);
    for (int i = 0; i < WORKERS; i++) {
        actium_actor worker = spawn_plain(runtime, count_down, &collector);
        must(runtime, actium_tell(runtime, worker, 0, MESSAGES));
    }
    expect("steps", actium_drain(runtime, 0), WORKERS * (MESSAGES + 1));
    return NULL;
}

double bench_explore(actium_runtime *unused, int64_t size) {
    (void)unused;
    actium_explore_options options = {.size = sizeof options, .runs = size, .seed = 1};
    actium_explorer *explorer = NULL;
    actium_finding finding;
    int64_t finished = 0;

    double start = wall_nanoseconds();
    must(NULL, actium_explorer_create(&options, &explorer));
    int32_t verdict = actium_explore(explorer, NULL, scenario, (intptr_t)&finished, &finding);
    must(NULL, actium_explorer_destroy(explorer));
    double elapsed = wall_nanoseconds() - start;

    expect("verdict", verdict, ACTIUM_VERDICT_PASSED);
    expect("workers finished", finished, WORKERS * size);
    return elapsed / (double)size;
}

double bench_explore_plain(actium_runtime *unused, int64_t size) {
    (void)unused;
    actium_runtime_options options = {.size = sizeof options, .kind = ACTIUM_RUNTIME_STEP};
    int64_t finished = 0;

    double start = wall_nanoseconds();
    for (int64_t run = 0; run < size; run++) {
        actium_runtime *runtime = NULL;
        must(NULL, actium_create(&options, &runtime));
        scenario(runtime, (intptr_t)&finished);
        must(runtime, actium_close(runtime));
        must(NULL, actium_destroy(runtime));
    }
    double elapsed = wall_nanoseconds() - start;

    expect("workers finished", finished, WORKERS * size);
    return elapsed / (double)size;
}
