use std::future::ready;

use crate::context::Context;
use crate::error::{Error, Outcome};
use crate::reference::AnyRef;

/// State, and the handler that its messages go to, one at a time.
///
/// A method that returns an error or panics fails the actor, and its
/// [`Supervision`](crate::Supervision) decides what follows. To await, implement [`AsyncActor`]
/// instead.
///
/// ```
/// use actium::{Actor, ActorSystem, Context, Outcome, Request, StepRuntime};
///
/// enum Command {
///     Increment,
///     Get,
/// }
///
/// impl Request for Command {
///     type Reply = u32;
/// }
///
/// #[derive(Default)]
/// struct Counter(u32);
///
/// impl Actor for Counter {
///     type Message = Command;
///
///     fn receive(&mut self, ctx: &Context<Command>, command: Command) -> Outcome {
///         match command {
///             Command::Increment => self.0 += 1,
///             Command::Get => ctx.reply(self.0)?,
///         }
///         Ok(())
///     }
/// }
///
/// let runtime = StepRuntime::new()?;
/// let system = ActorSystem::new("test", &runtime)?;
/// let counter = system.spawn(Counter::default)?;
/// counter.tell(Command::Increment)?;
/// let answer = counter.ask(Command::Get)?;
/// runtime.drain()?;
/// assert_eq!(answer.result()?, 1);
/// # Outcome::Ok(())
/// ```
#[allow(unused_variables)]
pub trait Actor: 'static {
    /// What it can be told. Up to 32 bytes travel with no allocation.
    type Message: 'static;

    /// Handles one message.
    fn receive(&mut self, ctx: &Context<Self::Message>, message: Self::Message) -> Outcome;

    /// Runs on each fresh instance, before any mail. If the first start fails, so does `spawn`.
    fn on_start(&mut self, ctx: &Context<Self::Message>) -> Outcome {
        Ok(())
    }

    /// Handles one signal.
    fn on_signal(&mut self, ctx: &Context<Self::Message>, signal: Signal) -> Outcome {
        Ok(())
    }

    /// Runs once on each instance that started, at a stop or restart, after its children stopped.
    fn on_stop(&mut self, ctx: &Context<Self::Message>) -> Outcome {
        Ok(())
    }
}

/// An [`Actor`] whose methods may await. It takes no other mail while one is suspended.
///
/// Write the methods as `async fn`. They need not be `Send`, and allocate only when they really
/// wait. When the actor stops or restarts meanwhile, the future is dropped.
///
/// ```
/// use actium::{ActorSystem, AsyncActor, Context, FiberRuntime, Outcome};
/// use std::time::Duration;
///
/// struct Printer;
///
/// impl AsyncActor for Printer {
///     type Message = String;
///
///     async fn receive(&mut self, ctx: &Context<String>, line: String) -> Outcome {
///         ctx.runtime().sleep(Duration::from_millis(1)).await?;
///         println!("{line}");
///         Ok(())
///     }
/// }
///
/// let runtime = FiberRuntime::new()?;
/// let system = ActorSystem::new("office", &runtime)?;
/// system.spawn(|| Printer)?.tell("hello".into())?;
/// runtime.run()?;
/// # Outcome::Ok(())
/// ```
#[allow(unused_variables)]
pub trait AsyncActor: 'static {
    /// See [`Actor::Message`].
    type Message: 'static;

    /// False lets the futures run on the stack, where one that waits is a failure.
    #[doc(hidden)]
    const WAITS: bool = true;

    /// See [`Actor::receive`].
    fn receive(
        &mut self,
        ctx: &Context<Self::Message>,
        message: Self::Message,
    ) -> impl Future<Output = Outcome>;

    /// See [`Actor::on_start`]. Only a failure before its first wait fails `spawn`.
    fn on_start(&mut self, ctx: &Context<Self::Message>) -> impl Future<Output = Outcome> {
        async { Ok(()) }
    }

    /// See [`Actor::on_signal`].
    fn on_signal(
        &mut self,
        ctx: &Context<Self::Message>,
        signal: Signal,
    ) -> impl Future<Output = Outcome> {
        async { Ok(()) }
    }

    /// See [`Actor::on_stop`]. This is the place for clean-up that has to wait.
    fn on_stop(&mut self, ctx: &Context<Self::Message>) -> impl Future<Output = Outcome> {
        async { Ok(()) }
    }
}

impl<A: Actor> AsyncActor for A {
    type Message = A::Message;

    const WAITS: bool = false;

    #[inline]
    fn receive(
        &mut self,
        ctx: &Context<A::Message>,
        message: A::Message,
    ) -> impl Future<Output = Outcome> {
        ready(Actor::receive(self, ctx, message))
    }

    #[inline]
    fn on_start(&mut self, ctx: &Context<A::Message>) -> impl Future<Output = Outcome> {
        ready(Actor::on_start(self, ctx))
    }

    #[inline]
    fn on_signal(
        &mut self,
        ctx: &Context<A::Message>,
        signal: Signal,
    ) -> impl Future<Output = Outcome> {
        ready(Actor::on_signal(self, ctx, signal))
    }

    #[inline]
    fn on_stop(&mut self, ctx: &Context<A::Message>) -> impl Future<Output = Outcome> {
        ready(Actor::on_stop(self, ctx))
    }
}

/// A message that can be [asked](crate::ActorRef::ask) and [answered](Context::reply).
pub trait Request: 'static {
    /// The type of the answer. It is `Send`, as any thread may ask.
    type Reply: Send + 'static;
}

/// News from the system. It queues with an actor's mail, and takes no room there.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Signal {
    /// This instance is about to be replaced, because of this failure.
    PreRestart(Error),
    /// A [watched](Context::watch) actor has stopped.
    Terminated(AnyRef),
    /// This failure has stopped a child.
    ChildFailed(AnyRef, Error),
    /// No message came for the [receive timeout](Context::set_receive_timeout).
    ReceiveTimeout,
}
