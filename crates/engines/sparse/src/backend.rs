//! [`SparseBackend`]: cutting a step into passes.

use std::sync::Arc;

use lifeleap_driver::{Backend, Candidate, Context, Turn};
use lifeleap_engine::check_unbounded;
use lifeleap_errors::{limit, unsupported};
use lifeleap_kernel::Kernel;
use lifeleap_pattern::{BigInt, BigUint, Error, Pattern, Rect, Result, Rule};
use lifeleap_rule::check_short_range;
use lifeleap_tree::{BitPlanes, Fingerprint};
use num_traits::{ToPrimitive, Zero};

use crate::area::CellRect;
use crate::board::Edges;
use crate::grid::{Grid, Refusal};
use crate::memo::WindowMemo;
use crate::pass::Pass;
use crate::rounds::{cost, workers_fed};
use crate::tile::HALO;
use crate::visit::Stride;

/// The visits between two checks of the control. They take a fraction of a millisecond.
const VISITS_PER_CHECK: usize = 512;

/// The visits in a turn that pay for moving it to the pool's threads.
const VISITS_FOR_POOL: usize = 1024;

/// The tiles, and all that steps them. It accepts only the plane, but the bounded engine may load a
/// finite board into it.
#[derive(Default)]
pub struct SparseBackend {
    pub(crate) grid: Grid,
    pub(crate) pass: Pass,
    kernel: Kernel,
    /// The kernel's [`cost`], once a pattern is loaded.
    visit_cost: usize,
    rule: Rule,
}

impl SparseBackend {
    /// Its entry in a list of engines, with what a leaf of a dense pattern roughly costs it.
    pub const CANDIDATE: Candidate = Candidate::steady(|| Box::new(Self::default()), 8e-9, 500.0);

    fn state(&self, x: &BigInt, y: &BigInt) -> u8 {
        x.to_i64().zip(y.to_i64()).map_or(0, |(x, y)| self.grid.state(x, y))
    }

    /// Whether a turn of so many `passes` is worth sharing.
    fn is_worth_threads(&self, passes: usize) -> bool {
        let visits = self.pass.visits_expected(&self.grid);
        let work = passes.saturating_mul(visits * self.visit_cost);
        workers_fed(visits, self.visit_cost) > 1 && work >= VISITS_FOR_POOL
    }

    /// The generations from the grid's `now` to the end of a run, if that is a pass or more.
    fn span(&self, remaining: &BigUint) -> Option<u64> {
        let span = remaining.to_u64().unwrap_or(u64::MAX).saturating_add(self.grid.is_ahead.into());
        (span >= 2).then_some(span)
    }

    /// Advances by one generation from the grid's `now`.
    fn run_one(&mut self, threads: usize, context: &mut Context) -> Result<()> {
        context.control.check()?;
        let stride = Stride { kernel: &self.kernel, generations: 1, odd: context.is_odd() };
        self.pass
            .run_one(&mut self.grid, stride, threads)
            .map_err(|refusal| error(refusal, context))?;
        *context.generation += 1u8;
        context.report(self.memory());
        Ok(())
    }

    /// Runs at least one pass, and counts `remaining` down.
    fn run_briefly(
        &mut self,
        remaining: &mut BigUint,
        threads: usize,
        context: &mut Context,
    ) -> Result<()> {
        context.control.check()?;
        let span = self.span(remaining).unwrap_or(0);
        let odd = context.is_odd() ^ self.grid.is_ahead;
        let mut done = 0;
        let mut visits = 0;
        let mut outcome = Ok(());
        while done + 2 <= span && visits < VISITS_PER_CHECK {
            // A pass is an even number of generations, so the lowest bit is cleared.
            let generations = (span - done).min(HALO.into()) as u32 & !1;
            let stride = Stride { kernel: &self.kernel, generations, odd };
            outcome = self.pass.run(&mut self.grid, stride, threads);
            if outcome.is_err() {
                break;
            }
            done += u64::from(generations);
            visits += 1 + self.pass.visits() * self.visit_cost;
        }
        if done > 0 && self.grid.is_ahead {
            // The passes began a generation before the state.
            self.grid.is_ahead = false;
            done -= 1;
        }
        *remaining -= done;
        *context.generation += done;
        if self.pass.repeats(HALO) {
            // The whole pattern returns after every two passes, so those need not be run.
            let skipped = &*remaining / (2 * HALO) * (2 * HALO);
            *remaining -= &skipped;
            *context.generation += skipped;
        }
        context.report(self.memory());
        outcome.map_err(|refusal| error(refusal, context))
    }
}

fn error(refusal: Refusal, context: &Context) -> Error {
    match refusal {
        Refusal::Memory(wanted) => context.out_of_memory(wanted),
        Refusal::Reach => limit(format!(
            "at generation {} the pattern reaches the end of the sparse engine's 64-bit coordinates",
            context.generation
        )),
    }
}

impl Backend for SparseBackend {
    fn name(&self) -> &'static str {
        "sparse"
    }

    fn accept(&self, pattern: &Pattern) -> Result<()> {
        check_short_range(&pattern.rule(), self.name())?;
        check_unbounded(pattern, self.name())
    }

    /// A board is refused if it is twisted in a way that the rule can tell.
    fn load(&mut self, pattern: &Pattern, context: &mut Context) -> Result<()> {
        let rule = pattern.rule();
        if self.rule != rule {
            let edges_of = |board| {
                Edges::new(board, rule).ok_or_else(|| unsupported("tiles cannot run this board"))
            };
            self.grid.edges = rule.board().map(edges_of).transpose()?.map(Arc::new);
            self.rule = rule;
        }
        if self.kernel.set_rule(rule) {
            self.pass.memo = WindowMemo::default();
        }
        self.grid.cap = context.cap;
        self.visit_cost = cost(&self.kernel);
        self.grid.fit(&self.kernel);
        self.pass.invalidate();
        self.grid.load(pattern.tree()).map_err(|refusal| {
            self.grid.clear();
            error(refusal, context)
        })
    }

    fn step(&mut self, turn: Turn, context: &mut Context) -> Result<()> {
        self.grid.cap = context.cap;
        let mut remaining = turn.generations.clone();
        let passes = remaining.to_usize().unwrap_or(usize::MAX).div_ceil(HALO as usize);
        while self.span(&remaining).is_some() {
            let wants_threads = self.is_worth_threads(passes);
            context.with_workers(wants_threads, |context, threads| {
                while self.span(&remaining).is_some()
                    && self.is_worth_threads(passes) == wants_threads
                {
                    self.run_briefly(&mut remaining, threads, context)?;
                }
                Ok::<_, Error>(())
            })?;
        }
        if remaining.is_zero() {
            return Ok(());
        }
        context.with_workers(self.is_worth_threads(1), |context, threads| {
            self.run_one(threads, context)
        })
    }

    fn set_state(
        &mut self,
        x: &BigInt,
        y: &BigInt,
        state: u8,
        context: &mut Context,
    ) -> Result<()> {
        if self.state(x, y) == state {
            return Ok(());
        }
        let (x, y) = x.to_i64().zip(y.to_i64()).ok_or_else(|| error(Refusal::Reach, context))?;
        self.grid.cap = context.cap;
        self.pass.invalidate();
        self.grid.set_state(x, y, state).map_err(|refusal| error(refusal, context))
    }

    fn cells(&self, rect: Option<&Rect>) -> BitPlanes {
        let area = rect.map_or(Some(CellRect::ALL), CellRect::of);
        area.map(|area| self.grid.tree(area)).unwrap_or_default()
    }

    fn is_alive(&self, x: &BigInt, y: &BigInt) -> bool {
        self.state(x, y) != 0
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

    fn memory(&self) -> usize {
        self.grid.memory()
    }

    fn shortest_cheap_step(&self) -> Option<u64> {
        Some(HALO.into())
    }
}
