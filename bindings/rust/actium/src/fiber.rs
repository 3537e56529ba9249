use actium_sys as sys;

use crate::error::{Outcome, Result};
use crate::home::Share;
use crate::runtime::owns_runtime;
use crate::server::Server;
use crate::system::ActorSystem;

/// The runtime for tools, consumers and development: one thread, real time, nothing to configure.
pub struct FiberRuntime {
    share: Share,
}

owns_runtime!(FiberRuntime);

impl FiberRuntime {
    /// Makes one that belongs to this thread.
    pub fn new() -> Result<Self> {
        let share = Share::create(sys::actium_runtime_options {
            kind: sys::ACTIUM_RUNTIME_FIBER.into(),
            ..Default::default()
        })?;
        Ok(Self { share })
    }

    /// Serves a system on a new thread: see [`Server`].
    pub fn serve_in_thread<T: Send + 'static>(
        name: &str,
        set_up: impl FnOnce(&ActorSystem) -> Outcome<T> + Send + 'static,
    ) -> Outcome<(Server, T)> {
        Server::start(name, Self::new, set_up)
    }
}
