//! Counting the objects that random soups leave.
//!
//! Threads take soups in turn, and what they find is added up in the order of the seeds. So the
//! result does not depend on the threads, and an interrupted one covers a range without gaps.

mod json;
mod runner;
mod tally;

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use lifeleap_engine::Control;
use lifeleap_pattern::{Error, ErrorKind, Pattern, Result, Rule};
use lifeleap_rule::check_life_like;
use lifeleap_runtime::threads;
use lifeleap_tree::Canvas;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use runner::{Remains, SoupRunner};
pub use tally::Census;

/// The time between two reports of progress. At each, threads wait for the slowest soup.
const ROUND: Duration = Duration::from_millis(250);

/// The soups that may be among the longest-lived are timed exactly once there are this many.
const MAX_CONTENDERS: usize = 1 << 16;

/// Counts the objects that `soups` soups leave in Conway's Life. Their seeds are `seed` followed by
/// 0, 1, 2 and so on. [`SoupSearch`] has the options.
///
/// ```
/// let census = lifeleap::census("k_test", 100)?;
/// assert_eq!(census.soups(), 100);
/// assert!(census.count("xs4_33") > census.count("xs4_252"));
/// # Ok::<(), lifeleap::Error>(())
/// ```
///
/// # Errors
/// If memory runs out.
pub fn census(seed: &str, soups: u64) -> Result<Census> {
    SoupSearch::new(seed).run(soups)
}

/// The 16×16 soup that Catagolue's C1 census makes from `seed`, with its top-left at (0, 0).
///
/// ```
/// assert_eq!(lifeleap::census_soup("k_test0").population(), 131u8.into());
/// ```
pub fn census_soup(seed: &str) -> Pattern {
    let mut canvas = Canvas::default();
    for (y, row) in (0..).zip(Sha256::digest(seed).chunks(2)) {
        canvas.paint(0, y, u16::from_be_bytes([row[0], row[1]]).into());
    }
    Pattern::default().with_tree(canvas.finish())
}

/// All that decides what becomes of the soup with a given number.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Terms {
    seed: String,
    rule: Rule,
    max_generations: u64,
    max_population: u64,
}

impl Terms {
    fn seed_of(&self, number: u64) -> String {
        format!("{}{number}", self.seed)
    }

    fn soup(&self, number: u64) -> Result<Pattern> {
        census_soup(&self.seed_of(number)).fit_to(self.rule)
    }
}

/// Options for a [`census`].
///
/// ```
/// use lifeleap::SoupSearch;
///
/// let search = SoupSearch::new("k_test").rule("highlife".parse()?);
/// let mut first = search.run(20)?;
/// first.merge(&search.clone().start(20).run(30)?)?;
/// assert_eq!(first, search.run(50)?);
/// # Ok::<(), lifeleap::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SoupSearch {
    terms: Terms,
    start: u64,
    control: Control,
}

impl SoupSearch {
    /// The generations that a soup has to settle in, unless another bound is chosen.
    pub const DEFAULT_MAX_GENERATIONS: u64 = 120_000;

    /// The population at which a soup is given up, unless another bound is chosen.
    pub const DEFAULT_MAX_POPULATION: u64 = 20_000;

    /// The default options, for the soups whose seeds are `seed` followed by a number.
    pub fn new(seed: &str) -> Self {
        let terms = Terms {
            seed: seed.to_owned(),
            rule: Rule::LIFE,
            max_generations: Self::DEFAULT_MAX_GENERATIONS,
            max_population: Self::DEFAULT_MAX_POPULATION,
        };
        Self { terms, start: 0, control: Control::new() }
    }

    /// Runs the soups in this rule, and on its board if it has one.
    pub fn rule(self, rule: Rule) -> Self {
        Self { terms: Terms { rule, ..self.terms }, ..self }
    }

    /// Starts with the soup of this number instead of 0.
    pub fn start(self, start: u64) -> Self {
        Self { start, ..self }
    }

    /// Reports a soup as unsettled if it is not seen to settle in this many generations.
    pub fn max_generations(self, max_generations: u64) -> Self {
        Self { terms: Terms { max_generations, ..self.terms }, ..self }
    }

    /// Reports a soup on the plane as unsettled once it is seen to have more cells than this.
    pub fn max_population(self, max_population: u64) -> Self {
        Self { terms: Terms { max_population, ..self.terms }, ..self }
    }

    /// Lets `control` stop the census, which then returns what it has counted.
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// Counts the objects that `soups` soups leave, on all threads of the current rayon pool.
    ///
    /// If the control stops it, the result has fewer [`soups`](Census::soups): the first ones.
    ///
    /// # Errors
    /// If the rule has more states or a longer range than Life, a soup does not fit its board, the
    /// numbers pass 2^64, or memory runs out.
    pub fn run(&self, soups: u64) -> Result<Census> {
        self.run_with_progress(soups, |_| {})
    }

    /// As [`run`](Self::run), and tells `progress` a few times a second how many soups are done.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with_progress(&self, soups: u64, progress: impl FnMut(u64)) -> Result<Census> {
        self.run_with_checkpoints(soups, progress, Duration::MAX, |_| {})
    }

    /// As [`run_with_progress`](Self::run_with_progress), and after each `interval` it gives `save`
    /// the census of the soups that are done.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with_checkpoints(
        &self,
        soups: u64,
        mut progress: impl FnMut(u64),
        interval: Duration,
        mut save: impl FnMut(&Census),
    ) -> Result<Census> {
        check_life_like(&self.terms.rule, "a census")?;
        let end = self.start.checked_add(soups).ok_or_else(|| {
            let message = format!("{soups} soups from number {} go past 2^64", self.start);
            Error::new(ErrorKind::Limit, message)
        })?;
        let mut runners: Vec<_> =
            (0..threads::count()).map(|_| SoupRunner::new(&self.terms)).collect();
        let (mut census, mut contenders) = (Census::new(self.terms.clone()), Vec::new());
        let (mut next, mut saved_at) = (self.start, Instant::now());
        while next < end && self.control.check().is_ok() {
            for remains in self.round(&mut runners, next, end)? {
                if let Some(Remains { settled_by, .. }) = remains
                    && census.would_rank(settled_by)
                {
                    contenders.push((settled_by, next));
                }
                census.add(next, remains.map(|remains| remains.apgcodes));
                next += 1;
            }
            let is_due = saved_at.elapsed() >= interval && next < end;
            if is_due || contenders.len() >= MAX_CONTENDERS {
                rank(&mut contenders, &mut runners[0], &mut census)?;
            }
            if is_due {
                save(&census);
                saved_at = Instant::now();
            }
            progress(next - self.start);
        }
        rank(&mut contenders, &mut runners[0], &mut census)?;
        Ok(census)
    }

    /// What the soups from `first` on leave, for as many as one round has time for.
    fn round(
        &self,
        runners: &mut [SoupRunner],
        first: u64,
        end: u64,
    ) -> Result<Vec<Option<Remains>>> {
        let (next, started) = (AtomicU64::new(first), Instant::now());
        let take = |number| (number < end).then(|| number + 1);
        let work = |runner: &mut SoupRunner| {
            let mut done = Vec::new();
            while let Ok(number) = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take) {
                match runner.run(number, &self.control) {
                    Ok(remains) => done.push((number, remains)),
                    Err(_) if self.control.check().is_err() => break,
                    Err(error) => return Err(error),
                }
                if started.elapsed() >= ROUND {
                    break;
                }
            }
            Ok(done)
        };
        let shares: Vec<_> = runners.par_iter_mut().map(work).collect::<Result<_>>()?;
        let mut done: Vec<_> = shares.into_iter().flatten().collect();
        done.sort_unstable_by_key(|&(number, _)| number);
        let gapless = (first..end).zip(done).take_while(|(due, (number, _))| due == number);
        Ok(gapless.map(|(_, (_, remains))| remains).collect())
    }
}

/// Times those `contenders` exactly that can be among the longest-lived. Each is a generation by
/// which a soup has settled, and its number.
fn rank(
    contenders: &mut Vec<(u64, u64)>,
    runner: &mut SoupRunner,
    census: &mut Census,
) -> Result<()> {
    contenders.sort_unstable_by_key(|&contender| Reverse(contender));
    for (settled_by, number) in contenders.drain(..) {
        if census.would_rank(settled_by) {
            census.rank(number, runner.lifespan(number)?);
        }
    }
    Ok(())
}
