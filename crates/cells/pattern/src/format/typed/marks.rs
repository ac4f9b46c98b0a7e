//! [`Marks`]: what `#` and dashes mean in one file, where they could be cells or decoration.

use super::layout::{is_size_or_header, numbers};
use super::legend::{is_alive, is_dead};
use super::lines::Line;
use super::words::{SEPARATORS, is_missing, is_punctuation, is_words};

/// What a line may be ruled with, under a title or around a table.
const RULINGS: [char; 4] = ['=', '~', '-', '_'];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind<'a> {
    /// Nothing, or only punctuation, as in an empty row of a spreadsheet.
    Blank,
    /// The text after a `!` or a `#`, or a ruled line.
    Comment(&'a str),
    /// A title, a header or a caption.
    Words,
    Cells,
}

#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// Whether `#` is a live cell, besides starting comments.
    hash_draws: bool,
    /// The lines up to this one are comments, with any border of `#` around them.
    banner: usize,
    /// Which of the [`RULINGS`] are not cells here.
    rules: [bool; 4],
    /// A line that could be a comment as well as a row.
    pub doubtful: Option<usize>,
}

impl Marks {
    pub fn new(lines: &[Line]) -> Self {
        let lines = lines.iter().filter(|it| !it.text.is_empty() && !it.text.starts_with('!'));
        let (marked, others): (Vec<&str>, Vec<&str>) =
            lines.clone().map(|line| line.text).partition(|text| text.starts_with('#'));
        let is_row = |text: &&str| !is_words(text) && !RULINGS.iter().any(|&it| is_ruled(text, it));
        let mut rows: Vec<_> = others.into_iter().filter(is_row).collect();
        // Above rows that all start with `#`, a size is the only other line, and is no row itself.
        let drawn = marked.iter().filter(|text| is_drawn(text));
        let is_below_size = lines.clone().next_back().is_some_and(|last| is_drawn(last.text));
        if is_below_size && drawn.map(|text| text.matches('#').count()).sum::<usize>() > 1 {
            rows.drain(..size_lines(&rows));
        }
        let has_dead =
            rows.iter().any(|row| row.contains(is_dead) || row.contains(char::is_numeric));
        let rules = RULINGS
            .map(|it| (has_dead || !is_dead(it)) && !rows.iter().any(|row| row.contains(it)));
        let hash_draws = rows.iter().any(|row| row.contains('#'))
            || marked.iter().any(|text| is_drawn(text) && text.contains('.'))
            || rows.iter().all(|row| row.chars().all(|c| is_dead(c) || is_punctuation(c)));
        let mut marks = Self { hash_draws, rules, ..Self::default() };

        let is_border = |line: &Line| line.text.chars().all(|c| c == '#');
        let is_text = |line: &Line| line.text.starts_with('#') && !marks.could_be_row(line.text);
        let top: Vec<_> = lines.take_while(|line| is_border(line) || is_text(line)).collect();
        if let Some(last) = top.iter().rposition(|line| is_text(line)) {
            let place = (top[last].number + 1, top[last].indentation);
            let below = top.get(last + 1).filter(|line| (line.number, line.indentation) == place);
            let closing = below.filter(|line| line.text == top[0].text);
            let lone = below.filter(|line| line.text == "#" && closing.is_none() && hash_draws);
            marks.banner = closing.unwrap_or(&top[last]).number;
            marks.doubtful = lone.map(|line| line.number);
        }
        marks
    }

    fn is_rule(&self, text: &str) -> bool {
        RULINGS.into_iter().zip(self.rules).any(|(mark, rules)| rules && is_ruled(text, mark))
    }

    /// Whether a line that starts with `#` is cells, if that character draws them.
    fn could_be_row(&self, text: &str) -> bool {
        is_drawn(text) && !self.is_rule(text.trim_matches('#'))
    }

    pub fn kind<'a>(&self, line: Line<'a>) -> Kind<'a> {
        let text = line.text;
        let is_row = || {
            (self.hash_draws && line.number > self.banner && self.could_be_row(text))
                || text.split_once(SEPARATORS).is_some_and(|(field, _)| is_missing(field))
        };
        match text.strip_prefix('!').or(text.strip_prefix('#').filter(|_| !is_row())) {
            Some(text) => Kind::Comment(text.strip_prefix([' ', '\u{a0}']).unwrap_or(text)),
            None if self.is_rule(text) => Kind::Comment(text),
            None if text.chars().all(|c| is_punctuation(c) && c != '=') => Kind::Blank,
            None if is_words(text) => Kind::Words,
            None => Kind::Cells,
        }
    }
}

/// How many of the first `rows` give a size: one line with both sides, or a line for each.
fn size_lines(rows: &[&str]) -> usize {
    let is_side = |row: &&&str| numbers(row).is_some_and(|numbers| numbers.len() == 1);
    match rows.first() {
        Some(first) if is_size_or_header(first) => {
            rows.iter().take(2).take_while(is_side).count().max(1)
        }
        _ => 0,
    }
}

/// Whether a line is such as `-----`, `+---+` or `|---|:--|`.
fn is_ruled(text: &str, mark: char) -> bool {
    text.chars().all(|c| c == mark || "+|: ".contains(c))
        && text.contains(&mark.to_string().repeat(3))
}

pub fn is_in_pictures(c: char) -> bool {
    is_alive(c) || is_dead(c) || c == '0' || is_punctuation(c)
}

fn is_drawn(text: &str) -> bool {
    text.chars().all(is_in_pictures)
}
