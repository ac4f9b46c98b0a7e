//! [`Ships`]: those that have been taken off a field, since it is known where they will be.
//!
//! At each look, a small patch of cells with nothing around it is a suspect. If the last look saw the
//! same shape, it is classified, and a ship is taken off. It is put back at the first look at which
//! something on the field could reach it before the next.

use std::sync::Arc;

use lifeleap_analysis::{Cluster, Course};
use lifeleap_engine::Control;
use lifeleap_pattern::Result;
use lifeleap_pattern::orbit::Cell;
use lifeleap_tree::ones;

use super::LOOK;
use super::bits::{BLOCK, BLOCKS};
use super::cells::Field;
use super::shapes::{Shapes, trim};

/// The side of a patch, in blocks.
const PATCH: usize = 3;

/// A ship, or several that fly together. Its period divides the time between looks.
struct Ship {
    cluster: Arc<Cluster>,
    /// Where its first cell would have been in generation 0.
    start: Cell,
    course: Course,
}

impl Ship {
    fn new((x, y): Cell, cluster: Arc<Cluster>, generation: u64) -> Self {
        let (dx, dy) = flown(&cluster, generation);
        let start = (x - dx, y - dy);
        Self { course: cluster.course.shifted(start), start, cluster }
    }

    fn cells(&self, generation: u64) -> impl Iterator<Item = Cell> {
        let (left, top) = self.start;
        self.cluster.orbit.at(generation as i64).map(move |(x, y)| (left + x, top + y))
    }

    /// Whether it stays three cells from all that the `field` can become before the next look.
    fn is_clear_of(&self, field: &Field, generation: u64) -> bool {
        let Course { low, high, velocity } = self.course;
        let [columns, bands] = [0, 1].map(|axis| {
            let [now, next] = [generation, generation + LOOK].map(|it| velocity[axis] * it as f64);
            let reach = LOOK as f64 + 2.5;
            let block = |at: f64| (at / BLOCK as f64).clamp(0.0, BLOCKS as f64 - 1.0) as usize;
            block(low[axis] + now.min(next) - reach)..=block(high[axis] + now.max(next) + reach)
        });
        let columns = u64::MAX << columns.start() & u64::MAX >> (63 - columns.end());
        field.cells.occupied[bands].iter().all(|blocks| blocks & columns == 0)
    }
}

/// How far a cluster moves in a whole number of its periods.
fn flown(cluster: &Cluster, generations: u64) -> Cell {
    let (laps, (dx, dy)) =
        ((generations / cluster.orbit.period()) as i64, cluster.orbit.displacement);
    (laps * dx, laps * dy)
}

#[derive(Default)]
pub struct Ships {
    /// No two of them will ever meet.
    ships: Vec<Ship>,
    /// Hashes of the shapes that the last look saw, and that this one sees.
    seen: Vec<u64>,
    seeing: Vec<u64>,
}

impl Ships {
    pub fn clear(&mut self) {
        self.ships.clear();
        self.seen.clear();
    }

    pub fn cells(&self, generation: u64) -> impl Iterator<Item = Cell> {
        self.ships.iter().flat_map(move |ship| ship.cells(generation))
    }

    /// Each ship, with the place of its first cell at some look.
    pub fn clusters(&self, generation: u64) -> impl Iterator<Item = (Cell, Arc<Cluster>)> {
        self.ships.iter().map(move |Ship { cluster, start: (x, y), .. }| {
            let (dx, dy) = flown(cluster, generation);
            ((x + dx, y + dy), cluster.clone())
        })
    }

    /// Takes off the ships that have nothing around them.
    pub fn take(
        &mut self,
        field: &mut Field,
        generation: u64,
        shapes: &mut Shapes,
        control: &Control,
    ) -> Result<()> {
        for band in ones(field.awake_bands << 2 >> 2 & !1) {
            let mut patches = patches(field, band);
            while let Some(column) = ones(patches).next() {
                patches &= !(((1 << PATCH) - 1) << column);
                let (x, y, cells) = (BLOCK * column, BLOCK * band, (1 << (BLOCK * PATCH)) - 1);
                let mut rows: [u64; BLOCK * PATCH] =
                    std::array::from_fn(|index| field.cells.row(x, y + index) & cells);
                let ((dx, dy), rows) = trim(&mut rows);
                let hash = rows.iter().fold(0, |hash: u64, row| hash.rotate_left(9) ^ row);
                self.seeing.push(hash);
                if self.seen.contains(&hash)
                    && let Some((at, cluster)) =
                        shapes.classify((x as i64 + dx, y as i64 + dy), rows, control)?
                    && self.admit(at, cluster, generation)
                {
                    (y..y + BLOCK * PATCH).for_each(|y| field.cells.erase(x, y, cells));
                    for band in band..band + PATCH {
                        let blocks = field.cells.occupied[band] & ((1 << PATCH) - 1) << column;
                        if blocks != 0 {
                            field.cells.occupied[band] ^= blocks;
                            field.wake(band, blocks);
                        }
                    }
                }
            }
        }
        self.seen.clear();
        std::mem::swap(&mut self.seen, &mut self.seeing);
        Ok(())
    }

    /// Adds a cluster, if it is a ship that will meet none of the others.
    fn admit(&mut self, at: Cell, cluster: Arc<Cluster>, generation: u64) -> bool {
        if !cluster.course.moves() || !LOOK.is_multiple_of(cluster.orbit.period()) {
            return false;
        }
        let ship = Ship::new(at, cluster, generation);
        let mut encounters = self.ships.iter().filter_map(|it| it.course.encounter(&ship.course));
        let is_alone = encounters.all(|times| *times.end() < generation as f64);
        self.ships.extend(is_alone.then_some(ship));
        is_alone
    }

    /// Puts back the ships that something could reach. Returns `false` if there is no room for one.
    pub fn put_back(&mut self, field: &mut Field, generation: u64) -> bool {
        while let Some(index) = self.ships.iter().position(|it| !it.is_clear_of(field, generation))
        {
            if !self.ships[index].cells(generation).all(Field::has_room_for) {
                return false;
            }
            for (x, y) in self.ships.swap_remove(index).cells(generation) {
                field.cells.set(x as usize, y as usize);
                field.wake(y as usize / BLOCK, 1 << (x as usize / BLOCK));
            }
        }
        true
    }
}

/// The first columns of the patches that start in `band` with something awake, and have a ring of
/// empty blocks around them.
#[inline(always)]
fn patches(field: &Field, band: usize) -> u64 {
    let [above, first, second, third, below] = *field.cells.occupied[band - 1..]
        .first_chunk::<{ PATCH + 2 }>()
        .expect("there are spare bands");
    let any_of_three = |blocks: u64| blocks | blocks >> 1 | blocks >> 2;
    let (ends, all) = (above | below, above | first | second | third | below);
    any_of_three(first & field.awake[band]) & !(all << 1 | any_of_three(ends) | all >> PATCH)
}
