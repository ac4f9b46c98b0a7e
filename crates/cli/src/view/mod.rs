//! `lifeleap view`: watch and edit a pattern in the terminal, or else in the [`browser`].
//!
//! ```text
//!  terminal ── events ──▶ ui::Viewer ── commands ──▶ a Worker, on its own thread
//!      ▲                   │      ▲                       │
//!      └────── draw ◀──────┘      └─────── reports ───────┘
//! ```
//!
//! A report holds an immutable pattern, so panning, zooming and drawing never wait for an engine.

mod areas;
mod browser;
mod draw;
mod terminal;
#[cfg(test)]
mod tests;
mod ui;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use lifeleap::Pattern;
use lifeleap_page::Settings;
use lifeleap_viewer::{Activity, Simulation, Worker, WorkerOptions};
use ratatui::crossterm::event::{Event, MouseEventKind};

use crate::args::{EngineArgs, PATTERN_HELP, ReadArgs};
use crate::failure::{Failure, Result};
use crate::interrupt::no_thread;
use terminal::Guard;
use ui::Viewer;

/// How often to look for a report while one is due. Terminals show little more.
const FRAME: Duration = Duration::from_millis(16);

/// How often to look for a signal otherwise.
const IDLE: Duration = Duration::from_millis(100);

/// Watch and edit a pattern, in the terminal or in the browser
#[derive(clap::Args)]
#[command(after_help = "\
Space runs and pauses, and ? lists every key. In the terminal q quits, and with --web Ctrl-C does. \
Without PATTERN, the plane starts empty.

Examples:
  lifeleap view --web gosper-gun
  lifeleap view acorn
  lifeleap view --rule highlife:T80,40")]
pub struct Args {
    #[arg(help = PATTERN_HELP)]
    pattern: Option<PathBuf>,

    #[command(flatten)]
    browser: browser::Args,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: Args) -> Result {
    if !args.browser.web {
        terminal::check()?;
    }
    let pattern = match &args.pattern {
        Some(argument) => args.read.load(argument)?,
        None => Pattern::default().with_rule(args.read.rules.rule()?.unwrap_or_default()),
    };
    let reader = args.read.rules.reader(args.pattern.as_deref())?;
    let EngineArgs { engine, threads, memory } = &args.engine;
    threads.start()?;
    let engine = *engine;
    let max_memory = memory.max_memory;
    if args.browser.web {
        let settings = Settings { engine, max_memory, reader, ..Settings::default() };
        return browser::run(&args.browser, pattern, settings);
    }
    let mut simulation = Simulation::new(pattern, memory.builder(engine), max_memory)?;
    let terminal = Guard::take()
        .map_err(|error| Failure::new(format_args!("view cannot use this terminal: {error}")))?;
    let seed = RandomState::new().hash_one(());
    let viewer = Viewer::new(simulation.report(), terminal.size()?, seed, reader);
    let worker = Worker::spawn(simulation, WorkerOptions::default()).map_err(no_thread)?;
    interact(viewer, &worker, terminal)
}

fn interact(mut viewer: Viewer, worker: &Worker, mut terminal: Guard) -> Result {
    let events = terminal.events().map_err(no_thread)?;
    let mut has_changed = true;
    while !viewer.has_quit {
        if terminal.is_wanted_back() {
            return Err(Failure::interrupted());
        }
        if worker.has_panicked() {
            return Err(Failure::new("the simulation stopped unexpectedly"));
        }
        if let Some(report) = worker.report() {
            viewer.receive(report);
            has_changed = true;
        }
        if std::mem::take(&mut has_changed) {
            terminal.draw(|frame| draw::screen(&viewer, frame))?;
        }
        let is_busy = viewer.is_waiting() || viewer.report.activity != Activity::Paused;
        let first = events.recv_timeout(if is_busy { FRAME } else { IDLE });
        for event in first.into_iter().chain(events.try_iter()) {
            let event = event?;
            has_changed |= !matches!(event, Event::Mouse(it) if it.kind == MouseEventKind::Moved);
            viewer.handle(event).into_iter().for_each(|command| worker.send(command));
        }
    }
    Ok(())
}
