//! What a run may use: its engine, threads and memory.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use lifeleap::{EngineKind, Pattern, Universe, UniverseBuilder};

use super::parse;
use crate::failure::{Failure, Result};

const HEADING: &str = "Resources";

/// Far more threads than cores only wait for each other.
const MAX_THREADS: i64 = 1024;

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    #[arg(value_parser = threads_parser())]
    pub threads: Option<u16>,
}

impl Threads {
    /// Sizes the pool if asked to. Otherwise it starts when first needed, which small runs skip.
    pub fn start(&self) -> Result {
        let Some(threads) = self.threads.map(usize::from) else { return Ok(()) };
        let pool = lifeleap_platform::workers::start_global_pool(threads);
        pool.map_err(|error| no_threads(threads, &error))
    }
}

pub fn threads_parser() -> impl TypedValueParser<Value = u16> {
    clap::value_parser!(u16).range(1..=MAX_THREADS)
}

pub fn no_threads(threads: usize, error: &std::io::Error) -> Failure {
    Failure::new(format_args!("cannot start {threads} threads: {error}"))
}

#[derive(clap::Args)]
pub struct Memory {
    /// The most memory for the engine: 512M, 8G, 1.5GiB [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = parse::bytes, help_heading = HEADING)]
    pub max_memory: Option<usize>,
}

impl Memory {
    /// The cap as a command line spells it, if one was chosen.
    pub fn exact_size(&self) -> Option<String> {
        let bytes = self.max_memory?;
        let power = (bytes.trailing_zeros() / 10).min(3) as usize;
        Some(format!("{}{}", bytes >> (10 * power), ["", "K", "M", "G"][power]))
    }

    pub fn builder(&self, engine: EngineKind) -> UniverseBuilder {
        Universe::builder().engine(engine).max_memory(self.max_memory)
    }
}

#[derive(clap::Args)]
pub struct EngineArgs {
    /// The engine. All give the same cells, and auto picks the fastest as it goes
    #[arg(long, default_value_t, value_parser = engine_parser(), help_heading = HEADING)]
    #[arg(ignore_case = true)]
    pub engine: EngineKind,

    #[command(flatten)]
    pub threads: Threads,

    #[command(flatten)]
    pub memory: Memory,
}

impl EngineArgs {
    /// Sets `pattern` in motion. It is taken so that it is freed: the cap does not count it.
    pub fn start(&self, pattern: Pattern) -> Result<Universe> {
        self.threads.start()?;
        Ok(self.memory.builder(self.engine).build(&pattern)?)
    }
}

pub fn engine_parser() -> impl TypedValueParser<Value = EngineKind> {
    PossibleValuesParser::new(EngineKind::ALL.iter().map(|kind| kind.name()))
        .try_map(|name| name.parse())
}
