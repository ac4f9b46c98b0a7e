//! [`Lookahead`]: the rows that can come next, and are not soon a dead end.
//!
//! A new row x needs a past. Here are five rows of it and of the three generations before, with dots
//! for the rows that have been chosen. Each row evolves into the one on its right.
//!
//! ```text
//! generation  −3  −2  −1   0
//!              ·   ·   ·   ·
//!              ·   ·   ·   x
//!              c   b   a
//!              f   d
//!              ?
//! ```
//!
//! x is kept only if all the letters can be filled in. b, c and f do not depend on x, so they are
//! worked out once, when the first x needs them.

use std::ops::Range;

use super::interleaving::Interleaving;
use super::table::{Pair, Row, Rows, Table};

/// In a wide search, a row is kept unproved once so many letters have been tried for it, or so many
/// pairs of c and f are listed. This bounds the time and the memory of a step.
const MAX_TRIES: usize = 1 << 14;
const MAX_PAIRS: usize = 1 << 15;

/// How far back from a new row the others are that bear on it.
#[derive(Clone, Copy)]
struct Distances {
    /// What the row above the new one evolves into.
    result: usize,
    /// The new row itself, one, two and three generations earlier.
    past: [usize; 3],
}

/// One choice of b.
struct Choice {
    b: Row,
    /// Its choices of c and f, once they are known.
    pairs: Option<Range<usize>>,
}

pub struct Lookahead<'a, const CHUNKS: usize> {
    table: &'a Table<CHUNKS>,
    interleaving: &'a Interleaving,
    /// For each position modulo the period.
    distances: Vec<Distances>,
    a: Vec<Row>,
    b: Vec<Choice>,
    c: Vec<Row>,
    pairs: Vec<Pair>,
}

impl<'a, const CHUNKS: usize> Lookahead<'a, CHUNKS> {
    pub fn new(table: &'a Table<CHUNKS>, interleaving: &'a Interleaving) -> Self {
        let p = interleaving.period;
        let distances = |n: usize| {
            let mut position = n;
            let past = [(); 3].map(|()| {
                if !interleaving.is_from_back {
                    position = interleaving.earlier(position);
                }
                n - position
            });
            Distances { result: n - interleaving.later(n - p), past }
        };
        let distances = (4 * p..5 * p).map(distances).collect();
        Self {
            table,
            interleaving,
            distances,
            a: Default::default(),
            b: Default::default(),
            c: Default::default(),
            pairs: Default::default(),
        }
    }

    /// The empty rows that a path must start with.
    pub fn padding(&self) -> usize {
        4 * self.interleaving.period
    }

    /// Adds to `next` the rows that can follow `path`.
    pub fn extend(&mut self, path: &[Row], next: &mut Vec<Row>) {
        let table = self.table;
        let p = self.interleaving.period;
        let n = path.len();
        let Distances { result, past } = self.distances[(n as u32 % p as u32) as usize];
        let candidates = table.below(Pair::new(path[n - 2 * p], path[n - p]), path[n - result]);
        if self.interleaving.is_from_back {
            return candidates.for_each(|x| next.push(x));
        }
        let ago = |generations: usize| path[n - past[generations - 1]];
        let above =
            |generations: usize| Pair::new(path[n - past[generations - 1] - p], ago(generations));
        // In a fast ship, b and c are in the path already, or are x itself.
        let is_hoisted = !past.contains(&p);
        let choices = |generations: usize, x: Row| match past[generations - 1] {
            distance if distance < p => table.below(above(generations), ago(generations - 1)),
            distance if distance == p => Rows::only(x),
            distance => Rows::only(path[n + p - distance]),
        };
        let above_a = above(1);
        let mut is_ready = false;
        candidates.for_each(|x| {
            let a = table.below(above_a, x);
            if a.is_empty() {
                return;
            }
            if !is_ready {
                self.prepare(choices(2, x), choices(3, x));
                is_ready = is_hoisted;
            }
            if self.can_fill(a, ago(2), ago(3)) {
                next.push(x);
            }
        });
    }

    #[inline(always)]
    fn prepare(&mut self, b: Rows<CHUNKS>, c: Rows<CHUNKS>) {
        self.b.clear();
        self.c.clear();
        self.pairs.clear();
        b.for_each(|b| self.b.push(Choice { b, pairs: None }));
        c.for_each(|c| self.c.push(c));
    }

    /// Whether the letters can be filled in with one of `a`, or that is too hard to tell.
    #[inline(always)]
    fn can_fill(&mut self, a: Rows<CHUNKS>, above_b: Row, above_c: Row) -> bool {
        let table = self.table;
        let mut tries = 0;
        if self.pairs.len() > MAX_PAIRS {
            return true;
        }
        self.a.clear();
        a.for_each(|a| self.a.push(a));
        for Choice { b, pairs } in &mut self.b {
            if pairs.as_ref().is_some_and(Range::is_empty) {
                continue;
            }
            tries += self.a.len();
            if tries > MAX_TRIES {
                return true;
            }
            for &a in &self.a {
                let d = table.below(Pair::new(above_b, *b), a);
                if d.is_empty() {
                    continue;
                }
                let pairs = match pairs {
                    Some(pairs) => pairs,
                    None => {
                        let start = self.pairs.len();
                        for &c in &self.c {
                            let f = table.below(Pair::new(above_c, c), *b);
                            f.for_each(|f| self.pairs.push(Pair::new(c, f)));
                            if self.pairs.len() > MAX_PAIRS {
                                return true;
                            }
                        }
                        pairs.insert(start..self.pairs.len())
                    }
                };
                let pairs = &self.pairs[pairs.clone()];
                if pairs.is_empty() {
                    break;
                }
                let fits = |d| {
                    tries += pairs.len();
                    pairs.iter().any(|&pair| !table.below(pair, d).is_empty()) || tries > MAX_TRIES
                };
                if d.any(fits) {
                    return true;
                }
            }
        }
        false
    }
}
