//! [`Budget`]: how much time the search for a period may take from a run.
//!
//! Whenever the running time has doubled there is a *review*, which estimates how long the run has
//! left. A run with long to go has more to gain from a period, so its search is granted more time.

/// The part of the running time that the search may always take.
const SHARE: f64 = 0.03;

/// The search may take one more second for every this many seconds that the run has left. This
/// extra time is never more than the running time.
const SECONDS_LEFT: f64 = 3600.0;

/// A run that is gathering speed is taken to end this many times sooner than its rate says.
const SPEED_UP: f64 = 1000.0;

/// For so many seconds, every run is taken to be gathering speed.
const WARM_UP: f64 = 0.1;

/// A rate is worked out as if at least this many generations had passed, since HashLife reports
/// none until a jump is complete.
const FEWEST_GENERATIONS: f64 = 16.0;

/// A run of fewer seconds than this is never reviewed.
const FIRST_REVIEW: f64 = 2e-4;

/// The seconds that a run has spent on each thing.
#[derive(Default)]
pub struct Budget {
    running: f64,
    /// The seconds spent on reviews, and on looking at the run after its giant steps.
    pub looking: f64,
    /// The seconds spent on loading scouts, and on their baby steps.
    pub scouting: f64,
    /// The running time at the last review, and the generations made since.
    reviewed: f64,
    generations: f64,
    /// The generations a second between the last two reviews.
    rate: f64,
    /// The seconds that the run has left, if it goes at an even pace.
    left: f64,
}

impl Budget {
    /// Counts a turn, and tells whether the running time has doubled since the last review.
    pub fn ran(&mut self, seconds: f64, generations: f64, remaining: f64) -> bool {
        self.running += seconds;
        self.generations += generations;
        if self.until_review() > 0.0 {
            return false;
        }
        let rate = self.generations.max(FEWEST_GENERATIONS) / (self.running - self.reviewed);
        let is_steady = self.running > WARM_UP && self.generations > 0.0 && rate < 1.5 * self.rate;
        self.left = remaining / rate / if is_steady { 1.0 } else { SPEED_UP };
        self.rate = rate;
        self.reviewed = self.running;
        self.generations = 0.0;
        true
    }

    /// The running time until the next review.
    pub fn until_review(&self) -> f64 {
        FIRST_REVIEW.max(2.0 * self.reviewed) - self.running
    }

    fn granted(&self) -> f64 {
        SHARE * self.running + self.running.min(self.left / SECONDS_LEFT)
    }

    /// The seconds that looks may yet take.
    pub fn for_looks(&self) -> f64 {
        self.granted() - self.looking - self.scouting
    }

    /// The seconds that scouts may yet take.
    ///
    /// They leave a quarter of the granted time for looks, since a run that is not looked at passes
    /// its return unseen. They always get a quarter themselves, since looks find nothing without
    /// them.
    pub fn for_scouts(&self) -> f64 {
        let quarter = self.granted() / 4.0;
        (self.for_looks() - quarter).max(quarter - self.scouting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looks_and_scouts_share_a_small_part_and_neither_starves_the_other() {
        for looks_go_first in [false, true] {
            let mut budget = Budget::default();
            for _ in 0..10_000 {
                budget.ran(1e-3, 8.0, 8.0);
                for is_look in [looks_go_first, !looks_go_first] {
                    if is_look && budget.for_looks() > 0.0 {
                        budget.looking += 1e-3;
                    } else if !is_look && budget.for_scouts() > 0.0 {
                        budget.scouting += 1e-3;
                    }
                }
            }
            let looking = budget.looking / budget.running;
            let scouting = budget.scouting / budget.running;
            assert!(
                looking.min(scouting) > SHARE / 5.0 && looking + scouting < 0.05,
                "{looking} {scouting}"
            );
        }
    }
}
