//! Reading rows of cells: as a picture of a pattern on the plane, or as a grid that is a whole board.

use lifeleap_errors::{invalid, quoted};
use lifeleap_text::Input;
use lifeleap_tree::BitPlanes;

use super::doubts::{Frame, Sequence, Spacing};
use super::layout::{Layout, fields, numbers, unwrapped};
use super::legend::symbol;
use super::lines::{Line, Survey, for_each_row};
use super::words::{CLOSING, OPENING};
use crate::format::draft::Draft;
use crate::format::row_writer::RowWriter;
use crate::matrix::Matrix;
use crate::{Result, Warning};

/// Reads a picture, from (0, 0). Its rows may be of any lengths, and a blank line is one too.
pub fn read_picture(input: &mut Input, draft: &mut Draft) -> Result<BitPlanes> {
    let layout = Layout::new(&Survey::new(input.lines_ahead()?));
    let mut writer = RowWriter::at(0, 0);
    let mut spacing = Spacing::default();
    let mut sequence = Sequence::default();
    let mut frame = Frame::default();
    let mut is_below_size = false;
    let mut first_line = None;
    // Whether the rows have ragged edges, and so show a shape even in one character.
    let mut has_shape = false;
    let mut first_length = None;
    for_each_row(input, draft, layout.marks, |row, blanks, draft| {
        if row.number <= layout.numbers_end {
            is_below_size = true;
            return draft.comment(row.text);
        }
        sequence.add(row, blanks, draft);
        first_line.get_or_insert(row.number);
        has_shape |= row.indentation > layout.margin
            || row.text.len() != *first_length.get_or_insert(row.text.len());
        frame.add(unwrapped(row.text));
        writer.down(if std::mem::take(&mut is_below_size) { 0 } else { blanks as u64 })?;
        if layout.legend.dead == ' ' && matches!(layout.separator, None | Some('\t')) {
            let indentation = row.indentation.saturating_sub(layout.margin);
            (0..indentation).try_for_each(|_| writer.draw(0, 1))?;
            spacing.note(indentation, unwrapped(row.text));
        }
        if layout.separator.is_none() {
            return layout.legend.draw_row(&mut writer, unwrapped(row.text));
        }
        for_each_cell(&layout, row, |alive| writer.draw(alive.into(), 1))?;
        writer.down(1)
    })?;
    if is_below_size {
        return Err(invalid("the file has no cells, only a size"));
    }
    let first_line = first_line.unwrap_or(1);
    if (spacing.is_doubtful() && layout.separator.is_none())
        || (sequence.is_double_spaced() && layout.legend.dead != ' ')
    {
        draft.guess(Warning::BlanksAreCells, first_line);
    }
    if frame.is_closed() {
        draft.guess(Warning::FrameIsCells, first_line);
    }
    let cells = writer.finish()?;
    // A dot is a dead cell in any format, but a picture may well be drawn in dashes or noughts.
    if cells.root().is_empty() && has_shape && !['.', ' '].contains(&layout.legend.dead) {
        draft.guess(Warning::NoLiveCells, first_line);
    }
    Ok(cells)
}

/// Reads a grid, as a board of its size with dead edges. Blank lines are passed over.
pub fn read_grid(input: &mut Input, draft: &mut Draft) -> Result<BitPlanes> {
    let layout = Layout::new(&Survey::new(input.lines_ahead()?));
    let (mut matrix, mut above, mut sequence) =
        (Matrix::default(), Vec::new(), Sequence::default());
    // The rows between one blank line and the next.
    let mut blocks = Vec::<u64>::new();
    for_each_row(input, draft, layout.marks, |row, blanks, draft| {
        if row.number <= layout.numbers_end {
            above.push((row.text.to_owned(), numbers(row.text).unwrap_or_default()));
            return draft.comment(row.text);
        }
        sequence.add(row, blanks, draft);
        match blocks.last_mut() {
            Some(rows) if blanks == 0 => *rows += 1,
            _ => blocks.push(1),
        }
        for_each_cell(&layout, row, |alive| matrix.push(alive))?;
        matrix.end_row()
    })?;
    if blocks.len() > 1 && blocks.iter().all(|&rows| rows == blocks[0] && rows > 1) {
        let (count, rows) = (blocks.len(), blocks[0]);
        let doubt = format!("this may be {count} boards of {rows} rows, or one with blank lines");
        return Err(invalid(format!("{doubt}; keep one board, with no blank line in it")));
    }
    let size = matrix.size();
    if let Some((text, _)) = above.iter().find(|(_, numbers)| !describes(numbers, size)) {
        let (text, (width, height)) = (quoted(text), size);
        let what = format!("a row of 0 and 1 nor the size of the {width}×{height} cells below it");
        return Err(invalid(format!("{text} is neither {what}")));
    }
    let pattern = matrix.finish()?;
    draft.rule = pattern.rule();
    Ok(pattern.tree().clone())
}

/// Whether `numbers` give the size of a grid, or count its columns.
fn describes(numbers: &[u64], (width, height): (u64, u64)) -> bool {
    let counts_from = |first: u64| numbers.iter().copied().eq(first..first + width);
    match *numbers {
        _ if counts_from(0) || counts_from(1) => true,
        [side] => side == width || side == height,
        // A third number is often that of the generations to run.
        [a, b] | [a, b, _] => (a, b) == (width, height) || (b, a) == (width, height),
        _ => false,
    }
}

fn for_each_cell(
    layout: &Layout,
    row: Line,
    mut visit: impl FnMut(bool) -> Result<()>,
) -> Result<()> {
    if row.text.starts_with(OPENING) && !row.text.contains(CLOSING) {
        return Err(invalid("the row's bracket is not closed in its line"));
    }
    let legend = &layout.legend;
    let Some(separator) = layout.separator else {
        return unwrapped(row.text).chars().try_for_each(|cell| visit(legend.is_alive(cell)?));
    };
    let mut fields = fields(row.text, separator);
    let is_label =
        |field: &str| field.is_empty() || (layout.is_numbered && field.parse::<u64>().is_ok());
    if let Some(field) = fields.by_ref().take(layout.labels).find(|field| !is_label(field)) {
        return Err(invalid(format!("unexpected {} before the first column", quoted(field))));
    }
    fields.try_for_each(|field| match symbol(field) {
        Some(' ') if legend.dead != ' ' || layout.is_grid => Err(invalid("a cell is missing")),
        Some(cell) => visit(legend.is_alive(cell)?),
        None => Err(legend.not_a_cell(field)),
    })
}
