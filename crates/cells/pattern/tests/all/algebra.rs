//! The algebra against plain sets of cells, and on patterns too large for those.

use std::collections::BTreeSet;

use lifeleap_pattern::{BigInt, ErrorKind, Orientation, Pattern, Rect};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Cells = BTreeSet<(i64, i64)>;

fn pattern(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().copied())
}

/// A coordinate at any scale up to 2^`bits`, often next to a boundary between nodes.
fn place(bits: u32) -> impl Strategy<Value = i64> {
    (0..bits, -3..=3i64, prop_oneof![-1..=1i64, -40..40i64])
        .prop_map(|(scale, nodes, cells)| (nodes << scale) + cells)
}

/// Clumps of cells, with repeats among them.
fn cells(bits: u32) -> impl Strategy<Value = Cells> {
    let clump = prop::collection::vec((-6..6i64, -6..6i64), 0..40);
    (clump, prop::collection::vec((place(bits), place(bits)), 0..24)).prop_map(|(clump, places)| {
        places.iter().flat_map(|(x, y)| clump.iter().map(move |(i, j)| (x + i, y + j))).collect()
    })
}

fn any_cells() -> impl Strategy<Value = Cells> {
    prop_oneof![cells(1), cells(7), cells(40)]
}

fn turn(orientation: Orientation, (x, y): (i64, i64)) -> (i64, i64) {
    match orientation {
        Orientation::Identity => (x, y),
        Orientation::Rotate90 => (-y, x),
        Orientation::Rotate180 => (-x, -y),
        Orientation::Rotate270 => (y, -x),
        Orientation::FlipX => (-x, y),
        Orientation::FlipY => (x, -y),
        Orientation::Transpose => (y, x),
        Orientation::AntiTranspose => (-y, -x),
        _ => {
            let name = orientation.name();
            let sixth = |(x, y): (i64, i64), _| {
                if name.starts_with("anti") { (-y, x + y) } else { (x - y, x) }
            };
            let degrees: u32 = name.trim_start_matches(|c: char| !c.is_numeric()).parse().unwrap();
            let (x, y) = (0..degrees / 60).fold((x, y), sixth);
            if name.contains("flip") { (y, x) } else { (x, y) }
        }
    }
}

fn square(reach: i64) -> impl Iterator<Item = (i64, i64)> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)))
}

fn plain_components(mut rest: Cells, reach: i64) -> Vec<Pattern> {
    let mut components = Vec::new();
    for first in pattern(&rest).cells().unwrap() {
        let mut found = Vec::from_iter(rest.take(&first));
        let mut done = 0;
        while let Some(&(x, y)) = found.get(done) {
            let near = |&(i, j): &(i64, i64)| (j - y).abs().max((i - x).abs()) <= reach;
            found.extend(rest.extract_if((x - reach, y - reach)..=(x + reach, y + reach), near));
            done += 1;
        }
        components.extend((done > 0).then(|| Pattern::from_cells(found)));
    }
    components
}

fn plain_find(cells: &Cells, sought: &Cells, margin: i64) -> Vec<(BigInt, BigInt)> {
    let bounds = pattern(sought).bounds().unwrap();
    let side = |at| i64::try_from(at).unwrap();
    let columns = side(bounds.x_min) - margin..=side(bounds.x_max) + margin;
    let lines = side(bounds.y_min) - margin..=side(bounds.y_max) + margin;
    let first = sought.first().unwrap();
    let shifts =
        pattern(cells).cells().unwrap().into_iter().map(|(x, y)| (x - first.0, y - first.1));
    let occurs = |&(dx, dy): &(i64, i64)| {
        let mut places = columns.clone().flat_map(|x| lines.clone().map(move |y| (x, y)));
        places.all(|(x, y)| sought.contains(&(x, y)) == cells.contains(&(x + dx, y + dy)))
    };
    shifts.filter(occurs).map(|(dx, dy)| (dx.into(), dy.into())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn operators_are_those_of_sets(a in any_cells(), b in any_cells()) {
        let (p, q) = (pattern(&a), pattern(&b));
        prop_assert_eq!(&p | &q, pattern(&(&a | &b)));
        prop_assert_eq!(&p & &q, pattern(&(&a & &b)));
        prop_assert_eq!(&p ^ &q, pattern(&(&a ^ &b)));
        prop_assert_eq!(&p - &q, pattern(&(&a - &b)));
        prop_assert_eq!((&p | &q) - &p, pattern(&(&b - &a)));
    }

    #[test]
    fn components_are_those_of_a_flood(
        cells in any_cells(), reach in prop_oneof![0..4u32, 4..=32u32],
    ) {
        prop_assert_eq!(pattern(&cells).components(reach)?, plain_components(cells, reach.into()));
    }

    #[test]
    fn every_occurrence_is_found(
        mut cells in any_cells(),
        sought in prop_oneof![
            prop::collection::btree_set((0..3i64, -2..1i64), 1..4),
            prop::collection::btree_set((-40..40i64, 0..34i64), 1..6),
        ],
        planted in prop::collection::vec((place(9), place(9)), 0..6),
        margin in 0..3u32,
    ) {
        for (dx, dy) in planted {
            cells.extend(sought.iter().map(|(x, y)| (x + dx, y + dy)));
        }
        let found = pattern(&cells).find(&pattern(&sought), margin)?;
        prop_assert_eq!(found, plain_find(&cells, &sought, margin.into()));
    }

    #[test]
    fn a_shift_moves_every_cell(cells in any_cells(), dx in place(50), dy in place(12)) {
        for (dx, dy) in [(dx, dy), (dy, dx), (dy << 5, 0), (0, dy << 6)] {
            let moved = cells.iter().map(|(x, y)| (x + dx, y + dy)).collect();
            prop_assert_eq!(pattern(&cells).shift(dx, dy), pattern(&moved));
        }
    }

    #[test]
    fn a_transform_turns_every_cell(cells in any_cells(), shear in 0..16usize) {
        for orientation in Orientation::ALL.into_iter().chain([Orientation::HEXAGONAL[shear]]) {
            let turned = pattern(&cells).transform(orientation);
            prop_assert_eq!(&turned, &Pattern::from_cells(cells.iter().map(|&at| turn(orientation, at))));
            prop_assert_eq!(turned.transform(orientation.inverse()), pattern(&cells));
        }
    }

    #[test]
    fn forms_forget_position_and_orientation(
        cells in any_cells(), dx in place(50), dy in place(50), to in 0..8usize,
    ) {
        let original = pattern(&cells);
        let left = cells.iter().map(|at| at.0).min().unwrap_or(0);
        let top = cells.iter().map(|at| at.1).min().unwrap_or(0);
        let moved = original.shift(dx, dy);
        prop_assert_eq!(moved.at_origin(), original.shift(-left, -top));
        let canonical = moved.transform(Orientation::ALL[to]).canonical();
        prop_assert_eq!(&canonical, &original.canonical());
        prop_assert!(Orientation::ALL.iter().any(|&to| original.transform(to).at_origin() == canonical));
    }
}

fn glider() -> Pattern {
    Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

/// 2^`doublings` gliders in a diagonal line.
fn stream(doublings: u32) -> Pattern {
    (0..doublings).fold(glider(), |stream, done| {
        let length: BigInt = BigInt::from(12) << done;
        stream.shift(length.clone(), length) | stream
    })
}

#[test]
fn the_left_side_gives_the_rule_and_generation() {
    let left = glider().with_generation(7u8).with_name("left");
    let mut both = left.clone() | glider().shift(9, 9).with_generation(1u8);
    assert_eq!((both.generation(), both.name()), (7u8.into(), Some("left")));
    both ^= &left;
    both &= glider().shift(9, 9);
    assert_eq!((both.generation(), both.at_origin()), (7u8.into(), glider()));
    both -= both.clone();
    assert!(both.is_empty());
}

#[test]
fn work_follows_distinct_nodes() {
    let stream = stream(100);
    assert_eq!(stream.population(), (5u128 << 100).into());
    assert_eq!((&stream ^ stream.shift(12, 12)).population(), 10u8.into());
    assert_eq!(
        stream.transform(Orientation::Rotate90).shift(-77, 5).canonical(),
        stream.canonical()
    );
}

#[test]
fn cells_are_kept_beyond_the_deepest_level() {
    let far = (BigInt::from(1) << 5000u32) / 3u8;
    let pair = glider() | glider().shift(far.clone(), -&far);
    assert!(pair.cell(&far + 1, -&far));
    let turned = pair.transform(Orientation::Rotate180).shift(far.clone(), -far);
    assert_eq!(turned.transform(Orientation::Rotate180) & pair, glider());
}

#[test]
fn what_cannot_be_listed_is_refused_but_can_be_counted() {
    let stream = stream(100);
    assert_eq!(stream.components(1).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(stream.find(&glider(), 1).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(stream.occurrences(&glider(), 1).unwrap().population(), (1u128 << 100).into());
    // A margin of 10 reaches the next glider's dead corner, and the previous one's live corner.
    assert_eq!(stream.find(&glider(), 10).unwrap(), [(0.into(), 0.into())]);
    assert_eq!(stream.find(&glider(), 11).unwrap(), []);
    assert_eq!(stream.crop(&Rect::new(0, 0, 119, 119)).components(2).unwrap().len(), 10);
}

#[test]
fn far_apart_objects_are_separated_and_found() {
    let far = (BigInt::from(1) << 4000u32) / 7u8;
    let other = glider().shift(-&far, far.clone());
    let pair = glider() | &other;
    assert_eq!(pair.components(1).unwrap(), [glider(), other]);
    assert_eq!(pair.find(&glider(), 5).unwrap(), [(0.into(), 0.into()), (-&far, far)]);
}

#[test]
fn the_largest_box_is_found_and_bad_arguments_are_refused() {
    let corners = Pattern::from_cells([(0, 0), (1023, 1023)]);
    assert_eq!(corners.shift(-1, 7).find(&corners, 0).unwrap(), [((-1).into(), 7.into())]);
    assert_eq!(corners.find(&corners, 1).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(corners.find(&glider(), u32::MAX).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(corners.find(&Pattern::default(), 0).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(corners.components(33).unwrap_err().kind(), ErrorKind::Limit);
    let solid = Pattern::from_cells(square(40));
    assert_eq!(solid.components(1).unwrap(), [solid]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_convolution_has_every_sum(places in any_cells(), stamp in any_cells()) {
        let places = Cells::from_iter(places.into_iter().step_by(9));
        let sums = places.iter().flat_map(|(x, y)| stamp.iter().map(move |(i, j)| (x + i, y + j)));
        let sums = Pattern::from_cells(sums);
        prop_assert_eq!(&pattern(&places).convolve(&pattern(&stamp)), &sums);
        prop_assert_eq!(pattern(&stamp).convolve(&pattern(&places)), sums);
    }

    #[test]
    fn a_tiling_has_a_tile_for_every_cell(
        live in cells(1), (left, top) in (-40..10i64, -40..10i64), size in (0..70u32, 1..70u32),
        [on, off] in [prop::collection::btree_set((-3..9i64, -3..9i64), 0..6), prop::collection::btree_set((-3..9i64, -3..9i64), 0..6)],
    ) {
        let region = square(20).map(|(x, y)| (left + 20 + x, top + 20 + y));
        let expected = region.flat_map(|(x, y)| {
            let tile = if live.contains(&(x, y)) { &on } else { &off };
            tile.iter().map(move |(i, j)| (x * i64::from(size.0) + i, y * i64::from(size.1) + j))
        });
        let region = Rect::new(left, top, left + 40, top + 40);
        let tiled = pattern(&live).tile(&region, &pattern(&on), &pattern(&off), size);
        prop_assert_eq!(tiled, Pattern::from_cells(expected));
    }
}

#[test]
fn a_vast_tiling_costs_its_nodes() {
    let (on, off) =
        (Pattern::from_cells([(0, 0), (1, 1)]).in_state(2), Pattern::from_cells([(5, 5)]));
    let region = Rect::new(0, 0, (1i64 << 40) - 1, (1i64 << 40) - 1);
    let tiled = Pattern::from_cells([(3, 1)]).tile(&region, &on, &off, (2048, 2048));
    assert_eq!(tiled.population(), ((1u128 << 80) + 1).into());
    assert_eq!(
        [tiled.state(3 * 2048 + 1, 2049), tiled.state(5, 2053), tiled.state(0, 0)],
        [2, 1, 0]
    );
}
