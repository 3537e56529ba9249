#include "runtimes/reactor/hook/stall.h"

#ifdef ACTIUM_REACTOR

static size_t count_callers(const struct hook *hook) {
    size_t count = 0;
    for (const struct link *at = hook->callers.next; at != &hook->callers; at = at->next)
        count++;
    return count;
}

/* A turn can end any caller, so this turns the list round rather than walk it. */
static bool nudge_callers(struct hook *hook) {
    bool has_nudged = false;
    for (size_t left = count_callers(hook); left && !list_is_empty(&hook->callers); left--) {
        struct caller *caller = CONTAINER_OF(hook->callers.next, struct caller, link);
        list_remove(&caller->link);
        list_append(&hook->callers, &caller->link);
        if (caller->uses_database && caller->actor->flags & FLAG_SUSPENDED) {
            has_nudged = true;
            ac_caller_resume(caller, false);
        }
    }
    return has_nudged;
}

bool ac_stall_relieve(void) {
    struct hooked_thread before = ac_hooked;
    ac_hooked.stalled = ac_hooked.database;
    ac_hooked.database = 0;
    bool has_nudged = false;
    for (struct hook *hook = ac_hooked.hooks; hook; hook = hook->next)
        has_nudged |= ac_hook_is_ours(hook) && nudge_callers(hook);
    ac_hooked.stalled = before.stalled;
    ac_hooked.database = before.database;
    return has_nudged;
}

int ac_stall_outwait(struct caller *caller) {
    int error = 0;
    while (!error && ac_hooked.stalled)
        error = ac_caller_park(caller, NULL, 0, STALL_INTERVAL);
    return error;
}

#endif
