//! Splitting something periodic into its objects, as Catagolue does.
//!
//! Cells that touch, in one phase or from one phase to the next, form an island, and an island is
//! never cut. Islands can affect each other only by crowding a dead cell that one of them would
//! bring to life. The objects are the most groups of islands that each do without the others:
//!
//! ```text
//! oo.oo   two blocks, as neither        oo..   one aircraft carrier, as either
//! oo.oo   needs the other               o..o   half would grow into a block
//!                                       ..oo
//! ```

use std::collections::BTreeSet;
use std::sync::Arc;

use lifeleap_pattern::Rule;
use lifeleap_pattern::orbit::touching;
use lifeleap_tree::Sets;

use super::{Cell, Course, Orbit};

/// The crowded cells that are looked at, over all groupings, before the best so far is accepted.
const MAX_WORK: usize = 1 << 20;

/// A dead cell with neighbours on several islands.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Crowded {
    odd: bool,
    /// Each live neighbour's island, and its bit of the neighbourhood.
    neighbours: Vec<(usize, u16)>,
}

/// One of the objects that something periodic is made of.
pub struct Part {
    /// The canonical apgcode, or the `ov_` name of what is too large to spell.
    pub apgcode: Arc<str>,
    /// The same, but for Catagolue's lower limits.
    pub label: Arc<str>,
    /// The box that holds it.
    pub course: Course,
    /// Its phases.
    pub orbit: Orbit,
}

impl Part {
    /// The objects of `orbit`, each in its place.
    pub fn all_of(orbit: &Orbit) -> Vec<Self> {
        let part = |orbit: Orbit| {
            let apgcode: Arc<str> = orbit.label().into();
            let label = orbit.oversized(&apgcode).map_or_else(|| apgcode.clone(), Arc::from);
            Self { apgcode, label, course: Course::of(&orbit), orbit }
        };
        split(orbit).into_iter().map(part).collect()
    }
}

fn split(orbit: &Orbit) -> Vec<Orbit> {
    let touching = touching(&orbit.rule);
    let islands = islands(orbit, touching);
    let count = islands.count();
    let islands = islands.into_labels();
    let crowded =
        if count > 1 { crowded_cells(orbit, &islands, touching) } else { BTreeSet::new() };
    let groups = most_groups(count, &crowded, orbit.rule);
    let mut objects = vec![vec![Vec::new(); orbit.phases.len()]; groups.count()];
    let groups = groups.into_labels();
    for ((time, cell), island) in history(orbit).zip(islands) {
        objects[groups[island]][time].push(cell);
    }
    let objects = objects.into_iter();
    objects.map(|phases| Orbit::reduced(orbit.rule, phases, orbit.displacement)).collect()
}

/// Every cell of every phase, in order.
fn history(orbit: &Orbit) -> impl Iterator<Item = (usize, Cell)> {
    let phases = orbit.phases.iter().enumerate();
    phases.flat_map(|(time, phase)| phase.iter().map(move |&cell| (time, cell)))
}

/// The islands, as sets of places in the [`history`].
fn islands(orbit: &Orbit, touching: u16) -> Sets {
    let mut starts = vec![0];
    orbit.phases.iter().for_each(|phase| starts.push(starts[starts.len() - 1] + phase.len()));
    let mut islands = Sets::new(starts[orbit.phases.len()]);
    let (dx, dy) = orbit.displacement;
    for (index, (time, (x, y))) in history(orbit).enumerate() {
        let next =
            if time + 1 < orbit.phases.len() { (time + 1, x, y) } else { (0, x - dx, y - dy) };
        for (time, x, y) in [(time, x, y), next] {
            let phase = &orbit.phases[time];
            for column in x - 1..=x + 1 {
                let first = phase.partition_point(|&cell| cell < (column, y - 1));
                let near = (first..phase.len()).take_while(|&at| phase[at] <= (column, y + 1));
                let touches =
                    |&at: &usize| touching >> (4 + x - column + 3 * (y - phase[at].1)) & 1 == 1;
                near.filter(touches).for_each(|at| islands.join(index, starts[time] + at));
            }
        }
    }
    islands
}

fn crowded_cells(orbit: &Orbit, islands: &[usize], touching: u16) -> BTreeSet<Crowded> {
    let mut crowded = BTreeSet::new();
    let mut islands = islands.iter();
    for (time, phase) in orbit.phases.iter().enumerate() {
        let mut seen = Vec::with_capacity(9 * phase.len());
        for (&(x, y), &island) in phase.iter().zip(&mut islands) {
            // The cell to the north-west sees this one as its lowest bit.
            let bits = (0..9).filter(|i| touching >> i & 1 == 1);
            seen.extend(bits.map(|i| ((x + i % 3 - 1, y + i / 3 - 1), island, 1u16 << i)));
        }
        // One number is compared without a branch, which is twice as fast as a pair.
        seen.sort_unstable_by_key(|&((x, y), ..)| (i128::from(x) << 64) + i128::from(y));
        for around in seen.chunk_by(|a, b| a.0 == b.0) {
            if around.iter().any(|it| it.1 != around[0].1) {
                let mut neighbours = Vec::from_iter(around.iter().map(|it| (it.1, it.2)));
                neighbours.sort_unstable();
                crowded.insert(Crowded { odd: time % 2 == 1, neighbours });
            }
        }
    }
    crowded
}

impl Crowded {
    /// A group that would bring this cell to life alone, and the groups that it could be joined
    /// with to prevent that.
    fn birth(&self, groups: &mut Sets, rule: Rule) -> Option<(usize, Vec<usize>)> {
        let mut around = std::collections::BTreeMap::<usize, u16>::new();
        for &(island, bit) in &self.neighbours {
            *around.entry(groups.lowest(island)).or_default() |= bit;
        }
        let (&parent, _) = around.iter().find(|&(_, &cells)| rule.next(cells, self.odd))?;
        Some((parent, around.into_keys().filter(|&group| group != parent).collect()))
    }
}

/// Joins islands until no group causes a birth, and tries every way where there is a choice.
fn most_groups(islands: usize, crowded: &BTreeSet<Crowded>, rule: Rule) -> Sets {
    let mut best = None::<Sets>;
    let mut untried = vec![Sets::new(islands)];
    let mut work = 0;
    while let Some(mut groups) = untried.pop() {
        work += crowded.len() + islands;
        let before = groups.count();
        let mut choice = None;
        if best.as_ref().is_some_and(|best| best.count() >= before || work > MAX_WORK) {
            continue;
        }
        for cell in crowded {
            match cell.birth(&mut groups, rule) {
                Some((parent, others)) if others.len() == 1 || work > MAX_WORK => {
                    groups.join(parent, others[0]);
                }
                birth => choice = choice.or(birth),
            }
        }
        match choice {
            _ if groups.count() < before => untried.push(groups),
            Some((parent, others)) => untried.extend(others.into_iter().map(|other| {
                let mut joined = groups.clone();
                joined.join(parent, other);
                joined
            })),
            None => best = Some(groups),
        }
    }
    best.expect("one group of all the islands causes no birth")
}
