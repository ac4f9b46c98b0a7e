//! The results, as CSV and as a plot.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use indexmap::IndexMap;
use lifeleap::BigUint;
use lifeleap::render::Plot;
use lifeleap_platform::files::{check_writable, write_atomically};
use serde_json::Value;

use super::Args;
use super::measure::Comparison;
use super::report::{Machine, engine_to_json};
use crate::args::{check_own_file, check_plot_file};
use crate::failure::{Failure, Result};

/// The columns that come from an engine's JSON, under the same names.
const COLUMNS: [&str; 13] = [
    "engine",
    "threads",
    "finished",
    "runs",
    "generations",
    "seconds",
    "spread",
    "generations_per_second",
    "cell_updates_per_second",
    "memory",
    "population",
    "digest",
    "error",
];

/// Refuses files that could not be saved, before any time is spent.
pub fn check(args: &Args) -> Result {
    if let Some(path) = &args.output {
        check_own_file("-o", path, &args.patterns)?;
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
            return Err(Failure::usage(format!(
                "{}: the results are saved as .csv",
                path.display()
            )));
        }
        check_writable(path)?;
    }
    args.plot.as_deref().map_or(Ok(()), check_plot_file)
}

/// Saves the files that were asked for. One that fails does not keep the other from being saved.
pub fn save(args: &Args, machine: &Machine, comparisons: &[Comparison]) -> Result {
    let table = args.output.as_deref().map_or(Ok(()), |path| save_csv(path, machine, comparisons));
    let plot = args.plot.as_deref().map_or(Ok(()), |path| save_plot(path, machine, comparisons));
    table.and(plot)
}

fn save_csv(path: &Path, machine: &Machine, comparisons: &[Comparison]) -> Result {
    let mut table = csv::Writer::from_writer(Vec::new());
    let heads = ["pattern", "rule", "target"].iter().chain(&COLUMNS);
    table.write_record(heads.chain(&["processor", "instruction_set"])).map_err(io::Error::from)?;
    for Comparison { workload, measurements } in comparisons {
        for measurement in measurements {
            let facts = engine_to_json(measurement);
            let mut row = vec![
                workload.name.clone(),
                workload.pattern.rule().to_string(),
                workload.generations.to_string(),
            ];
            row.extend(COLUMNS.map(|key| match &facts[key] {
                Value::Null => String::new(),
                Value::String(text) => text.clone(),
                other => other.to_string(),
            }));
            row.extend([machine.processor.clone(), machine.instruction_set.to_owned()]);
            table.write_record(row).map_err(io::Error::from)?;
        }
    }
    table.flush()?;
    Ok(write_atomically(path, |file| Ok(io::Write::write_all(file, table.get_ref())?))?)
}

/// Plots the times against the generations if a pattern has several, and otherwise against the threads.
fn save_plot(path: &Path, machine: &Machine, comparisons: &[Comparison]) -> Result {
    let names = BTreeSet::from_iter(comparisons.iter().map(|comparison| &comparison.workload.name));
    let is_by_generations = comparisons.len() > names.len();
    let all = comparisons.iter().flat_map(|comparison| &comparison.measurements);
    let thread_counts = BTreeSet::from_iter(all.map(|measurement| measurement.threads));
    let mut curves = IndexMap::<String, Vec<(BigUint, u128)>>::new();
    for comparison in comparisons {
        for measurement in comparison.finished() {
            let Some(summary) = measurement.summary() else { continue };
            let mut name = measurement.engine.to_string();
            if names.len() > 1 {
                name = format!("{}, {name}", comparison.workload.name);
            }
            let mut across = BigUint::from(measurement.threads);
            if is_by_generations {
                across.clone_from(&comparison.workload.generations);
                if thread_counts.len() > 1 {
                    name =
                        format!("{name}, {}", crate::human::counted(measurement.threads, "thread"));
                }
            }
            curves.entry(name).or_default().push((across, summary.median.as_micros()));
        }
    }
    if curves.is_empty() {
        return Err(Failure::new(format_args!(
            "{}: no run has finished, so there is nothing to plot",
            path.display()
        )));
    }
    let mut title = format!("{}, {}", machine.processor, machine.instruction_set);
    if let [name] = Vec::from_iter(names)[..] {
        title = format!("{name} on {title}");
    }
    // The legend may need a line of 24 pixels for each curve, and gets a third of the height at most.
    let height = (3 * 24 * curves.len() as u32).max(750);
    let mut plot = Plot::new()
        .size(1200, height)
        .title(&title)
        .axis_names(if is_by_generations { "Generations" } else { "Threads" }, "Microseconds")
        .log_generation(is_by_generations)
        .log_population(true);
    for (name, points) in curves {
        plot.start_series(&name);
        plot.extend(points);
    }
    Ok(plot.save(path)?)
}
