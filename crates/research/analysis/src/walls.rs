//! [`Walls`]: the one mark of History and Super that changes what the live cells do.
//!
//! A run in those rules leaves a trail, so it never repeats. Questions about live cells beside walls
//! are put to a table with no trail, which has these states:
//!
//! ```text
//! 0 dead    1 alive    2 a wall    3 dead, and barred from birth for one generation
//! ```

use std::fmt::Write;

use lifeleap_pattern::{BigInt, BigUint, Pattern, Result, Rule};
use lifeleap_rule::{Family, WALL, base_of};

use crate::resources::Resources;

const WALL_IN_TABLE: u8 = 2;
const BARRED: u8 = 3;

/// The bits of a neighbourhood in the order of a table's line: the centre, and then clockwise from north.
const LINE_ORDER: [u16; 9] = [16, 128, 64, 8, 1, 2, 4, 32, 256];

/// The walls of a pattern.
#[derive(Clone)]
pub struct Walls {
    /// The walls alone, in the pattern's rule.
    cells: Pattern,
    /// The bits of the cells in a neighbourhood that count as beside its centre.
    beside: u16,
}

impl Walls {
    /// Those of a History or Super pattern, if it has any.
    pub fn of(pattern: &Pattern) -> Option<Self> {
        let Family::Marked(marks, beside) = Family::of(&pattern.rule()) else { return None };
        if !marks.can_be_dropped() {
            return None;
        }
        let (_, cells) = pattern.by_state().into_iter().find(|&(state, _)| state == WALL)?;
        Some(Self { cells, beside })
    }

    /// The walls alone, in the pattern's rule.
    pub fn cells(&self) -> &Pattern {
        &self.cells
    }

    /// The bits of the cells in a neighbourhood at which a wall kills its centre.
    pub fn beside(&self) -> u16 {
        self.beside
    }

    /// These `live` cells and the walls, in the rule with marks.
    pub fn around(&self, live: &Pattern) -> Pattern {
        live.with_rule(self.cells.rule()) | &self.cells
    }

    /// The same walls in another place.
    pub(crate) fn shifted(&self, dx: &BigInt, dy: &BigInt) -> Self {
        Self { cells: self.cells.shift(dx.clone(), dy.clone()), ..*self }
    }

    /// These `live` cells and the walls, in the table with no trail.
    pub(crate) fn in_table(&self, live: &Pattern) -> Result<Pattern> {
        Ok(live.with_rule(self.table()?) | self.cells.in_state(WALL_IN_TABLE))
    }

    /// The same for a `pattern` with marks. In Super, a wall wipes out some marks even as a cell is born
    /// on them, which can happen only in the first generation.
    pub(crate) fn start_in_table(
        &self,
        pattern: &Pattern,
        resources: &Resources,
    ) -> Result<Pattern> {
        let start = self.in_table(&pattern.without_marks())?;
        let born = self.live_cells(&resources.later(&start, 1)?);
        let barred = born - resources.later(pattern, 1)?.without_marks();
        Ok(start | barred.in_state(BARRED))
    }

    /// The live cells of a `state` in the table, in the base rule.
    pub(crate) fn live_cells(&self, state: &Pattern) -> Pattern {
        let others = state.tree().bits().iter().map(|plane| state.with_tree(plane.clone()));
        let rule = self.cells.rule();
        others
            .fold(state.clone(), |live, other| live - other)
            .with_rule(base_of(&rule).with_board(rule.board()))
    }

    /// Whether these `live` cells, run with no walls, come beside one within so many `generations`.
    pub(crate) fn are_touched(
        &self,
        live: &Pattern,
        generations: &BigUint,
        resources: &Resources,
    ) -> Result<bool> {
        // A twisted edge may turn any neighbour into one that counts.
        let beside = if live.rule().board().is_some() { 511 } else { self.beside };
        let bits = (0..9).filter(|bit| beside >> bit & 1 == 1);
        let around = Pattern::from_cells(bits.map(|bit| (bit % 3 - 1, bit / 3 - 1)));
        let deadly = self.cells.convolve(&around).wrapped()?;
        // The rule with marks records every cell that has lived. The run stops early, in case it
        // would explode with no walls.
        let mut universe = resources.universe(&live.with_rule(self.cells.rule()))?;
        let mut elapsed = BigUint::ZERO;
        while (&deadly & universe.pattern()).is_empty() {
            if elapsed == *generations {
                return Ok(false);
            }
            let step = (&elapsed + 16u8).min(generations - &elapsed);
            universe.advance_with(step.clone(), &resources.control)?;
            elapsed += step;
        }
        Ok(true)
    }

    fn table(&self) -> Result<Rule> {
        let rule = self.cells.rule();
        let mut text =
            "@RULE Walls\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n".to_owned();
        for bit in LINE_ORDER {
            _ = writeln!(text, "var any{bit}={{0,1,2,3}}\nvar dead{bit}={{0,2,3}}");
        }
        let mut add = |centre: u8, neighbour: &dyn Fn(u16) -> String, next: u8| {
            let neighbours = Vec::from_iter(LINE_ORDER[1..].iter().map(|&bit| neighbour(bit)));
            _ = writeln!(text, "{centre},{},{next}", neighbours.join(","));
        };
        add(BARRED, &|bit| format!("any{bit}"), 0);
        for wall in LINE_ORDER.into_iter().filter(|bit| self.beside & bit != 0) {
            add(
                1,
                &|bit| if bit == wall { WALL_IN_TABLE.to_string() } else { format!("any{bit}") },
                0,
            );
        }
        for cells in 0..512 {
            let is_alive = cells & LINE_ORDER[0] != 0;
            if rule.next(cells, false) != is_alive {
                let neighbour =
                    |bit| if cells & bit == 0 { format!("dead{bit}") } else { "1".to_owned() };
                add(is_alive.into(), &neighbour, (!is_alive).into());
            }
        }
        Ok(text.parse::<Rule>()?.with_board(rule.board()))
    }
}
