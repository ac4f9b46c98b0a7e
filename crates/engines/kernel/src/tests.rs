//! The kernel against the plain definition, on every instruction set that this processor has.

use lifeleap_pattern::Rule;
use lifeleap_pattern::plain::{Cells, next_generation};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::named::Named;
use super::{Band, Kernel, Logic, Trace, Window};
use crate::simd::InstructionSet;

/// The same for all turns and flips of a neighbourhood.
fn least_image(cells: u16) -> u16 {
    let moved =
        |cells: u16, from: [u16; 9]| (0..9).map(|i| (cells >> from[i] & 1) << i).sum::<u16>();
    let turns = std::iter::successors(Some(cells), |&cells| {
        Some(moved(cells, [6, 3, 0, 7, 4, 1, 8, 5, 2]))
    });
    turns.take(4).map(|cells| cells.min(moved(cells, [2, 1, 0, 5, 4, 3, 8, 7, 6]))).min().unwrap()
}

/// Life, and rules of every kind that the kernel tells apart. Many have B0.
fn rules() -> impl Strategy<Value = Rule> {
    let neighbourhoods = || select(&[0b111_101_111u16, 0b110_101_011, 0b010_101_010]);
    let totalistic = |(neighbours, bits): (u16, u32)| {
        Rule::from_fn(|cells| {
            bits >> ((cells & neighbours).count_ones() + u32::from(cells & 16)) & 1 == 1
        })
    };
    let table = |(neighbours, bits): (u16, Vec<bool>)| {
        Rule::from_fn(|cells| bits[usize::from(cells & (neighbours | 16))])
    };
    let unlike_life = |differs: Vec<bool>| {
        Rule::from_fn(|cells| {
            Rule::LIFE.next(cells, false) ^ differs[usize::from(least_image(cells))]
        })
    };
    prop_oneof![
        1 => Just(Rule::LIFE),
        3 => (neighbourhoods(), any::<u32>()).prop_map(totalistic),
        2 => (neighbourhoods(), vec(any::<bool>(), 512)).prop_map(table),
        3 => select(&[0.02, 0.1, 0.5]).prop_flat_map(|share| vec(weighted(share), 512)).prop_map(unlike_life),
    ]
}

/// Tries all 512 neighbourhoods, in a row of every part of a window, in even and odd generations.
fn assert_right_everywhere(kernel: &Kernel, rule: Rule) {
    for (first, odd) in (0..512u16).step_by(16).flat_map(|first| [(first, false), (first, true)]) {
        // Life treats the upper and the lower of two rows differently, and the ends of a lane too.
        let tops = [0, 7, 14, 29, 32, 46, 61];
        let mut windows = [Window::default()];
        for (top, y) in tops.into_iter().flat_map(|top| [(top, 0), (top, 1), (top, 2)]) {
            let three =
                |i: u16| u64::from((first + i).reverse_bits() >> 7 >> (3 * y) & 7) << (4 * i);
            *windows[0].row_mut(top + y) = (0..16).map(three).sum();
        }
        kernel.advance(&mut windows, 1, odd);
        for (top, i) in tops.into_iter().flat_map(|top| (0..16).map(move |i| (top, i))) {
            let lives = windows[0].row(top + 1) >> (4 * i + 1) & 1 == 1;
            assert_eq!(lives, rule.next(first + i, odd), "{rule} on {}", kernel.set.name());
        }
    }
}

fn cells_where(
    xs: std::ops::Range<i64>,
    ys: std::ops::Range<i64>,
    alive: impl Fn(i64, i64) -> bool,
) -> Cells {
    ys.flat_map(|y| xs.clone().map(move |x| (x, y))).filter(|&(x, y)| alive(x, y)).collect()
}

#[test]
fn life_and_the_named_rules_have_their_own_gates_and_are_right_in_every_neighbourhood() {
    for spelling in Named::ALL.iter().map(|&(_, spelling)| spelling).chain(["B3/S23"]) {
        let rule: Rule = spelling.parse().unwrap();
        for set in InstructionSet::available() {
            let kernel = Kernel::new(rule).on(set);
            assert!(matches!(kernel.logic, Logic::Life | Logic::Named(_)));
            assert_right_everywhere(&kernel, rule);
        }
    }
}

#[test]
fn the_instruction_set_can_be_limited() {
    let name = |limit| InstructionSet::up_to(limit).map(InstructionSet::name);
    for set in InstructionSet::available() {
        assert_eq!(name(set.name()), Ok(set.name()));
    }
    assert_eq!(name("").ok(), InstructionSet::available().next().map(InstructionSet::name));
    assert!(name("avx").unwrap_err().contains("LIFELEAP_SIMD is \"avx\""));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_rule_is_right_in_every_neighbourhood(rule in rules()) {
        for set in InstructionSet::available() {
            assert_right_everywhere(&Kernel::new(rule).on(set), rule);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn windows_follow_the_definition(
        rule in rules(), window in any::<[[u64; 8]; 8]>(), generations in 0..=16u32, odd: bool,
    ) {
        let within = |window: Window, margin: i64| {
            cells_where(margin..64 - margin, margin..64 - margin, |x, y| window.row(y as usize) >> x & 1 == 1)
        };
        let expected = (0..generations).fold(within(Window(window), 0), |cells, generation| {
            next_generation(&cells, &rule, odd ^ (generation % 2 == 1))
        });
        let valid = i64::from(generations)..64 - i64::from(generations);
        let expected = cells_where(valid.clone(), valid.clone(), |x, y| expected.contains(&(x, y)));
        for set in InstructionSet::available() {
            let mut windows = [Window(window)];
            Kernel::new(rule).on(set).advance(&mut windows, generations, odd);
            prop_assert_eq!(&within(windows[0], valid.start), &expected, "{}", set.name());
        }
    }

    #[test]
    fn a_trace_is_what_has_changed_at_even_generations(
        rule in rules(), window in any::<[[u64; 8]; 8]>(), generations in 0..7u32,
    ) {
        for set in InstructionSet::available() {
            let kernel = Kernel::new(rule).on(set);
            let mut expected = Trace::default();
            for generation in (0..=generations).step_by(2) {
                let mut windows = [Window(window)];
                kernel.advance(&mut windows, generation, false);
                for y in 0..64 {
                    let Trace { first, middle, last } = &mut expected;
                    let rows = match y % 8 { 0 | 1 => first, 6 | 7 => last, _ => middle };
                    rows[y / 8] |= windows[0].row(y) ^ Window(window).row(y);
                }
            }
            let mut traces = [Trace::default()];
            kernel.advance_tracing(&mut [Window(window)], &mut traces, generations, false);
            prop_assert_eq!(traces, [expected]);
        }
    }

    #[test]
    fn rows_follow_the_definition(
        rule in rules(),
        width in prop_oneof![1..700i64, Just(64), Just(511), Just(512)],
        height in 1..20i64,
        noise in vec(any::<u64>(), 12 * 22),
        odd: bool,
    ) {
        let alive = |x: i64, y: i64| noise[((y + 1) * 12 + (x + 1) / 64) as usize] >> ((x + 1) % 64) & 1 == 1;
        let expected = next_generation(&cells_where(-1..width + 1, -1..height + 1, alive), &rule, odd);
        let expected = cells_where(0..width, 0..height, |x, y| expected.contains(&(x, y)));
        let words = (width as usize).div_ceil(64);
        let mut rows = vec![0; words * (height as usize + 2)];
        for (x, y) in cells_where(0..width, -1..height + 1, alive) {
            rows[(y + 1) as usize * words + x as usize / 64] |= 1 << (x % 64);
        }
        let (above, below) = (&rows[..words], &rows[rows.len() - words..]);
        let ends = |row: usize| [alive(-1, row as i64 - 1), alive(width, row as i64 - 1)];
        for set in InstructionSet::available() {
            let mut next = rows[words..rows.len() - words].to_vec();
            let band = Band { width: width as usize, cells: &mut next, above, below, ends: &ends };
            Kernel::new(rule).on(set).step_band(band, odd);
            let stored = |x: i64, y: i64| next[y as usize * words + x as usize / 64] >> (x % 64) & 1 == 1;
            prop_assert_eq!(&cells_where(0..64 * words as i64, 0..height, stored), &expected, "{}", set.name());
        }
    }
}
