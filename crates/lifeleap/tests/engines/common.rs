//! Random rules and scripts, and the model that they are played on beside an engine.

use lifeleap::plain::{Cells, next_generation};
use lifeleap::{EngineKind, Pattern, Rect, Rule, Universe};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const PLANE_ENGINES: [EngineKind; 4] =
    [EngineKind::Sparse, EngineKind::HashLife, EngineKind::StreamLife, EngineKind::Auto];

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    }
}

pub fn on(engine: EngineKind, pattern: &Pattern) -> Universe {
    Universe::builder().engine(engine).build(pattern).unwrap()
}

pub fn named(name: &str) -> Pattern {
    lifeleap::catalog::get(name).unwrap()
}

/// What the plain definition makes of a pattern at generation 0.
pub fn plainly(start: &Pattern, generations: u32) -> Pattern {
    let (cells, rule): (Cells, _) = (start.cells().unwrap().into_iter().collect(), start.rule());
    let next = |cells, generation| next_generation(&cells, &rule, generation % 2 == 1);
    Pattern::from_cells((0..generations).fold(cells, next))
}

pub fn with_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Life, totalistic rules, and arbitrary tables. Half of the latter two have B0.
pub fn rules() -> impl Strategy<Value = Rule> {
    let totalistic = |bits: u32| {
        Rule::from_fn(|cells| bits >> (cells.count_ones() + u32::from(cells & 16)) & 1 == 1)
    };
    let table = |bits: Vec<bool>| Rule::from_fn(|cells| bits[usize::from(cells)]);
    prop_oneof![
        Just(Rule::LIFE),
        any::<u32>().prop_map(totalistic),
        vec(any::<bool>(), 512).prop_map(table)
    ]
}

#[derive(Clone, Debug)]
pub enum Action {
    Advance(u32),
    Set((i64, i64), bool),
    /// Takes the pattern out and loads it again.
    Reload,
}

pub fn scripts(longest_step: u32) -> impl Strategy<Value = Vec<Action>> {
    let action = prop_oneof![
        4 => (0..=longest_step).prop_map(Action::Advance),
        2 => ((-40..40i64, -40..40i64), any::<bool>()).prop_map(|(at, alive)| Action::Set(at, alive)),
        1 => Just(Action::Reload),
    ];
    vec(action, 1..7)
}

/// Plays `script` on the plain definition and on all `universes`, which hold `start`, and compares
/// all that they can be asked after each action. `place` moves an edit to where it may be made.
pub fn play(
    start: &Pattern,
    universes: &mut [Universe],
    script: &[Action],
    place: impl Fn((i64, i64)) -> (i64, i64),
) {
    let rule = start.rule();
    let mut cells: Cells = start.cells().unwrap().into_iter().collect();
    let mut generation = u32::try_from(start.generation()).unwrap();
    for action in script {
        match *action {
            Action::Advance(generations) => {
                for _ in 0..generations {
                    cells = next_generation(&cells, &rule, generation % 2 == 1);
                    generation += 1;
                }
            }
            Action::Set(at, true) => drop(cells.insert(place(at))),
            Action::Set(at, false) => drop(cells.remove(&place(at))),
            Action::Reload => {}
        }
        let expected = Pattern::from_cells(cells.iter().copied());
        for universe in &mut *universes {
            match *action {
                Action::Advance(generations) => universe.advance(generations).unwrap(),
                Action::Set(at, alive) => {
                    universe.set_cell(place(at).0, place(at).1, alive).unwrap()
                }
                Action::Reload => universe.load(&universe.pattern()).unwrap(),
            }
            assert_eq!(universe.pattern(), expected, "{universe:?} after {action:?}");
            assert_eq!(universe.generation(), generation.into());
            assert_eq!(universe.population(), cells.len().into());
            assert_eq!(universe.bounds(), expected.bounds());
            let rect = Rect::new(-7, -3, 20, 11);
            assert_eq!(universe.cells_in(&rect), expected.crop(&rect));
            for (x, y) in cells.iter().take(8).flat_map(|&(x, y)| [(x, y), (x + 1, y), (x, y - 1)])
            {
                assert_eq!(universe.cell(x, y), cells.contains(&(x, y)));
            }
        }
    }
}
