//! Numbers and tables for people to read. Scripts get exact values from `--json`.

use std::time::Duration;

use lifeleap::{Background, Pattern, Rect};
use lifeleap_text::words::printable;
pub use lifeleap_text::words::{brief, counted, number};

/// Three significant digits, for a value from 1 up.
fn rounded(value: f64) -> String {
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$}")
}

/// So many a second: in full up to a million, and then as `1.23e9`.
pub fn rate(rate: f64) -> String {
    match rate {
        ..1e3 => rounded(rate),
        ..1e6 => number(rate as u64),
        _ if rate.is_finite() => format!("{rate:.2e}"),
        _ => "-".to_owned(),
    }
}

pub fn bytes(bytes: usize) -> String {
    let power = (bytes.max(1).ilog2() / 10).min(4);
    let unit = ["B", "KiB", "MiB", "GiB", "TiB"][power as usize];
    match power {
        0 => format!("{bytes} {unit}"),
        _ => format!("{} {unit}", rounded(bytes as f64 / 1024f64.powi(power as i32))),
    }
}

pub fn time(time: Duration) -> String {
    match (time.as_secs(), time.as_secs_f64()) {
        (_, seconds @ ..1e-3) => format!("{} µs", rounded(seconds * 1e6)),
        (0, seconds) => format!("{} ms", rounded(seconds * 1e3)),
        (..120, seconds) => format!("{} s", rounded(seconds)),
        (seconds @ ..3600, _) => format!("{} min {} s", seconds / 60, seconds % 60),
        (seconds, _) => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

pub fn size(rect: &Rect) -> String {
    format!("{} × {}", number(rect.width()), number(rect.height()))
}

/// What every report says of a pattern, as rows for [`fields`].
pub fn facts(pattern: &Pattern) -> Vec<(&'static str, String)> {
    let mut facts = Vec::from_iter(pattern.name().map(|name| ("name", name.to_owned())));
    facts.push(("generation", number(pattern.generation())));
    facts.push(("population", number(pattern.population())));
    if let background @ (Background::Alive | Background::Blinking) = pattern.rule().background() {
        facts.push(("background", background.to_string()));
    }
    if let Some(rect) = pattern.bounds() {
        let [left, top, right, bottom] =
            [&rect.x_min, &rect.y_min, &rect.x_max, &rect.y_max].map(number);
        facts.push(("size", size(&rect)));
        facts.push(("bounds", format!("x {left} to {right}, y {top} to {bottom}")));
    }
    facts.push(("rule", pattern.rule().to_string()));
    facts.push(("digest", pattern.digest().to_string()));
    facts
}

/// Labels and their values, one a line.
pub fn fields(fields: impl IntoIterator<Item = (&'static str, String)>) -> String {
    table("<<", fields.into_iter().map(|(label, value)| [label.to_owned(), value]))
}

/// Those of the fields that have a value.
pub fn known_fields(all: impl IntoIterator<Item = (&'static str, Option<String>)>) -> String {
    fields(all.into_iter().filter_map(|(label, value)| Some((label, value?))))
}

/// Rows in columns, each aligned as its character in `alignment` says: `<` left or `>` right.
/// Control characters are replaced.
pub fn table<const N: usize>(
    alignment: &str,
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows = Vec::from_iter(rows.into_iter().map(|row| row.map(|cell| printable(&cell))));
    let length = |cell: &String| cell.chars().count();
    let widths: [usize; N] =
        std::array::from_fn(|i| rows.iter().map(|row| length(&row[i])).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).zip(alignment.chars()).map(|((cell, width), side)| {
            let padding = " ".repeat(width - length(cell));
            if side == '>' { padding + cell } else { format!("{cell}{padding}") }
        });
        format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_times_get_a_unit() {
        assert_eq!([0, 1536, 160 << 20].map(bytes), ["0 B", "1.50 KiB", "160 MiB"]);
        let times = [0.000_25, 0.012_34, 2.0, 125.0, 7300.0].map(Duration::from_secs_f64);
        assert_eq!(times.map(time), ["250 µs", "12.3 ms", "2.00 s", "2 min 5 s", "2 h 1 min"]);
    }

    #[test]
    fn tables_are_aligned_and_safe() {
        let rows = [["1", "a\x1b", "x"], ["100", "bcd", ""]].map(|row| row.map(String::from));
        assert_eq!(table("><<", rows), "  1  a\u{fffd}   x\n100  bcd\n");
    }
}
