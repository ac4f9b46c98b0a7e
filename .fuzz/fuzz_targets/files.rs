//! Any bytes are a pattern or an error, and a pattern survives being written and read again.

#![no_main]

use lifeleap_pattern::{Format, Pattern, Reader, Rule, Warning};

/// Larger patterns are read but not written, which would take the time of thousands of inputs.
const MOST_CELLS: u32 = 2000;
const MOST_PLACES: u32 = 100_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let replacement = bytes.len().is_multiple_of(4).then_some(Rule::LIFE);
    let forced = Format::READABLE.get(bytes.len() % 31).copied();
    let reader = Reader::new().keep_states(!bytes.len().is_multiple_of(3));
    let reader = reader.nth(bytes.len().is_multiple_of(5).then_some(bytes.len() % 2));
    if let Ok(loaded) = reader.rule(replacement).format(forced).read(bytes, "input") {
        let format = Format::WRITABLE[bytes.len() % Format::WRITABLE.len()];
        if is_quick(&loaded.pattern, format) {
            write_and_read(&loaded.pattern, format);
        }
    }
});

fn is_quick(pattern: &Pattern, format: Format) -> bool {
    let Some(bounds) = pattern.bounds() else { return pattern.rule().board().is_none() };
    let board = pattern.rule().board().map(|board| board.rect(&bounds));
    let is_small = board
        .into_iter()
        .chain([bounds])
        .all(|rect| rect.width() * rect.height() <= MOST_PLACES.into());
    match format {
        Format::Macrocell => true,
        Format::Plaintext | Format::Json | Format::Csv => is_small,
        Format::Apgcode => pattern.population() <= 4u8.into() && pattern.rule().is_life(),
        _ => pattern.population() <= MOST_CELLS.into(),
    }
}

fn write_and_read(pattern: &Pattern, format: Format) {
    let mut file = Vec::new();
    let Ok(warnings) = pattern.write(&mut file, format) else { return };
    let again = Reader::new().read(&file[..], "output").unwrap().pattern;
    if warnings.contains(&Warning::StatesLeftOut) {
        assert_eq!(again.at_origin(), pattern.in_state(1).at_origin());
    } else if !warnings.contains(&Warning::PhaseLeftOut) {
        assert_eq!(again.at_origin(), pattern.at_origin());
    }
    if warnings.iter().all(|it| matches!(it, Warning::NotForGolly(_))) {
        let facts = |it: &Pattern| (it.clone(), it.rule(), it.generation());
        assert_eq!(facts(&again), facts(pattern));
    }
}
