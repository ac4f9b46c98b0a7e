//! A tree's bounds, found by walking down each of its four edges.

use num_bigint::BigInt;

use super::{Node, Quad, Rows, Tree};
use crate::Rect;

impl Tree {
    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        if self.root.is_empty() {
            return None;
        }
        let (left, top) = Self::corner(self.level());
        let columns = |rows: &Rows| rows.iter().fold(0, |all, row| all | row);
        let lines = |rows: &Rows| rows.iter().rfold(0, |all, &row| all << 1 | u32::from(row != 0));
        let x = |last| &left + self.edge(last, |q| [[q.nw, q.sw], [q.ne, q.se]], columns);
        let y = |last| &top + self.edge(last, |q| [[q.nw, q.ne], [q.sw, q.se]], lines);
        Some(Rect::new(x(false), y(false), x(true), y(true)))
    }

    /// The first or `last` occupied place along one axis, counted from the root's top-left.
    ///
    /// `halves` splits a quad along that axis, and `occupied` gives a leaf's places as bits.
    /// Only the distinct nodes in the outermost occupied strip of each level are visited.
    fn edge(
        &self,
        last: bool,
        halves: fn(Quad<&Node>) -> [[&Node; 2]; 2],
        occupied: fn(&Rows) -> u32,
    ) -> BigInt {
        let mut place = BigInt::ZERO;
        let (mut strip, mut next) = (vec![&self.root], Vec::new());
        for level in self.level().descent() {
            for second_half in [last, !last] {
                let half =
                    strip.iter().flat_map(|node| halves(node.children())[second_half as usize]);
                next.extend(half.filter(|child| !child.is_empty()));
                if !next.is_empty() {
                    place.set_bit(level.below().0.into(), second_half);
                    break;
                }
            }
            next.sort_unstable_by_key(|node| node.address());
            next.dedup_by_key(|node| node.address());
            std::mem::swap(&mut strip, &mut next);
            next.clear();
        }
        let bits = strip.iter().fold(0, |all, leaf| all | occupied(leaf.rows()));
        place + if last { bits.ilog2() } else { bits.trailing_zeros() }
    }
}
