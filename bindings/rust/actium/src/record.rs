//! What the binding keeps for one actor, and the callback that brings it the library's events.
//!
//! The references made here are called `'static`, though they last only until the handler's future
//! is dropped. That is sound because user code is generic over their lifetime, and the library
//! sends an actor nothing but resumptions and cancellations until that future has ended.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell, UnsafeCell};
use std::marker::PhantomData;
use std::mem;
use std::pin::{Pin, pin};
use std::ptr::{self, NonNull};
use std::rc::Rc;
use std::task::{self, Poll, Waker};

use actium_sys as sys;

use crate::actor::{AsyncActor, Signal};
use crate::behavior::{Behavior, MessageOf};
use crate::callback::{Callback, Progress, trampoline};
use crate::context::Context;
use crate::error::{Error, Outcome, Result};
use crate::frame::Frame;
use crate::home::Home;
use crate::message;
use crate::options::Options;
use crate::raw::Raw;
use crate::reference::{ActorRef, AnyRef};
use crate::reminder;
use crate::supervision::Decider;
use crate::waker::{self, Following};
use crate::{delivery, description};

/// The part of a record that does not depend on the actor's type. A [`Context`] is a view of it.
pub(crate) struct Seat {
    home: NonNull<Home>,
    /// 0 until the first start.
    handle: Cell<i64>,
    suspended: Cell<Option<Frame>>,
    extras: OnceCell<Box<Extras>>,
}

/// What most actors do without.
#[derive(Default)]
struct Extras {
    decider: Option<Decider>,
    /// A `RefCell` with the handler that the actor became.
    became: RefCell<Option<Rc<dyn Any>>>,
}

/// The seat comes first, so that one context serves the callbacks that know only of it.
#[repr(C)]
struct Record<B: Behavior> {
    seat: Seat,
    instance: UnsafeCell<Option<B::Actor>>,
    behavior: UnsafeCell<B>,
}

#[inline]
pub(crate) fn spawn<B: Behavior>(
    home: &Home,
    parent: i64,
    behavior: B,
    options: &Options<'_>,
) -> Result<ActorRef<MessageOf<B>>> {
    let supervision = options.supervision.as_ref().map(|it| it.to_raw());
    let raw_options = options.to_raw(parent, supervision.as_ref())?;
    let record = Box::into_raw(Box::new(Record {
        seat: Seat::new(home, options.decider()),
        instance: UnsafeCell::new(None),
        behavior: UnsafeCell::new(behavior),
    }));
    let callback = trampoline::<Record<B>>();
    // SAFETY: the callback matches its context, and the options point to what outlives the call.
    let status = unsafe { sys::actium_spawn(home.raw.0, callback, record as i64, &raw_options) };
    let spawned = home.raw.check(status);
    if status < 0 && ![sys::ACTIUM_USER_ERROR, sys::ACTIUM_INTERRUPTED].contains(&(status as i32)) {
        // SAFETY: with these errors the library has sent no event, and will send none.
        drop(unsafe { Box::from_raw(record) });
    }
    Ok(ActorRef::new(AnyRef::new(home.runtime, spawned?)))
}

#[inline]
fn is_mail(event: &sys::actium_event) -> bool {
    event.type_ == i64::from(sys::ACTIUM_EVENT_MESSAGE) || delivery::is_from_socket(event)
}

impl<B: Behavior> Callback for Record<B> {
    #[inline]
    unsafe fn call(_: Raw, event: &sys::actium_event) -> Outcome<Progress> {
        let record = event.context as *mut Self;
        // SAFETY: the record lives until FREE, and no handler is using the instance when a message
        // comes.
        unsafe {
            if !is_mail(event) {
                return Self::change(record, event);
            }
            let (seat, instance) = (&(*record).seat, &mut *(*record).instance.get());
            match (instance, seat.open(event)?) {
                (Some(actor), Some(message)) => {
                    seat.begin::<B::Actor>(actor.receive(Context::of(seat), message))
                }
                (None, _) => Err("it has no instance, since making one failed".into()),
                (_, None) => Ok(Progress::Done),
            }
        }
    }
}

impl<B: Behavior> Record<B> {
    /// Handles every event but a message. It is kept apart so that the way of a message is short.
    #[inline(never)]
    unsafe fn change(record: *mut Self, event: &sys::actium_event) -> Outcome<Progress> {
        // SAFETY: the record lives until FREE, which is the last event. No handler is using the
        // instance when a hook or a signal is due, and nothing else uses the behaviour.
        unsafe {
            let seat = &(*record).seat;
            let (ctx, instance) = (Context::of(seat), (*record).instance.get());
            match event.type_ as u32 {
                sys::ACTIUM_EVENT_START => {
                    seat.handle.set(event.self_);
                    // A failed start has no stop, so its instance is still here.
                    drop((seat.take_became(), (*instance).take()));
                    let actor = (*instance).insert((*(*record).behavior.get()).instantiate());
                    seat.begin::<B::Actor>(actor.on_start(ctx))
                }
                sys::ACTIUM_EVENT_STOP => {
                    let ending = Ending { seat, instance };
                    seat.begin::<B::Actor>(async move {
                        let ending = ending;
                        match &mut *ending.instance {
                            Some(actor) => actor.on_stop(ctx).await,
                            None => Ok(()),
                        }
                    })
                }
                sys::ACTIUM_EVENT_FREE => {
                    drop(Box::from_raw(record));
                    Ok(Progress::Done)
                }
                _ => match seat
                    .signal(event)
                    .and_then(|it| Some((it, (*instance).as_mut()?)))
                {
                    Some((signal, actor)) => seat.begin::<B::Actor>(actor.on_signal(ctx, signal)),
                    None => seat.attend(event),
                },
            }
        }
    }
}

/// Drops an instance when its stop hook has ended, in whatever way, and so before the next starts.
struct Ending<A> {
    seat: &'static Seat,
    instance: *mut Option<A>,
}

impl<A> Drop for Ending<A> {
    fn drop(&mut self) {
        // SAFETY: the stop hook's future, which alone used the instance, has been dropped.
        drop((self.seat.take_became(), unsafe { (*self.instance).take() }));
    }
}

/// The callback for the messages of an actor that became an `A`. Its context is the seat.
struct Became<A>(PhantomData<A>);

impl<A: AsyncActor> Callback for Became<A> {
    // The library gives an actor one message at a time, so nobody waits for this borrow.
    #[allow(clippy::await_holding_refcell_ref)]
    unsafe fn call(_: Raw, event: &sys::actium_event) -> Outcome<Progress> {
        // SAFETY: the seat lives until FREE, and the event is the library's.
        unsafe {
            let seat = &*(event.context as *const Seat);
            if !is_mail(event) {
                return seat.attend(event);
            }
            let Some(message) = seat.open(event)? else {
                return Ok(Progress::Done);
            };
            // The future has a share of the handler, which may replace itself.
            let handler = seat.extras().became.borrow().clone();
            let handler = handler.and_then(|it| it.downcast::<RefCell<A>>().ok());
            let handler = handler.ok_or("the handler that it became is gone")?;
            let ctx = Context::of(seat);
            seat.begin::<A>(async move { handler.borrow_mut().receive(ctx, message).await })
        }
    }
}

impl Seat {
    #[inline]
    fn new(home: &Home, decider: Option<Decider>) -> Self {
        let extras = match decider {
            None => OnceCell::new(),
            decider => OnceCell::from(Box::new(Extras {
                decider,
                ..Extras::default()
            })),
        };
        Self {
            home: home.into(),
            handle: Cell::new(0),
            suspended: Cell::new(None),
            extras,
        }
    }

    #[inline]
    pub(crate) fn home(&self) -> &Home {
        // SAFETY: destroying a runtime frees its actors before its home.
        unsafe { self.home.as_ref() }
    }

    #[inline]
    pub(crate) fn handle(&self) -> i64 {
        self.handle.get()
    }

    fn extras(&self) -> &Extras {
        self.extras.get_or_init(Box::default)
    }

    #[inline]
    fn take_became(&self) -> Option<Rc<dyn Any>> {
        self.extras.get()?.became.take()
    }

    pub(crate) fn switch_to<A: AsyncActor>(&self, handler: A) -> Result<()> {
        let (raw, context) = (self.home().raw, ptr::from_ref(self) as i64);
        let callback = trampoline::<Became<A>>();
        // SAFETY: the callback matches its context.
        raw.check(unsafe { sys::actium_become(raw.0, self.handle(), callback, context) })?;
        let handler: Rc<dyn Any> = Rc::new(RefCell::new(handler));
        drop(self.extras().became.replace(Some(handler)));
        Ok(())
    }

    /// Takes the message out of its event. One of another type becomes a dead letter.
    ///
    /// # Safety
    /// The event is the mail that is being delivered to this actor.
    #[inline]
    unsafe fn open<M: 'static>(&self, event: &sys::actium_event) -> Result<Option<M>> {
        // SAFETY: the caller's promise. Only a repeating timer's message is lent, and no actor
        // has that type.
        unsafe {
            if event.type_ != i64::from(sys::ACTIUM_EVENT_MESSAGE) {
                return delivery::open(self.home(), event).map(Some);
            }
            let message = match message::take(&event.message) {
                Some(message) => Some(message),
                None => self.open_other(event)?,
            };
            Ok(message.inspect(|message| description::offer(self.home(), message)))
        }
    }

    #[cold]
    unsafe fn open_other<M: 'static>(&self, event: &sys::actium_event) -> Result<Option<M>> {
        let raw = self.home().raw;
        // SAFETY: the caller's promise. With null, the library takes its message back.
        unsafe {
            let repeated = reminder::repeat(&event.message);
            if repeated.is_none() {
                raw.check(sys::actium_unhandled(raw.0, self.handle(), ptr::null()))?;
            }
            Ok(repeated)
        }
    }

    /// # Safety
    /// The event is being delivered to this actor.
    unsafe fn signal(&self, event: &sys::actium_event) -> Option<Signal> {
        let subject = || AnyRef::new(self.home().runtime, event.subject);
        // SAFETY: the caller's promise.
        let error = || unsafe { Error::from_event(sys::ACTIUM_USER_ERROR.into(), event) };
        match event.type_ as u32 {
            sys::ACTIUM_EVENT_PRE_RESTART => Some(Signal::PreRestart(error())),
            sys::ACTIUM_EVENT_TERMINATED => Some(Signal::Terminated(subject())),
            sys::ACTIUM_EVENT_CHILD_FAILED => Some(Signal::ChildFailed(subject(), error())),
            sys::ACTIUM_EVENT_RECEIVE_TIMEOUT => Some(Signal::ReceiveTimeout),
            _ => None,
        }
    }

    /// Handles the events that need no instance.
    ///
    /// # Safety
    /// As for `signal`.
    unsafe fn attend(&self, event: &sys::actium_event) -> Outcome<Progress> {
        match event.type_ as u32 {
            sys::ACTIUM_EVENT_RESUME => {
                if let Some(frame) = self.suspended.take() {
                    // SAFETY: the caller's promise.
                    let resume =
                        |future: Pin<&mut _>| unsafe { waker::resume(self.home(), event, future) };
                    return self.advance(frame, resume, |frame| frame);
                }
            }
            sys::ACTIUM_EVENT_CANCEL | sys::ACTIUM_EVENT_ABANDON => {
                let _following = Following(self.home(), self.handle());
                drop(self.suspended.take());
            }
            sys::ACTIUM_EVENT_DECIDE => {
                if let Some(decider) = &self.extras().decider {
                    // SAFETY: the caller's promise.
                    let error = unsafe { Error::from_event(sys::ACTIUM_USER_ERROR.into(), event) };
                    self.home().raw.decide(decider(&error) as i64)?;
                }
            }
            _ => (),
        }
        Ok(Progress::Done)
    }

    /// Runs a method of an `A` up to its first wait.
    #[inline]
    fn begin<A: AsyncActor>(
        &self,
        future: impl Future<Output = Outcome> + 'static,
    ) -> Outcome<Progress> {
        if A::WAITS {
            let frame = Frame::new(&self.home().spares, future);
            let poll = |future: Pin<&mut _>| waker::poll(self.home(), self.handle(), future);
            return self.advance(frame, poll, Frame::erase);
        }
        match pin!(future).poll(&mut task::Context::from_waker(Waker::noop())) {
            Poll::Ready(outcome) => outcome.map(|()| Progress::Done),
            Poll::Pending => Err("it waited, though its WAITS is false".into()),
        }
    }

    #[inline]
    fn advance<F: Future<Output = Outcome> + ?Sized>(
        &self,
        mut frame: Frame<F>,
        poll: impl FnOnce(Pin<&mut F>) -> Poll<Outcome>,
        erase: impl FnOnce(Frame<F>) -> Frame,
    ) -> Outcome<Progress> {
        let following = Following(self.home(), self.handle());
        match poll(frame.future()) {
            Poll::Ready(outcome) => {
                frame.recycle(&self.home().spares);
                outcome.map(|()| Progress::Done)
            }
            Poll::Pending => {
                mem::forget(following);
                self.suspended.set(Some(erase(frame)));
                Ok(Progress::Pending)
            }
        }
    }
}
