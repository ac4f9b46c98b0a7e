//! The trait that every engine implements.

use lifeleap_pattern::limits::MAX_GENERATIONS_EXPONENT;
use lifeleap_pattern::{BigInt, BigUint, Board, Error, ErrorKind, Pattern, Rect, Result};
use lifeleap_tree::Fingerprint;

use crate::Control;

/// A pattern in motion. Engines differ in speed and reach, never in the cells that they give.
///
/// Whatever a method returns, the engine is afterwards at a real generation, with the cells that
/// belong to it. Large steps run on the current rayon pool.
pub trait Engine: Send + Sync {
    /// The engine's name, as the command line spells it.
    fn name(&self) -> &'static str;

    /// Starts again from `pattern`, in its rule and at its generation, reusing what memory it can.
    ///
    /// # Errors
    /// If the engine cannot run the pattern's board, or the pattern is too large for it.
    /// The engine then holds either its earlier pattern or an empty one.
    fn load(&mut self, pattern: &Pattern) -> Result<()>;

    /// Advances by exactly `generations`, under `control`.
    ///
    /// # Errors
    /// If `control` stops the run, or memory or a stated limit runs out.
    /// [`generation`](Self::generation) tells how far it got.
    fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()>;

    /// Advances by exactly `generations`.
    ///
    /// # Errors
    /// If memory or a stated limit runs out.
    fn advance(&mut self, generations: &BigUint) -> Result<()> {
        self.advance_with(generations, &Control::new())
    }

    /// The current generation.
    fn generation(&self) -> BigUint;

    /// The current state, with the name and comments that were loaded.
    fn pattern(&self) -> Pattern;

    /// The number of live cells.
    fn population(&self) -> BigUint {
        self.pattern().population()
    }

    /// The smallest rectangle around the live cells, or `None` if there are none.
    fn bounds(&self) -> Option<Rect> {
        self.pattern().bounds()
    }

    /// The live cells in `rect`.
    fn cells_in(&self, rect: &Rect) -> Pattern {
        self.pattern().crop(rect)
    }

    /// A hash of the live cells and their places, by which a state is recognised when it returns.
    /// It is hidden, since its type is internal. The default is right for every engine.
    #[doc(hidden)]
    fn fingerprint(&self) -> Fingerprint {
        self.pattern().tree().fingerprint()
    }

    /// Whether the cell at `(x, y)` is alive.
    fn cell(&self, x: &BigInt, y: &BigInt) -> bool;

    /// Makes the cell at `(x, y)` alive, in state 1, or dead.
    ///
    /// # Errors
    /// If the cell is off the board or out of the engine's reach, or memory runs out.
    fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()>;

    /// Puts the cell at `(x, y)` in this state.
    ///
    /// # Errors
    /// As [`set_cell`](Self::set_cell), and if the rule lacks the state.
    fn set_state(&mut self, x: &BigInt, y: &BigInt, state: u8) -> Result<()> {
        self.load(&self.pattern().with_state(x.clone(), y.clone(), state))
    }

    /// The fewest generations in which a long run can be advanced, call after call, for about what
    /// it would cost in one call. It is `None` if no step is known to be that cheap.
    fn shortest_cheap_step(&self) -> Option<u64> {
        Some(8)
    }

    /// The bytes that the engine holds.
    fn memory(&self) -> usize;

    /// Caps the bytes that the engine takes from now on.
    ///
    /// The default is half of what the machine or its container has. Memory is taken as needed.
    fn set_max_memory(&mut self, bytes: usize);
}

/// Refuses a number of generations that is past the stated limit.
pub fn check_generations(generations: &BigUint) -> Result<()> {
    let is_near = generations.bits() > 3 * u64::from(MAX_GENERATIONS_EXPONENT);
    if is_near && *generations > BigUint::from(10u8).pow(MAX_GENERATIONS_EXPONENT) {
        let message = format!("a run is at most 10^{MAX_GENERATIONS_EXPONENT} generations long");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(())
}

/// Refuses a pattern on a finite board, in the name of an engine that runs only the plane.
pub fn check_unbounded(pattern: &Pattern, engine: &str) -> Result<()> {
    if pattern.rule().board().is_some() {
        let message = format!(
            "the {engine} engine runs only the unbounded plane, and this rule has a finite board; \
             use the auto or bounded engine"
        );
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    Ok(())
}

/// Refuses `cells` that reach from `board` to places off it.
pub fn check_on_board(board: Board, cells: &Rect) -> Result<()> {
    if !board.holds(cells) {
        let on = board.rect(cells);
        let message = format!("the cells ({cells}) do not all lie on the board ({on})");
        return Err(Error::new(ErrorKind::Invalid, message));
    }
    Ok(())
}
