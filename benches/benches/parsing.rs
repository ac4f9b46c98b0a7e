//! Reading and writing files, in bytes of text a second, and the cost of a built-in pattern.

use std::hint::black_box;
use std::io;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use lifeleap::{Format, Reader, Soup, catalog};

fn files(criterion: &mut Criterion) {
    let soup = Soup::new(2048, 2048).generate().unwrap();
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
        let mut text = Vec::new();
        soup.write(&mut text, format).unwrap();
        let mut group = criterion.benchmark_group(format!("parsing/{format}"));
        group.sample_size(20).throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function("read", |it| {
            it.iter(|| Reader::new().read(&text[..], "soup").unwrap())
        });
        group.bench_function("write", |it| it.iter(|| soup.write(io::sink(), format).unwrap()));
        group.finish();
    }
}

fn built_in(criterion: &mut Criterion) {
    let gun = || catalog::get(black_box("gosper-gun")).unwrap();
    criterion.bench_function("parsing/gosper-gun", |it| it.iter(gun));
}

criterion_group!(benches, files, built_in);
criterion_main!(benches);
