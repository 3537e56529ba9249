/* Futures across threads. */
#include "fixture.h"
#include "process.h"
#include "thread.h"

#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

/* Set before any other thread starts. */
static actium_runtime *shared;
static actium_actor receiver;
static actium_future future;

static void open_shared(int kind, actium_callback behavior) {
    shared = fixture_open(kind);
    receiver = SPAWN(shared, behavior, 0, .flags = NO_HOOKS, .mailbox_capacity = 1);
}

static actium_event block_for(actium_future awaited) {
    actium_event result;
    EXPECT_OK(actium_result(shared, EXPECT_HANDLE(awaited), ACTIUM_NEVER, &result));
    return result;
}

static void ask_and_send(int64_t thread) {
    (void)thread;
    for (int round = 0; round < 300; round++) {
        actium_message object = new_object();
        actium_future answer = actium_ask_message(shared, receiver, &object, HOUR);
        EXPECT_EQUAL(block_for(answer).message.value, object.value);
        ledger_return(object.value);
        EXPECT_OK(actium_release(shared, answer));
        actium_future room = actium_send(shared, receiver, &(actium_message){0});
        EXPECT_OK(block_for(room).detail);
        EXPECT_OK(actium_release(shared, room));
    }
}

TEST(ON_ALL, threads_ask_send_and_block_for_the_results) {
    open_shared(kind, echo);
    EXPECT_OK(actium_serve_in_thread(shared));
    on_many_threads(ask_and_send);
    EXPECT_OK(actium_close(shared));
}

TEST(ON_REAL_CLOCKS, blocking_ends_with_its_own_timeout_or_with_the_asks) {
    open_shared(kind, sink);
    EXPECT_OK(actium_serve_in_thread(shared));
    actium_future answer = actium_ask(shared, receiver, 0, 0, ACTIUM_NEVER);
    int64_t began = process_monotonic_time();
    EXPECT_EQUAL(actium_result(shared, answer, 5 * MILLISECOND, NULL), ACTIUM_NOT_SETTLED);
    EXPECT(process_monotonic_time() - began >= 5 * MILLISECOND);
    EXPECT_EQUAL(actium_cancel(shared, answer), 1);
    EXPECT_EQUAL(block_for(answer).detail, ACTIUM_CANCELLED);
    actium_event late = block_for(actium_ask(shared, receiver, 0, 0, MILLISECOND));
    EXPECT_EQUAL(late.detail, ACTIUM_TIMEOUT);
    EXPECT(*late.text);
    EXPECT_OK(actium_close(shared));
}

TEST(ON_REAL_CLOCKS, a_thread_can_block_for_a_future_of_the_runtimes_thread) {
    open_shared(kind, echo);
    actium_future answer = actium_ask(shared, receiver, 0, 42, HOUR);
    EXPECT_OK(actium_serve_in_thread(shared));
    EXPECT_EQUAL(block_for(answer).message.value, 42);
    EXPECT_OK(actium_close(shared));
}

static void resolve_future(int64_t thread) {
    (void)thread;
    actium_message object = new_object();
    EXPECT_OK(actium_resolve(shared, future, &object));
}

TEST(ON_ALL, of_the_threads_that_resolve_a_deferred_one_wins_and_the_rest_are_dead_letters) {
    shared = fixture_open(kind);
    future = actium_deferred(shared);
    EXPECT_OK(actium_serve_in_thread(shared));
    on_many_threads(resolve_future);
    EXPECT_OK(actium_close(shared));
    ledger_return(result_of(shared, future).message.value);
    EXPECT_EQUAL(actium_dead_letter_count(shared), THREADS - 1);
}

static void ask_and_keep(int64_t value) {
    future = EXPECT_HANDLE(actium_ask(shared, receiver, 0, value, HOUR));
}

CALLBACK(wait_for_future) {
    actium_event result;
    EXPECT_OK(actium_wait(runtime, future, &result));
    return probe(runtime, &result);
}

TEST(ON_ALL, another_threads_future_works_on_the_runtimes_thread) {
    open_shared(kind, echo);
    on_another_thread(ask_and_keep, 42);
    EXPECT_HANDLE(actium_spawn_task(shared, wait_for_future, 0, ACTIUM_WITH_STACK));
    EXPECT_OK(actium_run(shared));
    EXPECT_EQUAL(record_at(&seen, 0)->message.value, 42);
}

CALLBACK(shut_down) {
    EXPECT_OK(actium_shutdown(runtime, HOUR));
    return probe(runtime, event);
}

static void ask_with_callback(int64_t value) {
    ask_and_keep(value);
    EXPECT_OK(actium_on_settled(shared, future, shut_down, 0));
    EXPECT_OK(actium_release(shared, future));
}

TEST(ON_ALL, another_thread_wakes_serve_and_hears_of_a_result_by_callback) {
    open_shared(kind, echo);
    struct thread thread;
    thread_start(&thread, ask_with_callback, 42);
    EXPECT_OK(actium_serve(shared));
    thread_join(&thread);
    EXPECT_SEEN(ACTIUM_EVENT_SETTLED);
    EXPECT_EQUAL(record_at(&seen, 0)->message.value, 42);
}

static atomic_int busy_threads;

static void block_until_closed(int64_t unused) {
    (void)unused;
    actium_event result;
    busy_threads++;
    int32_t status = actium_result(shared, future, ACTIUM_NEVER, &result);
    EXPECT(status == ACTIUM_CLOSED || (status == ACTIUM_OK && result.detail < 0));
    EXPECT_OK(actium_unhold(shared));
}

TEST(ON_ALL, a_blocked_thread_wakes_when_the_runtime_goes) {
    shared = fixture_open(kind);
    future = actium_deferred(shared);
    EXPECT_OK(actium_hold(shared));
    struct thread thread;
    thread_start(&thread, block_until_closed, 0);
    while (!busy_threads)
        sched_yield();
    EXPECT_OK(actium_run_for(shared, 2 * MILLISECOND));
    fixture_destroy();
    thread_join(&thread);
}

TEST(ON_ALL, a_thread_that_only_asks_learns_that_a_future_has_settled) {
    shared = fixture_open(kind);
    future = actium_deferred(shared);
    EXPECT_OK(actium_resolve(shared, future, NULL));
    EXPECT_OK(actium_serve_in_thread(shared));
    int64_t began = process_monotonic_time();
    while (actium_result(shared, future, 0, NULL) == ACTIUM_NOT_SETTLED) {
        EXPECT(process_monotonic_time() - began < 5 * SECOND);
        usleep(1000);
    }
    EXPECT_OK(actium_close(shared));
}

static void expect_success(int64_t unused) {
    (void)unused;
    EXPECT_OK(block_for(future).detail);
}

TEST(ON_ALL, a_thread_can_read_a_result_after_the_system_has_shut_down) {
    shared = fixture_open(kind);
    future = actium_spawn_task(shared, shut_down, 0, 0);
    EXPECT_OK(actium_serve(shared));
    on_another_thread(expect_success, 0);
}

static void retain_future(int64_t unused) {
    (void)unused;
    EXPECT_OK(actium_retain(shared, future));
}

TEST(ON_ALL, a_reference_that_another_thread_took_outlasts_the_first) {
    shared = fixture_open(kind);
    future = actium_deferred(shared);
    on_another_thread(retain_future, 0);
    EXPECT_OK(actium_release(shared, future));
    EXPECT_OK(actium_run(shared));
    EXPECT_OK(actium_resolve(shared, future, NULL));
}
