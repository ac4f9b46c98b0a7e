//! [`Lanes`]: the lines on which the cells of a drifting square travel.
//!
//! Between two of its moves a ship's cells spread by at most three, and cells affect each other
//! from two away. So streams never meet if their cells pass more than 3 + 2 + 3 apart. That is a
//! difference of 8 in the number of an orthogonal lane, and of 16 in that of a diagonal one.

use arrayvec::ArrayVec;
use lifeleap_kernel::Window;
use lifeleap_tree::{Level, Quad, ones};

/// A line of travel.
#[derive(Clone, Copy)]
pub enum Axis {
    /// North-west to south-east.
    Falling,
    Vertical,
    /// South-west to north-east.
    Rising,
    Horizontal,
}

impl Axis {
    pub const ALL: [Self; 4] = [Self::Falling, Self::Vertical, Self::Rising, Self::Horizontal];

    /// The number of the lane through `(x, y)`, in a square whose last row is `last`.
    fn lane(self, x: u32, y: u32, last: u32) -> u32 {
        match self {
            Self::Falling => x + last - y,
            Self::Vertical => x,
            Self::Rising => x + y,
            Self::Horizontal => y,
        }
    }

    /// The greatest difference between two lanes whose cells can meet.
    fn width(self) -> u32 {
        if matches!(self, Self::Falling | Self::Rising) { 16 } else { 8 }
    }
}

/// Lanes are counted in groups of this many, which makes more squares' lanes alike.
const GROUP: u32 = 4;

/// Groups of lanes, both ends included.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Interval {
    first: u32,
    last: u32,
}

/// The lanes of a square's cells, each widened by [`Axis::width`], as intervals in rising order.
/// A word is an interval, and the unused words are 0.
pub struct Lanes(pub [u64; 16]);

impl Lanes {
    /// The highest level whose lanes can be numbered in 32 bits.
    pub const HIGHEST: Level = Level(32);

    fn intervals(&self) -> impl Iterator<Item = Interval> {
        let words = self.0.iter().take_while(|&&word| word != 0);
        words.map(|&word| Interval { first: (word >> 32) as u32, last: word as u32 })
    }

    /// Lanes that cover intervals in rising order. If those are too many, the narrowest gaps close.
    fn covering(intervals: impl Iterator<Item = Interval>) -> Self {
        let mut joined = ArrayVec::<Interval, 64>::new();
        for interval in intervals {
            match joined.last_mut() {
                Some(open) if interval.first <= open.last + 1 => {
                    open.last = open.last.max(interval.last)
                }
                _ => joined.push(interval),
            }
        }
        while joined.len() > 16 {
            let gap = |&i: &usize| joined[i].first - joined[i - 1].last;
            let narrowest = (1..joined.len()).min_by_key(gap).unwrap_or(1);
            joined[narrowest - 1].last = joined.remove(narrowest).last;
        }
        let word = |interval: &Interval| u64::from(interval.first) << 32 | u64::from(interval.last);
        Self(std::array::from_fn(|i| joined.get(i).map_or(0, word)))
    }

    pub fn of_window(window: &Window, axis: Axis) -> Self {
        let mut groups = 0u64;
        for y in 0..64 {
            for x in ones(window.row(y)) {
                groups |= 1 << (axis.lane(x as u32, y as u32, 63) / GROUP);
            }
        }
        let widened =
            |group| Interval { first: group as u32, last: group as u32 + axis.width() / GROUP };
        Self::covering(ones(groups).map(widened))
    }

    pub fn of_branch(children: &Quad<Self>, level: Level, axis: Axis) -> Self {
        let half = (1 << level.below().0) / GROUP;
        let mut intervals = ArrayVec::<Interval, 64>::new();
        for (child, (column, row)) in children.each_ref().zip(Quad::OFFSETS).into_array() {
            let by = half * axis.lane(column.into(), row.into(), 1);
            let moved = |Interval { first, last }| Interval { first: first + by, last: last + by };
            intervals.extend(child.intervals().map(moved));
        }
        intervals.sort_unstable();
        Self::covering(intervals.into_iter())
    }

    pub fn meet(&self, other: &Self) -> bool {
        self.intervals().any(|a| other.intervals().any(|b| a.first <= b.last && b.first <= a.last))
    }
}
