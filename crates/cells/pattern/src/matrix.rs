//! Patterns as matrices of states. A matrix stands for a board of its size with dead edges.

use std::fmt::Display;

use lifeleap_errors::{invalid, limit};
use lifeleap_rule::check_state;

use crate::format::row_writer::RowWriter;
use crate::format::rows::{DenseRect, SpelledRect, extent};
use crate::{Board, Error, Pattern, Rect, Result, Rule, Topology};

impl Pattern {
    /// The pattern in Conway's Life on a board of the matrix's size, with dead edges.
    ///
    /// ```
    /// use lifeleap_pattern::Pattern;
    ///
    /// let pattern = Pattern::from_matrix([[0, 0, 0], [1, 1, 1]])?;
    /// assert_eq!(pattern.rule().to_string(), "B3/S23:P3,2");
    /// assert_eq!(pattern.to_matrix()?, [[0, 0, 0], [1, 1, 1]]);
    /// # Ok::<(), lifeleap_pattern::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are no cells, the rows differ in length, or a cell is neither 0 nor 1.
    pub fn from_matrix(rows: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<Self> {
        Matrix::read(rows, |cell| if cell > 1 { Err(not_a_cell(cell)) } else { Ok(cell) })
    }

    /// The pattern that a matrix of states shows, centred on (0, 0), in `rule` and on its board.
    ///
    /// ```
    /// # use lifeleap_pattern::Pattern;
    /// let wire = Pattern::from_states([[2, 1, 3]], "WireWorld".parse()?)?;
    /// assert_eq!((wire.state(1, 0), wire.to_matrix()?), (3, vec![vec![2, 1, 3]]));
    /// # Ok::<(), lifeleap_pattern::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are no cells, the rows differ in length, the rule lacks a state, or the cells do
    /// not fit its board.
    pub fn from_states(
        rows: impl IntoIterator<Item = impl AsRef<[u8]>>,
        rule: Rule,
    ) -> Result<Self> {
        Matrix::read(rows, |cell| check_state(cell.into(), rule.states()))?.fit_to(rule)
    }

    /// The rows of the pattern's board, or of its bounds if it is not on one, as states.
    /// An empty pattern with no board gives one dead cell.
    ///
    /// # Errors
    /// If the matrix would be too large.
    pub fn to_matrix(&self) -> Result<Vec<Vec<u8>>> {
        let mut rows = Vec::new();
        grid(self)?.for_each_row(
            |state| state,
            |row| {
                rows.push(row.to_vec());
                Ok(())
            },
        )?;
        Ok(rows)
    }
}

pub(crate) fn not_a_cell(found: impl Display) -> Error {
    invalid(format!("a cell is 0 or 1, not {found}"))
}

/// The rectangle that a pattern's matrix covers.
pub(crate) fn rect(pattern: &Pattern) -> Rect {
    let board = pattern.rule().board().filter(|_| pattern.is_on_board());
    board.map_or_else(|| extent(pattern), |board| board.rect(&extent(pattern)))
}

fn grid(pattern: &Pattern) -> Result<DenseRect> {
    SpelledRect::new(pattern, &rect(pattern))?.into_dense()
}

/// Visits the rows of a pattern's matrix, each as text such as `0,1,0`.
pub(crate) fn for_each_line(
    pattern: &Pattern,
    mut visit: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let mut line = Vec::new();
    grid(pattern)?.for_each_row(
        |state| b"01"[usize::from(state != 0)],
        |row| {
            line.clear();
            line.extend(row.iter().flat_map(|&cell| [b',', cell]));
            visit(&line[1..])
        },
    )
}

/// A matrix that is taken in cell by cell.
#[derive(Default)]
pub(crate) struct Matrix {
    writer: RowWriter,
    column: u64,
    width: u64,
    height: u64,
}

impl Matrix {
    fn read(
        rows: impl IntoIterator<Item = impl AsRef<[u8]>>,
        check: impl Fn(u8) -> Result<u8>,
    ) -> Result<Pattern> {
        let mut matrix = Self::default();
        for row in rows {
            for &cell in row.as_ref() {
                let state =
                    check(cell).map_err(|it| it.at(format_args!("row {}", matrix.height + 1)))?;
                matrix.column += 1;
                matrix.writer.run_of_state(1, state)?;
            }
            matrix.end_row()?;
        }
        matrix.finish()
    }

    #[inline]
    pub fn push(&mut self, alive: bool) -> Result<()> {
        self.column += 1;
        self.writer.draw(alive.into(), 1)
    }

    pub fn end_row(&mut self) -> Result<()> {
        let length = std::mem::take(&mut self.column);
        self.height += 1;
        if self.height > 1 && length != self.width {
            let (row, width) = (self.height, self.width);
            return Err(invalid(format!("row {row} has {length} cells, but row 1 has {width}")));
        }
        self.width = length;
        self.writer.down(1)
    }

    /// The width and height so far.
    pub fn size(&self) -> (u64, u64) {
        (self.width, self.height)
    }

    pub fn finish(self) -> Result<Pattern> {
        if self.width == 0 {
            return Err(invalid("a matrix needs at least one row and one column"));
        }
        let side = |side| u32::try_from(side).map_err(|_| limit("the matrix is too large"));
        let board = Board::new(Topology::Plane, side(self.width)?, side(self.height)?)?;
        let cells = Pattern::default().with_tree(self.writer.finish()?);
        let (left, top) = (-i64::from(board.width() / 2), -i64::from(board.height() / 2));
        Ok(cells.shift(left, top).with_rule(Rule::LIFE.with_board(board)))
    }
}
