//! [`Table`]: the rows that can lie below two others, if the middle one is to evolve into a third.
//!
//! A table of whole rows would take gigabytes. So a row is cut into *chunks* of five columns that
//! overlap by two, and each chunk has a table of its own, which stays in the processor's cache:
//!
//! ```text
//! column   0 1 2 3 4 5 6 7 8 9 10
//! chunk 0  ─────────
//! chunk 1        ─────────
//! chunk 2              ──────────
//! ```
//!
//! The rows sought are the ways to pick a value for each chunk that agree where they overlap.

use lifeleap_pattern::Rule;
use lifeleap_tree::ones;

use super::Mirror;

/// The columns from the start of one chunk to that of the next.
const STRIDE: usize = 3;

/// The chunks that fit in a [`Row`].
const MAX_CHUNKS: usize = 4;

/// The columns that they cover.
pub const MAX_WIDTH: u32 = (STRIDE * MAX_CHUNKS + 2) as u32;

/// The chunks in a row of this width.
pub fn chunks(width: u32) -> usize {
    (width as usize).saturating_sub(2).div_ceil(STRIDE).max(1)
}

/// A row, with each chunk in the low five bits of a 16-bit lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row(u64);

impl Row {
    pub const EMPTY: Self = Self(0);

    /// The row with these `cells`, of which bit 0 is next to the axis.
    pub fn new<const CHUNKS: usize>(cells: u16) -> Self {
        Self((0..CHUNKS).map(|i| u64::from(cells >> (STRIDE * i) & 31) << (16 * i)).sum())
    }

    pub fn cells(self) -> u16 {
        (0..MAX_CHUNKS).fold(0, |cells, i| cells | ((self.0 >> (16 * i)) as u16) << (STRIDE * i))
    }
}

/// A row and the one above it, ready to be looked up with any result.
#[derive(Clone, Copy)]
pub struct Pair(u64);

impl Pair {
    #[inline(always)]
    pub fn new(above: Row, middle: Row) -> Self {
        Self(above.0 << 10 | middle.0 << 5)
    }
}

/// The values that a chunk of the row below can have.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// A bit for each of the 32.
    values: u32,
    /// The values of the next chunk that agree with one of these.
    agreeing: u32,
}

/// The values of the next chunk whose first two columns are the last two of one of `values`.
#[inline(always)]
fn agreeing(values: u32) -> u32 {
    // Each byte holds the values that end alike. This gathers a bit from each that is not zero.
    let occupied = (((values & 0x7F7F_7F7F) + 0x7F7F_7F7F) | values) & 0x8080_8080;
    (occupied.wrapping_mul(0x0020_4081) >> 28) * 0x1111_1111
}

/// A set of rows: for each chunk, the values that agree with some values of the chunks before it.
#[derive(Clone, Copy)]
pub struct Rows<const CHUNKS: usize>([u32; CHUNKS]);

impl<const CHUNKS: usize> Rows<CHUNKS> {
    /// The set of just this `row`.
    pub fn only(row: Row) -> Self {
        Self(std::array::from_fn(|i| 1 << (row.0 >> (16 * i) & 31)))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[CHUNKS - 1] == 0
    }

    /// Whether any of the rows passes `test`.
    #[inline(always)]
    pub fn any(self, mut test: impl FnMut(Row) -> bool) -> bool {
        // The loops over chunks that do not exist run once, and are compiled away.
        let values = |chunk: usize, next: usize| match chunk + 1 {
            count if count > CHUNKS => ones(1),
            count if count == CHUNKS => ones(self.0[chunk].into()),
            _ => ones((self.0[chunk] & 0xFF << (8 * (next & 3))).into()),
        };
        for d in values(3, 0) {
            for c in values(2, d) {
                for b in values(1, c) {
                    let high = (d as u64) << 48 | (c as u64) << 32 | (b as u64) << 16;
                    for a in values(0, b) {
                        if test(Row(high | a as u64)) {
                            return true;
                        }
                    }
                }
            }
        }
        false
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Row)) {
        self.any(|row| {
            visit(row);
            false
        });
    }
}

/// For each chunk, an entry for every three values: of the row above, the middle one and the result.
pub struct Table<const CHUNKS: usize>(Box<[[Entry; 1 << 15]; CHUNKS]>);

impl<const CHUNKS: usize> Table<CHUNKS> {
    pub const BYTES: usize = CHUNKS * size_of::<[Entry; 1 << 15]>();

    pub fn new(rule: Rule, width: u32, mirror: Mirror) -> Self {
        let mut entries = vec![Entry::default(); CHUNKS << 15];
        for (index, entries) in entries.chunks_mut(1 << 15).enumerate() {
            let columns = (width as usize - STRIDE * index).min(5);
            let chunk = Chunk { rule, mirror, is_first: index == 0, is_last: index + 1 == CHUNKS };
            let values = || 0..1 << columns;
            for (above, middle) in values().flat_map(|a| values().map(move |m| (a, m))) {
                for below in values() {
                    for result in chunk.results([above, middle, below]) {
                        entries[above << 10 | middle << 5 | result].values |= 1 << below;
                    }
                }
            }
            entries.iter_mut().for_each(|entry| entry.agreeing = agreeing(entry.values));
        }
        let by_chunk = Box::<[_]>::from(entries.as_chunks().0);
        Self(by_chunk.try_into().ok().expect("there are entries for each chunk"))
    }

    /// The rows that can lie below `pair`, if its middle row is to evolve into `result`.
    #[inline(always)]
    pub fn below(&self, pair: Pair, result: Row) -> Rows<CHUNKS> {
        let (indices, mut sets, mut allowed) = (pair.0 | result.0, [0; CHUNKS], u32::MAX);
        for (i, (set, entries)) in sets.iter_mut().zip(&*self.0).enumerate() {
            let entry = entries[(indices >> (16 * i)) as usize & 0x7FFF];
            *set = entry.values & allowed;
            allowed = if i == 0 { entry.agreeing } else { agreeing(*set) };
        }
        Rows(sets)
    }
}

/// What the rule means for five columns.
struct Chunk {
    rule: Rule,
    mirror: Mirror,
    is_first: bool,
    is_last: bool,
}

impl Chunk {
    /// The values that the middle one of three `rows` may evolve into. An end column that depends
    /// on another chunk can be anything, and there is no value if a cell is born outside the width.
    fn results(&self, rows: [usize; 3]) -> impl Iterator<Item = usize> {
        // Two more columns on the side of the axis, so that the chunk starts at bit 2.
        let [above, middle, below] = rows.map(|row| {
            let beyond = match self.mirror {
                Mirror::Odd => row & 2 | row >> 2 & 1,
                Mirror::Even => (row & 1) << 1 | row >> 1 & 1,
                Mirror::Gutter => row & 1,
                Mirror::None => 0,
            };
            row << 2 | beyond
        });
        // The rule is isotropic, so it does not matter which way round a row is.
        let lives = |bit: usize| {
            let three = |row: usize| (row >> (bit - 1) & 7) as u16;
            self.rule.next(three(above) << 6 | three(middle) << 3 | three(below), false)
        };
        let has_dead_side = matches!(self.mirror, Mirror::Gutter | Mirror::None);
        let spills = (self.is_first && has_dead_side && lives(1)) || (self.is_last && lives(7));
        let next: usize = (0..5).map(|column| usize::from(lives(column + 2)) << column).sum();
        let free = usize::from(!self.is_first) | usize::from(!self.is_last) << 4;
        [0, 1, 16, 17].into_iter().filter(move |_| !spills).map(move |ends| next ^ ends & free)
    }
}
