//! The rules that depend on Rust. The rest are in the conformance suite.

mod allocation;
mod behavior;
mod blocking;
mod explorer;
mod future;
#[cfg(feature = "tokio")]
mod in_tokio;
mod lifetime;
mod logging;
mod message;
mod monitor;
mod panic;
mod probe;
mod process;
mod socket;
mod thread;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use actium::{
    ActorSystem, Options, Outcome, Request, Runtime, StepConfig, StepRuntime, Supervision,
    SystemHandle,
};

const SECOND: Duration = Duration::from_secs(1);

/// A step runtime whose sleeps take virtual time.
fn stepped() -> Outcome<(StepRuntime, ActorSystem)> {
    logging::capture();
    let runtime = StepRuntime::with_config(StepConfig::new().with_timed_sleep(true))?;
    let system = ActorSystem::new("test", &runtime)?;
    Ok((runtime, system))
}

/// Failures restart the actor, and do not fail the test.
fn supervised() -> Options<'static> {
    Options::new().supervision(Supervision::default())
}

/// A list that closures share with their test.
struct Seen<T>(Rc<RefCell<Vec<T>>>);

impl<T> Seen<T> {
    fn pair() -> (Self, Self) {
        let seen = Self(Rc::default());
        (seen.clone(), seen)
    }

    fn add(&self, item: T) -> Outcome {
        self.0.borrow_mut().push(item);
        Ok(())
    }

    fn take(&self) -> Vec<T> {
        self.0.take()
    }
}

impl<T> Clone for Seen<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Runs a closure when it is dropped.
struct OnDrop(Option<Box<dyn FnOnce()>>);

fn on_drop(action: impl FnOnce() + 'static) -> OnDrop {
    OnDrop(Some(Box::new(action)))
}

impl Drop for OnDrop {
    fn drop(&mut self) {
        self.0.take().unwrap()();
    }
}

/// Asks for its content back.
struct Echo<T>(T);

impl<T: Send + 'static> Request for Echo<T> {
    type Reply = T;
}

fn echo<T: Send + 'static>(system: &ActorSystem) -> Outcome<actium::ActorRef<Echo<T>>> {
    Ok(system.spawn(actium::from_fn(|ctx, Echo(value)| Ok(ctx.reply(value)?)))?)
}

/// Runs the test as a task on each runtime in turn.
fn on_every_runtime(
    test: impl AsyncFn(Runtime, SystemHandle) -> Outcome + Copy + 'static,
) -> Outcome {
    let play = |runtime: &Runtime| {
        let system = ActorSystem::new("test", runtime)?;
        let (runtime, handle) = (runtime.handle(), system.handle());
        let task = runtime.spawn(async move {
            let outcome = test(runtime, handle).await;
            runtime.shutdown()?;
            outcome
        })?;
        runtime.run()?;
        Outcome::Ok(task.result()?)
    };
    logging::capture();
    play(&*StepRuntime::with_config(
        StepConfig::new().with_timed_sleep(true),
    )?)?;
    #[cfg(feature = "reactor")]
    play(&*actium::ReactorRuntime::new()?)?;
    play(&*actium::FiberRuntime::new()?)
}
