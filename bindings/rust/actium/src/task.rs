//! Tasks: futures that the runtime drives, with no mailbox.

use std::mem;
use std::pin::Pin;
use std::task::Poll;

use actium_sys as sys;

use crate::callback::{Callback, Progress, trampoline};
use crate::error::{Outcome, Result};
use crate::future::Future;
use crate::home::Share;
use crate::message::Parcel;
use crate::raw::Raw;
use crate::runtime::Runtime;
use crate::waker::{self, Following};

impl Runtime {
    /// Starts a task, which takes its first turn later, and need not be `Send`.
    ///
    /// If it fails and nobody reads its result, that is logged, and the run ends with the error.
    ///
    /// ```
    /// let runtime = actium::FiberRuntime::new()?;
    /// let handle = runtime.handle();
    /// let task = runtime.spawn(async move {
    ///     handle.yield_now().await?;
    ///     Ok("done")
    /// })?;
    /// runtime.run()?;
    /// assert_eq!(task.result()?, "done");
    /// # actium::Outcome::Ok(())
    /// ```
    pub fn spawn<T: 'static>(
        &self,
        task: impl std::future::Future<Output = Outcome<T>> + 'static,
    ) -> Result<Future<T>> {
        let home = self.home()?;
        let raw = home.raw;
        let with_result = async move {
            Parcel::offer(task.await?, |result| result.set_result(raw))?;
            Ok(())
        };
        // SAFETY: the callback matches its context.
        let handle = launch(with_result, |callback, context| unsafe {
            raw.check(sys::actium_spawn_task(raw.0, callback, context, 0))
        })?;
        Ok(Future::new(*self, Ok(handle)))
    }

    /// Runs `callback` later, as a turn of its own, in the order of these calls.
    pub fn defer(&self, callback: impl FnOnce() -> Outcome + 'static) -> Result<()> {
        let home = self.home()?;
        // SAFETY: the callback matches its context.
        launch(async { callback() }, |callback, context| unsafe {
            (home.raw).check(sys::actium_defer(home.raw.0, callback, context))
        })?;
        Ok(())
    }
}

/// A task's context is its future in a box, which is the library's if `start` succeeds.
fn launch<F: std::future::Future<Output = Outcome>>(
    future: F,
    start: impl FnOnce(sys::actium_callback, i64) -> Result<i64>,
) -> Result<i64> {
    let task = Box::into_raw(Box::new(Task(future)));
    // SAFETY: a call that fails has not kept the context.
    start(trampoline::<Task<F>>(), task as i64)
        .inspect_err(|_| drop(unsafe { Box::from_raw(task) }))
}

#[repr(transparent)]
struct Task<F>(F);

impl<F: std::future::Future<Output = Outcome>> Callback for Task<F> {
    unsafe fn call(raw: Raw, event: &sys::actium_event) -> Outcome<Progress> {
        let home = Share::calling(raw);
        let following = Following(&home, event.self_);
        // SAFETY: the box is the task's until it answers anything but PENDING. It is never moved.
        let mut future = unsafe { Pin::new_unchecked(Box::from_raw(event.context as *mut F)) };
        let progress = match event.type_ as u32 {
            sys::ACTIUM_EVENT_START => waker::poll(&home, event.self_, future.as_mut()),
            // SAFETY: this is that event.
            sys::ACTIUM_EVENT_RESUME => unsafe { waker::resume(&home, event, future.as_mut()) },
            _ => Poll::Ready(Ok(())),
        };
        match progress {
            Poll::Ready(outcome) => outcome.map(|()| Progress::Done),
            Poll::Pending => {
                mem::forget((following, future));
                Ok(Progress::Pending)
            }
        }
    }
}
