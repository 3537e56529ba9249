//! The library's log lines, passed to the `log` crate.

use std::error::Error as _;
use std::iter::successors;

use actium_sys as sys;
use log::{Level, LevelFilter};

use crate::callback::{Callback, Progress};
use crate::error::{Error, Outcome};
use crate::raw::Raw;

pub(crate) struct Logger;

impl Callback for Logger {
    unsafe fn call(_: Raw, event: &sys::actium_event) -> Outcome<Progress> {
        let level = match event.detail as u32 {
            sys::ACTIUM_LEVEL_WARNING => Level::Warn,
            _ => Level::Error,
        };
        // SAFETY: the event is the library's, and this is its callback.
        let error = unsafe { Error::from_event(sys::ACTIUM_USER_ERROR.into(), event) };
        report(level, &error);
        Ok(Progress::Done)
    }
}

pub(crate) fn report(level: Level, error: &Error) {
    // The line already has the text of the first cause.
    let causes = successors(error.source(), |&cause| cause.source()).skip(1);
    let line = causes.fold(error.to_string(), |line, cause| {
        format!("{line}\n  caused by: {cause}")
    });
    if log::max_level() == LevelFilter::Off {
        // A program with no logger would otherwise restart its actors in silence.
        eprintln!("actium: {line}");
    } else {
        log::log!(target: "actium", level, "{line}");
    }
}
