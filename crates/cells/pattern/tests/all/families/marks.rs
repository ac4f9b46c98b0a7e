//! The families that build on a two-state rule: History, Super, Investigator and Generations.

use std::collections::BTreeSet;

use lifeleap_pattern::plain;
use proptest::prelude::*;

use super::{Nine, next, rule, support};

/// A base rule's spelling, the places of its neighbours, and its counts for birth and survival.
#[derive(Clone, Copy, Debug)]
struct Base(&'static str, &'static [usize], &'static [usize], &'static [usize]);

const MOORE: &[usize] = &[0, 1, 2, 3, 5, 6, 7, 8];

const BASES: &[Base] = &[
    Base("Life", MOORE, &[3], &[2, 3]),
    Base("B12/S014", MOORE, &[1, 2], &[0, 1, 4]),
    Base("B12/S13V", &[1, 3, 5, 7], &[1, 2], &[1, 3]),
    Base("B2/S34H", &[0, 1, 3, 5, 7, 8], &[2], &[3, 4]),
    // The cells are holes in a live plane: count n becomes 8 − n, and life becomes death.
    Base("B0123478/S01234678", MOORE, &[3], &[2, 3]),
];

impl Base {
    fn near(self, cells: Nine) -> Vec<u8> {
        self.1.iter().map(|&place| cells[place]).collect()
    }

    fn lives(self, is_alive: bool, count: usize) -> bool {
        let Self(_, _, births, survivals) = self;
        if is_alive { survivals } else { births }.contains(&count)
    }
}

fn next_in_super(base: Base, cells: Nine) -> u8 {
    let (state, near) = (cells[4], base.near(cells));
    let odd = Vec::from_iter(near.iter().copied().filter(|it| it % 2 == 1));
    let (is_alive, beside) = (state % 2 == 1, |state| near.contains(&state));
    let by_table = |table: &[(u8, u8)]| table.iter().find(|it| it.0 == state).map(|it| it.1);
    let deaths = [(1, 2), (3, 4), (5, 4), (9, 10), (11, 12)];
    if beside(6) && (is_alive || state == 8 || state >= 13) {
        return by_table(&deaths).unwrap_or(0);
    }
    match (is_alive, base.lives(is_alive, odd.len())) {
        (true, true) => state,
        (true, false) => by_table(&deaths).or(by_table(&[(7, 8)])).unwrap_or(0),
        (false, true) => {
            by_table(&[(4, 3), (6, 6), (8, 7)]).unwrap_or_else(|| {
                match Vec::from_iter(BTreeSet::from_iter(odd))[..] {
                    [k @ (9..)] | [3, k @ (13..)] | [7, k @ (9 | 11)] => k,
                    ref all if all.iter().all(|&it| it == 7 || it >= 13) => 13,
                    _ => 1,
                }
            })
        }
        (false, false) => match state {
            14 => 0,
            16 if !odd.is_empty() || beside(14) => 14,
            24 if !odd.is_empty() || beside(14) || beside(18) => 18,
            18 if beside(22) => 22,
            20 if beside(18) => 18,
            22 if beside(20) => 20,
            _ => state,
        },
    }
}

fn next_in_investigator(base: Base, cells: Nine) -> u8 {
    let (state, near) = (cells[4], base.near(cells));
    let count = |states: &[u8]| near.iter().filter(|it| states.contains(it)).count();
    if state >= 2 {
        let pair =
            [[6, 7], [10, 11], [12, 13], [19, 20]].into_iter().find(|it| it.contains(&state));
        pair.map_or(state, |[a, b]| a + b - state)
    } else if state == 1 && count(&[2, 3, 6, 7, 14, 16]) > 0 {
        0
    } else if state == 0 && count(&[8, 9, 12, 13, 14]) > 0 {
        1
    } else if state == 0 && count(&[15, 16]) > 0 && count(&[1]) == 0 {
        0
    } else {
        let choosy = if state == 0 { count(&[17, 19]) } else { count(&[18, 20]) };
        base.lives(state == 1, count(&[1, 2, 4, 6, 8, 10, 12, 15, 16]) + choosy).into()
    }
}

/// Every centre among neighbours that are 0 or in one of any two states, in a few proportions.
fn neighbourhoods(states: u8) -> impl Iterator<Item = Nine> {
    let triples = (0..states)
        .flat_map(move |a| (0..=a).flat_map(move |b| (0..states).map(move |c| (a, b, c))));
    triples.flat_map(|(a, b, c)| {
        [
            [0, a, 0, 0, c, 0, 0, b, 0],
            [b, a, 0, a, c, 0, 0, 0, 0],
            [0, 0, a, b, c, b, 0, 0, 0],
            [a, b, 0, b, c, a, b, 1, 3],
        ]
    })
}

#[test]
fn marks_follow_their_tables() {
    for &base in BASES {
        for (suffix, states, definition) in [
            ("History", 7, next_in_super as fn(Base, Nine) -> u8),
            ("Super", 26, next_in_super),
            ("Investigator", 21, next_in_investigator),
        ] {
            let rule = rule(&format!("{}{suffix}", base.0));
            assert_eq!((rule.states(), rule.colours().len()), (states.into(), states.into()));
            for cells in neighbourhoods(states) {
                assert_eq!(next(&rule, cells), definition(base, cells), "{rule} {cells:?}");
            }
        }
    }
}

#[test]
fn a_wolfram_rule_draws_its_rows_downwards() {
    let start = plain::States::from([((0, 0), 1)]);
    let cells = (0..3).fold(start, |cells, _| plain::next_states(&cells, &rule("W30"), false));
    let drawn = lifeleap_pattern::Pattern::from_cells(cells.into_keys()).at_origin();
    assert_eq!(drawn, "3bo$2b3o$b2o2bo$2ob4o!".parse().unwrap());
}

proptest! {
    #![proptest_config(support::seeded(2000))]

    #[test]
    fn marks_follow_their_tables_among_any_states(
        base in prop::sample::select(BASES),
        cells in prop::array::uniform9(prop_oneof![0..2u8, 0..26u8]),
    ) {
        let in_super = next(&rule(&format!("{}Super", base.0)), cells);
        prop_assert_eq!(in_super, next_in_super(base, cells));
        let cells = cells.map(|state| state % 21);
        let in_investigator = next(&rule(&format!("{}Investigator", base.0)), cells);
        prop_assert_eq!(in_investigator, next_in_investigator(base, cells));
    }

    #[test]
    fn in_generations_a_cell_that_dies_ages(
        base in prop::sample::select(&BASES[1..4]),
        states in prop_oneof![3..=256u16, Just(256)],
        cells in prop::array::uniform9(prop_oneof![0..3u16, 250..256u16]),
    ) {
        let cells = cells.map(|state| state.min(states - 1) as u8);
        let count = base.near(cells).into_iter().filter(|&it| it == 1).count();
        let expected = match cells[4] {
            0 => base.lives(false, count).into(),
            1 if base.lives(true, count) => 1,
            state => (u16::from(state) + 1) % states,
        };
        prop_assert_eq!(u16::from(next(&rule(&format!("g{states}{}", base.0)), cells)), expected);
    }

    #[test]
    fn wireworld_carries_heads_along_wire(cells in prop::array::uniform9(0..4u8)) {
        let heads = cells.iter().filter(|&&it| it == 1).count();
        let expected = [0, 2, 3, if heads == 1 || heads == 2 { 1 } else { 3 }][usize::from(cells[4])];
        prop_assert_eq!(next(&rule("WireWorld"), cells), expected);
    }
}
