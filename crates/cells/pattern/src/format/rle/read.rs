//! Reading RLE: what comes before the runs, where they are placed, and what comes after.

use lifeleap_errors::{invalid, quoted};
use lifeleap_text::Input;
use lifeleap_tree::BitPlanes;
use num_bigint::BigInt;

use super::header::{Header, from_header, is_header};
use super::runs::Runs;
use super::signs::{is_start, is_title, looks_like_runs};
use crate::format::draft::Draft;
use crate::format::pieces::{Pieces, opens_rule_file};
use crate::format::row_writer::RowWriter;
use crate::format::rows::MAX_SPAN;
use crate::format::text::{after, tidy};
use crate::format::{Warning, text};
use crate::limits::MAX_RULE_BYTES;
use crate::{Board, Pattern, Result};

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
    let (x, y) = preamble.position.unwrap_or_else(|| {
        let (x, y) = draft.rule.board().map_or((0, 0), |board| corner(board, preamble.size));
        (x.into(), y.into())
    });
    // A pattern that is far out is drawn at the origin, and then moved.
    let near = |at: &BigInt| i64::try_from(at).ok().filter(|at| at.unsigned_abs() < MAX_SPAN);
    let (left, top) = near(&x).zip(near(&y)).unwrap_or((0, 0));

    let mut runs = Runs::new(RowWriter::at(left, top), draft.states());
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
        let has_states = draft.expects_states();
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
                if is_start(start) || (looks_like_runs(start, has_states) && !is_above) {
                    // The runs are left to stream, since they may be one endless line.
                    let margin = first.find(start).unwrap_or(0);
                    input.take(margin);
                    return Ok(());
                }
            }
            let line = input.line()?.ok_or_else(|| invalid("the file has no cells"))?;
            match tidy(line) {
                "" => {}
                line if let Some(header) = from_header(line) => {
                    let Header { width, height, rule, runs, .. } = Header::parse(header)?;
                    let has_runs = !runs.is_empty();
                    (self.size, self.runs) = ((width, height), format!("{runs}\n"));
                    if let Some(rule) = rule.map(str::to_owned) {
                        (self.rule, self.rule_line) = (Some(rule), input.line_number());
                    }
                    return if has_runs { Ok(()) } else { self.read_late_notes(input, draft) };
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

    /// Reads what stands between the header and the runs: `#` lines, and LifeViewer's
    /// scripts between `[[` and `]]`.
    fn read_late_notes(&mut self, input: &mut Input, draft: &mut Draft) -> Result<()> {
        self.is_late = true;
        let mut is_in_script = false;
        loop {
            let next = input.ahead()?.split('\n').next().map(tidy).unwrap_or_default();
            is_in_script |= next.starts_with("[[");
            if !is_in_script && !next.is_empty() && !next.starts_with('#') {
                return Ok(());
            }
            let Some(line) = input.line()?.map(tidy) else {
                return if is_in_script {
                    Err(invalid("a script's [[ is never closed"))
                } else {
                    Ok(())
                };
            };
            if let Some((_, rest)) = line.rsplit_once("]]").filter(|_| is_in_script) {
                if rest.contains(['$', '!']) {
                    return Err(invalid(
                        "the cells must start on a line of their own after a script",
                    ));
                }
                is_in_script = rest.contains("[[");
            }
            if line.starts_with('#') {
                if let Some(rule) = self.hash_line(line, draft)?.filter(|_| self.rule.is_none()) {
                    (self.rule, self.rule_line) = (Some(rule), input.line_number());
                }
            } else if !line.is_empty() {
                draft.comment(line)?;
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

/// Keeps the text after the `!` as comments, up to a second pattern or a rule file. Reading to the
/// end also checks a gzip's checksum.
fn read_afterword(input: &mut Input, draft: &mut Draft) -> Result<()> {
    let mut has_second_pattern = false;
    while let Some(line) = input.line()? {
        match tidy(line) {
            line if opens_rule_file(line) => return read_rule_files(line.to_owned(), input, draft),
            line if line.is_empty() || has_second_pattern => {}
            line if is_start(line) => {
                draft.warn(Warning::SecondPattern);
                has_second_pattern = true;
                if !draft.awaits_rule_file() {
                    break;
                }
            }
            line if line.starts_with('#') => draft.note(line)?,
            line => draft.comment(line)?,
        }
    }
    input.stream(|bytes| {
        *bytes = &[];
        Ok(true)
    })
}

/// Reads the rest of the input for its rule files, of which the first has this `opening` line.
fn read_rule_files(opening: String, input: &mut Input, draft: &mut Draft) -> Result<()> {
    let first_line = input.line_number();
    let text = opening + "\n" + input.rest(MAX_RULE_BYTES)?;
    let pieces = Pieces::new(&text, first_line);
    if !pieces.patterns.is_empty() {
        draft.warn(Warning::SecondPattern);
    }
    draft.carry(pieces.rule_files)
}
