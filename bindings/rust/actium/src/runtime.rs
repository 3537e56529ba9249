use std::num::NonZeroU64;
use std::os::fd::{AsFd, AsRawFd};
use std::time::Duration;

use crate::clock::Clock;
use crate::duration::{PATIENCE, nanoseconds};
use crate::error::{Error, ErrorKind, Result};
use crate::future::Future;
use crate::raw::Raw;

/// What all runtimes can do. [`StepRuntime`](crate::StepRuntime),
/// [`FiberRuntime`](crate::FiberRuntime) and `ReactorRuntime` own a runtime and dereference to this,
/// so a function that takes `&Runtime` runs on all three.
///
/// It is itself a `Copy` [handle](Self::handle) that does not keep the runtime alive, made to be
/// moved into tasks and callbacks. A runtime belongs to the thread that made it. On other threads
/// every method but the two for shutting down gives [`ErrorKind::WrongThread`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Runtime(pub(crate) NonZeroU64);

impl Runtime {
    /// A copy, for a task, a callback or another thread.
    pub fn handle(&self) -> Runtime {
        *self
    }

    /// Runs until no mail, timer, task or I/O is left. Idle actors stay alive.
    ///
    /// It ends with the error of a failure that nobody read, or with [`ErrorKind::Deadlock`] if
    /// what is left waits in vain. The step runtime jumps from one deadline to the next.
    pub fn run(&self) -> Result<()> {
        self.home()?.raw.run().map(drop)
    }

    /// Runs for this long.
    pub fn run_for(&self, duration: Duration) -> Result<()> {
        self.home()?.raw.run_for(nanoseconds(duration)).map(drop)
    }

    /// Runs until a [shutdown](Self::shutdown) is complete. SIGINT and SIGTERM start one.
    pub fn serve(&self) -> Result<()> {
        self.home()?.raw.serve().map(drop)
    }

    /// Begins a graceful shutdown with a deadline of 5 s. Any thread may call it.
    pub fn shutdown(&self) -> Result<()> {
        self.shutdown_within(PATIENCE)
    }

    /// Begins a graceful shutdown, which a run completes. Any thread may call it.
    ///
    /// Timers are cancelled, and new mail from outside is refused. Queued work goes on until it is
    /// done or until `deadline`. Then tasks are cancelled and actors stop, with as long again.
    pub fn shutdown_within(&self, deadline: Duration) -> Result<()> {
        self.call(|raw| raw.shutdown(nanoseconds(deadline)))
            .map(drop)
    }

    /// The runtime's clock.
    pub fn clock(&self) -> Clock {
        Clock(*self)
    }

    /// How many messages and signals are queued in all mailboxes, not counting stashes.
    pub fn pending_message_count(&self) -> Result<usize> {
        Ok(self.home()?.raw.pending_message_count()? as usize)
    }

    /// Whether no turn is ready.
    pub fn is_idle(&self) -> Result<bool> {
        Ok(self.home()?.raw.is_idle()? == 1)
    }

    /// Settles after this long. On the step runtime that is at once, unless it has
    /// [`timed_sleep`](crate::StepConfig::with_timed_sleep).
    #[must_use = "it waits only when awaited"]
    pub fn sleep(&self, duration: Duration) -> Future<()> {
        self.wait(|raw| raw.sleep(nanoseconds(duration)))
    }

    /// Settles when everything that is ready has had a turn.
    #[must_use = "it waits only when awaited"]
    pub fn yield_now(&self) -> Future<()> {
        self.wait(Raw::yield_now)
    }

    /// Settles when `source` can be read without blocking, or has hung up.
    ///
    /// ```
    /// use std::io::{Read, Write};
    /// use std::os::unix::net::UnixStream;
    ///
    /// let runtime = actium::FiberRuntime::new()?;
    /// let (handle, (mut near, mut far)) = (runtime.handle(), UnixStream::pair()?);
    /// let reader = runtime.spawn(async move {
    ///     handle.readable(&near).await?;
    ///     Ok(near.read(&mut [0; 16])?)
    /// })?;
    /// far.write_all(b"hello")?;
    /// runtime.run()?;
    /// assert_eq!(reader.result()?, 5);
    /// # actium::Outcome::Ok(())
    /// ```
    pub async fn readable(self, source: &impl AsFd) -> Result<()> {
        self.wait(|raw| raw.readable(source.as_fd().as_raw_fd()))
            .await
    }

    /// Settles when `sink` can be written without blocking, or has hung up.
    pub async fn writable(self, sink: &impl AsFd) -> Result<()> {
        self.wait(|raw| raw.writable(sink.as_fd().as_raw_fd()))
            .await
    }

    /// Settles at the next signal with this number, such as `libc::SIGHUP`. The runtime catches
    /// that signal from the first such call until it closes, and remembers one that comes while
    /// nobody waits.
    pub fn signal(&self, number: i32) -> Future<()> {
        self.wait(|raw| raw.signal(number))
    }

    pub(crate) fn wait(self, make: impl FnOnce(Raw) -> Result<i64>) -> Future<()> {
        Future::new(self, self.home().and_then(|home| make(home.raw)))
    }

    /// Cancels a timer or a future.
    #[inline]
    pub(crate) fn cancel(self, handle: i64) -> Result<bool> {
        let cancelled = self.call(|raw| raw.cancel(handle));
        cancelled.map(|it| it == 1).or_else(Self::ended_by_close)
    }

    /// Closing has ended every actor, timer and future, so a question about one has the answer no.
    pub(crate) fn ended_by_close(error: Error) -> Result<bool> {
        match error.kind() {
            ErrorKind::Closed => Ok(false),
            _ => Err(error),
        }
    }
}

/// Makes a struct whose field `share` owns a runtime dereference to it.
macro_rules! owns_runtime {
    ($owner:ident) => {
        impl std::ops::Deref for $owner {
            type Target = crate::Runtime;

            fn deref(&self) -> &crate::Runtime {
                &self.share.runtime
            }
        }

        impl std::fmt::Debug for $owner {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_tuple(stringify!($owner)).field(&self.0).finish()
            }
        }
    };
}

pub(crate) use owns_runtime;
