//! The plain definition, which every engine is tested against: a set of cells, and their neighbours.

use std::collections::BTreeSet;

use crate::Rule;

/// The positions of the live cells.
pub type Cells = BTreeSet<(i64, i64)>;

/// The nine places around and at `(x, y)`, row by row.
fn neighbourhood((x, y): (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    (-1..=1).flat_map(move |dy| (-1..=1).map(move |dx| (x + dx, y + dy)))
}

/// The generation after `cells`, which belong to an `odd` generation or an even one.
pub fn next_generation(cells: &Cells, rule: &Rule, odd: bool) -> Cells {
    let seen_at = |(x, y)| rule.board().map_or(Some((x, y)), |board| board.resolve(x, y));
    let alive = |place| seen_at(place).is_some_and(|cell| cells.contains(&cell));
    let around = |cell| neighbourhood(cell).fold(0, |bits, at| bits << 1 | u16::from(alive(at)));
    let near: Cells =
        cells.iter().flat_map(|&cell| neighbourhood(cell)).filter_map(seen_at).collect();
    near.into_iter().filter(|&cell| rule.next(around(cell), odd)).collect()
}
