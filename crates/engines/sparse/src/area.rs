//! Rectangles with 64-bit coordinates, and the tiles and windows that they lie in.

use lifeleap_kernel::Window;
use lifeleap_pattern::{BigInt, Rect};
use num_traits::{Signed, ToPrimitive};

use crate::tile::{HALO, SIDE};

/// A tile's `(column, row)`.
pub type Position = (i64, i64);

/// The first column and row of tile (0, 0), chosen so that a small pattern is alone in it.
pub const ORIGIN: i64 = -16;

/// The column or row of tiles that a coordinate is in, and its place in their windows.
pub fn locate(coordinate: i64) -> (i64, usize) {
    // A coordinate that saturates is past the last tile either way.
    let from_origin = coordinate.saturating_sub(ORIGIN);
    let place = from_origin.rem_euclid(SIDE.into()) as u32 + HALO;
    (from_origin.div_euclid(SIDE.into()), place as usize)
}

/// A rectangle of cells that is not empty, its four sides included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellRect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl CellRect {
    pub const ALL: Self = Self { left: i64::MIN, top: i64::MIN, right: i64::MAX, bottom: i64::MAX };

    /// `rect` with its sides clamped to 64 bits, unless it is empty. A `rect` that lies wholly
    /// beyond those ends up at the very edge of the coordinates, where there are no tiles.
    pub fn of(rect: &Rect) -> Option<Self> {
        let clamped =
            |at: &BigInt| at.to_i64().unwrap_or(if at.is_negative() { i64::MIN } else { i64::MAX });
        let [left, top, right, bottom] =
            [&rect.x_min, &rect.y_min, &rect.x_max, &rect.y_max].map(clamped);
        Self { left, top, right, bottom }.within(Self::ALL)
    }

    /// A tile's own cells.
    pub fn of_tile((column, row): Position) -> Self {
        let side = i64::from(SIDE);
        let (left, top) = (column * side + ORIGIN, row * side + ORIGIN);
        Self { left, top, right: left + side - 1, bottom: top + side - 1 }
    }

    /// The cells of a tile's window.
    pub fn of_window(position: Position) -> Self {
        Self::of_tile(position).padded(HALO)
    }

    /// The bounds of the live `cells` of the window of the tile at `position`.
    #[inline(always)]
    pub fn around(cells: &Window, position: Position) -> Option<Self> {
        let columns = cells.0.as_flattened().iter().fold(0, |any, row| any | row);
        if columns == 0 {
            return None;
        }
        let rows = cells.occupied_rows();
        let first = i64::from(rows.trailing_zeros());
        let last = i64::from(rows.ilog2());
        let Self { left, top, .. } = Self::of_window(position);
        let (west, east) = (i64::from(columns.trailing_zeros()), i64::from(columns.ilog2()));
        Some(Self { left: left + west, top: top + first, right: left + east, bottom: top + last })
    }

    pub fn padded(self, margin: u32) -> Self {
        let Self { left, top, right, bottom } = self;
        let by = i64::from(margin);
        Self { left: left - by, top: top - by, right: right + by, bottom: bottom + by }
    }

    /// The cells that are in both.
    pub fn within(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left <= right && top <= bottom).then_some(Self { left, top, right, bottom })
    }

    /// The smallest area around both.
    pub fn hull(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.hull(other) == self
    }

    /// The positions of the tiles that have cells in the area.
    pub fn tiles(self) -> impl Iterator<Item = Position> {
        let span = |first, last| locate(first).0..=locate(last).0;
        span(self.top, self.bottom)
            .flat_map(move |row| span(self.left, self.right).map(move |column| (column, row)))
    }

    /// The area's columns as bits of a row of `window`, which contains it.
    pub fn columns_in(self, window: Self) -> u64 {
        let from_left = u64::MAX << (self.left - window.left);
        let up_to_right = u64::MAX >> (window.right - self.right);
        from_left & up_to_right
    }

    /// The cells of `window` that are in the area.
    #[inline(always)]
    pub fn mask(self, window: Self) -> Window {
        let mut mask = Window::default();
        if let Some(part) = self.within(window) {
            let columns = part.columns_in(window);
            let rows = part.top..=part.bottom;
            for (k, lanes) in mask.0.iter_mut().enumerate() {
                for (j, row) in lanes.iter_mut().enumerate() {
                    *row =
                        if rows.contains(&(window.top + (8 * j + k) as i64)) { columns } else { 0 };
                }
            }
        }
        mask
    }
}
