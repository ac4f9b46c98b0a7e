//! Moving every cell by a linear map, which may spread or shear a pattern.
//!
//! The image of a node is those of its four children, each shifted by the image of its place.

use lifeleap_tree::{Node, NodeMap, Quad, Tree, ones};
use num_bigint::BigInt;

use crate::Pattern;

/// The map from `(x, y)` to `(ax + by, cx + dy)`, as `[a, b, c, d]`.
pub(super) type Matrix = [i64; 4];

/// A cell at the image of each cell of `tree`.
pub(super) fn image(tree: &Tree, matrix: Matrix) -> Pattern {
    let (left, top) = Tree::corner(tree.level());
    shifted(&of_node(tree.root(), matrix, &mut NodeMap::default()), matrix, left, top)
}

/// The same for a node whose top left is (0, 0).
fn of_node(node: &Node, matrix: Matrix, known: &mut NodeMap<Pattern>) -> Pattern {
    known.get_or(node, |known| {
        let Node::Branch(branch) = node else {
            let [a, b, c, d] = matrix;
            let row = |(y, &row): (i64, &u32)| {
                ones(row.into()).map(move |x| (a * x as i64 + b * y, c * x as i64 + d * y))
            };
            return Pattern::from_cells((0..).zip(node.rows()).flat_map(row));
        };
        let half: BigInt = branch.level().below().side();
        let children = node.children().zip(Quad::OFFSETS).into_array().into_iter();
        children.fold(Pattern::default(), |all, (child, (x, y))| {
            all | shifted(&of_node(child, matrix, known), matrix, &half * x, &half * y)
        })
    })
}

/// `cells`, shifted by the image of `(x, y)`.
fn shifted(cells: &Pattern, [a, b, c, d]: Matrix, x: BigInt, y: BigInt) -> Pattern {
    cells.shift(&x * a + &y * b, x * c + y * d)
}
