//! `lifeleap census`.

mod report;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use lifeleap::{Census, Rule, SoupSearch, Symmetry};
use lifeleap_base::{CHECKPOINT_INTERVAL, check_writable, write_atomically};

use crate::args::{RuleArgs, Threads, check_own_file, parse};
use crate::failure::{Failure, Result};
use crate::interrupt::Response;
use crate::progress::Progress;
use crate::shell::CommandLine;
use crate::{human, interrupt, terminal};

const DEFAULT_SEED: &str = "lifeleap";

/// Count the objects that random soups leave
#[derive(clap::Args)]
#[command(after_help = "\
The soups are those of Catagolue's census, each made from the seed followed by its number. \
Nothing is uploaded. An interrupted census reports what it has counted, and stores it if there is an --output.

Examples:
  lifeleap census --soups 10000 --seed k_test
  lifeleap census --soups 1e5 --symmetry D2_+1 --rule highlife --haul haul.txt
  lifeleap census --soups 1e6 --seed k_test -o a.json
  lifeleap census --soups 1e6 --seed k_test --start 1e6 -o b.json
  lifeleap census --merge a.json b.json -o both.json")]
#[command(mut_arg("rule", |it| {
    it.requires("soups").help("The rule and board: B36/S23, highlife, B3/S23:T100,100 [default: B3/S23]")
}))]
pub struct Args {
    /// How many soups to run
    #[arg(long, value_name = "N", value_parser = parse::word::<u64>)]
    #[arg(required_unless_present = "merge")]
    soups: Option<u64>,

    /// The text that every soup's seed starts with [default: lifeleap]
    #[arg(long, value_name = "TEXT", requires = "soups", allow_hyphen_values = true)]
    seed: Option<String>,

    /// The soups' symmetry or shape, by Catagolue's name: C1, C2_4, D2_+1, D8_1, 8x32 [default: C1]
    #[arg(long, value_name = "NAME", requires = "soups")]
    symmetry: Option<Symmetry>,

    /// The number of the first soup [default: 0]
    #[arg(long, value_name = "K", value_parser = parse::word::<u64>, requires = "soups")]
    start: Option<u64>,

    #[command(flatten)]
    rules: RuleArgs,

    /// List a soup as unsettled after this many generations [default: 120000]
    #[arg(long, value_name = "N", value_parser = parse::positive::<u64>)]
    max_generations: Option<u64>,

    /// List a soup as unsettled once it has more cells than this [default: 20000]
    #[arg(long, value_name = "N", value_parser = parse::positive::<u64>)]
    max_population: Option<u64>,

    /// Add stored results. Any new soups take their seed, symmetry, rule and bounds, and follow their last soup
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,

    /// Store the result, as JSON that --merge reads
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Also write the result as a haul file of apgsearch
    #[arg(long, value_name = "FILE")]
    haul: Option<PathBuf>,

    /// The time between saves of the result so far, to the file of --output [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds, requires = "output")]
    checkpoint_seconds: Option<Duration>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: &Args) -> Result {
    let file = args.output.as_deref().filter(|path| path.as_os_str() != "-");
    file.map(check_writable).transpose()?;
    if let Some(haul) = &args.haul {
        check_own_file("--haul", haul, args.merge.iter().chain(&args.output))?;
        check_writable(haul)?;
    }
    args.threads.start()?;
    let stored = load_all(&args.merge)?;
    let (census, left) = match (args.soups, stored) {
        (None, Some(stored)) => (stored, 0..0),
        (soups, stored) => count(args, soups.unwrap_or(0), stored, file)?,
    };

    // A full disk must not lose the counts, nor a closed pipe the file.
    let saved = file.map(|path| census.save(path)).transpose();
    let write_haul =
        |path| write_atomically(path, |file| Ok(file.write_all(census.to_haul()?.as_bytes())?));
    let hauled = args.haul.as_ref().map(write_haul).transpose();
    interrupt::respond(Response::WindUp);
    let is_json = args.json || args.output.is_some() && file.is_none();
    let printed =
        interrupt::print(if is_json { census.to_json() + "\n" } else { report::to_text(&census) });
    saved.and(hauled)?;
    if left.is_empty() {
        return printed;
    }
    let bound = |chosen, default| Some(chosen).filter(|&chosen| chosen != default);
    let resume = CommandLine::new("census")
        .option("--soups", Some(left.end - left.start))
        .option("--seed", Some(census.seed()))
        .option("--symmetry", Some(census.symmetry()).filter(|&it| it != Symmetry::C1))
        .option("--start", Some(left.start))
        .option("--rule", Some(census.rule()).filter(|&rule| rule != Rule::default()))
        .option(
            "--max-generations",
            bound(census.max_generations(), SoupSearch::DEFAULT_MAX_GENERATIONS),
        )
        .option(
            "--max-population",
            bound(census.max_population(), SoupSearch::DEFAULT_MAX_POPULATION),
        )
        .option("--checkpoint-seconds", args.checkpoint_seconds.map(|it| it.as_secs_f64()))
        .option("--threads", args.threads.threads)
        .path_option("--merge", file)
        .path_option("--output", file)
        .path_option("--haul", file.and(args.haul.as_deref()))
        .words(is_json.then_some("--json"));
    let counted = human::counted(census.soups(), "soup");
    let unsaved =
        if file.is_some() || is_json { "" } else { ", and without --output is not stored" };
    Err(Failure::interrupted()
        .note(format_args!("The result holds {counted}{unsaved}. To count the rest:"))
        .note(format_args!("  {resume}")))
}

fn load_all(paths: &[PathBuf]) -> Result<Option<Census>> {
    let Some((first, others)) = paths.split_first() else { return Ok(None) };
    let mut census = Census::load(first)?;
    for path in others {
        census.merge(&Census::load(path)?).map_err(|error| error.at(path.display()))?;
    }
    if census.has_untrue_codes() {
        terminal::warn(
            "codes that start with square_ were stored over orientations that this rule lacks, \
             and are counted apart; run those soups again to mend them",
        );
    }
    Ok(Some(census))
}

/// Adds `soups` soups to what is `stored`. Also returns the numbers that an interrupt left out.
fn count(
    args: &Args,
    soups: u64,
    stored: Option<Census>,
    file: Option<&Path>,
) -> Result<(Census, Range<u64>)> {
    let seed = args.seed.as_deref().or(stored.as_ref().map(Census::seed)).unwrap_or(DEFAULT_SEED);
    let rule = args.rules.rule()?.or(stored.as_ref().map(Census::rule)).unwrap_or_default();
    let symmetry = args.symmetry.or(stored.as_ref().map(Census::symmetry)).unwrap_or_default();
    let max_generations = args.max_generations.or(stored.as_ref().map(Census::max_generations));
    let max_population = args.max_population.or(stored.as_ref().map(Census::max_population));
    let taken = stored.as_ref().map_or(&[][..], Census::ranges);
    let start = args.start.or(taken.last().map(|range| range.end)).unwrap_or(0);
    let end = start.saturating_add(soups);
    let search = SoupSearch::new(seed)
        .symmetry(symmetry)
        .rule(rule)
        .start(start)
        .max_generations(max_generations.unwrap_or(SoupSearch::DEFAULT_MAX_GENERATIONS))
        .max_population(max_population.unwrap_or(SoupSearch::DEFAULT_MAX_POPULATION))
        .control(&interrupt::respond(Response::Save));

    // Whatever would fail the merge or the haul is found before the work.
    if let Some(range) = taken.iter().find(|range| range.start.max(start) < range.end.min(end)) {
        let shared = range.start.max(start);
        return Err(Failure::new(format_args!("the stored results already hold soup {shared}")));
    }
    let mut census = search.run(0)?;
    stored.iter().try_for_each(|stored| census.merge(stored))?;
    args.haul.as_ref().map(|_| census.to_haul()).transpose()?;

    let (done, started) = (Arc::new(AtomicU64::new(0)), Instant::now());
    let watched = done.clone();
    let _progress = Progress::bar(move || {
        let done = watched.load(Relaxed);
        let rate = human::rate(done as f64 / started.elapsed().as_secs_f64());
        (done as f64 / soups as f64, format!("{}, {rate} a second", human::counted(done, "soup")))
    });
    let interval =
        file.map_or(Duration::MAX, |_| args.checkpoint_seconds.unwrap_or(CHECKPOINT_INTERVAL));
    let save = |counted: &Census| {
        let mut all = census.clone();
        if let Some(Err(error)) = file.map(|file| all.merge(counted).and_then(|()| all.save(file)))
        {
            terminal::warn(format_args!("{error}; the census goes on"));
        }
    };
    let progress = |count| done.store(count, Relaxed);
    let counted = search.run_with_checkpoints(soups, progress, interval, save)?;
    census.merge(&counted)?;
    Ok((census, start + counted.soups()..end))
}
