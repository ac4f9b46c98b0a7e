//! The runs of an RLE file, decoded as they stream past.
//!
//! In a soup no processor can guess whether a digit, a `b` or an `o` comes next. But while counts
//! have one digit, what a byte adds to the row follows from itself and the byte before. So eight
//! bytes at a time go through a table with no branch, and only a group that holds something else
//! is decoded again byte by byte.

use lifeleap_rule::check_state;

use crate::Result;
use crate::format::row_writer::RowWriter;
use crate::format::text::{Count, unexpected};

/// Eight bytes hold at most four runs of nine cells, which fit a word.
const GROUP: usize = 8;

/// A byte's class: a digit from 1 to 9 is its own, and these are the others.
const LINE_END: u8 = 0;
const DEAD: u8 = 10;
const ALIVE: u8 = 11;
const OTHER: u8 = 12;

const CLASSES: [u8; 256] = {
    let mut classes = [OTHER; 256];
    let mut digit = 1;
    while digit <= 9 {
        classes[(b'0' + digit) as usize] = digit;
        digit += 1;
    }
    classes[b'\n' as usize] = LINE_END;
    classes[b'b' as usize] = DEAD;
    classes[b'o' as usize] = ALIVE;
    classes
};

/// A length that no group reaches, for a byte that the table cannot decode.
const UNUSUAL: u16 = 64;

/// The `(bits, length)` that a byte of this class adds after one of the class `before`.
const fn stroke(before: u8, class: u8) -> (u16, u16) {
    let is_counted = matches!(before, 1..=9);
    let length = if is_counted { before as u16 } else { 1 };
    match class {
        DEAD => (0, length),
        ALIVE => ((1 << length) - 1, length),
        LINE_END | 1..=9 if !is_counted => (0, 0),
        _ => (0, UNUSUAL),
    }
}

/// What two bytes add, at the class before them and their own two as hexadecimal digits.
static STROKES: [(u16, u16); 4096] = {
    let mut strokes = [(0, UNUSUAL); 4096];
    let mut index = 0;
    while index < 4096 {
        let [before, first, second] = [(index >> 8) as u8, index as u8 >> 4, index as u8 & 15];
        let (first, second) = (stroke(before, first), stroke(first, second));
        strokes[index] = (first.0 | second.0.wrapping_shl(first.1 as u32), first.1 + second.1);
        index += 1;
    }
    strokes
};

/// What the bytes so far have begun, besides a count.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Runs,
    /// A letter from `p` to `y`: a live cell, or the start of a high state.
    Prefix(u8),
    /// A blank that takes several bytes in UTF-8, of which these are still to come.
    Blank(&'static [u8]),
    Comment,
    /// The `!` has been read.
    End,
}

pub(super) struct Runs {
    pub writer: RowWriter,
    states: u16,
    count: Count,
    within: Within,
    at_line_start: bool,
}

impl Runs {
    pub fn new(writer: RowWriter, states: u16) -> Self {
        Self { writer, states, count: Count::default(), within: Within::Runs, at_line_start: true }
    }

    pub fn has_ended(&self) -> bool {
        self.within == Within::End
    }

    /// Decodes `bytes`, and leaves in it what follows the `!` or a faulty byte.
    pub fn feed(&mut self, bytes: &mut &[u8]) -> Result<()> {
        while !bytes.is_empty() && !self.has_ended() {
            if let (Within::Runs, None | Some(1..=9)) = (self.within, self.count.0) {
                self.groups(bytes)?;
            }
            for &byte in bytes.iter().take(GROUP) {
                *bytes = &bytes[1..];
                self.byte(byte)?;
                if self.has_ended() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Decodes whole groups, up to the first that is unusual.
    fn groups(&mut self, bytes: &mut &[u8]) -> Result<()> {
        let (mut last, mut rest) = (self.count.0.map_or(OTHER, |digit| digit as u8), *bytes);
        // Cells wait here until there are enough to be worth the writer's while.
        let (mut waiting, mut count) = (0, 0);
        while let Some((group, after)) = rest.split_first_chunk::<GROUP>() {
            let (mut bits, mut length, mut before) = (0, 0, last);
            for pair in group.as_chunks::<2>().0 {
                let [first, second] = pair.map(|byte| CLASSES[usize::from(byte)]);
                let index = usize::from(before) << 8 | usize::from(first << 4 | second);
                let stroke = STROKES[index % STROKES.len()];
                bits |= u64::from(stroke.0).wrapping_shl(length);
                length += u32::from(stroke.1);
                before = second;
            }
            if count + length >= UNUSUAL.into() {
                if length >= UNUSUAL.into() {
                    break;
                }
                self.writer.draw(std::mem::take(&mut waiting), std::mem::take(&mut count))?;
            }
            waiting |= bits << count;
            count += length;
            (last, rest) = (before, after);
        }
        self.writer.draw(waiting, count)?;
        if rest.len() < bytes.len() {
            self.count.0 = matches!(last, 1..=9).then_some(last.into());
            self.at_line_start = last == LINE_END;
            *bytes = rest;
        }
        Ok(())
    }

    #[inline]
    fn byte(&mut self, byte: u8) -> Result<()> {
        if self.within != Within::Runs && self.continues(byte)? {
            return Ok(());
        }
        match byte {
            b'0'..=b'9' => self.count.push(byte)?,
            b'b' | b'.' | b'o' => self.run(byte == b'o')?,
            b'A'..=b'X' => self.run_of_state(u64::from(byte - b'A') + 1)?,
            b'p'..=b'y' => self.within = Within::Prefix(byte),
            b'$' => self.writer.down(self.count.take()?)?,
            b'!' => self.within = Within::End,
            b'#' if self.at_line_start => self.within = Within::Comment,
            b'\n' => self.at_line_start = true,
            b'>' if self.at_line_start => return Ok(()),
            b' ' | b'\t' => {}
            0xc2 => self.within = Within::Blank(&"\u{a0}".as_bytes()[1..]),
            0xe2 => self.within = Within::Blank(&"\u{200b}".as_bytes()[1..]),
            _ => return Err(unexpected(byte, "the runs of cells")),
        }
        self.at_line_start &= !byte.is_ascii_graphic();
        Ok(())
    }

    /// Whether `byte` belongs to what the bytes before it began.
    #[cold]
    fn continues(&mut self, byte: u8) -> Result<bool> {
        match std::mem::replace(&mut self.within, Within::Runs) {
            Within::Prefix(prefix) if matches!(byte, b'A'..=b'X') => {
                let state = 24 * u64::from(prefix - b'o') + u64::from(byte - b'A') + 1;
                self.run_of_state(state)?;
            }
            Within::Prefix(_) => return self.run(true).map(|()| false),
            Within::Blank([next, rest @ ..]) if byte == *next => self.within = Within::Blank(rest),
            Within::Blank([_, ..]) => return Err(unexpected(byte, "the runs of cells")),
            Within::Comment if byte != b'\n' => self.within = Within::Comment,
            _ => return Ok(false),
        }
        Ok(true)
    }

    #[inline]
    fn run_of_state(&mut self, state: u64) -> Result<()> {
        self.writer.run_of_state(self.count.take()?, check_state(state, self.states)?)
    }

    #[inline]
    fn run(&mut self, alive: bool) -> Result<()> {
        self.writer.run(self.count.take()?, alive)
    }
}
