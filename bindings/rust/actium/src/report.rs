//! Seeing what happened, and how things stand, on every runtime.

use std::fmt;
use std::time::Duration;

use actium_sys as sys;

use crate::duration::nanoseconds_or_never;
use crate::error::Result;
use crate::runtime::Runtime;

impl Runtime {
    /// Starts a new trace, which keeps the last `capacity` events, up to 10,000,000. 0 ends it.
    pub fn start_trace(&self, capacity: usize) -> Result<()> {
        let capacity = capacity.try_into().unwrap_or(i64::MAX);
        self.home()?.raw.trace(capacity).map(drop)
    }

    /// The trace that [was started](Self::start_trace).
    pub fn trace(&self) -> Trace {
        Trace(*self)
    }

    /// The actors and tasks as they are now.
    pub fn snapshot(&self) -> Result<Snapshot> {
        Ok(Snapshot {
            text: self.report(sys::ACTIUM_REPORT_SNAPSHOT)?,
            json: self.report(sys::ACTIUM_REPORT_SNAPSHOT_JSON)?,
        })
    }

    /// The runtime's counters, in Prometheus's text format.
    pub fn metrics(&self) -> Result<String> {
        self.report(sys::ACTIUM_REPORT_METRICS)
    }

    /// Logs a warning that names each handler which holds a real runtime for longer than this. The
    /// customary threshold is 100 ms. `None` switches it off, as it is at first.
    pub fn warn_when_slow(&self, threshold: impl Into<Option<Duration>>) -> Result<()> {
        let threshold = nanoseconds_or_never(threshold.into());
        self.home()?.raw.warn_when_slow(threshold).map(drop)
    }

    fn report(self, kind: sys::actium_report_kind) -> Result<String> {
        self.home()?.raw.report(kind)
    }
}

/// A runtime's latest events. Messages show as the names of their types, unless they are
/// [described](Runtime::describe).
///
/// ```
/// # use actium::{ActorSystem, StepRuntime, from_fn};
/// # let runtime = StepRuntime::new()?;
/// # let system = ActorSystem::new("test", &runtime)?;
/// runtime.start_trace(10_000)?;
/// system.spawn_with(from_fn(|_, _: u8| Ok(())), "sink")?.tell(7)?;
/// runtime.drain()?;
/// assert!(runtime.trace().mermaid()?.starts_with("sequenceDiagram"));
/// # actium::Outcome::Ok(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Trace(Runtime);

impl Trace {
    /// One line for each event.
    pub fn text(self) -> Result<String> {
        self.0.report(sys::ACTIUM_REPORT_TRACE)
    }

    /// A Mermaid sequence diagram.
    pub fn mermaid(self) -> Result<String> {
        self.0.report(sys::ACTIUM_REPORT_MERMAID)
    }

    /// JSON that Perfetto opens.
    pub fn perfetto(self) -> Result<String> {
        self.0.report(sys::ACTIUM_REPORT_PERFETTO)
    }
}

/// The actor tree and the tasks, with each mailbox's depth and what each suspended handler waits
/// for. It displays as indented text.
#[derive(Clone, Debug)]
pub struct Snapshot {
    text: String,
    json: String,
}

impl Snapshot {
    /// An array, parents first.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The same as values. It needs the feature `json`.
    #[cfg(feature = "json")]
    pub fn entries(&self) -> Vec<SnapshotEntry> {
        let entries: Vec<_> = serde_json::from_str(&self.json).expect("the library writes JSON");
        entries.iter().map(SnapshotEntry::new).collect()
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// One actor or task in a [`Snapshot`].
#[cfg(feature = "json")]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SnapshotEntry {
    /// The last part of its path.
    pub name: String,
    /// How many ancestors it has.
    pub depth: u64,
    /// Whether it is a task, and not an actor.
    pub is_task: bool,
    /// Such as `idle` or `suspended`.
    pub state: String,
    /// How much mail is queued.
    pub mailbox: u64,
    /// How much is stashed.
    pub stash: u64,
    /// What it waits for, in words.
    pub waits_for: Option<String>,
}

#[cfg(feature = "json")]
impl SnapshotEntry {
    fn new(entry: &serde_json::Value) -> Self {
        let text = |key| entry[key].as_str().map(String::from);
        let number = |key| entry[key].as_u64().unwrap_or_default();
        Self {
            name: text("name").unwrap_or_default(),
            depth: number("depth"),
            is_task: entry["kind"] == "task",
            state: text("state").unwrap_or_default(),
            mailbox: number("mailbox"),
            stash: number("stash"),
            waits_for: text("waits_for"),
        }
    }
}
