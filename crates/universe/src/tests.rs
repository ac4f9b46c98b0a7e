//! `auto` under clocks that make it change engines and search for periods in every way.

use std::cell::Cell;
use std::time::Duration;

use lifeleap_catalog as catalog;
use lifeleap_pattern::plain::next_generation;
use lifeleap_pattern::{Orientation, Rule};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

thread_local! {
    /// The seconds gained so far, and the state of a generator of random numbers.
    static TIME: Cell<(f64, u64)> = const { Cell::new((0.0, 0)) };
}

/// An engine whose clock gains anything from a microsecond to 30 milliseconds at each reading.
fn erratic(seed: u64, start: &Pattern) -> Auto {
    TIME.set((0.0, seed));
    let clock = Clock(|| {
        let (now, state) = TIME.get();
        let state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        TIME.set((now + 1e-6 * f64::from(1 << (state >> 60)), state));
        now + Clock::default().now()
    });
    let mut auto = Auto::new(Scheduled::new(clock), clock);
    auto.load(start).unwrap();
    auto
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
    let control = Control::new();
    control.report(&auto.generation(), 0);
    for step in steps {
        let (end, mut limit) = (auto.generation() + step, Duration::from_micros(200));
        while let Err(error) =
            auto.advance_with(&(&end - auto.generation()), &control.with_time_limit(limit))
        {
            assert_eq!(error.kind(), ErrorKind::TimedOut);
            limit *= 2;
        }
        assert_eq!(auto.generation(), end);
        assert_eq!(control.progress().generation, end, "only the run itself reports");
        assert_eq!(auto.pattern(), by_hashlife(start, &end), "at generation {end}");
    }
}

/// Takes short steps until a period is known.
fn find_period(auto: &mut Auto) {
    for _ in 0..5000 {
        auto.advance(&64u8.into()).unwrap();
        if auto.period().is_some() {
            return;
        }
    }
    panic!("no period by generation {}", auto.generation());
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
        kib.inspect(|kib| auto.set_max_memory(kib << 10));
        check(auto, &start, [step, 5]);
        prop_assert!(kib.is_none_or(|kib| auto.memory() <= kib << 10));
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
        let corner = auto.bounds().unwrap();
        for (dx, dy) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            auto.set_cell(&(&corner.x_min - 9 + dx), &(&corner.y_min - 9 + dy), true).unwrap();
        }
        let edited = auto.pattern();
        auto.advance(&step.into()).unwrap();
        prop_assert_eq!(auto.pattern(), by_hashlife(&edited, &step.into()));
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
        let rule = Rule::from_fn(|around| match blinks {
            true => is_outside(around) || !is_outside(around ^ 511) && table[usize::from(around)],
            false => !is_outside(around) && table[usize::from(around)],
        });
        let auto = &mut erratic(seed, &Pattern::from_cells(plain.iter().copied()).with_rule(rule));
        find_period(auto);
        let mut generation = 0u32;
        for step in steps {
            auto.advance(&step.into()).unwrap();
            while auto.generation() > generation.into() {
                (plain, generation) = (next_generation(&plain, &rule, generation % 2 == 1), generation + 1);
            }
            prop_assert_eq!(auto.pattern(), Pattern::from_cells(plain.iter().copied()));
        }
    }

    #[test]
    fn engines_hand_over_a_soup_and_its_streams(seed: u64, steps in vec(0..600u128, 4..12)) {
        let start = lifeleap_pattern::Soup::new(60, 60).seed(seed).generate().unwrap() | fleet().shift(0, 500);
        check(&mut erratic(seed, &start), &start, steps);
    }
}

#[test]
fn layers_are_merged_for_the_other_engines() {
    let start = fleet() | fleet().transform(Orientation::Rotate180).shift(0, 30);
    let mut engines = Scheduled::default();
    engines.load(&start).unwrap();
    use Candidate::{HashLife, Layers, Sparse};
    for candidate in [Layers, HashLife, Layers, Sparse, Layers, Sparse, HashLife, Sparse] {
        engines.hand_to(candidate).unwrap();
        engines.engine_mut(candidate).advance(&333u32.into()).unwrap();
        assert_eq!(engines.pattern(), by_hashlife(&start, &engines.generation()), "{candidate:?}");
    }
}

#[test]
fn the_cache_is_collected_early_between_steps_and_not_within_one() {
    let (start, step) = (by_hashlife(&named("gosper-gun"), &(1u64 << 40).into()), 10_000u32.into());
    let shrinks = |remaining: &BigUint| {
        let mut engines = Scheduled::new(Clock(|| 0.0));
        engines.load(&start).unwrap();
        let memory_after_turn = |_| {
            let turn = Turn { generations: &step, remaining, time: Duration::MAX };
            engines.take_turn(turn, &Control::new()).unwrap();
            engines.memory()
        };
        !(0..3000).map(memory_after_turn).is_sorted()
    };
    assert!(shrinks(&step));
    assert!(!shrinks(&(&step * 3000u32)));
}
