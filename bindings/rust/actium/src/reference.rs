use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::time::Duration;

use actium_sys as sys;

use crate::actor::Request;
use crate::duration::{PATIENCE, nanoseconds_or_never};
use crate::error::{Error, ErrorKind, Refused, Result};
use crate::future::Future;
use crate::message::Parcel;
use crate::runtime::Runtime;

/// The address of an actor with the messages `M`.
///
/// It is `Copy`, does not keep the actor alive, and stays safe after the actor or its runtime has
/// gone. If `M` is `Send`, other threads can tell, send and ask through it. Otherwise they cannot:
///
/// ```compile_fail,E0277
/// fn escape(actor: actium::ActorRef<std::rc::Rc<u8>>) {
///     std::thread::spawn(move || actor.tell(1.into()).is_ok());
/// }
/// ```
pub struct ActorRef<M> {
    actor: AnyRef,
    messages: PhantomData<*mut M>,
}

// SAFETY: all that another thread can do with it is to pass an `M` to the runtime's thread, and get
// back a reply, which is `Send`.
unsafe impl<M: Send> Send for ActorRef<M> {}
// SAFETY: as above, since it is `Copy`.
unsafe impl<M: Send> Sync for ActorRef<M> {}

impl<M: 'static> ActorRef<M> {
    #[inline]
    pub(crate) fn new(actor: AnyRef) -> Self {
        let messages = PhantomData;
        Self { actor, messages }
    }

    /// Queues a message. It never runs a handler and never waits.
    ///
    /// A full mailbox gives the message back. Mail to a stopped actor is accepted, as a dead
    /// letter. From another thread mail waits for room, and is refused once 65,536 are waiting.
    #[inline]
    pub fn tell(self, message: M) -> Result<(), Refused<M>> {
        self.actor.deliver(message)
    }

    /// Like [`tell`](Self::tell), for when no room is no surprise: it spares building the reason.
    #[inline]
    pub fn try_tell(self, message: M) -> Result<(), M> {
        let AnyRef { runtime, handle } = self.actor;
        let parcel = Parcel::new(message);
        match runtime.call(|raw| parcel.try_tell(raw, handle)) {
            Ok(1) => Ok(()),
            _ => Err(parcel.open()),
        }
    }

    /// Queues a message once there is room for it, in turn with other waiting senders.
    ///
    /// The future fails if the actor stops first. Cancelling it withdraws the message, while
    /// dropping it does not.
    #[must_use = "awaiting it is what gives backpressure"]
    pub fn send(self, message: M) -> Future<()> {
        let AnyRef { runtime, handle } = self.actor;
        let sent = Parcel::offer(message, |it| runtime.call(|raw| it.send(raw, handle)));
        Future::on_any_thread(runtime, sent.map_err(Error::from))
    }

    /// Queues a message, and gives a future for the reply, which times out after 5 s.
    ///
    /// The future fails at once if the message becomes a dead letter, or its handler fails.
    #[inline]
    pub fn ask(self, message: M) -> Result<Future<M::Reply>, Refused<M>>
    where
        M: Request,
    {
        self.ask_within(message, PATIENCE)
    }

    /// Like [`ask`](Self::ask), with another timeout, or with `None`.
    #[inline]
    pub fn ask_within(
        self,
        message: M,
        timeout: impl Into<Option<Duration>>,
    ) -> Result<Future<M::Reply>, Refused<M>>
    where
        M: Request,
    {
        let AnyRef { runtime, handle } = self.actor;
        let timeout = nanoseconds_or_never(timeout.into());
        let ask = Parcel::offer(message, |parcel| {
            runtime.call(|raw| parcel.ask(raw, handle, timeout))
        })?;
        Ok(Future::on_any_thread(runtime, Ok(ask)))
    }

    /// See [`AnyRef::path`].
    pub fn path(self) -> Result<String> {
        self.actor.path()
    }

    /// See [`AnyRef::is_alive`].
    pub fn is_alive(self) -> Result<bool> {
        self.actor.is_alive()
    }

    /// The same address without its message type.
    #[inline]
    pub fn erase(self) -> AnyRef {
        self.actor
    }
}

impl<M> Clone for ActorRef<M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M> Copy for ActorRef<M> {}

impl<M> PartialEq for ActorRef<M> {
    fn eq(&self, other: &Self) -> bool {
        self.actor == other.actor
    }
}

impl<M> Eq for ActorRef<M> {}

impl<M> PartialEq<AnyRef> for ActorRef<M> {
    fn eq(&self, other: &AnyRef) -> bool {
        self.actor == *other
    }
}

impl<M> PartialEq<ActorRef<M>> for AnyRef {
    fn eq(&self, other: &ActorRef<M>) -> bool {
        *self == other.actor
    }
}

impl<M> Hash for ActorRef<M> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.actor.hash(state);
    }
}

impl<M> fmt::Debug for ActorRef<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.actor.fmt(f)
    }
}

impl<M> From<ActorRef<M>> for AnyRef {
    fn from(reference: ActorRef<M>) -> Self {
        reference.actor
    }
}

/// The address of an actor whose message type is not known, such as a parent, or one in a signal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AnyRef {
    runtime: Runtime,
    handle: i64,
}

impl AnyRef {
    #[inline]
    pub(crate) fn new(runtime: Runtime, handle: i64) -> Self {
        Self { runtime, handle }
    }

    pub(crate) fn if_actor(runtime: Runtime, handle: i64) -> Option<Self> {
        // SAFETY: it only looks at the integer.
        (unsafe { sys::actium_is_actor(handle) } == 1).then_some(Self { runtime, handle })
    }

    /// The actor's place in the tree, such as `/user/orders/42`. The runtime remembers it for the
    /// living, and for the last 256 that stopped.
    pub fn path(self) -> Result<String> {
        self.runtime.home()?.raw.path(self.handle)
    }

    /// True until the actor's stop hook has finished. It is an error on another thread.
    pub fn is_alive(self) -> Result<bool> {
        let alive = (self.runtime.home()).and_then(|home| home.raw.is_alive(self.handle));
        alive.map(|it| it == 1).or_else(Runtime::ended_by_close)
    }

    /// Names the message type. If that is wrong, each message becomes a dead letter, as unhandled.
    pub fn typed<M: Send + 'static>(self) -> ActorRef<M> {
        ActorRef::new(self)
    }

    pub(crate) fn handle_in(self, runtime: Runtime) -> Result<i64> {
        if self.runtime == runtime {
            return Ok(self.handle);
        }
        let message = format!("{self:?} belongs to another runtime: tell, send or ask it instead");
        Err(Error::new(ErrorKind::InvalidArgument, message))
    }

    #[inline]
    fn deliver<M: 'static>(self, message: M) -> Result<(), Refused<M>> {
        let tell = |parcel: &Parcel<M>| self.runtime.call(|raw| parcel.tell(raw, self.handle));
        Parcel::offer(message, tell).map(drop)
    }
}

impl fmt::Debug for AnyRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path();
        write!(f, "ActorRef({})", path.as_deref().unwrap_or("?"))
    }
}

/// Whoever waits for a reply of the type `R`: an ask, or an actor that told.
pub struct Sender<R> {
    address: AnyRef,
    reply: PhantomData<fn(R)>,
}

impl<R: Send + 'static> Sender<R> {
    pub(crate) fn new(address: AnyRef) -> Self {
        let reply = PhantomData;
        Self { address, reply }
    }

    /// Answers the ask, or tells the actor. Any thread may do so.
    pub fn tell(self, reply: R) -> Result<(), Refused<R>> {
        self.address.deliver(reply)
    }

    /// The actor, unless the sender is an ask.
    pub fn actor(self) -> Option<AnyRef> {
        AnyRef::if_actor(self.address.runtime, self.address.handle)
    }
}

impl<R> Clone for Sender<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Sender<R> {}

impl<R: Send + 'static> fmt::Debug for Sender<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.actor() {
            Some(actor) => write!(f, "Sender({actor:?})"),
            None => f.write_str("Sender(an ask)"),
        }
    }
}
