//! [`Session`]: a request in, a reply out. It knows neither sockets nor notebooks.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use lifeleap::{Board, Control, Format, Identity, Pattern, Reader, Result, Topology, catalog};
use lifeleap_errors::invalid;
use lifeleap_text::parse;
use lifeleap_viewer::{Command, Edit, Snapshot, Stage, Tempo, words};

use crate::describe::SessionState;
use crate::download::{File, Order};
use crate::job::Job;
use crate::messages::{Download, Held, Opened, Refusal, Reply, RuleChanged, Selected, Status};
use crate::model::Model;
use crate::request::{Area, Cell, Request, Shape, Source, Turn, typed};
use crate::{Settings, blocks, describe, download};

/// The time between frames at first. A page can show more of them than a terminal.
const DELAY: Duration = Duration::from_millis(20);

/// How long a pattern is looked into. `lifeleap identify` is there for longer searches.
const IDENTIFY_TIME: Duration = Duration::from_secs(30);

/// A pattern that a page watches and edits. It outlives the page, so a reload loses nothing.
pub struct Session {
    model: Model,
    settings: Settings,
    tempo: Tempo,
    /// The state that the stroke under way paints.
    stroke: u8,
    /// What is about to be placed, with its top-left at (0, 0).
    held: Pattern,
    /// How often the cells have been changed other than by running.
    changes: u64,
    question: Option<Job<Identity>>,
    /// The file that is being made, and the last edit, if the file has all its cells.
    download: Option<Job<(File, Option<u64>)>>,
    /// The last edit as of the latest save.
    saved: Option<u64>,
}

impl Session {
    /// Begins paused. This is the last time that a file is read.
    pub fn new(pattern: Pattern, mut settings: Settings) -> Result<Self> {
        settings.reader = settings.reader.preload_rules();
        let mut model = Model::new(pattern, &settings)?;
        let tempo = Tempo { delay: DELAY, ..Tempo::default() };
        model.send(Command::SetTempo(tempo.clone()));
        Ok(Self {
            model,
            settings,
            tempo,
            stroke: 0,
            held: Pattern::default(),
            changes: 0,
            question: None,
            download: None,
            saved: None,
        })
    }

    /// The pattern as it now is.
    pub fn pattern(&mut self) -> Result<Pattern> {
        self.model.catch_up()?;
        Ok(self.snapshot().whole.clone())
    }

    /// Shows another pattern. The page can undo that.
    pub fn open(&mut self, pattern: Pattern) -> Result<()> {
        self.edit(Edit::Open(pattern))
    }

    /// Stops all work, since the page has gone. Returns whether there was any.
    pub fn leave(&mut self) -> bool {
        let was_busy = self.model.refresh().is_ok() && self.model.is_busy();
        self.question = None;
        self.download = None;
        self.model.send(Command::Abandon);
        was_busy
    }

    /// Whether there are edits that no saved file holds.
    pub fn is_unsaved(&self) -> bool {
        self.snapshot().last_edit.is_some_and(|last_edit| Some(last_edit) != self.saved)
    }

    /// The most bytes in a message from the page.
    pub fn max_message(&self) -> usize {
        self.settings.max_message
    }

    /// The reply to a `message` from the page. If it has an `error`, nothing has been changed.
    pub fn answer(&mut self, message: &[u8]) -> Vec<u8> {
        let reply = Request::read(message, self.max_message())
            .and_then(|(request, bytes)| self.reply(request, bytes))
            .unwrap_or_else(|error| Reply::new(&Refusal { error: error.to_string() }));
        reply.encode()
    }

    fn snapshot(&self) -> &Snapshot {
        &self.model.report.snapshot
    }

    fn reply(&mut self, request: Request, bytes: &[u8]) -> Result<Reply> {
        match request {
            Request::Hello => return Ok(Reply::new(&describe::hello(self.max_message()))),
            Request::Status => return Ok(Reply::new(&self.status()?)),
            Request::About => return Ok(Reply::new(&describe::about(self.snapshot()))),
            Request::Gallery { dark } => {
                return Ok(Reply::new(&describe::gallery(describe::theme(dark))?));
            }
            Request::Look { held, corner, level, columns, rows } => {
                let pattern = if held { &self.held } else { &self.snapshot().pattern };
                let blocks = blocks::look(pattern, &corner.0, level, [columns, rows])?;
                return Ok(Reply::done().with_bytes(blocks));
            }

            Request::Run => self.model.send(Command::Run),
            Request::Pause => self.model.send(Command::Pause),
            Request::Leave => _ = self.leave(),
            Request::Step => self.model.send(Command::Step),
            Request::Back => self.change(Command::Back)?,
            Request::Reset => self.model.send(Command::Reset),
            Request::GoTo { generation } => {
                self.model
                    .obey(Command::GoTo(typed("Generation", parse::generation(&generation))?))?;
            }
            Request::Tempo { step, delay, exponential } => {
                let step = typed("Step", parse::step(&step))?;
                let delay = typed("Delay", Tempo::parse_delay(&delay))?;
                self.tempo = Tempo { delay, step, exponential };
                self.model.send(Command::SetTempo(self.tempo.clone()));
            }

            Request::Undo => self.change(Command::Undo)?,
            Request::Redo => self.change(Command::Redo)?,
            Request::Clear => self.edit(Edit::Clear)?,
            Request::Paint { cells, state, begins } => self.paint(cells, state, begins)?,
            Request::Erase { area } => self.edit(Edit::Erase(area.0))?,
            Request::Move { area: Area(from), orientation: Turn(orientation), to: Cell(to) } => {
                self.edit(Edit::Move { from, orientation, to })?;
            }
            Request::Random { cells } => {
                let cells = typed("Live cells", parse::word(&cells))?;
                self.edit(Edit::Randomize { cells, seed: RandomState::new().hash_one(()) })?;
            }
            Request::Rule { focus: Cell(focus) } => {
                let text = lifeleap_text::read_text(bytes, self.max_message() as u64)?;
                self.edit(Edit::Rule { rule: self.reader().parse_rule(&text)?, focus })?;
                let board = describe::board(self.snapshot().stage);
                return Ok(Reply::new(&RuleChanged { board }));
            }
            Request::Board { shape, side, border, focus: Cell(focus) } => {
                self.edit(Edit::Stage { stage: stage(&shape, &side, &border)?, focus })?;
            }
            Request::Open { source } => {
                let (pattern, warning) = self.read(source, bytes)?;
                self.open(pattern)?;
                return Ok(Reply::new(&Opened { warning }));
            }

            Request::SelectAll => {
                self.model.obey(Command::Pause)?;
                let bounds = self.snapshot().bounds.as_ref().map(describe::area);
                return Ok(Reply::new(&Selected { bounds }));
            }
            Request::Hold { source } => {
                let (pattern, warning) = self.read(source, bytes)?;
                return self.hold(&pattern, warning);
            }
            Request::TurnHeld { orientation } => {
                return self.hold(&self.held.transform(orientation.0), None);
            }
            Request::Place { at: Cell([x, y]) } => {
                self.edit(Edit::Stamp(self.held.shift(x, y)))?;
            }

            Request::Copy { area } => return self.copy(area),
            Request::Identify { area } => self.identify(area)?,
            Request::Save { area, extension, dark } => self.save(area, extension, dark)?,
            Request::Download => return self.download(),
            Request::Dismiss => self.question = None,
            Request::CancelSave => self.download = None,
        }
        Ok(Reply::done())
    }

    /// Notices and answers are told once.
    fn status(&mut self) -> Result<Status> {
        self.model.refresh()?;
        let answer = Job::finish(&mut self.question).map(|outcome| match outcome {
            Ok(identity) => describe::line(&identity.to_string()),
            Err(error) => error.to_string(),
        });
        let session = SessionState {
            tempo: &self.tempo,
            changes: self.changes,
            is_unsaved: self.is_unsaved(),
            is_identifying: self.question.is_some(),
            answer,
        };
        let status = describe::status(&self.model, session);
        self.model.report.notices.clear();
        Ok(status)
    }

    /// Any answer that is still sought would be about other cells.
    fn change(&mut self, command: Command) -> Result<()> {
        self.model.obey(command)?;
        self.changes += 1;
        self.question = None;
        Ok(())
    }

    fn edit(&mut self, edit: Edit) -> Result<()> {
        self.change(Command::Edit(edit))
    }

    fn paint(&mut self, cells: Vec<Cell>, state: u8, begins: bool) -> Result<()> {
        let cells = Vec::from_iter(cells.into_iter().map(|cell| cell.0));
        if begins && let Some(first) = cells.first() {
            self.stroke = self.snapshot().flipped(first, state);
        }
        self.edit(Edit::Paint { cells, state: self.stroke, continues: !begins })
    }

    fn reader(&self) -> Reader {
        self.settings.reader.clone().knowing(self.snapshot().pattern.rule())
    }

    /// The pattern at `source`, and what was doubtful about it.
    fn read(&mut self, source: Source, bytes: &[u8]) -> Result<(Pattern, Option<String>)> {
        Ok(match source {
            Source::BuiltIn(name) => (catalog::get(&name)?, None),
            Source::Area(area) => (self.part(Some(area))?, None),
            Source::Bytes { name, nth } => {
                let nth = nth.map(|it| typed("Which pattern", parse::positive::<usize>(&it)));
                let loaded =
                    self.reader().nth(nth.transpose()?.map(|it| it - 1)).read(bytes, name)?;
                (loaded.pattern.clone(), words::warnings(&loaded))
            }
        })
    }

    /// Takes up the live cells of `pattern`, and tells where they were.
    fn hold(&mut self, pattern: &Pattern, warning: Option<String>) -> Result<Reply> {
        let bounds = pattern.bounds().ok_or_else(|| invalid("there are no live cells to place"))?;
        let rule = self.snapshot().pattern.rule().with_board(None);
        let held = pattern.at_origin().with_rule(rule);
        held.check_states().map_err(|error| error.at(rule))?;
        self.held = held;
        Ok(Reply::new(&Held { bounds: describe::area(&bounds), warning }))
    }

    /// Pauses, so that the page shows what is taken: the cells in `area`, or else all.
    fn part(&mut self, area: Option<Area>) -> Result<Pattern> {
        self.model.obey(Command::Pause)?;
        let Snapshot { pattern, whole, .. } = self.snapshot();
        let unnamed = |part: Pattern| part.with_name("").with_comments(None::<String>);
        Ok(area.map_or_else(|| whole.clone(), |area| unnamed(pattern.crop(&area.0))))
    }

    fn copy(&mut self, area: Option<Area>) -> Result<Reply> {
        let is_whole = area.is_none();
        let part = self.part(area)?;
        if part.is_empty() {
            return Err(invalid("there are no live cells to copy"));
        }
        let cells = if is_whole { part } else { download::for_sharing(&part) };
        let (bytes, _warnings) = download::file(&cells, Format::Rle, &Control::new())?;
        Ok(Reply::done().with_bytes(bytes))
    }

    fn identify(&mut self, area: Option<Area>) -> Result<()> {
        let part = self.part(area)?;
        self.question = Some(Job::start(&self.settings, move |settings, control| {
            settings.identifier().control(&control.with_time_limit(IDENTIFY_TIME)).run(&part)
        })?);
        Ok(())
    }

    fn save(&mut self, area: Option<Area>, extension: String, is_dark: bool) -> Result<()> {
        let keeps_all = area.is_none() && extension.parse::<Format>().is_ok();
        let theme = describe::theme(is_dark);
        let step = self.tempo.step.clone();
        let order = Order { pattern: self.part(area)?, extension, theme, step };
        let last_edit = self.snapshot().last_edit.filter(|_| keeps_all);
        self.download = Some(Job::start(&self.settings, move |settings, control| {
            Ok((order.make(settings, control)?, last_edit))
        })?);
        Ok(())
    }

    fn download(&mut self) -> Result<Reply> {
        let Some(((bytes, warnings), last_edit)) = Job::finish(&mut self.download).transpose()?
        else {
            return Ok(Reply::new(&Download { warnings: None }));
        };
        self.saved = last_edit.or(self.saved);
        let warnings = Some(warnings.iter().map(ToString::to_string).collect());
        Ok(Reply::new(&Download { warnings }).with_bytes(bytes))
    }
}

fn stage(shape: &Shape, side: &str, border: &str) -> Result<Stage> {
    let sides = typed("Side", parse::dimensions(side));
    match (shape, sides) {
        (Shape::Plane, _) => Ok(Stage::default()),
        (_, Err(error)) => Err(error),
        (Shape::Torus, Ok((width, height))) => {
            Ok(Some(Board::new(Topology::Torus, width, height)?).into())
        }
        (Shape::Finite, Ok((width, height))) => {
            let border = typed("Border", parse::at_most(border, Board::MAX_SIDE))?;
            Stage::bordered(width, height, border)
        }
    }
}
