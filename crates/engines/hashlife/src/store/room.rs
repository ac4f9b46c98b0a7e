//! How full the tables are, and how memory is shared out among them.

use super::{Blocks, Leaves, Memos, Store};
use crate::layout::Layout;
use crate::memo::Epoch;
use crate::table::MAX_CAPACITY;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Leaves,
    Blocks,
    Branches,
    Slow,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Leaves, Self::Blocks, Self::Branches, Self::Slow];

    /// What a record costs, with its two slots.
    fn bytes(self) -> usize {
        8 + match self {
            Self::Leaves => Leaves::RECORD,
            Self::Blocks => Blocks::RECORD,
            Self::Branches | Self::Slow => Memos::RECORD,
        }
    }
}

/// A number of records for each table.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub leaves: usize,
    pub blocks: usize,
    pub branches: usize,
    pub slow: usize,
}

impl Counts {
    fn from_fn(count: impl Fn(Kind) -> usize) -> Self {
        Self {
            leaves: count(Kind::Leaves),
            blocks: count(Kind::Blocks),
            branches: count(Kind::Branches),
            slow: count(Kind::Slow),
        }
    }

    fn of(self, kind: Kind) -> usize {
        match kind {
            Kind::Leaves => self.leaves,
            Kind::Blocks => self.blocks,
            Kind::Branches => self.branches,
            Kind::Slow => self.slow,
        }
    }

    pub fn bytes(self) -> usize {
        Kind::ALL.into_iter().map(|kind| self.of(kind) * kind.bytes()).sum()
    }
}

/// Tables below this many bytes grow fourfold, which saves rebuilding them and wastes little.
const SMALL: usize = 96 << 20;

/// Below this many bytes in use, collecting what is merely history saves too little.
const WORTH_COLLECTING: usize = 8 << 20;

/// Tables that it takes this many of the caller's steps or edits to fill are mostly history.
const CALLS_PER_FILLING: usize = 256;

/// Epochs in one filling of the tables. More tell age better, and write to more records.
const EPOCHS: usize = 8;

impl Store {
    pub fn lengths(&self) -> Counts {
        let (leaves, blocks) = (self.leaves.len(), self.blocks.len());
        Counts { leaves, blocks, branches: self.branches.len(), slow: self.slow.len() }
    }

    fn capacities(&self) -> Counts {
        let (leaves, blocks) = (self.leaves.capacity(), self.blocks.capacity());
        Counts { leaves, blocks, branches: self.branches.capacity(), slow: self.slow.capacity() }
    }

    fn has_filled(&self, kind: Kind) -> bool {
        match kind {
            Kind::Leaves => self.leaves.is_full(),
            Kind::Blocks => self.blocks.is_full(),
            Kind::Branches => self.branches.is_full(),
            Kind::Slow => self.slow.is_full(),
        }
    }

    pub fn is_full(&self) -> bool {
        Kind::ALL.into_iter().any(|kind| self.has_filled(kind))
    }

    pub fn is_large(&self) -> bool {
        self.used() > WORTH_COLLECTING
    }

    pub fn count_call(&mut self) {
        self.calls += 1;
    }

    /// Whether a full table is to be collected and not grown. This keeps a long series of short steps
    /// or edits in steady memory.
    pub fn is_mostly_history(&self) -> bool {
        let gained = self.used().saturating_sub(self.used_before_calls);
        self.is_large() && gained < (self.used() / CALLS_PER_FILLING).saturating_mul(self.calls)
    }

    /// The bytes that the records in use account for.
    pub fn used(&self) -> usize {
        self.lengths().bytes()
    }

    /// The bytes that the tables take when they are full.
    pub fn reserved(&self) -> usize {
        self.capacities().bytes()
    }

    /// The bytes that the tables take now: their records so far, and all their slots.
    pub fn resident(&self) -> usize {
        let (all, used) = (self.capacities(), self.lengths());
        let unused: usize = Kind::ALL.into_iter().map(|it| all.of(it) - used.of(it)).sum();
        self.used() + 8 * unused + 8 * self.drifts.len().min(self.branches.len())
    }

    /// The bytes to keep over a collection. Fourfold growth reserves far more than has been needed,
    /// and the first sharing out would put all of that to use.
    pub fn needed(&self) -> usize {
        if self.resized_at.is_none() && self.is_large() { self.used() } else { self.reserved() }
    }

    /// The most bytes that the cap and the system allow.
    pub fn limit(&self) -> usize {
        self.cap.bytes().min(self.ceiling)
    }

    /// The most bytes that the tables may take.
    pub fn budget(&self) -> usize {
        if self.is_layered { self.limit() / 5 * 4 } else { self.limit() }
    }

    /// Whether `bytes` are within the budget.
    pub fn allows(&self, bytes: usize) -> bool {
        // A drift is a quarter of a branch.
        let bytes = bytes.saturating_add(if self.is_layered { bytes / 4 } else { 0 });
        bytes <= self.ceiling && self.cap.allows(bytes)
    }

    /// Noting each use of a result costs a write, so time stands still until a collection is near.
    pub fn epoch(&self) -> Epoch {
        let Some((Epoch(first), used)) = self.resized_at else { return Epoch(0) };
        let ticks = self.used().saturating_sub(used) * EPOCHS / (self.reserved() - used).max(1);
        Epoch(first.wrapping_add(ticks as u16))
    }

    /// Makes room in the tables that are full, without a collection. Tells whether it could.
    pub fn grow(&mut self) -> bool {
        let capacities = self.capacities();
        if Kind::ALL.into_iter().any(|it| self.has_filled(it) && capacities.of(it) == MAX_CAPACITY)
        {
            return false;
        }
        let wanted = Counts::from_fn(|kind| match capacities.of(kind) {
            capacity if !self.has_filled(kind) => capacity,
            capacity if capacity * kind.bytes() < SMALL => 4 * capacity,
            capacity => 2 * capacity,
        });
        if self.allows(wanted.bytes()) {
            return self.resize(wanted, false, self.epoch());
        }
        let has_room = self.used() + 4096 < self.budget() / 8 * 7;
        has_room && self.share_out(self.budget(), self.demand(), self.epoch())
    }

    /// The records that each table has gained since memory was last shared out.
    pub fn demand(&self) -> Counts {
        Counts::from_fn(|it| self.lengths().of(it) - self.shared_at.of(it))
    }

    /// Resizes the tables to `total` bytes, giving each its part of the room by `demand`.
    /// Tells whether the system gave the memory.
    pub fn share_out(&mut self, total: usize, demand: Counts, now: Epoch) -> bool {
        let lengths = self.lengths();
        // Demand changes, so every table in use gets a little whatever it has asked for.
        let unused = if let Layout::Bytes(_) = self.layout { Kind::Leaves } else { Kind::Blocks };
        let little = |it: Kind| if it == unused { 0 } else { demand.bytes() / 32 / it.bytes() + 1 };
        let demand = Counts::from_fn(|it| demand.of(it) + little(it));
        let scale = total.saturating_sub(lengths.bytes()) as f64 / demand.bytes() as f64;
        self.shared_at = lengths;
        let wanted = Counts::from_fn(|it| lengths.of(it) + (demand.of(it) as f64 * scale) as usize);
        self.resize(wanted, true, now)
    }

    /// Resizes the tables whose capacity changes, or `all`. Tells whether the system gave the memory.
    pub(super) fn resize(&mut self, wanted: Counts, all: bool, Epoch(now): Epoch) -> bool {
        let before = self.capacities();
        let mut granted = true;
        let mut order = Kind::ALL;
        // Those that shrink go first, so that the total never passes the cap.
        order.sort_by_key(|&it| wanted.of(it) > before.of(it));
        for kind in order.into_iter().filter(|&it| all || wanted.of(it) != before.of(it)) {
            granted &= match kind {
                Kind::Leaves => self.leaves.resize(wanted.leaves),
                Kind::Blocks => self.blocks.resize(wanted.blocks),
                Kind::Branches => self.branches.resize(wanted.branches),
                Kind::Slow => self.slow.resize(wanted.slow),
            };
        }
        if !granted {
            self.ceiling = before.bytes();
        }
        (self.calls, self.used_before_calls) = (0, self.used());
        if all || self.resized_at.is_some() || !self.allows(2 * self.reserved()) {
            self.resized_at = Some((Epoch(now.wrapping_add(1)), self.used()));
        }
        granted
    }
}
