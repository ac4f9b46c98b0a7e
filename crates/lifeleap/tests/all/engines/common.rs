//! Random rules and scripts, and the model that they are played on beside an engine.

use lifeleap::plain::{Cells, States, next_generation, next_states};
use lifeleap::{Axis, Board, EngineKind, Pattern, Rect, Rule, Topology, Universe};
use lifeleap_tree::BitPlanes;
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

pub fn with_states(cells: impl IntoIterator<Item = ((i64, i64), u8)>) -> Pattern {
    Pattern::default().with_tree(BitPlanes::from_states(States::from_iter(cells)))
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

pub fn boards(sides: impl Strategy<Value = u32> + Clone) -> impl Strategy<Value = Board> {
    let shape = (0..11, sides.clone(), sides, any::<bool>(), -5..6);
    shape.prop_map(|(shape, width, height, on_x, shift)| {
        let axis = if on_x { Axis::X } else { Axis::Y };
        let tube = if on_x { (0, height) } else { (width, 0) };
        let (topology, (width, height)) = match shape {
            0 => (Topology::Plane, (width, height)),
            1 => (Topology::Torus, (width, height)),
            2 | 3 => (Topology::ShiftedTorus(axis, shift), (width, height)),
            4 => (Topology::KleinBottle(axis), (width, height)),
            5 | 6 => (Topology::ShiftedKleinBottle(axis), (width, height)),
            7 => (Topology::CrossSurface, (width, height)),
            8 => (Topology::Sphere, (width, width)),
            9 => (Topology::Plane, tube),
            _ => (Topology::Torus, tube),
        };
        Board::new(topology, width, height).unwrap()
    })
}

#[derive(Clone, Debug)]
pub enum Action {
    Advance(u32),
    /// The state is taken modulo the number that the rule has.
    Set((i64, i64), u8),
    /// Takes the pattern out and loads it again.
    Reload,
}

pub fn scripts(longest_step: u32) -> impl Strategy<Value = Vec<Action>> {
    let action = prop_oneof![
        4 => (0..=longest_step).prop_map(Action::Advance),
        2 => ((-40..40i64, -40..40i64), any::<u8>()).prop_map(|(at, state)| Action::Set(at, state)),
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
    let within_rule = |state: u8| (u16::from(state) % rule.states()) as u8;
    let mut cells: States =
        start.cells().unwrap().into_iter().map(|(x, y)| ((x, y), start.state(x, y))).collect();
    let mut generation = u32::try_from(start.generation()).unwrap();
    for action in script {
        match *action {
            Action::Advance(generations) => {
                for _ in 0..generations {
                    cells = next_states(&cells, &rule, generation % 2 == 1);
                    generation += 1;
                }
            }
            Action::Set(at, state) if within_rule(state) == 0 => drop(cells.remove(&place(at))),
            Action::Set(at, state) => drop(cells.insert(place(at), within_rule(state))),
            Action::Reload => {}
        }
        let expected = with_states(cells.clone());
        for universe in &mut *universes {
            match *action {
                Action::Advance(generations) => universe.advance(generations).unwrap(),
                Action::Set(at, state) => match (place(at), within_rule(state)) {
                    ((x, y), state @ 2..) => universe.set_state(x, y, state).unwrap(),
                    ((x, y), state) => universe.set_cell(x, y, state == 1).unwrap(),
                },
                Action::Reload => universe.load(&universe.pattern()).unwrap(),
            }
            assert_eq!(universe.pattern(), expected, "{universe:?} after {action:?}");
            assert_eq!(universe.generation(), generation.into());
            assert_eq!(universe.population(), cells.len().into());
            assert_eq!(universe.bounds(), expected.bounds());
            let rect = Rect::new(-7, -3, 20, 11);
            assert_eq!(universe.cells_in(&rect), expected.crop(&rect));
            for (x, y) in cells.keys().take(8).flat_map(|&(x, y)| [(x, y), (x + 1, y), (x, y - 1)])
            {
                assert_eq!(universe.cell(x, y), cells.contains_key(&(x, y)));
                assert_eq!(universe.state(x, y), cells.get(&(x, y)).copied().unwrap_or(0));
            }
        }
    }
}
