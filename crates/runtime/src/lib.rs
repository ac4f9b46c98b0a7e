//! What lifeleap's own engines share while they run: the cap on [`memory`], the [`threads`], and the
//! search for [`periods`].
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

mod checkpoint;
mod clock;
pub mod memory;
pub mod periods;
pub mod threads;

pub use checkpoint::CheckpointFile;
pub use clock::{Clock, approximately};
