//! Reading macrocell. Squares smaller than a leaf stay plain bits, and never become nodes.

use std::mem::take;

use lifeleap_base::{Input, invalid, limit, unsupported};
use lifeleap_rule::{Source, check_state};
use lifeleap_tree::{BitPlanes, Canvas, Level, Node, Quad, Rows, Tree, planes_of};

use super::{Block, RULE_TAG};
use crate::format::draft::Draft;
use crate::format::text;
use crate::format::text::{after, check_rule_length, tidy, unexpected};
use crate::limits::{MAX_LEVEL, MAX_NODES};
use crate::{Result, Warning};

/// What one line of the file stands for.
enum Square {
    /// A square of level 1, 2 or 3, in the top-left corner of a block.
    Small(u8, Block),
    /// A square of level 4, by its place in [`Squares::quarters`].
    Quarter(u32),
    /// A square of level 5 or more, or an empty one.
    Large(Node),
}

/// The squares by their numbers in the file.
struct Squares {
    all: Vec<Square>,
    /// The four blocks of each quarter of a leaf, kept apart so that a [`Square`] is two words.
    quarters: Vec<[Block; 4]>,
    /// Whether each square is part of a later one.
    is_used: Vec<bool>,
}

pub(in crate::format) fn read(input: &mut Input, draft: &mut Draft) -> Result<BitPlanes> {
    // The squares of each bit plane.
    let mut planes = vec![Squares::blank(1)];
    let (mut is_timeline, mut rule_file) = (false, String::new());
    while let Some(line) = input.line()? {
        if matches!(line.as_bytes(), [b'.' | b'*' | b'$' | b'0'..=b'9', .., b'$' | b'0'..=b'9'])
            && line.is_ascii()
        {
            push(&mut planes, line.as_bytes(), draft)?;
            continue;
        }
        match tidy(line) {
            "" => {}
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
                    draft.carry(Source { place, ..source });
                }
                hash_line(line, draft)?;
            }
            line if after(line, "[M2]").is_some() && planes[0].all.len() == 1 => {
                if line.contains('$') {
                    return Err(invalid("the first line holds nodes: its line breaks are lost"));
                }
            }
            line => push(&mut planes, line.replace('\u{a0}', " ").as_bytes(), draft)?,
        }
    }
    if !is_timeline && planes[0].is_used.iter().rev().skip(1).any(|is_used| !is_used) {
        draft.warn(Warning::UnusedNodes);
    }
    Ok(planes.into_iter().map(Squares::into_tree).collect())
}

fn hash_line(line: &str, draft: &mut Draft) -> Result<()> {
    let (tag, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match tag {
        "#R" | "#r" => draft.set_rule(value.trim()),
        "#G" | "#g" => text::generation(value).map(|generation| draft.generation = generation),
        "#CLL" if value.ends_with("lifelib") && draft.rule.states() > 2 => {
            Err(unsupported("lifelib's own state numbers cannot be read; exchange RLE with it"))
        }
        _ => draft.note(line),
    }
}

/// Adds the square that `line` stands for to every plane, and the planes that its states need.
fn push(planes: &mut Vec<Squares>, line: &[u8], draft: &Draft) -> Result<()> {
    let count = planes[0].all.len();
    if count > MAX_NODES {
        return Err(limit(format!("a macrocell file has at most {MAX_NODES} nodes")));
    }
    if matches!(line[0], b'.' | b'*' | b'$') {
        let mut block = block(line)?;
        planes.iter_mut().for_each(|plane| plane.push(Square::Small(3, take(&mut block))));
        return Ok(());
    }
    let [level, children @ ..] = numbers(line)?;
    let children = Quad::from_array(children);
    if level > 1 {
        for plane in planes {
            let square = plane.join(level, children)?;
            plane.push(square);
        }
        return Ok(());
    } else if level == 0 {
        return Err(invalid("a node's level cannot be 0"));
    }
    let cells = children.try_map(|state| check_state(state, draft.states()).map(planes_of))?;
    while cells.into_array().iter().any(|bits| bits >> planes.len() != 0) {
        planes.push(Squares::blank(count));
    }
    for (i, plane) in planes.iter_mut().enumerate() {
        plane.push(Square::small(1, cells.map(|bits| Block::from(bits >> i & 1))));
    }
    Ok(())
}

impl Squares {
    /// So many empty squares.
    fn blank(count: usize) -> Self {
        let all = (0..count).map(|_| Square::Large(Node::Empty)).collect();
        Self { all, quarters: Vec::new(), is_used: vec![true; count] }
    }

    fn push(&mut self, square: Square) {
        self.all.push(square);
        self.is_used.push(false);
    }

    fn join(&mut self, level: u64, children: Quad<u64>) -> Result<Square> {
        if level > MAX_LEVEL.into() {
            return Err(limit(format!("level {level} is past the limit of {MAX_LEVEL}")));
        }
        let numbers = children.try_map(|number| self.adopt(number, level as u32 - 1))?;
        let children = numbers.map(|number| &self.all[number]);
        Ok(match level {
            2 | 3 => Square::small(level as u8, children.map(Square::block)),
            4 => {
                self.quarters.push(children.map(Square::block).into_array());
                Square::Quarter(self.quarters.len() as u32 - 1)
            }
            5 => Square::Large(Node::leaf(self.rows(children))),
            _ => Square::Large(Node::branch(children.map(Square::node))),
        })
    }

    /// Checks that a square can be a child of this level, and notes its use.
    #[inline]
    fn adopt(&mut self, number: u64, level: u32) -> Result<usize> {
        let number = usize::try_from(number).unwrap_or(usize::MAX);
        match self.all.get(number).map(Square::level) {
            None => Err(invalid(format!("node {number} is named before it is defined"))),
            Some(Some(found)) if found != level => Err(invalid(format!(
                "node {number} is of level {found}, where a child of level {level} is needed"
            ))),
            Some(_) => {
                self.is_used[number] = true;
                Ok(number)
            }
        }
    }

    /// The leaf made of four squares of level 4.
    fn rows(&self, quarters: Quad<&Square>) -> Rows {
        let mut rows = Rows::default();
        for (quarter, square) in quarters.into_array().into_iter().enumerate() {
            let Square::Quarter(index) = square else { continue };
            for (corner, block) in self.quarters[*index as usize].into_iter().enumerate() {
                let x = 16 * (quarter % 2) + 8 * (corner % 2);
                let y = 16 * (quarter / 2) + 8 * (corner / 2);
                for (row, cells) in rows[y..].iter_mut().zip(block.to_le_bytes()) {
                    *row |= u32::from(cells) << x;
                }
            }
        }
        rows
    }

    fn into_tree(self) -> Tree {
        let (empty, root) = (&self.all[0], &self.all[self.all.len() - 1]);
        let level = root.level().unwrap_or(Level::WINDOW.0);
        let rows = match root {
            Square::Large(node) if level > Level::LEAF.0 => return Tree::new(node.clone()),
            Square::Large(leaf) => leaf.rows().to_vec(),
            Square::Quarter(_) => self.rows(Quad::from_array([root, empty, empty, empty])).to_vec(),
            Square::Small(_, block) => block.to_le_bytes().map(u32::from).to_vec(),
        };
        let (mut canvas, half) = (Canvas::default(), 1 << (level - 1));
        (1 - half..).zip(rows).for_each(|(y, row)| canvas.paint(-half, y, row.into()));
        canvas.finish()
    }
}

impl Square {
    fn small(level: u8, Quad { nw, ne, sw, se }: Quad<Block>) -> Self {
        let half = 1 << (level - 1);
        Self::Small(level, nw | ne << half | (sw | se << half) << (8 * half))
    }

    fn level(&self) -> Option<u32> {
        match self {
            Self::Small(level, _) => Some((*level).into()),
            Self::Quarter(_) => Some(4),
            Self::Large(node) => node.level().map(|level| level.0),
        }
    }

    fn block(&self) -> Block {
        if let Self::Small(_, block) = self { *block } else { 0 }
    }

    fn node(&self) -> Node {
        if let Self::Large(node) = self { node.clone() } else { Node::Empty }
    }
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
            return Err(invalid("expected a leaf, or a level and the numbers of four nodes"));
        }
    }
    rest.trim_ascii_start().first().map_or(Ok(numbers), |&byte| Err(unexpected(byte, "a node")))
}
