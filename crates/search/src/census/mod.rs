//! Counting the objects that random soups leave.
//!
//! Threads take soups in turn, and what they find is added up in the order of the seeds. So the
//! result does not depend on the threads, and an interrupted one covers a range without gaps.

mod field;
mod growth;
mod haul;
mod json;
mod runner;
mod symmetry;
mod tally;

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use lifeleap_engine::Control;
use lifeleap_pattern::{Error, ErrorKind, Pattern, Result, Rule};
use lifeleap_rule::check_life_like;
use lifeleap_runtime::threads;
use md5::{Digest, Md5};
use rayon::prelude::*;

use runner::{Remains, SoupRunner};
pub use symmetry::Symmetry;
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
/// [`Symmetry::soup`] makes the others.
///
/// ```
/// assert_eq!(lifeleap::census_soup("k_test0").population(), 131u8.into());
/// ```
pub fn census_soup(seed: &str) -> Pattern {
    Symmetry::C1.soup(seed)
}

/// All that decides what becomes of the soup with a given number.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Terms {
    seed: String,
    symmetry: Symmetry,
    rule: Rule,
    max_generations: u64,
    max_population: u64,
}

impl Terms {
    fn seed_of(&self, number: u64) -> String {
        format!("{}{number}", self.seed)
    }

    fn soup(&self, number: u64) -> Result<Pattern> {
        self.symmetry.soup(&self.seed_of(number)).fit_to(self.rule)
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
            symmetry: Symmetry::C1,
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

    /// Makes the soups with this symmetry instead of C1.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { terms: Terms { symmetry, ..self.terms }, ..self }
    }

    /// Starts with the soup of this number instead of 0.
    pub fn start(self, start: u64) -> Self {
        Self { start, ..self }
    }

    /// Reports a soup as unsettled if it is not seen to settle or to grow in this many generations.
    pub fn max_generations(self, max_generations: u64) -> Self {
        Self { terms: Terms { max_generations, ..self.terms }, ..self }
    }

    /// Reports a soup on the plane as unsettled once it is seen to have more cells than this,
    /// unless its growth can be named.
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
            let (counted, settled) = self.round(&mut runners, next, end)?;
            next += counted.soups();
            census.merge(&counted)?;
            contenders.extend(settled.into_iter().filter(|&(by, _)| census.would_rank(by)));
            let is_due = saved_at.elapsed() >= interval && next < end;
            if is_due || contenders.len() >= MAX_CONTENDERS {
                rank(&mut contenders, &mut runners, &mut census)?;
            }
            if is_due {
                save(&census);
                saved_at = Instant::now();
            }
            progress(next - self.start);
        }
        rank(&mut contenders, &mut runners, &mut census)?;
        Ok(census)
    }

    /// Counts the soups from `first` on, as many as one round has time for. Also lists those that settle.
    fn round(
        &self,
        runners: &mut [SoupRunner],
        first: u64,
        end: u64,
    ) -> Result<(Census, Vec<Settled>)> {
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
        let mut done = Vec::from_iter(shares.iter().flatten().map(|&(number, _)| number));
        done.sort();
        let end =
            first + (first..end).zip(done).take_while(|(due, number)| due == number).count() as u64;
        let count = |mut share: Vec<(u64, Option<Remains>)>| {
            share.retain(|&(number, _)| number < end);
            let settled =
                share.iter().filter_map(|(number, it)| Some((it.as_ref()?.settled_by?, *number)));
            (Vec::from_iter(settled), Census::of_soups(self.terms.clone(), share))
        };
        let (mut census, mut settled) = (Census::new(self.terms.clone()), Vec::new());
        for (more, counted) in Vec::from_par_iter(shares.into_par_iter().map(count)) {
            settled.extend(more);
            census.add_findings(&counted);
        }
        census.ranges.extend((first < end).then_some(first..end));
        Ok((census, settled))
    }
}

/// A generation by which a soup has settled, and its number.
type Settled = (u64, u64);

/// Times those `contenders` exactly that can be among the longest-lived.
fn rank(
    contenders: &mut Vec<Settled>,
    runners: &mut [SoupRunner],
    census: &mut Census,
) -> Result<()> {
    contenders.sort_unstable_by_key(|&contender| Reverse(contender));
    for batch in contenders.chunks(runners.len()) {
        if !census.would_rank(batch[0].0) {
            break;
        }
        let time = |(runner, &(_, number)): (&mut SoupRunner, &Settled)| {
            Ok((number, runner.lifespan(number)?))
        };
        let timed: Vec<_> = runners.par_iter_mut().zip(batch).map(time).collect::<Result<_>>()?;
        timed.into_iter().for_each(|(number, lifespan)| census.rank(number, lifespan));
    }
    contenders.clear();
    Ok(())
}

/// The MD5 of `text` in hexadecimal, which is part of some of apgsearch's names and files.
fn md5(text: &str) -> String {
    Md5::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
