//! Timing. Every run has a new engine, so no cache is carried over, and its loading counts.

use std::time::{Duration, Instant};

use lifeleap::{BigUint, Control, Digest, EngineKind, Error, ErrorKind, Pattern};
use num_traits::ToPrimitive;

use super::{Args, Workload};
use crate::failure::Result;

/// The engines' runs of one workload.
pub struct Comparison {
    pub workload: Workload,
    pub measurements: Vec<Measurement>,
}

/// One engine's runs of one workload, on one number of threads.
pub struct Measurement {
    pub engine: EngineKind,
    pub threads: usize,
    /// Those that finished, the quickest first. If none did, any that got under way.
    pub runs: Vec<Run>,
    /// Why no run finished.
    pub failure: Option<Error>,
}

pub struct Run {
    pub time: Duration,
    pub generations: BigUint,
    /// The generations, times the mean area of the pattern's bounds before and after.
    pub cell_updates: f64,
    /// The bytes that the engine held at the end.
    pub memory: usize,
    pub population: BigUint,
    pub digest: Digest,
}

/// Fails only when interrupted: what stops one engine is part of the comparison.
pub fn measure(
    workload: &Workload,
    engine: EngineKind,
    args: &Args,
    control: &Control,
) -> Result<Measurement> {
    let mut runs = Vec::new();
    let mut failure = None;
    for _ in 0..args.repeats {
        let started = Instant::now();
        let control = control.with_time_limit(args.time_limit);
        let (run, outcome) = match args.memory.builder(engine).build(&workload.pattern) {
            Ok(mut universe) => {
                let outcome = universe.advance_with(workload.generations.clone(), &control);
                let time = started.elapsed();
                let memory = universe.memory();
                (Some(Run::new(&workload.pattern, &universe.pattern(), time, memory)), outcome)
            }
            Err(error) => (None, Err(error)),
        };
        match outcome {
            Ok(()) => runs.extend(run),
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error.into()),
            Err(error) => {
                if runs.is_empty() {
                    runs = Vec::from_iter(run);
                    failure = Some(error);
                }
                break;
            }
        }
    }
    runs.sort_by_key(|run| run.time);
    Ok(Measurement { engine, threads: lifeleap_platform::workers::count(), runs, failure })
}

impl Run {
    fn new(before: &Pattern, after: &Pattern, time: Duration, memory: usize) -> Self {
        let area = |it: &Pattern| it.bounds().map_or(BigUint::ZERO, |it| it.width() * it.height());
        let generations = after.generation() - before.generation();
        let cell_updates = float(&(&generations * (area(before) + area(after)))) / 2.0;
        let population = after.population();
        let digest = after.digest();
        Self { time, generations, cell_updates, memory, population, digest }
    }
}

fn float(number: &BigUint) -> f64 {
    number.to_f64().unwrap_or(f64::INFINITY)
}

/// What the runs of a [`Measurement`] come to.
pub struct Summary<'a> {
    /// A run of about the median time.
    pub run: &'a Run,
    pub median: Duration,
    /// The longest time less the shortest, as a share of the median.
    pub spread: f64,
    pub generations_per_second: f64,
    pub cell_updates_per_second: f64,
}

impl Measurement {
    /// Whether the engine does not run such a rule at all.
    pub fn is_refused(&self) -> bool {
        self.failure.as_ref().is_some_and(|error| error.kind() == ErrorKind::Unsupported)
    }

    pub fn summary(&self) -> Option<Summary<'_>> {
        let runs = &self.runs;
        let last = self.runs.len().checked_sub(1)?;
        let run = &runs[last / 2];
        let median = (run.time + runs[last.div_ceil(2)].time) / 2;
        Some(Summary {
            run,
            median,
            spread: (runs[last].time - runs[0].time).div_duration_f64(median),
            generations_per_second: float(&run.generations) / median.as_secs_f64(),
            cell_updates_per_second: run.cell_updates / median.as_secs_f64(),
        })
    }
}

impl Comparison {
    /// The measurements whose runs reached the last generation.
    pub fn finished(&self) -> impl Iterator<Item = &Measurement> {
        self.measurements.iter().filter(|measurement| measurement.failure.is_none())
    }

    /// Whether all finished runs, repeats included, have the same cells.
    pub fn agrees(&self) -> bool {
        let mut digests = self.finished().flat_map(|it| &it.runs).map(|run| run.digest);
        digests.next().is_none_or(|first| digests.all(|digest| digest == first))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs that took these seconds to turn a block into a row of `cells` in 10 generations.
    fn measurement(seconds: &[u64], cells: i64) -> Measurement {
        let before: Pattern = "2o$2o!".parse().unwrap();
        let after = Pattern::from_cells((0..cells).map(|x| (x, 0))).with_generation(10u8);
        let run = |&time| Run::new(&before, &after, Duration::from_secs(time), 0);
        Measurement {
            engine: EngineKind::Auto,
            threads: 1,
            runs: seconds.iter().map(run).collect(),
            failure: None,
        }
    }

    #[test]
    fn a_summary_has_the_median_and_its_rates() {
        let measurement = measurement(&[1, 4, 6, 11], 8);
        let summary = measurement.summary().unwrap();
        assert_eq!((summary.median, summary.spread), (Duration::from_secs(5), 2.0));
        assert_eq!((summary.generations_per_second, summary.cell_updates_per_second), (2.0, 12.0));
    }

    #[test]
    fn different_cells_disagree_unless_a_run_was_cut_short() {
        let workload =
            Workload { name: String::new(), pattern: Pattern::default(), generations: 10u8.into() };
        let measurements = vec![measurement(&[1], 8), measurement(&[1], 9)];
        let mut comparison = Comparison { workload, measurements };
        assert!(!comparison.agrees());
        comparison.measurements[1].failure = Some(Error::new(ErrorKind::TimedOut, ""));
        assert!(comparison.agrees());
    }
}
