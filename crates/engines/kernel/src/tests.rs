//! The kernel against the plain definition, on every instruction set that this processor has.

use lifeleap_pattern::Rule;
use lifeleap_pattern::plain::{Cells, next_generation};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::named::Named;
use super::{Band, Kernel, Logic, Trace, Window};
use crate::simd::InstructionSet;

/// Life, totalistic rules, and arbitrary tables. Half of the latter two have B0.
fn rules() -> impl Strategy<Value = Rule> {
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
            // Life treats the upper and the lower of two rows differently.
            for (cells, top) in (0..512u16).flat_map(|cells| [(cells, 0), (cells, 1)]) {
                let mut windows = [Window::default()];
                for y in 0..3 {
                    *windows[0].row_mut(top + y) = u64::from(cells >> (3 * y) & 7);
                }
                kernel.advance(&mut windows, 1, false);
                assert_eq!(windows[0].row(top + 1) & 2 != 0, rule.next(cells, false), "{spelling}");
            }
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
