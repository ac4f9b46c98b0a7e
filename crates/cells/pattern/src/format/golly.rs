//! The files that are whole, but that Golly would refuse or open wrongly.

use lifeleap_rule::{Family, carried_text, golly_refusal};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Format, Warning};
use crate::{Pattern, Rect};

/// Golly takes a line of a picture that has this many characters for two.
const TOO_MANY_COLUMNS: u32 = 20_000;

const NO_RULE_FILE: Warning = Warning::NotForGolly(
    "it reads a rule file only inside an .rle that is not gzipped, and otherwise uses its own of \
     that name",
);

/// What stands in Golly's way if `pattern` is written in `format`.
pub(super) fn warnings(pattern: &Pattern, format: Format) -> Vec<Warning> {
    let rule = pattern.rule();
    let opens_macrocell = !rule.blinks() && !matches!(Family::of(&rule), Family::LongRange(_));
    let mut warnings = Vec::new();
    if matches!(format, Format::Rle | Format::Macrocell | Format::Life105) {
        warnings.extend(golly_refusal(&rule).map(Warning::NotForGolly));
    }
    if format == Format::Macrocell && !opens_macrocell {
        warnings.push(Warning::NotForGolly(
            "it reads no macrocell in a long-range rule or on a blinking background; save as .rle \
             for it",
        ));
    }
    if format == Format::Macrocell && carried_text(&rule).is_some() {
        warnings.push(NO_RULE_FILE);
    }
    if pattern.bounds().is_some_and(|bounds| is_too_wide(bounds, format)) {
        warnings.push(if opens_macrocell {
            Warning::TooWideForGolly
        } else {
            Warning::NotForGolly("it would misplace cells this far out in this format")
        });
    }
    warnings
}

/// What else does, if the file is gzipped.
pub(super) fn gzip_warning(pattern: &Pattern, format: Format) -> Option<Warning> {
    (format == Format::Rle && carried_text(&pattern.rule()).is_some()).then_some(NO_RULE_FILE)
}

/// Whether a row would not fit Golly's line, or a position or a run its 32 bits.
fn is_too_wide(bounds: Rect, format: Format) -> bool {
    match format {
        Format::Plaintext => bounds.width() >= TOO_MANY_COLUMNS.into(),
        Format::Rle | Format::Life105 | Format::Life106 => {
            let sides = [bounds.width(), bounds.height()].map(BigInt::from);
            let edges = [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max];
            edges.iter().chain(&sides).any(|number| number.to_i32().is_none())
        }
        _ => false,
    }
}
