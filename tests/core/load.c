/* Large numbers. They are a tenth of their size or less unless ACTIUM_FULL=1. */
#include "fixture.h"
#include "process.h"

#include <stdlib.h>

static int64_t handled;

CALLBACK(count) {
    handled++;
    return ACTIUM_DONE;
}

static void live_and_stop(actium_runtime *runtime, actium_actor *actors, int64_t size) {
    handled = 0;
    for (int64_t at = 0; at < size; at++)
        actors[at] = SPAWN(runtime, count, 0, .flags = NO_HOOKS);
    EXPECT_EQUAL(actium_children(runtime, 0, NULL, 0), size);
    for (int64_t at = 0; at < size; at++)
        EXPECT_OK(actium_tell(runtime, actors[at], 0, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(handled, size);
    for (int64_t at = 0; at < size; at++)
        EXPECT_OK(actium_stop(runtime, actors[at]));
}

/* A sanitizer holds freed memory back, so the process's size says nothing there. */
static void expect_growth_under(int64_t since, int64_t bytes) {
    EXPECT(WITH_SANITIZER || process_resident_bytes() - since < bytes);
}

TEST(ON_ALL, a_million_actors_live_at_once_and_their_memory_is_reused) {
    int64_t size = suite_size(100000, 1000000);
    actium_runtime *runtime = fixture_open(kind);
    actium_actor *actors = malloc((size_t)size * sizeof *actors);
    EXPECT(actors);
    int64_t before = process_resident_bytes();
    live_and_stop(runtime, actors, size);
    expect_growth_under(before, size * 400);
    before = process_resident_bytes();
    for (int round = 0; round < 3; round++)
        live_and_stop(runtime, actors, size);
    expect_growth_under(before, size * 8);
    free(actors);
}

static int64_t suspended;

CALLBACK(await_by_hand) {
    if (event->type == ACTIUM_EVENT_RESUME)
        return count(runtime, event);
    suspended++;
    EXPECT_OK(actium_await(runtime, event->context));
    return ACTIUM_PENDING;
}

CALLBACK(wait_on_stack) {
    suspended++;
    EXPECT_OK(actium_retain(runtime, event->context));
    EXPECT_OK(actium_wait(runtime, event->context, NULL));
    return count(runtime, event);
}

static void suspend_all(int kind, actium_callback behavior, int64_t flags, int64_t size) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future gate = actium_deferred(runtime);
    for (int64_t at = 0; at < size; at++)
        EXPECT_OK(actium_tell(runtime, SPAWN(runtime, behavior, gate, .flags = flags), 0, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_DEADLOCK);
    EXPECT_EQUAL(suspended, size);
    EXPECT_EQUAL(handled, 0);
    EXPECT_OK(actium_resolve(runtime, gate, NULL));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(handled, size);
}

TEST(ON_ALL, a_hundred_thousand_handlers_are_suspended_at_once_by_hand) {
    suspend_all(kind, await_by_hand, NO_HOOKS, 100000);
}

TEST(ON_ALL, a_hundred_thousand_handlers_are_suspended_at_once_on_stacks) {
    suspend_all(kind, wait_on_stack, NO_HOOKS | ACTIUM_WITH_STACK, suite_size(2000, 100000));
}

CALLBACK(keep_sender) {
    EXPECT(actium_sender(runtime, event->self) > 0);
    return ACTIUM_DONE;
}

/* Makes one of each thing that must leave no memory behind. */
static void churn(actium_runtime *runtime, actium_actor replier, actium_actor keeper) {
    actium_actor passing = SPAWN(runtime, sink, 0, .name = "passing",
                                 .supervision = SUPERVISION(.directive = ACTIUM_RESUME));
    EXPECT_OK(actium_watch(runtime, passing, replier));
    EXPECT_OK(actium_watch(runtime, replier, passing));
    EXPECT_OK(actium_set_receive_timeout(runtime, passing, HOUR));
    EXPECT_OK(actium_start_timer(runtime, passing, "k", 1, &(actium_message){0}, HOUR, HOUR));
    EXPECT_EQUAL(actium_cancel(runtime, actium_schedule_once(runtime, HOUR, sink, 0)), 1);
    EXPECT_OK(actium_release(runtime, actium_spawn_task(runtime, sink, 0, 0)));
    EXPECT_OK(actium_release(runtime, actium_ask(runtime, replier, 0, 0, HOUR)));
    actium_future unanswered = actium_ask(runtime, keeper, 0, 0, HOUR);
    EXPECT_EQUAL(actium_drain(runtime, 0) > 0, true);
    EXPECT_EQUAL(actium_cancel(runtime, unanswered), 1);
    EXPECT_OK(actium_release(runtime, unanswered));
    EXPECT_OK(actium_tell(runtime, passing, 0, 0));
    EXPECT_OK(actium_stop(runtime, passing));
}

TEST(ON_STEP, asks_tasks_timers_watches_and_dead_letters_leave_no_memory_behind) {
    int64_t size = suite_size(100000, 2000000);
    actium_runtime *runtime = fixture_open(kind);
    actium_actor replier = SPAWN(runtime, echo, 0, .flags = 0);
    actium_actor keeper = SPAWN(runtime, keep_sender, 0, .flags = NO_HOOKS);
    for (int round = 0; round < 5000; round++)
        churn(runtime, replier, keeper);
    int64_t before = process_resident_bytes();
    for (int64_t round = 0; round < size; round++)
        churn(runtime, replier, keeper);
    expect_growth_under(before, 512 * 1024);
}

/* These would take hours if any step of them walked a list of all the others. */
TEST(ON_STEP, watches_and_keyed_timers_scale_on_one_actor) {
    int64_t size = suite_size(100000, 1000000);
    actium_runtime *runtime = fixture_open(kind);
    actium_actor hub = SPAWN(runtime, count, 0, .flags = NO_HOOKS);
    actium_actor parent = SPAWN(runtime, sink, 0, .flags = NO_HOOKS);
    for (int64_t at = 0; at < size; at++) {
        actium_actor child = SPAWN(runtime, sink, 0, .flags = NO_HOOKS, .parent = parent);
        EXPECT_OK(actium_watch(runtime, hub, child));
        EXPECT_OK(actium_watch(runtime, child, hub));
        EXPECT_OK(actium_start_timer(runtime, hub, (const char *)&at, sizeof at,
                                     &(actium_message){0}, SECOND, 0));
    }
    EXPECT_OK(actium_advance_time(runtime, SECOND));
    for (int64_t at = size - 1; at >= 0; at -= 2)
        EXPECT_OK(actium_cancel_timer(runtime, hub, (const char *)&at, sizeof at));
    EXPECT_OK(actium_stop(runtime, parent));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(handled, size + size / 2);
}

TEST(ON_STEP, waiting_senders_and_open_asks_scale_on_one_actor) {
    int64_t size = suite_size(100000, 1000000);
    actium_runtime *runtime = fixture_open(kind);
    actium_actor narrow = SPAWN(runtime, count, 0, .flags = NO_HOOKS, .mailbox_capacity = 1);
    actium_actor silent = SPAWN(runtime, sink, 0, .flags = NO_HOOKS);
    for (int64_t at = 0; at < size; at++) {
        EXPECT_OK(actium_release(runtime, actium_send(runtime, narrow, &(actium_message){0})));
        actium_cancel(runtime, actium_send(runtime, narrow, &(actium_message){0}));
        EXPECT_OK(actium_release(runtime, actium_ask(runtime, silent, 0, 0, HOUR - at)));
    }
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(handled, size);
}

TEST(ON_STEP, a_restart_costs_the_same_however_much_mail_is_queued) {
    int64_t size = suite_size(200000, 1000000);
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor =
        SPAWN(runtime, bomb, 0, .supervision = SUPERVISION(.max_restarts = INT64_MAX));
    for (int64_t at = 0; at < size; at++)
        EXPECT_OK(actium_release(runtime, actium_ask(runtime, actor, 0, 0, ACTIUM_NEVER)));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(actium_failure_count(runtime), size);
}
