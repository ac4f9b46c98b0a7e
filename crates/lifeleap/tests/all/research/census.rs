use std::collections::BTreeMap;

use lifeleap::{
    Control, ErrorKind, Pattern, Rule, SoupSearch, Symmetry, census, census_soup, identify,
};

use super::brute_force::{random_rule, shape};
use super::with_threads;

/// Compares a census with what `identify` says of each soup that it has seen to settle.
fn assert_agrees_with_identify(search: SoupSearch, soups: u64) -> u64 {
    let census = search.run(soups).unwrap();
    let (mut totals, mut lifespans) = (BTreeMap::new(), Vec::new());
    let seeds = (0..soups).map(|number| format!("{}{number}", census.seed()));
    for seed in seeds.filter(|seed| !census.unsettled().contains(seed)) {
        let it = identify(&census.soup(&seed).unwrap()).unwrap();
        for object in it.objects().unwrap() {
            *totals.entry(object.apgcode().to_owned()).or_insert(0) += object.count();
        }
        lifespans.push((seed, u64::try_from(it.generation()).unwrap()));
    }
    lifespans.sort_by_key(|&(_, lifespan)| std::cmp::Reverse(lifespan));
    lifespans.truncate(10);
    let counted = census.objects().into_iter().map(|it| (it.apgcode().to_owned(), it.count()));
    assert_eq!(BTreeMap::from_iter(counted), totals, "{search:?}");
    assert_eq!(census.longest_lived(), lifespans, "{search:?}");
    soups - census.unsettled().len() as u64
}

#[test]
fn a_census_is_what_identify_says_of_each_soup() {
    for (rule, soups) in [
        ("B3/S23", 150),
        ("B36/S23", 12),
        ("B3678/S34678", 12),
        ("B3/S23:T24,24", 12),
        ("B017/S01", 12),
        ("B3/S2-i34q", 15),
        ("B0123478/S01234678", 12),
    ] {
        let search = SoupSearch::new("k_test").rule(rule.parse().unwrap());
        assert_eq!(assert_agrees_with_identify(search, soups), soups);
    }
    for &symmetry in Symmetry::ALL {
        assert_eq!(assert_agrees_with_identify(SoupSearch::new("s").symmetry(symmetry), 4), 4);
    }
}

#[test]
fn so_it_is_in_random_rules() {
    let mut settled = 0;
    for (seed, &symmetry) in (0..40).zip(Symmetry::ALL.iter().cycle()) {
        // A few changes to Life keep its gliders more often than not.
        let [a, b, c] = [0, 100, 200].map(|more| random_rule(seed + more, shape));
        let is_changed = |cells| [a, b, c].iter().all(|rule| rule.next(cells, false));
        let rule = match seed % 3 {
            0 => a,
            _ => Rule::from_fn(|cells| Rule::LIFE.next(cells, false) != is_changed(cells)),
        };
        let search = SoupSearch::new("r").rule(rule).symmetry(symmetry);
        settled +=
            assert_agrees_with_identify(search.max_generations(4000).max_population(1500), 6);
    }
    assert!(settled > 100, "{settled}");
}

#[test]
fn shares_are_near_catagolues() {
    let census = census("k_test", 1000).unwrap();
    let shares = [("xs4_33", 30.887), ("xp2_7", 28.685), ("xs6_696", 16.368), ("xq4_153", 8.791)];
    for (object, (apgcode, share)) in census.objects().iter().zip(shares) {
        assert_eq!(object.apgcode(), apgcode);
        let found = 100.0 * object.count() as f64 / census.total() as f64;
        assert!((found / share - 1.0).abs() < 0.1, "{apgcode}: {found}");
    }
    for seed in census.samples("xs8_6996") {
        let it = identify(&census_soup(&seed)).unwrap();
        assert!(it.objects().unwrap().iter().any(|object| object.name() == Some("Pond")));
    }
    assert_eq!(census.samples("xs8_6996").len(), 5);
}

#[test]
fn threads_and_ranges_do_not_change_the_result() {
    let run = |threads, start, soups| {
        with_threads(threads, || {
            SoupSearch::new("x").max_generations(1500).start(start).run(soups).unwrap()
        })
    };
    let (whole, mut parts) = (run(1, 0, 90), run(64, 60, 30));
    parts.merge(&run(16, 0, 25)).unwrap();
    assert_eq!(parts.ranges(), [0..25, 60..90]);
    parts.merge(&run(5, 25, 35)).unwrap();
    assert_eq!(parts, whole);
    assert!(!whole.unsettled().is_empty());
}

#[test]
fn unlike_or_overlapping_censuses_do_not_merge() {
    let (mut census, next) = (census("x", 3).unwrap(), SoupSearch::new("x").start(3));
    let before = census.clone();
    for (other, cause) in [
        (SoupSearch::new("y").start(3), "seeds"),
        (next.clone().rule("highlife".parse().unwrap()), "rules"),
        (next.clone().symmetry("8x32".parse().unwrap()), "symmetries C1 and 8x32"),
        (next.clone().max_population(99), "bounds"),
        (next.start(2), "both count \"x2\""),
    ] {
        let error = census.merge(&other.run(2).unwrap()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(census, before);
    }
}

#[test]
fn soups_that_explode_are_listed() {
    let census = SoupSearch::new("x").rule("B2/S".parse().unwrap()).start(9).run(2).unwrap();
    assert_eq!((census.soups(), census.total()), (2, 0));
    assert_eq!(census.unsettled(), ["x9", "x10"]);
}

#[test]
fn an_interrupted_census_keeps_its_first_soups() {
    let (control, search) = (Control::new(), SoupSearch::new("x").start(5));
    let stopped = search.clone().control(&control).run_with_progress(1 << 60, |_| control.cancel());
    let stopped = stopped.unwrap();
    assert!(stopped.soups() > 0);
    assert_eq!(stopped, search.run(stopped.soups()).unwrap());
}

#[test]
fn impossible_requests_are_errors() {
    assert_eq!(SoupSearch::new("x").start(u64::MAX).run(1).unwrap_err().kind(), ErrorKind::Limit);
    let cramped = SoupSearch::new("x").rule("B3/S23:T8,8".parse().unwrap());
    assert!(cramped.run(1).unwrap_err().to_string().contains("do not fit"));
}

#[test]
fn apgcodes_are_the_least_over_the_symmetries_of_the_rule() {
    let hexagonal = "B2/S34H".parse().unwrap();
    let code = |cells: &str, rule| {
        let identity = identify(&cells.parse::<Pattern>().unwrap().with_rule(rule)).unwrap();
        (identity.apgcode().map(str::to_owned), identity.objects().map(<[_]>::len))
    };
    for domino in ["2o!", "o$o!", "o$bo!"] {
        assert_eq!(code(domino, hexagonal), (Some("xp2_3".into()), Some(1)));
    }
    // In this rule a domino lives only if it is level, though upright it has a shorter code.
    let lopsided = Rule::from_fn(|cells| matches!(cells, 0o020 | 0o060 | 0o030));
    assert_eq!(code("2o!", lopsided).0.as_deref(), Some("xs2_11"));

    let search = SoupSearch::new("k_test").rule(hexagonal);
    let census = search.run(100).unwrap();
    assert!(census.objects().len() > 5);
    for object in census.objects() {
        assert_eq!(code(object.apgcode(), hexagonal), (Some(object.apgcode().into()), Some(1)));
    }
}

#[test]
fn a_hexagonal_soup_leaves_the_same_objects_however_it_is_turned() {
    for seed in 0..20 {
        let soup = crate::research::random(12, 12, seed, "B2/S34H");
        let cells = soup.cells().unwrap().into_iter().map(|(x, y)| (x - y, x));
        let turned = Pattern::from_cells(cells).with_rule(soup.rule());
        assert_eq!(identify(&turned).unwrap().objects(), identify(&soup).unwrap().objects());
    }
}
