/* Bugs in which something changes between two steps that were meant to be one. */
#include "classic.h"

static const char *run_two_tasks(actium_runtime *runtime, actium_callback first,
                                 actium_callback second) {
    start_task(runtime, first, 0);
    start_task(runtime, second, 1);
    return run(runtime);
}

HANDLER(increment) {
    if (repaired)
        ask(runtime, world.actors[0], ADD, 1);
    else
        ask(runtime, world.actors[0], SET, ask(runtime, world.actors[0], GET, 0) + 1);
    return ACTIUM_DONE;
}

static const char *lost_update(actium_runtime *runtime) {
    world.actors[0] = spawn(runtime, cell, 0);
    for (int tasks = 0; tasks < 3; tasks++)
        start_task(runtime, increment, 0);
    return run_and_expect(runtime, 0, 3, "an increment was lost");
}

HANDLER(guarded_account) {
    bool overdraws = event->message.tag == ADD && world.values[0] + event->message.value < 0;
    return overdraws ? answer(runtime, event, world.values[0]) : cell(runtime, event);
}

HANDLER(withdraw) {
    if (ask(runtime, world.actors[0], GET, 0) >= 70)
        ask(runtime, world.actors[0], ADD, -70);
    return ACTIUM_DONE;
}

HANDLER(never_overdrawn) {
    return world.values[0] < 0 ? actium_fail(runtime, 0, "overdrawn") : ACTIUM_DONE;
}

static const char *check_then_act(actium_runtime *runtime) {
    world.values[0] = 100;
    world.actors[0] = spawn(runtime, repaired ? guarded_account : cell, 0);
    actium_add_invariant(runtime, never_overdrawn, 0);
    return run_two_tasks(runtime, withdraw, withdraw);
}

/* GO moves money between two accounts, and GET audits them. One teller does one thing at a time. */
HANDLER(teller) {
    if (event->message.tag == GO) {
        ask(runtime, world.actors[0], ADD, -10);
        ask(runtime, world.actors[1], ADD, 10);
    } else {
        world.values[2] = ask(runtime, world.actors[0], GET, 0);
        world.values[2] += ask(runtime, world.actors[1], GET, 0);
    }
    return ACTIUM_DONE;
}

static const char *torn_read(actium_runtime *runtime) {
    for (int at = 0; at < 2; at++) {
        world.values[at] = 50;
        world.actors[at] = spawn(runtime, cell, at);
    }
    actium_actor mover = spawn(runtime, teller, 0);
    actium_tell(runtime, mover, GO, 0);
    actium_tell(runtime, repaired ? mover : spawn(runtime, teller, 0), GET, 0);
    return run_and_expect(runtime, 2, 100, "the audit saw half a transfer");
}

/* Values are versions. RESET invalidates, and names the version that has been written. */
HANDLER(cache) {
    int64_t version = event->message.value;
    if (event->message.tag == RESET) {
        world.values[1] = 0;
        world.values[2] = version;
    } else if (!repaired || version >= world.values[2]) {
        world.values[1] = version;
    }
    return ACTIUM_DONE;
}

HANDLER(fill_cache) {
    return actium_tell(runtime, world.actors[1], SET, ask(runtime, world.actors[0], GET, 0));
}

HANDLER(write_through) {
    return actium_tell(runtime, world.actors[1], RESET, ask(runtime, world.actors[0], ADD, 1));
}

static const char *stale_cache(actium_runtime *runtime) {
    world.values[0] = 1;
    world.actors[0] = spawn(runtime, cell, 0);
    world.actors[1] = spawn(runtime, cache, 0);
    const char *failure = run_two_tasks(runtime, fill_cache, write_through);
    return failure || world.values[1] != 1 ? failure : "the cache keeps the old version";
}

/* JOIN waits for the next item. The repair looks at the queue again first. */
HANDLER(queue) {
    if (event->message.tag == JOIN && !(repaired && world.values[0])) {
        world.senders[0] = actium_sender(runtime, event->self);
        return ACTIUM_DONE;
    }
    if (event->message.tag == ADD && world.senders[0])
        actium_tell(runtime, world.senders[0], DONE, 0);
    world.values[0] += event->message.tag == ADD;
    return answer(runtime, event, world.values[0]);
}

HANDLER(consume) {
    if (ask(runtime, world.actors[0], GET, 0) == 0)
        ask(runtime, world.actors[0], JOIN, 0);
    return ACTIUM_DONE;
}

HANDLER(produce) {
    ask(runtime, world.actors[0], ADD, 1);
    return ACTIUM_DONE;
}

static const char *lost_wake_up(actium_runtime *runtime) {
    world.actors[0] = spawn(runtime, queue, 0);
    return run_two_tasks(runtime, consume, produce);
}

/* JOIN subscribes the replica to each later ADD, and answers with the value so far. */
HANDLER(topic) {
    if (event->message.tag == JOIN) {
        world.senders[0] = world.actors[1];
        return answer(runtime, event, world.values[0]);
    }
    if (event->message.tag == ADD && world.senders[0])
        actium_tell(runtime, world.senders[0], ADD, 1);
    return cell(runtime, event);
}

HANDLER(replica) {
    if (event->message.tag == ADD) {
        world.values[1]++;
        return ACTIUM_DONE;
    }
    world.values[1] = ask(runtime, world.actors[0], repaired ? JOIN : GET, 0);
    if (!repaired)
        ask(runtime, world.actors[0], JOIN, 0);
    return ACTIUM_DONE;
}

static const char *gap_before_subscribing(actium_runtime *runtime) {
    world.actors[0] = spawn(runtime, topic, 0);
    world.actors[1] = spawn(runtime, replica, 0);
    actium_tell(runtime, world.actors[1], GO, 0);
    for (int tasks = 0; tasks < 2; tasks++)
        start_task(runtime, produce, 0);
    return run_and_expect(runtime, 1, 2, "the replica missed an update");
}

/* A voter refuses once it has heard of a leader. The repair refuses once it has voted. */
HANDLER(voter) {
    int64_t *is_taken = &world.values[1 + event->context];
    bool grants = event->message.tag == GET && !*is_taken;
    *is_taken |= repaired || event->message.tag == SET;
    return event->message.tag == GET ? answer(runtime, event, grants) : ACTIUM_DONE;
}

HANDLER(stand_for_election) {
    int64_t votes = 0;
    for (int at = 0; at < 3; at++)
        votes += ask(runtime, world.actors[at], GET, 0);
    world.values[0] += votes >= 2;
    for (int at = 0; at < 3 && votes >= 2; at++)
        actium_tell(runtime, world.actors[at], SET, 0);
    return ACTIUM_DONE;
}

static const char *two_leaders(actium_runtime *runtime) {
    for (int at = 0; at < 3; at++)
        world.actors[at] = spawn(runtime, voter, at);
    const char *failure = run_two_tasks(runtime, stand_for_election, stand_for_election);
    return failure || world.values[0] < 2 ? failure : "two leaders were elected";
}

const struct classic race_classics[] = {
    {"lost update across an await", lost_update, 0},
    {"check, then act", check_then_act, 0},
    {"audit in the middle of a transfer", torn_read, 0},
    {"stale cache fill", stale_cache, 0},
    {"lost wake-up", lost_wake_up, 0},
    {"gap between snapshot and subscription", gap_before_subscribing, 0},
    {"two leaders", two_leaders, 0},
    {NULL, NULL, 0},
};
