//! Reading RLE: what comes before the runs, where they are placed, and what comes after.

use lifeleap_base::{Input, invalid, quoted};
use lifeleap_rule::Source;
use lifeleap_tree::BitPlanes;
use num_bigint::BigInt;

use super::header::{Header, is_header};
use super::runs::Runs;
use crate::format::draft::Draft;
use crate::format::row_writer::RowWriter;
use crate::format::rows::MAX_SPAN;
use crate::format::text::{after, check_rule_length, is_fence, tidy};
use crate::format::{Warning, text};
use crate::{Board, Pattern, Result};

/// Whether a line could be the runs of an RLE that has no header.
fn looks_like_runs(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or_default();
    runs.chars().all(|c| matches!(c, 'b' | 'o' | '.' | 'A' | '$' | '0'..='9') || c.is_whitespace())
}

/// Whether a line can only be RLE: its header, or runs of more than one row.
pub(in crate::format) fn is_start(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or_default();
    is_header(line) || (runs.contains('$') && runs.contains(['o', 'A']) && looks_like_runs(runs))
}

/// Whether `lines` are runs, though none [is a start](is_start): they end in `!`, or are counted.
pub(in crate::format) fn is_one_row<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_counted = |pair: &[u8]| matches!(pair, [b'0'..=b'9', b'b' | b'o']);
    let mut runs = lines.clone().take_while(|line| looks_like_runs(line));
    let has_end = |line: &str| line.contains('!') || (line.contains('$') && line.contains('b'));
    // With dots, counts are dblife's.
    runs.clone().any(has_end)
        || (runs.any(|line| line.as_bytes().windows(2).any(is_counted))
            && !lines.any(|line| line.contains('.')))
}

/// Whether a line above the runs is a title, and not a damaged header or row that must not be lost.
fn is_title(line: &str) -> bool {
    !line.contains('=') && (line.contains(' ') || !line.contains('$'))
}

/// What the lines before the runs say about them.
#[derive(Default)]
struct Preamble {
    position: Option<(BigInt, BigInt)>,
    size: (u64, u64),
    rule: Option<String>,
    rule_line: usize,
    /// The runs that share a line with the preamble.
    runs: String,
    /// Whether a `#` line other than `#CXRLE` has been read.
    is_late: bool,
}

pub(in crate::format) fn read(input: &mut Input, draft: &mut Draft) -> Result<BitPlanes> {
    let mut preamble = Preamble::default();
    preamble.read(input, draft)?;
    // The rule's definition may follow the cells, so a refusal waits until the end.
    if let Some(Err(error)) = preamble.rule.map(|rule| draft.set_rule(&rule)) {
        draft.refusal = Some(error.at(format_args!("line {}", preamble.rule_line)));
    }
    // Such a definition may also have more states than a file of its name.
    let states = if draft.rule.rule_file().is_some() { 256 } else { draft.states() };
    let (x, y) = preamble.position.unwrap_or_else(|| {
        let (x, y) = draft.rule.board().map_or((0, 0), |board| corner(board, preamble.size));
        (x.into(), y.into())
    });
    // A pattern that is far out is drawn at the origin, and then moved.
    let near = |at: &BigInt| i64::try_from(at).ok().filter(|at| at.unsigned_abs() < MAX_SPAN);
    let (left, top) = near(&x).zip(near(&y)).unwrap_or((0, 0));

    let mut runs = Runs::new(RowWriter::at(left, top), states);
    runs.feed(&mut preamble.runs.as_bytes())?;
    input.stream(|bytes| runs.feed(bytes).map(|()| !runs.has_ended()))?;
    if !runs.has_ended() {
        runs.feed(&mut &b"\n"[..])?;
        draft.warn(Warning::CutShort);
    }
    let tree = runs.writer.finish()?;
    read_afterword(input, draft)?;
    if (&x, &y) == (&left.into(), &top.into()) {
        return Ok(tree);
    }
    Ok(Pattern::default().with_tree(tree).shift(x, y).tree().clone())
}

/// Golly centres the header's rectangle on a board that it fits, and otherwise fills the board.
fn corner(board: Board, (width, height): (u64, u64)) -> (i64, i64) {
    let room = (u64::from(board.width()), u64::from(board.height()));
    let fits = |size, room| size > 0 && (size <= room || room == 0);
    let centred = if fits(width, room.0) && fits(height, room.1) { (width, height) } else { room };
    (-((centred.0 / 2) as i64), -((centred.1 / 2) as i64))
}

impl Preamble {
    fn read(&mut self, input: &mut Input, draft: &mut Draft) -> Result<()> {
        // Whether the runs are known to come, and after a header. It is looked for only once.
        let mut coming = None;
        loop {
            let ahead = input.ahead()?;
            let mut lines = ahead.split('\n');
            let first = lines.next().unwrap_or_default();
            let start = tidy(first);
            if !start.is_empty() && !start.starts_with('#') && !is_header(start) {
                if coming.is_none() {
                    coming = lines.find(|it| is_start(tidy(it))).map(|it| is_header(tidy(it)));
                }
                let is_above = coming.is_some_and(|header| header || start.starts_with('!'));
                if is_start(start) || (looks_like_runs(start) && !is_above) {
                    // The runs are left to stream, since they may be one endless line.
                    let margin = first.find(start).unwrap_or(0);
                    input.take(margin);
                    return Ok(());
                }
            }
            let line = input.line()?.ok_or_else(|| invalid("the file has no cells"))?;
            match tidy(line) {
                "" => {}
                line if is_header(line) => {
                    let Header { width, height, rule, runs } = Header::parse(line)?;
                    (self.size, self.runs) = ((width, height), format!("{runs}\n"));
                    if let Some(rule) = rule.map(str::to_owned) {
                        (self.rule, self.rule_line) = (Some(rule), input.line_number());
                    }
                    return Ok(());
                }
                line if line.starts_with('#') => {
                    if let Some(rule) = self.hash_line(line, draft)? {
                        (self.rule, self.rule_line) = (Some(rule), input.line_number());
                    }
                }
                line if line.eq_ignore_ascii_case("Code: Select all") => {}
                line if coming.is_some_and(|header| header || is_title(line)) => {
                    draft.comment(line)?
                }
                line => return Err(invalid(format!("expected RLE, found {}", quoted(line)))),
            }
        }
    }

    /// Reads a line that starts with `#`, and returns the rule if it gives one.
    fn hash_line(&mut self, line: &str, draft: &mut Draft) -> Result<Option<String>> {
        let extension = after(line, "#CXRLE");
        if let Some(fields) = extension.filter(|_| !self.is_late) {
            return self.extension(fields, draft).map(|()| None);
        }
        self.is_late = true;
        match text::tagged(line) {
            _ if extension.is_some() => draft.warn(Warning::PositionIgnored),
            Some(('P' | 'R', at)) if text::pair(at).is_some() => {
                draft.warn(Warning::PositionIgnored);
            }
            Some(('r', rule)) if line[2..].starts_with(char::is_whitespace) => {
                return Ok(Some(rule.trim().to_owned()));
            }
            _ => draft.note(line)?,
        }
        Ok(None)
    }

    /// Reads `Pos=x,y Gen=n`, with or without blanks around its signs.
    fn extension(&mut self, fields: &str, draft: &mut Draft) -> Result<()> {
        let fields = fields.to_ascii_lowercase();
        let value = |key: &str| {
            let value = fields.split_once(key)?.1.trim_start().strip_prefix('=')?;
            let next_key = value.split_once('=').map(|(value, _)| value);
            Some(
                next_key
                    .map_or(value, |value| value.trim_end().trim_end_matches(char::is_alphabetic)),
            )
        };
        if let Some(position) = value("pos") {
            let (x, y) = (position.split_once(','))
                .ok_or_else(|| invalid("a position is written as Pos=x,y"))?;
            self.position =
                Some((text::integer(x)?, text::integer(y.trim().trim_end_matches(','))?));
        }
        if let Some(generation) = value("gen") {
            draft.generation = text::generation(generation)?;
        }
        Ok(())
    }
}

/// Keeps the text after the `!` as comments. Reading to the end also checks a gzip's checksum.
fn read_afterword(input: &mut Input, draft: &mut Draft) -> Result<()> {
    while let Some(line) = input.line()? {
        match tidy(line) {
            "" => {}
            line if is_start(line) => {
                draft.warn(Warning::SecondPattern);
                break;
            }
            line if line.starts_with('#') => draft.note(line)?,
            line if let Some(Source { name, .. }) = Source::of_text(line, 1) => {
                if draft.needs_rule(&name) {
                    read_rule(line.to_owned(), input, draft)?;
                    continue;
                } else if draft.refusal.is_some() {
                    let message = "is not the name of the rule that the header gives";
                    return Err(invalid(format!("{} {message}", quoted(&name))));
                }
                draft.comment(line)?;
            }
            line => draft.comment(line)?,
        }
    }
    input.stream(|bytes| {
        *bytes = &[];
        Ok(true)
    })
}

/// Reads the rule file that opens with `text`, and runs to the end of its block of code or of the input.
fn read_rule(mut text: String, input: &mut Input, draft: &mut Draft) -> Result<()> {
    let first_line = input.line_number();
    while let Some(line) = input.line()?.filter(|line| !is_fence(line)) {
        text.extend(["\n", tidy(line)]);
        check_rule_length(&text)?;
    }
    if let Some(source) = Source::of_text(&text, first_line) {
        draft.define_rule(source);
    }
    Ok(())
}
