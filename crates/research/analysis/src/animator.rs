//! [`Animator`]: from a pattern to the frames of its GIF.
//!
//! It looks for the period, chooses a [`FramePlan`], runs that, and tells how the view is to move.

use std::time::Duration;

use lifeleap_engine::Control;
use lifeleap_errors::invalid;
use lifeleap_pattern::{BigInt, BigUint, Pattern, Result};
use lifeleap_universe::Universe;

use crate::{FramePlan, Identifier};

/// Makes the frames of an animation: a loop with no seam if the pattern has one, and otherwise
/// [`DEFAULT_FRAMES`](Self::DEFAULT_FRAMES) steps.
///
/// ```
/// use lifeleap::{Animator, Control, Universe, catalog};
///
/// let mut universe = Universe::new(&catalog::get("glider")?)?;
/// let animation = Animator::new().run(&mut universe, &Control::new())?;
/// assert_eq!(animation.frames.len(), 4);
/// assert_eq!(animation.follow, Some((1.into(), 1.into())));
/// # Ok::<(), lifeleap::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Animator {
    identifier: Identifier,
    search_time: Option<Duration>,
    frames: Option<u32>,
    step: Option<BigUint>,
    step_without_loop: Option<BigUint>,
    needs_loop: bool,
    has_fixed_view: bool,
}

/// What an [`Animator`] has made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Animation {
    /// The patterns to show, in order.
    pub frames: Vec<Pattern>,
    /// How far the view is to move before the animation starts again, unless the view is fixed.
    pub follow: Option<(BigInt, BigInt)>,
    /// The plan that gave the frames.
    pub plan: FramePlan,
    /// Whether the time to look for a period ran out before one was found.
    pub search_timed_out: bool,
}

impl Animator {
    /// The frames of a pattern that does not loop.
    pub const DEFAULT_FRAMES: u32 = 100;

    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks for the period with these options, but under the control that [`run`](Self::run) gets.
    pub fn identifier(self, identifier: Identifier) -> Self {
        Self { identifier, ..self }
    }

    /// Gives up looking for a period after this long.
    pub fn search_time(self, limit: Duration) -> Self {
        Self { search_time: Some(limit), ..self }
    }

    /// Makes just so many frames, and looks for no period.
    pub fn frames(self, frames: impl Into<Option<u32>>) -> Self {
        Self { frames: frames.into(), ..self }
    }

    /// The generations from one frame to the next. By default that is 1, or more for a long period.
    pub fn step(self, step: impl Into<Option<BigUint>>) -> Self {
        Self { step: step.into(), ..self }
    }

    /// The step of an animation that is no loop, in place of [`step`](Self::step).
    pub fn step_without_loop(self, step: BigUint) -> Self {
        Self { step_without_loop: Some(step), ..self }
    }

    /// Whether it is an error if the search for a period gives no loop.
    pub fn needs_loop(self, needs_loop: bool) -> Self {
        Self { needs_loop, ..self }
    }

    /// Whether the picture has a region of its own. The frames then have every cell, and the view
    /// follows nothing.
    pub fn fixed_view(self, has_fixed_view: bool) -> Self {
        Self { has_fixed_view, ..self }
    }

    /// The animation that starts from the state that `universe` is in.
    ///
    /// # Errors
    /// As [`Identifier::run`] and [`Universe::advance_with`], and if there is no loop though one is
    /// [needed](Self::needs_loop).
    pub fn run(&self, universe: &mut Universe, control: &Control) -> Result<Animation> {
        let (mut plan, search_timed_out) = match self.frames {
            Some(frames) => (self.plan_without_loop(frames), false),
            None => self.search(&universe.pattern(), control)?,
        };
        let mut follow = Some(plan.motion());
        if self.has_fixed_view {
            plan = plan.uncropped();
            follow = None;
        }
        let frames = plan.run(universe, control)?;
        Ok(Animation { frames, follow, plan, search_timed_out })
    }

    /// The plan that suits the period of `pattern`, and whether time ran out before that was found.
    fn search(&self, pattern: &Pattern, control: &Control) -> Result<(FramePlan, bool)> {
        let control = control.with_time_limit(self.search_time.unwrap_or(Duration::MAX));
        let identity = self.identifier.clone().control(&control).run(pattern)?;
        if let Some(plan) = FramePlan::looping(&identity, self.step.as_ref()) {
            return Ok((plan, false));
        }
        if self.needs_loop {
            return Err(invalid(format!("the pattern does not loop: {identity}")));
        }
        let timed_out = identity.period().is_none() && control.check().is_err();
        Ok((self.plan_without_loop(Self::DEFAULT_FRAMES), timed_out))
    }

    fn plan_without_loop(&self, frames: u32) -> FramePlan {
        let step = self.step_without_loop.as_ref().or(self.step.as_ref());
        FramePlan::new(frames, step.cloned().unwrap_or(1u8.into()))
    }
}
