//! The collector: it keeps the state, and then the results most recently used, while they fit.
//!
//! Survivors slide down their tables in order, so a node's new number is the count of survivors up
//! to it. In a large store, all threads mark them and move them.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use lifeleap_engine::Control;
use lifeleap_platform::workers::Queue;
use lifeleap_platform::{Pages, workers};
use lifeleap_tree::Quad;

use crate::leaf_format::LeafFormat;
use crate::memo::Memo;
use crate::node::{Id, pack, unpack};
use crate::store::{Counts, MEMO, Store};
use crate::table::{Marks, key_of};

/// What survives a collection besides the state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// No result at all.
    StateOnly,
    /// The results last used, up to half of the room that the state leaves.
    Recent,
}

/// Results older than this many epochs count as equally old. Each age costs a scan of the tables.
const AGES: u16 = 18;

/// The records that a thread scans at a time.
const SCAN: usize = 2048;

/// The state is cut into about this many subtrees, for the threads to share.
const SUBTREES: usize = 1024;

struct Survivors {
    /// The leaves, or the byte leaves if the store has those instead.
    leaves: Marks,
    branches: Marks,
    slow: Marks,
    /// What the survivors take, as far as the markers have told.
    bytes: AtomicUsize,
    threads: usize,
}

/// Marks survivors on one thread.
struct Marker<'a> {
    store: &'a Store,
    survivors: &'a Survivors,
    /// Marked branches whose children may be unmarked.
    to_visit: Vec<Id>,
    /// What it has marked, and not yet added to the survivors' bytes.
    untold: Counts,
}

impl<'a> Marker<'a> {
    fn new(store: &'a Store, survivors: &'a Survivors) -> Self {
        Self { store, survivors, to_visit: Vec::new(), untold: Counts::default() }
    }

    #[inline(always)]
    fn mark(&mut self, id: Id) {
        let Survivors { leaves, branches, threads, .. } = self.survivors;
        if id.is_empty() || id == Id::PAIR {
            return;
        }
        if id.is_leaf() {
            let count = match self.store.leaf_format {
                LeafFormat::Bytes(_) => &mut self.untold.byte_leaves,
                _ => &mut self.untold.leaves,
            };
            *count += usize::from(leaves.insert(id.index(), *threads > 1));
        } else if branches.insert(id.index(), *threads > 1) {
            self.untold.branches += 1;
            self.to_visit.push(id);
        }
    }

    #[inline(always)]
    fn mark_children(&mut self, branch: Id) {
        for child in self.store.children(branch).into_array() {
            self.mark(child);
        }
    }

    /// Marks all that the marked branches are made of.
    fn visit_all(&mut self) {
        while let Some(branch) = self.to_visit.pop() {
            self.mark_children(branch);
        }
    }

    fn tell(&mut self) {
        self.survivors.bytes.fetch_add(std::mem::take(&mut self.untold).bytes(), Relaxed);
    }

    /// Marks the branches whose results have this `age`, together with the results, among some
    /// records of the branches or the slow results. It stops at `limit` bytes.
    fn keep_of_age(&mut self, age: u16, is_slow: bool, numbers: Range<usize>, limit: usize) {
        let table = if is_slow { &self.store.slow } else { &self.store.branches };
        let now = self.store.epoch();
        // The others are told of each small part of the room that is used, so that they all stop near
        // the limit.
        let survivors = self.survivors;
        let part_of_room =
            || limit.saturating_sub(survivors.bytes.load(Relaxed)).div_ceil(4 * survivors.threads);
        let mut part = part_of_room();
        for (number, record) in numbers.clone().zip(&table.records()[numbers]).rev() {
            let memo = Memo::load(&record[MEMO]);
            let Some(result) = memo.result() else { continue };
            if now.0.wrapping_sub(memo.last_use().0).min(AGES) != age {
                continue;
            }
            if self.untold.bytes() >= part {
                self.tell();
                part = part_of_room();
                if part == 0 {
                    break;
                }
            }
            if is_slow {
                let [branch] = key_of(record);
                self.mark(Id(branch as u32));
                self.survivors.slow.insert(number, self.survivors.threads > 1);
                self.untold.slow += 1;
            } else {
                self.mark(Id(number as u32));
            }
            self.mark(result);
            self.visit_all();
        }
        self.tell();
    }
}

impl Survivors {
    /// Has each thread work with a marker of its own.
    fn on_each_thread(&self, store: &Store, work: impl Fn(&mut Marker) + Sync) {
        let mut markers = Vec::from_iter((0..self.threads).map(|_| Marker::new(store, self)));
        workers::for_each(&mut markers, &work);
    }

    /// Marks the `roots` and all that they are made of.
    fn keep_state(&self, store: &Store, roots: [Id; 2]) {
        let mut top = Marker::new(store, self);
        for root in roots {
            top.mark(root);
        }
        while self.threads > 1 && (1..SUBTREES).contains(&top.to_visit.len()) {
            for branch in std::mem::take(&mut top.to_visit) {
                top.mark_children(branch);
            }
        }
        top.tell();
        let subtrees = Queue::new(top.to_visit.into_iter());
        self.on_each_thread(store, |marker| {
            while let Some(branch) = subtrees.take() {
                marker.to_visit.push(branch);
                marker.visit_all();
            }
            marker.tell();
        });
    }

    /// Marks branches together with their results, the most recently used first, up to `limit` bytes.
    fn keep_recent(&self, store: &Store, limit: usize, control: &Control) {
        let newest_first = |is_slow: bool, last: usize| {
            let scan = move |first: usize| (is_slow, first..(first + SCAN).min(last + 1));
            (1..last + 1).step_by(SCAN).rev().map(scan)
        };
        let mut scans = Vec::from_iter(newest_first(true, store.slow.len()));
        scans.extend(newest_first(false, store.branches.len()));
        let queue =
            Queue::new((0..=AGES).flat_map(|age| scans.iter().map(move |scan| (age, scan))));
        self.on_each_thread(store, |marker| {
            while let Some((age, (is_slow, numbers))) = queue.take()
                && self.bytes.load(Relaxed) < limit
                && !control.is_cancelled()
            {
                marker.keep_of_age(age, *is_slow, numbers.clone(), limit);
            }
        });
    }

    fn marks(&self, id: Id) -> &Marks {
        if id.is_leaf() { &self.leaves } else { &self.branches }
    }

    fn new_id(&self, id: Id) -> Id {
        debug_assert!(id.index() == 0 || self.marks(id).has(id.index()), "it was not kept");
        let leaf_bit = id.0 & Id::LEAF;
        Id(self.marks(id).new_number(id.index()) | leaf_bit)
    }

    /// The memo with its result renumbered, or a blank one if the result is gone.
    fn new_memo(&self, memo: Memo) -> Memo {
        let result = memo.result().filter(|&id| id.is_empty() || self.marks(id).has(id.index()));
        result.map_or(Memo::default(), |id| Memo::solved(self.new_id(id), memo.last_use()))
    }
}

impl Store {
    /// Frees what is not kept, shares out the room, and returns the new ids of `roots`.
    /// Every other id is void afterwards. If `control` is cancelled early on, nothing is freed.
    pub fn collect(&mut self, roots: [Id; 2], keep: Keep, control: &Control) -> [Id; 2] {
        self.drifts = Pages::default();
        self.branches.clear_spares();
        self.slow.clear_spares();
        let demand = self.demand();
        let now = self.epoch();
        let Counts { leaves, byte_leaves, branches, slow } = self.lengths();
        let threads = if workers::index().is_some() { self.threads() } else { 1 };
        let mut survivors = Survivors {
            leaves: Marks::new(leaves.max(byte_leaves)),
            branches: Marks::new(branches),
            slow: Marks::new(slow),
            bytes: AtomicUsize::new(0),
            threads: (self.used() / Self::WORTH_A_THREAD).clamp(1, threads),
        };
        survivors.keep_state(self, roots);
        let state = survivors.bytes.load(Relaxed);
        let wanted = self.needed().max(4 * state);
        let total = if self.allows(wanted) { wanted } else { self.budget() };
        if keep == Keep::Recent {
            // The bytes in use limit this too, so that records are freed even when it is the ids
            // and not the memory that have run out.
            survivors.keep_recent(self, state.midpoint(total.min(self.used())), control);
        }
        if control.is_cancelled() {
            return roots;
        }
        survivors.leaves.rank();
        survivors.branches.rank();
        survivors.slow.rank();
        self.compact(&survivors, keep);
        self.share_out(total, demand, now);
        roots.map(|root| survivors.new_id(root))
    }

    fn compact(&mut self, survivors: &Survivors, keep: Keep) {
        let is_shared = survivors.threads > 1;
        let memo = |word| match keep {
            Keep::StateOnly => Memo::default().0,
            Keep::Recent => survivors.new_memo(Memo(word)).0,
        };
        let mut leaves = || match self.leaf_format {
            LeafFormat::Bytes(_) => {
                self.byte_leaves.compact(&survivors.leaves, is_shared, |states| states);
            }
            _ => self.leaves.compact(&survivors.leaves, is_shared, |cells| cells),
        };
        let mut branches = || {
            self.branches.compact(&survivors.branches, is_shared, |[north, south, word]| {
                let children: Quad<Id> = unpack([north, south]).map(|id| survivors.new_id(id));
                let [north, south] = pack(children);
                [north, south, memo(word)]
            });
        };
        if is_shared {
            workers::join(leaves, branches);
        } else {
            leaves();
            branches();
        }
        self.slow.compact(&survivors.slow, is_shared, |[branch, step, word]| {
            [survivors.new_id(Id(branch as u32)).0.into(), step, memo(word)]
        });
    }
}
