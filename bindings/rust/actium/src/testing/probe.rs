use std::any::type_name;
use std::time::Duration;
use std::{fmt, ptr};

use actium_sys as sys;

use crate::actor::Request;
use crate::duration::nanoseconds;
use crate::error::{Error, ErrorKind, Result};
use crate::future::reject_type;
use crate::message;
use crate::reference::{ActorRef, AnyRef, Sender};
use crate::runtime::Runtime;
use crate::system::SystemHandle;

/// An actor that keeps its messages for a test to look at. Expecting runs the runtime, so on the
/// step runtime a long wait takes no time.
pub struct Probe<M> {
    runtime: Runtime,
    actor: ActorRef<M>,
}

impl SystemHandle {
    /// Starts a top-level [`Probe`] with a generated name.
    pub fn probe<M: 'static>(&self) -> Result<Probe<M>> {
        self.start_probe(None)
    }

    /// Starts a top-level [`Probe`] with this name.
    pub fn probe_named<M: 'static>(&self, name: &str) -> Result<Probe<M>> {
        self.start_probe(Some(name))
    }

    fn start_probe<M: 'static>(self, name: Option<&str>) -> Result<Probe<M>> {
        let (runtime, home) = (self.0, self.0.home()?);
        let (name, size) = name.map_or((ptr::null(), 0), |it| (it.as_ptr(), it.len() as i64));
        // SAFETY: the library reads `size` bytes.
        let handle =
            (home.raw).check(unsafe { sys::actium_probe(home.raw.0, name.cast(), size) })?;
        let actor = ActorRef::new(AnyRef::new(runtime, handle));
        Ok(Probe { runtime, actor })
    }
}

impl<M: 'static> Probe<M> {
    /// The address to give to the actors under test.
    pub fn actor(&self) -> ActorRef<M> {
        self.actor
    }

    /// Runs until a message comes and gives it, or fails with [`ErrorKind::Timeout`].
    pub fn expect_message(&self, within: Duration) -> Result<M> {
        Ok(self.expect(within)?.0)
    }

    /// Like [`expect_message`](Self::expect_message), with the sender, for the test to answer.
    pub fn expect_request(&self, within: Duration) -> Result<(M, Sender<M::Reply>)>
    where
        M: Request,
    {
        let (message, sender) = self.expect(within)?;
        if sender == 0 {
            let message = format!(
                "{:?} got a message that nobody waits for an answer to",
                self.actor
            );
            return Err(Error::new(ErrorKind::InvalidState, message));
        }
        Ok((message, Sender::new(AnyRef::new(self.runtime, sender))))
    }

    /// Runs for this long, and fails with [`ErrorKind::InvalidState`] as soon as a message comes.
    pub fn expect_silence(&self, duration: Duration) -> Result<()>
    where
        M: fmt::Debug,
    {
        let Some((message, _)) = self.next(duration)? else {
            return Ok(());
        };
        let message = format!("{:?} expected silence, and got {message:?}", self.actor);
        Err(Error::new(ErrorKind::InvalidState, message))
    }

    fn expect(&self, within: Duration) -> Result<(M, i64)> {
        self.next(within)?.ok_or_else(|| {
            let message = format!("{:?} got no message within {within:?}", self.actor);
            Error::new(ErrorKind::Timeout, message)
        })
    }

    /// The oldest message and its sender.
    fn next(&self, within: Duration) -> Result<Option<(M, i64)>> {
        let (home, probe) = (
            self.runtime.home()?,
            self.actor.erase().handle_in(self.runtime)?,
        );
        home.raw.expect(probe, nanoseconds(within))?;
        let mut taken = sys::actium_event::default();
        // SAFETY: the library stores one event, whose message is then the caller's.
        unsafe {
            if home
                .raw
                .check(sys::actium_take(home.raw.0, probe, &mut taken))?
                == 0
            {
                return Ok(None);
            }
            match message::take(&taken.message) {
                Some(message) => Ok(Some((message, taken.sender))),
                None => Err(reject_type(&taken.message, type_name::<M>())),
            }
        }
    }
}

impl<M> fmt::Debug for Probe<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Probe").field(&self.actor).finish()
    }
}
