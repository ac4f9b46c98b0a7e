//! Building trees: from cells in any order, and with equal nodes stored once.

use hashbrown::HashTable;
use lifeleap_platform::{HashMap, Shards};

use super::{LEAF_SIDE, Level, Node, Quad, Rows, Tree};

/// Makes nodes. If an equal node has been made already, that one is returned instead.
#[derive(Default)]
pub struct Interner(HashTable<Node>);

impl Interner {
    /// The leaf with these cells.
    #[inline]
    pub fn leaf(&mut self, rows: Rows) -> Node {
        self.intern(Node::leaf(rows))
    }

    /// The branch with these children.
    #[inline]
    pub fn branch(&mut self, children: Quad<Node>) -> Node {
        self.intern(Node::branch(children))
    }

    fn intern(&mut self, node: Node) -> Node {
        if node.is_empty() {
            return node;
        }
        let hash = |node: &Node| node.digest() as u64;
        let same = |known: &Node| {
            known.digest() == node.digest()
                && known.rows() == node.rows()
                && known.children() == node.children()
        };
        self.0.entry(hash(&node), same, hash).or_insert(node).get().clone()
    }
}

/// A leaf's `(column, row)`: leaf (0, 0) has its top-left cell at (0, 1).
type Place = (i64, i64);

/// A blank plane with 64-bit coordinates, to paint live cells on.
#[derive(Default)]
pub struct Canvas {
    indices: HashMap<Place, usize>,
    /// The leaves in the order in which they were first painted, and the place of each.
    leaves: Vec<Rows>,
    places: Vec<Place>,
    /// The index of the leaf last painted.
    last: usize,
}

impl Canvas {
    /// Brings the cell at `(x + i, y)` to life for every set bit i of `bits`.
    #[inline]
    pub fn paint(&mut self, x: i64, y: i64, bits: u64) {
        let y = i128::from(y) - 1;
        let row = (y >> Level::LEAF.0) as i64;
        let line = y as usize % LEAF_SIDE;
        let mut column = x >> Level::LEAF.0;
        let mut bits = u128::from(bits) << (x as usize % LEAF_SIDE);
        while bits != 0 {
            if bits as u32 != 0 {
                self.leaf(column, row)[line] |= bits as u32;
            }
            bits >>= LEAF_SIDE;
            column += 1;
        }
    }

    /// Makes one cell alive or dead, and returns whether that changed it.
    #[inline]
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> bool {
        let y = i128::from(y) - 1;
        let rows = self.leaf(x >> Level::LEAF.0, (y >> Level::LEAF.0) as i64);
        let row = &mut rows[y as usize % LEAF_SIDE];
        let bit = 1 << (x as usize % LEAF_SIDE);
        let changes = (*row & bit != 0) != alive;
        *row ^= bit * u32::from(changes);
        changes
    }

    /// The rows of the leaf whose top-left cell is `(32 * column, 32 * row + 1)`.
    #[inline]
    pub fn leaf(&mut self, column: i64, row: i64) -> &mut Rows {
        // Rows are painted from left to right, so each row meets the leaves in the order in which
        // the first row made them. The leaf that is wanted is then usually beside the last in the
        // list.
        let near = [self.last + 1, self.last, self.last.wrapping_sub(1)];
        let guess = near.into_iter().find(|&index| self.places.get(index) == Some(&(column, row)));
        self.last = guess.unwrap_or_else(|| self.look_up((column, row)));
        &mut self.leaves[self.last]
    }

    fn look_up(&mut self, place: Place) -> usize {
        *self.indices.entry(place).or_insert_with(|| {
            self.leaves.push([0; LEAF_SIDE]);
            self.places.push(place);
            self.leaves.len() - 1
        })
    }

    /// The number of leaves painted on.
    #[inline]
    pub fn leaves(&self) -> usize {
        self.leaves.len()
    }

    /// The tree of all that was painted.
    pub fn finish(self) -> Tree {
        Self::finish_all(vec![self], 1)
    }

    /// The tree of all that was painted on any of the `canvases`, made by so many `threads`.
    pub fn finish_all(mut canvases: Vec<Self>, threads: usize) -> Tree {
        for canvas in &mut canvases {
            canvas.indices = HashMap::default();
        }
        let mut leaves: Vec<Painted> = Vec::with_capacity(canvases.iter().map(Self::leaves).sum());
        for canvas in &canvases {
            leaves.extend(canvas.places.iter().copied().zip(&canvas.leaves));
        }
        // The bits in a coordinate, not counting its sign: `at ^ (at >> 63)` inverts a negative
        // one.
        let magnitude = |at: i64| (at ^ (at >> 63)).cast_unsigned();
        let all = leaves.iter().fold(0, |any, &((x, y), _)| any | magnitude(x) | magnitude(y));
        let reach = u64::BITS - all.leading_zeros();
        // From here on, places count from the root's top-left, so that none is negative.
        for ((x, y), _) in &mut leaves {
            (*x, *y) = (*x + (1 << reach), *y + (1 << reach));
        }
        // A dense pattern has a third as many branches as leaves. Room is made for them all at
        // once, since growing a table would visit every node again.
        let interner = |shards| Interner(HashTable::with_capacity(leaves.len() * 4 / 3 / shards));
        let assembler = Assembler { interners: Shards::new(threads, interner), threads };
        Tree::new(assembler.node(&mut leaves, reach + 1))
    }
}

/// A leaf of a canvas, and its place.
type Painted<'a> = (Place, &'a Rows);

struct Assembler {
    interners: Shards<Interner>,
    threads: usize,
}

impl Assembler {
    /// Assembling this many leaves is worth offering to another thread.
    const LARGE: usize = 256;

    /// The node, `height` levels above the leaves, that holds these `leaves`. The low `height` bits
    /// of a place tell where in the node it is.
    fn node(&self, leaves: &mut [Painted], height: u32) -> Node {
        if leaves.is_empty() {
            return Node::Empty;
        }
        let node = if height == 0 {
            let mut rows = *leaves[0].1;
            for (_, more) in &leaves[1..] {
                rows = std::array::from_fn(|y| rows[y] | more[y]);
            }
            Node::leaf(rows)
        } else {
            let is_shared = self.threads > 1 && leaves.len() >= Self::LARGE;
            let half = 1 << (height - 1);
            let (north, south) = partition(leaves, |((_, y), _)| y & half == 0);
            let (nw, ne) = partition(north, |((x, _), _)| x & half == 0);
            let (sw, se) = partition(south, |((x, _), _)| x & half == 0);
            let quarters = Quad { nw, ne, sw, se };
            let child = |leaves| self.node(leaves, height - 1);
            Node::branch(if is_shared {
                quarters.map_on_workers(child)
            } else {
                quarters.map(child)
            })
        };
        self.interners.lock(node.digest() as u64).intern(node)
    }
}

/// Reorders `items` into those that come `first` and the rest.
fn partition<T>(items: &mut [T], first: impl Fn(&T) -> bool) -> (&mut [T], &mut [T]) {
    let mut count = 0;
    for i in 0..items.len() {
        // Every item is swapped, so that the loop has no branch to mispredict.
        let moves = first(&items[i]);
        items.swap(count, i);
        count += usize::from(moves);
    }
    items.split_at_mut(count)
}
