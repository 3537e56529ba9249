/* The queue of deadlines, for the user's timers and the core's own. */
#pragma once

#include "core/frame.h"

typedef void (*timer_expiry)(actium_runtime *rt, void *owner);

struct timer {
    int64_t handle;
    /* The core's own timers call this. The user's have none, and a callback instead. */
    timer_expiry expire;
    union {
        void *owner;
        int64_t context;
    };
    actium_callback callback;
    int64_t period;
    /* That of its entry in the queue, or 0 when it has none. */
    uint64_t sequence;
    /* Its entry holds a delay, not yet a deadline. */
    bool relative;
};

/* Takes NULL too. */
void ac_timer_free(actium_runtime *rt, struct timer *timer);

/* These replace any earlier deadline, and return false when out of memory. The second counts from
 * the next round, a few microseconds on, which saves timeouts a reading of the clock. */
bool ac_timer_start(actium_runtime *rt, struct timer *timer, int64_t delay);
bool ac_timer_start_soon(actium_runtime *rt, struct timer *timer, int64_t delay);
void ac_timer_stop(actium_runtime *rt, struct timer *timer);

actium_timer ac_timer_schedule(actium_runtime *rt, int64_t delay, int64_t period,
                               actium_callback callback, int64_t context);
int32_t ac_timer_cancel(actium_runtime *rt, actium_timer handle);
void ac_timers_cancel_scheduled(actium_runtime *rt);

/* Puts new timers in order: those with a deadline later than `after`. Call it before the clock is
 * moved, before asking for the next deadline, and at the start of a round. */
void ac_timers_arm(actium_runtime *rt, int64_t now, int64_t after);
/* The earliest armed deadline, or AC_FOREVER. */
int64_t ac_timers_next(actium_runtime *rt);
/* Fires one armed timer that is due at `now`. False when there is none. */
bool ac_timers_fire(actium_runtime *rt, struct frame *frame, int64_t now);

static inline bool ac_timers_any(const actium_runtime *rt) {
    return rt->timers.count > rt->timers.cancelled;
}

/* A timer that is not running, or NULL. It lasts until ac_timer_free(), also past its expiry. */
static inline struct timer *ac_timer_new(actium_runtime *rt, timer_expiry expire, void *owner) {
    struct timer *timer = ac_slab_take(&rt->timers.slab, HANDLE_TIMER);
    if (!timer)
        return NULL;
    timer->expire = expire;
    timer->owner = owner;
    timer->period = 0;
    timer->sequence = 0;
    return timer;
}
