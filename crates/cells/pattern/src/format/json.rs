//! A JSON matrix of 0 and 1, which stands for a board of that size with dead edges.
//!
//! The text is streamed into the writer, since a parsed matrix would take hundreds of bits a cell.

use std::io::Write;

use lifeleap_errors::{invalid, quoted};
use lifeleap_text::Input;
use lifeleap_tree::BitPlanes;

use super::draft::Draft;
use super::text::{tidy, unexpected};
use crate::matrix::Matrix;
use crate::{Pattern, Result, matrix};

/// No spelling of a cell is longer, and a longer word is shown only this far.
const LONGEST_WORD: usize = 16;

#[derive(Default)]
struct Parser {
    matrix: Matrix,
    /// The brackets that are open: 1 between rows, and 2 within one.
    depth: u8,
    /// Whether a cell, a row or the whole matrix has ended since the last comma.
    after_value: bool,
    word: Vec<u8>,
}

pub(super) fn read(input: &mut Input, draft: &mut Draft) -> Result<BitPlanes> {
    // A block of code may stand around the matrix.
    while let Some(first) = input.ahead()?.split_inclusive('\n').next() {
        let start = tidy(first);
        let margin = if start.is_empty() { first.len() } else { first.find(start).unwrap_or(0) };
        let is_matrix = !start.is_empty();
        input.take(margin);
        if is_matrix {
            break;
        }
    }
    let mut parser = Parser::default();
    input.stream(|bytes| {
        while !parser.has_ended()
            && let Some(&byte) = bytes.split_off_first()
        {
            parser.byte(byte)?;
        }
        Ok(!parser.has_ended())
    })?;
    while let Some(line) = input.line()? {
        tidy(line).bytes().try_for_each(|byte| parser.byte(byte))?;
    }
    if parser.depth > 0 || !parser.word.is_empty() {
        return Err(invalid("the matrix ends before its last ']'"));
    }
    let pattern = parser.matrix.finish()?;
    draft.rule = pattern.rule();
    Ok(pattern.tree().clone())
}

/// Whether `start` is a matrix as far as it goes.
pub(super) fn fits(start: &str) -> bool {
    let mut parser = Parser::default();
    start.split('\n').flat_map(|line| tidy(line).bytes()).all(|byte| parser.byte(byte).is_ok())
}

impl Parser {
    fn has_ended(&self) -> bool {
        self.depth == 0 && self.after_value
    }

    fn byte(&mut self, byte: u8) -> Result<()> {
        let is_in_word = byte.is_ascii_alphanumeric() || b".-+\"".contains(&byte);
        if is_in_word && self.depth == 2 && !self.after_value && self.word.len() < LONGEST_WORD {
            self.word.push(byte.to_ascii_lowercase());
            return Ok(());
        }
        if !self.word.is_empty() {
            self.end_word()?;
        }
        match (byte, self.depth, self.after_value) {
            (b'[', 0 | 1, false) => self.depth += 1,
            (b',', 1 | 2, true) => self.after_value = false,
            (b']', 1, _) => (self.depth, self.after_value) = (0, true),
            (b']', 2, _) => {
                self.matrix.end_row()?;
                (self.depth, self.after_value) = (1, true);
            }
            (b' ' | b'\t' | b'\n' | 0xc2 | 0xa0, ..) => {}
            _ => return Err(unexpected(byte, "a JSON matrix, such as [[0,1],[1,0]]")),
        }
        Ok(())
    }

    fn end_word(&mut self) -> Result<()> {
        let alive = match &self.word[..] {
            b"0" | b"0.0" | b"false" => false,
            b"1" | b"1.0" | b"true" => true,
            word => is_one(&String::from_utf8_lossy(word))?,
        };
        self.word.clear();
        self.after_value = true;
        self.matrix.push(alive)
    }
}

/// Reads a cell that is some other spelling of a number, such as `1.00` or `0e+00`.
fn is_one(word: &str) -> Result<bool> {
    match word.parse::<f64>() {
        Ok(0.0) => Ok(false),
        Ok(1.0) => Ok(true),
        _ => Err(matrix::not_a_cell(quoted(word))),
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<()> {
    let mut opening = "[[";
    matrix::for_each_line(pattern, |line| {
        out.write_all(std::mem::replace(&mut opening, "],\n [").as_bytes())?;
        Ok(out.write_all(line)?)
    })?;
    Ok(out.write_all(b"]]\n")?)
}
