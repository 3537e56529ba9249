//! The C library's functions as methods, so that the rest of the crate seldom needs `unsafe`.

use std::ffi::{CStr, CString, OsStr, c_char};
use std::mem::MaybeUninit;
use std::{ptr, slice};

use actium_sys as sys;

use crate::error::{Cause, Error, ErrorKind, Result};

/// A pointer to a runtime that is held. Only a home, the registry and callbacks hand one out, and
/// nobody keeps it for longer than they do.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Raw(pub(crate) *mut sys::actium_runtime);

macro_rules! scalar_calls {
    ($($method:ident = $function:ident($($argument:ident: $type:ty),*);)*) => {
        impl Raw {$(
            #[inline]
            pub(crate) fn $method(self, $($argument: $type),*) -> Result<i64> {
                // SAFETY: the runtime is held, and the library checks every integer.
                self.check(unsafe { sys::$function(self.0, $($argument),*) })
            }
        )*}
    };
}

scalar_calls! {
    accept = actium_accept(listener: i64, timeout: i64);
    adopt = actium_adopt();
    advance_time = actium_advance_time(duration: i64);
    await_host = actium_await_host();
    cancel = actium_cancel(handle: i64);
    claim = actium_claim();
    clock_advance = actium_clock_advance(duration: i64);
    clock_set = actium_clock_set(date: i64);
    close = actium_close();
    close_socket = actium_close_socket(socket: i64);
    dead_letter_count = actium_dead_letter_count();
    decide = actium_decide(directive: i64);
    deferred = actium_deferred();
    deliver = actium_deliver(socket: i64, actor: i64);
    disown = actium_disown();
    drain = actium_drain(max_steps: i64);
    embed = actium_embed(flags: i64);
    expect = actium_expect(probe: i64, timeout: i64);
    failure_count = actium_failure_count();
    follow = actium_follow(future: i64);
    is_alive = actium_is_alive(actor: i64);
    is_idle = actium_is_idle();
    now = actium_now();
    own = actium_own(socket: i64, actor: i64);
    parent = actium_parent(actor: i64);
    pending_message_count = actium_pending_message_count();
    poll = actium_poll(goal: i64, until: i64);
    random = actium_random(bound: i64);
    read = actium_read(socket: i64, most: i64, timeout: i64);
    readable = actium_readable(descriptor: i32);
    release = actium_release(future: i64);
    retain = actium_retain(future: i64);
    run = actium_run();
    run_for = actium_run_for(duration: i64);
    run_until = actium_run_until(future: i64, timeout: i64);
    sender = actium_sender(actor: i64);
    serve = actium_serve();
    set_receive_timeout = actium_set_receive_timeout(actor: i64, timeout: i64);
    shutdown = actium_shutdown(deadline: i64);
    signal = actium_signal(number: i32);
    sleep = actium_sleep(duration: i64);
    step = actium_step();
    stop = actium_stop(actor: i64);
    stop_after_drain = actium_stop_after_drain(actor: i64);
    timeout = actium_timeout(future: i64, timeout: i64);
    trace = actium_trace(capacity: i64);
    unstash_all = actium_unstash_all(actor: i64);
    unwatch = actium_unwatch(watcher: i64, target: i64);
    wake = actium_wake(actor: i64);
    warn_when_slow = actium_warn_when_slow(threshold: i64);
    watch = actium_watch(watcher: i64, target: i64);
    writable = actium_writable(descriptor: i32);
    yield_now = actium_yield();
}

/// `actium_dead_letter_at` or `actium_failure_at`.
pub(crate) type RecordAt =
    unsafe extern "C" fn(*mut sys::actium_runtime, i64, *mut sys::actium_event) -> i32;

/// `actium_all` or `actium_first`.
pub(crate) type Combine = unsafe extern "C" fn(*mut sys::actium_runtime, *const i64, i64) -> i64;

impl Raw {
    #[inline]
    pub(crate) fn check(self, status: impl Into<i64>) -> Result<i64> {
        match status.into() {
            status if status < 0 => Err(self.explain(status)),
            value => Ok(value),
        }
    }

    #[cold]
    pub(crate) fn explain(self, status: i64) -> Error {
        // SAFETY: the sentence and the token are lent until the next call, and are copied first.
        unsafe {
            let sentence = text(sys::actium_explain(self.0, status));
            let token = match status as i32 {
                sys::ACTIUM_USER_ERROR => sys::actium_last_error(self.0).max(0),
                _ => 0,
            };
            Error::from_status(status, sentence, Cause::lent(token))
                .with_errno(|| sys::actium_last_errno(self.0).into())
        }
    }

    pub(crate) fn date(self) -> Result<i64> {
        let mut date = 0;
        // SAFETY: the library stores one integer.
        self.check(unsafe { sys::actium_date(self.0, &mut date) })?;
        Ok(date)
    }

    pub(crate) fn path(self, actor: i64) -> Result<String> {
        // SAFETY: the library stores no more than the capacity that it is given.
        unsafe {
            let length = self.check(sys::actium_path(self.0, actor, ptr::null_mut(), 0))?;
            let mut path = vec![0_u8; length as usize + 1];
            let buffer = path.as_mut_ptr().cast();
            self.check(sys::actium_path(self.0, actor, buffer, length + 1))?;
            Ok(text(buffer))
        }
    }

    pub(crate) fn children(self, actor: i64) -> Result<Vec<i64>> {
        // SAFETY: the library stores no more than the capacity that it is given.
        unsafe {
            let count = self.check(sys::actium_children(self.0, actor, ptr::null_mut(), 0))?;
            let mut children = vec![0; count as usize];
            let buffer = children.as_mut_ptr();
            self.check(sys::actium_children(self.0, actor, buffer, count))?;
            Ok(children)
        }
    }

    pub(crate) fn child(self, parent: i64, name: &str) -> Result<i64> {
        let size = name.len() as i64;
        // SAFETY: the library reads `size` bytes.
        self.check(unsafe { sys::actium_child(self.0, parent, name.as_ptr().cast(), size) })
    }

    pub(crate) fn cancel_timer(self, actor: i64, key: &str) -> Result<i64> {
        let size = key.len() as i64;
        // SAFETY: the library reads `size` bytes.
        self.check(unsafe { sys::actium_cancel_timer(self.0, actor, key.as_ptr().cast(), size) })
    }

    pub(crate) fn report(self, kind: sys::actium_report_kind) -> Result<String> {
        let mut report = ptr::null();
        // SAFETY: the library points it at a string that holds until the next report.
        unsafe {
            self.check(sys::actium_report(self.0, kind.into(), &mut report))?;
            Ok(text(report))
        }
    }

    pub(crate) fn describe(self, words: &str) -> Result<i64> {
        // SAFETY: the library copies the string.
        self.check(unsafe { sys::actium_describe(self.0, line(words).as_ptr()) })
    }

    pub(crate) fn combine(self, function: Combine, futures: &[i64]) -> Result<i64> {
        // SAFETY: the library reads that many handles.
        self.check(unsafe { function(self.0, futures.as_ptr(), futures.len() as i64) })
    }

    pub(crate) fn record_at(self, function: RecordAt, index: i64) -> Option<sys::actium_event> {
        let mut record = sys::actium_event::default();
        // SAFETY: the library stores one event.
        (unsafe { function(self.0, index, &mut record) } == 1).then_some(record)
    }

    pub(crate) fn records(self, function: RecordAt) -> impl Iterator<Item = sys::actium_event> {
        (0..).map_while(move |index| self.record_at(function, index))
    }

    /// Whether the future has settled. With `result` that is read, and stored there.
    #[inline]
    pub(crate) fn result(
        self,
        future: i64,
        result: Option<&mut MaybeUninit<sys::actium_event>>,
    ) -> Result<bool> {
        let result = result.map_or(ptr::null_mut(), MaybeUninit::as_mut_ptr);
        // SAFETY: the library stores one event, or none.
        match unsafe { sys::actium_result(self.0, future, 0, result) } {
            sys::ACTIUM_NOT_SETTLED => Ok(false),
            status => self.check(status).map(|_| true),
        }
    }
}

/// Copies a string of the library's.
///
/// # Safety
/// `string` is null, or ends with a NUL.
pub(crate) unsafe fn text(string: *const c_char) -> String {
    if string.is_null() {
        return String::new();
    }
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(string) }
        .to_string_lossy()
        .into_owned()
}

/// The bytes of a message of the library's own, such as what a socket has read.
///
/// # Safety
/// The library has lent `message`, and still does.
pub(crate) unsafe fn bytes(message: &sys::actium_message) -> Vec<u8> {
    match message.size as usize {
        0 => Vec::new(),
        // SAFETY: the caller's promise.
        size => unsafe { slice::from_raw_parts(message.data.cast(), size) }.to_vec(),
    }
}

/// An address, a host or a path, in which a NUL would cut off the rest.
pub(crate) fn name(name: impl AsRef<OsStr>) -> Result<CString> {
    let name = name.as_ref();
    CString::new(name.as_encoded_bytes()).map_err(|_| {
        Error::new(
            ErrorKind::InvalidArgument,
            format!("{name:?} has a NUL in it"),
        )
    })
}

/// Text as the library takes it: one line, with no NUL inside.
pub(crate) fn line(text: &str) -> CString {
    CString::new(text.replace(['\0', '\n'], " ")).unwrap_or_default()
}
