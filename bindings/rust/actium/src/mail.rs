//! The library's calls that take a message.

use actium_sys as sys;

use crate::error::Result;
use crate::message::Parcel;
use crate::raw::Raw;

/// Defines a method for each call. A value that fits in a word takes the short form, if the
/// library has one, which saves building and copying a struct.
macro_rules! message_calls {
    ($($method:ident($($before:ident),*; $($after:ident),*) = $long:ident $(or $short:ident)?;)*) => {
        impl<T: 'static> Parcel<T> {$(
            message_calls!(@method $method($($before),*; $($after),*) $long $($short)?);
        )*}
    };
    (@method $method:ident($($before:ident),*; $($after:ident),*) $long:ident $short:ident) => {
        #[inline]
        pub(crate) fn $method(&self, raw: Raw, $($before: i64,)* $($after: i64),*) -> Result<i64> {
            // SAFETY: the runtime is held, and the library copies the message's bytes.
            raw.check(unsafe {
                match self.short() {
                    Some((tag, value)) => sys::$short(raw.0, $($before,)* tag, value, $($after),*),
                    None => sys::$long(raw.0, $($before,)* &self.message(), $($after),*),
                }
            })
        }
    };
    (@method $method:ident($($before:ident),*;) $long:ident) => {
        #[inline]
        pub(crate) fn $method(&self, raw: Raw, $($before: i64),*) -> Result<i64> {
            // SAFETY: the runtime is held, and the library copies the message's bytes.
            raw.check(unsafe { sys::$long(raw.0, $($before,)* &self.message()) })
        }
    };
}

message_calls! {
    tell(to;) = actium_tell_message or actium_tell;
    ask(to; timeout) = actium_ask_message or actium_ask;
    reply(actor;) = actium_reply_message or actium_reply;
    try_tell(to;) = actium_try_tell;
    send(to;) = actium_send;
    forward(actor, to;) = actium_forward;
    stash(actor;) = actium_stash;
    unhandled(actor;) = actium_unhandled;
    set_result(;) = actium_set_result;
}
