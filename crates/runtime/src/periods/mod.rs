//! Finding that a state has returned, moved or not, and skipping the periods that follow.

mod budget;
mod equivalence;
mod front;
mod period;
mod search;
mod skipping;
mod turns;
mod watch;

pub use equivalence::{Equivalence, Look, Offset, Region, Velocity};
pub use skipping::Skipping;
pub use turns::{TakesTurns, Turn};
pub use watch::Watch;
