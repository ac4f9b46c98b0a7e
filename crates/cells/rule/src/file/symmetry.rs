//! Whether a rule file acts alike when its neighbourhoods are turned or reflected.
//!
//! A table that is searched has the symmetries that it declares. A tree declares none, and has too
//! many neighbourhoods to try. So each state in each place is given an arbitrary weight, and all the
//! neighbourhoods are added up in one pass over the nodes:
//!
//! ```text
//! the sum, over all neighbourhoods, of    next state × the product of its cells' weights
//! ```
//!
//! Moving the weights to their images leaves the sum as it is if the rule has the symmetry. If it does
//! not, the sums are two different polynomials, and agree only by a chance of about one in 2^57.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use lifeleap_platform::HashMap;

use super::table::Table;
use super::tree::DecisionTree;
use crate::Symmetry;

/// The prime modulo which the sums are taken.
const PRIME: u128 = (1 << 61) - 1;

/// Where a place of the 3×3 neighbourhood is, as seen from the middle.
fn cell(place: u8) -> (i64, i64) {
    (i64::from(place % 3) - 1, i64::from(place / 3) - 1)
}

pub(super) fn of_table(table: &Table, symmetry: Symmetry) -> bool {
    let image =
        |&place: &u8| table.ring.iter().position(|&it| cell(it) == symmetry.apply(cell(place)));
    let order: Option<Vec<usize>> = table.ring.iter().map(image).collect();
    order.is_some_and(|order| table.permutes || table.orders.contains(&order))
}

pub(super) fn of_tree(tree: &DecisionTree, symmetry: Symmetry) -> bool {
    weighted_sum(tree, |cell| cell) == weighted_sum(tree, |cell| symmetry.apply(cell))
}

/// The sum in which each cell has the weights of the one that it is `moved` to.
fn weighted_sum(tree: &DecisionTree, moved: impl Fn((i64, i64)) -> (i64, i64)) -> u128 {
    let states = usize::from(tree.states);
    // For each node of one level, the sum of the products along the paths that lead to it.
    let mut reached = HashMap::from_iter([(tree.root, 1)]);
    for &place in &tree.order {
        let weights = weights(moved(cell(place)), states);
        for (node, product) in std::mem::take(&mut reached) {
            for (&entry, weight) in tree.entries[node as usize..].iter().zip(&weights) {
                let sum = reached.entry(entry).or_default();
                *sum = (*sum + product * weight) % PRIME;
            }
        }
    }
    reached.into_iter().map(|(state, product)| u128::from(state) * product).sum::<u128>() % PRIME
}

/// A weight for each state of a cell. They add up to 1, so a cell that is ignored changes no sum.
fn weights((x, y): (i64, i64), states: usize) -> Vec<u128> {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    let arbitrary = |state: usize| u128::from(hasher.hash_one((x, y, state))) % PRIME;
    let mut weights = Vec::from_iter((1..states).map(arbitrary));
    weights.push((1 + PRIME - weights.iter().sum::<u128>() % PRIME) % PRIME);
    weights
}
