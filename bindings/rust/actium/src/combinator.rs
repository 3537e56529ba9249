//! Waiting for several futures, or for a limited time.

use std::borrow::Borrow;
use std::time::Duration;

use actium_sys as sys;

use crate::duration::nanoseconds;
use crate::error::{Error, ErrorKind, Result};
use crate::future::Future;
use crate::raw::Combine;

/// Waits until all have succeeded and gives their values in order, or until one fails and gives its
/// error. The others then go on. It is for the runtime's own thread.
///
/// ```
/// let runtime = actium::FiberRuntime::new()?;
/// let squares = [1, 2, 3].map(|n| runtime.spawn(async move { Ok(n * n) }).unwrap());
/// let squares = runtime.spawn(async { Ok(actium::all(squares).await?) })?;
/// runtime.run()?;
/// assert_eq!(squares.result()?, [1, 4, 9]);
/// # actium::Outcome::Ok(())
/// ```
pub async fn all<T: 'static>(
    futures: impl IntoIterator<Item: Borrow<Future<T>>>,
) -> Result<Vec<T>> {
    let futures: Vec<_> = futures.into_iter().collect();
    if !futures.is_empty() {
        combine(sys::actium_all, &futures)?.await?;
    }
    futures.iter().map(|it| it.borrow().result()).collect()
}

/// Waits until one has settled, and gives its index and value, or its error. The others go on: lend
/// them to use them afterwards. It is for the runtime's own thread.
///
/// ```
/// use std::time::Duration;
///
/// let runtime = actium::FiberRuntime::new()?;
/// let sleeps = [3600_000, 1].map(|ms| runtime.sleep(Duration::from_millis(ms)));
/// let winner = runtime.spawn(async { Ok(actium::first(sleeps).await?.0) })?;
/// runtime.run()?;
/// assert_eq!(winner.result()?, 1);
/// # actium::Outcome::Ok(())
/// ```
pub async fn first<T: 'static>(
    futures: impl IntoIterator<Item: Borrow<Future<T>>>,
) -> Result<(usize, T)> {
    let futures: Vec<_> = futures.into_iter().collect();
    let index = combine(sys::actium_first, &futures)?.integer().await? as usize;
    Ok((index, futures[index].borrow().result()?))
}

fn combine<T: 'static>(
    function: Combine,
    futures: &[impl Borrow<Future<T>>],
) -> Result<Future<()>> {
    let Some(runtime) = futures.first().map(|it| it.borrow().runtime) else {
        let message = "there are no futures, so none can be the first";
        return Err(Error::new(ErrorKind::InvalidArgument, message));
    };
    let handles = futures.iter().map(|it| it.borrow().handle_in(runtime));
    let handles = handles.collect::<Result<Vec<_>>>()?;
    Ok(Future::new(
        runtime,
        runtime.home()?.raw.combine(function, &handles),
    ))
}

impl<T: 'static> Future<T> {
    /// Waits for the result no longer than this, on the runtime's clock. If the time runs out, the
    /// error is [`ErrorKind::Timeout`] and the future is cancelled. It is for the runtime's own
    /// thread.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let runtime = actium::FiberRuntime::new()?;
    /// let slow = runtime.sleep(Duration::from_secs(3600));
    /// let waited = runtime.spawn(async move { Ok(slow.within(Duration::from_millis(1)).await) })?;
    /// runtime.run()?;
    /// assert_eq!(waited.result()?.unwrap_err().kind(), actium::ErrorKind::Timeout);
    /// # actium::Outcome::Ok(())
    /// ```
    pub async fn within(&self, timeout: Duration) -> Result<T> {
        let (runtime, member) = (self.runtime, self.handle_in(self.runtime)?);
        let limited = runtime.home()?.raw.timeout(member, nanoseconds(timeout));
        Future::<()>::new(runtime, limited).await?;
        self.result()
    }
}
