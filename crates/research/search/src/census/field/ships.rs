//! [`Ships`]: those that have been taken off a field, since it is known where they will be.
//!
//! At each look, a small patch of cells with nothing around it is a suspect. If its shape has been
//! seen lately, it is classified, and a ship is taken off. It is put back at the first look at which
//! something on the field could reach it before the next.

use std::sync::Arc;

use lifeleap_analysis::{Cluster, Course};
use lifeleap_engine::Control;
use lifeleap_pattern::Result;
use lifeleap_pattern::orbit::Cell;
use lifeleap_tree::ones;

use super::LOOK;
use super::bits::{BLOCK, BLOCKS};
use super::blocks::NoRoom;
use super::cells::{Field, SIDE};
use super::shapes::{Shapes, trim};

/// The side of a patch, in blocks.
const PATCH: usize = 3;

/// The shapes that are remembered, to be recognised at a later look.
const REMEMBERED: usize = 32;

/// A ship, or several that fly together. Its period divides the time between looks.
struct Ship {
    cluster: Arc<Cluster>,
    /// Where its first cell would have been in generation 0.
    start: Cell,
    course: Course,
    /// Along x and y: the cells that it would have swept from then to the first look, and its move.
    swept: [(i64, i64); 2],
    step: [i64; 2],
}

impl Ship {
    fn new((x, y): Cell, cluster: Arc<Cluster>, generation: u64) -> Self {
        let laps = LOOK / cluster.orbit.period();
        let (dx, dy) = cluster.orbit.displacement;
        let step = [dx, dy].map(|cells| cells * laps as i64);
        let looks = (generation / LOOK) as i64;
        let start = (x - looks * step[0], y - looks * step[1]);
        let course = cluster.course.shifted(start);
        let swept = [0, 1].map(|axis| {
            let low = course.low[axis].floor() as i64;
            let high = course.high[axis].ceil() as i64;
            (low + step[axis].min(0), high + step[axis].max(0))
        });
        Self { cluster, start, course, swept, step }
    }

    fn cells(&self, generation: u64) -> impl Iterator<Item = Cell> {
        let (left, top) = self.start;
        self.cluster.orbit.at(generation as i64).map(move |(x, y)| (left + x, top + y))
    }

    /// Whether it stays three cells from all that the `field` can become before the next look.
    fn is_clear_of(&self, field: &Field, generation: u64) -> bool {
        let blocks_within = |reach: i64| {
            [0, 1].map(|axis| {
                let (low, high) = self.swept[axis];
                let flown = (generation / LOOK) as i64 * self.step[axis];
                let block = |at: i64| (at + flown).clamp(0, SIDE - 1) as usize / BLOCK;
                u64::MAX << block(low - reach) & u64::MAX >> (BLOCKS - 1 - block(high + reach))
            })
        };
        // What sleeps reaches one cell further in odd generations, until a change comes. That
        // starts in an awake block, within two cells of live ones.
        let occupied = &field.cells.occupied;
        let awake = &field.awake;
        let [columns, bands] = blocks_within(LOOK as i64 + 4);
        let mut stirred = ones(bands & (awake.any << 1 | awake.any | awake.any >> 1));
        stirred.all(|band| occupied[band] & columns & awake.around(band) == 0) && {
            let [columns, bands] = blocks_within(3);
            ones(bands).all(|band| occupied[band] & columns == 0)
        }
    }
}

#[derive(Default)]
pub struct Ships {
    /// No two of them will ever meet.
    ships: Vec<Ship>,
    /// Hashes of the latest shapes, and where the next goes.
    seen: [u64; REMEMBERED],
    next: usize,
}

impl Ships {
    pub fn clear(&mut self) {
        self.ships.clear();
        self.seen = [0; REMEMBERED];
        self.next = 0;
    }

    pub fn cells(&self, generation: u64) -> impl Iterator<Item = Cell> {
        self.ships.iter().flat_map(move |ship| ship.cells(generation))
    }

    /// Each ship, with the place of its first cell at some look.
    pub fn clusters(&self, generation: u64) -> impl Iterator<Item = (Cell, Arc<Cluster>)> {
        let looks = (generation / LOOK) as i64;
        self.ships.iter().map(move |Ship { cluster, start: (x, y), step: [dx, dy], .. }| {
            ((x + looks * dx, y + looks * dy), cluster.clone())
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
        // From the bottom up, since a patch starts at its top and may reach the next ship down.
        for band in ones((field.awake.any << 2 >> 2 & !1).reverse_bits()).map(|it| BLOCKS - 1 - it)
        {
            let mut patches = patches(field, band);
            while let Some(column) = ones(patches).next() {
                let blocks = ((1 << PATCH) - 1) << column;
                patches &= !blocks;
                let x = BLOCK * column;
                let y = BLOCK * band;
                let cells = (1 << (BLOCK * PATCH)) - 1;
                let mut rows: [u64; BLOCK * PATCH] =
                    std::array::from_fn(|index| field.cells.row(x, y + index) & cells);
                let ((dx, dy), rows) = trim(&mut rows);
                let hash = rows.iter().fold(0, |hash: u64, row| hash.rotate_left(9) ^ row);
                if !self.seen.contains(&hash) {
                    self.seen[self.next] = hash;
                    self.next = (self.next + 1) % REMEMBERED;
                } else if let Some((at, cluster)) =
                    shapes.classify((x as i64 + dx, y as i64 + dy), rows, control)?
                    && self.admit(at, cluster, generation)
                {
                    (y..y + BLOCK * PATCH).for_each(|y| field.cells.erase(x, y, cells));
                    for band in band..band + PATCH {
                        field.cells.occupied[band] &= !blocks;
                        field.awake.remove(band, blocks);
                    }
                }
            }
        }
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
        if is_alone {
            self.ships.push(ship);
        }
        is_alone
    }

    /// Puts back the ships that something could reach.
    pub fn put_back(&mut self, field: &mut Field, generation: u64) -> Result<(), NoRoom> {
        while let Some(index) = self.ships.iter().position(|it| !it.is_clear_of(field, generation))
        {
            if !self.ships[index].cells(generation).all(Field::has_room_for) {
                return Err(NoRoom);
            }
            for (x, y) in self.ships.swap_remove(index).cells(generation) {
                field.cells.set(x as usize, y as usize);
                field.awake.add_around(y as usize / BLOCK, 1 << (x as usize / BLOCK));
            }
        }
        Ok(())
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
    let ends = above | below;
    let all = above | first | second | third | below;
    any_of_three(first & field.awake.bands[band]) & !(all << 1 | any_of_three(ends) | all >> PATCH)
}
