//! `--checkpoint`: a macrocell file that is replaced, whole, as the run goes.
//!
//! It holds the text of any rule file, so that the run goes on in the same rule wherever it is resumed.

use std::path::Path;
use std::time::{Duration, Instant};

use lifeleap::{BigUint, Format, Pattern, Rule};
use lifeleap_base::{CHECKPOINT_INTERVAL, check_writable};

use super::Args;
use crate::args::is_same_file;
use crate::failure::{Failure, Result};
use crate::terminal;

pub struct Checkpoint<'a> {
    pub path: &'a Path,
    /// Whether the run starts from this file.
    pub is_resumed: bool,
    interval: Duration,
    /// When the last save ended, so that the run goes on however long saving takes.
    since: Instant,
    /// The generation in the file, if this run has written it.
    pub saved: Option<BigUint>,
}

impl<'a> Checkpoint<'a> {
    /// The checkpoint that `args` ask for, if its file can be written.
    pub fn new(args: &'a Args) -> Result<Option<Self>> {
        let Some(path) = args.checkpoint.as_deref() else { return Ok(None) };
        if path == Path::new("-") {
            return Err(Failure::usage("a checkpoint must be a file"));
        }
        check_writable(path)?;
        let name = path.display();
        if Format::from_path(path).is_ok_and(|format| format != Format::Macrocell) {
            terminal::warn(format_args!("{name}: a checkpoint is macrocell, whatever its name"));
        }
        let is_resumed = is_same_file(path, &args.source.pattern);
        if !is_resumed && path.metadata().is_ok_and(|old| old.len() > 0) {
            let advice = "to go on from it, give it as the pattern";
            terminal::warn(format_args!("{name} will be replaced; {advice}"));
        }
        let interval = args.checkpoint_seconds.unwrap_or(CHECKPOINT_INTERVAL);
        Ok(Some(Self { path, is_resumed, interval, since: Instant::now(), saved: None }))
    }

    pub fn due_in(&self) -> Duration {
        self.interval.saturating_sub(self.since.elapsed())
    }

    /// Saves the state, unless the file has it already.
    pub fn save(&mut self, state: &Pattern) -> lifeleap::Result<()> {
        let generation = Some(state.generation());
        let outcome = match self.saved == generation {
            true => Ok(()),
            false => self.write(state).map(|()| self.saved = generation),
        };
        self.since = Instant::now();
        outcome
    }

    fn write(&self, state: &Pattern) -> lifeleap::Result<()> {
        // A rule that is read from its text is saved with that text.
        let rule = state.rule().rule_file().map_or(Ok(state.rule()), str::parse::<Rule>)?;
        let state = state.with_rule(rule.with_board(state.rule().board()));
        state.save_as(self.path, Format::Macrocell).map(drop)
    }
}
