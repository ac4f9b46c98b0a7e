//! Sharing the visits of a round among workers.
//!
//! A worker is woken only for enough visits to pay for that. The tiles are cut into a few pieces for
//! each worker, by their ids, so the same thread tends to get the same neighbouring tiles in every
//! round. What a worker finds is its own until the round ends.

use std::cell::RefCell;

use lifeleap_kernel::{Kernel, vectorize};
use lifeleap_platform::workers;

use crate::findings::{Findings, Outcome};
use crate::grid::Grid;
use crate::packer::Packer;
use crate::tile::{SELF, TileId, TileSet};
use crate::visit::{Results, Visitor};

/// The fewest visits in a rule of two states that pay for another worker.
const VISITS_PER_WORKER: usize = 48;

/// More pieces even out the work better, and fewer take less time to hand out.
const PIECES_PER_WORKER: usize = 16;

/// Roughly what a visit costs, where a visit in a rule of two states costs 1.
pub fn cost(kernel: &Kernel) -> usize {
    if kernel.is_sliced() { 2 * kernel.planes() - 1 } else { 32 }
}

/// How many workers so many `visits` of this `cost` can keep busy.
pub fn workers_fed(visits: usize, cost: usize) -> usize {
    (visits * cost / VISITS_PER_WORKER).min(visits / 2).max(1)
}

/// What each worker keeps from round to round. The first has all the findings once a round ends.
pub struct Crew(Vec<Worker>);

#[derive(Default)]
#[repr(align(128))]
struct Worker {
    found: Findings,
    /// The tiles of its present piece.
    tiles: Vec<TileId>,
}

thread_local! {
    /// Each thread's scratch windows, which are too large to clear for every engine.
    static PACKER: RefCell<Box<Packer>> = RefCell::default();
}

impl Default for Crew {
    fn default() -> Self {
        Self(vec![Worker::default()])
    }
}

impl Crew {
    pub fn found(&mut self) -> &mut Findings {
        &mut self.0[0].found
    }

    /// Visits the `tiles` on at most so many `threads`, and returns their number.
    pub fn visit(
        &mut self,
        visitor: &Visitor,
        tiles: &TileSet,
        mut results: Results,
        threads: usize,
    ) -> usize {
        if threads == 1 {
            return self.0[0].visit(visitor, tiles, results);
        }
        let count = tiles.len();
        let cost = cost(visitor.stride.kernel);
        let workers = workers_fed(count, cost).min(threads);
        if workers == 1 {
            return self.0[0].visit(visitor, tiles, results);
        }
        let piece_size =
            (count / (PIECES_PER_WORKER * workers)).max(VISITS_PER_WORKER / 2 / cost).max(1);
        let mut pieces = Vec::new();
        for start in tiles.every(piece_size) {
            let [piece, rest] = results.split_at(start);
            pieces.push(piece);
            results = rest;
        }
        pieces.push(results);
        self.spread(pieces, workers, |worker, piece| _ = worker.visit(visitor, tiles, piece));
        count
    }

    /// Wakes every tile, and finds what it would if all its live cells had just been born.
    pub fn wake_all(&mut self, grid: &Grid, threads: usize) {
        /// The tiles that pay for another worker.
        const SHARE: usize = 512;
        let pieces = Vec::from_iter(grid.neighbourhoods.chunks(SHARE));
        let workers = pieces.len().clamp(1, threads);
        self.spread(pieces, workers, |Worker { found, .. }, neighbourhoods| {
            for around in neighbourhoods.iter().filter(|around| around[SELF] != TileId::ABSENT) {
                let (changed, area) = grid.live_cells(around[SELF]);
                found.woken.insert(around[SELF]);
                found.note(around, Outcome { changed, is_isolated: false }, area);
            }
        });
    }

    /// Has so many `workers` do the `pieces`, and gathers their findings.
    fn spread<P: Send>(
        &mut self,
        pieces: Vec<P>,
        workers: usize,
        work: impl Fn(&mut Worker, P) + Sync,
    ) {
        if self.0.len() < workers {
            self.0.resize_with(workers, Worker::default);
        }
        workers::spread(pieces, &mut self.0[..workers], work);
        let (first, others) = self.0[..workers].split_at_mut(1);
        for other in others {
            first[0].found.take_from(&mut other.found);
        }
    }
}

impl Worker {
    /// Visits those of the `tiles` whose `results` it is given, and returns their number.
    fn visit(&mut self, visitor: &Visitor, tiles: &TileSet, results: Results) -> usize {
        self.tiles.clear();
        tiles.list(results.ids(), &mut self.tiles);
        PACKER.with_borrow_mut(|packer| {
            vectorize!(visitor.stride.kernel.instruction_set(), |simd| {
                visitor.visit(simd, &self.tiles, results, &mut self.found, packer);
            });
        });
        self.tiles.len()
    }
}
