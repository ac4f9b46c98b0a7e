//! [`Pacing`]: when to ask whether a large pattern has settled, which may cost far more than its run.
//!
//! The clock decides only how soon the answer comes, since it has no say at the end of the run.

use std::time::Duration;

use lifeleap_pattern::BigUint;
use lifeleap_platform::clock;

/// A smaller population is asked every time.
pub const LARGE: u32 = 1 << 12;

/// A larger one than this is never asked without a sign of settling.
const HUGE: u32 = 1 << 18;

/// The questions may take one of so many parts of the time.
const PARTS: u32 = 12;

/// Any other that shows no sign is first asked after this many microseconds for each cell.
const MICROSECONDS_PER_CELL: u32 = 50;

/// The sign is a population that is among so many earlier counts. They cover every phase of ash
/// whose period divides 15·2^n.
const RECENT_COUNTS: usize = 15;

pub struct Pacing {
    started: Duration,
    asking: Duration,
    counts: Vec<BigUint>,
}

impl Pacing {
    pub fn new(population: BigUint) -> Self {
        Self { started: clock::now(), asking: Duration::ZERO, counts: vec![population] }
    }

    /// Notes the latest population.
    pub fn count(&mut self, population: BigUint) {
        self.counts.push(population);
    }

    /// Notes the time that a question has taken.
    pub fn asked(&mut self, time: Duration) {
        self.asking += time;
    }

    pub fn is_due(&self, is_at_end: bool) -> bool {
        let Some((latest, earlier)) = self.counts.split_last() else { return false };
        let has_sign = earlier.iter().rev().take(RECENT_COUNTS).any(|count| count == latest);
        let time = clock::now() - self.started;
        let has_waited = is_at_end || latest * MICROSECONDS_PER_CELL <= time.as_micros().into();
        let is_worth_it = has_sign || (has_waited && *latest <= HUGE.into());
        *latest <= LARGE.into() || (is_worth_it && (is_at_end || self.asking * PARTS <= time))
    }
}
