//! What a pattern is, or what becomes of it.
//!
//! One run of the pattern is watched for a return to its first shape. Each time that the run has
//! doubled in length, it is also asked whether it has died, settled, become a gun or shown growth.

mod ash;
mod first_return;
mod growth;
mod gun;
mod identity;
mod search;
mod settle;
mod torus;

use lifeleap_engine::Control;
use lifeleap_pattern::{Pattern, Result};

pub use growth::Growth;
pub use identity::{Identity, Kind};
pub use settle::settling_time;

/// What `pattern` is, or what becomes of it. [`Identifier`] has the options.
///
/// ```
/// use lifeleap::{Kind, catalog, identify};
///
/// let glider = identify(&"bo$2bo$3o!".parse()?)?;
/// assert_eq!(glider.apgcode(), Some("xq4_153"));
/// assert_eq!(glider.speed().as_deref(), Some("c/4 diagonal"));
///
/// let acorn = identify(&catalog::get("acorn")?)?;
/// assert_eq!((acorn.kind(), acorn.settles_at()), (Kind::Settles, Some(5206u32.into())));
/// # Ok::<(), lifeleap::Error>(())
/// ```
///
/// # Errors
/// If cells lie off the pattern's board.
pub fn identify(pattern: &Pattern) -> Result<Identity> {
    Identifier::new().run(pattern)
}

/// Options for [`identify`].
///
/// ```
/// use lifeleap::{Bound, Identifier, Kind, catalog};
///
/// let acorn = Identifier::new().max_generations(1000).run(&catalog::get("acorn")?)?;
/// assert_eq!((acorn.kind(), acorn.bound()), (Kind::Unknown, Some(Bound::Generations)));
/// # Ok::<(), lifeleap::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Identifier {
    max_generations: u64,
    control: Control,
}

impl Identifier {
    /// How many generations are searched unless another bound is chosen.
    pub const DEFAULT_MAX_GENERATIONS: u64 = 50_000_000;

    /// The default options.
    pub fn new() -> Self {
        Self { max_generations: Self::DEFAULT_MAX_GENERATIONS, control: Control::new() }
    }

    /// Gives up after this many generations. Every period up to it is found.
    pub fn max_generations(self, max_generations: u64) -> Self {
        Self { max_generations, ..self }
    }

    /// Lets `control` cancel and watch the search. If its time limit passes, the answer is
    /// [`Kind::Unknown`].
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// What `pattern` is, or what becomes of it.
    ///
    /// # Errors
    /// If cells lie off the pattern's board, or the search is cancelled.
    pub fn run(&self, pattern: &Pattern) -> Result<Identity> {
        search::run(pattern, self.max_generations, &self.control)
    }
}

impl Default for Identifier {
    fn default() -> Self {
        Self::new()
    }
}
