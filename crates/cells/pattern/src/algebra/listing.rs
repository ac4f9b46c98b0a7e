//! Spelling a tree out, repeats and all, with coordinates of any size.

use std::fmt::Display;

use lifeleap_tree::{Level, Node, Quad, Rows, Tree, deep};
use num_bigint::BigInt;

use crate::{Error, ErrorKind, Result};

/// The most coordinates or nodes that a list may hold, which keeps it to a gigabyte or two.
const MAX_LISTED: u64 = 1 << 24;

/// A leaf's `(column, row)`, counted in leaves from the root's top-left.
pub(super) type Place = (BigInt, BigInt);

/// Checks that `count` things, each as large as `weight` coordinates or nodes, can be listed.
pub(super) fn check_listable(count: u64, weight: u32, things: impl Display) -> Result<()> {
    let most = MAX_LISTED / u64::from(weight);
    if count > most {
        let message = format!("there are more than {most} {things}, which are too many to list");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(())
}

/// The machine words in one of this tree's coordinates.
pub(super) fn words(tree: &Tree) -> u32 {
    tree.level().0.div_ceil(u64::BITS)
}

/// Every leaf in its place, in the order `nw`, `ne`, `sw`, `se` at each level.
pub(super) fn leaves(tree: &Tree) -> Vec<(Place, &Rows)> {
    fn walk<'a>(node: &'a Node, (x, y): Place, leaves: &mut Vec<(Place, &'a Rows)>) {
        if node.level() == Some(Level::LEAF) {
            return leaves.push(((x, y), node.rows()));
        }
        for (child, (dx, dy)) in node.children().zip(Quad::OFFSETS).into_array() {
            if !child.is_empty() {
                deep(|| walk(child, ((&x << 1u8) + dx, (&y << 1u8) + dy), leaves));
            }
        }
    }
    let mut leaves = Vec::new();
    walk(tree.root(), Place::default(), &mut leaves);
    leaves
}
