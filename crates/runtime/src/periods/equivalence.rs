//! [`Equivalence`]: when two states count as the same.

use lifeleap_engine::Engine;
use lifeleap_pattern::{BigInt, Pattern, Rect, Rule, Topology};
use lifeleap_rule::Family;
use lifeleap_tree::Fingerprint;

/// A shift, as `(dx, dy)`.
pub type Offset = (BigInt, BigInt);

/// What is seen of a state. Equal looks only suggest equal cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Look {
    cells: Fingerprint,
    /// Where the background blinks, equal cells have equal futures only at equal parity.
    is_odd: bool,
}

/// The cells that count, and how they may have moved.
#[derive(Clone)]
pub enum Equivalence {
    /// All the cells, wherever they have moved to along an endless axis.
    Shape,
    /// The same, and they may also have moved round a torus.
    ShapeOnTorus,
    /// The cells in a rectangle.
    Inside(Rect),
}

impl Equivalence {
    /// The place that a shape with these bounds is said to be at: their top left, but 0 along an
    /// axis on which it may not move.
    pub fn position(&self, rule: Rule, bounds: impl FnOnce() -> Option<Rect>) -> Offset {
        let has_triangles = matches!(Family::of(&rule), Family::LongRange(it) if it.is_triangular);
        let may_move = match (self, rule.board()) {
            (Self::Inside(_), _) => [false; 2],
            (_, None) => [true; 2],
            _ if has_triangles => [false; 2],
            (Self::ShapeOnTorus, Some(board)) if board.topology() == Topology::Torus => [true; 2],
            (_, Some(board)) => [board.width() == 0, board.height() == 0],
        };
        let along = |axis: usize, at| if may_move[axis] { at } else { BigInt::ZERO };
        let bounds = may_move.contains(&true).then(bounds).flatten();
        let (x, y) = bounds.map(|it| (along(0, it.x_min), along(1, it.y_min))).unwrap_or_default();
        // A move by an odd number of cells would turn the triangles over.
        let is_odd = has_triangles && x.bit(0) != y.bit(0);
        (if is_odd { x - 1 } else { x }, y)
    }

    /// The cells that count, moved so that their position is `(0, 0)`.
    pub fn of(&self, pattern: &Pattern) -> Pattern {
        if let Self::Inside(rect) = self {
            return pattern.crop(rect);
        }
        let (x, y) = self.position(pattern.rule(), || pattern.bounds());
        pattern.shift(-x, -y)
    }

    /// The shift that turns `earlier` into `later`, if one does. This compares the cells themselves.
    pub fn offset(&self, earlier: &Pattern, later: &Pattern) -> Option<Offset> {
        let [from, to] = [earlier, later].map(|it| self.position(it.rule(), || it.bounds()));
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let are_alike = match self {
            Self::Inside(rect) => earlier.crop(rect) == later.crop(rect),
            _ => earlier.shift(dx.clone(), dy.clone()) == *later,
        };
        are_alike.then_some((dx, dy))
    }

    /// A look at the state of `engine`, which runs `rule`.
    pub fn look(&self, engine: &dyn Engine, rule: Rule) -> Look {
        let cells = match self {
            Self::Inside(rect) => engine.cells_in(rect).tree().fingerprint(),
            _ => engine.fingerprint(),
        };
        let (x, y) = self.position(rule, || engine.bounds());
        Look {
            cells: cells.shifted(&(-x, -y)),
            is_odd: rule.blinks() && engine.generation().bit(0),
        }
    }
}
