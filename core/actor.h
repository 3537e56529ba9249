/* The record of an actor or task. It is two cache lines, and what few actors need is in
 * `extras`. */
#pragma once

#include "core/frame.h"

#define AC_UNBOUNDED UINT32_MAX

/* In the order of a life. life.c makes every change. */
enum state {
    /* The start hook is due. */
    STATE_NEW,
    STATE_STARTING,
    STATE_LIVE,
    /* Restarts with a sibling, and waits for its turn to halt. */
    STATE_DOOMED,
    STATE_CANCELLING,
    STATE_PRE_RESTART,
    STATE_STOPPING_CHILDREN,
    STATE_STOP_HOOK,
    /* Has no instance. It dies, or starts again after any backoff. */
    STATE_HALTED,
    STATE_DEAD,
};

enum actor_flag {
    /* In the runtime's ready queue. */
    FLAG_QUEUED = 1 << 0,
    FLAG_RUNNING = 1 << 1,
    FLAG_SUSPENDED = 1 << 2,
    /* Its state is not STATE_LIVE. */
    FLAG_PAUSED = 1 << 3,
    /* Has a turn to take that is not mail: a resumption, or a task's first. */
    FLAG_WOKEN = 1 << 4,
    /* Takes no new mail. */
    FLAG_CLOSED = 1 << 5,
    FLAG_STOP = 1 << 6,
    /* It asked for the stop itself, so its handler is not cancelled. */
    FLAG_SPARED = 1 << 7,
    FLAG_DRAINING = 1 << 8,
    /* Its suspended handler has been sent CANCEL. */
    FLAG_CANCELLED = 1 << 9,
    /* Has an instance, which is owed a stop hook. */
    FLAG_STARTED = 1 << 10,
    /* A failure waits for its supervision. */
    FLAG_FAILING = 1 << 11,
    FLAG_DECIDING = 1 << 12,
    /* Counts among the coroutines. */
    FLAG_COUNTED = 1 << 13,
    /* The running handler has awaited, stashed, or been woken by the host. */
    FLAG_UNTIDY = 1 << 14,
    FLAG_HAS_RECEIVE_TIMEOUT = 1 << 15,
    FLAG_HAS_BLOCKED_SENDERS = 1 << 16,
    /* Its room counts towards the port's credit. */
    FLAG_METERED = 1 << 17,
    FLAG_ON_STACK = 1 << 18,
    FLAG_BECAME = 1 << 19,
    FLAG_SUPERVISED = 1 << 20,
    FLAG_YIELDED = 1 << 21,
    /* One of its sends has had to wait for room. */
    FLAG_HAS_SENT_BLOCKED = 1 << 22,
    /* A task from actium_defer(). */
    FLAG_DEFERRED = 1 << 23,
    /* It is to fail in place of handling its next message. */
    FLAG_SABOTAGED = 1 << 24,
    FLAG_PROBE = 1 << 25,

    FLAGS_BUSY = FLAG_RUNNING | FLAG_SUSPENDED | FLAG_PAUSED,
    /* With none of these, the end of a turn needs nothing but freeing the envelope. */
    FLAGS_UNUSUAL = FLAG_SUSPENDED | FLAG_PAUSED | FLAG_WOKEN | FLAG_STOP | FLAG_DRAINING |
                    FLAG_FAILING | FLAG_COUNTED | FLAG_UNTIDY | FLAG_HAS_RECEIVE_TIMEOUT |
                    FLAG_ON_STACK | FLAG_YIELDED | FLAG_SABOTAGED,
};

struct actor {
    int64_t handle;
    /* For the runtime's ready queue, with `ready_child` and `order`. */
    struct actor *ready_next;
    struct queue mailbox;
    actium_callback callback;
    int64_t context;
    uint32_t flags;
    /* Letters in the mailbox. */
    uint32_t count;
    uint32_t capacity;
    uint8_t state;
    uint8_t overflow;
    /* The ACTIUM_SKIP flags. */
    uint8_t skips;

    union {
        struct actor *ready_child;
        /* Under the explorer: a priority that overrides `order`, or 0, and the turns it has had. */
        struct {
            int32_t rank;
            uint32_t turns;
        };
    };
    int64_t order;
    int64_t serial;
    struct actor *parent;
    struct actor *youngest;
    struct actor *older;
    struct actor *younger;
    struct extras *extras;
};

struct suspension {
    struct handling handling;
    /* Waiters from actium_await(), and the first of them whose future settled. */
    struct link awaits;
    struct waiter *woken_by;
    /* Waiters from actium_follow(): those still pending, and those whose RESUME is due. */
    struct link follows;
    struct link settled;
    /* The yield that it awaits, and its own order while that has sent it to the back. */
    int64_t yield;
    int64_t order;
    /* The runtime's record of the handler's hooked calls, or NULL. */
    struct caller *caller;
    bool waits_for_host;
    bool host_has_woken;
};

struct receive_timeout {
    int64_t duration;
    struct timer *timer;
    struct envelope *queued;
};

struct extras {
    struct name *name;
    struct supervision *supervision;
    struct suspension suspension;
    /* Asks that nobody else can answer, the taken ones first; and sends that wait for room. */
    struct link asks;
    struct link blocked;
    struct link watchers;
    struct link watching;
    struct link reminders;
    /* The message of a repeating timer while the handler has it on loan, and whether its timer has
     * gone meanwhile. */
    struct envelope *lent;
    bool lent_is_orphan;
    /* CHILD_FAILED signals in the mailbox. */
    uint32_t failed_children;
    struct link sources;
    /* Accepted connections that it has been given, with a listener counting as two. At most 2. */
    uint8_t clients;
    struct queue stash;
    /* What the running handler has stashed. */
    struct envelope *just_stashed;
    struct receive_timeout receive_timeout;
    /* The behaviour given at spawn, after a become. */
    actium_callback first_callback;
    int64_t first_context;
    /* For a task. */
    struct actor *actor;
    struct link task;
    struct future *future;
};

/* A record in STATE_NEW with no parent, or NULL. */
struct actor *ac_actor_new(actium_runtime *rt, enum handle_kind kind, actium_callback callback,
                           int64_t context);
void ac_actor_adopt(struct actor *parent, struct actor *child);
/* Unlinks it and makes its handle stale. The ready queue may hold the record a little longer. */
void ac_actor_free(actium_runtime *rt, struct actor *actor);
struct extras *ac_actor_add_extras(actium_runtime *rt, struct actor *actor);
struct actor *ac_actor_oldest_child(const struct actor *actor);

int32_t ac_actor_become(actium_runtime *rt, struct actor *actor, actium_callback callback,
                        int64_t context);
void ac_actor_unbecome(struct actor *actor);
/* Sets up a call of the behaviour that was given at spawn. */
actium_event *ac_actor_call(struct frame *frame, const struct actor *actor, actium_event_type type,
                            call_end end);

/* Makes them if need be. NULL when out of memory. */
static inline struct extras *ac_actor_extras(actium_runtime *rt, struct actor *actor) {
    return actor->extras ? actor->extras : ac_actor_add_extras(rt, actor);
}

static inline struct actor *ac_actor_find(const actium_runtime *rt, int64_t handle) {
    return ac_handle_is_actor(handle) ? ac_slab_find(&rt->actors, handle) : NULL;
}

/* Whether the handle is that of an actor of this runtime, living or not. */
static inline bool ac_actor_existed(const actium_runtime *rt, int64_t handle) {
    return ac_handle_is_actor(handle) && ac_slab_issued(&rt->actors, handle);
}

static inline bool ac_actor_is_task(const struct actor *actor) {
    return ac_handle_kind(actor->handle) == HANDLE_TASK;
}

static inline void ac_actor_enqueue(actium_runtime *rt, struct actor *actor) {
    if (actor->flags & FLAG_QUEUED)
        return;
    actor->flags |= FLAG_QUEUED;
    rt->ops.ready(rt, actor);
}

/* Queues it for a turn if it has mail and is free to take it. */
static inline void ac_actor_offer(actium_runtime *rt, struct actor *actor) {
    if (!(actor->flags & FLAGS_BUSY) && actor->mailbox.head)
        ac_actor_enqueue(rt, actor);
}
