use std::ptr;

use actium_sys as sys;

use crate::error::Result;
use crate::mailbox::{self, Mailbox};
use crate::supervision::{Decider, Supervision};

/// An actor's name, mailbox and supervision. A plain `&str` stands for just the name.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options<'a> {
    name: Option<&'a str>,
    mailbox: Mailbox,
    pub(crate) supervision: Option<Supervision>,
}

impl<'a> Options<'a> {
    /// The defaults, with a generated name.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// The defaults, with a name that no living sibling has: 1 to 255 bytes with no `/`, no control
    /// character and no leading `$`.
    pub fn named(name: &'a str) -> Self {
        Self {
            name: Some(name),
            ..Self::default()
        }
    }

    /// Sets the mailbox.
    pub fn mailbox(mut self, mailbox: Mailbox) -> Self {
        self.mailbox = mailbox;
        self
    }

    /// Sets the supervision. On the step runtime, the failure of an actor that was given none also
    /// fails the test.
    pub fn supervision(mut self, supervision: Supervision) -> Self {
        self.supervision = Some(supervision);
        self
    }

    #[inline]
    pub(crate) fn decider(&self) -> Option<Decider> {
        self.supervision.as_ref()?.decider.clone()
    }

    /// The result points to the name and to `supervision`.
    #[inline]
    pub(crate) fn to_raw(
        &self,
        parent: i64,
        supervision: Option<&sys::actium_supervision>,
    ) -> Result<sys::actium_spawn_options> {
        Ok(sys::actium_spawn_options {
            size: size_of::<sys::actium_spawn_options>() as i64,
            flags: 0,
            parent,
            name: self.name.map_or(ptr::null(), |name| name.as_ptr().cast()),
            name_size: self.name.map_or(0, |name| name.len() as i64),
            mailbox_capacity: mailbox::limit("the mailbox's capacity", self.mailbox.capacity)?,
            overflow: self.mailbox.overflow as i64,
            supervision: supervision.map_or(ptr::null(), ptr::from_ref),
        })
    }
}

impl<'a> From<&'a str> for Options<'a> {
    fn from(name: &'a str) -> Self {
        Self::named(name)
    }
}

impl<'a> From<&'a String> for Options<'a> {
    fn from(name: &'a String) -> Self {
        Self::named(name)
    }
}
