//! The quick way to run a young soup, which is all that nearly any soup needs.
//!
//! The soup runs on a small [`Field`], and the [`Ships`] that leave it are followed by arithmetic.
//! Once a pass changes nothing, the field is cut into clusters, and it is proved that no ship will
//! come near one. A soup that is too large, too long-lived or of another period is handed back.

mod bits;
mod blocks;
mod cells;
mod shapes;
mod ships;

use lifeleap_analysis::{Ash, Separator};
use lifeleap_engine::Control;
use lifeleap_pattern::{Pattern, Result};

use super::Terms;
use super::runner::{CYCLE, STRIDE};
use bits::Bits;
use cells::{Field, PASS, SIDE};
use shapes::Shapes;
use ships::Ships;

/// The generations between two looks for ships. With more, a ship needs more room to be taken off.
const LOOK: u64 = 2 * PASS;

/// The generation at which any soup is handed back, as it may be in a longer cycle.
const OLD: u64 = 1 << 14;

/// How far a soup has come in some even generation.
pub enum Outcome {
    Settled(Ash),
    Running(Pattern),
}

pub struct FieldRunner<'a> {
    terms: &'a Terms,
    field: Field,
    marks: Bits,
    ships: Ships,
    shapes: Shapes,
}

impl<'a> FieldRunner<'a> {
    pub fn new(terms: &'a Terms) -> Self {
        let field = Field::new(terms.rule);
        let shapes = Shapes::new(terms.rule);
        Self { terms, field, marks: Bits::new(), ships: Ships::default(), shapes }
    }

    pub fn separator(&mut self) -> &mut Separator {
        &mut self.shapes.separator
    }

    /// Runs the soup with this number, well within the bounds. Returns its generation too.
    pub fn run(&mut self, number: u64, control: &Control) -> Result<(u64, Outcome)> {
        self.run_until(number, u64::MAX, control)
    }

    /// Some generation of that run up to the `last`, and its cells.
    pub fn state_by(
        &mut self,
        number: u64,
        last: u64,
        control: &Control,
    ) -> Result<(u64, Pattern)> {
        Ok(match self.run_until(number, last, control)? {
            (generation, Outcome::Settled(ash)) => {
                (generation, ash.at(0).with_rule(self.terms.rule))
            }
            (generation, Outcome::Running(state)) => (generation, state),
        })
    }

    fn run_until(&mut self, number: u64, last: u64, control: &Control) -> Result<(u64, Outcome)> {
        let Self { terms, field, marks, ships, shapes } = self;
        let (left, top) = ((SIDE - terms.symmetry.width()) / 2, SIDE / 2 - 8);
        field.clear();
        ships.clear();
        terms.symmetry.for_each_cell(&terms.seed_of(number), |(x, y)| {
            field.cells.set((left + x) as usize, (top + y) as usize);
        });
        field.wake_all();

        let mut generation = 0;
        let mut has_tried = false;
        // A fingerprint is kept for longer as the soup ages, which finds longer cycles.
        let mut earlier = None;
        let mut kept_until = CYCLE;
        'looks: while generation + LOOK <= last.min(OLD).min(terms.max_generations / 2) {
            if !field.is_asleep() {
                has_tried = false;
            } else if !std::mem::replace(&mut has_tried, true) {
                if field.mark(marks).is_err() {
                    break;
                }
                let Some(mut clusters) = shapes.cut(&field.cells, marks, control)? else { break };
                clusters.extend(ships.clusters(generation));
                if let Some(ash) = Ash::prove(clusters, 2) {
                    return Ok((generation, Outcome::Settled(ash)));
                }
            }
            for _ in 0..LOOK / PASS {
                if field.pass().is_err() {
                    break 'looks;
                }
                generation += PASS;
            }
            if generation.is_multiple_of(STRIDE) {
                let fingerprint = Some(field.fingerprint()).filter(|_| !field.is_asleep());
                let is_cycling = fingerprint.is_some() && fingerprint == earlier;
                if is_cycling || field.has_more_cells_than(terms.max_population) {
                    break;
                }
                if generation >= kept_until {
                    control.check()?;
                    earlier = fingerprint;
                    kept_until = generation + CYCLE.max(generation / 2);
                }
            }
            ships.take(field, generation, shapes, control)?;
            if ships.put_back(field, generation).is_err() {
                break;
            }
        }
        let cells = Pattern::from_cells(field.live_cells().chain(ships.cells(generation)));
        Ok((generation, Outcome::Running(cells.with_rule(terms.rule))))
    }
}
