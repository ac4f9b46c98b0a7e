//! The symmetries of the square, and the forms that forget position and orientation.
//!
//! Every symmetry is an optional exchange of the axes and then an optional reversal of each.

use lifeleap_tree::{LEAF_SIDE, Node, Quad, Rows, Tree};

use super::builder::Builder;
use crate::Pattern;

/// One of the eight rotations and reflections of the square, as seen with y growing downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// No change.
    #[default]
    Identity,
    /// A quarter turn clockwise: `(x, y)` goes to `(-y, x)`.
    Rotate90,
    /// A half turn: `(x, y)` goes to `(-x, -y)`.
    Rotate180,
    /// A quarter turn anticlockwise: `(x, y)` goes to `(y, -x)`.
    Rotate270,
    /// Left and right change places: `(x, y)` goes to `(-x, y)`.
    FlipX,
    /// Top and bottom change places: `(x, y)` goes to `(x, -y)`.
    FlipY,
    /// Rows become columns: `(x, y)` goes to `(y, x)`.
    Transpose,
    /// The reflection in the other diagonal: `(x, y)` goes to `(-y, -x)`.
    AntiTranspose,
}

impl Orientation {
    /// All eight: the four rotations, and then the four reflections.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::FlipX,
        Self::FlipY,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// The name, as the command line and Python spell it: `identity`, `rotate90`, `flip_x` and so on.
    pub fn name(self) -> &'static str {
        match self {
            Self::Identity => "identity",
            Self::Rotate90 => "rotate90",
            Self::Rotate180 => "rotate180",
            Self::Rotate270 => "rotate270",
            Self::FlipX => "flip_x",
            Self::FlipY => "flip_y",
            Self::Transpose => "transpose",
            Self::AntiTranspose => "anti_transpose",
        }
    }

    /// The orientation that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        match self {
            Self::Rotate90 => Self::Rotate270,
            Self::Rotate270 => Self::Rotate90,
            _ => self,
        }
    }

    fn steps(self) -> Steps {
        let (transpose, flip_x, flip_y) = match self {
            Self::Identity => (false, false, false),
            Self::Rotate90 => (true, true, false),
            Self::Rotate180 => (false, true, true),
            Self::Rotate270 => (true, false, true),
            Self::FlipX => (false, true, false),
            Self::FlipY => (false, false, true),
            Self::Transpose => (true, false, false),
            Self::AntiTranspose => (true, true, true),
        };
        Steps { transpose, flip_x, flip_y }
    }
}

/// What an orientation does, in order.
#[derive(Clone, Copy)]
struct Steps {
    transpose: bool,
    flip_x: bool,
    flip_y: bool,
}

impl Steps {
    /// Turns a tree about its own centre, which is the top-left corner of the cell (0, 1).
    fn tree(self, tree: &Tree) -> Tree {
        Tree::new(self.node(tree.root(), &mut Builder::new(&[tree.root()])))
    }

    fn node(self, node: &Node, builder: &mut Builder<usize>) -> Node {
        match node {
            Node::Empty => Node::Empty,
            Node::Leaf(_) => builder.leaf(self.rows(*node.rows())),
            Node::Branch(_) => builder.once(node.address(), |builder| {
                let children = self.quad(node.children()).map(|child| self.node(child, builder));
                builder.branch(children)
            }),
        }
    }

    fn quad(self, q: Quad<&Node>) -> Quad<&Node> {
        let q = if self.transpose { Quad { ne: q.sw, sw: q.ne, ..q } } else { q };
        let q = if self.flip_x { Quad { nw: q.ne, ne: q.nw, sw: q.se, se: q.sw } } else { q };
        if self.flip_y { Quad { nw: q.sw, ne: q.se, sw: q.nw, se: q.ne } } else { q }
    }

    fn rows(self, mut rows: Rows) -> Rows {
        if self.transpose {
            transpose(&mut rows);
        }
        if self.flip_x {
            rows = rows.map(u32::reverse_bits);
        }
        if self.flip_y {
            rows.reverse();
        }
        rows
    }
}

/// Exchanges the top-right and bottom-left quarters of ever smaller squares.
fn transpose(rows: &mut Rows) {
    let left_halves = [0x0000_ffff, 0x00ff_00ff, 0x0f0f_0f0f, 0x3333_3333, 0x5555_5555];
    for (step, left_half) in (1..).zip(left_halves) {
        let half = LEAF_SIDE >> step;
        for square in rows.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differ = (*upper >> half ^ *lower) & left_half;
                *upper ^= differ << half;
                *lower ^= differ;
            }
        }
    }
}

impl Pattern {
    /// The pattern rotated or reflected about the cell (0, 0). The rule and its board stay as is.
    ///
    /// ```
    /// # use lifeleap_pattern::{Orientation, Pattern};
    /// let arm = Pattern::from_cells([(0, 0), (1, 0), (2, 0)]);
    /// assert_eq!(arm.transform(Orientation::Rotate90).cells()?, [(0, 0), (0, 1), (0, 2)]);
    /// # Ok::<(), lifeleap_pattern::Error>(())
    /// ```
    #[must_use]
    pub fn transform(&self, orientation: Orientation) -> Self {
        if orientation == Orientation::Identity {
            return self.clone();
        }
        // Where turning about the tree's centre leaves the cell (0, 0).
        let steps = orientation.steps();
        let x = -i8::from(steps.transpose != steps.flip_x);
        let y = i8::from(steps.transpose != steps.flip_y);
        self.turned(steps).shift(-x, -y)
    }

    /// The pattern moved so that the top left of its bounds is (0, 0).
    ///
    /// Two patterns are equal up to position just if these forms are equal, and so they can be
    /// compared and hashed.
    #[must_use]
    pub fn at_origin(&self) -> Self {
        self.bounds().map_or_else(|| self.clone(), |it| self.shift(-it.x_min, -it.y_min))
    }

    /// One form for all positions and orientations of the pattern: of its eight orientations
    /// [at the origin](Self::at_origin), the one with the least digest.
    ///
    /// ```
    /// # use lifeleap_pattern::{Orientation, Pattern};
    /// let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    /// let other = glider.transform(Orientation::FlipY).shift(100, -7);
    /// assert_ne!(glider.at_origin(), other.at_origin());
    /// assert_eq!(glider.canonical(), other.canonical());
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        let forms = Orientation::ALL.into_iter().map(|to| self.turned(to.steps()).at_origin());
        forms.min_by_key(Self::digest).unwrap_or_default()
    }

    fn turned(&self, steps: Steps) -> Self {
        self.with_tree(self.tree().map(|tree| steps.tree(tree)))
    }
}
