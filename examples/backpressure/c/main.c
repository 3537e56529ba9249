/* Backpressure: a fast producer waits for room in the mailbox of a slow consumer. */
#include "../../must.h"

#include <actium.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>

static const int64_t MS = 1000000;

enum { ITEMS = 10 };

typedef struct {
    int consumed;
    bool out_of_order;
    int64_t most_waiting;
} tally;

static int32_t consumer(actium_runtime *runtime, const actium_event *event) {
    if (event->type != ACTIUM_EVENT_MESSAGE)
        return ACTIUM_DONE;

    tally *seen = (tally *)(intptr_t)event->context;
    if (event->message.value != seen->consumed)
        seen->out_of_order = true;
    must(runtime, actium_wait(runtime, actium_sleep(runtime, 10 * MS), NULL));
    seen->consumed++;

    /* This is the only mailbox, so all pending mail is in it. */
    int64_t waiting = actium_pending_message_count(runtime);
    if (waiting > seen->most_waiting)
        seen->most_waiting = waiting;
    return ACTIUM_DONE;
}

static int32_t producer(actium_runtime *runtime, const actium_event *event) {
    actium_actor to = event->context;
    for (int item = 0; item < ITEMS; item++) {
        /* A tell would fail on a full mailbox. A send waits for room. */
        actium_future room = actium_send(runtime, to, &(actium_message){.value = item});
        must(runtime, actium_wait(runtime, room, NULL));
    }
    return ACTIUM_DONE;
}

int main(void) {
    actium_runtime *runtime = NULL;
    must(NULL, actium_create(NULL, &runtime));

    tally seen = {0};
    actium_spawn_options options = {
        .size = sizeof options, .flags = ACTIUM_WITH_STACK, .mailbox_capacity = 2};
    actium_actor slow = must(runtime, actium_spawn(runtime, consumer, (intptr_t)&seen, &options));
    actium_future task = actium_spawn_task(runtime, producer, slow, ACTIUM_WITH_STACK);
    actium_release(runtime, must(runtime, task));
    must(runtime, actium_run(runtime));

    printf("consumed %d items %s order\n", seen.consumed, seen.out_of_order ? "out of" : "in");
    printf("at most %" PRId64 " waited in the mailbox\n", seen.most_waiting);
    printf("%" PRId64 " dead letters\n", actium_dead_letter_count(runtime));

    must(runtime, actium_close(runtime));
    actium_destroy(runtime);
    return 0;
}
