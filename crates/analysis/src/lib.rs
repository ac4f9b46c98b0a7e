//! What a pattern is: [`identify`], and the objects that a pattern falls apart into.
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

mod bound;
mod frames;
mod identify;
mod objects;

pub use bound::{Bound, bound_of};
pub use frames::FramePlan;
pub use identify::{Growth, Identifier, Identity, Kind, identify, settling_time};
pub use objects::{Ash, ObjectCount, Separator, count_objects};
