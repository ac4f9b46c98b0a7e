//! [`FramePlan`]: which generations an animation shows.

use lifeleap_engine::Control;
use lifeleap_pattern::{BigInt, BigUint, Pattern, Result};
use lifeleap_universe::Universe;
use num_integer::Integer;

use crate::{Identity, Kind};

/// A longer period is shown in this many frames, evenly spread over it.
const MAX_LOOP_FRAMES: u32 = 1000;

/// The frames of an animation, evenly spread over some generations.
///
/// ```
/// use lifeleap::{Control, FramePlan, Universe, catalog, identify};
///
/// let glider = catalog::get("glider")?;
/// let plan = FramePlan::looping(&identify(&glider)?, None).unwrap();
/// let frames = plan.run(&mut Universe::new(&glider)?, &Control::new())?;
/// assert_eq!((frames.len(), plan.motion()), (4, (1.into(), 1.into())));
/// # Ok::<(), lifeleap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FramePlan {
    frames: u32,
    generations: BigUint,
    motion: (BigInt, BigInt),
}

impl FramePlan {
    /// So many `frames`, with `step` generations from one to the next.
    pub fn new(frames: u32, step: impl Into<BigUint>) -> Self {
        Self { frames, generations: step.into() * frames, motion: Default::default() }
    }

    /// A loop with no seam, if `identity` is that of a still life, an oscillator or a spaceship.
    ///
    /// It has at most 1,000 frames. There is none if a chosen `step` is 0, or would need more.
    pub fn looping(identity: &Identity, step: Option<&BigUint>) -> Option<Self> {
        let repeats =
            matches!(identity.kind(), Kind::StillLife | Kind::Oscillator | Kind::Spaceship);
        let period = identity.period().filter(|_| repeats && step != Some(&BigUint::ZERO))?;
        let (is_chosen, step) = (step.is_some(), step.cloned().unwrap_or(1u8.into()));
        // A step that does not divide the period closes the loop only after several.
        let generations = step.lcm(&period.into());
        let frames = u32::try_from(&generations / step).unwrap_or(u32::MAX);
        let periods = BigInt::from(&generations / period);
        let (dx, dy) = identity.displacement().unwrap_or_default();
        (frames <= MAX_LOOP_FRAMES || !is_chosen).then(|| Self {
            frames: frames.min(MAX_LOOP_FRAMES),
            generations,
            motion: (&periods * dx, &periods * dy),
        })
    }

    /// The generations from the first frame until the animation starts again.
    pub fn generations(&self) -> BigUint {
        self.generations.clone()
    }

    /// How far a spaceship moves in that time, for a picture to follow it.
    pub fn motion(&self) -> (BigInt, BigInt) {
        self.motion.clone()
    }

    /// The frames, of which the first is the state that `universe` is in.
    ///
    /// # Errors
    /// As [`Universe::advance_with`].
    pub fn run(&self, universe: &mut Universe, control: &Control) -> Result<Vec<Pattern>> {
        let start = universe.generation();
        let frame = |index: u32| {
            let generation = &start + &self.generations * index / self.frames;
            universe.advance_with(generation - universe.generation(), control)?;
            Ok(universe.pattern())
        };
        (0..self.frames).map(frame).collect()
    }
}
