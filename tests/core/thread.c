/* What other threads may do with a runtime, and what they may not. */
#include "thread.h"
#include "fixture.h"

#include <sched.h>
#include <stdatomic.h>

enum { WAITING_LIMIT = 65536 };

/* Set before any other thread starts. */
static actium_runtime *shared;
static actium_actor receiver;
static actium_future future;

static void open_shared(int kind, actium_callback behavior, int64_t capacity, int64_t overflow) {
    shared = fixture_open(kind);
    receiver = SPAWN(shared, behavior, 0, .flags = NO_HOOKS, .mailbox_capacity = capacity,
                     .overflow = overflow);
}

static void call_what_is_forbidden(int64_t timer) {
    EXPECT_EQUAL(actium_spawn(shared, sink, 0, NULL), ACTIUM_WRONG_THREAD);
    EXPECT_EQUAL(actium_stop(shared, receiver), ACTIUM_WRONG_THREAD);
    EXPECT_EQUAL(actium_run(shared), ACTIUM_WRONG_THREAD);
    EXPECT_EQUAL(actium_cancel(shared, timer), ACTIUM_WRONG_THREAD);
    EXPECT_EQUAL(actium_close(shared), ACTIUM_WRONG_THREAD);
    EXPECT_EQUAL(actium_destroy(shared), ACTIUM_WRONG_THREAD);
    EXPECT_EQUAL(actium_adopt(shared), ACTIUM_WRONG_THREAD);
    EXPECT_TEXT(actium_explain(shared, ACTIUM_WRONG_THREAD), "thread");
}

TEST(ON_ALL, other_calls_from_another_thread_are_errors) {
    open_shared(kind, sink, 0, 0);
    on_another_thread(call_what_is_forbidden, actium_schedule_once(shared, HOUR, sink, 0));
    EXPECT_EQUAL(actium_is_alive(shared, receiver), 1);
}

static int64_t next_from[THREADS];

CALLBACK(expect_order) {
    EXPECT_EQUAL(event->message.value, next_from[event->message.tag]++);
    EXPECT_EQUAL(actium_sender(runtime, event->self), 0);
    return ACTIUM_DONE;
}

static void tell_in_order(int64_t thread) {
    for (int64_t value = 0; value < 10000; value++)
        EXPECT_OK(actium_tell(shared, receiver, thread, value));
}

TEST(ON_REAL_CLOCKS, each_threads_mail_arrives_in_order_through_a_small_mailbox) {
    open_shared(kind, expect_order, 16, ACTIUM_OVERFLOW_FAIL);
    EXPECT_OK(actium_serve_in_thread(shared));
    on_many_threads(tell_in_order);
    EXPECT_OK(actium_shutdown(shared, HOUR));
    EXPECT_OK(actium_close(shared));
    for (int at = 0; at < THREADS; at++)
        EXPECT_EQUAL(next_from[at], 10000);
    EXPECT_EQUAL(actium_dead_letter_count(shared), 0);
}

static int64_t accepted;

static void tell_until_refused(int64_t most) {
    int32_t status = ACTIUM_OK;
    while (accepted < most && (status = actium_tell(shared, receiver, 0, accepted)) == ACTIUM_OK)
        accepted++;
    if (accepted == most)
        return;
    EXPECT_EQUAL(status, ACTIUM_MAILBOX_FULL);
    EXPECT_EQUAL(actium_try_tell(shared, receiver, &(actium_message){0}), 0);
}

TEST(ON_ALL, tell_fails_once_65536_are_waiting_for_room) {
    open_shared(kind, expect_order, 10, ACTIUM_OVERFLOW_FAIL);
    on_another_thread(tell_until_refused, 2 * WAITING_LIMIT);
    int64_t first_burst = accepted;
    EXPECT(accepted >= WAITING_LIMIT && accepted <= WAITING_LIMIT + 10);
    EXPECT_OK(actium_run(shared));
    EXPECT_EQUAL(next_from[0], accepted);
    on_another_thread(tell_until_refused, first_burst + WAITING_LIMIT);
    EXPECT_EQUAL(accepted, first_burst + WAITING_LIMIT);
}

CALLBACK(await_future) {
    if (event->type != ACTIUM_EVENT_MESSAGE)
        return ACTIUM_DONE;
    EXPECT_OK(actium_await(runtime, future));
    return ACTIUM_PENDING;
}

TEST(ON_ALL, mail_that_has_left_the_inbox_but_waits_for_room_counts_toward_the_limit) {
    open_shared(kind, await_future, 10, ACTIUM_OVERFLOW_FAIL);
    future = actium_deferred(shared);
    for (int round = 1; round <= 3; round++) {
        on_another_thread(tell_until_refused, round * 30000);
        EXPECT_EQUAL(actium_run(shared), ACTIUM_DEADLOCK);
    }
    EXPECT(accepted >= WAITING_LIMIT && accepted <= WAITING_LIMIT + 11);
    EXPECT_OK(actium_stop(shared, receiver));
    EXPECT_EQUAL(actium_dead_letter_count(shared), accepted - 1);
}

TEST(ON_ALL, mail_from_another_thread_obeys_a_dropping_mailbox) {
    open_shared(kind, probe, 2, ACTIUM_OVERFLOW_DROP_OLDEST);
    on_another_thread(tell_until_refused, 5);
    EXPECT_OK(actium_run(shared));
    EXPECT_EQUAL(seen.count, 2);
    EXPECT_EQUAL(record_at(&seen, 0)->message.value, 3);
    EXPECT_EQUAL(actium_dead_letter_count(shared), 3);
}

TEST(ON_STEP, step_and_is_idle_see_mail_from_another_thread) {
    open_shared(kind, probe, 0, 0);
    on_another_thread(tell_until_refused, 1);
    EXPECT_EQUAL(actium_is_idle(shared), 0);
    EXPECT_EQUAL(actium_step(shared), 1);
    on_another_thread(tell_until_refused, 2);
    EXPECT_EQUAL(actium_step(shared), 1);
    on_another_thread(tell_until_refused, 3);
    EXPECT_EQUAL(actium_pending_message_count(shared), 1);
}

static struct thread waker;

static void wake(int64_t self) {
    EXPECT_OK(actium_wake(shared, self));
}

CALLBACK(wait_for_host) {
    probe(runtime, event);
    if (event->type != ACTIUM_EVENT_START)
        return ACTIUM_DONE;
    EXPECT_OK(actium_await(runtime, actium_sleep(runtime, HOUR)));
    EXPECT_OK(actium_await_host(runtime));
    thread_start(&waker, wake, event->self);
    return ACTIUM_PENDING;
}

CALLBACK(interrupt) {
    return actium_interrupt(runtime);
}

TEST(ON_ALL, a_wait_for_the_host_is_no_deadlock_and_holds_virtual_time) {
    shared = fixture_open(kind);
    EXPECT_OK(
        actium_on_settled(shared, actium_spawn_task(shared, wait_for_host, 0, 0), interrupt, 0));
    EXPECT_EQUAL(actium_run(shared), ACTIUM_INTERRUPTED);
    thread_join(&waker);
    EXPECT_SEEN(ACTIUM_EVENT_START, ACTIUM_EVENT_RESUME);
    EXPECT_EQUAL(record_at(&seen, 1)->subject, 0);
    EXPECT(actium_now(shared) < HOUR);
}

TEST(ON_ALL, close_takes_the_runtime_back_and_raises_its_errors) {
    shared = fixture_open(kind);
    receiver = SPAWN(shared, bomb, 0, .supervision = SUPERVISION(.directive = ACTIUM_ESCALATE));
    EXPECT_OK(actium_serve_in_thread(shared));
    EXPECT_EQUAL(actium_spawn(shared, sink, 0, NULL), ACTIUM_WRONG_THREAD);
    EXPECT_EQUAL(actium_serve_in_thread(shared), ACTIUM_WRONG_THREAD);
    EXPECT_OK(actium_tell(shared, receiver, 0, 0));
    EXPECT_EQUAL(actium_close(shared), ACTIUM_USER_ERROR);
    EXPECT_TEXT(actium_explain(shared, ACTIUM_USER_ERROR), "boom");
    EXPECT(ledger_is_out(actium_last_error(shared)));
    EXPECT_OK(actium_close(shared));
    EXPECT_EQUAL(actium_failure_count(shared), 1);
}

static void adopt_and_serve(int64_t unused) {
    (void)unused;
    EXPECT_OK(actium_adopt(shared));
    EXPECT_OK(actium_serve(shared));
    EXPECT_OK(actium_disown(shared));
}

TEST(ON_ALL, a_host_can_hand_the_runtime_to_its_own_thread_and_back) {
    open_shared(kind, echo, 0, 0);
    EXPECT_OK(actium_disown(shared));
    EXPECT_EQUAL(actium_run(shared), ACTIUM_WRONG_THREAD);
    actium_future answer = actium_ask(shared, receiver, 0, 42, HOUR);
    struct thread thread;
    thread_start(&thread, adopt_and_serve, 0);
    actium_event result;
    EXPECT_OK(actium_result(shared, answer, ACTIUM_NEVER, &result));
    EXPECT_EQUAL(result.message.value, 42);
    EXPECT_OK(actium_shutdown(shared, HOUR));
    thread_join(&thread);
    EXPECT_OK(actium_adopt(shared));
    EXPECT_OK(actium_close(shared));
}

static atomic_int busy_threads;

static void use_until_closed(int64_t thread) {
    for (int64_t round = 0;; round++) {
        if (round == 100)
            busy_threads++;
        actium_message object = new_object();
        int64_t status = thread % 2 ? actium_tell_message(shared, receiver, &object)
                                    : actium_ask_message(shared, receiver, &object, HOUR);
        if (status > 0)
            actium_release(shared, status);
        if (status < 0)
            ledger_return(object.value);
        if (status == ACTIUM_CLOSED)
            break;
        sched_yield();
    }
    EXPECT_OK(actium_unhold(shared));
}

TEST(ON_ALL, references_stay_safe_while_the_runtime_goes_and_no_object_is_lost) {
    open_shared(kind, sink, 0, 0);
    struct thread threads[THREADS];
    for (int at = 0; at < THREADS; at++) {
        EXPECT_OK(actium_hold(shared));
        thread_start(&threads[at], use_until_closed, at);
    }
    /* Virtual time passes only once the mail has run out, which these threads may never let it. */
    while (busy_threads < THREADS)
        if (kind == ACTIUM_RUNTIME_STEP)
            EXPECT(actium_step(shared) >= 0);
        else
            EXPECT_OK(actium_run_for(shared, MILLISECOND));
    fixture_destroy();
    for (int at = 0; at < THREADS; at++)
        thread_join(&threads[at]);
}

static int own_kind;

static void use_own_runtime(int64_t thread) {
    actium_runtime *runtime = NULL;
    actium_runtime_options options = {.size = sizeof options, .kind = own_kind};
    EXPECT_OK(actium_create(&options, &runtime));
    actium_actor actor = SPAWN(runtime, echo, 0, .flags = ACTIUM_WITH_STACK, .name = "same");
    for (int round = 0; round < 100; round++) {
        actium_future answer = actium_ask(runtime, actor, 0, thread, HOUR);
        EXPECT_OK(actium_run(runtime));
        EXPECT_EQUAL(result_of(runtime, answer).message.value, thread);
    }
    EXPECT_OK(actium_destroy(runtime));
}

TEST(ON_ALL, runtimes_on_different_threads_share_nothing) {
    own_kind = kind;
    on_many_threads(use_own_runtime);
}
