//! Between tiles and the cells' own coordinates.

use lifeleap_kernel::simd::{InstructionSet, baseline};
use lifeleap_kernel::vectorize;
use lifeleap_pattern::Rect;
use lifeleap_platform::workers;
use lifeleap_tree::{BitPlanes, Canvas, Fingerprint, planes_of, value_of_plane};

use crate::area::{CellRect, Position, locate};
use crate::grid::{Grid, Refusal};
use crate::tile;
use crate::tile::{HALO, SIDE, Sides, TileId};

impl Grid {
    /// The stored tiles that may have cells in `area`.
    pub fn tiles_in(&self, area: CellRect) -> Vec<TileId> {
        // Looking up a position costs about as much as passing over eight tiles.
        let across = |first: i64, last: i64| last.abs_diff(first) / u64::from(SIDE) + 2;
        let positions = across(area.left, area.right).saturating_mul(across(area.top, area.bottom));
        if positions < self.positions.len() as u64 / 8 {
            let found = area.tiles().map(|position| self.find(position));
            return found.filter(|&id| id != TileId::ABSENT).collect();
        }
        let is_in_area = |position| CellRect::of_tile(position).within(area).is_some();
        self.tiles().filter(|&(_, position)| is_in_area(position)).map(|(id, _)| id).collect()
    }

    /// Calls `visit(x, y, bits)` for each row of these `tiles` that has cells of `plane` in `area`.
    pub fn for_each_row(
        &self,
        tiles: &[TileId],
        plane: usize,
        area: CellRect,
        mut visit: impl FnMut(i64, i64, u64),
    ) {
        for &id in tiles {
            let position = self.positions[id.index()];
            let own = CellRect::of_tile(position);
            let window = CellRect::of_window(position);
            let Some(part) = own.within(area) else { continue };
            let columns = part.columns_in(window);
            for (line, row) in tile::occupied_rows(self.plane(id, plane)) {
                let y = window.top + line as i64;
                if row & columns != 0 && (part.top..=part.bottom).contains(&y) {
                    visit(own.left, y, (row & columns) >> HALO);
                }
            }
        }
    }

    /// The live cells in `area`.
    pub fn tree(&self, area: CellRect) -> BitPlanes {
        /// The tiles that a thread paints at a time.
        const SHARE: usize = 512;
        let tiles = self.tiles_in(area);
        workers::in_pool_if(tiles.len() > 2 * SHARE, |threads| {
            let share = if threads == 1 { usize::MAX } else { SHARE };
            let tree = |plane| {
                let paint = |tiles| {
                    let mut canvas = Canvas::default();
                    self.for_each_row(tiles, plane, area, |x, y, bits| canvas.paint(x, y, bits));
                    canvas
                };
                Canvas::finish_all(workers::map_among(threads, tiles.chunks(share), paint), threads)
            };
            self.state_planes().map(tree).collect()
        })
    }

    /// The rows of a `plane` of `now` in an area of at most 64×64, unless they are empty.
    pub fn rows(&self, area: CellRect, plane: usize) -> Option<[u64; 64]> {
        let mut rows = [0; 64];
        let mut any = 0;
        for position in area.tiles() {
            let id = self.find(position);
            let window = CellRect::of_window(position);
            if id == TileId::ABSENT {
                continue;
            }
            let Some(part) = CellRect::of_tile(position).within(area) else { continue };
            let tile = &self.now[self.windows(id).start + plane];
            let columns = part.columns_in(window);
            for y in part.top..=part.bottom {
                let row = tile.row((y - window.top) as usize) & columns;
                rows[(y - area.top) as usize] |=
                    row >> (part.left - window.left) << (part.left - area.left);
                any |= row;
            }
        }
        (any != 0).then_some(rows)
    }

    /// The tiles that a tile's live cells are within reach of and, at a board's edge, their bounds.
    pub fn live_cells(&self, id: TileId) -> (Sides, Option<CellRect>) {
        let cells = &self.now[self.windows(id).start];
        let position = self.positions[id.index()];
        let simd = baseline();
        let is_at_edge = self.edges.as_ref().is_some_and(|edges| edges.cuts_window(position));
        let sides = Sides::near(simd, tile::trace_of(cells.load(simd)));
        let bounds = if is_at_edge { CellRect::around(cells, position) } else { None };
        (sides, bounds)
    }

    pub fn population(&self) -> u64 {
        // Counting bits is one instruction, but not in the baseline set.
        vectorize!(InstructionSet::best(), |_simd| {
            let mut population = 0;
            for (id, _) in self.tiles() {
                for lanes in &self.plane(id, 0).0 {
                    population +=
                        lanes[1..7].iter().map(|row| u64::from(row.count_ones())).sum::<u64>();
                }
            }
            population
        })
    }

    pub fn fingerprint(&self) -> Fingerprint {
        // Small distances are quicker to move by, so they are counted from the first column and row.
        let least =
            |(x, y): Position, (_, (column, row)): (TileId, Position)| (x.min(column), y.min(row));
        let Some((_, any)) = self.tiles().next() else { return Fingerprint::default() };
        let origin = CellRect::of_window(self.tiles().fold(any, least));
        let of_tile = |(id, position): (TileId, Position)| {
            let CellRect { left, top, .. } = CellRect::of_window(position);
            let of_plane = |plane| Fingerprint::of_rows(tile::occupied_rows(self.plane(id, plane)));
            Fingerprint::of_planes(self.state_planes().map(of_plane))
                .moved(left.abs_diff(origin.left), top.abs_diff(origin.top))
        };
        let sum: Fingerprint = self.tiles().map(of_tile).sum();
        sum.shifted(&(origin.left.into(), origin.top.into()))
    }

    pub fn bounds(&self) -> Option<Rect> {
        let mut bounds = None::<CellRect>;
        vectorize!(InstructionSet::best(), |_simd| {
            for (id, position) in self.tiles() {
                let is_inside =
                    bounds.is_some_and(|bounds| bounds.contains(CellRect::of_tile(position)));
                if !is_inside && let Some(area) = CellRect::around(self.plane(id, 0), position) {
                    bounds = Some(bounds.map_or(area, |bounds| bounds.hull(area)));
                }
            }
        });
        bounds.map(|CellRect { left, top, right, bottom }| Rect::new(left, top, right, bottom))
    }

    pub fn state(&self, x: i64, y: i64) -> u8 {
        let (column, bit) = locate(x);
        let (row, line) = locate(y);
        let id = self.find((column, row));
        if id == TileId::ABSENT {
            return 0;
        }
        let has_cell = |&plane: &usize| self.plane(id, plane).row(line) >> bit & 1 == 1;
        self.state_planes().filter(has_cell).map(value_of_plane).sum()
    }

    pub fn set_state(&mut self, x: i64, y: i64, state: u8) -> Result<(), Refusal> {
        let (column, bit) = locate(x);
        let (row, line) = locate(y);
        self.catch_up();
        let id = self.find_or_add((column, row))?;
        // If the last plane holds the cells that have just changed, this cell is now one of them.
        let changed = u16::from(self.has_changes) << (self.planes() - 1);
        let planes = planes_of(state) | changed;
        for (plane, window) in self.windows(id).enumerate() {
            let row = self.now[window].row_mut(line);
            *row = *row & !(1 << bit) | u64::from(planes >> plane & 1) << bit;
        }
        Ok(())
    }
}
