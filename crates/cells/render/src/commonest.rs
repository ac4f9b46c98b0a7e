//! The commonest state among the live cells of a square. A tie goes to the lowest state.
//!
//! A square is a node from each bit plane. The nodes' populations often prove that one state has a
//! majority. If they do not, the states are counted, once for each distinct square.

use std::cmp::Reverse;
use std::rc::Rc;

use lifeleap_pattern::BigUint;
use lifeleap_platform::HashMap;
use lifeleap_tree::{Level, Node, deep, states_in, value_of_plane};

/// The same square in each of `N` bit planes.
pub(crate) type Square<'a, const N: usize> = [&'a Node; N];

#[inline]
pub(crate) fn quarters<const N: usize>(square: Square<N>) -> [Square<N>; 4] {
    let children = square.map(|node| node.children().into_array());
    std::array::from_fn(|quarter| children.map(|plane| plane[quarter]))
}

/// The commonest of a few `states`, other than 0.
pub(crate) fn commonest_of(states: impl Iterator<Item = u8>) -> u8 {
    let mut counts = [0u16; 256];
    let so_far = states.filter(|&state| state != 0).map(|state| {
        counts[usize::from(state)] += 1;
        (counts[usize::from(state)], Reverse(state))
    });
    so_far.max().map_or(0, |(_, Reverse(state))| state)
}

/// For each square that has been counted, by its nodes' addresses, the cells in each state from 1 on.
#[derive(Default)]
pub(crate) struct StateCounts<const N: usize>(HashMap<[usize; N], Rc<[BigUint]>>);

impl<const N: usize> StateCounts<N> {
    /// The commonest state of a square that has live cells.
    pub fn commonest(&mut self, square: Square<N>) -> u8 {
        majority(square).unwrap_or_else(|| {
            let counts = self.of(square);
            let states = (1..=u8::MAX).zip(counts.iter());
            states.min_by_key(|&(_, count)| Reverse(count)).map_or(0, |(state, _)| state)
        })
    }

    fn of(&mut self, square: Square<N>) -> Rc<[BigUint]> {
        let key = square.map(Node::address);
        if let Some(counts) = self.0.get(&key) {
            return counts.clone();
        }
        let counts: Rc<[BigUint]> = if square[0].level() <= Some(Level::WINDOW) {
            let mut counts = [0; 256];
            count_cells(square, &mut counts);
            let highest = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
            counts[1..=highest].iter().map(|&count| count.into()).collect()
        } else {
            let parts = quarters(square).map(|quarter| deep(|| self.of(quarter)));
            let states = parts.iter().map(|part| part.len()).max().unwrap_or(0);
            (0..states).map(|i| parts.iter().filter_map(|part| part.get(i)).sum()).collect()
        };
        self.0.insert(key, counts.clone());
        counts
    }
}

fn count_cells<const N: usize>(square: Square<N>, counts: &mut [u32; 256]) {
    match square[0] {
        Node::Empty => {}
        Node::Leaf(_) => {
            let states = states_in(square.map(Node::rows));
            states.as_flattened().iter().for_each(|&state| counts[usize::from(state)] += 1);
        }
        Node::Branch(_) => quarters(square).into_iter().for_each(|it| count_cells(it, counts)),
    }
}

/// The state that takes the commoner bit in every plane, if under half the cells can differ from it.
fn majority<const N: usize>(square: Square<N>) -> Option<u8> {
    let live = square[0].population();
    let mut state = 1u8;
    let mut others = 0u64;
    if live == u64::MAX {
        return None;
    }
    for (plane, node) in square.iter().enumerate().skip(1) {
        let set = node.population();
        let clear = live - node.population();
        state = state.saturating_add(if set > clear { value_of_plane(plane) } else { 0 });
        others = others.saturating_add(set.min(clear));
    }
    (others < live.div_ceil(2)).then_some(state)
}
