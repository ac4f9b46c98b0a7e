//! Between tiles and the cells' own coordinates.

use lifeleap_engine::simd::InstructionSet;
use lifeleap_engine::vectorize;
use lifeleap_pattern::Rect;
use lifeleap_pattern::tree::{Canvas, Tree};

use crate::grid::{Grid, Refusal};
use crate::tile::{COLUMNS, HALO, SIDE, TileId};

/// The first column and row of tile (0, 0), chosen so that a small pattern is alone in it.
const ORIGIN: i64 = -16;

/// The column or row of tiles that a coordinate is in, and its place in their windows.
fn locate(coordinate: i64) -> (i64, usize) {
    // A coordinate that saturates is past the last tile either way.
    let from_origin = coordinate.saturating_sub(ORIGIN);
    let place = from_origin.rem_euclid(SIDE.into()) as u32 + HALO;
    (from_origin.div_euclid(SIDE.into()), place as usize)
}

/// The coordinate of a `place` in the windows of one column or row of tiles.
fn coordinate(tiles: i64, place: usize) -> i64 {
    tiles * i64::from(SIDE) + ORIGIN + place as i64 - i64::from(HALO)
}

impl Grid {
    /// Replaces the cells with those of `tree`.
    pub fn load(&mut self, tree: &Tree) -> Result<(), Refusal> {
        self.clear();
        // No fewer tiles than this can hold the leaves, so a vast pattern is refused at once.
        self.reserve((tree.root().leaves() / 9).try_into().unwrap_or(usize::MAX))?;
        let mut outcome = Ok(());
        let mut recent = [((0, 0), TileId::ABSENT); 2];
        let mut paint = |x, y, bits: u32| {
            let ((column, shift), (row, line)) = (locate(x), locate(y));
            let bits = u128::from(bits) << shift;
            let parts = [bits as u64, (bits >> (SIDE + HALO) << HALO) as u64];
            for (position, part) in [(column, row), (column + 1, row)].into_iter().zip(parts) {
                if part & COLUMNS != 0 {
                    let (known, id) = &mut recent[position.0 as usize % 2];
                    if *known != position || *id == TileId::ABSENT {
                        (*known, *id) = (position, self.find_or_add(position)?);
                    }
                    *self.now[id.index()].row_mut(line) |= part & COLUMNS;
                }
            }
            Ok(())
        };
        let walk =
            tree.for_each_row(|x, y, bits| outcome = outcome.and_then(|()| paint(x, y, bits)));
        walk.map_err(|_| Refusal::Reach).and(outcome)
    }

    /// Calls `visit(x, y, bits)` for each row of a tile that has live cells.
    pub fn for_each_row(&self, mut visit: impl FnMut(i64, i64, u64)) {
        for (id, (column, row)) in self.tiles() {
            let tile = &self.now[id.index()];
            for line in HALO as usize..(HALO + SIDE) as usize {
                if tile.row(line) != 0 {
                    let x = coordinate(column, HALO as usize);
                    visit(x, coordinate(row, line), tile.row(line) >> HALO);
                }
            }
        }
    }

    pub fn tree(&self) -> Tree {
        let mut canvas = Canvas::default();
        self.for_each_row(|x, y, bits| canvas.paint(x, y, bits));
        canvas.finish()
    }

    pub fn population(&self) -> u64 {
        // Counting bits is one instruction, but not in the baseline set.
        vectorize!(InstructionSet::best(), |_simd| {
            let mut population = 0;
            for (id, _) in self.tiles() {
                for lanes in &self.now[id.index()].0 {
                    population +=
                        lanes[1..7].iter().map(|row| u64::from(row.count_ones())).sum::<u64>();
                }
            }
            population
        })
    }

    pub fn bounds(&self) -> Option<Rect> {
        let [mut left, mut top, mut right, mut bottom] = [i64::MAX, i64::MAX, i64::MIN, i64::MIN];
        self.for_each_row(|x, y, bits| {
            left = left.min(x + i64::from(bits.trailing_zeros()));
            right = right.max(x + i64::from(bits.ilog2()));
            (top, bottom) = (top.min(y), bottom.max(y));
        });
        (left <= right).then(|| Rect::new(left, top, right, bottom))
    }

    pub fn cell(&self, x: i64, y: i64) -> bool {
        let ((column, bit), (row, line)) = (locate(x), locate(y));
        let id = self.find((column, row));
        id != TileId::ABSENT && self.now[id.index()].row(line) >> bit & 1 == 1
    }

    pub fn flip(&mut self, x: i64, y: i64) -> Result<(), Refusal> {
        let ((column, bit), (row, line)) = (locate(x), locate(y));
        let id = self.find_or_add((column, row))?;
        *self.now[id.index()].row_mut(line) ^= 1 << bit;
        Ok(())
    }
}
