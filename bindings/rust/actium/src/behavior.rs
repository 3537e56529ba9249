use std::fmt;
use std::marker::PhantomData;

use crate::actor::{Actor, AsyncActor, Signal};
use crate::context::Context;
use crate::error::Outcome;

/// What `spawn` takes: something that makes a fresh instance for each start and restart.
///
/// That is any function that returns an actor, such as `Counter::default` or
/// `move || Account::new(limit)`, or a closure in [`from_fn`] or [`from_async_fn`].
pub trait Behavior: 'static {
    /// What it makes.
    type Actor: AsyncActor;

    /// Makes one instance.
    fn instantiate(&mut self) -> Self::Actor;
}

/// The message type of a behaviour's actors.
pub type MessageOf<B> = <<B as Behavior>::Actor as AsyncActor>::Message;

impl<A: AsyncActor, F: FnMut() -> A + 'static> Behavior for F {
    type Actor = A;

    #[inline]
    fn instantiate(&mut self) -> A {
        self()
    }
}

/// Makes an actor of a closure. If that is `Clone` it is a [`Behavior`] too, and each start and
/// restart gets a fresh clone of what it captured.
///
/// ```
/// use actium::{ActorSystem, StepRuntime, from_fn};
///
/// let runtime = StepRuntime::new()?;
/// let system = ActorSystem::new("test", &runtime)?;
/// let mut total = 0;
/// let adder = system.spawn(from_fn(move |_, amount: u32| {
///     total += amount;
///     assert!(total <= 5);
///     Ok(())
/// }))?;
/// adder.tell(2)?;
/// adder.tell(3)?;
/// assert_eq!(runtime.drain()?, 2);
/// # actium::Outcome::Ok(())
/// ```
pub fn from_fn<M, F: FnMut(&Context<M>, M) -> Outcome>(handler: F) -> FromFn<M, F> {
    FromFn(handler, PhantomData)
}

/// Like [`from_fn`], for a closure that awaits.
///
/// ```
/// use actium::{ActorSystem, FiberRuntime, from_async_fn};
///
/// let runtime = FiberRuntime::new()?;
/// let system = ActorSystem::new("test", &runtime)?;
/// let sleeper = system.spawn(from_async_fn(async |ctx, duration| {
///     Ok(ctx.runtime().sleep(duration).await?)
/// }))?;
/// sleeper.tell(std::time::Duration::from_millis(1))?;
/// runtime.run()?;
/// # actium::Outcome::Ok(())
/// ```
pub fn from_async_fn<M, F: AsyncFnMut(&Context<M>, M) -> Outcome>(handler: F) -> FromAsyncFn<M, F> {
    FromAsyncFn(handler, PhantomData)
}

macro_rules! closure_behavior {
    ($name:ident, $maker:literal) => {
        #[doc = concat!("A closure as an actor: see [`", $maker, "`].")]
        pub struct $name<M, F>(F, PhantomData<fn(M)>);

        impl<M: From<Signal>, F> $name<M, F> {
            /// Gives the closure `Terminated`, `ChildFailed` and `ReceiveTimeout` as messages.
            pub fn with_signals(self) -> WithSignals<Self> {
                WithSignals(self)
            }
        }

        impl<M: 'static, F: Clone + 'static> Behavior for $name<M, F>
        where
            Self: AsyncActor,
        {
            type Actor = Self;

            fn instantiate(&mut self) -> Self {
                self.clone()
            }
        }

        impl<M, F: Clone> Clone for $name<M, F> {
            fn clone(&self) -> Self {
                Self(self.0.clone(), PhantomData)
            }
        }

        impl<M, F> fmt::Debug for $name<M, F> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

closure_behavior!(FromFn, "from_fn");
closure_behavior!(FromAsyncFn, "from_async_fn");

impl<M: 'static, F: FnMut(&Context<M>, M) -> Outcome + 'static> Actor for FromFn<M, F> {
    type Message = M;

    #[inline]
    fn receive(&mut self, ctx: &Context<M>, message: M) -> Outcome {
        (self.0)(ctx, message)
    }
}

impl<M: 'static, F: AsyncFnMut(&Context<M>, M) -> Outcome + 'static> AsyncActor
    for FromAsyncFn<M, F>
{
    type Message = M;

    #[inline]
    fn receive(&mut self, ctx: &Context<M>, message: M) -> impl Future<Output = Outcome> {
        (self.0)(ctx, message)
    }
}

/// A closure that also gets signals: see [`FromFn::with_signals`].
#[derive(Clone, Debug)]
pub struct WithSignals<A>(A);

impl<A: AsyncActor<Message: From<Signal>>> AsyncActor for WithSignals<A> {
    type Message = A::Message;

    const WAITS: bool = A::WAITS;

    #[inline]
    fn receive(
        &mut self,
        ctx: &Context<A::Message>,
        message: A::Message,
    ) -> impl Future<Output = Outcome> {
        self.0.receive(ctx, message)
    }

    async fn on_signal(&mut self, ctx: &Context<A::Message>, signal: Signal) -> Outcome {
        match signal {
            Signal::PreRestart(_) => Ok(()),
            signal => self.0.receive(ctx, signal.into()).await,
        }
    }
}

impl<B: Behavior<Actor: AsyncActor<Message: From<Signal>>>> Behavior for WithSignals<B> {
    type Actor = WithSignals<B::Actor>;

    fn instantiate(&mut self) -> Self::Actor {
        WithSignals(self.0.instantiate())
    }
}
