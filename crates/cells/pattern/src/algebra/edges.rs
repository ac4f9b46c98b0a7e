//! Patterns on a board whose edges are joined.
//!
//! Such a board is the plane covered with copies of it. Each is moved, and may be mirrored or turned:
//!
//! ```text
//! ┌───┬───┬───┐
//! │ q │ q │ q │    Wrapping takes the cells that lie on any copy back to the board.
//! ├───┼───┼───┤
//! │ p │ p │ p │    Unrolling puts the board's cells on every copy.
//! ├───┼───┼───┤
//! │ q │ q │ q │
//! └───┴───┴───┘
//! ```

use lifeleap_errors::limit;
use num_bigint::BigInt;

use crate::{Axis, Board, Orientation, Pattern, Rect, Result, Topology};

/// The most copies of a board that are gone through, which takes some tenths of a second.
const MAX_COPIES: usize = 1 << 14;

impl Pattern {
    /// The same cells on the unbounded plane.
    #[must_use]
    pub fn without_board(&self) -> Self {
        self.with_rule(self.rule().with_board(None))
    }

    /// The pattern with each cell that lies past a joined edge brought round onto the board. Cells
    /// that come to the same place become one.
    ///
    /// ```
    /// # use lifeleap_pattern::Pattern;
    /// let row = Pattern::from_cells([(4, 0), (5, 0)]).with_rule("B3/S23:T10,10".parse()?);
    /// assert_eq!(row.wrapped()?.cells()?, [(-5, 0), (4, 0)]);
    /// # Ok::<(), lifeleap_pattern::Error>(())
    /// ```
    ///
    /// # Errors
    /// If its bounds cover the board more than 16,384 times.
    pub fn wrapped(&self) -> Result<Self> {
        let Some((board, bounds)) = self.joined_board().zip(self.bounds()) else {
            return Ok(self.clone());
        };
        if board.holds(&bounds) {
            return Ok(self.clone());
        }
        let room = board.rect(&bounds);
        let cells = self.without_board();
        let mut wrapped = Self::default();
        for copy in copies(board, &room, &bounds)? {
            let (dx, dy) = &copy.offset;
            wrapped |= cells.crop(&copy.area).shift(-dx, -dy).transform(copy.orientation.inverse());
        }
        Ok(self.with_tree(wrapped.tree().clone()))
    }

    /// The board, if its edges are joined and all the cells are on it.
    pub(super) fn board_to_wrap_round(&self) -> Option<Board> {
        self.joined_board().filter(|_| self.is_on_board())
    }

    fn joined_board(&self) -> Option<Board> {
        self.rule().board().filter(|board| board.topology() != Topology::Plane)
    }

    /// What this pattern was `moved` to, wrapped if it was on its board and no cell is lost by that.
    pub(super) fn kept_on_board(&self, moved: Self) -> Self {
        if self.board_to_wrap_round().is_none() {
            return moved;
        }
        match moved.wrapped() {
            Ok(wrapped) if wrapped.population() == moved.population() => wrapped,
            _ => moved,
        }
    }

    /// The cells of this `board` and of its copies, on the plane, as far as `reach` cells from `room`.
    pub(super) fn unrolled(&self, board: Board, room: &Rect, reach: usize) -> Result<Self> {
        let Rect { x_min, y_min, x_max, y_max } = room;
        let area = Rect::new(x_min - reach, y_min - reach, x_max + reach, y_max + reach);
        let cells = self.without_board();
        let mut unrolled = Self::default();
        for BoardCopy { orientation, offset: (dx, dy), .. } in copies(board, room, &area)? {
            let seen = Rect::new(
                &area.x_min - &dx,
                &area.y_min - &dy,
                &area.x_max - &dx,
                &area.y_max - &dy,
            );
            let part = cells.crop(&turned(&seen, orientation.inverse()));
            unrolled |= part.transform(orientation).shift(dx, dy);
        }
        Ok(unrolled)
    }
}

/// A copy of the board: the board turned about (0, 0), and then shifted.
struct BoardCopy {
    orientation: Orientation,
    offset: (BigInt, BigInt),
    /// The cells that it covers.
    area: Rect,
}

/// The copies of `board`, whose cells are `room`, that have cells in `area`.
fn copies(board: Board, room: &Rect, area: &Rect) -> Result<Vec<BoardCopy>> {
    // How far a row of copies is slid along x, or a column along y.
    let slide = |along: Axis, index: &BigInt| match board.topology() {
        Topology::ShiftedTorus(axis, by) if axis == along => -index * by,
        Topology::ShiftedKleinBottle(axis) if axis == along => -BigInt::from(index.bit(0)),
        _ => BigInt::ZERO,
    };
    let columns = |slid: &BigInt| {
        laps(&area.x_min - &room.x_min - slid, &area.x_max - &room.x_min - slid, board.width())
    };
    let rows = |slid: &BigInt| {
        laps(&area.y_min - &room.y_min - slid, &area.y_max - &room.y_min - slid, board.height())
    };
    let slides_rows = matches!(
        board.topology(),
        Topology::ShiftedTorus(Axis::X, _) | Topology::ShiftedKleinBottle(Axis::X)
    );
    let places: Vec<(BigInt, BigInt)> = if slides_rows {
        let row = |j: BigInt| columns(&slide(Axis::X, &j)).map(move |i| (i, j.clone()));
        rows(&BigInt::ZERO).flat_map(row).take(MAX_COPIES + 1).collect()
    } else {
        let column = |i: BigInt| rows(&slide(Axis::Y, &i)).map(move |j| (i.clone(), j));
        columns(&BigInt::ZERO).flat_map(column).take(MAX_COPIES + 1).collect()
    };
    if places.len() > MAX_COPIES {
        return Err(limit(format!("the cells cover the board {board} over {MAX_COPIES} times")));
    }
    let copy = |(i, j): (BigInt, BigInt)| {
        let dx = &i * board.width() + slide(Axis::X, &j);
        let dy = &j * board.height() + slide(Axis::Y, &i);
        let area =
            Rect::new(&room.x_min + &dx, &room.y_min + &dy, &room.x_max + dx, &room.y_max + dy);
        let orientation = orientation_of_copy(board.topology(), i.bit(0), j.bit(0));
        let turned = turned(room, orientation);
        let offset = (&area.x_min - turned.x_min, &area.y_min - turned.y_min);
        BoardCopy { orientation, offset, area }
    };
    Ok(places.into_iter().map(copy).collect())
}

/// The laps of a `side` in which the cells from `first` to `last` lie, where lap 0 starts at cell 0.
fn laps(first: BigInt, last: BigInt, side: u32) -> impl Iterator<Item = BigInt> {
    let lap = |at: BigInt| match side {
        0 => BigInt::ZERO,
        _ if at < BigInt::ZERO => (at + 1) / side - 1,
        _ => at / side,
    };
    let last = lap(last);
    std::iter::successors(Some(lap(first)), move |lap| (*lap < last).then(|| lap + 1))
}

fn orientation_of_copy(topology: Topology, in_odd_column: bool, in_odd_row: bool) -> Orientation {
    use Topology::{CrossSurface, KleinBottle, ShiftedKleinBottle, Sphere};

    match (topology, in_odd_column, in_odd_row) {
        (CrossSurface | Sphere, true, true) => Orientation::Rotate180,
        (Sphere, true, false) => Orientation::Rotate90,
        (Sphere, false, true) => Orientation::Rotate270,
        (CrossSurface | KleinBottle(Axis::X) | ShiftedKleinBottle(Axis::X), _, true) => {
            Orientation::FlipX
        }
        (CrossSurface | KleinBottle(Axis::Y) | ShiftedKleinBottle(Axis::Y), true, _) => {
            Orientation::FlipY
        }
        _ => Orientation::Identity,
    }
}

/// What an `orientation` of the square makes of `rect`.
fn turned(rect: &Rect, orientation: Orientation) -> Rect {
    let [a, b, c, d] = orientation.matrix();
    let image = |x: &BigInt, y: &BigInt| (x * a + y * b, x * c + y * d);
    let (x0, y0) = image(&rect.x_min, &rect.y_min);
    let (x1, y1) = image(&rect.x_max, &rect.y_max);
    Rect::new((&x0).min(&x1).clone(), (&y0).min(&y1).clone(), x0.max(x1), y0.max(y1))
}
