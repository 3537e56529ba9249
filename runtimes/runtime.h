/* What the three runtimes share: ownership, the inbox, the poller and the stacks. */
#pragma once

#include "core/notice.h"
#include "runtimes/platform/owner.h"
#include "runtimes/platform/poller.h"
#include "runtimes/platform/signals.h"
#include "runtimes/platform/stack.h"

#include <pthread.h>

/* What other threads may touch. All but the atomics is under the lock. */
struct inbox {
    pthread_mutex_t lock;
    struct post *first;
    struct post *last;
    bool is_sealed;
    /* Only for the runtime's thread. */
    bool is_collecting;
    struct slab tickets;
    /* From the close until the destruction, futures do not change and can be read directly. */
    bool is_frozen;
    bool is_unshared;
    /* Letters on their way to mailboxes that can refuse. Relaxed: it is only a count. */
    atomic_int waiting;
};

struct step {
    /* A pairing heap by order of creation. */
    struct actor *ready;
    int64_t now;
    /* The date when `now` was 0. It wraps, as the date of a clock set far back may need. */
    uint64_t epoch;
    /* When this phase of a shutdown stops waiting for the host, on CLOCK_MONOTONIC. */
    enum phase awaited_phase;
    int64_t real_deadline;
    /* Set if an explorer made the runtime. */
    struct chooser *chooser;
    /* The in-memory network. */
    struct link listeners;
    struct link news;
    struct notice news_notice;
    int last_port;
};

struct fiber {
    struct actor *first;
    struct actor *last;
    /* The monotonic clock at the first run, or 0 before it. */
    int64_t origin;
    int64_t slice_start;
    int64_t last_poll;
};

struct network {
    const struct transport *transport;
    struct slab sockets;
    /* Closed sockets whose last bytes are still going out. */
    int64_t lingering;
    /* For every read, so that no socket holds a buffer. Made on first use. */
    char *buffer;
};

struct server {
    pthread_t thread;
    /* The thread that handed the runtime over, or 0. Relaxed: only that thread can match it. */
    _Atomic uintptr_t giver;
    int64_t status;
    bool is_adopted;
    bool handles_signals;
};

struct runtime {
    struct inbox inbox;
    struct poller poller;
    struct signal_catcher signals;
    struct stacks stacks;
    struct server server;
    struct network network;
    /* Futures that wait for a signal, and the signals that users have asked for and that have
     * come. */
    struct link signal_waits;
    uint64_t asked_signals;
    uint64_t unclaimed_signals;
    /* The reactor's thread pool, made on first use, and the jobs that are under way. */
    struct thread_pool *pool;
    int64_t jobs;
    /* Whether blocking calls are hooked, and what that needs, made on first use. */
    bool hooks_calls;
    struct hook *hook;
    /* Two for each hold, and one until it is destroyed. Released by each that goes, and acquired by
     * the last. */
    atomic_long holds;
    actium_runtime_kind kind;
    union {
        struct step step;
        struct fiber fiber;
    };
    struct owner *owner;
    actium_runtime system;
};

static inline struct runtime *ac_runtime_of(const actium_runtime *rt) {
    return CONTAINER_OF(rt, struct runtime, system);
}

/* `options` is complete and has been checked. `previous` is NULL, or a runtime on which the caller
 * gives up a hold. If that was the last, its memory is used again, which halves the cost of a short
 * run. */
int32_t ac_runtime_new(const actium_runtime_options *options, struct runtime *previous,
                       actium_runtime **made);
/* Runs callbacks, and then drops the owner's hold. */
int64_t ac_runtime_destroy(actium_runtime *rt);
void ac_runtime_hold(struct runtime *runtime);
int32_t ac_runtime_unhold(struct runtime *runtime);

void ac_runtime_take_in(actium_runtime *rt);

/* Takes in the inbox and signals. */
static inline void ac_runtime_collect(actium_runtime *rt) {
    if (UNLIKELY(atomic_load(&rt->has_posts) || atomic_load(&ac_runtime_of(rt)->signals.caught)))
        ac_runtime_take_in(rt);
}

/* Takes in the descriptors that are ready. */
void ac_runtime_poll(struct runtime *runtime);
/* Blocks until a descriptor is ready, something comes from outside, or CLOCK_MONOTONIC reaches the
 * deadline; or, rarely, for no reason. With WAIT_ELSEWHERE it leaves the blocking to the host. */
int32_t ac_runtime_block(struct runtime *runtime, int64_t deadline, enum patience patience);
/* Refuses with the system's reason. `what` completes "cannot ...". */
int32_t ac_refuse_errno(actium_runtime *rt, int error, const char *what);
