//! Labels, and the ways to write a number in one.

use lifeleap_pattern::BigUint;
use lifeleap_text::words::grouped;

use crate::font::CHARACTER;

/// Text, with an exponent raised after it.
#[derive(Clone, Default)]
pub(super) struct Label {
    pub text: String,
    pub exponent: String,
}

impl Label {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Such as 2,500,000.
    pub fn grouped(number: &BigUint) -> Self {
        Self::plain(grouped(&number.to_string()))
    }

    /// Such as 2.5×10⁶, cut off after `most` digits.
    pub fn scientific(number: &BigUint, most: usize) -> Self {
        let digits = number.to_string();
        let text = match digits[..most.min(digits.len())].trim_end_matches('0') {
            _ if digits.len() == 1 => return Self::plain(digits),
            "1" => "10".into(),
            lead if lead.len() == 1 => format!("{lead}×10"),
            lead => format!("{}.{}×10", &lead[..1], &lead[1..]),
        };
        Self { text, exponent: (digits.len() - 1).to_string() }
    }

    /// The same label after some `words`.
    pub fn after(self, words: &str) -> Self {
        Self { text: format!("{words}{}", self.text), ..self }
    }

    pub fn width(&self) -> f64 {
        (self.text.chars().count() + self.exponent.len()) as f64 * f64::from(CHARACTER)
    }
}

/// The number of digits, and of those that are left without the final zeros.
pub(super) fn digits(number: &BigUint) -> (usize, usize) {
    let digits = number.to_string();
    (digits.len(), digits.trim_end_matches('0').len())
}
