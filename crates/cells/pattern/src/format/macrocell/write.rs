//! Writing macrocell. Equal squares get one line, whether or not the tree shares them.

use std::io::Write;

use lifeleap_platform::HashMap;
use lifeleap_rule::carried_text;
use lifeleap_tree::{Level, MAX_PLANES, Node, NodeMap, Quad, Rows, StateRows, deep, states_in};
use num_traits::Zero;

use super::{Block, RULE_TAG, SIGNATURE};
use crate::format::notes;
use crate::{Pattern, Result};

pub(in crate::format) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<()> {
    let rule = pattern.rule();
    writeln!(out, "{SIGNATURE}")?;
    for line in carried_text(&rule).unwrap_or_default().lines() {
        writeln!(out, "{RULE_TAG} {line}")?;
    }
    // Golly reads a rule file's patterns only as states, even if there are just two.
    let has_states =
        rule.states() > 2 || rule.rule_file().is_some() || !pattern.tree().bits().is_empty();
    if has_states {
        writeln!(out, "{} golly", notes::NUMBERING_TAG)?;
    }
    let spelling = notes::spell_rule(&rule, out)?;
    writeln!(out, "#R {spelling}")?;
    if !pattern.generation().is_zero() {
        writeln!(out, "#G {}", pattern.generation())?;
    }
    notes::write_tagged(pattern, out)?;
    let (blocks, branches) = (HashMap::default(), HashMap::default());
    let mut writer = Writer { out, blocks, branches, line: Vec::new() };
    if !has_states {
        return writer.node(pattern.tree().root(), &mut NodeMap::default()).map(drop);
    }
    let roots = pattern.tree().roots();
    let roots = std::array::from_fn(|plane| roots.get(plane).unwrap_or(&Node::Empty));
    writer.planes(roots, &mut HashMap::default()).map(drop)
}

/// Each method writes a square unless it is empty or already written, and returns its number.
struct Writer<'a> {
    out: &'a mut dyn Write,
    blocks: HashMap<Block, u32>,
    /// Keyed by whether the children are states, and by them. Their numbers tell the level too.
    branches: HashMap<(bool, [u32; 4]), u32>,
    line: Vec<u8>,
}

impl Writer<'_> {
    fn node(&mut self, node: &Node, memo: &mut NodeMap<Result<u32>>) -> Result<u32> {
        let Some(level) = node.level() else { return Ok(0) };
        memo.get_or(node, |memo| {
            let children = match level {
                Level::LEAF => Quad::OFFSETS.try_map(|at| self.quarter(node.rows(), at))?,
                _ => node.children().try_map(|child| self.node(child, memo))?,
            };
            self.branch(level.0, children)
        })
    }

    /// The square that has these nodes in its bit planes.
    fn planes(
        &mut self,
        nodes: [&Node; MAX_PLANES],
        memo: &mut HashMap<[usize; MAX_PLANES], u32>,
    ) -> Result<u32> {
        let (Some(level), key) = (nodes[0].level(), nodes.map(Node::address)) else { return Ok(0) };
        if let Some(&number) = memo.get(&key) {
            return Ok(number);
        }
        let number = if level == Level::LEAF {
            self.states(&states_in(nodes.map(Node::rows)), level, (0, 0))?
        } else {
            let quarter = |i: usize| nodes.map(|node| node.children().into_array()[i]);
            let children = Quad::from_array([0, 1, 2, 3])
                .try_map(|i| deep(|| self.planes(quarter(i), memo)))?;
            self.branch(level.0, children)?
        };
        memo.insert(key, number);
        Ok(number)
    }

    /// The square of a leaf that is `(x, y)` squares of its level from the top left.
    fn states(&mut self, leaf: &StateRows, level: Level, (x, y): (u8, u8)) -> Result<u32> {
        if level.0 == 0 {
            return Ok(leaf[usize::from(y)][usize::from(x)].into());
        }
        let quarter = |(dx, dy)| self.states(leaf, level.below(), (2 * x + dx, 2 * y + dy));
        let children = Quad::OFFSETS.try_map(quarter)?;
        self.branch(level.0, children)
    }

    fn quarter(&mut self, rows: &Rows, (column, row): (u8, u8)) -> Result<u32> {
        let blocks = Quad::OFFSETS.try_map(|(right, down)| {
            let (x, y) = (16 * column + 8 * right, usize::from(16 * row + 8 * down));
            self.block(Block::from_le_bytes(std::array::from_fn(|i| (rows[y + i] >> x) as u8)))
        })?;
        self.branch(4, blocks)
    }

    fn block(&mut self, block: Block) -> Result<u32> {
        if block == 0 {
            return Ok(0);
        }
        let next = self.next_number();
        let number = *self.blocks.entry(block).or_insert(next);
        if number == next {
            for &row in &block.to_le_bytes()[..=block.ilog2() as usize / 8] {
                let width = u8::BITS - row.leading_zeros();
                self.line.extend((0..width).map(|x| b".*"[usize::from(row >> x & 1)]));
                self.line.push(b'$');
            }
            self.end_line()?;
        }
        Ok(number)
    }

    fn branch(&mut self, level: u32, children: Quad<u32>) -> Result<u32> {
        let children = children.into_array();
        if children == [0; 4] {
            return Ok(0);
        }
        let next = self.next_number();
        let number = *self.branches.entry((level == 1, children)).or_insert(next);
        if number == next {
            let mut digits = itoa::Buffer::new();
            self.line.extend_from_slice(digits.format(level).as_bytes());
            for child in children {
                self.line.push(b' ');
                self.line.extend_from_slice(digits.format(child).as_bytes());
            }
            self.end_line()?;
        }
        Ok(number)
    }

    fn next_number(&self) -> u32 {
        (self.blocks.len() + self.branches.len() + 1) as u32
    }

    fn end_line(&mut self) -> Result<()> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }
}
