//! From a table's transitions to a decision tree.
//!
//! The tree asks about the cell and then about each neighbour. A node stands for what is left of the
//! transitions that still fit, so two paths that leave the same share it:
//!
//! ```text
//! 0,1,a → 2     cell is 0     1,a → 2     next is 1     a → 2
//! 1,1,1 → 0    ──────────►    b,3 → 1    ──────────►    3 → 1
//! 0,b,3 → 1
//! ```
//!
//! Where neighbours may come in any order, a transition fits in several ways at once, and its orders
//! are never spelled out.

use lifeleap_errors::limits::MAX_TABLE_WORK;
use lifeleap_platform::HashMap;

use super::state_set::StateSet;
use super::table::Table;
use super::tree::{DecisionTree, place};

/// About the bytes that an item of a map takes, besides its contents.
const OVERHEAD: usize = 64;

/// The work that any table may take, and the more for each transition. That is some hundredths of a
/// second, and enough for all of Golly's tables. A tree runs up to half as fast again as a search.
const WORK_FOR_ANY: usize = 1 << 22;
const WORK_PER_TRANSITION: usize = 1 << 10;

/// The inputs of a transition that no cell has been matched to.
struct Rest {
    /// The ways to match the next cell. There are none once all cells are matched.
    steps: Vec<Step>,
    /// Whether any cells at all will fit.
    is_sure: bool,
}

/// The set that the next cell must be in, and the rest that is then left.
#[derive(Clone, Copy)]
struct Step {
    set: u32,
    rest: u32,
}

/// A transition that fits so far. In a list of them the first that fits applies, and the last is sure to.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Candidate {
    rest: u32,
    output: u8,
}

struct Compiler<'a> {
    table: &'a Table,
    every_state: StateSet,
    rests: Vec<Rest>,
    rest_of_inputs: HashMap<Vec<u32>, u32>,
    node_of_candidates: HashMap<Vec<Candidate>, u32>,
    node_of_entries: HashMap<Vec<u32>, u32>,
    entries: Vec<u32>,
    /// The comparisons made and the bytes stored.
    work: usize,
    most: usize,
}

/// The work that the tree of `table` is worth.
pub(super) fn budget(table: &Table) -> usize {
    (WORK_FOR_ANY + WORK_PER_TRANSITION * table.transitions.len()).min(MAX_TABLE_WORK)
}

/// The tree of `table`, unless it takes more than the `most` work to make.
pub(super) fn compile(table: &Table, most: usize) -> Option<DecisionTree> {
    let mut compiler = Compiler {
        table,
        every_state: StateSet::below(table.states),
        rests: Vec::new(),
        rest_of_inputs: HashMap::default(),
        node_of_candidates: HashMap::default(),
        node_of_entries: HashMap::default(),
        entries: Vec::new(),
        work: 0,
        most,
    };
    let order = [&[place::CENTRE], table.ring].concat();
    let mut all = Vec::new();
    for transition in &table.transitions {
        let rest = compiler.rest(&transition.inputs[..order.len()])?;
        all.push(Candidate { rest, output: transition.output });
    }
    let root = compiler.node(all)?;
    Some(DecisionTree { states: table.states, order, entries: compiler.entries, root })
}

impl Compiler<'_> {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work;
        (self.work <= self.most).then_some(())
    }

    /// The index of the rest that has these `inputs`.
    fn rest(&mut self, inputs: &[u32]) -> Option<u32> {
        if let Some(&rest) = self.rest_of_inputs.get(inputs) {
            return Some(rest);
        }
        let Table { permutes, ring, sets, .. } = self.table;
        let choices = if *permutes && inputs.len() <= ring.len() { inputs.len() } else { 1 };
        let mut steps = Vec::new();
        for (i, &set) in inputs.iter().enumerate().take(choices) {
            if !inputs[..i].contains(&set) {
                steps.push(Step {
                    set,
                    rest: self.rest(&[&inputs[..i], &inputs[i + 1..]].concat())?,
                });
            }
        }
        self.spend(2 * OVERHEAD + size_of_val(inputs) + size_of_val(&steps[..]))?;
        let is_sure = inputs.iter().all(|&set| sets[set as usize] == self.every_state);
        let index = self.rests.len() as u32;
        self.rests.push(Rest { steps, is_sure });
        self.rest_of_inputs.insert(inputs.to_vec(), index);
        Some(index)
    }

    fn steps(&self, candidate: &Candidate) -> &[Step] {
        &self.rests[candidate.rest as usize].steps
    }

    /// The node that decides among the `candidates`, or the new state if no cell is left to ask about.
    fn node(&mut self, candidates: Vec<Candidate>) -> Option<u32> {
        if self.steps(&candidates[0]).is_empty() {
            return Some(candidates[0].output.into());
        } else if let Some(&node) = self.node_of_candidates.get(&candidates) {
            return Some(node);
        }
        let (classes, states) = (self.classes(&candidates), self.table.states.into());
        let step_count: usize = candidates.iter().map(|it| self.steps(it).len()).sum();
        self.spend(classes.len() * step_count + states + OVERHEAD + size_of_val(&candidates[..]))?;
        let mut entries = vec![0; states];
        for class in classes {
            let entry = self.node(self.narrowed(&candidates, &class))?;
            class.states().for_each(|state| entries[state] = entry);
        }
        let node = self.stored(entries)?;
        self.node_of_candidates.insert(candidates, node);
        Some(node)
    }

    /// The node that has these `entries`.
    fn stored(&mut self, entries: Vec<u32>) -> Option<u32> {
        if let Some(&node) = self.node_of_entries.get(&entries) {
            return Some(node);
        }
        self.spend(OVERHEAD + 2 * size_of_val(&entries[..]))?;
        let node = self.entries.len() as u32;
        self.entries.extend(&entries);
        self.node_of_entries.insert(entries, node);
        Some(node)
    }

    /// The states of the next cell, in classes that no candidate tells apart.
    fn classes(&self, candidates: &[Candidate]) -> Vec<StateSet> {
        let mut sets =
            Vec::from_iter(candidates.iter().flat_map(|it| self.steps(it)).map(|it| it.set));
        sets.sort_unstable();
        sets.dedup();
        let mut classes = vec![self.every_state];
        for set in sets {
            for i in 0..classes.len() {
                if let Some((inside, outside)) = classes[i].split(&self.table.sets[set as usize]) {
                    classes[i] = inside;
                    classes.push(outside);
                }
            }
        }
        classes
    }

    /// The candidates that still fit once the next cell is in this `class`.
    fn narrowed(&self, candidates: &[Candidate], class: &StateSet) -> Vec<Candidate> {
        let (state, mut left) = (class.states().next().unwrap_or(0) as u8, Vec::new());
        for candidate @ &Candidate { output, .. } in candidates {
            for &Step { set, rest } in self.steps(candidate) {
                if !self.table.sets[set as usize].has(state) {
                    continue;
                } else if self.rests[rest as usize].is_sure {
                    return simplified(left, Candidate { rest, output });
                }
                left.push(Candidate { rest, output });
            }
        }
        unreachable!("a table ends in transitions that leave every state unchanged")
    }
}

/// The `earlier` candidates and then the `sure` one, in a form that equivalent lists often share.
fn simplified(mut earlier: Vec<Candidate>, sure: Candidate) -> Vec<Candidate> {
    while earlier.pop_if(|last| last.output == sure.output).is_some() {}
    earlier.chunk_by_mut(|a, b| a.output == b.output).for_each(<[_]>::sort_unstable);
    earlier.dedup_by_key(|it| it.rest);
    earlier.push(sure);
    earlier
}
