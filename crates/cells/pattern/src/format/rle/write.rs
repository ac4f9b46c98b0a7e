//! Writing RLE as Golly does, with the position and generation in a `#CXRLE` line.

use std::io::Write;

use lifeleap_rule::carried_text;
use num_traits::Zero;

use crate::format::notes;
use crate::format::rows::{SpelledRect, extent};
use crate::{Pattern, Result};

/// The most characters in a line of runs, by the format's convention.
const LINE: usize = 70;

pub(in crate::format) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<()> {
    let (rect, rule, generation) = (extent(pattern), pattern.rule(), pattern.generation());
    let spelled = SpelledRect::new(pattern, &rect)?;
    let is_placed = !rect.x_min.is_zero() || !rect.y_min.is_zero() || rule.board().is_some();
    if !generation.is_zero() {
        writeln!(out, "#CXRLE Pos={},{} Gen={generation}", rect.x_min, rect.y_min)?;
    } else if is_placed {
        writeln!(out, "#CXRLE Pos={},{}", rect.x_min, rect.y_min)?;
    }
    notes::write_tagged(pattern, out)?;
    let spelling = notes::spell_rule(&rule, out)?;
    writeln!(out, "x = {}, y = {}, rule = {spelling}", spelled.width, spelled.height)?;

    let mut lines = Lines { out, line: Vec::new() };
    let (mut x, mut y) = (0, 0);
    let has_letters = rule.states() > 2 || !pattern.tree().bits().is_empty();
    spelled.for_each_state_run(|run, state| {
        if run.y > y {
            lines.push(run.y - y, *b"$")?;
            (x, y) = (0, run.y);
        }
        if run.x > x {
            lines.push(run.x - x, if has_letters { *b"." } else { *b"b" })?;
        }
        x = run.x + run.length;
        // From state 25 on, a letter from `p` to `y` stands for so many twenty-fours.
        match ((state - 1) / 24, b'A' + (state - 1) % 24) {
            _ if !has_letters => lines.push(run.length, *b"o"),
            (0, letter) => lines.push(run.length, [letter]),
            (high, letter) => lines.push(run.length, [b'o' + high, letter]),
        }
    })?;
    lines.push(1, *b"!")?;
    lines.end_line(lines.line.len())?;
    Ok(out.write_all(carried_text(&rule).unwrap_or_default().as_bytes())?)
}

/// Wraps runs into lines, without splitting one.
struct Lines<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl Lines<'_> {
    #[inline]
    fn push<const N: usize>(&mut self, count: u64, tag: [u8; N]) -> Result<()> {
        let start = self.line.len();
        if count < 10 {
            // Whether a count is 1 is a coin toss in a soup, so no branch depends on it.
            self.line.push(b'0' + count as u8);
            self.line.truncate(start + usize::from(count > 1));
        } else {
            self.line.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
        }
        self.line.extend(tag);
        if self.line.len() > LINE { self.end_line(start) } else { Ok(()) }
    }

    fn end_line(&mut self, length: usize) -> Result<()> {
        self.line.insert(length, b'\n');
        self.out.write_all(&self.line[..=length])?;
        self.line.drain(..=length);
        Ok(())
    }
}
