//! [`DecisionTree`], and the `@TREE` section that spells one out.
//!
//! ```text
//! num_states=2
//! num_neighbors=4
//! num_nodes=9
//! 1 0 1        node 0, of level 1: the new state for each state of the last cell asked about
//! 2 0 0        node 1, of level 2: the node to go on to for each state
//! ```

use lifeleap_errors::{Result, invalid, quoted};

use super::source::{Line, Section};
use super::{at_line, leading_number};
use crate::parse::state_count;

/// The places of a 3×3 neighbourhood, row by row.
pub(super) mod place {
    pub const NW: u8 = 0;
    pub const N: u8 = 1;
    pub const NE: u8 = 2;
    pub const W: u8 = 3;
    pub const CENTRE: u8 = 4;
    pub const E: u8 = 5;
    pub const SW: u8 = 6;
    pub const S: u8 = 7;
    pub const SE: u8 = 8;
}

/// A rule that asks about one cell after another. Each answer leads to a node, and the last to a state.
#[derive(PartialEq, Eq)]
pub struct DecisionTree {
    pub(crate) states: u16,
    /// The cells in the order in which they are asked about, counted row by row from 0.
    pub order: Vec<u8>,
    /// An entry for each node and state. A node is known by the index of its first entry.
    pub entries: Vec<u32>,
    /// The first node.
    pub root: u32,
}

impl DecisionTree {
    /// The next state of the middle one of `cells`.
    pub(crate) fn next(&self, cells: [u8; 9]) -> u8 {
        let state = |place: u8| usize::from(cells[usize::from(place)]);
        self.order.iter().fold(self.root, |node, &it| self.entries[node as usize + state(it)]) as u8
    }
}

pub(super) fn read(section: &Section) -> Result<DecisionTree> {
    use place::*;

    let Section { title_line, ref lines, .. } = *section;
    let setting_count = lines.iter().take_while(|(_, line)| line.contains('=')).count();
    let (settings, nodes) = lines.split_at(setting_count);
    let setting = |key| {
        let missing = || at_line(title_line)(invalid(format!("the tree has no {key}")));
        value_of(key, settings).ok_or_else(missing)
    };
    let (number, states) = setting("num_states")?;
    let states = state_count(states).map_err(at_line(number))?;
    let order = match setting("num_neighbors")? {
        (_, "4") => vec![N, W, E, S, CENTRE],
        (_, "8") => vec![NW, NE, SW, SE, N, W, E, S, CENTRE],
        (number, _) => return Err(at_line(number)(invalid("a tree has 4 or 8 neighbours"))),
    };
    let (mut levels, mut entries) = (Vec::new(), Vec::new());
    for &(number, line) in nodes {
        let level = read_node(line, states.into(), &levels, &mut entries);
        levels.push(level.map_err(at_line(number))?);
    }
    let (number, promised) = setting("num_nodes")?;
    if promised.parse() != Ok(nodes.len()) {
        let message = format!("num_nodes is {}, but {} follow", quoted(promised), nodes.len());
        return Err(at_line(number)(invalid(message)));
    } else if levels.last() != Some(&(order.len() as u32)) {
        let message = format!("the last node is the root, and must be of level {}", order.len());
        let number = nodes.last().map_or(title_line, |&(number, _)| number);
        return Err(at_line(number)(invalid(message)));
    }
    let root = entries.len() as u32 - u32::from(states);
    Ok(DecisionTree { states, order, entries, root })
}

/// What follows `key=` among the `settings`, with the number of its line.
fn value_of<'a>(key: &str, settings: &[Line<'a>]) -> Option<Line<'a>> {
    settings.iter().find_map(|&(number, line)| {
        let (found, value) = line.split_once('=')?;
        found.trim().eq_ignore_ascii_case(key).then_some((number, leading_number(value.trim())))
    })
}

/// Adds a node's entries, and returns its level.
fn read_node(line: &str, states: u32, levels: &[u32], entries: &mut Vec<u32>) -> Result<u32> {
    let numbers: Option<Vec<u32>> = line.split_whitespace().map(|word| word.parse().ok()).collect();
    let Some([level @ 1..=9, targets @ ..]) =
        numbers.as_deref().filter(|it| it.len() == states as usize + 1)
    else {
        return Err(invalid(format!("expected a level from 1 to 9, and {states} numbers")));
    };
    for &target in targets {
        entries.push(match level - 1 {
            0 if target < states => target,
            0 => return Err(invalid(format!("{target} is not one of the {states} states"))),
            below if levels.get(target as usize) == Some(&below) => target * states,
            below => return Err(invalid(format!("{target} is no earlier node of level {below}"))),
        });
    }
    Ok(*level)
}
