//! Rules of many states and of long range, on every engine and board that runs them.

use lifeleap::{
    BigInt, Board, EngineKind, ErrorKind, Pattern, Rect, Rule, Soup, Topology, Universe,
    step_matrix,
};
use lifeleap_engine::Engine;
use lifeleap_hashlife::HashLife;
use lifeleap_sparse::Sparse;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::common::*;

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Two-state rules without B0, in every notation that can take a suffix.
fn bases() -> impl Strategy<Value = String> {
    prop_oneof![
        Just("B3/S23".to_owned()),
        "B2?34?5?6?7?8?/S0?1?2?3?4?5?6?7?8?",
        "B2(-a|ce|ik)3(-j)?/S1(e)?2(-n)?3(aqr)?",
        "B23?4?6?/S1?2?3?4?H",
        "B1?23?4?/S0?1?2?3?4?V",
    ]
}

/// A table of random lines, whose entries are states or sets of them.
fn tables() -> impl Strategy<Value = String> {
    let shapes = [
        ("Moore", 8, "rotate4"),
        ("vonNeumann", 4, "none"),
        ("hexagonal", 6, "permute"),
        ("oneDimensional", 2, "reflect"),
    ];
    let lines = vec((vec(0..24u16, 9), 0..256u16), 1..12);
    (select(&[2, 3, 5, 17, 40u16][..]), select(shapes.to_vec()), lines).prop_map(|(states, shape, lines)| {
        let (neighbourhood, neighbours, symmetries) = shape;
        let all = Vec::from_iter((0..states).map(|state| state.to_string())).join(",");
        let mut text = format!("@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetries}\n");
        text += &format!("var live={{{}}}\n", &all[2..]);
        (0..9).for_each(|i| text += &format!("var any{i}={{{all}}}\n"));
        for (entries, next) in lines {
            let entry = |i: usize| match entries[i] {
                _ if i == 1 => "live".to_owned(),
                state @ ..6 => (state % states).to_string(),
                _ => format!("any{i}"),
            };
            text += &format!("{},{}\n", Vec::from_iter((0..=neighbours).map(entry)).join(","), next % states);
        }
        text
    })
}

fn short_range_rules() -> impl Strategy<Value = Rule> {
    let generations =
        (bases(), select(&[3, 4, 5, 6, 9, 10, 33, 129, 256][..])).prop_map(|(base, states)| {
            let (counts, shape) = base.split_at(base.trim_end_matches(['H', 'V']).len());
            format!("{counts}/{states}{shape}")
        });
    let base = prop_oneof![4 => bases(), 1 => Just("B0123478/S01234678".to_owned())];
    let marked = (base, select(&["History", "Super", "Investigator"][..]))
        .prop_map(|(base, marks)| base + marks);
    prop_oneof![1 => generations, 2 => marked, 1 => tables()].prop_map(|text| rule(&text))
}

/// Every shape, listed cells and weights, with sums that fit a byte and sums that need two or four.
fn long_range_rules() -> impl Strategy<Value = Rule> {
    let shape = (1..5u32, vec(0..256u32, 81), 0..19usize, select(&["", "", "L"][..]));
    let sums = || vec((0..40u32, 0..25u32), 0..3);
    (shape, select(&[2, 2, 3, 7, 256u32][..]), sums(), sums()).prop_filter_map(
        "a sum is out of reach",
        |(shape, states, birth, survival)| {
            let (range, digits, kind, grid) = shape;
            let cells = (2 * range as usize + 1).pow(2);
            let hex = |count: usize| {
                String::from_iter(
                    digits.iter().cycle().take(count).map(|it| format!("{:x}", it % 16)),
                )
            };
            let (shape, scale) = match kind {
                15 => (format!("@{}{grid}", hex(cells / 4)), cells / 2),
                16 => (format!("W{}{grid}", hex(cells)), cells),
                17 => (format!("W{}{grid}", hex(2 * cells)), 16 * cells),
                18 => (format!("W{},{}", hex(2 * cells), hex(states as usize)), 100 * cells),
                _ => (
                    "MNC2BD+X*#HA3LG"[kind..][..1].to_owned(),
                    if kind == 14 { cells * cells / 16 } else { cells },
                ),
            };
            let listed = |sums: Vec<(u32, u32)>| {
                let at = |percent: u32| percent as usize * scale / 100;
                Vec::from_iter(
                    sums.into_iter().map(|(low, more)| format!("{}-{}", at(low), at(low + more))),
                )
                .join(",")
            };
            format!("R{range},C{states},S{},B{},N{shape}", listed(survival), listed(birth))
                .parse()
                .ok()
        },
    )
}

/// Clumps of cells across the seams of tiles and leaves. Most cells have the lowest states.
fn clumps() -> impl Strategy<Value = Vec<((i64, i64), u8)>> {
    let state = prop_oneof![3 => Just(1), 1 => 1..7u8, 1 => any::<u8>()];
    let clump = (-36..36i64, -36..36i64, vec((0..9i64, 0..9i64, state), 0..70));
    vec(clump, 1..3).prop_map(|clumps| {
        let cells = |(left, top, cells): (i64, i64, Vec<_>)| {
            cells.into_iter().map(move |(x, y, state): (i64, i64, u8)| ((left + x, top + y), state))
        };
        clumps.into_iter().flat_map(cells).collect()
    })
}

/// Where a cell goes so as to lie on the rule's board, around its corners.
fn placer(rule: Rule) -> impl Fn((i64, i64)) -> (i64, i64) {
    let on = rule.board().map(|board| board.rect(&Rect::new(-20, -20, 20, 20)).to_i64().unwrap());
    move |(x, y)| match on {
        Some([left, top, right, bottom]) => (
            left + (x / 4 + x % 9).rem_euclid(right - left + 1),
            top + (y / 4 + y % 9).rem_euclid(bottom - top + 1),
        ),
        None => (x, y),
    }
}

fn drawn(cells: Vec<((i64, i64), u8)>, rule: Rule) -> Pattern {
    let within_rule =
        |(at, state): (_, u8)| (placer(rule)(at), (u16::from(state) % rule.states()) as u8);
    with_states(cells.into_iter().map(within_rule)).with_rule(rule)
}

fn play_on(engines: &[EngineKind], start: &Pattern, script: &[Action]) {
    let mut universes = Vec::from_iter(engines.iter().map(|&engine| on(engine, start)));
    play(start, &mut universes, script, placer(start.rule()));
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn many_states_follow_the_definition(cells in clumps(), rule in short_range_rules(), script in scripts(19)) {
        play_on(&PLANE_ENGINES, &drawn(cells, rule), &script);
    }

    #[test]
    fn many_states_follow_the_definition_on_boards(
        board in boards(prop_oneof![1..12u32, 1..110u32, 9000..9100u32]),
        cells in clumps(), rule in short_range_rules(), script in scripts(11),
    ) {
        play_on(&[EngineKind::Auto], &drawn(cells, rule.with_board(board)), &script);
    }

    #[test]
    fn long_ranges_follow_the_definition(
        cells in clumps(), rule in long_range_rules(), generation in 0..2u8, script in scripts(2),
    ) {
        play_on(&[EngineKind::Auto, EngineKind::Sparse], &drawn(cells, rule).with_generation(generation), &script);
    }

    #[test]
    fn long_ranges_follow_the_definition_on_boards(
        topology in select(&[Topology::Plane, Topology::Torus][..]),
        sides in vec(prop_oneof![1..20u32, 120..140u32], 2),
        cells in clumps(), rule in long_range_rules(), script in scripts(2),
    ) {
        let board = Board::new(topology, sides[0], sides[1]).unwrap();
        play_on(&[EngineKind::Bounded], &drawn(cells, rule.with_board(board)), &script);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn engines_agree_on_states_over_long_steps_on_threads_and_under_a_small_cap(
        cells in clumps(), rule in short_range_rules(), steps in vec(0..90u32, 1..3),
    ) {
        let start = drawn(cells, rule);
        let (mut sparse, mut hashlife) = (Sparse::new(), HashLife::new());
        hashlife.set_max_memory(3 << 20);
        for engine in [&mut sparse as &mut dyn Engine, &mut hashlife] {
            engine.load(&start).unwrap();
            with_threads(3, || steps.iter().for_each(|&step| engine.advance(&step.into()).unwrap()));
            prop_assert_eq!(engine.fingerprint(), engine.pattern().tree().fingerprint());
        }
        prop_assert_eq!(sparse.pattern(), hashlife.pattern());
    }
}

#[test]
fn wide_squares_diamonds_and_hexagons_follow_the_definition() {
    for text in [
        "R12,C3,S20-90,B30-45",
        "R18,C2,S10-80,B25-40,NN",
        "R14,C2,S10-80,B25-40,NH",
        "R9,C2,S900-3000,B1000-2000,NG",
    ] {
        let start = Soup::new(12, 12).seed(1).generate().unwrap().with_rule(rule(text));
        play_on(&[EngineKind::Sparse], &start, &[Action::Advance(1)]);
    }
}

#[test]
fn threads_share_a_long_range_board() {
    let start = Soup::new(300, 300)
        .seed(1)
        .generate()
        .unwrap()
        .fit_to(rule("R5,C0,M1,S34..58,B34..45,NM:T300,300"))
        .unwrap();
    let [alone, shared] =
        [1, 3].map(|threads| with_threads(threads, || lifeleap::advance(&start, 20).unwrap()));
    assert!(alone == shared && !alone.is_empty());
}

#[test]
fn one_universe_goes_from_family_to_family() {
    let soup = Soup::new(14, 14).seed(3).generate().unwrap();
    let texts = [
        "/2/3",
        "B3/S23",
        "WireWorld",
        "LifeHistory",
        "345/2/40",
        "LifeSuper",
        "R2,C3,S4-9,B6-8",
        "B36/S23",
    ];
    for engine in PLANE_ENGINES {
        let mut universe = on(engine, &soup);
        for start in texts.map(|text| soup.with_rule(rule(text))) {
            match universe.load(&start) {
                Ok(()) => {
                    play(&start, std::slice::from_mut(&mut universe), &[Action::Advance(6)], |at| {
                        at
                    })
                }
                Err(error) => {
                    assert!(matches!(engine, EngineKind::HashLife | EngineKind::StreamLife));
                    assert!(error.to_string().contains("Larger than Life"), "{error}");
                }
            }
        }
    }
}

#[test]
fn a_state_that_the_rule_lacks_is_refused() {
    for text in ["B3/S23", "/2/3", "/2/3:T9,9", "WireWorld", "R2,C3,S4-9,B6-8"] {
        let start = named("block").with_rule(rule(text));
        for &engine in EngineKind::ALL {
            let Ok(mut universe) = Universe::builder().engine(engine).build(&start) else {
                continue;
            };
            assert_eq!(universe.set_state(0, 0, 4).unwrap_err().kind(), ErrorKind::Invalid);
            assert_eq!(
                universe.load(&start.with_state(0, 0, 4)).unwrap_err().kind(),
                ErrorKind::Invalid
            );
            assert_eq!(universe.pattern(), start);
        }
    }
    let error = step_matrix(&mut [[0, 1]], rule("/2/3")).unwrap_err();
    assert!(error.to_string().contains("/2/3 is a Generations rule"), "{error}");
}

#[test]
fn periods_are_skipped_with_their_states() {
    let far = BigInt::from(10).pow(30);
    // Two cells and their wake fly at the speed of light in Brian's Brain.
    let ship = with_states([((0, 0), 2), ((0, 1), 2), ((1, 0), 1), ((1, 1), 1)]);
    assert_eq!(
        lifeleap::advance(&ship.with_rule(rule("/2/3")), far.clone()).unwrap(),
        ship.shift(far.clone(), 0)
    );
    // A glider, in a rule of range 2 whose outer ring weighs nothing.
    let glider = named("glider").with_rule(rule("R2,C2,S2-3,B3,NW0000001110010100111000000"));
    assert_eq!(
        lifeleap::advance(&glider, 4 * &far).unwrap(),
        lifeleap::advance(&named("glider"), 4 * &far).unwrap()
    );
}

#[test]
fn a_long_range_run_keeps_to_its_cap_and_to_a_real_generation() {
    let start = named("block").with_rule(rule("R3,C2,S1-48,B1-48"));
    let mut universe = Universe::builder().max_memory(1 << 20).build(&start).unwrap();
    assert_eq!(universe.advance(1000).unwrap_err().kind(), ErrorKind::OutOfMemory);
    assert!(universe.memory() <= 1 << 20);
    assert_eq!(universe.population(), (2u8 + 6u8 * universe.generation()).pow(2));
}
