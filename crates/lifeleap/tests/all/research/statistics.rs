//! What a period shows, against published values and the plain definition.

use std::collections::BTreeSet;

use lifeleap::plain::{Cells, next_generation};
use lifeleap::{Identifier, Orientation, Pattern, Rule, Statistics, identify};

use super::{drawn, named, random};

fn of(pattern: &Pattern) -> Statistics {
    identify(pattern).unwrap().statistics().unwrap().clone()
}

/// The pattern and each of the next `period` generations, by the plain definition.
fn phases(pattern: &Pattern, rule: Rule, period: u64) -> Vec<Cells> {
    let first = Cells::from_iter(pattern.cells().unwrap());
    let next = |cells: &Cells| Some(next_generation(cells, &rule, false));
    std::iter::successors(Some(first), next).take(period as usize + 1).collect()
}

/// Some rare objects and those that soups leave in several rules, each in its place, and their periods.
fn specimens() -> Vec<(Pattern, u64)> {
    let rules =
        ["life", "highlife", "B3678/S34678", "B2-a/S12", "B2n3/S23-q", "B36/S125", "B368/S245"];
    let soups = rules.iter().flat_map(|rule| (0..8).map(move |seed| random(9, 9, seed, rule)));
    let search = Identifier::new().max_generations(2000).places(true);
    let rare = ["mold", "jam", "unix", "fumarole", "tumbler", "loafer", "coe-ship"].map(named);
    let fates = search.run_all(&Vec::from_iter(soups.chain(rare))).unwrap();
    let mut seen = BTreeSet::new();
    let objects = fates.iter().flat_map(|fate| fate.places().unwrap_or_default());
    let objects = objects.filter(|it| seen.insert((it.pattern().rule().to_string(), it.apgcode())));
    let all = Vec::from_iter(objects.map(|it| (it.pattern().clone(), it.period())));
    assert!(all.iter().filter(|(_, period)| *period > 2).count() >= 10);
    all
}

#[test]
fn published_values_come_out() {
    for (name, heat, parts, populations, least_rule) in [
        ("blinker", "4.00", Some([4u8, 1]), [3u8, 3], "B3i/S2i"),
        ("pulsar", "42.67", Some([64, 24]), [48, 72], "B3ainq/S2aeik3ejnr"),
        ("pentadecathlon", "22.40", Some([80, 0]), [12, 40], "B3aeijqr/S2aceikn3aeiy"),
        ("glider", "4.00", None, [5, 5], "B3aijn/S2ae3jnr"),
        ("lwss", "11.00", None, [9, 12], "B3aij/S2eik3aijnr"),
    ] {
        let it = of(&named(name));
        assert_eq!(format!("{:.2}", it.heat()), heat, "{name}");
        let found = it.rotor().zip(it.stator()).map(|(a, b)| [a, b].map(Pattern::population));
        assert_eq!(found, parts.map(|it| it.map(Into::into)), "{name}");
        assert_eq!([it.min_population(), it.max_population()], populations.map(Into::into));
        assert_eq!(it.min_rule(), least_rule.parse().ok(), "{name}");
    }
}

#[test]
fn the_mod_and_the_symmetry_are_as_the_shapes_show() {
    for (name, modulus, symmetry) in [
        ("block", 1, "D8_4"),
        ("tub", 1, "D8_1"),
        ("beehive", 1, "D4_+2"),
        ("boat", 1, "D2_x"),
        ("ship", 1, "D4_x1"),
        ("eater", 1, "C1"),
        ("blinker", 1, "D4_+1"),
        ("toad", 2, "C2_4"),
        ("beacon", 2, "D4_x4"),
        ("koks-galaxy", 8, "C4_1"),
        ("tumbler", 7, "D2_+1"),
        ("glider", 2, "C1"),
        ("weekender", 7, "D2_+2"),
    ] {
        for orientation in [Orientation::Identity, Orientation::Rotate90] {
            let it = of(&named(name).transform(orientation));
            assert_eq!((it.modulus(), it.symmetry()), (Some(modulus), Some(symmetry)), "{name}");
        }
    }
}

#[test]
fn statistics_agree_with_the_plain_definition() {
    for (pattern, period) in specimens() {
        let (it, phases) = (of(&pattern), phases(&pattern, pattern.rule(), period));
        let changes: usize = phases.windows(2).map(|pair| (&pair[0] ^ &pair[1]).len()).sum();
        assert_eq!(it.heat(), changes as f64 / period as f64, "{pattern}");
        let sizes = BTreeSet::from_iter(phases.iter().map(Cells::len));
        let range = [sizes.first(), sizes.last()].map(|size| (*size.unwrap()).into());
        assert_eq!([it.min_population(), it.max_population()], range, "{pattern}");

        let (last, lap) = phases.split_last().unwrap();
        let envelope = Pattern::from_cells(lap.iter().flatten().copied());
        let stator = Pattern::from_cells(lap.iter().fold(last.clone(), |all, it| &all & it));
        let parts = (*last == lap[0]).then(|| (&envelope - &stator, stator));
        assert_eq!((it.envelope(), Some(it.bounds())), (&envelope, envelope.bounds()), "{pattern}");
        assert_eq!(it.rotor().cloned().zip(it.stator().cloned()), parts, "{pattern}");

        let shape = |time: u64| Pattern::from_cells(phases[time as usize].clone()).canonical();
        assert_eq!(it.modulus(), (1..=period).find(|&time| shape(time) == shape(0)), "{pattern}");
    }
}

#[test]
fn the_least_and_greatest_rules_are_just_that() {
    let cell = |bit: u16| (i64::from(bit % 3), i64::from(bit / 3));
    let shape = |cells: u16| {
        let live =
            Pattern::from_cells((0..9).filter(|bit| cells >> bit & 1 == 1).map(cell)).shift(-1, -1);
        Orientation::ALL.map(|it| live.transform(it).cells().unwrap()).into_iter().min()
    };
    let shapes = Vec::from_iter((0..512).map(shape));
    let transitions = BTreeSet::from_iter(&shapes);
    assert_eq!(transitions.len(), 102);

    for (pattern, period) in specimens().into_iter().step_by(2) {
        let (it, expected) = (of(&pattern), phases(&pattern, pattern.rule(), period));
        for (rule, is_greatest) in [(it.min_rule().unwrap(), false), (it.max_rule().unwrap(), true)]
        {
            assert_eq!(phases(&pattern, rule, period), expected, "{pattern}");
            // The first transition is B0, under which no finite pattern stays one.
            for &transition in transitions.iter().skip(1) {
                let changed =
                    Rule::from_fn(|cells| match shapes[usize::from(cells)] == *transition {
                        true => is_greatest,
                        false => rule.next(cells, false),
                    });
                let steps = |pair: &[Cells]| next_generation(&pair[0], &changed, false) == pair[1];
                assert_eq!(
                    expected.windows(2).all(steps),
                    changed == rule,
                    "{pattern} in {changed}"
                );
            }
        }
    }
}

#[test]
fn a_change_of_state_is_a_change() {
    let ring = of(&"x = 0, y = 0, rule = WireWorld\n.BA2C$C4.C$.4C!".parse().unwrap());
    assert_eq!((ring.heat(), ring.volatility(), ring.min_rule()), (3.0, Some(1.0), None));
    assert_eq!(of(&drawn("3o!", "B3/S23:T8,8")).symmetry(), None);
}
