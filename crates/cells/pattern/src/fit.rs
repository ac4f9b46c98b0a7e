//! Putting a pattern on a finite board.

use lifeleap_errors::invalid;
use num_bigint::BigInt;

use crate::{Pattern, Rect, Result, Rule};

impl Pattern {
    /// The same cells under `rule`, and on its board: where they are if that is inside the board,
    /// and otherwise centred.
    ///
    /// ```
    /// use lifeleap_pattern::{Pattern, Rect};
    ///
    /// let glider: Pattern = "bo$2bo$3o!".parse()?;
    /// assert_eq!(glider.fit_to("B3/S23:T9,9".parse()?)?, glider);
    /// assert_eq!(glider.fit_to("B3/S23:T3,3".parse()?)?.bounds(), Some(Rect::new(-1, -1, 1, 1)));
    /// assert!(glider.fit_to("B3/S23:T2,9".parse()?).is_err());
    /// # Ok::<(), lifeleap_pattern::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the pattern is wider or taller than the board.
    pub fn fit_to(&self, rule: Rule) -> Result<Self> {
        let pattern = self.with_rule(rule);
        let Some((bounds, room)) = pattern.overhang() else { return Ok(pattern) };
        let (width, height) = (bounds.width(), bounds.height());
        if width > room.width() || height > room.height() {
            return Err(invalid(format!("{width}×{height} cells do not fit the board of {rule}")));
        }
        // Half of each side is rounded down, as the board's own are. An infinite side stays put.
        let centre = |min: &BigInt, side| min + BigInt::from(side / 2u8);
        let dx = centre(&room.x_min, room.width()) - centre(&bounds.x_min, width);
        let dy = centre(&room.y_min, room.height()) - centre(&bounds.y_min, height);
        Ok(pattern.shift(dx, dy))
    }

    /// Whether every live cell is on the rule's board, if it has one.
    pub(crate) fn is_on_board(&self) -> bool {
        self.overhang().is_none()
    }

    /// The bounds and the board's cells, if the one reaches outside the other.
    fn overhang(&self) -> Option<(Rect, Rect)> {
        let (board, bounds) = (self.rule().board()?, self.bounds()?);
        (!board.holds(&bounds)).then(|| (bounds.clone(), board.rect(&bounds)))
    }
}
