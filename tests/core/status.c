/* Statuses have names, and their sentences say what went wrong and with what. */
#include "fixture.h"

#include <string.h>

#define EXPECT_EXPLAINED(call, status, part)                                                       \
    (EXPECT_EQUAL(call, status), EXPECT_TEXT(actium_explain(runtime, status), part))

TEST(ON_STEP, every_status_has_a_name_of_its_own_and_a_general_sentence) {
    for (int64_t status = ACTIUM_OK; status >= ACTIUM_UNKNOWN_HOST; status--) {
        EXPECT(*actium_explain(NULL, status));
        for (int64_t other = status - 1; other >= ACTIUM_UNKNOWN_HOST - 1; other--)
            EXPECT(strcmp(actium_status_name(status), actium_status_name(other)) != 0);
    }
    EXPECT_TEXT(actium_status_name(ACTIUM_MAILBOX_FULL), "mailbox_full");
    EXPECT_TEXT(actium_status_name(INT64_MIN), "unknown");
    EXPECT(*actium_explain(NULL, INT64_MIN));
}

TEST(ON_STEP, the_abi_version_is_the_headers) {
    EXPECT_EQUAL(actium_abi_version(), ACTIUM_ABI_MAJOR * 65536 + ACTIUM_ABI_MINOR);
    EXPECT_TEXT(actium_version(), ".");
}

TEST(ON_ALL, a_full_mailbox_is_named_with_its_capacity_and_the_remedy) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, sink, 0, .name = "orders", .mailbox_capacity = 17);
    while (actium_try_tell(runtime, actor, &(actium_message){0}) == 1)
        continue;
    const char *const parts[] = {"/user/orders", "17", "send"};
    for (int at = 0; at < 3; at++)
        EXPECT_EXPLAINED(actium_tell(runtime, actor, 0, 0), ACTIUM_MAILBOX_FULL, parts[at]);
}

TEST(ON_STEP, a_sentence_is_not_given_for_another_status) {
    actium_runtime *runtime = fixture_open(kind);
    SPAWN(runtime, sink, 0, .name = "orders");
    EXPECT_EXPLAINED(fixture_spawn(runtime, sink, 0, (actium_spawn_options){.name = "orders"}),
                     ACTIUM_NAME_TAKEN, "orders");
    EXPECT(!strstr(actium_explain(runtime, ACTIUM_TIMEOUT), "orders"));
}

TEST(ON_STEP, the_errors_of_an_ask_name_its_receiver) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor silent = SPAWN(runtime, sink, 0, .name = "silent");
    actium_actor shaky = SPAWN(runtime, bomb, 0, .name = "shaky");
    actium_future late = actium_ask(runtime, silent, 0, 0, SECOND);
    actium_future failed = actium_ask(runtime, shaky, 0, 0, SECOND);
    actium_future stopped = actium_ask(runtime, silent, 0, 0, HOUR);
    EXPECT_EQUAL(actium_drain(runtime, 0), 3);
    EXPECT_OK(actium_advance_time(runtime, SECOND));
    EXPECT_OK(actium_stop(runtime, silent));
    EXPECT_TEXT(result_of(runtime, late).text, "/user/silent");
    EXPECT_TEXT(result_of(runtime, stopped).text, "/user/silent");
    EXPECT_TEXT(result_of(runtime, failed).text, "/user/shaky");
    EXPECT_TEXT(result_of(runtime, failed).text, "boom");
}

static actium_actor circle[3];

CALLBACK(ask_the_next) {
    actium_event result;
    actium_future answer = actium_ask(runtime, circle[(event->context + 1) % 3], 0, 0, HOUR);
    if (actium_wait(runtime, answer, &result) == ACTIUM_DEADLOCK)
        record_add(&seen, &result);
    return ACTIUM_DONE;
}

TEST(ON_STEP, a_circle_of_asks_names_its_actors) {
    actium_runtime *runtime = fixture_open(kind);
    const char *const paths[] = {"/user/ann", "/user/bob", "/user/cat"};
    for (int at = 0; at < 3; at++)
        circle[at] = SPAWN(runtime, ask_the_next, at, .flags = NO_HOOKS | ACTIUM_WITH_STACK,
                           .name = paths[at] + strlen("/user/"));
    EXPECT_OK(actium_tell(runtime, circle[0], 0, 0));
    EXPECT(actium_drain(runtime, 0) > 0);
    for (int at = 0; at < 3; at++)
        EXPECT_TEXT(record_at(&seen, 0)->text, paths[at]);
}

CALLBACK(wait_for_context) {
    actium_wait(runtime, event->context, NULL);
    return ACTIUM_DONE;
}

TEST(ON_ALL, a_deadlock_says_who_waits_for_what) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor stuck = SPAWN(runtime, wait_for_context, actium_deferred(runtime),
                               .flags = NO_HOOKS | ACTIUM_WITH_STACK, .name = "stuck");
    actium_future answer = actium_ask(runtime, stuck, 0, 0, ACTIUM_NEVER);
    EXPECT_HANDLE(actium_spawn_task(runtime, wait_for_context, answer, ACTIUM_WITH_STACK));
    const char *const parts[] = {"/user/stuck", "deferred", "task", "ask"};
    for (int at = 0; at < 4; at++)
        EXPECT_EXPLAINED(actium_run(runtime), ACTIUM_DEADLOCK, parts[at]);
}

CALLBACK(spin) {
    return actium_tell(runtime, event->self, 0, 0);
}

TEST(ON_STEP, a_drain_ends_after_ten_million_steps_and_names_the_busiest) {
    actium_runtime *runtime = fixture_open(kind);
    EXPECT_OK(actium_tell(runtime, SPAWN(runtime, sink, 0, .name = "calm"), 0, 0));
    EXPECT_OK(
        actium_tell(runtime, SPAWN(runtime, spin, 0, .flags = NO_HOOKS, .name = "busy"), 0, 0));
    EXPECT_EXPLAINED(actium_drain(runtime, 0), ACTIUM_LIVELOCK, "/user/busy");
    EXPECT_EXPLAINED(actium_drain(runtime, 5), ACTIUM_LIVELOCK, "/user/busy");
    EXPECT_EXPLAINED(actium_run(runtime), ACTIUM_LIVELOCK, "/user/busy");
}

CALLBACK(sleep_forever) {
    while (actium_wait(runtime, actium_sleep(runtime, SECOND), NULL) == ACTIUM_OK)
        continue;
    return ACTIUM_DONE;
}

TEST(ON_STEP, a_task_that_only_skips_sleeps_is_a_livelock) {
    actium_runtime *runtime = fixture_open_with((actium_runtime_options){.kind = kind});
    EXPECT_HANDLE(actium_spawn_task(runtime, sleep_forever, 0, ACTIUM_WITH_STACK));
    EXPECT_EXPLAINED(actium_drain(runtime, 1000), ACTIUM_LIVELOCK, "task");
    EXPECT_OK(actium_close(runtime));
}
