//! The growth law of the Gosper gun: measured near the start, and then put to the test far away.

use lifeleap::{BigUint, Result, Universe, advance, catalog, identify};

fn main() -> Result<()> {
    let gun = catalog::get("gosper-gun")?;
    let identity = identify(&gun)?;
    let (cells, period) = identity.growth().and_then(|it| it.rate()).expect("a gun has a rate");
    println!("{identity}\nIt gains {cells} cells in every {period} generations.\n");

    let mut universe = Universe::new(&gun)?;
    for exponent in [3, 6, 9, 12, 30, 50] {
        let generation = BigUint::from(10u8).pow(exponent);
        let (periods, phase) = (&generation / period, &generation % period);
        let predicted = advance(&gun, phase)?.population() + periods * cells;
        universe.advance(generation - universe.generation())?;
        assert_eq!(universe.population(), predicted);
        println!("10^{exponent:<2}  {predicted} cells, as predicted");
    }
    Ok(())
}
