//! [`Candidate`]: an entry in the list of engines that a driver chooses among.

use lifeleap_pattern::Pattern;
use lifeleap_tree::{Node, NodeMap};

use crate::Backend;

/// Up to this many leaves, a wrong opening costs less than looking for a better one.
const FEW_LEAVES: u64 = 2048;

/// A pattern is repetitive if it has so many leaves for each distinct one. In single generations
/// an engine that learns needs far more to gain.
const REPETITIVE: f64 = 1.5;
const REPETITIVE_IN_SINGLE_STEPS: f64 = 16.0;

/// How a caller is going to advance a driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steps {
    /// One generation at a time.
    Single,
    /// In steps of any length, after each of which so many more generations are likely.
    Towards(u64),
}

/// An engine that can be chosen, and what to expect of it.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub(crate) role: Role,
    /// A variant has none, since it is a mode of another candidate's engine.
    pub(crate) make: Option<fn() -> Box<dyn Backend>>,
}

/// How a candidate's speed develops, which decides when it is worth a trial.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Steady { seconds_per_leaf: f64, bytes_per_leaf: f64 },
    Learning,
    VariantOf(usize),
}

impl Role {
    /// Whether it has a cache, and so gets faster as it runs.
    pub fn learns(self) -> bool {
        !matches!(self, Self::Steady { .. })
    }
}

impl Candidate {
    /// An engine that is at full speed at once. For each leaf of 32×32 cells, it takes roughly so
    /// many seconds in a generation, and holds so many bytes.
    pub const fn steady(
        make: fn() -> Box<dyn Backend>,
        seconds_per_leaf: f64,
        bytes_per_leaf: f64,
    ) -> Self {
        Self { role: Role::Steady { seconds_per_leaf, bytes_per_leaf }, make: Some(make) }
    }

    /// An engine with a cache, which is slow at first and may then leap.
    pub const fn learning(make: fn() -> Box<dyn Backend>) -> Self {
        Self { role: Role::Learning, make: Some(make) }
    }

    /// The [other mode](Backend::set_variant) of the learning engine at this `index` of the list. It
    /// shares that engine's cache, and has as much to learn again.
    pub const fn variant_of(index: usize) -> Self {
        Self { role: Role::VariantOf(index), make: None }
    }
}

/// The candidate to start with: one that learns if the pattern is large and repetitive or the rule
/// is a table of many states, and otherwise a steady one.
pub(crate) fn opening(candidates: &[Candidate], pattern: &Pattern, steps: Steps) -> usize {
    let is_table = pattern.rule().rule_file().is_some() && pattern.rule().states() > 2;
    let should_learn = is_table || is_repetitive(pattern.tree().root(), steps);
    let suits = |candidate: &Candidate| candidate.role.learns() == should_learn;
    candidates.iter().position(suits).unwrap_or(0)
}

fn is_repetitive(root: &Node, steps: Steps) -> bool {
    if root.leaves() <= FEW_LEAVES {
        return false;
    }
    let mut distinct = 0;
    count_distinct_leaves(root, &mut NodeMap::default(), &mut distinct);
    let copies = if steps == Steps::Single { REPETITIVE_IN_SINGLE_STEPS } else { REPETITIVE };
    root.leaves() as f64 > copies * distinct as f64
}

fn count_distinct_leaves(node: &Node, seen: &mut NodeMap<()>, leaves: &mut u64) {
    seen.get_or(node, |seen| match node {
        Node::Empty => {}
        Node::Leaf(_) => *leaves += 1,
        Node::Branch(_) => {
            for child in node.children().into_array() {
                count_distinct_leaves(child, seen, leaves);
            }
        }
    });
}
