use std::fmt;
use std::marker::PhantomData;
use std::ptr;

use crate::actor::{AsyncActor, Request};
use crate::behavior::{Behavior, MessageOf};
use crate::error::{Refused, Result};
use crate::message::Parcel;
use crate::options::Options;
use crate::raw::Raw;
use crate::record::{self, Seat};
use crate::reference::{ActorRef, AnyRef, Sender};
use crate::runtime::Runtime;
use crate::system::SystemHandle;

/// What an actor with the messages `M` can do in its handler and hooks.
#[repr(transparent)]
pub struct Context<M>(Seat, PhantomData<fn(M) -> M>);

impl<M: 'static> Context<M> {
    #[inline]
    pub(crate) fn of(seat: &Seat) -> &Self {
        // SAFETY: the context is transparent.
        unsafe { &*ptr::from_ref(seat).cast() }
    }

    #[inline]
    pub(crate) fn raw(&self) -> Raw {
        self.0.home().raw
    }

    #[inline]
    pub(crate) fn handle(&self) -> i64 {
        self.0.handle()
    }

    fn refer_to(&self, handle: i64) -> Option<AnyRef> {
        (handle != 0).then(|| AnyRef::new(self.runtime(), handle))
    }

    /// The runtime, for its clock, timers, tasks and sleeps.
    #[inline]
    pub fn runtime(&self) -> Runtime {
        self.0.home().runtime
    }

    /// The system, for top-level actors and dead letters.
    pub fn system(&self) -> SystemHandle {
        SystemHandle(self.runtime())
    }

    /// This actor.
    #[inline]
    pub fn self_ref(&self) -> ActorRef<M> {
        ActorRef::new(AnyRef::new(self.runtime(), self.handle()))
    }

    /// The parent, unless this actor is top-level.
    pub fn parent(&self) -> Result<Option<AnyRef>> {
        Ok(self.refer_to(self.raw().parent(self.handle())?))
    }

    /// The living children, oldest first.
    pub fn children(&self) -> Result<Vec<AnyRef>> {
        let children = self.raw().children(self.handle())?.into_iter();
        Ok(children.filter_map(|child| self.refer_to(child)).collect())
    }

    /// The living child that was given this name.
    pub fn child(&self, name: &str) -> Result<Option<AnyRef>> {
        Ok(self.refer_to(self.raw().child(self.handle(), name)?))
    }

    /// Who asked or told the message being handled. It can be kept and answered later, so an ask
    /// whose sender was read stays open when this actor stops.
    ///
    /// ```
    /// # use actium::{ActorSystem, Request, StepRuntime, from_fn};
    /// # let runtime = StepRuntime::new()?;
    /// # let system = ActorSystem::new("test", &runtime)?;
    /// struct Arrive;
    ///
    /// impl Request for Arrive {
    ///     type Reply = &'static str;
    /// }
    ///
    /// let mut waiting = None;
    /// let meeting = system.spawn(from_fn(move |ctx, Arrive| {
    ///     match waiting.take() {
    ///         None => waiting = ctx.sender()?,
    ///         Some(first) => {
    ///             first.tell("first")?;
    ///             ctx.reply("second")?;
    ///         }
    ///     }
    ///     Ok(())
    /// }))?;
    /// let (one, two) = (meeting.ask(Arrive)?, meeting.ask(Arrive)?);
    /// runtime.drain()?;
    /// assert_eq!((one.result()?, two.result()?), ("first", "second"));
    /// # actium::Outcome::Ok(())
    /// ```
    pub fn sender(&self) -> Result<Option<Sender<M::Reply>>>
    where
        M: Request,
    {
        let sender = self.refer_to(self.raw().sender(self.handle())?);
        Ok(sender.map(Sender::new))
    }

    /// Answers the message being handled. The first answer to an ask wins.
    ///
    /// An actor that told the message gets the answer as mail, which needs no room. An answer that
    /// is late, is for nobody, or is not of that actor's message type becomes a dead letter.
    #[inline]
    pub fn reply(&self, value: M::Reply) -> Result<()>
    where
        M: Request,
    {
        Parcel::offer(value, |parcel| parcel.reply(self.raw(), self.handle()))?;
        Ok(())
    }

    /// Tells `to` in the name of the sender, so that its reply goes there.
    pub fn forward<N: 'static>(&self, to: ActorRef<N>, message: N) -> Result<(), Refused<N>> {
        let forward = |parcel: &Parcel<N>| {
            let to = to.erase().handle_in(self.runtime())?;
            parcel.forward(self.raw(), self.handle(), to)
        };
        Parcel::offer(message, forward).map(drop)
    }

    /// Sets the message being handled aside, with its sender, until
    /// [`unstash_all`](Self::unstash_all).
    pub fn stash(&self, message: M) -> Result<(), Refused<M>> {
        Parcel::offer(message, |parcel| parcel.stash(self.raw(), self.handle())).map(drop)
    }

    /// Puts the stashed messages before all other mail, in their first order.
    pub fn unstash_all(&self) -> Result<()> {
        self.raw().unstash_all(self.handle()).map(drop)
    }

    /// Makes the message being handled a dead letter. If it was an ask, that fails at once.
    pub fn unhandled(&self, message: M) -> Result<()> {
        let parcel = Parcel::new(message);
        let left = parcel.unhandled(self.raw(), self.handle());
        // The library has no use for a signal, and answers 1.
        if !matches!(left, Ok(0)) {
            drop(parcel.open());
        }
        left.map(drop)
    }

    /// Gives messages to `handler` from the next one on, until a restart. Hooks and signals stay
    /// with the instance that was spawned. The plain word is a keyword in Rust.
    ///
    /// ```
    /// # use actium::{ActorSystem, StepRuntime, from_fn};
    /// # let runtime = StepRuntime::new()?;
    /// # let system = ActorSystem::new("test", &runtime)?;
    /// let door = system.spawn(from_fn(|ctx, word: &str| {
    ///     if word != "sesame" {
    ///         return Ok(ctx.stash(word)?);
    ///     }
    ///     ctx.r#become(from_fn(|_, guest| Ok(println!("welcome, {guest}"))))?;
    ///     Ok(ctx.unstash_all()?)
    /// }))?;
    /// door.tell("guest")?;
    /// door.tell("sesame")?;
    /// assert_eq!(runtime.drain()?, 3);
    /// # actium::Outcome::Ok(())
    /// ```
    pub fn r#become(&self, handler: impl AsyncActor<Message = M>) -> Result<()> {
        self.0.switch_to(handler)
    }

    /// Starts a child with a generated name. It stops before this actor does.
    #[inline]
    pub fn spawn<B: Behavior>(&self, behavior: B) -> Result<ActorRef<MessageOf<B>>> {
        self.spawn_with(behavior, Options::new())
    }

    /// Starts a child with a name, or with [`Options`].
    #[inline]
    pub fn spawn_with<'a, B: Behavior>(
        &self,
        behavior: B,
        options: impl Into<Options<'a>>,
    ) -> Result<ActorRef<MessageOf<B>>> {
        record::spawn(self.0.home(), self.handle(), behavior, &options.into())
    }

    /// Stops this actor when the handler has ended. Its queued mail becomes dead letters.
    #[inline]
    pub fn stop_self(&self) -> Result<()> {
        self.raw().stop(self.handle()).map(drop)
    }

    /// See [`ActorSystem::stop`](crate::SystemHandle::stop).
    pub fn stop(&self, actor: impl Into<AnyRef>) -> Result<()> {
        self.raw().stop(self.handle_of(actor)?).map(drop)
    }

    /// See [`ActorSystem::stop_after_drain`](crate::SystemHandle::stop_after_drain).
    pub fn stop_after_drain(&self, actor: impl Into<AnyRef>) -> Result<()> {
        (self.raw().stop_after_drain(self.handle_of(actor)?)).map(drop)
    }

    /// Asks for one [`Terminated`](crate::Signal::Terminated) when `actor` has stopped, or if it
    /// already has.
    pub fn watch(&self, actor: impl Into<AnyRef>) -> Result<()> {
        (self.raw().watch(self.handle(), self.handle_of(actor)?)).map(drop)
    }

    /// Ends a watch. No signal arrives, even if it is already queued.
    pub fn unwatch(&self, actor: impl Into<AnyRef>) -> Result<()> {
        (self.raw().unwatch(self.handle(), self.handle_of(actor)?)).map(drop)
    }

    fn handle_of(&self, actor: impl Into<AnyRef>) -> Result<i64> {
        actor.into().handle_in(self.runtime())
    }
}

impl<M: 'static> fmt::Debug for Context<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Context").field(&self.self_ref()).finish()
    }
}
