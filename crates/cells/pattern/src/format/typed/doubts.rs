//! Signs that rows which can be read may not mean what they are read as.

use super::lines::Line;
use crate::Warning;
use crate::format::draft::Draft;

/// How the rows follow each other.
#[derive(Default)]
pub struct Sequence {
    last_line: Option<usize>,
    rows: usize,
    /// The rows that are just one blank line below another.
    spaced_rows: usize,
}

impl Sequence {
    pub fn add(&mut self, row: Line, blanks: usize, draft: &mut Draft) {
        self.rows += 1;
        let Some(last) = self.last_line.replace(row.number) else { return };
        self.spaced_rows += usize::from(blanks == 1);
        if last + blanks + 1 < row.number {
            draft.guess(Warning::RowsAfterComment, row.number);
        }
    }

    pub fn is_double_spaced(&self) -> bool {
        self.rows > 2 && self.spaced_rows == self.rows - 1
    }
}

/// Where the live cells are, in a picture whose dead ones are blanks.
#[derive(Default)]
pub struct Spacing {
    /// Whether any is in an even column, and any in an odd one.
    parities: [bool; 2],
    has_gap: bool,
}

impl Spacing {
    pub fn note(&mut self, indentation: usize, row: &str) {
        let cells = (indentation..).zip(row.chars()).filter(|(_, c)| !c.is_whitespace());
        cells.for_each(|(column, _)| self.parities[column % 2] = true);
        self.has_gap |= row.trim().contains(char::is_whitespace);
    }

    /// Whether every other column is blank, as when a program prints a blank after each cell.
    pub fn is_doubtful(&self) -> bool {
        self.has_gap && self.parities != [true; 2]
    }
}

/// Whether the rows so far could be the top and sides of a frame of `*` or `#`.
#[derive(Default)]
pub struct Frame {
    top: Option<String>,
    rows_inside: usize,
    is_broken: bool,
    is_at_bottom: bool,
}

impl Frame {
    pub fn add(&mut self, row: &str) {
        if self.is_broken {
            return;
        }
        let top = self.top.get_or_insert_with(|| row.to_owned());
        let is_framed_by = |mark: char| {
            top.chars().all(|c| c == mark || c == ' ')
                && row.starts_with(mark)
                && row.ends_with(mark)
        };
        self.is_broken = row.len() != top.len() || !['*', '#'].into_iter().any(is_framed_by);
        self.is_at_bottom = row == top;
        self.rows_inside += usize::from(!self.is_at_bottom);
    }

    pub fn is_closed(&self) -> bool {
        !self.is_broken && self.is_at_bottom && self.rows_inside > 1
    }
}
