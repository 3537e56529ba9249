use std::fmt;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};
use std::time::Duration;

use actium_sys as sys;

use crate::duration::nanoseconds_or_never;
use crate::error::{ErrorKind, Result};
use crate::home::Share;
use crate::runtime::Runtime;

/// Which call a series of [polls](Embedding::poll) stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// [`Runtime::run`].
    Run,
    /// [`Runtime::run_for`], up to this [time on the clock](crate::Clock::elapsed).
    RunUntil(Duration),
    /// [`Runtime::serve`], with signals left alone.
    Serve,
    /// [`ActorSystem::close`](crate::ActorSystem::close).
    Close,
}

/// What to do after a [poll](Embedding::poll).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Progress {
    /// Poll again when the descriptor is readable.
    Wait,
    /// Poll again soon, whether it is or not.
    Again,
    /// The goal has been reached.
    Done,
}

/// A runtime for another event loop to drive: one descriptor to watch, and one call to make. Do not
/// read the descriptor. For tokio, the feature `tokio` does all this.
///
/// ```
/// use actium::{FiberRuntime, Goal, Progress};
/// use std::os::fd::AsRawFd;
///
/// let runtime = FiberRuntime::new()?;
/// let nap = runtime.sleep(std::time::Duration::from_millis(1));
/// let embedding = runtime.embed()?;
/// let mut watch = libc::pollfd { fd: embedding.as_raw_fd(), events: libc::POLLIN, revents: 0 };
/// loop {
///     match embedding.poll(Goal::Run)? {
///         Progress::Wait => assert_eq!(unsafe { libc::poll(&mut watch, 1, -1) }, 1),
///         Progress::Again => (),
///         Progress::Done => break,
///     }
/// }
/// assert!(nap.done());
/// # actium::Outcome::Ok(())
/// ```
pub struct Embedding {
    /// It keeps the descriptor open.
    home: Share,
    descriptor: RawFd,
}

impl Runtime {
    /// Prepares the runtime to be driven by another event loop on its thread.
    pub fn embed(&self) -> Result<Embedding> {
        let home = self.home()?;
        let descriptor = home.raw.embed(0)? as RawFd;
        home.is_embedded.set(true);
        Ok(Embedding { home, descriptor })
    }
}

impl Embedding {
    /// Runs what is ready, for about a millisecond at most, and never blocks. An error is the one
    /// that the goal's call would have ended with.
    pub fn poll(&self, goal: Goal) -> Result<Progress> {
        let (goal, until) = match goal {
            Goal::Run => (sys::ACTIUM_GOAL_RUN, None),
            Goal::RunUntil(time) => (sys::ACTIUM_GOAL_SERVE, Some(time)),
            Goal::Serve => (sys::ACTIUM_GOAL_SERVE, None),
            Goal::Close => (sys::ACTIUM_GOAL_CLOSE, None),
        };
        let was_polled = self.home.is_polled.replace(true);
        let progress = self.home.raw.poll(goal.into(), nanoseconds_or_never(until));
        self.home.is_polled.set(was_polled);
        match progress.map(|progress| progress as u32) {
            Ok(sys::ACTIUM_POLL_WAIT) => Ok(Progress::Wait),
            Ok(sys::ACTIUM_POLL_DONE) => Ok(Progress::Done),
            // Only the binding interrupts, and only to let the host's loop have a turn.
            Err(error) if error.kind() != ErrorKind::Cancelled => Err(error),
            _ => Ok(Progress::Again),
        }
    }
}

impl AsRawFd for Embedding {
    fn as_raw_fd(&self) -> RawFd {
        self.descriptor
    }
}

impl AsFd for Embedding {
    fn as_fd(&self) -> BorrowedFd<'_> {
        // SAFETY: it is open until the runtime is destroyed, which the share prevents.
        unsafe { BorrowedFd::borrow_raw(self.descriptor) }
    }
}

impl fmt::Debug for Embedding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Embedding").field(&self.descriptor).finish()
    }
}
