//! From a table's transitions to a decision tree.
//!
//! The tree asks about the cell and then about each neighbour. A node stands for the transitions
//! that still fit, so two paths that leave the same ones share it. Where neighbours may come in any
//! order, a transition fits in several ways at once, and its orders are never spelled out.

use lifeleap_base::limits::MAX_TABLE_WORK;
use lifeleap_base::{HashMap, Result, limit};

use super::table::{StateSet, Table};
use super::tree::{DecisionTree, place};

/// The comparisons that storing a candidate or an entry counts as. This bounds the memory too.
const COST_OF_STORING: usize = 8;

/// A transition that fits so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Candidate {
    transition: u32,
    /// A bit for each of its inputs that no cell has been matched to.
    unmatched: u16,
}

struct Compiler<'a> {
    table: &'a Table,
    /// For each transition, a bit for each input that not every state fits.
    choosy: Vec<u16>,
    /// The node for so many cells asked about, the state of the first, and the candidates left.
    known: HashMap<(usize, u8, Vec<Candidate>), u32>,
    /// The node that has these entries.
    nodes: HashMap<Vec<u32>, u32>,
    entries: Vec<u32>,
    work: usize,
}

pub(super) fn compile(table: &Table) -> Result<DecisionTree> {
    let order = [&[place::CENTRE], table.ring].concat();
    let any = StateSet::of((0..table.states).map(|state| state as u8));
    let choosy = table.transitions.iter().map(|transition| {
        let is_choosy = |i: &usize| table.sets[transition.inputs[*i] as usize] != any;
        (0..order.len()).filter(is_choosy).map(|i| 1 << i).sum()
    });
    let (known, nodes, entries) = Default::default();
    let mut compiler = Compiler { table, choosy: choosy.collect(), known, nodes, entries, work: 0 };
    let unmatched = (1 << order.len()) - 1;
    let all =
        (0..table.transitions.len() as u32).map(|transition| Candidate { transition, unmatched });
    let root = compiler.node(0, 0, all.collect())?;
    Ok(DecisionTree { states: table.states, order, entries: compiler.entries, root })
}

impl Compiler<'_> {
    /// The entry for when so many cells have been `asked` about, of which the first is `centre`.
    fn node(&mut self, asked: usize, centre: u8, candidates: Vec<Candidate>) -> Result<u32> {
        if asked > self.table.ring.len() {
            let output = |it: &Candidate| self.table.transitions[it.transition as usize].output;
            return Ok(candidates.first().map_or(centre, output).into());
        }
        let key = (asked, centre, candidates);
        if let Some(&node) = self.known.get(&key) {
            return Ok(node);
        }
        let (states, candidates) = (usize::from(self.table.states), &key.2);
        self.work += states * candidates.len() + COST_OF_STORING * (states + candidates.len() + 8);
        if self.work > MAX_TABLE_WORK {
            return Err(limit(format!("a table compiles in at most {MAX_TABLE_WORK} steps")));
        }
        let entry = |state: usize| {
            let left = self.narrowed(candidates, asked, state as u8);
            self.node(asked + 1, if asked == 0 { state as u8 } else { centre }, left)
        };
        let entries: Vec<_> = (0..states).map(entry).collect::<Result<_>>()?;
        let node = *self.nodes.entry(entries).or_insert_with_key(|entries| {
            self.entries.extend(entries);
            (self.entries.len() - states) as u32
        });
        self.known.insert(key, node);
        Ok(node)
    }

    /// The candidates that still fit once the cell `asked` about has this `state`.
    fn narrowed(&self, candidates: &[Candidate], asked: usize, state: u8) -> Vec<Candidate> {
        let Table { permutes, ring, sets, transitions, .. } = self.table;
        let places = if *permutes && asked > 0 { 1..=ring.len() } else { asked..=asked };
        let mut left = Vec::new();
        for &Candidate { transition, unmatched } in candidates {
            let (inputs, mut tried) = (&transitions[transition as usize].inputs, None);
            for i in places.clone().filter(|i| unmatched >> i & 1 == 1) {
                // Equal sets are side by side, and only the first of them is worth a try.
                if tried.replace(inputs[i]) != Some(inputs[i])
                    && sets[inputs[i] as usize].has(state)
                {
                    left.push(Candidate { transition, unmatched: unmatched ^ 1 << i });
                }
            }
        }
        if *permutes {
            left.sort_unstable();
            left.dedup();
        }
        // Nothing after a transition that is sure to fit can apply.
        let is_sure = |it: &Candidate| it.unmatched & self.choosy[it.transition as usize] == 0;
        left.truncate(left.iter().position(is_sure).map_or(usize::MAX, |sure| sure + 1));
        left
    }
}
