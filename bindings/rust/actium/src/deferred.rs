use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, ptr};

use actium_sys as sys;

use crate::callback::describe;
use crate::error::{BoxError, Cause, Error, ErrorKind, Result};
use crate::future::Future;
use crate::raw::Raw;
use crate::runtime::Runtime;

/// A value of which each reader gets a clone. The library would give it to the first alone.
pub(crate) trait Copies<T> {
    fn copy(&self) -> Option<T>;
}

/// A future that is settled by hand, from any thread. It wakes all who await it, before or after.
///
/// ```
/// let runtime = actium::FiberRuntime::new()?;
/// let answer = runtime.deferred::<i32>()?;
/// let future = answer.future();
/// let waiter = runtime.spawn(async { Ok(future.await? + 1) })?;
/// runtime.defer(move || Ok(answer.resolve(41)?))?;
/// runtime.run()?;
/// assert_eq!(waiter.result()?, 42);
/// # actium::Outcome::Ok(())
/// ```
pub struct Deferred<T>(Arc<Promise<T>>);

struct Promise<T> {
    runtime: Runtime,
    handle: i64,
    value: Mutex<Option<T>>,
}

impl<T> Promise<T> {
    fn value(&self) -> MutexGuard<'_, Option<T>> {
        self.value.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Clone> Copies<T> for Promise<T> {
    fn copy(&self) -> Option<T> {
        self.value().clone()
    }
}

impl<T> Drop for Promise<T> {
    fn drop(&mut self) {
        // It fails only when the runtime has gone, and has released everything.
        let _ = self.runtime.call(|raw| raw.release(self.handle));
    }
}

impl Runtime {
    /// Makes a future to settle by hand.
    pub fn deferred<T: Clone + 'static>(&self) -> Result<Deferred<T>> {
        Ok(Deferred(Arc::new(Promise {
            runtime: *self,
            handle: self.home()?.raw.deferred()?,
            value: Mutex::new(None),
        })))
    }
}

impl<T: Clone + 'static> Deferred<T> {
    /// A future for a clone of the value. There may be any number.
    pub fn future(&self) -> Future<T> {
        let Promise {
            runtime, handle, ..
        } = *self.0;
        let retained = runtime.call(|raw| raw.retain(handle)).map(|_| handle);
        Future::of_copies(runtime, retained, self.0.clone())
    }

    /// Settles it with a value. Settling twice is an error.
    pub fn resolve(&self, value: T) -> Result<()> {
        let Promise {
            runtime, handle, ..
        } = *self.0;
        match &mut *self.0.value() {
            slot @ None => *slot = Some(value),
            Some(_) => {
                let message = "the deferred has already been settled, which can happen only once";
                return Err(Error::new(ErrorKind::AlreadySettled, message));
            }
        }
        // SAFETY: the message may be null.
        let resolve = |raw: Raw| unsafe { sys::actium_resolve(raw.0, handle, ptr::null()) };
        runtime.call(|raw| raw.check(resolve(raw)))?;
        Ok(())
    }

    /// Settles it with [`ErrorKind::Failed`] and this cause. Settling twice is an error.
    pub fn reject(&self, error: impl Into<BoxError>) -> Result<()> {
        let Promise {
            runtime, handle, ..
        } = *self.0;
        let error = error.into();
        let (text, token) = (describe(&error), Cause::token(error));
        // SAFETY: the library copies the text, and takes the token unless it refuses.
        unsafe {
            runtime
                .call(|raw| raw.check(sys::actium_reject(raw.0, handle, token, text.as_ptr())))
                .inspect_err(|_| Cause::release(token))?;
        }
        Ok(())
    }
}

impl<T> Clone for Deferred<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> fmt::Debug for Deferred<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deferred").finish_non_exhaustive()
    }
}
