//! Telling a file's format from the start of its text. What fits no format is refused here, so
//! that prose or an image never becomes a pattern.

use super::text::{after, decode, tidy};
use super::{Format, apgcode, plaintext, rle};
use crate::Result;
use crate::error::{invalid, quoted};

/// How files start that are often mistaken for patterns.
const SIGNATURES: [(&[u8], &str); 8] = [
    (b"\x89PNG", "a PNG image"),
    (b"GIF8", "a GIF image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"%PDF", "a PDF document"),
    (b"PK\x03\x04", "a zip archive"),
    (b"{\\rtf", "rich text"),
    (b"<", "a web page or XML"),
    (b"@RULE", "a rule table"),
];

pub(super) fn detect(start: &[u8]) -> Result<Format> {
    let lines = || {
        let lines = start.split(|&byte| byte == b'\n').map(|line| tidy(&decode(line)).to_owned());
        (1..).zip(lines).filter(|(_, line)| !line.is_empty())
    };
    let (_, first) = lines().next().ok_or_else(|| invalid("the file is empty"))?;
    if let Some(format) = announced(&first) {
        return Ok(format);
    }
    if let Some((_, what)) = SIGNATURES.iter().find(|(mark, _)| start.starts_with(mark)) {
        return Err(invalid(format!("this is {what}, not a pattern")));
    }
    if lines().any(|(_, line)| rle::is_start(&line)) {
        return Ok(Format::Rle);
    }
    let rows = || lines().filter(|(_, line)| !line.starts_with(['#', '!']));
    let Some((number, row)) = rows().next() else {
        // The cells, if there are any, come after more comments than were looked at.
        return Ok(if first.starts_with('!') { Format::Plaintext } else { Format::Rle });
    };
    let has_runs = |line: &str| line.contains(['b', '$', '!']) || line.contains(char::is_numeric);
    if row.starts_with('[') {
        Ok(Format::Json)
    } else if apgcode::has_prefix(&row) {
        Ok(Format::Apgcode)
    } else if row.starts_with(['.', '*']) && lines().any(|(_, line)| line.starts_with("#P")) {
        Ok(Format::Life105)
    } else if !first.starts_with('!')
        && rle::looks_like_runs(&row)
        && rows().any(|(_, line)| line.contains(['b', 'o', '$']))
        && rows().any(|(_, line)| has_runs(&line))
    {
        Ok(Format::Rle)
    } else if first.starts_with('!') || plaintext::looks_like_row(&row) {
        Ok(Format::Plaintext)
    } else {
        let row = quoted(&row);
        Err(invalid(format!(
            "line {number}: {row} is not a pattern in any format that lifeleap reads"
        )))
    }
}

/// The format that a first line names.
fn announced(first: &str) -> Option<Format> {
    let life = after(first, "#Life").map(str::trim_start);
    match life {
        Some(version) if version.starts_with("1.06") => Some(Format::Life106),
        Some(version) if version.starts_with("1.0") || version.is_empty() => Some(Format::Life105),
        _ if after(first, "#MCell").is_some() => Some(Format::MCell),
        _ => after(first, "[M2]").map(|_| Format::Macrocell),
    }
}
