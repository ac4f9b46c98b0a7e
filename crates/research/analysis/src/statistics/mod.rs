//! [`Statistics`]: what one period of a still life, oscillator or spaceship shows.

mod neighbourhoods;
mod symmetry;

use lifeleap_driver::periods::Offset;
use lifeleap_pattern::{Background, BigUint, Pattern, Rect, Result, Rule};
use lifeleap_rule::{Family, has_square_symmetry, isotropic_range};
use lifeleap_tree::Tree;
use num_traits::ToPrimitive;

use crate::Walls;
use crate::objects::{MAX_CELLS, MAX_SIDE, side};
use crate::resources::Resources;

/// A phase costs as much as this many cells, however few it has.
const CELLS_PER_PHASE: u8 = 128;

/// What one period of a still life, oscillator or spaceship shows.
///
/// ```
/// use lifeleap::{catalog, identify};
///
/// let blinker = identify(&catalog::get("blinker")?)?;
/// let blinker = blinker.statistics().unwrap();
/// assert_eq!((blinker.heat(), blinker.volatility()), (4.0, Some(0.8)));
/// assert_eq!(blinker.min_rule(), Some("B3i/S2i".parse()?));
/// # Ok::<(), lifeleap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Statistics {
    heat: f64,
    min_population: BigUint,
    max_population: BigUint,
    envelope: Pattern,
    rotor: Option<Pattern>,
    stator: Option<Pattern>,
    modulus: Option<u64>,
    symmetry: Option<&'static str>,
    rules: Option<[Rule; 2]>,
}

impl Statistics {
    /// Those of a `start` near (0, 0) that returns after `period`, and really lies at `origin`.
    /// There are none if it is too large to go through, or its background blinks.
    pub(crate) fn of(
        start: &Pattern,
        period: u64,
        origin: &Offset,
        resources: &Resources,
    ) -> Result<Option<Self>> {
        let rule = start.rule();
        let work = (start.population() + CELLS_PER_PHASE) * period;
        if work > MAX_CELLS.into() || side(start) > MAX_SIDE || rule.blinks() {
            return Ok(None);
        }
        let may_turn = rule.board().is_none() && has_square_symmetry(&rule);
        let is_isotropic = may_turn
            && Family::of(&rule) == Family::LifeLike
            && rule.background() == Background::Dead;

        let mut universe = resources.universe(start)?;
        let mut phase = start.clone();
        let mut envelope = start.clone();
        let mut changed = Pattern::default();
        let mut changes = BigUint::ZERO;
        let mut populations = Vec::new();
        let (mut used, mut modulus) = ([false; 512], period);
        for time in 1..=period {
            if is_isotropic {
                neighbourhoods::mark(&phase, &mut used)?;
            }
            populations.push(phase.population());
            envelope |= &phase;
            universe.advance_with(1, &resources.control)?;
            let next = universe.pattern();
            let different = differences(&phase, &next);
            changes += different.population();
            changed |= different;
            phase = next;
            // Any turn or reflection comes full circle after two times or four.
            let divides = [2, 4].contains(&(period / time)) && period.is_multiple_of(time);
            if may_turn && divides && phase.canonical() == start.canonical() {
                modulus = modulus.min(time);
            }
        }
        let placed = |cells: Pattern| cells.shift(origin.0.clone(), origin.1.clone());
        let stays = phase == *start;
        let envelope = envelope.in_state(1);
        Ok(Some(Self {
            heat: changes.to_f64().unwrap_or(f64::INFINITY) / period as f64,
            min_population: populations.iter().min().cloned().unwrap_or_default(),
            max_population: populations.into_iter().max().unwrap_or_default(),
            rotor: stays.then(|| placed(&envelope & &changed)),
            stator: stays.then(|| placed(start - &changed)),
            envelope: placed(envelope),
            modulus: may_turn.then_some(modulus),
            symmetry: may_turn.then(|| symmetry::name(start)),
            rules: is_isotropic.then(|| isotropic_range(&rule, &used)),
        }))
    }

    /// Those of the live cells alone, if these are of live cells and `walls` together.
    pub(crate) fn without_walls(self, walls: &Walls) -> Self {
        let rule = walls.cells().without_marks().rule();
        let without = |cells: Pattern| (cells - walls.cells()).with_rule(rule);
        Self {
            min_population: self.min_population - walls.cells().population(),
            max_population: self.max_population - walls.cells().population(),
            envelope: without(self.envelope),
            rotor: self.rotor.map(without),
            stator: self.stator.map(without),
            ..self
        }
    }

    /// The mean number of cells that change in a generation.
    pub fn heat(&self) -> f64 {
        self.heat
    }

    /// The population of the phase that has fewest cells.
    pub fn min_population(&self) -> BigUint {
        self.min_population.clone()
    }

    /// The population of the phase that has most.
    pub fn max_population(&self) -> BigUint {
        self.max_population.clone()
    }

    /// The cells that are alive in some phase of the period that starts with the pattern itself.
    pub fn envelope(&self) -> &Pattern {
        &self.envelope
    }

    /// The smallest rectangle around the envelope.
    pub fn bounds(&self) -> Rect {
        self.envelope.bounds().expect("an empty pattern dies, and has no statistics")
    }

    /// The cells that change at some time. A spaceship has no rotor.
    pub fn rotor(&self) -> Option<&Pattern> {
        self.rotor.as_ref()
    }

    /// The live cells that never change. A spaceship has no stator.
    pub fn stator(&self) -> Option<&Pattern> {
        self.stator.as_ref()
    }

    /// The rotor's share of the envelope.
    pub fn volatility(&self) -> Option<f64> {
        Some(self.rotor()?.population().to_f64()? / self.envelope.population().to_f64()?)
    }

    /// The *mod*: the fewest generations after which it returns, if it may also be turned or
    /// reflected. There is none on a board, or in a rule that lacks a symmetry of the square.
    pub fn modulus(&self) -> Option<u64> {
        self.modulus
    }

    /// Catagolue's name for the symmetry that each phase has, such as `C1` or `D4_+1`. There is one
    /// wherever there is a [`modulus`](Self::modulus).
    pub fn symmetry(&self) -> Option<&'static str> {
        self.symmetry
    }

    /// The isotropic rule with the fewest births and survivals in which it goes through the same
    /// phases. There is one on the plane, in an isotropic two-state rule without B0.
    pub fn min_rule(&self) -> Option<Rule> {
        self.rules.map(|[least, _]| least)
    }

    /// The same with the most births and survivals.
    pub fn max_rule(&self) -> Option<Rule> {
        self.rules.map(|[_, greatest]| greatest)
    }
}

/// The cells whose state in `a` is not their state in `b`.
fn differences(a: &Pattern, b: &Pattern) -> Pattern {
    let plane = |of: &Pattern, index| {
        Pattern::default()
            .with_tree(of.tree().trees().nth(index).cloned().unwrap_or_else(Tree::default))
    };
    let planes = a.tree().trees().count().max(b.tree().trees().count());
    (0..planes).fold(Pattern::default(), |all, index| all | (plane(a, index) ^ plane(b, index)))
}
