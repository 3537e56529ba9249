/* The life of a runtime: interrupts, closing, destroying and holding. */
#include "fixture.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

CALLBACK(interrupt_at_two) {
    if (event->message.value == 2)
        EXPECT_OK(actium_interrupt(runtime));
    return probe(runtime, event);
}

TEST(ON_ALL, an_interrupt_ends_the_run_after_its_turn_and_the_system_stays_usable) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, interrupt_at_two, 0, .flags = NO_HOOKS);
    for (int value = 1; value <= 5; value++)
        EXPECT_OK(actium_tell(runtime, actor, 0, value));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_INTERRUPTED);
    EXPECT_EQUAL(seen.count, 2);
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, 5);
}

CALLBACK(abort_once) {
    probe(runtime, event);
    return seen.count == 1 ? ACTIUM_ABORTED : ACTIUM_DONE;
}

TEST(ON_ALL, an_aborted_handler_is_no_failure_but_its_ask_fails) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, abort_once, 0, .flags = NO_HOOKS);
    actium_future answer = actium_ask(runtime, actor, 0, 0, HOUR);
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_INTERRUPTED);
    EXPECT(result_of(runtime, answer).detail < 0);
    EXPECT_OK(actium_run(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_MESSAGE);
    EXPECT_EQUAL(actium_failure_count(runtime), 0);
}

TEST(ON_ALL, an_aborted_task_is_cancelled) {
    actium_runtime *runtime = fixture_open(kind);
    actium_future task = actium_spawn_task(runtime, abort_once, 0, 0);
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_INTERRUPTED);
    EXPECT_EQUAL(result_of(runtime, task).detail, ACTIUM_CANCELLED);
    EXPECT_OK(actium_close(runtime));
}

TEST(ON_ALL, an_aborted_start_leaves_nothing) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_EQUAL(actium_spawn(runtime, abort_once, 0, NULL), ACTIUM_INTERRUPTED);
    EXPECT_SEEN(ACTIUM_EVENT_START, ACTIUM_EVENT_FREE);
    EXPECT_EQUAL(actium_children(runtime, 0, NULL, 0), 0);
    EXPECT_OK(actium_run(runtime));
}

TEST(ON_STEP, an_aborted_timer_leaves_the_rest_for_the_next_advance) {
    actium_runtime *runtime = fixture_open(kind);
    for (int timers = 0; timers < 2; timers++)
        EXPECT_HANDLE(actium_schedule_once(runtime, SECOND, abort_once, 0));
    EXPECT_EQUAL(actium_advance_time(runtime, HOUR), ACTIUM_INTERRUPTED);
    EXPECT_EQUAL(actium_now(runtime), SECOND);
    EXPECT_OK(actium_advance_time(runtime, 0));
    EXPECT_EQUAL(seen.count, 2);
}

CALLBACK(end_the_runtime) {
    EXPECT_EQUAL(actium_close(runtime), ACTIUM_INVALID_STATE);
    EXPECT_EQUAL(actium_destroy(runtime), ACTIUM_INVALID_STATE);
    EXPECT_EQUAL(actium_disown(runtime), ACTIUM_INVALID_STATE);
    EXPECT_EQUAL(actium_serve_in_thread(runtime), ACTIUM_INVALID_STATE);
    return probe(runtime, event);
}

TEST(ON_ALL, a_callback_cannot_close_destroy_or_hand_over_its_runtime) {
    actium_runtime *runtime = fixture_open(kind);
    SPAWN(runtime, end_the_runtime, 0, .flags = 0);
    EXPECT_HANDLE(actium_schedule_once(runtime, 0, end_the_runtime, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(actium_close(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_START, ACTIUM_EVENT_TIMER, ACTIUM_EVENT_STOP, ACTIUM_EVENT_FREE);
}

CALLBACK(fail_with_context) {
    return actium_fail(runtime, event->context, "boom");
}

TEST(ON_ALL, each_unread_failure_is_returned_once_in_order) {
    actium_runtime *runtime = fixture_open(kind);
    for (int tasks = 0; tasks < 3; tasks++)
        EXPECT_OK(actium_defer(runtime, fail_with_context, ledger_issue()));
    for (int token = 1; token <= 3; token++) {
        EXPECT_EQUAL(token == 1 ? actium_run(runtime) : actium_close(runtime), ACTIUM_USER_ERROR);
        EXPECT_EQUAL(actium_last_error(runtime), token);
    }
    EXPECT_OK(actium_close(runtime));
}

TEST(ON_ALL, after_close_nothing_new_is_accepted_and_what_happened_can_be_read) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, echo, 0, .flags = 0);
    actium_future answer = actium_ask(runtime, actor, 0, 42, HOUR);
    actium_future deferred = actium_deferred(runtime);
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(actium_on_settled(runtime, deferred, probe, 0));
    EXPECT_OK(actium_close(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_SETTLED);
    EXPECT(result_of(runtime, deferred).detail < 0);
    EXPECT_EQUAL(result_of(runtime, answer).message.value, 42);
    EXPECT_EQUAL(actium_dead_letter_count(runtime), 1);
    EXPECT_EQUAL(actium_is_alive(runtime, actor), 0);
    EXPECT_EQUAL(actium_spawn(runtime, probe, 0, NULL), ACTIUM_CLOSED);
    EXPECT_EQUAL(actium_defer(runtime, probe, 0), ACTIUM_CLOSED);
    EXPECT_EQUAL(actium_schedule_once(runtime, 0, probe, 0), ACTIUM_CLOSED);
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_CLOSED);
    int32_t status = actium_tell(runtime, actor, 0, 0);
    EXPECT(status == ACTIUM_CLOSED || actium_dead_letter_count(runtime) == 2);
}

CALLBACK(spawn_successor) {
    if (event->type == ACTIUM_EVENT_STOP) {
        EXPECT(event->context < 1000);
        actium_spawn(runtime, spawn_successor, event->context + 1, NULL);
    }
    return ACTIUM_DONE;
}

TEST(ON_ALL, close_ends_even_if_each_stop_hook_spawns_a_successor) {
    actium_runtime *runtime = fixture_open(kind);
    SPAWN(runtime, spawn_successor, 0, .flags = 0);
    EXPECT_OK(actium_close(runtime));
    EXPECT_EQUAL(actium_children(runtime, 0, NULL, 0), 0);
}

TEST(ON_ALL, destroy_stops_actors_with_their_hooks) {
    SPAWN(fixture_open(kind), probe, 0, .flags = 0);
    fixture_destroy();
    EXPECT_SEEN(ACTIUM_EVENT_START, ACTIUM_EVENT_STOP, ACTIUM_EVENT_FREE);
}

TEST(ON_ALL, a_held_runtime_answers_closed_after_destroy) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, sink, 0, .flags = 0);
    EXPECT_OK(actium_hold(runtime));
    fixture_destroy();
    EXPECT_EQUAL(actium_tell(runtime, actor, 0, 0), ACTIUM_CLOSED);
    EXPECT_EQUAL(actium_destroy(runtime), ACTIUM_CLOSED);
    EXPECT_OK(actium_unhold(runtime));
}

TEST(ON_STEP, an_unhold_without_a_hold_does_not_free_the_runtime) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_EQUAL(actium_unhold(runtime), ACTIUM_INVALID_STATE);
    SPAWN(runtime, sink, 0, .flags = 0);
}

CALLBACK(drive_another) {
    actium_runtime *other = (actium_runtime *)(intptr_t)event->context;
    actium_actor actor = SPAWN(other, echo, 0, .flags = ACTIUM_WITH_STACK, .name = "same");
    actium_future answer = actium_ask(other, actor, 0, 42, HOUR);
    EXPECT_OK(actium_run(other));
    EXPECT_OK(actium_wait(runtime, actium_yield(runtime), NULL));
    return actium_reply(runtime, event->self, 0, result_of(other, answer).message.value);
}

TEST(ON_ALL, two_runtimes_do_not_see_each_other_even_when_one_runs_inside_the_other) {
    actium_runtime *runtime = fixture_open(kind);
    actium_runtime *other = NULL;
    EXPECT_OK(actium_create(NULL, &other));
    actium_actor actor = SPAWN(runtime, drive_another, (intptr_t)other,
                               .flags = NO_HOOKS | ACTIUM_WITH_STACK, .name = "same");
    actium_future answer = actium_ask(runtime, actor, 0, 0, HOUR);
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(result_of(runtime, answer).message.value, 42);
    EXPECT_OK(actium_destroy(other));
}

TEST(ON_ALL, the_library_prints_nothing_even_with_no_logger) {
    FILE *output = tmpfile();
    EXPECT(output && dup2(fileno(output), STDOUT_FILENO) >= 0);
    EXPECT(dup2(fileno(output), STDERR_FILENO) >= 0);
    actium_runtime *runtime = NULL;
    EXPECT_OK(actium_create(&(actium_runtime_options){.size = 16, .kind = kind}, &runtime));
    EXPECT_OK(actium_defer(runtime, fail_with_context, 1));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_USER_ERROR);
    EXPECT_OK(actium_tell(runtime, SPAWN(runtime, sink, 0, .flags = 0), ACTIUM_OBJECT, 1));
    EXPECT_OK(actium_destroy(runtime));
    struct stat written;
    EXPECT(fflush(NULL) == 0 && fstat(fileno(output), &written) == 0);
    EXPECT_EQUAL(written.st_size, 0);
    fclose(output);
}
