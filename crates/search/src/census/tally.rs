//! [`Census`]: what has been counted, and of which soups.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use lifeleap_analysis::{ObjectCount, count_objects};
use lifeleap_pattern::{Error, ErrorKind, Result, Rule};

use super::Terms;

/// The soups that are kept as samples of each object.
const SAMPLES: usize = 5;

/// The soups that are listed as the longest-lived.
const LONGEST_LIVED: usize = 10;

/// The objects that some soups leave. It prints as a table.
///
/// [`census_soup`](crate::census_soup) makes the soup of any seed that it lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(super) terms: Terms,
    /// In order, with gaps between them.
    pub(super) ranges: Vec<Range<u64>>,
    pub(super) objects: BTreeMap<Arc<str>, Sightings>,
    /// In order.
    pub(super) unsettled: Vec<u64>,
    /// Lifespans and soup numbers, in order.
    pub(super) longest_lived: Vec<(Reverse<u64>, u64)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Sightings {
    pub count: u64,
    /// The lowest numbers of soups with the object, in order.
    pub samples: Vec<u64>,
}

impl Census {
    pub(super) fn new(terms: Terms) -> Self {
        let (ranges, objects, unsettled, longest_lived) = Default::default();
        Self { terms, ranges, objects, unsettled, longest_lived }
    }

    /// The text that every soup's seed starts with.
    pub fn seed(&self) -> &str {
        &self.terms.seed
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.terms.rule
    }

    /// The number of soups, unsettled ones included.
    pub fn soups(&self) -> u64 {
        self.ranges.iter().map(|range| range.end - range.start).sum()
    }

    /// The numbers that end those soups' seeds, in order. One run gives one range, or none.
    pub fn ranges(&self) -> &[Range<u64>] {
        &self.ranges
    }

    /// Every sort of object, with the commonest first.
    pub fn objects(&self) -> Vec<ObjectCount> {
        count_objects(self.objects.iter().map(|(code, it)| (code, it.count)), self.rule())
    }

    /// How many objects have this apgcode.
    pub fn count(&self, apgcode: &str) -> u64 {
        self.objects.get(apgcode).map_or(0, |it| it.count)
    }

    /// How many objects there are of all sorts.
    pub fn total(&self) -> u64 {
        self.objects.values().map(|it| it.count).fold(0, u64::saturating_add)
    }

    /// The seeds of the first few soups that leave this object.
    pub fn samples(&self, apgcode: &str) -> Vec<String> {
        self.objects.get(apgcode).map(|it| self.seeds(&it.samples)).unwrap_or_default()
    }

    /// The seeds of all soups that were not seen to settle into objects within the bounds.
    /// Nothing of theirs is counted.
    pub fn unsettled(&self) -> Vec<String> {
        self.seeds(&self.unsettled)
    }

    /// The seeds of the ten soups that settle last, each with that generation, the latest first.
    pub fn longest_lived(&self) -> Vec<(String, u64)> {
        let soups = self.longest_lived.iter();
        soups.map(|&(Reverse(lifespan), number)| (self.terms.seed_of(number), lifespan)).collect()
    }

    /// Adds the soups of `other`. The result is what one run over all of them would give.
    ///
    /// # Errors
    /// If the two differ in seed, rule or bounds, or share a soup. This census is then unchanged.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        let refuse =
            |cause| Error::new(ErrorKind::Invalid, format!("cannot merge censuses {cause}"));
        let (ours, theirs) = (&self.terms, &other.terms);
        if ours.seed != theirs.seed {
            return Err(refuse(format!("of the seeds {:?} and {:?}", ours.seed, theirs.seed)));
        }
        if ours.rule != theirs.rule {
            return Err(refuse(format!("in the rules {} and {}", ours.rule, theirs.rule)));
        }
        if ours != theirs {
            let [ours, theirs] = [ours, theirs].map(|it| {
                format!("{} generations and {} cells", it.max_generations, it.max_population)
            });
            return Err(refuse(format!("with the bounds {ours}, and {theirs}")));
        }
        self.ranges = joined([&self.ranges[..], &other.ranges].concat())
            .map_err(|number| refuse(format!("that both count {:?}", ours.seed_of(number))))?;
        for (apgcode, theirs) in &other.objects {
            let ours = self.objects.entry(apgcode.clone()).or_default();
            ours.count = ours.count.saturating_add(theirs.count);
            keep_first(SAMPLES, &mut ours.samples, &theirs.samples);
        }
        keep_first(usize::MAX, &mut self.unsettled, &other.unsettled);
        keep_first(LONGEST_LIVED, &mut self.longest_lived, &other.longest_lived);
        Ok(())
    }

    /// Counts the soup after the last, with its objects if it settles.
    pub(super) fn add(&mut self, number: u64, apgcodes: Option<Vec<Arc<str>>>) {
        match self.ranges.last_mut() {
            Some(range) => range.end = number + 1,
            None => self.ranges.push(number..number + 1),
        }
        let Some(apgcodes) = apgcodes else { return self.unsettled.push(number) };
        for apgcode in apgcodes {
            let Sightings { count, samples } = self.objects.entry(apgcode).or_default();
            *count += 1;
            if samples.len() < SAMPLES && samples.last() != Some(&number) {
                samples.push(number);
            }
        }
    }

    /// Whether a soup with this lifespan can be among the longest-lived.
    pub(super) fn would_rank(&self, lifespan: u64) -> bool {
        self.longest_lived.get(LONGEST_LIVED - 1).is_none_or(|(last, _)| lifespan >= last.0)
    }

    pub(super) fn rank(&mut self, number: u64, lifespan: u64) {
        keep_first(LONGEST_LIVED, &mut self.longest_lived, &[(Reverse(lifespan), number)]);
    }

    fn seeds(&self, numbers: &[u64]) -> Vec<String> {
        numbers.iter().map(|&number| self.terms.seed_of(number)).collect()
    }
}

/// Leaves in `ours` the lowest `count` items of both lists, in order.
fn keep_first<T: Ord + Clone>(count: usize, ours: &mut Vec<T>, theirs: &[T]) {
    ours.extend_from_slice(theirs);
    ours.sort();
    ours.truncate(count);
}

/// The ranges in order, with those that abut made one. The error is a number that two share.
pub(super) fn joined(mut ranges: Vec<Range<u64>>) -> Result<Vec<Range<u64>>, u64> {
    ranges.sort_by_key(|range| range.start);
    let mut joined = Vec::<Range<u64>>::new();
    for range in ranges {
        match joined.last_mut() {
            Some(last) if range.start < last.end => return Err(range.start),
            Some(last) if range.start == last.end => last.end = range.end,
            _ => joined.push(range),
        }
    }
    Ok(joined)
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (soups, total, unsettled) = (self.soups(), self.total(), self.unsettled.len());
        write!(f, "{soups} soups in {}: {total} objects, {unsettled} unsettled", self.rule())?;
        for object in self.objects() {
            let share = 100.0 * object.count() as f64 / total as f64;
            write!(f, "\n{:>12} {share:>7.3}%  {}", object.count(), object.apgcode())?;
            object.name().iter().try_for_each(|name| write!(f, " ({name})"))?;
        }
        Ok(())
    }
}
