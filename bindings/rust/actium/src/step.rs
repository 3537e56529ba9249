use std::time::Duration;

use actium_sys as sys;

use crate::clock::{Clock, StepClock};
use crate::duration::nanoseconds;
use crate::error::Result;
use crate::home::Share;
use crate::mailbox::limit;
use crate::runtime::owns_runtime;

/// The settings of a [`StepRuntime`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct StepConfig {
    timed_sleep: bool,
    default_mailbox_capacity: Option<usize>,
}

impl StepConfig {
    /// Sleeps and yields return at once, and mailboxes have no limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a sleep wait on the virtual clock, and a yield end the turn.
    pub fn with_timed_sleep(mut self, timed_sleep: bool) -> Self {
        self.timed_sleep = timed_sleep;
        self
    }

    /// Limits mailboxes as the reactor does, so that an overflow shows in a test first.
    pub fn with_default_mailbox_capacity(mut self, capacity: usize) -> Self {
        self.default_mailbox_capacity = Some(capacity);
        self
    }
}

/// The runtime for tests: nothing runs until it is asked to, and time is virtual.
///
/// A failure of an actor that was given no supervision of its own, such as a failed assertion,
/// fails the test: the next run returns it, or else closing or dropping the system does.
///
/// ```
/// use actium::{ActorSystem, StepRuntime, from_fn};
/// use std::time::Duration;
///
/// let runtime = StepRuntime::new()?;
/// let system = ActorSystem::new("test", &runtime)?;
/// let alarm = system.spawn(from_fn(|_, ()| Ok(())))?;
/// runtime.schedule_once(Duration::from_secs(3600), move || Ok(alarm.tell(())?))?;
/// assert!(!runtime.step()?);
/// runtime.advance_time(Duration::from_secs(3600))?;
/// assert!(runtime.step()?);
/// # actium::Outcome::Ok(())
/// ```
///
/// A clone is one more owner of the same runtime.
#[derive(Clone)]
pub struct StepRuntime {
    pub(crate) share: Share,
}

owns_runtime!(StepRuntime);

impl StepRuntime {
    /// Makes one with the default settings.
    pub fn new() -> Result<Self> {
        Self::with_config(StepConfig::new())
    }

    /// Makes one with these settings.
    pub fn with_config(config: StepConfig) -> Result<Self> {
        let capacity = config.default_mailbox_capacity;
        let share = Share::create(sys::actium_runtime_options {
            kind: sys::ACTIUM_RUNTIME_STEP.into(),
            flags: if config.timed_sleep {
                sys::ACTIUM_TIMED_SLEEP.into()
            } else {
                0
            },
            default_mailbox_capacity: limit("default_mailbox_capacity", capacity)?,
            ..Default::default()
        })?;
        Ok(Self { share })
    }

    /// Runs one turn, of the earliest-created actor or task that is ready, or returns false.
    pub fn step(&self) -> Result<bool> {
        Ok(self.share.raw.step()? == 1)
    }

    /// Steps until idle, and returns the number of steps. After 10,000,000 it fails with
    /// [`Livelock`](crate::ErrorKind::Livelock), and names the busiest actors.
    pub fn drain(&self) -> Result<usize> {
        Ok(self.share.raw.drain(0)? as usize)
    }

    /// Like [`drain`](Self::drain), with another limit.
    pub fn drain_within(&self, max_steps: usize) -> Result<usize> {
        let max_steps = limit("max_steps", Some(max_steps.min(i64::MAX as usize)))?;
        Ok(self.share.raw.drain(max_steps)? as usize)
    }

    /// Moves time, and fires each timer at its deadline. It handles no mail.
    pub fn advance_time(&self, duration: Duration) -> Result<()> {
        self.share.raw.advance_time(nanoseconds(duration)).map(drop)
    }

    /// The virtual clock.
    pub fn clock(&self) -> StepClock {
        StepClock(Clock(self.handle()))
    }
}
