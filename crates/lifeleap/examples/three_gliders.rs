//! Searches collisions of three gliders for syntheses: those that leave one object and nothing else.

use std::collections::BTreeMap;

use lifeleap::{
    Control, Identifier, Orientation, Pattern, Result, advance, advance_all, catalog, objects,
    rewind,
};

/// A synthesis must be over after this many generations, and leave at most this many cells.
const GENERATIONS: u32 = 256;
const MOST_CELLS: u32 = 30;

fn main() -> Result<()> {
    let (control, glider) = (Control::new(), catalog::get("glider")?);
    let first = glider.shift(-8, -8);
    let seconds = approaching(&glider, Orientation::Rotate180, 2)?;
    let thirds = approaching(&glider, Orientation::Rotate90, 5)?;
    let pairs = seconds.iter().map(|second| &first | second);
    let collisions =
        Vec::from_iter(pairs.flat_map(|pair| thirds.iter().map(move |third| &pair | third)));

    // Running is cheap and proving is dear, so only small results are identified.
    let results = advance_all(&collisions, GENERATIONS, &control)?;
    let is_small =
        |(_, result): &(_, Pattern)| !result.is_empty() && result.population() <= MOST_CELLS.into();
    let (starts, results): (Vec<_>, Vec<_>) =
        collisions.iter().zip(results).filter(is_small).unzip();
    let identities = Identifier::new().max_generations(32).run_all(&results)?;

    let mut syntheses = BTreeMap::new();
    for (start, identity) in starts.into_iter().zip(&identities) {
        let (Some([object]), None) = (identity.objects(), identity.settles_at()) else { continue };
        let name = object.name().unwrap_or(object.apgcode());
        // The gliders must have been able to come from afar.
        if object.count() == 1
            && !syntheses.contains_key(name)
            && objects(start, &control)?.len() == 3
            && let Ok(earlier) = rewind(start, 8, &control)
        {
            syntheses.insert(name, earlier.at_origin().with_name("").with_comments([""; 0]));
        }
    }
    for (name, gliders) in &syntheses {
        println!("#N {name}\n{gliders}\n");
    }
    println!("{} objects from {} collisions", syntheses.len(), collisions.len());
    Ok(())
}

/// Gliders that near the origin with this `heading`, in every phase and within `reach` of one place.
fn approaching(glider: &Pattern, heading: Orientation, reach: i32) -> Result<Vec<Pattern>> {
    let mut all = Vec::new();
    for phase in 0..4 {
        let glider = advance(glider, phase)?.with_generation(0u8).shift(-8, -8).transform(heading);
        let shifts = (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy)));
        all.extend(shifts.map(|(dx, dy)| glider.shift(dx, dy)));
    }
    Ok(all)
}
