//! Telling a file's format from the start of its text. What fits no format is refused here, so
//! that prose or an image never becomes a pattern.

use lifeleap_errors::invalid;
use lifeleap_text::Input;

use super::draft::Draft;
use super::text::{self, after, tidy};
use super::{Format, apgcode, json, rle, typed};
use crate::Result;

/// How files start that are often mistaken for patterns, when they are read as text.
const SIGNATURES: [(&str, &str); 8] = [
    ("\u{fffd}PNG", "a PNG image"),
    ("GIF8", "a GIF image"),
    ("\u{fffd}\u{fffd}\u{fffd}\u{fffd}", "a JPEG image"),
    ("%PDF", "a PDF document"),
    ("PK\x03\x04", "an archive within an archive"),
    ("{\\rtf", "rich text"),
    ("<", "a web page or XML"),
    ("@RULE", "a rule file"),
];

pub(super) fn detect(start: &str, draft: &Draft) -> Result<Format> {
    let lines = || start.split('\n').map(tidy).filter(|line| !line.is_empty());
    let first = lines().next().ok_or_else(|| invalid("the file is empty"))?;
    if let Some(format) = announced(first) {
        return Ok(format);
    }
    if let Some((_, what)) = SIGNATURES.iter().find(|(mark, _)| start.starts_with(mark)) {
        return Err(invalid(format!("this is {what}, not a pattern")));
    }
    let rows = || lines().filter(|line| !line.starts_with(['#', '!']));
    // Lines such as `x=1, y=2` are a list of cells if there is nothing else, and no RLE's header.
    let is_list = || rows().nth(1).is_some_and(|row| row.contains('=')) && typed::explains(start);
    if lines().any(rle::is_start) && !is_list() {
        return Ok(Format::Rle);
    }
    if let Some((_, format)) = signature(start) {
        return Ok(format);
    }
    let is_block = |line: &str| line == "#P" || after(line, "#P ").and_then(text::pair).is_some();
    match rows().next() {
        Some(row) if row.contains('\0') => {
            Err(invalid("this is binary, or UTF-16 with no byte-order mark; save it as UTF-8"))
        }
        // The cells, if there are any, come after more comments than were looked at.
        None if !first.starts_with('!') && !typed::explains(start) => Ok(Format::Rle),
        Some(row) if row.starts_with('[') && json::fits(start) => Ok(Format::Json),
        Some(row) if (row == "[" || row.starts_with("[[")) && !typed::explains(start) => {
            Ok(Format::Json)
        }
        Some(row) if apgcode::has_prefix(row) => Ok(Format::Apgcode),
        Some(_) if !first.starts_with('!') && rle::is_one_row(rows(), draft.expects_states()) => {
            Ok(Format::Rle)
        }
        Some(row) if !row.contains(char::is_numeric) && lines().any(is_block) => {
            Ok(Format::Life105)
        }
        _ => typed::detect(start),
    }
}

fn is_prose(line: &str) -> bool {
    !line.starts_with(['#', '!']) && line.contains(|c: char| c.is_lowercase() && !"box".contains(c))
}

/// The format that a line names, if only comments and prose are above it, and the number of lines
/// up to the last of that prose.
fn signature(start: &str) -> Option<(usize, Format)> {
    let mut title_lines = 0;
    for (number, line) in (1..).zip(start.split('\n').map(tidy)) {
        if let Some(format) = announced(line) {
            return Some((title_lines, format));
        }
        if is_prose(line) {
            title_lines = number;
        } else if !line.is_empty() && !line.starts_with(['#', '!']) {
            break;
        }
    }
    None
}

/// Keeps as comments the prose that a post has above the signature of this `format`.
pub(super) fn read_title(input: &mut Input, format: Format, draft: &mut Draft) -> Result<()> {
    let Some((title_lines, _)) = signature(input.lines_ahead()?).filter(|it| it.1 == format) else {
        return Ok(());
    };
    for _ in 0..title_lines {
        if let Some(line) = input.line()?.map(tidy).filter(|line| !line.is_empty()) {
            draft.comment(line)?;
        }
    }
    Ok(())
}

/// The format that a line names.
pub(super) fn announced(line: &str) -> Option<Format> {
    let life = after(line, "#Life").map(str::trim_start);
    match life {
        Some(version) if version.starts_with("1.06") => Some(Format::Life106),
        Some(version) if version.starts_with("1.0") || version.is_empty() => Some(Format::Life105),
        _ if after(line, "#MCell").is_some() => Some(Format::MCell),
        _ => after(line, "[M2]").map(|_| Format::Macrocell),
    }
}
