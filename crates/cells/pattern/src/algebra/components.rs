//! Connected components.
//!
//! Each leaf is flooded into pieces, a whole row at a time. Pieces of adjacent leaves that reach
//! each other are then joined, and each set of pieces becomes a tree.

use std::array::from_fn;

use lifeleap_platform::HashMap;
use lifeleap_tree::{Interner, LEAF_SIDE, Level, Node, Quad, Rows, Sets, Tree, deep};

use super::listing::{Place, check_listable, leaves, words};
use crate::{Error, ErrorKind, Pattern, Result};

/// The memory that a piece takes, counted in coordinates or nodes.
const PIECE_WEIGHT: u32 = 2;

/// The part of a component that hangs together within one leaf.
struct Piece<'a> {
    place: &'a Place,
    rows: Rows,
}

impl Pattern {
    /// The connected components, each in its place, in the order of their first cells row by row.
    ///
    /// Two cells are joined if neither coordinate differs by more than `reach`. With 1 they touch,
    /// if only at a corner, and with 2 they have a neighbour in common. Cells are not joined
    /// across a board's edges.
    ///
    /// ```
    /// # use lifeleap_pattern::Pattern;
    /// let cells = Pattern::from_cells([(0, 0), (1, 1), (3, 1)]);
    /// assert_eq!(cells.components(1)?.len(), 2);
    /// assert_eq!(cells.components(2)?, [cells]);
    /// # Ok::<(), lifeleap_pattern::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `reach` is over 32, or there is too much to list: about a million components or eight
    /// million occupied squares of 32×32 cells, and fewer if they lie very far apart.
    pub fn components(&self, reach: u32) -> Result<Vec<Self>> {
        let (tree, reach) = (self.tree(), reach as usize);
        if reach > LEAF_SIDE {
            let message = format!("a reach of {reach} cells is over the limit of {LEAF_SIDE}");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let check = |pieces| {
            check_listable(
                pieces,
                PIECE_WEIGHT * words(tree),
                "occupied squares of 32×32 cells, or pieces in them",
            )
        };
        check(tree.root().leaves())?;
        let leaves = leaves(tree);
        let (mut pieces, mut in_leaf) = (Vec::new(), HashMap::default());
        for (place, rows) in &leaves {
            let first = pieces.len();
            pieces.extend(split(**rows, reach).map(|rows| Piece { place, rows }));
            in_leaf.insert(place, first..pieces.len());
            check(pieces.len() as u64)?;
        }

        let mut sets = Sets::new(pieces.len());
        for (&(x, y), here) in &in_leaf {
            // The other four neighbours come by here in their own turn.
            for (dx, dy) in [(1, 0), (-1, 1), (0, 1), (1, 1)] {
                let Some(there) = in_leaf.get(&(x + dx, y + dy)) else { continue };
                for a in here.clone() {
                    let reached = spread(&pieces[a].rows, reach, (dx, dy));
                    let meets =
                        |&b: &usize| reached.iter().zip(&pieces[b].rows).any(|(a, b)| a & b != 0);
                    if reached != [0; LEAF_SIDE] {
                        there.clone().filter(meets).for_each(|b| sets.join(a, b));
                    }
                }
            }
        }

        let mut components = vec![Vec::new(); sets.count()];
        sets.into_labels()
            .into_iter()
            .zip(&pieces)
            .for_each(|(set, piece)| components[set].push(piece));
        check_listable(components.len() as u64, tree.level().0, "components")?;
        components.sort_by_cached_key(|pieces| pieces.iter().map(|piece| piece.first_cell()).min());
        let mut interner = Interner::default();
        let trees = components.iter().map(|pieces| assemble(pieces, tree.level(), &mut interner));
        let parts = trees.map(|root| self.with_tree(Tree::new(root)));
        Ok(parts.map(|part| if tree.bits().is_empty() { part } else { self & part }).collect())
    }
}

impl<'a> Piece<'a> {
    /// A key that orders pieces by their first cells, row by row.
    fn first_cell(&self) -> impl Ord + use<'a> {
        let line = self.rows.iter().take_while(|&&row| row == 0).count();
        (&self.place.1, line, &self.place.0, self.rows[line].trailing_zeros())
    }
}

/// The components of one leaf on its own.
fn split(mut rest: Rows, reach: usize) -> impl Iterator<Item = Rows> {
    std::iter::from_fn(move || {
        let line = rest.iter().position(|&row| row != 0)?;
        let mut piece = [0; LEAF_SIDE];
        piece[line] = 1 << rest[line].trailing_zeros();
        loop {
            let reached = spread(&piece, reach, (0, 0));
            let grown = from_fn(|y| reached[y] & rest[y]);
            if grown == piece {
                rest = from_fn(|y| rest[y] & !piece[y]);
                return Some(piece);
            }
            piece = grown;
        }
    })
}

/// The cells within `reach` of `rows`, in the leaf that lies `(dx, dy)` leaves away.
fn spread(rows: &Rows, reach: usize, (dx, dy): (isize, isize)) -> Rows {
    let start = |leaves: isize| (leaves + 1) as usize * LEAF_SIDE;
    let mut column = [0; 3 * LEAF_SIDE];
    for (y, &row) in rows.iter().enumerate().filter(|(_, row)| **row != 0) {
        let leftmost = u128::from(row) << (LEAF_SIDE - reach);
        let wide = (0..=2 * reach).fold(0, |wide, step| wide | leftmost << step);
        for line in &mut column[LEAF_SIDE + y - reach..=LEAF_SIDE + y + reach] {
            *line |= (wide >> start(dx)) as u32;
        }
    }
    from_fn(|y| column[start(dy) + y])
}

/// The node of this level that holds `pieces`, which are in the order of [`leaves`].
fn assemble(mut pieces: &[&Piece], level: Level, interner: &mut Interner) -> Node {
    if pieces.is_empty() {
        return Node::Empty;
    }
    if level == Level::LEAF {
        return interner.leaf(from_fn(|y| pieces.iter().fold(0, |row, piece| row | piece.rows[y])));
    }
    let bit = (level.below().0 - Level::LEAF.0).into();
    let children = Quad::OFFSETS.map(|quarter| {
        let is_inside = |Piece { place: (x, y), .. }: &&Piece| {
            (u8::from(x.bit(bit)), u8::from(y.bit(bit))) == quarter
        };
        let inside;
        (inside, pieces) = pieces.split_at(pieces.partition_point(is_inside));
        deep(|| assemble(inside, level.below(), interner))
    });
    interner.branch(children)
}
