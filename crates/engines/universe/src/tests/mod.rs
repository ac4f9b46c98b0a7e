//! `auto` under clocks that make it change engines and search for periods in every way.

mod added_engines;

use std::panic::RefUnwindSafe;
use std::sync::Mutex;
use std::time::Duration;

use lifeleap_catalog as catalog;
use lifeleap_driver::Driver;
use lifeleap_engine::{Control, Engine};
use lifeleap_hashlife::HashLife;
use lifeleap_pattern::plain::next_generation;
use lifeleap_pattern::{BigUint, ErrorKind, Orientation, Pattern, Rule};
use lifeleap_platform::clock::Clock;
use lifeleap_platform::workers;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{EngineKind, Universe, engines};

/// `auto`, and the control that it is run under.
struct Auto {
    driver: Driver,
    control: Control,
}

impl Auto {
    fn advance(&mut self, generations: u64) {
        self.driver.advance_with(&generations.into(), &self.control).unwrap();
    }
}

/// A clock that gains at each reading what `gain` makes of a random number, and nothing in between.
/// So on one thread, a seed replays every decision.
fn random_clock(
    seed: u64,
    gain: impl Fn(u64) -> Duration + Send + Sync + RefUnwindSafe + 'static,
) -> Clock {
    let time = Mutex::new((Duration::ZERO, seed));
    Clock::simulated(move || {
        let (now, random) = &mut *time.lock().unwrap();
        *random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        *now += gain(*random);
        *now
    })
}

/// The clock of a busy machine: steady, but for a stall of up to 128 milliseconds now and then.
fn stalling(seed: u64) -> Clock {
    let stall_bits = 6 + seed % 3 * 2;
    random_clock(seed, move |random| {
        if random >> (64 - stall_bits) == 0 {
            Duration::from_millis(1 << (random >> 40 & 7))
        } else {
            Duration::from_micros(1 << (seed % 8))
        }
    })
}

/// A run on one thread, whose clock gains anything from 30 nanoseconds to a millisecond at each reading.
fn erratic(seed: u64, start: &Pattern) -> Auto {
    workers::work_alone();
    let clock = random_clock(seed, |random| Duration::from_nanos(30 << (random >> 60)));
    let mut driver = engines::driver(EngineKind::Auto, start.rule());
    driver.load(start).unwrap();
    Auto { driver, control: Control::with_clock(clock) }
}

fn named(name: &str) -> Pattern {
    catalog::get(name).unwrap()
}

fn by_hashlife(start: &Pattern, generations: &BigUint) -> Pattern {
    let mut hashlife = HashLife::new();
    hashlife.load(start).unwrap();
    hashlife.advance(generations).unwrap();
    hashlife.pattern()
}

/// Takes `steps` and compares the cells after each. A step that is cut short is taken up again.
fn check(auto: &mut Auto, start: &Pattern, steps: impl IntoIterator<Item = u128>) {
    let Auto { driver, control } = auto;
    control.report(&driver.generation(), 0);
    for step in steps {
        let end = driver.generation() + step;
        let mut limit = Duration::from_micros(200);
        while let Err(error) =
            driver.advance_with(&(&end - driver.generation()), &control.with_time_limit(limit))
        {
            assert_eq!(error.kind(), ErrorKind::TimedOut);
            limit *= 2;
        }
        assert_eq!(driver.generation(), end);
        assert_eq!(control.progress().generation, end, "only the run itself reports");
        assert_eq!(driver.pattern(), by_hashlife(start, &end), "at generation {end}");
    }
}

/// Takes short steps until a period is known.
fn find_period(auto: &mut Auto) {
    for _ in 0..5000 {
        auto.advance(64);
        if auto.driver.period().is_some() {
            return;
        }
    }
    panic!("no period by generation {}", auto.driver.generation());
}

/// A line of ships that fly west, long enough to be judged by its front.
fn fleet() -> Pattern {
    (0..40).fold(Pattern::default(), |all, i| all | named("lwss").shift(7 * i * i, i % 3))
}

/// Patterns that repeat from the start, or once something has happened.
fn repeating() -> impl Strategy<Value = Pattern> {
    let parts = |names| vec((select(names), 0..8i64), 1..4);
    let in_a_row = |parts: Vec<(&str, i64)>| {
        let placed = (0..).zip(parts).map(|(i, (name, y))| named(name).shift(60 * i, y));
        placed.fold(Pattern::default(), |all, part| all | part)
    };
    let patterns = prop_oneof![
        parts(&["pulsar", "pentadecathlon", "figure-eight", "block"][..]).prop_map(in_a_row),
        parts(&["lwss", "mwss", "hwss"][..]).prop_map(in_a_row),
        parts(&["glider"][..]).prop_map(in_a_row),
        Just(named("diehard") | named("glider").shift(90, 0)),
        Just(fleet()),
    ];
    (patterns, select(&Orientation::ALL[..])).prop_map(|(pattern, turn)| pattern.transform(turn))
}

/// Patterns that look periodic for a long time or in most places, and are not.
fn nearly_repeating() -> impl Strategy<Value = Pattern> {
    prop_oneof![
        (300..9000i64, 0..4i64)
            .prop_map(|(far, y)| named("glider") | named("block").shift(far, far + y)),
        (300..9000i64).prop_map(|far| named("lwss") | named("blinker").shift(-far, 1)),
        (12_000..20_000i64).prop_map(|far| fleet() | named("block").shift(far, 40)),
        (12_000..20_000i64).prop_map(|far| fleet() | named("glider").shift(far, 40)),
        Just(named("glider") | named("lwss").shift(0, 50)),
        Just(named("gosper-gun")),
    ]
}

fn steps() -> impl Strategy<Value = Vec<u128>> {
    vec(prop_oneof![3 => 0..200u128, 3 => 0..20_000u128, 1 => 0..10u128.pow(30)], 1..12)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn periods_are_found_and_skipped_exactly(start in repeating(), seed: u64, steps in steps()) {
        let auto = &mut erratic(seed, &start);
        find_period(auto);
        check(auto, &start, steps);
    }

    #[test]
    fn a_period_that_is_found_during_a_step_is_skipped_exactly(
        start in repeating(), seed: u64, step in 0..10u128.pow(30), kib in prop::option::of(2000..9000usize),
    ) {
        let auto = &mut erratic(seed, &start);
        if let Some(kib) = kib {
            auto.driver.set_max_memory(kib << 10);
        }
        check(auto, &start, [step, 5]);
        prop_assert!(kib.is_none_or(|kib| auto.driver.memory() <= kib << 10));
    }

    #[test]
    fn what_nearly_repeats_is_not_skipped(start in nearly_repeating(), seed: u64, steps in steps()) {
        let auto = &mut erratic(seed, &start);
        check(auto, &start, [64; 20].into_iter().chain(steps));
    }

    #[test]
    fn an_edit_ends_a_period(start in repeating(), seed: u64, step in 2000..1u64 << 40) {
        let auto = &mut erratic(seed, &start);
        find_period(auto);
        let corner = auto.driver.bounds().unwrap();
        for (dx, dy) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            auto.driver.set_cell(&(&corner.x_min - 9 + dx), &(&corner.y_min - 9 + dy), true).unwrap();
        }
        let edited = auto.driver.pattern();
        auto.advance(step);
        prop_assert_eq!(auto.driver.pattern(), by_hashlife(&edited, &step.into()));
    }

    /// Without births from fewer than four neighbours, cells stay within their bounds and so must
    /// repeat. In half of these rules the background blinks.
    #[test]
    fn skipping_follows_the_definition_in_random_rules(
        table in vec(any::<bool>(), 512),
        blinks: bool,
        mut plain in prop::collection::btree_set((0..4i64, 0..4i64), 4..14),
        seed: u64,
        steps in vec(1024..1400u32, 1..3),
    ) {
        let is_outside = |around: u16| around & 16 == 0 && around.count_ones() <= 3;
        let rule = Rule::from_fn(|around| if blinks {
            is_outside(around) || !is_outside(around ^ 511) && table[usize::from(around)]
        } else {
            !is_outside(around) && table[usize::from(around)]
        });
        let auto = &mut erratic(seed, &Pattern::from_cells(plain.iter().copied()).with_rule(rule));
        find_period(auto);
        let mut generation = 0u32;
        for step in steps {
            auto.advance(step.into());
            while auto.driver.generation() > generation.into() {
                (plain, generation) = (next_generation(&plain, &rule, generation % 2 == 1), generation + 1);
            }
            prop_assert_eq!(auto.driver.pattern(), Pattern::from_cells(plain.iter().copied()));
        }
    }

    #[test]
    fn engines_hand_over_a_soup_and_its_streams(seed: u64, steps in vec(0..600u128, 4..12)) {
        let start = lifeleap_pattern::Soup::new(60, 60).seed(seed).generate().unwrap() | fleet().shift(0, 500);
        check(&mut erratic(seed, &start), &start, steps);
    }
}

#[test]
fn a_seed_replays_the_same_choices() {
    let start = lifeleap_pattern::Soup::new(60, 60).generate().unwrap() | fleet().shift(0, 500);
    let choices = |seed| {
        let mut auto = erratic(seed, &start);
        let choice_after_step = |_| {
            auto.advance(2);
            (auto.driver.name(), auto.driver.memory())
        };
        Vec::from_iter((0..3000).map(choice_after_step))
    };
    assert_eq!(choices(1), choices(1));
    assert_ne!(choices(1), choices(2));
    assert!(
        ["sparse", "hashlife"].iter().all(|name| choices(1).iter().any(|choice| choice.0 == *name))
    );
}

#[test]
fn layers_are_merged_for_plain_hashlife() {
    let start = fleet() | fleet().transform(Orientation::Rotate180).shift(0, 30);
    let mut engine = HashLife::new();
    engine.load(&start).unwrap();
    for has_layers in [true, false, true, true, false] {
        engine.set_layers(has_layers).unwrap();
        engine.advance(&333u32.into()).unwrap();
        assert_eq!(engine.pattern(), by_hashlife(&start, &engine.generation()), "{has_layers}");
    }
}

#[test]
fn the_cache_is_collected_early_between_steps_and_not_within_one() {
    let start = by_hashlife(&named("gosper-gun"), &(1u64 << 40).into());
    let shrinks = |more: u32| {
        let mut driver = engines::driver(EngineKind::HashLife, start.rule());
        driver.load(&start).unwrap();
        let memory_after_turn = |_| {
            driver.run(&10_000u32.into(), more, &Control::new()).unwrap();
            driver.memory()
        };
        !(0..3000).map(memory_after_turn).is_sorted()
    };
    assert!(shrinks(0));
    assert!(!shrinks(1));
}

#[test]
fn the_search_for_a_period_gives_a_growing_pattern_its_memory_back() {
    workers::work_alone();
    for (name, generations, mebibytes) in
        [("puffer-train", 10u128.pow(30), 4), ("breeder", 10u128.pow(9), 5)]
    {
        let start = named(name);
        let expected = by_hashlife(&start, &generations.into());
        for seed in [1, 10, 16, 29, 77] {
            let mut universe =
                Universe::builder().max_memory(mebibytes << 20).build(&start).unwrap();
            let control =
                Control::with_clock(stalling(seed)).with_time_limit(Duration::from_secs(10));
            assert_eq!(universe.advance_with(generations, &control), Ok(()), "{name}, seed {seed}");
            assert_eq!(universe.pattern(), expected);
        }
    }
}
