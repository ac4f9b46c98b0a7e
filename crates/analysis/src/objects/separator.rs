//! [`Separator`]: cutting a running pattern into clusters that keep apart.
//!
//! The pattern runs for some generations, the horizon, and every cell that lives in that time is
//! marked. Marks within two cells of each other belong to one cluster, so until the horizon each
//! cluster does just what it would alone. If it has returned by then, all its phases are known.

use std::sync::Arc;

use lifeleap_base::{HashMap, Sets};
use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::{BigUint, Result, Rule};
use lifeleap_sparse::Sparse;
use lifeleap_tree::ones;

use super::trace::trace;
use super::{Ash, Cell, Course, Orbit, split};

/// The shapes that are remembered. Past this many, the common ones are quickly learnt again.
const MAX_KNOWN: usize = 1 << 16;

/// The most rows of cells that are marked, which ends a long horizon if the pattern explodes in it.
const MAX_ROWS: u64 = 1 << 25;

/// Something periodic, whose first cell is at (0, 0).
pub struct Cluster {
    pub orbit: Orbit,
    pub course: Course,
    /// The apgcode and course of each object in it.
    pub objects: Vec<(Arc<str>, Course)>,
}

/// Finds ash in one rule, and remembers the clusters that it has met.
pub struct Separator {
    rule: Rule,
    engine: Sparse,
    known: HashMap<Vec<Cell>, Arc<Cluster>>,
    /// For a row of cells, those that lived at the start and those that have lived since.
    marks: HashMap<Cell, [u64; 2]>,
}

impl Separator {
    /// A separator for the plane, whatever board `rule` has.
    pub fn new(rule: Rule) -> Self {
        let (known, marks) = Default::default();
        Self { rule: rule.with_board(None), engine: Sparse::new(), known, marks }
    }

    /// The ash that `engine` holds, if it can be proved to be ash with no period over `horizon`.
    /// The engine must be at an even generation, and is advanced by the horizon.
    pub fn ash(
        &mut self,
        engine: &mut Sparse,
        horizon: u64,
        control: &Control,
    ) -> Result<Option<Ash>> {
        self.marks.clear();
        let mut rows = 0;
        for time in 0..horizon {
            engine.for_each_row(|x, y, bits| {
                self.marks.entry((x, y)).or_default()[usize::from(time > 0)] |= bits;
                rows += 1;
            });
            if rows > MAX_ROWS {
                return Ok(None);
            }
            engine.advance_with(&BigUint::from(1u8), control)?;
        }
        let mut clusters = Vec::new();
        for cells in self.clusters() {
            let Some(cluster) = self.classify(cells, horizon, control)? else { return Ok(None) };
            clusters.push(cluster);
        }
        Ok(Ash::prove(clusters, horizon))
    }

    /// The cells that each cluster started with.
    fn clusters(&self) -> Vec<Vec<Cell>> {
        let mut marked = Vec::with_capacity(4 * self.marks.len());
        for (&(x, y), &[first, later]) in &self.marks {
            marked.extend(ones(first | later).map(|i| ((x + i as i64, y), first >> i & 1 == 1)));
        }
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
        for ((cell, was_first), label) in marked.into_iter().zip(sets.into_labels()) {
            if was_first {
                clusters[label].push(cell);
            }
        }
        clusters
    }

    /// The first of `cells` and their cluster, if they return within `horizon` generations.
    pub fn classify(
        &mut self,
        mut cells: Vec<Cell>,
        horizon: u64,
        control: &Control,
    ) -> Result<Option<(Cell, Arc<Cluster>)>> {
        let Some(&(left, top)) = cells.first() else { return Ok(None) };
        cells.iter_mut().for_each(|(x, y)| (*x, *y) = (*x - left, *y - top));
        if let Some(cluster) = self.known.get(&cells) {
            return Ok((cluster.orbit.period() <= horizon).then(|| ((left, top), cluster.clone())));
        }
        let orbit = trace(&cells, self.rule, horizon, &mut self.engine, control)?;
        let Some(orbit) = orbit else { return Ok(None) };
        let objects = split(&orbit).iter().map(|it| (it.label().into(), Course::of(it))).collect();
        let cluster = Arc::new(Cluster { course: Course::of(&orbit), orbit, objects });
        if self.known.len() == MAX_KNOWN {
            self.known.clear();
        }
        self.known.insert(cells, cluster.clone());
        Ok(Some(((left, top), cluster)))
    }
}
