//! Finding, and remembering, which way a node drifts and in which lanes.
//!
//! A branch drifts in a direction if all its nine overlapping squares do, and its lanes are those
//! of its children together. The answers are kept in a word for each branch. Only layers use these
//! words, and a collection clears them:
//!
//! ```text
//! │ lanes: 32 bits │ … │ their axis: 2 bits │ known │ drift: 8 bits │
//! ```
//!
//! Lanes are sixteen words, as a leaf is, so they are interned among the leaves. Threads may
//! overwrite each other here, and the worst that can come of it is work done twice.

use std::sync::atomic::Ordering::{Acquire, Release};

use lifeleap_tree::{Level, Quad, deep};

use super::solve::nine_squares;
use super::{Jump, Stopped};
use crate::node::{Id, pack};
use crate::streams::{Axis, Drift, Lanes};

#[derive(Clone, Copy)]
struct DriftWord(u64);

impl DriftWord {
    const KNOWN: u64 = 1 << 8;
    const DRIFT_AND_KNOWN: u64 = 0xFF | Self::KNOWN;
    const AXIS_SHIFT: u32 = 9;
    const AXIS_MASK: u64 = 0b11;
    const LANES_SHIFT: u32 = 32;

    fn new(drift: Drift) -> Self {
        Self(Self::KNOWN | u64::from(drift.0))
    }

    fn drift(self) -> Option<Drift> {
        (self.0 & Self::KNOWN != 0).then_some(Drift(self.0 as u8))
    }

    fn with_lanes(self, axis: Axis, lanes: Id) -> Self {
        let lanes = u64::from(lanes.0) << Self::LANES_SHIFT;
        let axis = (axis as u64) << Self::AXIS_SHIFT;
        Self(lanes | axis | (self.0 & Self::DRIFT_AND_KNOWN))
    }

    fn lanes(self, axis: Axis) -> Option<Id> {
        let lanes = Id((self.0 >> Self::LANES_SHIFT) as u32);
        let stored_axis = (self.0 >> Self::AXIS_SHIFT) & Self::AXIS_MASK;
        (!lanes.is_empty() && stored_axis == axis as u64).then_some(lanes)
    }
}

impl Jump<'_> {
    #[inline(always)]
    fn word(&self, node: Id) -> DriftWord {
        DriftWord(self.store.drifts[node.index()].load(Acquire))
    }

    #[inline(always)]
    pub(super) fn drift(&self, level: Level, node: Id) -> Result<Drift, Stopped> {
        match self.word(node).drift() {
            Some(drift) => Ok(drift),
            None if node.is_empty() => Ok(Drift::ANY),
            None if level > Lanes::HIGHEST => Ok(Drift::NONE),
            None => self.find_drift(level, node),
        }
    }

    #[inline(never)]
    fn find_drift(&self, level: Level, node: Id) -> Result<Drift, Stopped> {
        let drift = match level {
            Level::WINDOW => Drift::of_window(self.kernel, self.store.window(node)),
            _ => deep(|| self.drift_of_squares(level.below(), self.store.children(node)))?,
        };
        self.store.drifts[node.index()].store(DriftWord::new(drift).0, Release);
        self.attempt.count(self.tally, 1)?;
        Ok(drift)
    }

    fn drift_of_squares(&self, level: Level, corners: Quad<Id>) -> Result<Drift, Stopped> {
        // The corners exist already, and mostly settle the matter.
        let mut drift = Drift::ANY;
        for corner in corners.into_array() {
            drift.0 &= self.drift(level, corner)?.0;
            if drift.is_none() {
                return Ok(drift);
            }
        }
        let squares = nine_squares(corners.map(|corner| self.store.children(corner)));
        let mut lookups = self.store.branches.lookups::<5>();
        let mut others = [Id::EMPTY; 5];
        for (at, square) in [1, 3, 4, 5, 7].into_iter().enumerate() {
            lookups.ask(pack(squares[square]), at);
        }
        lookups.answer(self.thread, &mut others)?;
        for other in others {
            drift.0 &= self.drift(level, other)?.0;
        }
        Ok(drift)
    }

    /// The id under which the lanes of a drifting node, along `axis`, are interned.
    #[inline(always)]
    fn lanes(&self, level: Level, node: Id, axis: Axis) -> Result<Id, Stopped> {
        match self.word(node).lanes(axis) {
            Some(lanes) => Ok(lanes),
            None if node.is_empty() => Ok(Id::EMPTY),
            None => deep(|| self.find_lanes(level, node, axis)),
        }
    }

    #[inline(never)]
    fn find_lanes(&self, level: Level, node: Id, axis: Axis) -> Result<Id, Stopped> {
        let lanes = if level == Level::WINDOW {
            Lanes::of_window(&self.store.window(node), axis)
        } else {
            let of_child = |child| self.lanes(level.below(), child, axis);
            let children = self.store.children(node).try_map(of_child)?;
            Lanes::of_branch(&children.map(|id| Lanes(self.store.cells(id))), level, axis)
        };
        let id = self.store.leaves.intern(self.thread, lanes.0)?;
        self.store.drifts[node.index()].store(self.word(node).with_lanes(axis, id).0, Release);
        Ok(id)
    }

    /// Whether the lanes of two layers that drift along `axis` meet.
    pub(super) fn meet(&self, level: Level, layers: [Id; 2], axis: Axis) -> Result<bool, Stopped> {
        let ids = [self.lanes(level, layers[0], axis)?, self.lanes(level, layers[1], axis)?];
        Ok(Lanes(self.store.cells(ids[0])).meet(&Lanes(self.store.cells(ids[1]))))
    }
}
