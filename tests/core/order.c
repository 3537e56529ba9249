/* One sender's order, where its messages take different ways into the mailbox. */
#include "fixture.h"

static void expect_values_rise(void) {
    EXPECT(seen.count > 1);
    for (int64_t at = 1; at < seen.count; at++)
        EXPECT(record_at(&seen, at - 1)->message.value < record_at(&seen, at)->message.value);
}

static void fill_and_send(actium_runtime *runtime, actium_actor to) {
    EXPECT_OK(actium_tell(runtime, to, 0, 1));
    EXPECT_OK(actium_release(runtime, actium_send(runtime, to, &(actium_message){.value = 2})));
}

TEST(ON_ALL, a_tell_that_pushes_out_the_oldest_does_not_overtake_a_send) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, probe, 0, .flags = NO_HOOKS, .mailbox_capacity = 2,
                               .overflow = ACTIUM_OVERFLOW_DROP_OLDEST);
    EXPECT_OK(actium_tell(runtime, actor, 0, 0));
    fill_and_send(runtime, actor);
    EXPECT_OK(actium_tell(runtime, actor, 0, 3));
    EXPECT_OK(actium_run(runtime));
    expect_values_rise();
}

CALLBACK(send_and_reply) {
    fill_and_send(runtime, actium_sender(runtime, event->self));
    return actium_reply(runtime, event->self, 0, 3);
}

CALLBACK(send_and_stop) {
    fill_and_send(runtime, actium_sender(runtime, event->self));
    return (int32_t)actium_stop(runtime, event->self);
}

CALLBACK(watch_and_tell) {
    if (event->type != ACTIUM_EVENT_START)
        return probe(runtime, event);
    EXPECT_OK(actium_watch(runtime, event->self, event->context));
    return actium_tell(runtime, event->context, 0, 0);
}

static void converse_with(actium_runtime *runtime, actium_callback behavior) {
    SPAWN(runtime, watch_and_tell, SPAWN(runtime, behavior, 0, .flags = NO_HOOKS),
          .mailbox_capacity = 1);
    EXPECT_OK(actium_run(runtime));
}

TEST(ON_ALL, a_reply_does_not_overtake_a_send_of_the_same_actor) {
    converse_with(fixture_open(kind), send_and_reply);
    expect_values_rise();
}

TEST(ON_ALL, terminated_does_not_overtake_a_send_of_the_dead_actor) {
    converse_with(fixture_open(kind), send_and_stop);
    EXPECT_SEEN(ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_MESSAGE, ACTIUM_EVENT_TERMINATED);
}

TEST(ON_ALL, a_thread_that_adopts_the_runtime_does_not_overtake_its_own_mail) {
    actium_runtime *runtime = fixture_open(kind);
    actium_actor actor = SPAWN(runtime, probe, 0, .flags = NO_HOOKS);
    EXPECT_OK(actium_disown(runtime));
    EXPECT_OK(actium_tell(runtime, actor, 0, 1));
    EXPECT_OK(actium_adopt(runtime));
    EXPECT_OK(actium_tell(runtime, actor, 0, 2));
    EXPECT_OK(actium_run(runtime));
    expect_values_rise();
}
