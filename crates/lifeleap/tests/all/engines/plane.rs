//! The engines for the unbounded plane, on random patterns, rules, steps and edits.

use lifeleap::{EngineKind, Orientation, Pattern, Rule, Soup};
use lifeleap_engine::Engine;
use lifeleap_hashlife::HashLife;
use lifeleap_sparse::Sparse;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::common::*;

/// A few clumps of cells, which lie across the seams of tiles and leaves in every way.
fn clumps() -> impl Strategy<Value = Pattern> {
    let clump = (-70..70i64, -70..70i64, vec((0..9i64, 0..9i64), 0..45));
    vec(clump, 1..4).prop_map(|clumps| {
        let cells = clumps.into_iter().flat_map(|(left, top, cells)| {
            cells.into_iter().map(move |(x, y)| (left + x, top + y))
        });
        Pattern::from_cells(cells)
    })
}

fn play_on_every_engine(start: &Pattern, script: &[Action]) {
    play(start, &mut PLANE_ENGINES.map(|engine| on(engine, start)), script, |at| at);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn life_follows_the_definition(start in clumps(), script in scripts(150)) {
        play_on_every_engine(&start, &script);
    }

    #[test]
    fn any_rule_follows_the_definition(
        start in clumps(), rule in rules(), generation in 0..2u8, script in scripts(11),
    ) {
        play_on_every_engine(&start.with_rule(rule).with_generation(generation), &script);
    }

    #[test]
    fn engines_agree_over_long_steps(
        start in clumps(), rule in rules(), steps in vec(0..130u32, 1..4), scale in 1..40u32,
    ) {
        // Most rules explode, so only Life runs for thousands of generations.
        let (start, scale) = (start.with_rule(rule), if rule == Rule::LIFE { scale } else { 1 });
        let mut universes = PLANE_ENGINES.map(|engine| on(engine, &start));
        for step in steps {
            universes.iter_mut().for_each(|universe| universe.advance(step * scale).unwrap());
            let [sparse, others @ ..] = &universes;
            for other in others {
                prop_assert_eq!(sparse.pattern(), other.pattern(), "{:?}", other);
            }
        }
    }

    #[test]
    fn tiles_wake_for_gliders_and_sparks_at_every_seam(
        things in vec((0..4usize, 0..8usize, -60..60i64, -60..60i64), 2..14),
        rule in select(&["B3/S23", "B2/S", "B36/S23", "B2ae3/S1"][..]),
        generations in 0..400u32,
    ) {
        let start = things.into_iter().fold(Pattern::default(), |all, (thing, turn, x, y)| {
            let thing = named(["glider", "lwss", "blinker", "figure-eight"][thing]);
            all | thing.transform(Orientation::ALL[turn]).shift(x, y)
        });
        let start = start.with_rule(rule.parse().unwrap());
        let [sparse, hashlife] = [EngineKind::Sparse, EngineKind::HashLife].map(|engine| {
            let mut universe = on(engine, &start);
            universe.advance(generations).unwrap();
            universe.pattern()
        });
        prop_assert_eq!(sparse, hashlife);
    }

    #[test]
    fn oscillators_sleep_and_wake_through_steps_of_any_length(
        things in vec((0..5usize, 0..8usize, -50..50i64, -50..50i64), 2..9),
        steps in vec((1..=20u32, 1..8usize), 1..8),
    ) {
        let start = things.into_iter().fold(Pattern::default(), |all, (thing, turn, x, y)| {
            let thing = named(["glider", "lwss", "blinker", "figure-eight", "pulsar"][thing]);
            all | thing.transform(Orientation::ALL[turn]).shift(x, y)
        });
        let script = Vec::from_iter(steps.into_iter().flat_map(|(step, times)| vec![Action::Advance(step); times]));
        play(&start, &mut [on(EngineKind::Sparse, &start)], &script, |at| at);
    }

    #[test]
    fn every_engine_has_the_fingerprint_of_its_cells(start in clumps(), x: i32, y: i32, step in 0..70u32) {
        let start = start.shift(x, y);
        let engines: [&mut dyn Engine; 3] =
            [&mut Sparse::new(), &mut HashLife::new(), &mut HashLife::with_layers()];
        for engine in engines {
            engine.load(&start).unwrap();
            engine.advance(&step.into()).unwrap();
            prop_assert_eq!(engine.fingerprint(), engine.pattern().tree().fingerprint());
        }
    }

    #[test]
    fn one_engine_serves_rule_after_rule(start in clumps(), rules in vec(rules(), 2..4)) {
        let mut universes = PLANE_ENGINES.map(|engine| on(engine, &start));
        for rule in rules {
            let start = start.with_rule(rule);
            universes.iter_mut().for_each(|universe| universe.load(&start).unwrap());
            play(&start, &mut universes, &[Action::Advance(5)], |at| at);
        }
    }
}

#[test]
fn any_number_of_threads_gives_the_same_cells() {
    let soup = Soup::new(700, 700).seed(3).generate().unwrap();
    let run = |engine, threads| {
        with_threads(threads, || {
            let mut universe = on(engine, &soup);
            universe.advance(300).unwrap();
            universe.pattern()
        })
    };
    let expected = run(EngineKind::Sparse, 1);
    for engine in PLANE_ENGINES {
        for threads in [1, 2, 7] {
            assert_eq!(run(engine, threads), expected, "{engine} on {threads} threads");
        }
    }
}

#[test]
fn auto_burns_a_soup_and_then_leaps() {
    let soup = Soup::new(200, 200).seed(5).generate().unwrap();
    let [auto, hashlife] = [EngineKind::Auto, EngineKind::HashLife].map(|engine| {
        let mut universe = on(engine, &soup);
        universe.advance(10u64.pow(12)).unwrap();
        universe
    });
    assert_eq!(auto.pattern(), hashlife.pattern());
    assert_eq!(auto.engine(), EngineKind::HashLife);
}

#[test]
fn a_travelling_glider_takes_constant_memory() {
    for step in (1..=24).chain([100, 2000]) {
        let mut universe = on(EngineKind::Sparse, &named("glider"));
        let [early, late] = [2000, 40_000].map(|generations| {
            (0..generations / step).for_each(|_| universe.advance(step).unwrap());
            universe.memory()
        });
        assert_eq!(late, early, "in steps of {step}");
    }
}

#[test]
fn sleeping_tiles_skip_any_number_of_generations() {
    let start = named("blinker") | named("figure-eight").shift(44, 30);
    let mut universe = on(EngineKind::Sparse, &start);
    universe.advance(10u128.pow(30) + 3).unwrap();
    assert_eq!(universe.pattern(), lifeleap::advance(&start, 3).unwrap());
}
