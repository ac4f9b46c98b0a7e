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

/// The depths of the tip that are compared, the quick one first.
const TIPS: [u64; 2] = [8, 256];

/// The generations that the first piece is run for, which is half its depth. Each piece is four
/// times as deep as the last.
const FIRST_REACH: u64 = 512;

/// A piece is at most this part of the pattern's length.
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
        let (pattern, bounds, tips) = (pattern.clone(), pattern.bounds()?, Default::default());
        Some(Self { pattern, bounds, scout, reach: FIRST_REACH, generations: 0, tips })
            .filter(Self::has_piece)
    }

    pub fn memory(&self) -> usize {
        self.scout.memory()
    }

    fn has_piece(&self) -> bool {
        BigUint::from(self.reach) * (2 * PIECES) <= self.bounds.height().max(self.bounds.width())
    }

    fn end(&self, mut bounds: Rect, depth: u64) -> Rect {
        match self.bounds.height() > self.bounds.width() {
            true => bounds.y_max = &bounds.y_min + depth,
            false => bounds.x_max = &bounds.x_min + depth,
        }
        bounds
    }

    fn tip(&self, depth: u64) -> Pattern {
        self.scout.bounds().map(|it| self.scout.cells_in(&self.end(it, depth))).unwrap_or_default()
    }

    /// Runs the piece for two more generations.
    ///
    /// # Errors
    /// If `control` or a limit stops the scout.
    pub fn step(&mut self, control: &Control) -> Result<Guess> {
        if self.generations == 0 {
            self.scout.load(&self.pattern.crop(&self.end(self.bounds.clone(), 2 * self.reach)))?;
            self.tips = TIPS.map(|depth| self.tip(depth));
        }
        self.scout.advance_with(&2u8.into(), &control.without_reports())?;
        self.generations += 2;
        let offset = |i: usize| Equivalence::Shape.offset(&self.tips[i], &self.tip(TIPS[i]));
        if let Some(offset) = offset(0).and_then(|_| offset(1)) {
            let has_moved = offset != Offset::default();
            return Ok(if has_moved { Guess::Period(self.generations) } else { Guess::None });
        }
        if self.generations == self.reach {
            (self.reach, self.generations) = (4 * self.reach, 0);
        }
        Ok(if self.has_piece() { Guess::NotYet } else { Guess::None })
    }
}
