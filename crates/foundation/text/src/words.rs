//! Text as people type it, and for them to read: numbers of any size, and words that cannot harm a
//! terminal.

use std::fmt::Display;

use memchr::memchr2_iter;

const FENCE: &str = "```";

/// What follows `prefix`, if `text` starts with it in any letter case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// What comes before `suffix`, if `text` ends with it in any letter case.
pub fn before<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// A line without the blanks around it, and without what forums and mail put around code.
pub fn tidy(line: &str) -> &str {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}');
    let mut line = line.trim_matches(is_blank);
    while let Some(rest) = line.strip_prefix('>').filter(|it| !it.starts_with(['.', '-', '_'])) {
        line = rest.trim_start_matches(is_blank);
    }
    let line = after_code_tag(line).or_else(|| after_fence(line)).unwrap_or(line);
    let line = line.trim_start_matches(is_blank);
    let code = &line[..code_mark(line).unwrap_or(line.len())];
    // A comment keeps any mark, but `#` may also draw a row of cells.
    if code.starts_with('!') || (code.starts_with('#') && code.contains(char::is_alphabetic)) {
        return line;
    }
    let line = code.trim_end_matches(is_blank);
    let inline = line.strip_prefix('`').and_then(|it| it.strip_suffix('`'));
    inline.filter(|it| !it.contains('`')).unwrap_or(line)
}

/// What follows a Markdown fence that opens some code, without the name of the code's language.
fn after_fence(line: &str) -> Option<&str> {
    let (prose, rest) = line.split_at(line.find('`')?);
    let rest = rest.strip_prefix(FENCE)?.trim_start_matches('`');
    let is_glued = prose.ends_with([' ', ':']) && rest.starts_with(|c: char| !c.is_whitespace());
    let has_content = prose.starts_with(['#', '!']) || prose.contains('$');
    if has_content || !(prose.is_empty() || is_glued || rest.contains(['$', '='])) {
        return None;
    }
    Some(if is_language(rest.trim_start()) { "" } else { rest })
}

/// Whether a word after a fence is such as `text` or `RLE`, and not cells such as `bob` or `ABpA`.
fn is_language(word: &str) -> bool {
    let is_word = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().skip(1).all(|c| matches!(c, 'a'..='z' | '0'..='9' | '+' | '#' | '-'))
        && word.contains(|c: char| c.is_ascii_lowercase() && !"box".contains(c));
    is_word || ["RLE", "TEXT", "JSON", "CSV"].contains(&word)
}

/// What follows a forum's opening mark for code, unless a comment or some cells come before that.
fn after_code_tag(line: &str) -> Option<&str> {
    let glued = after(line, "Code: Select all").filter(|rest| !rest.is_empty());
    glued.or_else(|| {
        let (at, rest) = line
            .match_indices('[')
            .find_map(|(at, _)| Some((at, after(&line[at..], "[code]")?)))?;
        let prose = after(&line[..at], "[/code]").unwrap_or(&line[..at]);
        let has_content =
            prose.starts_with(['#', '!']) || prose.contains('$') || prose.contains("![");
        (!has_content).then_some(rest)
    })
}

/// Where a line has Markdown's mark for the edge of some code, or a forum's for its end.
pub fn code_mark(line: &str) -> Option<usize> {
    let is_mark = |rest: &str| rest.starts_with(FENCE) || after(rest, "[/code]").is_some();
    memchr2_iter(b'`', b'[', line.as_bytes()).find(|&at| is_mark(&line[at..]))
}

/// Digits with thousands separators, however many they are.
pub fn grouped(digits: &str) -> String {
    Vec::from_iter(digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy)).join(",")
}

/// An integer with thousands separators, or as a power of ten if that would not fit on a line.
pub fn number(integer: impl Display) -> String {
    abbreviated(&integer.to_string(), 40)
}

/// The same for tight places.
pub fn brief(integer: impl Display) -> String {
    abbreviated(&integer.to_string(), 15)
}

fn abbreviated(integer: &str, most_digits: usize) -> String {
    let (sign, digits) = integer.split_at(integer.starts_with('-').into());
    if digits.len() <= most_digits {
        return format!("{sign}{}", grouped(digits));
    }
    let exponent = digits.len() - 1;
    match digits.trim_end_matches('0').split_at(1) {
        ("1", "") => format!("{sign}10^{exponent}"),
        (first, "") => format!("{sign}{first}×10^{exponent}"),
        (first, rest) if rest.len() <= 5 => format!("{sign}{first}.{rest}×10^{exponent}"),
        (first, rest) => format!("{sign}{first}.{}…×10^{exponent}", &rest[..5]),
    }
}

/// A count with its noun, such as `1 cell` or `1,000 cells`.
pub fn counted(integer: impl Display, noun: &str) -> String {
    let number = number(integer);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// One line of `text` that is safe on a terminal: tabs and line breaks become spaces, and other
/// control characters, those that reorder text too, become U+FFFD.
pub fn printable(text: &str) -> String {
    let safe = |character: char| match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        // Marks of direction, and the two characters that XML forbids besides the controls.
        '\u{61c}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{fffe}'
        | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(safe).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_or_abbreviated() {
        assert_eq!([0, 999, 1000, -123_456].map(number), ["0", "999", "1,000", "-123,456"]);
        assert_eq!(number(format!("1{}", "0".repeat(1000))), "10^1000");
        assert_eq!(brief(-25 * 10i128.pow(20)), "-2.5×10^21");
        assert_eq!(brief(3 * 10i128.pow(20)), "3×10^20");
        assert_eq!(brief(u64::MAX), "1.84467…×10^19");
        assert_eq!([counted(1, "cell"), counted(0, "cell")], ["1 cell", "0 cells"]);
    }
}
