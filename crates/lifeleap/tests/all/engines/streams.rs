//! Layers, on the streams of ships that they are for and on those that they must not keep apart.

use std::time::Duration;

use lifeleap::{Control, EngineKind, ErrorKind, Orientation, Pattern, Universe};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::common::*;

/// A ship, and how far it moves in four generations.
type Ship = (&'static str, (i64, i64));

const SHIPS: [Ship; 2] = [("glider", (1, 1)), ("lwss", (-2, 0))];

/// Ships that fly towards the origin, with so many generations between them.
fn stream((name, (dx, dy)): Ship, gaps: &[u32]) -> Pattern {
    let (mut all, mut late) = (Pattern::default(), 0);
    for gap in gaps {
        late += gap;
        let moves = i64::from(late.div_ceil(4));
        let ship = plainly(&named(name), late.next_multiple_of(4) - late);
        all |= ship.shift(-dx * moves, -dy * moves);
    }
    all
}

/// Two streams that fly towards each other, the second so many cells to one side.
fn opposing(ship: Ship, gaps: [&[u32]; 2], aside: i64) -> Pattern {
    stream(ship, gaps[0]) | stream(ship, gaps[1]).transform(Orientation::Rotate180).shift(0, aside)
}

fn gaps(ships: std::ops::Range<usize>) -> impl Strategy<Value = Vec<u32>> {
    vec(24..90u32, ships)
}

/// Streams in any direction and at any place, some of which touch or collide.
fn traffic(ships: std::ops::Range<usize>) -> impl Strategy<Value = Pattern> {
    let place = (select(&Orientation::ALL[..]), -64..64i64, -64..64i64);
    (select(&SHIPS[..]), gaps(ships.clone()), gaps(ships), -26..=26i64, place).prop_map(
        |(ship, first, second, aside, (turn, x, y))| {
            opposing(ship, [&first, &second], aside).transform(turn).shift(x, y)
        },
    )
}

#[test]
fn opposing_streams_follow_the_definition_at_every_lane_distance() {
    for ship in SHIPS {
        let (mut passed, mut collided) = (0, 0);
        for (aside, delay) in (-24..=24).flat_map(|aside| (0..4).map(move |it| (aside, it))) {
            let start = opposing(ship, [&[130, 37, 50], &[130 + delay, 43, 29]], aside);
            let (expected, mut universe) =
                (plainly(&start, 256), on(EngineKind::StreamLife, &start));
            universe.advance(256).unwrap();
            assert_eq!(universe.pattern(), expected, "{ship:?}, {aside} aside, {delay} late");
            let has_passed = plainly(&expected, 4).population() == expected.population()
                && expected.population() == start.population();
            *(if has_passed { &mut passed } else { &mut collided }) += 1;
        }
        assert!(passed >= 40 && collided >= 40, "{passed} passed and {collided} collided");
    }
}

#[test]
fn layers_spare_the_nodes_of_streams_that_pass() {
    let gaps = |seed: u32| Vec::from_iter((0..600).map(|i: u32| 30 + (i * i + seed * i) % 61));
    let start = opposing(SHIPS[0], [&gaps(1), &gaps(2)], 40);
    let [plain, layered] = [EngineKind::HashLife, EngineKind::StreamLife].map(|engine| {
        let mut universe = on(engine, &start);
        with_threads(1, || universe.advance(1 << 15)).unwrap();
        universe
    });
    assert_eq!(layered.pattern(), plain.pattern());
    assert!(4 * layered.memory() < plain.memory(), "{layered:?} against {plain:?}");
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn crossing_streams_follow_the_definition_through_steps_and_edits(
        first in traffic(1..5),
        second in prop::option::of(traffic(1..3)),
        rule in select(&["B3/S23", "B3/S23", "B36/S23", "B38/S238", "B3/S2-i34q"][..]),
        script in scripts(130),
    ) {
        let start = (first | second.unwrap_or_default()).with_rule(rule.parse().unwrap());
        play(&start, &mut [on(EngineKind::StreamLife, &start)], &script, |at| at);
    }

    #[test]
    fn long_streams_survive_tiny_caps_and_interruptions(
        start in traffic(20..40),
        kib in 200..600usize,
        generations in 1000..4000u32,
        threads in 1..4usize,
        microseconds in 50..2000u64,
    ) {
        let engine = Universe::builder().engine(EngineKind::StreamLife).max_memory(kib << 10);
        let (mut universe, mut sparse) = (engine.build(&start).unwrap(), on(EngineKind::Sparse, &start));
        let mut limit = Duration::from_micros(microseconds);
        while universe.generation() < generations.into() {
            let (remaining, control) = (generations - universe.generation(), Control::new());
            let outcome =
                with_threads(threads, || universe.advance_with(remaining, &control.with_time_limit(limit)));
            prop_assert!(outcome.err().is_none_or(|error| error.kind() == ErrorKind::TimedOut));
            sparse.advance(universe.generation() - sparse.generation()).unwrap();
            prop_assert_eq!(universe.pattern(), sparse.pattern());
            prop_assert!(universe.memory() <= kib << 10);
            limit *= 2;
        }
    }
}
