//! [`Lookup`]: from a rule string to a rule, by way of names and rule files.

use std::env;
use std::fs::File;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use lifeleap_base::limits::MAX_RULE_BYTES;
use lifeleap_base::{Error, Result, invalid, quoted, read_text, unsupported};

use crate::rule::Notation;
use crate::{
    Family, Rule, RuleFile, Topology, base_of, board_of_suffix, check_marks, file, names, parse,
};

/// The variable that lists more folders of rule files, as `PATH` lists those of programs.
const FOLDERS_VARIABLE: &str = "LIFELEAP_RULES";

/// The text of a rule file, and where it was found.
#[derive(Clone, Debug)]
pub struct Source {
    /// The rule's name.
    pub name: String,
    /// What errors call the file, unless it is part of a pattern's.
    pub place: Option<String>,
    /// The number of its first line.
    pub first_line: usize,
    /// Its content.
    pub text: Arc<str>,
}

impl Source {
    /// The source that `text` is, if it opens with `@RULE` and a name.
    pub fn of_text(text: &str, first_line: usize) -> Option<Self> {
        let name = text.trim_start().lines().next()?.strip_prefix("@RULE ")?.trim();
        let source = || Self { name: name.to_owned(), place: None, first_line, text: text.into() };
        can_name_file(name).then(source)
    }

    /// The rule, as one that is saved inside its patterns.
    pub fn carried(&self) -> Result<Rule> {
        Ok(RuleFile::read(self)?.spelled(Notation::Carried))
    }
}

/// The rule file that must be saved inside a pattern, since it is nowhere else to be found.
pub fn carried_text(rule: &Rule) -> Option<&'static str> {
    rule.rule_file().filter(|_| matches!(rule.notation, Notation::Carried))
}

/// Whether `name` would survive in a pattern's header.
fn can_name_file(name: &str) -> bool {
    !name.is_empty()
        && !name.contains(|c: char| c.is_whitespace() || c.is_control() || ",:=".contains(c))
}

/// How rule strings are read.
#[derive(Clone, Debug, Default)]
pub struct Lookup {
    /// Whether History and Super stand for themselves, and not for their base rules.
    pub keeps_marks: bool,
    /// The rule files that came with a pattern. They are searched first.
    pub carried: Vec<Source>,
    /// The folders that are searched next, before those of `LIFELEAP_RULES`.
    pub folders: Vec<PathBuf>,
}

impl Lookup {
    /// The rule and board that `text` spells or names.
    pub fn parse(&self, text: &str) -> Result<Rule> {
        let rule = self.parse_with_marks(text)?;
        match rule.family {
            Family::Marked(marks, _) if marks.can_be_dropped() && !self.keeps_marks => {
                Ok(base_of(&rule).with_board(rule.board()))
            }
            _ => check_marks(rule),
        }
    }

    /// The same, but History and Super are always themselves.
    pub fn parse_with_marks(&self, text: &str) -> Result<Rule> {
        if let Some(source) = Source::of_text(text, 1) {
            return source.carried();
        }
        let (rule, board) = text.split_once(':').unwrap_or((text, ""));
        let parse = || {
            let rule = self.unbounded(rule.trim())?.with_board(board_of_suffix(board)?);
            let is_plain = |it| matches!(it, Topology::Plane | Topology::Torus);
            match (rule.family, rule.board()) {
                (Family::LongRange(_), Some(board)) if !is_plain(board.topology()) => {
                    Err(unsupported("a long-range rule's board is a plane or an unshifted torus"))
                }
                _ => Ok(rule),
            }
        };
        parse().map_err(|error: Error| error.at(format_args!("rule {}", quoted(text.trim()))))
    }

    fn unbounded(&self, text: &str) -> Result<Rule> {
        if text.is_empty() {
            return Err(invalid("it is empty"));
        }
        let named = names::spelling(text);
        let built_in = match named.and_then(|it| Source::of_text(it, 1)) {
            Some(source) => Some(RuleFile::read(&source)),
            None => parse::notation(named.unwrap_or(text)),
        };
        // A file takes the place only of a name that Golly would look for too.
        if let Some(Ok(rule)) = built_in
            && (named.is_none() || rule.family == Family::LifeLike)
        {
            return Ok(rule);
        }
        if let Some(rule) = self.read_file(text)? {
            return Ok(rule);
        }
        match (names::refused_family(text), built_in) {
            (Some(family), _) => {
                Err(unsupported(format!("this is {family}, which runs only from a rule file")))
            }
            (None, Some(outcome)) => outcome,
            (None, None) => Err(unsupported(format!(
                "this is a name that is not known, or a rule table whose file was not found; put \
                 its .rule file beside the pattern, or name its folder with --rules or \
                 {FOLDERS_VARIABLE}"
            ))),
        }
    }

    fn read_file(&self, name: &str) -> Result<Option<Rule>> {
        let Some((mut source, is_carried)) = self.find(name)? else { return Ok(None) };
        if let Some((group, _)) =
            name.rsplit_once('-').filter(|_| file::colours_of(&source.text).is_none())
            && let Some((shared, _)) = self.find(&format!("{group}-shared"))?
            && let Some(colours) = file::colours_of(&shared.text)
        {
            source.text = format!("{}\n@COLORS\n{colours}", source.text).into();
        }
        if is_carried { source.carried() } else { RuleFile::read(&source) }.map(Some)
    }

    /// The file for `name`, and whether it came with the pattern.
    fn find(&self, name: &str) -> Result<Option<(Source, bool)>> {
        if !can_name_file(name) {
            return Ok(None);
        }
        // With no separator left in it, the name cannot lead out of a folder.
        let stem = name.replace(['/', '\\'], "_");
        if let Some(source) = self.carried.iter().find(|it| it.name == stem || it.name == name) {
            return Ok(Some((Source { name: name.to_owned(), ..source.clone() }, true)));
        }
        let listed = env::var_os(FOLDERS_VARIABLE).unwrap_or_default();
        let listed = env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
        let folders = self.folders.iter().cloned().chain(listed);
        let mut paths = folders.map(|folder| folder.join(format!("{stem}.rule")));
        let Some(path) = paths.find(|path| path.is_file()) else { return Ok(None) };
        let place = path.display().to_string();
        let text =
            File::open(&path).map_err(Error::from).and_then(|it| read_text(it, MAX_RULE_BYTES));
        let text = text.map_err(|error| error.at(&place))?.into();
        Ok(Some((Source { name: name.to_owned(), place: Some(place), first_line: 1, text }, false)))
    }
}

impl FromStr for Rule {
    type Err = Error;

    /// Reads a rule such as `B36/S23`, `345/2/4`, `R5,C2,S33-57,B34-45`, `MAP…` or `highlife`, with
    /// or without a board such as `:T100,100`. It also reads the text of a rule file, and the name
    /// of one that is in a folder of `LIFELEAP_RULES`.
    ///
    /// A History or Super rule is read as its base rule. `Reader::parse_rule` can keep its marks,
    /// and search other folders.
    ///
    /// # Errors
    /// `Unsupported` for a name that is not found or a rule that cannot be run, and `Invalid` for a
    /// mistake.
    fn from_str(text: &str) -> Result<Self> {
        Lookup::default().parse(text)
    }
}
