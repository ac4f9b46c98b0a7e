//! [`TakesTurns`]: what an engine must offer to have its periods skipped.

use std::time::Duration;

use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{BigUint, Pattern, Result};
use num_traits::Zero;

use crate::memory::Cap;

/// A part of a run.
pub struct Turn<'a> {
    /// The most generations to advance by.
    pub generations: &'a BigUint,
    /// The generations that the whole run has left.
    pub remaining: &'a BigUint,
    /// About how long the turn should be, unless the engine has turns of its own.
    pub time: Duration,
}

/// An engine whose run can be looked at between turns.
pub trait TakesTurns: Engine {
    /// Advances for a while.
    ///
    /// # Errors
    /// As [`Engine::advance_with`].
    fn take_turn(&mut self, turn: Turn, control: &Control) -> Result<()>;

    /// Goes on with `pattern`, which is a later state of the same run.
    ///
    /// # Errors
    /// If the pattern is out of reach. The engine then holds its earlier state.
    fn resume(&mut self, pattern: &Pattern) -> Result<()>;

    /// An empty engine that is quick at short steps of the same patterns.
    fn scout(&self) -> Box<dyn Engine>;

    /// Caps the bytes that the engine takes from now on.
    fn set_cap(&mut self, cap: Cap);

    /// Advances by exactly `generations`, turn after turn.
    ///
    /// # Errors
    /// As [`Engine::advance_with`].
    fn take_turns(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        let (end, mut remaining) = (self.generation() + generations, generations.clone());
        while !remaining.is_zero() {
            let turn = Turn { generations: &remaining, remaining: &remaining, time: Duration::MAX };
            self.take_turn(turn, control)?;
            remaining = &end - self.generation();
        }
        Ok(())
    }
}
