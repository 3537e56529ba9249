//! What the workloads are, and what each must add up to on every subject.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use actium::Outcome;
use tokio::sync::Notify;

/// The messages in a round of `count` and `fanin`, and the actors in a wave of `spawn`.
pub const ROUND: u64 = 1_000;
pub const BRANCHES: u64 = 10;
pub const TIMEOUT: Duration = Duration::from_secs(5);
const ECHO_BYTES: u64 = 64;
const KEEP_ONE_IN: usize = 10;

#[derive(Clone, Copy)]
pub enum Workload {
    /// A token counts down round this many actors. The tally is the place of the last, plus one.
    Ring(u64),
    /// This many senders send the numbers of a round between them. The tally is the sum.
    Gather(u64),
    /// Each answer is the question plus one, and the next question. The tally is the last.
    Ask,
    /// The tally is the sum of the leaves' numbers.
    Skynet,
    /// The tally counts the actors that were told.
    Spawn,
    /// The tally counts the actors.
    Memory,
    /// The tally counts the timers that fired.
    Timers,
    /// This many connections sit idle beside the busy ones. The tally counts the bytes.
    Echo(u64),
}

impl Workload {
    pub const ALL: [(&str, Self); 11] = [
        ("pingpong", Self::Ring(2)),
        ("count", Self::Gather(1)),
        ("ring", Self::Ring(1_000)),
        ("fanin", Self::Gather(100)),
        ("ask", Self::Ask),
        ("skynet", Self::Skynet),
        ("spawn", Self::Spawn),
        ("memory", Self::Memory),
        ("timers", Self::Timers),
        ("echo", Self::Echo(0)),
        ("echo-idle", Self::Echo(900)),
    ];

    pub fn named(name: &str) -> Outcome<Self> {
        let found = Self::ALL.iter().find(|(known, _)| *known == name);
        Ok(found.ok_or(format!("there is no workload {name}"))?.1)
    }

    /// Checks the tally, and divides the whole cost by the units of work.
    pub fn check(self, size: u64, cost: f64) -> Outcome<f64> {
        let (expected, units) = match self {
            Self::Ring(actors) => (size % actors + 1, size),
            Self::Gather(senders) => (size * (ROUND / senders - 1) / 2, size),
            Self::Skynet => (
                size * (size - 1) / 2,
                (size * BRANCHES - 1) / (BRANCHES - 1),
            ),
            Self::Timers => (survivors(size), size),
            Self::Echo(_) => (size * ECHO_BYTES, size),
            Self::Ask | Self::Spawn | Self::Memory => (size, size),
        };
        match TALLY.load(Relaxed) {
            tally if tally == expected => Ok(cost / units as f64),
            tally => Err(format!("the result is {tally}, and should be {expected}").into()),
        }
    }
}

static TALLY: AtomicU64 = AtomicU64::new(0);
static FINISHED: Notify = Notify::const_new();

/// Adds to the tally and returns it. There is one thread, so no subject pays for a locked add.
pub fn tally(amount: u64) -> u64 {
    let total = TALLY.load(Relaxed) + amount;
    TALLY.store(total, Relaxed);
    total
}

/// Gives the result, and ends one wait in [`finished`].
pub fn finish(result: u64) {
    tally(result);
    end_wait();
}

/// Counts one, and ends a wait at each multiple of `group`.
pub fn count_towards(group: u64) {
    if tally(1).is_multiple_of(group) {
        end_wait();
    }
}

pub fn end_wait() {
    FINISHED.notify_one();
}

pub async fn finished() {
    FINISHED.notified().await;
}

/// Seeded delays of up to 100 ms.
pub fn delays(count: u64) -> impl Iterator<Item = Duration> {
    let mut state = 1_u64;
    (0..count).map(move |_| {
        state =
            (state.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1_442_695_040_888_963_407);
        Duration::from_nanos((state >> 33) % 100_000_000)
    })
}

/// The nine timers in ten that are cancelled.
pub fn doomed<T>(timers: Vec<T>) -> impl Iterator<Item = T> {
    let numbered = timers.into_iter().enumerate();
    numbered.filter_map(|(index, timer)| (index % KEEP_ONE_IN != 0).then_some(timer))
}

pub fn survivors(timers: u64) -> u64 {
    timers.div_ceil(KEEP_ONE_IN as u64)
}

/// The receiver of `count` and `fanin`.
pub struct Adder {
    sum: u64,
    left: u64,
}

impl Adder {
    pub fn new(messages: u64) -> Self {
        Self {
            sum: 0,
            left: messages,
        }
    }

    /// Returns whether it is time to ask for another round.
    pub fn add(&mut self, number: u64) -> bool {
        self.sum += number;
        self.left -= 1;
        if self.left == 0 {
            finish(self.sum);
        }
        self.left > 0 && self.left.is_multiple_of(ROUND)
    }
}

/// A node of `skynet`, which stands for `leaves` numbers from `first` on.
pub struct Subtree {
    first: u64,
    leaves: u64,
    sum: u64,
    awaited: u64,
}

impl Subtree {
    pub fn new(first: u64, leaves: u64) -> Self {
        Self {
            first,
            leaves,
            sum: 0,
            awaited: BRANCHES,
        }
    }

    pub fn leaf(&self) -> Option<u64> {
        (self.leaves == 1).then_some(self.first)
    }

    pub fn branches(&self) -> impl Iterator<Item = (u64, u64)> + use<> {
        let (first, leaves) = (self.first, self.leaves / BRANCHES);
        (0..BRANCHES).map(move |branch| (first + branch * leaves, leaves))
    }

    /// Returns the sum once every branch has given its own.
    pub fn add(&mut self, sum: u64) -> Option<u64> {
        self.sum += sum;
        self.awaited -= 1;
        (self.awaited == 0).then_some(self.sum)
    }
}
