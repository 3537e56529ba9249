#include "runtimes/io/descriptor.h"

#include "core/future.h"
#include "core/status.h"

#include <errno.h>
#include <stdlib.h>

/* It is registered only while somebody waits, because the user may close it at any other time.
 * Closed even then, it cannot be unregistered while a duplicate is open, so it reports only
 * once. */
struct descriptor {
    struct watcher watcher;
    struct link readers;
    struct link writers;
    bool is_waking;
};

static void update(struct poller *poller, struct descriptor *descriptor) {
    unsigned wanted = (list_is_empty(&descriptor->readers) ? 0 : READABLE) |
                      (list_is_empty(&descriptor->writers) ? 0 : WRITABLE);
    ac_poller_watch(poller, &descriptor->watcher, wanted ? wanted | ONCE : 0);
    if (!wanted)
        free(descriptor);
}

static struct descriptor *find(const struct poller *poller, int number) {
    struct watcher *watcher = ac_poller_find(poller, number);
    return watcher ? CONTAINER_OF(watcher, struct descriptor, watcher) : NULL;
}

static void detach(actium_runtime *rt, struct future *future) {
    if (list_is_empty(&future->link))
        return;
    struct poller *poller = &ac_runtime_of(rt)->poller;
    struct descriptor *descriptor = find(poller, (int)future->subject);
    list_remove(&future->link);
    rt->io_waits--;
    if (!descriptor->is_waking)
        update(poller, descriptor);
}

static const struct future_kind descriptor_kind = {
    .description = "a descriptor", .follows_waiter = true, .detach = detach};

static void settle_all(actium_runtime *rt, struct link *futures) {
    while (!list_is_empty(futures))
        ac_future_settle(rt, CONTAINER_OF(futures->next, struct future, link), ACTIUM_OK);
}

static void wake(struct poller *poller, struct watcher *watcher, unsigned readiness) {
    actium_runtime *rt = &CONTAINER_OF(poller, struct runtime, poller)->system;
    struct descriptor *descriptor = CONTAINER_OF(watcher, struct descriptor, watcher);
    descriptor->is_waking = true;
    if (readiness & READABLE)
        settle_all(rt, &descriptor->readers);
    if (readiness & WRITABLE)
        settle_all(rt, &descriptor->writers);
    descriptor->is_waking = false;
    update(poller, descriptor);
}

static int enlist(actium_runtime *rt, struct future *future, int number, enum readiness readiness) {
    struct poller *poller = &ac_runtime_of(rt)->poller;
    struct descriptor *descriptor = find(poller, number);
    if (descriptor && descriptor->watcher.ready != wake)
        return EBUSY;
    if (!descriptor) {
        if (!(descriptor = malloc(sizeof *descriptor)))
            return ENOMEM;
        *descriptor = (struct descriptor){.watcher = {.descriptor = number, .ready = wake}};
        list_init(&descriptor->readers);
        list_init(&descriptor->writers);
    }
    int error = ac_poller_watch(poller, &descriptor->watcher,
                                descriptor->watcher.wanted | readiness | ONCE);
    if (error) {
        update(poller, descriptor);
        return error;
    }
    future->subject = number;
    list_append(readiness == READABLE ? &descriptor->readers : &descriptor->writers, &future->link);
    rt->io_waits++;
    return 0;
}

actium_future ac_descriptor_wait(actium_runtime *rt, int number, enum readiness readiness) {
    struct future *future = ac_future_new(rt, &descriptor_kind);
    if (!future)
        return ac_future_abort(rt, future);
    int error = enlist(rt, future, number, readiness);
    if (error == EPERM)
        ac_future_settle(rt, future, ACTIUM_OK);
    if (!error || error == EPERM)
        return future->handle;
    ac_future_abort(rt, future);
    if (error == EBADF)
        return ac_refuse(rt, ACTIUM_INVALID_ARGUMENT, "descriptor %d is not open", number);
    return ac_refuse_errno(rt, error, "wait for the descriptor");
}
