//! Finding, and remembering, which way a node drifts and in which lanes.
//!
//! A branch drifts as its nine overlapping squares all do, and its lanes are its children's. The
//! answers are in a word for each branch, which only layers use and a collection clears:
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
struct Word(u64);

impl Word {
    const KNOWN: u64 = 1 << 8;

    fn new(drift: Drift) -> Self {
        Self(Self::KNOWN | u64::from(drift.0))
    }

    fn drift(self) -> Option<Drift> {
        (self.0 & Self::KNOWN != 0).then_some(Drift(self.0 as u8))
    }

    fn with_lanes(self, axis: Axis, lanes: Id) -> Self {
        Self(u64::from(lanes.0) << 32 | (axis as u64) << 9 | self.0 & 0x1FF)
    }

    fn lanes(self, axis: Axis) -> Option<Id> {
        Some(Id((self.0 >> 32) as u32))
            .filter(|id| !id.is_empty() && self.0 >> 9 & 3 == axis as u64)
    }
}

impl Jump<'_> {
    #[inline(always)]
    fn word(&self, node: Id) -> Word {
        Word(self.store.drifts[node.index()].load(Acquire))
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
        self.store.drifts[node.index()].store(Word::new(drift).0, Release);
        self.count(&self.tallies[self.thread()], 1)?;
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
        let (mut searches, mut others) = (self.store.branches.searches::<5>(), [Id::EMPTY; 5]);
        for (at, square) in [1, 3, 4, 5, 7].into_iter().enumerate() {
            searches.ask(pack(squares[square]), at);
        }
        searches.answer(self.thread(), &mut others)?;
        for other in others {
            drift.0 &= self.drift(level, other)?.0;
        }
        Ok(drift)
    }

    /// The name of the lanes along `axis` of a node that drifts.
    #[inline(always)]
    fn lanes(&self, level: Level, node: Id, axis: Axis) -> Result<Id, Stopped> {
        let known = self.word(node).lanes(axis).or(node.is_empty().then_some(Id::EMPTY));
        known.map_or_else(|| deep(|| self.find_lanes(level, node, axis)), Ok)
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
        let id = self.store.leaves.intern(self.thread(), lanes.0)?;
        self.store.drifts[node.index()].store(self.word(node).with_lanes(axis, id).0, Release);
        Ok(id)
    }

    /// Whether the lanes of two layers that drift along `axis` meet.
    pub(super) fn meet(&self, level: Level, layers: [Id; 2], axis: Axis) -> Result<bool, Stopped> {
        let ids = [self.lanes(level, layers[0], axis)?, self.lanes(level, layers[1], axis)?];
        Ok(Lanes(self.store.cells(ids[0])).meet(&Lanes(self.store.cells(ids[1]))))
    }
}
