#include "core/wait.h"

#include "core/deadlock.h"
#include "core/failure.h"
#include "core/name.h"
#include "core/sleep.h"
#include "core/status.h"
#include "core/turn.h"

#include <inttypes.h>

static void make_ready(actium_runtime *rt, struct actor *actor) {
    if (!(actor->flags & FLAG_SUSPENDED))
        return;
    actor->flags |= FLAG_WOKEN;
    ac_actor_enqueue(rt, actor);
}

static void wake_await(actium_runtime *rt, struct waiter *waiter) {
    struct actor *actor = waiter->owner;
    if (!actor->extras->suspension.woken_by)
        actor->extras->suspension.woken_by = waiter;
    make_ready(rt, actor);
}

static void wake_follow(actium_runtime *rt, struct waiter *waiter) {
    struct actor *actor = waiter->owner;
    list_remove(&waiter->notice.link);
    list_append(&actor->extras->suspension.settled, &waiter->notice.link);
    make_ready(rt, actor);
}

/* That of the running callback, or NULL with the status in `*status`. */
static inline struct suspension *prepare(actium_runtime *rt, int32_t *status) {
    struct actor *actor = rt->running;
    if (!actor) {
        *status = ac_refuse(rt, ACTIUM_INVALID_STATE, "only a handler, a hook or a task can wait");
        return NULL;
    }
    if (!ac_actor_extras(rt, actor)) {
        *status = ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
        return NULL;
    }
    actor->flags |= FLAG_UNTIDY;
    return &actor->extras->suspension;
}

/* For a pending future it walks both lists in step, so that it costs as much as the shorter. */
static bool is_following(const struct actor *actor, const struct future *future) {
    const struct link *settled = &actor->extras->suspension.settled;
    for (const struct link *at = settled->next; !ac_future_is_pending(future) && at != settled;
         at = at->next)
        if (CONTAINER_OF(at, struct waiter, notice.link)->future == future)
            return true;
    const struct link *follows = &actor->extras->suspension.follows;
    const struct link *mine = follows->next;
    const struct link *its = future->waiters.next;
    for (; mine != follows && its != &future->waiters; mine = mine->next, its = its->next) {
        const struct waiter *waiter = CONTAINER_OF(its, struct waiter, link);
        if (CONTAINER_OF(mine, struct waiter, notice.link)->future == future ||
            (waiter->owner == actor && waiter->wake == wake_follow))
            return true;
    }
    return false;
}

static inline int32_t add(actium_runtime *rt, actium_future handle, bool follows) {
    struct future *future = ac_future_find(rt, handle);
    if (!future)
        return ac_refuse_handle(rt, handle, "a future");
    int32_t status = ACTIUM_OK;
    struct suspension *suspension = prepare(rt, &status);
    if (!suspension || (follows && is_following(rt->running, future)))
        return status;
    struct waiter *waiter =
        ac_waiter_new(rt, future, follows ? wake_follow : wake_await, rt->running,
                      follows ? &suspension->follows : &suspension->awaits);
    if (!waiter)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    if (!ac_future_is_pending(future)) {
        waiter->wake(rt, waiter);
        return ACTIUM_OK;
    }
    if (future->kind == &ac_yield_kind)
        suspension->yield = handle;
    if (follows && future->references > 1) {
        waiter->is_weak = true;
        future->references--;
    }
    return ACTIUM_OK;
}

int32_t ac_wait_await(actium_runtime *rt, actium_future handle) {
    return add(rt, handle, false);
}

int32_t ac_wait_follow(actium_runtime *rt, actium_future handle) {
    return add(rt, handle, true);
}

int32_t ac_wait_await_host(actium_runtime *rt) {
    int32_t status = ACTIUM_OK;
    struct suspension *suspension = prepare(rt, &status);
    if (suspension)
        suspension->waits_for_host = true;
    return status;
}

void ac_wait_wake(actium_runtime *rt, struct actor *actor) {
    if (!(actor->flags & (FLAG_RUNNING | FLAG_SUSPENDED)))
        return;
    if (!ac_actor_extras(rt, actor)) {
        rt->starved = true;
        return;
    }
    actor->flags |= FLAG_UNTIDY;
    actor->extras->suspension.host_has_woken = true;
    make_ready(rt, actor);
}

struct future *ac_wait_only_future(const struct actor *actor) {
    const struct suspension *suspension = &actor->extras->suspension;
    const struct link *list = &suspension->awaits;
    if (list_is_empty(list))
        list = &suspension->follows;
    else if (!list_is_empty(&suspension->follows))
        return NULL;
    if (list_is_empty(list) || list->next != list->previous || suspension->waits_for_host)
        return NULL;
    return ac_waiter_first(list)->future;
}

int32_t ac_wait_check_limit(actium_runtime *rt) {
    if (rt->coroutines < rt->policy.max_coroutines)
        return ACTIUM_OK;
    return ac_refuse(rt, ACTIUM_LIMIT,
                     "%" PRId64 " tasks and suspended handlers are alive, which is the limit: let "
                     "some finish, or raise max_coroutines",
                     rt->coroutines);
}

static void show_result(actium_runtime *rt, struct call *call, struct suspension *suspension) {
    struct waiter *waiter = suspension->woken_by;
    if (waiter) {
        ac_future_show(waiter->future, &call->event);
        ac_future_mark_read(rt, waiter->future);
    } else if ((waiter = ac_waiter_first(&suspension->settled))) {
        call->event.subject = waiter->future->handle;
    } else {
        suspension->host_has_woken = false;
        return;
    }
    list_remove(&waiter->notice.link);
    call->resumed_by = waiter;
}

static void drop_awaits(actium_runtime *rt, struct suspension *suspension) {
    ac_waiters_free(rt, &suspension->awaits);
    suspension->woken_by = NULL;
    suspension->waits_for_host = false;
}

static void resume_at_once(actium_runtime *rt, struct frame *frame, int32_t refusal) {
    struct call *call = &frame->call;
    struct extras *extras = call->actor->extras;
    ac_turn_go_on(frame, call->actor, ACTIUM_EVENT_RESUME);
    if (refusal) {
        call->event.detail = refusal;
        call->event.text =
            rt->explained == refusal ? rt->explanation.bytes : ac_status_text(refusal);
    } else {
        show_result(rt, call, &extras->suspension);
    }
    if (extras)
        drop_awaits(rt, &extras->suspension);
}

static bool has_result(const struct suspension *suspension) {
    return suspension->woken_by || !list_is_empty(&suspension->settled);
}

/* A host that wakes a handler before it has suspended means a yield too. */
static void yield_if_asked(actium_runtime *rt, struct actor *actor) {
    struct suspension *suspension = &actor->extras->suspension;
    struct future *yield = ac_future_find(rt, suspension->yield);
    suspension->yield = 0;
    if (yield && !ac_future_is_pending(yield))
        yield = NULL;
    if (!yield && !suspension->host_has_woken)
        return;
    if (!(actor->flags & FLAG_QUEUED)) {
        actor->flags |= FLAG_YIELDED;
        suspension->order = actor->order;
        actor->order = ++rt->creations;
    }
    if (yield)
        ac_future_settle(rt, yield, ACTIUM_OK);
    if (suspension->host_has_woken)
        make_ready(rt, actor);
}

static int32_t check_suspension(actium_runtime *rt, struct actor *actor) {
    if (!ac_actor_extras(rt, actor))
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    if (!list_is_empty(&actor->extras->asks))
        ac_deadlock_break_circle(rt, actor, &rt->frame->call.handling);
    if (actor->flags & FLAG_COUNTED || has_result(&actor->extras->suspension))
        return ACTIUM_OK;
    return ac_wait_check_limit(rt);
}

bool ac_wait_suspend(actium_runtime *rt, struct frame *frame) {
    struct call *call = &frame->call;
    struct actor *actor = call->actor;
    int32_t refusal = call->refusal ? call->refusal : check_suspension(rt, actor);
    call->refusal = ACTIUM_OK;
    if (refusal || has_result(&actor->extras->suspension)) {
        resume_at_once(rt, frame, refusal);
        return false;
    }
    struct suspension *suspension = &actor->extras->suspension;
    if (UNLIKELY(suspension->caller != NULL))
        rt->ops.release_caller(actor, false);
    suspension->handling = call->handling;
    suspension->waits_for_host |=
        list_is_empty(&suspension->awaits) && list_is_empty(&suspension->follows);
    rt->host_waits += suspension->waits_for_host;
    rt->coroutines += !(actor->flags & FLAG_COUNTED);
    actor->flags = (actor->flags & ~FLAG_RUNNING) | FLAG_SUSPENDED | FLAG_COUNTED;
    if (suspension->yield || suspension->host_has_woken)
        yield_if_asked(rt, actor);
    return true;
}

void ac_wait_resume(actium_runtime *rt, struct frame *frame, struct actor *actor,
                    actium_event_type type) {
    struct suspension *suspension = &actor->extras->suspension;
    actor->flags &= ~(FLAG_SUSPENDED | FLAG_WOKEN);
    rt->host_waits -= suspension->waits_for_host;
    frame->call.handling = suspension->handling;
    ac_turn_go_on(frame, actor, type);
    if (type == ACTIUM_EVENT_RESUME) {
        show_result(rt, &frame->call, suspension);
    } else {
        actor->flags |= FLAG_CANCELLED;
        ac_waiters_cancel(rt, &suspension->awaits);
        ac_waiters_cancel(rt, &suspension->follows);
        ac_waiters_free(rt, &suspension->settled);
        suspension->host_has_woken = false;
    }
    drop_awaits(rt, suspension);
}

void ac_wait_unfollow(actium_runtime *rt, struct actor *actor) {
    ac_waiters_free(rt, &actor->extras->suspension.follows);
    ac_waiters_free(rt, &actor->extras->suspension.settled);
}

void ac_wait_finish(actium_runtime *rt, struct actor *actor) {
    struct suspension *suspension = &actor->extras->suspension;
    if (UNLIKELY(suspension->caller != NULL))
        rt->ops.release_caller(actor, true);
    rt->coroutines -= (actor->flags & FLAG_COUNTED) != 0;
    actor->flags &= ~(FLAG_COUNTED | FLAG_UNTIDY);
    drop_awaits(rt, suspension);
    ac_wait_unfollow(rt, actor);
    suspension->host_has_woken = false;
    suspension->yield = 0;
}
