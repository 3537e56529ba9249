/* The protocol of PENDING and RESUME, written by hand as a binding does. */
#include "fixture.h"

/* What the scripted callback does at its first, second and third event. */
typedef int32_t (*reaction)(actium_runtime *runtime);
static reaction reactions[4];
static actium_future gates[2];

CALLBACK(scripted) {
    probe(runtime, event);
    reaction react = seen.count <= COUNT_OF(reactions) ? reactions[seen.count - 1] : NULL;
    return react ? react(runtime) : ACTIUM_DONE;
}

static actium_runtime *open_with(int kind, reaction first, reaction second) {
    actium_runtime *runtime = fixture_open(kind);
    gates[0] = actium_deferred(runtime);
    gates[1] = actium_deferred(runtime);
    reactions[0] = first;
    reactions[1] = second;
    return runtime;
}

/* Starts an actor and runs its handler up to its first wait. */
static actium_actor suspend_actor(actium_runtime *runtime) {
    actium_actor actor = SPAWN(runtime, scripted, 7, .flags = NO_HOOKS);
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    EXPECT_EQUAL(actium_step(runtime), 1);
    return actor;
}

static int32_t await_first(actium_runtime *runtime) {
    EXPECT_OK(actium_await(runtime, gates[0]));
    return ACTIUM_PENDING;
}

static int32_t await_second(actium_runtime *runtime) {
    EXPECT_OK(actium_await(runtime, gates[1]));
    return ACTIUM_PENDING;
}

static int32_t await_both(actium_runtime *runtime) {
    await_first(runtime);
    return await_second(runtime);
}

static int32_t follow_both(actium_runtime *runtime) {
    for (int at = 0; at < 4; at++)
        EXPECT_OK(actium_follow(runtime, gates[at % 2]));
    return ACTIUM_PENDING;
}

static int32_t stay_pending(actium_runtime *runtime) {
    (void)runtime;
    return ACTIUM_PENDING;
}

TEST(ON_STEP, resume_brings_the_result) {
    actium_runtime *runtime = open_with(kind, await_first, NULL);
    actium_actor actor = suspend_actor(runtime);
    EXPECT_OK(actium_resolve(runtime, gates[0], &(actium_message){.tag = 4, .value = 2}));
    EXPECT_EQUAL(actium_drain(runtime, 0), 1);
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_RESUME);
    const actium_event *resume = record_at(&seen, 1);
    EXPECT_EQUAL(resume->self, actor);
    EXPECT_EQUAL(resume->context, 7);
    EXPECT_EQUAL(resume->subject, gates[0]);
    EXPECT_OK(resume->detail);
    EXPECT_EQUAL(resume->message.tag, 4);
    EXPECT_EQUAL(resume->message.value, 2);
}

TEST(ON_STEP, resume_brings_an_error) {
    actium_runtime *runtime = open_with(kind, await_first, NULL);
    suspend_actor(runtime);
    int64_t error = ledger_issue();
    EXPECT_OK(actium_reject(runtime, gates[0], error, "no luck"));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(record_at(&seen, 1)->detail, ACTIUM_USER_ERROR);
    EXPECT_EQUAL(record_at(&seen, 1)->error, error);
    EXPECT_TEXT(record_at(&seen, 1)->text, "no luck");
}

TEST(ON_STEP, the_first_of_several_waits_resumes_and_the_others_are_dropped) {
    actium_runtime *runtime = open_with(kind, await_both, stay_pending);
    suspend_actor(runtime);
    EXPECT_OK(actium_resolve(runtime, gates[1], NULL));
    EXPECT_OK(actium_resolve(runtime, gates[0], NULL));
    EXPECT_EQUAL(actium_drain(runtime, 0), 1);
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_RESUME);
    EXPECT_EQUAL(record_at(&seen, 1)->subject, gates[1]);
}

TEST(ON_STEP, a_settled_future_resumes_in_the_same_turn) {
    actium_runtime *runtime = open_with(kind, await_both, NULL);
    EXPECT_OK(actium_resolve(runtime, gates[1], NULL));
    suspend_actor(runtime);
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_RESUME);
    EXPECT_EQUAL(actium_is_idle(runtime), 1);
}

static int32_t await_and_end(actium_runtime *runtime) {
    await_first(runtime);
    return ACTIUM_DONE;
}

TEST(ON_STEP, a_wait_ends_with_a_handler_that_does_not_suspend) {
    actium_runtime *runtime = open_with(kind, await_and_end, await_second);
    actium_actor actor = suspend_actor(runtime);
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    EXPECT_OK(actium_resolve(runtime, gates[0], NULL));
    EXPECT_EQUAL(actium_drain(runtime, 0), 1);
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_MESSAGE);
}

static int32_t await_released_sleep(actium_runtime *runtime) {
    actium_future sleep = actium_sleep(runtime, MILLISECOND);
    EXPECT_OK(actium_await(runtime, sleep));
    EXPECT_OK(actium_release(runtime, sleep));
    return ACTIUM_PENDING;
}

TEST(ON_ALL, a_wait_keeps_its_future_alive) {
    actium_runtime *runtime = open_with(kind, await_released_sleep, NULL);
    EXPECT_OK(actium_defer(runtime, scripted, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_START, ACTIUM_EVENT_RESUME);
    EXPECT_OK(record_at(&seen, 1)->detail);
}

static int32_t become_and_await(actium_runtime *runtime) {
    EXPECT_OK(actium_become(runtime, record_at(&seen, 0)->self, sink, 8));
    return await_first(runtime);
}

TEST(ON_STEP, resume_goes_to_the_callback_that_suspended_even_after_become) {
    actium_runtime *runtime = open_with(kind, become_and_await, NULL);
    suspend_actor(runtime);
    EXPECT_OK(actium_resolve(runtime, gates[0], NULL));
    EXPECT_OK(actium_run(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_RESUME);
    EXPECT_EQUAL(record_at(&seen, 1)->context, 7);
}

TEST(ON_STEP, clean_up_may_wait_and_the_stop_waits_for_it) {
    actium_runtime *runtime = open_with(kind, await_first, await_second);
    actium_actor actor = suspend_actor(runtime);
    EXPECT_OK(actium_stop(runtime, actor));
    EXPECT_OK(actium_stop(runtime, actor));
    EXPECT_OK(actium_resolve(runtime, gates[0], NULL));
    EXPECT_EQUAL(actium_drain(runtime, 0), 0);
    EXPECT_EQUAL(actium_is_alive(runtime, actor), 1);
    EXPECT_OK(actium_resolve(runtime, gates[1], NULL));
    EXPECT_OK(actium_run(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_CANCEL, ACTIUM_EVENT_RESUME);
    EXPECT_EQUAL(actium_is_alive(runtime, actor), 0);
}

static int32_t fail_with_token(actium_runtime *runtime) {
    return actium_fail(runtime, ledger_issue(), "boom");
}

TEST(ON_STEP, a_failure_in_clean_up_is_recorded_and_the_stop_goes_on) {
    actium_runtime *runtime = open_with(kind, await_first, fail_with_token);
    actium_actor actor = suspend_actor(runtime);
    EXPECT_OK(actium_stop(runtime, actor));
    EXPECT_EQUAL(actium_is_alive(runtime, actor), 0);
    EXPECT_EQUAL(actium_failure_count(runtime), 1);
}

TEST(ON_ALL, clean_up_that_outlasts_a_shutdown_is_abandoned_with_a_log_line) {
    actium_runtime *runtime = open_with(kind, await_first, await_second);
    actium_actor actor = SPAWN(runtime, scripted, 0, .flags = NO_HOOKS, .name = "stuck");
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_DEADLOCK);
    EXPECT_OK(actium_shutdown(runtime, 5 * MILLISECOND));
    EXPECT_OK(actium_run(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_CANCEL, ACTIUM_EVENT_ABANDON);
    EXPECT_TEXT(record_search(&logs, "abandon"), "/user/stuck");
    EXPECT_EQUAL(actium_is_alive(runtime, actor), 0);
}

TEST(ON_STEP, a_cancelled_task_settles_once_it_has_cleaned_up) {
    actium_runtime *runtime = open_with(kind, await_first, await_second);
    actium_future task = actium_spawn_task(runtime, scripted, 0, 0);
    EXPECT_EQUAL(actium_drain(runtime, 0), 1);
    EXPECT_EQUAL(actium_cancel(runtime, task), 1);
    EXPECT_SEEN(ACTIUM_EVENT_START);
    EXPECT_EQUAL(actium_drain(runtime, 0), 1);
    EXPECT_EQUAL(actium_result(runtime, task, 0, NULL), ACTIUM_NOT_SETTLED);
    EXPECT_OK(actium_resolve(runtime, gates[1], NULL));
    EXPECT_OK(actium_run(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_START, ACTIUM_EVENT_CANCEL, ACTIUM_EVENT_RESUME);
    EXPECT_EQUAL(result_of(runtime, task).detail, ACTIUM_CANCELLED);
    EXPECT_EQUAL(actium_cancel(runtime, task), 0);
}

TEST(ON_ALL, a_task_that_never_started_gets_cancel_in_place_of_start) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_EQUAL(actium_cancel(runtime, actium_spawn_task(runtime, probe, 0, 0)), 1);
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(actium_defer(runtime, probe, 0));
    fixture_destroy();
    EXPECT_SEEN(ACTIUM_EVENT_CANCEL, ACTIUM_EVENT_CANCEL);
}

TEST(ON_STEP, a_cancelled_waiter_cancels_an_ask_only_if_nobody_else_awaits_it) {
    actium_runtime *runtime = open_with(kind, await_first, await_first);
    gates[0] = actium_ask(runtime, SPAWN(runtime, sink, 0, .flags = 0), 0, 0, HOUR);
    actium_future first = actium_spawn_task(runtime, scripted, 0, 0);
    actium_future second = actium_spawn_task(runtime, scripted, 0, 0);
    EXPECT_EQUAL(actium_drain(runtime, 0), 3);
    EXPECT_EQUAL(actium_cancel(runtime, first), 1);
    EXPECT_EQUAL(actium_drain(runtime, 0), 1);
    EXPECT_EQUAL(actium_result(runtime, gates[0], 0, NULL), ACTIUM_NOT_SETTLED);
    EXPECT_EQUAL(actium_cancel(runtime, second), 1);
    EXPECT_EQUAL(actium_drain(runtime, 0), 1);
    EXPECT_EQUAL(result_of(runtime, gates[0]).detail, ACTIUM_CANCELLED);
}

TEST(ON_STEP, wake_resumes_a_wait_for_the_host) {
    actium_runtime *runtime = open_with(kind, stay_pending, NULL);
    actium_actor actor = suspend_actor(runtime);
    EXPECT_EQUAL(actium_is_idle(runtime), 1);
    EXPECT_OK(actium_wake(runtime, actor));
    EXPECT_OK(actium_wake(runtime, actor));
    EXPECT_EQUAL(actium_drain(runtime, 0), 1);
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_RESUME);
    EXPECT_EQUAL(record_at(&seen, 1)->subject, 0);
    EXPECT_OK(record_at(&seen, 1)->detail);
}

static int32_t wake_self(actium_runtime *runtime) {
    EXPECT_OK(actium_wake(runtime, record_at(&seen, 0)->self));
    return ACTIUM_PENDING;
}

TEST(ON_ALL, a_wake_while_running_is_kept_for_the_next_pending) {
    actium_runtime *runtime = open_with(kind, wake_self, NULL);
    EXPECT_OK(actium_defer(runtime, scripted, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_START, ACTIUM_EVENT_RESUME);
}

TEST(ON_STEP, waking_an_idle_actor_does_nothing) {
    actium_runtime *runtime = open_with(kind, NULL, stay_pending);
    actium_actor actor = suspend_actor(runtime);
    EXPECT_OK(actium_wake(runtime, actor));
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    EXPECT_EQUAL(actium_drain(runtime, 0), 1);
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_MESSAGE);
}

TEST(ON_STEP, each_followed_future_resumes_once_and_stays_unread) {
    actium_runtime *runtime = open_with(kind, follow_both, stay_pending);
    reactions[2] = stay_pending;
    suspend_actor(runtime);
    actium_message object = new_object();
    EXPECT_OK(actium_resolve(runtime, gates[1], &object));
    EXPECT_OK(actium_resolve(runtime, gates[0], NULL));
    EXPECT(actium_drain(runtime, 0) > 0);
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_RESUME, ACTIUM_EVENT_RESUME);
    EXPECT_EQUAL(record_at(&seen, 1)->subject, gates[1]);
    EXPECT_EQUAL(record_at(&seen, 2)->subject, gates[0]);
}

TEST(ON_ALL, following_twice_is_following_once_and_an_open_follow_is_no_wait_for_the_host) {
    actium_runtime *runtime = open_with(kind, follow_both, stay_pending);
    EXPECT_OK(actium_defer(runtime, scripted, 0));
    EXPECT_OK(actium_resolve(runtime, gates[0], NULL));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_DEADLOCK);
    EXPECT_SEEN(ACTIUM_EVENT_START, ACTIUM_EVENT_RESUME);
}

CALLBACK(try_to_wait) {
    EXPECT_EQUAL(actium_await(runtime, gates[0]), ACTIUM_INVALID_STATE);
    EXPECT_EQUAL(actium_follow(runtime, gates[0]), ACTIUM_INVALID_STATE);
    return ACTIUM_PENDING;
}

TEST(ON_ALL, a_timer_callback_cannot_wait_and_fails_if_it_tries) {
    actium_runtime *runtime = open_with(kind, NULL, NULL);
    EXPECT_EQUAL(actium_await(runtime, gates[0]), ACTIUM_INVALID_STATE);
    EXPECT_HANDLE(actium_schedule_once(runtime, 0, try_to_wait, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_USER_ERROR);
}

TEST(ON_ALL, one_wait_more_than_max_coroutines_is_refused) {
    actium_runtime *runtime =
        fixture_open_with((actium_runtime_options){.kind = kind, .max_coroutines = 1});
    gates[0] = actium_deferred(runtime);
    reactions[0] = reactions[1] = await_first;
    for (int actors = 0; actors < 2; actors++)
        EXPECT_OK(actium_tell(runtime, SPAWN(runtime, scripted, 0, .flags = NO_HOOKS), 0, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_DEADLOCK);
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_RESUME);
    EXPECT_EQUAL(record_at(&seen, 2)->detail, ACTIUM_LIMIT);
    EXPECT_TEXT(record_at(&seen, 2)->text, "max_coroutines");
    EXPECT_EQUAL(actium_defer(runtime, probe, 0), ACTIUM_LIMIT);
}
