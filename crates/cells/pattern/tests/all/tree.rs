//! The quadtree against plain sets of cells, from the origin to the ends of its range.

use lifeleap_pattern::limits::MAX_LEVEL;
use lifeleap_pattern::plain::Cells;
use lifeleap_pattern::{BigInt, ErrorKind, Pattern, Rect};
use lifeleap_tree::Fingerprint;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A coordinate near the origin, near a boundary between nodes, or at an end of 64 bits.
fn coordinate() -> impl Strategy<Value = i64> + Clone {
    let centre = prop_oneof![
        3 => Just(0),
        2 => (0..63, -1..=1i64).prop_map(|(bits, sign)| sign << bits),
        1 => Just(i64::MIN),
        1 => Just(i64::MAX),
    ];
    (centre, prop_oneof![-2..=2i64, -40..=40i64]).prop_map(|(at, step)| at.saturating_add(step))
}

fn place() -> impl Strategy<Value = (i64, i64)> {
    (coordinate(), coordinate())
}

fn cells() -> impl Strategy<Value = Cells> {
    let near = prop::collection::btree_set((-70..70i64, -70..70i64), 0..60);
    prop_oneof![near, prop::collection::btree_set(place(), 0..20)]
}

fn pattern(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().copied())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_tree_holds_its_cells(cells in cells(), (x, y) in place()) {
        let pattern = pattern(&cells);
        let mut in_rows = Vec::from_iter(cells.clone());
        in_rows.sort_by_key(|&(x, y)| (y, x));
        prop_assert_eq!(pattern.cells().unwrap(), in_rows);
        prop_assert_eq!(pattern.population(), cells.len().into());
        prop_assert!(cells.iter().all(|&(x, y)| pattern.cell(x, y)));
        prop_assert_eq!(pattern.cell(x, y), cells.contains(&(x, y)));

        let (xs, ys) = (cells.iter().map(|cell| cell.0), cells.iter().map(|cell| cell.1));
        let corners = xs.clone().min().zip(ys.clone().min()).zip(xs.max().zip(ys.max()));
        let bounds = corners.map(|((left, top), (right, bottom))| Rect::new(left, top, right, bottom));
        prop_assert_eq!(pattern.bounds(), bounds);
    }

    #[test]
    fn a_fingerprint_is_the_sum_of_its_cells_and_moves_with_them(cells in cells(), (x, y) in place()) {
        let of_cell = |&(x, y): &(i64, i64)| Fingerprint::of_rows([(0, 1)]).shifted(&(x.into(), y.into()));
        let (pattern, sum): (_, Fingerprint) = (pattern(&cells), cells.iter().map(of_cell).sum());
        prop_assert_eq!(pattern.tree().fingerprint(), sum);
        prop_assert_eq!(pattern.shift(x, y).tree().fingerprint(), sum.shifted(&(x.into(), y.into())));
    }

    #[test]
    fn a_crop_keeps_what_is_inside(cells in cells(), (left, top) in place(), (right, bottom) in place()) {
        let is_inside = |(x, y): &(i64, i64)| (left..=right).contains(x) && (top..=bottom).contains(y);
        let inside = Pattern::from_cells(cells.iter().copied().filter(is_inside));
        prop_assert_eq!(pattern(&cells).crop(&Rect::new(left, top, right, bottom)), inside);
    }

    #[test]
    fn edits_give_the_tree_that_their_cells_give(mut cells in cells(), added in place()) {
        let mut edited = pattern(&cells);
        let removed = cells.iter().step_by(2).map(|&cell| (cell, false)).collect::<Vec<_>>();
        for (cell, alive) in [(added, true)].into_iter().chain(removed).chain([(added, false)]) {
            let before = edited.clone();
            edited = edited.with_cell(cell.0, cell.1, alive);
            let has_changed = if alive { cells.insert(cell) } else { cells.remove(&cell) };
            prop_assert_eq!((&edited, edited.digest()), (&pattern(&cells), pattern(&cells).digest()));
            prop_assert_eq!((edited != before, edited.digest() != before.digest()), (has_changed, has_changed));
        }
    }
}

#[test]
fn the_deepest_tree_fits_a_small_stack() {
    let work = || {
        let far: BigInt = (BigInt::from(1) << (MAX_LEVEL - 1)) - 1;
        let near = Pattern::from_cells([(0, 0), (5, -3)]);
        let build = || near.with_cell(far.clone(), -&far, true).with_cell(-&far, 9, true);
        let deep = build();
        assert_eq!((deep.tree().level().0, deep.population()), (MAX_LEVEL, 4u8.into()));
        assert_eq!(deep.bounds(), Some(Rect::new(-&far, -&far, far.clone(), 9)));
        assert!(deep.cell(far.clone(), -&far) && !deep.cell(far.clone(), far.clone()));
        assert_eq!(deep.cells().unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(deep, build());
        assert_eq!(deep.crop(&Rect::new(1 - &far, 1 - &far, far.clone(), far.clone())), near);
        assert_eq!(deep.with_cell(far.clone(), -&far, false).with_cell(-&far, 9, false), near);
        assert_eq!(deep.to_string().parse(), Ok(deep));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn digests_never_change() {
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    assert_eq!(glider.digest().to_string(), "78155e8ed51d66ecd0838e04cd28133a");
    assert_eq!(Pattern::default().digest().to_string(), "0".repeat(32));
}
