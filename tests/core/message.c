/* Tags, integers and bytes. */
#include "fixture.h"

#include <string.h>

static const int64_t sizes[] = {0, 1, 7, 8, 23, 24, 25, 64, 4096, 1 << 20};
static unsigned char pattern[1 << 20];

static actium_message patterned(int64_t size) {
    for (int64_t at = 0; at < size; at++)
        pattern[at] = (unsigned char)(at * 7 + size);
    return (actium_message){.tag = 1, .value = size, .data = pattern, .size = size};
}

static void expect_pattern(const actium_message *message) {
    EXPECT_EQUAL(message->size, message->value);
    EXPECT(message->size == 0 || (uintptr_t)message->data % 8 == 0);
    for (int64_t at = 0; at < message->size; at++)
        EXPECT_EQUAL(((const unsigned char *)message->data)[at],
                     (unsigned char)(at * 7 + message->size));
}

CALLBACK(check_pattern) {
    expect_pattern(&event->message);
    return probe(runtime, event);
}

static void tell_every_size(actium_runtime *runtime, actium_actor actor) {
    for (int64_t at = 0; at < COUNT_OF(sizes); at++) {
        actium_message message = patterned(sizes[at]);
        EXPECT_OK(actium_tell_message(runtime, actor, &message));
    }
    memset(pattern, 0, sizeof pattern);
}

TEST(ON_ALL, tags_and_integers_keep_all_64_bits) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, probe, INT64_MIN, .flags = NO_HOOKS);
    EXPECT_OK(actium_tell(runtime, actor, INT64_MAX, INT64_MIN));
    EXPECT_OK(actium_run(runtime));
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE);
    const actium_event *event = record_at(&seen, 0);
    EXPECT_EQUAL(event->context, INT64_MIN);
    EXPECT_EQUAL(event->self, actor);
    EXPECT_EQUAL(event->detail, 0);
    EXPECT_EQUAL(event->message.tag, INT64_MAX);
    EXPECT_EQUAL(event->message.value, INT64_MIN);
    EXPECT_EQUAL(event->message.size, 0);
}

TEST(ON_ALL, bytes_are_copied_and_aligned) {
    actium_runtime *runtime = fixture_open(kind);
    tell_every_size(runtime, SPAWN(runtime, check_pattern, 0, .flags = NO_HOOKS));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, COUNT_OF(sizes));
}

TEST(ON_ALL, a_message_without_bytes_shows_none_of_the_one_before) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, check_pattern, 0, .flags = NO_HOOKS);
    actium_message message = patterned(64);
    for (int round = 0; round < 2; round++) {
        EXPECT_OK(actium_tell_message(runtime, actor, &message));
        EXPECT_OK(actium_tell(runtime, actor, 1, 0));
        EXPECT_OK(actium_run(runtime));
    }
    EXPECT_EQUAL(seen.count, 4);
}

CALLBACK(churn_and_wait) {
    actium_message message = event->message;
    for (int round = 0; round < 3; round++) {
        tell_every_size(runtime, event->context);
        EXPECT_OK(actium_wait(runtime, actium_yield(runtime), NULL));
        expect_pattern(&message);
    }
    return probe(runtime, &(actium_event){.type = ACTIUM_EVENT_MESSAGE});
}

TEST(ON_ALL, bytes_hold_while_their_handler_is_suspended) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor other = SPAWN(runtime, sink, 0, .flags = NO_HOOKS);
    tell_every_size(runtime,
                    SPAWN(runtime, churn_and_wait, other, .flags = NO_HOOKS | ACTIUM_WITH_STACK));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, COUNT_OF(sizes));
}

CALLBACK(pass_on_and_stop_receiver) {
    actium_actor receiver = SPAWN(runtime, sink, 0, .flags = NO_HOOKS);
    EXPECT_OK(actium_forward(runtime, event->self, receiver, NULL));
    EXPECT_OK(actium_stop(runtime, receiver));
    for (int filler = 0; filler < 101; filler++)
        EXPECT_OK(actium_tell(runtime, receiver, 0, 0));
    return check_pattern(runtime, event);
}

TEST(ON_ALL, bytes_hold_after_they_were_forwarded) {
    actium_runtime *runtime = fixture_open(kind);
    tell_every_size(runtime, SPAWN(runtime, pass_on_and_stop_receiver, 0, .flags = NO_HOOKS));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, COUNT_OF(sizes));
}

CALLBACK(stash_all) {
    EXPECT_OK(actium_stash(runtime, event->self, NULL));
    expect_pattern(&event->message);
    return ACTIUM_DONE;
}

CALLBACK(forward_all) {
    EXPECT_OK(actium_forward(runtime, event->self, event->context, NULL));
    return ACTIUM_DONE;
}

TEST(ON_ALL, bytes_survive_a_stash_and_a_forward) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor last = SPAWN(runtime, check_pattern, 0, .flags = NO_HOOKS);
    actium_actor first = SPAWN(runtime, stash_all, 0, .flags = NO_HOOKS);
    tell_every_size(runtime, first);
    EXPECT_OK(actium_run(runtime));
    EXPECT_OK(actium_become(runtime, first, forward_all, last));
    EXPECT_OK(actium_unstash_all(runtime, first));
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, COUNT_OF(sizes));
}

TEST(ON_ALL, an_answer_holds_while_its_future_does) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, echo, 0, .flags = NO_HOOKS);
    actium_event results[COUNT_OF(sizes)];
    for (int64_t at = 0; at < COUNT_OF(sizes); at++) {
        actium_message message = patterned(sizes[at]);
        actium_future answer = actium_ask_message(runtime, actor, &message, ACTIUM_NEVER);
        EXPECT_OK(actium_run(runtime));
        results[at] = result_of(runtime, answer);
    }
    for (int more = 0; more < 5000; more++)
        EXPECT_HANDLE(actium_deferred(runtime));
    EXPECT_OK(actium_close(runtime));
    for (int64_t at = 0; at < COUNT_OF(sizes); at++)
        expect_pattern(&results[at].message);
}

TEST(ON_STEP, a_repeating_timer_delivers_its_bytes_each_time) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, check_pattern, 0, .flags = NO_HOOKS);
    actium_message message = patterned(4096);
    EXPECT_OK(actium_start_timer(runtime, actor, "k", 1, &message, SECOND, SECOND));
    memset(pattern, 0, sizeof pattern);
    EXPECT_OK(actium_run_for(runtime, 3 * SECOND));
    EXPECT_EQUAL(seen.count, 3);
}

TEST(ON_ALL, bytes_that_cannot_be_copied_are_refused) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, probe, 0, .flags = NO_HOOKS);
    actium_future deferred = actium_deferred(runtime);
    const actium_message messages[] = {
        {.data = pattern, .size = -1},
        {.data = NULL, .size = 1},
        {.data = pattern, .size = (int64_t)ACTIUM_MAX_BYTES + 1},
        {.data = pattern, .size = INT64_MAX},
    };
    for (const actium_message *bad = messages; bad < messages + COUNT_OF(messages); bad++) {
        EXPECT_EQUAL(actium_tell_message(runtime, actor, bad), ACTIUM_INVALID_ARGUMENT);
        EXPECT_EQUAL(actium_try_tell(runtime, actor, bad), ACTIUM_INVALID_ARGUMENT);
        EXPECT_EQUAL(actium_send(runtime, actor, bad), ACTIUM_INVALID_ARGUMENT);
        EXPECT_EQUAL(actium_ask_message(runtime, actor, bad, SECOND), ACTIUM_INVALID_ARGUMENT);
        EXPECT_EQUAL(actium_resolve(runtime, deferred, bad), ACTIUM_INVALID_ARGUMENT);
        EXPECT_EQUAL(actium_start_timer(runtime, actor, "k", 1, bad, 0, 0),
                     ACTIUM_INVALID_ARGUMENT);
    }
    EXPECT_OK(actium_run(runtime));
    EXPECT_EQUAL(seen.count, 0);
    EXPECT_EQUAL(actium_dead_letter_count(runtime), 0);
    EXPECT_OK(actium_resolve(runtime, deferred, NULL));
}
