//! A board with joined edges, seen as the plane covered with copies of it.
//!
//! ```text
//! ┌───┬───┬───┐     On a torus the copies are moved. On a Klein bottle or a cross-surface some
//! │ q │ q │ q │     are mirrored too, and on a sphere some are turned. The board evolves as that
//! ├───┼───┼───┤     plane would, if the rule cannot tell the copies from the original.
//! │ p │ p │ p │
//! ├───┼───┼───┤
//! │ q │ q │ q │
//! └───┴───┴───┘
//! ```

use lifeleap_pattern::{Axis, Board, Rule, Topology};
use lifeleap_rule::Family;

use crate::area::CellRect;
use crate::tile::HALO;

type Point = (i64, i64);

/// A rigid motion of the plane: where it takes a step east, a step south, and the origin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Motion {
    east: Point,
    south: Point,
    origin: Point,
}

impl Motion {
    fn shift(origin: Point) -> Self {
        Self { east: (1, 0), south: (0, 1), origin }
    }

    fn turn(self, (x, y): Point) -> Point {
        (x * self.east.0 + y * self.south.0, x * self.east.1 + y * self.south.1)
    }

    fn apply(self, point: Point) -> Point {
        let (x, y) = self.turn(point);
        (x + self.origin.0, y + self.origin.1)
    }

    /// The motion that does `first` and then this one.
    fn after(self, first: Self) -> Self {
        let (east, south) = (self.turn(first.east), self.turn(first.south));
        Self { east, south, origin: self.apply(first.origin) }
    }

    pub fn inverse(self) -> Self {
        let (east, south) = ((self.east.0, self.south.0), (self.east.1, self.south.1));
        Self { east, south, origin: (0, 0) }.after(Self::shift((-self.origin.0, -self.origin.1)))
    }

    /// Where it takes an area.
    pub fn of(self, area: CellRect) -> CellRect {
        let (a, b) = (self.apply((area.left, area.top)), self.apply((area.right, area.bottom)));
        CellRect {
            left: a.0.min(b.0),
            top: a.1.min(b.1),
            right: a.0.max(b.0),
            bottom: a.1.max(b.1),
        }
    }

    /// Whether rows become columns.
    pub fn transposes(self) -> bool {
        self.east.0 == 0
    }

    /// Whether, after any transposing, the columns are reversed, and whether the rows are.
    pub fn reverses(self) -> (bool, bool) {
        let (x, y) = self.turn((1, 1));
        (x < 0, y < 0)
    }

    /// Whether `rule` is known to treat every neighbourhood and its image alike.
    fn is_symmetry_of(self, rule: Rule) -> bool {
        let moved = |bit: i64| {
            let (x, y) = self.turn((bit % 3 - 1, bit / 3 - 1));
            3 * y + x + 4
        };
        let image = |cells: u16| (0..9).map(|bit| (cells >> bit & 1) << moved(bit)).sum();
        let is_kept = |cells, odd| rule.next(cells, odd) == rule.next(image(cells), odd);
        let is_table_kept = || (0..512).all(|cells| is_kept(cells, false) && is_kept(cells, true));
        // Every rotation or reflection of the grid moves the point (1, 2).
        let is_shift = self.turn((1, 2)) == (1, 2);
        match Family::of(&rule) {
            _ if is_shift => true,
            Family::File(_) if rule.states() > 2 => false,
            Family::Marked(_, beside) => image(beside) == beside && is_table_kept(),
            _ => is_table_kept(),
        }
    }
}

/// A copy of the board.
pub struct Image {
    /// The motion that takes the board to this copy.
    pub motion: Motion,
    /// The part of it that a window on the board can need.
    pub area: CellRect,
}

/// The motions that take a board, with its top left at the origin, across each pair of joined edges.
fn crossings(board: Board) -> Option<Vec<Motion>> {
    let (w, h) = (i64::from(board.width()), i64::from(board.height()));
    let across = Motion::shift((w, 0));
    let down = Motion::shift((0, h));
    let down_mirrored = |less| Motion { east: (-1, 0), south: (0, 1), origin: (w - less, h) };
    let across_mirrored = |less| Motion { east: (1, 0), south: (0, -1), origin: (w, h - less) };
    let turned = |y| Motion { east: (0, -1), south: (1, 0), origin: (0, y) };
    Some(match board.topology() {
        Topology::Plane => vec![],
        Topology::Torus => vec![across, down],
        Topology::ShiftedTorus(Axis::X, by) => vec![across, Motion::shift((-i64::from(by), h))],
        Topology::ShiftedTorus(Axis::Y, by) => vec![Motion::shift((w, -i64::from(by))), down],
        Topology::KleinBottle(Axis::X) => vec![across, down_mirrored(1)],
        Topology::KleinBottle(Axis::Y) => vec![across_mirrored(1), down],
        Topology::ShiftedKleinBottle(Axis::X) => vec![across, down_mirrored(2)],
        Topology::ShiftedKleinBottle(Axis::Y) => vec![across_mirrored(2), down],
        Topology::CrossSurface => vec![across_mirrored(1), down_mirrored(1)],
        Topology::Sphere => vec![turned(-1), turned(2 * w - 1)],
        _ => return None,
    })
}

/// The copies around `board`, whose cells are `area`, unless `rule` can tell them from it.
pub fn images(board: Board, area: CellRect, rule: Rule) -> Option<Vec<Image>> {
    let corner = Motion::shift((-i64::from(board.width() / 2), -i64::from(board.height() / 2)));
    let crossings = crossings(board)?
        .into_iter()
        .map(|crossing| corner.after(crossing).after(corner.inverse()));
    let crossings: Vec<_> = crossings.flat_map(|crossing| [crossing, crossing.inverse()]).collect();
    if !crossings.iter().all(|crossing| crossing.is_symmetry_of(rule)) {
        return None;
    }
    let mut images = vec![Image { motion: Motion::shift((0, 0)), area }];
    let mut searched = 0;
    while let Some(&Image { motion: from, .. }) = images.get(searched) {
        for motion in crossings.iter().map(|&crossing| from.after(crossing)) {
            if let Some(area) = motion.of(area).within(area.padded(HALO))
                && images.iter().all(|known| known.motion != motion)
            {
                images.push(Image { motion, area });
            }
        }
        searched += 1;
    }
    images.swap_remove(0);
    Some(images)
}
