//! [`OnBoard`]: the three forms that a board's cells can take, and the choice among them.

use lifeleap_engine::{Control, Engine, check_generations, check_on_board};
use lifeleap_kernel::Kernel;
use lifeleap_pattern::{BigInt, BigUint, Board, Error, ErrorKind, Pattern, Rect, Result};
use lifeleap_rule::{check_short_range, check_state};
use lifeleap_runtime::memory::Cap;
use lifeleap_runtime::periods::{TakesTurns, Turn};
use lifeleap_runtime::threads;
use lifeleap_sparse::Sparse;
use lifeleap_tree::{BitPlanes, Fingerprint, Tree};
use num_traits::ToPrimitive;

use crate::packed::{Packed, PackedRect};
use crate::scattered;

/// Generations for which a board stays packed before its rectangle and its filling are looked at again.
const LEASE: u32 = 120;

/// Cells that a packed board steps in about the time that one generation at the edges costs a
/// scattered one: to begin with, and for each of its leaves.
const SCATTERED_COST: (u128, u128) = (1 << 20, 1 << 15);

/// Cells that are so many generations from every edge are worth moving to the plane's engine.
const FAR: u32 = 4096;

/// Generations for which a wide board stays on tiles: enough for a glider to get that far.
const TILED_LEASE: u32 = 5 * FAR;

/// The cells and, where they have a lease, the generations left of it.
enum State {
    Tiles(Box<Sparse>, u32),
    Packed(Packed, u32),
    Scattered(BitPlanes),
}

/// The engine for finite boards, without the search for a period.
pub struct OnBoard {
    state: State,
    /// Whether tiles suit the board, its rule and the cap, as far as is known.
    may_tile: bool,
    plane: Box<dyn Engine>,
    kernel: Kernel,
    cap: Cap,
    /// The rule, name and comments, without cells.
    labels: Pattern,
    generation: BigUint,
}

fn board_of(pattern: &Pattern) -> Result<Board> {
    let message = "the bounded engine runs only finite boards, such as that of B3/S23:T100,100";
    pattern.rule().board().ok_or_else(|| Error::new(ErrorKind::Unsupported, message))
}

/// Refuses cells that lie off `board`, or too far along a tube.
fn check_cells(board: Board, cells: &Rect) -> Result<()> {
    check_on_board(board, cells)?;
    PackedRect::new(board, Some(cells.clone()), LEASE).map(drop)
}

/// Whether cells can be [`FAR`] from every edge.
fn is_wide(board: Board) -> bool {
    [board.width(), board.height()].into_iter().all(|side| side == 0 || side > 2 * FAR)
}

impl OnBoard {
    /// An engine that runs cells which are far from every edge on `plane`.
    pub fn new(plane: Box<dyn Engine>) -> Self {
        Self {
            state: State::Scattered(BitPlanes::default()),
            may_tile: true,
            plane,
            kernel: Kernel::default(),
            cap: Cap::default(),
            labels: Pattern::default(),
            generation: BigUint::ZERO,
        }
    }

    fn tree(&self) -> BitPlanes {
        match &self.state {
            State::Tiles(tiles, _) => tiles.pattern().tree().clone(),
            State::Packed(packed, _) => packed.tree().into(),
            State::Scattered(tree) => tree.clone(),
        }
    }

    /// Asks the tiles, or else a copy of the cells.
    fn ask<T>(&self, tiles: impl FnOnce(&Sparse) -> T, pattern: impl FnOnce(&Pattern) -> T) -> T {
        match &self.state {
            State::Tiles(engine, _) => tiles(engine),
            _ => pattern(&self.pattern()),
        }
    }

    /// Whether `packed_rect` is cheaper to run packed than scattered, if its cells fill this many leaves.
    fn packing_pays(&self, packed_rect: &PackedRect, leaves: u64) -> bool {
        let scattered = SCATTERED_COST.0 + SCATTERED_COST.1 * u128::from(leaves);
        packed_rect.area() <= scattered && self.cap.allows(packed_rect.bytes())
    }

    /// Gives the cells the form that suits a run with so many generations `remaining`.
    fn arrange(&mut self, board: Board, remaining: &BigUint) -> Result<()> {
        // Scattered cells go right up to the edge, so that every lap of a board is run alike and its
        // states are looked at again.
        let least_gap = match &mut self.state {
            State::Tiles(_, 1..) | State::Packed(_, 1..) => return Ok(()),
            State::Tiles(_, lease) => {
                *lease = TILED_LEASE;
                FAR
            }
            State::Packed(..) => FAR,
            State::Scattered(_) => 1,
        };
        if *remaining >= FAR.into()
            && is_wide(board)
            && self.bounds().is_none_or(|it| scattered::gap(board, &it) >= least_gap.into())
        {
            self.state = State::Scattered(self.tree());
            return Ok(());
        }
        if let State::Packed(packed, lease @ 0) = &mut self.state {
            *lease = LEASE;
            let (packed_rect, words) = (*packed.packed_rect(), packed.occupied_words());
            // A leaf has at least half a word. The rest of the factor keeps a board from dithering.
            if packed_rect.is_open() || !self.packing_pays(&packed_rect, 4 * words) {
                self.state = State::Scattered(self.tree());
            }
        }
        let State::Scattered(tree) = &self.state else { return Ok(()) };
        if self.may_tile {
            let mut tiles = Box::new(Sparse::new());
            self.cap
                .chosen()
                .inspect(|&bytes| tiles.set_max_memory(bytes.saturating_sub(self.plane.memory())));
            self.may_tile = tiles.load_on_board(&self.pattern()).is_ok();
            if self.may_tile {
                self.state = State::Tiles(tiles, TILED_LEASE);
                return Ok(());
            }
        }
        let packed_rect = PackedRect::new(board, tree.bounds(), LEASE)?;
        if self.labels.rule().states() == 2
            && self.packing_pays(&packed_rect, tree.root().leaves())
            && let Some(packed) = Packed::new(packed_rect, tree, self.cap)
        {
            self.state = State::Packed(packed, LEASE);
        }
        Ok(())
    }

    fn give_up_tiles(&mut self) {
        (self.state, self.may_tile) = (State::Scattered(self.tree()), false);
    }

    /// Advances by some of `generations`, in the form that the cells have.
    fn run(&mut self, board: Board, generations: &BigUint, control: &Control) -> Result<()> {
        match &mut self.state {
            State::Tiles(tiles, lease) => {
                let most =
                    is_wide(board).then(|| BigUint::from(*lease)).filter(|it| it < generations);
                let outcome = tiles.advance_with(most.as_ref().unwrap_or(generations), control);
                let done = tiles.generation()
                    - std::mem::replace(&mut self.generation, tiles.generation());
                *lease = lease.saturating_sub(done.to_u32().unwrap_or(u32::MAX));
                outcome
            }
            State::Packed(packed, lease) => {
                let generations = generations.to_u32().unwrap_or(u32::MAX).min(*lease);
                let is_worth_threads = packed.is_worth_threads();
                let mut run = |threads| {
                    (0..generations).try_for_each(|_| {
                        control.check()?;
                        packed.step(&self.kernel, self.generation.bit(0), threads);
                        self.generation += 1u8;
                        *lease -= 1;
                        Ok(())
                    })
                };
                if is_worth_threads { threads::in_pool(run) } else { run(1) }
            }
            State::Scattered(tree) => {
                let mut pattern =
                    self.labels.with_generation(self.generation.clone()).with_tree(tree.clone());
                let outcome =
                    scattered::hop(&mut pattern, board, &mut *self.plane, generations, control);
                (*tree, self.generation) = (pattern.tree().clone(), pattern.generation());
                outcome
            }
        }
    }
}

impl TakesTurns for OnBoard {
    fn take_turn(&mut self, turn: Turn, control: &Control) -> Result<()> {
        control.check()?;
        let board = board_of(&self.labels)?;
        self.arrange(board, turn.remaining)?;
        let end = &self.generation + turn.remaining;
        let is_tiled = matches!(self.state, State::Tiles(..));
        let limit = if is_tiled { &control.with_time_limit(turn.time) } else { control };
        let outcome = self.run(board, turn.generations, limit);
        debug_assert!(self.generation <= end, "the run has passed its end");
        control.report(&self.generation, self.memory());
        match outcome.as_ref().map_err(Error::kind) {
            Err(ErrorKind::TimedOut) => control.check(),
            Err(ErrorKind::OutOfMemory) if is_tiled => {
                self.give_up_tiles();
                Ok(())
            }
            Err(_) => outcome,
            Ok(()) if self.generation < end => self.arrange(board, &(end - &self.generation)),
            Ok(()) => Ok(()),
        }
    }

    fn resume(&mut self, pattern: &Pattern) -> Result<()> {
        let board = board_of(pattern)?;
        pattern.bounds().map_or(Ok(()), |cells| check_cells(board, &cells))?;
        (self.state, self.generation) =
            (State::Scattered(pattern.tree().clone()), pattern.generation());
        Ok(())
    }

    fn scout(&self) -> Box<dyn Engine> {
        Box::new(Self::new(Box::new(Sparse::new())))
    }

    fn set_cap(&mut self, cap: Cap) {
        self.cap = self.cap.replaced_by(cap);
        let Some(bytes) = self.cap.chosen() else { return };
        self.plane.set_max_memory(bytes);
        if let State::Tiles(tiles, _) = &mut self.state {
            tiles.set_max_memory(bytes.saturating_sub(self.plane.memory()));
        }
    }
}

impl Engine for OnBoard {
    fn name(&self) -> &'static str {
        "bounded"
    }

    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        check_short_range(&pattern.rule(), self.name())?;
        pattern.check_states()?;
        self.resume(pattern)?;
        self.kernel.set_rule(pattern.rule());
        self.labels = pattern.with_tree(Tree::default());
        self.may_tile = true;
        Ok(())
    }

    fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        check_generations(generations)?;
        self.take_turns(generations, control)
    }

    fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    fn pattern(&self) -> Pattern {
        self.labels.with_generation(self.generation()).with_tree(self.tree())
    }

    fn population(&self) -> BigUint {
        match &self.state {
            State::Packed(packed, _) => packed.population().into(),
            _ => self.ask(Sparse::population, Pattern::population),
        }
    }

    fn bounds(&self) -> Option<Rect> {
        self.ask(Sparse::bounds, Pattern::bounds)
    }

    fn cells_in(&self, rect: &Rect) -> Pattern {
        self.ask(|tiles| tiles.cells_in(rect), |pattern| pattern.crop(rect))
    }

    fn fingerprint(&self) -> Fingerprint {
        self.ask(Sparse::fingerprint, |pattern| pattern.tree().fingerprint())
    }

    fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
        match &self.state {
            State::Tiles(tiles, _) => tiles.cell(x, y),
            State::Packed(packed, _) => {
                x.to_i64().zip(y.to_i64()).is_some_and(|at| packed.cell(at))
            }
            State::Scattered(tree) => tree.cell(x, y),
        }
    }

    fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()> {
        self.set_state(x, y, alive.into())
    }

    fn set_state(&mut self, x: &BigInt, y: &BigInt, state: u8) -> Result<()> {
        check_state(state.into(), self.labels.rule().states())?;
        let board = board_of(&self.labels)?;
        check_cells(board, &Rect::new(x.clone(), y.clone(), x.clone(), y.clone()))?;
        self.arrange(board, &BigUint::ZERO)?;
        let is_set = match (&mut self.state, x.to_i64().zip(y.to_i64())) {
            (State::Tiles(tiles, _), _) => tiles.set_state(x, y, state).is_ok(),
            (State::Packed(packed, _), Some(at)) if !packed.packed_rect().is_open() => {
                packed.set_cell(at, state == 1);
                true
            }
            _ => false,
        };
        if !is_set {
            self.give_up_tiles();
            self.state = State::Scattered(self.tree().with_state(x, y, state));
        }
        Ok(())
    }

    fn shortest_cheap_step(&self) -> Option<u64> {
        // A hop may cross the whole board.
        Some(if matches!(self.state, State::Scattered(_)) { Board::MAX_SIDE.into() } else { 8 })
    }

    fn memory(&self) -> usize {
        let own = match &self.state {
            State::Tiles(tiles, _) => tiles.memory(),
            State::Packed(packed, _) => packed.packed_rect().bytes(),
            State::Scattered(_) => 0,
        };
        own + self.plane.memory()
    }

    fn set_max_memory(&mut self, bytes: usize) {
        self.set_cap(Cap::new(bytes));
    }
}
