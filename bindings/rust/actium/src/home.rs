//! Where a runtime lives, and how a [`Runtime`], which is only a number, finds it.
//!
//! Each thread lists the homes of its own runtimes, the last used first, so that the usual call
//! costs one comparison, and references are `Copy` and count nothing. Other threads go through the
//! registry, and never see a home.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::ops::Deref;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{PoisonError, RwLock};

use actium_sys as sys;

use crate::callback::trampoline;
use crate::dead_letter::DeadLetter;
use crate::delivery::Converters;
use crate::description::Describers;
use crate::error::{Error, ErrorKind, Result};
use crate::event::Event;
use crate::failure::Failure;
use crate::frame::Spares;
use crate::logging::Logger;
use crate::message::Release;
use crate::observer::Observer;
use crate::raw::Raw;
use crate::runtime::Runtime;
use crate::testing::Invariants;
use crate::timer::Timers;
use crate::waker::Wakers;

/// The binding's share of a runtime, for its own thread alone.
pub(crate) struct Home {
    pub(crate) runtime: Runtime,
    pub(crate) raw: Raw,
    pub(crate) spares: Spares,
    pub(crate) wakers: Wakers,
    pub(crate) timers: Timers,
    pub(crate) on_dead_letter: Observer<DeadLetter>,
    pub(crate) on_failure: Observer<Failure>,
    pub(crate) on_event: Observer<Event>,
    pub(crate) describers: Describers,
    pub(crate) invariants: Invariants,
    pub(crate) has_system: Cell<bool>,
    pub(crate) has_virtual_time: bool,
    pub(crate) is_embedded: Cell<bool>,
    /// Whether the running call is an embedding's poll.
    pub(crate) is_polled: Cell<bool>,
    pub(crate) converters: Converters,
    shares: Cell<usize>,
    next: Cell<Option<NonNull<Home>>>,
}

thread_local! {
    // It has no destructor, so it still works while other thread-locals are dropped.
    static HOMES: Cell<Option<NonNull<Home>>> = const { Cell::new(None) };
}

struct Registered(Raw);

// SAFETY: the library checks the thread of every call, and the runtime is held while it is listed.
unsafe impl Send for Registered {}
// SAFETY: as above.
unsafe impl Sync for Registered {}

static REGISTRY: RwLock<BTreeMap<Runtime, Registered>> = RwLock::new(BTreeMap::new());
static RUNTIMES_MADE: AtomicU64 = AtomicU64::new(0);

/// Takes the first home that `matches` out of this thread's list.
fn unlist(matches: impl Fn(&Home) -> bool) -> Option<NonNull<Home>> {
    HOMES.with(|mut link| {
        loop {
            let pointer = link.get()?;
            // SAFETY: a home is unlisted before it is freed.
            let home = unsafe { pointer.as_ref() };
            if matches(home) {
                link.set(home.next.get());
                return Some(pointer);
            }
            link = &home.next;
        }
    })
}

fn list(home: NonNull<Home>) -> NonNull<Home> {
    // SAFETY: the home was just made or just unlisted.
    unsafe { home.as_ref() }.next.set(HOMES.replace(Some(home)));
    home
}

#[inline]
fn find(matches: impl Fn(&Home) -> bool) -> Option<NonNull<Home>> {
    #[cold]
    #[inline(never)]
    fn search(matches: impl Fn(&Home) -> bool) -> Option<NonNull<Home>> {
        unlist(matches).map(list)
    }
    match HOMES.get() {
        // SAFETY: a home is unlisted before it is freed.
        Some(first) if matches(unsafe { first.as_ref() }) => Some(first),
        _ => search(matches),
    }
}

/// Keeps a runtime alive. Its owner has one, and so has each call that runs user code, since that
/// code may drop the owner. The last one destroys the runtime.
pub(crate) struct Share(NonNull<Home>);

impl Share {
    pub(crate) fn create(options: sys::actium_runtime_options) -> Result<Self> {
        let (options, mut raw) = (with_callbacks(options)?, Raw(ptr::null_mut()));
        // SAFETY: the options start with their size, and the library stores one pointer.
        let status = unsafe { sys::actium_create(&options, &mut raw.0) };
        raw.check(status)?;
        Ok(Self::adopt(raw, &options))
    }

    /// Makes the home of a runtime that has just been made with these options.
    pub(crate) fn adopt(raw: Raw, options: &sys::actium_runtime_options) -> Self {
        // SAFETY: nobody has destroyed it yet.
        unsafe { sys::actium_hold(raw.0) };
        let runtime =
            Runtime(NonZeroU64::MIN.saturating_add(RUNTIMES_MADE.fetch_add(1, Ordering::Relaxed)));
        let mut registry = REGISTRY.write().unwrap_or_else(PoisonError::into_inner);
        registry.insert(runtime, Registered(raw));
        let home = Box::leak(Box::new(Home {
            runtime,
            raw,
            spares: Spares::new(),
            wakers: Wakers::default(),
            timers: Timers::default(),
            on_dead_letter: Observer::new(),
            on_failure: Observer::new(),
            on_event: Observer::new(),
            describers: Describers::default(),
            invariants: Invariants::default(),
            has_system: Cell::new(false),
            has_virtual_time: options.kind == i64::from(sys::ACTIUM_RUNTIME_STEP),
            is_embedded: Cell::new(false),
            is_polled: Cell::new(false),
            converters: Converters::default(),
            shares: Cell::new(0),
            next: Cell::new(None),
        }));
        Self::new(list(home.into()))
    }

    #[inline]
    fn new(home: NonNull<Home>) -> Self {
        let share = Self(home);
        share.shares.set(share.shares.get() + 1);
        share
    }

    /// The home of a runtime that is calling back.
    #[inline]
    pub(crate) fn calling(raw: Raw) -> Self {
        Self::new(find(move |home| home.raw == raw).expect("callbacks run on the runtime's thread"))
    }

    #[cold]
    fn destroy(&mut self) {
        let (runtime, raw) = (self.runtime, self.raw);
        // SAFETY: this is the last share, so no callback is running. The hold keeps the pointer
        // valid for other threads until it has left the registry, and the home outlives the
        // callbacks that `actium_destroy` runs.
        unsafe {
            sys::actium_destroy(raw.0);
            let mut registry = REGISTRY.write().unwrap_or_else(PoisonError::into_inner);
            registry.remove(&runtime);
            drop(registry);
            unlist(|home| home.runtime == runtime);
            sys::actium_unhold(raw.0);
            drop(Box::from_raw(self.0.as_ptr()));
        }
    }
}

impl Clone for Share {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl Deref for Share {
    type Target = Home;

    #[inline]
    fn deref(&self) -> &Home {
        // SAFETY: a home lives until its last share has gone.
        unsafe { self.0.as_ref() }
    }
}

impl Drop for Share {
    #[inline]
    fn drop(&mut self) {
        match self.shares.get() {
            1 => self.destroy(),
            shares => self.shares.set(shares - 1),
        }
    }
}

pub(crate) fn with_callbacks(
    options: sys::actium_runtime_options,
) -> Result<sys::actium_runtime_options> {
    check_abi()?;
    Ok(sys::actium_runtime_options {
        size: size_of_val(&options) as i64,
        log: trampoline::<Logger>(),
        release: trampoline::<Release>(),
        describe: trampoline::<Describers>(),
        ..options
    })
}

fn check_abi() -> Result<()> {
    // SAFETY: it takes no arguments.
    let version = unsafe { sys::actium_abi_version() };
    let (major, minor) = (version >> 16, version & 0xffff);
    let (needed_major, needed_minor) = (sys::ACTIUM_ABI_MAJOR, sys::ACTIUM_ABI_MINOR);
    if major == needed_major && minor >= needed_minor {
        return Ok(());
    }
    let message = format!(
        "libactium has ABI {major}.{minor}, and this crate needs {needed_major}.{needed_minor}: \
         install a matching one, or build with ACTIUM_NO_PKG_CONFIG=1 for the bundled one"
    );
    Err(Error::new(ErrorKind::Unsupported, message))
}

impl Runtime {
    /// The home, on the runtime's own thread.
    #[inline]
    pub(crate) fn at_home(self) -> Option<Share> {
        find(move |home| home.runtime == self).map(Share::new)
    }

    /// The same, for calls that are an error anywhere else.
    #[inline]
    pub(crate) fn home(self) -> Result<Share> {
        self.at_home().ok_or_else(|| self.why_not_home())
    }

    #[cold]
    fn why_not_home(self) -> Error {
        let message = "this call is only for the runtime's own thread: \
                       from another, tell or ask an actor to make it";
        let gone = self.call_from_afar(|_| Ok(())).err();
        gone.unwrap_or_else(|| Error::new(ErrorKind::WrongThread, message))
    }

    /// Makes a call that is for any thread. It must not block or run user code.
    #[inline]
    pub(crate) fn call<T>(self, call: impl FnOnce(Raw) -> Result<T>) -> Result<T> {
        match find(move |home| home.runtime == self) {
            // SAFETY: the home is listed, and only user code could end that.
            Some(home) => call(unsafe { home.as_ref() }.raw),
            None => self.call_from_afar(call),
        }
    }

    #[cold]
    #[inline(never)]
    fn call_from_afar<T>(self, call: impl FnOnce(Raw) -> Result<T>) -> Result<T> {
        let registry = REGISTRY.read().unwrap_or_else(PoisonError::into_inner);
        match registry.get(&self) {
            Some(&Registered(raw)) => call(raw),
            None => Err(Error::new(
                ErrorKind::Closed,
                "the runtime has been dropped: keep it for as long as its actors are needed",
            )),
        }
    }
}
