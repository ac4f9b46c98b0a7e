//! Patterns as sets of cells: union, intersection, difference and symmetric difference.
//!
//! A cell keeps its state. One that is on both sides has the state of the left.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use lifeleap_tree::{BitPlanes, Node, Tree};

use super::builder::Builder;
use crate::Pattern;

/// The tree whose rows are `bits` of the rows of `a` and `b`. Two dead cells must give a dead one.
fn combine(a: &Tree, b: &Tree, bits: impl Fn(u32, u32) -> u32 + Copy) -> Tree {
    let level = a.level().max(b.level());
    let (a, b) = (a.root_at(level), b.root_at(level));
    Tree::new(merge(&a, &b, bits, &mut Builder::new(&[&a, &b])))
}

pub(crate) fn both(a: &Tree, b: &Tree) -> Tree {
    combine(a, b, |a, b| a & b)
}

pub(crate) fn left_only(a: &Tree, b: &Tree) -> Tree {
    combine(a, b, |a, b| a & !b)
}

/// The `live` cells, each in its state in `a` or, if it is dead there, in `b`.
fn with_states(live: Tree, a: &BitPlanes, b: &BitPlanes) -> BitPlanes {
    let empty = Tree::default();
    let plane = |i: usize| {
        let [left, right] = [a, b].map(|side| side.bits().get(i).unwrap_or(&empty));
        both(&live, &combine(left, &left_only(right, a), |a, b| a | b))
    };
    let bits = (0..a.bits().len().max(b.bits().len())).map(plane);
    std::iter::once(live.clone()).chain(bits).collect()
}

pub(super) fn merge(
    a: &Node,
    b: &Node,
    bits: impl Fn(u32, u32) -> u32 + Copy,
    builder: &mut Builder<[usize; 2]>,
) -> Node {
    let all_or_none = |node: &Node, bit| if bit == 0 { Node::Empty } else { node.clone() };
    match (a, b) {
        (_, Node::Empty) => all_or_none(a, bits(1, 0)),
        (Node::Empty, _) => all_or_none(b, bits(0, 1)),
        _ if a.address() == b.address() => all_or_none(a, bits(1, 1)),
        (Node::Leaf(_), _) => builder.leaf(std::array::from_fn(|y| bits(a.rows()[y], b.rows()[y]))),
        _ => builder.once([a.address(), b.address()], |builder| {
            let children = a.children().zip(b.children()).map(|(a, b)| merge(a, b, bits, builder));
            builder.branch(children)
        }),
    }
}

/// Implements an operator and its assigning form for patterns and references to them.
macro_rules! operator {
    ($doc:literal, $Op:ident::$op:ident, $Assign:ident::$assign:ident, $bits:expr) => {
        operator!($doc, $Op::$op, $Assign::$assign, $bits, Pattern);
        operator!($doc, $Op::$op, $Assign::$assign, $bits, &Pattern);
    };
    ($doc:literal, $Op:ident::$op:ident, $Assign:ident::$assign:ident, $bits:expr, $Right:ty) => {
        #[doc = $doc]
        /// The rule, generation, name and comments are the left side's, as is the state of a cell in both.
        impl $Op<$Right> for &Pattern {
            type Output = Pattern;

            fn $op(self, other: $Right) -> Pattern {
                let (a, b) = (self.tree(), other.tree());
                self.with_tree(with_states(combine(a, b, $bits), a, b))
            }
        }

        #[doc = $doc]
        impl $Op<$Right> for Pattern {
            type Output = Pattern;

            fn $op(self, other: $Right) -> Pattern {
                (&self).$op(other)
            }
        }

        impl $Assign<$Right> for Pattern {
            fn $assign(&mut self, other: $Right) {
                *self = (&*self).$op(other);
            }
        }
    };
}

operator!("The cells alive in either.", BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!("The cells alive in both.", BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!("The cells alive in just one.", BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a
    ^ b);
operator!("The cells alive on the left alone.", Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
