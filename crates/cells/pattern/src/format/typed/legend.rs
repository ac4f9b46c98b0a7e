//! [`Legend`]: which characters of a picture or a grid are live cells, and which dead ones.

use std::collections::BTreeMap;

use lifeleap_errors::{invalid, quoted};

use crate::format::row_writer::RowWriter;
use crate::format::text::Count;
use crate::{Error, Result, matrix};

/// The live cells of .cells and dblife files, which may be mixed where dots are the dead ones.
const LETTERS: [char; 4] = ['O', 'o', '*', 'X'];

/// Whether `c` is dead in any picture. `0`, `b` and a blank are dead only if there is no such one.
pub fn is_dead(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '·' | '□' | '◻' | '░' | '○')
}

/// Whether `c` is alive even in a picture that has no dead cells to tell it from.
pub fn is_alive(c: char) -> bool {
    LETTERS.contains(&c) || matches!(c, '#' | 'x' | '@' | '■' | '◼' | '█' | '●')
}

/// The character that a field stands for: `1` for `1.0` or `TRUE`, and a blank for an empty one.
pub fn symbol(field: &str) -> Option<char> {
    let mut characters = field.chars();
    let first = characters.next().unwrap_or(' ');
    if characters.next().is_none() {
        return Some(first);
    }
    // `01` and `000` are more likely several cells than one number.
    let number =
        field.contains(['.', ',', 'e', 'E']).then(|| field.replace(',', ".").parse::<f64>().ok());
    match (number.flatten(), field.to_ascii_lowercase().as_str()) {
        (Some(0.0), _) | (_, "false") => Some('0'),
        (Some(1.0), _) | (_, "true") => Some('1'),
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Counts {
    None,
    /// Only as dblife writes them, so that a picture with digits in it is not taken for dblife.
    Strict,
    Any,
}

#[derive(Clone, Copy)]
pub struct Legend {
    /// It is a blank if the picture shows no other.
    pub dead: char,
    pub alive: char,
    /// Whether `#` may be mixed with the other letters.
    is_plaintext: bool,
    counts: Counts,
}

impl Legend {
    /// The legend of Life 1.05.
    pub const DOTS: Self =
        Self { dead: '.', alive: '*', is_plaintext: true, counts: Counts::Strict };

    /// The legend that best fits `symbols`. The digits of a `solid` picture, one with no
    /// separators, may be counts.
    pub fn new(symbols: impl Iterator<Item = char>, is_solid: bool, is_plaintext: bool) -> Self {
        let mut seen = BTreeMap::<char, usize>::new();
        symbols.for_each(|symbol| *seen.entry(symbol).or_default() += 1);
        let commonest = |among: &dyn Fn(char) -> bool| {
            seen.iter().filter(|it| among(*it.0)).max_by_key(|it| it.1).map(|it| *it.0)
        };
        let letter = commonest(&is_alive);
        let has_counts = is_solid && letter.is_some() && commonest(&is_count).is_some();
        let dead = (commonest(&is_dead))
            .or(commonest(&|c| c == '0' && !has_counts))
            .or(commonest(&|c| c == 'b' && letter == Some('o')))
            .unwrap_or(if seen.is_empty() { '.' } else { ' ' });
        let could_live = |c: char| {
            let is_mark = "23456789,;|>$!\"'[](){}\u{fffd}".contains(c) || c.is_control();
            let stands_out = dead != ' ' || seen.contains_key(&' ') || c == '1';
            c != dead && stands_out && !is_mark && !is_dead(c) && !c.is_whitespace()
        };
        let alive = (commonest(&|c| c == '1' && dead == '0').or(letter))
            .or(commonest(&could_live))
            .unwrap_or(if dead == '0' { '1' } else { 'O' });
        let counts = match is_solid && is_alive(alive) && matches!(dead, '.' | ' ') {
            true if is_plaintext => Counts::Any,
            true => Counts::Strict,
            false => Counts::None,
        };
        Self { dead, alive, is_plaintext, counts }
    }

    #[inline]
    pub fn is_alive(&self, symbol: char) -> Result<bool> {
        let is_letter = |c: char| LETTERS.contains(&c) || (c == '#' && self.is_plaintext);
        let may_mix = self.dead == '.' || self.is_plaintext;
        // The start of a long file may have had no dead cell.
        let usual = if self.alive == '1' { '0' } else { '.' };
        if symbol == self.dead || (self.dead == ' ' && [usual, '\u{a0}'].contains(&symbol)) {
            Ok(false)
        } else if symbol == self.alive || (may_mix && is_letter(symbol) && is_letter(self.alive)) {
            Ok(true)
        } else if is_alive(symbol) && is_alive(self.alive) {
            let pair = format!("{symbol:?} and {:?} both look like live cells", self.alive);
            let lack = if self.dead == ' ' { ", and nothing like a dead one" } else { "" };
            Err(invalid(format!("{pair}{lack}; draw dead cells as '.' and live ones as 'O'")))
        } else {
            Err(self.not_a_cell(symbol.encode_utf8(&mut [0; 4])))
        }
    }

    pub fn not_a_cell(&self, field: &str) -> Error {
        match field.parse::<char>() {
            _ if self.dead == '0' && self.alive == '1' => matrix::not_a_cell(quoted(field)),
            Ok(symbol) => invalid(format!("unexpected {symbol:?} in a row of cells")),
            Err(_) => invalid(format!("unexpected {} in a row of cells", quoted(field))),
        }
    }

    /// Draws a row that has no separators, and goes to the start of the next.
    pub fn draw_row(&self, writer: &mut RowWriter, row: &str) -> Result<()> {
        // Most rows have just the two characters, and in a soup no branch on them can be guessed.
        if let [Ok(dead @ ..0x80), Ok(alive @ ..0x80)] = [self.dead, self.alive].map(u8::try_from)
            && row.bytes().fold(true, |all, byte| all & ((byte == dead) | (byte == alive)))
        {
            for cells in row.as_bytes().chunks(64) {
                let bits = cells.iter().rfold(0, |bits, &it| bits << 1 | u64::from(it == alive));
                writer.draw(bits, cells.len() as u32)?;
            }
            return writer.down(1);
        }
        let (mut count, mut last) = (Count::default(), None);
        for symbol in row.chars() {
            if symbol.is_ascii_digit() && self.counts != Counts::None {
                count.push(symbol as u8)?;
                continue;
            }
            let alive = self.is_alive(symbol)?;
            if let Some(digits) = count.0.filter(|_| self.counts == Counts::Strict)
                && (digits < 2 || last == Some(alive))
            {
                return Err(self.not_a_cell(&digits.to_string()));
            }
            writer.run(count.take()?, alive)?;
            last = Some(alive);
        }
        count.0.map_or_else(|| writer.down(1), |digits| Err(self.not_a_cell(&digits.to_string())))
    }
}

fn is_count(c: char) -> bool {
    matches!(c, '1'..='9')
}
