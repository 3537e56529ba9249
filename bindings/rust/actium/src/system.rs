use std::error::Error as StdError;
use std::ops::Deref;
use std::{fmt, thread};

use crate::behavior::{Behavior, MessageOf};
use crate::error::{Error, ErrorKind, Result};
use crate::home::Share;
use crate::options::Options;
use crate::record;
use crate::reference::{ActorRef, AnyRef};
use crate::runtime::Runtime;

/// The tree of actors on one runtime. Its methods are those of [`SystemHandle`].
///
/// Dropping it [closes](Self::close) it. No failure is swallowed, so if closing gives an error, the
/// drop panics with it: call `close` to handle that instead.
///
/// ```
/// use actium::{ActorSystem, FiberRuntime, from_fn};
///
/// let runtime = FiberRuntime::new()?;
/// let system = ActorSystem::new("hello", &runtime)?;
/// let greeter = from_fn(|_, name: &str| Ok(println!("hello, {name}")));
/// let greeter = system.spawn_with(greeter, "greeter")?;
/// assert_eq!(greeter.path()?, "/user/greeter");
/// greeter.tell("world")?;
/// system.close()?;
/// # actium::Outcome::Ok(())
/// ```
pub struct ActorSystem {
    name: String,
    handle: SystemHandle,
    /// Until it is closed.
    share: Option<Share>,
}

impl ActorSystem {
    /// Makes the system of a runtime, which has only one, and keeps that runtime alive.
    pub fn new(name: impl Into<String>, runtime: &Runtime) -> Result<Self> {
        let share = runtime.home()?;
        if share.has_system.replace(true) {
            let message = "the runtime already has a system: make another runtime for this one";
            return Err(Error::new(ErrorKind::InvalidState, message));
        }
        Ok(Self {
            name: name.into(),
            handle: SystemHandle(*runtime),
            share: Some(share),
        })
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Shuts down and runs that to its end. On the step runtime it only stops the actors.
    ///
    /// It returns the first failure that no run has returned. Inside a turn, where nothing can be
    /// run, it only begins the shutdown.
    pub fn close(mut self) -> Result<()> {
        self.end()
    }

    fn end(&mut self) -> Result<()> {
        let Some(share) = self.share.take() else {
            return Ok(());
        };
        match share.raw.close() {
            Err(error) if error.kind() == ErrorKind::InvalidState => share.runtime.shutdown(),
            closed => closed.map(drop),
        }
    }
}

impl Drop for ActorSystem {
    fn drop(&mut self) {
        if let Err(error) = self.end() {
            raise_on_drop(&error);
        }
    }
}

/// A failure has been logged already, so it need not add to a panic, which would abort.
pub(crate) fn raise_on_drop(error: &(dyn StdError + 'static)) {
    let is_harmless = |it: &Error| matches!(it.kind(), ErrorKind::Forked | ErrorKind::Closed);
    if !thread::panicking() && !error.downcast_ref().is_some_and(is_harmless) {
        panic!("the actor system ended with an error that nobody read: {error}");
    }
}

impl Deref for ActorSystem {
    type Target = SystemHandle;

    fn deref(&self) -> &SystemHandle {
        &self.handle
    }
}

impl fmt::Debug for ActorSystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ActorSystem").field(&self.name).finish()
    }
}

/// What an [`ActorSystem`] can do, as a `Copy` handle that does not keep it open, made to be moved
/// into tasks and callbacks. It is for the runtime's own thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SystemHandle(pub(crate) Runtime);

impl SystemHandle {
    /// A copy, for a task or a callback.
    pub fn handle(&self) -> SystemHandle {
        *self
    }

    /// The system's runtime.
    pub fn runtime(&self) -> Runtime {
        self.0
    }

    /// Starts a top-level actor with a generated name.
    ///
    /// Its start hook runs inside this call. If that fails before it first waits, the error is
    /// [`ErrorKind::Failed`], and nothing remains.
    #[inline]
    pub fn spawn<B: Behavior>(&self, behavior: B) -> Result<ActorRef<MessageOf<B>>> {
        self.spawn_with(behavior, Options::new())
    }

    /// Starts a top-level actor with a name, or with [`Options`].
    #[inline]
    pub fn spawn_with<'a, B: Behavior>(
        &self,
        behavior: B,
        options: impl Into<Options<'a>>,
    ) -> Result<ActorRef<MessageOf<B>>> {
        record::spawn(&*self.0.home()?, 0, behavior, &options.into())
    }

    /// Stops an actor, its children first. Its queued mail becomes dead letters, and a suspended
    /// handler is dropped. Stopping twice is harmless.
    pub fn stop(&self, actor: impl Into<AnyRef>) -> Result<()> {
        let actor = actor.into().handle_in(self.0)?;
        self.0.home()?.raw.stop(actor).map(drop)
    }

    /// Makes an actor refuse new mail, handle what is queued, and then stop.
    pub fn stop_after_drain(&self, actor: impl Into<AnyRef>) -> Result<()> {
        let actor = actor.into().handle_in(self.0)?;
        self.0.home()?.raw.stop_after_drain(actor).map(drop)
    }
}
