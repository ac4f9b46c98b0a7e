//! Writing a name and comments, so that no text in them can be mistaken for anything else.

use std::io::Write;

use super::draft::AUTHOR;
use super::text::after;
use crate::{Pattern, Result};

fn name_line(pattern: &Pattern) -> Option<String> {
    pattern.name().map(|name| name.replace(['\n', '\r'], " "))
}

/// The comments, parted at every line break.
fn comment_lines(pattern: &Pattern) -> impl Iterator<Item = &str> {
    let comments = pattern.comments().iter();
    comments.flat_map(|it| it.split("\r\n")).flat_map(|it| it.split(['\n', '\r']))
}

fn write_line(out: &mut dyn Write, mark: &str, text: &str) -> Result<()> {
    Ok(writeln!(out, "{}", format!("{mark}{text}").trim_end())?)
}

/// Writes the `#N`, `#O` and `#C` lines of RLE and macrocell.
pub(super) fn write_tagged(pattern: &Pattern, out: &mut dyn Write) -> Result<()> {
    if let Some(name) = name_line(pattern) {
        write_line(out, "#N ", &name)?;
    }
    comment_lines(pattern).try_for_each(|line| match line.strip_prefix(AUTHOR) {
        Some(author) => write_line(out, "#O ", author),
        None => write_line(out, "#C ", line),
    })
}

/// Writes lines that start with `mark`, the first of which gives the name as `Name: …`.
pub(super) fn write_named(pattern: &Pattern, out: &mut dyn Write, mark: &str) -> Result<()> {
    let looks_like_name = comment_lines(pattern).next().and_then(|line| after(line, "Name:"));
    if let Some(name) = name_line(pattern).or(looks_like_name.map(|_| String::new())) {
        write_line(out, mark, &format!("Name: {name}"))?;
    }
    // Readers drop one blank after the mark, so an indented comment needs one to spare.
    // So does one that starts with a NUL, which as a file's second byte is a sign of UTF-16.
    let needs_blank = |c: char| c.is_whitespace() || c == '\0';
    let spaced = format!("{} ", mark.trim_end());
    comment_lines(pattern).try_for_each(|line| {
        write_line(out, if line.starts_with(needs_blank) { &spaced } else { mark }, line)
    })
}
