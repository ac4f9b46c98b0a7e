//! Larger than Life and HROT: every shape, weights, and B0.

use std::collections::BTreeSet;

use lifeleap_pattern::{Rule, plain};
use proptest::prelude::*;

use super::{rule, support};

/// Each shape at range 2, with `o` for a neighbour and `+` for the cell itself.
const PICTURES: [(char, &str); 14] = [
    ('M', "ooooo ooooo oo+oo ooooo ooooo"),
    ('N', "..o.. .ooo. oo+oo .ooo. ..o.."),
    ('C', ".ooo. ooooo oo+oo ooooo .ooo."),
    ('2', "..o.. .ooo. oo+oo .ooo. ..o.."),
    ('B', ".o.o. o.o.o .o+o. o.o.o .o.o."),
    ('D', "o.o.o .o.o. o.+.o .o.o. o.o.o"),
    ('+', "..o.. ..o.. oo+oo ..o.. ..o.."),
    ('X', "o...o .o.o. ..+.. .o.o. o...o"),
    ('*', "o.o.o .ooo. oo+oo .ooo. o.o.o"),
    ('#', ".o.o. ooooo .o+o. ooooo .o.o."),
    ('H', "ooo.. oooo. oo+oo .oooo ..ooo"),
    ('A', "o.o.. .oo.. oo+oo ..oo. ..o.o"),
    ('3', "..o.. ..o.. oo+.. ...o. ....o"),
    ('L', ".ooooooo. ooooooooo oooo+oooo .ooooooo. ..ooooo.."),
];

fn square(reach: i64) -> impl Iterator<Item = (i64, i64)> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)))
}

/// Where a lone live cell gives birth to the one at `at`, as seen from that.
fn neighbours(rule: &Rule, at: (i64, i64)) -> BTreeSet<(i64, i64)> {
    let is_seen = |&(dx, dy): &(i64, i64)| {
        rule.next_state(at, false, |x, y| u8::from((x, y) == (at.0 + dx, at.1 + dy))) == 1
    };
    square(i64::from(rule.range()) + 1).filter(is_seen).collect()
}

#[test]
fn each_shape_is_as_it_is_drawn() {
    for (letter, picture) in PICTURES {
        let rows = Vec::from_iter(picture.split(' '));
        let cells = (-2..).zip(&rows).flat_map(|(y, row)| {
            row.match_indices('o').map(move |(x, _)| (x as i64 - row.len() as i64 / 2, y))
        });
        let rule = rule(&format!("R2,C2,S,B1,N{letter}"));
        assert_eq!(neighbours(&rule, (3, -7)), cells.collect(), "{rule}");
    }
}

#[test]
fn each_shape_has_its_count_of_cells() {
    for r in 1..=5i64 {
        let within = |most| square(r).filter(|(x, y)| x * x + y * y <= most).count() as i64 - 1;
        for (letters, count) in [
            ("M", 4 * r * (r + 1)),
            ("NBD", 2 * r * (r + 1)),
            ("C", within(r * r + r)),
            ("2", within(r * r)),
            ("+X", 4 * r),
            ("*#", 8 * r),
            ("H", 3 * r * (r + 1)),
            ("A", 6 * r),
            ("3", 3 * r),
            ("L", 6 * r * (r + 1)),
        ] {
            for letter in letters.chars() {
                let spelled = |births| format!("R{r},C2,S,B{births},N{letter}");
                let found = neighbours(&rule(&spelled(1)), (0, 0)).len();
                assert_eq!(found as i64, count, "{}", spelled(1));
                let is_allowed = |births| spelled(births).parse::<Rule>().is_ok();
                assert!(is_allowed(count) && !is_allowed(count + 1), "{}", spelled(count));
            }
        }
    }
}

#[test]
fn triangles_point_up_and_down_in_turn() {
    let upright = neighbours(&rule("R2,C2,S,B1,NL"), (0, 0));
    let flipped = BTreeSet::from_iter(upright.iter().map(|&(x, y)| (x, -y)));
    for (board, at, expected) in [
        ("", (-1, 0), &flipped),
        ("", (-1, 5), &upright),
        (":T20,22", (-10, -11), &upright),
        (":T20,22", (0, 0), &flipped),
    ] {
        assert_eq!(&neighbours(&rule(&format!("R2,C2,S,B1,NL{board}")), at), expected);
    }
    let listed = rule("R1,C2,S,B1,N@40L");
    assert_eq!(
        [(0, 0), (1, 0)].map(|at| neighbours(&listed, at)),
        [[(0, -1)].into(), [(0, 1)].into()]
    );
}

#[test]
fn a_cell_that_is_reached_twice_round_a_torus_counts_twice() {
    let cells = plain::States::from([((0, 0), 1)]);
    let next = plain::next_states(&cells, &rule("R2,C2,S,B2,N+:T4,9"), false);
    assert_eq!(next, [((-2, 0), 1)].into());
}

/// The neighbourhoods that have weights.
#[derive(Clone, Debug)]
enum Shape {
    Moore,
    Gaussian,
    Bits(Vec<bool>),
    /// The weights of the cells, the digits for each, and any weights of the states.
    Weights(Vec<i64>, usize, Option<Vec<i64>>),
}

impl Shape {
    fn spelling(&self) -> String {
        match self {
            Self::Moore => "M".into(),
            Self::Gaussian => "G".into(),
            Self::Bits(bits) => {
                let digit =
                    |four: &[bool]| four.iter().fold(0, |all, &bit| 2 * all + u8::from(bit));
                bits.chunks(4).fold("@".into(), |text, four| format!("{text}{:x}", digit(four)))
            }
            Self::Weights(weights, digits, of_states) => {
                let sign = if *digits == 1 { 8 } else { 128 };
                let spelled =
                    |&it: &i64| format!("{:01$x}", if it < 0 { sign - it } else { it }, digits);
                let text = String::from_iter(weights.iter().map(spelled));
                let values = of_states
                    .iter()
                    .map(|all| all.iter().fold(",".into(), |text, it| format!("{text}{it:x}")));
                format!("W{text}{}", String::from_iter::<Vec<String>>(values.collect()))
            }
        }
    }

    /// The sum for the middle of `cells`, which are a square of this range, row by row.
    fn sum(&self, range: i64, counts_middle: bool, cells: &[u8]) -> i64 {
        let mut alive = Vec::from_iter(cells.iter().map(|&state| i64::from(state == 1)));
        let middle = if counts_middle { alive[cells.len() / 2] } else { 0 };
        match self {
            Self::Moore => alive.iter().sum::<i64>() - alive[cells.len() / 2] + middle,
            Self::Gaussian => {
                let weights =
                    square(range).map(|(x, y)| (range + 1 - x.abs()) * (range + 1 - y.abs()));
                weights.zip(alive).map(|(a, b)| a * b).sum::<i64>() + middle
            }
            Self::Bits(bits) => {
                alive.remove(cells.len() / 2);
                bits.iter().zip(alive).map(|(&a, b)| i64::from(a) * b).sum::<i64>() + middle
            }
            Self::Weights(weights, _, None) => weights.iter().zip(alive).map(|(a, b)| a * b).sum(),
            Self::Weights(weights, _, Some(values)) => {
                weights.iter().zip(cells).map(|(a, &state)| a * values[usize::from(state)]).sum()
            }
        }
    }
}

/// A range, a number of states, a shape, and the cells in range.
fn cases() -> impl Strategy<Value = (i64, u8, Shape, Vec<u8>)> {
    use prop::collection::vec;
    (1..4i64, 2..5u8).prop_flat_map(|(range, states)| {
        let count = square(range).count();
        let values = move || prop::option::of(vec(0..16i64, usize::from(states)));
        let shape = prop_oneof![
            Just(Shape::Moore),
            Just(Shape::Gaussian),
            vec(any::<bool>(), count - 1).prop_map(Shape::Bits),
            (vec(-3..8i64, count), values()).prop_map(|(it, values)| Shape::Weights(it, 1, values)),
            (vec(-99..128i64, count), values())
                .prop_map(|(it, values)| Shape::Weights(it, 2, values)),
        ];
        (Just(range), Just(states), shape, vec(0..states, count))
    })
}

proptest! {
    #![proptest_config(support::seeded(600))]

    #[test]
    fn a_cell_lives_at_just_its_sum((range, states, shape, cells) in cases(), middle in 0..2u8) {
        let (sum, state) = (shape.sum(range, middle == 1, &cells), cells[cells.len() / 2]);
        let state_at = |x: i64, y: i64| cells[((y + range) * (2 * range + 1) + x + range) as usize];
        // B0 has a test of its own.
        let in_space = shape.sum(range, middle == 1, &vec![0; cells.len()]);
        for wanted in [sum.abs(), (sum - 1).abs()].into_iter().filter(|&it| it != in_space) {
            let sums = format!("S{wanted}..{wanted},B{wanted}..{wanted}");
            let text = format!("R{range},C{states},M{middle},{sums},N{}", shape.spelling());
            let rule = match text.parse::<Rule>() {
                Err(error) if wanted > sum && error.to_string().contains("is over") => continue,
                outcome => outcome.unwrap(),
            };
            let expected = match state {
                0 | 1 if wanted == sum => 1,
                0 => 0,
                _ => (state + 1) % states,
            };
            prop_assert_eq!(rule.next_state((0, 0), false, state_at), expected, "{}", text);
            prop_assert_eq!(rule.to_string().parse(), Ok(rule));
        }
    }
}

proptest! {
    #![proptest_config(support::seeded(20))]

    /// On a torus B0 can be run as it is stated, with the background and all.
    #[test]
    fn with_b0_the_cells_are_those_that_differ_from_the_background(
        holes in prop::collection::btree_set((-4..4i64, -4..4i64), 1..30),
        (most_born, fewest, most) in (0..12usize, 8..20usize, 23..=25usize),
    ) {
        let rule = rule(&format!("R2,C0,M1,S{fewest}..{most},B0..{most_born},NM:T8,8"));
        let board = BTreeSet::from_iter(square(4).filter(|&(x, y)| x < 4 && y < 4));
        let mut stored = plain::States::from_iter(holes.iter().map(|&cell| (cell, 1)));
        let mut alive = if most == 25 { &board - &holes } else { holes };
        for odd in [false, true, false] {
            let wrap = |at: i64| (at + 4).rem_euclid(8) - 4;
            let lives = |&(x, y): &(i64, i64)| {
                let near = square(2).filter(|(i, j)| alive.contains(&(wrap(x + i), wrap(y + j))));
                if alive.contains(&(x, y)) { fewest..=most } else { 0..=most_born }.contains(&near.count())
            };
            alive = board.iter().copied().filter(lives).collect();
            stored = plain::next_states(&stored, &rule, odd);
            let expected = if most == 25 || !odd { &board - &alive } else { alive.clone() };
            prop_assert_eq!(BTreeSet::from_iter(stored.keys().copied()), expected);
        }
    }
}

#[test]
fn a_rule_spelled_with_range_one_raises_the_sides_of_its_board() {
    assert_eq!(rule("R1,C0,S2-3,B3:T0,20"), rule("B3/S23:T2,20"));
    assert_eq!(rule("R1,C3,M0,S2..3,B3..3,NM:P9,1"), rule("23/3/3:P9,2"));
    assert_eq!(rule("R1,C0,S2-3,B3:T30,20"), rule("B3/S23:T30,20"));
    assert_eq!(rule("B3/S23:T0,20").board().map(|it| it.width()), Some(0));
}
