/* One scenario on two runtimes: stepped under virtual time, and then run on the real clock. */
#include "../../must.h"

#include <actium.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const int64_t MS = 1000000;

enum { TICK };

typedef struct {
    actium_actor counter;
    actium_actor ticker;
    actium_timer timer;
    int ticks;
    int counted;
} scenario;

static int32_t counter(actium_runtime *runtime, const actium_event *event) {
    scenario *state = (scenario *)(intptr_t)event->context;
    if (event->type == ACTIUM_EVENT_MESSAGE) {
        char path[64];
        must(runtime, actium_path(runtime, event->self, path, sizeof path));
        printf("%s counted %d\n", path, ++state->counted);
    }
    return ACTIUM_DONE;
}

static int32_t ticker(actium_runtime *runtime, const actium_event *event) {
    scenario *state = (scenario *)(intptr_t)event->context;
    if (event->type == ACTIUM_EVENT_MESSAGE) {
        must(runtime, actium_tell(runtime, state->counter, TICK, 0));
        if (++state->ticks == 3)
            must(runtime, actium_cancel(runtime, state->timer));
    }
    return ACTIUM_DONE;
}

static int32_t on_timer(actium_runtime *runtime, const actium_event *event) {
    const scenario *state = (const scenario *)(intptr_t)event->context;
    must(runtime, actium_tell(runtime, state->ticker, TICK, 0));
    return ACTIUM_DONE;
}

static actium_actor spawn_named(actium_runtime *runtime, const char *name, actium_callback behavior,
                                scenario *state) {
    actium_spawn_options options = {
        .size = sizeof options, .name = name, .name_size = (int64_t)strlen(name)};
    return must(runtime, actium_spawn(runtime, behavior, (intptr_t)state, &options));
}

static void play(actium_runtime_kind kind, void (*drive)(actium_runtime *)) {
    actium_runtime_options options = {.size = sizeof options, .kind = kind};
    actium_runtime *runtime = NULL;
    must(NULL, actium_create(&options, &runtime));

    scenario state = {0};
    state.counter = spawn_named(runtime, "counter", counter, &state);
    state.ticker = spawn_named(runtime, "ticker", ticker, &state);
    state.timer =
        actium_schedule_repeatedly(runtime, 100 * MS, 100 * MS, on_timer, (intptr_t)&state);
    must(runtime, state.timer);
    drive(runtime);

    must(runtime, actium_close(runtime));
    actium_destroy(runtime);
}

static void advance_and_drain(actium_runtime *runtime, int64_t duration) {
    must(runtime, actium_advance_time(runtime, duration));
    int64_t pending = actium_pending_message_count(runtime);
    printf("after %" PRId64 " ms: %" PRId64 " %s pending\n", actium_now(runtime) / MS, pending,
           pending == 1 ? "message" : "messages");
    must(runtime, actium_drain(runtime, 0));
}

static void step_through(actium_runtime *runtime) {
    advance_and_drain(runtime, 250 * MS);
    advance_and_drain(runtime, 100 * MS);
}

static void run_to_the_end(actium_runtime *runtime) {
    must(runtime, actium_run(runtime));
}

int main(void) {
    puts("step runtime, virtual time");
    play(ACTIUM_RUNTIME_STEP, step_through);
    puts("fiber runtime, real time");
    play(ACTIUM_RUNTIME_FIBER, run_to_the_end);
    return 0;
}
