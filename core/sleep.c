#include "core/sleep.h"

#include "core/timer.h"

static const struct future_kind sleep_kind = {.description = "the end of a sleep",
                                              .follows_waiter = true};
/* It settles in the next round, or before that when it is awaited. */
const struct future_kind ac_yield_kind = {.description = "its turn", .follows_waiter = true};

static void wake(actium_runtime *rt, void *future) {
    ac_future_settle(rt, future, ACTIUM_OK);
}

/* A skipped sleep counts as a step. Past the limit it yields, so that the drain gets to fail. */
static actium_future begin(actium_runtime *rt, const struct future_kind *kind, int64_t duration) {
    if (rt->policy.skip_sleeps && rt->frame)
        ac_count_step(rt);
    bool is_skipped = rt->policy.skip_sleeps && (!rt->frame || rt->turns < rt->step_limit);
    if (rt->policy.skip_sleeps && !is_skipped) {
        kind = &ac_yield_kind;
        duration = 0;
    }
    struct future *future = ac_future_new(rt, kind);
    if (!future)
        return ac_future_abort(rt, future);
    if (is_skipped) {
        ac_future_settle(rt, future, ACTIUM_OK);
        return future->handle;
    }
    future->timer = ac_timer_new(rt, wake, future);
    bool started = future->timer && (duration ? ac_timer_start(rt, future->timer, duration)
                                              : ac_timer_start_soon(rt, future->timer, 0));
    return started ? future->handle : ac_future_abort(rt, future);
}

actium_future ac_sleep(actium_runtime *rt, int64_t duration) {
    return begin(rt, &sleep_kind, duration);
}

actium_future ac_yield(actium_runtime *rt) {
    return begin(rt, &ac_yield_kind, 0);
}
