//! The boundary that C calls back through. No panic passes it.

use std::any::Any;
use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{fmt, mem};

use actium_sys as sys;

use crate::error::{BoxError, Cause, Outcome};
use crate::raw::{self, Raw};
use crate::testing;

/// How a callback that has not failed answers the library.
#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub(crate) enum Progress {
    Done = sys::ACTIUM_DONE,
    Pending = sys::ACTIUM_PENDING,
}

/// One kind of callback.
pub(crate) trait Callback {
    /// # Safety
    /// The library is calling, on the runtime's thread, with the context that was registered along
    /// with this kind's [`trampoline`].
    unsafe fn call(raw: Raw, event: &sys::actium_event) -> Outcome<Progress>;
}

pub(crate) fn trampoline<C: Callback>() -> sys::actium_callback {
    Some(enter::<C>)
}

unsafe extern "C" fn enter<C: Callback>(
    runtime: *mut sys::actium_runtime,
    event: *const sys::actium_event,
) -> i32 {
    let raw = Raw(runtime);
    // SAFETY: only the library has this function, and its event holds until the callback ends.
    match catch_unwind(|| unsafe { C::call(raw, &*event) }) {
        Ok(Ok(progress)) => progress as i32,
        Ok(Err(error)) => fail(raw, error),
        Err(payload) => fail(raw, Box::new(Panic::new(payload))),
    }
}

#[cold]
fn fail(raw: Raw, error: BoxError) -> i32 {
    let text = describe(&error);
    // SAFETY: the library copies the text, takes the token, and releases that once.
    unsafe { sys::actium_fail(raw.0, Cause::token(error), text.as_ptr()) }
}

pub(crate) fn describe(error: &BoxError) -> CString {
    let text = catch_unwind(AssertUnwindSafe(|| error.to_string()));
    raw::line(&text.unwrap_or_else(|payload| Panic::new(payload).to_string()))
}

/// The [cause](crate::Error::cause) of a failure that was a panic.
///
/// Where it happened, and the backtrace, are printed by the panic hook as for any other panic.
#[derive(Debug)]
pub struct Panic {
    message: String,
    /// Known only while exploring.
    pub(crate) place: Option<String>,
}

impl Panic {
    #[cold]
    pub(crate) fn new(payload: Box<dyn Any + Send>) -> Self {
        let message = match (payload.downcast_ref(), payload.downcast_ref::<String>()) {
            (Some(&message), _) => message,
            (_, Some(message)) => message.as_str(),
            _ => "a value that is not text",
        }
        .to_owned();
        let place = testing::take_panic_place();
        // The payload's own `Drop` may panic, with a payload that does so too.
        mem::forget(catch_unwind(AssertUnwindSafe(|| drop(payload))));
        Self { message, place }
    }

    /// What was given to `panic!`.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "panicked at {place}: {}", self.message),
            None => write!(f, "panicked: {}", self.message),
        }
    }
}

impl std::error::Error for Panic {}
