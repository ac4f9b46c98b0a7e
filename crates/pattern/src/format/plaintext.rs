//! Plaintext (.cells): a picture with one character to a cell, from (0, 0). dblife adds counts.
//!
//! ```text
//! !Name: Glider
//! .O.
//! ..O
//! OOO
//! ```

use std::io::Write;

use super::draft::Draft;
use super::input::Input;
use super::notes;
use super::pen::Pen;
use super::rows::{Frame, extent};
use super::text::{self, decode, tidy};
use crate::error::invalid;
use crate::tree::Tree;
use crate::{Pattern, Result};

const ALIVE: [char; 5] = ['O', '*', 'o', 'X', '#'];

pub(super) fn looks_like_row(line: &str) -> bool {
    let is_cell = |c: char| c == '.' || ALIVE.contains(&c);
    line.contains(is_cell) && line.chars().all(|c| is_cell(c) || c.is_ascii_digit() || c == ' ')
}

/// The text of a comment line. `#` starts one too, unless the line is a row drawn with it.
fn comment(line: &str) -> Option<&str> {
    let is_drawn = || line.chars().all(|c| matches!(c, '#' | '.' | ' '));
    let text = line.strip_prefix('!').or(line.strip_prefix('#').filter(|_| !is_drawn()))?;
    Some(text.strip_prefix([' ', '\u{a0}']).unwrap_or(text))
}

fn indentation(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).count()
}

/// In a picture with no dots, blanks are the dead cells: all but this many, which indent each row.
fn margin(start: &[u8]) -> Option<usize> {
    let mut margin = usize::MAX;
    for line in start.split(|&byte| byte == b'\n').map(decode) {
        match tidy(&line) {
            row if row.is_empty() || comment(row).is_some() => {}
            row if row.contains('.') => return None,
            _ => margin = margin.min(indentation(&line)),
        }
    }
    (margin < usize::MAX).then_some(margin)
}

pub(super) fn read(input: &mut Input, draft: &mut Draft) -> Result<Tree> {
    let margin = margin(input.ahead()?);
    let mut pen = Pen::at(0, 0);
    let (mut has_begun, mut has_rows) = (false, false);
    while let Some(line) = input.line()? {
        let line = decode(line);
        let row = tidy(&line);
        has_begun |= !row.is_empty();
        has_rows |= !row.is_empty() && comment(row).is_none();
        if let Some(comment) = comment(row) {
            draft.name_or_comment(comment)?;
        } else if has_begun {
            let blanks = margin.map_or(0, |margin| indentation(&line).saturating_sub(margin));
            (0..blanks).try_for_each(|_| pen.draw(0, 1))?;
            draw_row(&mut pen, row, margin.is_some())?;
        }
    }
    if has_rows { pen.finish() } else { Err(invalid("the file has no cells")) }
}

/// Draws one row, and goes to the start of the next.
pub(super) fn draw_row(pen: &mut Pen, row: &str, blanks_are_dead: bool) -> Result<()> {
    let mut count = text::Count::default();
    for character in row.chars() {
        match character {
            '0'..='9' => count.push(character as u8)?,
            '.' => pen.run(count.take()?, false)?,
            ' ' | '\u{a0}' if blanks_are_dead => pen.run(count.take()?, false)?,
            _ if ALIVE.contains(&character) => pen.run(count.take()?, true)?,
            // dblife's offset, such as `5k10h@`, which Golly passes over.
            'h' | 'k' | '@' if row.contains('@') => count = text::Count::default(),
            _ => return Err(invalid(format!("unexpected {character:?} in a row of cells"))),
        }
    }
    if count.0.is_some() {
        return Err(invalid("the row ends with a count"));
    }
    pen.down(1)
}

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<()> {
    let grid = Frame::new(pattern, &extent(pattern))?.into_grid()?;
    notes::write_named(pattern, out, "!")?;
    grid.for_each_row(*b".O", |row| {
        out.write_all(row)?;
        Ok(out.write_all(b"\n")?)
    })
}
