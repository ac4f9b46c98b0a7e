//! Making the nodes of a result, so that it shares as much as its sources did.

use std::hash::Hash;

use lifeleap_platform::HashMap;
use lifeleap_tree::{Interner, Node, Quad, Rows, deep};

/// Sources with no more leaves than this are walked without tables, which would cost more to
/// allocate than they could save.
const FEW_LEAVES: u64 = 16;

/// Makes one node for each distinct task `K`, and stores equal nodes once.
///
/// Tasks name nodes by address, so those nodes must outlive the builder.
pub(super) struct Builder<K>(Option<(HashMap<K, Node>, Interner)>);

impl<K: Hash + Eq> Builder<K> {
    /// A builder for a result made from these trees.
    pub(super) fn new(sources: &[&Node]) -> Self {
        Self(sources.iter().any(|root| root.leaves() > FEW_LEAVES).then(Default::default))
    }

    /// The node for `task`, from `make` the first time. `make` may recurse to any depth.
    pub(super) fn once(&mut self, task: K, make: impl FnOnce(&mut Self) -> Node) -> Node {
        if let Some(node) = self.0.as_ref().and_then(|(done, _)| done.get(&task)) {
            return node.clone();
        }
        let node = deep(|| make(self));
        if let Some((done, _)) = &mut self.0 {
            done.insert(task, node.clone());
        }
        node
    }

    pub(super) fn leaf(&mut self, rows: Rows) -> Node {
        match &mut self.0 {
            Some((_, interner)) => interner.leaf(rows),
            None => Node::leaf(rows),
        }
    }

    pub(super) fn branch(&mut self, children: Quad<Node>) -> Node {
        match &mut self.0 {
            Some((_, interner)) => interner.branch(children),
            None => Node::branch(children),
        }
    }
}
