//! Exhaustive searches by rows, on one thread and on all. Their times do not depend on luck.

use criterion::{Criterion, criterion_group, criterion_main};
use lifeleap::{Finding, Mirror, ShipSearch};

const CASES: [(&str, &str, u32, Mirror); 5] = [
    ("life", "c/4", 9, Mirror::None),
    ("life", "c/5", 8, Mirror::Odd),
    ("life", "2c/7", 7, Mirror::Odd),
    ("life", "c/6", 7, Mirror::Even),
    ("highlife", "c/5", 7, Mirror::Even),
];

fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.sample_size(10);
    for (rule, speed, width, mirror) in CASES {
        let search =
            ShipSearch::new(speed.parse().unwrap(), width, mirror).rule(rule.parse().unwrap());
        for (threads, pool) in lifeleap_benches::pools() {
            group.bench_function(
                format!("{rule} {speed} {mirror} {width}, {threads}"),
                |bencher| {
                    bencher
                        .iter(|| assert_eq!(pool.install(|| search.run().unwrap()), Finding::None));
                },
            );
        }
    }
    group.finish();
}

criterion_group!(benches, search);
criterion_main!(benches);
