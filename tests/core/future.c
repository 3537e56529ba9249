/* References to futures, and futures over other futures. */
#include "fixture.h"

static void expect_decided(actium_runtime *runtime, actium_future future, int64_t status,
                           int64_t index) {
    EXPECT_EQUAL(result_of(runtime, future).detail, status);
    EXPECT_EQUAL(result_of(runtime, future).message.value, index);
}

TEST(ON_STEP, a_future_lasts_until_its_last_reference) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future deferred = actium_deferred(runtime);
    EXPECT_OK(actium_retain(runtime, deferred));
    EXPECT_OK(actium_release(runtime, deferred));
    EXPECT_OK(actium_resolve(runtime, deferred, NULL));
    EXPECT_OK(actium_release(runtime, deferred));
    EXPECT_EQUAL(actium_release(runtime, deferred), ACTIUM_INVALID_HANDLE);
}

TEST(ON_STEP, one_release_too_many_does_not_free_a_future_that_is_in_use) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, probe, 0, .flags = NO_HOOKS, .mailbox_capacity = 1);
    actium_future futures[] = {actium_ask(runtime, actor, 0, 0, SECOND),
                               actium_send(runtime, actor, &(actium_message){0}),
                               actium_spawn_task(runtime, probe, 0, 0)};
    for (int at = 0; at < 3; at++) {
        EXPECT_OK(actium_release(runtime, futures[at]));
        EXPECT_EQUAL(actium_release(runtime, futures[at]), ACTIUM_INVALID_HANDLE);
    }
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, 3);
}

TEST(ON_STEP, a_sleep_ends_with_its_last_reference) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_release(runtime, actium_sleep(runtime, HOUR)));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(actium_now(runtime), 0);
}

TEST(ON_STEP, only_a_deferred_is_settled_by_hand) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future sleep = actium_sleep(runtime, HOUR);
    EXPECT(actium_resolve(runtime, sleep, NULL) < 0);
    EXPECT(actium_reject(runtime, actium_spawn_task(runtime, sink, 0, 0), 0, "no") < 0);
    EXPECT_EQUAL(actium_result(runtime, sleep, 0, NULL), ACTIUM_NOT_SETTLED);
}

TEST(ON_STEP, all_and_first_take_the_status_error_and_index_of_the_member_that_decides) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future members[] = {actium_deferred(runtime), actium_deferred(runtime),
                               actium_deferred(runtime)};
    actium_future all = actium_all(runtime, members, 3);
    actium_future first = actium_first(runtime, members, 3);
    actium_message object = new_object();
    EXPECT_OK(actium_resolve(runtime, members[2], &object));
    expect_decided(runtime, first, ACTIUM_OK, 2);
    EXPECT_EQUAL(actium_result(runtime, all, 0, NULL), ACTIUM_NOT_SETTLED);
    int64_t error = ledger_issue();
    EXPECT_OK(actium_reject(runtime, members[1], error, "no luck"));
    expect_decided(runtime, all, ACTIUM_USER_ERROR, 1);
    for (int at = 0; at < 3; at++)
        EXPECT_OK(actium_release(runtime, members[at]));
    EXPECT_OK(actium_flush(runtime));
    EXPECT_EQUAL(result_of(runtime, all).error, error);
    EXPECT_TEXT(result_of(runtime, all).text, "no luck");
    EXPECT(ledger_is_out(error));
}

TEST(ON_STEP, all_of_nothing_succeeds_and_first_of_nothing_is_refused) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(result_of(runtime, actium_all(runtime, NULL, 0)).detail);
    EXPECT_EQUAL(actium_first(runtime, NULL, 0), ACTIUM_INVALID_ARGUMENT);
    actium_future members[] = {actium_deferred(runtime), 12345};
    EXPECT_EQUAL(actium_all(runtime, members, -1), ACTIUM_INVALID_ARGUMENT);
    EXPECT_EQUAL(actium_all(runtime, members, 2), ACTIUM_INVALID_HANDLE);
    EXPECT_OK(actium_release(runtime, members[0]));
    EXPECT_EQUAL(actium_retain(runtime, members[0]), ACTIUM_INVALID_HANDLE);
}

TEST(ON_STEP, a_member_may_be_listed_twice_and_released_early) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future sleep = actium_sleep(runtime, SECOND);
    actium_future all = actium_all(runtime, (actium_future[]){sleep, sleep}, 2);
    EXPECT_OK(actium_release(runtime, sleep));
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(result_of(runtime, all).detail);
}

TEST(ON_STEP, a_timeout_has_the_index_minus_one_and_cancels_its_member) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future slow = actium_sleep(runtime, HOUR);
    actium_future late = actium_timeout(runtime, slow, 2 * SECOND);
    actium_future in_time = actium_timeout(runtime, actium_sleep(runtime, SECOND), HOUR);
    EXPECT_OK(actium_run(runtime));
    expect_decided(runtime, late, ACTIUM_TIMEOUT, -1);
    expect_decided(runtime, in_time, ACTIUM_OK, 0);
    EXPECT_EQUAL(result_of(runtime, slow).detail, ACTIUM_CANCELLED);
    EXPECT_EQUAL(actium_now(runtime), 2 * SECOND);
}

TEST(ON_STEP, futures_that_nest_too_deep_for_the_c_stack_are_refused) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future deferred = actium_deferred(runtime);
    actium_future outermost = deferred;
    for (int depth = 0; depth < 100; depth++)
        outermost = EXPECT_HANDLE(actium_first(runtime, &outermost, 1));
    EXPECT_EQUAL(actium_timeout(runtime, outermost, HOUR), ACTIUM_LIMIT);
    EXPECT_OK(actium_resolve(runtime, deferred, NULL));
    EXPECT_OK(result_of(runtime, outermost).detail);
}

CALLBACK(fail_with_token) {
    return actium_fail(runtime, ledger_issue(), "boom");
}

CALLBACK(wait_for_all) {
    actium_future tasks[] = {actium_spawn_task(runtime, fail_with_token, 0, 0),
                             actium_spawn_task(runtime, fail_with_token, 0, 0)};
    EXPECT_EQUAL(actium_wait(runtime, actium_all(runtime, tasks, 2), NULL), ACTIUM_USER_ERROR);
    return ACTIUM_DONE;
}

TEST(ON_ALL, all_reads_the_failure_that_decides_it_and_swallows_no_other) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_HANDLE(actium_spawn_task(runtime, wait_for_all, 0, ACTIUM_WITH_STACK));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_USER_ERROR);
    EXPECT_EQUAL(actium_last_error(runtime), 2);
    EXPECT_OK(actium_close(runtime));
}

CALLBACK(yield_and_fail) {
    EXPECT_OK(actium_wait(runtime, actium_yield(runtime), NULL));
    return fail_with_token(runtime, event);
}

CALLBACK(wait_for_context) {
    actium_wait(runtime, event->context, NULL);
    return ACTIUM_DONE;
}

TEST(ON_STEP, a_failure_is_not_swallowed_by_a_waiter_that_is_cancelled_before_it_reads) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future failing = actium_spawn_task(runtime, yield_and_fail, 0, ACTIUM_WITH_STACK);
    actium_future waiter = actium_spawn_task(runtime, wait_for_context, failing, ACTIUM_WITH_STACK);
    for (int steps = 0; steps < 3; steps++)
        EXPECT_EQUAL(actium_step(runtime), 1);
    EXPECT_EQUAL(actium_cancel(runtime, waiter), 1);
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_USER_ERROR);
    EXPECT(record_search(&logs, "boom"));
}

TEST(ON_ALL, on_settled_comes_once_between_turns_and_reads_the_result) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future deferred = actium_deferred(runtime);
    actium_message object = new_object();
    EXPECT_OK(actium_on_settled(runtime, deferred, probe, 1));
    EXPECT_OK(actium_resolve(runtime, deferred, &object));
    EXPECT_OK(actium_on_settled(runtime, deferred, probe, 2));
    EXPECT_OK(actium_release(runtime, deferred));
    EXPECT_EQUAL(seen.count, 0);
    EXPECT_OK(actium_run(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_SETTLED, ACTIUM_EVENT_SETTLED);
    EXPECT_EQUAL(record_at(&seen, 0)->context, 1);
    EXPECT_EQUAL(record_at(&seen, 0)->subject, deferred);
    ledger_return(record_at(&seen, 1)->message.value);
}

TEST(ON_STEP, an_unread_failure_is_raised_however_many_others_were_read_late) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future tasks[150];
    for (int at = 0; at < 150; at++)
        tasks[at] = actium_spawn_task(runtime, fail_with_token, 0, 0);
    EXPECT_EQUAL(actium_drain(runtime, 0), 150);
    for (int at = 0; at < 149; at++)
        EXPECT_EQUAL(result_of(runtime, tasks[at]).detail, ACTIUM_USER_ERROR);
    EXPECT_EQUAL(actium_close(runtime), ACTIUM_USER_ERROR);
}
