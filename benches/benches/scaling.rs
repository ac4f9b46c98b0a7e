//! How each engine and search scales, on simulated workers in virtual time.
//!
//! The real code runs on one core, and `lifeleap_platform::simulation` keeps a clock for each worker.
//! The figures ignore contention for memory, so a real machine will give less.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Parser;
use lifeleap::{EngineKind, Mirror, Pattern, ShipSearch, Soup, SoupSearch, Universe};
use lifeleap_platform::Pages;
use lifeleap_platform::simulation::{Timing, simulate};
use lifeleap_platform::workers::new_pool;

#[derive(Parser)]
struct Args {
    /// Run only the cases whose names contain one of these
    filters: Vec<String>,

    /// A folder of published patterns. A case whose file is in no such folder is left out
    #[arg(long, value_name = "FOLDER")]
    patterns: Vec<PathBuf>,

    /// The numbers of simulated workers
    #[arg(long, value_delimiter = ',', default_value = "2,16,64")]
    workers: Vec<usize>,

    /// The best of this many runs counts. A case that takes one thread over five seconds is run once
    #[arg(long, default_value_t = 2)]
    repeats: usize,

    /// Make each census this many times as long, so that its slowest soup counts for less
    #[arg(long, default_value_t = 1)]
    census_factor: u64,

    /// `cargo bench` passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy)]
enum Start {
    File(&'static str),
    /// A square soup of this side, in this rule.
    Soup(u32, &'static str),
}

#[derive(Clone, Copy)]
enum Job {
    /// Loading, so many generations and exporting, within so many MiB.
    Run(Start, u64, EngineKind, Option<usize>),
    Census(&'static str, u64),
    Ships(&'static str, &'static str, u32, Mirror),
}

const fn hashlife(file: &'static str, exponent: u32, cap: Option<usize>) -> Job {
    Job::Run(Start::File(file), 1 << exponent, EngineKind::HashLife, cap)
}

const fn soup(side: u32, rule: &'static str, generations: u64, engine: EngineKind) -> Job {
    Job::Run(Start::Soup(side, rule), generations, engine, None)
}

const LONG_RUN: Duration = Duration::from_secs(5);

const DEMONOID: Start = Start::File("0hd-demonoid-p438852.mc.gz");
const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM:T4096,4096";

const CASES: &[(&str, Job)] = &[
    ("Caterpillar", hashlife("caterpillar.mc.gz", 8, None)),
    ("Gemini", hashlife("gemini.mc.gz", 17, None)),
    ("Caterloopillar", hashlife("caterloopillar-c17.mc.gz", 36, None)),
    ("Caterpillar, capped", hashlife("caterpillar.mc.gz", 8, Some(128))),
    ("Gemini, capped", hashlife("gemini.mc.gz", 17, Some(128))),
    ("Caterloopillar, capped", hashlife("caterloopillar-c17.mc.gz", 36, Some(384))),
    ("Unlimited novelty", hashlife("unlimited-novelty.mc", 20, None)),
    ("Metacatacryst", hashlife("metacatacryst.mc", 32, None)),
    ("Pi calculator", hashlife("pi.mc.gz", 31, None)),
    ("Demonoid, StreamLife", Job::Run(DEMONOID, 1 << 17, EngineKind::StreamLife, None)),
    ("Soup 1024²", soup(1024, "B3/S23", 10_000, EngineKind::Sparse)),
    ("Soup 16384²", soup(16_384, "B3/S23", 1024, EngineKind::Sparse)),
    ("Torus 16384²", soup(16_384, "B3/S23:T16384,16384", 1024, EngineKind::Bounded)),
    ("Bosco's rule 4096²", soup(4096, BOSCO, 128, EngineKind::Auto)),
    ("Census, Life", Job::Census("B3/S23", 200_000)),
    ("Census, HighLife", Job::Census("B36/S23", 20_000)),
    ("Ships, c/4 width 9", Job::Ships("B3/S23", "c/4", 9, Mirror::None)),
    ("Ships, c/5 odd 8", Job::Ships("B3/S23", "c/5", 8, Mirror::Odd)),
    ("Ships, 2c/7 odd 7", Job::Ships("B3/S23", "2c/7", 7, Mirror::Odd)),
    ("Ships, c/6 even 7", Job::Ships("B3/S23", "c/6", 7, Mirror::Even)),
    ("Ships, HighLife c/5 even 7", Job::Ships("B36/S23", "c/5", 7, Mirror::Even)),
];

/// What a job comes to. It is spelled out, and dropped, once the clock has stopped.
type Answer = Box<dyn FnOnce() -> String + Send>;

/// The work that is timed.
type Prepared = Box<dyn Fn() -> Answer + Sync>;

impl Start {
    fn pattern(self, folders: &[PathBuf]) -> Option<Pattern> {
        match self {
            Self::File(name) => {
                let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
                let mut paths = folders.iter().map(|folder| root.join(folder).join(name));
                Some(Pattern::load(paths.find(|path| path.exists())?).unwrap())
            }
            Self::Soup(side, rule) => {
                let cells = Soup::new(side, side).generate().unwrap();
                Some(cells.fit_to(rule.parse().unwrap()).unwrap())
            }
        }
    }
}

impl Job {
    fn prepare(self, args: &Args) -> Option<Prepared> {
        match self {
            Self::Run(start, generations, engine, cap) => {
                let pattern = start.pattern(&args.patterns)?;
                Some(Box::new(move || {
                    let bytes = cap.map(|mebibytes| mebibytes << 20);
                    let builder = Universe::builder().engine(engine).max_memory(bytes);
                    let mut universe = builder.build(&pattern).unwrap();
                    universe.advance(generations).unwrap();
                    let last = universe.pattern();
                    Box::new(move || format!("{} {}", universe.generation(), last.digest()))
                }))
            }
            Self::Census(rule, soups) => {
                let soups = soups * args.census_factor;
                Some(Box::new(move || {
                    let search = SoupSearch::new("lifeleap").rule(rule.parse().unwrap());
                    let census = search.run(soups).unwrap();
                    Box::new(move || census.to_json())
                }))
            }
            Self::Ships(rule, speed, width, mirror) => Some(Box::new(move || {
                let search = ShipSearch::new(speed.parse().unwrap(), width, mirror);
                let finding = search.rule(rule.parse().unwrap()).run().unwrap();
                Box::new(move || format!("{finding:?}"))
            })),
        }
    }
}

/// Touches and frees more memory than any case needs. The host of a virtual machine may take back
/// pages that have long been free, and one such page would hold up a worker for milliseconds.
fn warm_memory() {
    let mut pages = Pages::<u8>::default();
    assert!(pages.resize(1 << 30));
    for page in pages.chunks_mut(4096) {
        page[0] = 1;
    }
    std::hint::black_box(&pages[..]);
}

/// One case's runs, which must all give the same answer.
struct Runs {
    job: Prepared,
    repeats: usize,
    answer: Option<String>,
}

impl Runs {
    fn check(&mut self, answer: Answer) {
        let answer = answer();
        assert!(*self.answer.get_or_insert(answer.clone()) == answer, "two runs disagree");
    }

    fn real(&mut self, threads: usize) -> Duration {
        let pool = new_pool(threads).unwrap();
        let mut best = Duration::MAX;
        for _ in 0..self.repeats {
            warm_memory();
            let started = Instant::now();
            let answer = pool.install(&self.job);
            best = best.min(started.elapsed());
            self.check(answer);
            if best > LONG_RUN {
                self.repeats = 1;
                break;
            }
        }
        best
    }

    fn simulated(&mut self, workers: usize) -> Timing {
        let mut timings = Vec::new();
        for _ in 0..self.repeats {
            warm_memory();
            let (answer, timing) = simulate(workers, &self.job);
            timings.push(timing);
            self.check(answer);
        }
        timings.into_iter().min_by_key(|timing| timing.elapsed).unwrap()
    }
}

fn main() {
    let args = Args::parse();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!("All but the real speed-up is simulated, and ignores contention for memory.");
    println!("Each cell has the speed-up, then the work and the spinning as multiples of one");
    println!("thread's time, then the share of that time in which one worker was alone.\n");
    let heads =
        String::from_iter(args.workers.iter().map(|workers| format!(" {workers} workers |")));
    println!("| Case | One thread, seconds | Real, {cores} cores |{heads}");
    println!("|---|{}", "---:|".repeat(2 + args.workers.len()));
    for &(name, job) in CASES {
        if !args.filters.is_empty() && !args.filters.iter().any(|filter| name.contains(filter)) {
            continue;
        }
        let Some(job) = job.prepare(&args) else { continue };
        let mut runs = Runs { job, repeats: args.repeats.max(1), answer: None };
        let alone = runs.real(1);
        let real = alone.div_duration_f64(runs.real(cores));
        let mut row = format!("| {name} | {:.2} | {real:.1} |", alone.as_secs_f64());
        for &workers in &args.workers {
            let Timing { elapsed, work, serial, spinning } = runs.simulated(workers);
            row += &format!(
                " {:.1} ({:.2} + {:.2}; {:.0}%) |",
                alone.div_duration_f64(elapsed),
                work.div_duration_f64(alone),
                spinning.div_duration_f64(alone),
                100.0 * serial.div_duration_f64(alone),
            );
        }
        println!("{row}");
    }
}
