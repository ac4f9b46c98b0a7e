//! Soups a second, on one thread and on all, from the seed to the finished census.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const SOUPS: u64 = 5000;

fn census(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("census");
    group.throughput(Throughput::Elements(SOUPS)).sample_size(10);
    // To rayon, no threads means one for each core.
    for (name, threads) in [("one thread", 1), ("all threads", 0)] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        group.bench_function(name, |bencher| {
            bencher.iter(|| pool.install(|| lifeleap::census("k_test", SOUPS).unwrap()));
        });
    }
    group.finish();
}

criterion_group!(benches, census);
criterion_main!(benches);
