/* Handlers and tasks that make hooked calls, and how one is parked in the middle of a call. */
#pragma once

#include "core/future.h"
#include "runtimes/reactor/hook/hook.h"

#include <poll.h>

/* How a hooked call takes a cancellation. */
enum manner {
    /* It may not park at all. */
    MANNER_BLOCK,
    /* It fails at once. */
    MANNER_CUT,
    /* It goes on to its end, so that its connection stays usable. */
    MANNER_FINISH,
};

/* A language whose code runs on stacks of its own. */
struct host {
    actium_callback callback;
    int64_t context;
    /* That of the running call. */
    enum manner (*manner)(void);
    /* The host's own name for the connection of the running call, or 0. */
    int64_t (*connection)(void);
    /* Gives an actium_hook_answer. */
    int32_t (*ask)(actium_runtime *rt, const struct host *host, actium_hook_request request,
                   int64_t subject);
};

/* The hook's part of one runtime. */
struct hook {
    struct runtime *runtime;
    /* Its `callback` is NULL in a C program. */
    struct host host;
    struct table claims;
    struct link callers;
    /* The next on this thread. */
    struct hook *next;
    bool is_attached;
};

/* It lasts from a handler's first hooked call to the handler's end. */
struct caller {
    struct hook *hook;
    struct link link;
    struct actor *actor;
    struct link claims;
    /* The claim that it waits for, and its place in that queue. */
    struct claim *wanted;
    struct link queued;
    /* While it is parked: the future that it awaits, and its waiters for what settles that. */
    struct future *future;
    struct link waiters;
    /* Which message of a port's batch it stands for. */
    int64_t batch_at;
    /* Calls into C clients that are under way. */
    int client_calls;
    /* These three hold until it awaits explicitly. */
    bool uses_database;
    bool must_block;
    bool is_hurried;
    bool is_cancellation_due;
    /* It is being resumed early, and may be parked again. */
    bool is_nudged;
};

struct hooked_thread {
    struct hook *hooks;
    /* The errno with which the host's running call was cut short, or 0. The rest of that call's
     * I/O fails too, or its client would try again. */
    int doom;
    /* The connection of the database call that is running, and of one that it runs inside; or 0. */
    int64_t database;
    int64_t stalled;
};

/* Reading it in a signal handler must allocate nothing. musl sees to that itself, and refuses to
 * dlopen() a library that is initial-exec. */
#ifdef __GLIBC__
#define AC_SIGNAL_SAFE_TLS __attribute__((tls_model("initial-exec")))
#else
#define AC_SIGNAL_SAFE_TLS
#endif
extern _Thread_local struct hooked_thread ac_hooked AC_SIGNAL_SAFE_TLS;

/* NULL when out of memory. */
struct hook *ac_hook_attach(struct runtime *runtime);
bool ac_hook_is_ours(const struct hook *hook);
/* The hook whose handler or task is running and could be parked, or NULL. */
struct hook *ac_hook_running(void);
/* Its caller, made if need be, or NULL. */
struct caller *ac_caller_running(void);
/* The same if it has been made. */
struct caller *ac_caller_existing(void);

/* MANNER_BLOCK for NULL. */
enum manner ac_caller_manner(const struct caller *caller);

static inline actium_runtime *ac_caller_system(const struct caller *caller) {
    return &caller->hook->runtime->system;
}

/* Whether it may wait for more than time. */
static inline bool ac_caller_waits_for_io(const struct caller *caller) {
    return ac_caller_manner(caller) != MANNER_BLOCK && !ac_caller_system(caller)->policy.is_virtual;
}

/* Parks it until a descriptor is ready, the time is up, a future that it was given with
 * ac_caller_watch() settles, or it is woken; or for no reason. Returns 0, ECANCELED, or ENOTSUP
 * when it cannot be parked now, in which case no other handler has run. */
int ac_caller_park(struct caller *caller, const struct pollfd *descriptors, nfds_t count,
                   int64_t timeout);
/* Takes the caller's reference. False if `future` is an error, or memory ran out. */
bool ac_caller_watch(struct caller *caller, actium_future future);
void ac_caller_wake(struct caller *caller);
/* Runs a parked caller now, until it is parked again or, with `to_end`, until it ends or awaits.
 * False if it is still parked, or cannot be run. */
bool ac_caller_resume(struct caller *caller, bool to_end);

/* Sets errno and returns -1. */
int ac_call_fail(int error);
