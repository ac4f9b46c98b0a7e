//! Every engine on 16 and 64 workers, against the plain definition.
//!
//! The pattern is many copies of a few small soups, too far apart to meet. So it is large enough for
//! loading, stepping, collecting and exporting to be shared, and the definition has only the soups
//! to run.

use std::time::Duration;

use lifeleap::plain::{States, next_states};
use lifeleap::{Control, EngineKind, ErrorKind, Pattern, Rule, Soup, Universe};
use proptest::prelude::*;

use super::common::*;

const COPIES_A_SIDE: i64 = 40;
const GENERATIONS: u32 = 21;

/// The start, and what the definition makes of it in each generation up to [`GENERATIONS`].
struct Copies {
    rule: Rule,
    seed: u64,
    spacing: i64,
    /// For each generation, the soups.
    soups: Vec<Vec<Pattern>>,
}

impl Copies {
    /// Nothing in `rule` grows by more than `reach` cells a generation.
    fn new(rule: Rule, reach: i64, seed: u64) -> Self {
        let soup = |kind| -> States {
            let cells = Soup::new(12, 12).seed(seed ^ kind).generate().unwrap().cells().unwrap();
            cells.into_iter().map(|cell| (cell, 1)).collect()
        };
        let mut kinds = [0, 1, 2].map(soup);
        let mut soups = Vec::new();
        for generation in 0..=GENERATIONS {
            soups.push(kinds.iter().map(|cells| with_states(cells.clone())).collect());
            kinds =
                kinds.map(|cells| next_states(&cells, &rule.with_board(None), generation % 2 == 1));
        }
        let spacing = 12 + 2 * reach * i64::from(GENERATIONS + 1) + 32;
        Self { rule, seed, spacing, soups }
    }

    fn at(&self, generation: u32) -> Pattern {
        // Copies are out of line by up to 31 cells, so that few leaves are alike.
        let place = |i: i64| (i - COPIES_A_SIDE / 2) * self.spacing + self.jitter(i);
        let soups = &self.soups[generation as usize];
        let in_row = |i: i64| soups[i as usize % soups.len()].shift(place(i), self.jitter(i + 99));
        let row = (0..COPIES_A_SIDE).map(in_row).reduce(|a, b| a | b).unwrap();
        let rows = (0..COPIES_A_SIDE).map(|i| row.shift(self.jitter(i + 199), place(i) * 3 / 2));
        rows.reduce(|a, b| a | b).unwrap().with_rule(self.rule)
    }

    fn jitter(&self, i: i64) -> i64 {
        ((self.seed ^ i as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 59) as i64
    }

    /// Runs with ever longer time limits, and then checks the cells at the first stop and the last.
    fn check(&self, engine: EngineKind, workers: usize, cap: Option<usize>) {
        let start = self.at(0);
        with_threads(workers, || {
            let builder = Universe::builder().engine(engine).max_memory(cap);
            let mut universe = builder.build(&start).unwrap();
            let mut limit = Duration::from_micros(200);
            let mut first_stop = None;
            for goal in [8, GENERATIONS] {
                while let Err(error) = universe.advance_with(
                    goal - universe.generation(),
                    &Control::new().with_time_limit(limit),
                ) {
                    assert_eq!(error.kind(), ErrorKind::TimedOut, "{engine} in {}", self.rule);
                    first_stop.get_or_insert_with(|| universe.pattern());
                    limit *= 2;
                }
            }
            assert!(cap.is_none_or(|cap| universe.memory() <= cap));
            for state in first_stop.into_iter().chain([universe.pattern()]) {
                let generation = u32::try_from(state.generation()).unwrap();
                assert!(state == self.at(generation), "{engine} in {} at {generation}", self.rule);
            }
        });
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn the_engines_of_the_plane_follow_the_definition(rule in rules(), seed: u64) {
        let copies = Copies::new(rule, 1, seed);
        for (engine, workers) in PLANE_ENGINES.into_iter().zip([64, 16, 64, 16]) {
            copies.check(engine, workers, None);
        }
    }
}

#[test]
fn hashlife_follows_the_definition_while_it_collects() {
    let copies = Copies::new(Rule::LIFE, 1, 1);
    copies.check(EngineKind::HashLife, 64, Some(3 << 20));
    copies.check(EngineKind::StreamLife, 16, Some(5 << 20));
}

#[test]
fn many_states_follow_the_definition() {
    for rule in ["345/2/4", "LifeSuper"] {
        let copies = Copies::new(rule.parse().unwrap(), 1, 2);
        copies.check(EngineKind::Sparse, 16, None);
        copies.check(EngineKind::HashLife, 64, None);
    }
}

#[test]
fn boards_and_long_ranges_follow_the_definition() {
    let on_torus = Copies::new("B3/S23:T3700,5500".parse().unwrap(), 1, 3);
    on_torus.check(EngineKind::Bounded, 64, None);
    let long_range = Copies::new("R2,C3,S5-9,B7-8".parse().unwrap(), 2, 4);
    long_range.check(EngineKind::Auto, 16, None);
    long_range.check(EngineKind::Auto, 64, None);
}
