//! Windows of any number of states: a window for each bit plane, as a pattern has a tree for each.
//!
//! Generations and History are [`sliced`]: the two-state circuit runs on the cells that count as
//! alive, and a few more gates update the planes. Other rules look at [`bytes`], cell by cell.
//! Only a cell beside a change can change, so for those rules one more window has the cells that the
//! last generation changed. To begin with, that is all the live ones.

mod bytes;
mod sliced;

use std::slice;

use arrayvec::ArrayVec;
use lifeleap_rule::{Family, Marks};
use lifeleap_tree::{MAX_PLANES, planes_for};

use crate::{Kernel, Window, vectorize};

/// A window for each bit plane, and perhaps one for the last changes.
pub type Planes = ArrayVec<Window, { MAX_PLANES + 1 }>;

/// What else a step of planes may be asked for.
#[derive(Default)]
pub struct Extras<'a> {
    /// The only cells that can live, on a board with walls.
    pub room: Option<&'a Window>,
    /// The cells that differ from the start after some even number of generations are added to
    /// this.
    pub changes: Option<&'a mut Window>,
}

impl Kernel {
    /// The number of bit planes that the rule's states take.
    #[inline]
    pub fn planes(&self) -> usize {
        planes_for(self.rule.states())
    }

    /// Whether the rule is computed for a whole window at once, and not cell by cell.
    #[inline]
    pub fn is_sliced(&self) -> bool {
        let family = Family::of(&self.rule);
        self.planes() == 1
            || matches!(family, Family::Generations(_) | Family::Marked(Marks::History, _))
    }

    /// Advances one window's `planes` as [`advance`](Self::advance) does a two-state window.
    /// In a rule that is not sliced, the window of the last changes follows them.
    pub fn advance_planes(
        &self,
        planes: &mut [Window],
        generations: u32,
        odd: bool,
        extras: Extras,
    ) {
        // The compiler makes a copy for two states, which has no loops over the planes.
        match planes {
            [only] => vectorize!(self.set, |_simd| self.run_planes(
                slice::from_mut(only),
                generations,
                odd,
                extras
            )),
            _ => vectorize!(self.set, |_simd| self.run_planes(planes, generations, odd, extras)),
        }
    }

    #[inline(always)]
    fn run_planes(&self, planes: &mut [Window], generations: u32, odd: bool, extras: Extras) {
        let Extras { room, mut changes } = extras;
        let stride = if planes.len() == 1 && room.is_none() { generations.clamp(1, 2) } else { 1 };
        let family = if planes.len() == 1 { Family::LifeLike } else { Family::of(&self.rule) };
        let is_sliced = planes.len() == 1 || self.is_sliced();
        // It is filled in place, since moving it would copy its whole capacity.
        let mut start = Planes::new();
        if changes.is_some() {
            for &plane in planes.iter() {
                start.push(plane);
            }
        }
        for done in (0..generations).step_by(stride as usize) {
            match family {
                _ if !is_sliced => self.step_bytes(planes, done, room),
                Family::Generations(states) => self.age(planes, states),
                Family::Marked(_, beside) => self.keep_history(planes, beside),
                _ => self.advance(planes, stride.min(generations - done), odd ^ (done % 2 == 1)),
            }
            if let Some(&room) = room {
                for plane in &mut *planes {
                    *plane = *plane & room;
                }
            }
            if let Some(changes) = changes.as_mut()
                && (done + stride) % 2 == 0
            {
                for (&new, &old) in planes.iter().zip(&start) {
                    **changes = **changes | (new ^ old);
                }
            }
        }
    }
}
