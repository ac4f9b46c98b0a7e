//! Writing macrocell. Equal squares get one line, whether or not the tree shares them.

use std::io::Write;

use lifeleap_base::HashMap;
use lifeleap_tree::{Level, Node, NodeMap, Quad, Rows};
use num_traits::Zero;

use super::Block;
use crate::format::notes;
use crate::{Pattern, Result};

pub(in crate::format) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "[M2] (lifeleap)\n#R {}", pattern.rule())?;
    if !pattern.generation().is_zero() {
        writeln!(out, "#G {}", pattern.generation())?;
    }
    notes::write_tagged(pattern, out)?;
    let (blocks, branches) = (HashMap::default(), HashMap::default());
    let mut writer = Writer { out, blocks, branches, line: Vec::new() };
    writer.node(pattern.tree().root(), &mut NodeMap::default()).map(drop)
}

/// Each method writes a square unless it is empty or already written, and returns its number.
struct Writer<'a> {
    out: &'a mut dyn Write,
    blocks: HashMap<Block, u32>,
    /// The children's numbers tell the level too.
    branches: HashMap<[u32; 4], u32>,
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
        let number = *self.branches.entry(children).or_insert(next);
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
