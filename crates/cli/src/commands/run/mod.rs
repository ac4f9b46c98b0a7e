//! `lifeleap run`.
//!
//! A run is cut twice: by generations, at each row or point of a plot, and by the clock, whenever a
//! checkpoint or a flush of rows is due. Engines stop at a real generation and keep their caches,
//! so a run that could be one jump still has checkpoints.

mod args;
mod chart;
mod checkpoint;
mod rows;

use std::mem::ManuallyDrop;
use std::time::{Duration, Instant};

use lifeleap::{BigUint, Control, ErrorKind, Universe};

pub use self::args::Args;
use self::chart::Chart;
use self::checkpoint::Checkpoint;
use self::rows::Rows;
use crate::args::Destination;
use crate::failure::{Failure, Result};
use crate::interrupt::Response;
use crate::progress::Progress;
use crate::{human, interrupt, json, terminal};

/// The least time that an engine is given to get somewhere, however soon something else is due.
const LEAST_SLICE: Duration = Duration::from_millis(10);

pub fn run(args: &Args) -> Result {
    let destination = args.output.destination(args.json || args.every.is_some())?;
    let (checkpoint, chart) = (Checkpoint::new(args)?, Chart::new(args)?);
    let pattern = match &checkpoint {
        // The file is about to be replaced, so marks that were left out would be lost for good.
        Some(it) if it.is_resumed => args.source.read.load_keeping(&args.source.pattern, true)?,
        _ => args.source.load()?,
    };
    let start = pattern.generation();
    let end = args.end(&start)?;
    let chart = chart.map(|chart| chart.titled(pattern.name().unwrap_or_default()));
    let has_more_to_keep = checkpoint.is_some() || chart.is_some();
    let mut run = Run {
        args,
        universe: ManuallyDrop::new(args.engine.start(pattern)?),
        control: interrupt::respond(if has_more_to_keep {
            Response::Save
        } else {
            Response::WindUp
        }),
        start,
        end,
        time: Duration::ZERO,
        rows: args.every.is_some().then(|| Rows::new(args.json)),
        chart,
        checkpoint,
    };
    match run.advance() {
        Ok(()) => run.finish(destination.as_ref()),
        Err(failure) => Err(run.salvage(failure)),
    }
}

struct Run<'a> {
    args: &'a Args,
    /// The system frees it faster, at exit.
    universe: ManuallyDrop<Universe>,
    control: Control,
    start: BigUint,
    end: BigUint,
    /// The time spent in the engine.
    time: Duration,
    rows: Option<Rows>,
    chart: Option<Chart<'a>>,
    checkpoint: Option<Checkpoint<'a>>,
}

impl Run<'_> {
    fn advance(&mut self) -> Result {
        let progress = Progress::of_run(&self.control, &self.start, &self.end);
        let points = self.chart.as_ref().map(|chart| chart.stops(&self.start, &self.end));
        let (mut points, mut rows) =
            (points.into_iter().flatten().peekable(), self.row_stops().peekable());
        let mut is_row = true;
        while self.universe.generation() < self.end {
            self.sample(is_row);
            let stops = [rows.peek(), points.peek()].into_iter().flatten();
            let stop = stops.fold(&self.end, Ord::min).clone();
            self.advance_to(&stop, &progress)?;
            points.next_if_eq(&stop);
            is_row = rows.next_if_eq(&stop).is_some();
        }
        Ok(())
    }

    /// The generations after the start that have a row.
    fn row_stops(&self) -> impl Iterator<Item = BigUint> + use<> {
        let (every, start) = (self.args.every.clone(), &self.start);
        let origin = self.args.every_from.as_ref().unwrap_or(start);
        let first = every.as_ref().map(|step| start + step - (start + step - origin % step) % step);
        std::iter::successors(first, move |last| every.as_ref().map(|step| last + step))
    }

    fn sample(&mut self, is_row: bool) {
        if self.rows.is_none() && self.chart.is_none() {
            return;
        }
        let (generation, population) = (self.universe.generation(), self.universe.population());
        if let Some(rows) = self.rows.as_mut().filter(|_| is_row) {
            rows.push(&generation, &population, self.universe.bounds());
        }
        if let Some(chart) = &mut self.chart {
            chart.push(generation, population);
        }
    }

    fn advance_to(&mut self, stop: &BigUint, progress: &Progress) -> Result {
        while self.universe.generation() < *stop {
            self.control.check()?;
            let control = match self.do_what_is_due(progress)? {
                Some(time) => self.control.with_time_limit(time.max(LEAST_SLICE)),
                None => self.control.clone(),
            };
            let (started, remaining) = (Instant::now(), stop - self.universe.generation());
            let outcome = self.universe.advance_with(remaining, &control);
            self.time += started.elapsed();
            match outcome {
                Err(error) if error.kind() != ErrorKind::TimedOut => return Err(error.into()),
                _ => {}
            }
        }
        Ok(())
    }

    /// Prints rows and saves a checkpoint if it is time to, and says how soon either is next due.
    fn do_what_is_due(&mut self, progress: &Progress) -> Result<Option<Duration>> {
        let is_saving = self.checkpoint.as_ref().is_some_and(|it| it.due_in().is_zero());
        // Rows go first, so that a killed run has printed all those before its checkpoint.
        if let Some(rows) = &mut self.rows
            && rows.due_in().is_some_and(|time| is_saving || time.is_zero())
        {
            progress.suspend(|| rows.flush())?;
        }
        if is_saving
            && let Some(checkpoint) = &mut self.checkpoint
            && let Err(error) = checkpoint.save(&self.universe.pattern())
        {
            progress.suspend(|| terminal::warn(format_args!("{error}; the run goes on")));
        }
        let flush = self.rows.as_ref().and_then(Rows::due_in);
        Ok(self.checkpoint.as_ref().map(Checkpoint::due_in).into_iter().chain(flush).min())
    }

    /// Saves the files and then reports, so that a closed pipe loses nothing.
    fn finish(&mut self, destination: Option<&Destination>) -> Result {
        // In JSON the last row is the report.
        if self.args.json {
            _ = self.rows.take().map(|mut rows| rows.flush());
        }
        self.sample(true);
        let pattern = ManuallyDrop::new(self.universe.pattern());
        let kept = self.checkpoint.as_mut().map(|it| Ok(it.save(&pattern)?));
        let plotted = self.chart.as_ref().map(|chart| Ok(chart.save()?));
        interrupt::respond(Response::Quit);
        let outcomes = [
            kept,
            destination.map(|destination| destination.save(&pattern)),
            plotted,
            self.rows.as_mut().map(Rows::flush),
        ];
        let outcome: Result = outcomes.into_iter().flatten().collect();
        outcome.map_err(|failure| match &self.checkpoint {
            Some(it) if it.saved.as_ref() == Some(&self.end) => {
                failure.note(format_args!("The result is in {}.", it.path.display()))
            }
            _ => failure,
        })?;

        let engine = self.universe.engine();
        if self.args.json {
            let mut report = json::facts(&pattern);
            report["engine"] = engine.name().into();
            report["seconds"] = self.time.as_secs_f64().into();
            json::print(&report)
        } else if self.rows.is_none() && !destination.is_some_and(Destination::is_standard_output) {
            let mut facts = human::facts(&pattern);
            facts.extend([("engine", engine.to_string()), ("time", human::time(self.time))]);
            terminal::print(terminal::drawing(&pattern) + &human::fields(facts))
        } else {
            Ok(())
        }
    }

    /// Keeps what a stopped run has done, and adds to `failure` how far it got and how to go on.
    fn salvage(&mut self, failure: Failure) -> Failure {
        // Ctrl-C also ends whoever reads the rows, and the closed pipe may be noticed first.
        let failure = if self.control.is_cancelled() { Failure::interrupted() } else { failure };
        let [reached, end] = [&self.universe.generation(), &self.end].map(human::number);
        let mut failure = failure.note(format!("The run reached generation {reached} of {end}."));
        if let Some(checkpoint) = &mut self.checkpoint {
            if let Err(error) = checkpoint.save(&self.universe.pattern()) {
                failure = failure.note(format_args!("That state could not be saved: {error}"));
            }
            if let Some(saved) = checkpoint.saved.as_ref().map(human::number) {
                let (path, name) = (checkpoint.path, checkpoint.path.display());
                failure = failure
                    .note(format_args!("Generation {saved} is saved in {name}. To resume:"))
                    .note(format_args!("  {}", self.args.resume(path, &self.start, &self.end)));
            }
        } else {
            failure = failure.note("With --checkpoint FILE, a stopped run keeps its state.");
        }
        if let Some(Err(error)) = self.chart.as_ref().map(Chart::save) {
            failure = failure.note(format_args!("The plot could not be saved: {error}"));
        }
        interrupt::respond(Response::WindUp);
        // The first failure is the one to tell, and it may be that rows cannot be printed.
        _ = self.rows.as_mut().map(Rows::flush);
        failure
    }
}
