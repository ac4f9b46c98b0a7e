//! Rule files. Each is compiled to a decision tree, whether it has a table or a tree.
//!
//! ```text
//! @RULE Name
//! Free text.
//! @TABLE, or @TREE
//! …
//! @COLORS
//! 1 255 0 0
//! ```

mod compile;
pub(crate) mod source;
mod state_set;
mod table;
mod tree;

use std::hash::{Hash, Hasher};

use lifeleap_base::{Error, Result, invalid, unsupported};

pub use source::Source;
pub use tree::DecisionTree;

use crate::colours::{Colour, default_colours, shade};
use crate::interned::Interned;
use crate::{Family, Rule};

static KNOWN: Interned<RuleFile> = Interned::new();

/// A rule file, compiled.
pub struct RuleFile {
    pub(crate) name: String,
    /// The file, opening with `@RULE` and that name.
    text: String,
    pub(crate) colours: Vec<Colour>,
    /// Its transitions.
    pub tree: DecisionTree,
}

/// Notes and icons make no difference.
impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (&self.name, &self.colours, &self.tree) == (&other.name, &other.colours, &other.tree)
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl RuleFile {
    /// The rule that a file defines.
    pub(crate) fn read(source: &Source) -> Result<Rule> {
        let text = source.as_saved();
        let file = KNOWN.get_or(text.clone(), || {
            let tree = read_transitions(source)?;
            let colours = read_colours(source, tree.states);
            Ok(Self { name: source.name.clone(), text, colours, tree })
        });
        let file = file.map_err(|error| match &source.place {
            Some(place) => error.at(place),
            None => error,
        })?;
        // Two states fit the table, and so run on the fast kernel.
        let table = Rule::from_fn(|cells| {
            let states = std::array::from_fn(|place| (cells >> (8 - place) & 1) as u8);
            file.tree.states == 2 && file.tree.next(states) == 1
        });
        Ok(table.in_family(Family::File(file)))
    }
}

fn read_transitions(source: &Source) -> Result<DecisionTree> {
    let Some(section) = source.transitions() else {
        return Err(invalid("the rule file has neither a @TABLE nor a @TREE"));
    };
    let at_title = at_line(section.title_line);
    let tree = match section.title {
        "@TABLE" => compile::compile(&table::read(&section)?).map_err(&at_title)?,
        _ => tree::read(&section)?,
    };
    if tree.next([0; 9]) != 0 {
        let message = "the rule gives birth in empty space, which would fill the plane";
        return Err(at_title(unsupported(message)));
    }
    Ok(tree)
}

/// A line gives a state and its colour, or the two ends of a gradient. Any words after that are notes.
fn read_colours(source: &Source, states: u16) -> Vec<Colour> {
    let mut colours = default_colours(states);
    for (_, line) in source.colours().into_iter().flat_map(|section| section.lines) {
        let words = line.split(|c: char| c.is_whitespace() || c == ',').filter(|it| !it.is_empty());
        match Vec::from_iter(words.map_while(|word| word.parse::<u8>().ok()))[..] {
            [r, g, b, last_r, last_g, last_b, ..] => {
                shade(&mut colours, [r, g, b], [last_r, last_g, last_b]);
            }
            [state, r, g, b, ..] if u16::from(state) < states => {
                colours[usize::from(state)] = [r, g, b];
            }
            _ => {}
        }
    }
    colours
}

fn at_line(number: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("line {number}"))
}

impl Rule {
    /// The text of the rule file that defines the rule, if one does. It parses back to the rule,
    /// without its board.
    pub fn rule_file(&self) -> Option<&'static str> {
        if let Family::File(file) = self.family { Some(&file.text) } else { None }
    }
}
