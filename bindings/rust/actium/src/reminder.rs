//! An actor's keyed timers.

use std::time::Duration;

use actium_sys as sys;

use crate::context::Context;
use crate::duration::{nanoseconds, nanoseconds_or_never};
use crate::error::{Error, ErrorKind, Result};
use crate::message::{self, Parcel};

/// The message of a repeating timer. The library keeps it, and lends it for each tick.
struct Repeater<M>(Box<dyn Fn() -> M>);

/// Makes the message for one tick, if this is a repeating timer's.
///
/// # Safety
/// The library has lent `message` for the running turn.
pub(crate) unsafe fn repeat<M: 'static>(message: &sys::actium_message) -> Option<M> {
    // SAFETY: the caller's promise. What is called through the copy is in the box, not the copy.
    unsafe { message::peek::<Repeater<M>>(message) }.map(|repeater| (repeater.0)())
}

impl<M: 'static> Context<M> {
    /// Gives this actor `message` after `delay`, in place of any timer with the same key.
    ///
    /// The message needs no room. The timer ends with the actor's stop or restart.
    ///
    /// ```
    /// # use actium::{ActorSystem, StepRuntime, from_fn};
    /// # use std::time::Duration;
    /// # let runtime = StepRuntime::new()?;
    /// # let system = ActorSystem::new("test", &runtime)?;
    /// let fuse = system.spawn(from_fn(|ctx, message: &str| match message {
    ///     "light" => Ok(ctx.start_timer("fuse", "bang", Duration::from_secs(10))?),
    ///     _ => Ok(ctx.stop_self()?),
    /// }))?;
    /// fuse.tell("light")?;
    /// runtime.run_for(Duration::from_secs(10))?;
    /// assert!(!fuse.is_alive()?);
    /// # actium::Outcome::Ok(())
    /// ```
    pub fn start_timer(&self, key: &str, message: M, delay: Duration) -> Result<()> {
        self.remind(key, message, delay, 0)
    }

    /// Like [`start_timer`](Self::start_timer), with a clone after `first` and then each `period`.
    pub fn start_repeating_timer(
        &self,
        key: &str,
        message: M,
        first: Duration,
        period: Duration,
    ) -> Result<()>
    where
        M: Clone,
    {
        if period.is_zero() {
            let message = format!("the period of timer {key:?} is 0: it must be at least 1 ns");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let repeater = Repeater(Box::new(move || message.clone()));
        self.remind(key, repeater, first, nanoseconds(period))
    }

    /// Ends the timer with this key. Its message never arrives, even if it is already queued.
    pub fn cancel_timer(&self, key: &str) -> Result<()> {
        self.raw().cancel_timer(self.handle(), key).map(drop)
    }

    /// Asks for one [`ReceiveTimeout`](crate::Signal::ReceiveTimeout) after each silence of this
    /// length. `None` switches that off.
    pub fn set_receive_timeout(&self, timeout: impl Into<Option<Duration>>) -> Result<()> {
        let timeout = nanoseconds_or_never(timeout.into());
        (self.raw().set_receive_timeout(self.handle(), timeout)).map(drop)
    }

    fn remind<T: 'static>(&self, key: &str, value: T, delay: Duration, period: i64) -> Result<()> {
        let (raw, actor, delay) = (self.raw(), self.handle(), nanoseconds(delay));
        let (key, size) = (key.as_ptr().cast(), key.len() as i64);
        Parcel::offer(value, |parcel| {
            let message = parcel.message();
            // SAFETY: the library copies the key and the message's bytes.
            raw.check(unsafe {
                sys::actium_start_timer(raw.0, actor, key, size, &message, delay, period)
            })
        })?;
        Ok(())
    }
}
