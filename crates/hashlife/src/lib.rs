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

mod collect;
mod convert;
mod jump;
mod layout;
mod leaf;
mod memo;
mod node;
mod pace;
mod root;
mod step;
mod store;
mod streams;
mod sync;
mod table;

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use lifeleap_base::too_wide;
use lifeleap_engine::{Control, Engine, check_generations, check_unbounded};
use lifeleap_kernel::Kernel;
use lifeleap_pattern::limits::MAX_LEVEL;
use lifeleap_pattern::{BigInt, BigUint, Error, Pattern, Rect, Result};
use lifeleap_rule::{check_short_range, check_state};
use lifeleap_runtime::memory::Cap;
use lifeleap_runtime::threads;
use lifeleap_tree::{BitPlanes, Fingerprint, Level, MAX_PLANES, Tree};

use collect::Keep;
use convert::{Answers, Query};
use jump::Jump;
use layout::Layout;
use pace::Pace;
use root::Root;
use step::Step;
use store::Store;
use table::Full;

/// The engine for regular patterns and huge jumps on the unbounded plane.
#[derive(Default)]
pub struct HashLife {
    store: Store,
    root: Root,
    kernel: Kernel,
    pace: Pace,
    /// The pace with the other number of layers.
    other_pace: Pace,
    answers: Mutex<[Answers; MAX_PLANES]>,
    /// The rule, name and comments, without cells.
    labels: Pattern,
    generation: BigUint,
}

impl HashLife {
    /// An engine with an empty pattern.
    pub fn new() -> Self {
        Self::default()
    }

    /// An engine that keeps ships which fly in opposite directions in two layers. It is far faster
    /// where long streams of them pass each other, and up to three times slower elsewhere.
    pub fn with_layers() -> Self {
        let mut engine = Self::new();
        engine.store.is_layered = true;
        engine
    }

    /// Changes between one layer and two, with the same cells and the same cache.
    ///
    /// # Errors
    /// If there is no room to merge the layers. Nothing has changed then.
    pub fn set_layers(&mut self, has_layers: bool) -> Result<()> {
        if !has_layers && !self.root.layers[1].is_empty() {
            let merged = self.pattern();
            self.change_root(|store, _| store.import(merged.tree()))?;
        }
        if !has_layers {
            self.store.drifts = Default::default();
        }
        if std::mem::replace(&mut self.store.is_layered, has_layers) != has_layers {
            std::mem::swap(&mut self.pace, &mut self.other_pace);
        }
        Ok(())
    }

    /// Roughly the share of the recent work that was on opposing streams, which layers would spare.
    pub fn opposing_share(&mut self) -> f64 {
        if self.store.layout != Layout::Bits {
            return 0.0;
        }
        self.store.branches.clear_spares();
        streams::opposing_share(&self.store, &self.kernel)
    }

    /// Advances by a part of a longer step. The cache is kept as it would be over that step, whereas
    /// a long series of whole steps has old results collected early.
    ///
    /// # Errors
    /// As [`Engine::advance_with`].
    pub fn advance_part(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        check_generations(generations)?;
        self.fit_cap();
        self.pace.fit_within(control.time_left());
        let mut remaining = generations.clone();
        while remaining != BigUint::ZERO {
            control.check()?;
            if self.root.is_empty() {
                self.generation += remaining;
                control.report(&self.generation, self.memory());
                break;
            }
            // Where the background blinks, results of two generations or more start from even ones.
            let step = match self.labels.rule().blinks() {
                true if self.generation.bit(0) => Step::ONE_FROM_ODD,
                true if remaining.bits() > 1 => self.pace.step(&(&remaining >> 1 << 1)),
                _ => self.pace.step(&remaining),
            };
            let jumped = match self.pace.is_worth_threads() {
                true => threads::in_pool(|threads| self.try_jump(step, threads, control)),
                false => self.try_jump(step, 1, control),
            };
            if jumped? {
                remaining -= step.generations();
            }
        }
        Ok(())
    }

    fn ask<T>(&self, plane: usize, question: impl FnOnce(&mut Query) -> T) -> T {
        let answers = &mut self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        question(&mut Query { plane, store: &self.store, answers: &mut answers[plane] })
    }

    /// All the live cells, or those in `rect`.
    fn export(&self, rect: Option<&Rect>) -> Pattern {
        let labels = self.labels.with_generation(self.generation());
        let trees = |plane| self.ask(plane, |query| query.trees(self.root, rect)).into();
        let (first, second): (Vec<Tree>, Vec<Tree>) =
            (0..self.store.layout.planes()).map(trees).unzip();
        let [first, second] =
            [first, second].map(|trees| labels.with_tree(BitPlanes::from_iter(trees)));
        if second.is_empty() { first } else { first | second }
    }

    /// Tries to advance by `step`, and tells whether it did. If not, it has made room or changed
    /// its pace, and what the attempt finished is in the cache for the next.
    fn try_jump(&mut self, step: Step, threads: usize, control: &Control) -> Result<bool> {
        self.store.share_among(threads);
        self.store.reindex(control)?;
        self.change_root(|store, root| {
            let padded = root.padded(store, step)?;
            store.fit_drifts().map(|()| padded)
        })?;
        self.store.reindex(control)?;
        let (started, used) = (Instant::now(), self.store.used());
        let jump = Jump::new(&self.store, &self.kernel, control, self.pace.allowance(step));
        let result = jump.result(self.root, step);
        self.pace.record(jump.work(), started.elapsed(), self.store.used() - used);

        if let Ok(root) = result {
            self.root = root.within_limit(&self.store).ok_or_else(too_wide)?;
            self.generation += step.generations();
            self.pace.finished(step, self.store.cap);
        } else if self.store.is_full() {
            self.make_room(step, control)?;
        } else {
            control.check()?;
            self.pace.interrupted(step);
        }
        control.report(&self.generation, self.memory());
        Ok(result.is_ok())
    }

    fn make_room(&mut self, step: Step, control: &Control) -> Result<()> {
        if self.store.is_mostly_history() {
            self.collect_until(Keep::Recent, control);
        } else if !self.store.grow() {
            let keep = self.pace.crowded(step).ok_or_else(|| self.out_of_memory())?;
            self.collect_until(keep, control);
        }
        Ok(())
    }

    fn fit_cap(&mut self) {
        if !self.store.allows(self.store.reserved()) {
            self.collect(Keep::Recent);
        }
    }

    fn collect(&mut self, keep: Keep) {
        self.collect_until(keep, &Control::new());
    }

    /// Collects, unless `control` is cancelled first.
    fn collect_until(&mut self, keep: Keep, control: &Control) {
        self.answers = Mutex::default();
        self.root.layers = self.store.collect(self.root.layers, keep, control);
    }

    /// Replaces the root by one made from it, with a collection if that is what it takes.
    fn change_root(&mut self, make: impl Fn(&mut Store, Root) -> Result<Root, Full>) -> Result<()> {
        for keep in [None, Some(Keep::Recent), Some(Keep::StateOnly)] {
            if let Some(keep) = keep {
                self.collect(keep);
            }
            if let Ok(root) = make(&mut self.store, self.root) {
                self.root = root;
                return Ok(());
            }
        }
        Err(self.out_of_memory())
    }

    fn out_of_memory(&mut self) -> Error {
        // Leaves the caller room to work with the state.
        self.collect(Keep::StateOnly);
        self.store.cap.exceeded(self.store.limit().saturating_add(1), &self.generation)
    }
}

impl Engine for HashLife {
    fn name(&self) -> &'static str {
        if self.store.is_layered { "streamlife" } else { "hashlife" }
    }

    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        check_short_range(&pattern.rule(), self.name())?;
        check_unbounded(pattern, self.name())?;
        pattern.check_states()?;
        self.root = Root::default();
        if self.kernel.set_rule(pattern.rule()) {
            match Layout::of(&self.kernel) {
                layout if layout == self.store.layout => self.collect(Keep::StateOnly),
                layout => {
                    let old = std::mem::take(&mut self.store);
                    (self.store.cap, self.store.is_layered) = (old.cap, old.is_layered);
                    (self.store.layout, self.answers) = (layout, Mutex::default());
                }
            }
        }
        (self.pace, self.other_pace) = Default::default();
        self.labels = pattern.with_tree(Tree::default());
        self.generation = pattern.generation();
        self.change_root(|store, _| store.import(pattern.tree()))
    }

    fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        self.advance_part(generations, control)?;
        self.store.count_call();
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    fn pattern(&self) -> Pattern {
        self.export(None)
    }

    fn population(&self) -> BigUint {
        let population = self.ask(0, |query| query.population(self.root));
        population.map_or_else(|| self.pattern().population(), BigUint::from)
    }

    fn bounds(&self) -> Option<Rect> {
        self.ask(0, |query| query.bounds(self.root))
    }

    fn cells_in(&self, rect: &Rect) -> Pattern {
        self.export(Some(rect))
    }

    fn fingerprint(&self) -> Fingerprint {
        let of_plane = |plane| self.ask(plane, |query| query.fingerprint(self.root));
        Fingerprint::of_planes((0..self.store.layout.planes()).map(of_plane))
    }

    fn shortest_cheap_step(&self) -> Option<u64> {
        self.pace.shortest_cheap().and_then(|exponent| 1u64.checked_shl(exponent))
    }

    fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
        self.root.cell(&self.store, x, y)
    }

    fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()> {
        self.set_state(x, y, alive.into())
    }

    fn set_state(&mut self, x: &BigInt, y: &BigInt, state: u8) -> Result<()> {
        if check_state(state.into(), self.labels.rule().states())? == 0 && !self.cell(x, y) {
            return Ok(());
        }
        if Tree::locate(Level::WINDOW, x, y).0 > Level(MAX_LEVEL) {
            return Err(too_wide());
        }
        self.store.count_call();
        self.change_root(|store, root| root.with_state(store, x, y, state))
    }

    fn memory(&self) -> usize {
        self.store.resident()
    }

    fn set_max_memory(&mut self, bytes: usize) {
        self.store.cap = Cap::new(bytes);
        self.fit_cap();
    }
}
