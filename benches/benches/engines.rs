//! Each engine on soups and on the Gosper gun, on one thread, from loading to the population.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use lifeleap::{BigUint, EngineKind, Pattern, Soup, Universe, catalog};

fn run(engine: EngineKind, pattern: &Pattern, generations: u64) -> BigUint {
    let mut universe = Universe::builder().engine(engine).build(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe.population()
}

/// A square soup around the origin.
fn soup(side: u32, rule: &str) -> Pattern {
    let cells = Soup::new(side, side).seed(1).generate().unwrap();
    cells.shift(-i64::from(side / 2), -i64::from(side / 2)).with_rule(rule.parse().unwrap())
}

fn plane(criterion: &mut Criterion) {
    let workloads = [
        ("soup-256", soup(256, "B3/S23"), 2000),
        ("soup-1024", soup(1024, "B3/S23"), 2000),
        ("soup-1024-day-and-night", soup(1024, "B3678/S34678"), 1000),
        ("soup-1024-tlife", soup(1024, "B3/S2-i34q"), 1000),
        ("gun-1e4", catalog::get("gosper-gun").unwrap(), 10_000),
    ];
    for (name, pattern, generations) in &workloads {
        let mut group = criterion.benchmark_group(*name);
        for engine in [EngineKind::Sparse, EngineKind::HashLife, EngineKind::Auto] {
            group.bench_function(engine.name(), |bencher| {
                bencher.iter(|| run(engine, pattern, *generations))
            });
        }
    }
    let gun = catalog::get("gosper-gun").unwrap();
    let mut group = criterion.benchmark_group("gun-1e9");
    for engine in [EngineKind::HashLife, EngineKind::Auto] {
        group.bench_function(engine.name(), |bencher| {
            bencher.iter(|| run(engine, &gun, 1_000_000_000))
        });
    }
}

/// In cells a second, to set beside the kernel's.
fn torus(criterion: &mut Criterion) {
    let (pattern, generations) = (soup(2048, "B3/S23:T2048,2048"), 1000);
    let mut group = criterion.benchmark_group("torus-2048");
    group.throughput(Throughput::Elements(2048 * 2048 * generations));
    group.bench_function("bounded", |bencher| {
        bencher.iter(|| run(EngineKind::Bounded, &pattern, generations))
    });
}

/// Placing, running and comparing two gliders, as a search does many times over.
fn collision(criterion: &mut Criterion) {
    let glider = catalog::get("glider").unwrap();
    let oncoming = glider.transform(lifeleap::Orientation::Rotate180);
    let mut universe = Universe::new(&glider).unwrap();
    criterion.bench_function("collision", |bencher| {
        bencher.iter(|| {
            universe.load(&(&glider | oncoming.shift(12, 13))).unwrap();
            universe.advance(200).unwrap();
            universe.pattern() == glider
        });
    });
}

fn one_thread() -> Criterion {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().ok();
    Criterion::default().sample_size(10)
}

criterion_group! {
    name = benches;
    config = one_thread();
    targets = plane, torus, collision
}
criterion_main!(benches);
