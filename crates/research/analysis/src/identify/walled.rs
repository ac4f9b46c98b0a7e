//! What live cells are, or become, beside the walls of History and Super.
//!
//! They are run with the walls until they repeat, grow, or are ash that will never touch one. If they
//! have left the walls behind for good, they are identified afresh from just after the last touch, as
//! if there were no walls. So walls that are never touched change nothing in the answer.

use lifeleap_driver::periods::Equivalence;
use lifeleap_pattern::{BigUint, Pattern, Result};
use num_traits::ToPrimitive;

use super::ash::prove_ash;
use super::search::{self, bound_in};
use super::settle::bisect;
use super::{Identifier, Identity, Kind};
use crate::objects::Separator;
use crate::resources::Resources;
use crate::{Bound, Walls};

/// The longest period of a ship that a source is supposed to send towards a wall.
const SHIP_PERIOD: u64 = 128;

/// What `pattern` is, which has these `walls`.
pub fn run(pattern: &Pattern, walls: &Walls, options: &Identifier) -> Result<Identity> {
    let live = pattern.without_marks();
    let question = Question { walls, options, resources: options.resources.share(2).aside() };
    question.answer(pattern).or_else(|error| {
        let bound = Some(bound_in(options, error)?);
        Ok(Identity { bound, ..Identity::new(Kind::Unknown, &live) })
    })
}

struct Question<'a> {
    walls: &'a Walls,
    options: &'a Identifier,
    resources: Resources,
}

impl Question<'_> {
    fn answer(&self, pattern: &Pattern) -> Result<Identity> {
        let start = self.walls.start_in_table(pattern, &self.resources)?;
        let (found, has_left) = self.search_with_walls(&start)?;
        if found.bound == Some(Bound::Period) {
            return self.check_period_of_ship(&start, found);
        }
        // The generations in which a later touch would show.
        let outlook = match (found.kind, found.period) {
            _ if has_left => BigUint::ZERO,
            (Kind::Grows, Some(_)) => time_to_cross(&start, SHIP_PERIOD),
            (_, Some(period)) => period.into(),
            (_, None) => return Ok(self.without_walls(found)),
        };
        let elapsed = (found.generation() - start.generation()).to_u64().unwrap_or(u64::MAX);
        let is_free = |time: u64, [state]: &[Pattern; 1]| {
            let generations = &outlook + (elapsed - time);
            Ok(!self.walls.are_touched(
                &self.walls.live_cells(state),
                &generations,
                &self.resources,
            )?)
        };
        if !is_free(elapsed, &[self.resources.later(&start, elapsed)?])? {
            return Ok(self.without_walls(found));
        }
        let (since, [state]) = bisect([start], elapsed, &self.resources, is_free)?;
        let free = search::run(&self.walls.live_cells(&state), self.options, &mut None)?;
        Ok(if since == 0 { free } else { as_fate(free) })
    }

    /// What `start` is in the table, and whether that search stopped at ash that has left the walls.
    fn search_with_walls(&self, start: &Pattern) -> Result<(Identity, bool)> {
        let (x, y) = Equivalence::Shape.position(start);
        let walls = self.walls.shifted(&-x, &-y);
        let mut separator = Separator::new(walls.live_cells(start).rule());
        let mut has_left = false;
        let mut stop = |state: &Pattern, horizon: u64| {
            let live = walls.live_cells(state);
            if live.rule().board().is_none()
                && let Some((_, ash)) = prove_ash(&live, horizon, &mut separator, &self.resources)?
            {
                let longest =
                    ash.clusters.iter().map(|(_, it)| it.orbit.period()).max().unwrap_or(1);
                has_left =
                    !walls.are_touched(&live, &time_to_cross(state, longest), &self.resources)?;
            }
            Ok(has_left)
        };
        let found = search::run_until(start, self.options, &mut None, Some(&mut stop))?;
        Ok((found, has_left))
    }

    /// The answer if `start` has not returned together with its walls, as a ship does not.
    fn check_period_of_ship(&self, start: &Pattern, found: Identity) -> Result<Identity> {
        let live = self.walls.live_cells(start);
        let outlook = time_to_cross(start, self.options.period.unwrap_or(1));
        let is_touched_by = |time: &BigUint| self.walls.are_touched(&live, time, &self.resources);
        if !is_touched_by(&(found.generation() - start.generation()))? {
            let free = search::run(&live, self.options, &mut None)?;
            if free.kind != Kind::Spaceship || !is_touched_by(&outlook)? {
                return Ok(free);
            }
        }
        Ok(self.without_walls(found))
    }

    /// An answer about the table, as one about its live cells.
    fn without_walls(&self, found: Identity) -> Identity {
        let walls = self.walls.cells();
        Identity {
            population: found.population - walls.population(),
            background: walls.rule().background(),
            statistics: found.statistics.map(|it| Box::new(it.without_walls(self.walls))),
            ..found
        }
    }
}

/// The generations after which any ship of at most this `period` has left the bounds of `state` behind.
fn time_to_cross(state: &Pattern, period: u64) -> BigUint {
    let side = state.bounds().map(|it| it.width().max(it.height())).unwrap_or_default();
    (side + 4u8 + period) * period
}

/// What a later state is, as the fate of the start.
fn as_fate(later: Identity) -> Identity {
    match later.kind {
        Kind::StillLife | Kind::Oscillator | Kind::Spaceship => {
            Identity { kind: Kind::Settles, apgcode: None, name: None, statistics: None, ..later }
        }
        _ => Identity { name: None, steady: None, ..later },
    }
}
