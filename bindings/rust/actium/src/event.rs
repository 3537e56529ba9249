use std::time::Duration;

use actium_sys as sys;

use crate::error::{Outcome, Result};
use crate::home::Home;
use crate::message::Kind;
use crate::observer::{Incident, Observe, Observer};
use crate::raw;
use crate::reference::AnyRef;
use crate::runtime::Runtime;

/// What an [`Event`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// A message, with the name of its type.
    Message(&'static str),
    /// An instance or a task starts.
    Start,
    /// An instance stops.
    Stop,
    /// A [`Signal`](crate::Signal).
    Signal,
    /// A suspended handler or task goes on.
    Resume,
    /// A suspended handler or task is dropped.
    Cancel,
    /// A timer's callback runs.
    Timer,
    /// A [`SocketEvent`](crate::SocketEvent).
    Socket,
}

/// What is about to happen to an actor, a task or a timer: see [`Runtime::on_event`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Event {
    /// What it is.
    pub kind: EventKind,
    /// The actor, if it is one.
    pub actor: Option<AnyRef>,
    /// The actor's path, or such as `task 3`. It is empty for a timer.
    pub path: String,
    /// The actor that sent the message or the answer, or that the signal is about.
    pub sender: Option<AnyRef>,
    /// The [time on the clock](crate::Clock::elapsed).
    pub time: Duration,
}

impl Incident for Event {
    const OBSERVE: Observe = sys::actium_on_event;

    fn observer(home: &Home) -> &Observer<Self> {
        &home.on_event
    }

    unsafe fn observed(runtime: Runtime, event: &sys::actium_event) -> Self {
        let kind = match event.detail as u32 {
            sys::ACTIUM_EVENT_MESSAGE => {
                // SAFETY: the message is lent, and only its tag is read.
                EventKind::Message((unsafe { Kind::of(&event.message) }.name)())
            }
            sys::ACTIUM_EVENT_START => EventKind::Start,
            sys::ACTIUM_EVENT_STOP => EventKind::Stop,
            sys::ACTIUM_EVENT_RESUME => EventKind::Resume,
            sys::ACTIUM_EVENT_CANCEL | sys::ACTIUM_EVENT_ABANDON => EventKind::Cancel,
            sys::ACTIUM_EVENT_TIMER => EventKind::Timer,
            sys::ACTIUM_EVENT_DATA | sys::ACTIUM_EVENT_ACCEPTED | sys::ACTIUM_EVENT_CLOSED => {
                EventKind::Socket
            }
            _ => EventKind::Signal,
        };
        Self {
            kind,
            actor: AnyRef::if_actor(runtime, event.self_),
            // SAFETY: the caller's promise.
            path: unsafe { raw::text(event.path) },
            sender: AnyRef::if_actor(runtime, event.sender),
            time: Duration::from_nanos(event.time as u64),
        }
    }
}

impl Runtime {
    /// Calls `hook` before everything that an actor, a task or a timer does, in place of any
    /// earlier hook.
    pub fn on_event(&self, hook: impl FnMut(&Event) -> Outcome + 'static) -> Result<()> {
        Observer::set(*self, hook)
    }
}
