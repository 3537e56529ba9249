//! A runtime as a future for tokio to drive.

use std::io;
use std::time::Duration;

use actium_sys as sys;
use tokio::io::Interest;
use tokio::io::unix::AsyncFd;
use tokio::task::{coop, yield_now};

use crate::embedding::{Goal, Progress};
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::Runtime;
use crate::system::ActorSystem;

/// These need the feature `tokio`. Handlers then run inside tokio, and can await its I/O, timers
/// and channels. The futures are not `Send`: await them in `main`, in `block_on` or on a `LocalSet`,
/// one at a time. Dropping one only pauses the system.
impl Runtime {
    /// [`serve`](Self::serve) without blocking the thread. It leaves signals alone.
    ///
    /// ```
    /// use actium::{ActorSystem, FiberRuntime, Outcome, Request, from_async_fn};
    ///
    /// struct Ping;
    ///
    /// impl Request for Ping {
    ///     type Reply = &'static str;
    /// }
    ///
    /// #[tokio::main]
    /// async fn main() -> Outcome {
    ///     let runtime = FiberRuntime::new()?;
    ///     let system = ActorSystem::new("inside", &runtime)?;
    ///     let actor = system.spawn(from_async_fn(async |ctx, Ping| {
    ///         tokio::time::sleep(std::time::Duration::from_millis(1)).await;
    ///         Ok(ctx.reply("pong")?)
    ///     }))?;
    ///
    ///     let handle = runtime.handle();
    ///     let asker = tokio::spawn(async move {
    ///         let answer = actor.ask(Ping)?.await;
    ///         handle.shutdown()?;
    ///         answer
    ///     });
    ///     runtime.serve_async().await?;
    ///     assert_eq!(asker.await??, "pong");
    ///     Ok(())
    /// }
    /// ```
    pub async fn serve_async(self) -> Result<()> {
        self.drive(Goal::Serve).await
    }

    /// [`run`](Self::run) without blocking the thread. On the step runtime, time stands still while
    /// a handler waits for tokio.
    pub async fn run_async(self) -> Result<()> {
        self.drive(Goal::Run).await
    }

    /// [`run_for`](Self::run_for) without blocking the thread.
    pub async fn run_for_async(self, duration: Duration) -> Result<()> {
        let end = self.clock().elapsed()?.saturating_add(duration);
        self.drive(Goal::RunUntil(end)).await
    }

    async fn drive(self, goal: Goal) -> Result<()> {
        // SAFETY: an embedding keeps its one descriptor open.
        let watched = unsafe { AsyncFd::register_with_interest(self.embed()?, Interest::READABLE) };
        let watched = watched.map_err(|error| refused(error.into()))?;
        loop {
            match watched.get_ref().poll(goal)? {
                // Readiness is cleared before the next poll, so that none after it is missed.
                Progress::Wait => watched.readable().await.map_err(refused)?.clear_ready(),
                Progress::Again => yield_now().await,
                Progress::Done => return Ok(()),
            }
        }
    }
}

impl ActorSystem {
    /// [`close`](Self::close) without blocking the thread, so that handlers and stop hooks that
    /// await tokio can finish. It needs the feature `tokio`.
    pub async fn close_async(self) -> Result<()> {
        let closed = self.runtime().drive(Goal::Close).await;
        closed.and(self.close())
    }
}

fn refused(error: io::Error) -> Error {
    let message = match error.kind() {
        io::ErrorKind::AlreadyExists => "tokio is already driving this runtime".into(),
        _ => format!("tokio cannot watch the runtime: {error}"),
    };
    Error::new(ErrorKind::System, message).with_errno(|| error.raw_os_error().unwrap_or(0).into())
}

/// All handlers share the budget of the one task that polls them. When it is spent, tokio's futures
/// only wake themselves until that task has yielded, so the rest of the poll would be wasted.
pub(crate) fn end_poll_if_out_of_budget(runtime: Runtime) {
    let polled = runtime.at_home().filter(|home| home.is_polled.get());
    if let Some(home) = polled.filter(|_| !coop::has_budget_remaining()) {
        // SAFETY: the runtime is held.
        unsafe { sys::actium_interrupt(home.raw.0) };
    }
}
