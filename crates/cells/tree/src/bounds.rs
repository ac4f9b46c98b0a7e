//! A tree's bounds, found by walking down each of its four edges.

use num_bigint::BigInt;

use super::squares::Nodes;
use super::{Level, Quad, Rows, Squares, Tree};
use crate::Rect;

impl Tree {
    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        bounds(&Nodes::default(), &[&self.root], self.level())
    }
}

/// The smallest rectangle around the live cells of all `roots`, which are of this level.
pub fn bounds<S: Squares>(squares: &S, roots: &[S::Id], level: Level) -> Option<Rect> {
    if roots.iter().all(|&root| S::key(root) == 0) {
        return None;
    }
    let (left, top) = Tree::corner(level);
    // Each gives a bit for every column, or every row, of a leaf that has a live cell.
    let columns = |rows: &Rows| rows.iter().fold(0, |all, row| all | row);
    let lines = |rows: &Rows| rows.iter().rfold(0, |all, &row| all << 1 | u32::from(row != 0));
    let west_and_east: Halves<S::Id> = |quad| [[quad.nw, quad.sw], [quad.ne, quad.se]];
    let north_and_south: Halves<S::Id> = |quad| [[quad.nw, quad.ne], [quad.sw, quad.se]];
    let x = |last| &left + edge(squares, roots, level, last, west_and_east, columns);
    let y = |last| &top + edge(squares, roots, level, last, north_and_south, lines);
    Some(Rect::new(x(false), y(false), x(true), y(true)))
}

/// Splits a quad along one axis.
type Halves<Id> = fn(Quad<Id>) -> [[Id; 2]; 2];

/// The first or `last` occupied place along one axis, counted from the roots' top-left.
///
/// `occupied` gives a leaf's places as bits. Only the distinct nodes in the outermost occupied
/// strip of each level are visited.
fn edge<S: Squares>(
    squares: &S,
    roots: &[S::Id],
    level: Level,
    last: bool,
    halves: Halves<S::Id>,
    occupied: fn(&Rows) -> u32,
) -> BigInt {
    let mut place = BigInt::ZERO;
    let mut strip = roots.to_vec();
    let mut next = Vec::new();
    for level in level.descent() {
        for second_half in [last, !last] {
            let half =
                strip.iter().flat_map(|&id| halves(squares.children(id))[second_half as usize]);
            next.extend(half.filter(|&child| S::key(child) != 0));
            if !next.is_empty() {
                place.set_bit(level.below().0.into(), second_half);
                break;
            }
        }
        next.sort_unstable_by_key(|&id| S::key(id));
        next.dedup_by_key(|id| S::key(*id));
        std::mem::swap(&mut strip, &mut next);
        next.clear();
    }
    let bits = strip.iter().fold(0, |all, &leaf| all | occupied(&squares.rows(leaf)));
    place + if last { bits.ilog2() } else { bits.trailing_zeros() }
}
