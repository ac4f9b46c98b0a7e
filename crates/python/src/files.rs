//! Patterns from and to files and text.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf, is_separator};

use flate2::Compression;
use flate2::write::GzEncoder;
use lifeleap::{Error, ErrorKind, Format, Reader, Rule, Warning, catalog};
use lifeleap_base::write_atomically;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::convert::{OrRaise, Spelled, warn};
use crate::pattern::Pattern;
use crate::signals::Lookout;

/// The level at which [`lifeleap::Pattern::save`] compresses.
const GZIP_LEVEL: u32 = 3;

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
    let (py, rule) = (source.py(), rule.map(|rule| rule.0));
    let reader = &Reader::new().rule(rule).format(input_format.map(|format| format.0));
    if source.hasattr("read")? {
        return parse(&source.call_method0("read")?, reader);
    }
    let path: PathBuf = source.extract()?;
    let name = path.to_string_lossy();
    // The catalog overlooks punctuation, but `./glider` can only be meant as a file.
    let is_text =
        source.is_instance_of::<PyString>() && !path.metadata().is_ok_and(|found| !found.is_dir());
    let is_name = is_text && !name.contains(|it| is_separator(it) || it == '.');
    if (is_text && name.trim_end().ends_with('!')) || (is_name && is_apgcode(&name)) {
        return parse(source, reader);
    }
    if is_name && let Ok(pattern) = catalog::get(&name) {
        let fitted = pattern.fit_to(rule.unwrap_or(pattern.rule())).or_raise()?;
        warn(py, (fitted != pattern).then_some(Warning::MovedOntoBoard).as_slice(), Some(&name))?;
        return Ok(Pattern(fitted));
    }
    let file = py.detach(|| File::open(&path)).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound if is_name => not_found(&name),
        _ => Error::from(error).at(&name),
    });
    read(py, file.or_raise()?, Some(&name), reader)
}

/// Whether `text` starts as an apgcode does.
fn is_apgcode(text: &str) -> bool {
    matches!(text.as_bytes(), [b'x', b's' | b'p' | b'q', b'0'..=b'9', ..])
}

fn not_found(name: &str) -> Error {
    let hint = catalog::suggestion(name).map(|near| format!("; did you mean {near}?"));
    let message = format!("{name}: no such file or built-in pattern{}", hint.unwrap_or_default());
    Error::new(ErrorKind::Io(io::ErrorKind::NotFound), message)
}

/// Reads the content of a file, given as `str` or `bytes`.
pub fn parse(text: &Bound<'_, PyAny>, reader: &Reader) -> PyResult<Pattern> {
    let bytes = match text.cast::<PyBytes>() {
        Ok(bytes) => bytes.as_bytes(),
        Err(_) => text.extract::<&str>()?.as_bytes(),
    };
    read(text.py(), bytes, None, reader)
}

fn read(
    py: Python<'_>,
    source: impl Read + Send,
    file: Option<&str>,
    reader: &Reader,
) -> PyResult<Pattern> {
    let name = file.unwrap_or("the text");
    let loaded = Lookout::run(py, |lookout| reader.read(lookout.over(source), name))?.or_raise()?;
    warn(py, &loaded.warnings, file)?;
    Ok(Pattern(loaded.pattern))
}

/// [`lifeleap::Pattern::save`], but Ctrl-C stops it, and leaves any earlier file intact.
pub fn save(
    py: Python<'_>,
    pattern: &lifeleap::Pattern,
    path: &Path,
    format: Format,
) -> PyResult<()> {
    let is_zipped = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
    let warnings = Lookout::run(py, |lookout| {
        write_atomically(path, |out| {
            if !is_zipped {
                return pattern.write(lookout.over(out), format);
            }
            let mut zipped = GzEncoder::new(out, Compression::new(GZIP_LEVEL));
            let warnings = pattern.write(lookout.over(&mut zipped), format)?;
            zipped.finish()?;
            Ok(warnings)
        })
    })?;
    warn(py, &warnings.or_raise()?, Some(&path.to_string_lossy()))
}

/// The content of a file in `format`.
pub fn to_text(py: Python<'_>, pattern: &lifeleap::Pattern, format: Format) -> PyResult<String> {
    let mut text = Vec::new();
    let warnings = Lookout::run(py, |lookout| pattern.write(lookout.over(&mut text), format))?;
    warn(py, &warnings.or_raise()?, None)?;
    Ok(String::from_utf8(text)?)
}
