//! Cutting a text that has several patterns, such as a forum post, into a piece for each.
//!
//! A piece runs from the `#` lines above its pattern to those of the next, so the prose between
//! two patterns is the first one's afterword. No line is left out.

use lifeleap_rule::Source;

use super::detect::announced;
use super::text::{after, tagged, tidy};
use super::{apgcode, rle};

/// The text of one pattern.
pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub first_line: usize,
}

/// What a line is in the middle of.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    /// What comes before the first pattern.
    Preamble,
    Runs,
    /// What follows an RLE's `!`, or a file in a format that names itself.
    Other,
    /// A rule file's description, which may have patterns as examples.
    Description,
    Apgcodes,
    Picture,
}

/// The pieces of `text`, of which there is at least one.
pub(super) fn pieces(text: &str) -> Vec<Piece<'_>> {
    let (mut starts, mut within, mut notes, mut offset) = (vec![(0, 1)], Within::Preamble, None, 0);
    for (whole, number) in text.split_inclusive('\n').zip(1..) {
        let (line, here) = (tidy(whole), (offset, number));
        offset += whole.len();
        if let Some(opened) = opens(line, within) {
            let takes_notes = matches!(opened, Within::Runs | Within::Apgcodes);
            if within != Within::Preamble {
                starts.push(notes.filter(|_| takes_notes).unwrap_or(here));
            }
            within = opened;
        }
        within = match within {
            Within::Runs if line.contains('!') && !line.starts_with('#') => Within::Other,
            Within::Other if Source::of_text(line, number).is_some() => Within::Description,
            Within::Description if line.starts_with('@') => Within::Other,
            _ => within,
        };
        notes = match tagged(line) {
            Some(('N' | 'O' | 'C' | 'c' | 'r', _)) => notes.or(Some(here)),
            _ => notes.filter(|_| line.is_empty()),
        };
    }
    let ends = starts.iter().skip(1).map(|start| start.0).chain([text.len()]);
    let piece = |(&(start, first_line), end)| Piece { text: &text[start..end], first_line };
    starts.iter().zip(ends).map(piece).collect()
}

/// What `line` is the start of, if it starts a pattern.
fn opens(line: &str, within: Within) -> Option<Within> {
    match within {
        Within::Description => None,
        // Runs without a `!` end at the next header, and are then cut short.
        Within::Runs => rle::is_header(line).then_some(Within::Runs),
        _ if announced(line).is_some() => Some(Within::Other),
        _ if rle::is_start(line) => Some(Within::Runs),
        // Amid prose, these two would be no more than a mention.
        Within::Preamble | Within::Apgcodes if apgcode::has_prefix(line) => Some(Within::Apgcodes),
        Within::Preamble | Within::Picture if after(line, "!Name:").is_some() => {
            Some(Within::Picture)
        }
        _ => None,
    }
}

impl Piece<'_> {
    /// The rule file that ends the piece, if one does.
    pub fn rule_file(&self) -> Option<Source> {
        let start = self.text.find("\n@RULE")? + 1;
        Source::of_text(&self.text[start..], self.first_line + self.text[..start].lines().count())
    }
}
