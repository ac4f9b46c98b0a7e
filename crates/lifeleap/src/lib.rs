//! An exact, fast engine and research library for Conway's Game of Life and its relatives.
//!
//! A [`Pattern`] is a value: cells, with their [`Rule`] and generation. A [`Universe`] sets one in
//! motion, on whichever engine is fastest for it.
//!
//! ```
//! use lifeleap::Universe;
//!
//! let gun = lifeleap::catalog::get("gosper-gun")?;
//! let mut universe = Universe::new(&gun)?;
//! universe.advance(1_000_000_000)?;
//! assert_eq!(universe.population(), 166_666_713u32.into());
//! # Ok::<(), lifeleap::Error>(())
//! ```
//!
//! # Features
//!
//! None is on by default. `render` adds pictures and plots, and `sat` the search for parents.

mod auto;
mod bound;
mod census;
mod identify;
mod objects;
#[cfg(feature = "sat")]
mod predecessor;
mod universe;

pub use bound::Bound;
pub use census::{Census, SoupSearch, census, census_soup};
pub use identify::{Growth, Identifier, Identity, Kind, identify};
pub use lifeleap_bounded::{count_neighbours, step_matrix};
pub use lifeleap_catalog as catalog;
pub use lifeleap_engine::{Control, Progress};
pub use lifeleap_pattern::{
    Axis, Background, BigInt, BigUint, Board, Digest, Error, ErrorKind, Format, Loaded,
    Orientation, Pattern, Reader, Rect, Result, Rule, Soup, Topology, Warning, limits,
};
#[doc(hidden)]
pub use lifeleap_pattern::{abandon_writes, check_writable, plain, tree, write_atomically};
#[cfg(feature = "render")]
pub use lifeleap_render as render;
pub use objects::ObjectCount;
#[cfg(feature = "sat")]
pub use predecessor::{ParentSearch, Predecessor, predecessor};
pub use universe::{EngineKind, Universe, UniverseBuilder, advance, instruction_set};
