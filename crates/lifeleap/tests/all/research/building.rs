//! Finding, replacing and rewinding.

use lifeleap::{BigInt, BigUint, Control, Finder, Orientation, Pattern, Result, advance};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{drawn, named};

fn rewind(pattern: &Pattern, generations: impl Into<BigInt>) -> Result<Pattern> {
    lifeleap::rewind(pattern, generations, &Control::new())
}

/// `pattern` in this phase and orientation, at the `index`th place of a row.
fn placed(pattern: &Pattern, (index, &(phase, turn)): (usize, &(u32, usize))) -> Pattern {
    let phase = advance(pattern, phase).unwrap().with_generation(0u8);
    phase.transform(Orientation::ALL[turn]).shift(61 * index as i64, 0)
}

fn union(parts: impl IntoIterator<Item = Pattern>) -> Pattern {
    parts.into_iter().fold(Pattern::default(), |all, part| all | part)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_phase_and_orientation_is_found(
        name in prop::sample::select(&["glider", "lwss", "pulsar", "eater", "toad"][..]),
        forms in prop::collection::vec((0..12u32, 0..8usize), 0..8),
    ) {
        let (sought, others) = (named(name), named("block").shift(0, 30) | named("loafer").shift(70, -40));
        let copies = union(forms.iter().enumerate().map(|it| placed(&sought, it)));
        let (all, finder) = (&copies | &others, Finder::new(&sought));
        let matches = finder.find(&all)?;
        prop_assert_eq!((matches.len(), finder.count(&all)?), (forms.len(), forms.len().into()));
        for it in &matches {
            let (dx, dy) = it.offset.clone();
            prop_assert_eq!(&advance(&sought, it.phase)?.transform(it.orientation).shift(dx, dy), &it.pattern);
        }
        prop_assert_eq!(&union(matches.into_iter().map(|it| it.pattern)), &copies);
        prop_assert_eq!(finder.cells(&all)?, copies);
        prop_assert_eq!(finder.replace(&all, &Pattern::default())?, others);
        prop_assert_eq!(finder.replace(&all, &sought)?, all);
    }

    #[test]
    fn rewinding_undoes_running(
        forms in prop::collection::vec((0..12u32, 0..8usize), 1..6),
        generations in prop_oneof![0..40u64, 0..1u64 << 44],
    ) {
        let names = ["pulsar", "toad", "pentadecathlon", "loaf", "tumbler"];
        let fixed = forms.iter().enumerate().map(|it| placed(&named(names[it.0]), it));
        let start = union(fixed) | named("glider").shift(0, 40) | named("loafer").shift(0, -40);
        let earlier = rewind(&advance(&start, generations)?, generations)?;
        prop_assert_eq!((earlier.generation(), earlier), (BigUint::ZERO, start));
    }
}

#[test]
fn a_stream_costs_its_nodes() {
    let (gun, gliders) = (named("gosper-gun"), Finder::new(&named("glider")));
    assert_eq!(advance(&gun, 300).unwrap().find(&named("glider"), 1).unwrap(), []);
    let laps = BigUint::from(10u8).pow(18);
    let stream = advance(&gun, &laps * 30u8).unwrap();
    assert_eq!(gliders.count(&stream).unwrap(), laps);
    assert_eq!(gliders.replace(&stream, &Pattern::default()).unwrap(), gun);
}

#[test]
fn a_replacement_follows_its_match() {
    let (old, new) = (named("glider"), named("lwss").shift(3, 0));
    let follow =
        |it: &Pattern| advance(it, 1).unwrap().transform(Orientation::Rotate90).shift(9, -70);
    assert_eq!(Finder::new(&old).replace(&follow(&old), &new).unwrap(), follow(&new));
    for finder in [Finder::new(&old).orientations(false), Finder::new(&old).phases(false)] {
        assert_eq!(finder.count(&follow(&old)).unwrap(), 0u8.into());
    }
}

#[test]
fn phases_are_those_of_the_searched_patterns_rule() {
    let duoplet = drawn("o$bo!", "life");
    let later = advance(&drawn("o$bo!", "B2/S:T20,20"), 1).unwrap();
    assert_eq!(Finder::new(&duoplet).orientations(false).find(&later).unwrap()[0].phase, 1);
}

#[test]
fn what_is_periodic_as_a_whole_is_rewound_in_any_rule() {
    let ring: Pattern = "x = 0, y = 0, rule = WireWorld\n.BA2C$C4.C$.4C!".parse().unwrap();
    for start in [ring, drawn("bo$2bo$3o!", "B3/S23:T9,7")] {
        assert_eq!(rewind(&advance(&start, 123).unwrap(), 123).unwrap(), start);
    }
}

#[test]
fn what_has_no_such_past_is_refused() {
    let passed = named("glider").shift(20, 20) | named("block");
    for (pattern, generations, words) in [
        (passed, 200, "would have met"),
        (named("block") | named("r-pentomino").shift(30, 0), 1, "is in no periodic object"),
        (named("glider"), -1, "negative"),
    ] {
        let error = rewind(&pattern, generations).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn orientations_are_the_symmetries_of_the_rule() {
    let hexagonal = |rle| drawn(rle, "B2/S34H");
    let duoplet = hexagonal("o$o!");
    assert_eq!(Finder::new(&duoplet).phases(false).count(&hexagonal("o$bo!")).unwrap(), 1u8.into());
    assert_eq!(Finder::new(&duoplet).phases(false).count(&hexagonal("bo$o!")).unwrap(), 0u8.into());

    for (rule, count) in [("B2/S34H", 12), ("R2,C0,S2,B2,N3", 6), ("W110", 1), ("WireWorld", 8)] {
        let sought = drawn("4o$o$2bo!", rule);
        let orientations = Orientation::of_rule(&sought.rule());
        assert_eq!(orientations.len(), count, "{rule}");
        let copy = |(i, to): (i64, Orientation)| sought.transform(to).shift(40 * i, 0);
        let every = Orientation::ALL.into_iter().chain(Orientation::HEXAGONAL);
        let all = union((0..).zip(every).map(copy)).with_rule(sought.rule());
        let matches = Finder::new(&sought).phases(false).find(&all).unwrap();
        assert_eq!(matches.len(), count, "{rule}");
        for it in matches {
            let (dx, dy) = it.offset;
            assert_eq!(sought.transform(it.orientation).shift(dx, dy), it.pattern);
            let later = advance(&sought, 3).unwrap().transform(it.orientation);
            assert_eq!(advance(&it.pattern, 3).unwrap().at_origin(), later.at_origin(), "{rule}");
        }
    }
}

#[test]
fn a_ship_is_found_once_all_the_way_round_a_board() {
    let glider = named("glider");
    for board in ["T11,14", "T0,9", "T14+3,11", "K12*,17", "K17,12*+1", "C40,19", "S24"] {
        let finder = Finder::new(&glider);
        let mut state = glider.shift(-2, 1).with_rule(format!("life:{board}").parse().unwrap());
        state = if board == "S24" { state.shift(-8, 0) } else { state };
        for generation in 0..90 {
            let matches = finder.find(&state).unwrap();
            assert_eq!(
                Vec::from_iter(matches.iter().map(|it| &it.pattern)),
                [&state],
                "{board} {generation}"
            );
            assert!(finder.replace(&state, &Pattern::default()).unwrap().is_empty());
            assert_eq!(finder.replace(&state, &glider).unwrap(), state);
            state = advance(&state, 1).unwrap();
        }
    }
}

#[test]
fn margins_and_replacements_heed_the_edges() {
    let (block, row) = (named("block"), Pattern::from_cells((-2..2).map(|x| (x, 0))));
    let at_edge =
        |board: &str| block.shift(-5, 0).with_rule(format!("life:{board}").parse().unwrap());
    let finder = Finder::new(&block);
    assert_eq!(finder.count(&at_edge("T10,10").with_cell(4, 0, true)).unwrap(), 0u8.into());
    assert_eq!(finder.count(&at_edge("P10,10").with_cell(4, 0, true)).unwrap(), 1u8.into());
    let replaced = finder.replace(&at_edge("T10,10"), &row).unwrap();
    assert_eq!(replaced.cells().unwrap(), [(-5, 0), (-4, 0), (3, 0), (4, 0)]);
    let error = finder.replace(&at_edge("P10,10"), &row).unwrap_err();
    assert!(error.to_string().contains("off the board P10,10"), "{error}");
}

#[test]
fn among_triangles_a_match_is_the_same_way_up_or_turned_over() {
    let sought = drawn("3o$o!", "R1,C0,S1-2,B3,NL");
    let finder = Finder::new(&sought).phases(false);
    for orientation in Orientation::ALL {
        for dx in [-9, 20] {
            let copy = sought.transform(orientation).shift(dx, 6);
            let later = |it: &Pattern| advance(it, 2).unwrap();
            let acts_alike = later(&copy) == later(&sought).transform(orientation).shift(dx, 6);
            let counts = (finder.find(&copy).unwrap().len(), finder.count(&copy).unwrap());
            assert_eq!(
                counts,
                (acts_alike.into(), u8::from(acts_alike).into()),
                "{orientation:?} {dx}"
            );
        }
    }
}
