use std::error::Error as StdError;
use std::sync::Arc;
use std::{fmt, io};

use actium_sys as sys;

use crate::raw;

/// Any error of the user's.
pub type BoxError = Box<dyn StdError + Send + Sync>;

/// How a handler, hook, task or callback ends. An `Err` is a failure, and so is a panic.
///
/// `?` takes any error into it, and `Err("text".into())` makes one.
pub type Outcome<T = ()> = std::result::Result<T, BoxError>;

/// The result of a call into Actium.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The receiver's mailbox had no room, or dropped the ask.
    MailboxFull,
    /// An ask or another wait ran out of time.
    Timeout,
    /// The receiver of an ask or a send stopped or restarted.
    ActorStopped,
    /// The handler of an ask failed. [`Error::cause`] has its error.
    ActorFailed,
    /// The receiver of an ask left it [unhandled](crate::Context::unhandled).
    Unhandled,
    /// The user's own code failed. [`Error::cause`] has its error.
    Failed,
    /// The future was cancelled.
    Cancelled,
    /// What is waited for can never happen. The message says who waits for what.
    Deadlock,
    /// A drain went past its number of steps.
    Livelock,
    /// Starts were nested too deep, or there are too many tasks and suspended handlers.
    Limit,
    /// The name breaks the rules for [names](crate::Options::named).
    InvalidName,
    /// A living sibling has the name.
    NameTaken,
    /// An argument is out of range, or belongs to another runtime.
    InvalidArgument,
    /// The call is not allowed here, such as a step inside a turn.
    InvalidState,
    /// The future has no result yet.
    NotSettled,
    /// The deferred already has a result.
    AlreadySettled,
    /// An ask was answered with another type than its [`Request::Reply`](crate::Request::Reply).
    WrongType,
    /// The call is only for the runtime's own thread.
    WrongThread,
    /// The runtime belongs to the process that this one was forked from.
    Forked,
    /// The system is closed.
    Closed,
    /// The library was built without this, or is too old.
    Unsupported,
    /// Memory ran out.
    NoMemory,
    /// The socket has been closed on this side.
    SocketClosed,
    /// The socket's peer has not read enough of what was written.
    SocketFull,
    /// A host's name could not be looked up.
    UnknownHost,
    /// The operating system refused. [`Error::raw_os_error`] has its reason.
    System,
}

impl ErrorKind {
    fn of(status: i64) -> Self {
        match status as i32 {
            sys::ACTIUM_MAILBOX_FULL => Self::MailboxFull,
            sys::ACTIUM_TIMEOUT => Self::Timeout,
            sys::ACTIUM_ACTOR_STOPPED => Self::ActorStopped,
            sys::ACTIUM_ACTOR_FAILED => Self::ActorFailed,
            sys::ACTIUM_UNHANDLED => Self::Unhandled,
            sys::ACTIUM_USER_ERROR => Self::Failed,
            sys::ACTIUM_CANCELLED | sys::ACTIUM_INTERRUPTED => Self::Cancelled,
            sys::ACTIUM_DEADLOCK => Self::Deadlock,
            sys::ACTIUM_LIVELOCK => Self::Livelock,
            sys::ACTIUM_LIMIT => Self::Limit,
            sys::ACTIUM_INVALID_NAME => Self::InvalidName,
            sys::ACTIUM_NAME_TAKEN => Self::NameTaken,
            sys::ACTIUM_INVALID_ARGUMENT => Self::InvalidArgument,
            sys::ACTIUM_INVALID_STATE | sys::ACTIUM_INVALID_HANDLE => Self::InvalidState,
            sys::ACTIUM_NOT_SETTLED => Self::NotSettled,
            sys::ACTIUM_ALREADY_SETTLED => Self::AlreadySettled,
            sys::ACTIUM_WRONG_THREAD => Self::WrongThread,
            sys::ACTIUM_FORKED => Self::Forked,
            sys::ACTIUM_CLOSED => Self::Closed,
            sys::ACTIUM_UNSUPPORTED => Self::Unsupported,
            sys::ACTIUM_NO_MEMORY => Self::NoMemory,
            sys::ACTIUM_SOCKET_CLOSED => Self::SocketClosed,
            sys::ACTIUM_SOCKET_FULL => Self::SocketFull,
            sys::ACTIUM_UNKNOWN_HOST => Self::UnknownHost,
            _ => Self::System,
        }
    }
}

/// The user's error, shared by all who are told of one failure. The library holds it as a token.
#[derive(Clone)]
pub(crate) struct Cause(Arc<dyn StdError + Send + Sync>);

impl Cause {
    pub(crate) fn token(error: BoxError) -> i64 {
        Box::into_raw(Box::new(Self(error.into()))) as i64
    }

    /// # Safety
    /// `token` is 0, or comes from [`Cause::token`] and has not been released.
    pub(crate) unsafe fn lent(token: i64) -> Option<Self> {
        // SAFETY: the caller's promise.
        unsafe { (token as *const Self).as_ref() }.cloned()
    }

    /// # Safety
    /// `token` comes from [`Cause::token`], and nobody uses it again.
    pub(crate) unsafe fn release(token: i64) {
        // SAFETY: the caller's promise.
        drop(unsafe { Box::from_raw(token as *mut Self) });
    }
}

/// What went wrong, to what, and what to do about it.
///
/// ```
/// use actium::{ActorSystem, ErrorKind, StepRuntime, from_fn};
///
/// let runtime = StepRuntime::new()?;
/// let system = ActorSystem::new("test", &runtime)?;
/// let error = system.spawn_with(from_fn(|_, ()| Ok(())), "a/b").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::InvalidName);
/// # actium::Outcome::Ok(())
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    cause: Option<Cause>,
    errno: Option<i32>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            cause: None,
            errno: None,
        }))
    }

    pub(crate) fn from_status(status: i64, message: String, cause: Option<Cause>) -> Self {
        let mut error = Self::new(ErrorKind::of(status), message);
        error.0.cause = cause;
        error
    }

    /// # Safety
    /// The library filled `event`, and what it lent there is still valid.
    #[cold]
    pub(crate) unsafe fn from_event(status: i64, event: &sys::actium_event) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self::from_status(status, raw::text(event.text), Cause::lent(event.error)) }
            .with_errno(|| event.message.value)
    }

    /// A failure of the user's code that the library has not seen.
    pub(crate) fn failed(cause: BoxError) -> Self {
        let (message, cause) = (cause.to_string(), Some(Cause(cause.into())));
        Self::from_status(sys::ACTIUM_USER_ERROR.into(), message, cause)
    }

    pub(crate) fn with_errno(mut self, errno: impl FnOnce() -> i64) -> Self {
        if self.kind() == ErrorKind::System {
            self.0.errno = errno().try_into().ok().filter(|&errno| errno > 0);
        }
        self
    }

    /// The `errno`, if the operating system refused.
    pub fn raw_os_error(&self) -> Option<i32> {
        self.0.errno
    }

    /// The kind, for matching on.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The user's own error behind this one, or the [`Panic`](crate::Panic).
    pub fn cause(&self) -> Option<&(dyn StdError + Send + Sync + 'static)> {
        self.0.cause.as_ref().map(|cause| &*cause.0)
    }

    /// The [cause](Self::cause), if it is an `E`.
    pub fn downcast_ref<E: StdError + 'static>(&self) -> Option<&E> {
        self.cause()?.downcast_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl StdError for Error {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        Some(self.cause()?)
    }
}

/// Gives it the kind that the standard library would, and keeps it inside for its sentence.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        let kind = match (error.kind(), error.raw_os_error()) {
            (_, Some(errno)) => Self::from_raw_os_error(errno).kind(),
            (ErrorKind::Timeout, _) => io::ErrorKind::TimedOut,
            (ErrorKind::SocketClosed, _) => io::ErrorKind::NotConnected,
            (ErrorKind::SocketFull, _) => io::ErrorKind::WouldBlock,
            (ErrorKind::UnknownHost, _) => io::ErrorKind::NotFound,
            (ErrorKind::InvalidArgument, _) => io::ErrorKind::InvalidInput,
            (ErrorKind::Unsupported, _) => io::ErrorKind::Unsupported,
            (ErrorKind::NoMemory, _) => io::ErrorKind::OutOfMemory,
            _ => io::ErrorKind::Other,
        };
        Self::new(kind, error)
    }
}

/// A message that was not accepted, given back with the reason.
///
/// `?` keeps the reason and drops the message. So that this works for every message type,
/// `Refused` converts into errors instead of being one.
pub struct Refused<M> {
    /// The message, which is still the sender's.
    pub message: M,
    /// Why it was refused.
    pub error: Error,
}

impl<M> fmt::Debug for Refused<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.error, f)
    }
}

impl<M> fmt::Display for Refused<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.error, f)
    }
}

impl<M> From<Refused<M>> for Error {
    fn from(refused: Refused<M>) -> Self {
        refused.error
    }
}

impl<M> From<Refused<M>> for BoxError {
    fn from(refused: Refused<M>) -> Self {
        refused.error.into()
    }
}

impl<M> From<Refused<M>> for Box<dyn StdError> {
    fn from(refused: Refused<M>) -> Self {
        refused.error.into()
    }
}
