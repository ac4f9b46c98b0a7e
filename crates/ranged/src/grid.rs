//! [`Grid`]: square tiles of states, a byte for each cell. Empty tiles are not stored.
//!
//! Coordinates here count from the top left of the board, or on the plane from any origin.

use std::ops::Range;

use lifeleap_base::HashMap;
use lifeleap_pattern::{Board, Topology};
use lifeleap_tree::{BitPlanes, Canvas, row_in_plane};

/// A tile's column and row.
pub type Position = [i64; 2];

/// Some columns and some rows.
pub type Area = [Range<i64>; 2];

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

pub fn padded(area: &Area, margin: usize) -> Area {
    area.clone().map(|span| span.start - margin as i64..span.end + margin as i64)
}

pub fn size(area: &Area) -> [usize; 2] {
    area.clone().map(|span| (span.end - span.start) as usize)
}

pub struct Grid {
    /// A tile's side, a power of two.
    pub side: usize,
    board: Option<Board>,
    /// Each tile's states, row by row.
    pub tiles: HashMap<Position, Box<[u8]>>,
}

impl Grid {
    /// An empty grid for a rule of this `reach`. The board is a plane or a torus.
    pub fn new(reach: usize, board: Option<Board>) -> Self {
        Self {
            side: (4 * reach).next_power_of_two().max(LEAST_SIDE),
            board,
            tiles: HashMap::default(),
        }
    }

    /// Cuts a `span` along one axis at the tiles' edges. What is off the board comes round, or is left out.
    pub fn pieces(&self, axis: usize, span: &Range<i64>) -> impl Iterator<Item = Piece> + use<> {
        let length = self.board.map(|board| i64::from([board.width(), board.height()][axis]));
        let has_walls = self.board.is_some_and(|board| board.topology() == Topology::Plane);
        let (side, first) = (self.side as i64, span.start);
        let mut rest = match length {
            Some(length) if has_walls => span.start.max(0)..span.end.min(length),
            _ => span.clone(),
        };
        std::iter::from_fn(move || {
            let at = length.map_or(rest.start, |length| rest.start.rem_euclid(length));
            let (tile, place) = (at.div_euclid(side), at.rem_euclid(side));
            let len =
                (rest.end - rest.start).min(side - place).min(length.map_or(side, |it| it - at));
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
    pub fn read(&self, [columns, rows]: &Area, states: &mut [u8], stride: usize) {
        for down in self.pieces(1, rows) {
            for across in self.pieces(0, columns) {
                let Some(tile) = self.tiles.get(&[across.tile, down.tile]) else { continue };
                for (line, y) in (down.skipped..).zip(down.places.clone()) {
                    let row = &tile[y * self.side..][across.places.clone()];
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
        self.tiles.get(&position).map_or(0, |tile| tile[index])
    }

    /// The tile at `position`, which is added if it is absent.
    pub fn tile_mut(&mut self, position: Position) -> &mut [u8] {
        self.tiles.entry(position).or_insert_with(|| vec![0; self.side * self.side].into())
    }

    pub fn drop_if_empty(&mut self, position: Position) {
        if self.tiles.get(&position).is_some_and(|tile| is_empty(tile)) {
            self.tiles.remove(&position);
        }
    }

    pub fn population(&self) -> u64 {
        let count = |cells: &[u8]| cells.iter().map(|&state| u8::from(state != 0)).sum::<u8>();
        self.tiles
            .values()
            .flat_map(|tile| tile.chunks(LEAST_SIDE))
            .map(|it| u64::from(count(it)))
            .sum()
    }

    /// The cells in so many bit `planes`, moved by `(dx, dy)`.
    pub fn export(&self, planes: usize, (dx, dy): (i64, i64)) -> BitPlanes {
        let mut canvases: Vec<_> = (0..planes).map(|_| Canvas::default()).collect();
        for ([column, row], tile) in &self.tiles {
            for (i, states) in tile.chunks(32).enumerate().filter(|(_, states)| !is_empty(states)) {
                let x = column * self.side as i64 + (32 * i % self.side) as i64 + dx;
                let y = row * self.side as i64 + (32 * i / self.side) as i64 + dy;
                for (plane, canvas) in canvases.iter_mut().enumerate() {
                    canvas.paint(x, y, row_in_plane(states, plane).into());
                }
            }
        }
        canvases.into_iter().map(Canvas::finish).collect()
    }
}

fn is_empty(states: &[u8]) -> bool {
    states.iter().fold(0, |any, state| any | state) == 0
}
