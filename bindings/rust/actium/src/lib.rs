//! A fast, supervised actor system that can be tested under virtual time.
//!
//! ```
//! use actium::{ActorSystem, FiberRuntime, Outcome, Request, from_fn};
//!
//! struct Add(u64);
//!
//! impl Request for Add {
//!     type Reply = u64;
//! }
//!
//! fn main() -> Outcome {
//!     let runtime = FiberRuntime::new()?;
//!     let system = ActorSystem::new("sums", &runtime)?;
//!
//!     let mut total = 0;
//!     let adder = system.spawn(from_fn(move |ctx, Add(amount)| {
//!         total += amount;
//!         Ok(ctx.reply(total)?)
//!     }))?;
//!
//!     runtime.spawn(async move {
//!         adder.ask(Add(2))?.await?;
//!         assert_eq!(adder.ask(Add(3))?.await?, 5);
//!         Ok(())
//!     })?;
//!     Ok(runtime.run()?)
//! }
//! ```
//!
//! | to | see |
//! |---|---|
//! | write an actor | [`Actor`], [`AsyncActor`], [`from_fn`], [`Context`] |
//! | start and stop it | [`ActorSystem`], [`Options`], [`Mailbox`], [`Supervision`] |
//! | talk to it | [`ActorRef`], [`Request`], [`Future`] |
//! | test it | [`StepRuntime`], [`testing`], [`explore`] |
//! | run it | [`FiberRuntime`], `ReactorRuntime` with the feature `reactor`, [`Server`] |
//! | use tasks, timers and descriptors | [`Runtime`], [`Deferred`], [`all`], [`first`] |
//! | use the network | [`Listener`], [`Socket`], [`SocketEvent`] |
//! | live inside another event loop | `Runtime::serve_async` with the feature `tokio`, [`Embedding`] |
//! | see what went wrong | [`Error`], [`Failure`], [`DeadLetter`], [`Trace`], [`Snapshot`], [`Event`] |
//!
//! A runtime belongs to one thread, so actors, messages and tasks need not be `Send`. Failures and
//! dead letters are logged through the `log` crate with the target `actium`, or to standard error
//! while no logger is enabled.

pub mod testing;

mod actor;
mod behavior;
mod blocking;
mod callback;
mod clock;
mod combinator;
mod context;
mod dead_letter;
mod deferred;
mod delivery;
mod description;
mod duration;
mod embedding;
mod error;
mod event;
mod failure;
mod fiber;
mod frame;
mod future;
mod home;
#[cfg(feature = "tokio")]
mod in_tokio;
mod logging;
mod mail;
mod mailbox;
mod message;
mod observer;
mod options;
mod raw;
#[cfg(feature = "reactor")]
mod reactor;
mod record;
mod reference;
mod reminder;
mod report;
mod runtime;
mod server;
mod socket;
mod step;
mod subscription;
mod supervision;
mod system;
mod task;
mod timer;
mod waker;

pub use actor::{Actor, AsyncActor, Request, Signal};
pub use behavior::{Behavior, FromAsyncFn, FromFn, MessageOf, WithSignals, from_async_fn, from_fn};
pub use callback::Panic;
pub use clock::{Clock, StepClock};
pub use combinator::{all, first};
pub use context::Context;
pub use dead_letter::{DeadLetter, DeadLetters, Reason};
pub use deferred::Deferred;
pub use delivery::SocketEvent;
pub use embedding::{Embedding, Goal, Progress};
pub use error::{BoxError, Error, ErrorKind, Outcome, Refused, Result};
pub use event::{Event, EventKind};
pub use failure::{Failure, Failures};
pub use fiber::FiberRuntime;
pub use future::Future;
pub use mailbox::{Mailbox, Overflow};
pub use options::Options;
#[cfg(feature = "reactor")]
pub use reactor::{ReactorConfig, ReactorRuntime};
pub use reference::{ActorRef, AnyRef, Sender};
#[cfg(feature = "json")]
pub use report::SnapshotEntry;
pub use report::{Snapshot, Trace};
pub use runtime::Runtime;
pub use server::Server;
pub use socket::{Listener, Socket, SocketGuard};
pub use step::{StepConfig, StepRuntime};
pub use supervision::{Directive, Scope, Supervision};
pub use system::{ActorSystem, SystemHandle};
pub use testing::{explore, replay};
pub use timer::Timer;
