//! The engine for finite boards: planes, tori, Klein bottles, cross-surfaces, spheres and tubes.
//!
//! A well-filled board is packed, a bit for each cell, and stepped in place. A huge and nearly
//! empty one stays a pattern, and an engine for the unbounded plane moves it between its meetings
//! with the edges. Either way, once a state repeats, whole periods are skipped.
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

mod cycle;
mod edges;
mod matrix;
mod packed;
mod scattered;

use lifeleap_engine::kernel::Kernel;
use lifeleap_engine::memory::Cap;
use lifeleap_engine::{Control, Engine, check_generations, threads};
use lifeleap_pattern::tree::Tree;
use lifeleap_pattern::{BigInt, BigUint, Board, Error, ErrorKind, Pattern, Rect, Result};
use num_traits::{ToPrimitive, Zero};

use cycle::Cycle;
pub use matrix::{count_neighbours, step_matrix};
use packed::{Frame, Packed};

/// Generations between two looks for a repeat on a packed board: a multiple of the usual periods.
const HOP: u32 = 24;

/// Generations for which a board stays packed before its frame and its filling are looked at again.
const LEASE: u32 = 5 * HOP;

/// Cells that a packed board steps in about the time that one generation at the edges costs a
/// scattered one: to begin with, and for each of its leaves.
const SCATTERED_COST: (u128, u128) = (1 << 20, 1 << 15);

enum State {
    /// The cells, and the generations left of their lease.
    Packed(Packed, u32),
    Scattered(Tree),
}

/// The engine for finite boards.
pub struct Bounded {
    state: State,
    plane: Option<Box<dyn Engine>>,
    kernel: Kernel,
    cycle: Cycle,
    cap: Cap,
    /// The rule, name and comments, without cells.
    labels: Pattern,
    generation: BigUint,
}

impl Default for Bounded {
    fn default() -> Self {
        Self::new()
    }
}

impl Bounded {
    /// An engine that packs every board, and so runs those that fit in memory at a bit a cell.
    pub fn new() -> Self {
        Self {
            state: State::Scattered(Tree::default()),
            plane: None,
            kernel: Kernel::default(),
            cycle: Cycle::default(),
            cap: Cap::default(),
            labels: Pattern::default(),
            generation: BigUint::ZERO,
        }
    }

    /// An engine that runs huge and nearly empty boards on `plane`, an engine for the unbounded plane.
    pub fn with_plane(plane: Box<dyn Engine>) -> Self {
        Self { plane: Some(plane), ..Self::new() }
    }

    fn board(&self) -> Result<Board> {
        board_of(&self.labels)
    }

    /// Whether `frame` is cheaper to run packed than scattered, if its cells fill this many leaves.
    fn packing_pays(&self, frame: &Frame, leaves: u64) -> bool {
        let scattered = SCATTERED_COST.0 + SCATTERED_COST.1 * u128::from(leaves);
        self.plane.is_none() || (frame.area() <= scattered && self.cap.allows(frame.bytes()))
    }

    /// Packs or scatters the cells, whichever suits them now.
    fn arrange(&mut self, board: Board) -> Result<()> {
        if let State::Packed(packed, lease @ 0) = &mut self.state {
            *lease = LEASE;
            let (frame, words) = (*packed.frame(), packed.occupied_words());
            // A leaf has at least half a word. The rest of the factor keeps a board from dithering.
            if frame.is_open() || !self.packing_pays(&frame, 4 * words) {
                self.state = State::Scattered(self.state.tree());
            }
        }
        if let State::Scattered(tree) = &self.state {
            let frame = Frame::new(board, tree.bounds(), LEASE)?;
            if self.packing_pays(&frame, tree.root().leaves()) {
                match Packed::new(frame, tree, self.cap) {
                    Some(packed) => self.state = State::Packed(packed, LEASE),
                    None if self.plane.is_some() => {}
                    None => return Err(self.cap.exceeded(frame.bytes(), &self.generation)),
                }
            }
        }
        Ok(())
    }

    /// Advances by some of `remaining`, and counts that down.
    fn hop(&mut self, remaining: &mut BigUint, threads: usize, control: &Control) -> Result<()> {
        let board = self.board()?;
        self.arrange(board)?;
        let start = self.generation();
        let outcome = match (&mut self.state, &mut self.plane) {
            (State::Packed(packed, lease), _) => {
                let to_look = HOP - (&start % HOP).to_u32().unwrap_or(0);
                let generations = remaining.to_u32().unwrap_or(u32::MAX).min(to_look).min(*lease);
                (0..generations).try_for_each(|_| {
                    control.check()?;
                    packed.step(&self.kernel, self.generation.bit(0), threads);
                    self.generation += 1u8;
                    *lease -= 1;
                    Ok(())
                })
            }
            (State::Scattered(tree), Some(plane)) => {
                let mut pattern =
                    self.labels.with_generation(start.clone()).with_tree(tree.clone());
                let outcome = scattered::hop(&mut pattern, board, &mut **plane, remaining, control);
                (*tree, self.generation) = (pattern.tree().clone(), pattern.generation());
                outcome
            }
            (State::Scattered(_), None) => {
                unreachable!("without a plane, `arrange` packs or fails")
            }
        };
        *remaining -= &self.generation - start;
        if outcome.is_ok() {
            self.skip_periods(remaining);
        }
        control.report(&self.generation, self.memory());
        outcome
    }

    fn skip_periods(&mut self, remaining: &mut BigUint) {
        if self.cycle.period().is_none() {
            let fingerprint = match &self.state {
                State::Packed(packed, _) if (&self.generation % HOP).is_zero() => {
                    packed.fingerprint()
                }
                State::Packed(..) => return,
                State::Scattered(tree) => tree.root().digest() as u64,
            };
            self.cycle.observe(fingerprint, &self.generation, || self.state.tree());
        }
        if let Some(period) = self.cycle.period() {
            let skipped = &*remaining / period * period;
            *remaining -= &skipped;
            self.generation += skipped;
        }
    }

    fn is_worth_threads(&self) -> bool {
        matches!(&self.state, State::Packed(packed, _) if packed.is_worth_threads())
    }
}

impl State {
    fn tree(&self) -> Tree {
        match self {
            Self::Packed(packed, _) => packed.tree(),
            Self::Scattered(tree) => tree.clone(),
        }
    }
}

fn board_of(pattern: &Pattern) -> Result<Board> {
    let message = "the bounded engine runs only finite boards, such as that of B3/S23:T100,100";
    pattern.rule().board().ok_or_else(|| Error::new(ErrorKind::Unsupported, message))
}

/// Refuses cells that reach from `board` to places off it.
fn check_on_board(board: Board, cells: &Rect) -> Result<()> {
    let on = board.rect(cells);
    if cells.x_min < on.x_min
        || cells.y_min < on.y_min
        || cells.x_max > on.x_max
        || cells.y_max > on.y_max
    {
        let message = format!("the cells ({cells}) do not all lie on the board ({on})");
        return Err(Error::new(ErrorKind::Invalid, message));
    }
    Frame::new(board, Some(cells.clone()), LEASE).map(drop)
}

impl Engine for Bounded {
    fn name(&self) -> &'static str {
        "bounded"
    }

    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        let board = board_of(pattern)?;
        pattern.bounds().map_or(Ok(()), |cells| check_on_board(board, &cells))?;
        self.kernel.set_rule(pattern.rule());
        self.labels = pattern.with_tree(Tree::default());
        self.generation = pattern.generation();
        self.state = State::Scattered(pattern.tree().clone());
        self.cycle = Cycle::default();
        self.arrange(board).inspect_err(|_| self.state = State::Scattered(Tree::default()))
    }

    fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        check_generations(generations)?;
        let mut remaining = generations.clone();
        while !remaining.is_zero() {
            if self.is_worth_threads() {
                threads::in_pool(|threads| {
                    while !remaining.is_zero() && self.is_worth_threads() {
                        self.hop(&mut remaining, threads, control)?;
                    }
                    Ok::<_, Error>(())
                })?;
            } else {
                self.hop(&mut remaining, 1, control)?;
            }
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    fn pattern(&self) -> Pattern {
        self.labels.with_generation(self.generation()).with_tree(self.state.tree())
    }

    fn population(&self) -> BigUint {
        match &self.state {
            State::Packed(packed, _) => packed.population().into(),
            State::Scattered(tree) => tree.population(),
        }
    }

    fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
        match &self.state {
            State::Packed(packed, _) => {
                x.to_i64().zip(y.to_i64()).is_some_and(|at| packed.cell(at))
            }
            State::Scattered(tree) => tree.cell(x, y),
        }
    }

    fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()> {
        check_on_board(self.board()?, &Rect::new(x.clone(), y.clone(), x.clone(), y.clone()))?;
        self.cycle = Cycle::default();
        match (&mut self.state, x.to_i64().zip(y.to_i64())) {
            (State::Packed(packed, _), Some(at)) if !packed.frame().is_open() => {
                packed.set_cell(at, alive)
            }
            (state, _) => *state = State::Scattered(state.tree().with_cell(x, y, alive)),
        }
        Ok(())
    }

    fn memory(&self) -> usize {
        let own =
            if let State::Packed(packed, _) = &self.state { packed.frame().bytes() } else { 0 };
        own + self.plane.as_ref().map_or(0, |plane| plane.memory())
    }

    fn set_max_memory(&mut self, bytes: usize) {
        self.cap = Cap::new(bytes);
        if let Some(plane) = &mut self.plane {
            plane.set_max_memory(bytes);
        }
    }
}
