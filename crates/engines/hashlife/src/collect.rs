//! The collector: it keeps the state, and then the results most recently used, while they fit.
//!
//! Survivors slide down their tables in order, so a node's new number is the count of survivors up
//! to it.

use lifeleap_engine::Control;
use lifeleap_platform::{Pages, workers};
use lifeleap_tree::{Quad, ones};

use crate::leaf_format::LeafFormat;
use crate::memo::Memo;
use crate::node::{Id, pack, unpack};
use crate::store::{Counts, MEMO, Store};
use crate::table::key_of;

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

/// The survivors in one table.
struct Marks {
    bits: Vec<u64>,
    /// The survivors before each word of `bits`.
    ranks: Vec<u32>,
    count: usize,
}

impl Marks {
    fn new(len: usize) -> Self {
        Self { bits: vec![0; len / 64 + 1], ranks: Vec::new(), count: 0 }
    }

    fn has(&self, number: usize) -> bool {
        self.bits[number / 64] >> (number % 64) & 1 == 1
    }

    /// Marks a record, and tells whether it was unmarked before.
    fn insert(&mut self, number: usize) -> bool {
        let is_new = !self.has(number);
        self.bits[number / 64] |= 1 << (number % 64);
        self.count += usize::from(is_new);
        is_new
    }

    fn numbers(&self) -> impl Iterator<Item = usize> {
        let words = (0..).step_by(64).zip(&self.bits);
        words.flat_map(|(first, &word)| ones(word).map(move |bit| first + bit))
    }

    fn rank(&mut self) {
        let mut before = 0;
        self.ranks = Vec::with_capacity(self.bits.len());
        for word in &self.bits {
            self.ranks.push(before);
            before += word.count_ones();
        }
    }

    fn new_number(&self, number: usize) -> u32 {
        // The shift drops the marks of the records after this one.
        let up_to_here = self.bits[number / 64] << (63 - number % 64);
        self.ranks[number / 64] + up_to_here.count_ones()
    }
}

struct Survivors {
    /// The leaves, or the byte leaves if the store has those instead.
    leaves: Marks,
    has_byte_leaves: bool,
    branches: Marks,
    slow: Marks,
    to_visit: Vec<Id>,
}

impl Survivors {
    fn marks(&self, id: Id) -> &Marks {
        if id.is_leaf() { &self.leaves } else { &self.branches }
    }

    fn bytes(&self) -> usize {
        let (leaves, byte_leaves) =
            if self.has_byte_leaves { (0, self.leaves.count) } else { (self.leaves.count, 0) };
        Counts { leaves, byte_leaves, branches: self.branches.count, slow: self.slow.count }.bytes()
    }

    /// Marks a node and all that it is made of.
    fn keep(&mut self, store: &Store, id: Id) {
        self.mark(id);
        while let Some(branch) = self.to_visit.pop() {
            for child in store.children(branch).into_array() {
                self.mark(child);
            }
        }
    }

    fn mark(&mut self, id: Id) {
        if id.is_empty() || id == Id::PAIR {
            return;
        }
        if id.is_leaf() {
            self.leaves.insert(id.index());
        } else if self.branches.insert(id.index()) {
            self.to_visit.push(id);
        }
    }

    /// Marks branches together with their results, the most recently used first, up to `limit` bytes.
    fn keep_recent(&mut self, store: &Store, limit: usize, control: &Control) {
        let now = store.epoch();
        for age in (0..=AGES).take_while(|_| !control.is_cancelled()) {
            for (table, is_slow) in [(&store.slow, true), (&store.branches, false)] {
                for (number, record) in table.records()[..=table.len()].iter().enumerate().rev() {
                    let memo = Memo::load(&record[MEMO]);
                    let Some(result) = memo.result() else { continue };
                    if now.0.wrapping_sub(memo.last_use().0).min(AGES) != age {
                        continue;
                    }
                    if self.bytes() >= limit || control.is_cancelled() {
                        return;
                    }
                    let [first_word] = key_of(record);
                    self.keep(store, Id(if is_slow { first_word as u32 } else { number as u32 }));
                    self.keep(store, result);
                    if is_slow {
                        self.slow.insert(number);
                    }
                }
            }
        }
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
        let [leaves, branches, slow] = [leaves.max(byte_leaves), branches, slow].map(Marks::new);
        let has_byte_leaves = matches!(self.leaf_format, LeafFormat::Bytes(_));
        let mut survivors =
            Survivors { leaves, has_byte_leaves, branches, slow, to_visit: Vec::new() };
        for root in roots {
            survivors.keep(self, root);
        }
        let state = survivors.bytes();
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

        let memo = |word| match keep {
            Keep::StateOnly => Memo::default().0,
            Keep::Recent => survivors.new_memo(Memo(word)).0,
        };
        let is_shared = workers::index().is_some() && self.is_large();
        let mut leaves = || {
            if has_byte_leaves {
                self.byte_leaves.compact(survivors.leaves.numbers(), |states| states);
            } else {
                self.leaves.compact(survivors.leaves.numbers(), |cells| cells);
            }
        };
        let mut branches = || {
            self.branches.compact(survivors.branches.numbers(), |[north, south, word]| {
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
        self.slow.compact(survivors.slow.numbers(), |[branch, step, word]| {
            [survivors.new_id(Id(branch as u32)).0.into(), step, memo(word)]
        });
        self.share_out(total, demand, now);
        roots.map(|root| survivors.new_id(root))
    }
}
