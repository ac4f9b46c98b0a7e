//! The [`Engine`] trait, and the [`Control`] that watches and stops a run.
//!
//! This crate knows no particular engine. Most programs use it through the `lifeleap` crate.
//!
//! An engine of your own evaluates a rule with [`Rule::next`](lifeleap_pattern::Rule::next), looks
//! across a board's edges with [`Board::resolve`](lifeleap_pattern::Board::resolve), and tells how
//! far it is with [`Control::report`]. Test it against [`plain`](lifeleap_pattern::plain).
//! `UniverseBuilder::build_on` runs it in a `Universe`, which skips periods for it.

mod control;
mod engine;

pub use control::{Control, Progress};
pub use engine::{Engine, check_generations, check_on_board, check_unbounded};
