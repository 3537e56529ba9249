#include "core/run.h"

#include "core/deadlock.h"
#include "core/failure.h"
#include "core/name.h"
#include "core/shutdown.h"
#include "core/status.h"
#include "core/timer.h"
#include "core/turn.h"

#include <inttypes.h>

enum stage {
    /* Takes a shutdown forward, and begins a slice. */
    STAGE_REVIEW,
    STAGE_TURNS,
    /* The port has shown IDLE. */
    STAGE_MAY_BLOCK,
    STAGE_ROUND,
};

/* Only the last turns before the limit are counted by actor, so that the others pay nothing. */
enum { COUNTED_TURNS = 1000, MOST_NAMED = 3 };
enum { POLL_TIME = 1000 * 1000, POLL_TURNS = 4096 };

struct frame *ac_run_open(actium_runtime *rt, const char *verb, int32_t *status) {
    if (rt->frame) {
        *status = ac_refuse(rt, ACTIUM_INVALID_STATE,
                            "%s cannot be called inside a handler, task or callback", verb);
        return NULL;
    }
    atomic_store_explicit(rt->course, COURSE_CLEAR, memory_order_relaxed);
    struct frame *frame = ac_frame_open(rt);
    frame->stage = STAGE_REVIEW;
    frame->until = AC_FOREVER;
    frame->probe = 0;
    frame->first_turn = frame->slice_end = rt->turns;
    frame->census.count = 0;
    ac_notice_echo(rt);
    return frame;
}

bool ac_run_is_interrupted(actium_runtime *rt, struct frame *frame) {
    enum course course = ac_course(rt);
    if (LIKELY(course == COURSE_CLEAR))
        return false;
    ac_frame_finish(
        frame, ac_refuse_plainly(rt, course == COURSE_FORKED ? ACTIUM_FORKED : ACTIUM_INTERRUPTED));
    return true;
}

/* When the census is full, a newcomer takes the place of the least busy. */
static void count_turn(struct census *census, const struct actor *actor) {
    size_t at = 0;
    size_t least = 0;
    for (; at < census->count && census->busiest[at].handle != actor->handle; at++)
        least = census->busiest[at].turns < census->busiest[least].turns ? at : least;
    if (at == sizeof census->busiest / sizeof *census->busiest)
        at = least;
    else if (at == census->count)
        census->busiest[census->count++].turns = 0;
    census->busiest[at].handle = actor->handle;
    census->busiest[at].turns++;
}

void ac_run_begin_slice(actium_runtime *rt, struct frame *frame) {
    int64_t uncounted = rt->step_limit - COUNTED_TURNS - rt->turns;
    if (uncounted > 0) {
        frame->slice_end = rt->turns + (uncounted < rt->slice ? uncounted : rt->slice);
        return;
    }
    frame->slice_end = rt->turns + (rt->turns < rt->step_limit);
    const struct actor *next = ac_turn_peek(rt);
    if (next)
        count_turn(&frame->census, next);
}

bool ac_run_has_work(actium_runtime *rt) {
    if (!ac_notice_echo(rt))
        return ac_turn_peek(rt) != NULL;
    ac_count_step(rt);
    return true;
}

int32_t ac_run_refuse_livelock(actium_runtime *rt, struct frame *frame) {
    struct census *census = &frame->census;
    struct text text = {0};
    ac_run_begin_slice(rt, frame);
    for (int named = 0; named < MOST_NAMED && census->count > 0; named++) {
        size_t most = 0;
        for (size_t at = 1; at < census->count; at++)
            most = census->busiest[at].turns > census->busiest[most].turns ? at : most;
        ac_text_add(&text, "%s%s", named ? ", " : "the busiest are ",
                    ac_label(rt, census->busiest[most].handle).text);
        census->busiest[most] = census->busiest[--census->count];
    }
    return ac_refuse(rt, ACTIUM_LIVELOCK,
                     "the system is still not idle after %" PRId64 " steps: %s",
                     rt->turns - frame->first_turn,
                     text.size ? text.bytes : "callbacks keep making work for each other");
}

void ac_run_begin_round(actium_runtime *rt, struct frame *frame) {
    frame->round = rt->ops.now(rt);
    ac_timers_arm(rt, frame->round, INT64_MIN);
}

/* What the run was to wait for may have ended it already. */
static void finish(actium_runtime *rt, struct frame *frame, int64_t status) {
    if (!frame->advance)
        return;
    frame->error = ac_failure_take_unraised(rt);
    if (frame->error) {
        status = ACTIUM_USER_ERROR;
    } else if (rt->starved) {
        rt->starved = false;
        status = ac_refuse(rt, ACTIUM_NO_MEMORY,
                           "memory ran out, so a signal, a message or a report may have been lost");
    }
    ac_frame_finish(frame, status == ACTIUM_OK && frame->poll_end ? ACTIUM_POLL_DONE : status);
}

static void renew_step_limit(actium_runtime *rt, struct frame *frame) {
    rt->step_limit = ac_time_add(rt->turns, rt->policy.max_steps);
    frame->first_turn = rt->turns;
    frame->census.count = 0;
}

/* Virtual time stands still while there is work, so a shutdown takes the limit as its deadline. */
static void meet_step_limit(actium_runtime *rt, struct frame *frame) {
    if (rt->phase == PHASE_OPEN) {
        finish(rt, frame, ac_run_refuse_livelock(rt, frame));
        return;
    }
    rt->shutdown_deadline = 0;
    renew_step_limit(rt, frame);
}

static int64_t earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* A poll that has done something returns before virtual time can jump: its host may have more. */
static bool poll_must_return(const actium_runtime *rt, const struct frame *frame) {
    return frame->poll_end && rt->policy.is_virtual && rt->turns != frame->first_turn;
}

static void wait_for_work(actium_runtime *rt, struct frame *frame, enum patience patience) {
    int64_t before = rt->ops.now(rt);
    ac_timers_arm(rt, before, INT64_MIN);
    if (!frame->serves && rt->phase == PHASE_OPEN && !ac_timers_any(rt) && !rt->io_waits &&
        !rt->host_waits) {
        finish(rt, frame, rt->coroutines ? ac_deadlock_refuse(rt) : ACTIUM_OK);
        return;
    }
    int64_t deadline = earlier(ac_timers_next(rt), frame->until);
    if (rt->phase != PHASE_OPEN)
        deadline = earlier(deadline, rt->shutdown_deadline);
    if (poll_must_return(rt, frame)) {
        ac_frame_finish(frame, ACTIUM_POLL_AGAIN);
        return;
    }
    int32_t status = rt->ops.wait(rt, deadline, patience);
    if (status == ACTIUM_CONTINUE && frame->poll_end) {
        ac_frame_finish(frame, ACTIUM_POLL_WAIT);
    } else if (status == ACTIUM_CONTINUE) {
        ac_call_begin(frame, ACTIUM_EVENT_IDLE, NULL, 0, ac_call_end_aside);
        frame->stage = STAGE_MAY_BLOCK;
    } else if (status < 0) {
        finish(rt, frame, status);
    } else {
        if (deadline > before)
            renew_step_limit(rt, frame);
        /* A round counts as a step, so that timers with no delay cannot spin unnoticed. */
        ac_count_step(rt);
        ac_run_begin_round(rt, frame);
        frame->stage = STAGE_ROUND;
    }
}

static bool poll_is_over(actium_runtime *rt, const struct frame *frame) {
    if (!frame->poll_end)
        return false;
    if (rt->policy.is_virtual)
        return rt->turns - frame->first_turn >= POLL_TURNS;
    return frame->round >= frame->poll_end;
}

static void end_slice(actium_runtime *rt, struct frame *frame, enum patience patience) {
    bool is_over = frame->round >= frame->until;
    bool is_busy = ac_run_has_work(rt);
    frame->stage = STAGE_REVIEW;
    if (!is_busy) {
        rt->ops.collect(rt);
        if (rt->attention || ac_shutdown_advance(rt, frame))
            return;
        is_busy = ac_turn_peek(rt) != NULL;
    }
    if (rt->turns >= rt->step_limit && (is_busy || ac_timers_any(rt))) {
        meet_step_limit(rt, frame);
    } else if (!is_over && poll_is_over(rt, frame)) {
        rt->polled_step_limit = rt->step_limit;
        ac_frame_finish(frame, ACTIUM_POLL_AGAIN);
    } else if (is_busy && !rt->ops.pace(rt)) {
        return;
    } else if (is_over) {
        finish(rt, frame, ACTIUM_OK);
    } else if (is_busy) {
        ac_run_begin_round(rt, frame);
        frame->stage = STAGE_ROUND;
    } else {
        wait_for_work(rt, frame, frame->poll_end ? WAIT_ELSEWHERE : patience);
    }
}

static void review(actium_runtime *rt, struct frame *frame) {
    if (rt->phase == PHASE_CLOSED) {
        if (!ac_notice_echo(rt))
            finish(rt, frame, ACTIUM_OK);
    } else if (rt->phase == PHASE_OPEN || !ac_shutdown_advance(rt, frame)) {
        ac_run_begin_slice(rt, frame);
        frame->stage = STAGE_TURNS;
    }
}

static void advance(actium_runtime *rt, struct frame *frame) {
    if (ac_run_is_interrupted(rt, frame))
        return;
    if (frame->stage == STAGE_TURNS) {
        if (rt->turns >= frame->slice_end || !ac_turn_next(rt, frame))
            end_slice(rt, frame, rt->port ? WAIT_NEVER : WAIT_BLOCK);
    } else if (frame->stage == STAGE_MAY_BLOCK) {
        end_slice(rt, frame, WAIT_BLOCK);
    } else if (frame->stage == STAGE_REVIEW) {
        review(rt, frame);
    } else if (!ac_timers_fire(rt, frame, frame->round)) {
        frame->stage = STAGE_REVIEW;
    }
}

void ac_run_begin(actium_runtime *rt, struct frame *frame, int64_t duration, bool serves) {
    rt->ops.start(rt);
    frame->advance = advance;
    rt->ops.collect(rt);
    frame->serves = serves;
    frame->until = duration == AC_FOREVER ? duration : ac_time_add(rt->ops.now(rt), duration);
    frame->round = -1;
    frame->poll_end = 0;
}

void ac_run_as_poll(actium_runtime *rt, struct frame *frame, int64_t until) {
    frame->until = until;
    frame->poll_end = ac_time_add(rt->ops.now(rt), POLL_TIME);
    /* A run that is kept busy by short polls would otherwise never reach its limit on steps. */
    if (rt->polled_step_limit)
        rt->step_limit = rt->polled_step_limit;
    rt->polled_step_limit = 0;
}
