//! Sockets that deliver what they read to an actor, as mail.

use std::any::{Any, type_name};
use std::cell::RefCell;
use std::io;

use actium_sys as sys;

use crate::error::{Error, ErrorKind, Result};
use crate::home::Home;
use crate::raw;
use crate::reference::ActorRef;
use crate::socket::{Listener, Socket};

/// Mail from a socket. An actor gets it if its message type is this, or has `From` it.
///
/// This is the way for servers: the actor still gets its other mail, an idle connection holds no
/// future or buffer, and the socket is read only as fast as the actor takes its mail.
///
/// ```
/// use actium::{ActorSystem, SocketEvent, StepRuntime, from_async_fn, from_fn};
///
/// let runtime = StepRuntime::new()?;
/// let system = ActorSystem::new("echo", &runtime)?;
/// let connection = from_async_fn(async |ctx, event| match event {
///     SocketEvent::Data(socket, data) => Ok(socket.write(&data, None).await?),
///     _ => Ok(ctx.stop_self()?),
/// });
/// let server = system.spawn(from_fn(move |ctx, event| match event {
///     SocketEvent::Accepted(_, socket) => Ok(socket.deliver_to(ctx.spawn(connection.clone())?)?),
///     _ => Ok(()),
/// }))?;
/// runtime.listen("127.0.0.1:7")?.deliver_to(server)?;
///
/// let handle = runtime.handle();
/// let heard = runtime.spawn(async move {
///     let client = handle.connect("127.0.0.1:7", None).await?;
///     client.write(b"hello", None).await?;
///     Ok(client.read(1024, None).await?)
/// })?;
/// runtime.run()?;
/// assert_eq!(heard.result()?, b"hello");
/// # actium::Outcome::Ok(())
/// ```
#[derive(Debug)]
pub enum SocketEvent {
    /// Up to 64 KiB, cut wherever the network has cut it.
    Data(Socket, Vec<u8>),
    /// A new connection, which this actor owns.
    Accepted(Listener, Socket),
    /// The last mail of a connection or a listener, with the error if one ended it. If the peer has
    /// only finished writing, the handler can still write. The socket closes when the handler ends.
    Closed(Socket, Option<io::Error>),
}

impl Socket {
    /// Has `owner` own the socket, and get its data and then its closing as mail.
    pub fn deliver_to<M: From<SocketEvent> + 'static>(self, owner: ActorRef<M>) -> io::Result<()> {
        let (home, owner) = (self.runtime.home()?, owner.erase().handle_in(self.runtime)?);
        home.converters.learn::<M>();
        home.raw.deliver(self.handle, owner)?;
        Ok(())
    }
}

impl Listener {
    /// Has `owner` own the listener, and get its connections and then its closing as mail.
    pub fn deliver_to<M: From<SocketEvent> + 'static>(self, owner: ActorRef<M>) -> io::Result<()> {
        self.0.deliver_to(owner)
    }
}

type Converter<M> = fn(SocketEvent) -> M;

/// An actor's callback does not know that its message type has `From<SocketEvent>`, and
/// `deliver_to` does. So that leaves the function here, once for each type.
#[derive(Default)]
pub(crate) struct Converters(RefCell<Vec<Box<dyn Any>>>);

impl Converters {
    fn learn<M: From<SocketEvent> + 'static>(&self) {
        if self.find::<M>().is_none() {
            self.0.borrow_mut().push(Box::new(M::from as Converter<M>));
        }
    }

    fn find<M: 'static>(&self) -> Option<Converter<M>> {
        self.0
            .borrow()
            .iter()
            .find_map(|it| it.downcast_ref().copied())
    }
}

#[inline]
pub(crate) fn is_from_socket(event: &sys::actium_event) -> bool {
    matches!(
        event.type_ as u32,
        sys::ACTIUM_EVENT_DATA | sys::ACTIUM_EVENT_ACCEPTED | sys::ACTIUM_EVENT_CLOSED
    )
}

/// # Safety
/// The event is from a socket, and is being delivered.
#[inline(never)]
pub(crate) unsafe fn open<M: 'static>(home: &Home, event: &sys::actium_event) -> Result<M> {
    let Some(convert) = home.converters.find() else {
        let message = format!(
            "a socket delivers to it, and a {} is no SocketEvent",
            type_name::<M>()
        );
        return Err(Error::new(ErrorKind::WrongType, message));
    };
    let socket = Socket::new(home.runtime, event.subject);
    Ok(convert(match event.type_ as u32 {
        // SAFETY: the caller's promise.
        sys::ACTIUM_EVENT_DATA => SocketEvent::Data(socket, unsafe { raw::bytes(&event.message) }),
        sys::ACTIUM_EVENT_ACCEPTED => SocketEvent::Accepted(
            Listener(socket),
            Socket::new(home.runtime, event.message.value),
        ),
        _ => {
            let has_failed = event.detail == i64::from(sys::ACTIUM_SYSTEM_ERROR);
            let error =
                has_failed.then(|| io::Error::from_raw_os_error(event.message.value as i32));
            SocketEvent::Closed(socket, error)
        }
    }))
}
