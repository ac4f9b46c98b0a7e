//! Which of many [`Course`]s come near each other, without trying every pair.
//!
//! Courses with one velocity are a fleet. Seen from one fleet, each box of another sweeps a strip
//! along its lane, so the question is which rectangles overlap. A k-d tree answers that.
//!
//! ```text
//!  across ↑    □         □
//!         │  ▣━━━━━━━━━━━━━□━━━▶     the strip that a ship sweeps, and the one box that it meets
//!         │       □     □
//!         └─────────────────→ along
//! ```

use std::ops::{ControlFlow, RangeInclusive};

use lifeleap_engine::Control;
use lifeleap_pattern::Result;

use super::Course;

/// So few boxes are tried one by one.
const FEW: usize = 8;

/// Cells by which a strip is widened. That is more than the distance at which boxes are near, in any
/// direction, with room for rounding.
const SLACK: f64 = 5.0;

/// A course, and the period of what is on it.
pub type Member = (Course, u64);

/// Calls `visit` with each ship and other member that are near each other at some time in `window`,
/// and all the times at which they are. It tells whether `visit` has let it finish.
pub fn each_encounter(
    members: &mut [Member],
    window: &RangeInclusive<f64>,
    control: &Control,
    mut visit: impl FnMut(&Member, &Member, RangeInclusive<f64>) -> ControlFlow<()>,
) -> Result<bool> {
    let velocity = |(course, _): &Member| course.velocity.map(f64::to_bits);
    members.sort_unstable_by_key(velocity);
    let fleets = Vec::from_iter(members.chunk_by(|a, b| velocity(a) == velocity(b)));
    for (index, &first) in fleets.iter().enumerate() {
        for &second in &fleets[index..] {
            if !first[0].0.moves() && !second[0].0.moves() {
                continue;
            }
            let (few, many) =
                if first.len() < second.len() { (first, second) } else { (second, first) };
            let tree = (few.len() > FEW).then(|| Tree::new(many, &few[0].0));
            for (number, member) in few.iter().enumerate() {
                let mut try_pair = |other: &Member| match member.0.encounter(&other.0) {
                    Some(times) if overlap(&times, window) && !std::ptr::eq(member, other) => {
                        visit(member, other, times)
                    }
                    _ => ControlFlow::Continue(()),
                };
                let flow = match &tree {
                    Some(tree) => tree.each_in_strip(&member.0, window, &mut try_pair),
                    None => many.iter().try_for_each(try_pair),
                };
                if flow.is_break() {
                    return Ok(false);
                } else if number % 256 == 255 {
                    control.check()?;
                }
            }
        }
    }
    Ok(true)
}

fn overlap(a: &RangeInclusive<f64>, b: &RangeInclusive<f64>) -> bool {
    a.start() <= b.end() && b.start() <= a.end()
}

/// The least and greatest coordinates, along the lane and across it.
#[derive(Clone, Copy)]
struct Extent {
    low: [f64; 2],
    high: [f64; 2],
}

impl Extent {
    /// That of the box of `course`, where `[x, y]` is a step along the lane.
    fn of(course: &Course, [x, y]: [f64; 2]) -> Self {
        let least = |[a, b]: [f64; 2]| {
            (a * course.low[0]).min(a * course.high[0])
                + (b * course.low[1]).min(b * course.high[1])
        };
        Self { low: [least([x, y]), least([-y, x])], high: [-least([-x, -y]), -least([y, -x])] }
    }

    fn union(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    fn meets(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.low[axis] <= other.high[axis] && other.low[axis] <= self.high[axis])
    }
}

/// A fleet, as another one sees it. Each run of nodes has its root in the middle.
struct Tree<'a> {
    nodes: Vec<Node<'a>>,
    /// The other fleet's heading as a step of length 1, and its speed, both as seen from this one.
    heading: [f64; 2],
    speed: f64,
}

struct Node<'a> {
    member: &'a Member,
    /// The member's own, until the tree is built. Then it holds all that is under the node too.
    extent: Extent,
}

impl<'a> Tree<'a> {
    fn new(fleet: &'a [Member], other: &Course) -> Self {
        let [x, y] = [0, 1].map(|axis| other.velocity[axis] - fleet[0].0.velocity[axis]);
        let speed = x.hypot(y);
        let heading = if speed == 0.0 { [1.0, 0.0] } else { [x / speed, y / speed] };
        let node = |member: &'a Member| Node { member, extent: Extent::of(&member.0, heading) };
        let mut nodes = Vec::from_iter(fleet.iter().map(node));
        build(&mut nodes, 1);
        Self { nodes, heading, speed }
    }

    /// Visits at least the members that `course` comes near in `window`.
    fn each_in_strip(
        &self,
        course: &Course,
        window: &RangeInclusive<f64>,
        visit: &mut impl FnMut(&Member) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Extent { low, high } = Extent::of(course, self.heading);
        let travel = |time: f64| if self.speed == 0.0 { 0.0 } else { time * self.speed };
        let strip = Extent {
            low: [low[0] + travel(*window.start()) - SLACK, low[1] - SLACK],
            high: [high[0] + travel(*window.end()) + SLACK, high[1] + SLACK],
        };
        search(&self.nodes, &strip, visit)
    }
}

/// Orders `nodes` as a tree whose root parts them on this `axis`, and gives the extent of them all.
fn build(nodes: &mut [Node], axis: usize) -> Option<Extent> {
    if nodes.is_empty() {
        return None;
    }
    let by_place = |a: &Node, b: &Node| a.extent.low[axis].total_cmp(&b.extent.low[axis]);
    let (before, root, after) = nodes.select_nth_unstable_by(nodes.len() / 2, by_place);
    let halves = [before, after].map(|half| build(half, 1 - axis));
    root.extent = halves.into_iter().flatten().fold(root.extent, Extent::union);
    Some(root.extent)
}

fn search(
    nodes: &[Node],
    strip: &Extent,
    visit: &mut impl FnMut(&Member) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let middle = nodes.len() / 2;
    if let Some(root) = nodes.get(middle).filter(|root| root.extent.meets(strip)) {
        visit(root.member)?;
        search(&nodes[..middle], strip, visit)?;
        search(&nodes[middle + 1..], strip, visit)?;
    }
    ControlFlow::Continue(())
}

#[test]
fn the_encounters_are_those_of_every_pair() {
    use std::collections::BTreeSet;

    let mut seed = 1u64;
    let mut random = |below: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % below
    };
    let velocities = [[0.0, 0.0], [0.25, 0.25], [-0.25, 0.25], [0.5, 0.0], [-1.0 / 3.0, 1.0 / 6.0]];
    for round in 0..40 {
        let far = if round % 2 == 0 { 0.0 } else { (1u64 << 44) as f64 };
        let member = |number| {
            let low = [0; 2].map(|_| far + random(1200) as f64 / 4.0);
            let high = low.map(|at| at + random(9) as f64);
            (Course { low, high, velocity: velocities[random(5) as usize] }, number)
        };
        let mut members = Vec::from_iter((0..8 * round).map(member));
        for window in [16.0..=f64::INFINITY, -200.0..=0.0] {
            let mut expected = BTreeSet::new();
            for (a, i) in &members {
                for (b, j) in members.iter().filter(|(b, j)| i < j && (a.moves() || b.moves())) {
                    if a.encounter(b).is_some_and(|times| overlap(&times, &window)) {
                        expected.insert((*i, *j));
                    }
                }
            }
            let mut found = BTreeSet::new();
            let note = |a: &Member, b: &Member, _| {
                found.insert((a.1.min(b.1), a.1.max(b.1)));
                ControlFlow::Continue(())
            };
            assert_eq!(each_encounter(&mut members, &window, &Control::new(), note), Ok(true));
            assert_eq!(found, expected);
        }
    }
}
