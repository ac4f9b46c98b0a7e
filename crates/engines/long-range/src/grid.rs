//! [`Grid`]: square tiles of states, a byte for each cell. Empty tiles are not stored.
//!
//! Coordinates here count from the top left of the board, or on the plane from any origin.

use std::ops::{Range, RangeInclusive};

use lifeleap_pattern::{Board, Topology};
use lifeleap_platform::HashMap;
use lifeleap_tree::{BitPlanes, Canvas, Fingerprint, row_in_plane};

use crate::tile::{Tile, is_empty};

/// A tile's column and row.
pub type Position = [i64; 2];

/// A rectangle of cells, as a span of columns and a span of rows.
pub type Spans = [Range<i64>; 2];

/// The least side of a tile. Smaller tiles follow the activity more closely, but have more margin to sum.
const LEAST_SIDE: usize = 128;

/// The part of some columns or rows that lies in one tile.
pub struct Piece {
    /// How far it is from the first of them.
    pub skipped: usize,
    pub tile: i64,
    /// Its columns or rows, counted within the tile.
    pub places: Range<usize>,
}

pub fn padded(area: &Spans, margin: usize) -> Spans {
    area.clone().map(|span| span.start - margin as i64..span.end + margin as i64)
}

/// The smallest area around both.
pub fn hull(a: &Spans, b: &Spans) -> Spans {
    [0, 1].map(|axis| a[axis].start.min(b[axis].start)..a[axis].end.max(b[axis].end))
}

pub fn size(area: &Spans) -> [usize; 2] {
    area.clone().map(|span| (span.end - span.start) as usize)
}

pub struct Grid {
    /// A tile's side, a power of two.
    pub side: usize,
    board: Option<Board>,
    pub tiles: HashMap<Position, Tile>,
    /// Empty tiles, set aside so that a generation cannot run out of memory half-way.
    spares: Vec<Tile>,
}

impl Grid {
    /// An empty grid for a rule of this `reach`. The board is a plane or a torus.
    pub fn new(reach: usize, board: Option<Board>) -> Self {
        Self {
            side: (4 * reach).next_power_of_two().max(LEAST_SIDE),
            board,
            tiles: HashMap::default(),
            spares: Vec::new(),
        }
    }

    /// Cuts a `span` along one axis at the tiles' edges. What is off the board wraps round
    /// a torus, and is left out on a board with walls.
    pub fn pieces(&self, axis: usize, span: &Range<i64>) -> impl Iterator<Item = Piece> + use<> {
        let length = self.board.map(|board| i64::from([board.width(), board.height()][axis]));
        let has_walls = self.board.is_some_and(|board| board.topology() == Topology::Plane);
        let side = self.side as i64;
        let first = span.start;
        let mut rest = match length {
            Some(length) if has_walls => span.start.max(0)..span.end.min(length),
            _ => span.clone(),
        };
        std::iter::from_fn(move || {
            let at = length.map_or(rest.start, |length| rest.start.rem_euclid(length));
            let (tile, place) = (at.div_euclid(side), at.rem_euclid(side));
            let to_board_edge = length.map_or(side, |length| length - at);
            let len = (rest.end - rest.start).min(side - place).min(to_board_edge);
            let skipped = (rest.start - first) as usize;
            rest.start += len;
            (len > 0).then_some(Piece {
                skipped,
                tile,
                places: place as usize..(place + len) as usize,
            })
        })
    }

    /// Copies the states in `area` to rows that are `stride` apart, and were all 0.
    pub fn read(&self, [columns, rows]: &Spans, states: &mut [u8], stride: usize) {
        for down in self.pieces(1, rows) {
            for across in self.pieces(0, columns) {
                let Some(tile) = self.tiles.get(&[across.tile, down.tile]) else { continue };
                for (line, y) in (down.skipped..).zip(down.places.clone()) {
                    let row = &tile.states()[y * self.side..][across.places.clone()];
                    states[line * stride + across.skipped..][..row.len()].copy_from_slice(row);
                }
            }
        }
    }

    /// The tile that has a cell, and the cell's index there.
    pub fn locate(&self, x: i64, y: i64) -> (Position, usize) {
        let side = self.side as i64;
        (
            [x.div_euclid(side), y.div_euclid(side)],
            (y.rem_euclid(side) * side + x.rem_euclid(side)) as usize,
        )
    }

    pub fn state(&self, x: i64, y: i64) -> u8 {
        let (position, index) = self.locate(x, y);
        self.tiles.get(&position).map_or(0, |tile| tile.states()[index])
    }

    /// Makes room for so many `more` tiles, and tells whether the system has given it.
    pub fn reserve(&mut self, more: usize) -> bool {
        self.spares.truncate(more);
        while self.spares.len() < more {
            let Some(tile) = Tile::new(self.side) else { return false };
            self.spares.push(tile);
        }
        self.tiles.try_reserve(more).is_ok()
    }

    /// The states of the tile at `position`. If it is absent, room for it has been [reserved](Self::reserve).
    pub fn tile_mut(&mut self, position: Position) -> &mut [u8] {
        let spare = || self.spares.pop().expect("room has been reserved");
        self.tiles.entry(position).or_insert_with(spare).states_mut()
    }

    /// Takes the tile at `position` out. If it is absent but `is_needed`, a reserved one stands in.
    pub fn take(&mut self, position: Position, is_needed: bool) -> Option<Tile> {
        let spare = || is_needed.then(|| self.spares.pop().expect("room has been reserved"));
        self.tiles.remove(&position).or_else(spare)
    }

    /// The cells of the tile at `position`.
    fn area_of(&self, position: Position) -> Spans {
        let side = self.side as i64;
        position.map(|at| at * side..(at + 1) * side)
    }

    pub fn population(&self) -> u64 {
        self.tiles.values().map(Tile::population).sum()
    }

    /// The smallest area around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Spans> {
        let mut bounds = None::<Spans>;
        for (&position, tile) in &self.tiles {
            let whole = self.area_of(position);
            if bounds.as_ref().is_some_and(|bounds| hull(bounds, &whole) == *bounds) {
                continue;
            }
            let Some(within) = tile.bounds(self.side) else { continue };
            let area = [0, 1].map(|axis| {
                whole[axis].start + within[axis].start..whole[axis].start + within[axis].end
            });
            bounds = Some(bounds.map_or(area.clone(), |bounds| hull(&bounds, &area)));
        }
        bounds
    }

    /// The fingerprint of the cells, whose states have so many bit `planes`.
    pub fn fingerprint(&self, planes: usize) -> Fingerprint {
        let side = self.side as u64;
        let least = |axis: usize| self.tiles.keys().map(|position| position[axis]).min();
        let (Some(left), Some(top)) = (least(0), least(1)) else { return Fingerprint::default() };
        let of_tile = |(&[column, row], tile): (&Position, &Tile)| {
            let cells = tile.fingerprint(self.side, planes);
            cells.moved(column.abs_diff(left) * side, row.abs_diff(top) * side)
        };
        let sum: Fingerprint = self.tiles.iter().map(of_tile).sum();
        let [columns, rows] = self.area_of([left, top]);
        sum.shifted(&(columns.start.into(), rows.start.into()))
    }

    /// The cells in `area` and perhaps a few beside it, in so many bit `planes`, moved by `(dx, dy)`.
    pub fn export(&self, area: &Spans, planes: usize, (dx, dy): (i64, i64)) -> BitPlanes {
        let mut canvases: Vec<_> = (0..planes).map(|_| Canvas::default()).collect();
        let mut paint = |position: Position, tile: &Tile| {
            let [columns, rows] = self.area_of(position);
            for y in rows.start.max(area[1].start)..rows.end.min(area[1].end) {
                let row = &tile.states()[(y - rows.start) as usize * self.side..][..self.side];
                for (x, states) in columns.clone().step_by(32).zip(row.chunks(32)) {
                    if x + 32 <= area[0].start || x >= area[0].end || is_empty(states) {
                        continue;
                    }
                    for (plane, canvas) in canvases.iter_mut().enumerate() {
                        canvas.paint(x + dx, y + dy, row_in_plane(states, plane).into());
                    }
                }
            }
        };
        let side = self.side as i64;
        let [columns, rows] =
            area.clone().map(|span| span.start.div_euclid(side)..=span.end.div_euclid(side));
        let count = |span: &RangeInclusive<i64>| u128::from(span.end().abs_diff(*span.start())) + 1;
        if count(&columns) * count(&rows) < self.tiles.len() as u128 {
            for position in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
                if let Some(tile) = self.tiles.get(&position) {
                    paint(position, tile);
                }
            }
        } else {
            for (&position, tile) in &self.tiles {
                paint(position, tile);
            }
        }
        canvases.into_iter().map(Canvas::finish).collect()
    }
}
