//! Rule strings, read: B/S in all its spellings, MAP, and names.

use std::str::FromStr;

use base64::Engine;
use lifeleap_base::{invalid, quoted};

use super::{BASE64, CENTRE, Neighbourhood, Notation, Rule, States, hensel, names, suffix};
use crate::format::text::after;
use crate::{Error, ErrorKind, Result};

impl FromStr for Rule {
    type Err = Error;

    /// Reads a rule such as `B36/S23`, `23/3`, `B2-a/S12`, `MAP…` or `highlife`, with or without
    /// a board such as `:T100,100`.
    ///
    /// # Errors
    /// [`Unsupported`](ErrorKind::Unsupported) for a rule of another family, which the message
    /// names, and [`Invalid`](ErrorKind::Invalid) for a mistake.
    fn from_str(text: &str) -> Result<Self> {
        let (rule, board) = text.split_once(':').unwrap_or((text, ""));
        let parse = || Ok(unbounded(rule.trim())?.with_board(suffix::parse(board)?));
        parse().map_err(|error: Error| error.at(format_args!("rule {}", quoted(text.trim()))))
    }
}

fn unbounded(text: &str) -> Result<Rule> {
    let (text, _) = States::split(text);
    if text == "B3/S23" {
        return Ok(Rule::LIFE);
    }
    // A short word such as `Maple` is more likely a rule table than a mistaken MAP.
    let is_word = |data: &str| data.len() < 20 && data.len() != 6 && !data.contains(['/', '=']);
    if let Some(data) = after(text, "MAP").filter(|data| !is_word(data)) {
        return map(data);
    }
    if let Some(family) = names::foreign_family(text) {
        return Err(refusal(family));
    }
    let text = names::spelling(text).unwrap_or(text).to_ascii_lowercase();
    let mut after_marks = text.trim_start_matches(['b', 's']).chars();
    match after_marks.next() {
        _ if text.is_empty() => Err(invalid("it is empty")),
        None | Some('0'..='9' | '/' | '_') => counts(&text),
        Some(_) => Err(refusal("a rule table, or a name that is not known")),
    }
}

fn refusal(family: &str) -> Error {
    let message = format!("this is {family}; lifeleap runs two-state rules on 3×3 cells");
    Error::new(ErrorKind::Unsupported, message)
}

/// Accepts the last field of a Generations rule if it leaves two states.
fn two_states(field: &str) -> Result<()> {
    match field.trim_start_matches(['c', 'g']).parse::<u64>() {
        Ok(2) => Ok(()),
        Ok(3..) => Err(refusal(names::GENERATIONS)),
        _ => Err(invalid(format!("{} is not a number of states", quoted(field)))),
    }
}

fn map(data: &str) -> Result<Rule> {
    // A slash is a base64 digit too, so only length tells where a number of states begins.
    let fits = |neighbourhood: Neighbourhood| {
        let bits = 1usize << neighbourhood.cells().len();
        let (digits, rest) = data.split_at_checked(bits.div_ceil(6))?;
        let rest = rest.strip_prefix("==").unwrap_or(rest);
        let states = if rest.is_empty() { "2" } else { rest.strip_prefix('/')? };
        (states.len() <= 3).then_some((neighbourhood, digits, states))
    };
    let (neighbourhood, digits, states) = (Neighbourhood::ALL.into_iter().find_map(fits))
        .ok_or_else(|| invalid("MAP takes 86, 22 or 6 base64 characters"))?;
    two_states(states)?;
    let bytes = BASE64.decode(digits).map_err(|_| invalid("what follows MAP is not base64"))?;
    let rule = Rule::from_fn(|cells| {
        let index = neighbourhood.map_index(cells);
        bytes[index / 8] << (index % 8) >= 0x80
    });
    Ok(Rule { notation: Notation::Map(neighbourhood), ..rule })
}

/// Reads the B/S notation, in lower case.
fn counts(text: &str) -> Result<Rule> {
    let (text, neighbourhood) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(text), _) => (text, Neighbourhood::VonNeumann),
        (_, Some(text)) => (text, Neighbourhood::Hexagonal),
        _ => (text, Neighbourhood::Moore),
    };
    let fields: Vec<_> = text.split(['/', '_']).map(str::trim).collect();
    let (first, second) = match fields[..] {
        [both] if both.starts_with(['b', 's']) => {
            let middle = both[1..].find(['b', 's']).map_or(both.len(), |at| at + 1);
            (both[..middle].trim_end(), &both[middle..])
        }
        [first, second] => (first, second),
        [first, second, states] => two_states(states).map(|()| (first, second))?,
        _ => return Err(invalid("expected birth and survival counts, as in B3/S23 or 23/3")),
    };
    let birth_is_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_is_first { (first, second) } else { (second, first) };
    let birth = half(birth.strip_prefix('b').unwrap_or(birth), neighbourhood)?;
    let survival = half(survival.strip_prefix('s').unwrap_or(survival), neighbourhood)?;
    let neighbours = neighbourhood.neighbours();
    let rule = Rule::from_fn(|cells| {
        (if cells & CENTRE == 0 { &birth } else { &survival })[usize::from(cells & neighbours)]
    });
    Ok(Rule { notation: Notation::Counts(neighbourhood), ..rule })
}

/// For each arrangement of neighbours, whether one half of a rule, such as `2-a34q`, includes it.
fn half(mut text: &str, neighbourhood: Neighbourhood) -> Result<[bool; 512]> {
    let most = neighbourhood.neighbours().count_ones();
    let mut included = [false; 512];
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(most + 1).ok_or_else(|| {
            invalid(format!("expected a count of neighbours from 0 to {most}, found {digit:?}"))
        })?;
        let rest = &text[1..];
        let letters;
        (letters, text) = rest.split_at(rest.find(char::is_numeric).unwrap_or(rest.len()));
        if !letters.is_empty() && neighbourhood != Neighbourhood::Moore {
            return Err(invalid("a rule that ends in V or H takes no letters"));
        }
        let all_but = letters.is_empty() || letters.starts_with('-');
        let mut named = [false; 512];
        for letter in letters.strip_prefix('-').unwrap_or(letters).chars() {
            let (_, shape) = (hensel::letters(count).find(|&(known, _)| known == letter))
                .ok_or_else(|| invalid(format!("the count {count} has no letter {letter:?}")))?;
            hensel::images(shape).into_iter().for_each(|cells| named[usize::from(cells)] = true);
        }
        for (cells, (included, named)) in included.iter_mut().zip(named).enumerate() {
            *included |= cells.count_ones() == count && named != all_but;
        }
    }
    Ok(included)
}
