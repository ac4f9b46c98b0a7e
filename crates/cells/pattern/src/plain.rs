//! The plain definition, which every engine is tested against: a set of cells, and their neighbours.

use std::collections::{BTreeMap, BTreeSet};

use crate::Rule;

/// The positions of the live cells.
pub type Cells = BTreeSet<(i64, i64)>;

/// The nine places around and at `(x, y)`, row by row.
fn neighbourhood((x, y): (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    (-1..=1).flat_map(move |dy| (-1..=1).map(move |dx| (x + dx, y + dy)))
}

/// The generation after `cells`, which belong to an `odd` generation or an even one, in a rule of
/// two states and range 1.
pub fn next_generation(cells: &Cells, rule: &Rule, odd: bool) -> Cells {
    let seen_at = |(x, y)| rule.board().map_or(Some((x, y)), |board| board.resolve(x, y));
    let alive = |place| seen_at(place).is_some_and(|cell| cells.contains(&cell));
    let around = |cell| neighbourhood(cell).fold(0, |bits, at| bits << 1 | u16::from(alive(at)));
    let near: Cells =
        cells.iter().flat_map(|&cell| neighbourhood(cell)).filter_map(seen_at).collect();
    near.into_iter().filter(|&cell| rule.next(around(cell), odd)).collect()
}

/// The position and state of every cell that is not in state 0.
pub type States = BTreeMap<(i64, i64), u8>;

/// The generation after `cells`, which belong to an `odd` generation or an even one, in any rule.
pub fn next_states(cells: &States, rule: &Rule, odd: bool) -> States {
    let seen_at = |x, y| rule.board().map_or(Some((x, y)), |board| board.resolve(x, y));
    let state_at = |x, y| seen_at(x, y).and_then(|cell| cells.get(&cell).copied()).unwrap_or(0);
    let range = i64::from(rule.range());
    let around = |&(x, y): &(i64, i64)| {
        (y - range..=y + range).flat_map(move |y| (x - range..=x + range).map(move |x| (x, y)))
    };
    let near: Cells = cells.keys().flat_map(around).filter_map(|(x, y)| seen_at(x, y)).collect();
    let next = near.into_iter().map(|cell| (cell, rule.next_state(cell, odd, state_at)));
    next.filter(|&(_, state)| state != 0).collect()
}
