//! Memory caps and interruptions change how a run goes, and never where it ends.

use std::time::Duration;

use lifeleap::{Control, EngineKind, ErrorKind, Pattern, Soup, Universe, advance};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::common::*;

fn capped(engine: EngineKind, bytes: usize, pattern: &Pattern) -> Universe {
    Universe::builder().engine(engine).max_memory(bytes).build(pattern).unwrap()
}

fn unbroken(start: &Pattern, generations: impl Into<lifeleap::BigInt>) -> Pattern {
    let engine =
        if start.rule().board().is_some() { EngineKind::Bounded } else { EngineKind::Sparse };
    let mut universe = on(engine, start);
    universe.advance(generations).unwrap();
    universe.pattern()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn tiny_caps_give_the_same_cells(
        seed: u64, kib in 150..500usize, generations in 500..3000u32,
        threads in select(&[1, 2, 16, 64]),
    ) {
        // Uncapped, these runs take from five to fifty times as much.
        let soup = Soup::new(100, 100).seed(seed).generate().unwrap();
        for engine in [EngineKind::HashLife, EngineKind::StreamLife, EngineKind::Auto] {
            let mut universe = capped(engine, kib << 10, &soup);
            with_threads(threads, || universe.advance(generations)).unwrap();
            prop_assert_eq!(universe.pattern(), unbroken(&soup, generations));
            prop_assert!(universe.memory() <= kib << 10);
        }
    }

    #[test]
    fn runs_that_may_be_interrupted_stop_at_real_generations_and_resume(
        seed: u64, pauses in vec(0..3000u64, 1..6), threads in select(&[1, 2, 16, 64]),
    ) {
        let soup = Soup::new(200, 200).seed(seed).generate().unwrap();
        let torus = soup.shift(-100, -100).with_rule("B3/S23:T200,200".parse().unwrap());
        let on_plane = PLANE_ENGINES.map(|engine| (engine, &soup));
        for (engine, start) in on_plane.into_iter().chain([(EngineKind::Bounded, &torus)]) {
            let mut universe = on(engine, start);
            for &microseconds in &pauses {
                let (control, remaining) = (Control::new(), 2000u32 - universe.generation());
                let outcome = std::thread::scope(|scope| {
                    scope.spawn(|| {
                        std::thread::sleep(Duration::from_micros(microseconds));
                        control.cancel();
                    });
                    with_threads(threads, || universe.advance_with(remaining, &control))
                });
                prop_assert!(outcome.err().is_none_or(|error| error.kind() == ErrorKind::Cancelled));
                prop_assert_eq!(universe.pattern(), unbroken(start, universe.generation()));
            }
            universe.advance(2000u32 - universe.generation()).unwrap();
            prop_assert_eq!(universe.pattern(), unbroken(start, 2000));
        }
    }
}

#[test]
fn a_run_that_cannot_end_is_cancelled_in_its_midst() {
    // Chaos that never repeats, so the cancellation is sure to land.
    let seeds = Soup::new(60, 60).density(0.2).generate().unwrap();
    let [plane, torus] =
        ["B2/S", "B2/S:T90,90"].map(|it| seeds.fit_to(it.parse().unwrap()).unwrap());
    let on_plane = PLANE_ENGINES.map(|engine| (engine, &plane));
    for (engine, start) in on_plane.into_iter().chain([(EngineKind::Bounded, &torus)]) {
        for threads in [1, 2] {
            let (mut universe, control) = (on(engine, start), Control::new());
            let timed = control.with_time_limit(Duration::from_secs(60));
            let outcome = std::thread::scope(|scope| {
                scope.spawn(|| {
                    while timed.check().is_ok() && control.progress().memory == 0 {
                        std::thread::yield_now();
                    }
                    control.cancel();
                });
                with_threads(threads, || universe.advance_with(1u64 << 60, &timed))
            });
            assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled, "{engine}");
            universe.advance(9).unwrap();
            assert_eq!(universe.pattern(), unbroken(start, universe.generation()), "{engine}");
        }
    }
}

#[test]
fn acorn_settles_however_often_its_time_runs_out() {
    for engine in PLANE_ENGINES {
        let (mut universe, control) = (on(engine, &named("acorn")), Control::new());
        let mut limit = Duration::from_micros(20);
        while let Err(error) =
            universe.advance_with(5206u32 - universe.generation(), &control.with_time_limit(limit))
        {
            assert_eq!(error.kind(), ErrorKind::TimedOut);
            limit += limit / 8;
        }
        assert_eq!(universe.population(), 633u32.into());
        assert_eq!(control.progress().generation, 5206u32.into());
    }
}

#[test]
fn progress_goes_on_after_the_last_cell_has_died() {
    let diehard = named("diehard");
    let elsewhere = ["B3/S23:T200,200", "B3/S23:T0,200", "R2,C2,S20-24,B20-24,NM"]
        .map(|rule| on(EngineKind::Auto, &diehard.with_rule(rule.parse().unwrap())));
    for mut universe in PLANE_ENGINES.map(|it| on(it, &diehard)).into_iter().chain(elsewhere) {
        for step in [200, 1, 1_000_000] {
            let control = Control::new();
            universe.advance_with(step, &control).unwrap();
            assert_eq!(control.progress().generation, universe.generation());
        }
        assert!(universe.pattern().is_empty());
    }
}

#[test]
fn a_state_that_outgrows_the_cap_is_reported_and_kept() {
    let seeds = Soup::new(20, 20).seed(1).generate().unwrap().with_rule("B2/S".parse().unwrap());
    for engine in PLANE_ENGINES {
        let mut universe = capped(engine, 256 << 10, &seeds);
        let error = universe.advance(1_000_000).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OutOfMemory);
        assert!(
            error.to_string().contains(&format!("generation {} ", universe.generation())),
            "{error}"
        );
        assert!(universe.generation() > 50u8.into());
        assert_eq!(universe.pattern(), unbroken(&seeds, universe.generation()));
    }
}

/// Checks that the last quarter of the `calls` takes little more memory than the first.
fn assert_steady_memory(mut universe: Universe, calls: u32, call: impl Fn(&mut Universe, u32)) {
    let peaks = [0, 1, 2, 3].map(|quarter| {
        let memory_after = |number| {
            call(&mut universe, quarter * calls / 4 + number);
            universe.memory()
        };
        (0..calls / 4).map(memory_after).max().unwrap()
    });
    assert!(peaks[3] < peaks[0] + peaks[0] / 4, "{peaks:?}");
}

#[test]
fn a_long_series_of_short_steps_keeps_to_steady_memory() {
    for (name, step, calls) in [("gosper-gun", 10_000, 10_000), ("glider", 10, 100_000)] {
        let universe = on(EngineKind::HashLife, &named(name));
        assert_steady_memory(universe, calls, |universe, _| universe.advance(step).unwrap());
    }
}

#[test]
fn a_long_series_of_edits_keeps_to_steady_memory() {
    let universe = on(EngineKind::HashLife, &named("block"));
    assert_steady_memory(universe, 100_000, |universe, number| {
        let (x, y) = (i64::from(number) * 1_000_003, i64::from(number) * -999_983 - 9);
        for alive in [true, false] {
            universe.set_cell(x, y, alive).unwrap();
        }
    });
}

#[test]
fn a_cap_too_small_for_anything_is_an_error() {
    let soup = Soup::new(300, 300).seed(1).generate().unwrap();
    for engine in PLANE_ENGINES {
        for bytes in [0, 1, 5000] {
            let universe = Universe::builder().engine(engine).max_memory(bytes).build(&soup);
            let error = universe.and_then(|mut universe| universe.advance(100)).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::OutOfMemory);
        }
    }
}

#[test]
fn the_sparse_engine_refuses_to_spell_out_a_vast_pattern() {
    let vast = advance(&named("gosper-gun"), 6 * 10u64.pow(15)).unwrap();
    let error = Universe::builder().engine(EngineKind::Sparse).build(&vast).unwrap_err();
    assert!(error.to_string().contains("hashlife"), "{error}");
    assert_eq!(advance(&vast, 30).unwrap().population(), vast.population() + 5u8);
}
