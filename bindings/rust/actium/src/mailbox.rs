use actium_sys as sys;

use crate::error::{Error, ErrorKind, Result};

/// What a full mailbox does with one more message. Each one dropped is a dead letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Overflow {
    /// `tell` fails, and the sender keeps its message.
    #[default]
    Fail = sys::ACTIUM_OVERFLOW_FAIL,
    /// The new message is dropped.
    DropNewest = sys::ACTIUM_OVERFLOW_DROP_NEWEST,
    /// The oldest message is dropped to make room.
    DropOldest = sys::ACTIUM_OVERFLOW_DROP_OLDEST,
}

/// How much mail an actor holds. By default it is the runtime's choice: no limit, or 1,000 on the
/// reactor.
///
/// ```
/// use actium::{ActorSystem, Mailbox, Options, Overflow, StepRuntime, from_fn};
///
/// let runtime = StepRuntime::new()?;
/// let system = ActorSystem::new("test", &runtime)?;
/// let latest = Mailbox::bounded(1).overflow(Overflow::DropOldest);
/// let gauge = system.spawn_with(from_fn(|_, _: f64| Ok(())), Options::new().mailbox(latest))?;
/// gauge.tell(0.1)?;
/// gauge.tell(0.2)?;
/// assert_eq!(system.dead_letters().recent()?[0].message(), Some(0.1));
/// # actium::Outcome::Ok(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mailbox {
    pub(crate) capacity: Option<usize>,
    pub(crate) overflow: Overflow,
}

impl Mailbox {
    /// No limit, whatever the runtime's default.
    pub const UNBOUNDED: Self = Self::bounded(usize::MAX);

    /// Room for this many messages, which must be at least 1.
    pub const fn bounded(capacity: usize) -> Self {
        Self {
            capacity: Some(capacity),
            overflow: Overflow::Fail,
        }
    }

    /// Sets what happens when it is full.
    #[must_use]
    pub const fn overflow(self, overflow: Overflow) -> Self {
        Self { overflow, ..self }
    }
}

/// A limit as the library's options have it, where 0 is the default.
#[inline]
pub(crate) fn limit(name: &str, limit: Option<usize>) -> Result<i64> {
    match limit {
        None => Ok(0),
        Some(0) => {
            let message = format!("{name} is 0: it must be at least 1");
            Err(Error::new(ErrorKind::InvalidArgument, message))
        }
        Some(limit) => Ok(limit.try_into().unwrap_or(sys::ACTIUM_UNBOUNDED.into())),
    }
}
