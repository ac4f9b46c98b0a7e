//! [`Equivalence`]: when two states count as the same.

use lifeleap_engine::Engine;
use lifeleap_pattern::{BigInt, BigUint, Pattern, Rect, Rule, Topology};
use lifeleap_rule::Family;
use lifeleap_tree::Fingerprint;
use num_traits::ToPrimitive;

/// A shift, as `(dx, dy)`.
pub type Offset = (BigInt, BigInt);

/// A fingerprint of a state. States with equal looks are probably the same, but not certainly.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Look {
    cells: Fingerprint,
    /// Where the background blinks, equal cells have equal futures only at equal parity.
    is_odd: bool,
    /// The generation's place in the cycle of a [`Region`]'s moves.
    phase: u64,
}

/// The cells that count, and how they may have moved.
#[derive(Clone)]
pub enum Equivalence {
    /// All the cells, wherever they have moved to along an endless axis.
    Shape,
    /// All the cells, which may also have moved round a torus.
    ShapeOnTorus,
    /// The cells in a region.
    Inside(Region),
}

/// A move of `(dx, dy)` cells in so many generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Velocity {
    /// The generations, which are never 0.
    pub generations: u64,
    /// The cells to the right.
    pub dx: i64,
    /// The cells downwards.
    pub dy: i64,
}

impl Velocity {
    /// No move.
    pub const STILL: Self = Self { generations: 1, dx: 0, dy: 0 };

    /// The sum of the whole moves that fit in `generations`.
    pub fn over(self, generations: &BigUint) -> Offset {
        let moves = BigInt::from(generations / self.generations);
        (&moves * self.dx, moves * self.dy)
    }
}

/// A rectangle that moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// Where it is at generation `since`.
    pub rect: Rect,
    /// A generation that is no later than any that it is asked about.
    pub since: BigUint,
    /// How it moves.
    pub velocity: Velocity,
}

impl Region {
    /// How far it has moved by `generation`.
    pub fn offset(&self, generation: &BigUint) -> Offset {
        self.velocity.over(&(generation - &self.since))
    }

    /// Where it is at `generation`.
    pub fn at(&self, generation: &BigUint) -> Rect {
        let Rect { x_min, y_min, x_max, y_max } = &self.rect;
        let (dx, dy) = self.offset(generation);
        Rect::new(x_min + &dx, y_min + &dy, x_max + dx, y_max + dy)
    }

    /// The same region with a margin on every side.
    #[must_use]
    pub fn padded(&self, margin: u64) -> Self {
        let Rect { x_min, y_min, x_max, y_max } = &self.rect;
        let rect = Rect::new(x_min - margin, y_min - margin, x_max + margin, y_max + margin);
        Self { rect, ..self.clone() }
    }

    /// The cells of `state` that are in it.
    pub fn crop(&self, state: &Pattern) -> Pattern {
        state.crop(&self.at(&state.generation()))
    }
}

impl Equivalence {
    /// The position of a state, from which its moves are measured. For a shape this is the top left
    /// of its bounds, but 0 along an axis on which it may not move.
    pub fn position(&self, state: &Pattern) -> Offset {
        self.place(state.rule(), &state.generation(), || state.bounds())
    }

    fn place(&self, rule: Rule, now: &BigUint, bounds: impl FnOnce() -> Option<Rect>) -> Offset {
        let has_triangles =
            matches!(Family::of(&rule), Family::LongRange(long_range) if long_range.is_triangular);
        let may_move = match (self, rule.board()) {
            (Self::Inside(region), _) => return region.offset(now),
            (_, None) => [true; 2],
            _ if has_triangles => [false; 2],
            (Self::ShapeOnTorus, Some(board)) if board.topology() == Topology::Torus => [true; 2],
            (_, Some(board)) => [board.width() == 0, board.height() == 0],
        };
        let along = |axis: usize, at| if may_move[axis] { at } else { BigInt::ZERO };
        let bounds = if may_move.contains(&true) { bounds() } else { None };
        let (x, y) =
            bounds.map(|rect| (along(0, rect.x_min), along(1, rect.y_min))).unwrap_or_default();
        // A move by an odd number of cells would turn the triangles over.
        let is_odd = has_triangles && x.bit(0) != y.bit(0);
        (if is_odd { x - 1 } else { x }, y)
    }

    fn cells(&self, state: &Pattern) -> Pattern {
        if let Self::Inside(region) = self { region.crop(state) } else { state.clone() }
    }

    /// The cells that count, moved so that their position is `(0, 0)`.
    pub fn of(&self, pattern: &Pattern) -> Pattern {
        let (x, y) = self.position(pattern);
        self.cells(pattern).shift(-x, -y)
    }

    /// The shift that turns `earlier` into `later`, if one does. This compares the cells themselves.
    pub fn offset(&self, earlier: &Pattern, later: &Pattern) -> Option<Offset> {
        let [from, to] = [earlier, later].map(|state| self.position(state));
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let [earlier, later] = [earlier, later].map(|state| self.cells(state));
        let are_alike = earlier.population() == later.population()
            && earlier.shift(dx.clone(), dy.clone()) == later;
        are_alike.then_some((dx, dy))
    }

    /// A look at the state of `engine`, which runs `rule`.
    pub fn look(&self, engine: &dyn Engine, rule: Rule) -> Look {
        let now = engine.generation();
        let (cells, phase) = match self {
            Self::Inside(region) => (
                engine.cells_in(&region.at(&now)).tree().fingerprint(),
                (&now % region.velocity.generations).to_u64().unwrap_or_default(),
            ),
            _ => (engine.fingerprint(), 0),
        };
        let (x, y) = self.place(rule, &now, || engine.bounds());
        Look { cells: cells.shifted(&(-x, -y)), is_odd: rule.blinks() && now.bit(0), phase }
    }
}
