//! Sorting a file's lines into rows of cells, and the comments, titles and headers around them.

use lifeleap_errors::{invalid, quoted};
use lifeleap_text::Input;

use super::TWO_COLUMNS;
use super::marks::{Kind, Marks, is_in_pictures};
use super::words::{OPENING, is_truth, tokens};
use crate::Result;
use crate::format::draft::Draft;
use crate::format::text::tidy;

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
        let start = &text[..text.floor_char_boundary(8)];
        let margin = &whole[..whole.find(start).unwrap_or(0)];
        // A mark that opens a block of code is no indentation.
        let indentation = margin.chars().rev().take_while(|c| !['`', ']'].contains(c)).count();
        Self { number, text: without_name(without_offset(text)), indentation }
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

/// A line without the `board =` or `array` that a program's source has before its first bracket.
fn without_name(line: &str) -> &str {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || " _.=".contains(c);
    let rest = line.trim_start_matches(is_in_name);
    let name = line[..line.len() - rest.len()].trim_end();
    if rest.starts_with(OPENING) && (name.ends_with('=') || name.ends_with("array")) {
        rest
    } else {
        line
    }
}

/// The start of a file, sorted into its kinds of line.
pub struct Survey<'a> {
    /// Whether it starts with a `!` comment, as .cells and dblife files do.
    pub is_plaintext: bool,
    pub marks: Marks,
    /// The comments and words above the cells. The last may be a header.
    pub above: Vec<Line<'a>>,
    pub rows: Vec<Line<'a>>,
    words: Vec<Line<'a>>,
}

impl<'a> Survey<'a> {
    pub fn new(start: &'a str) -> Self {
        let lines: Vec<_> = (1..).zip(start.split('\n')).map(|(n, it)| Line::new(n, it)).collect();
        let first = lines.iter().find(|line| !line.text.is_empty());
        let mut survey = Self {
            is_plaintext: first.is_some_and(|line| line.text.starts_with('!')),
            marks: Marks::new(&lines),
            above: Vec::new(),
            rows: Vec::new(),
            words: Vec::new(),
        };
        let mut notes = Vec::new();
        for line in lines {
            let kind = survey.marks.kind(line);
            match kind {
                Kind::Cells => survey.rows.push(line),
                Kind::Words => survey.words.push(line),
                Kind::Blank | Kind::Comment(_) => {}
            }
            if matches!(kind, Kind::Words | Kind::Comment(_)) {
                notes.push(line);
                survey.above.extend(survey.rows.is_empty().then_some(line));
            }
        }
        let doubtful = notes.iter().find(|note| survey.may_be_row(note)).or(survey.underline());
        survey.marks.doubtful = survey.marks.doubtful.or(doubtful.map(|line| line.number));
        survey
    }

    /// Whether a note is next to a row, and starts or ends with one like it: `OOO  the front`.
    fn may_be_row(&self, note: &Line) -> bool {
        let at = self.rows.partition_point(|row| row.number + 1 < note.number);
        let Some(row) = self.rows.get(at).filter(|row| row.number <= note.number + 1) else {
            return false;
        };
        let (first, last) = (tokens(note.text).next(), tokens(note.text).last());
        let is_like = |token: &str| {
            let strange =
                token.chars().filter(|&c| !self.rows.iter().take(8).any(|it| it.text.contains(c)));
            let typos = usize::from(token == note.text && !token.contains(char::is_alphabetic));
            token.len() == row.text.len() && token.len() > 2 && strange.count() <= typos
        };
        let is_framed = first == last && first != Some(note.text);
        let is_border = note.text.chars().all(|c| c == '#');
        !note.text.starts_with('!')
            && !is_framed
            && !is_border
            && first.into_iter().chain(last.filter(|_| !note.text.starts_with('#'))).any(is_like)
    }

    /// A solid first row under a title, if it is wider than the rectangle of cells below it.
    fn underline(&self) -> Option<&Line<'a>> {
        let [first, second, others @ ..] = &self.rows[..] else { return None };
        let is_solid = ['*', '#'].iter().any(|&mark| first.text.chars().all(|c| c == mark));
        let is_rectangle = others.iter().all(|row| row.text.len() == second.text.len())
            && self.rows.iter().any(|row| row.text.ends_with('.'));
        let is_wider = first.text.len() > second.text.len();
        (is_solid && is_rectangle && is_wider && !self.is_plaintext && !self.above.is_empty())
            .then_some(first)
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
    marks: Marks,
    mut visit: impl FnMut(Line, usize, &mut Draft) -> Result<()>,
) -> Result<()> {
    let (mut has_rows, mut caption) = (false, None);
    // Blank lines count below a comment, as in Golly, but not at the top or below a title.
    let mut blanks = None;
    for number in 1.. {
        let Some(whole) = input.line()? else { break };
        let line = Line::new(number, whole);
        match marks.kind(line) {
            _ if marks.doubtful == Some(number) => {
                let (text, advice) =
                    (quoted(line.text), "start comments with !, on lines of their own");
                return Err(invalid(format!(
                    "{text} may be a comment or a row of cells; {advice}"
                )));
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
    if has_rows { Ok(()) } else { Err(invalid("the file has no cells, only comments or a title")) }
}
