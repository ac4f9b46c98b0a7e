//! The engine for finite boards: planes, tori, Klein bottles, cross-surfaces, spheres and tubes.
//!
//! A board runs on the sparse engine's tiles, so what has settled sleeps. Cells that are far from
//! every edge are moved by an engine for the unbounded plane. Where tiles do not serve, the board is
//! packed, a bit for each cell, and stepped in place: if tiles would pass the memory cap,
//! or if the rule can tell that its edges are twisted. Once a state returns, moved or not,
//! whole periods are skipped.
//!
//! ```
//! use lifeleap_bounded::Bounded;
//! use lifeleap_engine::Engine;
//! use lifeleap_pattern::Pattern;
//!
//! let glider: Pattern = "x = 3, y = 3, rule = B3/S23:T5,7\nbo$2bo$3o!".parse()?;
//! let mut engine = Bounded::new();
//! engine.load(&glider)?;
//! engine.advance(&140_000_000_000u64.into())?;
//! assert_eq!(engine.pattern(), glider);
//! # Ok::<(), lifeleap_pattern::Error>(())
//! ```

mod backend;
mod edges;
mod matrix;
mod packed;
mod scattered;

use lifeleap_driver::{Driver, engine_through_driver};
use lifeleap_engine::Engine;

/// It is hidden, since only lifeleap's own driver can step it.
#[doc(hidden)]
pub use backend::BoardBackend;
pub use matrix::{count_neighbours, step_matrix};

/// The engine for finite boards.
pub struct Bounded(Driver);

engine_through_driver!(Bounded);

impl Bounded {
    /// An engine that runs cells which are far from every edge on the sparse engine.
    pub fn new() -> Self {
        Self::skipping(BoardBackend::default())
    }

    /// An engine that runs such cells on `plane`, an engine for the unbounded plane.
    pub fn with_plane(plane: Box<dyn Engine>) -> Self {
        Self::skipping(BoardBackend::new(Driver::of_foreign(plane)))
    }

    fn skipping(backend: BoardBackend) -> Self {
        Self(Driver::of(backend).skipping_periods(|_| Driver::of(BoardBackend::default())))
    }
}

impl Default for Bounded {
    fn default() -> Self {
        Self::new()
    }
}
