#include "runtimes/step/step.h"

#include "core/run.h"
#include "core/status.h"
#include "core/timer.h"
#include "core/turn.h"
#include "runtimes/platform/clock.h"
#include "runtimes/step/network.h"
#include "runtimes/step/order.h"

enum { DEFAULT_MAX_STEPS = 10 * 1000 * 1000, SLICE = 256 };
/* 2026-01-01T00:00:00Z */
#define FIRST_DATE (1767225600 * AC_SECOND)

static struct step *step_of(const actium_runtime *rt) {
    return &ac_runtime_of(rt)->step;
}

static int64_t now(actium_runtime *rt) {
    return step_of(rt)->now;
}

static void start(actium_runtime *rt) {
    (void)rt;
}

static inline void collect(actium_runtime *rt) {
    ac_runtime_collect(rt);
    if (!list_is_empty(&step_of(rt)->news))
        ac_memory_tell_news(ac_runtime_of(rt));
    if (rt->io_waits)
        ac_runtime_poll(ac_runtime_of(rt));
}

/* Time does not pass while there is a turn to take. */
static bool pace(actium_runtime *rt) {
    collect(rt);
    return false;
}

/* While the host has work in hand the clock stands still. Only a shutdown's deadline still comes,
 * once that long has really passed. */
static int64_t real_deadline(actium_runtime *rt) {
    struct step *step = step_of(rt);
    if (rt->phase == PHASE_OPEN)
        return AC_FOREVER;
    if (step->awaited_phase != rt->phase) {
        step->awaited_phase = rt->phase;
        step->real_deadline = ac_time_add(ac_clock_read(CLOCK_MONOTONIC), rt->grace);
    }
    return step->real_deadline;
}

static int32_t wait_until(actium_runtime *rt, int64_t deadline, enum patience patience) {
    struct step *step = step_of(rt);
    if (deadline <= step->now)
        return ACTIUM_OK;
    int64_t until = rt->host_waits && deadline != AC_FOREVER ? real_deadline(rt) : AC_FOREVER;
    if (deadline != AC_FOREVER && (!rt->host_waits || ac_clock_read(CLOCK_MONOTONIC) >= until)) {
        step->now = deadline;
        return ACTIUM_OK;
    }
    return patience == WAIT_NEVER ? ACTIUM_CONTINUE
                                  : ac_runtime_block(ac_runtime_of(rt), until, patience);
}

void ac_step_init(struct runtime *runtime, bool timed_sleep) {
    actium_runtime *rt = &runtime->system;
    rt->ops.ready = ac_order_ready;
    rt->ops.peek = ac_order_peek;
    rt->ops.pop = ac_order_pop;
    rt->ops.now = now;
    rt->ops.start = start;
    rt->ops.collect = collect;
    rt->ops.pace = pace;
    rt->ops.wait = wait_until;
    rt->policy.quantum = 1;
    rt->policy.max_steps = DEFAULT_MAX_STEPS;
    rt->policy.skip_sleeps = !timed_sleep;
    rt->policy.strict = true;
    rt->policy.is_virtual = true;
    rt->slice = SLICE;
    ac_memory_init(runtime);
    runtime->step.epoch = FIRST_DATE;
}

static void end_step(actium_runtime *rt, struct frame *frame) {
    if (!ac_run_is_interrupted(rt, frame))
        ac_frame_finish(frame, 1);
}

/* The explorer may put a fault in place of the turn, which then comes after it. */
static void take_step(actium_runtime *rt, struct frame *frame) {
    frame->slice_end = rt->turns + 1;
    if (!ac_turn_next(rt, frame)) {
        if (!rt->attention || !ac_turn_peek(rt))
            ac_frame_finish(frame, 0);
    } else if (frame->call.end || frame->focus || ac_course(rt) != COURSE_CLEAR) {
        frame->advance = end_step;
    } else {
        ac_frame_finish(frame, 1);
    }
}

int64_t ac_step(actium_runtime *rt) {
    int32_t status = ACTIUM_OK;
    struct frame *frame = ac_run_open(rt, "step", &status);
    if (!frame)
        return status;
    collect(rt);
    frame->advance = take_step;
    /* Decided now, as is_idle() was: an observer may yet make work, but that is the next step's. */
    if (rt->attention && !ac_turn_peek(rt))
        ac_frame_finish(frame, 0);
    else if (!rt->attention)
        take_step(rt, frame);
    return frame->advance || rt->attention ? ac_frame_drive(rt) : ac_frame_close(rt, frame);
}

static void drain(actium_runtime *rt, struct frame *frame) {
    if (ac_run_is_interrupted(rt, frame) ||
        (rt->turns < frame->slice_end && ac_turn_next(rt, frame)))
        return;
    collect(rt);
    if (rt->attention)
        return;
    if (!ac_run_has_work(rt))
        ac_frame_finish(frame, rt->turns - frame->first_turn);
    else if (rt->turns >= rt->step_limit)
        ac_frame_finish(frame, ac_run_refuse_livelock(rt, frame));
    else
        ac_run_begin_slice(rt, frame);
}

int64_t ac_step_drain(actium_runtime *rt, int64_t max_steps) {
    int32_t status = ACTIUM_OK;
    struct frame *frame = ac_run_open(rt, "drain", &status);
    if (!frame)
        return status;
    if (max_steps)
        rt->step_limit = ac_time_add(rt->turns, max_steps);
    frame->advance = drain;
    return ac_frame_drive(rt);
}

static int32_t check_advance(actium_runtime *rt, int64_t duration) {
    int64_t date;
    if (ac_time_add(now(rt), duration) == AC_FOREVER ||
        __builtin_add_overflow(ac_step_date(rt), duration, &date))
        return ac_refuse(rt, ACTIUM_INVALID_ARGUMENT, "the clock cannot count that far");
    return ACTIUM_OK;
}

static void hold_last_round(actium_runtime *rt, struct frame *frame) {
    if (!ac_run_is_interrupted(rt, frame) && !ac_timers_fire(rt, frame, frame->round))
        ac_frame_finish(frame, ACTIUM_OK);
}

/* A timer that a round made with no delay is not a deadline to visit: it waits for the next. */
static void visit_deadlines(actium_runtime *rt, struct frame *frame) {
    if (ac_run_is_interrupted(rt, frame) || ac_timers_fire(rt, frame, frame->round))
        return;
    struct step *step = step_of(rt);
    ac_timers_arm(rt, step->now, step->now);
    int64_t next = ac_timers_next(rt);
    if (next > frame->until) {
        next = frame->until;
        frame->advance = hold_last_round;
    }
    if (next > step->now)
        step->now = next;
    ac_run_begin_round(rt, frame);
}

int64_t ac_step_advance_time(actium_runtime *rt, int64_t duration) {
    int32_t status = check_advance(rt, duration);
    struct frame *frame = status < 0 ? NULL : ac_run_open(rt, "advance_time", &status);
    if (!frame)
        return status;
    collect(rt);
    frame->until = now(rt) + duration;
    frame->advance = visit_deadlines;
    ac_run_begin_round(rt, frame);
    return ac_frame_drive(rt);
}

int32_t ac_step_advance_clock(actium_runtime *rt, int64_t duration) {
    int32_t status = check_advance(rt, duration);
    if (status < 0)
        return status;
    ac_timers_arm(rt, now(rt), now(rt));
    step_of(rt)->now += duration;
    return ACTIUM_OK;
}

int64_t ac_step_date(const actium_runtime *rt) {
    return (int64_t)(step_of(rt)->epoch + (uint64_t)step_of(rt)->now);
}

void ac_step_set_date(actium_runtime *rt, int64_t date) {
    step_of(rt)->epoch = (uint64_t)date - (uint64_t)now(rt);
}
