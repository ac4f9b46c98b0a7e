//! [`Lookup`]: from a rule string to a rule, by way of names and rule files.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use lifeleap_base::limits::MAX_RULE_BYTES;
use lifeleap_base::{Error, HashMap, Result, invalid, quoted, read_text, unsupported};

use crate::file::source::{after_opening, can_name_file};
use crate::marks::check_marks;
use crate::rule::Notation;
use crate::{Family, Rule, RuleFile, Source, Topology, board_of_suffix, names, parse};

/// The variable that lists more folders of rule files, as `PATH` lists those of programs.
const FOLDERS_VARIABLE: &str = "LIFELEAP_RULES";

/// The rule file that must be saved inside a pattern, since it is nowhere else to be found.
pub fn carried_text(rule: &Rule) -> Option<&'static str> {
    rule.rule_file().filter(|_| matches!(rule.notation, Notation::Carried))
}

/// How rule strings are read.
#[derive(Clone, Debug, Default)]
pub struct Lookup {
    /// Rules from files, whose names stand for them with no search.
    pub known: Vec<Rule>,
    /// The rule files that came with a pattern. They are searched first.
    pub carried: Vec<Source>,
    /// The folders that are searched next, before those of `LIFELEAP_RULES`.
    pub folders: Vec<PathBuf>,
    /// The folders' rule files by their stems, once they are [preloaded](Self::preload).
    preloaded: Option<Arc<HashMap<String, Result<Source>>>>,
}

impl Lookup {
    /// Reads every rule file in the folders now, after which no name makes it open a file.
    pub fn preload(&mut self) {
        let entries = self.all_folders().into_iter().rev().flat_map(|folder| {
            // An empty path is the current folder.
            fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten()
        });
        let files = entries.filter_map(|entry| {
            let stem = entry.file_name().to_str()?.strip_suffix(".rule")?.to_owned();
            Some((stem, source_at(&entry.path())?))
        });
        self.preloaded = Some(Arc::new(files.collect()));
    }

    /// The rule and board that `text` spells or names.
    pub fn parse(&self, text: &str) -> Result<Rule> {
        if after_opening(text).is_some() {
            let message = "after @RULE comes a name of one word, which spells no other rule";
            return Source::of_text(text, 1).ok_or_else(|| invalid(message))?.carried();
        }
        let (rule, board) = text.split_once(':').unwrap_or((text, ""));
        let parse = || {
            let rule = self.unbounded(rule.trim())?.with_board(board_of_suffix(board)?);
            let is_plain = |it| matches!(it, Topology::Plane | Topology::Torus);
            match (rule.family, rule.board()) {
                (Family::LongRange(_), Some(board)) if !is_plain(board.topology()) => {
                    Err(unsupported("a long-range rule's board is a plane or an unshifted torus"))
                }
                _ => check_marks(rule),
            }
        };
        parse().map_err(|error: Error| error.at(format_args!("rule {}", quoted(text.trim()))))
    }

    fn unbounded(&self, text: &str) -> Result<Rule> {
        if text.is_empty() {
            return Err(invalid("it is empty"));
        }
        let mistake = match parse::notation(text) {
            Some(Ok(rule)) => return Ok(rule),
            Some(Err(mistake)) => Some(mistake),
            None => None,
        };
        self.named(text)?.ok_or_else(|| match (names::refused_family(text), mistake) {
            (Some(family), _) => {
                unsupported(format!("this is {family}, which runs only from a rule file"))
            }
            (None, Some(mistake)) => mistake,
            (None, None) => unsupported(format!(
                "this is a name that is not known, or a rule table whose file was not found; put \
                 its .rule file beside the pattern, or name its folder with --rules or \
                 {FOLDERS_VARIABLE}"
            )),
        })
    }

    /// The rule that a file defines under this `name`, as in Golly, or else the built-in one.
    fn named(&self, name: &str) -> Result<Option<Rule>> {
        let mut known = self.known.iter().map(|rule| rule.with_board(None));
        if let Some(rule) = known.find(|rule| rule.to_string() == name) {
            return Ok(Some(rule));
        }
        let built_in = names::spelling(name);
        let is_wanted = |found: &Found| built_in.is_none() || found.source.has_transitions();
        if let Some(found) = self.find(name)?.filter(is_wanted) {
            return self.read(found).map(Some);
        }
        let read = |spelling| match Source::of_text(spelling, 1) {
            Some(source) => Some(RuleFile::read(&source)),
            None => parse::notation(spelling),
        };
        built_in.and_then(read).transpose()
    }

    /// Reads a file. One called `Worm-1` that has no colours takes those of `Worm-shared`.
    fn read(&self, Found { mut source, is_carried }: Found) -> Result<Rule> {
        if let Some((group, _)) = source.name.rsplit_once('-')
            && !source.has_colours()
            && let Some(shared) = self.find(&format!("{group}-shared"))?
        {
            source.take_colours(&shared.source);
        }
        if is_carried { source.carried() } else { RuleFile::read(&source) }
    }

    fn find(&self, name: &str) -> Result<Option<Found>> {
        if !can_name_file(name) {
            return Ok(None);
        }
        // With no separator left in it, the name cannot lead out of a folder.
        let (stem, name) = (name.replace(['/', '\\'], "_"), name.to_owned());
        if let Some(source) = self.carried.iter().find(|it| it.name == stem || it.name == name) {
            return Ok(Some(Found { source: Source { name, ..source.clone() }, is_carried: true }));
        }
        let in_folder = |folder: &PathBuf| source_at(&folder.join(format!("{stem}.rule")));
        let source = match &self.preloaded {
            Some(files) => files.get(&stem).cloned(),
            None => self.all_folders().iter().find_map(in_folder),
        };
        let found = |source| Found { source: Source { name, ..source }, is_carried: false };
        Ok(source.transpose()?.map(found))
    }

    fn all_folders(&self) -> Vec<PathBuf> {
        let listed = env::var_os(FOLDERS_VARIABLE).unwrap_or_default();
        let listed = env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
        self.folders.iter().cloned().chain(listed).collect()
    }
}

/// The rule file at `path`, not yet named, if there is a file there.
fn source_at(path: &Path) -> Option<Result<Source>> {
    let place = path.display().to_string();
    let read = || read_text(File::open(path)?, MAX_RULE_BYTES);
    path.is_file().then(|| {
        let text = read().map_err(|error| error.at(&place))?.into();
        Ok(Source { name: String::new(), place: Some(place), first_line: 1, text })
    })
}

struct Found {
    source: Source,
    /// Whether it came with the pattern, and not from a folder.
    is_carried: bool,
}

impl FromStr for Rule {
    type Err = Error;

    /// Reads a rule such as `B36/S23`, `345/2/4`, `R5,C2,S33-57,B34-45`, `MAP…` or `highlife`, with
    /// or without a board such as `:T100,100`. It also reads the text of a rule file, and the name
    /// of one that is in a folder of `LIFELEAP_RULES`.
    ///
    /// `Reader::parse_rule` can search other folders.
    ///
    /// # Errors
    /// `Unsupported` for a name that is not found or a rule that cannot be run, and `Invalid` for a
    /// mistake.
    fn from_str(text: &str) -> Result<Self> {
        Lookup::default().parse(text)
    }
}
