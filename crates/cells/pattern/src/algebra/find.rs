//! Finding a small pattern in a large one.
//!
//! The places where it occurs are themselves a tree. Each node of that tree depends on the same
//! node of the large pattern and on its neighbours to the right and below, so it is made once for
//! each distinct four. At the bottom, the 1,024 places of a leaf are tried together.

use lifeleap_tree::{LEAF_SIDE, Level, Node, Quad, Rows, Tree, ones};
use num_bigint::BigInt;

use super::builder::Builder;
use super::listing::{check_listable, leaves, words};
use super::seams::{block, cut_rows, sixteen};
use super::{both, left_only};
use crate::{Error, ErrorKind, Pattern, Result};

/// The longest side of what is sought, margin included. Each of its cells is tried in turn.
const MAX_SIDE: usize = 1024;

impl Pattern {
    /// Every `(dx, dy)`, row by row, at which `sought.shift(dx, dy)` occurs in this pattern.
    ///
    /// An occurrence matches in the state of every cell of `sought`'s bounds, dead ones too, and has `margin`
    /// dead cells all around those. Only the orientation given is sought. One that lies across
    /// joined edges is listed once, where the bottom left of its bounds is on the board.
    ///
    /// ```
    /// # use lifeleap_pattern::Pattern;
    /// let domino = Pattern::from_cells([(0, 0), (1, 0)]);
    /// let field = Pattern::from_cells([(0, 0), (1, 0), (2, 0)]) | domino.shift(10, 5);
    /// assert_eq!(field.find(&domino, 0)?.len(), 3);
    /// assert_eq!(field.find(&domino, 1)?, [(10.into(), 5.into())]);
    /// # Ok::<(), lifeleap_pattern::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`occurrences`](Self::occurrences), or if there are too many to list: over 2^24, or
    /// fewer where coordinates pass 64 bits.
    pub fn find(&self, sought: &Self, margin: u32) -> Result<Vec<(BigInt, BigInt)>> {
        let found = self.occurrences(sought, margin)?;
        let tree = found.tree();
        check_listable(tree.root().population(), words(tree), "occurrences")?;
        let (left, top) = Tree::corner(tree.level());
        let mut shifts = Vec::new();
        for ((x, y), rows) in leaves(tree) {
            let (x, y) = (x * LEAF_SIDE + &left, y * LEAF_SIDE + &top);
            for (line, &row) in rows.iter().enumerate() {
                shifts.extend(ones(row.into()).map(|column| (&x + column, &y + line)));
            }
        }
        shifts.sort_unstable_by(|a, b| (&a.1, &a.0).cmp(&(&b.1, &b.0)));
        Ok(shifts)
    }

    /// What [`find`](Self::find) lists, as a pattern with one cell for each occurrence. There may
    /// be any number of them, which its population tells.
    ///
    /// # Errors
    /// If `sought` is empty, or with its margin is more than 1,024 cells wide or high.
    pub fn occurrences(&self, sought: &Self, margin: u32) -> Result<Self> {
        let Some(bounds) = sought.bounds() else {
            return Err(Error::new(ErrorKind::Invalid, "the pattern to find has no live cells"));
        };
        let sides = [bounds.width(), bounds.height()].map(|side| side + 2 * u64::from(margin));
        let [Ok(width @ ..=MAX_SIDE), Ok(height @ ..=MAX_SIDE)] = sides.map(usize::try_from) else {
            let message =
                format!("the pattern to find, with its margin, is over {MAX_SIDE} cells across");
            return Err(Error::new(ErrorKind::Limit, message));
        };
        let sought = sought.without_board().at_origin().shift(margin, margin);
        let Some((board, extent)) = self.board_to_wrap_round().zip(self.bounds()) else {
            let corners = self.corners(&sought, width, height)?;
            let shifts = corners.shift(margin - bounds.x_min, margin - bounds.y_min);
            return Ok(self.with_tree(shifts.tree().clone()));
        };
        // Along an infinite side, the corner of a match is within the bounds of all the cells.
        let room = board.rect(&extent);
        let corners =
            self.unrolled(board, &room, width.max(height))?.corners(&sought, width, height)?;
        // Of the two ways to see a match that crosses an edge, this keeps one on every board: a
        // sphere joins the right edge to the bottom, and the top to the left.
        let bottom_left = corners.shift(margin, height - 1 - margin as usize).crop(&room);
        Ok(self.with_tree(bottom_left.shift(-bounds.x_min, -bounds.y_max).tree().clone()))
    }

    /// The places on the plane at which the top left of the box `sought`, of this size, can lie.
    fn corners(&self, sought: &Self, width: usize, height: usize) -> Result<Self> {
        let empty = Tree::default();
        let corners =
            |all: &Tree, one: &Tree| Ok::<_, Error>(Stencil::new(one, width, height)?.corners(all));
        let (all, one) = (self.tree(), sought.tree());
        let mut found = corners(all, one)?;
        for i in 0..all.bits().len().max(one.bits().len()) {
            let [in_all, in_one] = [all, one].map(|it| it.bits().get(i).unwrap_or(&empty));
            // A stencil needs a live cell. Where the live cells match, the rest of a plane tells as much.
            let matches = match in_one.root().is_empty() {
                true => corners(&left_only(all, in_all), one)?,
                false => corners(in_all, in_one)?,
            };
            found = both(&found, &matches);
        }
        Ok(Self::default().with_tree(found))
    }
}

/// The box that is sought.
struct Stencil {
    /// Every cell's `(x, y)` and whether it lives. Live ones come first: they rule out the most.
    cells: Vec<(usize, usize, bool)>,
    /// The level of the smallest node that is as large as the box.
    level: Level,
}

impl Stencil {
    fn new(sought: &Tree, width: usize, height: usize) -> Result<Self> {
        let mut cells: Vec<_> =
            (0..width * height).map(|i| (i % width, i / width, false)).collect();
        for (x, y) in Pattern::default().with_tree(sought.clone()).cells()? {
            cells[y as usize * width + x as usize].2 = true;
        }
        cells.sort_by_key(|&(.., alive)| !alive);
        let level = Level(width.max(height).max(LEAF_SIDE).next_power_of_two().ilog2());
        Ok(Self { cells, level })
    }

    /// The places in `tree` at which the box's top-left corner can lie.
    fn corners(&self, tree: &Tree) -> Tree {
        // Padding leaves room for boxes that start beyond the root's edge.
        let level = tree.level().max(self.level.above()).above();
        let root = tree.root_at(level);
        let four = Quad::from_array([&root, &Node::Empty, &Node::Empty, &Node::Empty]);
        Tree::new(self.search(four, level, &mut Builder::new(&[&root])))
    }

    /// The places in the first of `four` nodes at which the box's top-left corner can lie.
    fn search(&self, four: Quad<&Node>, level: Level, builder: &mut Builder<Quad<usize>>) -> Node {
        if four.into_array().into_iter().all(Node::is_empty) {
            return Node::Empty;
        }
        builder.once(four.map(Node::address), |builder| {
            if level == self.level {
                return self.search_leaves(&LeafSquare::new(four, level), (0, 0), level, builder);
            }
            let sixteen = sixteen(four);
            let children = Quad::OFFSETS
                .map(|(x, y)| self.search(block(&sixteen, x, y), level.below(), builder));
            builder.branch(children)
        })
    }

    /// The same for the node of `grid` that is `(x, y)` nodes of its level from the top left.
    fn search_leaves(
        &self,
        grid: &LeafSquare,
        (x, y): (usize, usize),
        level: Level,
        builder: &mut Builder<Quad<usize>>,
    ) -> Node {
        if level > Level::LEAF {
            let children =
                halves(x, y).map(|at| self.search_leaves(grid, at, level.below(), builder));
            return builder.branch(children);
        }
        let mut places = [u32::MAX; LEAF_SIDE];
        for &(dx, dy, alive) in &self.cells {
            let seen = grid.rows(x * LEAF_SIDE + dx, y * LEAF_SIDE + dy);
            places = std::array::from_fn(|y| places[y] & if alive { seen[y] } else { !seen[y] });
            if places == [0; LEAF_SIDE] {
                break;
            }
        }
        builder.leaf(places)
    }
}

/// The places of the children of the node at `(x, y)`, each counted in nodes of its own level.
fn halves(x: usize, y: usize) -> Quad<(usize, usize)> {
    Quad::OFFSETS.map(|(dx, dy)| (2 * x + usize::from(dx), 2 * y + usize::from(dy)))
}

/// The leaves of four adjacent nodes, row by row.
struct LeafSquare<'a> {
    leaves: Vec<&'a Rows>,
    side: usize,
}

impl<'a> LeafSquare<'a> {
    fn new(four: Quad<&'a Node>, level: Level) -> Self {
        let side = 2 << (level.0 - Level::LEAF.0);
        let mut grid = Self { leaves: vec![&[0; LEAF_SIDE]; side * side], side };
        grid.fill(four, 0, 0);
        grid
    }

    fn fill(&mut self, four: Quad<&'a Node>, x: usize, y: usize) {
        for (node, (x, y)) in four.zip(halves(x, y)).into_array() {
            match node {
                Node::Empty => {}
                Node::Leaf(_) => self.leaves[y * self.side + x] = node.rows(),
                Node::Branch(_) => self.fill(node.children(), x, y),
            }
        }
    }

    /// The 32×32 cells that start at the cell `(x, y)`.
    fn rows(&self, x: usize, y: usize) -> Rows {
        let first = y / LEAF_SIDE * self.side + x / LEAF_SIDE;
        let four = halves(0, 0).map(|(dx, dy)| self.leaves[first + dy * self.side + dx]);
        cut_rows(four, [x % LEAF_SIDE, y % LEAF_SIDE])
    }
}
