//! [`Universe`]: a pattern in motion, on the engine that is fastest for it.
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

mod auto;
mod batch;
mod checkpoint;
mod universe;

pub use auto::Steps;
pub use batch::{advance_all, in_parallel};
pub use checkpoint::{LEAST_SLICE, Point, RunCheckpoint};
pub use universe::{
    EngineKind, Universe, UniverseBuilder, advance, engine_for_steps, instruction_set,
};
