//! [`Stage`]: the plane, or a board with a border that may be out of sight.

use lifeleap::{Board, Rect, Result, Topology};

use crate::camera::Point;

/// Where a pattern lives: the plane, or a board whose rim may be simulated but not shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stage {
    /// All that is simulated.
    pub board: Option<Board>,
    /// The part that is shown and edited.
    pub shown: Option<Board>,
}

impl From<Option<Board>> for Stage {
    fn from(board: Option<Board>) -> Self {
        Self { board, shown: board }
    }
}

impl Stage {
    /// A board that shows `width`×`height` cells, and has `border` more on every side.
    pub fn bordered(width: u32, height: u32, border: u32) -> Result<Self> {
        let board = |border: u32| {
            let side = |shown: u32| shown.saturating_add(border.saturating_mul(2));
            Board::new(Topology::Plane, side(width), side(height)).map(Some)
        };
        Ok(Self { board: board(border)?, shown: board(0)? })
    }

    /// The width of the invisible border.
    pub fn border(&self) -> u32 {
        self.board.zip(self.shown).map_or(0, |(all, shown)| (all.width() - shown.width()) / 2)
    }

    /// Whether the cell is in the part that is shown.
    pub fn shows(&self, [x, y]: &Point) -> bool {
        let cell = Rect::new(x.clone(), y.clone(), x.clone(), y.clone());
        self.shown.is_none_or(|board| board.holds(&cell))
    }
}
