//! The sparse engine: a hash map of bit tiles on the unbounded plane.
//!
//! A pass visits every tile that is awake and advances it by up to eight generations. A tile whose
//! surroundings are what they were two passes ago sleeps, so still lifes and common oscillators
//! cost nothing, and an empty tile is freed. Time follows the area in which something happens,
//! which suits chaos. Coordinates have 64 bits.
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

mod convert;
mod convoy;
mod grid;
mod pass;
mod tile;
mod visit;

use lifeleap_engine::kernel::Kernel;
use lifeleap_engine::memory::Cap;
use lifeleap_engine::{Control, Engine, check_generations, check_unbounded, threads};
use lifeleap_pattern::tree::Tree;
use lifeleap_pattern::{BigInt, BigUint, Error, ErrorKind, Pattern, Rect, Result};
use num_traits::{ToPrimitive, Zero};

use grid::{Grid, Refusal};
use pass::Pass;
use tile::HALO;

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
    #[doc(hidden)]
    pub fn for_each_row(&self, visit: impl FnMut(i64, i64, u64)) {
        self.grid.for_each_row(visit);
    }

    /// Runs `passes` passes of `stride` generations each.
    fn run(&mut self, mut passes: BigUint, stride: u32, control: &Control) -> Result<()> {
        if !passes.is_zero() {
            self.pass.set_stride(stride);
        }
        while !passes.is_zero() {
            if self.is_worth_threads() {
                threads::in_pool(|threads| {
                    while !passes.is_zero() && self.is_worth_threads() {
                        self.run_briefly(&mut passes, threads, control)?;
                    }
                    Ok::<_, Error>(())
                })?;
            } else {
                self.run_briefly(&mut passes, 1, control)?;
            }
        }
        Ok(())
    }

    fn is_worth_threads(&self) -> bool {
        self.pass.visits() >= 2 * visit::PER_TASK
    }

    /// Runs at least one of `passes`, and counts them down.
    fn run_briefly(
        &mut self,
        passes: &mut BigUint,
        threads: usize,
        control: &Control,
    ) -> Result<()> {
        control.check()?;
        let stride = self.pass.stride();
        let wanted = passes.to_usize().unwrap_or(usize::MAX);
        let (mut done, mut visits, mut odd) = (0, 0, self.generation.bit(0));
        let mut outcome = Ok(());
        while done < wanted && visits < VISITS_PER_CHECK {
            outcome = self.pass.run(&mut self.grid, &self.kernel, odd, threads);
            if outcome.is_err() {
                break;
            }
            odd ^= stride % 2 == 1;
            done += 1;
            visits += self.pass.visits() + 1;
        }
        let mut done = BigUint::from(done);
        *passes -= &done;
        if self.pass.is_asleep() {
            // Two passes change nothing from here on.
            let skipped = &*passes >> 1 << 1;
            *passes -= &skipped;
            done += skipped;
        }
        self.generation += done * stride;
        control.report(&self.generation, self.memory());
        outcome.map_err(|refusal| self.error(refusal))
    }

    fn error(&self, refusal: Refusal) -> Error {
        match refusal {
            Refusal::Memory(wanted) => self.grid.cap.exceeded(wanted, &self.generation),
            Refusal::Reach => {
                let message = format!(
                    "at generation {} the pattern reaches the end of the sparse engine's 64-bit \
                     coordinates; use the hashlife engine",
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
        check_unbounded(pattern, self.name())?;
        self.kernel.set_rule(pattern.rule());
        self.labels = pattern.with_tree(Tree::default());
        self.generation = pattern.generation();
        self.pass.disturb();
        self.grid.load(pattern.tree()).map_err(|refusal| {
            self.grid.clear();
            let error = self.error(refusal);
            match refusal {
                Refusal::Reach => error,
                Refusal::Memory(_) => {
                    let advice =
                        "the sparse engine spells out every cell, so use the hashlife engine";
                    Error::new(error.kind(), format!("{error}: {advice}"))
                }
            }
        })
    }

    fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        check_generations(generations)?;
        let rest = generations.iter_u32_digits().next().unwrap_or(0) % HALO;
        self.run(generations / HALO, HALO, control)?;
        self.run(u8::from(rest > 0).into(), rest, control)
    }

    fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    fn pattern(&self) -> Pattern {
        self.labels.with_generation(self.generation()).with_tree(self.grid.tree())
    }

    fn population(&self) -> BigUint {
        self.grid.population().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.grid.bounds()
    }

    fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
        x.to_i64().zip(y.to_i64()).is_some_and(|(x, y)| self.grid.cell(x, y))
    }

    fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()> {
        if self.cell(x, y) == alive {
            return Ok(());
        }
        self.pass.disturb();
        let place = x.to_i64().zip(y.to_i64()).ok_or(Refusal::Reach);
        place.and_then(|(x, y)| self.grid.flip(x, y)).map_err(|refusal| self.error(refusal))
    }

    fn memory(&self) -> usize {
        self.grid.memory()
    }

    fn set_max_memory(&mut self, bytes: usize) {
        self.grid.cap = Cap::new(bytes);
    }
}
