#include "core/frame.h"

#include "core/failure.h"
#include "core/life.h"
#include "core/monitor.h"
#include "core/notice.h"
#include "core/port.h"
#include "core/status.h"

#include <stdlib.h>

bool ac_frame_reserve(actium_runtime *rt) {
    struct frame *outer = rt->frame;
    if (!outer || outer->inner)
        return true;
    outer->inner = calloc(1, sizeof *outer->inner);
    if (!outer->inner)
        return false;
    outer->inner->outer = outer;
    outer->inner->depth = outer->depth + 1;
    return true;
}

static void enter(actium_runtime *rt, struct frame *frame) {
    rt->frame = frame;
    if (UNLIKELY(rt->wakes_outer_loop) && rt->port)
        ac_port_update_credit(rt);
}

struct frame *ac_frame_open(actium_runtime *rt) {
    struct frame *outer = rt->frame;
    struct frame *frame = outer ? outer->inner : rt->outermost;
    frame->starts = outer ? outer->starts : 0;
    if (!outer)
        rt->step_limit = ac_time_add(rt->turns, rt->policy.max_steps);
    frame->advance = NULL;
    frame->closed = NULL;
    frame->spawning = 0;
    frame->result = ACTIUM_OK;
    enter(rt, frame);
    return frame;
}

static void make_current(actium_runtime *rt, const struct call *call) {
    struct actor *actor = call ? call->actor : NULL;
    rt->running = actor;
    rt->teller = actor ? actor->handle : 0;
}

int64_t ac_frame_close(actium_runtime *rt, struct frame *frame) {
    int64_t result = frame->result;
    if (UNLIKELY(frame->error != NULL)) {
        ac_failure_raise(rt, frame->error);
        frame->error = NULL;
    }
    enter(rt, frame->outer);
    make_current(rt, ac_call_running(rt));
    if (frame->closed)
        frame->closed(rt);
    return result;
}

/* Changes of state come first. Notices come only where no turn is running. */
static bool find_work(actium_runtime *rt, struct frame *frame) {
    if (frame->focus)
        ac_life_advance(rt, frame);
    else if (rt->attention && !frame->outer)
        rt->attention = ac_life_resume_postponed(rt, frame) || ac_notice_next(rt, frame);
    else if (frame->advance)
        frame->advance(rt, frame);
    else
        return false;
    return true;
}

int64_t ac_frame_drive(actium_runtime *rt) {
    struct frame *frame = rt->frame;
    struct call *call = &frame->call;
    for (;;) {
        while (!call->end)
            if (!find_work(rt, frame))
                return ac_frame_close(rt, frame);
        if (UNLIKELY(rt->is_monitored))
            ac_monitor_before(rt, frame);
        make_current(rt, call);
        if (!call->handling.callback)
            return ac_port_show(rt, frame);
        bool on_stack = call->actor && call->actor->flags & FLAG_ON_STACK;
        ac_call_end(rt, frame,
                    on_stack ? rt->ops.call_on_stack(rt, call)
                             : call->handling.callback(rt, &call->event));
    }
}

int64_t ac_frame_continue(actium_runtime *rt, int32_t outcome) {
    struct call *call = ac_call_running(rt);
    if (!call || call->handling.callback)
        return ac_refuse(rt, ACTIUM_INVALID_STATE, "the port holds no event to continue from");
    ac_call_end(rt, rt->frame, outcome);
    return ac_frame_drive(rt);
}

actium_event *ac_call_begin(struct frame *frame, actium_event_type type, actium_callback callback,
                            int64_t context, call_end end) {
    struct call *call = &frame->call;
    call->end = end;
    call->handling = (struct handling){.callback = callback, .context = context, .type = type};
    call->actor = NULL;
    ac_event_init(&call->event, type, context);
    return &call->event;
}

struct failure *ac_call_take_failure(actium_runtime *rt, struct call *call, int32_t outcome) {
    struct failure *failure = call->failure;
    call->failure = NULL;
    if (outcome == ACTIUM_DONE || outcome == ACTIUM_ABORTED) {
        if (outcome == ACTIUM_ABORTED && ac_course(rt) == COURSE_CLEAR)
            atomic_store_explicit(rt->course, COURSE_INTERRUPTED, memory_order_relaxed);
        ac_failure_release(rt, failure);
        return NULL;
    }
    if (failure)
        return failure;
    return ac_failure_new(rt, 0,
                          outcome == ACTIUM_PENDING ? "it cannot wait: start a task for that"
                                                    : "its callback answered ACTIUM_FAILED");
}

static const char *caller_name(actium_event_type type) {
    switch (type) {
    case ACTIUM_EVENT_TIMER:
        return "a timer's callback";
    case ACTIUM_EVENT_SETTLED:
        return "a future's callback";
    case ACTIUM_EVENT_DEAD_LETTER:
        return "the observer of dead letters";
    case ACTIUM_EVENT_FAILURE:
        return "the observer of failures";
    case ACTIUM_EVENT_LOG:
        return "the logger";
    case ACTIUM_EVENT_DECIDE:
        return "a supervision's decider";
    case ACTIUM_EVENT_TRACE:
        return "the event hook";
    case ACTIUM_EVENT_DESCRIBE:
        return "the description of a message";
    default:
        return "the release of an object";
    }
}

void ac_call_end_aside(actium_runtime *rt, struct frame *frame, int32_t outcome) {
    struct failure *failure = ac_call_take_failure(rt, &frame->call, outcome);
    if (!failure)
        return;
    /* What reports failures is not told of its own, or it would never end. */
    actium_event_type type = frame->call.handling.type;
    unsigned report = REPORT_RAISE;
    if (type == ACTIUM_EVENT_FAILURE || type == ACTIUM_EVENT_LOG)
        report |= REPORT_UNOBSERVED;
    if (type == ACTIUM_EVENT_LOG)
        report |= REPORT_UNLOGGED;
    ac_failure_blame(failure, caller_name(type));
    ac_failure_report(rt, failure, report);
    ac_failure_release(rt, failure);
}
