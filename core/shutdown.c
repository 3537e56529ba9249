#include "core/shutdown.h"

#include "core/dead_letter.h"
#include "core/failure.h"
#include "core/life.h"
#include "core/port.h"
#include "core/reminder.h"
#include "core/silence.h"
#include "core/task.h"
#include "core/timer.h"
#include "core/turn.h"

#include <inttypes.h>

static void cancel_timers(actium_runtime *rt) {
    ac_timers_cancel_scheduled(rt);
    if (rt->timers.slab.count == 0)
        return;
    int64_t index = 0;
    for (struct actor *actor; (actor = ac_slab_next(&rt->actors, &index));)
        if (actor->extras) {
            ac_reminders_cancel(rt, actor);
            ac_silence_cancel(rt, actor);
        }
}

void ac_shutdown_begin(actium_runtime *rt, int64_t grace) {
    if (rt->phase > PHASE_GRACE)
        return;
    int64_t deadline = ac_time_add(rt->ops.now(rt), grace);
    if (rt->phase == PHASE_GRACE && deadline >= rt->shutdown_deadline)
        return;
    rt->grace = grace;
    rt->shutdown_deadline = deadline;
    if (rt->phase == PHASE_GRACE)
        return;
    rt->phase = PHASE_GRACE;
    cancel_timers(rt);
    rt->ops.wind_down(rt, WIND_LISTENERS);
}

static void stop_now(actium_runtime *rt) {
    if (rt->phase == PHASE_OPEN)
        ac_shutdown_begin(rt, AC_DEFAULT_GRACE);
    if (rt->phase != PHASE_GRACE)
        return;
    rt->phase = PHASE_STOPPING;
    rt->shutdown_deadline = ac_time_add(rt->ops.now(rt), rt->grace);
    ac_tasks_doom(rt);
}

void ac_shutdown_for_close(actium_runtime *rt) {
    if (rt->policy.is_virtual)
        stop_now(rt);
    else if (rt->phase == PHASE_OPEN)
        ac_shutdown_begin(rt, AC_DEFAULT_GRACE);
}

static bool is_quiet(actium_runtime *rt) {
    return rt->coroutines == 0 && rt->io_waits == rt->idle_io_waits && rt->host_waits == 0 &&
           !ac_timers_any(rt) && !ac_turn_peek(rt);
}

static void close_system(actium_runtime *rt) {
    rt->ops.seal(rt);
    rt->phase = PHASE_CLOSED;
    ac_futures_close(rt);
    rt->ops.freeze(rt);
    ac_dead_letters_log_rest(rt);
    ac_failures_log_rest(rt);
    if (rt->port)
        ac_port_update_credit(rt);
}

static bool advance_stopping(actium_runtime *rt, struct frame *frame) {
    if (ac_tasks_cancel_next(rt, frame))
        return true;
    if (rt->root->state == STATE_HALTED && list_is_empty(&rt->tasks) &&
        !rt->ops.wind_down(rt, rt->phase == PHASE_ABANDON ? WIND_AT_ONCE : WIND_ALL)) {
        close_system(rt);
        return true;
    }
    if (rt->root->flags & FLAG_STOP) {
        if (rt->phase == PHASE_STOPPING && rt->ops.now(rt) < rt->shutdown_deadline)
            return false;
        rt->phase = PHASE_ABANDON;
        ac_tasks_doom(rt);
    }
    ac_life_request_stop(rt, rt->root);
    frame->focus = rt->root->handle;
    return true;
}

bool ac_shutdown_advance(actium_runtime *rt, struct frame *frame) {
    if (rt->phase == PHASE_STOPPING || rt->phase == PHASE_ABANDON)
        return advance_stopping(rt, frame);
    if (rt->phase != PHASE_GRACE || (rt->ops.now(rt) < rt->shutdown_deadline && !is_quiet(rt)))
        return false;
    stop_now(rt);
    return true;
}

static void advance_destroy(actium_runtime *rt, struct frame *frame) {
    if (ac_shutdown_advance(rt, frame) || ac_notice_echo(rt))
        return;
    rt->phase = PHASE_DESTROYED;
    rt->ops.unshare(rt);
    ac_futures_free(rt);
    ac_dead_letters_free(rt);
    /* A release can fail, which is one more failure to let go of. */
    if (!ac_failures_free(rt) && !rt->attention)
        ac_frame_finish(frame, ACTIUM_OK);
}

void ac_shutdown_destroy(actium_runtime *rt, struct frame *frame) {
    if (rt->phase < PHASE_CLOSED) {
        rt->ops.collect(rt);
        if (rt->pending_messages > 0)
            ac_log(rt, ACTIUM_LEVEL_WARNING, NULL,
                   "the system was dropped with %" PRId64
                   " message%s pending: run or close it first",
                   rt->pending_messages, rt->pending_messages == 1 ? "" : "s");
        stop_now(rt);
        rt->phase = PHASE_ABANDON;
    }
    frame->advance = advance_destroy;
}
