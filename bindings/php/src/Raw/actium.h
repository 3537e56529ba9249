#define FFI_SCOPE "ACTIUM"
#define FFI_LIB "libactium.so.1"
/* Generated from actium.h by abi/generate/php. Do not edit. */
typedef struct actium_runtime actium_runtime;
typedef struct actium_explorer actium_explorer;
typedef int64_t actium_actor;
typedef int64_t actium_timer;
typedef int64_t actium_future;
typedef int64_t actium_socket;
enum actium_constant {
    ACTIUM_ABI_MAJOR = 1,
    ACTIUM_ABI_MINOR = 0,
    ACTIUM_NEVER = -1,
    ACTIUM_UNBOUNDED = -1,
    ACTIUM_NONE = -1,
    ACTIUM_OBJECT = -1,
    ACTIUM_MAX_NAME = 255,
    ACTIUM_MAX_BYTES = 1073741824,
    ACTIUM_INLINE_BYTES = 24
};
typedef enum actium_status {
    ACTIUM_OK = 0,
    ACTIUM_CONTINUE = -1,
    ACTIUM_CONTINUE_MAIL = -2,
    ACTIUM_CONTINUE_BATCH = -3,
    ACTIUM_INVALID_ARGUMENT = -4,
    ACTIUM_INVALID_HANDLE = -5,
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
    ACTIUM_ACTOR_FAILED = -16,
    ACTIUM_UNHANDLED = -17,
    ACTIUM_USER_ERROR = -18,
    ACTIUM_TIMEOUT = -19,
    ACTIUM_CANCELLED = -20,
    ACTIUM_DEADLOCK = -21,
    ACTIUM_LIVELOCK = -22,
    ACTIUM_LIMIT = -23,
    ACTIUM_NOT_SETTLED = -24,
    ACTIUM_ALREADY_SETTLED = -25,
    ACTIUM_INTERRUPTED = -26,
    ACTIUM_SYSTEM_ERROR = -27,
    ACTIUM_SOCKET_CLOSED = -28,
    ACTIUM_SOCKET_FULL = -29,
    ACTIUM_UNKNOWN_HOST = -30
} actium_status;
typedef struct actium_message {
    int64_t tag;
    int64_t value;
    const void *data;
    int64_t size;
} actium_message;
typedef enum actium_event_type {
    ACTIUM_EVENT_MESSAGE = 1,
    ACTIUM_EVENT_START = 2,
    ACTIUM_EVENT_STOP = 3,
    ACTIUM_EVENT_FREE = 4,
    ACTIUM_EVENT_PRE_RESTART = 5,
    ACTIUM_EVENT_TERMINATED = 6,
    ACTIUM_EVENT_CHILD_FAILED = 7,
    ACTIUM_EVENT_RECEIVE_TIMEOUT = 8,
    ACTIUM_EVENT_DECIDE = 9,
    ACTIUM_EVENT_RESUME = 10,
    ACTIUM_EVENT_CANCEL = 11,
    ACTIUM_EVENT_ABANDON = 12,
    ACTIUM_EVENT_TIMER = 13,
    ACTIUM_EVENT_SETTLED = 14,
    ACTIUM_EVENT_DEAD_LETTER = 15,
    ACTIUM_EVENT_FAILURE = 16,
    ACTIUM_EVENT_LOG = 17,
    ACTIUM_EVENT_RELEASE = 18,
    ACTIUM_EVENT_IDLE = 19,
    ACTIUM_EVENT_DATA = 20,
    ACTIUM_EVENT_ACCEPTED = 21,
    ACTIUM_EVENT_CLOSED = 22,
    ACTIUM_EVENT_TRACE = 23,
    ACTIUM_EVENT_DESCRIBE = 24,
    ACTIUM_EVENT_CHECK = 25,
    ACTIUM_EVENT_HOOKED_CALL = 26
} actium_event_type;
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
    int64_t sender;
    int64_t time;
    int64_t reserved[2];
} actium_event;
typedef enum actium_outcome {
    ACTIUM_DONE = 0,
    ACTIUM_FAILED = 1,
    ACTIUM_PENDING = 2,
    ACTIUM_ABORTED = 3
} actium_outcome;
typedef int32_t (*actium_callback)(actium_runtime *runtime, const actium_event *event);
typedef enum actium_reason {
    ACTIUM_REASON_STOPPED = 1,
    ACTIUM_REASON_OVERFLOW = 2,
    ACTIUM_REASON_UNHANDLED = 3,
    ACTIUM_REASON_LATE_REPLY = 4,
    ACTIUM_REASON_UNREACHABLE = 5
} actium_reason;
typedef enum actium_level { ACTIUM_LEVEL_WARNING = 1, ACTIUM_LEVEL_ERROR = 2 } actium_level;
int32_t actium_abi_version(void);
const char *actium_version(void);
const char *actium_status_name(int64_t status);
const char *actium_explain(actium_runtime *runtime, int64_t status);
int64_t actium_last_error(actium_runtime *runtime);
int32_t actium_last_errno(actium_runtime *runtime);
typedef enum actium_runtime_kind {
    ACTIUM_RUNTIME_FIBER = 0,
    ACTIUM_RUNTIME_STEP = 1,
    ACTIUM_RUNTIME_REACTOR = 2
} actium_runtime_kind;
enum actium_runtime_flag {
    ACTIUM_TIMED_SLEEP = 1,
    ACTIUM_WITH_PORT = 2,
    ACTIUM_NO_COROUTINE_HOOK = 4,
    ACTIUM_HOOK_SLEEPS = 8
};
typedef struct actium_runtime_options {
    int64_t size;
    int64_t kind;
    int64_t flags;
    int64_t default_mailbox_capacity;
    int64_t max_coroutines;
    int64_t stack_size;
    actium_callback log;
    actium_callback release;
    int64_t context;
    actium_callback describe;
} actium_runtime_options;
int32_t actium_create(const actium_runtime_options *options, actium_runtime **runtime);
int64_t actium_close(actium_runtime *runtime);
int64_t actium_destroy(actium_runtime *runtime);
int32_t actium_hold(actium_runtime *runtime);
int32_t actium_unhold(actium_runtime *runtime);
int64_t actium_run(actium_runtime *runtime);
int64_t actium_run_for(actium_runtime *runtime, int64_t duration);
int64_t actium_serve(actium_runtime *runtime);
int32_t actium_serve_in_thread(actium_runtime *runtime);
int32_t actium_disown(actium_runtime *runtime);
int32_t actium_adopt(actium_runtime *runtime);
int32_t actium_shutdown(actium_runtime *runtime, int64_t deadline);
int32_t actium_interrupt(actium_runtime *runtime);
int64_t actium_flush(actium_runtime *runtime);
int64_t actium_now(actium_runtime *runtime);
int32_t actium_date(actium_runtime *runtime, int64_t *date);
int64_t actium_pending_message_count(actium_runtime *runtime);
int32_t actium_is_idle(actium_runtime *runtime);
int64_t actium_step(actium_runtime *runtime);
int64_t actium_drain(actium_runtime *runtime, int64_t max_steps);
int64_t actium_advance_time(actium_runtime *runtime, int64_t duration);
int32_t actium_clock_advance(actium_runtime *runtime, int64_t duration);
int32_t actium_clock_set(actium_runtime *runtime, int64_t date);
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
    ACTIUM_DECIDE = 4
} actium_directive;
typedef enum actium_scope {
    ACTIUM_SCOPE_ONE = 0,
    ACTIUM_SCOPE_ALL = 1,
    ACTIUM_SCOPE_REST = 2
} actium_scope;
typedef struct actium_supervision {
    int64_t size;
    int64_t directive;
    int64_t scope;
    int64_t max_restarts;
    int64_t within;
    int64_t backoff;
    int64_t max_backoff;
} actium_supervision;
enum actium_spawn_flag {
    ACTIUM_WITH_STACK = 1,
    ACTIUM_SKIP_FIRST_START = 2,
    ACTIUM_SKIP_STOP = 4,
    ACTIUM_SKIP_FREE = 8,
    ACTIUM_SKIP_PRE_RESTART = 16
};
typedef struct actium_spawn_options {
    int64_t size;
    int64_t flags;
    actium_actor parent;
    const char *name;
    int64_t name_size;
    int64_t mailbox_capacity;
    int64_t overflow;
    const actium_supervision *supervision;
} actium_spawn_options;
actium_actor actium_spawn(actium_runtime *runtime, actium_callback behavior, int64_t context,
                          const actium_spawn_options *options);
int64_t actium_stop(actium_runtime *runtime, actium_actor actor);
int64_t actium_stop_after_drain(actium_runtime *runtime, actium_actor actor);
int32_t actium_is_alive(actium_runtime *runtime, actium_actor actor);
actium_actor actium_parent(actium_runtime *runtime, actium_actor actor);
int64_t actium_children(actium_runtime *runtime, actium_actor actor, actium_actor *children,
                        int64_t capacity);
actium_actor actium_child(actium_runtime *runtime, actium_actor parent, const char *name,
                          int64_t name_size);
int64_t actium_path(actium_runtime *runtime, actium_actor actor, char *path, int64_t capacity);
int64_t actium_serial(actium_runtime *runtime, actium_actor actor);
int32_t actium_become(actium_runtime *runtime, actium_actor actor, actium_callback behavior,
                      int64_t context);
int32_t actium_watch(actium_runtime *runtime, actium_actor watcher, actium_actor target);
int32_t actium_unwatch(actium_runtime *runtime, actium_actor watcher, actium_actor target);
int32_t actium_tell(actium_runtime *runtime, int64_t to, int64_t tag, int64_t value);
int32_t actium_tell_message(actium_runtime *runtime, int64_t to, const actium_message *message);
int32_t actium_try_tell(actium_runtime *runtime, int64_t to, const actium_message *message);
actium_future actium_send(actium_runtime *runtime, actium_actor to, const actium_message *message);
actium_future actium_ask(actium_runtime *runtime, actium_actor to, int64_t tag, int64_t value,
                         int64_t timeout);
actium_future actium_ask_message(actium_runtime *runtime, actium_actor to,
                                 const actium_message *message, int64_t timeout);
int64_t actium_sender(actium_runtime *runtime, actium_actor self);
int32_t actium_reply(actium_runtime *runtime, actium_actor self, int64_t tag, int64_t value);
int32_t actium_reply_message(actium_runtime *runtime, actium_actor self,
                             const actium_message *message);
int32_t actium_forward(actium_runtime *runtime, actium_actor self, actium_actor to,
                       const actium_message *message);
int32_t actium_stash(actium_runtime *runtime, actium_actor self, const actium_message *message);
int32_t actium_unhandled(actium_runtime *runtime, actium_actor self, const actium_message *message);
int32_t actium_unstash_all(actium_runtime *runtime, actium_actor actor);
int32_t actium_is_actor(int64_t handle);
int32_t actium_fail(actium_runtime *runtime, int64_t error, const char *text);
int32_t actium_decide(actium_runtime *runtime, int64_t directive);
int32_t actium_on_dead_letter(actium_runtime *runtime, actium_callback observer, int64_t context);
int32_t actium_on_failure(actium_runtime *runtime, actium_callback observer, int64_t context);
int64_t actium_dead_letter_count(actium_runtime *runtime);
int64_t actium_failure_count(actium_runtime *runtime);
int32_t actium_dead_letter_at(actium_runtime *runtime, int64_t index, actium_event *letter);
int32_t actium_failure_at(actium_runtime *runtime, int64_t index, actium_event *failure);
int32_t actium_weigh(actium_runtime *runtime, int64_t bytes);
int32_t actium_claim(actium_runtime *runtime);
actium_timer actium_schedule_once(actium_runtime *runtime, int64_t delay, actium_callback callback,
                                  int64_t context);
actium_timer actium_schedule_repeatedly(actium_runtime *runtime, int64_t first, int64_t period,
                                        actium_callback callback, int64_t context);
int32_t actium_start_timer(actium_runtime *runtime, actium_actor actor, const char *key,
                           int64_t key_size, const actium_message *message, int64_t delay,
                           int64_t period);
int32_t actium_cancel_timer(actium_runtime *runtime, actium_actor actor, const char *key,
                            int64_t key_size);
int32_t actium_set_receive_timeout(actium_runtime *runtime, actium_actor actor, int64_t timeout);
int32_t actium_cancel(actium_runtime *runtime, int64_t handle);
int32_t actium_retain(actium_runtime *runtime, actium_future future);
int32_t actium_release(actium_runtime *runtime, actium_future future);
actium_future actium_spawn_task(actium_runtime *runtime, actium_callback callback, int64_t context,
                                int64_t flags);
int32_t actium_set_result(actium_runtime *runtime, const actium_message *result);
int32_t actium_defer(actium_runtime *runtime, actium_callback callback, int64_t context);
actium_future actium_deferred(actium_runtime *runtime);
int32_t actium_resolve(actium_runtime *runtime, actium_future deferred,
                       const actium_message *value);
int32_t actium_reject(actium_runtime *runtime, actium_future deferred, int64_t error,
                      const char *text);
actium_future actium_sleep(actium_runtime *runtime, int64_t duration);
actium_future actium_yield(actium_runtime *runtime);
actium_future actium_readable(actium_runtime *runtime, int32_t descriptor);
actium_future actium_writable(actium_runtime *runtime, int32_t descriptor);
actium_future actium_all(actium_runtime *runtime, const actium_future *futures, int64_t count);
actium_future actium_first(actium_runtime *runtime, const actium_future *futures, int64_t count);
actium_future actium_timeout(actium_runtime *runtime, actium_future future, int64_t timeout);
int32_t actium_result(actium_runtime *runtime, actium_future future, int64_t timeout,
                      actium_event *result);
int32_t actium_on_settled(actium_runtime *runtime, actium_future future, actium_callback callback,
                          int64_t context);
int32_t actium_await(actium_runtime *runtime, actium_future future);
int32_t actium_follow(actium_runtime *runtime, actium_future future);
int32_t actium_await_host(actium_runtime *runtime);
int32_t actium_wake(actium_runtime *runtime, actium_actor self);
int32_t actium_wait(actium_runtime *runtime, actium_future future, actium_event *result);
enum actium_socket_limit {
    ACTIUM_MAX_READ = 65536,
    ACTIUM_WRITE_BUFFER = 262144,
    ACTIUM_MAX_WAITING_WRITES = 16777216,
    ACTIUM_MAX_ADDRESS = 128
};
actium_socket actium_listen(actium_runtime *runtime, const char *address);
actium_future actium_accept(actium_runtime *runtime, actium_socket listener, int64_t timeout);
actium_future actium_connect(actium_runtime *runtime, const char *address, int64_t timeout);
actium_future actium_read(actium_runtime *runtime, actium_socket socket, int64_t most,
                          int64_t timeout);
int32_t actium_deliver(actium_runtime *runtime, actium_socket socket, actium_actor actor);
int32_t actium_own(actium_runtime *runtime, actium_socket socket, actium_actor actor);
int32_t actium_try_write(actium_runtime *runtime, actium_socket socket, const void *data,
                         int64_t size);
actium_future actium_write(actium_runtime *runtime, actium_socket socket, const void *data,
                           int64_t size, int64_t timeout);
int32_t actium_close_socket(actium_runtime *runtime, actium_socket socket);
int32_t actium_address(actium_runtime *runtime, actium_socket socket, int32_t peer, char *address);
typedef int64_t (*actium_work)(int64_t context);
actium_future actium_run_blocking(actium_runtime *runtime, actium_work work, int64_t context,
                                  int64_t tag);
actium_future actium_lookup(actium_runtime *runtime, const char *host);
actium_future actium_read_file(actium_runtime *runtime, const char *path, int64_t offset,
                               int64_t most);
actium_future actium_write_file(actium_runtime *runtime, const char *path, const void *data,
                                int64_t size, int32_t append);
actium_future actium_host_deferred(actium_runtime *runtime);
actium_future actium_signal(actium_runtime *runtime, int32_t number);
int32_t actium_hook_claim(actium_runtime *runtime, const void *connection);
typedef enum actium_hook_request {
    ACTIUM_HOOK_SUSPEND = 1,
    ACTIUM_HOOK_HURRY = 2,
    ACTIUM_HOOK_REVIEW = 3,
    ACTIUM_HOOK_CUT = 4,
    ACTIUM_HOOK_UNWIND = 5
} actium_hook_request;
typedef enum actium_hook_answer {
    ACTIUM_HOOK_NOT_NOW = 0,
    ACTIUM_HOOK_GO_ON = 1,
    ACTIUM_HOOK_CANCELLED = 2,
    ACTIUM_HOOK_ABANDONED = 3,
    ACTIUM_HOOK_SIGNALS = 4
} actium_hook_answer;
enum actium_gate_flag {
    ACTIUM_GATE_FINISH = 1,
    ACTIUM_GATE_REVIEW = 2,
    ACTIUM_GATE_CONSTRUCTOR = 4,
    ACTIUM_GATE_FACTORY = 8,
    ACTIUM_GATE_PDO = 16,
    ACTIUM_GATE_STATEMENT = 32,
    ACTIUM_GATE_ARRAYS = 64
};
int32_t actium_hook_php(actium_runtime *runtime, actium_callback host, int64_t context);
int32_t actium_hook_php_gate(actium_runtime *runtime, const char *class_name, const char *function,
                             int64_t flags);
int64_t actium_hook_hurry(actium_runtime *runtime, actium_actor self);
enum actium_embed_flag {
    ACTIUM_HOST_POLLS = 1
};
int32_t actium_embed(actium_runtime *runtime, int64_t flags);
typedef enum actium_goal {
    ACTIUM_GOAL_SERVE = 0,
    ACTIUM_GOAL_RUN = 1,
    ACTIUM_GOAL_CLOSE = 2
} actium_goal;
typedef enum actium_progress {
    ACTIUM_POLL_WAIT = 0,
    ACTIUM_POLL_AGAIN = 1,
    ACTIUM_POLL_DONE = 2
} actium_progress;
int64_t actium_poll(actium_runtime *runtime, int64_t goal, int64_t until);
int32_t actium_on_event(actium_runtime *runtime, actium_callback hook, int64_t context);
int32_t actium_trace(actium_runtime *runtime, int64_t capacity);
int32_t actium_describe(actium_runtime *runtime, const char *text);
int32_t actium_warn_when_slow(actium_runtime *runtime, int64_t threshold);
typedef enum actium_report_kind {
    ACTIUM_REPORT_TRACE = 0,
    ACTIUM_REPORT_MERMAID = 1,
    ACTIUM_REPORT_PERFETTO = 2,
    ACTIUM_REPORT_SNAPSHOT = 3,
    ACTIUM_REPORT_SNAPSHOT_JSON = 4,
    ACTIUM_REPORT_METRICS = 5
} actium_report_kind;
int64_t actium_report(actium_runtime *runtime, int64_t kind, const char **text);
int64_t actium_run_until(actium_runtime *runtime, actium_future future, int64_t timeout);
actium_actor actium_probe(actium_runtime *runtime, const char *name, int64_t name_size);
int64_t actium_expect(actium_runtime *runtime, actium_actor probe, int64_t timeout);
int32_t actium_take(actium_runtime *runtime, actium_actor probe, actium_event *message);
int32_t actium_add_invariant(actium_runtime *runtime, actium_callback invariant, int64_t context);
int64_t actium_random(actium_runtime *runtime, int64_t bound);
enum actium_explore_flag {
    ACTIUM_EXHAUSTIVE = 1,
    ACTIUM_FAULT_FAIL = 2,
    ACTIUM_FAULT_TIME = 4,
    ACTIUM_FAULT_DELAY = 8,
    ACTIUM_FAULT_SPLIT = 16,
    ACTIUM_FAULT_CUT = 32,
    ACTIUM_ANY_SEED = 64
};
typedef struct actium_explore_options {
    int64_t size;
    int64_t flags;
    int64_t runs;
    int64_t seed;
    int64_t max_steps;
    int64_t max_faults;
    const char *schedule;
} actium_explore_options;
typedef enum actium_verdict {
    ACTIUM_VERDICT_PASSED = 0,
    ACTIUM_VERDICT_EXHAUSTED = 1,
    ACTIUM_VERDICT_FAILED = 2,
    ACTIUM_VERDICT_MISMATCH = 3,
    ACTIUM_VERDICT_INVALID = 4
} actium_verdict;
typedef struct actium_finding {
    int64_t verdict;
    int64_t seed;
    int64_t runs;
    int64_t turn;
    int64_t departures;
    int64_t faults;
    const char *schedule;
    const char *text;
    const char *diagram;
    int64_t reserved[7];
} actium_finding;
int32_t actium_explorer_create(const actium_explore_options *options, actium_explorer **explorer);
int32_t actium_explorer_destroy(actium_explorer *explorer);
int32_t actium_explorer_next(actium_explorer *explorer, const actium_runtime_options *options,
                             actium_runtime **runtime);
int32_t actium_explorer_end(actium_explorer *explorer, const char *failure);
int32_t actium_explorer_finding(actium_explorer *explorer, actium_finding *finding);
typedef const char *(*actium_scenario)(actium_runtime *runtime, int64_t context);
int32_t actium_explore(actium_explorer *explorer, const actium_runtime_options *runtime_options,
                       actium_scenario scenario, int64_t context, actium_finding *finding);
enum actium_port_size { ACTIUM_PORT_BATCH = 256, ACTIUM_PORT_POSTS = 512 };
typedef enum actium_post {
    ACTIUM_POST_REPLY = -1,
    ACTIUM_POST_AWAIT = -2,
    ACTIUM_POST_RELEASE = -3,
    ACTIUM_POST_CANCEL = -4,
    ACTIUM_POST_STOP_SELF = -5
} actium_post;
typedef struct actium_port {
    actium_event event;
    int64_t outcome;
    int64_t credit;
    int64_t serial;
    int64_t batch_size;
    int64_t batch_at;
    actium_actor spawned;
    int64_t reserved[10];
    int64_t batch[256];
    int64_t posts[1026];
} actium_port;
actium_port *actium_port_of(actium_runtime *runtime);
int64_t actium_continue(actium_runtime *runtime);
int32_t actium_wake_descriptor(actium_runtime *runtime);
int32_t actium_hold_signals(actium_runtime *runtime, int32_t hold);
