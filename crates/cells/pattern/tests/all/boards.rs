//! Moving and finding across joined edges, against `Board::resolve`.

use crate::support;

use std::collections::BTreeSet;

use lifeleap_pattern::{BigInt, Board, ErrorKind, Orientation, Pattern, Rule};
use proptest::prelude::*;

const BOARDS: [&str; 13] = [
    "T12,9", "T0,9", "T12,0", "T12+5,9", "T12,9-2", "K12*,9", "K12,9*", "K12*+1,9", "K9,12*+1",
    "C12,9", "S11", "S12", "T70,40",
];

fn on(board: &str, cells: impl IntoIterator<Item = (i64, i64)>) -> Pattern {
    let board: Board = board.parse().unwrap();
    Pattern::from_cells(cells).with_rule(Rule::LIFE.with_board(board))
}

/// The cell that is reached by a walk from (0, 0) along x and then along y, one step at a time.
fn walk(board: Board, (x, y): (i64, i64)) -> (i64, i64) {
    let mut at = (0, 0);
    let mut axes = [(1, 0), (0, 1)];
    for (axis, length) in [(0, x), (1, y)] {
        for _ in 0..length.abs() {
            let (dx, dy) = (axes[axis].0 * length.signum(), axes[axis].1 * length.signum());
            let ahead = (at.0 + dx, at.1 + dy);
            at = board.resolve(ahead.0, ahead.1).unwrap();
            if at != ahead {
                let name = board.to_string();
                let twists_x =
                    name.contains("*,") || name.contains("*+1,") || name.starts_with('C');
                let twists_y =
                    name.ends_with('*') || name.ends_with("*+1") || name.starts_with('C');
                axes = axes.map(|(x, y)| match (name.starts_with('S'), dx == 0) {
                    (true, true) => (-y, x),
                    (true, false) => (y, -x),
                    (false, true) if twists_x => (-x, y),
                    (false, false) if twists_y => (x, -y),
                    _ => (x, y),
                });
            }
        }
    }
    at
}

proptest! {
    #![proptest_config(support::seeded(300))]

    #[test]
    fn wrapping_takes_each_cell_where_a_walk_would(
        name in prop::sample::select(&BOARDS),
        cells in prop::collection::vec((-45..45i64, -45..45i64), 0..9),
    ) {
        let walked = cells.iter().map(|&cell| walk(name.parse().unwrap(), cell));
        let expected = Pattern::from_cells(walked).in_state(2);
        prop_assert_eq!(on(name, cells).in_state(2).wrapped()?, expected);
    }

    #[test]
    fn every_occurrence_on_a_board_is_found(
        name in prop::sample::select(&BOARDS),
        sought in prop::collection::btree_set((0..3i64, 0..3i64), 1..4),
        planted in prop::collection::vec((-8..8i64, -8..8i64), 0..6),
        margin in 0..3i64,
    ) {
        let board: Board = name.parse().unwrap();
        let copies = planted.iter().flat_map(|(dx, dy)| sought.iter().map(move |(x, y)| (x + dx, y + dy)));
        let cells = BTreeSet::from_iter(copies.map(|cell| walk(board, cell)));
        let one = Pattern::from_cells(sought.iter().copied());
        let [left, top, right, bottom] = one.bounds().unwrap().to_i64().unwrap();
        let occurs = |&(dx, dy): &(i64, i64)| {
            let corner = (left + dx, bottom + dy);
            let row = |y| (left - margin..=right + margin).map(move |x| (x, y));
            let mut places = (top - margin..=bottom + margin).flat_map(row);
            board.resolve(corner.0, corner.1) == Some(corner)
                && places.all(|(x, y)| sought.contains(&(x, y)) == cells.contains(&walk(board, (x + dx, y + dy))))
        };
        let shifts = (-15..15).flat_map(|dy| (-15..15).map(move |dx| (dx, dy)));
        let expected = Vec::from_iter(shifts.filter(occurs).map(|(dx, dy)| (dx.into(), dy.into())));
        prop_assert_eq!(on(name, cells.iter().copied()).find(&one, margin as u32)?, expected);
    }
}

#[test]
fn shifts_and_flips_go_round_joined_edges() {
    let pair = on("T10,10", [(-5, 0), (4, -5)]);
    assert_eq!(pair.shift(1, -1), on("T10,10", [(-4, -1), (-5, 4)]));
    assert_eq!(pair.shift(BigInt::from(10).pow(500), -30), pair);
    assert_eq!(pair.transform(Orientation::FlipX), on("T10,10", [(-5, 0), (-4, -5)]));
    assert_eq!(on("K10*,10", [(2, 4)]).shift(0, 1), on("K10*,10", [(-3, -5)]));
    assert_eq!(pair.at_origin().cells().unwrap(), [(9, 0), (0, 5)]);
    assert_eq!(on("P10,10", [(4, 0)]).shift(1, 0).cells().unwrap(), [(5, 0)]);
}

#[test]
fn no_move_loses_a_cell() {
    let row = on("T20,3", (-9..9).map(|x| (x, 0)));
    assert_eq!(row.transform(Orientation::Rotate90).population(), 18u8.into());
    let off = on("T10,10", [(7, 0)]);
    assert_eq!(off.shift(0, 0), off);
    let spread = on("T2,2", [(0, 0), (1 << 40, 1 << 40)]);
    assert_eq!(spread.wrapped().unwrap_err().kind(), ErrorKind::Limit);
}
