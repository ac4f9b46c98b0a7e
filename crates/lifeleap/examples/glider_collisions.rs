//! Every way in which two gliders can collide, and what each leaves.

use std::collections::{BTreeMap, HashSet};

use lifeleap::{Orientation, Pattern, Result, Universe, advance, catalog, identify};

fn main() -> Result<()> {
    let first = catalog::get("glider")?;
    let mut universe = Universe::new(&first)?;
    let (mut seen, mut outcomes) = (HashSet::new(), BTreeMap::<String, u32>::new());

    // The first glider flies south-east. The second comes head on, or from its side.
    for (heading, y) in [(Orientation::Rotate180, 24), (Orientation::FlipX, 0)] {
        for phase in 0..4 {
            let second = advance(&first, phase)?.transform(heading).with_generation(0u8);
            let shifts = (-12..=12).flat_map(|dx| (-12..=12).map(move |dy| (24 + dx, y + dy)));
            for (x, y) in shifts {
                let contact = last_free_state(&first, &second.shift(x, y), &mut universe)?;
                // One collision has many names: reflect it, or start it earlier.
                let Some(contact) = contact.filter(|it| seen.insert(it.canonical())) else {
                    continue;
                };
                let identity = identify(&contact)?;
                let objects = identity.objects().unwrap_or_default().iter();
                let objects: Vec<_> = objects.map(ToString::to_string).collect();
                *outcomes.entry(objects.join(", ")).or_default() += 1;
            }
        }
    }

    let mut outcomes = Vec::from_iter(outcomes);
    outcomes.sort_by_key(|(objects, ways)| (std::cmp::Reverse(*ways), objects.len()));
    for (objects, ways) in outcomes {
        println!("{ways:>3}  {}", if objects.is_empty() { "nothing" } else { &objects });
    }
    println!("{:>3}  collisions in all", seen.len());
    assert_eq!(seen.len(), 71, "the well-known number of two-glider collisions");
    Ok(())
}

/// The two gliders just before they first affect each other, if they ever do.
fn last_free_state(a: &Pattern, b: &Pattern, universe: &mut Universe) -> Result<Option<Pattern>> {
    let mut states = [a.clone(), b.clone(), a | b];
    for _ in 0..120 {
        let before = states[2].clone();
        for state in &mut states {
            universe.load(state)?;
            universe.advance(1)?;
            *state = universe.pattern();
        }
        if &states[0] | &states[1] != states[2] {
            return Ok(Some(before));
        }
    }
    Ok(None)
}
