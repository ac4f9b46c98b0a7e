//! The results of windows that keep coming back, such as those along a stream of gliders.
//!
//! The memo learns from a sample of the visits, between rounds, so threads only ever read it. A
//! window is stored when it is sampled for the second time. The sample also tells what share of all
//! windows is known. Where that is small, as in a soup, the other visits do not ask.

use lifeleap_kernel::simd::{Simd, Vector};
use lifeleap_kernel::{Window, vectorize};
use lifeleap_platform::HashMap;

use crate::findings::Outcome;
use crate::grid::Grid;
use crate::tile;
use crate::tile::TileId;
use crate::visit::Stride;

/// The most windows to keep. More would not stay in the processor's cache.
const MAX_WINDOWS: usize = 2048;

/// How many of the last 64 samples must have been known for every visit to ask.
const WORTH_ASKING: u32 = 24;

/// What a stride makes of a two-state window.
pub struct Entry {
    start: Window,
    /// The stride's generations, and whether the first is odd.
    stride: (u32, bool),
    /// The tile afterwards.
    pub cells: Window,
    pub outcome: Outcome,
}

/// A visit that the memo is to learn from.
pub struct Sample {
    id: TileId,
    hash: u64,
    was_known: bool,
}

/// The windows that have been learnt. Their results are right for one rule only.
#[derive(Default)]
pub struct WindowMemo {
    /// By hash. A window that has been sampled only once has no entry yet.
    entries: HashMap<u64, Option<Box<Entry>>>,
    /// A bit for each of the last samples, which is set if it was known.
    known: u64,
    is_worth_asking: bool,
    /// A tile is sampled if the low byte of its id equals the top byte of this, which changes with
    /// every round.
    sampler: u32,
}

impl WindowMemo {
    /// What `stride` makes of tile `id`'s `window`, if that is known and worth asking.
    #[inline(always)]
    pub fn recall<S: Simd>(
        &self,
        simd: S,
        (id, window): (TileId, [S::Vector; 8]),
        stride: Stride,
        samples: &mut Vec<Sample>,
    ) -> Option<&Entry> {
        let is_sample = id.0 % 256 == self.sampler >> 24;
        if !is_sample && !self.is_worth_asking {
            return None;
        }
        let hash = hash(window, stride);
        let entry = match self.entries.get(&hash) {
            Some(Some(entry)) if entry.is_for(simd, window, stride) => Some(&**entry),
            _ => None,
        };
        if is_sample {
            samples.push(Sample { id, hash, was_known: entry.is_some() });
        }
        entry
    }

    /// Takes the `samples` of a round, whose `stride` read the grid's `now` and wrote its `before`.
    pub fn learn(&mut self, samples: &[Sample], grid: &Grid, stride: Stride, outcomes: &[Outcome]) {
        for &Sample { id, hash, was_known } in samples {
            self.known = self.known << 1 | u64::from(was_known);
            // The entries are outside the cap, so they may only be a small part of it.
            let len = self.entries.len();
            if len == MAX_WINDOWS || !grid.cap.allows(16 * size_of::<Entry>() * len) {
                self.entries.clear();
            }
            match self.entries.get_mut(&hash) {
                None => {
                    self.entries.insert(hash, None);
                }
                Some(place @ None) => *place = Some(Entry::of(id, grid, stride, outcomes)),
                Some(Some(_)) => {}
            }
        }
        self.is_worth_asking = self.known.count_ones() >= WORTH_ASKING;
        // The increment is 2^32 over the golden ratio, so the samples do not keep time with any
        // period.
        self.sampler = self.sampler.wrapping_add(0x9E37_79B9);
    }
}

impl Entry {
    fn of(id: TileId, grid: &Grid, stride: Stride, outcomes: &[Outcome]) -> Box<Self> {
        let mut start = Window::default();
        vectorize!(stride.kernel.instruction_set(), |simd| {
            start.store(tile::gather(simd, &grid.now, 1, &grid.neighbourhoods[id.index()]));
        });
        let cells = grid.before[id.index()];
        let outcome = outcomes[id.index()];
        Box::new(Self { start, stride: (stride.generations, stride.odd), cells, outcome })
    }

    #[inline(always)]
    fn is_for<S: Simd>(&self, simd: S, window: [S::Vector; 8], stride: Stride) -> bool {
        let mut differences = simd.load(&[0; 8]);
        for (vector, lanes) in window.into_iter().zip(&self.start.0) {
            differences = differences | (vector ^ simd.load(lanes));
        }
        differences.occupied_lanes() == 0 && self.stride == (stride.generations, stride.odd)
    }
}

/// Mixes all the rows, each rotated by its own amount. The hash is weak, but a collision only means
/// that the window goes through the kernel.
#[inline(always)]
fn hash<V: Vector>([mut rows, rest @ ..]: [V; 8], stride: Stride) -> u64 {
    for vector in rest {
        rows = (rows << 11 | rows >> 53) ^ vector;
    }
    let mut hash = u64::from(stride.generations) + u64::from(stride.odd);
    for (lane, turn) in rows.lanes().into_iter().zip([0, 7, 14, 21, 28, 35, 42, 49]) {
        hash = hash.wrapping_add(lane.rotate_left(turn));
    }
    hash
}

#[cfg(test)]
mod tests {
    use lifeleap_engine::Engine;
    use lifeleap_pattern::plain::{Cells, next_generation};
    use lifeleap_pattern::{Pattern, Rule};
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::WindowMemo;
    use crate::{Sparse, SparseBackend};

    fn with_memo<T>(engine: &mut Sparse, work: impl FnOnce(&mut WindowMemo) -> T) -> T {
        engine.0.with_engine(|backend: &mut SparseBackend, _| work(&mut backend.pass.memo)).unwrap()
    }

    /// 32×32 copies, four tiles apart, so that every window is met often enough to be sampled.
    fn copies(cells: &Cells) -> Pattern {
        (0..5).map(|doubling| 192 << doubling).fold(
            Pattern::from_cells(cells.iter().copied()),
            |pattern, distance| {
                let row = pattern.shift(distance, 0) | pattern;
                row.shift(0, distance) | row
            },
        )
    }

    /// Runs copies of `cells` from the `first` generation, and compares them after each step.
    fn check(engine: &mut Sparse, mut cells: Cells, rule: Rule, first: u32, steps: &[u32]) {
        engine.load(&copies(&cells).with_rule(rule).with_generation(first)).unwrap();
        let mut generations = first..;
        for &step in steps {
            for generation in generations.by_ref().take(step as usize) {
                cells = next_generation(&cells, &rule, generation % 2 == 1);
            }
            engine.advance(&step.into()).unwrap();
            assert_eq!(engine.pattern(), copies(&cells));
        }
    }

    /// Does the same until the memo is asked at every visit, and once more.
    fn check_until_memoized(engine: &mut Sparse, cells: &Cells, rule: Rule, steps: &[u32]) {
        for _ in 0..30 {
            let was_asked = with_memo(engine, |memo| memo.is_worth_asking);
            check(engine, cells.clone(), rule, 0, steps);
            if was_asked {
                return;
            }
        }
        panic!("the memo has learnt nothing");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 12,
            rng_seed: RngSeed::Fixed(2),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn what_is_recalled_is_what_the_rule_gives(
            cells in vec((36..60i64, 36..60i64), 300),
            table in prop::option::of(vec(any::<bool>(), 512)),
            mut steps in vec(2..16u32, 2..4),
        ) {
            let rule = table.map_or(Rule::LIFE, |table| Rule::from_fn(|cells| table[usize::from(cells)]));
            let engine = &mut Sparse::new();
            let cells = Cells::from_iter(cells);
            check_until_memoized(engine, &cells, rule, &steps);
            // The same windows have other results from an odd generation, after other steps,
            // and in another rule.
            check(engine, cells.clone(), rule, 1, &steps);
            check_until_memoized(engine, &cells, rule, &steps);
            steps.reverse();
            check_until_memoized(engine, &cells, rule, &steps);
            check(engine, cells, "B36/S23".parse().unwrap(), 0, &steps);
        }
    }

    #[test]
    fn an_oscillator_that_was_recalled_stays_awake() {
        let square = (0..9).map(|cell| (cell % 3, cell / 3));
        let figure_eight = square.flat_map(|(x, y)| [(20 + x, 20 + y), (23 + x, 23 + y)]).collect();
        let [mut teacher, mut pupil] = [Sparse::new(), Sparse::new()];
        check_until_memoized(&mut teacher, &figure_eight, Rule::LIFE, &[24, 2]);
        // The pupil's tiles have no outcomes but those that it recalls.
        let lessons = with_memo(&mut teacher, std::mem::take);
        with_memo(&mut pupil, |memo| *memo = lessons);
        check(&mut pupil, figure_eight, Rule::LIFE, 0, &[24, 2]);
    }

    #[test]
    fn windows_with_the_same_hash_are_told_apart() {
        // A row is rotated eleven columns further than the next, so two such cells cancel.
        let blinker = Cells::from_iter([(20, 30), (21, 30), (22, 30)]);
        let with_blocks = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .into_iter()
            .flat_map(|(x, y)| [(10 + x, 10 + y), (21 + x, 11 + y)])
            .chain(blinker.iter().copied());
        let engine = &mut Sparse::new();
        check_until_memoized(engine, &blinker, Rule::LIFE, &[8]);
        check(engine, with_blocks.collect(), Rule::LIFE, 0, &[8]);
    }
}
