//! The search in a box, for oscillators and for ships in any direction.
//!
//! Every place of the box in every phase is a variable of a SAT solver. Each phase must evolve into
//! the next, and the last into the first, shifted.

use lifeleap_analysis::Bound;
use lifeleap_engine::Control;
use lifeleap_errors::{invalid, limit};
use lifeleap_pattern::orbit::Cell;
use lifeleap_pattern::{Pattern, Result, Rule};

use crate::finding::{Finding, check_rule};
use crate::sat::{Answer, Forbidden, Formula, Lit, MAX_PLACES, Place, around};
use crate::ships::check_speed_limit;

/// A search for an oscillator or a spaceship whose phases all fit in one box.
///
/// ```
/// use lifeleap::{BoxSearch, Finding};
///
/// let found = BoxSearch::new(4, 4, 4).displacement(1, 1).run()?;
/// assert_eq!(found.apgcode(), Some("xq4_153"));
/// assert_eq!(BoxSearch::new(3, 4, 4).run()?, Finding::None);
/// # Ok::<(), lifeleap::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BoxSearch {
    rule: Rule,
    period: u32,
    width: u32,
    height: u32,
    displacement: Cell,
    control: Control,
}

impl BoxSearch {
    /// The most that the width, the height and the period can multiply to.
    pub const MAX_PLACES: u64 = MAX_PLACES as u64;

    /// A search in Conway's Life for something that first returns after `period` generations.
    pub fn new(period: u32, width: u32, height: u32) -> Self {
        Self {
            rule: Rule::LIFE,
            period,
            width,
            height,
            displacement: (0, 0),
            control: Control::new(),
        }
    }

    /// Seeks a ship that returns this far to the east and to the south. Only the phases before
    /// its return need to be in the box.
    pub fn displacement(self, dx: i32, dy: i32) -> Self {
        Self { displacement: (dx.into(), dy.into()), ..self }
    }

    /// Searches in this rule, which must have two states, range 1, no B0 and no board.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Lets `control` stop the search, whose answer is then unknown.
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// Searches, on one thread.
    ///
    /// # Errors
    /// If the rule cannot be searched, the speed is impossible in it, or the box is empty or too large.
    pub fn run(&self) -> Result<Finding> {
        let Self { rule, period, width, height, displacement, .. } = *self;
        check_rule(rule, "a search in a box")?;
        match u128::from(period) * u128::from(width) * u128::from(height) {
            0 => return Err(invalid("the period, the width and the height are each at least 1")),
            places if places > MAX_PLACES as u128 => {
                let asked = format!("{period} phases of {width}×{height} have {places}");
                return Err(limit(format!(
                    "a search has at most {MAX_PLACES} places, and {asked}"
                )));
            }
            _ => check_speed_limit(rule, displacement, period)?,
        }
        match self.solve() {
            Ok(Answer::Yes(cells)) => {
                let pattern = Pattern::from_cells(cells).at_origin().with_rule(rule);
                Finding::confirmed(pattern, period, displacement)
            }
            Ok(Answer::No) => Ok(Finding::None),
            Ok(Answer::Open) => Ok(Finding::Unknown(Bound::Conflicts)),
            Err(_) => Ok(Finding::stopped_by(&self.control)),
        }
    }

    /// The cells of the first phase. Only the control causes an error.
    fn solve(&self) -> Result<Answer<Vec<Cell>>> {
        let mut formula = Formula::new(u64::MAX, &self.control);
        let period = i64::from(self.period);
        let size = (self.width.into(), self.height.into());
        let variables = (0..self.period * self.width * self.height).map(|_| formula.variable());
        let phases = Phases { variables: variables.collect(), size };

        let forbidden = Forbidden::new(self.rule, false);
        for time in 0..period {
            let (dx, dy) = if time + 1 == period { self.displacement } else { (0, 0) };
            for (x, y) in phases.both_boxes(1, (dx, dy)) {
                self.control.check()?;
                let before = around((x, y)).map(|cell| phases.at(time, cell));
                let after = phases.at((time + 1) % period, (x - dx, y - dy));
                formula.require_step(&forbidden, &before, false, after);
                if let Some(lives) = after {
                    formula.require_step(&forbidden, &before, true, Some(!lives));
                }
            }
        }

        // Whatever fits can be slid to the top and to the left. This also rules out the empty box.
        for axis in [0, 1] {
            let edge = phases.both_boxes(0, (0, 0)).filter(|&(x, y)| [x, y][axis] == 0);
            let phases = &phases;
            formula.require_any(
                edge.flat_map(|cell| (0..period).filter_map(move |time| phases.at(time, cell))),
            );
        }
        let (dx, dy) = self.displacement;
        let divides = |laps: &i64| [period, dx, dy].iter().all(|it| it % laps == 0);
        for laps in (2..=period).filter(divides) {
            phases.forbid_return(&mut formula, period / laps, (dx / laps, dy / laps));
        }
        formula.solve(
            phases.both_boxes(0, (0, 0)).filter_map(|cell| Some((cell, phases.at(0, cell)?))),
        )
    }
}

struct Phases {
    variables: Vec<Lit>,
    size: Cell,
}

impl Phases {
    fn at(&self, time: i64, (x, y): Cell) -> Place {
        let (width, height) = self.size;
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        is_inside.then(|| self.variables[((time * height + y) * width + x) as usize])
    }

    /// The cells of the box with a `rim`, and those of the box when it is moved by `(dx, dy)`.
    fn both_boxes(&self, rim: i64, (dx, dy): Cell) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = self.size;
        let cells = move |rim: i64| {
            (-rim..height + rim).flat_map(move |y| (-rim..width + rim).map(move |x| (x, y)))
        };
        let is_new = move |(x, y): &Cell| {
            !(-rim..width + rim).contains(x) || !(-rim..height + rim).contains(y)
        };
        cells(rim).chain(cells(0).map(move |(x, y)| (x + dx, y + dy)).filter(is_new))
    }

    /// Requires that the phase at `time` is not the first one moved by `(dx, dy)`.
    fn forbid_return(&self, formula: &mut Formula, time: i64, (dx, dy): Cell) {
        let mut differences = Vec::new();
        for (x, y) in self.both_boxes(0, (dx, dy)) {
            match (self.at(time, (x, y)), self.at(0, (x - dx, y - dy))) {
                (Some(now), Some(first)) => {
                    let differs = formula.variable();
                    formula.require_any([!differs, now, first]);
                    formula.require_any([!differs, !now, !first]);
                    differences.push(differs);
                }
                (now, first) => differences.extend(now.or(first)),
            }
        }
        formula.require_any(differences);
    }
}
