/* What the system says of dead letters and failures: events, recent lists and logs. */
#include "fixture.h"

#include <string.h>

enum { KEPT = 100, KIBIBYTE = 1024 };

static actium_actor spawn_stopped(actium_runtime *runtime) {
    actium_actor actor = SPAWN(runtime, sink, 0, .name = "gone");
    EXPECT_OK(actium_stop(runtime, actor));
    return actor;
}

static actium_actor spawn_resuming(actium_runtime *runtime, actium_callback behavior) {
    return SPAWN(runtime, behavior, 0, .flags = NO_HOOKS, .name = "shaky",
                 .mailbox_capacity = ACTIUM_UNBOUNDED,
                 .supervision = SUPERVISION(.directive = ACTIUM_RESUME));
}

static void tell_numbers(actium_runtime *runtime, actium_actor actor, int64_t count) {
    for (int64_t value = 0; value < count; value++)
        EXPECT_OK(actium_tell(runtime, actor, 1, value));
    EXPECT_OK(actium_run(runtime));
}

static int64_t count_kept(actium_runtime *runtime,
                          int32_t (*read)(actium_runtime *, int64_t, actium_event *)) {
    actium_event event;
    int64_t count = 0;
    while (read(runtime, count, &event) == 1)
        count++;
    return count;
}

TEST(ON_ALL, a_dead_letter_has_its_message_recipient_path_and_reason) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = spawn_stopped(runtime);
    EXPECT_OK(actium_on_dead_letter(runtime, probe, 7));
    EXPECT_OK(actium_tell_message(runtime, actor, &(actium_message){4, 2, "bytes", 6}));
    EXPECT_EQUAL(seen.count, 0);
    EXPECT_OK(actium_flush(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_DEAD_LETTER);
    EXPECT_EQUAL(record_at(&seen, 0)->context, 7);
    actium_event letters[2] = {*record_at(&seen, 0)};
    EXPECT_EQUAL(actium_dead_letter_at(runtime, 0, &letters[1]), 1);
    for (int at = 0; at < 2; at++) {
        EXPECT_EQUAL(letters[at].subject, actor);
        EXPECT_EQUAL(letters[at].detail, ACTIUM_REASON_STOPPED);
        EXPECT(letters[at].message.tag == 4 && letters[at].message.value == 2);
        EXPECT_TEXT(letters[at].message.data, "bytes");
        EXPECT_TEXT(letters[at].path, "/user/gone");
    }
    EXPECT_TEXT(record_search(&logs, "dead letter"), "/user/gone");
    EXPECT_EQUAL(record_at(&logs, 0)->detail, ACTIUM_LEVEL_WARNING);
}

TEST(ON_ALL, a_failure_is_logged_and_recorded_with_its_path_message_and_error) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = spawn_resuming(runtime, bomb);
    EXPECT_OK(actium_on_failure(runtime, probe, 0));
    EXPECT_OK(actium_tell_message(runtime, actor, &(actium_message){4, 2, "bytes", 6}));
    EXPECT_OK(actium_tell(runtime, actor, ACTIUM_OBJECT, ledger_issue()));
    EXPECT_OK(actium_run(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_FAILURE, ACTIUM_EVENT_FAILURE);
    EXPECT_EQUAL(record_at(&seen, 1)->detail, 0);
    actium_event failure;
    EXPECT_EQUAL(actium_failure_at(runtime, 0, &failure), 1);
    EXPECT_EQUAL(failure.subject, actor);
    EXPECT_EQUAL(failure.detail, 1);
    EXPECT(ledger_is_out(failure.error));
    EXPECT_TEXT(failure.message.data, "bytes");
    EXPECT_TEXT(failure.path, "/user/shaky");
    EXPECT_TEXT(failure.text, "boom");
    EXPECT_TEXT(record_search(&logs, "boom"), "/user/shaky");
    EXPECT_EQUAL(record_at(&logs, 0)->detail, ACTIUM_LEVEL_ERROR);
    EXPECT_EQUAL(record_at(&logs, 0)->error, failure.error);
}

CALLBACK(answer_with_context) {
    return (int32_t)event->context;
}

CALLBACK(expect_logged) {
    EXPECT_EQUAL(logs.count, 1);
    return probe(runtime, event);
}

TEST(ON_ALL, an_unknown_answer_is_a_failure_and_a_tasks_is_logged_at_once) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_defer(runtime, answer_with_context, -77));
    EXPECT_OK(actium_defer(runtime, expect_logged, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_USER_ERROR);
    EXPECT_EQUAL(actium_last_error(runtime), 0);
    EXPECT_EQUAL(seen.count, 1);
}

TEST(ON_ALL, the_last_100_of_each_are_kept_and_all_are_counted_and_observed) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_on_dead_letter(runtime, probe, 0));
    EXPECT_OK(actium_on_failure(runtime, probe, 0));
    tell_numbers(runtime, spawn_stopped(runtime), 250);
    tell_numbers(runtime, spawn_resuming(runtime, bomb), 250);
    EXPECT_EQUAL(seen.count, 500);
    EXPECT_EQUAL(actium_dead_letter_count(runtime), 250);
    EXPECT_EQUAL(actium_failure_count(runtime), 250);
    actium_event event;
    for (int at = 0; at < KEPT; at++) {
        EXPECT_EQUAL(actium_dead_letter_at(runtime, at, &event), 1);
        EXPECT_EQUAL(event.message.value, 150 + at);
        EXPECT_EQUAL(actium_failure_at(runtime, at, &event), 1);
        EXPECT_EQUAL(event.message.value, 150 + at);
    }
    EXPECT_EQUAL(actium_dead_letter_at(runtime, KEPT, &event), 0);
    EXPECT_EQUAL(actium_failure_at(runtime, KEPT, &event), 0);
    EXPECT_EQUAL(ledger_count_out(), KEPT);
}

TEST(ON_STEP, fewer_are_kept_when_they_are_large_but_always_the_latest) {
    static char bytes[2048 * KIBIBYTE];
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actors[] = {spawn_stopped(runtime), spawn_resuming(runtime, bomb)};
    for (int at = 0; at < 40; at++)
        EXPECT_OK(actium_tell_message(runtime, actors[at % 2],
                                      &(actium_message){.data = bytes, .size = 300 * KIBIBYTE}));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(count_kept(runtime, actium_dead_letter_at), 3);
    EXPECT_EQUAL(count_kept(runtime, actium_failure_at), 3);
    EXPECT_OK(actium_tell_message(runtime, actors[0],
                                  &(actium_message){.data = bytes, .size = sizeof bytes}));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(count_kept(runtime, actium_dead_letter_at), 1);
}

CALLBACK(weigh) {
    return actium_weigh(runtime, event->context);
}

CALLBACK(fail_heavily) {
    int32_t outcome = bomb(runtime, event);
    EXPECT_OK(actium_weigh(runtime, 300 * KIBIBYTE));
    return outcome;
}

TEST(ON_STEP, a_host_can_say_how_large_its_objects_and_errors_are) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = spawn_stopped(runtime);
    EXPECT_OK(actium_on_dead_letter(runtime, weigh, 300 * KIBIBYTE));
    for (int at = 0; at < 20; at++)
        EXPECT_OK(actium_tell(runtime, actor, ACTIUM_OBJECT, ledger_issue()));
    tell_numbers(runtime, spawn_resuming(runtime, fail_heavily), 20);
    EXPECT_EQUAL(ledger_count_out(), 6);
    EXPECT_OK(actium_on_dead_letter(runtime, weigh, INT64_MAX));
    tell_numbers(runtime, actor, 3);
    EXPECT_EQUAL(count_kept(runtime, actium_dead_letter_at), 1);
}

CALLBACK(claim) {
    EXPECT_EQUAL(actium_claim(runtime), 1);
    EXPECT_EQUAL(actium_claim(runtime), 0);
    ledger_return(event->message.value);
    return ACTIUM_DONE;
}

TEST(ON_ALL, a_dead_letters_object_can_be_claimed_once) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = spawn_stopped(runtime);
    EXPECT_EQUAL(actium_claim(runtime), ACTIUM_INVALID_STATE);
    EXPECT_OK(actium_on_dead_letter(runtime, claim, 0));
    EXPECT_OK(actium_tell(runtime, actor, ACTIUM_OBJECT, ledger_issue()));
    EXPECT_OK(actium_flush(runtime));
    EXPECT_OK(actium_on_dead_letter(runtime, NULL, 0));
    EXPECT_OK(actium_tell(runtime, actor, ACTIUM_OBJECT, ledger_issue()));
    EXPECT_OK(actium_flush(runtime));
    actium_event letter;
    EXPECT_EQUAL(actium_dead_letter_at(runtime, 0, &letter), 1);
    EXPECT(letter.message.tag == 0 && letter.message.value == 0);
    EXPECT_EQUAL(actium_dead_letter_at(runtime, 1, &letter), 1);
    claim(runtime, &letter);
}

TEST(ON_STEP, logs_come_at_a_bounded_rate_and_say_how_many_were_left_out) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor stopped = spawn_stopped(runtime);
    tell_numbers(runtime, stopped, 10000);
    EXPECT_EQUAL(logs.count, 10);
    EXPECT_OK(actium_advance_time(runtime, 2 * SECOND));
    tell_numbers(runtime, stopped, 1);
    EXPECT(record_search(&logs, "9990"));
    logs.count = 0;
    tell_numbers(runtime, spawn_resuming(runtime, bomb), 10000);
    EXPECT_EQUAL(logs.count, 100);
    EXPECT_OK(actium_close(runtime));
    EXPECT(record_search(&logs, "9900"));
}

CALLBACK(fail_on_two_lines) {
    return actium_fail(runtime, 0, "first\nsecond\r\n");
}

TEST(ON_STEP, a_log_is_one_line) {
    actium_runtime *runtime = fixture_open(kind);
    tell_numbers(runtime, spawn_resuming(runtime, fail_on_two_lines), 1);
    EXPECT_TEXT(record_at(&logs, 0)->text, "first");
    EXPECT(!strpbrk(record_at(&logs, 0)->text, "\r\n"));
}

CALLBACK(always_fail) {
    record_add(&logs, event);
    EXPECT(logs.count < 10000);
    return actium_fail(runtime, 0, "broken");
}

TEST(ON_ALL, an_observer_of_failures_that_always_fails_does_not_loop) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_on_failure(runtime, always_fail, 0));
    EXPECT_OK(actium_tell(runtime, spawn_resuming(runtime, bomb), 0, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_USER_ERROR);
}

TEST(ON_ALL, a_logger_that_always_fails_does_not_loop) {
    actium_runtime *runtime =
        fixture_open_with((actium_runtime_options){.kind = kind, .log = always_fail});
    EXPECT_OK(actium_tell(runtime, spawn_stopped(runtime), 0, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_USER_ERROR);
}

CALLBACK(fail_with_token) {
    return actium_fail(runtime, ledger_issue(), "boom");
}

TEST(ON_STEP, unread_failures_do_not_pile_up_in_a_long_run) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_HANDLE(actium_schedule_repeatedly(runtime, SECOND, SECOND, fail_with_token, 0));
    EXPECT_EQUAL(actium_run_for(runtime, 10 * HOUR), ACTIUM_USER_ERROR);
    EXPECT_EQUAL(actium_failure_count(runtime), 36000);
    EXPECT(ledger_count_out() <= 10 * KEPT);
}

TEST(ON_ALL, a_system_that_is_dropped_with_mail_pending_logs_that) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, probe, 0, .flags = NO_HOOKS);
    for (int at = 0; at < 37; at++)
        EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    fixture_destroy();
    EXPECT_EQUAL(seen.count, 0);
    EXPECT_TEXT(record_search(&logs, "pending"), "37");
}

TEST(ON_ALL, an_orderly_life_logs_nothing) {
    actium_runtime *runtime = fixture_open(kind);
    tell_numbers(runtime, SPAWN(runtime, sink, 0, .flags = 0), 10);
    EXPECT_OK(actium_close(runtime));
    fixture_destroy();
    EXPECT_EQUAL(logs.count, 0);
}

CALLBACK(fail_at_length) {
    static char text[300 * KIBIBYTE];
    memset(text, 'x', sizeof text - 1);
    return actium_fail(runtime, 0, text);
}

TEST(ON_STEP, a_long_text_counts_toward_the_size_of_the_failures_that_are_kept) {
    actium_runtime *runtime = fixture_open(kind);
    tell_numbers(runtime, spawn_resuming(runtime, fail_at_length), 20);
    size_t total = 0;
    actium_event failure;
    for (int at = 0; actium_failure_at(runtime, at, &failure) == 1; at++)
        total += strlen(failure.text);
    EXPECT(total > 0 && total <= 1024 * KIBIBYTE);
}

CALLBACK(redirect) {
    return actium_tell(runtime, event->context, 0, 0);
}

TEST(ON_STEP, is_idle_foretells_step_while_an_observer_has_work_to_put_back) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor stopped = spawn_stopped(runtime);
    EXPECT_OK(
        actium_on_dead_letter(runtime, redirect, SPAWN(runtime, probe, 0, .flags = NO_HOOKS)));
    EXPECT_OK(actium_tell(runtime, stopped, 0, 0));
    for (int steps = 0; steps < 3; steps++) {
        int32_t is_idle = actium_is_idle(runtime);
        EXPECT_EQUAL(actium_step(runtime), !is_idle);
    }
    EXPECT_EQUAL(seen.count, 1);
}
