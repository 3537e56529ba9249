use std::error::Error as StdError;
use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr;

use actium_sys as sys;

use super::finding::{self, Exploration, ExploreError};
use super::panics::Quiet;
use super::play;
use crate::callback::Panic;
use crate::error::{BoxError, Error, ErrorKind, Outcome, Result};
use crate::home::{self, Share};
use crate::mailbox::limit;
use crate::raw::{self, Raw};
use crate::step::StepRuntime;
use crate::system::ActorSystem;

/// Plays a scenario 1,000 times, each with its turns in another order that the rules allow.
///
/// A run fails on an error or a panic in the scenario, a failure of an actor that has no supervision
/// of its own, a deadlock, a livelock or a broken [invariant](crate::Runtime::add_invariant). The
/// failure is then shrunk to the fewest departures from the default order. The scenario must make
/// its state anew each time, and take time and random numbers from the runtime.
///
/// Meanwhile nothing is logged, and panics on this thread are not printed: [`replay`] does both.
///
/// ```
/// use actium::testing::ExploreError;
/// use actium::{ActorSystem, Outcome, StepRuntime, from_fn};
/// use std::time::Duration;
///
/// fn first_come(runtime: &StepRuntime, system: &ActorSystem) -> Outcome {
///     let probe = system.probe()?;
///     for name in ["ada", "bob"] {
///         let desk = probe.actor();
///         system.spawn(from_fn(move |_, ()| Ok(desk.tell(name)?)))?.tell(())?;
///     }
///     runtime.run()?;
///     match probe.expect_message(Duration::ZERO)? {
///         "ada" => Ok(()),
///         _ => Err("bob came first".into()),
///     }
/// }
///
/// let Err(ExploreError::Failed(found)) = actium::explore(first_come) else {
///     panic!("either may come first");
/// };
/// let error = actium::replay(first_come, &found.schedule).unwrap_err();
/// assert_eq!(error.to_string(), "bob came first");
/// ```
pub fn explore(
    scenario: impl FnMut(&StepRuntime, &ActorSystem) -> Outcome,
) -> Result<Exploration, ExploreError> {
    Explorer::new().explore(scenario)
}

/// Plays a scenario in the order of a schedule that was found, and ends as the scenario does, with
/// its own error or panic. If the schedule does not fit, the error is an [`ExploreError`].
pub fn replay(
    mut scenario: impl FnMut(&StepRuntime, &ActorSystem) -> Outcome,
    schedule: &str,
) -> Outcome {
    let schedule = raw::name(schedule)?;
    let options = sys::actium_explore_options {
        schedule: schedule.as_ptr(),
        ..Default::default()
    };
    let mut panic = None;
    let ended = Search::new(options, true)?.finish(|runtime| {
        catch_unwind(AssertUnwindSafe(|| play(runtime, &mut scenario))).unwrap_or_else(|payload| {
            panic = Some(payload);
            Err("a panic".into())
        })
    });
    match (ended, panic) {
        (Err(ExploreError::Failed(_)), Some(payload)) => resume_unwind(payload),
        (Err(ExploreError::Failed(failed)), None) => Err(failed.cause),
        (ended, _) => Ok(ended.map(drop)?),
    }
}

/// What an [`Explorer`] may make go wrong. By default, nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Faults {
    /// Fail an actor in place of handling a message. That by itself does not fail the run.
    pub fail: bool,
    /// Let time pass to the next timer while mail waits.
    pub time: bool,
    /// Delay a connection's data by 100 ms.
    pub delay: bool,
    /// Have a write arrive in two parts.
    pub split: bool,
    /// Reset a connection.
    pub cut: bool,
    /// How many there may be in one run. By default 2.
    pub max: usize,
}

impl Default for Faults {
    fn default() -> Self {
        Self {
            fail: false,
            time: false,
            delay: false,
            split: false,
            cut: false,
            max: 2,
        }
    }
}

/// [`explore`] with other settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Explorer {
    runs: Option<usize>,
    seed: Option<u64>,
    faults: Faults,
    exhaustive: bool,
    max_steps: Option<usize>,
}

impl Explorer {
    /// 1,000 runs, with a seed from the clock and no faults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how many runs may look for a failure. Shrinking takes more.
    pub fn runs(mut self, runs: usize) -> Self {
        self.runs = Some(runs);
        self
    }

    /// Sets the seed, which must be below 2⁶³.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Sets the faults.
    pub fn faults(mut self, faults: Faults) -> Self {
        self.faults = faults;
        self
    }

    /// Tries every order, as far as the runs reach, in place of random ones. It takes no faults.
    pub fn exhaustive(mut self) -> Self {
        self.exhaustive = true;
        self
    }

    /// Sets how many turns, while the clock stands still, are a livelock. By default 100,000.
    pub fn max_steps(mut self, max_steps: usize) -> Self {
        self.max_steps = Some(max_steps);
        self
    }

    /// See [`explore`].
    pub fn explore(
        self,
        mut scenario: impl FnMut(&StepRuntime, &ActorSystem) -> Outcome,
    ) -> Result<Exploration, ExploreError> {
        let (search, _quiet) = (Search::new(self.to_raw()?, false)?, Quiet::begin());
        search.finish(|runtime| {
            let played = catch_unwind(AssertUnwindSafe(|| play(runtime, &mut scenario)));
            played.unwrap_or_else(|payload| Err(Panic::new(payload).into()))
        })
    }

    fn to_raw(self) -> Result<sys::actium_explore_options> {
        let flags = [
            (self.exhaustive, sys::ACTIUM_EXHAUSTIVE),
            (self.seed.is_none(), sys::ACTIUM_ANY_SEED),
            (self.faults.fail, sys::ACTIUM_FAULT_FAIL),
            (self.faults.time, sys::ACTIUM_FAULT_TIME),
            (self.faults.delay, sys::ACTIUM_FAULT_DELAY),
            (self.faults.split, sys::ACTIUM_FAULT_SPLIT),
            (self.faults.cut, sys::ACTIUM_FAULT_CUT),
        ];
        let count =
            |name, count: Option<usize>| limit(name, count.map(|it| it.min(i64::MAX as usize)));
        let seed = self.seed.unwrap_or(0).try_into();
        Ok(sys::actium_explore_options {
            flags: flags
                .iter()
                .map(|&(is_set, flag)| i64::from(is_set) * i64::from(flag))
                .sum(),
            runs: count("runs", self.runs)?,
            seed: seed.map_err(|_| {
                Error::new(ErrorKind::InvalidArgument, "the seed must be below 2^63")
            })?,
            max_steps: count("max_steps", self.max_steps)?,
            max_faults: count("the most faults", Some(self.faults.max))?,
            ..Default::default()
        })
    }
}

/// The library's explorer.
struct Search {
    explorer: *mut sys::actium_explorer,
    runtime_options: sys::actium_runtime_options,
}

/// For the statuses of calls that have no runtime.
const NO_RUNTIME: Raw = Raw(ptr::null_mut());

impl Search {
    fn new(mut options: sys::actium_explore_options, logs: bool) -> Result<Self> {
        let kind = sys::ACTIUM_RUNTIME_STEP.into();
        let mut runtime_options = home::with_callbacks(sys::actium_runtime_options {
            kind,
            ..Default::default()
        })?;
        runtime_options.log.take_if(|_| !logs);
        options.size = size_of_val(&options) as i64;
        let mut explorer = ptr::null_mut();
        // SAFETY: the options start with their size, and the library stores one pointer.
        NO_RUNTIME.check(unsafe { sys::actium_explorer_create(&options, &mut explorer) })?;
        Ok(Self {
            explorer,
            runtime_options,
        })
    }

    fn finish(
        self,
        mut play: impl FnMut(StepRuntime) -> Outcome,
    ) -> Result<Exploration, ExploreError> {
        let mut last_error = None;
        while let Some(runtime) = self.next()? {
            last_error = play(runtime).err();
            self.end(last_error.as_ref())?;
        }
        let mut found = sys::actium_finding::default();
        // SAFETY: the library stores one finding, whose strings last as long as the explorer.
        unsafe {
            NO_RUNTIME.check(sys::actium_explorer_finding(self.explorer, &mut found))?;
            finding::read(&found, last_error)
        }
    }

    fn next(&self) -> Result<Option<StepRuntime>> {
        let (options, mut raw) = (&self.runtime_options, NO_RUNTIME);
        // SAFETY: the options start with their size, and the library stores one pointer.
        let made = NO_RUNTIME
            .check(unsafe { sys::actium_explorer_next(self.explorer, options, &mut raw.0) })?;
        Ok((made == 1).then(|| StepRuntime {
            share: Share::adopt(raw, options),
        }))
    }

    fn end(&self, error: Option<&BoxError>) -> Result<i64> {
        let failure: Option<CString> = error.map(|error| raw::line(&kind_of(&**error)));
        let failure = failure.as_deref().map_or(ptr::null(), |text| text.as_ptr());
        // SAFETY: the library copies the string.
        NO_RUNTIME.check(unsafe { sys::actium_explorer_end(self.explorer, failure) })
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        // SAFETY: it is not used again, and lets go of any runtime that is still there.
        unsafe { sys::actium_explorer_destroy(self.explorer) };
    }
}

/// Words for a failure that stay the same while its schedule is shrunk. A boxed error does not say
/// its type or its place, so its text stands for it, without the numbers.
fn kind_of(error: &(dyn StdError + 'static)) -> String {
    if let Some(panic) = error.downcast_ref::<Panic>() {
        return format!(
            "a panic at {}",
            panic.place.as_deref().unwrap_or("an unknown place")
        );
    }
    if let Some(error) = error.downcast_ref::<Error>() {
        return error
            .source()
            .map_or_else(|| format!("{:?}", error.kind()), kind_of);
    }
    let mut letters: Vec<_> = (error.to_string().chars())
        .map(|it| if it.is_ascii_digit() { '#' } else { it })
        .collect();
    letters.dedup_by(|one, other| (*one, *other) == ('#', '#'));
    letters.into_iter().collect()
}
