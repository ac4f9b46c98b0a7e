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
//! None is on by default. `render` adds pictures and plots, and `sat` the searches for parents and
//! in a box.

pub use lifeleap_analysis::{
    Bound, Finder, Form, FramePlan, Growth, Identifier, Identity, Kind, Match, Object, ObjectCount,
    Statistics, identify, objects, rewind,
};
pub use lifeleap_bounded::{count_neighbours, step_matrix};
pub use lifeleap_catalog as catalog;
pub use lifeleap_engine::{Control, Progress};
pub use lifeleap_pattern::{
    Axis, Background, BigInt, BigUint, Board, Digest, Error, ErrorKind, Format, Loaded,
    Orientation, Pattern, Reader, Rect, Result, Rule, Soup, Topology, Warning, limits, plain,
};
#[cfg(feature = "render")]
pub use lifeleap_render as render;
#[cfg(feature = "sat")]
pub use lifeleap_search::{BoxSearch, ParentSearch, Predecessor, predecessor};
pub use lifeleap_search::{
    Census, Finding, Mirror, ShipProgress, ShipSearch, SoupSearch, Speed, Symmetry, census,
    census_soup,
};
pub use lifeleap_universe::{
    EngineKind, Universe, UniverseBuilder, advance, advance_all, instruction_set,
};
