// Generated from actium.h by abi/generate/rust. Do not edit.

pub type __int32_t = ::std::os::raw::c_int;
pub type __int64_t = ::std::os::raw::c_long;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct actium_runtime {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct actium_explorer {
    _unused: [u8; 0],
}
pub type actium_actor = i64;
pub type actium_timer = i64;
pub type actium_future = i64;
pub type actium_socket = i64;
pub const ACTIUM_ABI_MAJOR: actium_constant = 1;
pub const ACTIUM_ABI_MINOR: actium_constant = 0;
pub const ACTIUM_NEVER: actium_constant = -1;
pub const ACTIUM_UNBOUNDED: actium_constant = -1;
pub const ACTIUM_NONE: actium_constant = -1;
pub const ACTIUM_OBJECT: actium_constant = -1;
pub const ACTIUM_MAX_NAME: actium_constant = 255;
pub const ACTIUM_MAX_BYTES: actium_constant = 1073741824;
pub const ACTIUM_INLINE_BYTES: actium_constant = 24;
pub type actium_constant = ::std::os::raw::c_int;
pub const ACTIUM_OK: actium_status = 0;
pub const ACTIUM_CONTINUE: actium_status = -1;
pub const ACTIUM_CONTINUE_MAIL: actium_status = -2;
pub const ACTIUM_CONTINUE_BATCH: actium_status = -3;
pub const ACTIUM_INVALID_ARGUMENT: actium_status = -4;
pub const ACTIUM_INVALID_HANDLE: actium_status = -5;
pub const ACTIUM_INVALID_STATE: actium_status = -6;
pub const ACTIUM_NO_MEMORY: actium_status = -7;
pub const ACTIUM_UNSUPPORTED: actium_status = -8;
pub const ACTIUM_WRONG_THREAD: actium_status = -9;
pub const ACTIUM_FORKED: actium_status = -10;
pub const ACTIUM_CLOSED: actium_status = -11;
pub const ACTIUM_INVALID_NAME: actium_status = -12;
pub const ACTIUM_NAME_TAKEN: actium_status = -13;
pub const ACTIUM_MAILBOX_FULL: actium_status = -14;
pub const ACTIUM_ACTOR_STOPPED: actium_status = -15;
pub const ACTIUM_ACTOR_FAILED: actium_status = -16;
pub const ACTIUM_UNHANDLED: actium_status = -17;
pub const ACTIUM_USER_ERROR: actium_status = -18;
pub const ACTIUM_TIMEOUT: actium_status = -19;
pub const ACTIUM_CANCELLED: actium_status = -20;
pub const ACTIUM_DEADLOCK: actium_status = -21;
pub const ACTIUM_LIVELOCK: actium_status = -22;
pub const ACTIUM_LIMIT: actium_status = -23;
pub const ACTIUM_NOT_SETTLED: actium_status = -24;
pub const ACTIUM_ALREADY_SETTLED: actium_status = -25;
pub const ACTIUM_INTERRUPTED: actium_status = -26;
pub const ACTIUM_SYSTEM_ERROR: actium_status = -27;
pub const ACTIUM_SOCKET_CLOSED: actium_status = -28;
pub const ACTIUM_SOCKET_FULL: actium_status = -29;
pub const ACTIUM_UNKNOWN_HOST: actium_status = -30;
pub type actium_status = ::std::os::raw::c_int;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct actium_message {
    pub tag: i64,
    pub value: i64,
    pub data: *const ::std::os::raw::c_void,
    pub size: i64,
}
impl Default for actium_message {
    fn default() -> Self {
        let mut s = ::std::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::std::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub const ACTIUM_EVENT_MESSAGE: actium_event_type = 1;
pub const ACTIUM_EVENT_START: actium_event_type = 2;
pub const ACTIUM_EVENT_STOP: actium_event_type = 3;
pub const ACTIUM_EVENT_FREE: actium_event_type = 4;
pub const ACTIUM_EVENT_PRE_RESTART: actium_event_type = 5;
pub const ACTIUM_EVENT_TERMINATED: actium_event_type = 6;
pub const ACTIUM_EVENT_CHILD_FAILED: actium_event_type = 7;
pub const ACTIUM_EVENT_RECEIVE_TIMEOUT: actium_event_type = 8;
pub const ACTIUM_EVENT_DECIDE: actium_event_type = 9;
pub const ACTIUM_EVENT_RESUME: actium_event_type = 10;
pub const ACTIUM_EVENT_CANCEL: actium_event_type = 11;
pub const ACTIUM_EVENT_ABANDON: actium_event_type = 12;
pub const ACTIUM_EVENT_TIMER: actium_event_type = 13;
pub const ACTIUM_EVENT_SETTLED: actium_event_type = 14;
pub const ACTIUM_EVENT_DEAD_LETTER: actium_event_type = 15;
pub const ACTIUM_EVENT_FAILURE: actium_event_type = 16;
pub const ACTIUM_EVENT_LOG: actium_event_type = 17;
pub const ACTIUM_EVENT_RELEASE: actium_event_type = 18;
pub const ACTIUM_EVENT_IDLE: actium_event_type = 19;
pub const ACTIUM_EVENT_DATA: actium_event_type = 20;
pub const ACTIUM_EVENT_ACCEPTED: actium_event_type = 21;
pub const ACTIUM_EVENT_CLOSED: actium_event_type = 22;
pub const ACTIUM_EVENT_TRACE: actium_event_type = 23;
pub const ACTIUM_EVENT_DESCRIBE: actium_event_type = 24;
pub const ACTIUM_EVENT_CHECK: actium_event_type = 25;
pub const ACTIUM_EVENT_HOOKED_CALL: actium_event_type = 26;
pub type actium_event_type = ::std::os::raw::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct actium_event {
    pub type_: i64,
    pub context: i64,
    pub self_: actium_actor,
    pub detail: i64,
    pub message: actium_message,
    pub subject: i64,
    pub error: i64,
    pub text: *const ::std::os::raw::c_char,
    pub path: *const ::std::os::raw::c_char,
    pub sender: i64,
    pub time: i64,
    pub reserved: [i64; 2usize],
}
impl Default for actium_event {
    fn default() -> Self {
        let mut s = ::std::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::std::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub const ACTIUM_DONE: actium_outcome = 0;
pub const ACTIUM_FAILED: actium_outcome = 1;
pub const ACTIUM_PENDING: actium_outcome = 2;
pub const ACTIUM_ABORTED: actium_outcome = 3;
pub type actium_outcome = ::std::os::raw::c_uint;
pub type actium_callback = ::std::option::Option<
    unsafe extern "C" fn(runtime: *mut actium_runtime, event: *const actium_event) -> i32,
>;
pub const ACTIUM_REASON_STOPPED: actium_reason = 1;
pub const ACTIUM_REASON_OVERFLOW: actium_reason = 2;
pub const ACTIUM_REASON_UNHANDLED: actium_reason = 3;
pub const ACTIUM_REASON_LATE_REPLY: actium_reason = 4;
pub const ACTIUM_REASON_UNREACHABLE: actium_reason = 5;
pub type actium_reason = ::std::os::raw::c_uint;
pub const ACTIUM_LEVEL_WARNING: actium_level = 1;
pub const ACTIUM_LEVEL_ERROR: actium_level = 2;
pub type actium_level = ::std::os::raw::c_uint;
extern "C" {
    pub fn actium_abi_version() -> i32;
}
extern "C" {
    pub fn actium_version() -> *const ::std::os::raw::c_char;
}
extern "C" {
    pub fn actium_status_name(status: i64) -> *const ::std::os::raw::c_char;
}
extern "C" {
    pub fn actium_explain(
        runtime: *mut actium_runtime,
        status: i64,
    ) -> *const ::std::os::raw::c_char;
}
extern "C" {
    pub fn actium_last_error(runtime: *mut actium_runtime) -> i64;
}
extern "C" {
    pub fn actium_last_errno(runtime: *mut actium_runtime) -> i32;
}
pub const ACTIUM_RUNTIME_FIBER: actium_runtime_kind = 0;
pub const ACTIUM_RUNTIME_STEP: actium_runtime_kind = 1;
pub const ACTIUM_RUNTIME_REACTOR: actium_runtime_kind = 2;
pub type actium_runtime_kind = ::std::os::raw::c_uint;
pub const ACTIUM_TIMED_SLEEP: actium_runtime_flag = 1;
pub const ACTIUM_WITH_PORT: actium_runtime_flag = 2;
pub const ACTIUM_NO_COROUTINE_HOOK: actium_runtime_flag = 4;
pub const ACTIUM_HOOK_SLEEPS: actium_runtime_flag = 8;
pub type actium_runtime_flag = ::std::os::raw::c_uint;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct actium_runtime_options {
    pub size: i64,
    pub kind: i64,
    pub flags: i64,
    pub default_mailbox_capacity: i64,
    pub max_coroutines: i64,
    pub stack_size: i64,
    pub log: actium_callback,
    pub release: actium_callback,
    pub context: i64,
    pub describe: actium_callback,
}
extern "C" {
    pub fn actium_create(
        options: *const actium_runtime_options,
        runtime: *mut *mut actium_runtime,
    ) -> i32;
}
extern "C" {
    pub fn actium_close(runtime: *mut actium_runtime) -> i64;
}
extern "C" {
    pub fn actium_destroy(runtime: *mut actium_runtime) -> i64;
}
extern "C" {
    pub fn actium_hold(runtime: *mut actium_runtime) -> i32;
}
extern "C" {
    pub fn actium_unhold(runtime: *mut actium_runtime) -> i32;
}
extern "C" {
    pub fn actium_run(runtime: *mut actium_runtime) -> i64;
}
extern "C" {
    pub fn actium_run_for(runtime: *mut actium_runtime, duration: i64) -> i64;
}
extern "C" {
    pub fn actium_serve(runtime: *mut actium_runtime) -> i64;
}
extern "C" {
    pub fn actium_serve_in_thread(runtime: *mut actium_runtime) -> i32;
}
extern "C" {
    pub fn actium_disown(runtime: *mut actium_runtime) -> i32;
}
extern "C" {
    pub fn actium_adopt(runtime: *mut actium_runtime) -> i32;
}
extern "C" {
    pub fn actium_shutdown(runtime: *mut actium_runtime, deadline: i64) -> i32;
}
extern "C" {
    pub fn actium_interrupt(runtime: *mut actium_runtime) -> i32;
}
extern "C" {
    pub fn actium_flush(runtime: *mut actium_runtime) -> i64;
}
extern "C" {
    pub fn actium_now(runtime: *mut actium_runtime) -> i64;
}
extern "C" {
    pub fn actium_date(runtime: *mut actium_runtime, date: *mut i64) -> i32;
}
extern "C" {
    pub fn actium_pending_message_count(runtime: *mut actium_runtime) -> i64;
}
extern "C" {
    pub fn actium_is_idle(runtime: *mut actium_runtime) -> i32;
}
extern "C" {
    pub fn actium_step(runtime: *mut actium_runtime) -> i64;
}
extern "C" {
    pub fn actium_drain(runtime: *mut actium_runtime, max_steps: i64) -> i64;
}
extern "C" {
    pub fn actium_advance_time(runtime: *mut actium_runtime, duration: i64) -> i64;
}
extern "C" {
    pub fn actium_clock_advance(runtime: *mut actium_runtime, duration: i64) -> i32;
}
extern "C" {
    pub fn actium_clock_set(runtime: *mut actium_runtime, date: i64) -> i32;
}
pub const ACTIUM_OVERFLOW_FAIL: actium_overflow = 0;
pub const ACTIUM_OVERFLOW_DROP_NEWEST: actium_overflow = 1;
pub const ACTIUM_OVERFLOW_DROP_OLDEST: actium_overflow = 2;
pub type actium_overflow = ::std::os::raw::c_uint;
pub const ACTIUM_RESTART: actium_directive = 0;
pub const ACTIUM_RESUME: actium_directive = 1;
pub const ACTIUM_STOP: actium_directive = 2;
pub const ACTIUM_ESCALATE: actium_directive = 3;
pub const ACTIUM_DECIDE: actium_directive = 4;
pub type actium_directive = ::std::os::raw::c_uint;
pub const ACTIUM_SCOPE_ONE: actium_scope = 0;
pub const ACTIUM_SCOPE_ALL: actium_scope = 1;
pub const ACTIUM_SCOPE_REST: actium_scope = 2;
pub type actium_scope = ::std::os::raw::c_uint;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct actium_supervision {
    pub size: i64,
    pub directive: i64,
    pub scope: i64,
    pub max_restarts: i64,
    pub within: i64,
    pub backoff: i64,
    pub max_backoff: i64,
}
pub const ACTIUM_WITH_STACK: actium_spawn_flag = 1;
pub const ACTIUM_SKIP_FIRST_START: actium_spawn_flag = 2;
pub const ACTIUM_SKIP_STOP: actium_spawn_flag = 4;
pub const ACTIUM_SKIP_FREE: actium_spawn_flag = 8;
pub const ACTIUM_SKIP_PRE_RESTART: actium_spawn_flag = 16;
pub type actium_spawn_flag = ::std::os::raw::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct actium_spawn_options {
    pub size: i64,
    pub flags: i64,
    pub parent: actium_actor,
    pub name: *const ::std::os::raw::c_char,
    pub name_size: i64,
    pub mailbox_capacity: i64,
    pub overflow: i64,
    pub supervision: *const actium_supervision,
}
impl Default for actium_spawn_options {
    fn default() -> Self {
        let mut s = ::std::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::std::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
extern "C" {
    pub fn actium_spawn(
        runtime: *mut actium_runtime,
        behavior: actium_callback,
        context: i64,
        options: *const actium_spawn_options,
    ) -> actium_actor;
}
extern "C" {
    pub fn actium_stop(runtime: *mut actium_runtime, actor: actium_actor) -> i64;
}
extern "C" {
    pub fn actium_stop_after_drain(runtime: *mut actium_runtime, actor: actium_actor) -> i64;
}
extern "C" {
    pub fn actium_is_alive(runtime: *mut actium_runtime, actor: actium_actor) -> i32;
}
extern "C" {
    pub fn actium_parent(runtime: *mut actium_runtime, actor: actium_actor) -> actium_actor;
}
extern "C" {
    pub fn actium_children(
        runtime: *mut actium_runtime,
        actor: actium_actor,
        children: *mut actium_actor,
        capacity: i64,
    ) -> i64;
}
extern "C" {
    pub fn actium_child(
        runtime: *mut actium_runtime,
        parent: actium_actor,
        name: *const ::std::os::raw::c_char,
        name_size: i64,
    ) -> actium_actor;
}
extern "C" {
    pub fn actium_path(
        runtime: *mut actium_runtime,
        actor: actium_actor,
        path: *mut ::std::os::raw::c_char,
        capacity: i64,
    ) -> i64;
}
extern "C" {
    pub fn actium_serial(runtime: *mut actium_runtime, actor: actium_actor) -> i64;
}
extern "C" {
    pub fn actium_become(
        runtime: *mut actium_runtime,
        actor: actium_actor,
        behavior: actium_callback,
        context: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_watch(
        runtime: *mut actium_runtime,
        watcher: actium_actor,
        target: actium_actor,
    ) -> i32;
}
extern "C" {
    pub fn actium_unwatch(
        runtime: *mut actium_runtime,
        watcher: actium_actor,
        target: actium_actor,
    ) -> i32;
}
extern "C" {
    pub fn actium_tell(runtime: *mut actium_runtime, to: i64, tag: i64, value: i64) -> i32;
}
extern "C" {
    pub fn actium_tell_message(
        runtime: *mut actium_runtime,
        to: i64,
        message: *const actium_message,
    ) -> i32;
}
extern "C" {
    pub fn actium_try_tell(
        runtime: *mut actium_runtime,
        to: i64,
        message: *const actium_message,
    ) -> i32;
}
extern "C" {
    pub fn actium_send(
        runtime: *mut actium_runtime,
        to: actium_actor,
        message: *const actium_message,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_ask(
        runtime: *mut actium_runtime,
        to: actium_actor,
        tag: i64,
        value: i64,
        timeout: i64,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_ask_message(
        runtime: *mut actium_runtime,
        to: actium_actor,
        message: *const actium_message,
        timeout: i64,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_sender(runtime: *mut actium_runtime, self_: actium_actor) -> i64;
}
extern "C" {
    pub fn actium_reply(
        runtime: *mut actium_runtime,
        self_: actium_actor,
        tag: i64,
        value: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_reply_message(
        runtime: *mut actium_runtime,
        self_: actium_actor,
        message: *const actium_message,
    ) -> i32;
}
extern "C" {
    pub fn actium_forward(
        runtime: *mut actium_runtime,
        self_: actium_actor,
        to: actium_actor,
        message: *const actium_message,
    ) -> i32;
}
extern "C" {
    pub fn actium_stash(
        runtime: *mut actium_runtime,
        self_: actium_actor,
        message: *const actium_message,
    ) -> i32;
}
extern "C" {
    pub fn actium_unhandled(
        runtime: *mut actium_runtime,
        self_: actium_actor,
        message: *const actium_message,
    ) -> i32;
}
extern "C" {
    pub fn actium_unstash_all(runtime: *mut actium_runtime, actor: actium_actor) -> i32;
}
extern "C" {
    pub fn actium_is_actor(handle: i64) -> i32;
}
extern "C" {
    pub fn actium_fail(
        runtime: *mut actium_runtime,
        error: i64,
        text: *const ::std::os::raw::c_char,
    ) -> i32;
}
extern "C" {
    pub fn actium_decide(runtime: *mut actium_runtime, directive: i64) -> i32;
}
extern "C" {
    pub fn actium_on_dead_letter(
        runtime: *mut actium_runtime,
        observer: actium_callback,
        context: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_on_failure(
        runtime: *mut actium_runtime,
        observer: actium_callback,
        context: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_dead_letter_count(runtime: *mut actium_runtime) -> i64;
}
extern "C" {
    pub fn actium_failure_count(runtime: *mut actium_runtime) -> i64;
}
extern "C" {
    pub fn actium_dead_letter_at(
        runtime: *mut actium_runtime,
        index: i64,
        letter: *mut actium_event,
    ) -> i32;
}
extern "C" {
    pub fn actium_failure_at(
        runtime: *mut actium_runtime,
        index: i64,
        failure: *mut actium_event,
    ) -> i32;
}
extern "C" {
    pub fn actium_weigh(runtime: *mut actium_runtime, bytes: i64) -> i32;
}
extern "C" {
    pub fn actium_claim(runtime: *mut actium_runtime) -> i32;
}
extern "C" {
    pub fn actium_schedule_once(
        runtime: *mut actium_runtime,
        delay: i64,
        callback: actium_callback,
        context: i64,
    ) -> actium_timer;
}
extern "C" {
    pub fn actium_schedule_repeatedly(
        runtime: *mut actium_runtime,
        first: i64,
        period: i64,
        callback: actium_callback,
        context: i64,
    ) -> actium_timer;
}
extern "C" {
    pub fn actium_start_timer(
        runtime: *mut actium_runtime,
        actor: actium_actor,
        key: *const ::std::os::raw::c_char,
        key_size: i64,
        message: *const actium_message,
        delay: i64,
        period: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_cancel_timer(
        runtime: *mut actium_runtime,
        actor: actium_actor,
        key: *const ::std::os::raw::c_char,
        key_size: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_set_receive_timeout(
        runtime: *mut actium_runtime,
        actor: actium_actor,
        timeout: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_cancel(runtime: *mut actium_runtime, handle: i64) -> i32;
}
extern "C" {
    pub fn actium_retain(runtime: *mut actium_runtime, future: actium_future) -> i32;
}
extern "C" {
    pub fn actium_release(runtime: *mut actium_runtime, future: actium_future) -> i32;
}
extern "C" {
    pub fn actium_spawn_task(
        runtime: *mut actium_runtime,
        callback: actium_callback,
        context: i64,
        flags: i64,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_set_result(runtime: *mut actium_runtime, result: *const actium_message) -> i32;
}
extern "C" {
    pub fn actium_defer(
        runtime: *mut actium_runtime,
        callback: actium_callback,
        context: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_deferred(runtime: *mut actium_runtime) -> actium_future;
}
extern "C" {
    pub fn actium_resolve(
        runtime: *mut actium_runtime,
        deferred: actium_future,
        value: *const actium_message,
    ) -> i32;
}
extern "C" {
    pub fn actium_reject(
        runtime: *mut actium_runtime,
        deferred: actium_future,
        error: i64,
        text: *const ::std::os::raw::c_char,
    ) -> i32;
}
extern "C" {
    pub fn actium_sleep(runtime: *mut actium_runtime, duration: i64) -> actium_future;
}
extern "C" {
    pub fn actium_yield(runtime: *mut actium_runtime) -> actium_future;
}
extern "C" {
    pub fn actium_readable(runtime: *mut actium_runtime, descriptor: i32) -> actium_future;
}
extern "C" {
    pub fn actium_writable(runtime: *mut actium_runtime, descriptor: i32) -> actium_future;
}
extern "C" {
    pub fn actium_all(
        runtime: *mut actium_runtime,
        futures: *const actium_future,
        count: i64,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_first(
        runtime: *mut actium_runtime,
        futures: *const actium_future,
        count: i64,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_timeout(
        runtime: *mut actium_runtime,
        future: actium_future,
        timeout: i64,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_result(
        runtime: *mut actium_runtime,
        future: actium_future,
        timeout: i64,
        result: *mut actium_event,
    ) -> i32;
}
extern "C" {
    pub fn actium_on_settled(
        runtime: *mut actium_runtime,
        future: actium_future,
        callback: actium_callback,
        context: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_await(runtime: *mut actium_runtime, future: actium_future) -> i32;
}
extern "C" {
    pub fn actium_follow(runtime: *mut actium_runtime, future: actium_future) -> i32;
}
extern "C" {
    pub fn actium_await_host(runtime: *mut actium_runtime) -> i32;
}
extern "C" {
    pub fn actium_wake(runtime: *mut actium_runtime, self_: actium_actor) -> i32;
}
extern "C" {
    pub fn actium_wait(
        runtime: *mut actium_runtime,
        future: actium_future,
        result: *mut actium_event,
    ) -> i32;
}
pub const ACTIUM_MAX_READ: actium_socket_limit = 65536;
pub const ACTIUM_WRITE_BUFFER: actium_socket_limit = 262144;
pub const ACTIUM_MAX_WAITING_WRITES: actium_socket_limit = 16777216;
pub const ACTIUM_MAX_ADDRESS: actium_socket_limit = 128;
pub type actium_socket_limit = ::std::os::raw::c_uint;
extern "C" {
    pub fn actium_listen(
        runtime: *mut actium_runtime,
        address: *const ::std::os::raw::c_char,
    ) -> actium_socket;
}
extern "C" {
    pub fn actium_accept(
        runtime: *mut actium_runtime,
        listener: actium_socket,
        timeout: i64,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_connect(
        runtime: *mut actium_runtime,
        address: *const ::std::os::raw::c_char,
        timeout: i64,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_read(
        runtime: *mut actium_runtime,
        socket: actium_socket,
        most: i64,
        timeout: i64,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_deliver(
        runtime: *mut actium_runtime,
        socket: actium_socket,
        actor: actium_actor,
    ) -> i32;
}
extern "C" {
    pub fn actium_own(
        runtime: *mut actium_runtime,
        socket: actium_socket,
        actor: actium_actor,
    ) -> i32;
}
extern "C" {
    pub fn actium_try_write(
        runtime: *mut actium_runtime,
        socket: actium_socket,
        data: *const ::std::os::raw::c_void,
        size: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_write(
        runtime: *mut actium_runtime,
        socket: actium_socket,
        data: *const ::std::os::raw::c_void,
        size: i64,
        timeout: i64,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_close_socket(runtime: *mut actium_runtime, socket: actium_socket) -> i32;
}
extern "C" {
    pub fn actium_address(
        runtime: *mut actium_runtime,
        socket: actium_socket,
        peer: i32,
        address: *mut ::std::os::raw::c_char,
    ) -> i32;
}
pub type actium_work = ::std::option::Option<unsafe extern "C" fn(context: i64) -> i64>;
extern "C" {
    pub fn actium_run_blocking(
        runtime: *mut actium_runtime,
        work: actium_work,
        context: i64,
        tag: i64,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_lookup(
        runtime: *mut actium_runtime,
        host: *const ::std::os::raw::c_char,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_read_file(
        runtime: *mut actium_runtime,
        path: *const ::std::os::raw::c_char,
        offset: i64,
        most: i64,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_write_file(
        runtime: *mut actium_runtime,
        path: *const ::std::os::raw::c_char,
        data: *const ::std::os::raw::c_void,
        size: i64,
        append: i32,
    ) -> actium_future;
}
extern "C" {
    pub fn actium_host_deferred(runtime: *mut actium_runtime) -> actium_future;
}
extern "C" {
    pub fn actium_signal(runtime: *mut actium_runtime, number: i32) -> actium_future;
}
extern "C" {
    pub fn actium_hook_claim(
        runtime: *mut actium_runtime,
        connection: *const ::std::os::raw::c_void,
    ) -> i32;
}
pub const ACTIUM_HOOK_SUSPEND: actium_hook_request = 1;
pub const ACTIUM_HOOK_HURRY: actium_hook_request = 2;
pub const ACTIUM_HOOK_REVIEW: actium_hook_request = 3;
pub const ACTIUM_HOOK_CUT: actium_hook_request = 4;
pub const ACTIUM_HOOK_UNWIND: actium_hook_request = 5;
pub type actium_hook_request = ::std::os::raw::c_uint;
pub const ACTIUM_HOOK_NOT_NOW: actium_hook_answer = 0;
pub const ACTIUM_HOOK_GO_ON: actium_hook_answer = 1;
pub const ACTIUM_HOOK_CANCELLED: actium_hook_answer = 2;
pub const ACTIUM_HOOK_ABANDONED: actium_hook_answer = 3;
pub const ACTIUM_HOOK_SIGNALS: actium_hook_answer = 4;
pub type actium_hook_answer = ::std::os::raw::c_uint;
pub const ACTIUM_GATE_FINISH: actium_gate_flag = 1;
pub const ACTIUM_GATE_REVIEW: actium_gate_flag = 2;
pub const ACTIUM_GATE_CONSTRUCTOR: actium_gate_flag = 4;
pub const ACTIUM_GATE_FACTORY: actium_gate_flag = 8;
pub const ACTIUM_GATE_PDO: actium_gate_flag = 16;
pub const ACTIUM_GATE_STATEMENT: actium_gate_flag = 32;
pub const ACTIUM_GATE_ARRAYS: actium_gate_flag = 64;
pub type actium_gate_flag = ::std::os::raw::c_uint;
extern "C" {
    pub fn actium_hook_php(
        runtime: *mut actium_runtime,
        host: actium_callback,
        context: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_hook_php_gate(
        runtime: *mut actium_runtime,
        class_name: *const ::std::os::raw::c_char,
        function: *const ::std::os::raw::c_char,
        flags: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_hook_hurry(runtime: *mut actium_runtime, self_: actium_actor) -> i64;
}
pub const ACTIUM_HOST_POLLS: actium_embed_flag = 1;
pub type actium_embed_flag = ::std::os::raw::c_uint;
extern "C" {
    pub fn actium_embed(runtime: *mut actium_runtime, flags: i64) -> i32;
}
pub const ACTIUM_GOAL_SERVE: actium_goal = 0;
pub const ACTIUM_GOAL_RUN: actium_goal = 1;
pub const ACTIUM_GOAL_CLOSE: actium_goal = 2;
pub type actium_goal = ::std::os::raw::c_uint;
pub const ACTIUM_POLL_WAIT: actium_progress = 0;
pub const ACTIUM_POLL_AGAIN: actium_progress = 1;
pub const ACTIUM_POLL_DONE: actium_progress = 2;
pub type actium_progress = ::std::os::raw::c_uint;
extern "C" {
    pub fn actium_poll(runtime: *mut actium_runtime, goal: i64, until: i64) -> i64;
}
extern "C" {
    pub fn actium_on_event(
        runtime: *mut actium_runtime,
        hook: actium_callback,
        context: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_trace(runtime: *mut actium_runtime, capacity: i64) -> i32;
}
extern "C" {
    pub fn actium_describe(
        runtime: *mut actium_runtime,
        text: *const ::std::os::raw::c_char,
    ) -> i32;
}
extern "C" {
    pub fn actium_warn_when_slow(runtime: *mut actium_runtime, threshold: i64) -> i32;
}
pub const ACTIUM_REPORT_TRACE: actium_report_kind = 0;
pub const ACTIUM_REPORT_MERMAID: actium_report_kind = 1;
pub const ACTIUM_REPORT_PERFETTO: actium_report_kind = 2;
pub const ACTIUM_REPORT_SNAPSHOT: actium_report_kind = 3;
pub const ACTIUM_REPORT_SNAPSHOT_JSON: actium_report_kind = 4;
pub const ACTIUM_REPORT_METRICS: actium_report_kind = 5;
pub type actium_report_kind = ::std::os::raw::c_uint;
extern "C" {
    pub fn actium_report(
        runtime: *mut actium_runtime,
        kind: i64,
        text: *mut *const ::std::os::raw::c_char,
    ) -> i64;
}
extern "C" {
    pub fn actium_run_until(
        runtime: *mut actium_runtime,
        future: actium_future,
        timeout: i64,
    ) -> i64;
}
extern "C" {
    pub fn actium_probe(
        runtime: *mut actium_runtime,
        name: *const ::std::os::raw::c_char,
        name_size: i64,
    ) -> actium_actor;
}
extern "C" {
    pub fn actium_expect(runtime: *mut actium_runtime, probe: actium_actor, timeout: i64) -> i64;
}
extern "C" {
    pub fn actium_take(
        runtime: *mut actium_runtime,
        probe: actium_actor,
        message: *mut actium_event,
    ) -> i32;
}
extern "C" {
    pub fn actium_add_invariant(
        runtime: *mut actium_runtime,
        invariant: actium_callback,
        context: i64,
    ) -> i32;
}
extern "C" {
    pub fn actium_random(runtime: *mut actium_runtime, bound: i64) -> i64;
}
pub const ACTIUM_EXHAUSTIVE: actium_explore_flag = 1;
pub const ACTIUM_FAULT_FAIL: actium_explore_flag = 2;
pub const ACTIUM_FAULT_TIME: actium_explore_flag = 4;
pub const ACTIUM_FAULT_DELAY: actium_explore_flag = 8;
pub const ACTIUM_FAULT_SPLIT: actium_explore_flag = 16;
pub const ACTIUM_FAULT_CUT: actium_explore_flag = 32;
pub const ACTIUM_ANY_SEED: actium_explore_flag = 64;
pub type actium_explore_flag = ::std::os::raw::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct actium_explore_options {
    pub size: i64,
    pub flags: i64,
    pub runs: i64,
    pub seed: i64,
    pub max_steps: i64,
    pub max_faults: i64,
    pub schedule: *const ::std::os::raw::c_char,
}
impl Default for actium_explore_options {
    fn default() -> Self {
        let mut s = ::std::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::std::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub const ACTIUM_VERDICT_PASSED: actium_verdict = 0;
pub const ACTIUM_VERDICT_EXHAUSTED: actium_verdict = 1;
pub const ACTIUM_VERDICT_FAILED: actium_verdict = 2;
pub const ACTIUM_VERDICT_MISMATCH: actium_verdict = 3;
pub const ACTIUM_VERDICT_INVALID: actium_verdict = 4;
pub type actium_verdict = ::std::os::raw::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct actium_finding {
    pub verdict: i64,
    pub seed: i64,
    pub runs: i64,
    pub turn: i64,
    pub departures: i64,
    pub faults: i64,
    pub schedule: *const ::std::os::raw::c_char,
    pub text: *const ::std::os::raw::c_char,
    pub diagram: *const ::std::os::raw::c_char,
    pub reserved: [i64; 7usize],
}
impl Default for actium_finding {
    fn default() -> Self {
        let mut s = ::std::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::std::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
extern "C" {
    pub fn actium_explorer_create(
        options: *const actium_explore_options,
        explorer: *mut *mut actium_explorer,
    ) -> i32;
}
extern "C" {
    pub fn actium_explorer_destroy(explorer: *mut actium_explorer) -> i32;
}
extern "C" {
    pub fn actium_explorer_next(
        explorer: *mut actium_explorer,
        options: *const actium_runtime_options,
        runtime: *mut *mut actium_runtime,
    ) -> i32;
}
extern "C" {
    pub fn actium_explorer_end(
        explorer: *mut actium_explorer,
        failure: *const ::std::os::raw::c_char,
    ) -> i32;
}
extern "C" {
    pub fn actium_explorer_finding(
        explorer: *mut actium_explorer,
        finding: *mut actium_finding,
    ) -> i32;
}
pub type actium_scenario = ::std::option::Option<
    unsafe extern "C" fn(
        runtime: *mut actium_runtime,
        context: i64,
    ) -> *const ::std::os::raw::c_char,
>;
extern "C" {
    pub fn actium_explore(
        explorer: *mut actium_explorer,
        runtime_options: *const actium_runtime_options,
        scenario: actium_scenario,
        context: i64,
        finding: *mut actium_finding,
    ) -> i32;
}
pub const ACTIUM_PORT_BATCH: actium_port_size = 256;
pub const ACTIUM_PORT_POSTS: actium_port_size = 512;
pub type actium_port_size = ::std::os::raw::c_uint;
pub const ACTIUM_POST_REPLY: actium_post = -1;
pub const ACTIUM_POST_AWAIT: actium_post = -2;
pub const ACTIUM_POST_RELEASE: actium_post = -3;
pub const ACTIUM_POST_CANCEL: actium_post = -4;
pub const ACTIUM_POST_STOP_SELF: actium_post = -5;
pub type actium_post = ::std::os::raw::c_int;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct actium_port {
    pub event: actium_event,
    pub outcome: i64,
    pub credit: i64,
    pub serial: i64,
    pub batch_size: i64,
    pub batch_at: i64,
    pub spawned: actium_actor,
    pub reserved: [i64; 10usize],
    pub batch: [i64; 256usize],
    pub posts: [i64; 1026usize],
}
impl Default for actium_port {
    fn default() -> Self {
        let mut s = ::std::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::std::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
extern "C" {
    pub fn actium_port_of(runtime: *mut actium_runtime) -> *mut actium_port;
}
extern "C" {
    pub fn actium_continue(runtime: *mut actium_runtime) -> i64;
}
extern "C" {
    pub fn actium_wake_descriptor(runtime: *mut actium_runtime) -> i32;
}
extern "C" {
    pub fn actium_hold_signals(runtime: *mut actium_runtime, hold: i32) -> i32;
}
