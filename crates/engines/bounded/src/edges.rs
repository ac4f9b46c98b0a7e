//! What a packed board's cells see one step past its edges.

use lifeleap_pattern::{Axis, Topology};

/// A row or column of cells, a bit for each.
#[derive(Clone, Default)]
pub struct Line {
    pub words: Vec<u64>,
    len: usize,
}

impl Line {
    pub fn new(words: &[u64], len: usize) -> Self {
        Self { words: words.to_vec(), len }
    }

    /// Column `x` of rows that are `words` long.
    pub fn column(cells: &[u64], words: usize, x: usize) -> Self {
        let word = |rows: &[u64]| {
            let column = rows[x / 64..].iter().step_by(words);
            // Each row's cell enters at the top bit, and moves down as the later rows' follow it.
            let cells = column.fold(0, |bits, word| bits >> 1 | word >> (x % 64) << 63);
            cells >> (64 - rows.len() / words)
        };
        Self { words: cells.chunks(64 * words).map(word).collect(), len: cells.len() / words }
    }

    fn from_fn(len: usize, alive: impl Fn(usize) -> bool) -> Self {
        let word = |first: usize| {
            (first..len.min(first + 64)).rfold(0, |bits, i| bits << 1 | u64::from(alive(i)))
        };
        Self { words: (0..len).step_by(64).map(word).collect(), len }
    }

    #[inline]
    pub fn get(&self, i: usize) -> bool {
        self.words[i / 64] >> (i % 64) & 1 == 1
    }

    fn dead(mut self) -> Self {
        self.words.fill(0);
        self
    }

    fn reversed(self) -> Self {
        Self::from_fn(self.len, |i| self.get(self.len - 1 - i))
    }

    /// The line whose cell i is this one's cell `i + by`, wrapping round at the end.
    fn rotated(self, by: i32) -> Self {
        let by = i64::from(by).rem_euclid(self.len as i64) as usize;
        Self::from_fn(self.len, |i| {
            self.get(if i + by < self.len { i + by } else { i + by - self.len })
        })
    }
}

/// The lines along a board's edges, corners left out: either its own outermost, or those beyond.
pub struct EdgeLines {
    /// The top and the bottom.
    pub rows: [Line; 2],
    /// The left and the right.
    pub columns: [Line; 2],
}

impl EdgeLines {
    /// The lines beyond a board whose own outermost are these. Nothing lives past an `open` axis,
    /// on which the board has no end and the packed part stops short of any live cell.
    pub fn beyond(self, topology: Topology, open: Option<Axis>) -> Self {
        let Self { rows: [top, bottom], columns: [left, right] } = self;
        if topology == Topology::Sphere {
            return Self { rows: [left, right], columns: [top, bottom] };
        }
        // `along` is the axis on which the two lines lie.
        let join = |[first, last]: [Line; 2], along: Axis| match topology {
            _ if open.is_some_and(|open| open != along) => [last.dead(), first.dead()],
            Topology::Plane => [last.dead(), first.dead()],
            Topology::ShiftedTorus(axis, by) if axis == along => {
                [last.rotated(-by), first.rotated(by)]
            }
            Topology::KleinBottle(axis) if axis == along => [last, first].map(Line::reversed),
            Topology::CrossSurface => [last, first].map(Line::reversed),
            Topology::ShiftedKleinBottle(axis) if axis == along => {
                [last, first].map(|line| line.reversed().rotated(1))
            }
            _ => [last, first],
        };
        Self { rows: join([top, bottom], Axis::X), columns: join([left, right], Axis::Y) }
    }
}
