//! Raw bindings to libactium, generated from `actium.h`, whose comments are the reference.
//!
//! Most programs want the safe `actium` crate instead.
//!
//! The build links the library that pkg-config finds, and otherwise compiles the bundled sources.
//! Set `ACTIUM_NO_PKG_CONFIG=1` to use the bundled ones in any case.

#![allow(non_camel_case_types)]

mod bindings;

pub use bindings::*;
