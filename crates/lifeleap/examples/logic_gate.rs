//! An AND gate made of glider streams, with its truth table read from the run.
//!
//! An input is true if its gun is there. Where two streams cross, their gliders destroy each other:
//!
//! ```text
//!   A       B       clock
//!    ↘       ↘     ↙
//!     ↘       ↘   ↙         B stops the clock's stream, which goes on as NOT B.
//!      ↘        ×
//!       ↘     ↙             That stops A, which goes on as A AND B.
//!         ↘ ↙
//!          ×
//!            ↘  output
//! ```

use lifeleap::{Orientation, Pattern, Rect, Result, advance, catalog};

/// The guns' period, and the cells that a glider flies in two of them.
const PERIOD: u32 = 30;
const SPACING: i64 = 15;

fn main() -> Result<()> {
    let gun = catalog::get("gosper-gun")?;
    let b = gun.clone();
    // Moved by whole spacings, a stream meets the clock's in just the same way.
    let a = gun.shift(-4 * SPACING, 0);
    let clock = clock_for(&b)?;
    let detector = Rect::new(60, 100, 100, 140);

    println!("A B | A AND B");
    for inputs in [[false, false], [false, true], [true, false], [true, true]] {
        let guns = [&a, &b].into_iter().zip(inputs).filter(|&(_, is_on)| is_on);
        let gate = guns.fold(clock.clone(), |gate, (gun, _)| gate | gun);
        let output = !advance(&gate, 100 * PERIOD)?.crop(&detector).is_empty();
        println!("{} {} | {}", u8::from(inputs[0]), u8::from(inputs[1]), u8::from(output));
        assert_eq!(output, inputs[0] && inputs[1]);
    }
    Ok(())
}

/// A mirrored gun, placed so that its stream and that of `gun` cancel and leave nothing.
fn clock_for(gun: &Pattern) -> Result<Pattern> {
    let mirrored = gun.transform(Orientation::FlipX);
    for (x, y) in (100..115).flat_map(|x| (-4..=4).map(move |y| (x, y))) {
        let clock = mirrored.shift(x, y);
        let later = advance(&(gun | &clock), 20 * PERIOD)?;
        if advance(&later, PERIOD)? == later {
            return Ok(clock);
        }
    }
    unreachable!("a third of all glider collisions leave nothing")
}
