//! [`HashLifeBackend`]: cutting a step into jumps, and making room between them.

use std::sync::{Mutex, PoisonError};

use lifeleap_driver::{Backend, Candidate, Context, Turn};
use lifeleap_engine::{Control, check_unbounded};
use lifeleap_errors::too_wide;
use lifeleap_kernel::Kernel;
use lifeleap_pattern::limits::MAX_LEVEL;
use lifeleap_pattern::{BigInt, BigUint, Error, Pattern, Rect, Result};
use lifeleap_rule::check_short_range;
use lifeleap_tree::{BitPlanes, Fingerprint, Level, MAX_PLANES, Tree};

use crate::collect::Keep;
use crate::jump::Attempt;
use crate::leaf_format::LeafFormat;
use crate::pace::Pace;
use crate::query::{Answers, Query};
use crate::root::Root;
use crate::step::JumpSize;
use crate::store::Store;
use crate::streams;
use crate::table::Full;

/// Two layers are worth trying if more than this share of the work is on opposing streams. They
/// take about three times as long over all other work.
const OPPOSING_SHARE: f64 = 0.33;

/// The store of nodes, and a root in it. Its variant is StreamLife, which has two layers.
#[derive(Default)]
pub struct HashLifeBackend {
    store: Store,
    root: Root,
    kernel: Kernel,
    pace: Pace,
    /// The pace with the other number of layers.
    other_pace: Pace,
    answers: [Mutex<Option<Box<Answers>>>; MAX_PLANES],
}

impl HashLifeBackend {
    /// Its entry in a list of engines.
    pub const CANDIDATE: Candidate = Candidate::learning(|| Box::new(Self::default()));

    /// An engine that starts as StreamLife.
    pub fn with_layers() -> Self {
        let mut engine = Self::default();
        engine.store.is_layered = true;
        engine
    }

    pub(crate) fn opposing_share(&mut self) -> f64 {
        if self.store.leaf_format != LeafFormat::Bits {
            return 0.0;
        }
        self.store.branches.clear_spares();
        streams::opposing_share(&self.store, &self.kernel)
    }

    fn ask<T>(&self, plane: usize, question: impl FnOnce(&mut Query) -> T) -> T {
        // The lock is not held meanwhile. A thread that waits for others may take up any task of its
        // pool, and that may ask this engine too.
        let kept = || self.answers[plane].lock().unwrap_or_else(PoisonError::into_inner);
        let mut answers = kept().take().unwrap_or_default();
        let answer = question(&mut Query { plane, store: &self.store, answers: &mut answers });
        *kept() = Some(answers);
        answer
    }

    /// The next jump towards `remaining` generations.
    fn next_step(&self, remaining: &BigUint, context: &Context) -> JumpSize {
        // Where the background blinks, a jump of two generations or more must start from an even
        // one.
        let blinks = context.labels.rule().blinks();
        if blinks && context.is_odd() {
            JumpSize::ONE_FROM_ODD
        } else if blinks && remaining.bits() > 1 {
            let even_part = remaining >> 1 << 1;
            self.pace.step(&even_part)
        } else {
            self.pace.step(remaining)
        }
    }

    /// Tries to advance by `step`, and tells whether it did. If not, it has made room or changed
    /// its pace, and what the attempt finished is in the cache for the next.
    fn try_jump(&mut self, step: JumpSize, threads: usize, context: &mut Context) -> Result<bool> {
        let control = context.control;
        self.store.share_among(threads);
        self.store.reindex(control)?;
        self.change_root(context, |store, root| {
            let padded = root.padded(store, step)?;
            store.fit_drifts().map(|()| padded)
        })?;
        self.store.reindex(control)?;
        let started = context.now();
        let used = self.store.used();
        self.store.claim = self.store.claim.next();
        let allowance = self.pace.allowance(step);
        let attempt = Attempt::new(&self.store, &self.kernel, control, allowance);
        let result = attempt.result(self.root, step);
        self.pace.record(attempt.work(), context.now() - started, self.store.used() - used);

        if let Ok(root) = result {
            self.root = root.within_limit(&self.store).ok_or_else(too_wide)?;
            *context.generation += step.generations();
            self.pace.finished(step, self.store.cap);
        } else if self.store.is_full() {
            self.make_room(step, context)?;
        } else {
            control.check()?;
            self.pace.interrupted(step);
        }
        context.report(self.memory());
        Ok(result.is_ok())
    }

    fn make_room(&mut self, step: JumpSize, context: &Context) -> Result<()> {
        if self.store.is_mostly_stale() {
            self.collect_until(Keep::Recent, context.control);
        } else if !self.store.grow() {
            let keep = self.pace.memory_filled(step).ok_or_else(|| self.out_of_memory(context))?;
            self.collect_until(keep, context.control);
        }
        Ok(())
    }

    fn collect(&mut self, keep: Keep) {
        self.collect_until(keep, &Control::new());
    }

    /// Collects, unless `control` is cancelled first.
    fn collect_until(&mut self, keep: Keep, control: &Control) {
        self.answers = Default::default();
        self.root.layers = self.store.collect(self.root.layers, keep, control);
    }

    /// Replaces the root by one made from it, with a collection if that is what it takes.
    fn change_root(
        &mut self,
        context: &Context,
        make: impl Fn(&mut Store, Root) -> Result<Root, Full>,
    ) -> Result<()> {
        for keep in [None, Some(Keep::Recent), Some(Keep::StateOnly)] {
            if let Some(keep) = keep {
                self.collect(keep);
            }
            if let Ok(root) = make(&mut self.store, self.root) {
                self.root = root;
                return Ok(());
            }
        }
        Err(self.out_of_memory(context))
    }

    fn out_of_memory(&mut self, context: &Context) -> Error {
        // This frees memory, so that the caller can still work with the state.
        self.collect(Keep::StateOnly);
        context.out_of_memory(self.store.limit().saturating_add(1))
    }
}

impl Backend for HashLifeBackend {
    fn name(&self) -> &'static str {
        if self.store.is_layered { "streamlife" } else { "hashlife" }
    }

    fn accept(&self, pattern: &Pattern) -> Result<()> {
        check_short_range(&pattern.rule(), self.name())?;
        check_unbounded(pattern, self.name())
    }

    fn load(&mut self, pattern: &Pattern, context: &mut Context) -> Result<()> {
        self.root = Root::default();
        self.shrink_to_cap(context);
        if self.kernel.set_rule(pattern.rule()) {
            let leaf_format = LeafFormat::of(&self.kernel);
            if leaf_format == self.store.leaf_format {
                self.collect(Keep::StateOnly);
            } else {
                let old = std::mem::take(&mut self.store);
                self.store.cap = old.cap;
                self.store.is_layered = old.is_layered;
                self.store.leaf_format = leaf_format;
                self.answers = Default::default();
            }
        }
        self.pace = Pace::default();
        self.other_pace = Pace::default();
        self.change_root(context, |store, _| store.import(pattern.tree()))
    }

    fn step(&mut self, turn: Turn, context: &mut Context) -> Result<()> {
        self.shrink_to_cap(context);
        self.pace.fit_within(context.control.time_left());
        let mut remaining = turn.generations.clone();
        while remaining != BigUint::ZERO {
            context.control.check()?;
            if self.root.is_empty() {
                *context.generation += remaining;
                context.report(self.memory());
                break;
            }
            let step = self.next_step(&remaining, context);
            // Each thread holds back a little room, which the last tries may need.
            let wants_threads = self.pace.is_worth_threads() && !self.pace.is_short_of_memory();
            let has_jumped = context.with_workers(wants_threads, |context, threads| {
                self.try_jump(step, threads, context)
            })?;
            if has_jumped {
                remaining -= step.generations();
            }
        }
        if turn.generations == turn.remaining {
            self.store.count_call();
        }
        Ok(())
    }

    fn set_state(
        &mut self,
        x: &BigInt,
        y: &BigInt,
        state: u8,
        context: &mut Context,
    ) -> Result<()> {
        if state == 0 && !self.is_alive(x, y) {
            return Ok(());
        }
        if Tree::locate(Level::WINDOW, x, y).0 > Level(MAX_LEVEL) {
            return Err(too_wide());
        }
        self.shrink_to_cap(context);
        self.store.count_call();
        self.change_root(context, |store, root| root.with_state(store, x, y, state))
    }

    fn cells(&self, rect: Option<&Rect>) -> BitPlanes {
        let trees = |plane| self.ask(plane, |query| query.trees(self.root, rect)).into();
        let (first, second): (Vec<Tree>, Vec<Tree>) =
            (0..self.store.leaf_format.planes()).map(trees).unzip();
        let first = BitPlanes::from_iter(first);
        let second = BitPlanes::from_iter(second);
        if second.root().is_empty() {
            return first;
        }
        let both = Pattern::default().with_tree(first) | Pattern::default().with_tree(second);
        both.tree().clone()
    }

    fn is_alive(&self, x: &BigInt, y: &BigInt) -> bool {
        self.root.cell(&self.store, x, y)
    }

    fn population(&self) -> BigUint {
        let population = self.ask(0, |query| query.population(self.root));
        population.map_or_else(|| self.cells(None).population(), BigUint::from)
    }

    fn bounds(&self) -> Option<Rect> {
        self.ask(0, |query| query.bounds(self.root))
    }

    fn fingerprint(&self) -> Fingerprint {
        let of_plane = |plane| self.ask(plane, |query| query.fingerprint(self.root));
        Fingerprint::of_planes((0..self.store.leaf_format.planes()).map(of_plane))
    }

    fn memory(&self) -> usize {
        self.store.resident()
    }

    fn shrink_to_cap(&mut self, context: &mut Context) {
        self.store.cap = context.cap;
        if !self.store.allows(self.store.reserved()) {
            self.collect(Keep::Recent);
        }
    }

    fn shortest_cheap_step(&self) -> Option<u64> {
        self.pace.shortest_cheap().and_then(|exponent| 1u64.checked_shl(exponent))
    }

    fn set_variant(&mut self, has_layers: bool, context: &mut Context) -> Result<()> {
        if !has_layers {
            if !self.root.layers[1].is_empty() {
                let merged = self.cells(None);
                self.change_root(context, |store, _| store.import(&merged))?;
            }
            self.store.drifts = Default::default();
        }
        if self.store.is_layered != has_layers {
            self.store.is_layered = has_layers;
            std::mem::swap(&mut self.pace, &mut self.other_pace);
        }
        Ok(())
    }

    fn is_variant_promising(&mut self) -> bool {
        self.opposing_share() > OPPOSING_SHARE
    }
}
