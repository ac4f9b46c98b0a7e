//! Operations that make patterns from patterns.
//!
//! Each walks the tree and does its work once for each distinct node, or each distinct meeting of
//! nodes, so a pattern of 10^1000 cells costs no more than its variety.

mod builder;
mod components;
mod convolve;
mod edges;
mod find;
mod linear;
mod listing;
mod orientation;
mod seams;
mod sets;
mod shift;
mod tile;

pub use orientation::Orientation;
pub(crate) use sets::{both, left_only};
