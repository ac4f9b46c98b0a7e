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
mod table;
mod tree;

use lifeleap_base::{Error, Result, invalid, quoted, unsupported};

pub use tree::DecisionTree;

use crate::colours::{Colour, default_colours, shade};
use crate::interned::{Interned, equal_by_address};
use crate::{Family, Rule, Source};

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

equal_by_address!(RuleFile);

/// A line's number, and its text without any comment.
type Line<'a> = (usize, &'a str);

fn at_line(number: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("line {number}"))
}

/// The first section that has one of these `titles`: its title, and its lines that say something.
fn section<'a>(
    text: &'a str,
    first_line: usize,
    titles: &[&str],
) -> Option<(Line<'a>, Vec<Line<'a>>)> {
    let content = |line: &'a str| line.split('#').next().unwrap_or_default().trim();
    let mut lines = (first_line..).zip(text.lines().map(content));
    let title = lines.find(|(_, line)| titles.contains(line))?;
    let lines = lines.take_while(|(_, line)| !line.starts_with('@'));
    Some((title, lines.filter(|(_, line)| !line.is_empty()).collect()))
}

/// The content of a file's `@COLORS` section.
pub(crate) fn colours_of(text: &str) -> Option<String> {
    let (_, lines) = section(text, 1, &["@COLORS"])?;
    Some(lines.into_iter().flat_map(|(_, line)| [line, "\n"]).collect())
}

/// A line gives a state and its colour, or the two ends of a gradient. Any words after that are notes.
fn read_colours(text: &str, states: u16) -> Vec<Colour> {
    let mut colours = default_colours(states);
    for line in colours_of(text).unwrap_or_default().lines() {
        let numbers = line.split_whitespace().map_while(|word| word.parse::<u8>().ok());
        match Vec::from_iter(numbers)[..] {
            [r, g, b, last_r, last_g, last_b, ..] => {
                shade(&mut colours, [r, g, b], [last_r, last_g, last_b])
            }
            [state, r, g, b, ..] if u16::from(state) < states => {
                colours[usize::from(state)] = [r, g, b]
            }
            _ => {}
        }
    }
    colours
}

/// Reads a number of states, as a table or a tree declares it.
fn state_count(text: &str) -> Result<u16> {
    match text.parse() {
        Ok(states @ 2..=256) => Ok(states),
        _ => Err(invalid(format!("{} is not a number of states from 2 to 256", quoted(text)))),
    }
}

impl RuleFile {
    /// The rule that a file defines.
    pub(crate) fn read(source: &Source) -> Result<Rule> {
        let lines = source.text.lines().filter(|line| !line.trim_start().starts_with("@RULE"));
        let body: String = lines.flat_map(|line| [line.trim(), "\n"]).collect();
        let text = format!("@RULE {}\n{}\n", source.name, body.trim_end());
        let file = KNOWN.get_or(text.clone(), || {
            let tree = compile(source)?;
            let colours = read_colours(&text, tree.states);
            Ok(Self { name: source.name.clone(), text, colours, tree })
        });
        let file = file.map_err(|error| source.place.iter().fold(error, Error::at))?;
        // Two states fit the table, and so run on the fast kernel.
        let next =
            |cells: u16| file.tree.next(std::array::from_fn(|i| (cells >> (8 - i) & 1) as u8));
        let table = Rule::from_fn(|cells| file.tree.states == 2 && next(cells) == 1);
        Ok(table.in_family(Family::File(file)))
    }
}

fn compile(Source { text, first_line, .. }: &Source) -> Result<DecisionTree> {
    let ((number, title), lines) = section(text, *first_line, &["@TABLE", "@TREE"])
        .ok_or_else(|| invalid("the rule file has neither a @TABLE nor a @TREE"))?;
    let tree = match title {
        "@TABLE" => compile::compile(&table::read(number, &lines)?).map_err(at_line(number))?,
        _ => tree::read(number, &lines)?,
    };
    if tree.next([0; 9]) != 0 {
        let message = "the rule gives birth in empty space, which would fill the plane";
        return Err(at_line(number)(unsupported(message)));
    }
    Ok(tree)
}

impl Rule {
    /// The text of the rule file that defines the rule, if one does. It parses back to the rule.
    pub fn rule_file(&self) -> Option<&'static str> {
        if let Family::File(file) = self.family { Some(&file.text) } else { None }
    }
}
