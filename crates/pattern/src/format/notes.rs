//! Writing a name and comments, so that no text in them can be mistaken for anything else.

use std::io::Write;

use super::draft::AUTHOR;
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
