//! Finding that a state has returned, moved or not, and skipping the periods that follow.

mod budget;
mod equivalence;
mod front;
mod period;
mod search;
mod skipper;
mod watch;

pub use equivalence::{Equivalence, Look, Offset, Region, Velocity};
pub(crate) use skipper::Skipper;
pub use watch::Watch;
