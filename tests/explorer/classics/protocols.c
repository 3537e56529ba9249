/* Bugs in which an actor counts on an order that nothing promises. */
#include "classic.h"

HANDLER(tell_go) {
    return actium_tell(runtime, world.actors[event->context], GO, 0);
}

/* At GO each partner calls the other. The repair has the second one tell, and not wait. */
HANDLER(partner) {
    actium_actor other = world.actors[1 - event->context];
    if (event->message.tag != GO)
        return event->message.tag == GET ? answer(runtime, event, 0) : ACTIUM_DONE;
    if (repaired && event->context == 1)
        return actium_tell(runtime, other, SET, 0);
    world.values[0] += ask(runtime, other, GET, 0) == ACTIUM_DEADLOCK;
    return ACTIUM_DONE;
}

static const char *ask_circle(actium_runtime *runtime) {
    for (int at = 0; at < 2; at++)
        world.actors[at] = spawn(runtime, partner, at);
    for (int at = 0; at < 2; at++)
        start_task(runtime, tell_go, at);
    return run_and_expect(runtime, 0, 0, "the partners waited for each other");
}

/* GET takes the fork, waiting in the stash while it is held, and RESET puts it down. */
HANDLER(table_fork) {
    int64_t *is_held = &world.values[event->context];
    if (event->message.tag == GET && *is_held)
        return actium_stash(runtime, event->self, NULL);
    *is_held = event->message.tag == GET;
    return *is_held ? answer(runtime, event, 0) : actium_unstash_all(runtime, event->self);
}

HANDLER(philosopher) {
    actium_actor forks[] = {world.actors[event->context], world.actors[(event->context + 1) % 3]};
    int first = repaired && event->context == 2;
    if (ask(runtime, forks[first], GET, 0) < 0 || ask(runtime, forks[!first], GET, 0) < 0)
        return ACTIUM_DONE;
    actium_tell(runtime, forks[0], RESET, 0);
    return actium_tell(runtime, forks[1], RESET, 0);
}

static const char *dining_philosophers(actium_runtime *runtime) {
    for (int at = 0; at < 3; at++)
        world.actors[at] = spawn(runtime, table_fork, at);
    for (int at = 0; at < 3; at++)
        start_task(runtime, philosopher, at);
    return run(runtime);
}

HANDLER(needs_settings) {
    if (event->message.tag == SET) {
        world.values[1] = event->message.value;
        return actium_unstash_all(runtime, event->self);
    }
    if (repaired && !world.values[1])
        return actium_stash(runtime, event->self, NULL);
    world.values[0] = 6 * world.values[1];
    return ACTIUM_DONE;
}

HANDLER(load_settings) {
    return actium_tell(runtime, world.actors[0], SET, 7);
}

static const char *use_before_set_up(actium_runtime *runtime) {
    world.actors[0] = spawn(runtime, needs_settings, 0);
    start_task(runtime, load_settings, 0);
    start_task(runtime, tell_go, 0);
    return run_and_expect(runtime, 0, 42, "a job ran without its settings");
}

/* It takes the last worker's report for the last report. The repair counts them. */
HANDLER(collector) {
    world.values[0]++;
    bool is_complete = repaired ? world.values[0] == 4 : event->message.value == 3;
    return is_complete ? (int32_t)actium_stop(runtime, event->self) : ACTIUM_DONE;
}

HANDLER(report) {
    return actium_tell(runtime, world.actors[0], DONE, event->context);
}

static const char *early_stop(actium_runtime *runtime) {
    world.actors[0] = spawn(runtime, collector, 0);
    for (int at = 0; at < 4; at++)
        actium_tell(runtime, spawn(runtime, report, at), GO, 0);
    return run_and_expect(runtime, 0, 4, "a report came after the collector had stopped");
}

/* It acknowledges a write that is only in its instance's buffer, and flushes that at GO. */
HANDLER(journal) {
    int64_t *buffered = &world.values[1];
    if (event->type == ACTIUM_EVENT_START)
        *buffered = 0;
    if (event->type != ACTIUM_EVENT_MESSAGE)
        return ACTIUM_DONE;
    if (event->message.tag == POISON)
        return actium_fail(runtime, 0, "poison");
    *buffered += event->message.tag == ADD;
    if (repaired || event->message.tag == GO) {
        world.values[0] += *buffered;
        *buffered = 0;
    }
    if (event->message.tag == GO)
        return ACTIUM_DONE;
    actium_tell(runtime, event->self, GO, 0);
    return answer(runtime, event, 0);
}

HANDLER(append_or_poison) {
    ask(runtime, world.actors[0], event->context ? POISON : ADD, 0);
    return ACTIUM_DONE;
}

static const char *acknowledged_write_lost_in_a_restart(actium_runtime *runtime) {
    world.actors[0] = spawn(runtime, journal, 0);
    for (int at = 0; at < 2; at++)
        start_task(runtime, append_or_poison, at);
    return run_and_expect(runtime, 0, 1, "an acknowledged write was lost");
}

HANDLER(save_at_stop) {
    if (event->type == ACTIUM_EVENT_STOP)
        ask(runtime, world.actors[0], ADD, 1);
    return ACTIUM_DONE;
}

static actium_actor spawn_session(actium_runtime *runtime) {
    actium_spawn_options options = {sizeof options, ACTIUM_WITH_STACK, .name = "s", .name_size = 1};
    return actium_spawn(runtime, save_at_stop, 0, &options);
}

/* It takes a round trip to the store as proof that the old session has gone. The repair watches. */
HANDLER(replace_session) {
    if (event->type == ACTIUM_EVENT_MESSAGE) {
        actium_stop(runtime, world.actors[1]);
        if (repaired)
            return actium_watch(runtime, event->self, world.actors[1]);
        ask(runtime, world.actors[0], GET, 0);
    }
    world.values[1] = spawn_session(runtime) > 0;
    return ACTIUM_DONE;
}

static const char *name_not_yet_free(actium_runtime *runtime) {
    world.actors[0] = spawn(runtime, cell, 0);
    world.actors[1] = spawn_session(runtime);
    actium_tell(runtime, spawn(runtime, replace_session, 0), GO, 0);
    return run_and_expect(runtime, 1, 1, "the name was still taken");
}

enum { ITEMS = 200, ROOM = 150 };

HANDLER(count_items) {
    world.values[0]++;
    return ACTIUM_DONE;
}

HANDLER(pump) {
    if (repaired)
        actium_wait(runtime, actium_send(runtime, world.actors[0], &event->message), NULL);
    else
        actium_tell_message(runtime, world.actors[0], &event->message);
    return ++world.values[1] < ITEMS ? actium_tell(runtime, event->self, GO, 0) : ACTIUM_DONE;
}

/* Only a consumer that lags for 150 turns on end shows this. Uniform choices never do that. */
static const char *no_backpressure(actium_runtime *runtime) {
    actium_spawn_options options = {sizeof options,
                                    ACTIUM_SKIP_FIRST_START | ACTIUM_SKIP_STOP | ACTIUM_SKIP_FREE,
                                    .mailbox_capacity = ROOM};
    world.actors[0] = actium_spawn(runtime, count_items, 0, &options);
    actium_tell(runtime, spawn(runtime, pump, 0), GO, 0);
    return run_and_expect(runtime, 0, ITEMS, "a full mailbox refused an item");
}

const struct classic protocol_classics[] = {
    {"ask circle", ask_circle, 0},
    {"dining philosophers", dining_philosophers, 0},
    {"use before set-up", use_before_set_up, 0},
    {"stop before the last report", early_stop, 0},
    {"acknowledged write lost in a restart", acknowledged_write_lost_in_a_restart, 0},
    {"name reused before its owner has gone", name_not_yet_free, 0},
    {"no backpressure on a lagging consumer", no_backpressure, 0},
    {NULL, NULL, 0},
};
