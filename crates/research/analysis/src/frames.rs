//! [`FramePlan`]: which generations an animation shows.

use lifeleap_driver::periods::{Offset, Region, Velocity};
use lifeleap_engine::Control;
use lifeleap_pattern::{BigInt, BigUint, Pattern, Rect, Result};
use lifeleap_universe::Universe;
use num_integer::Integer;

use crate::{Identity, Kind};

/// A longer period is shown in this many frames, evenly spread over it.
const MAX_LOOP_FRAMES: u32 = 1000;

/// The least margin around a gun or puffer, in which its output is seen.
const LEAST_MARGIN: u8 = 24;

/// Where and when a gun or puffer is seen to repeat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Steady {
    /// The generations that come before.
    lead_in: u64,
    /// The cells that are shown, as they lie at the start. Without it all are.
    view: Option<Rect>,
    velocity: Velocity,
}

impl Steady {
    /// For a `start` at (0, 0) that really lies at `origin`, and repeats in `region` after `lead_in`.
    pub fn new(start: &Pattern, origin: &Offset, region: &Region, lead_in: u64) -> Option<Self> {
        let bounds = start.bounds()?;
        let (x, y) = origin;
        let wanted = (bounds.width().max(bounds.height()) / 2u8).max(LEAST_MARGIN.into());
        let margin = BigInt::from(wanted).min(&region.rect.x_max - &bounds.x_max);
        let view = Rect::new(
            bounds.x_min + x - &margin,
            bounds.y_min + y - &margin,
            bounds.x_max + x + &margin,
            bounds.y_max + y + margin,
        );
        Some(Self { lead_in, view: Some(view), velocity: region.velocity })
    }

    /// The frame for `state`, which is so many generations into the loop.
    fn frame(&self, state: Pattern, into_loop: &BigUint) -> Pattern {
        let (dx, dy) = self.velocity.over(&self.lead_in.into());
        let state = state.shift(-dx, -dy);
        let Some(rect) = self.view.clone() else { return state };
        state.crop(&Region { rect, since: BigUint::ZERO, velocity: self.velocity }.at(into_loop))
    }
}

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
    steady: Option<Steady>,
}

impl FramePlan {
    /// So many `frames`, with `step` generations from one to the next.
    pub fn new(frames: u32, step: impl Into<BigUint>) -> Self {
        Self { frames, generations: step.into() * frames, motion: Default::default(), steady: None }
    }

    /// A loop with no seam, if `identity` is that of a still life, an oscillator, a spaceship, a
    /// gun, a puffer or a rake.
    ///
    /// The last three are first run until their output is steady, and put back where they started.
    /// The frames then have only the cells near them.
    ///
    /// It has at most 1,000 frames. There is none if a chosen `step` is 0, or would need more.
    pub fn looping(identity: &Identity, step: Option<&BigUint>) -> Option<Self> {
        let repeats = identity.steady.is_some()
            || matches!(identity.kind(), Kind::StillLife | Kind::Oscillator | Kind::Spaceship);
        let period = identity.period().filter(|_| repeats && step != Some(&BigUint::ZERO))?;
        let is_step_chosen = step.is_some();
        let step = step.cloned().unwrap_or(1u8.into());
        // A step that does not divide the period closes the loop only after several.
        let generations = step.lcm(&period.into());
        let frames = u32::try_from(&generations / step).unwrap_or(u32::MAX);
        if is_step_chosen && frames > MAX_LOOP_FRAMES {
            return None;
        }
        let periods = BigInt::from(&generations / period);
        let (dx, dy) = identity.displacement().unwrap_or_default();
        Some(Self {
            frames: frames.min(MAX_LOOP_FRAMES),
            generations,
            motion: (&periods * dx, &periods * dy),
            steady: (identity.steady.as_deref().cloned())
                .map(|it| Steady { lead_in: it.lead_in.next_multiple_of(period), ..it }),
        })
    }

    /// The same plan with every cell in its frames, for a picture that chooses its own region.
    #[must_use]
    pub fn uncropped(self) -> Self {
        Self { steady: self.steady.map(|steady| Steady { view: None, ..steady }), ..self }
    }

    /// The generations from the first frame until the animation starts again.
    pub fn generations(&self) -> BigUint {
        self.generations.clone()
    }

    /// How far a spaceship or puffer moves in that time, for a picture to follow it.
    pub fn motion(&self) -> (BigInt, BigInt) {
        self.motion.clone()
    }

    /// The frames, from the state that `universe` is in. The [progress](Control::progress) of
    /// `control` counts them.
    ///
    /// # Errors
    /// As [`Universe::advance_with`].
    pub fn run(&self, universe: &mut Universe, control: &Control) -> Result<Vec<Pattern>> {
        let start = universe.generation() + self.steady.as_ref().map_or(0, |it| it.lead_in);
        let mut frames = Vec::new();
        for index in 0..self.frames {
            control.report_with(|progress| {
                progress.done = index.into();
                progress.total = Some(self.frames.into());
            });
            let into_loop = &self.generations * index / self.frames;
            universe.advance_with(&start + &into_loop - universe.generation(), control)?;
            frames.push(match &self.steady {
                Some(steady) => steady.frame(universe.pattern(), &into_loop),
                None => universe.pattern(),
            });
        }
        Ok(frames)
    }
}
