/* The state of one actor system, and the table through which it reaches its runtime. */
#pragma once

#include "actium.h"
#include "core/handle.h"
#include "core/pool.h"
#include "core/table.h"
#include "core/text.h"

#include <stdatomic.h>

#define AC_SECOND INT64_C(1000000000)
/* As a deadline: never. */
#define AC_FOREVER INT64_MAX

struct actor;
struct call;

enum patience {
    /* It may block. */
    WAIT_BLOCK,
    /* Where it would have to block, it does nothing. */
    WAIT_NEVER,
    /* There it has the runtime's descriptor become readable when the wait is over. */
    WAIT_ELSEWHERE,
};

/* How far a shutdown has come, for the runtime's own I/O. */
enum winding { WIND_LISTENERS, WIND_ALL, WIND_AT_ONCE };

struct runtime_ops {
    /* The queue of actors and tasks that may have a turn to take. `pop` takes what `peek` shows. */
    void (*ready)(actium_runtime *rt, struct actor *actor);
    struct actor *(*peek)(actium_runtime *rt);
    struct actor *(*pop)(actium_runtime *rt);
    int64_t (*now)(actium_runtime *rt);
    /* A run begins. */
    void (*start)(actium_runtime *rt);
    /* Takes in what has come from outside, without waiting. */
    void (*collect)(actium_runtime *rt);
    /* Between two slices of turns: collects, and sets `slice`. True if timers get a round now. */
    bool (*pace)(actium_runtime *rt);
    /* Lets time pass until the deadline or until something comes from outside. Returns
     * ACTIUM_CONTINUE if it would have to block and may not. */
    int32_t (*wait)(actium_runtime *rt, int64_t deadline, enum patience patience);
    /* Makes the call on a stack of its own, or resumes the one in `call->handling.stack`. */
    int32_t (*call_on_stack)(actium_runtime *rt, struct call *call);
    /* A handler that has a `caller` suspends, or has ended. */
    void (*release_caller)(struct actor *actor, bool has_ended);
    /* A message from another thread no longer waits for room. */
    void (*admitted)(actium_runtime *rt);
    /* The future behind a handle that another thread was given. Other handles stay as they are. */
    actium_future (*local_future)(actium_runtime *rt, int64_t handle);
    /* The last input of the source with this handle has been handled. */
    void (*close_source)(actium_runtime *rt, int64_t handle);
    /* Closes sockets. True while output or blocking work is still under way. */
    bool (*wind_down)(actium_runtime *rt, enum winding winding);
    /* Nothing more may come from outside. */
    void (*seal)(actium_runtime *rt);
    /* Every future has settled for good. */
    void (*freeze)(actium_runtime *rt);
    /* Other threads may no longer read the results of futures. */
    void (*unshare)(actium_runtime *rt);
};

/* Where runtimes differ in policy. */
struct policy {
    /* Messages that an actor may take before others have their turn. */
    int64_t quantum;
    /* Turns that a run may take while the clock stands still. */
    int64_t max_steps;
    int64_t max_coroutines;
    uint32_t mailbox_capacity;
    bool is_virtual;
    bool skip_sleeps;
    /* The failure of an actor that was given no supervision fails the run. */
    bool strict;
};

/* Whether a run may go on. A fork zeroes the memory that this is in. */
enum course { COURSE_FORKED, COURSE_CLEAR, COURSE_INTERRUPTED };

enum phase {
    PHASE_OPEN,
    /* Shutting down: queued work goes on. */
    PHASE_GRACE,
    /* Tasks are cancelled and actors stop. */
    PHASE_STOPPING,
    /* Whatever still waits is dropped. */
    PHASE_ABANDON,
    PHASE_CLOSED,
    /* Objects are being given back. */
    PHASE_DESTROYED,
    PHASE_FREED,
};

struct listener {
    actium_callback callback;
    int64_t context;
    bool is_set;
};

struct queue {
    struct envelope *head;
    struct envelope *tail;
};

/* The heap of deadlines fills [0, armed) of `entries`, and new timers wait in [armed, count). */
struct timers {
    struct slab slab;
    struct deadline *entries;
    size_t armed;
    size_t count;
    size_t capacity;
    size_t cancelled;
    uint64_t sequence;
    /* How many have fired since the runtime last looked. */
    int64_t fired;
};

/* The latest dead letters or failures, and the log lines spent on them. */
struct recent {
    struct link records;
    int64_t kept;
    int64_t weight;
    int64_t total;
    struct listener observer;
    int64_t window_start;
    int64_t logged;
    int64_t unlogged;
};

enum { GRAVES = 256, ROOM_CLASSES = 11 };

struct grave {
    int64_t handle;
    int64_t parent;
    int64_t serial;
    struct name *name;
};

struct actium_runtime {
    struct runtime_ops ops;
    struct policy policy;
    struct slab actors;
    struct pool envelopes;
    /* The innermost call into the library that runs callbacks, or NULL. */
    struct frame *frame;
    /* The actor or task whose callback is running, or NULL; and its handle, or 0. */
    struct actor *running;
    int64_t teller;
    int64_t pending_messages;
    enum phase phase;
    /* Calls have more to do on entry than to check the thread: there is a port, or an outer
     * loop. */
    bool is_gated;
    /* The owner's calls from outside any callback must wake an outer loop, which a post cannot. */
    bool wakes_outer_loop;
    /* Something waits to be done between turns. */
    bool attention;
    /* An enum course. Any thread or a signal handler may set it. It orders no other memory. */
    atomic_uchar *course;
    /* Other threads have left calls. Sequentially consistent, as the wake-up needs. */
    atomic_bool has_posts;
    /* Every call goes past the monitor. */
    bool is_monitored;
    /* Steps count turns, and also the skipped sleeps and rounds in `other_steps`. */
    int64_t turns;
    int64_t slice;
    int64_t step_limit;
    int64_t other_steps;
    /* That of the last poll, if it returned in the middle of its work. */
    int64_t polled_step_limit;

    struct actor *root;
    struct frame *outermost;
    int64_t creations;
    int64_t serial;
    struct pool extras;
    struct table names;
    struct table reminders;
    struct table watches;
    struct timers timers;

    struct slab futures;
    struct pool waiters;
    struct link tasks;
    struct link doomed_tasks;
    int64_t task_serial;
    int64_t coroutines;
    /* Waits that something outside the runtime will end: the host, and descriptors. */
    int64_t host_waits;
    int64_t io_waits;
    /* Those of `io_waits` that a shutdown does not wait for, as nobody is in the middle of them. */
    int64_t idle_io_waits;

    struct link notices;
    /* Dead letters that the observer of dead letters made. They wait, so that it cannot spin. */
    struct link echoes;
    struct queue releases;
    /* Actors whose change of state was asked for where it could not be carried out. */
    struct queue postponed;
    struct listener log;
    struct listener release;
    struct recent dead_letters;
    struct recent failures;
    struct link unraised;
    /* Those of them that no future holds any more, so that they are sure to be raised. */
    int64_t unreadable;
    struct failure *last_error;
    /* Stands for any failure that there was no memory for. */
    struct failure *stand_in;
    /* The dead letter that was shown last, for actium_claim(). */
    struct dead_letter *shown;
    /* Memory ran out where no caller could be told. The next run says so. */
    bool starved;

    int64_t grace;
    int64_t shutdown_deadline;

    actium_port *port;
    int64_t batch_offered;
    /* How many bounded mailboxes have room of each order of magnitude. */
    int64_t rooms[ROOM_CLASSES];

    struct monitor *monitor;
    struct listener describe;
    int64_t restarts;
    int64_t dead_letters_by_reason[ACTIUM_REASON_UNREACHABLE + 1];
    uint64_t random;
    bool has_drawn;
    /* What a probe gave last, and the last report, kept for their bytes. */
    struct envelope *taken;
    char *report;

    int32_t explained;
    int32_t last_errno;
    size_t burials;
    char *path_buffer;
    /* What follows is not zeroed at the start. */
    struct text explanation;
    struct grave graves[GRAVES];
};

/* The runtime has zeroed what comes before `explanation`, and set `ops`, `policy`, `course` and
 * `port`. */
int32_t ac_system_init(actium_runtime *rt, const actium_runtime_options *options, uint64_t seed);
void ac_system_free(actium_runtime *rt);

static inline enum course ac_course(const actium_runtime *rt) {
    return atomic_load_explicit(rt->course, memory_order_relaxed);
}

/* Counts what is no turn towards the limit on steps. */
static inline void ac_count_step(actium_runtime *rt) {
    rt->turns++;
    rt->other_steps++;
}

/* Saturates at AC_FOREVER. */
static inline int64_t ac_time_add(int64_t time, int64_t duration) {
    int64_t sum;
    return __builtin_add_overflow(time, duration, &sum) ? AC_FOREVER : sum;
}
