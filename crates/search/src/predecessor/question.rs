//! One question about a pattern's parents, put to the solver.

use std::collections::BTreeMap;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, lbool};
use lifeleap_engine::Control;
use lifeleap_pattern::plain::Cells;
use lifeleap_pattern::{BigInt, Board, Error, ErrorKind, Pattern, Result};
use lifeleap_runtime::periods::Equivalence;

use super::clauses::{Cube, widest_cubes};

/// The most places in a question. Each takes about ten kilobytes of clauses.
const MAX_REGION: usize = 50_000;

/// Bounds with more places than this are not filled in: the region follows the live cells.
const MAX_FILLED: u64 = 10_000;

/// A question about the region with this margin.
#[derive(Clone, Copy)]
pub enum Question {
    /// Is there a parent with no live cell outside the region?
    Parent(u32),
    /// Is there a way to get the region right, whatever becomes of the rest?
    Proof(u32),
}

pub enum Answer {
    /// There is, with these cells.
    Yes(Pattern),
    No,
    /// The budget ran out.
    Open,
}

pub struct Asker<'a> {
    /// The live cells, counted from `position`.
    child: Cells,
    position: (BigInt, BigInt),
    board: Option<Board>,
    /// The region with no margin.
    inner: Cells,
    /// What a neighbourhood must not be for its centre to come out dead, and alive.
    forbidden: [Vec<Cube>; 2],
    control: &'a Control,
}

impl<'a> Asker<'a> {
    /// Prepares to ask for parents of `child` in an `odd` generation or an even one.
    pub fn new(child: &Pattern, odd: bool, control: &'a Control) -> Result<Self> {
        let (rule, position) = (child.rule(), Equivalence::Shape.position(child));
        let child = child.shift(-&position.0, -&position.1);
        let bounds = child.bounds().map(|bounds| (bounds.width(), bounds.height(), bounds));
        let is_vast =
            bounds.as_ref().is_some_and(|(width, height, _)| width.max(height).bits() > 62);
        if is_vast || child.population() > MAX_REGION.into() {
            return Err(Error::new(ErrorKind::Limit, "the pattern is too large for the solver"));
        }
        let child: Cells = child.cells()?.into_iter().collect();
        let small = bounds.filter(|(width, height, _)| width * height <= MAX_FILLED.into());
        let inner = match small.and_then(|(.., bounds)| bounds.to_i64()) {
            Some([left, top, right, bottom]) => {
                (left..=right).flat_map(|x| (top..=bottom).map(move |y| (x, y))).collect()
            }
            None => child.clone(),
        };
        let forbidden =
            [false, true].map(|alive| widest_cubes(|cells| rule.next(cells, odd) != alive));
        Ok(Self { child, position, board: rule.board(), inner, forbidden, control })
    }

    /// The questions up to `margin`, narrowest first, and whether some were too large to ask.
    pub fn questions(&self, margin: u32) -> Result<(Vec<Question>, bool)> {
        let (mut questions, mut region) = (Vec::new(), self.inner.clone());
        for margin in 0..=margin {
            self.control.check()?;
            if region.len() > MAX_REGION {
                return Ok((questions, true));
            }
            questions.extend([Question::Parent(margin), Question::Proof(margin)]);
            let wider = self.widened(&region);
            if wider.len() == region.len() {
                break;
            }
            region = wider;
        }
        Ok((questions, false))
    }

    /// The answer to `question` within `budget` conflicts, and the conflicts that it took.
    pub fn ask(&self, question: Question, budget: u64) -> Result<(Answer, u64)> {
        let (Question::Parent(margin) | Question::Proof(margin)) = question;
        let region = (0..margin).fold(self.inner.clone(), |region, _| self.widened(&region));
        let (free, required) = match question {
            Question::Parent(_) => (&region, &self.widened(&region)),
            Question::Proof(_) => (&self.widened(&region), &region),
        };
        let mut solver =
            Solver::new(Default::default(), Budget { left: budget, control: self.control });
        let alive: BTreeMap<_, _> =
            free.iter().map(|&cell| (cell, Lit::new(solver.new_var_default(), true))).collect();
        let mut clause = Vec::new();
        for &cell in required {
            self.control.check()?;
            let around = self.around(cell).map(|place| alive.get(&place?).copied());
            for cube in &self.forbidden[usize::from(self.child.contains(&cell))] {
                if spell(*cube, &around, &mut clause) {
                    solver.add_clause_reuse(&mut clause);
                }
            }
        }
        let answer = match solver.solve_limited(&[]) {
            outcome if outcome == lbool::TRUE => {
                let live = alive.into_iter().filter(|&(_, it)| solver.value_lit(it) == lbool::TRUE);
                let (x, y) = self.position.clone();
                Answer::Yes(Pattern::from_cells(live.map(|(cell, _)| cell)).shift(x, y))
            }
            outcome if outcome == lbool::FALSE => Answer::No,
            _ => self.control.check().map(|()| Answer::Open)?,
        };
        Ok((answer, solver.num_conflicts()))
    }

    /// The cells that `(x, y)` sees, from the lowest bit of its neighbourhood up.
    fn around(&self, (x, y): (i64, i64)) -> [Option<(i64, i64)>; 9] {
        std::array::from_fn(|bit| {
            let (x, y) = (x + 1 - bit as i64 % 3, y + 1 - bit as i64 / 3);
            self.board.map_or(Some((x, y)), |board| board.resolve(x, y))
        })
    }

    fn widened(&self, region: &Cells) -> Cells {
        region.iter().flat_map(|&cell| self.around(cell)).flatten().collect()
    }
}

/// Makes `clause` forbid `cube`, where a cell without a literal is dead. Returns `false` if that
/// rules the cube out already.
fn spell(cube: Cube, around: &[Option<Lit>; 9], clause: &mut Vec<Lit>) -> bool {
    clause.clear();
    for bit in (0..9).filter(|bit| cube.fixed >> bit & 1 == 1) {
        match (around[bit], cube.alive >> bit & 1 == 1) {
            (Some(alive), true) => clause.push(!alive),
            (Some(alive), false) => clause.push(alive),
            (None, true) => return false,
            (None, false) => {}
        }
    }
    true
}

/// Stops the solver when its conflicts are spent, or its control says so.
struct Budget<'a> {
    left: u64,
    control: &'a Control,
}

impl Callbacks for Budget<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.left = self.left.saturating_sub(1);
        }
    }

    fn stop(&self) -> bool {
        self.left == 0 || self.control.check().is_err()
    }
}
