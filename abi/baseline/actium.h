/* Actium: one actor system for C, Python, Rust and PHP. This header is the contract.
 *
 * Results. A function that can fail returns a negative actium_status. One that makes something
 * returns its handle, which is positive. actium_explain() gives the sentence for a status.
 *
 * Handles. Actors, timers, futures and sockets are positive integers. A stale, foreign or made-up
 * handle gives an error or a dead letter, never another object.
 *
 * Time is in nanoseconds. ACTIUM_NEVER switches a timeout off.
 *
 * Threads. A runtime belongs to the thread that made it. Functions marked "Any thread" may be
 * called from others, and wake the runtime. The rest answer ACTIUM_WRONG_THREAD there, and every
 * function answers ACTIUM_FORKED in a forked child.
 *
 * Objects. A message with a negative tag stands for an object of the host's, which the library
 * never looks into. It has one owner at a time. A call that succeeds takes it, and a call that
 * fails leaves it with the caller. The library gives it back exactly once: to the behaviour that
 * handles it, to the first reader of the future that holds it, or else to the runtime's
 * `release` callback.
 *
 * User code runs only inside functions marked "Runs callbacks". */
#ifndef ACTIUM_H
#define ACTIUM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Types ---------------------------------------------------------------------------------- */

typedef struct actium_runtime actium_runtime;
typedef struct actium_explorer actium_explorer;
typedef int64_t actium_actor;
typedef int64_t actium_timer;
typedef int64_t actium_future;
typedef int64_t actium_socket;

enum actium_constant {
    /* The major version is in the soname. The minor grows when something is added. */
    ACTIUM_ABI_MAJOR = 1,
    ACTIUM_ABI_MINOR = 0,
    /* As a timeout: none. */
    ACTIUM_NEVER = -1,
    /* As a mailbox capacity: no limit. */
    ACTIUM_UNBOUNDED = -1,
    /* In an option where 0 means the default: really none. */
    ACTIUM_NONE = -1,
    /* The tag of the objects that go through a port. Every negative tag marks an object. */
    ACTIUM_OBJECT = -1,
    ACTIUM_MAX_NAME = 255,
    ACTIUM_MAX_BYTES = 1073741824,
    /* Up to this many bytes travel with no allocation. Bytes are always aligned to 8. */
    ACTIUM_INLINE_BYTES = 24
};

typedef enum actium_status {
    ACTIUM_OK = 0,
    /* These three come only from a runtime that has a port: see actium_continue(). */
    ACTIUM_CONTINUE = -1,
    ACTIUM_CONTINUE_MAIL = -2,
    ACTIUM_CONTINUE_BATCH = -3,
    ACTIUM_INVALID_ARGUMENT = -4,
    ACTIUM_INVALID_HANDLE = -5,
    /* The call is not allowed here, such as step inside a turn or reply outside a handler. */
    ACTIUM_INVALID_STATE = -6,
    ACTIUM_NO_MEMORY = -7,
    ACTIUM_UNSUPPORTED = -8,
    ACTIUM_WRONG_THREAD = -9,
    ACTIUM_FORKED = -10,
    ACTIUM_CLOSED = -11,
    ACTIUM_INVALID_NAME = -12,
    ACTIUM_NAME_TAKEN = -13,
    ACTIUM_MAILBOX_FULL = -14,
    ACTIUM_ACTOR_STOPPED = -15,
    /* The handler of an ask failed. */
    ACTIUM_ACTOR_FAILED = -16,
    /* The receiver of an ask called actium_unhandled(). */
    ACTIUM_UNHANDLED = -17,
    /* The user's own error: a start hook or task failed, or a deferred was rejected. */
    ACTIUM_USER_ERROR = -18,
    ACTIUM_TIMEOUT = -19,
    ACTIUM_CANCELLED = -20,
    ACTIUM_DEADLOCK = -21,
    /* A drain went past its number of steps. */
    ACTIUM_LIVELOCK = -22,
    /* Starts were nested over 100 deep, or max_coroutines was reached. */
    ACTIUM_LIMIT = -23,
    ACTIUM_NOT_SETTLED = -24,
    ACTIUM_ALREADY_SETTLED = -25,
    ACTIUM_INTERRUPTED = -26,
    /* The operating system refused: see actium_last_errno(). A result has the errno in
     * `message.value`. */
    ACTIUM_SYSTEM_ERROR = -27,
    /* The socket has been closed on this side. */
    ACTIUM_SOCKET_CLOSED = -28,
    /* The peer has not read enough of what was written. */
    ACTIUM_SOCKET_FULL = -29,
    /* A host's name could not be looked up. */
    ACTIUM_UNKNOWN_HOST = -30
} actium_status;

/* A tag of the user's choice, an integer, and optionally bytes, which the library copies. */
typedef struct actium_message {
    int64_t tag;
    int64_t value;
    const void *data;
    int64_t size;
} actium_message;

/* Each type lists the fields of actium_event that it fills besides `type` and `context`. Actors and
 * tasks also get `self`. Ignore types that you do not know: answer ACTIUM_DONE. */
typedef enum actium_event_type {
    /* To an actor: `message`. `detail` is 1 when an object in it is only lent until the handler
     * ends, as that of a repeating timer is, and otherwise 0. */
    ACTIUM_EVENT_MESSAGE = 1,
    /* To an actor: make a fresh instance. `detail` is 1 on a restart. To a task: its first turn. */
    ACTIUM_EVENT_START = 2,
    /* To an actor: this instance ends, by a stop or a restart. Not sent after a failed start. */
    ACTIUM_EVENT_STOP = 3,
    /* To an actor: the last event, sent whatever happened. Free `context`. It cannot wait. */
    ACTIUM_EVENT_FREE = 4,
    /* To an actor that is about to restart: `error`, `text`. */
    ACTIUM_EVENT_PRE_RESTART = 5,
    /* To a watcher: `subject` has stopped. */
    ACTIUM_EVENT_TERMINATED = 6,
    /* To a parent: a failure has stopped `subject`. `error`, `text`, `path`. */
    ACTIUM_EVENT_CHILD_FAILED = 7,
    ACTIUM_EVENT_RECEIVE_TIMEOUT = 8,
    /* To an actor with ACTIUM_DECIDE: call actium_decide(). `error`, `text`. It cannot wait. */
    ACTIUM_EVENT_DECIDE = 9,
    /* After ACTIUM_PENDING: the future `subject` has settled, with the fields of a result. After
     * actium_wake(), `subject` is 0. So it is when the wait was refused, as with ACTIUM_LIMIT: then
     * `detail` and `text` say why. */
    ACTIUM_EVENT_RESUME = 10,
    /* After ACTIUM_PENDING, or in place of a task's START: clean up and end. That may wait. */
    ACTIUM_EVENT_CANCEL = 11,
    /* Like CANCEL, but time is up: drop what is suspended. It cannot wait. */
    ACTIUM_EVENT_ABANDON = 12,
    /* To a timer's callback: `subject` is the timer. It cannot wait, but may start a task. */
    ACTIUM_EVENT_TIMER = 13,
    /* A result: `subject` is the future, and `detail` its status. With ACTIUM_OK, `message` is its
     * value. Otherwise `text` says what went wrong, and `error` is the user's error or 0. */
    ACTIUM_EVENT_SETTLED = 14,
    /* `message` (lent), its recipient `subject`, an actium_reason in `detail`, and `path`, which is
     * empty when the recipient is not an actor or stopped long ago. */
    ACTIUM_EVENT_DEAD_LETTER = 15,
    /* `subject` (0 for a task or callback), `path`, `error`, `text`, and `message` unless that was
     * an object, which had passed to the behaviour. `detail` is 1 if `message` is filled. */
    ACTIUM_EVENT_FAILURE = 16,
    /* One line in `text`, an actium_level in `detail`, and the user's `error` or 0. */
    ACTIUM_EVENT_LOG = 17,
    /* The object in `message` is free. An error comes back as the tag ACTIUM_OBJECT. */
    ACTIUM_EVENT_RELEASE = 18,
    /* Through a port only: the next actium_continue() may block. */
    ACTIUM_EVENT_IDLE = 19,
    /* The next three are mail from the socket `subject`: see actium_deliver(). Like messages they
     * go to the callback of actium_become(), and have no sender. DATA has its bytes in
     * `message`. */
    ACTIUM_EVENT_DATA = 20,
    /* `message.value` is a new connection, which the actor owns. */
    ACTIUM_EVENT_ACCEPTED = 21,
    /* The last. `detail` is ACTIUM_OK when the peer has finished, ACTIUM_SOCKET_CLOSED when this
     * side closed, or ACTIUM_SYSTEM_ERROR with the errno in `message.value`. `text` says which.
     * After ACTIUM_OK the handler can still write. The socket closes when the handler ends. */
    ACTIUM_EVENT_CLOSED = 22,
    /* To the event hook: the fields of the event that is about to be sent, all lent, with its type
     * in `detail`, and `path`, `sender` and `time`. */
    ACTIUM_EVENT_TRACE = 23,
    /* While a trace is kept: put `message` (lent) into words, with actium_describe(). */
    ACTIUM_EVENT_DESCRIBE = 24,
    /* To an invariant, after a turn: fail if it does not hold. It cannot wait. */
    ACTIUM_EVENT_CHECK = 25,
    /* To the callback of actium_hook_php(): an actium_hook_request in `detail`, and `subject`. */
    ACTIUM_EVENT_HOOKED_CALL = 26
} actium_event_type;

/* What a callback is called for. It also carries results, dead letters and failures to callers.
 * Its pointers hold until the callback ends or suspends; the bytes of a message being handled hold
 * until its handler ends. `error` is the token given to actium_fail(), and is always only lent. */
typedef struct actium_event {
    int64_t type;
    int64_t context;
    actium_actor self;
    int64_t detail;
    actium_message message;
    int64_t subject;
    int64_t error;
    const char *text;
    const char *path;
    /* Filled only where that is said. */
    int64_t sender;
    int64_t time;
    int64_t reserved[2];
} actium_event;

typedef enum actium_outcome {
    ACTIUM_DONE = 0,
    /* Say why with actium_fail(). Any answer that is not listed here counts as this one. */
    ACTIUM_FAILED = 1,
    /* Suspended: see actium_await(). */
    ACTIUM_PENDING = 2,
    /* Cut short by the host, as by Ctrl-C. It is no failure. An ask that was being handled fails, a
     * task is cancelled, and the running spawn, step, drain or run ends with ACTIUM_INTERRUPTED. */
    ACTIUM_ABORTED = 3
} actium_outcome;

/* Every callback has this form, and answers with an actium_outcome. On a runtime that has a port,
 * NULL stands for the host: the event goes through the port. */
typedef int32_t (*actium_callback)(actium_runtime *runtime, const actium_event *event);

typedef enum actium_reason {
    ACTIUM_REASON_STOPPED = 1,
    ACTIUM_REASON_OVERFLOW = 2,
    ACTIUM_REASON_UNHANDLED = 3,
    ACTIUM_REASON_LATE_REPLY = 4,
    /* A reply to nobody. */
    ACTIUM_REASON_UNREACHABLE = 5
} actium_reason;

typedef enum actium_level { ACTIUM_LEVEL_WARNING = 1, ACTIUM_LEVEL_ERROR = 2 } actium_level;

/* ---- The library ---------------------------------------------------------------------------- */

/* major * 65536 + minor. A program needs the same major and at least its own minor. Any thread. */
int32_t actium_abi_version(void);

/* The release, such as "0.1.0". Any thread. */
const char *actium_version(void);

/* Such as "mailbox_full", or "unknown". Any thread. */
const char *actium_status_name(int64_t status);

/* What went wrong and with what, for the status that the last call returned. It holds until the
 * next call. On another thread, or with no runtime, it is a general sentence. Any thread. */
const char *actium_explain(actium_runtime *runtime, int64_t status);

/* After ACTIUM_USER_ERROR: the token of the user's error, lent until the next call, or 0. */
int64_t actium_last_error(actium_runtime *runtime);

/* After ACTIUM_SYSTEM_ERROR: the errno. */
int32_t actium_last_errno(actium_runtime *runtime);

/* ---- Runtimes ------------------------------------------------------------------------------- */

typedef enum actium_runtime_kind {
    ACTIUM_RUNTIME_FIBER = 0,
    ACTIUM_RUNTIME_STEP = 1,
    ACTIUM_RUNTIME_REACTOR = 2
} actium_runtime_kind;

enum actium_runtime_flag {
    /* Step: sleeps wait on the virtual clock, and yield ends the turn. */
    ACTIUM_TIMED_SLEEP = 1,
    /* Give the runtime a port: see actium_port_of(). */
    ACTIUM_WITH_PORT = 2,
    /* Reactor: leave blocking calls alone. */
    ACTIUM_NO_COROUTINE_HOOK = 4,
    /* Step: hook usleep() and its kin, which then take virtual time. Implies ACTIUM_TIMED_SLEEP. */
    ACTIUM_HOOK_SLEEPS = 8
};

/* Set `size` to the size of the struct. Every other field is 0 by default. */
typedef struct actium_runtime_options {
    int64_t size;
    int64_t kind;
    int64_t flags;
    /* By default unbounded, and 1,000 on the reactor. */
    int64_t default_mailbox_capacity;
    /* Tasks and suspended handlers at one time. By default unbounded, and 100,000 on the reactor.
     * One more task is refused, and one more handler's wait ends with ACTIUM_LIMIT. */
    int64_t max_coroutines;
    /* Of each stack for ACTIUM_WITH_STACK. By default 256 KiB. */
    int64_t stack_size;
    /* These get LOG and RELEASE events, between turns, with `context`. */
    actium_callback log;
    actium_callback release;
    int64_t context;
    /* Gets DESCRIBE events, with `context`. Without it a trace shows tags and values. */
    actium_callback describe;
} actium_runtime_options;

/* Makes a runtime, and with it its one actor system. NULL options give a fiber runtime. */
int32_t actium_create(const actium_runtime_options *options, actium_runtime **runtime);

/* Shuts down and runs that to its end; on step it only stops the actors. Returns an error that no
 * run has returned, one for each call. Afterwards dead letters, failures and results can still be
 * read, and nothing new is accepted. Not inside a callback. Runs callbacks. */
int64_t actium_close(actium_runtime *runtime);

/* Gives every object back and frees the runtime. If it was not closed, its actors stop at once and
 * mail that was pending is logged. Not inside a callback. Runs callbacks. */
int64_t actium_destroy(actium_runtime *runtime);

/* Keeps the pointer, and the port, valid past actium_destroy() until the matching actium_unhold().
 * Calls in between answer ACTIUM_CLOSED. Any thread. */
int32_t actium_hold(actium_runtime *runtime);
int32_t actium_unhold(actium_runtime *runtime);

/* Runs until no mail, timer, task or I/O is left. Returns ACTIUM_USER_ERROR for a failure that
 * nobody read, and ACTIUM_DEADLOCK when the rest waits in vain. Runs callbacks. */
int64_t actium_run(actium_runtime *runtime);

/* Runs for that long. Runs callbacks. */
int64_t actium_run_for(actium_runtime *runtime, int64_t duration);

/* Runs until a shutdown is complete. Meanwhile it handles SIGINT and SIGTERM, which start one, and
 * then puts the earlier handlers back. A second SIGINT goes to the earlier handler at once. Runs
 * callbacks. */
int64_t actium_serve(actium_runtime *runtime);

/* Hands the runtime to a new thread that serves it and leaves signals alone. actium_close() from
 * the calling thread shuts it down, waits, and takes it back. Not for a runtime with a port. */
int32_t actium_serve_in_thread(actium_runtime *runtime);

/* For a host that starts the thread itself: the owner disowns the runtime, outside any callback,
 * and the new thread adopts it. actium_serve() then leaves signals alone. */
int32_t actium_disown(actium_runtime *runtime);
int32_t actium_adopt(actium_runtime *runtime);

/* Begins a graceful shutdown, which a run or a close completes. Queued work gets `deadline` to
 * finish, and clean-up as long again. Any thread. */
int32_t actium_shutdown(actium_runtime *runtime, int64_t deadline);

/* Ends the running drain, advance or run with ACTIUM_INTERRUPTED after its current turn. The
 * system stays usable. Any thread, and safe in a signal handler. */
int32_t actium_interrupt(actium_runtime *runtime);

/* Runs the observers, logs and releases that are due, and no turn. Runs callbacks. */
int64_t actium_flush(actium_runtime *runtime);

/* The runtime's monotonic clock, which starts at 0. */
int64_t actium_now(actium_runtime *runtime);

/* Stores the date, in nanoseconds since 1970 UTC. */
int32_t actium_date(actium_runtime *runtime, int64_t *date);

/* Queued messages and signals in all mailboxes, without stashes. */
int64_t actium_pending_message_count(actium_runtime *runtime);

/* 1 when no turn is ready, or else 0. */
int32_t actium_is_idle(actium_runtime *runtime);

/* ---- The step runtime ----------------------------------------------------------------------- */

/* Runs one turn and returns 1, or returns 0 when there is none. Runs callbacks. */
int64_t actium_step(actium_runtime *runtime);

/* Steps until idle and returns the number of steps, or ACTIUM_LIVELOCK after `max_steps`
 * (0 for 10,000,000). Runs callbacks. */
int64_t actium_drain(actium_runtime *runtime, int64_t max_steps);

/* Moves time, firing each timer at its deadline. Handles no mail. Runs callbacks. */
int64_t actium_advance_time(actium_runtime *runtime, int64_t duration);

/* Moves time and fires nothing. */
int32_t actium_clock_advance(actium_runtime *runtime, int64_t duration);

/* Changes the date, which starts at 2026-01-01T00:00:00Z, and moves no timer. */
int32_t actium_clock_set(actium_runtime *runtime, int64_t date);

/* ---- Actors --------------------------------------------------------------------------------- */

typedef enum actium_overflow {
    ACTIUM_OVERFLOW_FAIL = 0,
    ACTIUM_OVERFLOW_DROP_NEWEST = 1,
    ACTIUM_OVERFLOW_DROP_OLDEST = 2
} actium_overflow;

typedef enum actium_directive {
    ACTIUM_RESTART = 0,
    ACTIUM_RESUME = 1,
    ACTIUM_STOP = 2,
    ACTIUM_ESCALATE = 3,
    /* Ask the behaviour, with ACTIUM_EVENT_DECIDE. If it does not decide, it restarts. */
    ACTIUM_DECIDE = 4
} actium_directive;

typedef enum actium_scope {
    ACTIUM_SCOPE_ONE = 0,
    ACTIUM_SCOPE_ALL = 1,
    ACTIUM_SCOPE_REST = 2
} actium_scope;

/* Set `size` to the size of the struct. Every other field is 0 by default. */
typedef struct actium_supervision {
    int64_t size;
    int64_t directive;
    int64_t scope;
    /* By default 3. ACTIUM_NONE allows none. */
    int64_t max_restarts;
    /* By default 60 s. */
    int64_t within;
    int64_t backoff;
    /* By default 30 s. */
    int64_t max_backoff;
} actium_supervision;

enum actium_spawn_flag {
    /* Run on a pooled stack, so that the callback can call actium_wait(). It then never sees
     * RESUME, CANCEL or ABANDON. For C code only. */
    ACTIUM_WITH_STACK = 1,
    /* Events that the behaviour has no use for. The first leaves out only the START of the spawn,
     * not that of a restart. */
    ACTIUM_SKIP_FIRST_START = 2,
    ACTIUM_SKIP_STOP = 4,
    ACTIUM_SKIP_FREE = 8,
    ACTIUM_SKIP_PRE_RESTART = 16
};

/* Set `size` to the size of the struct. Every other field is 0 by default. */
typedef struct actium_spawn_options {
    int64_t size;
    int64_t flags;
    /* By default the actor is top-level, under /user. */
    actium_actor parent;
    /* UTF-8. With NULL the name is "$" and the actor's serial: 1 for the runtime's first, and so
     * on, counting the named ones too. */
    const char *name;
    int64_t name_size;
    /* By default the runtime's. ACTIUM_UNBOUNDED lifts it. */
    int64_t mailbox_capacity;
    int64_t overflow;
    /* Copied. NULL gives the default, and on step makes a failure fail the run. */
    const actium_supervision *supervision;
} actium_spawn_options;

/* Starts an actor. `options` may be NULL. If the START fails before it first suspends, the result
 * is ACTIUM_USER_ERROR, after FREE. With other errors but ACTIUM_INTERRUPTED no event was sent.
 * Runs callbacks. */
actium_actor actium_spawn(actium_runtime *runtime, actium_callback behavior, int64_t context,
                          const actium_spawn_options *options);

/* Stops an actor ahead of its mail, its children first. An actor that is running stops when its
 * turn ends, and one that stops itself when its handler ends. Stopping twice is harmless.
 * Runs callbacks. */
int64_t actium_stop(actium_runtime *runtime, actium_actor actor);

/* Refuses new mail, handles what is queued, and then stops. Runs callbacks. */
int64_t actium_stop_after_drain(actium_runtime *runtime, actium_actor actor);

/* 1 until the actor's stop hook has finished, and then 0. */
int32_t actium_is_alive(actium_runtime *runtime, actium_actor actor);

/* The parent, or 0 for a top-level actor. */
actium_actor actium_parent(actium_runtime *runtime, actium_actor actor);

/* Returns the number of children (of /user for 0), and stores up to `capacity`, oldest first. */
int64_t actium_children(actium_runtime *runtime, actium_actor actor, actium_actor *children,
                        int64_t capacity);

/* The living child of `parent` (of /user for 0) that was given this name, or 0. */
actium_actor actium_child(actium_runtime *runtime, actium_actor parent, const char *name,
                          int64_t name_size);

/* Returns the length of the path, and stores it with a NUL if `capacity` is greater. It knows
 * living actors and the last 256 that stopped. */
int64_t actium_path(actium_runtime *runtime, actium_actor actor, char *path, int64_t capacity);

/* The number in a generated name. */
int64_t actium_serial(actium_runtime *runtime, actium_actor actor);

/* From the next message on, and until a restart, messages go to this callback. Hooks and signals
 * stay with the one given at spawn. */
int32_t actium_become(actium_runtime *runtime, actium_actor actor, actium_callback behavior,
                      int64_t context);

/* `watcher` gets TERMINATED once when `target` has stopped, or if it already has. */
int32_t actium_watch(actium_runtime *runtime, actium_actor watcher, actium_actor target);
int32_t actium_unwatch(actium_runtime *runtime, actium_actor watcher, actium_actor target);

/* ---- Mail ----------------------------------------------------------------------------------- */

/* Queues a message. `to` is an actor, or an ask that was a sender, which this answers. Mail to a
 * stopped actor succeeds, as a dead letter. A full mailbox gives ACTIUM_MAILBOX_FULL. From another
 * thread the mail waits for room, and that error comes once 65,536 are waiting. Any thread. */
int32_t actium_tell(actium_runtime *runtime, int64_t to, int64_t tag, int64_t value);
int32_t actium_tell_message(actium_runtime *runtime, int64_t to, const actium_message *message);

/* Like tell, but returns 1 when the message was taken and 0 when there was no room. Any thread. */
int32_t actium_try_tell(actium_runtime *runtime, int64_t to, const actium_message *message);

/* The future settles once the message has had its turn for room, or with ACTIUM_ACTOR_STOPPED,
 * when the message is a dead letter. Cancelling it withdraws the message. Any thread. */
actium_future actium_send(actium_runtime *runtime, actium_actor to, const actium_message *message);

/* The future settles with the first answer, or with ACTIUM_TIMEOUT, ACTIUM_ACTOR_STOPPED,
 * ACTIUM_ACTOR_FAILED, ACTIUM_UNHANDLED, ACTIUM_MAILBOX_FULL (dropped) or ACTIUM_DEADLOCK. The
 * customary timeout is 5 s. Any thread. */
actium_future actium_ask(actium_runtime *runtime, actium_actor to, int64_t tag, int64_t value,
                         int64_t timeout);
actium_future actium_ask_message(actium_runtime *runtime, actium_actor to,
                                 const actium_message *message, int64_t timeout);

/* The next six are for the handler of `self`, also after it has been suspended. Where `message`
 * may be NULL, that means the message being handled, and hands its object back to the library. */

/* The ask, the telling actor, or 0. It can be kept and told later, so an ask whose sender was read
 * outlives its receiver. */
int64_t actium_sender(actium_runtime *runtime, actium_actor self);

/* Answers the sender. It needs no room. A reply to nobody, or a late one, is a dead letter. */
int32_t actium_reply(actium_runtime *runtime, actium_actor self, int64_t tag, int64_t value);
int32_t actium_reply_message(actium_runtime *runtime, actium_actor self,
                             const actium_message *message);

/* Tells `to` in the sender's name. `message` may be NULL. */
int32_t actium_forward(actium_runtime *runtime, actium_actor self, actium_actor to,
                       const actium_message *message);

/* Sets the message aside with its sender. `message` may be NULL. Once for each delivery. */
int32_t actium_stash(actium_runtime *runtime, actium_actor self, const actium_message *message);

/* Makes the message a dead letter. `message` may be NULL. Once for each delivery. For a signal it
 * does nothing and returns 1, and an object in `message` stays the caller's. */
int32_t actium_unhandled(actium_runtime *runtime, actium_actor self, const actium_message *message);

/* Puts the stash before all other mail, in its first order. */
int32_t actium_unstash_all(actium_runtime *runtime, actium_actor actor);

/* 1 for an actor's handle, living or not, and 0 for any other, such as an ask's. Any thread. */
int32_t actium_is_actor(int64_t handle);

/* ---- Failures and dead letters -------------------------------------------------------------- */

/* Says why the running callback fails, and returns ACTIUM_FAILED for it to answer. `text` is one
 * line. `error` is a token for the host's error, or 0; it is taken, and later released. */
int32_t actium_fail(actium_runtime *runtime, int64_t error, const char *text);

/* Inside DECIDE: one of the first four directives. */
int32_t actium_decide(actium_runtime *runtime, int64_t directive);

/* Sets the observer of every dead letter, or of every failure. Observers run between turns, never
 * nested, and cannot wait. With one for failures, runs no longer return unread ones. NULL with the
 * context 0 removes it. */
int32_t actium_on_dead_letter(actium_runtime *runtime, actium_callback observer, int64_t context);
int32_t actium_on_failure(actium_runtime *runtime, actium_callback observer, int64_t context);

/* How many there have been. */
int64_t actium_dead_letter_count(actium_runtime *runtime);
int64_t actium_failure_count(actium_runtime *runtime);

/* Reads one of the recent ones, 0 being the oldest kept, and returns 1, or 0 past the last. The
 * last 100 are kept, or as many as fit in 1 MiB, and always the latest. Everything is lent until
 * the next call. */
int32_t actium_dead_letter_at(actium_runtime *runtime, int64_t index, actium_event *letter);
int32_t actium_failure_at(actium_runtime *runtime, int64_t index, actium_event *failure);

/* Inside DEAD_LETTER, or after actium_fail(): the size of the host's object, for that 1 MiB. */
int32_t actium_weigh(actium_runtime *runtime, int64_t bytes);

/* Inside DEAD_LETTER, or right after actium_dead_letter_at(): takes the message, and its object if
 * it has one. The record stays, with an empty message. Returns 1, or 0 if it had been taken. */
int32_t actium_claim(actium_runtime *runtime);

/* ---- Timers --------------------------------------------------------------------------------- */

/* Calls back after `delay`, or on the grid first + n * period. A delay too large to count, such as
 * INT64_MAX, means never. A shutdown cancels them, and those made during it. */
actium_timer actium_schedule_once(actium_runtime *runtime, int64_t delay, actium_callback callback,
                                  int64_t context);
actium_timer actium_schedule_repeatedly(actium_runtime *runtime, int64_t first, int64_t period,
                                        actium_callback callback, int64_t context);

/* Gives the actor this message after `delay`, and then each `period` unless that is 0. It replaces
 * the actor's timer with the same key, which is any bytes up to ACTIUM_MAX_NAME. */
int32_t actium_start_timer(actium_runtime *runtime, actium_actor actor, const char *key,
                           int64_t key_size, const actium_message *message, int64_t delay,
                           int64_t period);
int32_t actium_cancel_timer(actium_runtime *runtime, actium_actor actor, const char *key,
                            int64_t key_size);

/* RECEIVE_TIMEOUT comes once after this much silence. ACTIUM_NEVER switches it off. */
int32_t actium_set_receive_timeout(actium_runtime *runtime, actium_actor actor, int64_t timeout);

/* Cancels a timer or a future. Returns 1, or 0 if it had already ended. A task's future settles
 * once the task has cleaned up. For futures: any thread, where it returns 1 at once. */
int32_t actium_cancel(actium_runtime *runtime, int64_t handle);

/* ---- Tasks and futures ---------------------------------------------------------------------- */

/* Whoever is given a future holds one reference to it, until actium_release() or actium_wait().
 * Releasing does not stop a task, an ask or a send. A future that another thread's call returned
 * works on every thread. Any thread. */
int32_t actium_retain(actium_runtime *runtime, actium_future future);
int32_t actium_release(actium_runtime *runtime, actium_future future);

/* Starts a task, which gets START in a turn of its own and ends when it answers anything but
 * PENDING. `flags` is 0 or ACTIUM_WITH_STACK. A failure settles it with ACTIUM_USER_ERROR. */
actium_future actium_spawn_task(actium_runtime *runtime, actium_callback callback, int64_t context,
                                int64_t flags);

/* Inside a task: the value that its future settles with when it ends. */
int32_t actium_set_result(actium_runtime *runtime, const actium_message *result);

/* Starts a task that has no future. Such tasks take their first turns in order. */
int32_t actium_defer(actium_runtime *runtime, actium_callback callback, int64_t context);

/* A future to settle by hand. A second settling gives ACTIUM_ALREADY_SETTLED; from another thread
 * it succeeds, and the value is a dead letter. Resolve and reject: any thread. `value` may be
 * NULL. `error` and `text` are as for actium_fail(). */
actium_future actium_deferred(actium_runtime *runtime);
int32_t actium_resolve(actium_runtime *runtime, actium_future deferred,
                       const actium_message *value);
int32_t actium_reject(actium_runtime *runtime, actium_future deferred, int64_t error,
                      const char *text);

/* Futures that settle after a time, after all that is ready has had a turn, or when a descriptor is
 * ready or has hung up. Each ends with its last reference. */
actium_future actium_sleep(actium_runtime *runtime, int64_t duration);
actium_future actium_yield(actium_runtime *runtime);
actium_future actium_readable(actium_runtime *runtime, int32_t descriptor);
actium_future actium_writable(actium_runtime *runtime, int32_t descriptor);

/* Futures over other futures, whose values stay in those. `all` settles when all have succeeded or
 * one has not, and `first` when one has settled. Each takes the status and error of the member that
 * decided it, and has that member's index in `message.value` whatever the status. `timeout` is
 * `first` of one member, or else ACTIUM_TIMEOUT with the index -1, and then cancels the member.
 * They nest 100 deep at most. */
actium_future actium_all(actium_runtime *runtime, const actium_future *futures, int64_t count);
actium_future actium_first(actium_runtime *runtime, const actium_future *futures, int64_t count);
actium_future actium_timeout(actium_runtime *runtime, actium_future future, int64_t timeout);

/* Stores a settled future's result (see ACTIUM_EVENT_SETTLED) and returns ACTIUM_OK, whatever that
 * result is. Its pointers hold while the future does. An object passes to the first reader; later
 * ones see the same token. Returns ACTIUM_NOT_SETTLED otherwise: at once on the runtime's thread,
 * and after blocking for up to `timeout` on others. With a NULL `result` it only asks, and nothing
 * counts as read. Other threads learn of a future that was made on the runtime's thread only while
 * the runtime runs, so they need a timeout. Any thread. */
int32_t actium_result(actium_runtime *runtime, actium_future future, int64_t timeout,
                      actium_event *result);

/* Sends SETTLED to the callback, once, between turns, on the runtime's thread, and at the latest
 * when the runtime closes. That reads the result. Any thread. */
int32_t actium_on_settled(actium_runtime *runtime, actium_future future, actium_callback callback,
                          int64_t context);

/* Suspension. A handler, hook or task calls this for one or more futures and answers PENDING. It
 * gets RESUME, which reads the result, for the first that settles, and the other waits are dropped.
 * If one has settled already, RESUME follows at once, in the same turn. When a waiter is cancelled,
 * so is an ask, send, sleep or descriptor wait that nobody else awaits.
 *
 * PENDING with no future waits for the host: see actium_wake(). */
int32_t actium_await(actium_runtime *runtime, actium_future future);

/* For hosts that poll. Like actium_await(), but its RESUME has only `subject` and reads nothing,
 * and the wait outlives other RESUMEs. It ends with its own RESUME, with the future's last
 * reference, or with the handler, hook or task. Following twice is following once. */
int32_t actium_follow(actium_runtime *runtime, actium_future future);

/* Makes the next PENDING a wait for the host even though it also waits for futures. */
int32_t actium_await_host(actium_runtime *runtime);

/* Resumes the suspended actor or task that had this `self`; if it is running, its next PENDING.
 * Otherwise it does nothing. A wait for the host is not a deadlock, and virtual time does not jump
 * while one is open. Any thread. */
int32_t actium_wake(actium_runtime *runtime, actium_actor self);

/* For callbacks with ACTIUM_WITH_STACK: suspends until the future settles, gives up the caller's
 * reference, and returns the future's status, or ACTIUM_CANCELLED when the caller should clean up
 * and end. `result` may be NULL; its pointers hold until the next wait. A negative `future` is
 * returned as it is, so that calls nest: actium_wait(runtime, actium_sleep(runtime, 1000), NULL) */
int32_t actium_wait(actium_runtime *runtime, actium_future future, actium_event *result);

/* ---- Sockets ---------------------------------------------------------------------------------
 *
 * An address is "127.0.0.1:80", "[::1]:80", "example.com:80" or "unix:/path". On the step runtime
 * the network is in memory: addresses with the same port or path meet, and no descriptor is used.
 *
 * A socket that an actor's callback makes belongs to that actor, and closes after the actor's stop
 * hook, on a stop and on a restart. Other sockets stay open until they are closed or given an
 * owner, or the system closes. A call on a closed socket gives ACTIUM_SOCKET_CLOSED.
 *
 * A client cannot take the system down. An actor that has been given just one accepted connection,
 * and has no listener and no supervision, stops when it fails. One with more, or with a listener,
 * spends no restart on a failure in a socket's mail, unless it has supervision. */

enum actium_socket_limit {
    /* The most that one read or one DATA holds. */
    ACTIUM_MAX_READ = 65536,
    /* Bytes that a socket takes beyond what the system does, before writes wait or fail. */
    ACTIUM_WRITE_BUFFER = 262144,
    /* Bytes in writes that wait on one socket, past which one more gets ACTIUM_SOCKET_FULL. */
    ACTIUM_MAX_WAITING_WRITES = 16777216,
    /* Room for any address that actium_address() stores. */
    ACTIUM_MAX_ADDRESS = 128
};

/* Port 0 takes a free one. A name in the address is looked up at once, which blocks. The file of a
 * Unix socket is removed at its close, and replaces one that nobody listens on. */
actium_socket actium_listen(actium_runtime *runtime, const char *address);

/* Futures whose `message.value` is a connection. If nobody reads that, it is closed. */
actium_future actium_accept(actium_runtime *runtime, actium_socket listener, int64_t timeout);
actium_future actium_connect(actium_runtime *runtime, const char *address, int64_t timeout);

/* A future of 1 to `most` bytes, or of none once the peer has finished. Reads are served in order.
 * One that times out, is cancelled, or is released unread before a later one ends has taken
 * nothing. */
actium_future actium_read(actium_runtime *runtime, actium_socket socket, int64_t most,
                          int64_t timeout);

/* Has the actor own the socket, and get what it reads or accepts as mail, and then CLOSED; at once
 * if it is closed already. The socket is read only as the actor takes that mail, which takes no
 * room, so a slow actor slows the peer. During a shutdown, accepted connections deliver nothing
 * more. */
int32_t actium_deliver(actium_runtime *runtime, actium_socket socket, actium_actor actor);

/* Has the actor own the socket, or with 0 nobody. It ends a delivery, with no CLOSED. */
int32_t actium_own(actium_runtime *runtime, actium_socket socket, actium_actor actor);

/* A write takes all of its bytes or none, and writes go out in order. This one gives
 * ACTIUM_SOCKET_FULL where it would have to wait. With nothing buffered, it takes any size. */
int32_t actium_try_write(actium_runtime *runtime, actium_socket socket, const void *data,
                         int64_t size);

/* The future settles once the bytes are taken. One that times out or is cancelled writes
 * nothing. */
actium_future actium_write(actium_runtime *runtime, actium_socket socket, const void *data,
                           int64_t size, int64_t timeout);

/* Waiting reads and writes fail. Bytes that were taken still go out, for as long as the peer reads
 * some every 5 s; what is then given up is logged. Closing twice is harmless. */
int32_t actium_close_socket(actium_runtime *runtime, actium_socket socket);

/* Stores the socket's own address, or with `peer` 1 its peer's, and returns its length. `address`
 * has room for ACTIUM_MAX_ADDRESS bytes. */
int32_t actium_address(actium_runtime *runtime, actium_socket socket, int32_t peer, char *address);

/* ---- Blocking work ---------------------------------------------------------------------------
 *
 * The reactor does this on libuv's thread pool, which has UV_THREADPOOL_SIZE threads, 4 by default.
 * The step and fiber runtimes have one thread, and do it inside the call. Cancelling the future
 * does not stop the work. */

typedef int64_t (*actium_work)(int64_t context);

/* Calls `work` exactly once, unless this call fails. The future has `tag`, and what `work` returned
 * as its value. */
actium_future actium_run_blocking(actium_runtime *runtime, actium_work work, int64_t context,
                                  int64_t tag);

/* A future of the host's addresses, as text with a newline after each. On the step runtime every
 * name is 127.0.0.1. */
actium_future actium_lookup(actium_runtime *runtime, const char *host);

/* A future of the file's bytes from `offset`: `most` of them, or fewer at its end. With `most` -1,
 * all the rest, which fails past ACTIUM_MAX_BYTES. */
actium_future actium_read_file(actium_runtime *runtime, const char *path, int64_t offset,
                               int64_t most);

/* Replaces the file's content, or with `append` 1 adds to it. It is created if need be. */
actium_future actium_write_file(actium_runtime *runtime, const char *path, const void *data,
                                int64_t size, int32_t append);

/* Like actium_deferred(), for work that the host does elsewhere. Until it settles it is a wait for
 * the host: see actium_wake(). */
actium_future actium_host_deferred(actium_runtime *runtime);

/* A future that settles at the next signal with this number. The runtime catches that signal from
 * the first such call until it closes, and remembers one that comes while nobody waits. */
actium_future actium_signal(actium_runtime *runtime, int32_t number);

/* ---- The hook for blocking calls
 * -----------------------------------------------------------------
 *
 * On the reactor, a sleep, a poll or select, a name lookup, or a blocking call on a socket or pipe
 * suspends only its caller, if that is a handler or task with ACTIUM_WITH_STACK. When the caller is
 * cancelled the call fails with ECANCELED, unless it is inside hiredis or libpq: then it finishes,
 * and the next sleep or actium_wait() is cancelled.
 *
 * A connection that a handler has used is its own until the handler ends or calls actium_wait().
 * Others wait, and a circle of such waits fails with EDEADLK. Code that cannot be suspended has the
 * owner finish first, so its calls can run callbacks. Without the reactor, all of this section
 * gives ACTIUM_UNSUPPORTED. */

/* Waits until the connection is the caller's. The hook knows descriptors, hiredis and libpq by
 * itself. Call this before using any other client's object that handlers share, with its address.
 * Gives ACTIUM_CANCELLED or ACTIUM_DEADLOCK. Runs callbacks. */
int32_t actium_hook_claim(actium_runtime *runtime, const void *connection);

/* The rest is for the PHP binding. */
typedef enum actium_hook_request {
    /* Suspend the running Fiber on the future `subject`. */
    ACTIUM_HOOK_SUSPEND = 1,
    /* Call actium_hook_hurry() for `subject`. */
    ACTIUM_HOOK_HURRY = 2,
    /* A function with ACTIUM_GATE_REVIEW begins. After NOT_NOW, its handler is not parked again. */
    ACTIUM_HOOK_REVIEW = 3,
    /* A call is being cut short, so its client's warnings mean nothing; and then, it has ended. */
    ACTIUM_HOOK_CUT = 4,
    ACTIUM_HOOK_UNWIND = 5
} actium_hook_request;

typedef enum actium_hook_answer {
    ACTIUM_HOOK_NOT_NOW = 0,
    ACTIUM_HOOK_GO_ON = 1,
    ACTIUM_HOOK_CANCELLED = 2,
    ACTIUM_HOOK_ABANDONED = 3,
    /* Added to another: run the signal handlers that were held back, once the call has ended. */
    ACTIUM_HOOK_SIGNALS = 4
} actium_hook_answer;

enum actium_gate_flag {
    /* A cancellation waits until the function has returned. */
    ACTIUM_GATE_FINISH = 1,
    ACTIUM_GATE_REVIEW = 2,
    /* Its object, or the one that it returns, is a new connection. */
    ACTIUM_GATE_CONSTRUCTOR = 4,
    ACTIUM_GATE_FACTORY = 8,
    /* It is a method of PDO, or of PDOStatement. */
    ACTIUM_GATE_PDO = 16,
    ACTIUM_GATE_STATEMENT = 32,
    /* Its connections are in the arrays that are its arguments. */
    ACTIUM_GATE_ARRAYS = 64
};

/* Switches the hook on for a runtime with a port, or with NULL off. `host` is called from inside
 * hooked calls, and gives an actium_hook_answer. Meanwhile PHP's zend_interrupt_function is NULL,
 * and `message.value` is what it was. Gives ACTIUM_UNSUPPORTED in any process but a PHP that the
 * library knows. */
int32_t actium_hook_php(actium_runtime *runtime, actium_callback host, int64_t context);

/* Lets calls of this function of PHP's, named in lower case, be parked. Its connection is its
 * object or its first argument. `class_name` may be NULL. Returns 1, or 0 if there is none. */
int32_t actium_hook_php_gate(actium_runtime *runtime, const char *class_name, const char *function,
                             int64_t flags);

/* Resumes an actor or task that is parked in a hooked call. Its calls then block, until it ends or
 * awaits. Runs callbacks. */
int64_t actium_hook_hurry(actium_runtime *runtime, actium_actor self);

/* ---- Embedding: for programs that have an event loop already -------------------------------- */

enum actium_embed_flag {
    /* The host polls after its own calls and posts, so they need not make the descriptor
     * readable. */
    ACTIUM_HOST_POLLS = 1
};

/* Returns a descriptor that becomes readable when actium_poll() is due. Only watch it: do not read
 * or close it. It lasts until the runtime is destroyed. */
int32_t actium_embed(actium_runtime *runtime, int64_t flags);

/* Which call a series of polls stands for. */
typedef enum actium_goal {
    /* actium_serve() without the signals, or with an `until`, actium_run_for(). */
    ACTIUM_GOAL_SERVE = 0,
    ACTIUM_GOAL_RUN = 1,
    ACTIUM_GOAL_CLOSE = 2
} actium_goal;

typedef enum actium_progress {
    /* Poll again when the descriptor is readable. */
    ACTIUM_POLL_WAIT = 0,
    /* Poll again soon, whether it is or not. */
    ACTIUM_POLL_AGAIN = 1,
    /* The call that the goal stands for would have returned ACTIUM_OK. */
    ACTIUM_POLL_DONE = 2
} actium_progress;

/* Runs what is ready, for about a millisecond at most, and never blocks. Returns an
 * actium_progress, or the error that the goal's call would have ended with. `until` is a time on
 * actium_now()'s clock, or ACTIUM_NEVER. Virtual time jumps only in a poll that had nothing else to
 * do, and to one deadline. Runs callbacks. */
int64_t actium_poll(actium_runtime *runtime, int64_t goal, int64_t until);

/* ---- Seeing what happened: on every runtime, and free while it is off ----------------------- */

/* Sets the hook that gets TRACE before each event to an actor, a task or a timer's callback, except
 * FREE, DECIDE and those that it causes itself. It cannot wait. NULL with the context 0 removes
 * it. */
int32_t actium_on_event(actium_runtime *runtime, actium_callback hook, int64_t context);

/* Starts a new trace of the same events and of dead letters, which keeps the last `capacity`, up to
 * 10,000,000. 0 drops the trace. */
int32_t actium_trace(actium_runtime *runtime, int64_t capacity);

/* Inside DESCRIBE, or in the callback that then gets the message. The first 120 bytes are kept. In
 * other callbacks it does nothing. */
int32_t actium_describe(actium_runtime *runtime, const char *text);

/* Logs a warning that names each callback which holds a real runtime for longer than this. The
 * customary threshold is 100 ms. ACTIUM_NEVER, the default, switches it off. */
int32_t actium_warn_when_slow(actium_runtime *runtime, int64_t threshold);

typedef enum actium_report_kind {
    /* The trace: as lines of text, a Mermaid sequence diagram, or JSON for Perfetto. */
    ACTIUM_REPORT_TRACE = 0,
    ACTIUM_REPORT_MERMAID = 1,
    ACTIUM_REPORT_PERFETTO = 2,
    /* The actor tree and the tasks, as indented text; or as a JSON array, parents first, of objects
     * with "handle", "name", "depth" (0 at the top), "kind" ("actor" or "task"), "state",
     * "mailbox", "stash" and "waits_for" (a string or null). */
    ACTIUM_REPORT_SNAPSHOT = 3,
    ACTIUM_REPORT_SNAPSHOT_JSON = 4,
    /* Counters, in Prometheus's text format. */
    ACTIUM_REPORT_METRICS = 5
} actium_report_kind;

/* Points `*text` at the report, in UTF-8, until the next report, and returns its length. */
int64_t actium_report(actium_runtime *runtime, int64_t kind, const char **text);

/* ---- Testing -------------------------------------------------------------------------------- */

/* Runs as actium_run() does until the future has settled, and returns 1; or returns 0 when nothing
 * is left to do, or after `timeout`. It does not read the result. Runs callbacks. */
int64_t actium_run_until(actium_runtime *runtime, actium_future future, int64_t timeout);

/* Starts a top-level actor that keeps its messages for actium_take(). `name` may be NULL. Messages
 * that are left at its stop are dead letters. */
actium_actor actium_probe(actium_runtime *runtime, const char *name, int64_t name_size);

/* Runs until the probe has a message, and returns 1, or for `timeout`, and returns 0. So it expects
 * a message or silence. Runs callbacks. */
int64_t actium_expect(actium_runtime *runtime, actium_actor probe, int64_t timeout);

/* Stores the probe's oldest `message` and its `sender`, and returns 1; or returns 0. An object
 * passes to the caller, and bytes hold until the next take. */
int32_t actium_take(actium_runtime *runtime, actium_actor probe, actium_event *message);

/* Adds a callback that gets CHECK after each turn and each timer's callback, until a shutdown
 * begins. If it fails, the running step, drain, advance or run ends with that error. */
int32_t actium_add_invariant(actium_runtime *runtime, actium_callback invariant, int64_t context);

/* A number from 0 to `bound` - 1. The explorer seeds and replays these, and a plain step runtime
 * always gives the same ones. They are not fit for secrets. */
int64_t actium_random(actium_runtime *runtime, int64_t bound);

/* ---- Exploring schedules ---------------------------------------------------------------------
 *
 * An explorer makes one step runtime after another, each of which picks its turns differently. When
 * a run fails, it goes on to runs that shrink the failure, and ends with a run of the smallest, so
 * the last error that the caller has seen is the one to report. A scenario must do the same
 * whenever it is given the same turns. An explorer belongs to one thread. */

enum actium_explore_flag {
    /* Try every order, one after another, in place of random ones. Not together with faults. */
    ACTIUM_EXHAUSTIVE = 1,
    /* Faults. Fail an actor in place of handling a message, which is then lost; that failure by
     * itself does not fail the run. Its `error` is 0. */
    ACTIUM_FAULT_FAIL = 2,
    /* Let time pass to the next timer while mail waits. */
    ACTIUM_FAULT_TIME = 4,
    /* At a write on the in-memory network: delay the connection's data by 100 ms, have the reader
     * get the write in two parts, or reset the connection. */
    ACTIUM_FAULT_DELAY = 8,
    ACTIUM_FAULT_SPLIT = 16,
    ACTIUM_FAULT_CUT = 32,
    /* Take a seed from the clock, and not from `seed`. */
    ACTIUM_ANY_SEED = 64
};

/* Set `size` to the size of the struct. Every other field is 0 by default. */
typedef struct actium_explore_options {
    int64_t size;
    int64_t flags;
    /* By default 1,000. Shrinking takes up to three times as many more, and at least 3,000. */
    int64_t runs;
    int64_t seed;
    /* Turns, while the clock stands still, that count as a livelock. By default 100,000. */
    int64_t max_steps;
    /* In one run. By default 2. */
    int64_t max_faults;
    /* If set, there is one run, which replays this. */
    const char *schedule;
} actium_explore_options;

typedef enum actium_verdict {
    ACTIUM_VERDICT_PASSED = 0,
    /* It passed in every possible order, and drew no random number. */
    ACTIUM_VERDICT_EXHAUSTED = 1,
    ACTIUM_VERDICT_FAILED = 2,
    /* The schedule does not fit the scenario, or the scenario is not deterministic, at `turn`. */
    ACTIUM_VERDICT_MISMATCH = 3,
    /* The schedule cannot be read, or the scenario never ran its runtime. */
    ACTIUM_VERDICT_INVALID = 4
} actium_verdict;

/* Its strings hold as long as the explorer, and are never NULL. */
typedef struct actium_finding {
    int64_t verdict;
    int64_t seed;
    /* Without those that shrank the failure. */
    int64_t runs;
    int64_t turn;
    /* Of the schedule: its departures from the default order, and its faults. */
    int64_t departures;
    int64_t faults;
    const char *schedule;
    /* A few lines that say what happened, with the turns that matter. */
    const char *text;
    /* The last run as a Mermaid sequence diagram, after a failure or a replay. */
    const char *diagram;
    int64_t reserved[7];
} actium_finding;

/* `options` may be NULL. */
int32_t actium_explorer_create(const actium_explore_options *options, actium_explorer **explorer);
int32_t actium_explorer_destroy(actium_explorer *explorer);

/* Makes the runtime for the next run and returns 1, or returns 0 when there is no more. It is a
 * step runtime with ACTIUM_TIMED_SLEEP, and by default has the reactor's mailbox capacity.
 * `options` may be NULL. The caller runs the scenario, closes and destroys the runtime, and ends
 * the run. */
int32_t actium_explorer_next(actium_explorer *explorer, const actium_runtime_options *options,
                             actium_runtime **runtime);

/* `failure` is NULL if the run passed. Otherwise it names the kind of failure, such as the error's
 * type and where it was raised: shrinking keeps to runs that fail with the same text. */
int32_t actium_explorer_end(actium_explorer *explorer, const char *failure);

/* Once actium_explorer_next() has returned 0. */
int32_t actium_explorer_finding(actium_explorer *explorer, actium_finding *finding);

/* Answers NULL, or what went wrong, which must last until its runtime is closed. */
typedef const char *(*actium_scenario)(actium_runtime *runtime, int64_t context);

/* That whole loop, for C. An error from closing the runtime fails a run too. `runtime_options` may
 * be NULL. Returns the actium_verdict, with the rest in `finding`. */
int32_t actium_explore(actium_explorer *explorer, const actium_runtime_options *runtime_options,
                       actium_scenario scenario, int64_t context, actium_finding *finding);

/* ---- The port: for hosts whose calls into C are slow, or that cannot be called from C ---------
 *
 * With ACTIUM_WITH_PORT the library never calls the host. Where it would, the function that runs
 * callbacks returns ACTIUM_CONTINUE with `port->event` filled. The host runs its code, sets
 * `port->outcome` unless that is ACTIUM_DONE, and calls actium_continue(), until another result
 * comes: that of the first function. Such calls nest, as when a handler spawns, so read the event
 * before running user code. Logs and releases come this way too.
 *
 * Two results save reads. ACTIUM_CONTINUE_MAIL is a MESSAGE with the tag ACTIUM_OBJECT that is not
 * lent and has no bytes: `event.context` and `event.message.value` say it all.
 * ACTIUM_CONTINUE_BATCH offers `batch_size` of those for one actor, with their values in `batch`.
 * The host handles them in order, as far as it likes. Before any call into the library it sets
 * `batch_at` to the index that it is handling or has last handled. Any call, and any post but a
 * tell, ends the batch after that message. The rest stay in the mailbox.
 *
 * Posts are calls made by writing to memory. The host appends pairs of words to `posts`, the second
 * word first. Every call into the library on the runtime's thread first carries them out in order
 * and zeroes them, so the next post goes at index 0 again. The functions that take a runtime
 * but do not are actium_interrupt(), actium_hold(), actium_unhold(), actium_adopt(),
 * actium_explain() and actium_port_of(). A positive first word tells that actor the object in the
 * second. Such a tell cannot fail, as long as the host posts no more than `credit` of them between
 * calls. The other first words are in actium_post. */

enum actium_port_size { ACTIUM_PORT_BATCH = 256, ACTIUM_PORT_POSTS = 512 };

typedef enum actium_post {
    /* actium_reply() with this object, by a running handler. Uses one credit. */
    ACTIUM_POST_REPLY = -1,
    /* actium_await() for this future. An error comes back as the status of a RESUME. */
    ACTIUM_POST_AWAIT = -2,
    /* actium_release() of this future, which no other thread's call has returned. */
    ACTIUM_POST_RELEASE = -3,
    /* actium_cancel() of this timer or future. */
    ACTIUM_POST_CANCEL = -4,
    /* actium_stop() of this actor, by its own running callback. */
    ACTIUM_POST_STOP_SELF = -5
} actium_post;

/* Every field is one 64-bit word, or an array of them. */
typedef struct actium_port {
    actium_event event;
    int64_t outcome;
    int64_t credit;
    /* The serial of the actor last spawned, ready before its START, as is `spawned`, its handle. */
    int64_t serial;
    int64_t batch_size;
    int64_t batch_at;
    actium_actor spawned;
    int64_t reserved[10];
    int64_t batch[256];
    /* Room for ACTIUM_PORT_POSTS posts and the zero after them. */
    int64_t posts[1026];
} actium_port;

/* The port, which stays where it is for the life of the runtime, or NULL. */
actium_port *actium_port_of(actium_runtime *runtime);

/* Ends the event that the port showed last at this depth, and goes on. */
int64_t actium_continue(actium_runtime *runtime);

/* A non-blocking descriptor that ends the runtime's wait when any byte is written to it, as by a
 * signal handler. A signal ends the wait too. A port then shows IDLE before it waits again. */
int32_t actium_wake_descriptor(actium_runtime *runtime);

/* For a host whose signal handlers only set a flag, and so would miss a signal that comes just
 * before the wait. At IDLE it calls this with 1, looks at its flag, continues, and calls this with
 * 0. In between, signals reach the thread only while it waits. */
int32_t actium_hold_signals(actium_runtime *runtime, int32_t hold);

#ifdef __cplusplus
}
#endif

#endif
