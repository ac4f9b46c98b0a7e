use std::time::Duration;

use lifeleap::plain::{Cells, next_generation};
use lifeleap::{
    BigInt, Bound, Control, ErrorKind, Identifier, Identity, Kind, Orientation, Pattern, advance,
    advance_all, identify,
};

use super::{counts, drawn, named, random};

const GLIDER: &str = "bo$2bo$3o!";

fn of(pattern: &Pattern) -> Identity {
    identify(pattern).unwrap()
}

fn within(generations: u64, pattern: &Pattern) -> Identity {
    Identifier::new().max_generations(generations).run(pattern).unwrap()
}

#[test]
fn periodic_patterns_have_their_published_periods_and_speeds() {
    let oscillators = [
        ("block", 1),
        ("blinker", 2),
        ("toad", 2),
        ("spark-coil", 2),
        ("beacon", 2),
        ("pulsar", 3),
        ("figure-eight", 8),
        ("tumbler", 14),
        ("pentadecathlon", 15),
        ("queen-bee-shuttle", 30),
    ];
    for (name, period) in oscillators {
        let it = of(&named(name));
        let kind = if period == 1 { Kind::StillLife } else { Kind::Oscillator };
        assert_eq!((it.kind(), it.period(), it.displacement()), (kind, Some(period), None));
        assert_eq!(counts(it.objects().unwrap()), [(it.apgcode().unwrap(), 1)], "{name}");
    }
    let ships = [
        ("glider", 4, "c/4 diagonal"),
        ("lwss", 4, "c/2 orthogonal"),
        ("loafer", 7, "c/7 orthogonal"),
        ("weekender", 7, "2c/7 orthogonal"),
        ("copperhead", 10, "c/10 orthogonal"),
        ("sir-robin", 6, "(2,1)c/6 oblique"),
    ];
    for (name, period, speed) in ships {
        let (ship, it) = (named(name), of(&named(name)));
        assert_eq!((it.kind(), it.period()), (Kind::Spaceship, Some(period)));
        assert_eq!(it.speed().unwrap(), speed);
        let (dx, dy) = it.displacement().unwrap();
        assert_eq!(advance(&ship, period).unwrap(), ship.shift(dx, dy));
    }
}

#[test]
fn apgcodes_and_names_ignore_phase_position_and_orientation() {
    let far = BigInt::from(10).pow(40);
    for (name, apgcode) in [
        ("loaf", "xs7_2596"),
        ("lwss", "xq4_6frc"),
        ("pentadecathlon", "xp15_4r4z4r4"),
        ("queen-bee-shuttle", "xp30_w33z8kqrqk8zzzx33"),
    ] {
        let pattern = Pattern::from_apgcode(apgcode).unwrap();
        for (phase, orientation) in Orientation::ALL.into_iter().enumerate() {
            let other = advance(&pattern, phase).unwrap().transform(orientation);
            let it = of(&other.shift(far.clone(), -3));
            assert_eq!((it.apgcode(), it.name()), (Some(apgcode), named(name).name()));
        }
    }
    assert_eq!(
        of(&named("glider")).to_string(),
        "Glider: c/4 diagonal spaceship of period 4 (xq4_153)"
    );
}

#[test]
fn a_name_holds_in_another_rule_only_for_what_acts_alike() {
    assert_eq!(of(&drawn(GLIDER, "highlife")).name(), Some("Glider"));
    assert_eq!(of(&named("mango").with_rule("B38/S23".parse().unwrap())).name(), Some("Mango"));
    // This has the beacon's apgcode, but the other two cells of its middle blink.
    let impostor = of(&drawn("2o$o$3bo$2b2o!", "B2n/S2ae3n"));
    assert_eq!((impostor.apgcode(), impostor.name()), (Some("xp2_318c"), None));
}

#[test]
fn methuselahs_settle_as_the_lexicon_counts() {
    for (name, generation, population, gliders) in [
        ("diehard", 130u32, 0u32, 0),
        ("b-heptomino", 148, 28, 2),
        ("pi-heptomino", 173, 55, 0),
        ("thunderbird", 243, 46, 0),
        ("r-pentomino", 1103, 116, 6),
        ("acorn", 5206, 633, 13),
        ("rabbits", 17_331, 1744, 40),
        ("lidka", 29_055, 1625, 28),
    ] {
        let it = of(&named(name));
        assert_eq!(it.kind(), if population == 0 { Kind::Dies } else { Kind::Settles }, "{name}");
        assert_eq!(
            (it.settles_at(), it.population()),
            (Some(generation.into()), population.into())
        );
        let found = it.objects().unwrap().iter().find(|object| object.apgcode() == "xq4_153");
        assert_eq!(found.map_or(0, |object| object.count()), gliders, "{name}");
    }
    let later = of(&advance(&named("r-pentomino"), 501).unwrap());
    assert_eq!(later.settles_at(), Some(1103u32.into()));
    assert_eq!(of(&Pattern::default()).settles_at(), Some(0u8.into()));
}

#[test]
fn pseudo_objects_are_split_and_true_ones_are_not() {
    let cases: [(&str, &[(&str, u64)]); 6] = [
        ("2ob2o$2ob2o!", &[("xs4_33", 2)]),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", &[("xp2_7", 4)]),
        ("2o$o2bo$2b2o!", &[("xs6_39c", 1)]),
        ("2o$obo$b2o$3b2o$3bobo$4b2o!", &[("xs12_g8o653z11", 1)]),
        // The table needs the block, which does not need it.
        ("2o$2o2$4o$o2bo!", &[("xs10_32qr", 1)]),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", &[("xs4_33", 4)]),
    ];
    for (rle, expected) in cases {
        let it = of(&drawn(rle, "life"));
        assert_eq!(counts(it.objects().unwrap()), expected, "{rle}");
    }
}

#[test]
fn nothing_settles_while_a_ship_is_on_its_way() {
    let glider = named("glider");
    let oncoming = glider.transform(Orientation::Rotate180);
    for target in [named("block"), oncoming] {
        let [near, far] = [20, 100_020].map(|at| of(&(&glider | target.shift(at, at))));
        assert!(far.settles_at().unwrap() > 190_000u32.into());
        assert_eq!((far.kind(), far.objects()), (near.kind(), near.objects()));
        assert_eq!(
            within(100_000, &(&glider | target.shift(100_020, 100_020))).kind(),
            Kind::Unknown
        );
    }
    let miss = of(&(&glider | named("block").shift(100_020, 100_000)));
    assert_eq!((miss.kind(), miss.settles_at()), (Kind::Settles, Some(0u8.into())));
}

#[test]
fn a_passing_spark_counts_as_unsettled() {
    // Ships that pass each other closely may mix their sparks, and then fly on as before.
    let (ship, mut stirred) = (named("hwss"), 0);
    let (dx, _) = of(&ship).displacement().unwrap();
    for (x, y) in (0..2).flat_map(|x| (-7..16).map(move |y| (20 * dx + x, y))) {
        let other = named("mwss").transform(Orientation::Rotate180).shift(x, y);
        let apart = |at: u32| advance(&ship, at).unwrap() | advance(&other, at).unwrap();
        let differs = |&at: &u32| advance(&(&ship | &other), at).unwrap() != apart(at);
        if !differs(&200) {
            let last = (20..70).rev().find(differs);
            stirred += u32::from(last.is_some());
            let settles_at = of(&(&ship | &other)).settles_at();
            assert_eq!(settles_at, Some(last.map_or(0, |at| at + 1).into()), "{x} {y}");
        }
    }
    assert!(stirred > 0);
}

#[test]
fn guns_have_a_period_and_an_output() {
    let gosper = named("gosper-gun");
    let pair = &gosper | gosper.transform(Orientation::Rotate180).shift(-10, -10);
    let littered = &gosper | named("r-pentomino").shift(-300, 0);
    for (gun, period, gliders) in
        [(gosper, 30, 1), (named("simkin-gun"), 120, 1), (pair, 30, 2), (littered, 30, 1)]
    {
        let it = of(&gun);
        assert_eq!((it.kind(), it.period()), (Kind::Gun, Some(period)));
        assert_eq!(counts(it.objects().unwrap()), [("xq4_153", gliders)]);
        assert_eq!(it.growth().unwrap().rate(), Some((5 * gliders, period)));
    }
}

#[test]
fn a_gun_that_fires_at_a_distant_eater_is_no_gun() {
    let eaten = |distance: i64| {
        named("gosper-gun") | drawn("2o$obo$2bo$2b2o!", "life").shift(distance + 14, distance)
    };
    for distance in [30, 3000] {
        let it = of(&eaten(distance));
        assert_eq!((it.kind(), it.period()), (Kind::Settles, Some(30)), "{distance}");
    }
}

#[test]
fn growth_is_measured() {
    let switch_engine = of(&drawn("6bo$4bob2o$4bobo$4bo$2bo$obo!", "life"));
    let (cells, generations) = switch_engine.growth().unwrap().rate().unwrap();
    assert_eq!(
        (switch_engine.kind(), 1_440_000_000 / generations * cells),
        (Kind::Grows, 160_000_000)
    );
    assert_eq!(of(&named("space-rake")).growth().unwrap().rate(), Some((5, 20)));
    for pattern in [named("spacefiller"), named("breeder"), random(8, 8, 1, "B2/S")] {
        let growth = of(&pattern).growth().unwrap();
        assert_eq!((growth.exponent(), growth.to_string().as_str()), (2.0, "quadratically"));
    }
}

#[test]
fn at_a_bound_the_answer_is_unknown() {
    for (name, generations) in
        [("lidka", 20_000), ("r-pentomino", 1102), ("gosper-gun", 20), ("glider", 0)]
    {
        let it = within(generations, &named(name));
        assert_eq!((it.kind(), it.bound()), (Kind::Unknown, Some(Bound::Generations)), "{name}");
        assert_eq!((it.generation(), it.ruled_out()), (generations.into(), Some(generations)));
    }
    let control = Control::new();
    let run = |control: &Control| Identifier::new().control(control).run(&named("acorn"));
    assert_eq!(run(&control.with_time_limit(Duration::ZERO)).unwrap().bound(), Some(Bound::Time));
    control.cancel();
    assert_eq!(run(&control).unwrap_err().kind(), ErrorKind::Cancelled);
    let answer = Identifier::new().control(&control).answer_if_cancelled(true).run(&named("acorn"));
    assert_eq!(answer.unwrap().bound(), Some(Bound::Cancelled));
    let cramped = Identifier::new().max_memory(1 << 20).run(&random(3000, 3000, 1, "life"));
    assert_eq!(cramped.unwrap().bound(), Some(Bound::Size));
}

#[test]
fn a_claimed_period_is_checked_and_cut_to_the_least() {
    let check = |name, period: u64| Identifier::new().period(period).run(&named(name));
    for name in ["block", "pulsar", "pentadecathlon", "lwss", "sir-robin"] {
        assert_eq!(check(name, 3_600_000_000).unwrap(), of(&named(name)), "{name}");
    }
    for (name, period) in [("glider", 6), ("gosper-gun", 30), ("pulsar", 1)] {
        let it = check(name, period).unwrap();
        assert_eq!((it.kind(), it.bound()), (Kind::Unknown, Some(Bound::Period)), "{name}");
    }
    assert_eq!(check("glider", 0).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_batch_gives_what_single_calls_do() {
    let rules = ["life", "highlife", "B3/S23:T12,12", "/2/3:T9,9"];
    let soups =
        Vec::from_iter((0..40).map(|seed| random(5, 5, seed, rules[seed as usize / 3 % 4])));
    let answers = Identifier::new().max_generations(500).run_all(&soups).unwrap();
    assert_eq!(answers, Vec::from_iter(soups.iter().map(|it| within(500, it))));
    for generations in [0u32, 1, 77, 3000] {
        let later = advance_all(&soups, generations, &Control::new()).unwrap();
        assert_eq!(later, Vec::from_iter(soups.iter().map(|it| advance(it, generations).unwrap())));
        assert!(later.iter().zip(&soups).all(|(it, soup)| (it.rule(), it.generation()) == (soup.rule(), generations.into())));
    }
    let off_board = named("glider").shift(50, 0).with_rule(soups[6].rule());
    let error = advance_all(&[named("block"), off_board], 1, &Control::new()).unwrap_err();
    assert!(error.to_string().starts_with("pattern 1: "), "{error}");
}

#[test]
fn long_periods_are_found() {
    for (board, period) in [("T5,7", 140), ("T24,18", 288), ("T1001,1000", 4_004_000)] {
        let it = of(&drawn(GLIDER, &format!("B3/S23:{board}")));
        assert_eq!((it.kind(), it.period(), it.apgcode()), (Kind::Oscillator, Some(period), None));
    }
    // No arithmetic helps here: the glider is run until it is back.
    let twisted = drawn(GLIDER, "B3/S23:T251+2,16");
    let period = of(&twisted).period().unwrap();
    let returns = |generations: u64| advance(&twisted, generations).unwrap() == twisted;
    assert!(returns(period));
    assert!([2, 251].iter().all(|factor| !returns(period / factor)) && period == 4 * 16 * 251);

    let names = ["figure-eight", "tumbler", "pentadecathlon", "twin-bees-shuttle"];
    let row =
        (0..).zip(names).fold(Pattern::default(), |row, (i, it)| row | named(it).shift(0, 40 * i));
    assert_eq!((of(&row).kind(), of(&row).period()), (Kind::Oscillator, Some(8 * 7 * 15 * 23)));
}

#[test]
fn objects_are_whole_across_any_seam() {
    for board in ["T20,20", "T20+3,20", "K20*,20", "K20,20*+1", "C20,20", "S20", "T20,0"] {
        let rule = format!("B3/S23:{board}");
        let ship = drawn("bo2bo$o$o3bo$4o!", &rule).shift(0, -6);
        for ship in [ship.transform(Orientation::Transpose), ship] {
            let it = of(&advance(&ship, 23).unwrap());
            assert_eq!(counts(it.objects().expect(board)), [("xq4_6frc", 1)], "{board}");
        }
    }
    assert_eq!(of(&drawn(GLIDER, "B3/S23:T20,0")).displacement(), Some((0, 20)));
}

#[test]
fn small_boards_agree_with_a_list_of_every_state() {
    let rules = ["B3/S23", "B36/S125", "B03/S23", "B2/S34H", "B0123478/S01234678"];
    let boards = ["P6,5", "T5,4", "K4*,5", "C4,5", "S4"];
    for (seed, (rule, board)) in
        (0..).zip(rules.iter().flat_map(|rule| boards.map(|it| (rule, it))))
    {
        let pattern = random(4, 4, seed, &format!("{rule}:{board}"));
        let rule = pattern.rule();
        let mut states = vec![(Cells::from_iter(pattern.cells().unwrap()), false)];
        let first = loop {
            let (cells, odd) = &states[states.len() - 1];
            let next = (next_generation(cells, &rule, *odd), rule.blinks() && !odd);
            match states.iter().position(|state| *state == next) {
                Some(first) => break first,
                None => states.push(next),
            }
        };
        let it = of(&pattern);
        assert_eq!(it.settles_at().unwrap_or_default(), first.into(), "{rule}");
        let period = (!states[first].0.is_empty()).then(|| (states.len() - first) as u64);
        assert_eq!(it.period(), period, "{rule}");
    }
}

#[test]
fn ash_in_any_rule_is_all_that_is_there_much_later() {
    let rules = ["B3/S23", "B36/S23", "B3678/S34678", "B2-a/S12", "B0123478/S01234678", "B017/S01"];
    for (rule, seed) in rules.into_iter().flat_map(|rule| (0..6).map(move |seed| (rule, seed))) {
        let pattern = random(7, 7, seed, rule);
        let it = within(4096, &pattern);
        let Some(settled) = it.settles_at() else { continue };
        for more in [0u32, 1_000_001] {
            let later = of(&advance(&pattern, &settled + more).unwrap());
            assert_eq!(later.objects(), it.objects(), "{rule} {seed}");
            assert_eq!(later.generation(), &settled + more, "{rule} {seed}");
        }
    }
}

#[test]
fn what_settles_into_a_ship_has_its_speed() {
    let with_spark = named("lwss").with_cell(30, 30, true);
    let brain: Pattern = "x = 0, y = 0, rule = /2/3\nBA$BA4$B!".parse().unwrap();
    let on_tube = named("glider").with_cell(9, 0, true).with_rule("life:T0,8".parse().unwrap());
    for (pattern, speed) in [(with_spark, "c/2 orthogonal"), (brain, "c orthogonal")] {
        let identity = identify(&pattern).unwrap();
        assert_eq!((identity.kind(), identity.speed().as_deref()), (Kind::Settles, Some(speed)));
        assert!(identity.to_string().contains(speed), "{identity}");
    }
    assert_eq!(identify(&on_tube).unwrap().displacement(), Some((8, 0)));
    assert_eq!(identify(&named("block").with_cell(9, 9, true)).unwrap().displacement(), None);
}

#[test]
fn a_ship_that_passes_close_by_on_a_torus_is_still_an_object() {
    let torus = "life:T30,30".parse().unwrap();
    let start = (named("glider") | named("block").shift(14, 8)).with_rule(torus).wrapped().unwrap();
    for generation in 0..120 {
        let identity = identify(&advance(&start, generation).unwrap()).unwrap();
        assert_eq!(identity.period(), Some(120));
        assert_eq!(
            identity.objects().map(counts),
            Some(vec![("xq4_153", 1), ("xs4_33", 1)]),
            "{generation}"
        );
    }
}

#[test]
fn a_large_fleet_is_proved_to_pass_a_large_field() {
    let grid = |x: i64, y: i64| {
        Pattern::from_cells((0..60).flat_map(|i| (0..60).map(move |j| (x + 40 * i, y + 40 * j))))
    };
    let field = grid(0, 0).convolve(&named("block")) | grid(20, 0).convolve(&named("glider"));
    let identity = identify(&field).unwrap();
    assert_eq!(identity.objects().map(counts), Some(vec![("xq4_153", 3600), ("xs4_33", 3600)]));
    let with_obstacle = field | named("block").shift(9020, 9000);
    assert_eq!(
        Identifier::new().max_generations(64).run(&with_obstacle).unwrap().kind(),
        Kind::Unknown
    );
}

#[test]
fn a_disproved_period_is_a_plain_no() {
    let identity = Identifier::new().period(6).run(&named("glider")).unwrap();
    assert_eq!((identity.kind(), identity.bound()), (Kind::Unknown, Some(Bound::Period)));
    assert_eq!(
        identity.to_string(),
        "Glider: does not have that period: it has not returned at generation 6"
    );
}
