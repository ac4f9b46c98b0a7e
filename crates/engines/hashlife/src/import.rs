//! Copying a pattern's nodes into the store.

use lifeleap_platform::{SharedMap, workers};
use lifeleap_tree::{BitPlanes, Node, Quad, deep};
use smallvec::SmallVec;

use crate::leaf_format::PerPlane;
use crate::node::Id;
use crate::root::Root;
use crate::store::Store;
use crate::table::Full;

/// A square of this many leaves is worth offering to another thread, and worth remembering for the
/// next try if a table fills.
const LARGE: u64 = 64;

/// The squares that have been copied in, by the addresses of their nodes.
type Imported = SharedMap<SmallVec<[usize; 2]>, Id>;

impl Store {
    /// Copies cells in, as the first layer.
    pub fn import(&mut self, cells: &BitPlanes) -> Result<Root, Full> {
        let roots = cells.roots();
        let roots = PerPlane::from_iter(roots.iter());
        let mut done = Imported::default();
        let mut try_with = |store: &mut Self, threads| {
            store.share_among(threads);
            store.index();
            done.share_among(threads);
            store.import_nodes(&roots, &done)
        };
        let first_used = self.used();
        loop {
            // Only copying shows how many different nodes there are, so the first are copied alone.
            let wants_threads = self.used() - first_used > Self::WORTH_A_THREAD;
            match workers::in_pool_if(wants_threads, |threads| try_with(self, threads)) {
                Ok(id) => return Ok(Root { layers: [id, Id::EMPTY], level: cells.level() }),
                Err(Full) if self.grow_unless_stale() => {}
                Err(Full) => return Err(Full),
            }
        }
    }

    /// Copies in the square that has a node in each plane.
    fn import_nodes(&self, nodes: &PerPlane<&Node>, done: &Imported) -> Result<Id, Full> {
        if nodes[0].is_empty() {
            return Ok(Id::EMPTY);
        }
        let is_large = nodes[0].leaves() >= LARGE;
        // A lone node with one parent is reached only once.
        let may_recur = is_large || nodes.len() > 1 || nodes[0].is_shared();
        let key = may_recur.then(|| nodes.iter().map(|node| node.address()).collect());
        if let Some(key) = &key
            && let Some(id) = done.get(key)
        {
            return Ok(id);
        }
        let id = if let Node::Leaf(_) = nodes[0] {
            let planes = PerPlane::from_iter(nodes.iter().map(|node| *node.rows()));
            self.intern_square(self.thread(), &planes)?
        } else {
            let import_child = |i: usize| {
                let nodes = nodes.iter().map(|node| node.children().into_array()[i]).collect();
                deep(|| self.import_nodes(&nodes, done))
            };
            let places = Quad::from_array([0, 1, 2, 3]);
            let children = if is_large && self.threads() > 1 && !self.is_full() {
                places.map_on_workers(import_child).try_map(|child| child)?
            } else {
                places.try_map(import_child)?
            };
            self.intern_branch(self.thread(), children)?
        };
        if let Some(key) = key {
            done.insert(key, id);
        }
        Ok(id)
    }
}
