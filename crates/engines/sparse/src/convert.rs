//! Between tiles and the cells' own coordinates.

use lifeleap_kernel::simd::{InstructionSet, baseline};
use lifeleap_kernel::vectorize;
use lifeleap_pattern::Rect;
use lifeleap_tree::{BitPlanes, Canvas, Fingerprint, Tree, planes_of, value_of_plane};

use crate::area::{Area, Position, locate};
use crate::grid::{Grid, Refusal};
use crate::tile;
use crate::tile::{COLUMNS, HALO, SIDE, Sides, TileId};

impl Grid {
    /// Replaces the cells.
    pub fn load(&mut self, cells: &BitPlanes) -> Result<(), Refusal> {
        self.clear();
        // No fewer tiles than this can hold the leaves, so a vast pattern is refused at once.
        self.reserve((cells.root().leaves() / 9).try_into().unwrap_or(usize::MAX))?;
        if self.has_changes {
            self.load_plane(self.planes() - 1, cells)?;
        }
        cells.trees().enumerate().try_for_each(|(plane, tree)| self.load_plane(plane, tree))
    }

    fn load_plane(&mut self, plane: usize, tree: &Tree) -> Result<(), Refusal> {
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
                    let window = self.windows(*id).start + plane;
                    *self.now[window].row_mut(line) |= part & COLUMNS;
                }
            }
            Ok(())
        };
        let walk =
            tree.for_each_row(|x, y, bits| outcome = outcome.and_then(|()| paint(x, y, bits)));
        walk.map_err(|_| Refusal::Reach).and(outcome)
    }

    /// Calls `visit(x, y, bits)` for each row of a tile that has cells of `plane` in `area`.
    pub fn for_each_row(&self, area: Area, plane: usize, mut visit: impl FnMut(i64, i64, u64)) {
        let mut visit_tile = |id: TileId, position: Position| {
            let (own, window) = (Area::of_tile(position), Area::of_window(position));
            let Some(part) = own.within(area) else { return };
            let (tile, columns) = (self.plane(id, plane), part.columns_in(window));
            for (line, row) in tile::occupied_rows(tile) {
                let y = window.top + line as i64;
                if row & columns != 0 && (part.top..=part.bottom).contains(&y) {
                    visit(own.left, y, (row & columns) >> HALO);
                }
            }
        };
        // Looking up a position costs about as much as passing over eight tiles.
        let across = |first: i64, last: i64| last.abs_diff(first) / u64::from(SIDE) + 2;
        let positions = across(area.left, area.right).saturating_mul(across(area.top, area.bottom));
        if positions < self.positions.len() as u64 / 8 {
            let found = area.tiles().map(|position| (self.find(position), position));
            found.filter(|&(id, _)| id != TileId::ABSENT).for_each(|(id, at)| visit_tile(id, at));
        } else {
            self.tiles().for_each(|(id, position)| visit_tile(id, position));
        }
    }

    /// The live cells in `area`.
    pub fn tree(&self, area: Area) -> BitPlanes {
        let tree = |plane| {
            let mut canvas = Canvas::default();
            self.for_each_row(area, plane, |x, y, bits| canvas.paint(x, y, bits));
            canvas.finish()
        };
        self.state_planes().map(tree).collect()
    }

    /// The rows of a `plane` of `now` in an area of at most 64×64, unless they are empty.
    pub fn rows(&self, area: Area, plane: usize) -> Option<[u64; 64]> {
        let (mut rows, mut any) = ([0; 64], 0);
        for position in area.tiles() {
            let (id, window) = (self.find(position), Area::of_window(position));
            let part = Area::of_tile(position).within(area).filter(|_| id != TileId::ABSENT);
            let Some(part) = part else { continue };
            let (tile, columns) =
                (&self.now[self.windows(id).start + plane], part.columns_in(window));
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
    pub fn live_cells(&self, id: TileId) -> (Sides, Option<Area>) {
        let (cells, position, simd) =
            (&self.now[self.windows(id).start], self.positions[id.index()], baseline());
        let is_at_edge = self.edges.as_ref().is_some_and(|edges| edges.cut(position));
        let sides = Sides::near(simd, tile::trace_of(cells.load(simd)));
        (sides, is_at_edge.then(|| Area::around(cells, position)).flatten())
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
        let origin = Area::of_window(self.tiles().fold(any, least));
        let of_tile = |(id, position): (TileId, Position)| {
            let Area { left, top, .. } = Area::of_window(position);
            let of_plane = |plane| Fingerprint::of_rows(tile::occupied_rows(self.plane(id, plane)));
            Fingerprint::of_planes(self.state_planes().map(of_plane))
                .moved(left.abs_diff(origin.left), top.abs_diff(origin.top))
        };
        let sum: Fingerprint = self.tiles().map(of_tile).sum();
        sum.shifted(&(origin.left.into(), origin.top.into()))
    }

    pub fn bounds(&self) -> Option<Rect> {
        let mut bounds = None::<Area>;
        for (id, position) in self.tiles() {
            if bounds.is_none_or(|bounds| !bounds.contains(Area::of_tile(position)))
                && let Some(area) = Area::around(self.plane(id, 0), position)
            {
                bounds = Some(bounds.map_or(area, |bounds| bounds.hull(area)));
            }
        }
        bounds.map(|Area { left, top, right, bottom }| Rect::new(left, top, right, bottom))
    }

    pub fn state(&self, x: i64, y: i64) -> u8 {
        let ((column, bit), (row, line)) = (locate(x), locate(y));
        let id = self.find((column, row));
        let has_cell = |&plane: &usize| self.plane(id, plane).row(line) >> bit & 1 == 1;
        self.state_planes()
            .filter(|plane| id != TileId::ABSENT && has_cell(plane))
            .map(value_of_plane)
            .sum()
    }

    pub fn set_state(&mut self, x: i64, y: i64, state: u8) -> Result<(), Refusal> {
        let ((column, bit), (row, line)) = (locate(x), locate(y));
        self.catch_up();
        let id = self.find_or_add((column, row))?;
        let planes = planes_of(state) | u16::from(self.has_changes) << (self.planes() - 1);
        for (plane, window) in self.windows(id).enumerate() {
            let row = self.now[window].row_mut(line);
            *row = *row & !(1 << bit) | u64::from(planes >> plane & 1) << bit;
        }
        Ok(())
    }
}
