//! Between the store's nodes and a pattern's, and what can be asked of them in place.

use lifeleap_pattern::Rect;
use lifeleap_platform::HashMap;
use lifeleap_tree::{BitPlanes, Fingerprint, Level, Node, Quad, Rows, Squares, Tree, deep};
use smallvec::SmallVec;

use crate::leaf_format::PerPlane;
use crate::node::Id;
use crate::root::Root;
use crate::store::Store;
use crate::table::Full;

impl Store {
    /// Copies cells in, as the first layer.
    pub fn import(&mut self, cells: &BitPlanes) -> Result<Root, Full> {
        let roots = cells.roots();
        let id = self.import_nodes(&roots.iter().collect(), &mut Imported::default())?;
        Ok(Root { layers: [id, Id::EMPTY], level: cells.level() })
    }

    /// Copies in the square that has a node in each plane.
    fn import_nodes(&mut self, nodes: &PerPlane<&Node>, done: &mut Imported) -> Result<Id, Full> {
        if nodes[0].is_empty() {
            return Ok(Id::EMPTY);
        }
        // A lone node with one parent is reached only once.
        let may_recur = nodes.len() > 1 || nodes[0].is_shared();
        let key = may_recur.then(|| nodes.iter().map(|node| node.address()).collect());
        if let Some(key) = &key
            && let Some(&id) = done.get(key)
        {
            return Ok(id);
        }
        let id = if let Node::Leaf(_) = nodes[0] {
            self.square(&PerPlane::from_iter(nodes.iter().map(|node| *node.rows())))?
        } else {
            let children = Quad::from_array([0, 1, 2, 3]).try_map(|i| {
                let nodes = nodes.iter().map(|node| node.children().into_array()[i]).collect();
                deep(|| self.import_nodes(&nodes, done))
            })?;
            self.branch(children)?
        };
        if let Some(key) = key {
            done.insert(key, id);
        }
        Ok(id)
    }
}

/// The squares that have been copied in, by the addresses of their nodes.
type Imported = HashMap<SmallVec<[usize; 2]>, Id>;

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
        let limit = *self.limit.get_or_insert(4 * len + 4096);
        // The answers are not counted against the cap, so they may only be a small part of it.
        if len > limit || !store.cap.allows(16 * bytes * len) {
            *self = Self::default();
        }
    }
}

/// What has been worked out about one plane of the store's nodes. A collection makes it void.
#[derive(Default)]
pub struct Answers {
    nodes: Cache<Node>,
    populations: Cache<u64>,
    fingerprints: Cache<Fingerprint>,
}

/// One bit plane of the store, to ask questions of.
pub struct Query<'a> {
    pub plane: usize,
    pub store: &'a Store,
    pub answers: &'a mut Answers,
}

impl Query<'_> {
    /// The cells of each layer: all of them, or those in `rect`.
    pub fn trees(&mut self, root: Root, rect: Option<&Rect>) -> [Tree; 2] {
        let trees = root.layers.map(|id| match rect {
            Some(rect) => lifeleap_tree::crop(self, (id, root.level), root.level, rect),
            None => Tree::new(self.node((id, root.level))),
        });
        self.answers.nodes.trim(self.store, 200);
        trees
    }

    pub fn bounds(&self, root: Root) -> Option<Rect> {
        lifeleap_tree::bounds(self, &root.layers.map(|id| (id, root.level)), root.level)
    }

    /// The number of live cells, unless it needs more than 64 bits.
    pub fn population(&mut self, root: Root) -> Option<u64> {
        let [first, second] = root.layers.map(|id| self.count(id, root.level));
        self.answers.populations.trim(self.store, 32);
        let cells = first.saturating_add(second);
        (cells < u64::MAX).then_some(cells)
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
            return Fingerprint::of_leaf(&self.rows((id, level)));
        } else if let Some(&known) = self.answers.fingerprints.answers.get(&id) {
            return known;
        }
        let fingerprint = if level == Level::LEAF {
            Fingerprint::of_leaf(&self.rows((id, level)))
        } else {
            let children = self.children((id, level));
            Fingerprint::of_branch(
                deep(|| children.map(|(child, level)| self.fingerprint_of(child, level))),
                level,
            )
        };
        self.answers.fingerprints.answers.insert(id, fingerprint);
        fingerprint
    }

    fn count(&mut self, id: Id, level: Level) -> u64 {
        if id.is_leaf() || id.is_empty() {
            return self.store.cells(id).iter().map(|word| u64::from(word.count_ones())).sum();
        }
        if let Some(&cells) = self.answers.populations.answers.get(&id) {
            return cells;
        }
        let children =
            self.store.children(id).into_array().into_iter().filter(|child| !child.is_empty());
        let cells = match level {
            Level::LEAF => {
                self.rows((id, level)).iter().map(|row| u64::from(row.count_ones())).sum()
            }
            _ => deep(|| {
                children.map(|child| self.count(child, level.below())).fold(0, u64::saturating_add)
            }),
        };
        self.answers.populations.answers.insert(id, cells);
        cells
    }
}

impl Squares for Query<'_> {
    type Id = (Id, Level);

    fn key((id, _): Self::Id) -> usize {
        id.0 as usize
    }

    fn children(&self, (branch, level): Self::Id) -> Quad<Self::Id> {
        self.store.children(branch).map(|child| (child, level.below()))
    }

    fn rows(&self, (square, _): Self::Id) -> Rows {
        self.store.rows(square, self.plane)
    }

    fn node(&mut self, (id, level): Self::Id) -> Node {
        if id.is_empty() {
            return Node::Empty;
        }
        if let Some(node) = self.answers.nodes.answers.get(&id) {
            return node.clone();
        }
        let node = match level {
            Level::LEAF => Node::leaf(self.rows((id, level))),
            _ => Node::branch(deep(|| self.children((id, level)).map(|child| self.node(child)))),
        };
        self.answers.nodes.answers.insert(id, node.clone());
        node
    }
}
