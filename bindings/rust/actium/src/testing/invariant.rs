use std::cell::RefCell;
use std::rc::Rc;

use actium_sys as sys;

use crate::callback::{Callback, Progress, trampoline};
use crate::error::{Outcome, Result};
use crate::home::Share;
use crate::raw::Raw;
use crate::runtime::Runtime;

/// A call has a share of the closure, which may add another.
#[derive(Default)]
pub(crate) struct Invariants(RefCell<Vec<Rc<dyn Fn() -> Outcome>>>);

impl Runtime {
    /// Checks `invariant` after each turn, until a shutdown begins. If it fails or panics, the
    /// running step, drain or run ends with that error.
    pub fn add_invariant(&self, invariant: impl Fn() -> Outcome + 'static) -> Result<()> {
        let home = self.home()?;
        let (callback, index) = (trampoline::<Invariants>(), home.invariants.0.borrow().len());
        // SAFETY: the callback's context is an index.
        let status = unsafe { sys::actium_add_invariant(home.raw.0, callback, index as i64) };
        home.raw.check(status)?;
        home.invariants.0.borrow_mut().push(Rc::new(invariant));
        Ok(())
    }
}

impl Callback for Invariants {
    unsafe fn call(raw: Raw, event: &sys::actium_event) -> Outcome<Progress> {
        let invariant = Share::calling(raw).invariants.0.borrow()[event.context as usize].clone();
        invariant().map(|()| Progress::Done)
    }
}
