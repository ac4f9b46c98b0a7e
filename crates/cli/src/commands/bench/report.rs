//! The results, as tables and as JSON.

use lifeleap_text::words::printable;
use serde_json::{Value, json};
use sysinfo::{CpuRefreshKind, System};

use super::measure::{Comparison, Measurement};
use crate::{human, json};

pub struct Machine {
    pub processor: String,
    pub instruction_set: &'static str,
    /// The numbers of threads that are tried.
    threads: Vec<usize>,
}

impl Machine {
    pub fn this_one(threads: Vec<usize>) -> Self {
        let brand = System::new().ok().and_then(|mut system| {
            system.refresh_cpu_list(CpuRefreshKind::nothing());
            Some(system.cpus().first()?.brand().trim().to_owned()).filter(|it| !it.is_empty())
        });
        Self {
            processor: brand.unwrap_or_else(|| std::env::consts::ARCH.to_owned()),
            instruction_set: lifeleap::instruction_set(),
            threads,
        }
    }

    pub fn to_text(&self) -> String {
        human::fields([
            ("processor", self.processor.clone()),
            ("instruction set", self.instruction_set.to_owned()),
            ("threads", Vec::from_iter(self.threads.iter().map(usize::to_string)).join(", ")),
        ])
    }
}

pub fn to_text(comparison: &Comparison) -> String {
    let Comparison { workload, measurements } = comparison;
    let verdict = match comparison.finished().count() {
        _ if !comparison.agrees() => "THE DIGESTS DIFFER",
        0 => "no engine finished",
        1 => "one engine finished",
        _ => "the digests agree",
    };
    let is_sweep = measurements.iter().any(|it| it.threads != measurements[0].threads);
    let label = |Measurement { engine, threads, .. }: &Measurement| {
        if is_sweep {
            format!("{engine}, {}", human::counted(threads, "thread"))
        } else {
            engine.to_string()
        }
    };
    let row = |measurement: &Measurement| {
        let summary = measurement.summary()?;
        let spread =
            (measurement.runs.len() > 1).then(|| format!("{:.0}%", 100.0 * summary.spread));
        Some([
            format!("  {}", label(measurement)),
            human::time(summary.median),
            spread.unwrap_or_else(|| "-".to_owned()),
            human::rate(summary.generations_per_second),
            human::rate(summary.cell_updates_per_second),
            human::bytes(summary.run.memory),
        ])
    };
    let head = ["  engine", "median", "spread", "generations/s", "cell updates/s", "memory"];
    let rows = [head.map(String::from)].into_iter().chain(measurements.iter().filter_map(row));
    let name = printable(&workload.name);
    let length = human::counted(&workload.generations, "generation");
    let mut text = format!("\n{name}, {length}: {verdict}\n{}", human::table("<>>>>>", rows));
    for measurement in measurements {
        let Some(failure) = &measurement.failure else { continue };
        let how_far = measurement.runs.first().map_or("did not start".to_owned(), |run| {
            format!("stopped after {}", human::counted(&run.generations, "generation"))
        });
        text += &format!("  {} {how_far}: {failure}\n", label(measurement));
    }
    text
}

pub fn to_json(machine: &Machine, comparisons: &[Comparison]) -> Value {
    let workload = |comparison: &Comparison| {
        json!({
            "name": comparison.workload.name,
            "rule": comparison.workload.pattern.rule().to_string(),
            "generations": comparison.workload.generations.to_string(),
            "agree": comparison.agrees(),
            "engines": Value::from_iter(comparison.measurements.iter().map(engine_to_json)),
        })
    };
    json!({
        "processor": machine.processor,
        "instruction_set": machine.instruction_set,
        "threads": machine.threads.iter().max(),
        "workloads": Value::from_iter(comparisons.iter().map(workload)),
    })
}

pub fn engine_to_json(measurement: &Measurement) -> Value {
    let summary = measurement.summary();
    let summary = summary.as_ref();
    let run = summary.map(|summary| summary.run);
    json::without_nulls(json!({
        "engine": measurement.engine.name(),
        "threads": measurement.threads,
        "finished": measurement.failure.is_none(),
        "error": measurement.failure.as_ref().map(ToString::to_string),
        "runs": measurement.runs.len(),
        "seconds": summary.map(|it| it.median.as_secs_f64()),
        "spread": summary.map(|it| it.spread),
        "generations_per_second": summary.map(|it| it.generations_per_second),
        "cell_updates_per_second": summary.map(|it| it.cell_updates_per_second),
        "memory": run.map(|it| it.memory),
        "generations": run.map(|it| it.generations.to_string()),
        "population": run.map(|it| it.population.to_string()),
        "digest": run.map(|it| it.digest.to_string()),
    }))
}
