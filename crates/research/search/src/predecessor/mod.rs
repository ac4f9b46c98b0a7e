//! Parents, and Gardens of Eden.
//!
//! Two kinds of question go to a SAT solver, for a region that is widened cell by cell:
//!
//! - Is there a parent that is dead outside the region? If so, that is the answer.
//! - Can any cells at all make the region right, whatever happens outside? If not, the pattern has
//!   no parent of any size, and is a Garden of Eden.
//!
//! The other answer to either proves nothing. Any one question may be very hard, so they take
//! turns, with a budget that grows.

mod question;

use std::fmt;
use std::mem::discriminant;

use lifeleap_analysis::{Bound, Walls, bound_of};
use lifeleap_engine::Control;
use lifeleap_pattern::{BigUint, Error, ErrorKind, Pattern, Result};
use lifeleap_rule::check_life_like;
use lifeleap_universe::{Universe, advance};

use crate::sat::Answer;
use question::{Asker, Question};

/// The conflicts that each question is allowed in its first turn, and the factor for each later one.
const FIRST_BUDGET: u64 = 2_000;
const BUDGET_GROWTH: u64 = 4;

/// A pattern whose next generation is exactly `pattern`, or a proof that there is none.
/// [`ParentSearch`] has the options.
///
/// ```
/// use lifeleap::{Predecessor, advance, catalog, predecessor};
///
/// let glider = catalog::get("glider")?;
/// let found = predecessor(&glider)?;
/// assert_eq!(advance(found.parent().unwrap(), 1)?, glider);
/// assert_eq!(predecessor(&catalog::get("garden-of-eden")?)?, Predecessor::GardenOfEden);
/// # Ok::<(), lifeleap::Error>(())
/// ```
///
/// # Errors
/// If cells lie off the pattern's board.
pub fn predecessor(pattern: &Pattern) -> Result<Predecessor> {
    ParentSearch::new().run(pattern)
}

/// What [`predecessor`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Predecessor {
    /// A parent, which has been stepped to check it. It is counted one generation earlier, or else
    /// as generation 0, or as 1 where the background blinks.
    Found(Pattern),
    /// It is proved that no pattern of any size leads to this one.
    GardenOfEden,
    /// There is neither a parent nor a proof within this bound.
    Unknown(Bound),
}

impl Predecessor {
    /// The result, as the command line spells it: `found`, `garden-of-eden` or `unknown`.
    pub fn result(&self) -> &'static str {
        match self {
            Self::Found(_) => "found",
            Self::GardenOfEden => "garden-of-eden",
            Self::Unknown(_) => "unknown",
        }
    }

    /// The parent, if one was found.
    pub fn parent(&self) -> Option<&Pattern> {
        if let Self::Found(parent) = self { Some(parent) } else { None }
    }

    /// Why the answer is unknown.
    pub fn bound(&self) -> Option<Bound> {
        if let Self::Unknown(bound) = self { Some(*bound) } else { None }
    }
}

impl fmt::Display for Predecessor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Found(parent) => {
                write!(f, "found a parent of population {}", parent.population())
            }
            Self::GardenOfEden => write!(f, "a Garden of Eden: it is proved to have no parent"),
            Self::Unknown(bound) => {
                write!(f, "unknown: no parent and no proof within the bound on {bound}")
            }
        }
    }
}

/// Options for [`predecessor`].
///
/// ```
/// use lifeleap::{Bound, ParentSearch, Predecessor};
///
/// let lone_cell = "o!".parse()?;
/// assert_eq!(ParentSearch::new().margin(0).run(&lone_cell)?, Predecessor::Unknown(Bound::Margin));
/// assert!(ParentSearch::new().margin(1).run(&lone_cell)?.parent().is_some());
/// # Ok::<(), lifeleap::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ParentSearch {
    margin: u32,
    max_conflicts: u64,
    keeps_states: bool,
    control: Control,
}

impl ParentSearch {
    /// The margin, unless another is chosen.
    pub const DEFAULT_MARGIN: u32 = 4;

    /// The bound on the solver's conflicts, unless another is chosen. It is minutes of work.
    pub const DEFAULT_MAX_CONFLICTS: u64 = 10_000_000;

    /// The default options.
    pub fn new() -> Self {
        let margin = Self::DEFAULT_MARGIN;
        let max_conflicts = Self::DEFAULT_MAX_CONFLICTS;
        Self { margin, max_conflicts, keeps_states: false, control: Control::new() }
    }

    /// Looks up to this many cells beyond the pattern's bounds. Where those hold over 10,000
    /// places, it looks this far from each live cell.
    pub fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Gives up after this many conflicts of the solver. Unlike a time limit, this gives the same
    /// answer on every machine.
    pub fn max_conflicts(self, max_conflicts: u64) -> Self {
        Self { max_conflicts, ..self }
    }

    /// Whether the marks of History and Super count as any other states do, so that such a pattern is
    /// refused. By default the parent is that of the live cells, and has the same walls.
    pub fn keep_states(self, keeps_states: bool) -> Self {
        Self { keeps_states, ..self }
    }

    /// Lets `control` cancel the search. If its time limit passes, the answer is unknown.
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// A pattern whose next generation is exactly `pattern`, or a proof that there is none.
    ///
    /// # Errors
    /// If the rule has more states or a longer range than Life, cells lie off the pattern's board, or
    /// the search is cancelled.
    pub fn run(&self, pattern: &Pattern) -> Result<Predecessor> {
        let live = if self.keeps_states { pattern.clone() } else { pattern.without_marks() };
        check_life_like(&live.rule(), "a search for a predecessor")?;
        Universe::new(pattern)?;
        self.search(&live, Walls::of(pattern).as_ref())
            .or_else(|error| bound_of(error).map(Predecessor::Unknown))
    }

    fn search(&self, pattern: &Pattern, walls: Option<&Walls>) -> Result<Predecessor> {
        let generation = match pattern.generation() {
            first if first == BigUint::ZERO => u8::from(pattern.rule().blinks()).into(),
            later => later - 1u8,
        };
        let asker = Asker::new(pattern, walls, generation.bit(0), &self.control)?;
        let (mut open, is_cut_short) = asker.questions(self.margin)?;
        let mut budget = FIRST_BUDGET;
        let mut left = self.max_conflicts;
        while !open.is_empty() {
            for question in std::mem::take(&mut open) {
                // Narrow questions are the likelier to end, so each wider one gets half as much.
                let narrower =
                    open.iter().filter(|&it| discriminant(it) == discriminant(&question));
                let share = (budget >> narrower.count().min(4)).min(left);
                let (answer, conflicts) = asker.ask(question, share)?;
                left = left.saturating_sub(conflicts);
                match (question, answer) {
                    (Question::Parent(_), Answer::Yes(cells)) => {
                        let parent = cells.with_rule(pattern.rule()).with_generation(generation);
                        let parent = walls.map(|it| it.around(&parent)).unwrap_or(parent);
                        return checked(parent, pattern);
                    }
                    (Question::Proof(_), Answer::No) => return Ok(Predecessor::GardenOfEden),
                    (_, Answer::Open) if left == 0 => {
                        return Ok(Predecessor::Unknown(Bound::Conflicts));
                    }
                    (_, Answer::Open) => open.push(question),
                    _ => {}
                }
            }
            budget = budget.saturating_mul(BUDGET_GROWTH);
        }
        Ok(Predecessor::Unknown(if is_cut_short { Bound::Size } else { Bound::Margin }))
    }
}

impl Default for ParentSearch {
    fn default() -> Self {
        Self::new()
    }
}

/// Steps `parent` with an engine, which shares nothing with the solver's clauses but the rule.
fn checked(parent: Pattern, child: &Pattern) -> Result<Predecessor> {
    if advance(&parent, 1)?.without_marks() != *child {
        let message = "the solver's parent does not lead to the pattern: this is a bug in lifeleap";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    Ok(Predecessor::Found(parent))
}
