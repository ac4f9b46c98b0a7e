//! A list of live cells, as pairs of numbers with any punctuation: `1 0`, `(2, 1)` or `x=0; y=2`.

use lifeleap_errors::{invalid, quoted};
use lifeleap_text::Input;
use lifeleap_tree::BitPlanes;

use super::lines::{Survey, for_each_row};
use super::words::{CLOSING, OPENING, SEPARATORS, tokens};
use crate::format::draft::Draft;
use crate::format::row_writer::RowWriter;
use crate::{Axis, Result, Warning};

/// What a header says of the pairs below it.
#[derive(Clone, Copy)]
struct Header {
    /// The axis of a pair's first number.
    first: Axis,
    /// Whether the rows' own numbers come before it, as pandas and R write them.
    is_numbered: bool,
}

fn axis(name: &str) -> Option<Axis> {
    name.to_lowercase().split(['_', ':', '#']).find_map(|word| match word {
        "x" | "c" | "col" | "cols" | "colindex" => Some(Axis::X),
        "y" | "r" | "row" | "rows" | "rowindex" => Some(Axis::Y),
        _ if word.starts_with("column") => Some(Axis::X),
        _ => None,
    })
}

/// A whole number, as a spreadsheet or NumPy may write it.
fn number(token: &str) -> Option<i64> {
    let token = token.replace('−', "-");
    // `010` is more likely a row of cells.
    if matches!(token.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    let is_exact = |value: &f64| value.fract() == 0.0 && value.abs() < 1e15;
    token.parse().ok().or_else(|| Some(token.parse().ok().filter(is_exact)? as i64))
}

/// The header, if it names both axes and has a name for each field of the first row.
fn header(survey: &Survey) -> Option<Header> {
    let text = survey.above.last()?.text.trim_start_matches(['#', '!']);
    let is_numbered = text.trim_start_matches('"').starts_with(SEPARATORS);
    let row = || survey.rows.iter().take(1).flat_map(|row| tokens(row.text));
    let is_matched = tokens(text).count() + usize::from(is_numbered) == row().count()
        && row().filter_map(number).count() >= 2;
    first_axis(text).filter(|_| is_matched).map(|first| Header { first, is_numbered })
}

/// The axis that a line such as `live cells (row, col)` names first, if it names both.
fn first_axis(text: &str) -> Option<Axis> {
    // Matrices count rows by i, but that letter is a word too.
    if tokens(text).eq(["i", "j"]) {
        return Some(Axis::Y);
    }
    match tokens(text).filter_map(axis).collect::<Vec<_>>()[..] {
        [first, second] if first != second => Some(first),
        _ => None,
    }
}

pub fn has_header(survey: &Survey) -> bool {
    header(survey).is_some()
}

pub fn read(input: &mut Input, draft: &mut Draft) -> Result<BitPlanes> {
    let survey = Survey::new(input.lines_ahead()?);
    let (marks, named) = (survey.marks, header(&survey));
    // A line with numbers, such as `5 rows, 8 columns`, tells a size and not an order.
    let notes = survey.above.iter().filter(|note| !note.text.contains(char::is_numeric));
    let first = notes.rev().find_map(|note| first_axis(note.text)).unwrap_or(Axis::X);
    let header = named.unwrap_or(Header { first, is_numbered: false });
    let (mut writer, mut first, mut count) = (RowWriter::at(0, 0), None, 0);
    // Whether the other cells would fit a board as large as the first pair says.
    let mut may_be_size = named.is_none();
    let (mut promised, mut last, mut negative_pairs) = (None, None, 0);
    let mut first_line = 0;
    let mut last_line = 0;
    for_each_row(input, draft, marks, |row, _, _| {
        if count == 0
            && promised.is_none()
            && let Ok(pairs @ 2..) = row.text.parse::<u64>()
        {
            promised = Some(pairs);
            return Ok(());
        }
        for text in row.text.split(CLOSING).filter(|text| tokens(text).next().is_some()) {
            let expected = || format!("expected x and y as whole numbers, found {}", quoted(text));
            let (x, y) = pair(text, header).ok_or_else(|| invalid(expected()))?;
            if count == 0 {
                first_line = row.number;
            }
            last_line = row.number;
            let &mut (width, height) = first.get_or_insert((x, y));
            may_be_size &= count == 0 || ((0..width).contains(&x) && (0..height).contains(&y));
            (last, count) = (Some((x, y)), count + 1);
            negative_pairs += u64::from(x.min(y) < 0);
            writer.move_to(x, y)?;
            writer.draw(1, 1)?;
        }
        Ok(())
    })?;
    if let Some(promised) = promised.filter(|&it| it != count) {
        return Err(invalid(format!("the list promises {promised} cells, and has {count}")));
    }
    if may_be_size && count > 1 {
        draft.guess(Warning::FirstPairIsCell, first_line);
    }
    if last == Some((-1, -1)) && negative_pairs == 1 && count > 1 {
        draft.guess(Warning::LastPairIsCell, last_line);
    }
    writer.finish()
}

fn pair(text: &str, header: Header) -> Option<(i64, i64)> {
    // `4,(3)` is how accountants write 4 and −3.
    if text.trim_start_matches(|c: char| !c.is_numeric()).contains(OPENING) {
        return None;
    }
    let parts = tokens(text).flat_map(|token| token.split(':')).filter(|part| !part.is_empty());
    let parts: Vec<_> = parts.skip(header.is_numbered.into()).take(5).collect();
    let (axis, first, second) = match parts[..] {
        [first, second] => (header.first, first, second),
        [name, first, other, second] => {
            (axis(name).filter(|&it| axis(other).is_some_and(|other| other != it))?, first, second)
        }
        _ => return None,
    };
    let (first, second) = (number(first)?, number(second)?);
    Some(if axis == Axis::X { (first, second) } else { (second, first) })
}
