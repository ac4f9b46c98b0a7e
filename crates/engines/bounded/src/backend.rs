//! [`BoardBackend`]: the three forms that a board's cells can take, and the choice among them.

use lifeleap_driver::{Backend, Cap, Context, Driver, Turn};
use lifeleap_engine::{Engine, check_on_board};
use lifeleap_errors::unsupported;
use lifeleap_kernel::Kernel;
use lifeleap_pattern::{BigInt, BigUint, Board, ErrorKind, Pattern, Rect, Result};
use lifeleap_rule::check_short_range;
use lifeleap_sparse::SparseBackend;
use lifeleap_tree::{BitPlanes, Fingerprint};
use num_traits::ToPrimitive;

use crate::packed::{Packed, PackedRect};
use crate::scattered;

/// Generations for which a board stays packed before its rectangle and its filling are looked at again.
const PACKED_RECHECK: u32 = 120;

/// What one generation at the edges costs a scattered board, as the number of cells that a packed
/// board steps in the same time. There is a fixed part, and a part for each leaf.
const SCATTERED_FIXED_COST: u128 = 1 << 20;
const SCATTERED_LEAF_COST: u128 = 1 << 15;

/// Cells that are so many generations from every edge are worth moving to the plane's engine.
const FAR: u32 = 4096;

/// Generations for which a wide board stays on tiles: enough for a glider to get that far.
const TILED_RECHECK: u32 = 5 * FAR;

/// How the cells are stored. `until_recheck` counts the generations until the form is chosen again.
enum Form {
    Tiles {
        tiles: Box<SparseBackend>,
        until_recheck: u32,
    },
    Packed {
        packed: Packed,
        until_recheck: u32,
    },
    /// In a tree, between two hops of the plane's engine.
    Scattered(BitPlanes),
}

/// The engine for finite boards.
pub struct BoardBackend {
    form: Form,
    /// Whether tiles suit the board, its rule and the cap, as far as is known.
    may_tile: bool,
    plane: Driver,
    kernel: Kernel,
}

fn board_of(pattern: &Pattern) -> Result<Board> {
    let message = "the bounded engine runs only finite boards, such as that of B3/S23:T100,100";
    pattern.rule().board().ok_or_else(|| unsupported(message))
}

/// Refuses cells that lie off `board`, or too far along a tube.
fn check_cells(board: Board, cells: &Rect) -> Result<()> {
    check_on_board(board, cells)?;
    PackedRect::new(board, Some(cells.clone()), PACKED_RECHECK).map(drop)
}

/// Whether cells can be [`FAR`] from every edge.
fn is_wide(board: Board) -> bool {
    [board.width(), board.height()].into_iter().all(|side| side == 0 || side > 2 * FAR)
}

/// Whether `packed_rect` is cheaper to run packed than scattered, if its cells fill this many leaves.
fn packing_pays(packed_rect: &PackedRect, leaves: u64, cap: Cap) -> bool {
    let scattered = SCATTERED_FIXED_COST + SCATTERED_LEAF_COST * u128::from(leaves);
    packed_rect.area() <= scattered && cap.allows(packed_rect.bytes())
}

impl Default for BoardBackend {
    fn default() -> Self {
        Self::new(Driver::of(SparseBackend::default()))
    }
}

impl BoardBackend {
    /// An engine that runs cells which are far from every edge on `plane`.
    pub fn new(plane: Driver) -> Self {
        let form = Form::Scattered(BitPlanes::default());
        Self { form, may_tile: true, plane, kernel: Kernel::default() }
    }

    fn scatter(&mut self) {
        self.form = Form::Scattered(self.cells(None));
    }

    fn give_up_tiles(&mut self) {
        self.scatter();
        self.may_tile = false;
    }

    /// Gives the cells the form that suits a run with so many generations `remaining`.
    fn arrange(&mut self, board: Board, remaining: &BigUint, context: &mut Context) -> Result<()> {
        // Cells stay scattered until they touch an edge. Every lap of the board is then run in the
        // same way, so the search for a period sees the same states on each.
        let least_gap = match &mut self.form {
            Form::Tiles { until_recheck: 1.., .. } | Form::Packed { until_recheck: 1.., .. } => {
                return Ok(());
            }
            Form::Tiles { until_recheck, .. } => {
                *until_recheck = TILED_RECHECK;
                FAR
            }
            Form::Packed { .. } => FAR,
            Form::Scattered(_) => 1,
        };
        let is_clear = |bounds: Rect| scattered::gap(board, &bounds) >= least_gap.into();
        if *remaining >= FAR.into() && is_wide(board) && self.bounds().is_none_or(is_clear) {
            self.scatter();
            return Ok(());
        }
        if let Form::Packed { packed, until_recheck } = &mut self.form {
            *until_recheck = PACKED_RECHECK;
            let packed_rect = packed.packed_rect();
            // A word's cells lie in about two leaves. The factor is twice that, so that a board
            // near the threshold does not keep changing its form.
            let most_leaves = 4 * packed.occupied_words();
            if packed_rect.is_open() || !packing_pays(packed_rect, most_leaves, context.cap) {
                self.scatter();
            }
        }
        let Form::Scattered(tree) = &self.form else { return Ok(()) };
        if self.may_tile {
            let mut tiles = Box::<SparseBackend>::default();
            let pattern = context.pattern_of(tree.clone());
            if tiles.load(&pattern, &mut context.beside(self.plane.memory())).is_ok() {
                self.form = Form::Tiles { tiles, until_recheck: TILED_RECHECK };
                return Ok(());
            }
            self.may_tile = false;
        }
        let packed_rect = PackedRect::new(board, tree.bounds(), PACKED_RECHECK)?;
        if context.labels.rule().states() == 2
            && packing_pays(&packed_rect, tree.root().leaves(), context.cap)
            && let Some(packed) = Packed::new(packed_rect, tree, context.cap)
        {
            self.form = Form::Packed { packed, until_recheck: PACKED_RECHECK };
        }
        Ok(())
    }

    /// Advances by some of `generations`, in the form that the cells have.
    fn run(&mut self, board: Board, generations: &BigUint, context: &mut Context) -> Result<()> {
        match &mut self.form {
            Form::Tiles { tiles, until_recheck } => {
                let most = BigUint::from(*until_recheck);
                let generations = if is_wide(board) { generations.min(&most) } else { generations };
                let before = context.generation.clone();
                let turn = Turn { generations, remaining: generations };
                let outcome = tiles.step(turn, &mut context.beside(self.plane.memory()));
                let done = &*context.generation - before;
                *until_recheck = until_recheck.saturating_sub(done.to_u32().unwrap_or(u32::MAX));
                outcome
            }
            Form::Packed { packed, until_recheck } => {
                let generations = generations.to_u32().unwrap_or(u32::MAX).min(*until_recheck);
                context.with_workers(packed.is_worth_threads(), |context, threads| {
                    for _ in 0..generations {
                        context.control.check()?;
                        packed.step(&self.kernel, context.is_odd(), threads);
                        *context.generation += 1u8;
                        *until_recheck -= 1;
                    }
                    Ok(())
                })
            }
            Form::Scattered(tree) => {
                let mut pattern = context.pattern_of(tree.clone());
                self.plane.set_cap(context.cap);
                let outcome = scattered::hop(
                    &mut pattern,
                    board,
                    &mut self.plane,
                    generations,
                    context.control,
                );
                *tree = pattern.tree().clone();
                *context.generation = pattern.generation();
                outcome
            }
        }
    }
}

impl Backend for BoardBackend {
    fn name(&self) -> &'static str {
        "bounded"
    }

    fn accept(&self, pattern: &Pattern) -> Result<()> {
        check_short_range(&pattern.rule(), self.name())?;
        let board = board_of(pattern)?;
        pattern.bounds().map_or(Ok(()), |cells| check_cells(board, &cells))
    }

    fn load(&mut self, pattern: &Pattern, _: &mut Context) -> Result<()> {
        self.form = Form::Scattered(pattern.tree().clone());
        self.kernel.set_rule(pattern.rule());
        self.may_tile = true;
        Ok(())
    }

    fn step(&mut self, turn: Turn, context: &mut Context) -> Result<()> {
        let board = board_of(context.labels)?;
        self.arrange(board, turn.remaining, context)?;
        let end = &*context.generation + turn.remaining;
        let outcome = self.run(board, turn.generations, context);
        debug_assert!(*context.generation <= end, "the run has passed its end");
        context.report(self.memory());
        match outcome {
            Err(error)
                if error.kind() == ErrorKind::OutOfMemory
                    && matches!(self.form, Form::Tiles { .. }) =>
            {
                self.give_up_tiles();
                Ok(())
            }
            // The next form is chosen now, since it decides which steps are cheap.
            Ok(()) if *context.generation < end => {
                self.arrange(board, &(end - &*context.generation), context)
            }
            outcome => outcome,
        }
    }

    fn set_state(
        &mut self,
        x: &BigInt,
        y: &BigInt,
        state: u8,
        context: &mut Context,
    ) -> Result<()> {
        let board = board_of(context.labels)?;
        check_cells(board, &Rect::new(x.clone(), y.clone(), x.clone(), y.clone()))?;
        self.arrange(board, &BigUint::ZERO, context)?;
        let is_set = match (&mut self.form, x.to_i64().zip(y.to_i64())) {
            (Form::Tiles { tiles, .. }, _) => {
                tiles.set_state(x, y, state, &mut context.beside(self.plane.memory())).is_ok()
            }
            (Form::Packed { packed, .. }, Some(at)) if !packed.packed_rect().is_open() => {
                packed.set_cell(at, state == 1);
                true
            }
            _ => false,
        };
        if !is_set {
            self.may_tile = false;
            self.form = Form::Scattered(self.cells(None).with_state(x, y, state));
        }
        Ok(())
    }

    fn cells(&self, rect: Option<&Rect>) -> BitPlanes {
        let all = match &self.form {
            Form::Tiles { tiles, .. } => return tiles.cells(rect),
            Form::Packed { packed, .. } => packed.tree().into(),
            Form::Scattered(tree) => tree.clone(),
        };
        match rect {
            Some(rect) => all.crop(rect),
            None => all,
        }
    }

    fn is_alive(&self, x: &BigInt, y: &BigInt) -> bool {
        match &self.form {
            Form::Tiles { tiles, .. } => tiles.is_alive(x, y),
            Form::Packed { packed, .. } => {
                x.to_i64().zip(y.to_i64()).is_some_and(|at| packed.cell(at))
            }
            Form::Scattered(tree) => tree.cell(x, y),
        }
    }

    fn population(&self) -> BigUint {
        match &self.form {
            Form::Tiles { tiles, .. } => tiles.population(),
            Form::Packed { packed, .. } => packed.population().into(),
            Form::Scattered(tree) => tree.population(),
        }
    }

    fn bounds(&self) -> Option<Rect> {
        match &self.form {
            Form::Tiles { tiles, .. } => tiles.bounds(),
            _ => self.cells(None).bounds(),
        }
    }

    fn fingerprint(&self) -> Fingerprint {
        match &self.form {
            Form::Tiles { tiles, .. } => tiles.fingerprint(),
            _ => self.cells(None).fingerprint(),
        }
    }

    fn memory(&self) -> usize {
        let own = match &self.form {
            Form::Tiles { tiles, .. } => tiles.memory(),
            Form::Packed { packed, .. } => packed.packed_rect().bytes(),
            Form::Scattered(_) => 0,
        };
        own + self.plane.memory()
    }

    fn shrink_to_cap(&mut self, context: &mut Context) {
        self.plane.set_cap(context.cap);
    }

    fn shortest_cheap_step(&self) -> Option<u64> {
        // A hop may cross the whole board.
        Some(if matches!(self.form, Form::Scattered(_)) { Board::MAX_SIDE.into() } else { 8 })
    }
}
