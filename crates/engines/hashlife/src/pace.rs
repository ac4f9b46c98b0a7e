//! How long the next jump should be.
//!
//! Only a finished jump moves the state, so short ones lose little to an interruption and need
//! little memory. What they cost is the slow nodes, which are too large to run at full speed and
//! are worked through again for every jump.
//!
//! So the first attempt is at the longest jump. If that takes long, the nodes that it did solve
//! tell what is within reach. From there the step doubles while jumps are quick or slow nodes are
//! much of the work, and it halves when a jump takes long or does not fit.

use std::time::Duration;

use lifeleap_driver::Cap;
use lifeleap_pattern::BigUint;

use crate::collect::Keep;
use crate::jump::{Allowance, Work};
use crate::step::JumpSize;

/// Up to this exponent a jump is one pass of the kernel, so a shorter one is no quicker.
const ONE_PASS: u32 = 4;

/// A jump that takes longer than this is worth shortening.
const LONG: Duration = Duration::from_secs(1);

/// Other threads are worth waking for a jump that solves at least this many nodes.
const WORK_FOR_THREADS: usize = 2048;

pub struct Pace {
    /// The exponent of the longest step to take.
    longest: u32,
    /// What counts as a long jump for this caller.
    long: Duration,
    /// What the last finished jump cost.
    last: Attempts,
    shortest_cheap: Option<u32>,
    current: Attempts,
}

/// What the attempts at one jump have cost.
#[derive(Default)]
struct Attempts {
    time: Duration,
    work: Work,
    bytes: usize,
    collections: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            longest: u32::MAX,
            long: LONG,
            last: Attempts::default(),
            shortest_cheap: None,
            current: Attempts::default(),
        }
    }
}

impl Pace {
    /// Keeps jumps short enough for several to finish in the time that the caller has left.
    pub fn fit_within(&mut self, time_left: Option<Duration>) {
        self.long = time_left.map_or(LONG, |time| LONG.min(time / 3));
    }

    /// The next step, of at most `remaining` generations.
    pub fn step(&self, remaining: &BigUint) -> JumpSize {
        JumpSize::towards(remaining, self.longest)
    }

    /// The exponent of the shortest step that should cost little more than a longer one.
    pub fn shortest_cheap(&self) -> Option<u32> {
        self.shortest_cheap
    }

    pub fn is_worth_threads(&self) -> bool {
        self.last.work.all.max(self.current.work.all) >= WORK_FOR_THREADS
    }

    /// Whether the jump has not fitted, even after a collection.
    pub fn is_short_of_memory(&self) -> bool {
        self.current.collections > 1
    }

    /// What the next attempt may spend before the pace is looked at again.
    pub fn allowance(&self, step: JumpSize) -> Allowance {
        Allowance {
            time: (step.exponent() > ONE_PASS)
                .then(|| self.time_limit().saturating_sub(self.current.time)),
            work: (!self.is_worth_threads()).then_some(WORK_FOR_THREADS),
        }
    }

    fn time_limit(&self) -> Duration {
        self.long.max(4 * self.last.time)
    }

    pub fn record(&mut self, work: Work, time: Duration, bytes: usize) {
        self.current.time += time;
        self.current.work.all += work.all;
        self.current.work.slow += work.slow;
        self.current.work.highest = self.current.work.highest.max(work.highest);
        self.current.bytes += bytes;
    }

    pub fn finished(&mut self, step: JumpSize, cap: Cap) {
        let Attempts { time, work, bytes, .. } = self.current;
        self.last = std::mem::take(&mut self.current);
        // A step that was too short to be cheap says nothing about longer ones.
        if self.shortest_cheap.is_none_or(|cheap| step.exponent() >= cheap) {
            // Halving the step doubles the jumps, and about doubles the slow nodes in each.
            let ratio = (work.all + 1) / (work.slow + 1);
            self.shortest_cheap = if ratio >= 4 {
                let halvings = ratio.ilog2() / 2 - 1;
                Some((step.exponent() + 1).saturating_sub(halvings))
            } else {
                None
            };
        }
        let was_quick = time < self.long / 4;
        let has_many_slow_nodes = work.slow > work.all / 32;
        if was_quick || has_many_slow_nodes {
            let could_double =
                step.exponent() == self.longest && cap.allows(bytes.saturating_mul(8));
            self.longest += u32::from(could_double);
        } else {
            let halves = time > self.long && work.slow < work.all / 128;
            self.longest = step.exponent().saturating_sub(halves.into());
        }
    }

    /// The exponent of a step shorter than `step`, and no longer than any node has yet made.
    fn within_reach(&self, step: JumpSize) -> u32 {
        (step.exponent() - 1).min(self.current.work.highest.saturating_sub(2).max(ONE_PASS))
    }

    /// An attempt has spent its allowance.
    pub fn interrupted(&mut self, step: JumpSize) {
        if step.exponent() > ONE_PASS && self.current.time >= self.time_limit() {
            self.longest = self.within_reach(step).max(ONE_PASS);
            self.current.time = Duration::ZERO;
        }
    }

    /// An attempt has filled all the memory. Says what the collection should keep, or `None` if even
    /// a single generation does not fit beside the state.
    pub fn memory_filled(&mut self, step: JumpSize) -> Option<Keep> {
        self.current.collections += 1;
        match (self.current.collections, step.exponent()) {
            (1, _) => Some(Keep::Recent),
            (_, 1..) => {
                self.longest = self.within_reach(step);
                self.current.collections = 1;
                Some(Keep::Recent)
            }
            // Several tries, since each shares out the room among the tables better than the last.
            (..=4, 0) => Some(Keep::StateOnly),
            (_, 0) => {
                self.current = Attempts::default();
                None
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The exponent of the next step, after a jump of 2^20 with so many of 10,000 nodes slow.
    fn after(pace: &mut Pace, milliseconds: u64, slow: usize) -> u32 {
        let work = Work { all: 10_000, slow, highest: 22 };
        pace.record(work, Duration::from_millis(milliseconds), 0);
        pace.finished(JumpSize::new(20), Cap::default());
        pace.step(&JumpSize::new(100).generations()).exponent()
    }

    #[test]
    fn jumps_stay_short_unless_that_is_costly() {
        let pace = &mut Pace::default();
        assert_eq!(after(pace, 1, 0), 100);
        assert_eq!(after(pace, 500, 0), 20);
        assert_eq!(after(pace, 5000, 2000), 21);
        assert_eq!(after(pace, 5000, 0), 19);
    }

    #[test]
    fn crowding_shortens_the_step_and_ends_in_giving_up() {
        let mut pace = Pace::default();
        let attempts = (0..100)
            .take_while(|_| pace.memory_filled(pace.step(&(1u32 << 30).into())).is_some())
            .count();
        assert!(attempts < 100);
        assert_eq!(pace.step(&(1u32 << 30).into()).exponent(), 0);
    }
}
