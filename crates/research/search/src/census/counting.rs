//! [`Counter`]: running soups on all threads.
//!
//! Threads take soups in turn, and what they find is added up in the order of the seeds. So the
//! result does not depend on the threads, and an interrupted one covers a range without gaps.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use lifeleap_driver::Cap;
use lifeleap_engine::Control;
use lifeleap_pattern::{Error, ErrorKind, Result};
use lifeleap_platform::workers;

use super::runner::{Remains, SoupRunner};
use super::{Census, Terms};

/// The time between two reports of progress. At each, threads wait for the slowest soup.
const ROUND: Duration = Duration::from_millis(250);

/// The soups that may be among the longest-lived are timed exactly once there are this many.
const MAX_CONTENDERS: usize = 1 << 16;

/// A soup that may be among the longest-lived.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Contender {
    settled_by: u64,
    number: u64,
}

/// What one thread has done in a round.
#[derive(Default)]
struct Share {
    soups: Vec<(u64, Option<Remains>)>,
    failure: Option<(u64, Error)>,
}

pub struct Counter<'a> {
    terms: &'a Terms,
    cap: Cap,
    control: &'a Control,
    /// One for each thread that works, each with an equal part of the cap.
    runners: Vec<SoupRunner<'a>>,
    contenders: Vec<Contender>,
}

impl<'a> Counter<'a> {
    pub fn new(terms: &'a Terms, cap: Cap, control: &'a Control) -> Self {
        let mut counter = Self { terms, cap, control, runners: Vec::new(), contenders: Vec::new() };
        counter.share_among(workers::count());
        counter
    }

    fn share_among(&mut self, threads: usize) {
        let cap = self.cap.chosen().map(|bytes| bytes / threads);
        self.runners.clear();
        self.runners.resize_with(threads, || SoupRunner::new(self.terms, cap));
    }

    /// Halves the threads if that may get past `error`, and otherwise returns it.
    fn make_room(&mut self, number: u64, error: Error) -> Result<()> {
        if error.kind() != ErrorKind::OutOfMemory || self.runners.len() == 1 {
            return Err(error.at(format_args!("soup {:?}", self.terms.seed_of(number))));
        }
        self.share_among(self.runners.len() / 2);
        Ok(())
    }

    /// Adds the first soups of `range` to `census`: as many as one round has time for, and none
    /// after one that fails.
    pub fn count_some(&mut self, census: &mut Census, range: Range<u64>) -> Result<()> {
        let mut shares = self.run_round(range.clone());
        let mut done = Vec::from_iter(shares.iter().flat_map(|it| &it.soups).map(|soup| soup.0));
        done.sort();
        let unbroken = range.clone().zip(done).take_while(|(due, number)| due == number).count();
        let counted = range.start..range.start + unbroken as u64;
        let failure = shares.iter_mut().filter_map(|it| it.failure.take()).min_by_key(|it| it.0);
        self.add(census, shares, counted)?;
        if let Some((number, error)) = failure {
            self.make_room(number, error)?;
        }
        if self.contenders.len() >= MAX_CONTENDERS {
            self.rank(census)?;
        }
        Ok(())
    }

    fn run_round(&mut self, range: Range<u64>) -> Vec<Share> {
        let next = AtomicU64::new(range.start);
        let started = self.control.now();
        let control = self.control;
        let take = |number| (number < range.end).then(|| number + 1);
        let work = |runner: &mut SoupRunner| {
            let mut share = Share::default();
            while let Ok(number) = next.fetch_update(Relaxed, Relaxed, take) {
                match runner.run(number, control) {
                    Ok(remains) => share.soups.push((number, remains)),
                    Err(_) if control.check().is_err() => break,
                    Err(error) => {
                        // No later soup would be counted.
                        next.store(range.end, Relaxed);
                        share.failure = Some((number, error));
                    }
                }
                if control.now() - started >= ROUND {
                    break;
                }
            }
            share
        };
        workers::map(&mut self.runners, work)
    }

    /// Adds the soups of `range` to `census`.
    fn add(&mut self, census: &mut Census, shares: Vec<Share>, range: Range<u64>) -> Result<()> {
        if range.is_empty() {
            return Ok(());
        }
        let tally = |Share { mut soups, .. }| {
            soups.retain(|(number, _)| range.contains(number));
            let contender = |&(number, ref remains): &(u64, Option<Remains>)| {
                Some(Contender { settled_by: remains.as_ref()?.settled_by?, number })
            };
            let mut contenders = Vec::from_iter(soups.iter().filter_map(contender));
            contenders.retain(|contender| census.would_rank(contender.settled_by));
            (contenders, Census::of_soups(self.terms.clone(), soups))
        };
        let mut counted = Census::new(self.terms.clone());
        for (contenders, findings) in workers::map(shares, tally) {
            self.contenders.extend(contenders);
            counted.add_findings(&findings);
        }
        counted.ranges.push(range);
        census.merge(&counted)
    }

    /// Times those contenders exactly that can be among the longest-lived. Until then, that list of
    /// `census` is not complete.
    pub fn rank(&mut self, census: &mut Census) -> Result<()> {
        self.contenders.sort_unstable_by_key(|&contender| Reverse(contender));
        let mut timed = 0;
        while self.contenders.get(timed).is_some_and(|next| census.would_rank(next.settled_by)) {
            let time = |(runner, contender): (&mut SoupRunner, &Contender)| {
                (contender.number, runner.lifespan(contender.number))
            };
            let batch = self.runners.iter_mut().zip(&self.contenders[timed..]);
            for (number, lifespan) in workers::map(batch, time) {
                match lifespan {
                    Ok(lifespan) => census.rank(number, lifespan),
                    Err(error) => {
                        self.make_room(number, error)?;
                        break;
                    }
                }
                timed += 1;
            }
        }
        self.contenders.clear();
        Ok(())
    }
}
