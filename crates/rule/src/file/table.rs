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

use std::collections::BTreeMap;

use lifeleap_base::limits::MAX_TRANSITIONS;
use lifeleap_base::{HashMap, HashSet, Result, invalid, limit, quoted};

use super::tree::place::*;
use super::{Line, at_line, state_count};

/// Each neighbourhood's name, its cells, and its symmetries besides `none` and `permute`.
const NEIGHBOURHOODS: [(&str, &[u8], &str); 4] = [
    (
        "moore",
        &[N, NE, E, SE, S, SW, W, NW],
        "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal",
    ),
    ("vonneumann", &[N, E, S, W], "rotate4 rotate4reflect reflect_horizontal"),
    ("hexagonal", &[N, E, SE, S, W, NW], "rotate2 rotate3 rotate6 rotate6reflect"),
    ("onedimensional", &[W, E], "reflect"),
];

/// Some states, a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct StateSet([u64; 4]);

impl StateSet {
    pub fn of(states: impl IntoIterator<Item = u8>) -> Self {
        let mut words = [0; 4];
        states.into_iter().for_each(|state| words[usize::from(state / 64)] |= 1 << (state % 64));
        Self(words)
    }

    pub fn has(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }
}

/// One way in which a line can fit. Its sets are indices into [`Table::sets`].
pub(super) struct Transition {
    /// The cell's set, and then those of its neighbours.
    pub inputs: [u32; 9],
    pub output: u8,
}

#[derive(Default)]
pub(super) struct Table {
    pub states: u16,
    /// The places of the neighbours.
    pub ring: &'static [u8],
    /// Whether a transition's neighbours may come in any order.
    pub permutes: bool,
    pub sets: Vec<StateSet>,
    pub transitions: Vec<Transition>,
}

#[derive(Default)]
struct Reader<'a> {
    table: Table,
    /// The symmetries that the neighbourhood allows.
    allowed: &'static str,
    /// The orders in which a line's neighbours are tried.
    orders: Vec<Vec<usize>>,
    variables: HashMap<&'a str, Vec<u8>>,
    set_indices: HashMap<StateSet, u32>,
    /// The inputs so far. A later transition with the same ones would never apply.
    seen: HashSet<[u32; 9]>,
    spelled_out: usize,
}

/// Reads the `lines` of a section whose title is in the line `title`.
pub(super) fn read(title: usize, lines: &[Line]) -> Result<Table> {
    let mut reader = Reader::default();
    for &(number, line) in lines {
        reader.line(line).map_err(at_line(number))?;
    }
    reader.check_settings().map_err(at_line(title))?;
    Ok(reader.table)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",={}".contains(c)).filter(|word| !word.is_empty())
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a str) -> Result<()> {
        let setting = line
            .split_once(':')
            .map(|(key, value)| [key, value].map(|it| it.trim().to_lowercase()));
        let is_settled = !self.variables.is_empty() || self.spelled_out > 0;
        match setting.as_ref().map(|[key, value]| (key.as_str(), value.as_str())) {
            Some(("n_states" | "neighborhood" | "neighbourhood", _)) if is_settled => {
                Err(invalid("this setting must come before the variables and transitions"))
            }
            Some(("n_states", count)) => state_count(count).map(|count| self.table.states = count),
            Some(("neighborhood" | "neighbourhood", name)) => self.neighbourhood(name),
            Some(("symmetries", _)) if self.spelled_out > 0 => {
                Err(invalid("the symmetries must come before the transitions"))
            }
            Some(("symmetries", name)) => self.symmetries(name),
            _ => {
                self.check_settings()?;
                match line.strip_prefix("var").filter(|it| it.starts_with(char::is_whitespace)) {
                    Some(definition) => self.variable(definition),
                    None => self.transition(line),
                }
            }
        }
    }

    fn check_settings(&self) -> Result<()> {
        match self.table.states == 0 || self.orders.is_empty() {
            true => Err(invalid("a table starts with n_states, neighborhood and symmetries")),
            false => Ok(()),
        }
    }

    fn neighbourhood(&mut self, name: &str) -> Result<()> {
        let known = "Moore, vonNeumann, hexagonal or oneDimensional";
        let found = NEIGHBOURHOODS.into_iter().find(|it| it.0 == name);
        (_, self.table.ring, self.allowed) =
            found.ok_or_else(|| invalid(format!("expected {known}, found {}", quoted(name))))?;
        self.orders.clear();
        Ok(())
    }

    fn symmetries(&mut self, name: &str) -> Result<()> {
        let (count, allowed) = (self.table.ring.len(), self.allowed);
        if count == 0 {
            return Err(invalid("the neighborhood must come before the symmetries"));
        } else if !allowed.split(' ').chain(["none", "permute"]).any(|it| it == name) {
            let known = allowed.replace(' ', ", ");
            return Err(invalid(format!(
                "expected none, {known} or permute, found {}",
                quoted(name)
            )));
        }
        let turns = name.chars().find_map(|c| c.to_digit(10)).unwrap_or(1) as usize;
        let turned = |by: usize| Vec::from_iter((0..count).map(|i| (i + by) % count));
        self.orders = (0..count).step_by(count / turns).map(turned).collect();
        if name.contains("reflect") {
            let mirror = |&i: &usize| if count == 2 { 1 - i } else { (count - i) % count };
            let mirrored = |order: &Vec<usize>| order.iter().map(mirror).collect();
            self.orders.extend(Vec::from_iter(self.orders.iter().map(mirrored)));
        }
        self.table.permutes = name == "permute";
        Ok(())
    }

    /// The states that a variable or a number stands for.
    fn values(&self, word: &str) -> Result<Vec<u8>> {
        let states = self.table.states;
        let number =
            || word.parse().ok().filter(|&it: &u8| u16::from(it) < states).map(|it| vec![it]);
        self.variables.get(word).cloned().or_else(number).ok_or_else(|| {
            invalid(format!("{} is neither a variable nor a state below {states}", quoted(word)))
        })
    }

    fn variable(&mut self, definition: &'a str) -> Result<()> {
        let (mut words, mut values) = (words(definition), Vec::new());
        let name = words.next().unwrap_or_default();
        for word in words {
            let new =
                Vec::from_iter(self.values(word)?.into_iter().filter(|it| !values.contains(it)));
            values.extend(new);
        }
        if values.is_empty() {
            return Err(invalid("a variable is written as var a={0,1,2}"));
        }
        self.variables.insert(name, values);
        Ok(())
    }

    fn transition(&mut self, line: &str) -> Result<()> {
        let length = self.table.ring.len() + 2;
        let is_terse = self.table.states <= 10 && self.variables.is_empty() && !line.contains(',');
        let entries: Vec<_> = match is_terse {
            true => line.matches(|c: char| !c.is_whitespace()).take(length).collect(),
            false => words(line).take(length).collect(),
        };
        if entries.len() < length {
            return Err(invalid(format!("expected {length} entries, found {}", entries.len())));
        }
        let values: Vec<_> = entries.iter().map(|it| self.values(it)).collect::<Result<_>>()?;
        let is_bound = |name: &str| entries.iter().filter(|&&it| it == name).count() > 1;
        let named = entries.iter().copied().zip(&values);
        let bound: BTreeMap<_, _> = named.filter(|(name, _)| is_bound(name)).collect();
        if values[length - 1].len() > 1 && !is_bound(entries[length - 1]) {
            return Err(invalid("the new state is a variable that the line does not bind"));
        }
        let bindings = bound.values().fold(1usize, |all, it| all.saturating_mul(it.len()));
        self.spelled_out =
            self.spelled_out.saturating_add(bindings.saturating_mul(self.orders.len()));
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

    fn index_of(&mut self, set: StateSet) -> u32 {
        *self.set_indices.entry(set).or_insert_with(|| {
            self.table.sets.push(set);
            self.table.sets.len() as u32 - 1
        })
    }

    /// Adds a transition in each of its orders.
    fn add(&mut self, sets: &[u32], output: u8) {
        for order in &self.orders {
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
