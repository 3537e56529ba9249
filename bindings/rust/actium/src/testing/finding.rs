//! How an exploration ends.

use std::error::Error as StdError;
use std::fmt;

use actium_sys as sys;

use crate::error::{BoxError, Error, ErrorKind};
use crate::raw;

/// An exploration that found nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exploration {
    /// How many runs it made.
    pub runs: u64,
    /// The seed, which repeats it.
    pub seed: u64,
    /// Whether it tried every possible order.
    pub exhaustive: bool,
}

/// A failure that was found, and shrunk.
#[derive(Debug)]
#[non_exhaustive]
pub struct ExplorationFailed {
    /// The seed, which repeats the whole exploration.
    pub seed: u64,
    /// How many runs it took to find.
    pub runs: u64,
    /// What [`replay`](crate::replay) takes, in any process.
    pub schedule: String,
    /// How often the schedule departs from the default order.
    pub departures: u64,
    /// How many faults it has.
    pub faults: u64,
    /// The run as a Mermaid sequence diagram.
    pub diagram: String,
    /// The error of that run, or its [`Panic`](crate::Panic).
    pub cause: BoxError,
    text: String,
}

/// The schedule does not fit the scenario, or the scenario is not deterministic.
#[derive(Debug)]
#[non_exhaustive]
pub struct ScheduleMismatch {
    /// The turn at which they parted.
    pub turn: u64,
    text: String,
}

/// Why an exploration did not pass. Its `Debug` is its text too, since that is what a test prints.
pub enum ExploreError {
    /// The scenario has a bug.
    Failed(Box<ExplorationFailed>),
    /// The scenario went another way when it was given the same turns.
    Mismatch(ScheduleMismatch),
    /// The settings or the schedule make no sense, or the scenario never ran its runtime.
    Invalid(Error),
}

/// # Safety
/// The library has filled `finding`, and its explorer is still there.
pub(super) unsafe fn read(
    finding: &sys::actium_finding,
    last_error: Option<BoxError>,
) -> Result<Exploration, ExploreError> {
    // SAFETY: the caller's promise.
    let [schedule, text, diagram] =
        [finding.schedule, finding.text, finding.diagram].map(|it| unsafe { raw::text(it) });
    let (runs, seed, text) = (
        finding.runs as u64,
        finding.seed as u64,
        text.trim_end().to_owned(),
    );
    match (finding.verdict as u32, last_error) {
        (verdict @ (sys::ACTIUM_VERDICT_PASSED | sys::ACTIUM_VERDICT_EXHAUSTED), _) => {
            Ok(Exploration {
                runs,
                seed,
                exhaustive: verdict == sys::ACTIUM_VERDICT_EXHAUSTED,
            })
        }
        (sys::ACTIUM_VERDICT_FAILED, Some(cause)) => {
            Err(ExploreError::Failed(Box::new(ExplorationFailed {
                seed,
                runs,
                schedule,
                departures: finding.departures as u64,
                faults: finding.faults as u64,
                diagram,
                cause,
                text,
            })))
        }
        (sys::ACTIUM_VERDICT_MISMATCH, _) => Err(ExploreError::Mismatch(ScheduleMismatch {
            turn: finding.turn as u64,
            text,
        })),
        _ => Err(Error::new(ErrorKind::InvalidArgument, text).into()),
    }
}

impl From<Error> for ExploreError {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

impl fmt::Display for ExploreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(failed) => write!(f, "{}\ncaused by: {}", failed.text, failed.cause),
            Self::Mismatch(mismatch) => f.write_str(&mismatch.text),
            Self::Invalid(error) => write!(f, "{error}"),
        }
    }
}

impl fmt::Debug for ExploreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl StdError for ExploreError {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        match self {
            Self::Failed(failed) => Some(&*failed.cause),
            _ => None,
        }
    }
}
