//! Where on a picture each cell falls.
//!
//! Cells can be too many for floating point, so a view counts in blocks of 2^zoom cells, from a
//! cell at the picture's centre. Zoomed out, a block is between half a pixel and one pixel wide.

use lifeleap_pattern::{BigInt, BigUint, Board, Rect, Result};
use num_traits::ToPrimitive;

use crate::blocks::BlockRect;
use crate::image::check_size;

/// The longer side of a picture whose size was left open.
const DEFAULT_SIDE: u32 = 1024;

/// The largest cell in a picture whose size was left open.
const DEFAULT_CELL: f64 = 24.0;

/// Cells are a whole number of pixels, which is sharp, if that leaves this share of their size.
const SHARP_SHARE: f64 = 0.8;

/// The smallest cell, in pixels, that has room for a grid line.
const GRID_CELL: f64 = 4.0;

/// The first cell of block 0 on each axis.
const BLOCK_ORIGIN: [u8; 2] = [0, 1];

/// A frame on the plane. Each pair is `[x, y]`.
#[derive(Clone)]
pub(crate) struct Viewport {
    /// The picture's size, in pixels.
    pub size: [u32; 2],
    pub zoom: u32,
    /// The side of a block, in pixels.
    pub scale: f64,
    /// Whether there are lines between the cells.
    pub grid: bool,
    anchor: [BigInt; 2],
    /// The pixel position of the anchor cell's top-left corner.
    anchor_at: [f64; 2],
}

/// `cells` / 2^`zoom`.
fn in_blocks(cells: BigInt, zoom: u32) -> f64 {
    let dropped = zoom.saturating_sub(f64::MANTISSA_DIGITS);
    (cells >> dropped).to_f64().unwrap_or(f64::INFINITY) / f64::from(zoom - dropped).exp2()
}

impl Viewport {
    /// The view with `extent` in its middle. It chooses what is left open of the picture's and a
    /// cell's size so that `extent` fits.
    pub fn new(
        extent: &Rect,
        size: Option<[u32; 2]>,
        cell: Option<u32>,
        grid: bool,
    ) -> Result<Self> {
        let cells = [extent.width(), extent.height()];
        if let Some([width, height]) = size {
            check_size(width.into(), height.into())?;
        }
        let (zoom, scale) = match (cell, size) {
            (Some(cell), _) => (0, cell.into()),
            (None, Some(size)) => fit(&cells, size),
            (None, None) => {
                let (zoom, scale) = fit(&cells, [DEFAULT_SIDE; 2]);
                (zoom, if scale >= 1.0 { scale.floor().min(DEFAULT_CELL) } else { scale })
            }
        };
        let grid = grid && scale >= GRID_CELL;
        let pixels = |cells: BigUint| in_blocks(cells.into(), zoom) * scale;
        // A cell's grid lines are its first row and column, so one more pixel closes the last.
        let tight = |cells| ((pixels(cells) - 1e-6).ceil().max(1.0) + f64::from(grid)) as u32;
        let size = size.unwrap_or_else(|| cells.clone().map(tight));
        check_size(size[0].into(), size[1].into())?;
        let anchor = [
            &extent.x_min + BigInt::from(&cells[0] / 2u8),
            &extent.y_min + BigInt::from(&cells[1] / 2u8),
        ];
        let anchor_at =
            [0, 1].map(|axis| (f64::from(size[axis]) - pixels(&cells[axis] % 2u8)) / 2.0);
        Ok(Self { size, zoom, scale, grid, anchor, anchor_at }.snapped())
    }

    /// The same view with cells that start on whole pixels, if they are whole pixels wide.
    fn snapped(self) -> Self {
        let is_sharp = self.zoom == 0 && self.scale.fract() == 0.0;
        Self { anchor_at: self.anchor_at.map(|at| if is_sharp { at.floor() } else { at }), ..self }
    }

    /// Whether a cell is at least a pixel wide.
    pub fn shows_cells(&self) -> bool {
        self.zoom == 0 && self.scale >= 1.0
    }

    /// The view moved over the plane by `whole` cells and a `part` of one.
    pub fn moved(&self, whole: &[BigInt; 2], part: [f64; 2]) -> Self {
        let cell = in_blocks(1.into(), self.zoom) * self.scale;
        let anchor = [0, 1].map(|axis| &self.anchor[axis] + &whole[axis]);
        let anchor_at = [0, 1].map(|axis| self.anchor_at[axis] - part[axis] * cell);
        Self { anchor, anchor_at, ..*self }.snapped()
    }

    /// The pixel position at which a column (axis 0) or a row (axis 1) of cells starts.
    fn position(&self, axis: usize, cell: &BigInt) -> f64 {
        self.anchor_at[axis] + in_blocks(cell - &self.anchor[axis], self.zoom) * self.scale
    }

    /// The blocks that cover the picture, and the pixel position of their top-left corner.
    pub fn blocks(&self) -> (BlockRect, [f64; 2]) {
        // Rounding can hide a sliver of a large block, so there is one to spare on each side.
        let spare = u8::from(self.zoom > 0);
        let first = [0, 1].map(|axis| {
            let before_anchor = (self.anchor_at[axis] / self.scale).ceil() as i64;
            ((&self.anchor[axis] - BLOCK_ORIGIN[axis]) >> self.zoom) - before_anchor - spare
        });
        let corner = [0, 1]
            .map(|axis| self.position(axis, &((&first[axis] << self.zoom) + BLOCK_ORIGIN[axis])));
        let size = [0, 1].map(|axis| {
            ((f64::from(self.size[axis]) - corner[axis]) / self.scale).ceil() as usize
                + usize::from(spare)
        });
        (BlockRect { zoom: self.zoom, first, size }, corner)
    }

    /// The pixel columns (axis 0) or rows (axis 1) that are grid lines.
    pub fn grid_lines(&self, axis: usize) -> impl Iterator<Item = usize> {
        let (blocks, corner) = self.blocks();
        let lines = if self.grid { blocks.size[axis] + 1 } else { 0 };
        let places = (0..lines).map(move |line| (corner[axis] + line as f64 * self.scale).round());
        places.filter(move |at| (0.0..self.size[axis].into()).contains(at)).map(|at| at as usize)
    }

    /// For each axis, the two pixels on which a board's edges lie. An edge that is out of sight,
    /// or infinitely far, lies just off the picture.
    pub fn edges(&self, board: Board) -> [[i64; 2]; 2] {
        let Rect { x_min, y_min, x_max, y_max } = board.rect(&Rect::new(0, 0, 0, 0));
        [(0, board.width(), x_min, x_max), (1, board.height(), y_min, y_max)].map(
            |(axis, side, min, max)| {
                let end = f64::from(self.size[axis]);
                let before = self.position(axis, &min).floor() - f64::from(!self.grid);
                let after = self.position(axis, &(max + 1)).ceil();
                if side == 0 { [-1.0, end] } else { [before, after] }
                    .map(|at| at.clamp(-1.0, end) as i64)
            },
        )
    }
}

/// The zoom and scale at which so many `cells` just fit in so many `pixels`.
fn fit(cells: &[BigUint; 2], pixels: [u32; 2]) -> (u32, f64) {
    let scale_at = |zoom| {
        let [x, y] = [0, 1]
            .map(|axis| f64::from(pixels[axis]) / in_blocks(cells[axis].clone().into(), zoom));
        x.min(y)
    };
    // Here the longer side is still more blocks than any picture has pixels.
    let mut zoom = (cells[0].bits().max(cells[1].bits()) as u32).saturating_sub(18);
    while scale_at(zoom) <= 0.5 {
        zoom += 1;
    }
    let scale = scale_at(zoom);
    let is_sharp = scale >= GRID_CELL || scale.floor() >= scale * SHARP_SHARE;
    (zoom, if is_sharp { scale.floor() } else { scale })
}
