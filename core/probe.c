#include "core/probe.h"

#include "core/context.h"
#include "core/failure.h"
#include "core/run.h"
#include "core/spawn.h"
#include "core/status.h"

static void end_run(actium_runtime *rt) {
    if (rt->outermost->advance)
        ac_frame_finish(rt->outermost, 1);
    rt->attention = true;
}

/* Its stash is its queue. Reading the sender leaves an ask for the test to answer. */
static int32_t keep(actium_runtime *rt, const actium_event *event) {
    if (event->type != ACTIUM_EVENT_MESSAGE)
        return ACTIUM_DONE;
    ac_context_sender(rt, event->self);
    int32_t status = ac_context_stash(rt, event->self, NULL);
    if (status < 0) {
        if (event->message.tag < 0 && !event->detail)
            ac_envelope_discard_copy(rt, rt->frame->call.handling.mail);
        rt->frame->call.failure = ac_failure_new(rt, 0, "the probe could not keep a message");
        return ACTIUM_FAILED;
    }
    if (rt->outermost->probe == event->self)
        end_run(rt);
    return ACTIUM_DONE;
}

actium_actor ac_probe_spawn(actium_runtime *rt, const char *name, int64_t size) {
    actium_spawn_options options = {.flags = ACTIUM_SKIP_FIRST_START | ACTIUM_SKIP_STOP |
                                             ACTIUM_SKIP_FREE,
                                    .name = name,
                                    .name_size = size,
                                    .mailbox_capacity = ACTIUM_UNBOUNDED};
    actium_actor handle = ac_spawn(rt, keep, 0, &options);
    if (handle > 0)
        ac_actor_find(rt, handle)->flags |= FLAG_PROBE;
    return handle;
}

static bool has_message(const struct actor *probe) {
    return probe->extras && probe->extras->stash.head;
}

bool ac_probe_take(actium_runtime *rt, struct actor *probe, actium_event *event) {
    if (!has_message(probe))
        return false;
    if (rt->taken)
        ac_envelope_free(rt, rt->taken);
    rt->taken = ac_queue_take(&probe->extras->stash);
    ac_event_init(event, ACTIUM_EVENT_MESSAGE, 0);
    ac_envelope_show(rt->taken, &event->message);
    event->self = probe->handle;
    event->sender = ac_envelope_sender(rt->taken);
    return true;
}

int64_t ac_probe_expect(actium_runtime *rt, const struct actor *probe, int64_t timeout) {
    int32_t status = ACTIUM_OK;
    struct frame *frame = ac_run_open(rt, "expect", &status);
    if (!frame)
        return status;
    frame->probe = probe->handle;
    frame->result = has_message(probe);
    if (!frame->result)
        ac_run_begin(rt, frame, timeout, timeout != AC_FOREVER);
    return ac_frame_drive(rt);
}

static void reach_goal(actium_runtime *rt, struct waiter *waiter) {
    (void)waiter;
    end_run(rt);
}

static void drop_goal(actium_runtime *rt) {
    ac_waiter_free(rt, rt->outermost->goal);
}

int64_t ac_run_until(actium_runtime *rt, struct future *future, int64_t timeout) {
    int32_t status = ACTIUM_OK;
    struct frame *frame = ac_run_open(rt, "run_until", &status);
    if (!frame)
        return status;
    frame->result = 1;
    if (ac_future_is_pending(future)) {
        frame->goal = ac_waiter_new(rt, future, reach_goal, NULL, NULL);
        frame->result = frame->goal ? 0 : ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    }
    if (frame->result == 0) {
        frame->closed = drop_goal;
        ac_run_begin(rt, frame, timeout, timeout != AC_FOREVER);
    }
    return ac_frame_drive(rt);
}
