//! The hooks for dead letters, failures and events, which are set and called in the same way.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;

use actium_sys as sys;

use crate::callback::{Callback, Progress, trampoline};
use crate::error::{Outcome, Result};
use crate::home::{Home, Share};
use crate::raw::Raw;
use crate::runtime::Runtime;

/// Such as `actium_on_failure`.
pub(crate) type Observe =
    unsafe extern "C" fn(*mut sys::actium_runtime, sys::actium_callback, i64) -> i32;

/// A dead letter, a failure or an event.
pub(crate) trait Incident: Sized + 'static {
    const OBSERVE: Observe;

    fn observer(home: &Home) -> &Observer<Self>;

    /// # Safety
    /// The event is being delivered to the observer, and outlives the result.
    unsafe fn observed(runtime: Runtime, event: &sys::actium_event) -> Self;
}

type Closure<I> = Rc<RefCell<dyn FnMut(&I) -> Outcome>>;

/// A call has a share of the closure, which may replace itself.
pub(crate) struct Observer<I> {
    closure: RefCell<Option<Closure<I>>>,
    running: RefCell<()>,
}

impl<I: Incident> Observer<I> {
    pub(crate) fn new() -> Self {
        Self {
            closure: RefCell::new(None),
            running: RefCell::new(()),
        }
    }

    pub(crate) fn set(
        runtime: Runtime,
        closure: impl FnMut(&I) -> Outcome + 'static,
    ) -> Result<()> {
        let home = runtime.home()?;
        // SAFETY: the callback needs no context.
        (home.raw).check(unsafe { I::OBSERVE(home.raw.0, trampoline::<Notify<I>>(), 0) })?;
        let closure: Closure<I> = Rc::new(RefCell::new(closure));
        drop(I::observer(&home).closure.replace(Some(closure)));
        Ok(())
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running.try_borrow().is_err()
    }
}

struct Notify<I>(PhantomData<I>);

impl<I: Incident> Callback for Notify<I> {
    unsafe fn call(raw: Raw, event: &sys::actium_event) -> Outcome<Progress> {
        let home = Share::calling(raw);
        let observer = I::observer(&home);
        let _running = observer.running.borrow_mut();
        let closure = observer.closure.borrow().clone();
        if let Some(closure) = closure {
            // SAFETY: the closure only borrows the incident, which cannot be cloned.
            closure.borrow_mut()(&unsafe { I::observed(home.runtime, event) })?;
        }
        Ok(Progress::Done)
    }
}
