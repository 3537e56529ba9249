/* The workloads that measure a message. */
#include "workload.h"

#include <stdlib.h>

enum { RING = 1000, BURST = 1000, SENDERS = 100, STEPS = 5000000 };

static const int64_t ASK_TIMEOUT = 5000000000;

/* Tells `first` the value, runs until all is quiet, and returns how long that took. */
static double time_run(actium_runtime *runtime, actium_actor first, int64_t value) {
    double start = wall_nanoseconds();
    must(runtime, actium_tell(runtime, first, 0, value));
    must(runtime, actium_run(runtime));
    return wall_nanoseconds() - start;
}

/* ---- pingpong, ring and step: an integer counts down round a circle ---------------------------
 */

typedef struct {
    actium_actor next;
    int64_t handled;
} relay;

static int32_t pass_on(actium_runtime *runtime, const actium_event *event) {
    relay *self = (relay *)(intptr_t)event->context;
    self->handled++;
    if (event->message.value > 1)
        must(runtime, actium_tell(runtime, self->next, 0, event->message.value - 1));
    return ACTIUM_DONE;
}

static double circle(actium_runtime *runtime, int members, int64_t messages) {
    relay relays[RING] = {{0}};
    for (int i = 0; i < members; i++)
        relays[(i + members - 1) % members].next = spawn_plain(runtime, pass_on, &relays[i]);

    double elapsed = time_run(runtime, relays[members - 1].next, messages);

    for (int i = 0; i < members; i++)
        expect("messages handled", relays[i].handled, (messages + members - 1 - i) / members);
    return elapsed / (double)messages;
}

double bench_pingpong(actium_runtime *runtime, int64_t size) {
    return circle(runtime, 2, size);
}

double bench_ring(actium_runtime *runtime, int64_t size) {
    return circle(runtime, RING, size);
}

/* The size is the number of idle actors. They are made between the two busy ones, so that a search
 * from either end would have to pass them all. */
double bench_step(actium_runtime *runtime, int64_t size) {
    relay oldest = {0};
    relay youngest = {0};
    youngest.next = spawn_plain(runtime, pass_on, &oldest);
    free(spawn_idle(runtime, size));
    oldest.next = spawn_plain(runtime, pass_on, &youngest);
    must(runtime, actium_tell(runtime, oldest.next, 0, STEPS));

    double start = wall_nanoseconds();
    int64_t steps = 0;
    while (must(runtime, actium_step(runtime)))
        steps++;
    double elapsed = wall_nanoseconds() - start;

    expect("steps", steps, STEPS);
    expect("messages handled", oldest.handled + youngest.handled, STEPS);
    return elapsed / STEPS;
}

/* ---- count and fanin: senders share each burst, and the receiver calls for the next -----------
 */

typedef struct {
    actium_actor receiver;
    actium_actor senders[SENDERS];
    int sender_count;
    int share;
    int64_t remaining;
    int64_t sum;
} funnel;

static int32_t send_share(actium_runtime *runtime, const actium_event *event) {
    const funnel *flow = (const funnel *)(intptr_t)event->context;
    for (int value = 1; value <= flow->share; value++)
        must(runtime, actium_tell(runtime, flow->receiver, 0, value));
    return ACTIUM_DONE;
}

static void call_for_burst(actium_runtime *runtime, const funnel *flow) {
    for (int i = 0; i < flow->sender_count; i++)
        must(runtime, actium_tell(runtime, flow->senders[i], 0, 0));
}

static int32_t add_up(actium_runtime *runtime, const actium_event *event) {
    funnel *flow = (funnel *)(intptr_t)event->context;
    flow->sum += event->message.value;
    if (--flow->remaining % BURST == 0 && flow->remaining > 0)
        call_for_burst(runtime, flow);
    return ACTIUM_DONE;
}

static double bursts(actium_runtime *runtime, int sender_count, int64_t messages) {
    expect("size modulo 1000", messages % BURST, 0);
    funnel flow = {.sender_count = sender_count, .share = BURST / sender_count};
    flow.remaining = messages;
    flow.receiver = spawn_plain(runtime, add_up, &flow);
    for (int i = 0; i < sender_count; i++)
        flow.senders[i] = spawn_plain(runtime, send_share, &flow);

    double start = wall_nanoseconds();
    call_for_burst(runtime, &flow);
    must(runtime, actium_run(runtime));
    double elapsed = wall_nanoseconds() - start;

    expect("sum", flow.sum, messages * (flow.share + 1) / 2);
    return elapsed / (double)messages;
}

double bench_count(actium_runtime *runtime, int64_t size) {
    return bursts(runtime, 1, size);
}

double bench_fanin(actium_runtime *runtime, int64_t size) {
    return bursts(runtime, SENDERS, size);
}

/* ---- ask --------------------------------------------------------------------------------------
 */

typedef struct {
    actium_actor server;
    int64_t value;
} client;

static int32_t add_one(actium_runtime *runtime, const actium_event *event) {
    must(runtime, actium_reply(runtime, event->self, 0, event->message.value + 1));
    return ACTIUM_DONE;
}

static int32_t keep_asking(actium_runtime *runtime, const actium_event *event) {
    client *self = (client *)(intptr_t)event->context;
    for (int64_t left = event->message.value; left > 0; left--) {
        actium_event answer;
        actium_future ask = actium_ask(runtime, self->server, 0, self->value, ASK_TIMEOUT);
        must(runtime, actium_wait(runtime, ask, &answer));
        self->value = answer.message.value;
    }
    return ACTIUM_DONE;
}

double bench_ask(actium_runtime *runtime, int64_t size) {
    client state = {.server = spawn_plain(runtime, add_one, NULL)};
    actium_spawn_options options = {.size = sizeof options,
                                    .flags = WITHOUT_HOOKS | ACTIUM_WITH_STACK};
    actium_actor asker = actium_spawn(runtime, keep_asking, (intptr_t)&state, &options);

    double elapsed = time_run(runtime, must(runtime, asker), size);

    expect("last answer", state.value, size);
    return elapsed / (double)size;
}
