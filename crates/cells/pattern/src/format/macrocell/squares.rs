//! The squares that a macrocell file has defined so far, by their numbers.
//!
//! A line may name any square before it, so reading a large file mostly waits on memory. A
//! [`Square`] is therefore one word, which is enough to check a child, and its cells are in a list
//! for its size. Each list starts with an empty square, so an empty child is fetched like any other.
//! Squares smaller than a leaf stay plain bits, and never become nodes.

use std::array::from_fn;

use lifeleap_errors::{invalid, limit};
use lifeleap_tree::{Canvas, Node, Quad, Rows, Tree};

use super::Block;
use crate::Result;
use crate::limits::MAX_LEVEL;

/// The rows of a quarter of a leaf.
type Quarter = [u16; 16];

/// What one line of the file stands for.
#[derive(Clone, Copy)]
struct Square {
    /// 0 for an empty node, which can be a child at any level.
    level: u16,
    /// Whether it is part of a later square.
    is_used: bool,
    /// Its place in the list for its level.
    index: u32,
}

pub(super) struct Squares {
    all: Vec<Square>,
    /// Levels 1 to 3, each in the top-left corner of a block.
    blocks: Vec<Block>,
    /// Level 4.
    quarters: Vec<Quarter>,
    /// Level 5 and above.
    nodes: Vec<Node>,
}

impl Squares {
    /// So many empty squares.
    pub fn blank(count: usize) -> Self {
        Self {
            all: vec![Square { level: 0, is_used: true, index: 0 }; count],
            blocks: vec![0],
            quarters: vec![Quarter::default()],
            nodes: vec![Node::Empty],
        }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// Whether any square but the last is part of no other.
    pub fn has_unused(&self) -> bool {
        self.all.iter().rev().skip(1).any(|square| !square.is_used)
    }

    /// Adds a square of 2×2 cells.
    pub fn push_cells(&mut self, cells: Quad<bool>) {
        self.all.push(Square::stored(1, small(1, cells.map(Block::from)), &mut self.blocks));
    }

    /// Adds a square of 8×8 cells.
    pub fn push_block(&mut self, block: Block) {
        self.all.push(Square::stored(3, block, &mut self.blocks));
    }

    /// Adds a square of level 2 or more, whose children have these numbers.
    pub fn push_parent(&mut self, level: u64, children: Quad<u64>) -> Result<()> {
        if level > MAX_LEVEL.into() {
            return Err(limit(format!("level {level} is past the limit of {MAX_LEVEL}")));
        }
        let level = level as u16;
        let children = children.try_map(|number| self.adopt(number, level - 1))?;
        let square = match level {
            2 | 3 => {
                let block = small(level, children.map(|index| self.blocks[index]));
                Square::stored(level, block, &mut self.blocks)
            }
            4 => {
                let quarter = quarter(children.map(|index| self.blocks[index]));
                Square::stored(level, quarter, &mut self.quarters)
            }
            _ => {
                let node = match level {
                    5 => Node::leaf(rows(children.map(|index| &self.quarters[index]))),
                    _ => Node::branch(children.map(|index| self.nodes[index].clone())),
                };
                match node {
                    Node::Empty => Square { level: 0, is_used: false, index: 0 },
                    node => Square::stored(level, node, &mut self.nodes),
                }
            }
        };
        self.all.push(square);
        Ok(())
    }

    /// Checks that a square can be a child of this level, notes its use, and returns its index.
    #[inline]
    fn adopt(&mut self, number: u64, level: u16) -> Result<usize> {
        match usize::try_from(number).ok().and_then(|number| self.all.get_mut(number)) {
            None => Err(invalid(format!("node {number} is named before it is defined"))),
            Some(&mut Square { level: found, .. }) if (found != level) & (found != 0) => {
                Err(invalid(format!(
                    "node {number} is of level {found}, where a child of level {level} is needed"
                )))
            }
            Some(square) => {
                square.is_used = true;
                Ok(square.index as usize)
            }
        }
    }

    /// The tree whose root is the last square.
    pub fn into_tree(self) -> Tree {
        let Square { level, index, .. } = self.all[self.all.len() - 1];
        let index = index as usize;
        let rows = match level {
            1..=3 => self.blocks[index].to_le_bytes().map(u32::from).to_vec(),
            4 => self.quarters[index].map(u32::from).to_vec(),
            5 => self.nodes[index].rows().to_vec(),
            _ => return Tree::new(self.nodes[index].clone()),
        };
        let (mut canvas, half) = (Canvas::default(), 1 << (level - 1));
        (1 - half..).zip(rows).for_each(|(y, row)| canvas.paint(-half, y, row.into()));
        canvas.finish()
    }
}

impl Square {
    /// Adds `cells` to `list`, and returns the square that stands for them.
    fn stored<T>(level: u16, cells: T, list: &mut Vec<T>) -> Self {
        list.push(cells);
        Self { level, is_used: false, index: list.len() as u32 - 1 }
    }
}

/// The square of level 1, 2 or 3 that has these children.
fn small(level: u16, Quad { nw, ne, sw, se }: Quad<Block>) -> Block {
    let half = 1 << (level - 1);
    nw | ne << half | (sw | se << half) << (8 * half)
}

fn quarter(blocks: Quad<Block>) -> Quarter {
    let Quad { nw, ne, sw, se } = blocks.map(Block::to_le_bytes);
    let (west, east) = ([nw, sw], [ne, se]);
    from_fn(|y| u16::from(west.as_flattened()[y]) | u16::from(east.as_flattened()[y]) << 8)
}

fn rows(Quad { nw, ne, sw, se }: Quad<&Quarter>) -> Rows {
    let (west, east) = ([*nw, *sw], [*ne, *se]);
    from_fn(|y| u32::from(west.as_flattened()[y]) | u32::from(east.as_flattened()[y]) << 16)
}
