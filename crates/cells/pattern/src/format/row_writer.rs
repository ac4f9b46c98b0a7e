//! [`RowWriter`]: it takes rows of cells from left to right, and hands the canvas whole words.

use lifeleap_errors::limit;
use lifeleap_tree::{BitPlanes, Canvas, LEAF_SIDE, ones, planes_of};

use crate::limits::{MAX_RUN_SQUARES, MAX_SPELLED_SQUARES};
use crate::{Error, Result};

const WORD: u32 = u64::BITS;

#[derive(Default)]
pub(crate) struct RowWriter {
    canvas: Canvas,
    /// The column at which rows start.
    left: i64,
    /// The place of the lowest of `bits`. `x` is a multiple of a word, so leaves are written once.
    x: i128,
    y: i128,
    /// The cells not yet painted, and their number, which is less than a word between calls.
    bits: u128,
    length: u32,
    /// The leaves that long runs have opened.
    run_leaves: usize,
    /// A writer for each later bit plane, made when a state first needs it.
    planes: Vec<Self>,
}

impl RowWriter {
    /// A writer on a blank canvas, whose first row starts at `(x, y)`.
    pub fn at(x: i64, y: i64) -> Self {
        let mut writer = Self { left: x, y: y.into(), ..Self::default() };
        writer.set_column(x.into());
        writer
    }

    /// Starts another block of rows at `(x, y)`.
    pub fn move_to(&mut self, x: i64, y: i64) -> Result<()> {
        self.paint()?;
        (self.left, self.y) = (x, y.into());
        self.set_column(x.into());
        Ok(())
    }

    /// Draws the next `length` cells, a word of them at most. The first is the lowest of `bits`.
    #[inline]
    pub fn draw(&mut self, bits: u64, length: u32) -> Result<()> {
        self.bits |= u128::from(bits) << (self.length % WORD);
        self.length += length;
        if self.length >= WORD {
            self.paint()?;
            self.x += i128::from(WORD);
            self.length -= WORD;
        }
        Ok(())
    }

    /// Draws `count` cells, one or more, that are all alive or all dead.
    #[inline]
    pub fn run(&mut self, count: u64, alive: bool) -> Result<()> {
        if count <= WORD.into() {
            let ones = u64::MAX >> (WORD - count as u32);
            self.draw(ones * u64::from(alive), count as u32)
        } else if alive {
            self.long_run(count)
        } else {
            self.paint()?;
            self.set_column(self.x + i128::from(self.length) + i128::from(count));
            Ok(())
        }
    }

    /// Draws `count` cells, one or more, that are all in this state.
    #[inline]
    pub fn run_of_state(&mut self, count: u64, state: u8) -> Result<()> {
        let (x, y) = (self.x + i128::from(self.length), self.y);
        for i in ones((planes_of(state) >> 1).into()) {
            self.planes.resize_with(self.planes.len().max(i + 1), Self::default);
            let plane = &mut self.planes[i];
            plane.paint()?;
            plane.y = y;
            plane.set_column(x);
            plane.run(count, true)?;
        }
        self.run(count, state != 0)
    }

    /// Goes to the start of the row `count` rows down.
    pub fn down(&mut self, count: u64) -> Result<()> {
        self.paint()?;
        self.y += i128::from(count);
        self.set_column(self.left.into());
        Ok(())
    }

    pub fn finish(mut self) -> Result<BitPlanes> {
        let planes = std::mem::take(&mut self.planes);
        let finish = |mut writer: Self| writer.paint().map(|()| writer.canvas.finish());
        std::iter::once(self).chain(planes).map(finish).collect()
    }

    fn long_run(&mut self, count: u64) -> Result<()> {
        let too_long = || limit("the runs of live cells are too long to spell out; use macrocell");
        if count / LEAF_SIDE as u64 > MAX_RUN_SQUARES as u64 {
            return Err(too_long());
        }
        let before = self.canvas.leaves();
        for done in (0..count).step_by(WORD as usize) {
            self.run((count - done).min(WORD.into()), true)?;
        }
        self.run_leaves += self.canvas.leaves() - before;
        if self.run_leaves > MAX_RUN_SQUARES { Err(too_long()) } else { Ok(()) }
    }

    fn set_column(&mut self, x: i128) {
        self.length = x as u32 % WORD;
        self.x = x - i128::from(self.length);
    }

    /// Moves the lowest word of `bits` to the canvas.
    #[inline]
    fn paint(&mut self) -> Result<()> {
        let word = self.bits as u64;
        self.bits >>= WORD;
        if word != 0 {
            let (Ok(x), Ok(y)) = (self.x.try_into(), self.y.try_into()) else {
                return Err(limit("a cell's coordinate needs more than 64 bits; use macrocell"));
            };
            self.canvas.paint(x, y, word);
            if self.canvas.leaves() > MAX_SPELLED_SQUARES {
                return Err(too_many_squares());
            }
        }
        Ok(())
    }
}

pub(crate) fn too_many_squares() -> Error {
    limit(format!("cells are spelled out in at most {MAX_SPELLED_SQUARES} squares of 32×32"))
}
