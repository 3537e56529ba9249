use std::ops::Deref;
use std::panic::resume_unwind;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use crate::error::{Outcome, Result};
use crate::runtime::Runtime;
use crate::system::{self, ActorSystem};

/// A system that is served on a thread of its own, which leaves signals alone.
///
/// Actors need not be `Send`, so they never change threads: the set-up function runs on the new
/// one, and passes back what the caller needs. Dropping the server [closes](Self::close) it, and
/// panics with any error.
///
/// ```
/// use actium::{FiberRuntime, Request, from_fn};
///
/// struct Double(u32);
///
/// impl Request for Double {
///     type Reply = u32;
/// }
///
/// let (server, doubler) = FiberRuntime::serve_in_thread("maths", |system| {
///     Ok(system.spawn(from_fn(|ctx, Double(n)| Ok(ctx.reply(2 * n)?)))?)
/// })?;
/// assert_eq!(doubler.ask(Double(21))?.result()?, 42);
/// server.close()?;
/// # actium::Outcome::Ok(())
/// ```
#[derive(Debug)]
#[must_use = "dropping it shuts the system down"]
pub struct Server {
    runtime: Runtime,
    thread: Option<JoinHandle<Outcome>>,
}

impl Server {
    pub(crate) fn start<R: Deref<Target = Runtime>, T: Send + 'static>(
        name: &str,
        make_runtime: impl FnOnce() -> Result<R> + Send + 'static,
        set_up: impl FnOnce(&ActorSystem) -> Outcome<T> + Send + 'static,
    ) -> Outcome<(Self, T)> {
        let (ready, readiness) = mpsc::channel();
        let name = name.to_owned();
        let builder = thread::Builder::new().name(name.replace('\0', " "));
        let thread = builder.spawn(move || {
            let runtime = make_runtime()?;
            let system = ActorSystem::new(name, &runtime)?;
            // An adopted runtime serves without taking over SIGINT and SIGTERM.
            let raw = runtime.home()?.raw;
            raw.disown().and_then(|_| raw.adopt())?;
            let made = set_up(&system)?;
            ready
                .send((*runtime, made))
                .map_err(|_| "the caller has gone")?;
            let served = runtime.serve();
            Ok(served.and(system.close())?)
        })?;
        match readiness.recv() {
            Ok((runtime, made)) => {
                let thread = Some(thread);
                Ok((Self { runtime, thread }, made))
            }
            Err(gone) => Err(join(thread).err().unwrap_or_else(|| gone.into())),
        }
    }

    /// The runtime, which this thread may ask to [shut down](Runtime::shutdown_within).
    pub fn runtime(&self) -> Runtime {
        self.runtime
    }

    /// Shuts the system down, waits for its thread, and returns the [`Error`](crate::Error) that it
    /// ended with.
    pub fn close(mut self) -> Outcome {
        self.end()
    }

    fn end(&mut self) -> Outcome {
        let Some(thread) = self.thread.take() else {
            return Ok(());
        };
        (self.runtime.shutdown().map(|()| true)).or_else(Runtime::ended_by_close)?;
        if thread.thread().id() == thread::current().id() {
            return Ok(());
        }
        join(thread)
    }
}

fn join(thread: JoinHandle<Outcome>) -> Outcome {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Err(error) = self.end() {
            system::raise_on_drop(&*error);
        }
    }
}
