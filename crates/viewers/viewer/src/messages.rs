//! What a viewer and its simulation say to each other: [`Command`]s in, [`Report`]s out.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lifeleap::{BigUint, EngineKind, Orientation, Pattern, Rect, Rule};
use lifeleap_text::parse::{self, Parsed};

use crate::camera::Point;
use crate::stage::Stage;

/// What the simulation is to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Runs at the present tempo.
    Run,
    /// Stops at the generation reached.
    Pause,
    /// The same, since nobody is watching any more. If that stops anything, a notice says so.
    Abandon,
    /// Takes one step at the present tempo.
    Step,
    /// Goes to this generation, from the start if it is past.
    GoTo(BigUint),
    /// Changes the tempo.
    SetTempo(Tempo),
    /// Goes back by one frame or edit.
    Back,
    /// Goes back to just before the last edit.
    Undo,
    /// Returns to where the last undo set out from.
    Redo,
    /// Goes back to the pattern as it was loaded or last edited.
    Reset,
    /// Writes the pattern to this file.
    Save(PathBuf),
    /// Changes the cells, the rule or the board.
    Edit(Edit),
}

/// A change that begins a new run, and can be undone.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Kills every cell.
    Clear,
    /// A stroke that `continues` is undone along with its beginning.
    Paint {
        /// The cells under the stroke.
        cells: Vec<Point>,
        /// The state that they are put in.
        state: u8,
        /// Whether it goes on from the last stroke.
        continues: bool,
    },
    /// Replaces the cells by a soup.
    Randomize {
        /// Its population.
        cells: u64,
        /// Which soup it is.
        seed: u64,
    },
    /// Replaces the cells by those of this pattern, centred.
    Load(Pattern),
    /// Replaces everything by this pattern, with its own rule, board, position and generation.
    Open(Pattern),
    /// Adds the cells of this pattern, where they are.
    Stamp(Pattern),
    /// Kills the cells in this rectangle.
    Erase(Rect),
    /// Lifts the cells in a rectangle, turns them, and adds them elsewhere.
    Move {
        /// The rectangle.
        from: Rect,
        /// How it is turned or flipped.
        orientation: Orientation,
        /// Its top-left cell after that.
        to: Point,
    },
    /// A rule without a board keeps the present one.
    Rule {
        /// The new rule.
        rule: Rule,
        /// The cell to keep in the middle if a new board is too small.
        focus: Point,
    },
    /// If the cells do not all fit, those around `focus` are kept.
    Stage {
        /// The new stage.
        stage: Stage,
        /// The cell to keep in the middle.
        focus: Point,
    },
}

/// How fast a running pattern goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tempo {
    /// The least time from one frame to the next.
    pub delay: Duration,
    /// The generations from one frame to the next.
    pub step: BigUint,
    /// Whether the step grows with the length of the run.
    pub exponential: bool,
}

impl Default for Tempo {
    fn default() -> Self {
        Self { delay: Duration::from_millis(50), step: 1u8.into(), exponential: false }
    }
}

impl Tempo {
    /// An exponential run takes 2^(this − 1) frames to double its length. More is smoother.
    const GENTLENESS: u64 = 4;

    /// The longest delay, in milliseconds.
    const MAX_DELAY: u32 = 60_000;

    /// A delay as it is typed, in milliseconds.
    pub fn parse_delay(text: &str) -> Parsed<Duration> {
        Ok(Duration::from_millis(parse::at_most(text, Self::MAX_DELAY)?.into()))
    }

    /// The step once a run is `age` generations long. It grows by powers of two, which suit HashLife.
    pub fn step_at(&self, age: &BigUint) -> BigUint {
        let growth = if self.exponential { age.bits().saturating_sub(Self::GENTLENESS) } else { 0 };
        self.step.clone().max(BigUint::from(1u8) << growth)
    }
}

/// What the simulation is doing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// Nothing.
    #[default]
    Paused,
    /// Taking one step after another.
    Running,
    /// Taking a step or a jump that ends at this generation.
    GoingTo(BigUint),
}

/// A line for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Something to know.
    Info(String),
    /// The pattern has been saved.
    Saved(String),
    /// A command has failed.
    Error(String),
}

/// One state of the pattern, with all that is slow to work out from it.
#[derive(Debug)]
pub struct Snapshot {
    /// The cells that are not in an invisible border.
    pub pattern: Pattern,
    /// The cells with those in the border, as they are saved.
    pub whole: Pattern,
    /// The number of live cells in `pattern`.
    pub population: BigUint,
    /// The number of live cells in the border.
    pub hidden: BigUint,
    /// The bounds of `pattern`.
    pub bounds: Option<Rect>,
    /// Where it lives.
    pub stage: Stage,
    /// The generations since the last edit.
    pub age: BigUint,
    /// A number that tells the last edit from all others, unless it left nothing to lose.
    pub last_edit: Option<u64>,
}

impl Snapshot {
    /// The state that drawing in `state` gives a cell: that one, or 0 if it has it already.
    pub fn flipped(&self, [x, y]: &Point, state: u8) -> u8 {
        if self.pattern.state(x.clone(), y.clone()) == state { 0 } else { state }
    }
}

/// How things stand.
#[derive(Debug)]
pub struct Report {
    /// The latest state.
    pub snapshot: Arc<Snapshot>,
    /// What the simulation is doing.
    pub activity: Activity,
    /// The engine that has the pattern.
    pub engine: EngineKind,
    /// Generations a second, once there has been time to measure that.
    pub speed: Option<BigUint>,
    /// Whether there is an edit to undo.
    pub can_undo: bool,
    /// Whether there is one to redo.
    pub can_redo: bool,
    /// The number of commands obeyed so far.
    pub obeyed: u64,
    /// What there is to say since the last report.
    pub notices: Vec<Notice>,
}
