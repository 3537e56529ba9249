//! A kit for tests, and the search for bugs that hide in the order of turns.
//!
//! [`run`] plays a scenario once in the default order, [`explore`] in many, and [`replay`] in one
//! that was found. All give it a fresh step runtime, with timed sleeps and the reactor's mailbox
//! capacity, and close the system afterwards, so that an unexpected failure fails the test.
//!
//! ```
//! use actium::{from_fn, testing};
//! use std::time::Duration;
//!
//! testing::run(|_, system| {
//!     let probe = system.probe::<u32>()?;
//!     let output = probe.actor();
//!     let doubler = system.spawn(from_fn(move |_, n: u32| Ok(output.tell(2 * n)?)))?;
//!     doubler.tell(21)?;
//!     assert_eq!(probe.expect_message(Duration::from_secs(1))?, 42);
//!     Ok(probe.expect_silence(Duration::from_secs(3600))?)
//! })?;
//! # actium::Outcome::Ok(())
//! ```

mod explorer;
mod finding;
mod invariant;
mod panics;
mod probe;

use std::time::Duration;

pub use explorer::{Explorer, Faults, explore, replay};
pub use finding::{Exploration, ExplorationFailed, ExploreError, ScheduleMismatch};
pub(crate) use invariant::Invariants;
pub(crate) use panics::take_panic_place;
pub use probe::Probe;

use crate::duration::nanoseconds_or_never;
use crate::error::{Outcome, Result};
use crate::future::Future;
use crate::runtime::Runtime;
use crate::step::{StepConfig, StepRuntime};
use crate::system::ActorSystem;

/// Plays a scenario once, in the default order.
pub fn run(scenario: impl FnOnce(&StepRuntime, &ActorSystem) -> Outcome) -> Outcome {
    let config = StepConfig::new().with_timed_sleep(true);
    play(
        StepRuntime::with_config(config.with_default_mailbox_capacity(1_000))?,
        scenario,
    )
}

fn play(
    runtime: StepRuntime,
    scenario: impl FnOnce(&StepRuntime, &ActorSystem) -> Outcome,
) -> Outcome {
    let system = ActorSystem::new("test", &runtime)?;
    let outcome = scenario(&runtime, &system);
    let closed = system.close();
    outcome.and(closed.map_err(Into::into))
}

impl Runtime {
    /// Runs until the future has settled, or answers false when nothing is left to do or the time
    /// has run out. It leaves the result to be read.
    pub fn run_until<T: 'static>(
        &self,
        future: &Future<T>,
        timeout: impl Into<Option<Duration>>,
    ) -> Result<bool> {
        let (future, timeout) = (
            future.handle_in(*self)?,
            nanoseconds_or_never(timeout.into()),
        );
        Ok(self.home()?.raw.run_until(future, timeout)? == 1)
    }

    /// A number below `bound`. The explorer seeds and replays these, and a plain step runtime always
    /// gives the same ones. They are not fit for secrets.
    pub fn random(&self, bound: u32) -> Result<u32> {
        Ok(self.home()?.raw.random(bound.into())? as u32)
    }
}
