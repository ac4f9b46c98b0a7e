//! [`Output`]: the objects that a gun or puffer adds in a period, and the growth that they make.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_integer::Integer;

use crate::Growth;
use crate::objects::{Clusters, Part, parts};

/// The objects that are added in each period.
pub struct Output {
    pub apgcodes: Vec<(Arc<str>, u64)>,
    pub is_all_ships: bool,
    pub growth: Growth,
}

/// What all the objects of one stream or trail have in common.
///
/// Each is a period older than the next, so together they show only some of their phases at a time.
/// A gun of even period has all its lightweight spaceships at 9 cells, and then all at 12.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Stream {
    apgcode: Arc<str>,
    moves: bool,
    /// The generations after which an object's population repeats.
    cycle: u64,
    /// For this generation and the next few, the population of a run of objects that shows each of
    /// those phases once.
    populations: Vec<u64>,
}

impl Stream {
    fn of(Part { apgcode, course, orbit, .. }: &Part, time: i64, period: u64) -> Self {
        let all = Vec::from_iter(orbit.phases.iter().map(|phase| phase.len() as u64));
        let repeats =
            |&it: &usize| all.len().is_multiple_of(it) && all[it..] == all[..all.len() - it];
        let cycle = (1..all.len()).find(repeats).unwrap_or(all.len());
        let mut populations = vec![0; period.gcd(&(cycle as u64)) as usize];
        for (phase, population) in (0..).zip(&all[..cycle]) {
            let index = (phase - time).rem_euclid(populations.len() as i64);
            populations[index as usize] += population;
        }
        Self { apgcode: apgcode.clone(), moves: course.moves(), cycle: cycle as u64, populations }
    }
}

impl Output {
    /// The objects that are there `after` a period and were not `before`, if there are some and
    /// none has gone. Each state is its clusters, and its time in their orbits.
    pub fn between(before: (&Clusters, i64), after: (&Clusters, i64), period: u64) -> Option<Self> {
        let mut added = BTreeMap::<Stream, i64>::new();
        for ((clusters, time), sign) in [(before, -1), (after, 1)] {
            for (_, part) in parts(clusters) {
                *added.entry(Stream::of(part, time, period)).or_default() += sign;
            }
        }
        // After this long, debris from the start is back at its population too.
        let generations = added.keys().try_fold(period, |all, it| checked_lcm(all, it.cycle));
        added.retain(|_, count| *count != 0);
        let streams = added.into_iter().map(|(it, count)| Some((it, u64::try_from(count).ok()?)));
        let streams = streams.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())?;
        Some(Self {
            apgcodes: streams.iter().map(|(it, count)| (it.apgcode.clone(), *count)).collect(),
            is_all_ships: streams.iter().all(|(it, _)| it.moves),
            growth: generations
                .and_then(|it| growth(&streams, period, it))
                .unwrap_or(Growth::LINEAR),
        })
    }
}

fn checked_lcm(a: u64, b: u64) -> Option<u64> {
    a.checked_mul(b / a.gcd(&b))
}

/// The growth that `streams` make in some `generations` that hold a whole number of every cycle.
fn growth(streams: &[(Stream, u64)], period: u64, generations: u64) -> Option<Growth> {
    let gain_from = |time: u64| {
        streams.iter().try_fold(0u64, |gain, (Stream { cycle, populations, .. }, count)| {
            let runs = generations / period.lcm(cycle);
            let cells = populations[(time % populations.len() as u64) as usize];
            gain.checked_add((cells * count).checked_mul(runs)?)
        })
    };
    let starts =
        streams.iter().fold(1, |all: u64, (it, _)| all.lcm(&(it.populations.len() as u64)));
    let gains = (0..starts).map(gain_from).collect::<Option<Vec<_>>>()?;
    Growth::of_gains(&gains, generations, period)
}
