/* What the test kits are made of: probes, runs until a future, invariants and random numbers. */
#include "fixture.h"

CALLBACK(tell_context) {
    return actium_tell_message(runtime, event->context, &(actium_message){4, 2, "bytes", 6});
}

TEST(ON_ALL, a_probe_expects_a_message_or_silence) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor keeper = EXPECT_HANDLE(actium_probe(runtime, "probe", 5));
    actium_actor teller = SPAWN(runtime, tell_context, keeper, .flags = NO_HOOKS);
    actium_event taken;
    EXPECT_EQUAL(actium_expect(runtime, keeper, 2 * MILLISECOND), 0);
    EXPECT(actium_now(runtime) >= 2 * MILLISECOND);
    EXPECT_EQUAL(actium_take(runtime, keeper, &taken), 0);
    EXPECT_OK(actium_start_timer(runtime, teller, "k", 1, &(actium_message){0}, MILLISECOND, HOUR));
    for (int round = 0; round < 2; round++)
        EXPECT_EQUAL(actium_expect(runtime, keeper, 2 * HOUR), 1);
    EXPECT(actium_now(runtime) < HOUR);
    EXPECT_EQUAL(actium_take(runtime, keeper, &taken), 1);
    EXPECT_EQUAL(taken.sender, teller);
    EXPECT_TEXT(taken.message.data, "bytes");
    EXPECT_EQUAL(actium_expect(runtime, teller, 0), ACTIUM_INVALID_HANDLE);
}

TEST(ON_ALL, a_test_answers_an_ask_to_a_probe_and_what_it_leaves_are_dead_letters) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor keeper = actium_probe(runtime, NULL, 0);
    actium_future answer = actium_ask(runtime, keeper, ACTIUM_OBJECT, ledger_issue(), ACTIUM_NEVER);
    EXPECT_OK(actium_tell(runtime, keeper, ACTIUM_OBJECT, ledger_issue()));
    EXPECT_OK(actium_run(runtime));
    actium_event taken;
    EXPECT_EQUAL(actium_take(runtime, keeper, &taken), 1);
    ledger_return(taken.message.value);
    EXPECT_OK(actium_tell(runtime, taken.sender, 0, 42));
    EXPECT_EQUAL(result_of(runtime, answer).message.value, 42);
    EXPECT_OK(actium_stop(runtime, keeper));
    EXPECT_EQUAL(actium_dead_letter_count(runtime), 1);
}

TEST(ON_STEP, a_probe_keeps_its_messages_when_a_sibling_restarts_it) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor keeper = actium_probe(runtime, NULL, 0);
    actium_actor shaky =
        SPAWN(runtime, bomb, 0, .supervision = SUPERVISION(.scope = ACTIUM_SCOPE_ALL));
    EXPECT_OK(actium_tell(runtime, keeper, 0, 42));
    EXPECT_OK(actium_tell(runtime, shaky, 0, 0));
    EXPECT_OK(actium_run(runtime));
    actium_event taken;
    EXPECT_EQUAL(actium_take(runtime, keeper, &taken), 1);
    EXPECT_EQUAL(actium_take(runtime, keeper, &taken), 0);
}

TEST(ON_STEP, silence_after_a_failure_raises_the_failure) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor keeper = actium_probe(runtime, NULL, 0);
    EXPECT_OK(actium_tell(runtime, SPAWN(runtime, bomb, 0, .flags = 0), 0, 0));
    EXPECT_EQUAL(actium_expect(runtime, keeper, SECOND), ACTIUM_USER_ERROR);
}

TEST(ON_ALL, run_until_ends_with_the_future_the_timeout_or_the_work) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future deferred = actium_deferred(runtime);
    EXPECT_EQUAL(actium_run_until(runtime, deferred, ACTIUM_NEVER), 0);
    EXPECT_HANDLE(actium_schedule_once(runtime, HOUR, probe, 0));
    EXPECT_EQUAL(actium_run_until(runtime, deferred, 2 * MILLISECOND), 0);
    actium_message object = new_object();
    actium_future answer =
        actium_ask_message(runtime, SPAWN(runtime, echo, 0, .flags = 0), &object, ACTIUM_NEVER);
    for (int round = 0; round < 2; round++)
        EXPECT_EQUAL(actium_run_until(runtime, answer, ACTIUM_NEVER), 1);
    EXPECT_EQUAL(seen.count, 0);
}

CALLBACK(fail_with_token) {
    return actium_fail(runtime, ledger_issue(), "boom");
}

TEST(ON_ALL, run_until_swallows_no_failure) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future unread = actium_spawn_task(runtime, fail_with_token, 0, 0);
    EXPECT_EQUAL(actium_run_until(runtime, unread, ACTIUM_NEVER), 1);
    actium_future read = actium_spawn_task(runtime, fail_with_token, 0, 0);
    EXPECT_EQUAL(actium_run_until(runtime, read, ACTIUM_NEVER), 1);
    EXPECT_EQUAL(result_of(runtime, read).detail, ACTIUM_USER_ERROR);
    EXPECT_EQUAL(actium_close(runtime), ACTIUM_USER_ERROR);
    EXPECT_OK(actium_close(runtime));
}

CALLBACK(never_three) {
    logs.count++;
    return seen.count == 3 ? fail_with_token(runtime, event) : ACTIUM_DONE;
}

TEST(ON_ALL, invariants_are_checked_after_each_turn_and_end_the_run_that_breaks_one) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, probe, 0, .flags = NO_HOOKS);
    EXPECT_OK(actium_add_invariant(runtime, sink, 0));
    EXPECT_OK(actium_add_invariant(runtime, never_three, 0));
    for (int at = 0; at < 5; at++)
        EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_USER_ERROR);
    EXPECT(seen.count == 3 && ledger_is_out(actium_last_error(runtime)));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(logs.count, 5);
}

TEST(ON_STEP, an_invariant_that_a_timer_breaks_is_noticed) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_add_invariant(runtime, never_three, 0));
    for (int at = 1; at <= 5; at++)
        EXPECT_HANDLE(actium_schedule_once(runtime, at * SECOND, probe, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_USER_ERROR);
    EXPECT_EQUAL(seen.count, 3);
}

CALLBACK(resolve_and_break) {
    seen.count = 3;
    return actium_resolve(runtime, event->context, NULL);
}

TEST(ON_STEP, an_invariant_that_the_last_turn_of_a_run_until_breaks_is_raised) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future deferred = actium_deferred(runtime);
    EXPECT_OK(actium_add_invariant(runtime, never_three, 0));
    EXPECT_OK(actium_defer(runtime, resolve_and_break, deferred));
    EXPECT_EQUAL(actium_run_until(runtime, deferred, SECOND), ACTIUM_USER_ERROR);
}

static int64_t draw_digits(int kind) {
    actium_runtime *runtime = fixture_open(kind);
    int64_t digits = 0;
    for (int at = 0; at < 18; at++) {
        int64_t digit = actium_random(runtime, 10);
        EXPECT(digit >= 0 && digit < 10);
        digits = 10 * digits + digit;
    }
    EXPECT_EQUAL(actium_random(runtime, 0), ACTIUM_INVALID_ARGUMENT);
    fixture_destroy();
    return digits;
}

TEST(ON_ALL, random_numbers_repeat_on_step_and_only_there) {
    int64_t first = draw_digits(kind);
    EXPECT_EQUAL(first == draw_digits(kind), kind == ACTIUM_RUNTIME_STEP);
}
