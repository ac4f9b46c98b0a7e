//! `Rule::next_state`, which every engine is tested against, held to each family's definition as
//! it is stated in prose.

mod long_range;
mod marks;
mod tables;

use crate::support;
use lifeleap_pattern::{Reader, Rule};

/// The states of 3×3 cells, row by row.
type Nine = [u8; 9];

fn rule(text: &str) -> Rule {
    Reader::new().parse_rule(text).unwrap_or_else(|error| panic!("{error}"))
}

fn next(rule: &Rule, cells: Nine) -> u8 {
    rule.next_state((1, 1), false, |x, y| cells[(x + 3 * y) as usize])
}
