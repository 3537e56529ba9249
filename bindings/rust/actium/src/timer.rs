//! Timers that call a closure.

use std::cell::RefCell;
use std::mem;
use std::rc::Rc;
use std::time::Duration;

use actium_sys as sys;

use crate::callback::{Callback, Progress, trampoline};
use crate::duration::nanoseconds;
use crate::error::{Outcome, Result};
use crate::home::Share;
use crate::raw::Raw;
use crate::runtime::Runtime;

/// A scheduled callback. Dropping this does not cancel it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timer {
    runtime: Runtime,
    handle: i64,
    slot: usize,
}

impl Timer {
    /// Makes sure that the callback does not run again, and drops it. It returns false if the timer
    /// had already ended.
    pub fn cancel(self) -> Result<bool> {
        let Some(home) = self.runtime.at_home() else {
            return self
                .runtime
                .home()
                .map(|_| false)
                .or_else(Runtime::ended_by_close);
        };
        let cancelled = self.runtime.cancel(self.handle)?;
        if cancelled {
            drop(home.timers.remove(self.slot));
        }
        Ok(cancelled)
    }
}

impl Runtime {
    /// Calls `callback` after `delay`, never sooner. [`Duration::MAX`] means never.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let runtime = actium::StepRuntime::new()?;
    /// let timer = runtime.schedule_once(Duration::from_secs(5), || Err("too late".into()))?;
    /// runtime.advance_time(Duration::from_secs(3))?;
    /// assert!(timer.cancel()?);
    /// runtime.run()?;
    /// # actium::Outcome::Ok(())
    /// ```
    pub fn schedule_once(
        &self,
        delay: Duration,
        callback: impl FnOnce() -> Outcome + 'static,
    ) -> Result<Timer> {
        // SAFETY: the callback's context is a slot.
        self.schedule(Slot::Once(Box::new(callback)), |raw, slot| unsafe {
            sys::actium_schedule_once(raw.0, nanoseconds(delay), trampoline::<Timers>(), slot)
        })
    }

    /// Calls `callback` after `first`, and then each `period`, without drifting.
    pub fn schedule_repeatedly(
        &self,
        first: Duration,
        period: Duration,
        callback: impl FnMut() -> Outcome + 'static,
    ) -> Result<Timer> {
        let (first, period) = (nanoseconds(first), nanoseconds(period));
        let callback = Slot::Repeating(Rc::new(RefCell::new(callback)));
        // SAFETY: the callback's context is a slot.
        self.schedule(callback, |raw, slot| unsafe {
            sys::actium_schedule_repeatedly(raw.0, first, period, trampoline::<Timers>(), slot)
        })
    }

    #[inline]
    fn schedule(self, callback: Slot, start: impl FnOnce(Raw, i64) -> i64) -> Result<Timer> {
        let home = self.home()?;
        let slot = home.timers.insert(callback);
        let started = home.raw.check(start(home.raw, slot as i64));
        Ok(Timer {
            runtime: self,
            handle: started.inspect_err(|_| drop(home.timers.remove(slot)))?,
            slot,
        })
    }
}

enum Slot {
    /// With the next vacant one.
    Vacant(usize),
    Once(Box<dyn FnOnce() -> Outcome>),
    /// A call has a share of it, as it may cancel its own timer.
    Repeating(Rc<RefCell<dyn FnMut() -> Outcome>>),
}

/// The callbacks. The library says nothing of the timers that a shutdown cancels, so they are kept
/// here, to be dropped with the runtime, and not behind the timer's context.
#[derive(Default)]
pub(crate) struct Timers(RefCell<Slab>);

#[derive(Default)]
struct Slab {
    slots: Vec<Slot>,
    /// The first vacant slot, or the length.
    vacant: usize,
}

impl Timers {
    #[inline]
    fn insert(&self, callback: Slot) -> usize {
        let Slab { slots, vacant } = &mut *self.0.borrow_mut();
        let index = *vacant;
        if let Some(&Slot::Vacant(next)) = slots.get(index) {
            (slots[index], *vacant) = (callback, next);
        } else {
            slots.push(callback);
            *vacant += 1;
        }
        index
    }

    #[inline]
    fn remove(&self, index: usize) -> Slot {
        let Slab { slots, vacant } = &mut *self.0.borrow_mut();
        mem::replace(&mut slots[index], Slot::Vacant(mem::replace(vacant, index)))
    }

    fn due(&self, index: usize) -> Slot {
        if let Slot::Repeating(callback) = &self.0.borrow().slots[index] {
            return Slot::Repeating(callback.clone());
        }
        self.remove(index)
    }
}

impl Callback for Timers {
    unsafe fn call(raw: Raw, event: &sys::actium_event) -> Outcome<Progress> {
        match Share::calling(raw).timers.due(event.context as usize) {
            Slot::Once(callback) => callback()?,
            Slot::Repeating(callback) => callback.borrow_mut()()?,
            Slot::Vacant(_) => unreachable!("a timer that has ended does not fire"),
        }
        Ok(Progress::Done)
    }
}
