//! Rules: what each of the 512 neighbourhoods becomes, and the board on which that happens.
//!
//! A neighbourhood is a nine-bit number, with these values for its cells:
//!
//! ```text
//! 256 128  64
//!  32  16   8
//!   4   2   1
//! ```

use crate::Board;

/// The bit of a neighbourhood that is the cell itself.
const CENTRE: u16 = 16;

/// A two-state rule on the 3×3 neighbourhood, with its board if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    table: [u64; 8],
    board: Option<Board>,
}

impl Rule {
    /// Conway's Life, B3/S23, on the unbounded plane.
    pub const LIFE: Self = {
        let mut table = [0; 8];
        let mut cells = 0u16;
        while cells < 512 {
            let neighbours = (cells & !CENTRE).count_ones();
            let alive = neighbours == 3 || (neighbours == 2 && cells & CENTRE != 0);
            table[cells as usize / 64] |= (alive as u64) << (cells % 64);
            cells += 1;
        }
        Self { table, board: None }
    };

    /// The rule in which each neighbourhood becomes what `next` says.
    #[doc(hidden)]
    pub fn from_fn(mut next: impl FnMut(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for cells in (0..512).filter(|&cells| next(cells)) {
            table[usize::from(cells / 64)] |= 1 << (cells % 64);
        }
        Self { table, board: None }
    }

    /// The board, or `None` on the unbounded plane.
    pub fn board(&self) -> Option<Board> {
        self.board
    }

    /// The same rule on another board, or with `None` on the unbounded plane.
    #[must_use]
    pub fn with_board(self, board: impl Into<Option<Board>>) -> Self {
        Self { board: board.into(), ..self }
    }

    /// Whether this is B3/S23, however it was spelled and on whatever board.
    pub fn is_life(&self) -> bool {
        self.table == Self::LIFE.table
    }

    /// Whether the background is alive in odd generations and dead in even ones.
    #[doc(hidden)]
    pub fn blinks(&self) -> bool {
        self.lookup(0) && !self.lookup(511)
    }

    /// Whether the centre of `cells` is stored in the next generation, coming from an `odd` one.
    ///
    /// Patterns store the cells that differ from the background, which only a rule with B0 turns
    /// alive. So whatever the rule, an empty neighbourhood gives `false`.
    #[doc(hidden)]
    pub fn next(&self, cells: u16, odd: bool) -> bool {
        match (self.lookup(0), self.lookup(511)) {
            (false, _) => self.lookup(cells),
            (true, true) => !self.lookup(cells ^ 511),
            (true, false) if odd => self.lookup(cells ^ 511),
            (true, false) => !self.lookup(cells),
        }
    }

    fn lookup(&self, cells: u16) -> bool {
        self.table[usize::from(cells / 64)] >> (cells % 64) & 1 == 1
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
