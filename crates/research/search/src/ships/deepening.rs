//! Walking every branch to a target length, on all threads.
//!
//! A few branches take far longer than the rest. Once half of the threads are idle, those branches
//! are cut into *parts*: the choices that are still untried along their paths, in the order in which
//! one thread would reach them. A branch then becomes the first of its parts that is not exhausted.
//! So it ends just as it would have on one thread, and the work on any later part is dropped.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use lifeleap_engine::Control;
use lifeleap_platform::workers;
use lifeleap_platform::workers::Queue;

use super::branch::{Branch, Stop, Walker};

/// A walk goes on through this many looks at the control before it is cut, so that it gains ground.
const LOOKS_BEFORE_CUT: usize = 2;

/// A walk is cut no further once it has this many parts.
const ENOUGH_PARTS: usize = 64;

/// A whole branch or one of its parts, with the branch's index and the part's.
struct Piece<'a> {
    branch: usize,
    part: Option<usize>,
    walked: &'a mut Branch,
}

fn is_open(branch: &Branch, target: usize) -> bool {
    branch.rows.len() < target || branch.rows.last() == Some(&0)
}

fn is_exhausted(branch: &Branch) -> bool {
    branch.rows.is_empty()
}

/// Walks the `branches` towards the `target`, as far as the first that has a ship, and returns the
/// rows of that ship. It may end early, when threads are idle and there is room for so many
/// `parts`, or when `control` says so.
pub fn deepen<const CHUNKS: usize>(
    branches: &mut VecDeque<Branch>,
    target: usize,
    room_for_parts: usize,
    walkers: &mut [Walker<CHUNKS>],
    control: &Control,
) -> Option<Vec<u16>> {
    let parts: usize = branches.iter().map(|branch| branch.parts.len()).sum();
    let may_cut = parts + ENOUGH_PARTS * walkers.len() <= room_for_parts;
    let pass = Pass {
        target,
        control,
        idle_to_cut: if may_cut { walkers.len().div_ceil(2) } else { usize::MAX },
        idle: AtomicUsize::new(0),
        first_ship: AtomicUsize::new(usize::MAX),
        first_ends: branches.iter().map(|_| AtomicUsize::new(usize::MAX)).collect(),
    };
    pass.walk_all(branches, walkers);

    let mut first_ship = pass.first_ship.into_inner();
    for (index, (branch, first_end)) in branches.iter_mut().zip(pass.first_ends).enumerate() {
        if !branch.parts.is_empty() && take_first_part(branch, first_end.into_inner(), target) {
            // The walk ends at once, and tells why the part's did.
            if walkers[0].walk(branch, target, || false) == Stop::Ship {
                first_ship = first_ship.min(index);
            }
        }
    }
    let ship = branches.get(first_ship).map(|branch| branch.rows.clone());
    let mut earlier = branches.iter().take(first_ship);
    let is_first = earlier.all(|branch| is_exhausted(branch) || !is_open(branch, target));
    branches.retain(|branch| !is_exhausted(branch));
    ship.filter(|_| is_first)
}

/// Gives a branch the rows of its first part that is left. The parts after the one at `first_end`
/// are of no use. Tells whether the branch has come to the end of its walk.
fn take_first_part(branch: &mut Branch, first_end: usize, target: usize) -> bool {
    let mut parts = std::mem::take(&mut branch.parts);
    let has_an_end = first_end < parts.len();
    parts.truncate(first_end.saturating_add(1));
    for part in parts.into_iter().filter(|part| !is_exhausted(part)) {
        if part.parts.is_empty() {
            branch.parts.push(part);
        } else {
            branch.parts.extend(part.parts);
        }
    }
    branch.rows = branch.parts.first().map(|part| part.rows.clone()).unwrap_or_default();
    let has_ended = branch.rows.len() >= target || (has_an_end && branch.parts.len() == 1);
    if has_ended {
        branch.parts.clear();
    }
    has_ended
}

/// What the threads share as they walk.
struct Pass<'a> {
    target: usize,
    control: &'a Control,
    /// Walks are cut once this many threads are idle.
    idle_to_cut: usize,
    idle: AtomicUsize,
    /// The first whole branch that is a ship.
    first_ship: AtomicUsize,
    /// For each branch, the first of its parts that is a ship or has reached the target.
    first_ends: Vec<AtomicUsize>,
}

impl Pass<'_> {
    fn walk_all<const CHUNKS: usize>(
        &self,
        branches: &mut VecDeque<Branch>,
        walkers: &mut [Walker<CHUNKS>],
    ) {
        let mut pieces = Vec::new();
        for (branch, whole) in branches.iter_mut().enumerate() {
            if !whole.parts.is_empty() {
                let piece = |(part, walked)| Piece { branch, part: Some(part), walked };
                pieces.extend(whole.parts.iter_mut().enumerate().map(piece));
            } else if is_open(whole, self.target) {
                pieces.push(Piece { branch, part: None, walked: whole });
            }
        }
        // The first parts of every branch come first, since they are the likeliest to be of use.
        pieces.sort_by_key(|piece| piece.part.unwrap_or(0));
        let queue = Queue::new(pieces.into_iter());
        workers::for_each(walkers, &|walker| {
            while let Some(piece) = queue.take() {
                if self.walk(walker, piece) == Stop::Interrupted && self.control.check().is_err() {
                    break;
                }
            }
            self.idle.fetch_add(1, Relaxed);
        });
    }

    fn walk<const CHUNKS: usize>(&self, walker: &mut Walker<CHUNKS>, piece: Piece) -> Stop {
        let Piece { branch, part, walked } = piece;
        let first_end = &self.first_ends[branch];
        let is_needless = || {
            branch > self.first_ship.load(Relaxed) || part.unwrap_or(0) > first_end.load(Relaxed)
        };
        if is_needless() {
            return Stop::Interrupted;
        }
        let mut looks = 0;
        let mut is_cut = false;
        let stop = walker.walk(walked, self.target, || {
            workers::sync_point();
            looks += 1;
            is_cut = looks > LOOKS_BEFORE_CUT && self.idle.load(Relaxed) >= self.idle_to_cut;
            is_cut || is_needless() || self.control.check().is_err()
        });
        match (stop, part) {
            (Stop::Exhausted, _) => walked.rows = Vec::new(),
            (Stop::Ship | Stop::Long, Some(part)) => _ = first_end.fetch_min(part, Relaxed),
            (Stop::Ship, None) => _ = self.first_ship.fetch_min(branch, Relaxed),
            (Stop::Interrupted, _) if is_cut => walked.parts = cut(walker, walked),
            (Stop::Interrupted | Stop::Long, _) => {}
        }
        stop
    }
}

/// The parts of a branch whose walk has been interrupted.
fn cut<const CHUNKS: usize>(walker: &mut Walker<CHUNKS>, branch: &Branch) -> Vec<Branch> {
    let mut first = branch.clone();
    let mut parts = Vec::new();
    while first.root < first.rows.len() && parts.len() < ENOUGH_PARTS {
        let untried = walker.choices(&first).into_iter().skip(1);
        parts.extend(untried.rev().map(|row| first.child(row)));
        first.root += 1;
    }
    parts.push(first);
    parts.reverse();
    parts
}
