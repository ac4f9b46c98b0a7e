//! The engine for Larger than Life and HROT, on the plane and on boards.
//!
//! Cells are bytes in square tiles. Each generation recomputes a rectangle in each tile that is near a
//! change, so empty and settled regions cost nothing. A neighbourhood is added up from running sums,
//! in SIMD, and the tiles are shared among threads.
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

mod grid;
mod kernel;
mod stencil;
mod tile;
mod tiles;

use lifeleap_driver::{Backend, Context, Turn};
use lifeleap_engine::check_on_board;
use lifeleap_errors::{limit, unsupported};
use lifeleap_pattern::{BigInt, BigUint, Error, Pattern, Rect, Result, Rule, Topology};
use lifeleap_rule::{Family, LongRange};
use lifeleap_tree::{BitPlanes, Fingerprint, planes_for};
use num_traits::ToPrimitive;

use tiles::{Refusal, Tiles};

/// A cell that is loaded or set lies within 2 to this power of the origin. No run lasts long enough
/// to take it much further, so coordinates cannot overflow.
const COORDINATE_BITS: u64 = 61;

/// Further from the origin than any tile.
const FAR: i64 = i64::MAX / 4 * 3;

/// The engine for long-range rules.
#[derive(Default)]
pub struct LongRangeBackend {
    /// There are none until a pattern is loaded.
    tiles: Option<Tiles>,
    rule: Rule,
    /// The place of the cell that counts as `(0, 0)`. It is `(0, 0)`, unless the pattern is far away.
    origin: (BigInt, BigInt),
}

fn too_wide() -> Error {
    limit(format!("in a long-range rule, cells are less than 2^{COORDINATE_BITS} apart"))
}

fn long_range_of(rule: Rule) -> Result<&'static LongRange> {
    match Family::of(&rule) {
        Family::LongRange(long_range) => Ok(long_range),
        _ => Err(unsupported(format!("{rule} is not a long-range rule"))),
    }
}

fn fail(refusal: Refusal, context: &Context) -> Result<()> {
    match refusal {
        Refusal::Memory(wanted) => Err(context.out_of_memory(wanted)),
        Refusal::Cancelled => context.control.check(),
    }
}

/// `cells`, moved by `(dx, dy)` whatever their board.
fn moved(cells: BitPlanes, dx: BigInt, dy: BigInt) -> BitPlanes {
    Pattern::default().with_tree(cells).shift(dx, dy).tree().clone()
}

impl LongRangeBackend {
    /// The name of this engine. A user cannot choose the engine by it.
    pub const NAME: &str = "long-range";

    /// What is added to coordinates, so that they count from the top left of the board.
    fn corner(&self) -> (i64, i64) {
        let Some(board) = self.rule.board() else { return (0, 0) };
        ((board.width() / 2).into(), (board.height() / 2).into())
    }

    /// A cell's coordinates among the tiles, if it is within their reach.
    fn place(&self, x: &BigInt, y: &BigInt) -> Option<(i64, i64)> {
        let near = |at: BigInt| at.to_i64().filter(|_| at.bits() <= COORDINATE_BITS);
        let (dx, dy) = self.corner();
        Some((near(x - &self.origin.0)? + dx, near(y - &self.origin.1)? + dy))
    }

    /// What is added to coordinates among the tiles, to give those on the plane or the board.
    fn offset(&self) -> (BigInt, BigInt) {
        let (dx, dy) = self.corner();
        (&self.origin.0 - dx, &self.origin.1 - dy)
    }

    fn is_worth_threads(&self) -> bool {
        self.tiles.as_ref().is_some_and(|tiles| tiles.workers_fed() > 1)
    }

    /// Advances by a generation, or to the `end` if nothing changes.
    fn step_once(&mut self, end: &BigUint, threads: usize, context: &mut Context) -> Result<()> {
        context.control.check()?;
        match &mut self.tiles {
            Some(tiles) if !tiles.is_asleep() => {
                if let Err(refusal) =
                    tiles.step(context.is_odd(), threads, context.cap, context.control)
                {
                    return fail(refusal, context);
                }
                *context.generation += 1u8;
            }
            _ => context.generation.clone_from(end),
        }
        context.report(self.memory());
        Ok(())
    }
}

impl Backend for LongRangeBackend {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn accept(&self, pattern: &Pattern) -> Result<()> {
        long_range_of(pattern.rule())?;
        let board = pattern.rule().board();
        if let Some(board) = board
            && !matches!(board.topology(), Topology::Plane | Topology::Torus)
        {
            return Err(unsupported("a long-range rule's board is a plane or an unshifted torus"));
        }
        let Some(bounds) = pattern.bounds() else { return Ok(()) };
        if let Some(board) = board {
            check_on_board(board, &bounds)?;
        }
        if bounds.width().max(bounds.height()).bits() >= COORDINATE_BITS {
            return Err(too_wide());
        }
        Ok(())
    }

    fn load(&mut self, pattern: &Pattern, context: &mut Context) -> Result<()> {
        let rule = pattern.rule();
        if self.rule != rule {
            self.tiles = None;
            self.rule = rule;
        }
        self.origin = match pattern.bounds() {
            Some(Rect { x_min, y_min, .. })
                if x_min.bits().max(y_min.bits()) >= COORDINATE_BITS =>
            {
                // An even shift keeps triangles the right way up.
                (x_min >> 1 << 1, y_min >> 1 << 1)
            }
            _ => Default::default(),
        };
        let cells = moved(pattern.tree().clone(), -&self.origin.0, -&self.origin.1);
        let corner = self.corner();
        let long_range = long_range_of(rule)?;
        let tiles = self.tiles.get_or_insert_with(|| Tiles::new(rule, long_range));
        tiles.clear();
        tiles.load(&cells, corner, context.cap).or_else(|refusal| {
            tiles.clear();
            fail(refusal, context)
        })
    }

    fn step(&mut self, turn: Turn, context: &mut Context) -> Result<()> {
        let end = &*context.generation + turn.generations;
        while *context.generation < end {
            let wants_threads = self.is_worth_threads();
            context.with_workers(wants_threads, |context, threads| {
                self.step_once(&end, threads, context)?;
                while wants_threads && *context.generation < end && self.is_worth_threads() {
                    self.step_once(&end, threads, context)?;
                }
                Ok::<_, Error>(())
            })?;
        }
        Ok(())
    }

    fn set_state(
        &mut self,
        x: &BigInt,
        y: &BigInt,
        state: u8,
        context: &mut Context,
    ) -> Result<()> {
        if let Some(board) = self.rule.board() {
            check_on_board(board, &Rect::new(x.clone(), y.clone(), x.clone(), y.clone()))?;
        }
        let ((x, y), tiles) = self.place(x, y).zip(self.tiles.as_mut()).ok_or_else(too_wide)?;
        tiles.set_state(x, y, state, context.cap).or_else(|refusal| fail(refusal, context))
    }

    fn cells(&self, rect: Option<&Rect>) -> BitPlanes {
        let Some(tiles) = &self.tiles else { return BitPlanes::default() };
        let mut area = [-FAR..FAR, -FAR..FAR];
        if let Some(rect) = rect {
            let (dx, dy) = self.offset();
            let near =
                |at: BigInt| at.clamp((-FAR).into(), FAR.into()).to_i64().unwrap_or_default();
            area[0] = near(&rect.x_min - &dx)..near(&rect.x_max - &dx + 1);
            area[1] = near(&rect.y_min - &dy)..near(&rect.y_max - &dy + 1);
        }
        let (left, top) = self.corner();
        let cells = tiles.grid.export(&area, planes_for(self.rule.states()), (-left, -top));
        let cells = moved(cells, self.origin.0.clone(), self.origin.1.clone());
        match rect {
            Some(rect) => cells.crop(rect),
            None => cells,
        }
    }

    fn is_alive(&self, x: &BigInt, y: &BigInt) -> bool {
        let found = self.tiles.as_ref().zip(self.place(x, y));
        found.is_some_and(|(tiles, (x, y))| tiles.grid.state(x, y) != 0)
    }

    fn population(&self) -> BigUint {
        self.tiles.as_ref().map_or(0, |tiles| tiles.grid.population()).into()
    }

    fn bounds(&self) -> Option<Rect> {
        let [columns, rows] = self.tiles.as_ref()?.grid.bounds()?;
        let (dx, dy) = self.offset();
        Some(Rect::new(
            &dx + columns.start,
            &dy + rows.start,
            dx + columns.end - 1,
            dy + rows.end - 1,
        ))
    }

    fn fingerprint(&self) -> Fingerprint {
        let Some(tiles) = &self.tiles else { return Fingerprint::default() };
        tiles.grid.fingerprint(planes_for(self.rule.states())).shifted(&self.offset())
    }

    fn memory(&self) -> usize {
        self.tiles.as_ref().map_or(0, Tiles::memory)
    }

    fn shortest_cheap_step(&self) -> Option<u64> {
        Some(1)
    }
}
