//! Cutting a rectangle out of a tree.

use lifeleap_platform::HashMap;
use num_bigint::BigInt;

use super::geometry::in_leaf;
use super::squares::Nodes;
use super::{Level, Node, Quad, Squares, Tree, deep};
use crate::Rect;

/// Whether the rectangle's first and last place along one axis fall within a node.
type Cuts = [bool; 2];

/// The rectangle's first and last place along one axis, counted from the root's top-left.
struct Span([BigInt; 2]);

impl Span {
    /// The cuts through one half of a node of this level, or `None` if that half is outside.
    fn half(&self, level: Level, cuts: Cuts, half: u8) -> Option<Cuts> {
        let [first, last] = self.0.each_ref().map(|at| u8::from(at.bit(level.below().0.into())));
        let outside = (cuts[0] && half < first) || (cuts[1] && half > last);
        (!outside).then_some([cuts[0] && half == first, cuts[1] && half == last])
    }

    /// The places within a leaf that are kept, as bits.
    fn mask(&self, cuts: Cuts) -> u32 {
        let from_first = if cuts[0] { u32::MAX << in_leaf(&self.0[0]) } else { u32::MAX };
        let to_last = if cuts[1] { u32::MAX >> (31 - in_leaf(&self.0[1])) } else { u32::MAX };
        from_first & to_last
    }
}

/// A side of the rectangle cuts every node of one level at the same place. So the result of
/// cutting a node is remembered, and equal nodes are cut only once.
struct Cropper<'a, S> {
    squares: &'a mut S,
    x: Span,
    y: Span,
    done: HashMap<(usize, Cuts, Cuts), Node>,
}

impl<S: Squares> Cropper<'_, S> {
    fn crop(&mut self, id: S::Id, level: Level, x: Cuts, y: Cuts) -> Node {
        if S::key(id) == 0 || (x == [false; 2] && y == [false; 2]) {
            return self.squares.node(id);
        }
        if let Some(done) = self.done.get(&(S::key(id), x, y)) {
            return done.clone();
        }
        let cropped = if level == Level::LEAF {
            let rows = self.squares.rows(id);
            let columns = self.x.mask(x);
            let lines = self.y.mask(y);
            // The product is `columns` in a row that is kept, and 0 in any other.
            Node::leaf(std::array::from_fn(|y| rows[y] & (columns * (lines >> y & 1))))
        } else {
            let children = self.squares.children(id).zip(Quad::OFFSETS);
            Node::branch(children.map(|(child, (column, row))| {
                let cuts = self.x.half(level, x, column).zip(self.y.half(level, y, row));
                cuts.map_or(Node::Empty, |(x, y)| deep(|| self.crop(child, level.below(), x, y)))
            }))
        };
        self.done.insert((S::key(id), x, y), cropped.clone());
        cropped
    }
}

impl Tree {
    /// The cells that lie in `rect`.
    pub fn crop(&self, rect: &Rect) -> Self {
        crop(&mut Nodes::default(), &self.root, self.level(), rect)
    }
}

/// The cells of a `root` of this level that lie in `rect`.
pub fn crop<S: Squares>(squares: &mut S, root: S::Id, level: Level, rect: &Rect) -> Tree {
    let (left, top) = Tree::corner(level);
    let end: BigInt = level.side() - 1;
    let span = |min: &BigInt, max: &BigInt, origin: &BigInt| {
        let (first, last) = ((min - origin).max(BigInt::ZERO), (max - origin).min(end.clone()));
        (first <= last).then_some(Span([first, last]))
    };
    match span(&rect.x_min, &rect.x_max, &left).zip(span(&rect.y_min, &rect.y_max, &top)) {
        Some((x, y)) => {
            let mut cropper = Cropper { squares, x, y, done: HashMap::default() };
            Tree::new(cropper.crop(root, level, [true; 2], [true; 2]))
        }
        None => Tree::default(),
    }
}
