//! A search for methuselahs: seven cells in a small box that take long to settle.

use std::collections::HashSet;

use lifeleap::{Identifier, Result, Soup};

const TRIES: u64 = 3000;

fn main() -> Result<()> {
    let identifier = Identifier::new().max_generations(100_000);
    let (mut tried, mut record) = (HashSet::new(), None);
    for seed in 0..TRIES {
        let pattern = Soup::new(7, 3).cells(7).seed(seed).generate()?;
        if !tried.insert(pattern.canonical()) {
            continue;
        }
        let identity = identifier.run(&pattern)?;
        if identity.settles_at() > record {
            record = identity.settles_at();
            println!("Seed {seed} {identity}\n{pattern}\n");
        }
    }
    println!("{} different patterns were tried.", tried.len());
    Ok(())
}
