//! Finite boards, and how their edges are joined.

use lifeleap_errors::{Error, ErrorKind, Result};
use lifeleap_tree::Rect;
use num_bigint::BigInt;

/// One of a board's two directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Along the width: a shift or twist on this axis is met on crossing the top or bottom edge.
    X,
    /// Along the height: a shift or twist on this axis is met on crossing the left or right edge.
    Y,
}

/// How a board's edges are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// Everything past the edges is dead.
    Plane,
    /// Opposite edges are joined.
    Torus,
    /// A torus with one pair of edges slid along each other by this many cells.
    ShiftedTorus(Axis, i32),
    /// Opposite edges are joined, one pair of them reversed.
    KleinBottle(Axis),
    /// A Klein bottle whose reversed edges are also slid by one cell.
    ShiftedKleinBottle(Axis),
    /// Opposite edges are joined, both pairs reversed.
    CrossSurface,
    /// The top edge is joined to the left one, and the bottom edge to the right one.
    Sphere,
}

/// A board with at least one finite side. Its top-left cell is `(-(width / 2), -(height / 2))`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    topology: Topology,
    width: u32,
    height: u32,
}

impl Board {
    /// The longest finite side.
    pub const MAX_SIDE: u32 = 2_000_000_000;

    /// A board of this shape and size. On a plane or a torus, one side may be 0 for infinite.
    ///
    /// As in Golly, a torus's shift is taken modulo its side, and a Klein bottle's counts only on
    /// a side of even length.
    ///
    /// # Errors
    /// If a side is too long, is infinite where it cannot be, or a sphere is not square.
    pub fn new(topology: Topology, width: u32, height: u32) -> Result<Self> {
        let invalid = |cause: &str| Err(Error::new(ErrorKind::Invalid, cause));
        if width.max(height) > Self::MAX_SIDE {
            return invalid("a board's side is at most 2,000,000,000 cells");
        }
        if width == 0 && height == 0 {
            return invalid("a board needs at least one finite side");
        }
        if width.min(height) == 0 && !matches!(topology, Topology::Plane | Topology::Torus) {
            return invalid("only a plane or an unshifted torus can have an infinite side");
        }
        if topology == Topology::Sphere && width != height {
            return invalid("a sphere's width and height must be equal");
        }
        let side = |axis| if axis == Axis::X { width } else { height } as i32;
        let topology = match topology {
            Topology::ShiftedTorus(axis, shift) => match shift % side(axis) {
                0 => Topology::Torus,
                shift => Topology::ShiftedTorus(axis, shift),
            },
            Topology::ShiftedKleinBottle(axis) if side(axis) % 2 == 1 => {
                Topology::KleinBottle(axis)
            }
            other => other,
        };
        Ok(Self { topology, width, height })
    }

    /// How the edges are joined.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The number of columns, or 0 if there is no end to them.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows, or 0 if there is no end to them.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The board's cells. An infinite side reaches as far as `extent` does.
    pub fn rect(&self, extent: &Rect) -> Rect {
        let span = |side: u32, min: &BigInt, max: &BigInt| match i64::from(side) {
            0 => (min.clone(), max.clone()),
            side => ((-(side / 2)).into(), (side - 1 - side / 2).into()),
        };
        let (x_min, x_max) = span(self.width, &extent.x_min, &extent.x_max);
        let (y_min, y_max) = span(self.height, &extent.y_min, &extent.y_max);
        Rect { x_min, y_min, x_max, y_max }
    }

    /// Whether every cell of `rect` is on the board.
    pub fn holds(&self, rect: &Rect) -> bool {
        let room = self.rect(rect);
        (room.x_min <= rect.x_min && rect.x_max <= room.x_max)
            && (room.y_min <= rect.y_min && rect.y_max <= room.y_max)
    }

    /// The cell that is seen at `(x, y)`, a place on the board or one step off it. On a plane or
    /// an unshifted torus it may be any distance off. `None` stands for a cell that is always dead.
    pub fn resolve(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (w, h) = (i64::from(self.width), i64::from(self.height));
        let (x, y) = (x + w / 2, y + h / 2);
        let past = |at: i64, side: i64| match side {
            0 => 0,
            _ => i64::from(at >= side) - i64::from(at < 0),
        };
        let (past_x, past_y) = (past(x, w), past(y, h));
        let (off_x, off_y) = (past_x != 0, past_y != 0);
        let (x, y) = match self.topology {
            Topology::Plane if off_x || off_y => return None,
            Topology::ShiftedTorus(Axis::X, shift) => (x + past_y * i64::from(shift), y),
            Topology::ShiftedTorus(Axis::Y, shift) => (x, y + past_x * i64::from(shift)),
            Topology::CrossSurface | Topology::Sphere if off_x && off_y => (x - past_x, y - past_y),
            Topology::KleinBottle(Axis::X) | Topology::CrossSurface if off_y => (w - 1 - x, y),
            Topology::KleinBottle(Axis::Y) | Topology::CrossSurface if off_x => (x, h - 1 - y),
            Topology::ShiftedKleinBottle(Axis::X) if off_y => (w - 2 - x, y),
            Topology::ShiftedKleinBottle(Axis::Y) if off_x => (x, h - 2 - y),
            Topology::Sphere if off_x || off_y => (y - past_y, x - past_x),
            _ => (x, y),
        };
        let wrap = |at: i64, side: i64| if side == 0 { at } else { at.rem_euclid(side) - side / 2 };
        Some((wrap(x, w), wrap(y, h)))
    }
}
