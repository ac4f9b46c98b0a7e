//! A census as JSON.
//!
//! Every release reads what an earlier one wrote. Keys that it does not know are passed over, so
//! the version rises only if an old release would misread a new file.

use std::cmp::Reverse;
use std::fs::File;
use std::ops::Range;
use std::path::Path;

use indexmap::IndexMap;
use lifeleap_base::limits::MAX_FILE_BYTES;
use lifeleap_base::{invalid, read_text, write_atomically};
use lifeleap_pattern::orbit::has_square_symmetry;
use lifeleap_pattern::{Error, ErrorKind, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::tally::{Sightings, joined};
use super::{Census, Terms};

const FORMAT: &str = "lifeleap-census";
const VERSION: u64 = 2;

/// Version 1 has the least apgcodes over eight orientations, even in a rule that lacks some of them.
/// Such a code does not tell which object it was, so it is kept apart under this prefix.
const UNTRUE_CODE: &str = "square_";

/// What every version starts with.
#[derive(Deserialize)]
struct Heading {
    #[serde(default)]
    format: Value,
    version: Option<Number>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: Number,
    rule: String,
    seed: String,
    max_generations: Decimal,
    max_population: Decimal,
    ranges: Vec<Range<Decimal>>,
    soups: Number,
    objects: IndexMap<String, Number>,
    #[serde(skip_deserializing)]
    names: IndexMap<String, &'static str>,
    samples: IndexMap<String, Vec<String>>,
    longest_lived: Vec<Lifespan>,
    unsettled: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Lifespan {
    seed: String,
    settles_at: Decimal,
}

/// A whole number. It is read from a string too.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Value")]
struct Number(u64);

impl TryFrom<Value> for Number {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let number = value.as_u64().or_else(|| value.as_str()?.parse().ok());
        number.map(Self).ok_or("expected a whole number from 0 to 2^64 − 1")
    }
}

/// A whole number that is written as a string, since it may outgrow a JSON reader's numbers.
#[derive(Clone, Copy, Deserialize)]
#[serde(from = "Number")]
struct Decimal(u64);

impl From<Number> for Decimal {
    fn from(Number(number): Number) -> Self {
        Self(number)
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl Census {
    /// The census as one line of JSON, which [`from_json`](Self::from_json) reads in this release
    /// and every later one.
    pub fn to_json(&self) -> String {
        let objects = self.objects();
        let coded = || objects.iter().map(|object| (object.apgcode().to_owned(), object));
        let lifespan = |(seed, generation)| Lifespan { seed, settles_at: Decimal(generation) };
        let stored = Stored {
            format: FORMAT.to_owned(),
            version: Number(if has_square_symmetry(&self.rule()) { 1 } else { VERSION }),
            rule: self.rule().to_string(),
            seed: self.seed().to_owned(),
            max_generations: Decimal(self.terms.max_generations),
            max_population: Decimal(self.terms.max_population),
            ranges: self.ranges.iter().map(|it| Decimal(it.start)..Decimal(it.end)).collect(),
            soups: Number(self.soups()),
            objects: coded().map(|(code, it)| (code, Number(it.count()))).collect(),
            names: coded().filter_map(|(code, it)| Some((code, it.name()?))).collect(),
            samples: coded().map(|(code, it)| (code, self.samples(it.apgcode()))).collect(),
            longest_lived: self.longest_lived().into_iter().map(lifespan).collect(),
            unsettled: self.unsettled(),
        };
        serde_json::to_string(&stored).expect("every key is a string")
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    ///
    /// In a hexagonal or MAP rule, the apgcodes of a census of version 1 get the prefix `square_`,
    /// since they were taken over orientations that the rule does not have.
    ///
    /// # Errors
    /// If `text` is not such a census, contradicts itself, or is of a later version.
    pub fn from_json(text: &str) -> Result<Self> {
        // The heading is read first, since a later version may have other keys.
        let heading: Heading = parse(text)?;
        if heading.format != FORMAT {
            return Err(invalid(format!("this is no census: its \"format\" is not {FORMAT:?}")));
        }
        if let Some(Number(version)) = heading.version.filter(|it| it.0 > VERSION) {
            let message = format!("the census is of version {version}: it needs a later lifeleap");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let stored: Stored = parse(text)?;
        let mut census = Self::new(Terms {
            seed: stored.seed.clone(),
            rule: stored.rule.parse()?,
            max_generations: stored.max_generations.0,
            max_population: stored.max_population.0,
        });
        let ranges = Vec::from_iter(stored.ranges.iter().map(|it| it.start.0..it.end.0));
        if ranges.iter().any(Range::is_empty) {
            return Err(invalid("one of the \"ranges\" holds no soup"));
        }
        census.ranges =
            joined(ranges).map_err(|it| invalid(format!("two \"ranges\" hold soup {it}")))?;
        if stored.soups.0 != census.soups() {
            return Err(invalid("\"soups\" is not the number of soups in \"ranges\""));
        }
        census.read_findings(&stored)?;
        Ok(census)
    }

    /// Whether any apgcode has the prefix that [`from_json`](Self::from_json) gives to untrue ones.
    pub fn has_untrue_codes(&self) -> bool {
        self.objects.keys().any(|code| code.starts_with(UNTRUE_CODE))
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
        let text =
            File::open(&path).map_err(Error::from).and_then(|it| read_text(it, MAX_FILE_BYTES));
        let census = text.and_then(|text| Self::from_json(&text));
        census.map_err(|error| error.at(path.as_ref().display()))
    }

    fn read_findings(&mut self, stored: &Stored) -> Result<()> {
        let is_untrue = stored.version.0 < 2 && !has_square_symmetry(&self.rule());
        let prefix = if is_untrue { UNTRUE_CODE } else { "" };
        for (apgcode, &Number(count)) in &stored.objects {
            let missing = || invalid(format!("\"samples\": {apgcode:?} is missing"));
            let samples =
                self.soups_of(stored.samples.get(apgcode).ok_or_else(missing)?, "samples")?;
            self.objects.insert(format!("{prefix}{apgcode}").into(), Sightings { count, samples });
        }
        self.unsettled = self.soups_of(&stored.unsettled, "unsettled")?;
        for Lifespan { seed, settles_at } in &stored.longest_lived {
            self.longest_lived.push((Reverse(settles_at.0), self.soup_of(seed, "longest_lived")?));
        }
        self.longest_lived.sort_unstable();
        Ok(())
    }

    fn soups_of(&self, seeds: &[String], key: &str) -> Result<Vec<u64>> {
        let mut numbers: Vec<_> =
            seeds.iter().map(|it| self.soup_of(it, key)).collect::<Result<_>>()?;
        numbers.sort_unstable();
        Ok(numbers)
    }

    /// The number of the soup with this seed, which is stored under `key`.
    fn soup_of(&self, seed: &str, key: &str) -> Result<u64> {
        let is_counted = |number: &u64| {
            let range = self.ranges.get(self.ranges.partition_point(|it| it.end <= *number));
            range.is_some_and(|it| it.contains(number)) && self.terms.seed_of(*number) == seed
        };
        let number = seed.strip_prefix(self.seed()).and_then(|digits| digits.parse().ok());
        let stranger = || invalid(format!("{key:?}: {seed:?} is not the seed of one of its soups"));
        number.filter(is_counted).ok_or_else(stranger)
    }
}

/// Reads `text`, and names the keys that lead to any error.
fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    let value: Value = serde_json::from_str(text)
        .map_err(|error| invalid(format!("a census is JSON, and this is not: {error}")))?;
    serde_path_to_error::deserialize(value).map_err(|error| {
        let keys = error.path().iter().map(|key| format!("{:?}: ", key.to_string()));
        invalid(format!("{}{}", String::from_iter(keys), error.inner()))
    })
}
