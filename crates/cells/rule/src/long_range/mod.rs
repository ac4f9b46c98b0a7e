//! Larger than Life and HROT: rules that add up the cells within some range.

mod parse;
mod shape;

use std::ops::RangeInclusive;

pub(crate) use parse::parse;
use shape::Shape;

use crate::{Board, Family};

/// A rule in which a weighted sum of cells decides birth and survival. Cells die as in Generations.
#[derive(PartialEq, Eq, Hash)]
pub struct LongRange {
    pub(crate) spelling: String,
    pub(crate) states: u16,
    range: u32,
    shape: Shape,
    /// What the middle cell weighs beyond its weight in the shape.
    pub extra_centre: i64,
    /// What a cell of each state counts as.
    pub values: Vec<i64>,
    /// The sums at which state 0 is born, and those at which state 1 survives.
    pub sums: [Vec<RangeInclusive<i64>>; 2],
    /// Whether every other cell sees the shape upside down, as on a grid of triangles.
    pub is_triangular: bool,
}

impl LongRange {
    /// The most columns or rows between a cell and one that it looks at.
    pub fn reach(&self) -> u32 {
        if self.shape == Shape::Letter('L') { 2 * self.range } else { self.range }
    }

    /// The shape's weight for the cell `(dx, dy)` from the middle.
    pub fn weight(&self, dx: i64, dy: i64) -> i64 {
        self.shape.weight(self.range.into(), dx, dy)
    }

    /// Whether the cell at `(x, y)` sees the shape upside down. A board counts from its top left.
    pub fn is_flipped_at(&self, board: Option<Board>, x: i64, y: i64) -> bool {
        let corner = board.map_or(0, |board| i64::from(board.width() / 2 + board.height() / 2));
        self.is_triangular && (x ^ y ^ corner) & 1 == 1
    }

    /// Every `(dx, dy)` that may have a weight.
    pub(crate) fn places(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        let (across, down) = (i64::from(self.reach()), i64::from(self.range));
        (-down..=down).flat_map(move |dy| (-across..=across).map(move |dx| (dx, dy)))
    }

    /// The next state of a cell, given the state of the one `(dx, dy)` from it.
    pub(crate) fn next(&self, state_at: impl Fn(i64, i64) -> u8) -> u8 {
        let value = |dx, dy| self.values[usize::from(state_at(dx, dy))];
        let around: i64 = self.places().map(|(dx, dy)| self.weight(dx, dy) * value(dx, dy)).sum();
        let (state, sum) = (state_at(0, 0), around + self.extra_centre * value(0, 0));
        let wanted = self.sums.get(usize::from(state));
        let lives = wanted.is_some_and(|sums| sums.iter().any(|it| it.contains(&sum)));
        Family::aged(state, self.states, lives)
    }
}
