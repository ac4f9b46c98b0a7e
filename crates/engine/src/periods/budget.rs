//! [`Budget`]: how much time the search for a period may take from a run.

/// The part of the running time that the search may always take.
const SHARE: f64 = 0.03;

/// It may also take a second for each so many that the run has left, up to the running time.
const SECONDS_LEFT: f64 = 3600.0;

/// A run of fewer seconds than this is never reviewed.
const FIRST_REVIEW: f64 = 2e-4;

/// The seconds that a run has spent on each thing.
#[derive(Default)]
pub struct Budget {
    running: f64,
    /// On reviews and giant steps' looks.
    pub looks: f64,
    /// On loading scouts, and on their baby steps.
    pub babies: f64,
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
        // A run that is gathering speed may end far sooner than its rate says.
        let rate = self.generations / (self.running - self.reviewed);
        self.left = if rate > 0.0 && rate < 2.0 * self.rate { remaining / rate } else { 0.0 };
        (self.rate, self.reviewed, self.generations) = (rate, self.running, 0.0);
        true
    }

    /// The running time until the next review.
    pub fn until_review(&self) -> f64 {
        FIRST_REVIEW.max(2.0 * self.reviewed) - self.running
    }

    /// The seconds that the search may yet take.
    pub fn spare(&self) -> f64 {
        SHARE * self.running + self.running.min(self.left / SECONDS_LEFT) - self.looks - self.babies
    }
}
