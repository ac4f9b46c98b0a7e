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
mod board;
mod convert;
mod findings;
mod grid;
mod memo;
mod packer;
mod pass;
mod tile;
mod visit;

use std::sync::Arc;

use lifeleap_engine::{Control, Engine, check_generations, check_unbounded};
use lifeleap_kernel::Kernel;
use lifeleap_pattern::{BigInt, BigUint, Error, ErrorKind, Pattern, Rect, Result};
use lifeleap_rule::{check_short_range, check_state};
use lifeleap_runtime::memory::Cap;
use lifeleap_runtime::threads;
use lifeleap_tree::{Fingerprint, Tree};
use num_traits::{ToPrimitive, Zero};

use area::Area;
use board::Edges;
use grid::{Grid, Refusal};
use memo::Memo;
use pass::Pass;
use tile::HALO;
use visit::Step;

/// Visits between two looks at the control: a fraction of a millisecond.
const VISITS_PER_CHECK: usize = 512;

/// The engine for chaotic patterns on the unbounded plane.
#[derive(Default)]
pub struct Sparse {
    grid: Grid,
    pass: Pass,
    kernel: Kernel,
    /// The rule, name and comments, without cells.
    labels: Pattern,
    generation: BigUint,
}

impl Sparse {
    /// An engine with an empty pattern.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `visit(x, y, bits)` for rows of live cells, in no order, and builds no pattern.
    /// Bit i of `bits` is the cell at `(x + i, y)`.
    pub fn for_each_row(&self, visit: impl FnMut(i64, i64, u64)) {
        self.grid.for_each_row(Area::ALL, 0, visit);
    }

    /// Loads a pattern whose cells lie on its finite board, for the bounded engine.
    ///
    /// It is hidden, since only the bounded engine knows which boards and cells are safe here.
    ///
    /// # Errors
    /// As [`Engine::load`], and if the board is twisted in a way that the rule can tell.
    #[doc(hidden)]
    pub fn load_on_board(&mut self, pattern: &Pattern) -> Result<()> {
        let rule = pattern.rule();
        pattern.check_states()?;
        if self.labels.rule() != rule {
            let unsupported = || Error::new(ErrorKind::Unsupported, "tiles cannot run this board");
            let edges = rule.board().map(|board| Edges::new(board, rule).ok_or_else(unsupported));
            self.grid.edges = edges.transpose()?.map(Arc::new);
        }
        if self.kernel.set_rule(rule) {
            self.pass.memo = Memo::default();
        }
        self.grid.fit(&self.kernel);
        self.labels = pattern.with_tree(Tree::default());
        self.generation = pattern.generation();
        self.pass.disturb();
        self.grid.load(pattern.tree()).map_err(|refusal| {
            self.grid.clear();
            self.error(refusal)
        })
    }

    /// Advances by one generation from the grid's `now`.
    fn run_one(&mut self) -> Result<()> {
        let (odd, is_worth_threads) = (self.generation.bit(0), self.is_worth_threads());
        let step = Step { kernel: &self.kernel, generations: 1, odd };
        let mut run = |threads| self.pass.run_one(&mut self.grid, step, threads);
        let outcome = if is_worth_threads { threads::in_pool(run) } else { run(1) };
        outcome.map_err(|refusal| self.error(refusal))?;
        self.generation += 1u8;
        Ok(())
    }

    fn state(&self, x: &BigInt, y: &BigInt) -> u8 {
        x.to_i64().zip(y.to_i64()).map_or(0, |(x, y)| self.grid.state(x, y))
    }

    fn is_worth_threads(&self) -> bool {
        self.pass.visits() >= 2 * visit::per_task(&self.kernel)
    }

    /// The generations from the grid's `now` to the end of a run, if that is a pass or more.
    fn span(&self, remaining: &BigUint) -> Option<u64> {
        let span = remaining.to_u64().unwrap_or(u64::MAX).saturating_add(self.grid.is_ahead.into());
        (span >= 2).then_some(span)
    }

    /// Runs at least one pass, and counts `remaining` down.
    fn run_briefly(
        &mut self,
        remaining: &mut BigUint,
        threads: usize,
        control: &Control,
    ) -> Result<()> {
        control.check()?;
        let span = self.span(remaining).unwrap_or(0);
        let odd = self.generation.bit(0) ^ self.grid.is_ahead;
        let (mut done, mut visits, mut outcome) = (0, 0, Ok(()));
        while done + 2 <= span && visits < VISITS_PER_CHECK {
            let generations = (span - done).min(HALO.into()) as u32 & !1;
            let step = Step { kernel: &self.kernel, generations, odd };
            outcome = self.pass.run(&mut self.grid, step, threads);
            if outcome.is_err() {
                break;
            }
            done += u64::from(generations);
            visits += (self.pass.visits() + 1) * visit::cost(&self.kernel);
        }
        if done > 0 {
            done -= u64::from(std::mem::take(&mut self.grid.is_ahead));
        }
        *remaining -= done;
        self.generation += done;
        if self.pass.repeats(HALO) {
            let skipped = &*remaining / (2 * HALO) * (2 * HALO);
            *remaining -= &skipped;
            self.generation += skipped;
        }
        control.report(&self.generation, self.memory());
        outcome.map_err(|refusal| self.error(refusal))
    }

    fn error(&self, refusal: Refusal) -> Error {
        match refusal {
            Refusal::Memory(wanted) => self.grid.cap.exceeded(wanted, &self.generation),
            Refusal::Reach => {
                let message = format!(
                    "at generation {} the pattern reaches the end of the sparse engine's 64-bit \
                     coordinates",
                    self.generation
                );
                Error::new(ErrorKind::Limit, message)
            }
        }
    }
}

impl Engine for Sparse {
    fn name(&self) -> &'static str {
        "sparse"
    }

    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        check_short_range(&pattern.rule(), self.name())?;
        check_unbounded(pattern, self.name())?;
        self.load_on_board(pattern)
    }

    fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        check_generations(generations)?;
        let mut remaining = generations.clone();
        while self.span(&remaining).is_some() {
            if self.is_worth_threads() {
                threads::in_pool(|threads| {
                    while self.span(&remaining).is_some() && self.is_worth_threads() {
                        self.run_briefly(&mut remaining, threads, control)?;
                    }
                    Ok::<_, Error>(())
                })?;
            } else {
                self.run_briefly(&mut remaining, 1, control)?;
            }
        }
        if !remaining.is_zero() {
            control.check()?;
            self.run_one()?;
            control.report(&self.generation, self.memory());
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    fn pattern(&self) -> Pattern {
        self.labels.with_generation(self.generation()).with_tree(self.grid.tree(Area::ALL))
    }

    fn cells_in(&self, rect: &Rect) -> Pattern {
        let tree = Area::of(rect).map(|area| self.grid.tree(area));
        self.labels.with_generation(self.generation()).with_tree(tree.unwrap_or_default())
    }

    fn population(&self) -> BigUint {
        self.grid.population().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.grid.bounds()
    }

    fn fingerprint(&self) -> Fingerprint {
        self.grid.fingerprint()
    }

    fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
        self.state(x, y) != 0
    }

    fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()> {
        self.set_state(x, y, alive.into())
    }

    fn set_state(&mut self, x: &BigInt, y: &BigInt, state: u8) -> Result<()> {
        if self.state(x, y) == check_state(state.into(), self.labels.rule().states())? {
            return Ok(());
        }
        self.pass.disturb();
        let place = x.to_i64().zip(y.to_i64()).ok_or(Refusal::Reach);
        place
            .and_then(|(x, y)| self.grid.set_state(x, y, state))
            .map_err(|refusal| self.error(refusal))
    }

    fn memory(&self) -> usize {
        self.grid.memory()
    }

    fn set_max_memory(&mut self, bytes: usize) {
        self.grid.cap = Cap::new(bytes);
    }
}
