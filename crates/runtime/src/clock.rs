//! [`Clock`]: the time by which a run is steered.

use std::sync::LazyLock;
use std::time::Instant;

use lifeleap_pattern::BigUint;
use num_traits::ToPrimitive;

/// Tells the seconds since some moment. A test passes its own, to replay the same decisions.
#[derive(Clone, Copy)]
pub struct Clock(pub fn() -> f64);

impl Clock {
    /// The seconds so far.
    pub fn now(self) -> f64 {
        self.0()
    }
}

impl Default for Clock {
    fn default() -> Self {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        Self(|| START.elapsed().as_secs_f64())
    }
}

/// A count as a float, for rates and estimates. It is kept low enough for those to stay finite.
pub fn approximately(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::INFINITY).min(1e250)
}
