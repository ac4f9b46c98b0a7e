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

use lifeleap_base::{limit, unsupported};
use lifeleap_engine::{Control, Engine, check_generations, check_on_board};
use lifeleap_pattern::{BigInt, BigUint, Error, ErrorKind, Pattern, Rect, Result, Topology};
use lifeleap_rule::{Family, check_state};
use lifeleap_runtime::memory::Cap;
use lifeleap_runtime::periods::{TakesTurns, Turn};
use lifeleap_runtime::threads;
use lifeleap_tree::{Fingerprint, Tree, planes_for};
use num_traits::{ToPrimitive, Zero};

use grid::Area;
use tiles::{Refusal, Tiles};

/// The bits of a cell's distance from the origin when it is placed. No run gets far past that.
const COORDINATE_BITS: u64 = 61;

/// Further from the origin than any tile.
const FAR: i64 = i64::MAX / 4 * 3;

/// The engine for long-range rules.
#[derive(Default)]
pub struct Ranged {
    /// There are none until a pattern is loaded.
    tiles: Option<Tiles>,
    /// The place of the cell that counts as `(0, 0)`. It is `(0, 0)`, unless the pattern is far away.
    origin: (BigInt, BigInt),
    cap: Cap,
    /// The rule, name and comments, without cells.
    labels: Pattern,
    generation: BigUint,
}

fn too_wide() -> Error {
    limit(format!("in a long-range rule, cells are less than 2^{COORDINATE_BITS} apart"))
}

impl Ranged {
    /// What is added to coordinates, so that they count from the top left of the board.
    fn corner(&self) -> (i64, i64) {
        let board = self.labels.rule().board();
        board.map_or((0, 0), |it| ((it.width() / 2).into(), (it.height() / 2).into()))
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

    /// The cells in `area`, and perhaps a few beside it.
    fn export(&self, area: &Area) -> Pattern {
        let planes = planes_for(self.labels.rule().states());
        let (dx, dy) = self.corner();
        let cells = self.tiles.as_ref().map(|tiles| tiles.grid.export(area, planes, (-dx, -dy)));
        let pattern =
            self.labels.with_generation(self.generation()).with_tree(cells.unwrap_or_default());
        pattern.shift(self.origin.0.clone(), self.origin.1.clone())
    }

    fn error(&self, refusal: Refusal, control: &Control) -> Result<()> {
        match refusal {
            Refusal::Memory(wanted) => Err(self.cap.exceeded(wanted, &self.generation)),
            Refusal::Cancelled => control.check(),
        }
    }

    fn is_worth_threads(&self) -> bool {
        self.tiles.as_ref().is_some_and(Tiles::is_worth_threads)
    }

    /// Advances by a generation, or by all that are `remaining` if nothing changes, and counts them down.
    fn step(&mut self, remaining: &mut BigUint, threads: usize, control: &Control) -> Result<()> {
        control.check()?;
        match self.tiles.as_mut().filter(|tiles| !tiles.is_asleep()) {
            None => self.generation += std::mem::take(remaining),
            Some(tiles) => {
                if let Err(refusal) = tiles.step(self.generation.bit(0), threads, self.cap, control)
                {
                    return self.error(refusal, control);
                }
                self.generation += 1u8;
                *remaining -= 1u8;
            }
        }
        control.report(&self.generation, self.memory());
        Ok(())
    }
}

impl Engine for Ranged {
    fn name(&self) -> &'static str {
        if self.labels.rule().board().is_some() { "bounded" } else { "sparse" }
    }

    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        let (rule, bounds) = (pattern.rule(), pattern.bounds());
        let Family::LongRange(long_range) = Family::of(&rule) else {
            return Err(unsupported(format!("{rule} is not a long-range rule")));
        };
        if let Some(board) = rule.board() {
            if !matches!(board.topology(), Topology::Plane | Topology::Torus) {
                return Err(unsupported(
                    "a long-range rule's board is a plane or an unshifted torus",
                ));
            }
            bounds.iter().try_for_each(|cells| check_on_board(board, cells))?;
        }
        pattern.check_states()?;
        if bounds.as_ref().is_some_and(|it| it.width().max(it.height()).bits() >= COORDINATE_BITS) {
            return Err(too_wide());
        }
        // An even shift keeps triangles the right way up.
        let far = bounds.filter(|it| it.x_min.bits().max(it.y_min.bits()) >= COORDINATE_BITS);
        self.origin = far.map(|it| (it.x_min >> 1 << 1, it.y_min >> 1 << 1)).unwrap_or_default();
        let kept = self.tiles.take().filter(|_| self.labels.rule() == rule);
        let mut tiles = kept.unwrap_or_else(|| Tiles::new(rule, long_range));
        (self.labels, self.generation) = (pattern.with_tree(Tree::default()), pattern.generation());
        tiles.clear();
        let cells = pattern.shift(-&self.origin.0, -&self.origin.1);
        let outcome =
            tiles.load(cells.tree(), self.corner(), self.cap).inspect_err(|_| tiles.clear());
        self.tiles = Some(tiles);
        outcome.or_else(|refusal| self.error(refusal, &Control::new()))
    }

    fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
        check_generations(generations)?;
        let mut remaining = generations.clone();
        while !remaining.is_zero() {
            if self.is_worth_threads() {
                threads::in_pool(|threads| {
                    while !remaining.is_zero() && self.is_worth_threads() {
                        self.step(&mut remaining, threads, control)?;
                    }
                    Ok::<_, Error>(())
                })?;
            } else {
                self.step(&mut remaining, 1, control)?;
            }
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    fn pattern(&self) -> Pattern {
        self.export(&[-FAR..FAR, -FAR..FAR])
    }

    fn cells_in(&self, rect: &Rect) -> Pattern {
        let (dx, dy) = self.offset();
        let near = |at: BigInt| at.clamp((-FAR).into(), FAR.into()).to_i64().unwrap_or_default();
        let columns = near(&rect.x_min - &dx)..near(&rect.x_max - &dx + 1);
        let rows = near(&rect.y_min - &dy)..near(&rect.y_max - &dy + 1);
        self.export(&[columns, rows]).crop(rect)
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
        let planes = planes_for(self.labels.rule().states());
        let of_tiles = |tiles: &Tiles| tiles.grid.fingerprint(planes).shifted(&self.offset());
        self.tiles.as_ref().map(of_tiles).unwrap_or_default()
    }

    fn population(&self) -> BigUint {
        self.tiles.as_ref().map_or(0, |tiles| tiles.grid.population()).into()
    }

    fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
        let found = self.tiles.as_ref().zip(self.place(x, y));
        found.is_some_and(|(tiles, (x, y))| tiles.grid.state(x, y) != 0)
    }

    fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()> {
        self.set_state(x, y, alive.into())
    }

    fn set_state(&mut self, x: &BigInt, y: &BigInt, state: u8) -> Result<()> {
        let rule = self.labels.rule();
        check_state(state.into(), rule.states())?;
        let cell = Rect::new(x.clone(), y.clone(), x.clone(), y.clone());
        rule.board().map_or(Ok(()), |board| check_on_board(board, &cell))?;
        let ((x, y), tiles) = self.place(x, y).zip(self.tiles.as_mut()).ok_or_else(too_wide)?;
        tiles
            .set_state(x, y, state, self.cap)
            .or_else(|refusal| self.error(refusal, &Control::new()))
    }

    fn shortest_cheap_step(&self) -> Option<u64> {
        Some(1)
    }

    fn memory(&self) -> usize {
        self.tiles.as_ref().map_or(0, Tiles::memory)
    }

    fn set_max_memory(&mut self, bytes: usize) {
        self.set_cap(Cap::new(bytes));
    }
}

impl TakesTurns for Ranged {
    fn take_turn(&mut self, turn: Turn, control: &Control) -> Result<()> {
        match self.advance_with(turn.generations, &control.with_time_limit(turn.time)) {
            Err(error) if error.kind() == ErrorKind::TimedOut => control.check(),
            outcome => outcome,
        }
    }

    fn resume(&mut self, pattern: &Pattern) -> Result<()> {
        let earlier = self.pattern();
        self.load(pattern).or_else(|error| self.load(&earlier).and(Err(error)))
    }

    fn scout(&self) -> Box<dyn Engine> {
        Box::new(Self::default())
    }

    fn set_cap(&mut self, cap: Cap) {
        self.cap = cap;
    }
}
