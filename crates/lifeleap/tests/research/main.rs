//! The research library, against published values and the plain definition.

mod building;
mod census;
mod identify;
mod objects;
#[cfg(feature = "sat")]
mod predecessor;
mod sources;
mod states;
mod statistics;

use lifeleap::{ObjectCount, Pattern, Soup};

fn named(name: &str) -> Pattern {
    lifeleap::catalog::get(name).unwrap()
}

/// The cells of an RLE body, under `rule` and on its board.
fn drawn(rle: &str, rule: &str) -> Pattern {
    rle.parse::<Pattern>().unwrap().fit_to(rule.parse().unwrap()).unwrap()
}

fn random(width: u32, height: u32, seed: u64, rule: &str) -> Pattern {
    let soup = Soup::new(width, height).seed(seed).generate().unwrap();
    soup.fit_to(rule.parse().unwrap()).unwrap()
}

fn counts(objects: &[ObjectCount]) -> Vec<(&str, u64)> {
    objects.iter().map(|object| (object.apgcode(), object.count())).collect()
}
