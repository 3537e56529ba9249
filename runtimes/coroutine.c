#include "runtimes/coroutine.h"

#include "core/failure.h"
#include "core/status.h"
#include "core/wait.h"
#include "runtimes/reactor/hook/hook.h"

/* An abandoned callback has every wait cancelled at once, so that it can free what it holds. One
 * that only goes on waiting is dropped where it stands. */
enum { MOST_ABANDONED_WAITS = 100 };

int32_t ac_coroutine_call(actium_runtime *rt, struct call *call) {
    struct stacks *stacks = &ac_runtime_of(rt)->stacks;
    struct handling *handling = &call->handling;
    /* A task that is cancelled before its first turn has nothing to clean up. */
    if (handling->type == ACTIUM_EVENT_CANCEL)
        return ACTIUM_DONE;
    if (!handling->stack && !(handling->stack = ac_stack_take(stacks))) {
        call->failure = ac_failure_new(rt, 0,
                                       "there is no memory for another stack: lower stack_size, "
                                       "or before Linux 6.13 raise vm.max_map_count");
        return ACTIUM_FAILED;
    }
    if (ac_runtime_of(rt)->hooks_calls)
        ac_hook_start(ac_runtime_of(rt));
    int32_t outcome = ACTIUM_DONE;
    for (int waits = 0;; waits++) {
        ac_stack_run(handling->stack, rt, handling->callback, &call->event);
        if (ac_stack_has_ended(handling->stack, &outcome))
            break;
        if (call->event.type != ACTIUM_EVENT_ABANDON)
            return ACTIUM_PENDING;
        if (waits == MOST_ABANDONED_WAITS) {
            outcome = ACTIUM_DONE;
            break;
        }
    }
    ac_stack_give(stacks, handling->stack);
    handling->stack = NULL;
    return outcome;
}

bool ac_coroutine_is_running(const actium_runtime *rt) {
    return rt->running && rt->frame->call.handling.stack;
}

/* It follows rather than awaits, so that an object which nobody asked for stays unread. */
int32_t ac_coroutine_wait(actium_runtime *rt, actium_future handle, actium_event *result) {
    if (UNLIKELY(rt->running->flags & FLAG_CANCELLED) && ac_hook_take_cancellation(rt))
        return ACTIUM_CANCELLED;
    int32_t status = ac_wait_follow(rt, handle);
    if (status < 0)
        return status;
    const actium_event *event;
    do {
        ac_stack_suspend(rt->frame->call.handling.stack);
        event = &rt->frame->call.event;
        if (event->type != ACTIUM_EVENT_RESUME || event->detail < 0) {
            ac_wait_unfollow(rt, rt->running);
            return event->detail < 0 ? (int32_t)event->detail
                                     : ac_refuse_plainly(rt, ACTIUM_CANCELLED);
        }
    } while (event->subject != handle);

    struct future *future = ac_future_find(rt, handle);
    if (result) {
        ac_event_init(result, ACTIUM_EVENT_SETTLED, 0);
        ac_future_show(future, result);
    }
    if (result || future->status != ACTIUM_OK)
        ac_future_mark_read(rt, future);
    return future->status == ACTIUM_OK ? ACTIUM_OK : ac_future_refuse(rt, future);
}
