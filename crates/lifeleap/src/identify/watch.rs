//! [`Watch`]: finding a pattern's first return, without looking at every generation.
//!
//! Baby steps take the fingerprints of the first s generations, and giant steps of s generations
//! look theirs up. If the pattern returns during a giant step, the step ends on one of those s:
//!
//! ```text
//! babies   0 1 2 3
//! giants   0 · · · 4 · · · 8 · · · 12     12 looks like 2, so the period is 10
//! ```
//!
//! With s near the square root of the generation, a period of a million takes a few thousand looks.
//! A fingerprint only suggests a period: it is then confirmed on cells.

use lifeleap_engine::Control;
use lifeleap_pattern::{BigInt, BigUint, Digest, HashMap, HashSet, Pattern, Rect, Result};

use crate::Universe;

/// What it is that has to return.
pub enum View {
    /// All the cells, wherever they have moved to along an endless axis.
    Shape,
    /// The cells in a rectangle.
    Inside(Rect),
}

impl View {
    pub fn of(&self, pattern: &Pattern) -> Pattern {
        match self {
            Self::Shape => {
                let (x, y) = position(pattern);
                pattern.shift(-x, -y)
            }
            Self::Inside(rect) => pattern.crop(rect),
        }
    }

    /// Where the background blinks, equal cells have equal futures only at equal parity.
    fn fingerprint(&self, pattern: &Pattern) -> (Digest, bool) {
        (self.of(pattern).digest(), pattern.rule().blinks() && pattern.generation().bit(0))
    }
}

/// The top left of the bounds, but 0 along a finite side of a board.
pub fn position(pattern: &Pattern) -> (BigInt, BigInt) {
    let sides = pattern.rule().board().map_or([0, 0], |board| [board.width(), board.height()]);
    let along = |side, at| if side == 0 { at } else { BigInt::ZERO };
    let corner = |bounds: Rect| (along(sides[0], bounds.x_min), along(sides[1], bounds.y_min));
    pattern.bounds().map(corner).unwrap_or_default()
}

/// What `pattern` is after `generations`, worked out in `universe`.
pub fn later(
    universe: &mut Universe,
    pattern: &Pattern,
    generations: u64,
    control: &Control,
) -> Result<Pattern> {
    universe.load(pattern)?;
    universe.advance_with(generations, control)?;
    Ok(universe.pattern())
}

/// A pattern's first return.
pub struct Return {
    pub period: u64,
    pub pattern: Pattern,
}

pub struct Watch {
    view: View,
    first: Pattern,
    baby: Universe,
    babies: u64,
    /// The first baby step with each fingerprint.
    seen: HashMap<(Digest, bool), u64>,
    /// The populations of the baby steps, which spare most looks at a growing pattern.
    populations: HashSet<BigUint>,
    giant: Universe,
    elapsed: u64,
    /// The last giant step that was looked at.
    looked: (u64, Pattern),
    peak: BigUint,
}

impl Watch {
    pub fn new(pattern: &Pattern, view: View) -> Result<Self> {
        Ok(Self {
            first: view.of(pattern),
            view,
            baby: Universe::new(pattern)?,
            babies: 0,
            seen: HashMap::default(),
            populations: HashSet::default(),
            giant: Universe::new(pattern)?,
            elapsed: 0,
            looked: (0, pattern.clone()),
            peak: pattern.population(),
        })
    }

    /// Runs until `end` generations have passed in all, or until the first return.
    pub fn run_to(&mut self, end: u64, control: &Control) -> Result<Option<Return>> {
        while self.elapsed < end {
            // Powers of two suit every engine.
            let stride = (end - self.elapsed).min(1 << (self.elapsed.max(1).ilog2() / 2));
            self.take_baby_steps(stride, control)?;
            self.giant.advance_with(stride, control)?;
            self.elapsed += stride;
            if let Some(found) = self.look(stride, control)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The state that the run has reached.
    pub fn pattern(&self) -> Pattern {
        self.giant.pattern()
    }

    /// The highest population at any giant step.
    pub fn peak(&self) -> &BigUint {
        &self.peak
    }

    fn take_baby_steps(&mut self, count: u64, control: &Control) -> Result<()> {
        while self.babies < count {
            self.baby.advance_with(u8::from(self.babies > 0), control)?;
            let pattern = self.baby.pattern();
            self.seen.entry(self.view.fingerprint(&pattern)).or_insert(self.babies);
            self.populations.insert(pattern.population());
            self.babies += 1;
        }
        Ok(())
    }

    /// The return that happened in the last `stride` generations, if one did.
    fn look(&mut self, stride: u64, control: &Control) -> Result<Option<Return>> {
        let population = self.giant.population();
        let is_new = matches!(self.view, View::Shape) && !self.populations.contains(&population);
        self.peak = population.max(std::mem::take(&mut self.peak));
        if is_new {
            return Ok(None);
        }
        let now = self.giant.pattern();
        let ago = self.seen.get(&self.view.fingerprint(&now)).filter(|&&ago| ago < stride);
        let (then, earlier) = std::mem::replace(&mut self.looked, (self.elapsed, now));
        let Some(period) = ago.map(|ago| self.elapsed - ago) else { return Ok(None) };
        let pattern = later(&mut Universe::new(&earlier)?, &earlier, period - then, control)?;
        Ok((self.view.of(&pattern) == self.first).then_some(Return { period, pattern }))
    }
}
