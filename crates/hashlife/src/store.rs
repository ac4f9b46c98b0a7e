//! The three tables, and how memory is shared out among them.

use std::array;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use lifeleap_engine::Control;
use lifeleap_kernel::Window;
use lifeleap_kernel::hardware::Pages;
use lifeleap_pattern::Result;
use lifeleap_runtime::memory::{Cap, system_allows};
use lifeleap_tree::Quad;

use crate::leaf;
use crate::leaf::Leaf;
use crate::memo::{Epoch, Memo};
use crate::node::{Id, pack, unpack};
use crate::table::{Full, MAX_CAPACITY, Table, key_of};

pub type Leaves = Table<16, 16, { Id::LEAF }>;

/// Records with a key of two words, and a [`Memo`] as the third.
pub type Memos = Table<2, 3, 0>;

/// A number for each table: the leaves, the branches and the slow results.
pub type Counts = [usize; 3];

/// What a record costs in each table, with its two slots.
const BYTES: Counts = [Leaves::RECORD + 8, Memos::RECORD + 8, Memos::RECORD + 8];

/// Tables below this many bytes grow fourfold, which saves rebuilding them and wastes little.
const SMALL: usize = 96 << 20;

/// Below this many bytes in use, collecting what is merely history saves too little.
const WORTH_COLLECTING: usize = 8 << 20;

/// Epochs in one filling of the tables. More tell age better, and write to more records.
const EPOCHS: usize = 8;

pub fn bytes(counts: Counts) -> usize {
    counts.iter().zip(BYTES).map(|(count, bytes)| count * bytes).sum()
}

pub struct Store {
    pub leaves: Leaves,
    /// Keyed by their children, with their results at full speed.
    pub branches: Memos,
    /// The results of branches after fewer generations than that, keyed by branch and step.
    pub slow: Memos,
    /// For each branch, how it drifts. It is empty until layers need it.
    pub drifts: Pages<AtomicU64>,
    /// Whether room is kept for `drifts`.
    pub is_layered: bool,
    pub cap: Cap,
    /// The bytes past which the system has refused memory.
    ceiling: usize,
    /// Each table's length when memory was last shared out.
    shared_at: Counts,
    /// The epoch, and the bytes in use, when the tables were last resized.
    resized_at: Option<(Epoch, usize)>,
    threads: usize,
}

impl Default for Store {
    fn default() -> Self {
        let mut store = Self {
            leaves: Leaves::default(),
            branches: Memos::default(),
            slow: Memos::default(),
            drifts: Pages::default(),
            is_layered: false,
            cap: Cap::default(),
            ceiling: usize::MAX,
            shared_at: [0; 3],
            resized_at: None,
            threads: 1,
        };
        store.share_among(1);
        store.resize([32, 512, 32], false, Epoch(0));
        // The empty square is solved like any other, which spares the jump a special case.
        for table in [&store.branches, &store.slow] {
            Memo::solved(Id::EMPTY, Epoch(0)).store(&table.records()[0][2]);
        }
        store
    }
}

impl Store {
    pub fn share_among(&mut self, threads: usize) {
        self.threads = threads;
        self.leaves.share_among(threads);
        self.branches.share_among(threads);
        self.slow.share_among(threads);
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    #[inline(always)]
    pub fn children(&self, branch: Id) -> Quad<Id> {
        unpack(key_of(&self.branches.records()[branch.index()]))
    }

    #[inline(always)]
    pub fn cells(&self, leaf: Id) -> Leaf {
        key_of(&self.leaves.records()[leaf.index()])
    }

    /// The two layers of a pair.
    #[inline(always)]
    pub fn layers(&self, pair: Id) -> [Id; 2] {
        let Quad { nw, ne, .. } = self.children(pair);
        [nw, ne]
    }

    /// The cells of a branch of four leaves.
    #[inline(always)]
    pub fn window(&self, branch: Id) -> Window {
        let records = self.children(branch).map(|leaf| &self.leaves.records()[leaf.index()]);
        let mut window = Window::default();
        leaf::join(records, |record, word| record[word].load(Relaxed), &mut window);
        window
    }

    /// Gives every branch that there is room for a place in `drifts`, if layers need that.
    pub fn fit_drifts(&mut self) -> Result<(), Full> {
        let wanted = self.branches.records().len();
        let fits = !self.is_layered || self.drifts.len() >= wanted || self.drifts.resize(wanted);
        if fits { Ok(()) } else { Err(Full) }
    }

    /// The leaf with these cells. The tables grow if they must and can.
    pub fn leaf(&mut self, cells: Leaf) -> Result<Id, Full> {
        self.growing(|store| store.leaves.intern(0, cells))
    }

    /// The branch with these children. The tables grow if they must and can.
    pub fn branch(&mut self, children: Quad<Id>) -> Result<Id, Full> {
        self.growing(|store| store.branches.intern(0, pack(children)))
    }

    fn growing(&mut self, intern: impl Fn(&Self) -> Result<Id, Full>) -> Result<Id, Full> {
        loop {
            self.index_unless(&|| false);
            match intern(self) {
                Err(Full) if self.grow() => {}
                outcome => return outcome,
            }
        }
    }

    /// Rebuilds the indexes of the tables that were resized. The state can be read without them.
    pub fn reindex(&mut self, control: &Control) -> Result<()> {
        if self.index_unless(&|| control.is_cancelled()) { Ok(()) } else { control.check() }
    }

    #[inline]
    fn index_unless(&mut self, stops: &(impl Fn() -> bool + Sync)) -> bool {
        self.leaves.reindex(stops) && self.branches.reindex(stops) && self.slow.reindex(stops)
    }

    pub fn lengths(&self) -> Counts {
        [self.leaves.len(), self.branches.len(), self.slow.len()]
    }

    fn capacities(&self) -> Counts {
        [self.leaves.capacity(), self.branches.capacity(), self.slow.capacity()]
    }

    fn full(&self) -> [bool; 3] {
        [self.leaves.is_full(), self.branches.is_full(), self.slow.is_full()]
    }

    pub fn is_full(&self) -> bool {
        self.full().contains(&true)
    }

    pub fn is_large(&self) -> bool {
        self.used() > WORTH_COLLECTING
    }

    /// The bytes that the records in use account for.
    pub fn used(&self) -> usize {
        bytes(self.lengths())
    }

    /// The bytes that the tables take when they are full.
    pub fn reserved(&self) -> usize {
        bytes(self.capacities())
    }

    /// The bytes that the tables take now: their records so far, and all their slots.
    pub fn resident(&self) -> usize {
        let unused: usize =
            self.capacities().iter().zip(self.lengths()).map(|(all, len)| all - len).sum();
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
        let (capacities, full) = (self.capacities(), self.full());
        if (0..3).any(|i| full[i] && capacities[i] == MAX_CAPACITY) {
            return false;
        }
        let factor = |i: usize| if capacities[i] * BYTES[i] < SMALL { 4 } else { 2 };
        let wanted = array::from_fn(|i| capacities[i] * if full[i] { factor(i) } else { 1 });
        if self.allows(bytes(wanted)) {
            return self.resize(wanted, false, self.epoch());
        }
        let has_room = self.used() + 4096 < self.budget() / 8 * 7;
        has_room && self.share_out(self.budget(), self.demand(), self.epoch())
    }

    /// The records that each table has gained since memory was last shared out.
    pub fn demand(&self) -> Counts {
        array::from_fn(|i| self.lengths()[i] - self.shared_at[i])
    }

    /// Resizes the tables to `total` bytes, giving each its part of the room by `demand`.
    /// Tells whether the system gave the memory.
    pub fn share_out(&mut self, total: usize, demand: Counts, now: Epoch) -> bool {
        let lengths = self.lengths();
        // Demand changes, so every table gets a little whatever it has asked for.
        let demand: Counts = array::from_fn(|i| demand[i] + bytes(demand) / 32 / BYTES[i] + 1);
        let scale = total.saturating_sub(bytes(lengths)) as f64 / bytes(demand) as f64;
        self.shared_at = lengths;
        self.resize(array::from_fn(|i| lengths[i] + (demand[i] as f64 * scale) as usize), true, now)
    }

    /// Resizes the tables whose capacity changes, or `all`. Tells whether the system gave the memory.
    fn resize(&mut self, wanted: Counts, all: bool, Epoch(now): Epoch) -> bool {
        let before = self.capacities();
        let mut granted = system_allows(bytes(before), bytes(wanted));
        let wanted = if granted { wanted } else { before };
        let mut order = [0, 1, 2];
        // Those that shrink go first, so that the total never passes the cap.
        order.sort_by_key(|&i| wanted[i] > before[i]);
        for i in order.into_iter().filter(|&i| all || wanted[i] != before[i]) {
            granted &= match i {
                0 => self.leaves.resize(wanted[i]),
                1 => self.branches.resize(wanted[i]),
                _ => self.slow.resize(wanted[i]),
            };
        }
        if !granted {
            self.ceiling = bytes(before);
        }
        if all || self.resized_at.is_some() || !self.allows(2 * self.reserved()) {
            self.resized_at = Some((Epoch(now.wrapping_add(1)), self.used()));
        }
        granted
    }
}
