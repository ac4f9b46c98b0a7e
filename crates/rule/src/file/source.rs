//! [`Source`]: the text of a rule file, and the sections in it.

use std::sync::Arc;

use lifeleap_base::Result;
use lifeleap_base::text::tidy;

use crate::rule::Notation;
use crate::{Rule, RuleFile, parse};

/// A line's number, and its text without any comment.
pub(super) type Line<'a> = (usize, &'a str);

/// A title such as `@TABLE`, and the lines under it that say something.
pub(super) struct Section<'a> {
    pub title: &'a str,
    pub title_line: usize,
    pub lines: Vec<Line<'a>>,
}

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
    /// The source that `text` is, if it opens with `@RULE` and a name that a file can define.
    pub fn of_text(text: &str, first_line: usize) -> Option<Self> {
        let name = after_opening(text)?.strip_prefix(char::is_whitespace)?.lines().next()?.trim();
        let source = || Self { name: name.to_owned(), place: None, first_line, text: text.into() };
        (can_name_file(name) && !matches!(parse::notation(name), Some(Ok(_)))).then(source)
    }

    /// The rule, as one that is saved inside its patterns.
    pub fn carried(&self) -> Result<Rule> {
        Ok(RuleFile::read(self)?.spelled(Notation::Carried))
    }

    /// Whether it defines a rule. Some files only give colours and icons to a built-in one.
    pub(crate) fn has_transitions(&self) -> bool {
        self.transitions().is_some()
    }

    pub(crate) fn has_colours(&self) -> bool {
        self.colours().is_some()
    }

    /// Adds the colours of a `shared` file, if that has any.
    pub(crate) fn take_colours(&mut self, shared: &Self) {
        let Some(section) = shared.colours() else { return };
        let lines = Vec::from_iter(section.lines.iter().map(|&(_, line)| line));
        self.text = format!("{}\n@COLORS\n{}", self.text, lines.join("\n")).into();
    }

    pub(super) fn transitions(&self) -> Option<Section<'_>> {
        self.section(&["@TABLE", "@TREE"])
    }

    pub(super) fn colours(&self) -> Option<Section<'_>> {
        self.section(&["@COLORS"])
    }

    /// The first section that has one of these `titles`.
    fn section(&self, titles: &[&str]) -> Option<Section<'_>> {
        let contents = self.text.lines().map(|it| tidy(it.split('#').next().unwrap_or(it)));
        let mut lines = (self.first_line..).zip(contents).filter(|(_, line)| !line.is_empty());
        let (title_line, title) = lines.find(|(_, line)| titles.contains(line))?;
        let lines = lines.take_while(|(_, line)| !line.starts_with('@')).collect();
        Some(Section { title, title_line, lines })
    }

    /// The text under the rule's own name, and with no blanks around its lines.
    pub(super) fn as_saved(&self) -> String {
        let mut lines = self.text.trim_start().lines().peekable();
        lines.next_if(|first| after_opening(first).is_some());
        let body: String = lines.flat_map(|line| [line.trim(), "\n"]).collect();
        format!("@RULE {}\n{}\n", self.name, body.trim_end())
    }
}

/// What follows the `@RULE`, if `text` opens with one.
pub(crate) fn after_opening(text: &str) -> Option<&str> {
    text.trim_start_matches('\u{feff}').trim_start().strip_prefix("@RULE")
}

/// Whether `name` would survive in a pattern's header.
pub(crate) fn can_name_file(name: &str) -> bool {
    !name.is_empty()
        && !name.contains(|c: char| c.is_whitespace() || c.is_control() || ",:=".contains(c))
}
