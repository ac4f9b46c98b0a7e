//! Finding that a state has returned, moved or not, and skipping the periods that follow.

mod budget;
mod front;
mod period;
mod search;
mod skipping;
mod turns;
mod view;
mod watch;

pub use skipping::Skipping;
pub use turns::{TakesTurns, Turn};
pub use view::{Look, Offset, View};
pub use watch::Watch;
