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

mod edges;
mod matrix;
mod on_board;
mod packed;
mod scattered;

use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{BigInt, BigUint, Pattern, Rect, Result};
use lifeleap_runtime::Clock;
use lifeleap_runtime::periods::Skipping;
use lifeleap_sparse::Sparse;
use lifeleap_tree::Fingerprint;

pub use matrix::{count_neighbours, step_matrix};
use on_board::OnBoard;

/// The engine for finite boards.
pub struct Bounded(Skipping<OnBoard>);

impl Default for Bounded {
    fn default() -> Self {
        Self::new()
    }
}

impl Bounded {
    /// An engine that runs cells which are far from every edge on the sparse engine.
    pub fn new() -> Self {
        Self::with_plane(Box::new(Sparse::new()))
    }

    /// An engine that runs such cells on `plane`, an engine for the unbounded plane.
    pub fn with_plane(plane: Box<dyn Engine>) -> Self {
        Self(Skipping::new(OnBoard::new(plane), Clock::default()))
    }
}

impl Engine for Bounded {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        self.0.load(pattern)
    }

    fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        self.0.advance_with(generations, control)
    }

    fn generation(&self) -> BigUint {
        self.0.generation()
    }

    fn pattern(&self) -> Pattern {
        self.0.pattern()
    }

    fn population(&self) -> BigUint {
        self.0.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.0.bounds()
    }

    fn cells_in(&self, rect: &Rect) -> Pattern {
        self.0.cells_in(rect)
    }

    fn fingerprint(&self) -> Fingerprint {
        self.0.fingerprint()
    }

    fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
        self.0.cell(x, y)
    }

    fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()> {
        self.set_state(x, y, alive.into())
    }

    fn set_state(&mut self, x: &BigInt, y: &BigInt, state: u8) -> Result<()> {
        self.0.set_state(x, y, state)
    }

    fn shortest_cheap_step(&self) -> Option<u64> {
        self.0.shortest_cheap_step()
    }

    fn memory(&self) -> usize {
        self.0.memory()
    }

    fn set_max_memory(&mut self, bytes: usize) {
        self.0.set_max_memory(bytes)
    }
}
