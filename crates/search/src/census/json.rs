//! A census as JSON.
//!
//! Every release reads what an earlier one wrote. Keys that it does not know are passed over, so
//! the version rises only if an old release would misread a new file.

use std::cmp::Reverse;
use std::fs::File;
use std::path::Path;

use lifeleap_analysis::ObjectCount;
use lifeleap_base::{read_text, write_atomically};
use lifeleap_pattern::{Error, ErrorKind, Result};
use serde_json::{Map, Value, json};

use super::tally::{Sightings, joined};
use super::{Census, Terms};

const FORMAT: &str = "lifeleap-census";
const VERSION: u64 = 2;

/// Version 1 has the least apgcodes over eight orientations, even in a rule that lacks some of them.
/// Such a code does not tell which object it was, so it is kept apart under this prefix.
const UNTRUE_CODE: &str = "square_";

impl Census {
    /// The census as one line of JSON, which [`from_json`](Self::from_json) reads in this release
    /// and every later one.
    pub fn to_json(&self) -> String {
        let objects = self.objects();
        let by_apgcode = |value: &dyn Fn(&ObjectCount) -> Option<Value>| -> Map<_, _> {
            objects.iter().filter_map(|it| Some((it.apgcode().to_owned(), value(it)?))).collect()
        };
        let ranges = self.ranges.iter();
        let ranges =
            ranges.map(|it| json!({"start": it.start.to_string(), "end": it.end.to_string()}));
        let longest_lived = self.longest_lived().into_iter();
        let longest_lived =
            longest_lived.map(|(seed, at)| json!({"seed": seed, "settles_at": at.to_string()}));
        let census = json!({
            "format": FORMAT,
            "version": if lifeleap_pattern::orbit::has_square_symmetry(&self.rule()) { 1 } else { VERSION },
            "rule": self.rule().to_string(),
            "seed": self.seed(),
            "max_generations": self.terms.max_generations.to_string(),
            "max_population": self.terms.max_population.to_string(),
            "ranges": Value::from_iter(ranges),
            "soups": self.soups(),
            "objects": by_apgcode(&|it| Some(it.count().into())),
            "names": by_apgcode(&|it| it.name().map(Value::from)),
            "samples": by_apgcode(&|it| Some(self.samples(it.apgcode()).into())),
            "longest_lived": Value::from_iter(longest_lived),
            "unsettled": self.unsettled(),
        });
        census.to_string()
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    ///
    /// In a hexagonal or MAP rule, the apgcodes of a census of version 1 get the prefix `square_`,
    /// since they were taken over orientations that the rule does not have.
    ///
    /// # Errors
    /// If `text` is not such a census, contradicts itself, or is of a later version.
    pub fn from_json(text: &str) -> Result<Self> {
        let value: Value = serde_json::from_str(text)
            .map_err(|error| invalid(format!("a census is JSON, and this is not: {error}")))?;
        if value["format"] != FORMAT {
            return Err(invalid(format!("this is no census: its \"format\" is not {FORMAT:?}")));
        }
        let version = field(&value, "version", number)?;
        if version > VERSION {
            let message = format!("the census is of version {version}: it needs a later lifeleap");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let mut census = Self::new(Terms {
            seed: field(&value, "seed", text_of)?.to_owned(),
            rule: field(&value, "rule", |rule| text_of(rule)?.parse())?,
            max_generations: field(&value, "max_generations", number)?,
            max_population: field(&value, "max_population", number)?,
        });
        census.ranges = field(&value, "ranges", |ranges| {
            let ranges = list(ranges, |range| {
                let range = field(range, "start", number)?..field(range, "end", number)?;
                if range.is_empty() { Err(invalid("a range holds no soup")) } else { Ok(range) }
            })?;
            joined(ranges).map_err(|number| invalid(format!("two ranges hold soup {number}")))
        })?;
        if field(&value, "soups", number)? != census.soups() {
            return Err(invalid("\"soups\" is not the number of soups in \"ranges\""));
        }
        let is_untrue =
            version < 2 && !lifeleap_pattern::orbit::has_square_symmetry(&census.rule());
        census.read_findings(&value, if is_untrue { UNTRUE_CODE } else { "" })?;
        Ok(census)
    }

    /// Writes the JSON to a file. An earlier file is replaced only once the new one is whole.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path, |file| Ok(writeln!(file, "{}", self.to_json())?))
    }

    /// Reads a file that [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`from_json`](Self::from_json).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let text = File::open(&path).map_err(Error::from).and_then(read_text);
        let census = text.and_then(|text| Self::from_json(&text));
        census.map_err(|error| error.at(path.as_ref().display()))
    }

    fn read_findings(&mut self, value: &Value, prefix: &str) -> Result<()> {
        let counts = field(value, "objects", |objects| {
            objects.as_object().ok_or_else(|| invalid("expected apgcodes with their counts"))
        })?;
        for apgcode in counts.keys() {
            let count = field(value, "objects", |counts| field(counts, apgcode, number))?;
            let samples =
                field(value, "samples", |all| field(all, apgcode, |it| self.soups_of(it)))?;
            self.objects.insert(format!("{prefix}{apgcode}").into(), Sightings { count, samples });
        }
        self.unsettled = field(value, "unsettled", |seeds| self.soups_of(seeds))?;
        self.longest_lived = field(value, "longest_lived", |soups| {
            list(soups, |soup| {
                let lifespan = field(soup, "settles_at", number)?;
                Ok((Reverse(lifespan), field(soup, "seed", |seed| self.soup_of(seed))?))
            })
        })?;
        self.longest_lived.sort_unstable();
        Ok(())
    }

    fn soups_of(&self, seeds: &Value) -> Result<Vec<u64>> {
        let mut numbers = list(seeds, |seed| self.soup_of(seed))?;
        numbers.sort_unstable();
        Ok(numbers)
    }

    /// The number of the soup with this seed.
    fn soup_of(&self, seed: &Value) -> Result<u64> {
        let seed = text_of(seed)?;
        let is_counted = |number: &u64| {
            let range = self.ranges.get(self.ranges.partition_point(|it| it.end <= *number));
            range.is_some_and(|it| it.contains(number)) && self.terms.seed_of(*number) == seed
        };
        let number = seed.strip_prefix(self.seed()).and_then(|digits| digits.parse().ok());
        let stranger = || invalid(format!("{seed:?} is not the seed of one of its soups"));
        number.filter(is_counted).ok_or_else(stranger)
    }
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

/// Reads the value under `key`, and names the key in any error.
fn field<'a, T>(of: &'a Value, key: &str, read: impl FnOnce(&'a Value) -> Result<T>) -> Result<T> {
    let value = of.get(key).ok_or_else(|| invalid(format!("{key:?} is missing")))?;
    read(value).map_err(|error| error.at(format_args!("{key:?}")))
}

fn list<T>(value: &Value, read: impl FnMut(&Value) -> Result<T>) -> Result<Vec<T>> {
    value.as_array().ok_or_else(|| invalid("expected a list"))?.iter().map(read).collect()
}

fn text_of(value: &Value) -> Result<&str> {
    value.as_str().ok_or_else(|| invalid("expected a string"))
}

/// A number, which may be written as a string.
fn number(value: &Value) -> Result<u64> {
    let number = value.as_u64().or_else(|| value.as_str()?.parse().ok());
    number.ok_or_else(|| invalid("expected a whole number from 0 to 2^64 − 1"))
}
