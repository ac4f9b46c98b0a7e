//! [`Pattern`]: a tree of live cells, and what a file says about them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use lifeleap_tree::{BitPlanes, Canvas};
use num_bigint::{BigInt, BigUint};

use crate::limits::MAX_SPELLED_CELLS;
use crate::marks::has_marks;
use crate::{Error, ErrorKind, Rect, Result, Rule};

/// Live cells at their positions, with a rule, a generation, a name and comments.
///
/// A pattern never changes and is cheap to clone. It is a quadtree in which equal squares are
/// stored once, so its size follows its variety and not its population.
///
/// In a rule of more than two states, each cell has a [`state`](Self::state), and every cell that is
/// not in state 0 counts as live.
///
/// Equality and hashing look at the live cells, their positions and their states alone.
#[derive(Clone, Default)]
pub struct Pattern {
    tree: BitPlanes,
    rule: Rule,
    generation: BigUint,
    name: Option<Arc<str>>,
    comments: Arc<[String]>,
}

/// A 128-bit fingerprint of a pattern's live cells, positions and states, printed in hexadecimal.
///
/// It is the same on every engine, processor and release. It is not cryptographic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digest(u128);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl Pattern {
    /// The pattern with these `(x, y)` cells alive, in Conway's Life at generation 0.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut canvas = Canvas::default();
        cells.into_iter().for_each(|(x, y)| canvas.paint(x, y, 1));
        Self::default().with_tree(canvas.finish())
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.tree.population()
    }

    /// Whether nothing lives.
    pub fn is_empty(&self) -> bool {
        self.tree.root().is_empty()
    }

    /// The smallest rectangle around the live cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.tree.bounds()
    }

    /// The fingerprint of the live cells.
    pub fn digest(&self) -> Digest {
        Digest(self.tree.digest())
    }

    /// Whether the cell at `(x, y)` is alive.
    pub fn cell(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> bool {
        self.tree.cell(&x.into(), &y.into())
    }

    /// The `(x, y)` of every live cell, row by row.
    ///
    /// # Errors
    /// If there are too many to list, or a coordinate needs more than 64 bits.
    pub fn cells(&self) -> Result<Vec<(i64, i64)>> {
        let population = self.tree.root().population();
        let mut cells = Vec::new();
        if population > MAX_SPELLED_CELLS || cells.try_reserve_exact(population as usize).is_err() {
            let message = format!("{} cells are too many to list", self.population());
            return Err(Error::new(ErrorKind::Limit, message));
        }
        self.tree.for_each_row(|x, y, bits| {
            cells.extend(lifeleap_tree::ones(bits.into()).map(|column| (x + column as i64, y)));
        })?;
        cells.sort_unstable_by_key(|&(x, y)| (y, x));
        Ok(cells)
    }

    /// The same pattern with one cell made alive, in state 1, or dead.
    #[must_use]
    pub fn with_cell(&self, x: impl Into<BigInt>, y: impl Into<BigInt>, alive: bool) -> Self {
        self.with_tree(self.tree.with_cell(&x.into(), &y.into(), alive))
    }

    /// The part of the pattern that lies in `rect`.
    #[must_use]
    pub fn crop(&self, rect: &Rect) -> Self {
        self.with_tree(self.tree.crop(rect))
    }

    /// The rule, with its board.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Whether empty space is alive in this generation, so that the pattern's cells are the dead ones.
    pub fn is_background_alive(&self) -> bool {
        self.rule.background().is_alive(self.generation.bit(0))
    }

    /// The same cells under another rule. If that lacks their states, they cannot be run or saved.
    ///
    /// A History or Super pattern [loses its marks](Self::without_marks) under a rule that has none.
    #[must_use]
    pub fn with_rule(&self, rule: Rule) -> Self {
        if has_marks(&self.rule) && !has_marks(&rule) {
            return self.without_marks().with_rule_keeping_states(rule);
        }
        self.with_rule_keeping_states(rule)
    }

    /// Like [`with_rule`](Self::with_rule), but marks keep their numbers, as states of the new rule.
    #[must_use]
    pub fn with_rule_keeping_states(&self, rule: Rule) -> Self {
        Self { rule, ..self.clone() }
    }

    /// The generation that these cells belong to.
    pub fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    /// The same cells, counted as another generation.
    #[must_use]
    pub fn with_generation(&self, generation: impl Into<BigUint>) -> Self {
        Self { generation: generation.into(), ..self.clone() }
    }

    /// The name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The same pattern under another name. An empty name is none.
    #[must_use]
    pub fn with_name(&self, name: &str) -> Self {
        Self { name: (!name.is_empty()).then(|| name.into()), ..self.clone() }
    }

    /// The comments.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// The same pattern with other comments.
    #[must_use]
    pub fn with_comments(&self, comments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { comments: comments.into_iter().map(Into::into).collect(), ..self.clone() }
    }

    /// The cells. It is hidden, since the tree is internal and may change.
    #[doc(hidden)]
    pub fn tree(&self) -> &BitPlanes {
        &self.tree
    }

    /// Other cells with the same rule, generation, name and comments. It is hidden, as `tree` is.
    #[doc(hidden)]
    #[must_use]
    pub fn with_tree(&self, tree: impl Into<BitPlanes>) -> Self {
        let (name, comments) = (self.name.clone(), self.comments.clone());
        Self { tree: tree.into(), rule: self.rule, generation: self.generation(), name, comments }
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.tree == other.tree
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest().hash(state);
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .field("digest", &format_args!("{}", self.digest()))
            .finish_non_exhaustive()
    }
}
