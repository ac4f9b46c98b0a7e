//! Cutting a text that has several patterns, such as a forum post, into a piece for each.
//!
//! A piece runs from the `#` lines above its pattern to those of the next, or to a rule file. So the
//! prose between two patterns is the first one's afterword.

use lifeleap_rule::Source;

use super::detect::announced;
use super::text::{after, is_fence, tagged, tidy};
use super::{apgcode, rle};

/// The text of one pattern, or of one rule file.
pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub first_line: usize,
}

/// What a line is in the middle of.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    /// What comes before the first pattern, or after a rule file.
    Prose,
    Runs,
    /// What follows an RLE's `!`, or a file in a format that names itself.
    Other,
    /// A rule file's description, which may have patterns as examples, and the rest of it.
    Description,
    Sections,
    Apgcodes,
    Picture,
}

/// Where a piece starts, and with what.
#[derive(Clone, Copy)]
struct Cut {
    offset: usize,
    line: usize,
    within: Within,
}

/// The patterns of `text`, of which there is at least one, and its rule files.
pub(super) fn pieces(text: &str) -> (Vec<Piece<'_>>, Vec<Source>) {
    let cuts = cuts(text);
    let ends = cuts.iter().skip(1).map(|cut| cut.offset).chain([text.len()]);
    let (mut patterns, mut rules) = (Vec::new(), Vec::new());
    for (cut, end) in cuts.iter().zip(ends) {
        let (text, first_line) = (&text[cut.offset..end], cut.line);
        match cut.within {
            Within::Prose => {}
            Within::Description => {
                let lines = Vec::from_iter(text.lines().map(tidy));
                rules.extend(Source::of_text(&lines.join("\n"), first_line));
            }
            _ => patterns.push(Piece { text, first_line }),
        }
    }
    // What has no pattern that announces itself is left to be read, or refused, as a whole.
    patterns.extend(patterns.is_empty().then_some(Piece { text, first_line: 1 }));
    (patterns, rules)
}

fn cuts(text: &str) -> Vec<Cut> {
    let mut here = Cut { offset: 0, line: 1, within: Within::Prose };
    let (mut cuts, mut notes) = (Vec::new(), None);
    while let Some(mut whole) = text[here.offset..].split_inclusive('\n').next() {
        let line = tidy(whole);
        if let Some(within) = opens(whole, here.within) {
            let start = match within {
                Within::Prose | Within::Description => here,
                // The first pattern takes its title too.
                _ if cuts.is_empty() => Cut { offset: 0, line: 1, within },
                Within::Runs | Within::Apgcodes => notes.unwrap_or(here),
                _ => here,
            };
            cuts.push(Cut { within, ..start });
            here.within = within;
        } else if here.within == Within::Description && line.starts_with('@') {
            here.within = Within::Sections;
        }
        // What follows the end of the runs counts as a line of its own.
        if here.within == Within::Runs && !line.starts_with('#') && line.contains('!') {
            let start = whole.find(line).unwrap_or(0);
            whole = &whole[..=start + line.find('!').unwrap_or(0)];
            here.within = Within::Other;
        }
        notes = match tagged(line) {
            Some(('N' | 'O' | 'C' | 'c' | 'r', _)) => notes.or(Some(here)),
            _ => notes.filter(|_| line.is_empty() && !is_fence(whole)),
        };
        here.offset += whole.len();
        here.line += usize::from(whole.ends_with('\n'));
    }
    cuts
}

/// What a line is the start of, if it starts anything.
fn opens(whole: &str, within: Within) -> Option<Within> {
    let line = tidy(whole);
    let is_counted_row = || {
        line.starts_with(char::is_numeric)
            && line.ends_with("o!")
            && rle::is_one_row([line].into_iter())
    };
    match within {
        Within::Description | Within::Sections if is_fence(whole) => Some(Within::Prose),
        Within::Description => None,
        // Runs without a `!` end at the next header, and are then cut short.
        Within::Runs => rle::is_header(line).then_some(Within::Runs),
        _ if Source::of_text(line, 1).is_some() => Some(Within::Description),
        // A table may have a variable x, but not a second `=` on its line.
        Within::Sections if line.matches('=').count() < 2 && announced(line).is_none() => None,
        _ if announced(line).is_some() => Some(Within::Other),
        _ if rle::is_start(line) || is_counted_row() => Some(Within::Runs),
        // Amid prose, these two would be no more than a mention.
        Within::Prose | Within::Apgcodes if apgcode::has_prefix(line) => Some(Within::Apgcodes),
        Within::Prose | Within::Picture if after(line, "!Name:").is_some() => Some(Within::Picture),
        _ => None,
    }
}
