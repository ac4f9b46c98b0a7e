//! The HashLife engine: a quadtree that remembers the future of every square it has seen.
//!
//! Equal squares are one node. A node of level k has a *result*: its centre, of half the side,
//! 2^(k−2) generations on, which is as far as its own cells can tell. Results are built from the
//! results of smaller nodes and never computed twice, so a pattern that repeats in space and time
//! is crossed in ever longer jumps. Generations and coordinates have any size.
//!
//! [`HashLife::with_layers`] keeps opposing streams of ships in two trees, as StreamLife does.
//!
//! ```
//! use lifeleap_engine::Engine;
//! use lifeleap_hashlife::HashLife;
//! use lifeleap_pattern::Pattern;
//!
//! let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
//! let mut engine = HashLife::new();
//! engine.load(&glider)?;
//! engine.advance(&(1u64 << 40).into())?;
//! assert_eq!(engine.bounds().unwrap().x_min, (1u64 << 38).into());
//! # Ok::<(), lifeleap_pattern::Error>(())
//! ```

mod backend;
mod collect;
mod import;
mod jump;
mod leaf;
mod leaf_format;
mod memo;
mod node;
mod pace;
mod query;
mod root;
mod step;
mod store;
mod streams;
mod sync;
mod table;

use lifeleap_driver::{Backend, Driver, engine_through_driver};
use lifeleap_engine::{Control, check_generations};
use lifeleap_pattern::{BigUint, Result};

/// It is hidden, since only lifeleap's own driver can step it.
#[doc(hidden)]
pub use backend::HashLifeBackend;

/// The engine for regular patterns and huge jumps on the unbounded plane.
pub struct HashLife(Driver);

engine_through_driver!(HashLife);

impl HashLife {
    /// An engine with an empty pattern.
    pub fn new() -> Self {
        Self(Driver::of(HashLifeBackend::default()))
    }

    /// An engine that keeps ships which fly in opposite directions in two layers. It is far faster
    /// where long streams of them pass each other, and up to three times slower elsewhere.
    pub fn with_layers() -> Self {
        Self(Driver::of(HashLifeBackend::with_layers()))
    }

    /// Changes between one layer and two, with the same cells and the same cache.
    ///
    /// # Errors
    /// If there is no room to merge the layers. Nothing has changed then.
    pub fn set_layers(&mut self, has_layers: bool) -> Result<()> {
        self.0.with_engine(|backend: &mut HashLifeBackend, context| {
            backend.set_variant(has_layers, context)
        })?
    }

    /// Roughly the share of the recent work that was on opposing streams, which layers would spare.
    pub fn opposing_share(&mut self) -> f64 {
        self.0
            .with_engine(|backend: &mut HashLifeBackend, _| backend.opposing_share())
            .unwrap_or(0.0)
    }

    /// Advances by a part of a longer step. The cache is kept as it would be over that step, whereas
    /// a long series of whole steps has old results collected early.
    ///
    /// # Errors
    /// As [`Engine::advance_with`](lifeleap_engine::Engine::advance_with).
    pub fn advance_part(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        check_generations(generations)?;
        self.0.run(generations, 1, control)
    }
}

impl Default for HashLife {
    fn default() -> Self {
        Self::new()
    }
}
