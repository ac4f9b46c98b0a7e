//! Stamping one pattern at every cell of another.
//!
//! The sums of the cells of two nodes fill a node of the next level. It is the union of sixteen
//! smaller ones, a child of each node with a child of the other, which lie at nine places:
//!
//! ```text
//! ┌───┬───┬───┬───┐
//! │ 0 │ 1 │ 2 │   │     Along each axis, the sum of the children at i and j covers
//! └───┴───┴───┴───┘     the places i + j and i + j + 1.
//! ```

use lifeleap_platform::HashMap;
use lifeleap_tree::{LEAF_SIDE, Level, Node, Quad, Rows, Tree, deep, ones};

use super::builder::Builder;
use super::seams::block;
use super::sets::merge;
use crate::Pattern;

impl Pattern {
    /// The union of `stamp.shift(x, y)` for every live cell `(x, y)` of this pattern.
    ///
    /// The cells have the stamp's states, the lowest where stamps overlap. The rule, generation,
    /// name and comments are this pattern's, but a board's edges play no part.
    ///
    /// ```
    /// # use lifeleap_pattern::Pattern;
    /// let domino = Pattern::from_cells([(0, 0), (1, 0)]);
    /// let places = Pattern::from_cells([(0, 0), (5, 7)]);
    /// assert_eq!(places.convolve(&domino), &domino | domino.shift(5, 7));
    /// ```
    #[must_use]
    pub fn convolve(&self, stamp: &Self) -> Self {
        let in_state = |(state, cells): (u8, Self)| {
            // Each root's top row is one below its true corner, so that of the sums is two below.
            let sums = Self::default().with_tree(convolve(self.tree(), cells.tree()));
            sums.shift(0, 1).in_state(state)
        };
        let parts = stamp.by_state().into_iter().map(in_state);
        parts.fold(self.with_tree(Tree::default()), |all, part| all | part)
    }
}

fn convolve(a: &Tree, b: &Tree) -> Tree {
    let level = a.level().max(b.level());
    let (a, b) = (a.root_at(level), b.root_at(level));
    let mut sums = Sums { done: HashMap::default(), unions: Builder::new(&[&a, &b]) };
    Tree::new(sums.of(&a, &b, level))
}

struct Sums {
    /// The sums of two nodes, by their addresses.
    done: HashMap<[usize; 2], Node>,
    /// It makes every node, and so keeps alive all those that it knows by address.
    unions: Builder<[usize; 2]>,
}

impl Sums {
    fn of(&mut self, a: &Node, b: &Node, level: Level) -> Node {
        let key = [a.address(), b.address()];
        if a.is_empty() || b.is_empty() {
            return Node::Empty;
        } else if let Some(done) = self.done.get(&key) {
            return done.clone();
        }
        let children = match level {
            Level::LEAF => of_leaves(a, b).map(|rows| self.unions.leaf(rows)),
            _ => deep(|| self.of_branches(a, b, level)),
        };
        let node = self.unions.branch(children);
        self.done.insert(key, node.clone());
        node
    }

    fn of_branches(&mut self, a: &Node, b: &Node, level: Level) -> Quad<Node> {
        let mut grid: [[Node; 4]; 4] = Default::default();
        for (a, (ax, ay)) in placed_children(a) {
            for (b, (bx, by)) in placed_children(b) {
                for (part, (x, y)) in placed_children(&self.of(a, b, level.below())) {
                    let place = &mut grid[usize::from(ay + by + y)][usize::from(ax + bx + x)];
                    *place = merge(place, part, |a, b| a | b, &mut self.unions);
                }
            }
        }
        let grid = grid.each_ref().map(<[Node; 4]>::each_ref);
        Quad::OFFSETS.map(|(x, y)| self.unions.branch(block(&grid, 2 * x, 2 * y).map(Node::clone)))
    }
}

fn placed_children(node: &Node) -> [(&Node, (u8, u8)); 4] {
    node.children().zip(Quad::OFFSETS).into_array()
}

fn of_leaves(a: &Node, b: &Node) -> Quad<Rows> {
    let (few, many) = if a.population() < b.population() { (a, b) } else { (b, a) };
    let mut sums = [0u64; 2 * LEAF_SIDE];
    for (y, &row) in few.rows().iter().enumerate() {
        for x in ones(row.into()) {
            sums[y..]
                .iter_mut()
                .zip(many.rows())
                .for_each(|(sum, &row)| *sum |= u64::from(row) << x);
        }
    }
    let start = |half: u8| usize::from(half) * LEAF_SIDE;
    Quad::OFFSETS
        .map(|(x, y)| std::array::from_fn(|line| (sums[start(y) + line] >> start(x)) as u32))
}
