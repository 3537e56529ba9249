//! Rust's wakers on top of the library's suspension.
//!
//! Actium's own futures need no waker: the library resumes whoever follows them. Wakers serve other
//! crates' futures, and combinators such as `FuturesUnordered`, which poll only what was woken.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::ops::RangeInclusive;
use std::pin::Pin;
use std::ptr;
use std::sync::Arc;
use std::task::{self, Poll, RawWakerVTable, Waker};

use actium_sys as sys;

use crate::error::{Error, Outcome};
use crate::home::Home;
use crate::runtime::Runtime;

/// An actor or task that may be suspended.
#[derive(Clone, Copy)]
struct Sleeper {
    runtime: Runtime,
    handle: i64,
}

impl Sleeper {
    fn keep(self) -> Arc<Self> {
        if let Some(home) = self.runtime.at_home() {
            home.wakers.is_cloned.set(true);
        }
        Arc::new(self)
    }

    /// A future that wakes itself yields. Tokio's do so until the task that polls the runtime has.
    fn wake_while_polled(self) {
        self.wake();
        #[cfg(feature = "tokio")]
        crate::in_tokio::end_poll_if_out_of_budget(self.runtime);
    }

    fn wake(self) {
        let about_to_run = |home: &Home| home.wakers.resuming.get() == self.handle;
        if !self
            .runtime
            .at_home()
            .is_some_and(|home| about_to_run(&home))
        {
            // Waking what has ended, or after the runtime has, is harmless.
            let _ = self.runtime.call(|raw| raw.wake(self.handle));
        }
    }
}

impl task::Wake for Sleeper {
    fn wake(self: Arc<Self>) {
        Sleeper::wake(*self);
    }
}

/// The waker of a poll points to a `Sleeper` on the stack, so that only a clone allocates.
static ON_STACK: RawWakerVTable = RawWakerVTable::new(
    // SAFETY: the waker is only lent, during `poll`, which keeps the sleeper.
    |sleeper| unsafe { *sleeper.cast::<Sleeper>() }.keep().into(),
    |_| unreachable!("the waker is only lent"),
    // SAFETY: as above.
    |sleeper| unsafe { *sleeper.cast::<Sleeper>() }.wake_while_polled(),
    |_| (),
);

/// Polls the future of the running actor or task.
#[inline]
pub(crate) fn poll<F: Future + ?Sized>(
    home: &Home,
    handle: i64,
    future: Pin<&mut F>,
) -> Poll<F::Output> {
    let runtime = home.runtime;
    let sleeper = Sleeper { runtime, handle };
    // SAFETY: the functions expect a sleeper, which any thread may read.
    let waker = ManuallyDrop::new(unsafe { Waker::new(ptr::from_ref(&sleeper).cast(), &ON_STACK) });
    let _polling = Setting::new(&home.wakers.polling, handle);
    let _is_cloned = Setting::new(&home.wakers.is_cloned, false);
    let progress = future.poll(&mut task::Context::from_waker(&waker));
    if progress.is_pending() && home.wakers.is_cloned.get() {
        wait_for_host(home, handle);
    }
    progress
}

/// Whoever has kept the waker may use it, so the wait is no deadlock, even if Actium's own futures
/// in it can never settle. Saying so stops virtual time, though, and combinators keep the waker
/// too. So the step runtime is told only under a host's loop, and if no combinator is to be seen.
fn wait_for_host(home: &Home, handle: i64) {
    let tickets = Ticket(handle, 0, 0)..=Ticket(handle, i64::MAX, u64::MAX);
    let has_combinator = || home.wakers.kept.borrow().range(tickets).next().is_some();
    if !home.has_virtual_time || (home.is_embedded.get() && !has_combinator()) {
        // If memory has run out, the wait itself reports that.
        let _ = home.raw.await_host();
    }
}

/// Polls it again.
///
/// # Safety
/// The event is the RESUME that is being delivered.
#[inline]
pub(crate) unsafe fn resume<T, F: Future<Output = Outcome<T>> + ?Sized>(
    home: &Home,
    event: &sys::actium_event,
    future: Pin<&mut F>,
) -> Poll<Outcome<T>> {
    let wakers = &home.wakers;
    if event.detail >= 0 {
        wakers.wake(event.self_, event.subject..=event.subject);
        return poll(home, event.self_, future);
    }
    // The wait was refused. The first future that would wait ends with that error, and if none of
    // Actium's does, the handler itself fails with it.
    // SAFETY: the caller's promise.
    let refusal = unsafe { Error::from_event(event.detail, event) };
    wakers.forsake(event.self_);
    wakers.refusal.set(Some((event.self_, refusal)));
    match (
        poll(home, event.self_, future),
        wakers.take_refusal(event.self_),
    ) {
        (Poll::Pending, Some(refusal)) => Poll::Ready(Err(refusal.into())),
        (progress, _) => progress,
    }
}

/// Under what a waker is kept: who follows, what, and which of the Rust futures that stand for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket(i64, i64, u64);

/// Who is being polled, and the wakers that combinators gave to followed futures.
#[derive(Default)]
pub(crate) struct Wakers {
    polling: Cell<i64>,
    /// Who needs no wake, as it is about to be polled or has ended.
    resuming: Cell<i64>,
    /// Whether its waker has been cloned in this poll.
    is_cloned: Cell<bool>,
    refusal: Cell<Option<(i64, Error)>>,
    kept: RefCell<BTreeMap<Ticket, Waker>>,
    tickets: Cell<u64>,
}

impl Wakers {
    /// The actor or task whose future is being polled.
    #[inline]
    pub(crate) fn polling(&self) -> Option<i64> {
        Some(self.polling.get()).filter(|&handle| handle != 0)
    }

    #[inline]
    pub(crate) fn take_refusal(&self, handle: i64) -> Option<Error> {
        match self.refusal.take()? {
            (refused, error) if refused == handle => Some(error),
            other => self.refusal.replace(Some(other)).and(None),
        }
    }

    /// Keeps the waker, unless it is the follower's own, which the library makes needless.
    #[inline]
    pub(crate) fn keep(&self, follower: i64, future: i64, waker: &Waker) -> Option<Box<Ticket>> {
        if ptr::eq(waker.vtable(), &ON_STACK) {
            return None;
        }
        let number = self.tickets.replace(self.tickets.get() + 1);
        let (ticket, waker) = (Ticket(follower, future, number), waker.clone());
        self.kept.borrow_mut().insert(ticket, waker);
        Some(Box::new(ticket))
    }

    pub(crate) fn remove(&self, ticket: Ticket) -> Option<Waker> {
        self.kept.borrow_mut().remove(&ticket)
    }

    /// Wakes all that `follower` followed. Its futures may outlive it, in an actor's state or
    /// shared with a task, and must be polled again for someone else to follow them.
    #[inline]
    pub(crate) fn forsake(&self, follower: i64) {
        self.wake(follower, 0..=i64::MAX);
    }

    #[inline]
    fn wake(&self, follower: i64, futures: RangeInclusive<i64>) {
        if !self.kept.borrow().is_empty() {
            self.wake_kept(follower, *futures.start(), *futures.end());
        }
    }

    fn wake_kept(&self, follower: i64, first: i64, last: i64) {
        let _resuming = Setting::new(&self.resuming, follower);
        let tickets = Ticket(follower, first, 0)..=Ticket(follower, last, u64::MAX);
        let next = || Some(*self.kept.borrow().range(tickets.clone()).next()?.0);
        while let Some(waker) = next().and_then(|ticket| self.remove(ticket)) {
            waker.wake();
        }
    }
}

/// Puts a cell's earlier value back, also after a panic.
struct Setting<'a, T: Copy>(&'a Cell<T>, T);

impl<'a, T: Copy> Setting<'a, T> {
    #[inline]
    fn new(cell: &'a Cell<T>, value: T) -> Self {
        Self(cell, cell.replace(value))
    }
}

impl<T: Copy> Drop for Setting<'_, T> {
    #[inline]
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}

/// [Forsakes](Wakers::forsake) when a handler or task ends, in whatever way, and is forgotten when
/// it suspends instead.
pub(crate) struct Following<'a>(pub(crate) &'a Home, pub(crate) i64);

impl Drop for Following<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.wakers.forsake(self.1);
    }
}
