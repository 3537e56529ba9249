/* Who owns a host's object. Every test also ends with the ledger's check that each came back
 * once. */
#include "fixture.h"

#include <string.h>

static int64_t tell_object(actium_runtime *runtime, int64_t to) {
    int64_t token = ledger_issue();
    EXPECT_OK(actium_tell(runtime, to, ACTIUM_OBJECT, token));
    return token;
}

TEST(ON_ALL, a_handled_object_passes_to_the_behaviour) {
    actium_runtime *runtime = fixture_open(kind);
    int64_t token = tell_object(runtime, SPAWN(runtime, probe, 0, .flags = NO_HOOKS));
    EXPECT(ledger_is_out(token));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(record_at(&seen, 0)->message.value, token);
    EXPECT(!ledger_is_out(token));
}

TEST(ON_ALL, a_call_that_fails_leaves_the_object_with_the_caller) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor full = SPAWN(runtime, sink, 0, .mailbox_capacity = 1);
    actium_future settled = actium_deferred(runtime);
    EXPECT_OK(actium_resolve(runtime, settled, NULL));
    tell_object(runtime, full);
    actium_message object = new_object();
    EXPECT_EQUAL(actium_tell_message(runtime, full, &object), ACTIUM_MAILBOX_FULL);
    EXPECT_EQUAL(actium_try_tell(runtime, full, &object), 0);
    EXPECT_EQUAL(actium_ask_message(runtime, full, &object, SECOND), ACTIUM_MAILBOX_FULL);
    EXPECT_EQUAL(actium_ask_message(runtime, full, &object, -2), ACTIUM_INVALID_ARGUMENT);
    EXPECT_EQUAL(actium_resolve(runtime, settled, &object), ACTIUM_ALREADY_SETTLED);
    EXPECT_EQUAL(actium_reject(runtime, settled, object.value, "no"), ACTIUM_ALREADY_SETTLED);
    EXPECT_EQUAL(actium_reply_message(runtime, full, &object), ACTIUM_INVALID_STATE);
    EXPECT_EQUAL(actium_stash(runtime, full, &object), ACTIUM_INVALID_STATE);
    EXPECT_EQUAL(actium_set_result(runtime, &object), ACTIUM_INVALID_STATE);
    EXPECT_EQUAL(actium_start_timer(runtime, full, "k", 1, &object, -2, 0),
                 ACTIUM_INVALID_ARGUMENT);
    fixture_destroy();
    ledger_return(object.value);
}

TEST(ON_ALL, destroy_gives_back_objects_from_every_place) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, sink, 0, .mailbox_capacity = 2);
    actium_actor stopped = SPAWN(runtime, sink, 0, .flags = 0);
    EXPECT_OK(actium_stop(runtime, stopped));
    actium_message objects[] = {new_object(), new_object(), new_object(), new_object(),
                                new_object()};
    tell_object(runtime, actor);
    tell_object(runtime, stopped);
    EXPECT_HANDLE(actium_ask_message(runtime, actor, &objects[0], HOUR));
    EXPECT_HANDLE(actium_send(runtime, actor, &objects[1]));
    EXPECT_OK(actium_start_timer(runtime, actor, "a", 1, &objects[2], HOUR, 0));
    EXPECT_OK(actium_start_timer(runtime, actor, "b", 1, &objects[3], HOUR, HOUR));
    EXPECT_OK(actium_resolve(runtime, actium_deferred(runtime), &objects[4]));
    EXPECT_OK(actium_reject(runtime, actium_deferred(runtime), ledger_issue(), "no"));
    fixture_destroy();
    EXPECT_EQUAL(ledger_count_out(), 0);
}

TEST(ON_ALL, a_release_waits_for_a_call_that_runs_callbacks) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future deferred = actium_deferred(runtime);
    actium_message object = new_object();
    EXPECT_OK(actium_resolve(runtime, deferred, &object));
    EXPECT_OK(actium_release(runtime, deferred));
    EXPECT(ledger_is_out(object.value));
    EXPECT_OK(actium_flush(runtime));
    EXPECT(!ledger_is_out(object.value));
}

TEST(ON_ALL, an_answer_passes_to_its_first_reader) {
    actium_runtime *runtime = fixture_open(kind);
    actium_message object = new_object();
    actium_future answer =
        actium_ask_message(runtime, SPAWN(runtime, echo, 0, .flags = 0), &object, HOUR);
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(result_of(runtime, answer).message.value, object.value);
    EXPECT_EQUAL(result_of(runtime, answer).message.value, object.value);
    fixture_destroy();
    ledger_return(object.value);
}

TEST(ON_ALL, asking_whether_a_future_has_settled_reads_nothing) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future deferred = actium_deferred(runtime);
    actium_message object = new_object();
    EXPECT_EQUAL(actium_result(runtime, deferred, HOUR, NULL), ACTIUM_NOT_SETTLED);
    EXPECT_OK(actium_resolve(runtime, deferred, &object));
    EXPECT_OK(actium_result(runtime, deferred, 0, NULL));
    EXPECT_OK(actium_release(runtime, deferred));
    EXPECT_OK(actium_flush(runtime));
    EXPECT(!ledger_is_out(object.value));
}

TEST(ON_ALL, the_answer_to_a_released_ask_is_given_back) {
    actium_runtime *runtime = fixture_open(kind);
    actium_message object = new_object();
    actium_actor actor = SPAWN(runtime, echo, 0, .flags = 0);
    EXPECT_OK(actium_release(runtime, actium_ask_message(runtime, actor, &object, HOUR)));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(actium_dead_letter_count(runtime), 0);
    EXPECT(!ledger_is_out(object.value));
}

TEST(ON_ALL, a_withdrawn_send_gives_its_object_back) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, probe, 0, .flags = NO_HOOKS, .mailbox_capacity = 1);
    tell_object(runtime, actor);
    actium_message object = new_object();
    EXPECT_EQUAL(actium_cancel(runtime, actium_send(runtime, actor, &object)), 1);
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, 1);
    EXPECT_EQUAL(ledger_count_out(), 0);
}

TEST(ON_STEP, a_repeating_timer_lends_its_object_and_a_single_one_gives_it) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, probe, 0, .flags = NO_HOOKS);
    actium_message repeated = new_object();
    actium_message single = new_object();
    EXPECT_OK(actium_start_timer(runtime, actor, "r", 1, &repeated, SECOND, 2 * SECOND));
    EXPECT_OK(actium_start_timer(runtime, actor, "s", 1, &single, 2 * SECOND, 0));
    EXPECT_OK(actium_run_for(runtime, 3 * SECOND));
    EXPECT_EQUAL(seen.count, 3);
    for (int at = 0; at < 3; at++)
        EXPECT_EQUAL(record_at(&seen, at)->detail, at != 1);
    EXPECT(ledger_is_out(repeated.value));
    EXPECT_OK(actium_stop(runtime, actor));
    EXPECT_EQUAL(ledger_count_out(), 0);
}

CALLBACK(cancel_own_timer) {
    EXPECT_OK(actium_cancel_timer(runtime, event->self, "k", 1));
    EXPECT_OK(actium_wait(runtime, actium_sleep(runtime, SECOND), NULL));
    EXPECT(ledger_is_out(event->context));
    return ACTIUM_DONE;
}

TEST(ON_STEP, a_lent_object_outlasts_its_timer_until_the_handler_ends) {
    actium_runtime *runtime = fixture_open(kind);
    actium_message object = new_object();
    actium_actor actor =
        SPAWN(runtime, cancel_own_timer, object.value, .flags = NO_HOOKS | ACTIUM_WITH_STACK);
    EXPECT_OK(actium_start_timer(runtime, actor, "k", 1, &object, SECOND, SECOND));
    EXPECT_OK(actium_run(runtime));
    EXPECT(!ledger_is_out(object.value));
}

enum disposal { STASH, FORWARD, UNHANDLED };

static int32_t dispose(actium_runtime *runtime, actium_actor self, int64_t how, actium_actor to) {
    if (how == STASH)
        return actium_stash(runtime, self, NULL);
    return how == FORWARD ? actium_forward(runtime, self, to, NULL)
                          : actium_unhandled(runtime, self, NULL);
}

/* The tag says how to dispose of the object, first and second. */
CALLBACK(dispose_twice) {
    int64_t ways = -event->message.tag - 1;
    EXPECT_OK(dispose(runtime, event->self, ways / 3, event->context));
    EXPECT_EQUAL(dispose(runtime, event->self, ways % 3, event->context), ACTIUM_INVALID_STATE);
    return ACTIUM_DONE;
}

TEST(ON_ALL, a_handler_can_hand_its_object_back_only_once) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor last = SPAWN(runtime, probe, 0, .flags = NO_HOOKS);
    actium_actor actor = SPAWN(runtime, dispose_twice, last, .flags = NO_HOOKS);
    for (int ways = 0; ways < 9; ways++)
        EXPECT_OK(actium_tell(runtime, actor, -ways - 1, ledger_issue()));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, 3);
    EXPECT_EQUAL(actium_dead_letter_count(runtime), 3);
}

CALLBACK(dispose_of_lent) {
    EXPECT_EQUAL(event->detail, 1);
    int32_t status = dispose(runtime, event->self, -event->message.tag - 1, event->context);
    EXPECT(status == ACTIUM_OK || status == ACTIUM_INVALID_STATE);
    return ACTIUM_DONE;
}

TEST(ON_STEP, passing_on_a_lent_object_does_not_give_it_two_owners) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor last = SPAWN(runtime, sink, 0, .flags = NO_HOOKS);
    actium_actor actor = SPAWN(runtime, dispose_of_lent, last, .flags = NO_HOOKS);
    for (int how = STASH; how <= UNHANDLED; how++) {
        actium_message object = {.tag = -how - 1, .value = ledger_issue()};
        EXPECT_OK(actium_start_timer(runtime, actor, &"abc"[how], 1, &object, SECOND, SECOND));
    }
    EXPECT_OK(actium_run_for(runtime, 3 * SECOND));
    EXPECT_EQUAL(ledger_count_out(), 3);
}

CALLBACK(stash_and_fail) {
    EXPECT_OK(actium_stash(runtime, event->self, NULL));
    return ACTIUM_FAILED;
}

TEST(ON_ALL, an_object_that_is_stashed_by_a_failing_handler_is_given_back) {
    actium_runtime *runtime = fixture_open(kind);
    tell_object(runtime, SPAWN(runtime, stash_and_fail, 0, .flags = NO_HOOKS,
                               .supervision = SUPERVISION(.directive = ACTIUM_RESUME)));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(actium_failure_count(runtime), 1);
}

CALLBACK(fail_twice) {
    actium_fail(runtime, ledger_issue(), "first");
    actium_fail(runtime, ledger_issue(), "second");
    return (int32_t)event->context;
}

TEST(ON_ALL, every_error_given_to_fail_is_released_whatever_the_outcome) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_defer(runtime, fail_twice, ACTIUM_DONE));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(ledger_count_out(), 0);
    EXPECT_OK(actium_defer(runtime, fail_twice, ACTIUM_FAILED));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_USER_ERROR);
    EXPECT_TEXT(actium_explain(runtime, ACTIUM_USER_ERROR), "second");
    EXPECT(ledger_is_out(actium_last_error(runtime)));
}

CALLBACK(set_results) {
    for (int round = 0; round < 2; round++) {
        actium_message object = new_object();
        EXPECT_OK(actium_set_result(runtime, &object));
    }
    return (int32_t)event->context;
}

TEST(ON_ALL, a_result_that_is_replaced_or_lost_to_a_failure_is_given_back) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future done = actium_spawn_task(runtime, set_results, ACTIUM_DONE, 0);
    actium_future failed = actium_spawn_task(runtime, set_results, ACTIUM_FAILED, 0);
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_USER_ERROR);
    EXPECT_EQUAL(result_of(runtime, failed).detail, ACTIUM_USER_ERROR);
    EXPECT_OK(actium_release(runtime, failed));
    EXPECT_OK(actium_flush(runtime));
    EXPECT_EQUAL(ledger_count_out(), 1);
    ledger_return(result_of(runtime, done).message.value);
}

CALLBACK(release_with_bytes) {
    EXPECT_EQUAL(event->context, 77);
    EXPECT_EQUAL(event->message.tag, INT64_MIN);
    EXPECT_EQUAL(event->message.size, 40);
    EXPECT_EQUAL(strcmp(event->message.data, "rest"), 0);
    return sink(runtime, event);
}

TEST(ON_ALL, an_object_comes_back_with_its_tag_and_bytes) {
    actium_runtime *runtime = fixture_open_with(
        (actium_runtime_options){.kind = kind, .release = release_with_bytes, .context = 77});
    actium_actor actor = SPAWN(runtime, sink, 0, .flags = 0);
    actium_message object = {INT64_MIN, ledger_issue(), (char[40]){"rest"}, 40};
    EXPECT_OK(actium_tell_message(runtime, actor, &object));
    object.value = ledger_issue();
    EXPECT_OK(actium_resolve(runtime, actium_deferred(runtime), &object));
    object.value = ledger_issue();
    EXPECT_OK(actium_start_timer(runtime, actor, "k", 1, &object, HOUR, HOUR));
}

static actium_actor mourner;

/* As a destructor would, it sends another object while one is released. */
CALLBACK(release_and_tell) {
    static int64_t left = 3;
    actium_message object = new_object();
    if (left-- <= 0 || actium_tell_message(runtime, mourner, &object) < 0)
        ledger_return(object.value);
    return sink(runtime, event);
}

TEST(ON_ALL, objects_that_a_release_sends_during_destroy_are_given_back_too) {
    actium_runtime *runtime =
        fixture_open_with((actium_runtime_options){.kind = kind, .release = release_and_tell});
    mourner = SPAWN(runtime, sink, 0, .flags = 0);
    tell_object(runtime, mourner);
    fixture_destroy();
    EXPECT_EQUAL(ledger_count_out(), 0);
}
