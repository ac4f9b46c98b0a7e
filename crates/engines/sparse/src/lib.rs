//! The sparse engine: a hash map of bit tiles on the unbounded plane.
//!
//! A pass visits every tile that is awake and advances it by up to eight generations. A tile that no
//! change comes near sleeps, so still lifes and common oscillators cost nothing, and an empty tile
//! is freed. Time follows the area in which something happens, which suits chaos. A small memo spares
//! the kernel what keeps coming back, such as a stream of gliders. Coordinates have 64 bits.
//!
//! Passes are an even number of generations, which lets blinkers sleep through steps of any length.
//! An odd generation is worked out on the side, and the next pass starts from the one before it.
//!
//! ```
//! use lifeleap_engine::Engine;
//! use lifeleap_pattern::Pattern;
//! use lifeleap_sparse::Sparse;
//!
//! let r_pentomino = Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]);
//! let mut engine = Sparse::new();
//! engine.load(&r_pentomino)?;
//! engine.advance(&1103u32.into())?;
//! assert_eq!(engine.population(), 116u32.into());
//! # Ok::<(), lifeleap_pattern::Error>(())
//! ```

mod area;
mod backend;
mod board;
mod convert;
mod findings;
mod grid;
mod load;
mod memo;
mod packer;
mod pass;
mod rounds;
mod tile;
mod visit;

use lifeleap_driver::{Driver, engine_through_driver};

/// It is hidden, since only lifeleap's own driver can step it.
#[doc(hidden)]
pub use backend::SparseBackend;

/// The engine for chaotic patterns on the unbounded plane.
pub struct Sparse(Driver);

engine_through_driver!(Sparse);

impl Sparse {
    /// An engine with an empty pattern.
    pub fn new() -> Self {
        Self(Driver::of(SparseBackend::default()))
    }

    /// Calls `visit(x, y, bits)` for rows of live cells, in no order, and builds no pattern.
    /// Bit i of `bits` is the cell at `(x + i, y)`.
    pub fn for_each_row(&self, visit: impl FnMut(i64, i64, u64)) {
        if let Some(backend) = self.0.engine::<SparseBackend>() {
            let all = area::CellRect::ALL;
            backend.grid.for_each_row(&backend.grid.tiles_in(all), 0, all, visit);
        }
    }
}

impl Default for Sparse {
    fn default() -> Self {
        Self::new()
    }
}
