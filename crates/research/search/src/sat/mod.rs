//! [`Formula`]: cells as the variables of a SAT solver, and a rule between their generations.

mod clauses;

pub use batsat::Lit;
use batsat::{Callbacks, ClauseKind, Solver, SolverInterface, lbool};
use lifeleap_engine::Control;
use lifeleap_pattern::orbit::Cell;
use lifeleap_pattern::{Result, Rule};

use clauses::{Cube, widest_cubes};

/// The most places in a formula, over all its generations. Each takes about ten kilobytes of clauses.
pub const MAX_PLACES: usize = 50_000;

/// A place at some time: the literal that says that it lives, or `None` if it is dead.
pub type Place = Option<Lit>;

/// The cells that `(x, y)` sees, from the lowest bit of its neighbourhood up.
pub fn around((x, y): Cell) -> [Cell; 9] {
    std::array::from_fn(|bit| (x + 1 - bit as i64 % 3, y + 1 - bit as i64 / 3))
}

/// What a neighbourhood must not be for its centre to come out dead, and alive.
pub struct Forbidden([Vec<Cube>; 2]);

impl Forbidden {
    /// For a step from an `odd` generation or an even one.
    pub fn new(rule: Rule, odd: bool) -> Self {
        Self([false, true].map(|alive| widest_cubes(|cells| rule.next(cells, odd) != alive)))
    }
}

pub enum Answer<T> {
    Yes(T),
    No,
    /// The budget ran out.
    Open,
}

pub struct Formula<'a> {
    solver: Solver<Budget<'a>>,
    clause: Vec<Lit>,
    control: &'a Control,
}

impl<'a> Formula<'a> {
    /// An empty formula, whose solver may have this many `conflicts`.
    pub fn new(conflicts: u64, control: &'a Control) -> Self {
        let solver = Solver::new(Default::default(), Budget { left: conflicts, control });
        Self { solver, clause: Vec::new(), control }
    }

    pub fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn require_any(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Requires that the centre of the places `around` comes out `alive` or dead, `unless` a literal holds.
    pub fn require_step(
        &mut self,
        forbidden: &Forbidden,
        around: &[Place; 9],
        alive: bool,
        unless: Option<Lit>,
    ) {
        for cube in &forbidden.0[usize::from(alive)] {
            let bits = || (0..9).filter(|bit| cube.fixed >> bit & 1 == 1);
            let lives = |bit: usize| cube.alive >> bit & 1 == 1;
            // A dead place may rule the cube out already.
            if !bits().any(|bit| around[bit].is_none() && lives(bit)) {
                self.require_any(
                    bits().filter_map(|bit| Some(around[bit]? ^ lives(bit))).chain(unless),
                );
            }
        }
    }

    /// Those of `cells` that live in some solution.
    pub fn solve(
        &mut self,
        cells: impl IntoIterator<Item = (Cell, Lit)>,
    ) -> Result<Answer<Vec<Cell>>> {
        Ok(match self.solver.solve_limited(&[]) {
            outcome if outcome == lbool::TRUE => {
                let live =
                    cells.into_iter().filter(|&(_, it)| self.solver.value_lit(it) == lbool::TRUE);
                Answer::Yes(live.map(|(cell, _)| cell).collect())
            }
            outcome if outcome == lbool::FALSE => Answer::No,
            _ => self.control.check().map(|()| Answer::Open)?,
        })
    }

    /// The conflicts that the solver has had.
    pub fn conflicts(&self) -> u64 {
        self.solver.num_conflicts()
    }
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
