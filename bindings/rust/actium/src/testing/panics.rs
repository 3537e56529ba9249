//! Shrinking repeats a panic hundreds of times. Meanwhile the panic hook, on that thread alone,
//! prints nothing and notes the place, which tells one bug from another.

use std::cell::Cell;
use std::sync::Once;
use std::{panic, thread};

thread_local! {
    static IS_QUIET: Cell<bool> = const { Cell::new(false) };
    static PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Where the panic that has just been caught happened, if that was noted.
pub(crate) fn take_panic_place() -> Option<String> {
    IS_QUIET.get().then(|| PLACE.take())?
}

pub(super) struct Quiet(bool);

impl Quiet {
    pub(super) fn begin() -> Self {
        static INSTALLED: Once = Once::new();
        if !thread::panicking() {
            INSTALLED.call_once(install);
        }
        Self(IS_QUIET.replace(true))
    }
}

impl Drop for Quiet {
    fn drop(&mut self) {
        IS_QUIET.set(self.0);
    }
}

fn install() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match IS_QUIET.get() {
        true => PLACE.set(panic.location().map(ToString::to_string)),
        false => earlier(panic),
    }));
}
