//! The simulation: [`Command`]s in, [`Report`]s out. It knows no terminal.

mod history;
mod scene;
mod simulation;
mod worker;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lifeleap::{BigUint, EngineKind, Pattern, Rect, Rule};

pub use scene::Stage;
pub use simulation::Simulation;
pub use worker::Worker;

use super::camera::Point;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Run,
    Pause,
    Step,
    GoTo(BigUint),
    SetPace(Pace),
    /// Goes back by one frame or edit.
    Back,
    /// Goes back to just before the last edit.
    Undo,
    Reset,
    Save(PathBuf),
    Edit(Edit),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Clear,
    /// A stroke that `continues` is undone along with its beginning.
    Paint {
        cells: Vec<Point>,
        alive: bool,
        continues: bool,
    },
    Randomize {
        cells: u64,
        seed: u64,
    },
    Load(Pattern),
    /// A rule without a board keeps the present one.
    Rule {
        rule: Rule,
        focus: Point,
    },
    /// If the cells do not all fit, those around `focus` are kept.
    Stage {
        stage: Stage,
        focus: Point,
    },
}

/// How fast a running pattern goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pace {
    /// The least time from one frame to the next.
    pub delay: Duration,
    /// The generations from one frame to the next.
    pub step: BigUint,
    /// Whether the step grows with the length of the run.
    pub exponential: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { delay: Duration::from_millis(50), step: 1u8.into(), exponential: false }
    }
}

impl Pace {
    /// An exponential run takes 2^(this − 1) frames to double its length. More is smoother.
    const GENTLENESS: u64 = 4;

    /// The step once a run is `age` generations long. It grows by powers of two, which suit HashLife.
    pub fn step_at(&self, age: &BigUint) -> BigUint {
        let growth = if self.exponential { age.bits().saturating_sub(Self::GENTLENESS) } else { 0 };
        self.step.clone().max(BigUint::from(1u8) << growth)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Paused,
    Running,
    GoingTo(BigUint),
}

/// A line for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Info(String),
    Saved(String),
    Error(String),
}

/// One state of the pattern, with all that is slow to work out from it.
#[derive(Debug)]
pub struct Snapshot {
    /// The cells that are not in an invisible border.
    pub pattern: Pattern,
    pub population: BigUint,
    /// The number of live cells in the border.
    pub hidden: BigUint,
    pub bounds: Option<Rect>,
    pub stage: Stage,
    /// The generations since the last edit.
    pub age: BigUint,
}

/// How things stand.
#[derive(Debug)]
pub struct Report {
    pub snapshot: Arc<Snapshot>,
    pub activity: Activity,
    pub engine: EngineKind,
    /// Generations a second, once there has been time to measure that.
    pub speed: Option<BigUint>,
    /// The number of commands obeyed so far.
    pub obeyed: u64,
    /// What there is to say since the last report.
    pub notices: Vec<Notice>,
}
