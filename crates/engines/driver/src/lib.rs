//! The [`Driver`], which runs every pattern, on engines that only step.
//!
//! ```text
//!  Driver ── labels, the generation, the cap on memory
//!   ├─ Skipper ── looks for a period between turns, and skips whole ones
//!   └─ Lineup ── the engines, one of which has the cells
//!       ├─ Scheduler ── whose turn is next, from the seconds that turns have taken
//!       └─ Backend, Backend, … ── each steps under a Context
//! ```
//!
//! This crate knows no particular engine. It is internal to lifeleap, and may change in any release.
//! The `lifeleap` crate re-exports all that is stable.

mod backend;
mod candidate;
mod cap;
mod checkpoint;
mod context;
mod driver;
mod foreign;
mod forward;
mod lineup;
pub mod periods;
mod scheduler;

pub use backend::{Backend, Turn};
pub use candidate::{Candidate, Steps};
pub use cap::Cap;
pub use checkpoint::CheckpointFile;
pub use context::Context;
pub use driver::Driver;
#[doc(hidden)]
pub use forward::names;
use lifeleap_pattern::BigUint;
use num_traits::ToPrimitive;

/// A count as a float, for rates and estimates. It is kept low enough for those to stay finite.
fn approximately(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::INFINITY).min(1e250)
}
