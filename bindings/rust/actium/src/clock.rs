use std::ops::Deref;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::duration::nanoseconds;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::Runtime;

/// A runtime's time: virtual on the step runtime, and real on the others.
#[derive(Clone, Copy, Debug)]
pub struct Clock(pub(crate) Runtime);

impl Clock {
    /// The date. On the step runtime it starts at 2026-01-01T00:00:00Z.
    pub fn now(self) -> Result<SystemTime> {
        let date = self.0.home()?.raw.date()?;
        let distance = Duration::from_nanos(date.unsigned_abs());
        Ok(if date < 0 {
            UNIX_EPOCH - distance
        } else {
            UNIX_EPOCH + distance
        })
    }

    /// The monotonic time that timers run on, which starts at zero.
    pub fn elapsed(self) -> Result<Duration> {
        Ok(Duration::from_nanos(self.0.home()?.raw.now()? as u64))
    }
}

/// The clock of a step runtime, which moves only when told.
#[derive(Clone, Copy, Debug)]
pub struct StepClock(pub(crate) Clock);

impl StepClock {
    /// Moves time and fires nothing. What is overdue fires at the next
    /// [`advance_time`](crate::StepRuntime::advance_time).
    pub fn advance(self, duration: Duration) -> Result<()> {
        let home = self.0.0.home()?;
        home.raw.clock_advance(nanoseconds(duration)).map(drop)
    }

    /// Changes the date, and moves no timer.
    pub fn set(self, date: SystemTime) -> Result<()> {
        let since_epoch = match date.duration_since(UNIX_EPOCH) {
            Ok(after) => after.as_nanos() as i128,
            Err(before) => -(before.duration().as_nanos() as i128),
        };
        let since_epoch = since_epoch.try_into().map_err(|_| {
            let message = "the date is out of range: it must be between the years 1678 and 2261";
            Error::new(ErrorKind::InvalidArgument, message)
        })?;
        self.0.0.home()?.raw.clock_set(since_epoch).map(drop)
    }
}

impl Deref for StepClock {
    type Target = Clock;

    fn deref(&self) -> &Clock {
        &self.0
    }
}
