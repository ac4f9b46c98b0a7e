//! Between the store's nodes and a pattern's.

use lifeleap_pattern::HashMap;
use lifeleap_pattern::tree::{Memo, Node, Tree, deep};

use crate::leaf;
use crate::node::Id;
use crate::root::Root;
use crate::store::Store;
use crate::table::Full;

impl Store {
    /// Copies a tree in.
    pub fn import(&mut self, tree: &Tree) -> Result<Root, Full> {
        let id = self.import_node(tree.root(), &mut Memo::default())?;
        Ok(Root { id, level: tree.level() })
    }

    fn import_node(&mut self, node: &Node, done: &mut Memo<Result<Id, Full>>) -> Result<Id, Full> {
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

/// The nodes that were copied out, so that a later state costs what is new in it and shares the rest.
#[derive(Default)]
pub struct Exports {
    nodes: HashMap<Id, Node>,
    /// The number of nodes at which most are taken to be out of date.
    limit: usize,
}

impl Exports {
    /// Roughly what a node costs here.
    const NODE_BYTES: usize = 200;

    pub fn tree(&mut self, store: &Store, root: Root) -> Tree {
        let is_first = self.nodes.is_empty();
        let tree = Tree::new(self.node(store, root.id));
        if is_first {
            self.limit = 4 * self.nodes.len() + 4096;
        }
        // These nodes are outside the cap, so they may only be a small part of it.
        if self.nodes.len() > self.limit
            || !store.cap.allows(16 * Self::NODE_BYTES * self.nodes.len())
        {
            *self = Self::default();
        }
        tree
    }

    fn node(&mut self, store: &Store, id: Id) -> Node {
        if id.is_empty() {
            return Node::Empty;
        }
        if let Some(node) = self.nodes.get(&id) {
            return node.clone();
        }
        let node = match id.is_leaf() {
            true => Node::leaf(leaf::to_rows(&store.cells(id))),
            false => Node::branch(deep(|| store.children(id).map(|child| self.node(store, child)))),
        };
        self.nodes.insert(id, node.clone());
        node
    }
}
