use actium_sys as sys;

use crate::error::{Outcome, Result};
use crate::home::Share;
use crate::mailbox::limit;
use crate::runtime::owns_runtime;
use crate::server::Server;
use crate::system::ActorSystem;

/// The settings of a [`ReactorRuntime`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct ReactorConfig {
    /// The capacity of mailboxes that have none of their own. By default 1,000.
    pub default_mailbox_capacity: usize,
    /// Whether the library may hook blocking calls. By default it may.
    pub enable_coroutine_hook: bool,
    /// How many tasks and suspended handlers may be alive at one time. By default 100,000.
    pub max_coroutines: usize,
}

impl Default for ReactorConfig {
    fn default() -> Self {
        Self {
            default_mailbox_capacity: 1_000,
            enable_coroutine_hook: true,
            max_coroutines: 100_000,
        }
    }
}

impl ReactorConfig {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// A copy with another [`default_mailbox_capacity`](Self::default_mailbox_capacity).
    pub fn with_default_mailbox_capacity(mut self, capacity: usize) -> Self {
        self.default_mailbox_capacity = capacity;
        self
    }

    /// A copy with another [`enable_coroutine_hook`](Self::enable_coroutine_hook).
    pub fn with_enable_coroutine_hook(mut self, enable: bool) -> Self {
        self.enable_coroutine_hook = enable;
        self
    }

    /// A copy with another [`max_coroutines`](Self::max_coroutines).
    pub fn with_max_coroutines(mut self, max_coroutines: usize) -> Self {
        self.max_coroutines = max_coroutines;
        self
    }
}

/// The runtime for production, on libuv, with bounded mailboxes. It needs the feature `reactor`.
///
/// ```
/// use actium::{ReactorConfig, ReactorRuntime};
///
/// let runtime = ReactorRuntime::with_config(ReactorConfig::new().with_max_coroutines(50_000))?;
/// assert_eq!(runtime.config().default_mailbox_capacity, 1_000);
/// runtime.run()?;
/// # actium::Outcome::Ok(())
/// ```
pub struct ReactorRuntime {
    share: Share,
    config: ReactorConfig,
}

owns_runtime!(ReactorRuntime);

impl ReactorRuntime {
    /// Makes one with the default settings, that belongs to this thread.
    pub fn new() -> Result<Self> {
        Self::with_config(ReactorConfig::new())
    }

    /// Makes one with these settings.
    pub fn with_config(config: ReactorConfig) -> Result<Self> {
        let capacity = Some(config.default_mailbox_capacity);
        let share = Share::create(sys::actium_runtime_options {
            kind: sys::ACTIUM_RUNTIME_REACTOR.into(),
            flags: match config.enable_coroutine_hook {
                true => 0,
                false => sys::ACTIUM_NO_COROUTINE_HOOK.into(),
            },
            default_mailbox_capacity: limit("default_mailbox_capacity", capacity)?,
            max_coroutines: limit("max_coroutines", Some(config.max_coroutines))?,
            ..Default::default()
        })?;
        Ok(Self { share, config })
    }

    /// The settings that it was made with.
    pub fn config(&self) -> ReactorConfig {
        self.config
    }

    /// Serves a system on a new thread: see [`Server`].
    pub fn serve_in_thread<T: Send + 'static>(
        name: &str,
        config: ReactorConfig,
        set_up: impl FnOnce(&ActorSystem) -> Outcome<T> + Send + 'static,
    ) -> Outcome<(Server, T)> {
        Server::start(name, move || Self::with_config(config), set_up)
    }
}
