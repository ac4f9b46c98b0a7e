//! Finite boards, packed and scattered.

use lifeleap::{
    Board, EngineKind, ErrorKind, Orientation, Pattern, Rect, Rule, Soup, Universe,
    count_neighbours, step_matrix,
};
use proptest::collection::vec;
use proptest::prelude::*;

use super::common::*;

/// Plays a script on cells that lie around the board's corners.
fn play_on(board: Board, rule: Rule, cells: Vec<(i64, i64)>, script: &[Action]) {
    let [left, top, right, bottom] = board.rect(&Rect::new(-20, -20, 20, 20)).to_i64().unwrap();
    let place = |(x, y): (i64, i64)| {
        (left + x.rem_euclid(right - left + 1), top + y.rem_euclid(bottom - top + 1))
    };
    let start = Pattern::from_cells(cells.into_iter().map(place)).with_rule(rule.with_board(board));
    play(&start, &mut [on(EngineKind::Auto, &start)], script, place);
}

fn on_board(pattern: &Pattern, rule: &str) -> Universe {
    Universe::new(&pattern.with_rule(rule.parse().unwrap())).unwrap()
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn small_boards_follow_the_definition(
        board in boards(prop_oneof![1..12u32, 1..70u32, Just(64)]),
        rule in rules(),
        cells in vec((-6..6i64, -6..6i64), 0..80),
        script in scripts(9),
    ) {
        play_on(board, rule, cells, &script);
    }

    #[test]
    fn huge_boards_follow_the_definition(
        board in boards(1_999_999_990..=Board::MAX_SIDE),
        rule in rules(),
        cells in vec((-4..4i64, -4..4i64), 0..40),
        script in scripts(5),
    ) {
        play_on(board, rule, cells, &script);
    }

    #[test]
    fn skipped_periods_follow_the_definition(
        board in boards(1..7u32).prop_filter("tubes may never repeat", |it| it.width() * it.height() > 0),
        rule in rules(),
        cells in vec((0..6i64, 0..6i64), 0..30),
        script in scripts(300),
    ) {
        play_on(board, rule, cells, &script);
    }

    #[test]
    fn ships_and_soups_cross_edges_and_seams_as_the_definition_says(
        board in boards(40..150u32),
        things in vec((0..3usize, 0..8usize, -12..12i64, -12..12i64), 1..5),
        script in scripts(60),
    ) {
        let things = things.into_iter().flat_map(|(thing, turn, x, y)| {
            let thing = named(["glider", "lwss", "r-pentomino"][thing]);
            thing.transform(Orientation::ALL[turn]).shift(x, y).cells().unwrap()
        });
        play_on(board, Rule::LIFE, things.collect(), &script);
    }

    #[test]
    fn a_matrix_steps_as_its_neighbour_counts_say(
        matrix in (1..80usize).prop_flat_map(|width| vec(vec(any::<bool>(), width), 1..12)),
    ) {
        let mut next = matrix.clone();
        step_matrix(&mut next, Rule::LIFE).unwrap();
        for (y, row) in next.iter().enumerate() {
            for (x, &alive) in row.iter().enumerate() {
                let neighbours = count_neighbours(&matrix, x, y);
                prop_assert_eq!(alive, neighbours == 3 || (neighbours == 2 && matrix[y][x]));
            }
        }
    }
}

#[test]
fn a_bad_matrix_is_refused_and_left_alone() {
    let mut ragged = vec![vec![1, 1], vec![1]];
    assert!(step_matrix(&mut ragged, Rule::LIFE).unwrap_err().to_string().contains("row 1"));
    let mut three_states = [[1, 1], [1, 2]];
    let error = step_matrix(&mut three_states, Rule::LIFE).unwrap_err();
    assert!(error.to_string().contains("row 1, column 1"));
    assert_eq!(three_states, [[1, 1], [1, 2]]);
    assert!(step_matrix(&mut [[0u8; 3]; 3], "B3/S23:T4,4".parse().unwrap()).is_err());
}

#[test]
fn a_glider_on_a_five_by_seven_torus_first_returns_at_140() {
    let glider = named("glider");
    let mut universe = on_board(&glider, "B3/S23:T5,7");
    let returns = (1..=280).filter(|_| {
        universe.advance(1).unwrap();
        universe.pattern() == glider
    });
    assert_eq!(returns.collect::<Vec<_>>(), [140, 280]);
}

#[test]
fn a_settled_torus_reaches_any_generation() {
    let soup = Soup::new(64, 64).seed(1).generate().unwrap().shift(-32, -32);
    let (mut far, mut near) = (on_board(&soup, "B3/S23:T64,64"), on_board(&soup, "B3/S23:T64,64"));
    far.advance(10u64.pow(18)).unwrap();
    // 3,840 is a multiple of the usual periods and of a glider's lap.
    near.advance(3840 * 5 + 10u64.pow(18) % 3840).unwrap();
    assert_eq!(far.pattern(), near.pattern());
    assert_eq!(far.generation(), 10u64.pow(18).into());
}

#[test]
fn a_glider_laps_a_huge_torus_in_little_memory() {
    let glider = named("glider");
    let mut universe = on_board(&glider, "B3/S23:T2000000000");
    universe.advance(10u64.pow(18) + 4).unwrap();
    assert_eq!(universe.pattern(), glider.shift(1, 1));
    assert!(universe.memory() < 64 << 20);
}

#[test]
fn a_glider_flies_down_a_tube() {
    let glider = named("glider");
    let mut universe = on_board(&glider, "B3/S23:T0,10");
    universe.advance(4000).unwrap();
    assert_eq!(universe.pattern(), glider.shift(1000, 0));
    universe.advance(10u64.pow(18)).unwrap();
    assert_eq!(universe.pattern(), glider.shift(1000 + 10u64.pow(18) / 4, 0));
}

#[test]
fn tiles_and_packed_bands_on_threads_equal_the_tiled_plane() {
    let (width, height, generations) = (1500, 1400, 20);
    let soup = Soup::new(width, height).seed(2).generate().unwrap().shift(-750, -700);
    let copies =
        (-1..=1).flat_map(|i| (-1..=1).map(move |j| (i * width as i64, j * height as i64)));
    let tiled = copies.fold(Pattern::default(), |all, (dx, dy)| all | soup.shift(dx, dy));
    let near = tiled.crop(&Rect::new(-780, -730, 780, 730));
    let expected =
        lifeleap::advance(&near, generations).unwrap().crop(&Rect::new(-750, -700, 749, 699));
    let torus = soup.with_rule("B3/S23:T1500,1400".parse().unwrap());
    // The board takes 260 KiB packed, and four times that on tiles.
    for (threads, bytes) in [(1, 600 << 10), (3, 600 << 10), (1, 1 << 30), (3, 1 << 30)] {
        let mut universe = Universe::builder().max_memory(bytes).build(&torus).unwrap();
        with_threads(threads, || universe.advance(generations).unwrap());
        assert_eq!(universe.pattern(), expected);
    }
}

#[test]
fn what_an_engine_cannot_run_is_refused() {
    let (glider, torus) = (named("glider"), "B3/S23:T8,8".parse().unwrap());
    let refusal = |engine, pattern: &Pattern| {
        Universe::builder().engine(engine).build(pattern).unwrap_err().kind()
    };
    assert_eq!(refusal(EngineKind::Sparse, &glider.with_rule(torus)), ErrorKind::Unsupported);
    assert_eq!(refusal(EngineKind::HashLife, &glider.with_rule(torus)), ErrorKind::Unsupported);
    assert_eq!(refusal(EngineKind::Bounded, &glider), ErrorKind::Unsupported);
    assert_eq!(refusal(EngineKind::Auto, &glider.shift(2, 0).with_rule(torus)), ErrorKind::Invalid);
    assert!(on_board(&glider, "B3/S23:T8,8").set_cell(4, 0, true).is_err());
}
