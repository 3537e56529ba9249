use std::cell::Cell;
use std::fmt;
use std::mem::ManuallyDrop;

use actium_sys as sys;

use crate::error::{Error, ErrorKind, Outcome, Result};
use crate::home::{Home, Share};
use crate::message::{self, Kind};
use crate::observer::{Incident, Observe, Observer};
use crate::raw;
use crate::reference::AnyRef;
use crate::runtime::Runtime;
use crate::system::SystemHandle;

/// Why a message was not handled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Its receiver had stopped, or was stopping.
    Stopped,
    /// A full mailbox dropped it.
    Overflow,
    /// Its receiver left it unhandled, or has another message type.
    Unhandled,
    /// It answered an ask that had already settled.
    LateReply,
    /// It was a reply to nobody.
    Unreachable,
}

/// A message that was accepted and not handled.
///
/// The message itself stays with the system, while it is among the recent ones, until someone
/// [takes](Self::take) it.
pub struct DeadLetter {
    /// The actor that it was for, unless it was a reply to an ask or to nobody.
    pub recipient: Option<AnyRef>,
    /// That actor's path. It is empty if there is none, or it stopped long ago.
    pub path: String,
    /// Why it was not handled.
    pub reason: Reason,
    runtime: Runtime,
    place: Cell<Place>,
}

#[derive(Clone, Copy)]
enum Place {
    /// After this many earlier ones.
    Recent(i64),
    /// In the event of the running observer.
    Observed(sys::actium_message),
    Taken,
}

impl DeadLetter {
    /// # Safety
    /// The library has just filled `event` with a dead letter.
    unsafe fn new(runtime: Runtime, event: &sys::actium_event, place: Place) -> Self {
        Self {
            recipient: AnyRef::if_actor(runtime, event.subject),
            // SAFETY: the caller's promise.
            path: unsafe { raw::text(event.path) },
            reason: match event.detail as u32 {
                sys::ACTIUM_REASON_STOPPED => Reason::Stopped,
                sys::ACTIUM_REASON_OVERFLOW => Reason::Overflow,
                sys::ACTIUM_REASON_UNHANDLED => Reason::Unhandled,
                sys::ACTIUM_REASON_LATE_REPLY => Reason::LateReply,
                _ => Reason::Unreachable,
            },
            runtime,
            place: Cell::new(place),
        }
    }

    /// A copy of the message, if it is still there and is an `M`.
    pub fn message<M: Copy + 'static>(&self) -> Option<M> {
        let (_home, message) = self.show()?;
        // SAFETY: the message has just been lent.
        unsafe { message::peek(&message) }.map(ManuallyDrop::into_inner)
    }

    /// Moves the message out, if it is still there and is an `M`, so that work can be put back.
    pub fn take<M: 'static>(&self) -> Option<M> {
        let (home, message) = self.show()?;
        // SAFETY: the message has just been lent, and claiming makes it the caller's.
        unsafe {
            if !message::holds::<M>(&message) || home.raw.claim().ok()? != 1 {
                return None;
            }
            self.place.set(Place::Taken);
            message::take(&message)
        }
    }

    /// The name of the message's type, if it is still there.
    pub fn message_type(&self) -> Option<&'static str> {
        let (_home, message) = self.show()?;
        // SAFETY: the message has just been lent.
        Some((unsafe { Kind::of(&message) }.name)())
    }

    /// Has the library lend the message, which makes it the one that a claim takes.
    fn show(&self) -> Option<(Share, sys::actium_message)> {
        let home = self.runtime.at_home()?;
        let message = match self.place.get() {
            Place::Observed(message) => message,
            Place::Recent(number) => {
                let index = number - oldest_kept(&home).ok()?;
                home.raw
                    .record_at(sys::actium_dead_letter_at, index)?
                    .message
            }
            Place::Taken => return None,
        };
        (message.tag != 0).then_some((home, message))
    }
}

/// How many have come before the oldest one that is kept.
fn oldest_kept(home: &Home) -> Result<i64> {
    // Looking at the others would change which one the observer's claim takes.
    if home.on_dead_letter.is_running() {
        let message = "the observer of dead letters cannot list them: it is given each one";
        return Err(Error::new(ErrorKind::InvalidState, message));
    }
    let kept = home.raw.records(sys::actium_dead_letter_at).count();
    Ok(home.raw.dead_letter_count()? - kept as i64)
}

impl Incident for DeadLetter {
    const OBSERVE: Observe = sys::actium_on_dead_letter;

    fn observer(home: &Home) -> &Observer<Self> {
        &home.on_dead_letter
    }

    unsafe fn observed(runtime: Runtime, event: &sys::actium_event) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self::new(runtime, event, Place::Observed(event.message)) }
    }
}

impl fmt::Debug for DeadLetter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DeadLetter")
            .field("path", &self.path)
            .field("reason", &self.reason)
            .field("message_type", &self.message_type())
            .finish()
    }
}

/// A system's account of its dead letters.
#[derive(Clone, Copy, Debug)]
pub struct DeadLetters(Runtime);

impl DeadLetters {
    /// How many there have been.
    pub fn count(self) -> Result<u64> {
        Ok(self.0.home()?.raw.dead_letter_count()? as u64)
    }

    /// The last 100, oldest first.
    pub fn recent(self) -> Result<Vec<DeadLetter>> {
        let home = self.0.home()?;
        let numbered = (oldest_kept(&home)?..).zip(home.raw.records(sys::actium_dead_letter_at));
        // SAFETY: each is read before the next is fetched.
        let read =
            |(number, event)| unsafe { DeadLetter::new(self.0, &event, Place::Recent(number)) };
        Ok(numbered.map(read).collect())
    }
}

impl SystemHandle {
    /// The count of dead letters, and the recent ones.
    pub fn dead_letters(&self) -> DeadLetters {
        DeadLetters(self.0)
    }

    /// Shows every dead letter to `observer`, between turns, in place of any earlier one.
    ///
    /// ```
    /// # use actium::{ActorSystem, StepRuntime, from_fn};
    /// # let runtime = StepRuntime::new()?;
    /// # let system = ActorSystem::new("test", &runtime)?;
    /// let worker = || from_fn(|_, job: String| Ok(println!("{job}")));
    /// let (main, spare) = (system.spawn(worker)?, system.spawn(worker)?);
    /// system.on_dead_letter(move |letter| match letter.take() {
    ///     Some(job) => Ok(spare.tell(job)?),
    ///     None => Ok(()),
    /// })?;
    /// main.tell("sweep".into())?;
    /// system.stop(main)?;
    /// assert_eq!(runtime.drain()?, 1);
    /// # actium::Outcome::Ok(())
    /// ```
    pub fn on_dead_letter(
        &self,
        observer: impl FnMut(&DeadLetter) -> Outcome + 'static,
    ) -> Result<()> {
        Observer::set(self.0, observer)
    }
}
