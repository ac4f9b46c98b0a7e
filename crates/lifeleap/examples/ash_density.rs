//! How dense the ash of a random torus is. The published value is about 0.0287.

use lifeleap::{Result, Soup, Universe};

const SIDE: u32 = 512;
const SOUPS: u64 = 10;

/// Long enough for nearly every such torus to burn out.
const GENERATIONS: u32 = 30_000;

fn main() -> Result<()> {
    let torus = format!("B3/S23:T{SIDE},{SIDE}").parse()?;
    let mut densities = Vec::new();
    for seed in 0..SOUPS {
        let mut universe =
            Universe::new(&Soup::new(SIDE, SIDE).seed(seed).generate()?.fit_to(torus)?)?;
        universe.advance(GENERATIONS)?;
        let population = u32::try_from(universe.population()).expect("no more than the places");
        let density = f64::from(population) / f64::from(SIDE * SIDE);
        println!("seed {seed}: {density:.4}");
        densities.push(density);
    }
    let count = densities.len() as f64;
    let mean = densities.iter().sum::<f64>() / count;
    let variance = densities.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0);
    println!("mean:   {mean:.4} ± {:.4}", (variance / count).sqrt());
    Ok(())
}
