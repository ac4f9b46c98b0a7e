//! The header of an RLE file: `x = 3, y = 3, rule = B3/S23`.

use lifeleap_errors::{invalid, quoted};

use super::signs::looks_like_runs;
use crate::format::text::after;
use crate::{Board, Result, Rule};

/// The most places in a sentence that are tried for a header, which bounds the time for a long line.
const MOST_TRIED: usize = 4;

#[derive(Default)]
pub(super) struct Header<'a> {
    pub width: u64,
    pub height: u64,
    pub rule: Option<&'a str>,
    /// The runs that follow on the same line, where pasting has lost the line breaks.
    pub runs: &'a str,
    /// Whether other text follows.
    has_remark: bool,
}

pub(in crate::format) fn is_header(line: &str) -> bool {
    from_header(line).is_some()
}

/// A line from its header on. Amid a sentence, a header needs runs after it or a rule at the end of
/// the line, since `x = 3, y = 5` is also how a place is told.
pub(super) fn from_header(line: &str) -> Option<&str> {
    let opens = |text: &&str| after(text, "x").is_some_and(|it| it.trim_start().starts_with('='));
    if opens(&line) {
        return Some(line).filter(|line| line.contains(char::is_numeric));
    }
    if line.starts_with(['#', '!']) || !line.contains('=') {
        return None;
    }
    let is_whole = |text: &&str| {
        let Ok(Header { rule, runs, has_remark, .. }) = Header::parse(text) else { return false };
        if runs.is_empty() {
            return rule.is_some() && !has_remark && !text.ends_with(['.', ',', '?']);
        }
        looks_like_runs(runs, true) && !runs.starts_with('!')
    };
    let starts = line.match_indices('x').map(|(at, _)| at);
    let word_starts = starts.filter(|&at| line[..at].ends_with([' ', ':', '`', '"', '(', ']']));
    word_starts.map(|at| &line[at..]).filter(opens).take(MOST_TRIED).find(is_whole)
}

impl<'a> Header<'a> {
    pub fn parse(line: &'a str) -> Result<Self> {
        let mut header = Self::default();
        let (mut rest, mut has_height) = (line, false);
        while let Some((key, value)) = field(rest) {
            let is_rule = ["rule", "rules"].iter().any(|it| key.eq_ignore_ascii_case(it));
            let end = match is_rule {
                true => rule_length(value),
                false => value.find(is_separator).unwrap_or(value.len()),
            };
            let (value, after_value) = value.split_at(end);
            match key {
                "x" | "X" => header.width = size(value)?,
                "y" | "Y" => (header.height, has_height) = (size(value)?, true),
                _ if is_rule && end > 0 => header.rule = Some(value),
                _ => {}
            }
            rest = after_value.trim_start_matches(is_separator);
        }
        if !has_height {
            return Err(invalid("a header is written as x = 3, y = 3, rule = B3/S23"));
        } else if rest.contains(['$', '!']) {
            header.runs = rest;
        } else if !rest.is_empty() && (header.rule.is_none() || rest.starts_with(['/', ':'])) {
            return Err(invalid(format!("unexpected {} in the header", quoted(rest))));
        }
        header.has_remark = !rest.is_empty();
        Ok(header)
    }
}

fn is_separator(c: char) -> bool {
    c == ',' || c == '`' || c.is_whitespace()
}

/// The key that `text` starts with, and all that follows its `=`.
fn field(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    Some((key, rest.trim_start().strip_prefix('=')?.trim_start())).filter(|_| !key.is_empty())
}

/// A rule ends before the next field, and at a blank unless more words make a rule too:
/// `Day & Night`, `B3 / S23:T8, 8`.
fn rule_length(text: &str) -> usize {
    let text = text.split('`').next().unwrap_or(text);
    let next_field = text.match_indices(',').find(|&(at, _)| field(&text[at + 1..]).is_some());
    let text = next_field.map_or(text, |(at, _)| &text[..at]);
    // The start of a long-range rule can be another rule, so its lists are never cut at a comma.
    let has_lists = after(text, "R").is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    let ends_word = |at: usize| !text[..at].ends_with(|c: char| has_lists && is_separator(c));
    let blanks =
        text.match_indices(char::is_whitespace).map(|(at, _)| at).filter(|&at| ends_word(at));
    let ends = blanks.chain([text.len()]).take(8).map(|at| text[..at].trim_end_matches(',').len());
    let first = ends.clone().next().unwrap_or(0);
    ends.filter(|&end| end > first && is_rule(&text[..end])).max().unwrap_or(first)
}

/// Whether `text` is a rule, or a board after one word, which may name a rule file.
fn is_rule(text: &str) -> bool {
    let (name, board) = text.split_once(':').unwrap_or_default();
    (!name.trim_end().contains(' ') && board.parse::<Board>().is_ok())
        || text.parse::<Rule>().is_ok()
}

/// A size only places the pattern on a board, so one that is negative or huge is as good as none.
fn size(text: &str) -> Result<u64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|c| c.is_ascii_digit()) {
        return Err(invalid(format!("the header's size {} is not a number", quoted(text))));
    }
    Ok(text.parse().unwrap_or(0))
}
