/* Futures. Everything that can be waited for is one, so there is one way to wait. */
#pragma once

#include "core/actor.h"
#include "core/notice.h"

struct future;

/* What one kind of future does differently. */
struct future_kind {
    /* Ends the sentence "... waits for". */
    const char *description;
    /* Its work goes on when nobody holds it. */
    bool outlives_holders;
    /* It is cancelled with its only waiter. */
    bool follows_waiter;
    /* If it fails and nobody reads that, nothing else would tell of it. */
    bool logs_unread_error;
    /* Lets go of what it held while it was pending. May be NULL. */
    void (*detach)(actium_runtime *rt, struct future *future);
    /* If NULL, cancelling simply settles it. */
    void (*cancel)(actium_runtime *rt, struct future *future);
    /* It succeeded, but is released or forsaken with nobody having read it. May be NULL. */
    void (*drop)(actium_runtime *rt, struct future *future);
};

struct future {
    int64_t handle;
    const struct future_kind *kind;
    /* ACTIUM_NOT_SETTLED until it is. */
    int32_t status;
    /* All references, and those of them that callers hold. A caller can release only its own. */
    uint32_t references;
    uint32_t held;
    struct link waiters;
    /* The result. A send keeps its letter here while it waits. */
    struct envelope *value;
    struct failure *failure;
    char *text;
    struct timer *timer;
    /* Its place in a list of the kind's choice, or the head of a combinator's members. */
    struct link link;
    /* The task, the actor that alone can answer an ask, or the kind's own. */
    union {
        struct actor *actor;
        void *data;
    };
    /* The kind's own: an actor's handle, a descriptor, a count. */
    int64_t subject;
    union {
        /* For an ask: the actor or task that made it, or 0. */
        int64_t asker;
        /* For a read: where in the stream its bytes end. */
        int64_t end;
    };
    /* For a combinator: the member that decided it, and how deep combinators are nested here.
     * After ACTIUM_SYSTEM_ERROR, the errno. */
    int64_t index;
    uint8_t depth;
    bool is_read;
    bool is_taken;
    bool is_from_thread;
};

struct waiter;
typedef void (*waiter_wake)(actium_runtime *rt, struct waiter *waiter);

/* One party's interest in one future. */
struct waiter {
    /* Links it into its owner's list. Only a callback's waiter is queued as a notice. */
    struct notice notice;
    struct link link;
    struct future *future;
    /* Runs inside the settling. It may not run user code. */
    waiter_wake wake;
    void *owner;
    actium_callback callback;
    int64_t context;
    /* It holds no reference until the future settles, and goes with the future's last one. */
    bool is_weak;
    bool is_reader;
};

void ac_future_release(actium_runtime *rt, struct future *future);
/* For the references that callers hold. That of ac_future_new() is one. */
int32_t ac_future_retain_held(actium_runtime *rt, actium_future handle);
int32_t ac_future_release_held(actium_runtime *rt, actium_future handle);
/* The same for a user's call. A reference that another thread has taken is counted first. */
int32_t ac_future_release_for_user(actium_runtime *rt, actium_future handle);
/* Undoes ac_future_new(), and returns ACTIUM_NO_MEMORY. Takes NULL too. */
int32_t ac_future_abort(actium_runtime *rt, struct future *future);

/* Each of these may free the future. `failure` gains a reference, and either it or `format` may be
 * NULL. ac_future_settle() leaves `value` as it is. */
void ac_future_settle(actium_runtime *rt, struct future *future, int32_t status);
void ac_future_fail(actium_runtime *rt, struct future *future, int32_t status,
                    struct failure *failure, const char *format, ...) AC_PRINTF(5);
bool ac_future_cancel(actium_runtime *rt, struct future *future);
/* A waiter was cancelled, and has let go. The caller holds a reference. */
void ac_future_forsake(actium_runtime *rt, struct future *future);

/* Fills in the fields of a result. */
void ac_future_show(const struct future *future, actium_event *result);
/* Makes its error the one to explain, and returns its status. */
int32_t ac_future_refuse(actium_runtime *rt, const struct future *future);
void ac_future_mark_read(actium_runtime *rt, struct future *future);

/* Adds a waiter to the end of `list`, if given; or returns NULL. If the future has settled, the
 * caller wakes the waiter itself. */
void ac_waiter_free(actium_runtime *rt, struct waiter *waiter);
/* Frees the waiters, and forsakes their futures. */
void ac_waiters_cancel(actium_runtime *rt, struct link *list);

int32_t ac_future_on_settled(actium_runtime *rt, struct future *future, actium_callback callback,
                             int64_t context);
/* At the close, and at the very end. */
void ac_futures_close(actium_runtime *rt);
void ac_futures_free(actium_runtime *rt);

static inline struct future *ac_future_find(const actium_runtime *rt, int64_t handle) {
    return ac_slab_find(&rt->futures, handle);
}

static inline bool ac_future_is_pending(const struct future *future) {
    return future->status == ACTIUM_NOT_SETTLED;
}

static inline struct waiter *ac_waiter_first(const struct link *list) {
    return list_is_empty(list) ? NULL : CONTAINER_OF(list->next, struct waiter, notice.link);
}

static inline void ac_waiters_free(actium_runtime *rt, struct link *list) {
    for (struct waiter *waiter; (waiter = ac_waiter_first(list));)
        ac_waiter_free(rt, waiter);
}

/* A pending future with one reference, or NULL. */
static inline struct future *ac_future_new(actium_runtime *rt, const struct future_kind *kind) {
    struct future *future = ac_slab_take(&rt->futures, HANDLE_FUTURE);
    if (!future)
        return NULL;
    future->kind = kind;
    future->status = ACTIUM_NOT_SETTLED;
    future->references = 1;
    future->held = 1;
    list_init(&future->waiters);
    future->value = NULL;
    future->failure = NULL;
    future->text = NULL;
    future->timer = NULL;
    list_init(&future->link);
    future->actor = NULL;
    future->subject = 0;
    future->index = 0;
    future->depth = 0;
    future->is_read = false;
    future->is_taken = false;
    future->is_from_thread = false;
    return future;
}

static inline struct waiter *ac_waiter_new(actium_runtime *rt, struct future *future,
                                           waiter_wake wake, void *owner, struct link *list) {
    struct waiter *waiter = ac_pool_take(&rt->waiters);
    if (!waiter)
        return NULL;
    waiter->future = future;
    waiter->wake = wake;
    waiter->owner = owner;
    waiter->is_weak = false;
    waiter->is_reader = false;
    future->references++;
    if (ac_future_is_pending(future))
        list_append(&future->waiters, &waiter->link);
    else
        list_init(&waiter->link);
    if (list)
        list_append(list, &waiter->notice.link);
    else
        list_init(&waiter->notice.link);
    return waiter;
}
