#include "core/combinator.h"

#include "core/status.h"
#include "core/timer.h"

static void detach(actium_runtime *rt, struct future *whole) {
    ac_waiters_free(rt, &whole->link);
}

static void cancel(actium_runtime *rt, struct future *whole) {
    struct link members;
    list_init(&members);
    list_splice(&members, &whole->link);
    whole->references++;
    ac_future_settle(rt, whole, ACTIUM_CANCELLED);
    ac_waiters_cancel(rt, &members);
    ac_future_release(rt, whole);
}

static const struct future_kind kinds[] = {
    [COMBINE_ALL] = {"all of several futures", false, true, false, detach, cancel, NULL},
    [COMBINE_FIRST] = {"the first of several futures", false, true, false, detach, cancel, NULL},
    [COMBINE_TIMEOUT] = {"a future or its timeout", false, true, false, detach, cancel, NULL},
};

static void member_settled(actium_runtime *rt, struct waiter *waiter) {
    struct future *whole = waiter->owner;
    const struct future *member = waiter->future;
    if (!ac_future_is_pending(whole) ||
        (whole->kind == &kinds[COMBINE_ALL] && member->status == ACTIUM_OK && --whole->subject > 0))
        return;
    whole->index = waiter->context;
    /* Its error is now the whole's to tell. */
    waiter->future->is_read |= member->status != ACTIUM_OK;
    if (member->text)
        ac_future_fail(rt, whole, member->status, member->failure, "%s", member->text);
    else
        ac_future_fail(rt, whole, member->status, member->failure, NULL);
}

static void time_out(actium_runtime *rt, void *owner) {
    struct future *whole = owner;
    struct future *member = ac_waiter_first(&whole->link)->future;
    member->references++;
    ac_future_settle(rt, whole, ACTIUM_TIMEOUT);
    ac_future_cancel(rt, member);
    ac_future_release(rt, member);
}

static struct future *find(actium_runtime *rt, int64_t handle) {
    return ac_future_find(rt, rt->ops.local_future(rt, handle));
}

/* Settling recurses through the nesting, so that has a limit. */
static int32_t depth_over(actium_runtime *rt, const actium_future *members, int64_t count) {
    int32_t depth = 0;
    for (int64_t i = 0; i < count; i++) {
        const struct future *member = find(rt, members[i]);
        if (!member)
            return ac_refuse_handle(rt, members[i], "a future");
        if (ac_future_is_pending(member) && member->depth >= depth)
            depth = member->depth + 1;
    }
    if (depth > MAX_NESTING)
        return ac_refuse(rt, ACTIUM_LIMIT, "all, first and timeout are nested over %d deep",
                         MAX_NESTING);
    return depth;
}

static bool add_members(actium_runtime *rt, struct future *whole, const actium_future *members,
                        int64_t count) {
    for (int64_t i = 0; i < count && ac_future_is_pending(whole); i++) {
        struct future *member = find(rt, members[i]);
        struct waiter *waiter =
            member ? ac_waiter_new(rt, member, member_settled, whole, &whole->link) : NULL;
        if (!waiter)
            return false;
        waiter->context = i;
        if (!ac_future_is_pending(member))
            member_settled(rt, waiter);
    }
    return true;
}

actium_future ac_combine(actium_runtime *rt, enum combination combination,
                         const actium_future *members, int64_t count, int64_t timeout) {
    int32_t depth = depth_over(rt, members, count);
    if (depth < 0)
        return depth;
    struct future *whole = ac_future_new(rt, &kinds[combination]);
    if (!whole)
        return ac_future_abort(rt, whole);
    whole->depth = (uint8_t)depth;
    whole->subject = count;
    if (combination == COMBINE_TIMEOUT && (!(whole->timer = ac_timer_new(rt, time_out, whole)) ||
                                           !ac_timer_start(rt, whole->timer, timeout)))
        return ac_future_abort(rt, whole);
    whole->index = -1;
    if (!add_members(rt, whole, members, count))
        return ac_future_abort(rt, whole);
    if (count == 0)
        ac_future_settle(rt, whole, ACTIUM_OK);
    return whole->handle;
}
