//! Small tools for lines of text, which every reader shares.

use lifeleap_errors::{check_digits, invalid, limit, quoted};
pub(super) use lifeleap_text::words::{after, tidy};
use num_bigint::{BigInt, BigUint};

use crate::limits::MAX_RULE_BYTES;
use crate::{Error, Result};

/// The letter after a line's `#`, and the text after that letter and one space.
pub(super) fn tagged(line: &str) -> Option<(char, &str)> {
    let mut characters = line.strip_prefix('#')?.chars();
    let tag = characters.next().unwrap_or(' ');
    let rest = characters.as_str();
    Some((tag, rest.strip_prefix([' ', '\u{a0}']).unwrap_or(rest)))
}

/// Two whole numbers with blanks between them, and nothing else.
pub(super) fn pair(text: &str) -> Option<(i64, i64)> {
    let mut numbers = text.split_whitespace().map(str::parse);
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => Some((x, y)),
        _ => None,
    }
}

pub(super) fn integer(text: &str) -> Result<BigInt> {
    check_digits(text)?;
    let text = text.trim();
    text.parse().map_err(|_| invalid(format!("{} is not a whole number", quoted(text))))
}

pub(super) fn generation(text: &str) -> Result<BigUint> {
    let number = integer(&text.replace(',', ""))?;
    number.try_into().map_err(|_| invalid("a generation cannot be negative"))
}

/// Refuses the `text` of a rule file within a pattern's, once it has grown too long.
pub(super) fn check_rule_length(text: &str) -> Result<()> {
    match text.len() as u64 {
        ..=MAX_RULE_BYTES => Ok(()),
        _ => Err(limit(format!("a rule file has at most {MAX_RULE_BYTES} bytes"))),
    }
}

/// The error for a byte that has no meaning in `place`.
pub(super) fn unexpected(byte: u8, place: &str) -> Error {
    match byte {
        b' '..=b'~' => invalid(format!("unexpected {:?} in {place}", char::from(byte))),
        0x80.. => invalid(format!("unexpected character outside ASCII in {place}")),
        _ => invalid(format!("unexpected byte {byte:#04x} in {place}")),
    }
}

/// The digits before a run.
#[derive(Clone, Copy, Default)]
pub(super) struct Count(pub Option<u64>);

impl Count {
    #[inline]
    pub fn push(&mut self, digit: u8) -> Result<()> {
        let tens = self.0.unwrap_or(0).checked_mul(10);
        let count = tens.and_then(|tens| tens.checked_add((digit - b'0').into()));
        self.0 = Some(count.ok_or_else(|| limit("a count needs more than 64 bits"))?);
        Ok(())
    }

    /// The run's length, which is 1 if there were no digits.
    #[inline]
    pub fn take(&mut self) -> Result<u64> {
        match self.0.take() {
            Some(0) => Err(invalid("a run's count cannot be 0")),
            count => Ok(count.unwrap_or(1)),
        }
    }
}
