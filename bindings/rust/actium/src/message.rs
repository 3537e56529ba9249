//! Rust values as the library's messages.
//!
//! The tag is the address of the value's [`Kind`], negated if the library must give the value back
//! to be dropped. The first word of the value travels as the message's integer and the rest as its
//! inline bytes, so that up to 32 bytes need no allocation. A larger value is boxed. Whoever takes
//! a value out checks its kind first, so a message of the wrong type is never misread.

use std::any::{TypeId, type_name};
use std::arch::asm;
use std::marker::PhantomData;
use std::mem::{ManuallyDrop, MaybeUninit, needs_drop};
use std::ptr;

use actium_sys as sys;

use crate::callback::{Callback, Progress};
use crate::error::{Cause, Outcome, Refused, Result};
use crate::raw::Raw;

const WORD: usize = size_of::<i64>();
const WORDS: usize = 1 + sys::ACTIUM_INLINE_BYTES as usize / WORD;

type Words = [MaybeUninit<i64>; WORDS];

/// What is known of a message whose type has been erased.
pub(crate) struct Kind {
    id: fn() -> TypeId,
    pub(crate) name: fn() -> &'static str,
    drop: unsafe fn(&sys::actium_message),
}

impl Kind {
    /// # Safety
    /// `message` is empty, or a [`Parcel`] made it.
    #[inline]
    pub(crate) unsafe fn of(message: &sys::actium_message) -> &'static Self {
        // SAFETY: the caller's promise makes the tag 0 or the address of a constant.
        unsafe { (message.tag.abs() as *const Self).as_ref() }.unwrap_or(Parcel::<()>::KIND)
    }
}

/// A value on its way into the library. It stays the parcel's until a call accepts it.
pub(crate) struct Parcel<T> {
    words: Words,
    value: PhantomData<T>,
}

impl<T: 'static> Parcel<T> {
    const BOXED: bool = size_of::<T>() > size_of::<Words>();
    const OBJECT: bool = Self::BOXED || needs_drop::<T>();
    /// How many bytes follow the first word.
    const BYTES: usize = match Self::BOXED {
        true => 0,
        false => size_of::<T>().saturating_sub(WORD),
    };
    const KIND: &'static Kind = &Kind {
        id: TypeId::of::<T>,
        name: type_name::<T>,
        // SAFETY: `discard` is the only caller, and passes on its own caller's promise.
        drop: |message| drop(unsafe { Self::gather(message).open() }),
    };

    /// Offers `value` to a call that takes it if it succeeds, and otherwise gives it back.
    #[inline]
    pub(crate) fn offer(
        value: T,
        call: impl FnOnce(&Self) -> Result<i64>,
    ) -> Result<i64, Refused<T>> {
        let parcel = Self::new(value);
        call(&parcel).map_err(|error| Refused {
            message: parcel.open(),
            error,
        })
    }

    #[inline]
    pub(crate) fn new(value: T) -> Self {
        let mut words = [MaybeUninit::new(0); WORDS];
        let place = words.as_mut_ptr();
        // SAFETY: the words have room for a box, and for a value that is not boxed.
        unsafe {
            match Self::BOXED {
                true => place.cast::<*mut T>().write(Box::into_raw(Box::new(value))),
                false => place.cast::<T>().write_unaligned(value),
            }
        }
        let value = PhantomData;
        Self { words, value }
    }

    #[inline]
    pub(crate) fn open(self) -> T {
        let place = self.words.as_ptr();
        // SAFETY: the words hold what `new` wrote, and the parcel owns that.
        unsafe {
            match Self::BOXED {
                true => *Box::from_raw(place.cast::<*mut T>().read()),
                false => place.cast::<T>().read_unaligned(),
            }
        }
    }

    #[inline]
    pub(crate) fn tag() -> i64 {
        let address = ptr::from_ref(Self::KIND) as i64;
        if Self::OBJECT { -address } else { address }
    }

    /// The tag and integer for the library's short calls, if the value has no more than that.
    #[inline]
    pub(crate) fn short(&self) -> Option<(i64, i64)> {
        (Self::BYTES == 0).then(|| (Self::tag(), freeze(self.words[0])))
    }

    /// The message, whose bytes are those of this parcel.
    #[inline]
    pub(crate) fn message(&self) -> sys::actium_message {
        sys::actium_message {
            tag: Self::tag(),
            value: freeze(self.words[0]),
            data: self.words[1..].as_ptr().cast(),
            size: Self::BYTES as i64,
        }
    }

    /// # Safety
    /// `message` holds a `T`, and its bytes are valid.
    #[inline]
    unsafe fn gather(message: &sys::actium_message) -> Self {
        let mut words = [MaybeUninit::new(message.value); WORDS];
        if Self::BYTES > 0 {
            let rest = words[1..].as_mut_ptr().cast();
            // SAFETY: a message with a `T` has that many bytes, and they fit.
            unsafe { ptr::copy_nonoverlapping(message.data.cast::<u8>(), rest, Self::BYTES) };
        }
        let value = PhantomData;
        Self { words, value }
    }
}

/// Padding may not be read as an integer, but what comes out of `asm!` is one. It costs nothing.
#[inline(always)]
fn freeze(word: MaybeUninit<i64>) -> i64 {
    let frozen;
    // SAFETY: there is no instruction.
    unsafe {
        asm!("/* {0} */", inlateout(reg) word => frozen, options(pure, nomem, nostack, preserves_flags));
    }
    frozen
}

/// Whether the message holds a `T`. An empty one holds `()`.
///
/// # Safety
/// As for [`Kind::of`].
#[inline]
pub(crate) unsafe fn holds<T: 'static>(message: &sys::actium_message) -> bool {
    // A constant may have several addresses, so a different tag proves nothing.
    // SAFETY: the caller's promise.
    message.tag == Parcel::<T>::tag() || (unsafe { Kind::of(message) }.id)() == TypeId::of::<T>()
}

/// Moves the value out, if it is a `T`.
///
/// # Safety
/// The library has just given `message`, with its object, to the caller.
#[inline]
pub(crate) unsafe fn take<T: 'static>(message: &sys::actium_message) -> Option<T> {
    // SAFETY: the caller's promise, and the type is checked.
    unsafe { holds::<T>(message).then(|| Parcel::gather(message).open()) }
}

/// Copies the value's bits, if it is a `T`, and leaves it with its owner.
///
/// # Safety
/// The library has just lent `message` to the caller.
pub(crate) unsafe fn peek<T: 'static>(message: &sys::actium_message) -> Option<ManuallyDrop<T>> {
    // SAFETY: the caller's promise, and the type is checked. A box is read and not freed.
    unsafe {
        holds::<T>(message).then(|| match Parcel::<T>::BOXED {
            true => (message.value as *const ManuallyDrop<T>).read(),
            false => ManuallyDrop::new(Parcel::gather(message).open()),
        })
    }
}

/// Drops the value, whatever its type.
///
/// # Safety
/// As for [`take`].
pub(crate) unsafe fn discard(message: &sys::actium_message) {
    // SAFETY: the caller's promise.
    unsafe { (Kind::of(message).drop)(message) }
}

/// The bits of a message that is no object, kept after it has gone.
pub(crate) struct Bits {
    message: sys::actium_message,
    bytes: Words,
}

impl Bits {
    /// # Safety
    /// The library has just lent `message`, whose tag is positive.
    pub(crate) unsafe fn new(message: &sys::actium_message) -> Self {
        let (mut bytes, size) = ([MaybeUninit::new(0); WORDS], message.size as usize);
        // SAFETY: the caller's promise. A parcel's bytes fit.
        unsafe {
            ptr::copy_nonoverlapping(message.data.cast::<u8>(), bytes.as_mut_ptr().cast(), size)
        };
        let message = *message;
        Self { message, bytes }
    }

    pub(crate) fn get<T: Copy + 'static>(&self) -> Option<T> {
        let data = self.bytes.as_ptr().cast();
        // SAFETY: the message is whole again, and a `T` may be copied.
        unsafe {
            take(&sys::actium_message {
                data,
                ..self.message
            })
        }
    }
}

/// The runtime's callback for the messages and errors that nobody took.
pub(crate) struct Release;

impl Callback for Release {
    unsafe fn call(_: Raw, event: &sys::actium_event) -> Outcome<Progress> {
        // SAFETY: the library gives each object back once.
        unsafe {
            match event.message.tag == i64::from(sys::ACTIUM_OBJECT) {
                true => Cause::release(event.message.value),
                false => discard(&event.message),
            }
        }
        Ok(Progress::Done)
    }
}
