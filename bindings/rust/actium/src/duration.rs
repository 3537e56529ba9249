//! Durations as the library counts them.

use std::time::Duration;

/// How long an ask waits, and a shutdown gives queued work, unless told otherwise.
pub(crate) const PATIENCE: Duration = Duration::from_secs(5);

/// A duration too large to count becomes the largest, which the library reads as never.
#[inline]
pub(crate) fn nanoseconds(duration: Duration) -> i64 {
    i64::try_from(duration.as_nanos()).unwrap_or(i64::MAX)
}

#[inline]
pub(crate) fn nanoseconds_or_never(timeout: Option<Duration>) -> i64 {
    timeout.map_or(actium_sys::ACTIUM_NEVER.into(), nanoseconds)
}
