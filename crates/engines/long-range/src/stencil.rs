//! [`Stencil`]: a neighbourhood's weighted sum, as a few terms of running sums.
//!
//! If each cell is first replaced by the sum of itself and all the cells above it, a column of the
//! neighbourhood is its last cell less the one before its first. So the weights are replaced by
//! their differences, of which most are 0. The same goes for any direction, and for several in turn:
//!
//! ```text
//!  weights       down       down and across
//!  · · · ·     · − − −        + · · −
//!  · + + +     · · · ·        · · · ·
//!  · + + +     · · · ·        · · · ·
//!  · + + +     · + + +        − · · +
//! ```
//!
//! A square or a diamond so takes a few terms at any range, and a circle those on its rim.

/// A step, as `(dx, dy)`.
pub type Offset = (isize, isize);

/// The directions in which sums can run, each with the number of terms that would cost as much.
/// A sum along a row costs most, since each cell must wait for the one before it.
const DIRECTIONS: [(Offset, usize); 4] = [((0, 1), 3), ((1, 1), 4), ((-1, 1), 4), ((1, 0), 32)];

/// The most running sums. A Gaussian takes two in each of two directions.
pub const MAX_PASSES: usize = 4;

pub struct Stencil {
    /// The directions of the running sums.
    pub passes: Vec<Offset>,
    /// The places and weights of the terms.
    pub terms: Vec<(Offset, i64)>,
}

/// Weights in a square, row by row, with a margin for their differences to spread into.
struct Weights {
    all: Vec<i32>,
    side: usize,
}

impl Weights {
    fn differences(&self, (dx, dy): Offset) -> Self {
        let later =
            self.all[(dy * self.side as isize + dx) as usize..].iter().chain(std::iter::repeat(&0));
        Self {
            all: self.all.iter().zip(later).map(|(weight, later)| weight - later).collect(),
            side: self.side,
        }
    }

    fn count(&self) -> usize {
        self.all.iter().filter(|&&weight| weight != 0).count()
    }
}

impl Stencil {
    /// A cheap stencil for the cells within `reach`, which have a `weight` for each `(dx, dy)`.
    pub fn new(reach: usize, weight: impl Fn(i64, i64) -> i64) -> Self {
        let half = reach + MAX_PASSES;
        let side = 2 * half + 1;
        let place =
            |i: usize| ((i % side) as isize - half as isize, (i / side) as isize - half as isize);
        let all = (0..side * side).map(place).map(|(dx, dy)| weight(dx as i64, dy as i64) as i32);
        let mut weights = Weights { all: all.collect(), side };
        let mut passes = Vec::new();
        let mut spent = 0;
        let mut best: Option<(usize, Self)> = None;
        loop {
            let cost = spent + weights.count();
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                let terms = weights.all.iter().enumerate().filter(|(_, weight)| **weight != 0);
                let terms = terms.map(|(i, &weight)| (place(i), weight.into())).collect();
                best = Some((cost, Self { passes: passes.clone(), terms }));
            }
            if passes.len() == MAX_PASSES {
                return best.expect("the first stencil is the best so far").1;
            }
            let tries =
                DIRECTIONS.into_iter().map(|(step, cost)| (step, cost, weights.differences(step)));
            let (step, cost, next) = tries
                .min_by_key(|(_, cost, next)| cost + next.count())
                .expect("there are directions");
            passes.push(step);
            weights = next;
            spent += cost;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_diamonds_and_hexagons_take_few_terms_at_any_range() {
        let distances: [fn(i64, i64) -> i64; 3] =
            [|_, _| 0, |x, y| x.abs() + y.abs(), |x, y| (x - y).abs()];
        for (distance, range) in
            distances.into_iter().flat_map(|distance| [(distance, 40), (distance, 200)])
        {
            let weight =
                |x: i64, y: i64| i64::from(distance(x, y).max(x.abs()).max(y.abs()) <= range);
            assert!(Stencil::new(range as usize, weight).terms.len() <= 16);
        }
    }
}
