//! Where patterns come from: files, the built-in ones, and random soups.

use lifeleap::{Format, Reader, Rule, Soup, catalog};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{OrRaise, Spelled};
use crate::files;
use crate::pattern::Pattern;
use crate::signals::abandonable;

/// Up to this many cells, a soup is not worth a thread that would let Ctrl-C through.
const SMALL_AREA: u64 = 1 << 18;

/// The fields of a `lifeleap.catalog.Entry`.
#[derive(IntoPyObject)]
pub struct Entry {
    name: &'static str,
    title: &'static str,
    kind: &'static str,
    description: &'static str,
    discoverer: Option<&'static str>,
    year: Option<u16>,
    pattern: Pattern,
}

/// Load a pattern from a file, the catalog or an apgcode.
///
/// `source` is a path, an open file, a built-in name such as `"gosper-gun"`, an apgcode such as
/// `"xq4_153"`, or a line of RLE. An existing file wins over a name. Files are in any format,
/// gzipped or not, and what is doubtful in them is a `FormatWarning`. `rule` replaces the rule and
/// board. `input_format`, such as `"csv"` or `"coordinates"`, settles a file that could mean two things.
///
/// Raises `FileNotFoundError` if `source` is none of these, and `ValueError` for a bad file.
#[pyfunction]
#[pyo3(signature = (source, rule=None, *, input_format=None))]
pub fn load(
    source: &Bound<'_, PyAny>,
    rule: Option<Spelled<Rule>>,
    input_format: Option<Spelled<Format>>,
) -> PyResult<Pattern> {
    let reader = Reader::new().rule(rule.map(|it| it.0)).format(input_format.map(|it| it.0));
    files::open(source, &reader).map(Pattern)
}

/// The names of the built-in patterns.
#[pyfunction]
pub fn catalog_entries() -> Vec<&'static str> {
    catalog::entries().iter().map(catalog::Entry::name).collect()
}

/// What is known of one built-in pattern.
#[pyfunction]
pub fn catalog_entry(name: &str) -> PyResult<Entry> {
    let entry = catalog::entry(name).or_raise()?;
    Ok(Entry {
        name: entry.name(),
        title: entry.title(),
        kind: entry.kind(),
        description: entry.description(),
        discoverer: entry.discoverer(),
        year: entry.year(),
        pattern: Pattern(entry.pattern()),
    })
}

pub enum Seed {
    Number(u64),
    Text(String),
}

impl FromPyObject<'_, '_> for Seed {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        value.extract().map(Self::Text).or_else(|_| value.extract().map(Self::Number))
    }
}

/// Make a seeded random rectangle of cells, whose top left is (0, 0).
///
/// Each cell lives with probability `density`, by default 0.5, or else exactly `cells` of them do.
/// `seed` is a number or any text. If `rule` has a finite board, the soup is put on it.
#[pyfunction]
#[pyo3(signature = (width, height, *, density=None, cells=None, seed=Seed::Number(0), rule=None))]
#[pyo3(text_signature = "(width, height, *, density=None, cells=None, seed=0, rule=None)")]
pub fn soup(
    py: Python<'_>,
    width: u32,
    height: u32,
    density: Option<f64>,
    cells: Option<u64>,
    seed: Seed,
    rule: Option<Spelled<Rule>>,
) -> PyResult<Pattern> {
    let soup = match seed {
        Seed::Number(number) => Soup::new(width, height).seed(number),
        Seed::Text(text) => Soup::new(width, height).text_seed(&text),
    };
    let soup = match (density, cells) {
        (None, None) => soup,
        (Some(density), None) => soup.density(density),
        (None, Some(cells)) => soup.cells(cells),
        _ => return Err(PyValueError::new_err("give density or cells, not both")),
    };
    let generate = move || soup.generate()?.fit_to(rule.map_or(Rule::LIFE, |rule| rule.0));
    let is_small = u64::from(width) * u64::from(height) <= SMALL_AREA;
    if is_small { generate() } else { abandonable(py, generate)? }.map(Pattern).or_raise()
}
