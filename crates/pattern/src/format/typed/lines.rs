//! Telling the lines that hold cells from the comments, titles and headers around them.

use super::TWO_COLUMNS;
use super::legend::{is_alive, is_dead};
use crate::Result;
use crate::error::{invalid, quoted};
use crate::format::draft::Draft;
use crate::format::input::Input;
use crate::format::text::tidy;

/// What may stand between the cells of a row, besides blanks.
pub const SEPARATORS: [char; 4] = [';', '|', ',', '\t'];

pub const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
pub const OPENING: [char; 3] = ['[', '(', '{'];
pub const CLOSING: [char; 3] = [']', ')', '}'];

#[derive(Clone, Copy, PartialEq)]
enum Kind<'a> {
    /// Nothing, or only punctuation, as in an empty row of a spreadsheet.
    Blank,
    /// The text after a `!` or a `#`.
    Comment(&'a str),
    /// A title, a header or a caption.
    Words,
    Cells,
}

/// A line, with what [`tidy`] leaves of it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// The characters that were in front of the text.
    pub indentation: usize,
}

impl<'a> Line<'a> {
    fn new(number: usize, whole: &'a str) -> Self {
        let text = tidy(whole);
        let indentation = whole.find(text).map_or(0, |at| whole[..at].chars().count());
        Self { number, text: without_offset(text), indentation }
    }
}

/// A row without dblife's offset, such as `5k10h@!`, which Golly passes over.
fn without_offset(row: &str) -> &str {
    let is_offset = |text: &str| {
        text.ends_with(['h', 'j', 'k', 'l']) && text.chars().all(|c| "-0123456789hjkl".contains(c))
    };
    match row.split_once('@') {
        Some((offset, "" | "!")) if is_offset(offset) => ".",
        Some((offset, rest)) if is_offset(offset) => rest,
        _ => row,
    }
}

fn is_punctuation(c: char) -> bool {
    let marks = [&SEPARATORS[..], &QUOTES, &OPENING, &CLOSING, &['=']];
    c.is_whitespace() || marks.iter().any(|marks| marks.contains(&c))
}

/// The words and numbers of a line.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_punctuation).filter(|token| !token.is_empty())
}

fn is_truth(token: &str) -> bool {
    ["true", "false"].iter().any(|word| token.eq_ignore_ascii_case(word))
}

/// Whether `token` is what a spreadsheet or a data frame writes in place of a number.
fn is_missing(token: &str) -> bool {
    let words =
        ["na", "n/a", "nan", "inf", "infinity", "null", "none", "#n/a", "#div/0!", "#name?"];
    let is_error = token.starts_with('#') && token.ends_with('!') && token.len() > 2;
    words.iter().any(|word| token.eq_ignore_ascii_case(word))
        || (is_error && token == token.to_uppercase())
}

/// Whether a line is words. One that may be a damaged row is not, so that it gets an error.
fn is_words(text: &str) -> bool {
    let is_value = |token: &str| {
        let is_number = token.parse::<f64>().is_ok() && token.contains(char::is_numeric);
        is_truth(token)
            || is_missing(token)
            || is_number
            || token.chars().all(|c| is_dead(c) || is_alive(c))
    };
    let is_letter = |c: &char| c.is_alphabetic() && !is_alive(*c) && *c != 'b';
    if text.bytes().fold(true, |all, byte| all & (byte < b'A' || byte == b'O')) {
        return false;
    }
    let tokens: Vec<_> = tokens(text).collect();
    let (values, words): (Vec<&str>, Vec<&str>) = tokens.iter().partition(|token| is_value(token));
    let mut letters = words.iter().flat_map(|word| word.chars()).filter(is_letter);
    let Some(first_letter) = letters.next() else { return false };
    if tokens.len() > 1 && tokens.iter().all(|token| token.starts_with(char::is_alphabetic)) {
        return words.len() > values.len() || tokens.iter().all(|token| token.len() == 1);
    }
    // `--- Generation 0 ---` is a title with a frame, but `.O. head` and `Board: .O.` are rows.
    let (first, last) = (tokens[0], tokens[tokens.len() - 1]);
    let is_framed = tokens.len() > 2 && first == last && first.parse::<f64>().is_err();
    let is_drawn = |token: &&str| token.contains(is_dead) && token.contains(is_alive);
    let opens_list = text.matches(OPENING).count() > text.matches(CLOSING).count();
    letters.any(|letter| letter != first_letter)
        && (values.is_empty() || first.chars().count() > 2 || is_framed)
        && (is_framed || (!is_value(first) && values.len() <= words.len()))
        && (values.is_empty() || text.contains([' ', '=']))
        && !values.iter().any(is_drawn)
        && (!opens_list || text.ends_with(OPENING))
}

/// How a file uses `#`, which may start comments, draw live cells, or both.
#[derive(Clone, Copy, Default)]
pub struct Hashes {
    draw: bool,
    /// The lines up to this one are comments, with any border of `#` around them.
    banner: usize,
    /// This line is a lone `#` that could be an empty comment as well as a row.
    doubtful: Option<usize>,
}

impl Hashes {
    fn new(lines: &[Line]) -> Self {
        let lines =
            lines.iter().filter(|line| !line.text.is_empty() && !line.text.starts_with('!'));
        let (marked, others): (Vec<&Line>, Vec<&Line>) =
            lines.clone().partition(|line| line.text.starts_with('#'));
        let mut rows = others.iter().map(|line| line.text).filter(|text| !is_words(text));
        let draw = rows.clone().any(|row| row.contains('#'))
            || marked.iter().any(|line| is_drawn(line.text) && line.text.contains('.'))
            || rows.all(|row| row.chars().all(|c| is_dead(c) || is_punctuation(c)));

        let is_border = |line: &Line| line.text.chars().all(|c| c == '#');
        let is_text = |line: &Line| line.text.starts_with('#') && !is_drawn(line.text);
        let top: Vec<_> = lines.take_while(|line| is_border(line) || is_text(line)).collect();
        let Some(last) = top.iter().rposition(|line| is_text(line)) else {
            return Self { draw, ..Self::default() };
        };
        let place = (top[last].number + 1, top[last].indentation);
        let below = top.get(last + 1).filter(|line| (line.number, line.indentation) == place);
        let closing = below.filter(|line| line.text == top[0].text);
        let lone = below.filter(|line| line.text == "#" && closing.is_none() && draw);
        let banner = closing.unwrap_or(&top[last]).number;
        Self { draw, banner, doubtful: lone.map(|line| line.number) }
    }

    fn kind<'a>(&self, line: Line<'a>) -> Kind<'a> {
        let is_row = (self.draw && line.number > self.banner && is_drawn(line.text))
            || line.text.split_once(SEPARATORS).is_some_and(|(field, _)| is_missing(field));
        match line.text.strip_prefix('!').or(line.text.strip_prefix('#').filter(|_| !is_row)) {
            Some(text) => Kind::Comment(text.strip_prefix([' ', '\u{a0}']).unwrap_or(text)),
            None if line.text.chars().all(|c| is_punctuation(c) && c != '=') => Kind::Blank,
            None if is_words(line.text) => Kind::Words,
            None => Kind::Cells,
        }
    }
}

fn is_in_pictures(c: char) -> bool {
    is_alive(c) || is_dead(c) || c == '0' || is_punctuation(c)
}

fn is_drawn(text: &str) -> bool {
    text.chars().all(is_in_pictures)
}

/// The start of a file, sorted into its kinds of line.
pub struct Survey<'a> {
    /// Whether it starts with a `!` comment, as .cells and dblife files do.
    pub is_plaintext: bool,
    pub hashes: Hashes,
    /// The last comment or words above the cells.
    pub header: Option<Line<'a>>,
    pub rows: Vec<Line<'a>>,
    words: Vec<Line<'a>>,
}

impl<'a> Survey<'a> {
    pub fn new(start: &'a str) -> Self {
        let lines: Vec<_> = (1..).zip(start.split('\n')).map(|(n, it)| Line::new(n, it)).collect();
        let first = lines.iter().find(|line| !line.text.is_empty());
        let mut survey = Self {
            is_plaintext: first.is_some_and(|line| line.text.starts_with('!')),
            hashes: Hashes::new(&lines),
            header: None,
            rows: Vec::new(),
            words: Vec::new(),
        };
        for line in lines {
            let kind = survey.hashes.kind(line);
            match kind {
                Kind::Cells => survey.rows.push(line),
                Kind::Words => survey.words.push(line),
                Kind::Blank | Kind::Comment(_) => {}
            }
            if survey.rows.is_empty() && kind != Kind::Blank {
                survey.header = Some(line);
            }
        }
        survey
    }

    /// A line that shows the file to be something else, such as prose with a row of stars in it.
    pub fn first_stray_line(&self) -> Option<(usize, &'a str)> {
        let is_usual = |c: &char| is_in_pictures(*c) || c.is_ascii_digit() || *c == 'b';
        let is_stray = |row: &Line| {
            2 * row.text.chars().filter(is_usual).count() < row.text.chars().count()
                && !tokens(row.text).any(is_truth)
        };
        let words = self.words.first().filter(|_| self.words.len() >= 2 * self.rows.len());
        let row = self.rows.first().filter(|_| self.rows.iter().all(is_stray));
        words.or(row).map(|line| (line.number, line.text))
    }
}

/// Gives `visit` each line of cells, and the number of blank lines that stand for rows before it.
/// All other text is kept as comments.
pub fn for_each_row(
    input: &mut Input,
    draft: &mut Draft,
    hashes: Hashes,
    mut visit: impl FnMut(Line, usize, &mut Draft) -> Result<()>,
) -> Result<()> {
    let (mut has_rows, mut caption) = (false, None);
    // Blank lines count below a comment, as in Golly, but not at the top or below a title.
    let mut blanks = None;
    for number in 1.. {
        let Some(whole) = input.line()? else { break };
        let line = Line::new(number, whole);
        match hashes.kind(line) {
            _ if hashes.doubtful == Some(number) => {
                let advice = "start the comments with ! instead";
                return Err(invalid(format!("this # may be a comment or a cell; {advice}")));
            }
            _ if line.text == TWO_COLUMNS && !has_rows => {}
            Kind::Blank => blanks = blanks.map(|count| count + 1),
            Kind::Comment(text) => {
                blanks.get_or_insert(0);
                draft.name_or_comment(text)?;
            }
            Kind::Words => {
                (blanks, caption) = (None, has_rows.then(|| (number, quoted(line.text))));
                draft.name_or_comment(line.text)?;
            }
            Kind::Cells => {
                if let Some((number, text)) = caption {
                    let place = format!("{text} in line {number}");
                    return Err(invalid(format!("more cells follow {place}; keep one board")));
                }
                has_rows = true;
                visit(line, blanks.replace(0).unwrap_or(0), draft)?;
            }
        }
    }
    if has_rows { Ok(()) } else { Err(invalid("the file has no cells")) }
}
