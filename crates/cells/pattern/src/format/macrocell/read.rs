//! Reading the lines of a macrocell file.

use std::mem::take;

use lifeleap_errors::{invalid, limit, quoted};
use lifeleap_rule::{Source, check_state};
use lifeleap_text::Input;
use lifeleap_tree::{BitPlanes, Quad, planes_of};

use super::numbering::Numbering;
use super::squares::Squares;
use super::{Block, RULE_TAG, RUN_TAG};
use crate::format::draft::Draft;
use crate::format::notes::NUMBERING_TAG;
use crate::format::text;
use crate::format::text::{after, check_rule_length, tidy, unexpected};
use crate::limits::MAX_NODES;
use crate::{Result, Warning};

pub(in crate::format) fn read(input: &mut Input, draft: &mut Draft) -> Result<BitPlanes> {
    // The squares of each bit plane.
    let mut planes = vec![Squares::blank(1)];
    let mut is_timeline = false;
    let mut rule_file = String::new();
    let mut numbering = Numbering::default();
    while let Some(line) = input.line()? {
        if matches!(line.as_bytes(), [b'.' | b'*' | b'$' | b'0'..=b'9', .., b'$' | b'0'..=b'9'])
            && line.is_ascii()
        {
            push(&mut planes, line.as_bytes(), numbering, draft)?;
            continue;
        }
        match tidy(line) {
            "" => {}
            line if line.starts_with(RUN_TAG) => {}
            line if let Some(name) = line.strip_prefix(NUMBERING_TAG) => {
                numbering = numbering.stated(name.trim());
            }
            line if line.starts_with("#FRAME") => is_timeline = true,
            line if let Some(text) = line.strip_prefix(RULE_TAG).map(str::trim_start)
                && (text.starts_with("@RULE") || !rule_file.is_empty()) =>
            {
                rule_file.extend([text, "\n"]);
                check_rule_length(&rule_file)?;
            }
            line if line.starts_with('#') => {
                if let Some(source) = Source::of_text(&take(&mut rule_file), 1) {
                    let place = Some(format!("the {RULE_TAG} lines"));
                    draft.carry(vec![Source { place, ..source }])?;
                }
                hash_line(line, draft)?;
            }
            line if after(line, "[M2]").is_some() && planes[0].count() == 1 => {
                if line.contains('$') {
                    return Err(invalid("the first line holds nodes: its line breaks are lost"));
                }
                numbering = Numbering::of_signature(line);
            }
            line => push(&mut planes, line.replace('\u{a0}', " ").as_bytes(), numbering, draft)?,
        }
    }
    if !is_timeline && planes[0].has_unused() {
        draft.warn(Warning::UnusedNodes);
    }
    Ok(planes.into_iter().map(Squares::into_tree).collect())
}

fn hash_line(line: &str, draft: &mut Draft) -> Result<()> {
    let (tag, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match tag {
        "#R" | "#r" => draft.set_rule(value.trim()),
        "#G" | "#g" => text::generation(value).map(|generation| draft.generation = generation),
        _ => draft.note(line),
    }
}

/// Adds the square that `line` stands for to every plane, and the planes that its states need.
fn push(planes: &mut Vec<Squares>, line: &[u8], numbering: Numbering, draft: &Draft) -> Result<()> {
    let count = planes[0].count();
    if count > MAX_NODES {
        return Err(limit(format!("a macrocell file has at most {MAX_NODES} nodes")));
    }
    if matches!(line[0], b'.' | b'*' | b'$') {
        let mut block = block(line)?;
        planes.iter_mut().for_each(|plane| plane.push_block(take(&mut block)));
        return Ok(());
    }
    let [level, children @ ..] = numbers(line)?;
    let children = Quad::from_array(children);
    if level > 1 {
        return planes.iter_mut().try_for_each(|plane| plane.push_parent(level, children));
    } else if level == 0 {
        return Err(invalid("a node's level cannot be 0"));
    }
    let states = children.try_map(|number| numbering.state(number, &draft.rule))?;
    let cells = states.try_map(|state| check_state(state, draft.states()).map(planes_of))?;
    while cells.into_array().iter().any(|bits| bits >> planes.len() != 0) {
        planes.push(Squares::blank(count));
    }
    for (i, plane) in planes.iter_mut().enumerate() {
        plane.push_cells(cells.map(|bits| bits >> i & 1 != 0));
    }
    Ok(())
}

/// Reads a line such as `.*$..*$***$`, with no branch on what each byte is.
fn block(line: &[u8]) -> Result<Block> {
    let (mut block, mut x, mut y) = (0, 0u32, 0u32);
    let (mut reach, mut is_foreign) = (0, false);
    for &byte in line {
        let (is_alive, ends_row) = (byte == b'*', byte == b'$');
        is_foreign |= !(is_alive | ends_row | (byte == b'.'));
        block |= Block::from(is_alive).wrapping_shl(8 * y + x);
        reach |= (x | y) * u32::from(is_alive);
        x = (x + 1) * u32::from(!ends_row);
        y += u32::from(ends_row);
    }
    match line.iter().find(|byte| is_foreign && !b".*$".contains(byte)) {
        Some(&byte) => Err(unexpected(byte, "a leaf")),
        None if reach >= 8 => Err(invalid("a leaf has a live cell outside its 8×8 square")),
        None => Ok(block),
    }
}

/// Reads a line such as `5 0 12 7 0`.
fn numbers(line: &[u8]) -> Result<[u64; 5]> {
    let mut numbers = [0u64; 5];
    let mut rest = line;
    for number in &mut numbers {
        rest = rest.trim_ascii_start();
        let length = rest.len();
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            *number = number.wrapping_mul(10).wrapping_add((digit - b'0').into());
            rest = after;
        }
        if !(1..=u64::MAX.ilog10() as usize).contains(&(length - rest.len())) {
            let found = quoted(&String::from_utf8_lossy(line));
            return Err(invalid(format!(
                "expected a leaf, or a level and the numbers of four nodes, found {found}"
            )));
        }
    }
    rest.trim_ascii_start().first().map_or(Ok(numbers), |&byte| Err(unexpected(byte, "a node")))
}
