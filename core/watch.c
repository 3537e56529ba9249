#include "core/watch.h"

#include "core/mailbox.h"
#include "core/send.h"
#include "core/status.h"

#include <stdlib.h>

struct watch {
    struct entry entry;
    struct link of_watcher;
    struct link of_target;
    struct actor *watcher;
    int64_t target;
    /* Made with the watch, so that a death needs no memory. */
    struct envelope *signal;
    bool is_queued;
};

static struct watch *find(const actium_runtime *rt, const struct actor *watcher, int64_t target) {
    struct entry *entry =
        ac_table_find(&rt->watches, (struct key){watcher->handle, &target, sizeof target});
    return entry ? CONTAINER_OF(entry, struct watch, entry) : NULL;
}

static void forget(actium_runtime *rt, struct watch *watch) {
    ac_table_remove(&rt->watches, &watch->entry);
    list_remove(&watch->of_watcher);
    list_remove(&watch->of_target);
    free(watch);
}

static void drop(actium_runtime *rt, struct watch *watch) {
    if (watch->is_queued)
        ac_mailbox_lapse(rt, watch->watcher, watch->signal);
    else
        ac_envelope_free(rt, watch->signal);
    forget(rt, watch);
}

static void notify(actium_runtime *rt, struct watch *watch) {
    list_remove(&watch->of_target);
    /* Terminated comes after all that the dead actor sent, even what still waited for room. */
    ac_send_admit_from(rt, watch->watcher, watch->target);
    watch->is_queued = true;
    ac_mailbox_append(rt, watch->watcher, watch->signal);
}

int32_t ac_watch(actium_runtime *rt, struct actor *watcher, int64_t target) {
    if (watcher->flags & FLAG_STOP || find(rt, watcher, target))
        return ACTIUM_OK;
    struct actor *living = ac_actor_find(rt, target);
    bool has_extras = ac_actor_extras(rt, watcher) && (!living || ac_actor_extras(rt, living));
    struct watch *watch = has_extras ? malloc(sizeof *watch) : NULL;
    struct envelope *signal = watch ? ac_envelope_new(rt, 0, 0, target) : NULL;
    if (!signal) {
        free(watch);
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    }
    *watch = (struct watch){.watcher = watcher, .target = target, .signal = signal};
    signal->kind = ENVELOPE_TERMINATED;
    signal->watch = watch;
    ac_table_add(&rt->watches, &watch->entry,
                 (struct key){watcher->handle, &watch->target, sizeof target});
    list_append(&watcher->extras->watching, &watch->of_watcher);
    list_init(&watch->of_target);
    if (living)
        list_append(&living->extras->watchers, &watch->of_target);
    else
        notify(rt, watch);
    return ACTIUM_OK;
}

void ac_unwatch(actium_runtime *rt, const struct actor *watcher, int64_t target) {
    struct watch *watch = find(rt, watcher, target);
    if (watch)
        drop(rt, watch);
}

void ac_watches_drop(actium_runtime *rt, struct actor *watcher) {
    struct link *watching = &watcher->extras->watching;
    for (struct link *at = watching->next, *next; at != watching; at = next) {
        next = at->next;
        drop(rt, CONTAINER_OF(at, struct watch, of_watcher));
    }
}

void ac_watchers_notify(actium_runtime *rt, struct actor *target) {
    struct link *watchers = &target->extras->watchers;
    while (!list_is_empty(watchers))
        notify(rt, CONTAINER_OF(watchers->next, struct watch, of_target));
}

bool ac_is_watched_from_outside(const struct actor *target) {
    const struct link *watchers = &target->extras->watchers;
    for (const struct link *at = watchers->next; at != watchers; at = at->next) {
        const struct actor *ancestor = CONTAINER_OF(at, struct watch, of_target)->watcher;
        while (ancestor && ancestor != target)
            ancestor = ancestor->parent;
        if (!ancestor)
            return true;
    }
    return false;
}

void ac_watch_open(actium_runtime *rt, struct envelope *signal) {
    forget(rt, signal->watch);
}
