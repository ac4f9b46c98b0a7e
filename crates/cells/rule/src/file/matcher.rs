//! [`Matcher`]: a table that is searched for each neighbourhood, because its tree would be too large.
//!
//! Each cell rules out the transitions that have no place for its state, 64 at a time:
//!
//! ```text
//!                  transitions
//! the cell is 0    1 1 0 1 …
//! north is 2       0 1 1 1 …
//! east is 0        1 0 1 1 …
//!                  0 0 0 1 …    the first that is left applies
//! ```
//!
//! Where neighbours may come in any order, one that is left applies only if they can be dealt out
//! to its sets. A pattern meets few neighbourhoods, and those often, so the answers are cached.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use lifeleap_platform::HashMap;
use lifeleap_tree::ones;

use super::table::{Table, Transition};
use super::tree::place;

/// The transitions that are ruled out together.
const GROUP: usize = u64::BITS as usize;

pub(super) struct Matcher {
    pub table: Table,
    /// For each input, state and group in turn, a bit for each transition that may take that state.
    allowed: Vec<u64>,
    cache: Cache,
}

impl PartialEq for Matcher {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table
    }
}

impl Matcher {
    pub fn new(table: Table) -> Self {
        let states = usize::from(table.states);
        let inputs = 1 + table.ring.len();
        let groups = table.transitions.len().div_ceil(GROUP);
        let mut allowed = vec![0; inputs * states * groups];
        for (group, transitions) in table.transitions.chunks(GROUP).enumerate() {
            for input in 0..inputs {
                let places = if table.permutes && input > 0 { 1..inputs } else { input..input + 1 };
                // Transitions share their sets, so each set is spelled out once for a group.
                let mut users = HashMap::<u32, u64>::default();
                for (bit, transition) in transitions.iter().enumerate() {
                    for &set in &transition.inputs[places.clone()] {
                        *users.entry(set).or_default() |= 1 << bit;
                    }
                }
                for (set, bits) in users {
                    for state in table.sets[set as usize].states() {
                        allowed[(input * states + state) * groups + group] |= bits;
                    }
                }
            }
        }
        Self { table, allowed, cache: Cache::new() }
    }

    /// The next state of the middle one of `cells`.
    #[inline]
    pub fn next(&self, cells: [u8; 9]) -> u8 {
        let centre = cells[usize::from(place::CENTRE)];
        let gather = |word: u64, &place: &u8| word << 8 | u64::from(cells[usize::from(place)]);
        let neighbours = self.table.ring.iter().rfold(0, gather);
        self.cache.get_or(centre, neighbours, || {
            self.search(centre, &neighbours.to_le_bytes()[..self.table.ring.len()])
        })
    }

    fn search(&self, centre: u8, neighbours: &[u8]) -> u8 {
        let Table { states, permutes, ref transitions, .. } = self.table;
        let groups = transitions.len().div_ceil(GROUP);
        let allowed = |input: usize, state: u8, group: usize| {
            self.allowed[(input * usize::from(states) + usize::from(state)) * groups + group]
        };
        for group in 0..groups {
            let mut left = allowed(0, centre, group);
            if left == 0 {
                continue;
            }
            for (i, &state) in neighbours.iter().enumerate() {
                left &= allowed(1 + i, state, group);
            }
            for bit in ones(left) {
                let transition = &transitions[group * GROUP + bit];
                if !permutes || self.fits_in_some_order(transition, neighbours) {
                    return transition.output;
                }
            }
        }
        centre
    }

    fn fits_in_some_order(&self, transition: &Transition, neighbours: &[u8]) -> bool {
        let mut choices = [0u8; 8];
        let choices = &mut choices[..neighbours.len()];
        for (choice, &set) in choices.iter_mut().zip(&transition.inputs[1..]) {
            let set = &self.table.sets[set as usize];
            *choice = neighbours.iter().rfold(0, |bits, &it| bits << 1 | u8::from(set.has(it)));
            if *choice == 0 {
                return false;
            }
        }
        let mut holders = [None; 8];
        (0..choices.len()).all(|set| give_neighbour(set, choices, &mut holders, &mut 0))
    }
}

/// Gives `set` one of the neighbours in its `choices`, moving other sets to others of theirs if need
/// be. This is the augmenting path of a bipartite matching.
fn give_neighbour(
    set: usize,
    choices: &[u8],
    holders: &mut [Option<usize>; 8],
    tried: &mut u8,
) -> bool {
    for neighbour in ones(choices[set].into()) {
        if *tried >> neighbour & 1 == 1 {
            continue;
        }
        *tried |= 1 << neighbour;
        if holders[neighbour].is_none_or(|other| give_neighbour(other, choices, holders, tried)) {
            holders[neighbour] = Some(set);
            return true;
        }
    }
    false
}

/// The latest answers, which all threads share. Each is one word, so none is ever seen half written.
///
/// Multiplying by an odd number loses nothing of the neighbours. The top bits of that product choose
/// the slot, and the slot holds the rest, so a hit is certain.
///
/// ```text
/// │ 47 bits of the product │ 1, if in use │ the centre │ its next state │
/// ```
struct Cache(Box<[AtomicU64]>);

impl Cache {
    /// The bits that choose a slot: as many as a slot needs for its other fields. That is a megabyte.
    const SLOT_BITS: u32 = 17;
    const IN_USE: u64 = 1 << 16;

    fn new() -> Self {
        Self((0..1 << Self::SLOT_BITS).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    fn get_or(&self, centre: u8, neighbours: u64, search: impl FnOnce() -> u8) -> u8 {
        let product = neighbours.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = &self.0[(product >> (u64::BITS - Self::SLOT_BITS) ^ u64::from(centre)) as usize];
        let key = product << Self::SLOT_BITS | Self::IN_USE | u64::from(centre) << 8;
        let held = slot.load(Relaxed);
        if held >> 8 == key >> 8 {
            return held as u8;
        }
        let next = search();
        slot.store(key | u64::from(next), Relaxed);
        next
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::super::{Source, compile::compile, table};
    use super::*;

    /// A table of four states and 90 lines, drawn from `random`.
    fn random_table(grid: &str, symmetry: &str, random: &mut impl FnMut(u64) -> u64) -> Table {
        let mut text = format!("@RULE Random\n@TABLE\nn_states:4\nneighborhood:{grid}\n");
        writeln!(text, "symmetries:{symmetry}").unwrap();
        for name in 0..20 {
            writeln!(text, "var v{name}={{{},{},{}}}", random(4), random(4), random(4)).unwrap();
        }
        let inputs = if grid == "hexagonal" { 7 } else { 5 };
        for _ in 0..90 {
            for _ in 0..inputs {
                let is_variable = random(3) > 0;
                let entry = if is_variable { ("v", random(20)) } else { ("", random(4)) };
                write!(text, "{}{},", entry.0, entry.1).unwrap();
            }
            writeln!(text, "{}", random(4)).unwrap();
        }
        table::read(&Source::of_text(&text, 1).unwrap().transitions().unwrap()).unwrap()
    }

    #[test]
    fn a_search_gives_what_the_tree_does() {
        let mut seed = 1u64;
        let mut random = |below| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) % below
        };
        for grid in ["vonNeumann", "hexagonal"] {
            for symmetry in
                ["none", "permute", if grid == "hexagonal" { "rotate3" } else { "rotate4" }]
            {
                let table = random_table(grid, symmetry, &mut random);
                let tree = compile(&table, usize::MAX).unwrap();
                let matcher = Matcher::new(table);
                for _ in 0..50_000 {
                    let cells = [0; 9].map(|_| random(4) as u8);
                    assert_eq!(
                        matcher.next(cells),
                        tree.next(cells),
                        "{grid} {symmetry} {cells:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn the_cache_tells_apart_what_shares_a_slot() {
        let cache = Cache::new();
        for _ in 0..2 {
            for i in 0..1u64 << 19 {
                let (centre, neighbours) = (i as u8, (i >> 8) * 0x0101_0000_0301);
                let next = (i % 251) as u8;
                assert_eq!(cache.get_or(centre, neighbours, || next), next);
            }
        }
    }
}
