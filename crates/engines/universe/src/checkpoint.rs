//! [`RunCheckpoint`]: a macrocell file from which a run goes on.
//!
//! It holds the text of any rule file, so that the run goes on in the same rule wherever it is
//! resumed. Lines that readers pass over tell which run it belongs to:
//!
//! ```text
//! #CRUN origin 6b1f…                  a hash of the cells and the generation that it started from
//! #CRUN populations 0,7 10,30 20,32   the points of its plot so far, if it has one
//! ```

use std::fmt::Write;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use lifeleap_driver::CheckpointFile;
use lifeleap_engine::Control;
use lifeleap_errors::{check_digits, invalid};
use lifeleap_pattern::{BigUint, Error, ErrorKind, Format, Pattern, Reader, Result, Rule};
use lifeleap_text::Input;
use xxhash_rust::xxh3::xxh3_128;

use crate::Universe;

const ORIGIN: &str = "#CRUN origin ";
const POPULATIONS: &str = "#CRUN populations";

/// A line of points ends once it has so many bytes. Golly reads lines of under 10,000.
const LINE_BYTES: usize = 4000;

/// Points are thinned to about so many bytes, far below the limit on comments.
const MOST_POPULATION_BYTES: u64 = 4 << 20;

/// The least time that an engine is given to get somewhere, however soon a save is due.
pub const LEAST_SLICE: Duration = Duration::from_millis(10);

/// A generation and its population.
pub type Point = (BigUint, BigUint);

/// The file of one run.
pub struct RunCheckpoint {
    file: CheckpointFile,
    origin: String,
    /// The generation in the file, if it has one of this run.
    saved: Option<BigUint>,
    /// The points of the run's plot, which are saved with it.
    pub populations: Vec<Point>,
}

/// What a file holds.
struct Stored {
    state: Pattern,
    /// Checkpoints of 0.1.0 have none.
    origin: Option<String>,
    populations: Vec<Point>,
}

impl RunCheckpoint {
    /// The checkpoint of a run from `start` to generation `end`, and the state to go on from.
    ///
    /// # Errors
    /// If the file cannot be written, or holds anything but a part of this run.
    pub fn open(
        path: impl Into<PathBuf>,
        interval: Duration,
        start: &Pattern,
        end: &BigUint,
    ) -> Result<(Self, Pattern)> {
        check_digits(&end.to_string())
            .map_err(|error| error.at("the result could not be saved"))?;
        let mut file = CheckpointFile::new(path, interval);
        let stored = file.open(|path| {
            let stored = Stored::load(path)?;
            stored.check_part_of_run(start, end).map_err(|error| error.at(path.display()))?;
            Ok(stored)
        })?;
        let Some(Stored { state, origin, populations }) = stored else {
            let origin = origin_of(start);
            return Ok((
                Self { file, origin, saved: None, populations: Vec::new() },
                start.clone(),
            ));
        };
        let origin = origin.unwrap_or_else(|| origin_of(start));
        let saved = Some(state.generation());
        let state = start.with_tree(state.tree().clone()).with_generation(state.generation());
        Ok((Self { file, origin, saved, populations }, state))
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// The generation in the file, if it has one of this run.
    pub fn saved(&self) -> Option<&BigUint> {
        self.saved.as_ref()
    }

    /// The time until the next periodic save.
    pub fn due_in(&self) -> Duration {
        self.file.due_in()
    }

    /// Makes a periodic save. A failure is reported to `control`.
    pub fn save(&mut self, universe: &Universe, control: &Control) {
        let generation = Some(universe.generation());
        let is_news = self.saved != generation;
        let notes = self.notes();
        let save =
            |path: &Path| if is_news { write(&universe.pattern(), &notes, path) } else { Ok(()) };
        if self.file.save(control, save) {
            self.saved = generation;
        }
    }

    /// Saves the state at which the run has ended or stopped.
    ///
    /// # Errors
    /// If the file cannot be written. The message tells where the state is instead.
    pub fn save_last(&mut self, state: &Pattern) -> Result<()> {
        let notes = self.notes();
        self.file.save_last("mc", |path| write(state, &notes, path))?;
        self.saved = Some(state.generation());
        Ok(())
    }

    /// Advances `universe` to generation `end`, with periodic saves and a last one.
    pub(crate) fn run(
        &mut self,
        universe: &mut Universe,
        end: &BigUint,
        control: &Control,
    ) -> Result<Pattern> {
        let mut outcome = Ok(());
        while outcome.is_ok() && universe.generation() < *end {
            if self.file.is_due() {
                self.save(universe, control);
            }
            let slice = control.with_time_limit(self.due_in().max(LEAST_SLICE));
            outcome = match universe.advance_with(end - universe.generation(), &slice) {
                Err(error) if error.kind() == ErrorKind::TimedOut => control.check(),
                outcome => outcome,
            };
        }
        let state = universe.pattern();
        match (outcome, self.save_last(&state)) {
            (Ok(()), Ok(())) => Ok(state),
            (Ok(()), Err(failure)) => {
                control.report_failed_save(&failure);
                Ok(state)
            }
            (Err(stop), Ok(())) => Err(stop),
            (Err(stop), Err(failure)) => {
                Err(Error::new(failure.kind(), format!("{stop}; {failure}")))
            }
        }
    }

    /// The lines that tell of the run.
    fn notes(&self) -> Vec<String> {
        let digits = |number: &BigUint| number.bits() / 3 + 2;
        let bytes: u64 = self.populations.iter().map(|(x, y)| digits(x) + digits(y)).sum();
        let stride = bytes.div_ceil(MOST_POPULATION_BYTES).max(1) as usize;
        let mut lines = vec![format!("{ORIGIN}{}", self.origin)];
        let mut line = POPULATIONS.to_owned();
        for (generation, population) in self.populations.iter().step_by(stride) {
            if digits(generation) + digits(population) > LINE_BYTES as u64 {
                continue;
            }
            _ = write!(line, " {generation},{population}");
            if line.len() >= LINE_BYTES {
                lines.push(std::mem::replace(&mut line, POPULATIONS.to_owned()));
            }
        }
        if line != POPULATIONS {
            lines.push(line);
        }
        lines
    }
}

fn origin_of(start: &Pattern) -> String {
    let facts = format!("{} {}", start.digest(), start.generation());
    format!("{:032x}", xxh3_128(facts.as_bytes()))
}

/// The same rule, which is saved with the text of its rule file if it has one.
fn carried(rule: Rule) -> Result<Rule> {
    match rule.rule_file() {
        Some(text) => Ok(text.parse::<Rule>()?.with_board(rule.board())),
        None => Ok(rule),
    }
}

fn write(state: &Pattern, notes: &[String], path: &Path) -> Result<()> {
    let state = state.with_comments(state.comments().iter().chain(notes));
    state.with_rule(carried(state.rule())?).save_as(path, Format::Macrocell).map(drop)
}

impl Stored {
    fn load(path: &Path) -> Result<Self> {
        let loaded = Reader::new().load(path)?;
        let mut stored = Self { state: loaded.pattern, origin: None, populations: Vec::new() };
        if loaded.format == Format::Macrocell {
            stored.read_notes(path).map_err(|error| error.at(path.display()))?;
        }
        Ok(stored)
    }

    fn read_notes(&mut self, path: &Path) -> Result<()> {
        let mut input = Input::new(File::open(path)?)?;
        while let Some(line) = input.line()?.filter(|line| line.starts_with(['[', '#'])) {
            if let Some(origin) = line.strip_prefix(ORIGIN) {
                self.origin = Some(origin.trim().to_owned());
            } else if let Some(points) = line.strip_prefix(POPULATIONS) {
                for point in points.split_whitespace() {
                    let damaged =
                        || invalid(format!("{POPULATIONS} has something other than points"));
                    self.populations.push(parse_point(point).ok_or_else(damaged)?);
                }
            }
        }
        Ok(())
    }

    /// Refuses a state that is not on the way from `start` to generation `end`.
    fn check_part_of_run(&self, start: &Pattern, end: &BigUint) -> Result<()> {
        let generation = self.state.generation();
        let is_start = self.state == *start && generation == start.generation();
        if !is_start && self.origin != Some(origin_of(start)) {
            return Err(invalid(format!(
                "it holds generation {generation} of a pattern that is not known to come from this one"
            )));
        }
        if self.state.rule() != carried(start.rule())? {
            let rule = self.state.rule();
            return Err(invalid(format!("it holds a run in another rule, {rule}")));
        }
        if generation > *end {
            return Err(invalid(format!(
                "it holds this run at generation {generation}, which is already past {end}"
            )));
        }
        Ok(())
    }
}

fn parse_point(text: &str) -> Option<Point> {
    let (generation, population) = text.split_once(',')?;
    Some((generation.parse().ok()?, population.parse().ok()?))
}
