//! [`Layout`]: how the rows of a picture or a grid are written.

use super::legend::{Legend, is_dead, symbol};
use super::lines::{Line, Survey};
use super::marks::Marks;
use super::words::{CLOSING, OPENING, QUOTES, SEPARATORS};

pub struct Layout {
    pub marks: Marks,
    /// The lines up to this one have numbers that are no cells: a size, or the columns' numbers.
    pub numbers_end: usize,
    /// What stands between cells. A blank stands for any number of them.
    pub separator: Option<char>,
    pub legend: Legend,
    /// The indentation that all rows share. Where blanks are dead cells, only the rest counts.
    pub margin: usize,
    /// The fields before a row's first cell: empty columns, or one that numbers the rows.
    pub labels: usize,
    pub is_numbered: bool,
    /// Whether it is a whole board of 0 and 1, and not a picture of a pattern on the plane.
    pub is_grid: bool,
}

impl Layout {
    pub fn new(survey: &Survey) -> Self {
        let above =
            survey.rows.iter().take(2).take_while(|row| is_size_or_header(row.text)).count();
        let (numbers, rows) = survey.rows.split_at(above);
        let margin = rows.iter().map(|row| row.indentation).min().unwrap_or(0);
        let separator = separator(rows);
        let is_numbered = (numbers.last().or(survey.above.last()).zip(separator))
            .is_some_and(|(header, separator)| heads_numbered_rows(header.text, rows, separator));

        let symbols = |row: &Line| -> Vec<char> {
            let indented = (row.indentation > margin).then_some(' ');
            let Some(separator) = separator else {
                return unwrapped(row.text).chars().chain(indented).collect();
            };
            fields(row.text, separator).skip(is_numbered.into()).filter_map(symbol).collect()
        };
        let legend =
            Legend::new(rows.iter().flat_map(symbols), separator.is_none(), survey.is_plaintext);
        let empty = |(separator, row): (char, &Line)| {
            fields(row.text, separator).take_while(|field| field.is_empty()).count()
        };
        let empty_columns = separator.zip(rows.first()).filter(|_| legend.dead != ' ').map(empty);

        let is_full = || {
            let follows = |pair: &[Line]| {
                let [row, next] = [pair[0], pair[1]];
                next.number == row.number + 1 && symbols(&row) == symbols(&next)
            };
            rows.windows(2).all(follows) && !rows.iter().flat_map(symbols).any(|it| it == ' ')
        };
        Self {
            marks: survey.marks,
            numbers_end: numbers.last().map_or(0, |line| line.number),
            separator,
            legend,
            margin,
            labels: if is_numbered { 1 } else { empty_columns.unwrap_or(0) },
            is_numbered,
            is_grid: legend.alive == '1'
                && (legend.dead == '0' || (legend.dead == ' ' && is_full())),
        }
    }
}

/// A row without the brackets and quotes that a program's source has around it.
pub fn unwrapped(row: &str) -> &str {
    let inside = row.trim_start_matches(|c: char| OPENING.contains(&c) || c.is_whitespace());
    // Blanks after the last bracket may be cells.
    let bracket = row[..row.len() - inside.len()].trim_end().len();
    let row = if inside.starts_with(QUOTES) { inside } else { &row[bracket..] };
    let is_end = |c: char| CLOSING.contains(&c) || SEPARATORS.contains(&c) || c.is_whitespace();
    row.trim_end_matches(is_end).trim_matches(QUOTES)
}

/// The fields of a row, up to the last that is not empty.
pub fn fields(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let parts = move |c: char| c == separator || (separator == ' ' && c.is_whitespace());
    let fields = unwrapped(row).split(parts).map(|field| field.trim().trim_matches(QUOTES).trim());
    fields.filter(move |field| separator != ' ' || !field.is_empty())
}

fn separator(rows: &[Line]) -> Option<char> {
    let rows = || rows.iter().map(|row| unwrapped(row.text));
    let mark = SEPARATORS.into_iter().find(|&mark| rows().any(|row| row.contains(mark)));
    // Blanks are the dead cells, unless something else is or the row is a list of numbers.
    let has_dead = rows().any(|row| row.contains(is_dead) || row.contains(['0', 'b']));
    let is_list = |row: &str| fields(row, ' ').all(|field| symbol(field) == Some('1'));
    let is_spaced = 2 * rows().filter(|row| row.contains(char::is_whitespace)).count()
        >= rows().count().max(1)
        && (has_dead || rows().all(|row| is_list(row) && !row.contains("  ") && row == row.trim()));
    let is_spelled =
        |row: &str| row.contains(['e', 'E']) && fields(row, ' ').all(|it| symbol(it).is_some());
    mark.or((is_spaced || rows().any(is_spelled)).then_some(' '))
}

/// The numbers of a line such as `5 5`, `40x30` or `,0,1,2`.
pub fn numbers(text: &str) -> Option<Vec<u64>> {
    let parts = |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || "x×".contains(c);
    let fields = text.split(parts).map(|field| field.trim_matches(QUOTES));
    let plain =
        |field: &str| field.parse().ok().filter(|_| field == "0" || !field.starts_with('0'));
    fields.filter(|field| !field.is_empty()).map(plain).collect()
}

/// Whether a line is a size or counts columns, and cannot be a row of 0 and 1.
pub fn is_size_or_header(text: &str) -> bool {
    let Some(numbers) = numbers(text) else { return false };
    let is_counting = numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let has_tens = numbers.len() > 1 && numbers.iter().any(|it| it % 10 == 0 && *it > 0);
    (numbers.len() <= 3 || is_counting) && (text.contains(|c| matches!(c, '2'..='9')) || has_tens)
}

/// Whether `header` leaves a first column without a name, as pandas and R do for the rows' numbers.
fn heads_numbered_rows(header: &str, rows: &[Line], separator: char) -> bool {
    let names: Vec<_> = fields(header, separator).collect();
    let number = |row: &Line| fields(row.text, separator).next()?.parse::<u64>().ok();
    let Some((first, start)) = rows.first().and_then(|row| Some((row, number(row)?))) else {
        return false;
    };
    let columns = fields(first.text, separator).count();
    // With no empty field for it, the column must count past what a cell can be.
    let counts = start < 2
        && rows.len() > 2
        && (start..).zip(rows).all(|(due, row)| number(row) == Some(due));
    (names.len() == columns && names[0].is_empty())
        || (names.len() + 1 == columns && columns > 2 && counts)
}
