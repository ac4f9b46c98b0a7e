//! [`Squares`]: reading a quadtree without caring how its nodes are stored.

use super::{Node, Quad, Rows};

/// A store of quadtree nodes, whose bounds and crops can be had without copying it all out.
pub trait Squares {
    /// What names a node.
    type Id: Copy;

    /// A number that differs for different nodes, and is 0 for an empty one.
    fn key(id: Self::Id) -> usize;

    /// A branch's children.
    fn children(&self, branch: Self::Id) -> Quad<Self::Id>;

    /// A leaf's rows.
    fn rows(&self, leaf: Self::Id) -> Rows;

    /// The whole node, as a pattern has it.
    fn node(&mut self, id: Self::Id) -> Node;
}

/// A pattern's own nodes.
#[derive(Default)]
pub(super) struct Nodes<'a>(std::marker::PhantomData<&'a Node>);

impl<'a> Squares for Nodes<'a> {
    type Id = &'a Node;

    fn key(id: &Node) -> usize {
        id.address()
    }

    fn children(&self, branch: &'a Node) -> Quad<&'a Node> {
        branch.children()
    }

    fn rows(&self, leaf: &Node) -> Rows {
        *leaf.rows()
    }

    fn node(&mut self, id: &Node) -> Node {
        id.clone()
    }
}
