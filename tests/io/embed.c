/* A runtime inside another event loop. The loop here is a poll() of the one descriptor, so a
 * wake-up that the runtime misses is a test that fails. */
#include "wire.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

enum { PATIENCE_IN_MILLISECONDS = 20000 };

static int descriptor;

static actium_runtime *embed(actium_runtime *runtime) {
    descriptor = (int)EXPECT_HANDLE(actium_embed(runtime, 0));
    return runtime;
}

static bool is_readable(int milliseconds) {
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, milliseconds) == 1;
}

static int64_t poll_when_due(actium_runtime *runtime, int64_t goal, int64_t until) {
    EXPECT(is_readable(PATIENCE_IN_MILLISECONDS));
    return actium_poll(runtime, goal, until);
}

static int64_t loop(actium_runtime *runtime, int64_t goal, int64_t until) {
    int64_t progress = actium_poll(runtime, goal, until);
    while (progress == ACTIUM_POLL_WAIT || progress == ACTIUM_POLL_AGAIN)
        progress = poll_when_due(runtime, goal, until);
    return progress;
}

/* Serves until it has seen that many events, and has gone quiet. */
static void serve_until_seen(actium_runtime *runtime, int64_t count) {
    for (int polls = 0; seen.count < count || is_readable(0); polls++) {
        EXPECT(polls < 1000);
        EXPECT(poll_when_due(runtime, ACTIUM_GOAL_SERVE, ACTIUM_NEVER) >= 0);
    }
    EXPECT_EQUAL(seen.count, count);
}

TEST(ON_ALL, the_descriptor_is_quiet_until_a_call_of_the_hosts_makes_work) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, probe, 0, .flags = NO_HOOKS);
    actium_future futures[] = {actium_deferred(runtime), actium_deferred(runtime)};
    for (int at = 0; at < 2; at++)
        EXPECT_OK(actium_on_settled(runtime, futures[at], probe, 0));
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    serve_until_seen(embed(runtime), 1);
    EXPECT(!is_readable(20));
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    serve_until_seen(runtime, 2);
    EXPECT_OK(actium_defer(runtime, probe, 0));
    serve_until_seen(runtime, 3);
    EXPECT_HANDLE(actium_schedule_once(runtime, 2 * MILLISECOND, probe, 0));
    serve_until_seen(runtime, 4);
    EXPECT_OK(actium_resolve(runtime, futures[0], NULL));
    serve_until_seen(runtime, 5);
    EXPECT_EQUAL(actium_cancel(runtime, futures[1]), 1);
    serve_until_seen(runtime, 6);
    actium_actor watched = SPAWN(runtime, sink, 0, .flags = 0);
    EXPECT_OK(actium_watch(runtime, actor, watched));
    serve_until_seen(runtime, 6);
    EXPECT_OK(actium_stop(runtime, watched));
    serve_until_seen(runtime, 7);
    EXPECT_OK(actium_shutdown(runtime, SECOND));
    EXPECT(is_readable(0));
    EXPECT_EQUAL(loop(runtime, ACTIUM_GOAL_SERVE, ACTIUM_NEVER), ACTIUM_POLL_DONE);
}

TEST(ON_ALL, a_release_that_is_due_makes_the_descriptor_readable) {
    actium_runtime *runtime = embed(fixture_open(kind));
    actium_future deferred = actium_deferred(runtime);
    actium_message object = new_object();
    EXPECT_OK(actium_resolve(runtime, deferred, &object));
    serve_until_seen(runtime, 0);
    EXPECT_OK(actium_release(runtime, deferred));
    serve_until_seen(runtime, 0);
    EXPECT_EQUAL(ledger_count_out(), 0);
}

static actium_actor receiver;

static void *tell_from_thread(void *runtime) {
    EXPECT_OK(actium_tell(runtime, receiver, 0, 0));
    return NULL;
}

static int64_t do_nothing(int64_t context) {
    return context;
}

static void expect_wake_ups_from_outside(actium_runtime *runtime, int64_t flags) {
    receiver = SPAWN(runtime, probe, 0, .flags = NO_HOOKS);
    EXPECT_OK(actium_on_settled(runtime, actium_signal(runtime, SIGUSR1), probe, 0));
    descriptor = actium_embed(runtime, flags);
    for (int64_t count = 1; count <= 3; count++) {
        if (count == 3)
            EXPECT_OK(actium_on_settled(runtime, actium_run_blocking(runtime, do_nothing, 0, 0),
                                        probe, 0));
        while (actium_poll(runtime, ACTIUM_GOAL_SERVE, ACTIUM_NEVER) == ACTIUM_POLL_AGAIN)
            continue;
        pthread_t thread;
        if (count == 1)
            EXPECT(pthread_create(&thread, NULL, tell_from_thread, runtime) == 0 &&
                   pthread_join(thread, NULL) == 0);
        if (count == 2)
            EXPECT_OK(raise(SIGUSR1));
        serve_until_seen(runtime, count);
    }
}

TEST(ON_ALL, threads_signals_and_blocking_work_make_the_descriptor_readable) {
    expect_wake_ups_from_outside(fixture_open(kind), 0);
}

TEST(ON_ALL, they_do_so_for_a_host_that_polls_after_its_own_calls_too) {
    expect_wake_ups_from_outside(fixture_open(kind), ACTIUM_HOST_POLLS);
}

TEST(ON_REAL_CLOCKS, a_socket_makes_the_descriptor_readable) {
    struct wire wire = wire_listen(kind);
    actium_actor actor = SPAWN(wire.runtime, probe, 0, .flags = NO_HOOKS);
    EXPECT_OK(actium_deliver(wire.runtime, wire.listener, actor));
    serve_until_seen(embed(wire.runtime), 0);
    int client = wire_dial_by_hand(&wire);
    serve_until_seen(wire.runtime, 1);
    EXPECT_OK(actium_deliver(wire.runtime, record_at(&seen, 0)->message.value, actor));
    serve_until_seen(wire.runtime, 1);
    EXPECT_EQUAL(write(client, "x", 1), 1);
    serve_until_seen(wire.runtime, 2);
}

CALLBACK(spin) {
    return actium_tell(runtime, event->self, 0, 0);
}

TEST(ON_ALL, a_poll_returns_although_mail_never_ends) {
    actium_runtime *runtime = embed(fixture_open(kind));
    EXPECT_OK(actium_tell(runtime, SPAWN(runtime, spin, 0, .flags = NO_HOOKS), 0, 0));
    for (int polls = 0; polls < 5; polls++)
        EXPECT_EQUAL(poll_when_due(runtime, ACTIUM_GOAL_RUN, ACTIUM_NEVER), ACTIUM_POLL_AGAIN);
}

CALLBACK(wait_for_context) {
    EXPECT_EQUAL(actium_poll(runtime, ACTIUM_GOAL_RUN, ACTIUM_NEVER), ACTIUM_INVALID_STATE);
    if (actium_wait(runtime, event->context, NULL) != ACTIUM_OK)
        return ACTIUM_DONE;
    return actium_fail(runtime, 0, "boom");
}

TEST(ON_ALL, polls_end_as_the_call_that_they_stand_for_would) {
    actium_runtime *runtime = embed(fixture_open(kind));
    actium_future gate = actium_deferred(runtime);
    EXPECT_HANDLE(actium_schedule_once(runtime, 2 * MILLISECOND, probe, 0));
    EXPECT_EQUAL(loop(runtime, ACTIUM_GOAL_RUN, ACTIUM_NEVER), ACTIUM_POLL_DONE);
    EXPECT_SEEN(ACTIUM_EVENT_TIMER);
    EXPECT_HANDLE(actium_spawn_task(runtime, wait_for_context, gate, ACTIUM_WITH_STACK));
    EXPECT_EQUAL(loop(runtime, ACTIUM_GOAL_RUN, ACTIUM_NEVER), ACTIUM_DEADLOCK);
    int64_t until = actium_now(runtime) + 3 * MILLISECOND;
    EXPECT_EQUAL(loop(runtime, ACTIUM_GOAL_SERVE, until), ACTIUM_POLL_DONE);
    EXPECT(actium_now(runtime) >= until);
    EXPECT_OK(actium_resolve(runtime, gate, NULL));
    EXPECT_EQUAL(loop(runtime, ACTIUM_GOAL_RUN, ACTIUM_NEVER), ACTIUM_USER_ERROR);
    actium_actor actor = SPAWN(runtime, sink, 0, .flags = 0);
    EXPECT_EQUAL(loop(runtime, ACTIUM_GOAL_CLOSE, ACTIUM_NEVER), ACTIUM_POLL_DONE);
    EXPECT_EQUAL(actium_is_alive(runtime, actor), 0);
}

TEST(ON_ALL, an_earlier_timer_wakes_a_loop_that_waits_for_a_later_one) {
    actium_runtime *runtime = embed(fixture_open(kind));
    actium_future host_work = kind == ACTIUM_RUNTIME_STEP ? actium_host_deferred(runtime) : 0;
    actium_timer late = actium_schedule_once(runtime, HOUR, sink, 0);
    serve_until_seen(runtime, 0);
    EXPECT_HANDLE(actium_schedule_once(runtime, MILLISECOND, probe, 0));
    if (host_work)
        EXPECT(actium_cancel(runtime, late) == 1 && actium_cancel(runtime, host_work) == 1);
    serve_until_seen(runtime, 1);
    EXPECT(actium_now(runtime) < HOUR);
}

TEST(ON_STEP, virtual_time_jumps_only_in_a_poll_with_nothing_else_to_do_and_to_one_deadline) {
    actium_runtime *runtime = embed(fixture_open(kind));
    EXPECT_HANDLE(actium_schedule_repeatedly(runtime, SECOND, SECOND, probe, 0));
    EXPECT_OK(actium_defer(runtime, sink, 0));
    for (int polls = 0; polls < 3; polls++) {
        EXPECT_EQUAL(actium_poll(runtime, ACTIUM_GOAL_RUN, ACTIUM_NEVER), ACTIUM_POLL_AGAIN);
        EXPECT_EQUAL(actium_now(runtime), polls * SECOND);
    }
    EXPECT_HANDLE(actium_host_deferred(runtime));
    EXPECT_EQUAL(actium_poll(runtime, ACTIUM_GOAL_RUN, ACTIUM_NEVER), ACTIUM_POLL_WAIT);
    EXPECT_EQUAL(actium_now(runtime), 2 * SECOND);
}

TEST(ON_STEP, polls_of_endless_mail_end_in_a_livelock_on_step) {
    actium_runtime *runtime = embed(fixture_open(kind));
    EXPECT_OK(actium_tell(runtime, SPAWN(runtime, spin, 0, .flags = NO_HOOKS), 0, 0));
    EXPECT_EQUAL(loop(runtime, ACTIUM_GOAL_RUN, ACTIUM_NEVER), ACTIUM_LIVELOCK);
}
