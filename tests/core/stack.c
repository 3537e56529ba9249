/* The pooled stacks of ACTIUM_WITH_STACK. */
#include "fixture.h"
#include "process.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { KIBIBYTE = 1024 };

static void run_task(actium_runtime *runtime, actium_callback task, int64_t context) {
    actium_future future = actium_spawn_task(runtime, task, context, ACTIUM_WITH_STACK);
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(result_of(runtime, future).detail);
}

CALLBACK(keep_locals) {
    volatile int64_t numbers[64];
    double fraction = (double)event->context / 8;
    int64_t context = event->context;
    for (int at = 0; at < 64; at++)
        numbers[at] = context + at;
    for (int round = 0; round < 5; round++) {
        EXPECT_OK(actium_wait(runtime, actium_yield(runtime), NULL));
        fraction += 0.125;
    }
    for (int at = 0; at < 64; at++)
        EXPECT_EQUAL(numbers[at], context + at);
    char text[32];
    snprintf(text, sizeof text, "%.0f", fraction * 8);
    EXPECT_EQUAL(strtoll(text, NULL, 10), context + 5);
    return probe(runtime, &(actium_event){.type = ACTIUM_EVENT_RESUME});
}

TEST(ON_ALL, locals_survive_the_turns_of_others) {
    actium_runtime *runtime = fixture_open(kind);
    for (int at = 0; at < 100; at++)
        EXPECT_HANDLE(actium_spawn_task(runtime, keep_locals, at, ACTIUM_WITH_STACK));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, 100);
}

/* Goes down until it is that many bytes below `top`. */
__attribute__((noinline)) static int descend(const char *top, int64_t bytes) {
    volatile char filler[256] = {1};
    if (top - (const char *)__builtin_frame_address(0) < bytes)
        filler[0] = (char)descend(top, bytes);
    return filler[0];
}

CALLBACK(use_stack) {
    EXPECT_EQUAL(descend(__builtin_frame_address(0), event->context), 1);
    return ACTIUM_DONE;
}

TEST(ON_ALL, a_stack_has_256_kib_by_default) {
    run_task(fixture_open(kind), use_stack, 240 * KIBIBYTE);
}

TEST(ON_STEP, the_size_of_stacks_can_be_set) {
    actium_runtime_options options = {.kind = kind, .stack_size = 2048 * KIBIBYTE + 1};
    run_task(fixture_open_with(options), use_stack, 2000 * KIBIBYTE);
}

CALLBACK(wait_forever) {
    actium_wait(runtime, actium_deferred(runtime), NULL);
    return ACTIUM_DONE;
}

/* Other stacks lie on both sides, so only a guard page can stop the overflow. */
static void overflow_between_stacks(void *runtime) {
    signal(SIGSEGV, SIG_DFL);
    actium_actor actor =
        SPAWN(runtime, use_stack, 300 * KIBIBYTE, .flags = NO_HOOKS | ACTIUM_WITH_STACK);
    actium_future tasks[9];
    for (int at = 0; at < 9; at++)
        tasks[at] = actium_spawn_task(runtime, wait_forever, 0, ACTIUM_WITH_STACK);
    actium_drain(runtime, 0);
    actium_cancel(runtime, tasks[4]);
    actium_drain(runtime, 0);
    actium_tell(runtime, actor, 0, 0);
    actium_step(runtime);
}

static void open_and_overflow(void *unused) {
    (void)unused;
    overflow_between_stacks(fixture_open(ACTIUM_RUNTIME_STEP));
}

TEST(ON_STEP, an_overflow_hits_a_guard_page) {
    int status = process_in_child(open_and_overflow, NULL);
    EXPECT(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);
}

CALLBACK(note_stack) {
    return probe(runtime, &(actium_event){.type = ACTIUM_EVENT_RESUME,
                                          .detail = (intptr_t)__builtin_frame_address(0)});
}

TEST(ON_ALL, handlers_that_do_not_wait_share_one_stack) {
    actium_runtime *runtime = fixture_open(kind);
    for (int at = 0; at < 100; at++)
        EXPECT_OK(actium_tell(
            runtime, SPAWN(runtime, note_stack, 0, .flags = NO_HOOKS | ACTIUM_WITH_STACK), 0, 0));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(record_at(&seen, 99)->detail, record_at(&seen, 0)->detail);
}

CALLBACK(wait_without_stack) {
    actium_future sleep = actium_sleep(runtime, 0);
    EXPECT_EQUAL(actium_wait(runtime, sleep, NULL), ACTIUM_INVALID_STATE);
    EXPECT_TEXT(actium_explain(runtime, ACTIUM_INVALID_STATE), "ACTIUM_WITH_STACK");
    return probe(runtime, event);
}

CALLBACK(spawn_stackless) {
    SPAWN(runtime, wait_without_stack, 0, .flags = ACTIUM_SKIP_STOP | ACTIUM_SKIP_FREE);
    EXPECT_EQUAL(actium_wait(runtime, ACTIUM_MAILBOX_FULL, NULL), ACTIUM_MAILBOX_FULL);
    return actium_wait(runtime, actium_yield(runtime), NULL);
}

TEST(ON_ALL, a_callback_cannot_wait_on_the_stack_of_the_one_that_called_it) {
    actium_runtime *runtime = fixture_open(kind);
    run_task(runtime, spawn_stackless, 0);
    EXPECT_SEEN(ACTIUM_EVENT_START);
    EXPECT_EQUAL(actium_wait(runtime, actium_yield(runtime), NULL), ACTIUM_INVALID_STATE);
}

CALLBACK(wait_and_lose_reference) {
    actium_future deferred = actium_deferred(runtime);
    actium_event result;
    EXPECT_OK(actium_resolve(runtime, deferred, &(actium_message){.data = "kept", .size = 5}));
    EXPECT_OK(actium_wait(runtime, deferred, &result));
    for (int more = 0; more < 10; more++)
        EXPECT_OK(actium_resolve(runtime, actium_deferred(runtime),
                                 &(actium_message){.data = "lost", .size = 5}));
    EXPECT_EQUAL(strcmp(result.message.data, "kept"), 0);
    EXPECT_OK(actium_wait(runtime, actium_yield(runtime), NULL));
    EXPECT_EQUAL(actium_result(runtime, deferred, 0, NULL), ACTIUM_INVALID_HANDLE);
    return ACTIUM_DONE;
}

TEST(ON_ALL, wait_gives_up_the_reference_and_its_result_holds_until_the_next) {
    run_task(fixture_open(kind), wait_and_lose_reference, 0);
}

CALLBACK(clean_up_slowly) {
    int64_t resource = ledger_issue();
    EXPECT_EQUAL(actium_wait(runtime, actium_deferred(runtime), NULL), ACTIUM_CANCELLED);
    int32_t status = actium_wait(runtime, actium_sleep(runtime, event->context), NULL);
    ledger_return(resource);
    return probe(runtime, &(actium_event){.type = ACTIUM_EVENT_CANCEL, .detail = status});
}

TEST(ON_STEP, clean_up_on_a_stack_may_wait) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_HANDLE(actium_spawn_task(runtime, clean_up_slowly, SECOND, ACTIUM_WITH_STACK));
    EXPECT_OK(actium_shutdown(runtime, 5 * SECOND));
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(record_at(&seen, 0)->detail);
    EXPECT_EQUAL(actium_now(runtime), 6 * SECOND);
}

TEST(ON_ALL, destroy_lets_suspended_stacks_end) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor =
        SPAWN(runtime, clean_up_slowly, HOUR, .flags = NO_HOOKS | ACTIUM_WITH_STACK);
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    EXPECT_HANDLE(actium_spawn_task(runtime, clean_up_slowly, HOUR, ACTIUM_WITH_STACK));
    EXPECT_EQUAL(actium_run(runtime), ACTIUM_DEADLOCK);
    fixture_destroy();
    EXPECT_EQUAL(seen.count, 2);
    EXPECT_EQUAL(record_at(&seen, 0)->detail, ACTIUM_CANCELLED);
}
