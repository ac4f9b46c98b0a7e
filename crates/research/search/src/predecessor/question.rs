//! One question about a pattern's parents, put to the solver.

use std::collections::BTreeMap;

use lifeleap_analysis::Walls;
use lifeleap_driver::periods::Equivalence;
use lifeleap_engine::Control;
use lifeleap_pattern::plain::Cells;
use lifeleap_pattern::{BigInt, Board, Error, ErrorKind, Pattern, Result, Rule};

use crate::sat::{self, Answer, Forbidden, Formula, MAX_PLACES};

/// Bounds with more places than this are not filled in: the region follows the live cells.
const MAX_FILLED: u64 = 10_000;

/// The bit of a neighbourhood that is the cell itself.
const CENTRE: u16 = 16;

/// A question about the region with this margin.
#[derive(Clone, Copy)]
pub enum Question {
    /// Is there a parent with no live cell outside the region?
    Parent(u32),
    /// Is there a way to get the region right, whatever becomes of the rest?
    Proof(u32),
}

pub struct Asker<'a> {
    /// The live cells, counted from `position`.
    child: Cells,
    position: (BigInt, BigInt),
    board: Option<Board>,
    /// The region with no margin.
    inner: Cells,
    forbidden: Forbidden,
    walls: Option<WallCells>,
    control: &'a Control,
}

/// The walls of History and Super, counted from the same position as the child.
struct WallCells {
    cells: Pattern,
    beside: u16,
    /// For a cell beside a wall, which may be born but never survives.
    forbidden: Forbidden,
}

impl<'a> Asker<'a> {
    /// Prepares to ask for parents of `child` in an `odd` generation or an even one.
    pub fn new(
        child: &Pattern,
        walls: Option<&Walls>,
        odd: bool,
        control: &'a Control,
    ) -> Result<Self> {
        let rule = child.rule();
        let position = Equivalence::Shape.position(child);
        let child = child.shift(-&position.0, -&position.1);
        let bounds = child.bounds().map(|bounds| (bounds.width(), bounds.height(), bounds));
        let is_vast =
            bounds.as_ref().is_some_and(|(width, height, _)| width.max(height).bits() > 62);
        if is_vast || child.population() > MAX_PLACES.into() {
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
        let forbidden = Forbidden::new(rule, odd);
        let walls = walls.map(|walls| WallCells {
            cells: walls.cells().shift(-&position.0, -&position.1),
            beside: walls.beside(),
            forbidden: Forbidden::new(
                Rule::from_fn(|it| it & CENTRE == 0 && rule.next(it, odd)),
                odd,
            ),
        });
        Ok(Self { child, position, board: rule.board(), inner, forbidden, walls, control })
    }

    /// The questions up to `margin`, narrowest first, and whether some were too large to ask.
    pub fn questions(&self, margin: u32) -> Result<(Vec<Question>, bool)> {
        let mut questions = Vec::new();
        let mut region = self.inner.clone();
        for margin in 0..=margin {
            self.control.check()?;
            if region.len() > MAX_PLACES {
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
    pub fn ask(&self, question: Question, budget: u64) -> Result<(Answer<Pattern>, u64)> {
        let (Question::Parent(margin) | Question::Proof(margin)) = question;
        let region = (0..margin).fold(self.inner.clone(), |region, _| self.widened(&region));
        let (free, required) = match question {
            Question::Parent(_) => (&region, &self.widened(&region)),
            Question::Proof(_) => (&self.widened(&region), &region),
        };
        let mut formula = Formula::new(budget, self.control);
        let free = free.iter().filter(|&&cell| !self.is_wall(cell));
        let alive: BTreeMap<_, _> = free.map(|&cell| (cell, formula.variable())).collect();
        for &cell in required.iter().filter(|&&cell| !self.is_wall(cell)) {
            self.control.check()?;
            let around = self.around(cell).map(|place| alive.get(&place?).copied());
            formula.require_step(
                self.forbidden_at(cell),
                &around,
                self.child.contains(&cell),
                None,
            );
        }
        let (x, y) = self.position.clone();
        let answer = match formula.solve(alive)? {
            Answer::Yes(cells) => Answer::Yes(Pattern::from_cells(cells).shift(x, y)),
            Answer::No => Answer::No,
            Answer::Open => Answer::Open,
        };
        Ok((answer, formula.conflicts()))
    }

    fn is_wall(&self, (x, y): (i64, i64)) -> bool {
        self.walls.as_ref().is_some_and(|walls| walls.cells.cell(x, y))
    }

    fn forbidden_at(&self, cell: (i64, i64)) -> &Forbidden {
        let Some(walls) = &self.walls else { return &self.forbidden };
        let mut around = self.around(cell).into_iter().enumerate();
        let is_beside_wall = around.any(|(bit, place)| {
            walls.beside >> bit & 1 == 1 && place.is_some_and(|it| self.is_wall(it))
        });
        if is_beside_wall { &walls.forbidden } else { &self.forbidden }
    }

    /// The cells that `cell` sees, on the board if there is one.
    fn around(&self, cell: (i64, i64)) -> [Option<(i64, i64)>; 9] {
        sat::around(cell).map(|(x, y)| self.board.map_or(Some((x, y)), |board| board.resolve(x, y)))
    }

    fn widened(&self, region: &Cells) -> Cells {
        region.iter().flat_map(|&cell| self.around(cell)).flatten().collect()
    }
}
