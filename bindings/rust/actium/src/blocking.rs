//! Work that blocks: on the reactor's thread pool, and on the other runtimes inside the call.

use std::io;
use std::net::IpAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use actium_sys as sys;

use crate::callback::Panic;
use crate::error::{Error, Result};
use crate::future::Future;
use crate::message::Parcel;
use crate::raw::{self, Raw};
use crate::runtime::Runtime;

/// It is one word, which is all that the library's work can return.
type Product<T> = Box<Result<T, Panic>>;

unsafe extern "C" fn work<T, F: FnOnce() -> T>(context: i64) -> i64 {
    // SAFETY: the library calls once, with the box that `run_blocking` gave it.
    let function = unsafe { Box::from_raw(context as *mut F) };
    let product: Product<T> =
        Box::new(catch_unwind(AssertUnwindSafe(function)).map_err(Panic::new));
    Box::into_raw(product) as i64
}

impl Runtime {
    /// Runs `function` on the reactor's thread pool, or at once on the other runtimes, which have
    /// one thread. A panic in it is [`ErrorKind::Failed`](crate::ErrorKind::Failed). Once it has
    /// been polled, dropping the future does not stop the work.
    ///
    /// ```
    /// let runtime = actium::FiberRuntime::new()?;
    /// let handle = runtime.handle();
    /// let sum = runtime.spawn(async move { Ok(handle.run_blocking(|| (1..=100).sum::<u32>()).await?) })?;
    /// runtime.run()?;
    /// assert_eq!(sum.result()?, 5050);
    /// # actium::Outcome::Ok(())
    /// ```
    pub async fn run_blocking<T, F>(self, function: F) -> Result<T>
    where
        T: Send + 'static,
        F: FnOnce() -> T + Send + 'static,
    {
        let started = self.home().and_then(|home| {
            let (context, tag) = (
                Box::into_raw(Box::new(function)),
                Parcel::<Product<T>>::tag(),
            );
            // SAFETY: the work matches its context and the tag, and is not called if this fails.
            unsafe {
                let status =
                    sys::actium_run_blocking(home.raw.0, Some(work::<T, F>), context as i64, tag);
                (home.raw.check(status)).inspect_err(|_| drop(Box::from_raw(context)))
            }
        });
        let product = Future::<Product<T>>::new(self, started).await?;
        (*product).map_err(|panic| Error::failed(panic.into()))
    }

    /// The addresses of a host. On the step runtime every name is 127.0.0.1.
    pub async fn lookup(self, host: &str) -> io::Result<Vec<IpAddr>> {
        let host = raw::name(host)?;
        // SAFETY: the library reads the string.
        let lookup = |raw: Raw| unsafe { sys::actium_lookup(raw.0, host.as_ptr()) };
        let text = self.wait(|raw| raw.check(lookup(raw))).bytes().await?;
        // An `IpAddr` has no room for the interface after a link-local address.
        let parse = |line: &str| {
            line.split('%')
                .next()
                .unwrap_or(line)
                .parse()
                .map_err(io::Error::other)
        };
        String::from_utf8_lossy(&text).lines().map(parse).collect()
    }

    /// A whole file, of up to 1 GiB.
    pub async fn read_file(self, path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
        self.read(path.as_ref(), 0, -1).await
    }

    /// `most` bytes of a file from `offset`, or fewer at its end.
    pub async fn read_file_at(
        self,
        path: impl AsRef<Path>,
        offset: u64,
        most: usize,
    ) -> io::Result<Vec<u8>> {
        let [offset, most] = [offset, most as u64].map(|it| it.try_into().unwrap_or(i64::MAX));
        self.read(path.as_ref(), offset, most).await
    }

    /// Replaces a file's content, and creates it if need be.
    pub async fn write_file(self, path: impl AsRef<Path>, data: &[u8]) -> io::Result<()> {
        self.write(path.as_ref(), data, false).await
    }

    /// Adds to a file's end, and creates it if need be.
    pub async fn append_file(self, path: impl AsRef<Path>, data: &[u8]) -> io::Result<()> {
        self.write(path.as_ref(), data, true).await
    }

    async fn read(self, path: &Path, offset: i64, most: i64) -> io::Result<Vec<u8>> {
        let path = raw::name(path)?;
        // SAFETY: the library reads the string.
        let read = |raw: Raw| unsafe { sys::actium_read_file(raw.0, path.as_ptr(), offset, most) };
        Ok(self.wait(|raw| raw.check(read(raw))).bytes().await?)
    }

    async fn write(self, path: &Path, data: &[u8], append: bool) -> io::Result<()> {
        let (path, size) = (raw::name(path)?, data.len() as i64);
        let writing = self.wait(|raw| {
            // SAFETY: the library copies the string, and that many bytes.
            raw.check(unsafe {
                sys::actium_write_file(
                    raw.0,
                    path.as_ptr(),
                    data.as_ptr().cast(),
                    size,
                    append.into(),
                )
            })
        });
        Ok(writing.await?)
    }
}
