//! A list of live cells, as pairs of numbers with any punctuation: `1 0`, `(2, 1)` or `x=0; y=2`.

use super::lines::{CLOSING, OPENING, SEPARATORS, Survey, for_each_row, tokens};
use crate::error::{invalid, quoted};
use crate::format::draft::Draft;
use crate::format::input::Input;
use crate::format::pen::Pen;
use crate::tree::Tree;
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
        "x" | "c" | "col" | "column" => Some(Axis::X),
        "y" | "r" | "row" => Some(Axis::Y),
        _ => None,
    })
}

/// A whole number, as a spreadsheet or NumPy may write it.
fn number(token: &str) -> Option<i64> {
    let token = token.replace('−', "-");
    let is_exact = |value: &f64| value.fract() == 0.0 && value.abs() < 1e15;
    token.parse().ok().or_else(|| Some(token.parse().ok().filter(is_exact)? as i64))
}

/// The header, if it names both axes and has a name for each field of the first row.
fn header(survey: &Survey) -> Option<Header> {
    let text = survey.header?.text.trim_start_matches(['#', '!']);
    let is_numbered = text.trim_start_matches('"').starts_with(SEPARATORS);
    let row = || survey.rows.iter().take(1).flat_map(|row| tokens(row.text));
    let is_matched = tokens(text).count() + usize::from(is_numbered) == row().count()
        && row().filter_map(number).count() >= 2;
    match tokens(text).filter_map(axis).collect::<Vec<_>>()[..] {
        [first, second] if first != second && is_matched => Some(Header { first, is_numbered }),
        _ => None,
    }
}

pub fn has_header(survey: &Survey) -> bool {
    header(survey).is_some()
}

pub fn read(input: &mut Input, draft: &mut Draft) -> Result<Tree> {
    let survey = Survey::new(input.lines_ahead()?);
    let (hashes, named) = (survey.hashes, header(&survey));
    let header = named.unwrap_or(Header { first: Axis::X, is_numbered: false });
    let (mut pen, mut first, mut count) = (Pen::at(0, 0), None, 0);
    // Whether the other cells would fit a board as large as the first pair says.
    let mut may_be_size = named.is_none();
    for_each_row(input, draft, hashes, |row, _, _| {
        for text in row.text.split(CLOSING).filter(|text| tokens(text).next().is_some()) {
            let expected = || format!("expected x and y as whole numbers, found {}", quoted(text));
            let (x, y) = pair(text, header).ok_or_else(|| invalid(expected()))?;
            let &mut (width, height) = first.get_or_insert((x, y));
            may_be_size &= count == 0 || ((0..width).contains(&x) && (0..height).contains(&y));
            count += 1;
            pen.move_to(x, y)?;
            pen.draw(1, 1)?;
        }
        Ok(())
    })?;
    if may_be_size && count > 1 {
        draft.warn(Warning::FirstPairIsCell);
    }
    pen.finish()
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
