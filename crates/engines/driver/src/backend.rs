//! [`Backend`]: what an engine must do to be driven.

use std::any::Any;

use lifeleap_pattern::{BigInt, BigUint, Pattern, Rect, Result};
use lifeleap_tree::{BitPlanes, Fingerprint};

use crate::Context;

/// A part of a run.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    /// The most generations to advance by, which is never 0.
    pub generations: &'a BigUint,
    /// The generations that the whole run has left.
    pub remaining: &'a BigUint,
}

/// Cells in some form that can be stepped. The driver keeps the name, the comments and the
/// generation, and checks states and counts before they get here.
///
/// Whatever a method returns, the cells afterwards are those of the context's generation. Only a
/// failed [`load`](Self::load) may leave others.
pub trait Backend: Any + Send + Sync {
    /// The engine's name.
    fn name(&self) -> &'static str;

    /// Refuses a pattern whose rule or board the engine does not run.
    fn accept(&self, pattern: &Pattern) -> Result<()>;

    /// Takes the cells and the rule of an accepted `pattern`.
    fn load(&mut self, pattern: &Pattern, context: &mut Context) -> Result<()>;

    /// Advances by some or all of the `turn`, and adds that to the context's generation. It returns
    /// soon after the context's control says to stop.
    fn step(&mut self, turn: Turn, context: &mut Context) -> Result<()>;

    /// Puts the cell at `(x, y)` in this state.
    fn set_state(&mut self, x: &BigInt, y: &BigInt, state: u8, context: &mut Context)
    -> Result<()>;

    /// The live cells in `rect`, or all of them.
    fn cells(&self, rect: Option<&Rect>) -> BitPlanes;

    /// Whether the cell at `(x, y)` is alive.
    fn is_alive(&self, x: &BigInt, y: &BigInt) -> bool;

    /// The number of live cells.
    fn population(&self) -> BigUint;

    /// The smallest rectangle around the live cells.
    fn bounds(&self) -> Option<Rect>;

    /// A hash of the cells, which must equal that of their tree.
    fn fingerprint(&self) -> Fingerprint;

    /// The bytes that the engine holds.
    fn memory(&self) -> usize;

    /// Gives back any memory that it can spare beyond the context's cap.
    fn shrink_to_cap(&mut self, _context: &mut Context) {}

    /// The fewest generations in which a long run can be stepped for about what it would cost in one
    /// step, if any are known to be that cheap.
    fn shortest_cheap_step(&self) -> Option<u64>;

    /// Changes to the engine's [variant](crate::Candidate::variant_of) or back, with the same cells.
    fn set_variant(&mut self, _is_variant: bool, _context: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Whether its recent work suggests that the variant would be faster.
    fn is_variant_promising(&mut self) -> bool {
        false
    }
}
