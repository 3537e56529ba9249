//! Messages in words, for traces.
//!
//! A lent message is only a copy of its bits, which `Debug` must not see, since that may change the
//! value through a `Cell`. So the library is first given the name of the type, and then better
//! words once the value has been moved out.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt::Debug;

use actium_sys as sys;

use crate::callback::{Callback, Progress};
use crate::error::{Outcome, Result};
use crate::home::{Home, Share};
use crate::message::Kind;
use crate::raw::Raw;
use crate::runtime::Runtime;

type Describer = fn(&dyn Any) -> Option<String>;

#[derive(Default)]
pub(crate) struct Describers {
    known: RefCell<Vec<Describer>>,
    /// The library has asked about the value that is about to be moved out.
    is_asked: Cell<bool>,
}

impl Runtime {
    /// Has traces show messages and replies of this type through `Debug`, in place of its name.
    pub fn describe<T: Debug + 'static>(&self) -> Result<()> {
        let describer: Describer = |value| Some(format!("{:?}", value.downcast_ref::<T>()?));
        self.home()?.describers.known.borrow_mut().push(describer);
        Ok(())
    }
}

impl Callback for Describers {
    unsafe fn call(raw: Raw, event: &sys::actium_event) -> Outcome<Progress> {
        // SAFETY: the message is lent, and only its tag is read.
        let kind = unsafe { Kind::of(&event.message) };
        raw.describe(&without_modules((kind.name)()))?;
        Share::calling(raw).describers.is_asked.set(true);
        Ok(Progress::Done)
    }
}

/// Takes a message or a result that has just been moved out.
#[inline]
pub(crate) fn offer<T: 'static>(home: &Home, value: &T) {
    #[cold]
    fn describe(home: &Home, value: &dyn Any) {
        home.describers.is_asked.set(false);
        let known = home.describers.known.borrow().clone();
        if let Some(words) = known.iter().find_map(|describer| describer(value)) {
            // Outside the turn that was asked about there is nothing to reword.
            let _ = home.raw.describe(&words);
        }
    }
    if home.describers.is_asked.get() {
        describe(home, value);
    }
}

/// `Vec<Order>` for `alloc::vec::Vec<shop::Order>`.
fn without_modules(name: &str) -> String {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut parts: Vec<_> = name.split("::").collect();
    let last = parts.pop();
    parts
        .into_iter()
        .map(|part| part.trim_end_matches(is_in_name))
        .chain(last)
        .collect()
}
