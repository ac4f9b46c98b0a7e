//! [`Frontier`]: all that is left of a search.
//!
//! It works in rounds. First the branches are split, breadth first, until there are thousands. One
//! whose root ends as an earlier one did is dropped, which cuts off partial ships that repeat for
//! ever. Then the threads walk each branch a few rows further than in the last round, depth first,
//! and those that come to nothing are dropped too.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use lifeleap_base::HashSet;
use lifeleap_engine::Control;
use rayon::prelude::*;

use super::branch::{Branch, Stop, Walker};
use super::interleaving::Interleaving;
use super::{Mirror, Terms};

/// The branches that are walked in a round. More find more repeats, and fewer get deep sooner.
static BRANCHES: std::sync::LazyLock<usize> =
    std::sync::LazyLock::new(|| std::env::var("BR").map_or(4096, |it| it.parse().unwrap()));

/// The rows by which each round goes further than the last.
static DEEPENING: std::sync::LazyLock<usize> =
    std::sync::LazyLock::new(|| std::env::var("DE").map_or(3, |it| it.parse().unwrap()));

/// The most splits in a round. They are made by one thread, and cannot be interrupted.
const MAX_SPLITS: usize = 1 << 15;

/// The most states that are remembered.
const MAX_STATES: usize = 1 << 18;

/// What a list of rows takes beside the rows: its handle, and the allocator's share.
const OVERHEAD: usize = 64;

/// All that decides what can follow some rows.
#[derive(PartialEq, Eq, Hash)]
struct State {
    last_rows: Box<[u16]>,
    /// Positions differ only where the period and the displacement have a common factor.
    phase: usize,
    shorter_periods: u32,
}

pub struct Frontier {
    terms: Terms,
    interleaving: Interleaving,
    /// In the order of their roots' lengths.
    pub branches: VecDeque<Branch>,
    /// The length that the latest round walks to.
    pub target: usize,
    /// The states of the roots so far. Forgetting them costs only time.
    seen: HashSet<State>,
}

impl Frontier {
    pub fn new(terms: Terms, branches: Vec<Branch>, target: usize) -> Self {
        let (interleaving, seen) = (Interleaving::new(terms.speed), HashSet::default());
        Self { terms, interleaving, branches: branches.into(), target, seen }
    }

    /// The bytes that the branches may take in the next round, with a copy for a checkpoint.
    pub fn bytes(&self) -> usize {
        self.branches.len() * self.branch_bytes()
    }

    fn branch_bytes(&self) -> usize {
        2 * (OVERHEAD + 2 * (self.target + 2 * self.interleaving.span()))
    }

    /// Does a round within `room` bytes, or goes on with one that `control` stopped. Returns the
    /// rows of a ship, which is the same one however the round is stopped or shared out.
    pub fn work<const CHUNKS: usize>(
        &mut self,
        walkers: &mut [Walker<CHUNKS>],
        room: usize,
        control: &Control,
    ) -> Option<Vec<u16>> {
        if self.branches.iter().all(|branch| branch.rows.len() >= self.target) {
            self.widen(&mut walkers[0], room);
            self.target += *DEEPENING;
        }
        self.deepen(walkers, control)
    }

    /// Splits branches until there are enough. They and the states each get a third of the `room`.
    fn widen<const CHUNKS: usize>(&mut self, walker: &mut Walker<CHUNKS>, room: usize) {
        let enough = (room / 3 / self.branch_bytes()).clamp(2, *BRANCHES);
        let state_bytes = 4 * size_of::<State>() + OVERHEAD + 2 * self.interleaving.span();
        let most_seen = MAX_STATES.min(room / 3 / state_bytes);
        for _ in 0..MAX_SPLITS {
            let is_short = self.branches.len() < enough;
            let Some(branch) = self.branches.pop_front_if(|_| is_short) else { return };
            self.target = self.target.max(branch.root + 1);
            for branch in walker.split(branch) {
                let state = self.state_of(&branch.rows[..branch.root]);
                let has_ended = state.last_rows.iter().all(|&row| row == 0);
                if has_ended && state.shorter_periods == 0 {
                    // It is a ship, which the walk will report.
                    *self = Self::new(self.terms, vec![branch], self.target);
                    return;
                }
                if self.seen.len() >= most_seen {
                    self.seen.clear();
                }
                if !has_ended && self.seen.insert(state) {
                    self.branches.push_back(branch);
                }
            }
        }
    }

    /// Walks the branches to the target, as far as the first that has a ship.
    fn deepen<const CHUNKS: usize>(
        &mut self,
        walkers: &mut [Walker<CHUNKS>],
        control: &Control,
    ) -> Option<Vec<u16>> {
        let (target, first_ship) = (self.target, AtomicUsize::new(usize::MAX));
        let is_open = |it: &Branch| it.rows.len() < target || it.rows.last() == Some(&0);
        let queue = Mutex::new(self.branches.iter_mut().enumerate().filter(|it| is_open(it.1)));
        let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        walkers.par_iter_mut().for_each(|walker| {
            while let Some((index, branch)) = take().filter(|it| it.0 < first_ship.load(Relaxed)) {
                match walker.walk(branch, target, control) {
                    Stop::Ship => _ = first_ship.fetch_min(index, Relaxed),
                    Stop::Exhausted => branch.rows = Vec::new(),
                    Stop::Long => {}
                    Stop::Interrupted => break,
                }
            }
        });
        let (first_ship, is_exhausted) =
            (first_ship.into_inner(), |it: &Branch| it.rows.is_empty());
        let ship = self.branches.get(first_ship).map(|it| it.rows.clone());
        let is_first =
            self.branches.iter().take(first_ship).all(|it| is_exhausted(it) || !is_open(it));
        self.branches.retain(|branch| !is_exhausted(branch));
        ship.filter(|_| is_first)
    }

    fn state_of(&self, rows: &[u16]) -> State {
        let Self { terms, interleaving, .. } = self;
        let backwards = rows.iter().rev().copied().chain(std::iter::repeat(0));
        let last_rows = Box::from_iter(backwards.take(interleaving.span()));
        // Where a ship need not be symmetric, its mirror image is as good.
        let mirrored = (terms.mirror == Mirror::None).then(|| {
            Box::from_iter(last_rows.iter().map(|row| row.reverse_bits() >> (16 - terms.width)))
        });
        State {
            last_rows: mirrored.filter(|it| *it < last_rows).unwrap_or(last_rows),
            phase: interleaving.phase(rows.len()),
            shorter_periods: interleaving.shorter_periods(rows),
        }
    }
}
