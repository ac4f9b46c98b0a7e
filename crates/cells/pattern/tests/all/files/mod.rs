//! Pattern files: each format as Golly has it, as people save it, and written and read again.

mod as_saved;
mod every_family;
mod for_golly;
mod reading;
mod refusals;
mod round_trip;
mod rule_files;
mod saving;
mod several;
mod states;
mod typed;

use crate::support;
use lifeleap_pattern::{Format, Loaded, Pattern, Reader, Result, Warning};

/// `bo$2bo$3o!` with its top-left at `(x, y)`.
fn glider(x: i64, y: i64) -> Pattern {
    Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(i, j)| (x + i, y + j)))
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Loaded> {
    Reader::new().read(bytes.as_ref(), "file")
}

fn parse(text: &str) -> Pattern {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn written(pattern: &Pattern, format: Format) -> (String, Vec<Warning>) {
    let mut bytes = Vec::new();
    let warnings = pattern.write(&mut bytes, format).unwrap();
    (String::from_utf8(bytes).unwrap(), warnings)
}
