//! Reading a `@TABLE` section, and spelling out its bound variables, rotations and reflections.
//!
//! ```text
//! n_states:3
//! neighborhood:vonNeumann
//! symmetries:rotate4
//! var a={1,2}
//! 0,a,0,0,0,a      a cell, its neighbours clockwise from the north, and what it becomes
//! ```
//!
//! A variable that a line names twice has one value throughout. The first line that fits applies.
//! As in Golly, a setting that is given twice has its last value, for the lines above it too.

use std::collections::BTreeMap;

use lifeleap_errors::limits::MAX_TRANSITIONS;
use lifeleap_errors::{Error, Result, invalid, limit, quoted};
use lifeleap_platform::{HashMap, HashSet};
use lifeleap_text::words::after;

use super::source::Section;
use super::state_set::StateSet;
use super::tree::place::*;
use super::{at_line, leading_number};
use crate::parse::state_count;

struct Neighbourhood {
    name: &'static str,
    /// The neighbours, in the order in which a line gives them.
    ring: &'static [u8],
    /// Its symmetries besides `none` and `permute`.
    symmetries: &'static str,
}

const NEIGHBOURHOODS: &[Neighbourhood] = &[
    Neighbourhood {
        name: "Moore",
        ring: &[N, NE, E, SE, S, SW, W, NW],
        symmetries: "rotate4, rotate8, rotate4reflect, rotate8reflect, reflect_horizontal",
    },
    Neighbourhood {
        name: "vonNeumann",
        ring: &[N, E, S, W],
        symmetries: "rotate4, rotate4reflect, reflect_horizontal",
    },
    Neighbourhood {
        name: "hexagonal",
        ring: &[N, E, SE, S, W, NW],
        symmetries: "rotate2, rotate3, rotate6, rotate6reflect",
    },
    Neighbourhood { name: "oneDimensional", ring: &[W, E], symmetries: "reflect" },
];

/// One way in which a line can fit. Its sets are indices into [`Table::sets`].
#[derive(PartialEq)]
pub(super) struct Transition {
    /// The cell's set, and then those of its neighbours.
    pub inputs: [u32; 9],
    pub output: u8,
}

#[derive(Default, PartialEq)]
pub(super) struct Table {
    pub states: u16,
    /// The places of the neighbours.
    pub ring: &'static [u8],
    /// Whether a transition's neighbours may come in any order.
    pub permutes: bool,
    /// The orders in which each line's neighbours are spelled out.
    pub orders: Vec<Vec<usize>>,
    pub sets: Vec<StateSet>,
    /// The first that fits applies, and one always does.
    pub transitions: Vec<Transition>,
}

#[derive(Default)]
struct Reader<'a> {
    table: Table,
    /// The symmetries that the neighbourhood allows.
    allowed: &'static str,
    variables: HashMap<&'a str, Vec<u8>>,
    set_indices: HashMap<StateSet, u32>,
    /// The inputs so far. A later transition with the same ones would never apply.
    seen: HashSet<[u32; 9]>,
    /// The transitions that the lines so far stand for, repeats included.
    spelled_out: usize,
}

pub(super) fn read(section: &Section) -> Result<Table> {
    let mut reader = Reader::default();
    let mut others = Vec::new();
    for &(number, line) in &section.lines {
        if let Some((key, value)) = as_setting(line) {
            reader.setting(&key, &value, !others.is_empty()).map_err(at_line(number))?;
        } else {
            reader.check_settings().map_err(at_line(number))?;
            others.push((number, line));
        }
    }
    reader.check_settings().map_err(at_line(section.title_line))?;
    for (number, line) in others {
        reader.line(line).map_err(at_line(number))?;
    }
    reader.leave_the_rest_unchanged();
    Ok(reader.table)
}

/// The key and value of a line such as `n_states: 3`, in lower case.
fn as_setting(line: &str) -> Option<(String, String)> {
    let (key, value) = line.split_once(':')?;
    if key.contains([',', '=']) || key.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    Some((key.trim().to_lowercase(), value.trim().to_lowercase()))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",={}".contains(c)).filter(|word| !word.is_empty())
}

fn expected(wanted: &str, found: &str) -> Error {
    invalid(format!("expected {wanted}, found {}", quoted(found)))
}

impl<'a> Reader<'a> {
    /// Reads a variable or a transition.
    fn line(&mut self, line: &'a str) -> Result<()> {
        match after(line, "var").filter(|it| it.starts_with(char::is_whitespace)) {
            Some(definition) => self.variable(definition),
            None => self.transition(line),
        }
    }

    /// Reads a setting. The table `has_begun` if a variable or a transition is above it.
    fn setting(&mut self, key: &str, value: &str, has_begun: bool) -> Result<()> {
        match key {
            "n_states" => state_count(leading_number(value)).map(|it| self.table.states = it),
            "neighborhood" | "neighbourhood" => self.neighbourhood(value, has_begun),
            "symmetries" => self.symmetries(value),
            _ => Err(expected("n_states, neighborhood or symmetries", key)),
        }
    }

    fn check_settings(&self) -> Result<()> {
        if self.table.states == 0 || self.table.orders.is_empty() {
            return Err(invalid("a table starts with n_states, neighborhood and symmetries"));
        }
        Ok(())
    }

    fn neighbourhood(&mut self, name: &str, has_begun: bool) -> Result<()> {
        let Some(found) = NEIGHBOURHOODS.iter().find(|it| it.name.eq_ignore_ascii_case(name))
        else {
            return Err(expected("Moore, vonNeumann, hexagonal or oneDimensional", name));
        };
        if found.ring == self.table.ring {
            return Ok(());
        } else if has_begun {
            return Err(invalid("the neighborhood cannot change after a variable or transition"));
        }
        self.table.ring = found.ring;
        self.allowed = found.symmetries;
        self.table.orders.clear();
        Ok(())
    }

    fn symmetries(&mut self, name: &str) -> Result<()> {
        let (count, allowed) = (self.table.ring.len(), self.allowed);
        if count == 0 {
            return Err(invalid("the neighborhood must come before the symmetries"));
        } else if !allowed.split(", ").chain(["none", "permute"]).any(|it| it == name) {
            return Err(expected(&format!("none, {allowed} or permute"), name));
        }
        let turns = name.chars().find_map(|c| c.to_digit(10)).unwrap_or(1) as usize;
        let turned = |by: usize| Vec::from_iter((0..count).map(|i| (i + by) % count));
        self.table.orders = (0..count).step_by(count / turns).map(turned).collect();
        if name.contains("reflect") {
            // A mirror keeps the north where it is. In one dimension it swaps west and east.
            let mirror = |&i: &usize| if count == 2 { 1 - i } else { (count - i) % count };
            let mirrored = |order: &Vec<usize>| order.iter().map(mirror).collect();
            self.table.orders.extend(Vec::from_iter(self.table.orders.iter().map(mirrored)));
        }
        self.table.permutes = name == "permute";
        Ok(())
    }

    /// The states that a variable or a number stands for.
    fn values(&self, word: &str) -> Result<Vec<u8>> {
        let states = self.table.states;
        match (self.variables.get(word), leading_number(word).parse::<u8>()) {
            (Some(values), _) => Ok(values.clone()),
            (None, Ok(state)) if u16::from(state) < states => Ok(vec![state]),
            _ => Err(expected(&format!("a variable or a state below {states}"), word)),
        }
    }

    fn variable(&mut self, definition: &'a str) -> Result<()> {
        let (mut words, mut values) = (words(definition), Vec::new());
        let name = words.next().unwrap_or_default();
        for word in words {
            let (known, new) = (StateSet::of(values.iter().copied()), self.values(word)?);
            values.extend(new.into_iter().filter(|&it| !known.has(it)));
        }
        if values.is_empty() {
            return Err(invalid("a variable is written as var a={0,1,2}"));
        }
        self.variables.insert(name, values);
        Ok(())
    }

    /// A transition's entries: the cell, its neighbours and its new state. Any more are ignored.
    fn entries(&self, line: &'a str) -> Result<Vec<&'a str>> {
        let length = self.table.ring.len() + 2;
        let is_terse = self.table.states <= 10 && self.variables.is_empty() && !line.contains(',');
        let before_set = line.split('{').next().unwrap_or(line);
        let entries: Vec<_> = if is_terse {
            before_set.matches(|c: char| !c.is_whitespace()).take(length).collect()
        } else {
            words(before_set).take(length).collect()
        };
        if entries.len() < length && line.contains('{') {
            Err(invalid("a set of states needs a line of its own, as in var a={0,1,2}"))
        } else if entries.len() < length {
            Err(invalid(format!("expected {length} entries, found {}", entries.len())))
        } else {
            Ok(entries)
        }
    }

    fn transition(&mut self, line: &'a str) -> Result<()> {
        let entries = self.entries(line)?;
        let length = entries.len();
        let values: Vec<_> = entries.iter().map(|it| self.values(it)).collect::<Result<_>>()?;
        let is_bound = |name: &str| entries.iter().filter(|&&it| it == name).count() > 1;
        let named = entries.iter().copied().zip(&values);
        let bound: BTreeMap<_, _> = named.filter(|(name, _)| is_bound(name)).collect();
        if values[length - 1].len() > 1 && !is_bound(entries[length - 1]) {
            return Err(invalid("the new state is a variable that the line does not bind"));
        }
        let bindings = bound.values().fold(1usize, |all, it| all.saturating_mul(it.len()));
        self.spelled_out =
            self.spelled_out.saturating_add(bindings.saturating_mul(self.table.orders.len()));
        if self.spelled_out > MAX_TRANSITIONS {
            return Err(limit(format!("a table expands to at most {MAX_TRANSITIONS} transitions")));
        }
        let mut sets =
            Vec::from_iter(values.iter().map(|it| self.index_of(StateSet::of(it.clone()))));
        let mut output = values[length - 1][0];
        for mut binding in 0..bindings {
            // The variable whose name sorts first changes fastest.
            for (&name, choices) in &bound {
                let value = choices[binding % choices.len()];
                let set = self.index_of(StateSet::of([value]));
                (0..length).filter(|&i| entries[i] == name).for_each(|i| sets[i] = set);
                output = if entries[length - 1] == name { value } else { output };
                binding /= choices.len();
            }
            self.add(&sets[..length - 1], output);
        }
        Ok(())
    }

    fn leave_the_rest_unchanged(&mut self) {
        let any = self.index_of(StateSet::below(self.table.states));
        let mut sets = vec![any; 1 + self.table.ring.len()];
        for state in (0..=u8::MAX).take(self.table.states.into()) {
            sets[0] = self.index_of(StateSet::of([state]));
            self.add(&sets, state);
        }
    }

    fn index_of(&mut self, set: StateSet) -> u32 {
        *self.set_indices.entry(set).or_insert_with(|| {
            self.table.sets.push(set);
            self.table.sets.len() as u32 - 1
        })
    }

    /// Adds a transition in each of its orders.
    fn add(&mut self, sets: &[u32], output: u8) {
        for order in &self.table.orders {
            let mut inputs = [sets[0]; 9];
            let neighbours = &mut inputs[1..sets.len()];
            neighbours.iter_mut().zip(order).for_each(|(input, i)| *input = sets[1 + i]);
            if self.table.permutes {
                neighbours.sort_unstable();
            }
            if self.seen.insert(inputs) {
                self.table.transitions.push(Transition { inputs, output });
            }
        }
    }
}
