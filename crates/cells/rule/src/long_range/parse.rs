//! Four spellings of one rule. The first and the last are those that print.
//!
//! ```text
//! R5,C0,M1,S34..58,B34..45,NM    Larger than Life, where M1 counts the cell itself
//! 5,34,45,34,58                  Evans: the range, birth, and survival with the cell itself
//! r5b34t45s34t58                 lifelib, in the same order
//! R5,C2,S33-57,B34-45            HROT, which takes lists, and never counts the cell itself
//! ```

use std::ops::RangeInclusive;

use lifeleap_errors::{Result, invalid, quoted, unsupported};

use super::LongRange;
use super::shape::{Shape, nibbles};
use crate::interned::Interned;
use crate::parse::{is_number, with_states};
use crate::rule::{Neighbourhood, Notation};
use crate::{Background, Family, Rule};

const MAX_RANGE: i64 = 500;

static KNOWN: Interned<LongRange> = Interned::new();

type Sums = Vec<RangeInclusive<i64>>;

/// A rule string's fields, which are not yet checked against each other.
struct Fields<'a> {
    range: i64,
    states: i64,
    /// Whether the cell counts itself, unless the spelling is HROT.
    middle: Option<bool>,
    survivals: Sums,
    births: Sums,
    /// What follows the `N`.
    shape: &'a str,
}

/// The rule that `text` spells, unless it has the look of another family. lifelib's spelling puts
/// a number of `states` in front.
pub(crate) fn parse(text: &str, states: Option<&str>) -> Option<Result<Rule>> {
    let text = text.to_ascii_uppercase().replace(char::is_whitespace, "");
    let numbered = text.strip_prefix('R').filter(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    let after_range = numbered.and_then(|it| it.chars().find(|c| !c.is_ascii_digit()));
    let fields = match after_range {
        Some(',') if states.is_none() => labelled(&text),
        Some('B') => bare(text[1..].split(['B', 'T', 'S']), states),
        _ if text.contains(',') && text.split(',').all(is_number) => bare(text.split(','), states),
        _ => return None,
    };
    Some(fields.and_then(Fields::into_rule))
}

fn number(text: &str) -> Result<i64> {
    match text.parse::<u32>() {
        Ok(number) if is_number(text) => Ok(number.into()),
        _ => Err(invalid(format!("expected a count, found {}", quoted(text)))),
    }
}

fn interval(first: i64, last: i64) -> Result<RangeInclusive<i64>> {
    match first <= last {
        true => Ok(first..=last),
        false => Err(invalid(format!("the counts from {first} to {last} are the wrong way round"))),
    }
}

/// Reads the five numbers of Evans's spelling, or of lifelib's.
fn bare<'a>(numbers: impl Iterator<Item = &'a str>, states: Option<&str>) -> Result<Fields<'a>> {
    let numbers: Vec<_> = numbers.map(number).collect::<Result<_>>()?;
    let [range, fewest_born, most_born, fewest, most] = numbers[..] else {
        return Err(invalid("expected a range and two intervals, as in 5,34,45,34,58"));
    };
    let (births, survivals) =
        (vec![interval(fewest_born, most_born)?], vec![interval(fewest, most)?]);
    let states = number(states.unwrap_or("0"))?;
    Ok(Fields { range, states, middle: Some(true), survivals, births, shape: "M" })
}

/// Reads Larger than Life or HROT, whose fields start with letters.
fn labelled(text: &str) -> Result<Fields<'_>> {
    let mistake = || invalid("expected R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45");
    let (text, shape) = text.split_once(",N").unwrap_or((text, "M"));
    let (text, births) = text.split_once(",B").ok_or_else(mistake)?;
    let (text, survivals) = text.split_once(",S").ok_or_else(mistake)?;
    let (text, middle) = text.split_once(",M").map_or((text, None), |(a, b)| (a, Some(b)));
    let (range, states) = text[1..].split_once(",C").ok_or_else(mistake)?;
    let (survivals, births) = (sums(survivals)?, sums(births)?);
    let middle = match middle {
        None => None,
        Some(digit @ ("0" | "1")) if survivals.len() == 1 && births.len() == 1 => {
            Some(digit == "1")
        }
        Some(_) => return Err(mistake()),
    };
    Ok(Fields { range: number(range)?, states: number(states)?, middle, survivals, births, shape })
}

/// Reads a list such as `0,7-12` or `34..58`, and joins the intervals that touch.
fn sums(list: &str) -> Result<Sums> {
    let read = |item: &str| {
        let (first, last) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        interval(number(first)?, number(last)?)
    };
    let mut all: Sums = list.split_terminator(',').map(read).collect::<Result<_>>()?;
    all.sort_by_key(|it| *it.start());
    all.dedup_by(|later, earlier| {
        let touches = *later.start() <= earlier.end() + 1;
        if touches {
            *earlier = *earlier.start()..=*earlier.end().max(later.end());
        }
        touches
    });
    Ok(all)
}

impl Fields<'_> {
    fn spelling(&self) -> String {
        let Self { range, shape, .. } = self;
        let list = |sums: &Sums| {
            let spelled = sums.iter().map(|it| match (it.start(), it.end()) {
                (first, last) if self.middle.is_some() => format!("{first}..{last}"),
                (first, last) if first == last => first.to_string(),
                (first, last) => format!("{first}-{last}"),
            });
            Vec::from_iter(spelled).join(",")
        };
        let sums = format!("S{},B{}", list(&self.survivals), list(&self.births));
        let states = if self.states > 2 { self.states } else { 0 };
        match self.middle.map(u8::from) {
            Some(middle) => format!("R{range},C{states},M{middle},{sums},N{shape}"),
            None if *shape == "M" => format!("R{range},C{states},{sums}"),
            None => format!("R{range},C{states},{sums},N{shape}"),
        }
    }

    fn into_definition(self) -> Result<LongRange> {
        if !(1..=MAX_RANGE).contains(&self.range) {
            return Err(invalid(format!("the range is from 1 to {MAX_RANGE}")));
        } else if self.states > 256 {
            return Err(invalid("a rule has at most 256 states"));
        }
        let (spelling, range, states) = (self.spelling(), self.range as u32, self.states.max(2));
        let mut characters = self.shape.chars();
        let letter = characters.next().ok_or_else(|| invalid("no neighbourhood follows the N"))?;
        // A last H only says how the cells are drawn.
        let data = characters.as_str();
        let digits =
            data.strip_suffix(['H', 'L']).filter(|_| "@W".contains(letter)).unwrap_or(data);
        let (digits, values) = match digits.split_once(',').filter(|_| letter == 'W') {
            Some((digits, values)) => {
                (digits, nibbles(values)?.into_iter().map(i64::from).collect())
            }
            None => (digits, Vec::from_iter((0..states).map(|state| i64::from(state == 1)))),
        };
        if values.len() != states as usize {
            return Err(invalid(format!("expected a weight for each of the {states} states")));
        }
        let shape = Shape::parse(letter, digits, range)?;
        let middle = i64::from(self.middle == Some(true));
        // Listed weights settle the middle cell, and the Gaussian always counts it at its weight.
        let extra_centre = match letter {
            'W' => 0,
            'G' => middle,
            _ => middle - shape.weight(self.range, 0, 0),
        };
        let (sums, is_triangular) = ([self.births, self.survivals], self.shape.ends_with('L'));
        let states = states as u16;
        Ok(LongRange { spelling, states, range, shape, extra_centre, values, sums, is_triangular })
    }

    fn into_rule(self) -> Result<Rule> {
        let rule = self.into_definition()?;
        let weights = rule.places().map(|(dx, dy)| rule.weight(dx, dy).max(0)).sum::<i64>();
        let most = (weights + rule.extra_centre) * rule.values.iter().fold(0, |a, &b| a.max(b));
        if let Some(sum) = rule.sums.iter().flatten().map(|it| *it.end()).find(|&it| it > most) {
            return Err(invalid(format!("the count {sum} is over this neighbourhood's {most}")));
        }
        let is_plain = (0..).zip(&rule.values).all(|(state, &it)| it == i64::from(state == 1));
        if rule.range == 1 && !rule.is_triangular && (is_plain || rule.states == 2) {
            return Ok(as_table(&rule)?.spelled_with_range(1));
        }
        // The table holds just what `Rule::background` asks of it.
        let [empty, full] = [0, 1].map(|state| rule.next(|_, _| state) == 1);
        let ends = Rule::from_fn(|cells| (cells == 0 && empty) || (cells == 511 && full));
        if ends.background() != Background::Dead && rule.states > 2 {
            return Err(unsupported("B0 needs a rule of two states"));
        }
        let rule = KNOWN.get_or(rule.spelling.clone(), || Ok(rule))?;
        Ok(ends.in_family(Family::LongRange(rule)).spelled_with_range(rule.reach()))
    }
}

/// A rule of range 1 as a table, which every engine runs.
fn as_table(rule: &LongRange) -> Result<Rule> {
    let next = |cells: u16| rule.next(|dx, dy| (cells >> (4 - dx - 3 * dy) & 1) as u8) == 1;
    let grid = match rule.shape {
        Shape::Letter('N') => Neighbourhood::VonNeumann,
        Shape::Letter('H') => Neighbourhood::Hexagonal,
        _ => Neighbourhood::Moore,
    };
    with_states(Rule::from_fn(next).spelled(Notation::Counts(grid)), rule.states)
}
