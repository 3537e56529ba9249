//! A result handed over to another thread, or to another executor.

use std::marker::PhantomData;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::time::Duration;

use actium_sys as sys;

use crate::callback::{Callback, Progress, trampoline};
use crate::deferred::Copies;
use crate::error::{Error, ErrorKind, Outcome, Result};
use crate::future;
use crate::raw::Raw;
use crate::runtime::Runtime;

pub(crate) struct Subscription<T> {
    copies: Option<Arc<dyn Copies<T>>>,
    slot: Mutex<Slot<T>>,
    settled: Condvar,
}

struct Slot<T> {
    result: Option<Result<T>>,
    waker: Option<Waker>,
}

impl<T: 'static> Subscription<T> {
    pub(crate) fn new(
        runtime: Runtime,
        future: i64,
        copies: Option<Arc<dyn Copies<T>>>,
    ) -> Result<Arc<Self>> {
        let slot = Mutex::new(Slot {
            result: None,
            waker: None,
        });
        let settled = Condvar::new();
        let subscription = Arc::new(Self {
            copies,
            slot,
            settled,
        });
        let (callback, context) = (
            trampoline::<HandOver<T>>(),
            Arc::into_raw(subscription.clone()),
        );
        // SAFETY: the callback matches its context, and takes that share unless it is refused.
        unsafe {
            runtime
                .call(|raw| {
                    raw.check(sys::actium_on_settled(
                        raw.0,
                        future,
                        callback,
                        context as i64,
                    ))
                })
                .inspect_err(|_| drop(Arc::from_raw(context)))?;
        }
        Ok(subscription)
    }

    fn slot(&self) -> MutexGuard<'_, Slot<T>> {
        self.slot.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.slot().result.is_some()
    }

    pub(crate) fn take(&self) -> Option<Result<T>> {
        self.slot().result.take()
    }

    pub(crate) fn set_waker(&self, waker: &Waker) {
        let waker = waker.clone();
        let earlier = self.slot().waker.replace(waker);
        drop(earlier);
    }

    pub(crate) fn wait(&self, timeout: Duration) {
        let is_open = |slot: &mut Slot<T>| slot.result.is_none();
        drop(
            self.settled
                .wait_timeout_while(self.slot(), timeout, is_open),
        );
    }
}

/// Wakes the reader when it is dropped, so that a panic while the result is read leaves no reader
/// waiting for ever.
struct Announcement<T: 'static>(Arc<Subscription<T>>);

impl<T> Drop for Announcement<T> {
    fn drop(&mut self) {
        let mut slot = self.0.slot();
        slot.result.get_or_insert_with(|| {
            Err(Error::new(
                ErrorKind::Failed,
                "cloning or dropping the result panicked",
            ))
        });
        let waker = slot.waker.take();
        drop(slot);
        self.0.settled.notify_all();
        if let Some(waker) = waker {
            waker.wake();
        }
    }
}

struct HandOver<T>(PhantomData<T>);

impl<T: 'static> Callback for HandOver<T> {
    unsafe fn call(_: Raw, event: &sys::actium_event) -> Outcome<Progress> {
        // SAFETY: the library calls once, with the share that `new` gave it, and that is the read.
        unsafe {
            let announcement = Announcement(Arc::from_raw(event.context as *const Subscription<T>));
            let result = future::read(event, announcement.0.copies.as_deref());
            announcement.0.slot().result = Some(result);
        }
        Ok(Progress::Done)
    }
}
