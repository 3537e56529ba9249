use std::io;
use std::marker::PhantomData;
use std::ops::Deref;
use std::time::Duration;

use actium_sys as sys;

use crate::duration::nanoseconds_or_never;
use crate::error::{ErrorKind, Result};
use crate::raw::{self, Raw};
use crate::reference::AnyRef;
use crate::runtime::Runtime;

impl Runtime {
    /// Listens on `127.0.0.1:80`, `[::1]:80`, `example.com:80` or `unix:/path`. Port 0 takes a free
    /// one. On the step runtime the network is in memory, and uses no port.
    pub fn listen(&self, address: &str) -> io::Result<Listener> {
        let (home, address) = (self.home()?, raw::name(address)?);
        // SAFETY: the library reads the string.
        let handle = unsafe { sys::actium_listen(home.raw.0, address.as_ptr()) };
        Ok(Listener(Socket::new(*self, home.raw.check(handle)?)))
    }

    /// Connects to an address such as [`listen`](Self::listen) takes.
    pub async fn connect(
        self,
        address: &str,
        timeout: impl Into<Option<Duration>>,
    ) -> io::Result<Socket> {
        let (address, timeout) = (raw::name(address)?, nanoseconds_or_never(timeout.into()));
        // SAFETY: the library reads the string.
        let connect = |raw: Raw| unsafe { sys::actium_connect(raw.0, address.as_ptr(), timeout) };
        let connecting = self.wait(|raw| raw.check(connect(raw)));
        Ok(Socket::new(self, connecting.integer().await?))
    }
}

/// A TCP or Unix connection, as a `Copy` handle, for the runtime's own thread.
///
/// A socket that an actor made belongs to that actor, and closes when it stops or restarts. Any
/// other stays open until it is [closed](Self::close), [given away](Self::give_to), or the system
/// closes. A task can tie it to a scope with [`close_on_drop`](Self::close_on_drop).
///
/// Either [`read`](Self::read) it, or have it [deliver](Self::deliver_to) to an actor.
///
/// ```
/// let runtime = actium::StepRuntime::new()?;
/// let (handle, listener) = (runtime.handle(), runtime.listen("127.0.0.1:80")?);
/// let heard = runtime.spawn(async move {
///     let client = handle.connect("127.0.0.1:80", None).await?.close_on_drop();
///     let server = listener.accept(None).await?.close_on_drop();
///     client.write(b"hello", None).await?;
///     Ok(server.read(1024, None).await?)
/// })?;
/// runtime.run()?;
/// assert_eq!(heard.result()?, b"hello");
/// # actium::Outcome::Ok(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Socket {
    pub(crate) runtime: Runtime,
    pub(crate) handle: i64,
}

impl Socket {
    pub(crate) fn new(runtime: Runtime, handle: i64) -> Self {
        Self { runtime, handle }
    }

    /// Waits for 1 to `most` bytes, and gives none once the peer has finished.
    ///
    /// A read that times out has taken nothing. One that is dropped, as the loser of a `select` is,
    /// may have taken bytes, and loses them: keep that future for the next round instead.
    pub async fn read(
        self,
        most: usize,
        timeout: impl Into<Option<Duration>>,
    ) -> io::Result<Vec<u8>> {
        let most = most.min(sys::ACTIUM_MAX_READ as usize) as i64;
        let timeout = nanoseconds_or_never(timeout.into());
        let reading = self
            .runtime
            .wait(|raw| raw.read(self.handle, most, timeout));
        Ok(reading.bytes().await?)
    }

    /// Takes all of `data`, or answers false and takes none while the peer is too far behind.
    pub fn try_write(self, data: &[u8]) -> io::Result<bool> {
        let (home, size) = (self.runtime.home()?, data.len() as i64);
        // SAFETY: the library reads that many bytes.
        match unsafe { sys::actium_try_write(home.raw.0, self.handle, data.as_ptr().cast(), size) }
        {
            sys::ACTIUM_SOCKET_FULL => Ok(false),
            status => Ok(home.raw.check(status).map(|_| true)?),
        }
    }

    /// Waits until all of `data` is taken. Writes go out in order, and one that times out has
    /// written nothing.
    pub async fn write(self, data: &[u8], timeout: impl Into<Option<Duration>>) -> io::Result<()> {
        if self.try_write(data)? {
            return Ok(());
        }
        let (size, timeout) = (data.len() as i64, nanoseconds_or_never(timeout.into()));
        let writing = self.runtime.wait(|raw| {
            // SAFETY: the library copies that many bytes.
            raw.check(unsafe {
                sys::actium_write(raw.0, self.handle, data.as_ptr().cast(), size, timeout)
            })
        });
        Ok(writing.await?)
    }

    /// Fails the reads and writes that wait. Bytes that were taken still go out. Closing twice is
    /// harmless.
    pub fn close(self) -> io::Result<()> {
        match self
            .runtime
            .home()
            .and_then(|home| home.raw.close_socket(self.handle))
        {
            Err(error) if error.kind() != ErrorKind::Closed => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// A guard that closes the socket when it is dropped, as when its task fails or is cancelled.
    pub fn close_on_drop(self) -> SocketGuard {
        SocketGuard(self, PhantomData)
    }

    /// Makes `owner` the actor with which the socket closes, and ends any delivery.
    pub fn give_to(self, owner: impl Into<AnyRef>) -> io::Result<()> {
        let owner = owner.into().handle_in(self.runtime)?;
        self.runtime.home()?.raw.own(self.handle, owner)?;
        Ok(())
    }

    /// This side's address.
    pub fn address(self) -> io::Result<String> {
        Ok(self.address_of(false)?)
    }

    /// The other side's address.
    pub fn peer_address(self) -> io::Result<String> {
        Ok(self.address_of(true)?)
    }

    fn address_of(self, peer: bool) -> Result<String> {
        let (home, mut address) = (
            self.runtime.home()?,
            [0; sys::ACTIUM_MAX_ADDRESS as usize + 1],
        );
        // SAFETY: the buffer has room for any address, and a NUL beyond that.
        unsafe {
            let buffer = address.as_mut_ptr();
            (home.raw).check(sys::actium_address(
                home.raw.0,
                self.handle,
                peer.into(),
                buffer,
            ))?;
            Ok(raw::text(buffer))
        }
    }
}

/// A [`Socket`] that is closed when this is dropped.
#[derive(Debug)]
#[must_use = "dropping it closes the socket"]
pub struct SocketGuard(Socket, PhantomData<*const ()>);

impl Deref for SocketGuard {
    type Target = Socket;

    fn deref(&self) -> &Socket {
        &self.0
    }
}

impl Drop for SocketGuard {
    fn drop(&mut self) {
        // It fails only on another thread or in a forked child, where the socket is not ours.
        let _ = self.0.close();
    }
}

/// A socket that accepts connections. It is owned and closed as a [`Socket`] is, and a shutdown
/// closes it at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Listener(pub(crate) Socket);

impl Listener {
    /// Waits for a connection.
    pub async fn accept(self, timeout: impl Into<Option<Duration>>) -> io::Result<Socket> {
        let Socket { runtime, handle } = self.0;
        let timeout = nanoseconds_or_never(timeout.into());
        let accepting = runtime.wait(|raw| raw.accept(handle, timeout));
        Ok(Socket::new(runtime, accepting.integer().await?))
    }

    /// The address, with the port that was taken.
    pub fn address(self) -> io::Result<String> {
        self.0.address()
    }

    /// See [`Socket::give_to`].
    pub fn give_to(self, owner: impl Into<AnyRef>) -> io::Result<()> {
        self.0.give_to(owner)
    }

    /// Stops listening. Connections that were accepted stay open.
    pub fn close(self) -> io::Result<()> {
        self.0.close()
    }
}

/// Tells a listener's [`Closed`](crate::SocketEvent::Closed) from a connection's.
impl PartialEq<Listener> for Socket {
    fn eq(&self, listener: &Listener) -> bool {
        *self == listener.0
    }
}
