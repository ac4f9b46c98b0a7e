//! Building a pattern out of large cells, as metapixels are used.

use lifeleap_tree::{LEAF_SIDE, Level, Node, Quad, Tree};

use super::linear;
use crate::{Pattern, Rect};

impl Pattern {
    /// The cells of `region` built from tiles: `on` for each live one, and `off` for each dead one.
    ///
    /// The tile for `(x, y)` is shifted by `(x * width, y * height)`. Tiles may be larger than that,
    /// and overlap. The rule and generation are those of `on`.
    ///
    /// ```
    /// # use lifeleap_pattern::{Pattern, Rect};
    /// let (on, off) = (Pattern::from_cells([(0, 0), (1, 0)]), Pattern::from_cells([(0, 0)]));
    /// let tiled = Pattern::from_cells([(1, 0)]).tile(&Rect::new(0, 0, 1, 0), &on, &off, (10, 10));
    /// assert_eq!(tiled.cells()?, [(0, 0), (10, 0), (11, 0)]);
    /// # Ok::<(), lifeleap_pattern::Error>(())
    /// ```
    #[must_use]
    pub fn tile(&self, region: &Rect, on: &Self, off: &Self, (width, height): (u32, u32)) -> Self {
        let live = self.crop(region);
        let dead = if off.is_empty() { Self::default() } else { filled(region) - &live };
        let [live, dead] = [live, dead]
            .map(|cells| linear::image(cells.tree(), [width.into(), 0, 0, height.into()]));
        (live.convolve(on) | dead.convolve(off))
            .with_rule(on.rule())
            .with_generation(on.generation())
    }
}

/// Every cell of `region`.
fn filled(region: &Rect) -> Pattern {
    let (level, ..) = Tree::locate(Level::WINDOW, &region.x_min, &region.y_min);
    let (level, ..) = Tree::locate(level, &region.x_max, &region.y_max);
    let doubled = |node: Node, _| Node::branch(Quad::OFFSETS.map(|_| node.clone()));
    let root = level.descent().fold(Node::leaf([u32::MAX; LEAF_SIDE]), doubled);
    Pattern::default().with_tree(Tree::new(root).crop(region))
}
