/* The workloads that measure an actor. */
#include "workload.h"

#include <stdlib.h>

enum { WIDTH = 10, WAVE = 1000 };

static int64_t top_level_actors(actium_runtime *runtime) {
    return actium_children(runtime, 0, NULL, 0);
}

/* ---- skynet -----------------------------------------------------------------------------------
 */

typedef struct {
    actium_actor parent;
    int64_t first_leaf;
    int64_t leaves;
    int64_t sum;
    int answers;
} node;

static void report(actium_runtime *runtime, actium_actor self, actium_actor parent, int64_t sum) {
    must(runtime, actium_tell(runtime, parent, 0, sum));
    must(runtime, actium_stop(runtime, self));
}

/* A leaf's whole state is its number, which fits in the context. */
static int32_t leaf(actium_runtime *runtime, const actium_event *event) {
    report(runtime, event->self, actium_parent(runtime, event->self), event->context);
    return ACTIUM_DONE;
}

static int32_t branch(actium_runtime *runtime, const actium_event *event);

static void grow(actium_runtime *runtime, actium_actor parent, int64_t first_leaf, int64_t leaves) {
    actium_spawn_options options = {.size = sizeof options, .parent = parent};
    if (leaves == 1) {
        options.flags = ACTIUM_SKIP_STOP | ACTIUM_SKIP_FREE;
        must(runtime, actium_spawn(runtime, leaf, first_leaf, &options));
        return;
    }
    node *state = allocate(1, sizeof *state);
    *state = (node){.parent = parent, .first_leaf = first_leaf, .leaves = leaves};
    options.flags = ACTIUM_SKIP_STOP;
    must(runtime, actium_spawn(runtime, branch, (intptr_t)state, &options));
}

static int32_t branch(actium_runtime *runtime, const actium_event *event) {
    node *self = (node *)(intptr_t)event->context;
    if (event->type == ACTIUM_EVENT_START) {
        int64_t share = self->leaves / WIDTH;
        for (int i = 0; i < WIDTH; i++)
            grow(runtime, event->self, self->first_leaf + i * share, share);
    } else if (event->type == ACTIUM_EVENT_MESSAGE) {
        self->sum += event->message.value;
        if (++self->answers == WIDTH)
            report(runtime, event->self, self->parent, self->sum);
    } else if (event->type == ACTIUM_EVENT_FREE) {
        free(self);
    }
    return ACTIUM_DONE;
}

static int32_t add_and_stop(actium_runtime *runtime, const actium_event *event) {
    *(int64_t *)(intptr_t)event->context += event->message.value;
    must(runtime, actium_stop(runtime, event->self));
    return ACTIUM_DONE;
}

double bench_skynet(actium_runtime *runtime, int64_t size) {
    int64_t leaves = 1;
    int64_t actors = 1;
    for (; leaves < size; actors += leaves)
        leaves *= WIDTH;
    expect("size, a power of ten", size, leaves);
    int64_t sum = 0;
    actium_actor collector = spawn_plain(runtime, add_and_stop, &sum);

    double start = wall_nanoseconds();
    grow(runtime, collector, 0, leaves);
    must(runtime, actium_run(runtime));
    double elapsed = wall_nanoseconds() - start;

    expect("sum", sum, leaves * (leaves - 1) / 2);
    expect("actors left", top_level_actors(runtime), 0);
    return elapsed / (double)actors;
}

/* ---- spawn and memory -------------------------------------------------------------------------
 */

double bench_spawn(actium_runtime *runtime, int64_t size) {
    expect("size modulo 1000", size % WAVE, 0);
    int64_t told = 0;

    double start = wall_nanoseconds();
    for (int64_t wave = 0; wave < size / WAVE; wave++) {
        for (int i = 0; i < WAVE; i++)
            must(runtime, actium_tell(runtime, spawn_plain(runtime, add_and_stop, &told), 0, 1));
        must(runtime, actium_run(runtime));
    }
    double elapsed = wall_nanoseconds() - start;

    expect("messages handled", told, size);
    expect("actors left", top_level_actors(runtime), 0);
    return elapsed / (double)size;
}

double bench_memory(actium_runtime *runtime, int64_t size) {
    double before = resident_bytes();
    actium_actor *actors = spawn_idle(runtime, size);
    must(runtime, actium_run(runtime));
    double growth = resident_bytes() - before;

    for (int64_t i = 0; i < size; i++)
        expect("is alive", actium_is_alive(runtime, actors[i]), 1);
    free(actors);
    return growth / (double)size;
}
