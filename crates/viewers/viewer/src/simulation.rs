//! A scene in motion. It has no thread and no clock: the worker says when to go on.

use std::mem::{replace, take};
use std::path::Path;
use std::sync::Arc;

use lifeleap::{
    BigUint, Control, EngineKind, Error, ErrorKind, Pattern, Result, Universe, UniverseBuilder,
};
use lifeleap_text::words::{brief, counted};

use super::history::History;
use super::scene::Scene;
use super::{Activity, Command, Edit, Notice, Report, Snapshot, Tempo};

/// The most memory that the history takes. More would let large patterns step further back.
const HISTORY_BYTES: usize = 256 << 20;

/// A pattern with its history, which obeys commands.
pub struct Simulation {
    scene: Scene,
    /// The scene's snapshot, once it has been asked for.
    snapshot: Option<Arc<Snapshot>>,
    history: History,
    universe: Universe,
    /// Whether the universe holds the scene. An edit loads it only when it next has to run.
    is_loaded: bool,
    options: UniverseBuilder,
    /// Whether `options` were accepted for a finite board, or for the plane.
    began_on_board: bool,
    tempo: Tempo,
    is_running: bool,
    /// The generation at which the step or jump under way ends.
    target: Option<BigUint>,
    /// Whether the history has the scene from which that step or jump set out.
    is_origin_kept: bool,
    /// Whether it has the scene from before the stroke under way.
    is_stroke_kept: bool,
    obeyed: u64,
    notices: Vec<Notice>,
}

impl Simulation {
    /// The history takes at most a quarter of `max_memory` besides.
    pub fn new(
        pattern: Pattern,
        options: UniverseBuilder,
        max_memory: Option<usize>,
    ) -> Result<Self> {
        let board = pattern.rule().board();
        Ok(Self {
            universe: options.build(&pattern)?,
            scene: Scene::new(pattern, board.into()),
            snapshot: None,
            history: History::new(HISTORY_BYTES.min(max_memory.unwrap_or(usize::MAX) / 4)),
            is_loaded: true,
            options,
            began_on_board: board.is_some(),
            tempo: Tempo::default(),
            is_running: false,
            target: None,
            is_origin_kept: false,
            is_stroke_kept: false,
            obeyed: 0,
            notices: Vec::new(),
        })
    }

    /// The tempo of steps and runs.
    pub fn tempo(&self) -> &Tempo {
        &self.tempo
    }

    /// Whether it takes one step after another.
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Whether a step or a jump is under way.
    pub fn is_midway(&self) -> bool {
        self.target.is_some()
    }

    /// Carries out `command`. A failure becomes a notice in the next report.
    pub fn obey(&mut self, command: Command) {
        self.obeyed += 1;
        self.is_stroke_kept &=
            matches!(command, Command::Edit(Edit::Paint { continues: true, .. }));
        if let Err(error) = self.try_to(command) {
            self.notices.push(Notice::Error(error.to_string()));
        }
    }

    fn try_to(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Run => (self.is_running, self.target) = (true, None),
            Command::Pause => self.pause(),
            Command::Abandon => self.abandon(),
            Command::Step => {
                // Steps that come faster than they are taken add up.
                let end = self.target.take().filter(|_| !self.is_running);
                self.pause();
                match end {
                    Some(end) => self.target = Some(end + self.tempo.step_at(&self.scene.age())),
                    None => self.begin_step(),
                }
            }
            Command::GoTo(generation) => self.go_to(generation)?,
            Command::SetTempo(tempo) => {
                self.tempo = tempo;
                // A step that turned out too long is given up for one at the new tempo.
                self.target.take_if(|_| self.is_running);
            }
            Command::Back => {
                self.return_to(History::back, "There is nothing earlier to go back to")
            }
            Command::Undo => self.return_to(History::undo, "There is no edit to undo"),
            Command::Redo => self.return_to(History::redo, "There is no edit to redo"),
            Command::Reset => self.reset(),
            Command::Save(path) => self.save(&path)?,
            Command::Edit(edit) => self.edit(edit)?,
        }
        Ok(())
    }

    fn pause(&mut self) {
        self.is_running = false;
        self.target = None;
    }

    /// As [`Command::Abandon`].
    pub(crate) fn abandon(&mut self) {
        if self.is_running || self.is_midway() {
            let generation = brief(self.scene.pattern.generation());
            let message =
                format!("The run stopped at generation {generation}, as nobody was watching");
            self.notices.push(Notice::Info(message));
        }
        self.pause();
    }

    /// Puts `scene` in place of the present one, which it returns.
    fn enter(&mut self, scene: Scene) -> Scene {
        self.snapshot = None;
        self.is_loaded = false;
        self.target = None;
        replace(&mut self.scene, scene)
    }

    fn return_to(&mut self, other: fn(&mut History, &Scene) -> Option<Scene>, otherwise: &str) {
        self.pause();
        match other(&mut self.history, &self.scene) {
            Some(scene) => drop(self.enter(scene)),
            None => self.notices.push(Notice::Info(otherwise.to_owned())),
        }
    }

    fn reset(&mut self) {
        self.pause();
        if self.scene.age() != BigUint::ZERO {
            let left =
                self.enter(Scene { pattern: self.scene.start.clone(), ..self.scene.clone() });
            self.history.push(left, true);
        }
    }

    fn go_to(&mut self, generation: BigUint) -> Result<()> {
        self.pause();
        let first = self.scene.start.generation();
        if generation < first {
            let message = format!(
                "this run began at generation {}; undo the edit that began it, if there was one",
                brief(first)
            );
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        self.is_origin_kept = generation < self.scene.pattern.generation();
        if self.is_origin_kept {
            self.reset();
        }
        self.target = Some(generation);
        Ok(())
    }

    fn edit(&mut self, edit: Edit) -> Result<()> {
        // Whoever points at cells wants them to stay where they are.
        if !matches!(
            edit,
            Edit::Load(_) | Edit::Randomize { .. } | Edit::Rule { .. } | Edit::Stage { .. }
        ) {
            self.pause();
        }
        let is_opened = matches!(edit, Edit::Open(_));
        let is_work = !is_opened && !matches!(edit, Edit::Clear | Edit::Load(_));
        let is_stroke = matches!(edit, Edit::Paint { .. });
        let (scene, lost) = self.scene.edited(edit)?;
        // An edit that changes nothing leaves the run its start.
        if is_opened || !scene.is_like(&self.scene) {
            let last_edit = (is_work && !scene.pattern.is_empty()).then_some(self.obeyed);
            let left = self.enter(Scene { last_edit, ..scene });
            if !replace(&mut self.is_stroke_kept, is_stroke) {
                self.history.push(left, true);
            }
        }
        if lost != BigUint::ZERO {
            let message = format!("The board has no room for {}", counted(lost, "cell"));
            self.notices.push(Notice::Info(message + "; this edit can be undone"));
        }
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        let mut message = format!("Saved {}", path.display());
        for warning in self.scene.pattern.save(path)? {
            message += &format!("; {warning}");
        }
        self.notices.push(Notice::Saved(message));
        Ok(())
    }

    /// Sets out on one step at the present tempo.
    pub fn begin_step(&mut self) {
        self.target = Some(self.scene.pattern.generation() + self.tempo.step_at(&self.scene.age()));
        self.is_origin_kept = false;
    }

    /// Goes on with the step or jump until it ends or `control` stops it, and returns how far it
    /// went. The scene lags behind until [`catch_up`](Self::catch_up).
    pub fn advance(&mut self, control: &Control) -> BigUint {
        let Some(target) = self.target.clone() else { return BigUint::ZERO };
        let from = self.scene.pattern.generation();
        let outcome =
            self.load().and_then(|()| self.universe.advance_with(target - &from, control));
        match outcome {
            Ok(()) => self.target = None,
            Err(error) if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::TimedOut) => {}
            Err(error) => {
                self.pause();
                self.notices.push(Notice::Error(error.to_string()));
            }
        }
        if self.is_loaded { self.universe.generation() - from } else { BigUint::ZERO }
    }

    /// Brings the scene to where the universe is. For a large pattern this is slow.
    pub fn catch_up(&mut self) {
        if self.is_loaded && self.universe.generation() != self.scene.pattern.generation() {
            if !replace(&mut self.is_origin_kept, true) {
                self.history.push(self.scene.clone(), false);
            }
            self.scene.pattern = self.universe.pattern();
            self.snapshot = None;
        }
    }

    /// The engine that was asked for runs the kind of board that it began on, and `auto` the other.
    fn load(&mut self) -> Result<()> {
        if self.is_loaded {
            return Ok(());
        }
        let pattern = &self.scene.pattern;
        match pattern.rule().board().is_some() {
            same if same == self.universe.rule().board().is_some() => {
                self.universe.load(pattern)?
            }
            same if same == self.began_on_board => self.universe = self.options.build(pattern)?,
            _ => self.universe = self.options.engine(EngineKind::Auto).build(pattern)?,
        }
        self.is_loaded = true;
        Ok(())
    }

    /// How things stand, with the notices since the last report.
    pub fn report(&mut self) -> Report {
        // The engine's name changes with the kind of board, and must not wait for the next step.
        if self.scene.stage.board.is_some() != self.universe.rule().board().is_some()
            && let Err(error) = self.load()
        {
            self.notices.push(Notice::Error(error.to_string()));
        }
        let activity = match &self.target {
            _ if self.is_running => Activity::Running,
            Some(target) => Activity::GoingTo(target.clone()),
            None => Activity::Paused,
        };
        Report {
            snapshot: self.snapshot.get_or_insert_with(|| self.scene.snapshot().into()).clone(),
            activity,
            engine: self.universe.engine(),
            speed: None,
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            obeyed: self.obeyed,
            notices: take(&mut self.notices),
        }
    }
}
