//! The kernel's 10^9 cells a second, on every instruction set and for each kind of rule.
//!
//! The cases take turns and the best turn of each counts, so that a slow second falls on them all.

use std::hint::black_box;
use std::time::{Duration, Instant};

use lifeleap_kernel::simd::InstructionSet;
use lifeleap_kernel::{Kernel, Window};

const RULES: [&str; 8] = [
    "B3/S23",
    "B36/S23",
    "B35678/S5678",
    "B2/S34H",
    "B2/S013V",
    "B3/S2-i34q",
    "B2o/S2m34H",
    "B2ci3-kq4t/S1e2-a3ijnr4cw5y",
];

const WINDOWS: usize = 8;
const GENERATIONS: u32 = 16;
const CALLS_PER_TURN: u32 = 10;
const DURATION: Duration = Duration::from_secs(20);

fn speed(kernel: &Kernel) -> f64 {
    // The kernel has no branch on the cells, so any will do.
    let mut windows = [Window([[0x0123_4567_89AB_CDEF; 8]; 8]); WINDOWS];
    let started = Instant::now();
    for _ in 0..CALLS_PER_TURN {
        kernel.advance(black_box(&mut windows), GENERATIONS, false);
    }
    let cells = (64 * 64 * WINDOWS) as f64 * f64::from(GENERATIONS * CALLS_PER_TURN);
    cells / started.elapsed().as_secs_f64() / 1e9
}

fn main() {
    let mut sets = Vec::from_iter(InstructionSet::available());
    sets.sort_by_key(|set| set.name() != "AVX2");
    let mut rows = RULES.map(|rule| {
        let on = |&set| (Kernel::new(rule.parse().unwrap()).on(set), 0.0);
        Vec::from_iter(sets.iter().map(on))
    });
    let started = Instant::now();
    while started.elapsed() < DURATION {
        for (kernel, best) in rows.iter_mut().flatten() {
            *best = speed(kernel).max(*best);
        }
    }
    println!("| Rule |{}", String::from_iter(sets.iter().map(|set| format!(" {} |", set.name()))));
    println!("|---|{}", "---:|".repeat(sets.len()));
    for (rule, row) in RULES.iter().zip(rows) {
        println!(
            "| {rule} |{}",
            String::from_iter(row.iter().map(|(_, best)| format!(" {best:.0} |")))
        );
    }
}
