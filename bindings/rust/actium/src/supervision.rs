use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use actium_sys as sys;

use crate::duration::nanoseconds;
use crate::error::Error;

/// What follows a failure. The message that failed is never tried again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Directive {
    /// A fresh instance takes over the reference and the queued mail.
    #[default]
    Restart = sys::ACTIUM_RESTART,
    /// The instance goes on with its state as it is.
    Resume = sys::ACTIUM_RESUME,
    /// The actor stops.
    Stop = sys::ACTIUM_STOP,
    /// The actor stops, and its parent fails with the same error.
    Escalate = sys::ACTIUM_ESCALATE,
}

/// Who restarts along with an actor that failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Scope {
    /// Nobody.
    #[default]
    One = sys::ACTIUM_SCOPE_ONE,
    /// All its siblings.
    All = sys::ACTIUM_SCOPE_ALL,
    /// Its younger siblings.
    Rest = sys::ACTIUM_SCOPE_REST,
}

pub(crate) type Decider = Rc<dyn Fn(&Error) -> Directive>;

/// How an actor's failures are dealt with. By default it restarts at once, at most 3 times within
/// any 60 s, and one failure more stops it.
///
/// ```
/// use actium::{ActorSystem, Directive, Options, StepRuntime, Supervision, from_fn};
/// use std::num::ParseIntError;
///
/// let runtime = StepRuntime::new()?;
/// let system = ActorSystem::new("test", &runtime)?;
/// let lenient = Supervision::decide(|error| match error.downcast_ref::<ParseIntError>() {
///     Some(_) => Directive::Resume,
///     None => Directive::Restart,
/// });
/// let parser = from_fn(|_, text: &str| Ok(println!("{}", text.parse::<u8>()?)));
/// let parser = system.spawn_with(parser, Options::new().supervision(lenient))?;
/// parser.tell("seven")?;
/// runtime.drain()?;
/// assert!(parser.is_alive()?);
/// # actium::Outcome::Ok(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Supervision {
    directive: Directive,
    pub(crate) decider: Option<Decider>,
    scope: Scope,
    max_restarts: Option<u32>,
    within: Option<Duration>,
    backoff: Duration,
    max_backoff: Option<Duration>,
}

impl Supervision {
    /// The same directive for every failure.
    pub fn new(directive: Directive) -> Self {
        Self {
            directive,
            ..Self::default()
        }
    }

    /// The directive that `decider` gives for each failure.
    pub fn decide(decider: impl Fn(&Error) -> Directive + 'static) -> Self {
        Self {
            decider: Some(Rc::new(decider)),
            ..Self::default()
        }
    }

    /// Sets who else restarts.
    pub fn scope(mut self, scope: Scope) -> Self {
        self.scope = scope;
        self
    }

    /// Sets how many restarts are allowed inside the [window](Self::within).
    pub fn max_restarts(mut self, max_restarts: u32) -> Self {
        self.max_restarts = Some(max_restarts);
        self
    }

    /// Sets the window in which restarts are counted.
    pub fn within(mut self, window: Duration) -> Self {
        self.within = Some(window);
        self
    }

    /// Makes a restart wait this long, and twice as long for each earlier one inside the window.
    pub fn backoff(mut self, backoff: Duration) -> Self {
        self.backoff = backoff;
        self
    }

    /// Sets the longest wait, which is 30 s by default.
    pub fn max_backoff(mut self, max_backoff: Duration) -> Self {
        self.max_backoff = Some(max_backoff);
        self
    }

    pub(crate) fn to_raw(&self) -> sys::actium_supervision {
        sys::actium_supervision {
            size: size_of::<sys::actium_supervision>() as i64,
            directive: match self.decider {
                Some(_) => sys::ACTIUM_DECIDE.into(),
                None => self.directive as i64,
            },
            scope: self.scope as i64,
            max_restarts: setting(self.max_restarts.map(i64::from)),
            within: setting(self.within.map(nanoseconds)),
            backoff: nanoseconds(self.backoff),
            max_backoff: setting(self.max_backoff.map(nanoseconds)),
        }
    }
}

/// The library reads 0 as its default.
fn setting(value: Option<i64>) -> i64 {
    match value {
        Some(0) => sys::ACTIUM_NONE.into(),
        value => value.unwrap_or(0),
    }
}

impl fmt::Debug for Supervision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let directive: &dyn fmt::Debug = match self.decider {
            Some(_) => &"decided",
            None => &self.directive,
        };
        f.debug_struct("Supervision")
            .field("directive", directive)
            .field("scope", &self.scope)
            .field("max_restarts", &self.max_restarts)
            .field("within", &self.within)
            .field("backoff", &self.backoff)
            .field("max_backoff", &self.max_backoff)
            .finish()
    }
}
