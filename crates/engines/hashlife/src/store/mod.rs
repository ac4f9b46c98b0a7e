//! The tables of nodes and results, and how to read and add nodes.

mod room;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use lifeleap_driver::Cap;
use lifeleap_engine::Control;
use lifeleap_kernel::Window;
use lifeleap_pattern::Result;
use lifeleap_platform::{Pages, workers};
use lifeleap_tree::{Quad, Rows};

use crate::leaf;
use crate::leaf::{ByteLeaf, Leaf};
use crate::leaf_format::LeafFormat;
use crate::memo::{Claim, Epoch, Memo};
use crate::node::{Id, pack, unpack};
use crate::table::{Full, Table, key_of, prefetch_record};
pub use room::Counts;

pub type Leaves = Table<16, 16, { Id::LEAF }>;

pub type ByteLeaves = Table<2, 2, { Id::LEAF }>;

/// Records with a key of two words, and a [`Memo`] as the third.
pub type Memos = Table<2, 3, 0>;

/// The word of such a record that is its [`Memo`].
pub const MEMO: usize = 2;

pub struct Store {
    pub leaf_format: LeafFormat,
    /// The leaf format uses either these or the byte leaves, and the other table stays empty.
    pub leaves: Leaves,
    pub byte_leaves: ByteLeaves,
    /// Keyed by their children, with their results at full speed.
    pub branches: Memos,
    /// The results of branches after fewer generations than that, keyed by branch and step.
    pub slow: Memos,
    /// For each branch, how it drifts. It is empty until layers need it.
    pub drifts: Pages<AtomicU64>,
    /// Whether room is kept for `drifts`.
    pub is_layered: bool,
    pub cap: Cap,
    /// What the present attempt at a jump marks its nodes with.
    pub claim: Claim,
    /// The bytes past which the system has refused memory.
    ceiling: usize,
    /// Each table's length when memory was last shared out.
    shared_at: Counts,
    /// The epoch, and the bytes in use, when the tables were last resized.
    resized_at: Option<(Epoch, usize)>,
    /// The caller's steps and edits since room was last made.
    calls: usize,
    /// The bytes that were in use then.
    used_before_calls: usize,
    threads: usize,
}

impl Default for Store {
    fn default() -> Self {
        let mut store = Self {
            leaf_format: LeafFormat::default(),
            leaves: Leaves::default(),
            byte_leaves: ByteLeaves::default(),
            branches: Memos::default(),
            slow: Memos::default(),
            drifts: Pages::default(),
            is_layered: false,
            cap: Cap::default(),
            claim: Claim::FIRST,
            ceiling: usize::MAX,
            shared_at: Counts::default(),
            resized_at: None,
            calls: 0,
            used_before_calls: 0,
            threads: 1,
        };
        store.share_among(1);
        let smallest = Counts { leaves: 32, byte_leaves: 32, branches: 512, slow: 32 };
        store.resize(smallest, false, Epoch(0));
        // The empty square is solved like any other, which spares the jump a special case.
        for table in [&store.branches, &store.slow] {
            Memo::solved(Id::EMPTY, Epoch(0)).store(&table.records()[0][MEMO]);
        }
        store
    }
}

impl Store {
    pub fn share_among(&mut self, threads: usize) {
        self.threads = threads;
        self.leaves.share_among(threads);
        self.byte_leaves.share_among(threads);
        self.branches.share_among(threads);
        self.slow.share_among(threads);
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The caller's number among those threads.
    #[inline]
    pub fn thread(&self) -> usize {
        if self.threads == 1 { 0 } else { workers::index().unwrap_or(0) }
    }

    #[inline(always)]
    pub fn children(&self, branch: Id) -> Quad<Id> {
        unpack(key_of(&self.branches.records()[branch.index()]))
    }

    #[inline(always)]
    pub fn cells(&self, leaf: Id) -> Leaf {
        key_of(&self.leaves.records()[leaf.index()])
    }

    #[inline(always)]
    pub fn byte_leaf(&self, byte_leaf: Id) -> ByteLeaf {
        key_of(&self.byte_leaves.records()[byte_leaf.index()])
    }

    /// Whether a branch is a pair of layers.
    #[inline(always)]
    pub fn is_pair(&self, branch: Id) -> bool {
        self.is_layered && self.children(branch).se == Id::PAIR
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
        self.window_of(self.children(branch))
    }

    #[inline(always)]
    pub fn window_of(&self, leaves: Quad<Id>) -> Window {
        let mut window = Window::default();
        self.fill_window(leaves.map(|leaf| [leaf]), &mut window);
        window
    }

    /// Fills `window` with four leaves, each of which is merged from its layers.
    #[inline(always)]
    pub fn fill_window<const LAYERS: usize>(
        &self,
        leaves: Quad<[Id; LAYERS]>,
        window: &mut Window,
    ) {
        let records = self.leaves.records();
        let leaves = leaves.map(|layers| layers.map(|leaf| &records[leaf.index()]));
        let merged = |layers: &[&[AtomicU64; 16]; LAYERS], word: usize| {
            layers.iter().fold(0, |cells, layer| cells | layer[word].load(Relaxed))
        };
        leaf::join(leaves, merged, window);
    }

    /// Starts loading the cells of these leaves.
    #[inline(always)]
    pub fn prefetch_leaves(&self, leaves: Quad<Id>) {
        let records = self.leaves.records();
        for leaf in &leaves.into_array() {
            prefetch_record(&records[leaf.index()]);
        }
    }

    /// Gives every branch that there is room for a place in `drifts`, if layers need that.
    pub fn fit_drifts(&mut self) -> Result<(), Full> {
        let wanted = self.branches.records().len();
        let fits = !self.is_layered || self.drifts.len() >= wanted || self.drifts.resize(wanted);
        if fits { Ok(()) } else { Err(Full) }
    }

    /// The branch with these children, unless its table is full.
    #[inline]
    pub fn intern_branch(&self, thread: usize, children: Quad<Id>) -> Result<Id, Full> {
        self.branches.intern(thread, pack(children))
    }

    /// The branch with these children.
    pub fn branch(&mut self, children: Quad<Id>) -> Result<Id, Full> {
        self.growing(|store| store.intern_branch(0, children))
    }

    /// The square with these `planes`. Any that are missing are empty.
    pub fn square(&mut self, planes: &[Rows]) -> Result<Id, Full> {
        self.growing(|store| store.intern_square(0, planes))
    }

    /// Interns nodes, and grows the tables for them if need be.
    fn growing(&mut self, intern: impl Fn(&Self) -> Result<Id, Full>) -> Result<Id, Full> {
        loop {
            self.index();
            match intern(self) {
                Err(Full) if self.grow_unless_stale() => {}
                outcome => return outcome,
            }
        }
    }

    /// Grows the full tables, unless a collection is due or memory is short. Tells whether it did.
    pub fn grow_unless_stale(&mut self) -> bool {
        !self.is_mostly_stale() && self.grow()
    }

    /// Rebuilds the indexes of the tables that were resized, however long that takes.
    #[inline]
    pub fn index(&mut self) {
        self.index_unless(&|| false);
    }

    /// Rebuilds the indexes of the tables that were resized. The state can be read without them.
    pub fn reindex(&mut self, control: &Control) -> Result<()> {
        if self.index_unless(&|| control.is_cancelled()) { Ok(()) } else { control.check() }
    }

    #[inline]
    fn index_unless(&mut self, stops: &(impl Fn() -> bool + Sync)) -> bool {
        self.leaves.reindex(stops)
            && self.byte_leaves.reindex(stops)
            && self.branches.reindex(stops)
            && self.slow.reindex(stops)
    }
}
