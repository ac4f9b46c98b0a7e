//! Grouping cells that lie within two of each other.

use lifeleap_tree::Sets;

use super::Cell;

/// The groups of `marked` cells, each as a sorted list of just those that are flagged.
pub fn clusters(mut marked: Vec<(Cell, bool)>) -> Vec<Vec<Cell>> {
    marked.sort_unstable_by_key(|&(cell, _)| cell);

    // For this column and the two before it, the first mark that may be in reach.
    let (mut sets, mut firsts) = (Sets::new(marked.len()), [0; 3]);
    for (index, &((x, y), _)) in marked.iter().enumerate() {
        for (column, first) in (x - 2..).zip(&mut firsts) {
            while marked[*first].0 < (column, y - 2) {
                *first += 1;
            }
            let near = (*first..index).take_while(|&at| marked[at].0 <= (column, y + 2));
            near.for_each(|at| sets.join(at, index));
        }
    }
    let mut clusters = vec![Vec::new(); sets.count()];
    for ((cell, is_flagged), label) in marked.into_iter().zip(sets.into_labels()) {
        if is_flagged {
            clusters[label].push(cell);
        }
    }
    clusters
}

/// The first of `cells`, and all of them counted from there: one list for a shape in any place.
pub fn shape_of(cells: &[Cell]) -> Option<(Cell, Vec<Cell>)> {
    let &(left, top) = cells.first()?;
    Some(((left, top), cells.iter().map(|&(x, y)| (x - left, y - top)).collect()))
}
