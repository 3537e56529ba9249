use std::any::type_name;
use std::cell::RefCell;
use std::fmt;
use std::mem::{self, MaybeUninit};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Poll, Waker};
use std::time::Duration;

use actium_sys as sys;

use crate::deferred::Copies;
use crate::description;
use crate::error::{Error, ErrorKind, Result};
use crate::home::Home;
use crate::message::{self, Kind};
use crate::raw;
use crate::runtime::Runtime;
use crate::subscription::Subscription;
use crate::waker::Ticket;

/// A result to come: of an ask, a send, a task, a sleep or a deferred.
///
/// Await it, or read its [`result`](Self::result), once. The work goes on whether or not it is
/// polled, and dropping the future does not stop an ask, a send or a task: [`cancel`](Self::cancel)
/// does. It works with the usual combinators, and one that was made on another thread can be
/// awaited there, on any executor.
pub struct Future<T> {
    pub(crate) runtime: Runtime,
    /// 0 if the library refused to make it.
    handle: i64,
    state: RefCell<State<T>>,
    ticket: Option<Box<Ticket>>,
}

enum State<T> {
    /// The result is with the library, or, for a deferred's value, with its copies.
    Open(Option<Arc<dyn Copies<T>>>),
    /// The library hands the result over when it comes.
    Subscribed(Arc<Subscription<T>>),
    Refused(Error),
    Read,
}

// SAFETY: all that it shares with other threads is behind a mutex, and is a `T` or an error.
unsafe impl<T: Send> Send for Future<T> {}

impl<T> Unpin for Future<T> {}

impl<T: 'static> Future<T> {
    #[inline]
    pub(crate) fn new(runtime: Runtime, made: Result<i64>) -> Self {
        let (handle, state) = match made {
            Ok(handle) => (handle, State::Open(None)),
            Err(error) => (0, State::Refused(error)),
        };
        Self {
            runtime,
            handle,
            state: RefCell::new(state),
            ticket: None,
        }
    }

    /// Away from home it subscribes at once, so that a result outlives the runtime.
    #[inline]
    pub(crate) fn on_any_thread(runtime: Runtime, made: Result<i64>) -> Self {
        let future = Self::new(runtime, made);
        if runtime.at_home().is_none() {
            future.subscribe();
        }
        future
    }

    pub(crate) fn of_copies(
        runtime: Runtime,
        made: Result<i64>,
        copies: Arc<dyn Copies<T>>,
    ) -> Self {
        let mut future = Self::new(runtime, made);
        if let State::Open(source) = future.state.get_mut() {
            *source = Some(copies);
        }
        future
    }

    /// Whether there is a result, good or bad.
    pub fn done(&self) -> bool {
        match &*self.state.borrow() {
            State::Open(_) => {
                (self.runtime.call(|raw| raw.result(self.handle, None))).unwrap_or(true)
            }
            State::Subscribed(subscription) => subscription.is_settled(),
            State::Refused(_) | State::Read => true,
        }
    }

    /// Takes the result.
    ///
    /// If there is none yet, that is [`ErrorKind::NotSettled`] on the runtime's own thread, where
    /// nothing could happen meanwhile. On any other thread it blocks.
    pub fn result(&self) -> Result<T> {
        self.result_within(Duration::MAX)
    }

    /// Like [`result`](Self::result), but blocks no longer than this. If the time runs out, the
    /// error is [`ErrorKind::NotSettled`] and the future goes on.
    pub fn result_within(&self, timeout: Duration) -> Result<T> {
        let home = self.runtime.at_home();
        if home.is_none() {
            self.subscribe().inspect(|it| it.wait(timeout));
        }
        self.take(home.as_deref()).unwrap_or_else(|| {
            let message = "the future has no result yet: await it, or run the runtime first";
            Err(Error::new(ErrorKind::NotSettled, message))
        })
    }

    /// Ends the work behind the future, which then has the error [`ErrorKind::Cancelled`]. A task
    /// is dropped, and a send is withdrawn. It returns false if the future had already settled.
    pub fn cancel(&self) -> Result<bool> {
        if self.handle == 0 {
            return Ok(false);
        }
        self.runtime.cancel(self.handle)
    }

    /// The handle, for a combinator of the library's.
    pub(crate) fn handle_in(&self, runtime: Runtime) -> Result<i64> {
        match &*self.state.borrow() {
            State::Refused(error) => Err(error.clone()),
            _ if self.runtime == runtime => Ok(self.handle),
            _ => {
                let message = "the futures belong to different runtimes: await them one by one";
                Err(Error::new(ErrorKind::InvalidArgument, message))
            }
        }
    }

    /// Has the result handed over, for a reader that is not a handler or task of this runtime.
    #[cold]
    fn subscribe(&self) -> Option<Arc<Subscription<T>>> {
        let state = match self.state.replace(State::Read) {
            State::Open(copies) => Subscription::new(self.runtime, self.handle, copies)
                .map_or_else(State::Refused, State::Subscribed),
            state => state,
        };
        self.state.replace(state);
        match &*self.state.borrow() {
            State::Subscribed(subscription) => Some(subscription.clone()),
            _ => None,
        }
    }

    /// Takes the result if there is one. `home` is there unless the future has subscribed.
    #[inline]
    fn take(&self, home: Option<&Home>) -> Option<Result<T>> {
        let mut result = MaybeUninit::uninit();
        let settled = match (&*self.state.borrow(), home) {
            (State::Open(_), Some(home)) => home.raw.result(self.handle, Some(&mut result)),
            (State::Open(_), None) => Ok(false),
            (State::Subscribed(subscription), _) => Ok(subscription.is_settled()),
            (State::Refused(_) | State::Read, _) => Ok(true),
        };
        match settled {
            Ok(true) => (),
            Ok(false) => return None,
            Err(error) => return Some(Err(error)),
        }
        Some(match self.state.replace(State::Read) {
            // SAFETY: the library has just stored the result, and this is its first reader.
            State::Open(copies) => unsafe { read(result.assume_init_ref(), copies.as_deref()) }
                .inspect(|value| home.iter().for_each(|home| description::offer(home, value))),
            State::Subscribed(subscription) => subscription.take()?,
            State::Refused(error) => Err(error),
            State::Read => {
                let message = "the future's result has already been taken";
                Err(Error::new(ErrorKind::InvalidState, message))
            }
        })
    }

    #[inline]
    fn follow(&mut self, home: &Home, follower: i64, waker: &Waker) -> Result<()> {
        if let Some(refusal) = home.wakers.take_refusal(follower) {
            return Err(refusal);
        }
        home.raw.follow(self.handle)?;
        let ticket = home.wakers.keep(follower, self.handle, waker);
        if let Some(earlier) = mem::replace(&mut self.ticket, ticket) {
            home.wakers.remove(*earlier);
        }
        Ok(())
    }

    #[cold]
    fn poll_subscription(&self, waker: &Waker) -> Poll<Result<T>> {
        self.subscribe().inspect(|it| it.set_waker(waker));
        self.take(None).map_or(Poll::Pending, Poll::Ready)
    }
}

/// The results that the library makes itself have no tag, and so read as `()` at first.
impl Future<()> {
    pub(crate) async fn integer(mut self) -> Result<i64> {
        (&mut self).await?;
        Ok(self.read_again()?.value)
    }

    pub(crate) async fn bytes(mut self) -> Result<Vec<u8>> {
        (&mut self).await?;
        // SAFETY: the bytes hold while the future does.
        Ok(unsafe { raw::bytes(&self.read_again()?) })
    }

    fn read_again(&self) -> Result<sys::actium_message> {
        let mut result = MaybeUninit::new(sys::actium_event::default());
        (self.runtime.home()?.raw).result(self.handle, Some(&mut result))?;
        // SAFETY: it was initialised above.
        Ok(unsafe { result.assume_init() }.message)
    }
}

impl<T: 'static> std::future::Future for Future<T> {
    type Output = Result<T>;

    #[inline]
    fn poll(self: Pin<&mut Self>, cx: &mut task::Context<'_>) -> Poll<Result<T>> {
        let this = self.get_mut();
        let home = this.runtime.at_home();
        if let Some(result) = this.take(home.as_deref()) {
            return Poll::Ready(result);
        }
        let Some((home, follower)) = home
            .as_deref()
            .and_then(|it| Some((it, it.wakers.polling()?)))
        else {
            return this.poll_subscription(cx.waker());
        };
        if let State::Subscribed(subscription) = this.state.get_mut() {
            subscription.set_waker(cx.waker());
            // Following what has settled would resume at once, before the hand-over.
            if !matches!(home.raw.result(this.handle, None), Ok(false)) {
                return Poll::Pending;
            }
        }
        match this.follow(home, follower, cx.waker()) {
            Ok(()) => Poll::Pending,
            Err(error) => Poll::Ready(Err(error)),
        }
    }
}

impl<T> Drop for Future<T> {
    #[inline]
    fn drop(&mut self) {
        if let Some(ticket) = &self.ticket {
            self.runtime
                .at_home()
                .map(|home| home.wakers.remove(**ticket));
        }
        if self.handle != 0 {
            // It fails only when the runtime has gone, and has released everything.
            let _ = self.runtime.call(|raw| raw.release(self.handle));
        }
    }
}

impl<T: 'static> fmt::Debug for Future<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Future")
            .field("done", &self.done())
            .finish()
    }
}

/// Turns the library's result into Rust's.
///
/// # Safety
/// This is the runtime's thread, and the caller is the first reader of `result`, or has `copies`.
#[inline]
pub(crate) unsafe fn read<T: 'static>(
    result: &sys::actium_event,
    copies: Option<&dyn Copies<T>>,
) -> Result<T> {
    // SAFETY: the caller's promise.
    unsafe {
        if result.detail < 0 {
            return Err(Error::from_event(result.detail, result));
        }
        let value = match copies {
            Some(copies) => copies.copy(),
            None => message::take(&result.message),
        };
        value.ok_or_else(|| reject_type(&result.message, type_name::<T>()))
    }
}

#[cold]
pub(crate) unsafe fn reject_type(value: &sys::actium_message, expected: &str) -> Error {
    // SAFETY: the value is the caller's.
    let found = unsafe {
        message::discard(value);
        (Kind::of(value).name)()
    };
    let message = format!("a value of the type {found} came where {expected} was expected");
    Error::new(ErrorKind::WrongType, message)
}
