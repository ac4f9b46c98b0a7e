//! Telling the lines of an RLE from the prose around it.

use super::header::{from_header, is_header};

/// Whether a line could be runs. Letters beyond `A` count only in a rule that `has_states`, and
/// with no blanks among them, since they also spell words.
pub(super) fn looks_like_runs(line: &str, has_states: bool) -> bool {
    let runs = line.split('!').next().unwrap_or_default();
    let is_plain = |c: char| matches!(c, 'b' | 'o' | '.' | 'A' | '$' | '0'..='9');
    let is_state = |rest: &str| rest.starts_with(|c: char| matches!(c, 'A'..='X'));
    let fits = |(at, c): (usize, char)| {
        is_plain(c)
            || is_state(&runs[at..])
            || (matches!(c, 'p'..='y') && is_state(&runs[at + 1..]))
    };
    runs.chars().all(|c| is_plain(c) || c.is_whitespace())
        || (has_states && runs.char_indices().all(fits))
}

/// Whether a line can only be RLE: its header, or runs of more than one row.
pub(in crate::format) fn is_start(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or_default();
    let has_cells = runs.contains(|c: char| matches!(c, 'o' | 'A'..='X'));
    is_header(line) || (runs.contains('$') && has_cells && looks_like_runs(runs, true))
}

/// Whether `lines` are runs, though none [is a start](is_start): they end in `!`, or are counted.
pub(in crate::format) fn is_one_row<'a>(
    mut lines: impl Iterator<Item = &'a str> + Clone,
    has_states: bool,
) -> bool {
    let is_counted = |pair: &[u8]| matches!(pair, [b'0'..=b'9', b'b' | b'o']);
    let mut runs = lines.clone().take_while(|line| looks_like_runs(line, has_states));
    let has_end = |line: &str| line.contains('!') || (line.contains('$') && line.contains('b'));
    // With dots, counts are dblife's.
    runs.clone().any(has_end)
        || (runs.any(|line| line.as_bytes().windows(2).any(is_counted))
            && !lines.any(|line| line.contains('.')))
}

/// Whether a line above the runs is a title, and not a damaged header or row that must not be lost.
pub(super) fn is_title(line: &str) -> bool {
    let last_word = line.rsplit([' ', ':']).next().unwrap_or(line);
    !line.contains('=') && (line.contains(' ') || !line.contains('$')) && !is_start(last_word)
}

/// The length of a line of an RLE up to and with the `!` that ends its runs, if it has that.
pub(in crate::format) fn end_of_runs(line: &str) -> Option<usize> {
    let own = from_header(line).unwrap_or(line);
    let end = own.find('!').filter(|_| !line.starts_with(['#', '[']))?;
    Some(line.len() - own.len() + end + 1)
}
