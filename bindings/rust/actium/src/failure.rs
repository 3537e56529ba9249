use std::fmt;

use actium_sys as sys;

use crate::error::{Error, Outcome, Result};
use crate::home::Home;
use crate::message::Bits;
use crate::observer::{Incident, Observe, Observer};
use crate::raw;
use crate::reference::AnyRef;
use crate::runtime::Runtime;
use crate::system::SystemHandle;

/// An error or panic of an actor, a task or a callback.
pub struct Failure {
    /// The actor, if it was one.
    pub actor: Option<AnyRef>,
    /// The actor's path, or what else failed, such as `task 3`.
    pub path: String,
    /// The error, whose [`cause`](Error::cause) is the user's own.
    pub error: Error,
    message: Option<Bits>,
}

impl Failure {
    /// A copy of the message that was being handled, if it is an `M` of up to 32 bytes.
    pub fn message<M: Copy + 'static>(&self) -> Option<M> {
        self.message.as_ref()?.get()
    }
}

impl Incident for Failure {
    const OBSERVE: Observe = sys::actium_on_failure;

    fn observer(home: &Home) -> &Observer<Self> {
        &home.on_failure
    }

    unsafe fn observed(runtime: Runtime, event: &sys::actium_event) -> Self {
        // SAFETY: the event is the library's, and all that it lends is copied.
        unsafe {
            Self {
                actor: AnyRef::if_actor(runtime, event.subject),
                path: raw::text(event.path),
                error: Error::from_event(sys::ACTIUM_USER_ERROR.into(), event),
                message: (event.detail == 1).then(|| Bits::new(&event.message)),
            }
        }
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Failure")
            .field("path", &self.path)
            .field("error", &self.error)
            .finish_non_exhaustive()
    }
}

/// A system's account of its failures.
#[derive(Clone, Copy, Debug)]
pub struct Failures(Runtime);

impl Failures {
    /// How many there have been.
    pub fn count(self) -> Result<u64> {
        Ok(self.0.home()?.raw.failure_count()? as u64)
    }

    /// The last 100, oldest first.
    pub fn recent(self) -> Result<Vec<Failure>> {
        let home = self.0.home()?;
        // SAFETY: each is read before the next is fetched.
        let read = |event| unsafe { Failure::observed(self.0, &event) };
        Ok(home.raw.records(sys::actium_failure_at).map(read).collect())
    }
}

impl SystemHandle {
    /// The count of failures, and the recent ones.
    pub fn failures(&self) -> Failures {
        Failures(self.0)
    }

    /// Shows every failure to `observer`, between turns, in place of any earlier one. Runs then no
    /// longer end with the failures that nobody read.
    ///
    /// ```
    /// let runtime = actium::FiberRuntime::new()?;
    /// let system = actium::ActorSystem::new("test", &runtime)?;
    /// system.on_failure(|failure| Ok(println!("{}: {}", failure.path, failure.error)))?;
    /// runtime.defer(|| Err("out of paper".into()))?;
    /// runtime.run()?;
    /// assert_eq!(system.failures().count()?, 1);
    /// # actium::Outcome::Ok(())
    /// ```
    pub fn on_failure(&self, observer: impl FnMut(&Failure) -> Outcome + 'static) -> Result<()> {
        Observer::set(self.0, observer)
    }
}
