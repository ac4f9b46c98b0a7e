//! [`Tile`]: a square of states, which caches its population, bounds and fingerprint.

use std::sync::OnceLock;

use lifeleap_tree::{Fingerprint, row_in_plane};

use crate::grid::Spans;

/// The cells that are counted in one byte, and that make one row of a fingerprint.
const RUN: usize = 32;

pub struct Tile {
    /// Row by row.
    states: Box<[u8]>,
    population: OnceLock<u64>,
    bounds: OnceLock<Option<Spans>>,
    fingerprint: OnceLock<Fingerprint>,
}

pub fn is_empty(states: &[u8]) -> bool {
    states.iter().fold(0, |any, state| any | state) == 0
}

impl Tile {
    /// An empty tile, unless the system refuses the memory.
    pub fn new(side: usize) -> Option<Self> {
        Some(Self {
            states: bytemuck::try_zeroed_slice_box(side * side).ok()?,
            population: OnceLock::new(),
            bounds: OnceLock::new(),
            fingerprint: OnceLock::new(),
        })
    }

    pub fn states(&self) -> &[u8] {
        &self.states
    }

    pub fn states_mut(&mut self) -> &mut [u8] {
        self.population.take();
        self.bounds.take();
        self.fingerprint.take();
        &mut self.states
    }

    pub fn population(&self) -> u64 {
        let count = |run: &[u8; 4 * RUN]| run.iter().map(|&state| u8::from(state != 0)).sum::<u8>();
        let total = || self.states.as_chunks().0.iter().map(|run| u64::from(count(run))).sum();
        *self.population.get_or_init(total)
    }

    /// The smallest area around its live cells, counted from its top left.
    pub fn bounds(&self, side: usize) -> Option<&Spans> {
        let find = || {
            let rows = || self.states.chunks(side);
            let top = rows().position(|row| !is_empty(row))?;
            let bottom = rows().rposition(|row| !is_empty(row))?;
            let mut columns = vec![0; side];
            for row in rows().take(bottom + 1).skip(top) {
                for (any, state) in columns.iter_mut().zip(row) {
                    *any |= state;
                }
            }
            let left = columns.iter().position(|&any| any != 0)?;
            let right = columns.iter().rposition(|&any| any != 0)?;
            Some([left as i64..right as i64 + 1, top as i64..bottom as i64 + 1])
        };
        self.bounds.get_or_init(find).as_ref()
    }

    /// The fingerprint of its cells, counted from its top left.
    pub fn fingerprint(&self, side: usize, planes: usize) -> Fingerprint {
        let of_square = |left: usize, top: usize| {
            let run = |y: usize| &self.states[(top + y) * side + left..][..RUN];
            let rows = || (0..RUN).filter(|&y| !is_empty(run(y)));
            let of_plane = |plane| {
                Fingerprint::of_rows(rows().map(|y| (y, row_in_plane(run(y), plane).into())))
            };
            Fingerprint::of_planes((0..planes).map(of_plane)).moved(left as u64, top as u64)
        };
        let corners = || (0..side).step_by(RUN);
        let squares = corners().flat_map(|top| corners().map(move |left| (left, top)));
        *self.fingerprint.get_or_init(|| squares.map(|(left, top)| of_square(left, top)).sum())
    }
}
