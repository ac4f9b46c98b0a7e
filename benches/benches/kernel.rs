//! The kernel's cells a second, on every instruction set and for each kind of rule.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use lifeleap_kernel::simd::InstructionSet;
use lifeleap_kernel::{Kernel, Window};

const WINDOWS: usize = 8;
const GENERATIONS: u32 = 16;

fn kernel(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("kernel");
    group.throughput(Throughput::Elements(64 * 64 * WINDOWS as u64 * u64::from(GENERATIONS)));
    for (name, rule) in [
        ("life", "B3/S23"),
        ("day-and-night", "B3678/S34678"),
        ("diamoeba", "B35678/S5678"),
        ("hexagonal", "B2/S34H"),
        ("von-neumann", "B2/S013V"),
        ("tlife", "B3/S2-i34q"),
        ("many-letters", "B2ci3-kq4t/S1e2-a3ijnr4cw5y"),
    ] {
        for set in InstructionSet::available() {
            let kernel = Kernel::new(rule.parse().unwrap()).on(set);
            // The kernel has no branch on the cells, so any will do.
            let mut windows = [Window([[0x0123_4567_89AB_CDEF; 8]; 8]); WINDOWS];
            group.bench_function(format!("{name}/{}", set.name()), |bencher| {
                bencher.iter(|| kernel.advance(black_box(&mut windows), GENERATIONS, false));
            });
        }
    }
}

criterion_group!(benches, kernel);
criterion_main!(benches);
