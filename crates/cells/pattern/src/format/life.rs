//! Life 1.05, blocks of rows at given places, and Life 1.06, a list of cells. As in Golly, one
//! reader takes both.
//!
//! ```text
//! #Life 1.05        #Life 1.06
//! #R 23/36          0 -1
//! #P -1 -1          1 0
//! .*                -1 1
//! ```

use std::collections::BTreeMap;
use std::io::Write;

use lifeleap_errors::{invalid, quoted};
use lifeleap_rule::carried_text;
use lifeleap_text::Input;
use lifeleap_tree::BitPlanes;

use super::draft::Draft;
use super::notes;
use super::row_writer::RowWriter;
use super::rows::{SpelledRect, extent};
use super::text::{self, after, tidy};
use super::typed::Legend;
use crate::{Pattern, Result, Rule};

/// The side of the blocks that are written: Life 1.05 allows lines of 80 characters.
const BLOCK: u64 = 80;

pub(super) fn read(input: &mut Input, draft: &mut Draft) -> Result<BitPlanes> {
    let place = |text: &str| {
        let expected = || format!("expected x and y as 64-bit integers, found {}", quoted(text));
        text::pair(text).ok_or_else(|| invalid(expected()))
    };
    let mut writer = RowWriter::at(0, 0);
    while let Some(line) = input.line()? {
        let line = tidy(line);
        match text::tagged(line).map(|(tag, text)| (tag.to_ascii_uppercase(), text)) {
            _ if line.is_empty() || after(line, "#Life").is_some() => {}
            _ if line.starts_with(notes::SPELLING_TAG) => draft.note(line)?,
            Some(('P', "")) => writer.move_to(0, 0)?,
            Some(('P', corner)) => place(corner).and_then(|(x, y)| writer.move_to(x, y))?,
            Some(('N', "")) => draft.rule = Rule::LIFE,
            Some(('R', rule)) => draft.set_rule(rule.trim())?,
            Some(('D' | 'C', comment)) => draft.name_or_comment(comment)?,
            Some(_) => draft.note(line)?,
            None if line.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+') => {
                let (x, y) = place(line)?;
                writer.move_to(x, y)?;
                writer.draw(1, 1)?;
            }
            None => Legend::DOTS.draw_row(&mut writer, line)?,
        }
    }
    writer.finish()
}

/// The cells' rectangle, and where its top-left cell is written: at the origin, if it is too far out.
fn placed(pattern: &Pattern) -> Result<(SpelledRect, i64, i64)> {
    let rect = extent(pattern);
    let [left, top, ..] = rect.to_i64().unwrap_or_default();
    Ok((SpelledRect::new(pattern, &rect)?, left, top))
}

/// Survival before birth and with no letters, where the rule can be spelled so.
fn rule_line(rule: Rule, text: &str) -> String {
    match text.strip_prefix('B').and_then(|counts| counts.split_once("/S")) {
        _ if rule == Rule::LIFE => "#N".to_owned(),
        Some((birth, survival)) if birth.chars().chain(survival.chars()).all(char::is_numeric) => {
            format!("#R {survival}/{birth}")
        }
        _ => format!("#R {text}"),
    }
}

pub(super) fn write_105(pattern: &Pattern, out: &mut dyn Write) -> Result<()> {
    let (spelled, left, top) = placed(pattern)?;
    writeln!(out, "#Life 1.05")?;
    notes::write_named(pattern, out, "#D ")?;
    let mut rule = pattern.rule();
    // Without the file that came with it, its name would mean another rule or none.
    if carried_text(&rule).is_some() {
        rule = Rule::LIFE.with_board(rule.board());
    }
    let spelling = notes::spell_rule(&rule, out)?;
    writeln!(out, "{}", rule_line(rule, &spelling))?;

    // The rows of the blocks in one band, by each block's top-left cell.
    type Band = BTreeMap<(u64, u64), Vec<String>>;
    let mut write_band = |band: Band| -> Result<()> {
        for ((x, y), rows) in band {
            writeln!(out, "#P {} {}", left + x as i64, top + y as i64)?;
            for row in rows {
                writeln!(out, "{row:.<1}")?;
            }
        }
        Ok(())
    };
    let mut band = Band::new();
    spelled.for_each_run(|run| {
        let (line, band_top) = ((run.y % BLOCK) as usize, run.y - run.y % BLOCK);
        if band.keys().next().is_some_and(|&(_, y)| y != band_top) {
            write_band(std::mem::take(&mut band))?;
        }
        for x in run.x..run.x + run.length {
            let rows = band.entry((x - x % BLOCK, band_top)).or_default();
            rows.resize(line + 1, String::new());
            let gap = (x % BLOCK) as usize - rows[line].len();
            rows[line].extend(std::iter::repeat_n('.', gap).chain(['*']));
        }
        Ok(())
    })?;
    write_band(band)
}

pub(super) fn write_106(pattern: &Pattern, out: &mut dyn Write) -> Result<()> {
    let (spelled, left, top) = placed(pattern)?;
    writeln!(out, "#Life 1.06")?;
    notes::write_named(pattern, out, "#D ")?;
    spelled.for_each_run(|run| {
        let y = top + run.y as i64;
        (run.x..run.x + run.length).try_for_each(|x| Ok(writeln!(out, "{} {y}", left + x as i64)?))
    })
}
