//! Between the store's nodes and a pattern's, and what can be asked of them in place.

use lifeleap_base::HashMap;
use lifeleap_pattern::Rect;
use lifeleap_tree::{Fingerprint, Level, Node, NodeMap, Quad, Rows, Squares, Tree, deep};

use crate::leaf;
use crate::node::Id;
use crate::root::Root;
use crate::store::Store;
use crate::table::Full;

impl Store {
    /// Copies a tree in, as the first layer.
    pub fn import(&mut self, tree: &Tree) -> Result<Root, Full> {
        let id = self.import_node(tree.root(), &mut NodeMap::default())?;
        Ok(Root { layers: [id, Id::EMPTY], level: tree.level() })
    }

    fn import_node(
        &mut self,
        node: &Node,
        done: &mut NodeMap<Result<Id, Full>>,
    ) -> Result<Id, Full> {
        match node {
            Node::Empty => Ok(Id::EMPTY),
            Node::Leaf(_) => done.get_or(node, |_| self.leaf(leaf::from_rows(node.rows()))),
            Node::Branch(_) => done.get_or(node, |done| {
                let children = node.children().try_map(|child| self.import_node(child, done))?;
                self.branch(children)
            }),
        }
    }
}

/// An answer for each node that was asked about, so that a later state costs what is new in it.
struct Cache<T> {
    answers: HashMap<Id, T>,
    /// The number of answers at which most are taken to be out of date.
    limit: Option<usize>,
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self { answers: HashMap::default(), limit: None }
    }
}

impl<T> Cache<T> {
    /// Forgets the answers if they are too many, at about so many `bytes` each.
    fn trim(&mut self, store: &Store, bytes: usize) {
        let len = self.answers.len();
        // They are outside the cap, so they may only be a small part of it.
        if len > *self.limit.get_or_insert(4 * len + 4096) || !store.cap.allows(16 * bytes * len) {
            *self = Self::default();
        }
    }
}

/// What has been worked out about the store's nodes. A collection makes it void.
#[derive(Default)]
pub struct Answers {
    nodes: Cache<Node>,
    populations: Cache<u64>,
    fingerprints: Cache<Fingerprint>,
}

/// The store, to ask questions of.
pub struct Query<'a> {
    pub store: &'a Store,
    pub answers: &'a mut Answers,
}

impl Query<'_> {
    /// The cells of each layer: all of them, or those in `rect`.
    pub fn trees(&mut self, root: Root, rect: Option<&Rect>) -> [Tree; 2] {
        let trees = root.layers.map(|id| match rect {
            Some(rect) => lifeleap_tree::crop(self, id, root.level, rect),
            None => Tree::new(self.node(id)),
        });
        self.answers.nodes.trim(self.store, 200);
        trees
    }

    pub fn bounds(&self, root: Root) -> Option<Rect> {
        lifeleap_tree::bounds(self, &root.layers, root.level)
    }

    /// The number of live cells, unless it needs more than 64 bits.
    pub fn population(&mut self, root: Root) -> Option<u64> {
        let [first, second] = root.layers.map(|id| self.count(id));
        self.answers.populations.trim(self.store, 32);
        Some(first.saturating_add(second)).filter(|&cells| cells < u64::MAX)
    }

    pub fn fingerprint(&mut self, root: Root) -> Fingerprint {
        let [first, second] = root.layers.map(|id| self.fingerprint_of(id, root.level));
        self.answers.fingerprints.trim(self.store, 32);
        (first + second).shifted(&Tree::corner(root.level))
    }

    fn fingerprint_of(&mut self, id: Id, level: Level) -> Fingerprint {
        if id.is_empty() {
            return Fingerprint::default();
        } else if id.is_leaf() {
            return Fingerprint::of_leaf(&self.rows(id));
        } else if let Some(&known) = self.answers.fingerprints.answers.get(&id) {
            return known;
        }
        let quarters = deep(|| self.children(id).map(|it| self.fingerprint_of(it, level.below())));
        let fingerprint = Fingerprint::of_branch(quarters, level);
        self.answers.fingerprints.answers.insert(id, fingerprint);
        fingerprint
    }

    fn count(&mut self, id: Id) -> u64 {
        if id.is_leaf() || id.is_empty() {
            return self.store.cells(id).iter().map(|word| u64::from(word.count_ones())).sum();
        }
        if let Some(&cells) = self.answers.populations.answers.get(&id) {
            return cells;
        }
        let children = self.store.children(id).into_array().into_iter().filter(|it| !it.is_empty());
        let cells = deep(|| children.map(|child| self.count(child)).fold(0, u64::saturating_add));
        self.answers.populations.answers.insert(id, cells);
        cells
    }
}

impl Squares for Query<'_> {
    type Id = Id;

    fn key(id: Id) -> usize {
        id.0 as usize
    }

    fn children(&self, branch: Id) -> Quad<Id> {
        self.store.children(branch)
    }

    fn rows(&self, leaf: Id) -> Rows {
        leaf::to_rows(&self.store.cells(leaf))
    }

    fn node(&mut self, id: Id) -> Node {
        if id.is_empty() {
            return Node::Empty;
        }
        if let Some(node) = self.answers.nodes.answers.get(&id) {
            return node.clone();
        }
        let node = match id.is_leaf() {
            true => Node::leaf(self.rows(id)),
            false => Node::branch(deep(|| self.children(id).map(|child| self.node(child)))),
        };
        self.answers.nodes.answers.insert(id, node.clone());
        node
    }
}
