//! [`Front`]: guessing the period of a long ship from one end of it.
//!
//! For a while, an end evolves as if the rest were not there. So a scout runs only a piece, and
//! looks at its tip after every step, at a small part of what the whole would cost:
//!
//! ```text
//! │ tip │ room to recede │ spoilt from the cut │ the rest of the ship …
//! ```

use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{BigUint, Pattern, Rect, Result};

use super::{Equivalence, Offset};

/// The tip is compared to each of these depths. The shallow one is quicker, so it comes first.
const TIP_DEPTHS: [u64; 2] = [8, 256];

/// The generations that the first piece is run for, which is half its depth. Each piece is four
/// times as deep as the last.
const FIRST_REACH: u64 = 512;

/// The pattern must be at least this many times as long as a piece.
const PIECES: u64 = 8;

pub enum Guess {
    NotYet,
    /// The tip has returned and moved, after this even number of generations.
    Period(u64),
    None,
}

pub struct Front {
    pub pattern: Pattern,
    bounds: Rect,
    scout: Box<dyn Engine>,
    /// The generations that the piece is good for, and those that it has been run for.
    reach: u64,
    generations: u64,
    tips: [Pattern; 2],
}

impl Front {
    /// The top of a tall pattern or the left of a wide one, unless it is too short to have ends.
    pub fn new(pattern: &Pattern, scout: Box<dyn Engine>) -> Option<Self> {
        let front = Self {
            pattern: pattern.clone(),
            bounds: pattern.bounds()?,
            scout,
            reach: FIRST_REACH,
            generations: 0,
            tips: Default::default(),
        };
        front.has_piece().then_some(front)
    }

    pub fn memory(&self) -> usize {
        self.scout.memory()
    }

    /// Whether the pattern is long enough for a piece of the present reach to be a small part of
    /// it.
    fn has_piece(&self) -> bool {
        BigUint::from(self.reach) * (2 * PIECES) <= self.bounds.height().max(self.bounds.width())
    }

    /// The top or the left of `bounds`, to this `depth`.
    fn end(&self, mut bounds: Rect, depth: u64) -> Rect {
        if self.bounds.height() > self.bounds.width() {
            bounds.y_max = &bounds.y_min + depth;
        } else {
            bounds.x_max = &bounds.x_min + depth;
        }
        bounds
    }

    fn tip(&self, depth: u64) -> Pattern {
        let Some(bounds) = self.scout.bounds() else { return Pattern::default() };
        self.scout.cells_in(&self.end(bounds, depth))
    }

    /// Runs the piece for two more generations.
    ///
    /// # Errors
    /// If `control` or a limit stops the scout.
    pub fn step(&mut self, control: &Control) -> Result<Guess> {
        if self.generations == 0 {
            self.scout.load(&self.pattern.crop(&self.end(self.bounds.clone(), 2 * self.reach)))?;
            self.tips = TIP_DEPTHS.map(|depth| self.tip(depth));
        }
        self.scout.advance_with(&2u8.into(), &control.without_reports())?;
        self.generations += 2;
        let offset = |i: usize| Equivalence::Shape.offset(&self.tips[i], &self.tip(TIP_DEPTHS[i]));
        if let Some(offset) = offset(0).and_then(|_| offset(1)) {
            let has_moved = offset != Offset::default();
            return Ok(if has_moved { Guess::Period(self.generations) } else { Guess::None });
        }
        if self.generations == self.reach {
            self.reach *= 4;
            self.generations = 0;
        }
        Ok(if self.has_piece() { Guess::NotYet } else { Guess::None })
    }
}
