use std::cell::RefCell;
use std::{fmt, io};

use actium::{Outcome, from_fn};
use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::{stepped, supervised};

thread_local! {
    pub static LINES: RefCell<Vec<(Level, String)>> = const { RefCell::new(Vec::new()) };
}

struct Capture;

impl Log for Capture {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        let line = format!("{}: {}", record.target(), record.args());
        LINES.with_borrow_mut(|lines| lines.push((record.level(), line)));
    }

    fn flush(&self) {}
}

/// Keeps each thread's log lines for its test.
pub fn capture() {
    if log::set_logger(&Capture).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}

#[derive(Debug)]
struct CannotSave(io::Error);

impl fmt::Display for CannotSave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("cannot\0save")
    }
}

impl std::error::Error for CannotSave {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&self.0)
    }
}

#[test]
fn a_failure_is_logged_with_its_causes_and_recorded_with_its_message() -> Outcome {
    let (runtime, system) = stepped()?;
    let saver = from_fn(|_, _: [u8; 20]| Err(CannotSave(io::Error::other("disk full")).into()));
    system.spawn_with(saver, supervised())?.tell([7; 20])?;
    runtime.drain()?;
    let line = "actium: /user/$1 failed: cannot save\n  caused by: disk full";
    assert_eq!(LINES.take(), [(Level::Error, line.into())]);
    let failure = &system.failures().recent()?[0];
    assert_eq!(failure.message(), Some([7_u8; 20]));
    assert!(failure.error.downcast_ref::<CannotSave>().is_some());
    Ok(())
}

#[test]
fn a_dead_letter_is_a_warning() -> Outcome {
    let (runtime, system) = stepped()?;
    system
        .spawn_with(from_fn(|ctx, ()| Ok(ctx.unhandled(())?)), "picky")?
        .tell(())?;
    runtime.drain()?;
    let [(Level::Warn, line)] = &LINES.take()[..] else {
        panic!("other lines were logged");
    };
    assert!(line.contains("dead letter for /user/picky"), "{line}");
    Ok(())
}
