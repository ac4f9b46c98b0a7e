//! The engine that is whichever of the sparse one, HashLife and layers is fastest just now.
//!
//! They take turns, as a [`Scheduler`] says, and the pattern is handed from one to the next.
//! HashLife and layers are one engine with one cache, which is kept between their turns.

mod scheduler;
#[cfg(test)]
mod tests;

use std::time::Duration;

use lifeleap_engine::{Control, Engine, check_generations, check_unbounded};
use lifeleap_hashlife::HashLife;
use lifeleap_pattern::{BigInt, BigUint, Error, ErrorKind, Pattern, Rect, Result};
use lifeleap_runtime::memory::Cap;
use lifeleap_runtime::periods::{Skipping, TakesTurns, Turn};
use lifeleap_runtime::{Clock, approximately};
use lifeleap_sparse::Sparse;
use lifeleap_tree::{Fingerprint, Node, NodeMap};

use scheduler::{Candidate, Gauges, Scheduler, Score};

/// Up to this many leaves, a wrong opening costs less than looking for a better one.
const FEW_LEAVES: u64 = 2048;

/// A pattern is repetitive if it has so many leaves for each distinct one. In single generations
/// HashLife needs far more to gain.
const REPETITIVE: f64 = 1.5;
const REPETITIVE_IN_SINGLE_STEPS: f64 = 16.0;

/// Layers take about three times as long over other work, so they must spare much to gain.
const OPPOSING_SHARE: f64 = 0.33;

/// The bytes that the sparse engine holds for each leaf of a dense pattern, roughly.
const SPARSE_BYTES_PER_LEAF: f64 = 500.0;

/// The default engine on the plane.
pub type Auto = Skipping<Scheduled>;

/// How a caller is going to advance an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steps {
    /// One generation at a time.
    Single,
    /// In steps of any length, after each of which so many more generations are likely.
    Towards(u64),
}

enum Holder {
    /// No engine has the pattern, as none has been needed yet or none could take it.
    Nobody(Pattern),
    Engine(Candidate),
}

/// `auto` without the search for a period.
pub struct Scheduled {
    holder: Holder,
    sparse: Sparse,
    hashlife: Option<Box<HashLife>>,
    /// It is made for the first turn.
    scheduler: Option<Scheduler>,
    steps: Steps,
    cap: Cap,
    clock: Clock,
}

impl Default for Scheduled {
    fn default() -> Self {
        Self::new(Clock::default())
    }
}

/// A schedule that opens on HashLife if the pattern is large and repetitive, or the rule is a table.
fn schedule_for(pattern: &Pattern, steps: Steps) -> Scheduler {
    fn count_distinct(node: &Node, seen: &mut NodeMap<()>, leaves: &mut u64) {
        seen.get_or(node, |seen| match node {
            Node::Empty => {}
            Node::Leaf(_) => *leaves += 1,
            Node::Branch(_) => {
                node.children().map(|child| count_distinct(child, seen, leaves));
            }
        });
    }
    let (root, mut distinct) = (pattern.tree().root(), 0);
    let is_repetitive = root.leaves() > FEW_LEAVES && {
        count_distinct(root, &mut NodeMap::default(), &mut distinct);
        let copies = if steps == Steps::Single { REPETITIVE_IN_SINGLE_STEPS } else { REPETITIVE };
        root.leaves() as f64 > copies * distinct as f64
    };
    let is_table = pattern.rule().rule_file().is_some() && pattern.rule().states() > 2;
    let leader = if is_repetitive || is_table { Candidate::HashLife } else { Candidate::Sparse };
    Scheduler::new(leader, root.leaves() as f64)
}

impl Scheduled {
    pub fn new(clock: Clock) -> Self {
        let (holder, sparse) = (Holder::Nobody(Pattern::default()), Sparse::new());
        Self {
            holder,
            sparse,
            hashlife: None,
            scheduler: None,
            steps: Steps::Towards(0),
            cap: Cap::default(),
            clock,
        }
    }

    pub fn for_steps(steps: Steps) -> Self {
        Self { steps, ..Self::default() }
    }

    fn scheduler(&mut self) -> &mut Scheduler {
        if self.scheduler.is_none() {
            self.scheduler = Some(schedule_for(&self.pattern(), self.steps));
        }
        self.scheduler.as_mut().expect("it has just been made")
    }

    fn engine_mut(&mut self, candidate: Candidate) -> &mut dyn Engine {
        match candidate {
            Candidate::Sparse => &mut self.sparse,
            _ => &mut **self.hashlife.get_or_insert_default(),
        }
    }

    /// Asks the engine that has the pattern, or else the pattern itself.
    fn ask<T>(
        &self,
        engine: impl FnOnce(&dyn Engine) -> T,
        pattern: impl FnOnce(&Pattern) -> T,
    ) -> T {
        match (&self.holder, &self.hashlife) {
            (Holder::Nobody(loaded), _) => pattern(loaded),
            (Holder::Engine(Candidate::Sparse), _) | (_, None) => engine(&self.sparse),
            (_, Some(hashlife)) => engine(&**hashlife),
        }
    }

    /// Moves the pattern to `candidate`. If that fails, the cells are still at hand.
    fn hand_to(&mut self, candidate: Candidate) -> Result<()> {
        let is_in_hashlife = matches!(self.holder, Holder::Engine(it) if it.learns());
        if !(is_in_hashlife && candidate.learns()) {
            let pattern = self.pattern();
            self.holder = Holder::Nobody(pattern.clone());
            self.clear_the_way_for(candidate);
            self.engine_mut(candidate).load(&pattern)?;
        }
        if let Some(hashlife) = self.hashlife.as_mut().filter(|_| candidate.learns()) {
            hashlife.set_layers(candidate == Candidate::Layers)?;
        }
        self.holder = Holder::Engine(candidate);
        Ok(())
    }

    /// Frees the other engine's memory. A cache that is small beside the cap is kept, and counted.
    fn clear_the_way_for(&mut self, candidate: Candidate) {
        let mut cap = self.cap;
        match (candidate, self.hashlife.as_ref().map(|hashlife| hashlife.memory())) {
            (Candidate::Sparse, Some(cache)) if cap.allows(8 * cache) => cap = cap.less(cache),
            (Candidate::Sparse, _) => self.hashlife = None,
            _ => self.sparse = Sparse::new(),
        }
        if let Some(bytes) = cap.chosen() {
            self.engine_mut(candidate).set_max_memory(bytes);
        }
    }

    /// Gives the pattern to the candidate whose turn it is, or to the next that can take it.
    fn seat_current(&mut self) -> Result<Candidate> {
        let mut first_error = None;
        loop {
            let (candidate, started) = (self.scheduler().current(), self.clock.now());
            let previous = match self.holder {
                Holder::Engine(holder) if holder == candidate => return Ok(candidate),
                Holder::Engine(holder) => Some(holder),
                Holder::Nobody(_) => None,
            };
            let outcome = self.hand_to(candidate);
            let seconds = self.clock.now() - started;
            self.scheduler().handed_over(previous, seconds);
            if let Err(error) = outcome {
                let error = first_error.take().unwrap_or(error);
                if !self.scheduler().rule_out_current() {
                    return Err(error);
                }
                first_error = Some(error);
            }
        }
    }

    /// Makes room for `candidate`, or moves on from it, if that is a way past `error`.
    fn recover(&mut self, candidate: Candidate, error: Error) -> Result<()> {
        let is_sparse = candidate == Candidate::Sparse;
        match error.kind() {
            // The cache that was kept for HashLife goes first.
            ErrorKind::OutOfMemory if is_sparse && self.hashlife.take().is_some() => {
                self.sparse.set_max_memory(self.cap.bytes());
                return Ok(());
            }
            ErrorKind::OutOfMemory => {}
            ErrorKind::Limit if is_sparse => {}
            _ => return Err(error),
        }
        let has_successor = self.scheduler().rule_out_current() && self.seat_current().is_ok();
        if has_successor { Ok(()) } else { Err(error) }
    }

    fn end_turn(&mut self, remaining: &BigUint) {
        let Some(mut scheduler) = self.scheduler.take() else { return };
        scheduler.next_turn(&mut Run { engines: self, remaining });
        self.scheduler = Some(scheduler);
    }
}

/// The run, as the scheduler sees it.
struct Run<'a> {
    engines: &'a mut Scheduled,
    remaining: &'a BigUint,
}

impl Gauges for Run<'_> {
    fn remaining(&self) -> f64 {
        match self.engines.steps {
            Steps::Single => approximately(self.remaining),
            Steps::Towards(more) => approximately(self.remaining) + more as f64,
        }
    }

    fn population(&self) -> f64 {
        approximately(&self.engines.population())
    }

    fn leaves(&self) -> f64 {
        match self.engines.holder {
            Holder::Engine(Candidate::Sparse) => {
                self.engines.sparse.memory() as f64 / SPARSE_BYTES_PER_LEAF
            }
            _ => self.engines.pattern().tree().root().leaves() as f64,
        }
    }

    fn has_opposing_streams(&mut self) -> bool {
        self.engines.hashlife.as_mut().is_some_and(|it| it.opposing_share() > OPPOSING_SHARE)
    }
}

impl TakesTurns for Scheduled {
    fn take_turn(&mut self, turn: Turn, control: &Control) -> Result<()> {
        control.check()?;
        if self.scheduler().is_turn_over() {
            self.end_turn(turn.remaining);
        }
        let is_first = matches!(self.holder, Holder::Nobody(_));
        let candidate = self.seat_current()?;
        if is_first {
            // Loading is a turn of its own, so that a search for a period can come before any jump.
            return Ok(());
        }
        let limit = control.with_time_limit(Duration::from_secs_f64(self.scheduler().length()));
        let (started, before) = (self.clock.now(), self.generation());
        let outcome = match &mut self.hashlife {
            Some(hashlife) if candidate.learns() && turn.generations < turn.remaining => {
                hashlife.advance_part(turn.generations, &limit)
            }
            _ => self.engine_mut(candidate).advance_with(turn.generations, &limit),
        };
        let done = self.generation() - before;
        let score =
            Score { generations: approximately(&done), seconds: self.clock.now() - started };
        self.scheduler().ran(score, done == *turn.remaining);
        match outcome {
            Err(error) if error.kind() != ErrorKind::TimedOut => self.recover(candidate, error),
            _ => Ok(()),
        }
    }

    fn resume(&mut self, pattern: &Pattern) -> Result<()> {
        let earlier = self.pattern();
        self.holder = Holder::Nobody(pattern.clone());
        self.seat_current().map(drop).inspect_err(|_| self.holder = Holder::Nobody(earlier))
    }

    fn scout(&self) -> Box<dyn Engine> {
        Box::new(Sparse::new())
    }

    fn set_cap(&mut self, cap: Cap) {
        self.cap = self.cap.replaced_by(cap);
        if let Holder::Engine(candidate) = self.holder {
            self.clear_the_way_for(candidate);
        }
    }
}

impl Engine for Scheduled {
    fn name(&self) -> &'static str {
        self.ask(|engine| engine.name(), |_| "auto")
    }

    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        check_unbounded(pattern, "auto")?;
        pattern.check_states()?;
        (self.holder, self.scheduler) = (Holder::Nobody(pattern.clone()), None);
        Ok(())
    }

    fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        check_generations(generations)?;
        self.take_turns(generations, control)
    }

    fn generation(&self) -> BigUint {
        self.ask(|engine| engine.generation(), Pattern::generation)
    }

    fn pattern(&self) -> Pattern {
        self.ask(|engine| engine.pattern(), Pattern::clone)
    }

    fn population(&self) -> BigUint {
        self.ask(|engine| engine.population(), Pattern::population)
    }

    fn bounds(&self) -> Option<Rect> {
        self.ask(|engine| engine.bounds(), Pattern::bounds)
    }

    fn cells_in(&self, rect: &Rect) -> Pattern {
        self.ask(|engine| engine.cells_in(rect), |pattern| pattern.crop(rect))
    }

    fn fingerprint(&self) -> Fingerprint {
        self.ask(|engine| engine.fingerprint(), |pattern| pattern.tree().fingerprint())
    }

    fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
        self.ask(|engine| engine.cell(x, y), |pattern| pattern.tree().cell(x, y))
    }

    fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()> {
        self.set_state(x, y, alive.into())
    }

    fn set_state(&mut self, x: &BigInt, y: &BigInt, state: u8) -> Result<()> {
        loop {
            let candidate = self.seat_current()?;
            match self.engine_mut(candidate).set_state(x, y, state) {
                Err(error) => self.recover(candidate, error)?,
                done => return done,
            }
        }
    }

    fn shortest_cheap_step(&self) -> Option<u64> {
        self.ask(|engine| engine.shortest_cheap_step(), |_| None)
    }

    fn memory(&self) -> usize {
        self.sparse.memory() + self.hashlife.as_ref().map_or(0, |hashlife| hashlife.memory())
    }

    fn set_max_memory(&mut self, bytes: usize) {
        self.set_cap(Cap::new(bytes));
    }
}
