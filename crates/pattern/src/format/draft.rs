//! All that a reader learns from a file besides its cells.

use lifeleap_base::{limit, too_wide};
use lifeleap_tree::Tree;
use num_bigint::BigUint;

use super::{Format, Loaded, Warning, notes, text};
use crate::limits::{MAX_COMMENT_BYTES, MAX_LEVEL};
use crate::rule::{States, suffix};
use crate::{Board, Pattern, Result, Rule};

/// How a comment starts that an `#O` line stands for.
pub(super) const AUTHOR: &str = "Author: ";

#[derive(Default)]
pub(super) struct Draft {
    /// The rule that takes the place of the file's.
    replacement: Option<Rule>,
    /// The file's own rule. Its board places the cells even if it is replaced.
    pub rule: Rule,
    pub states: States,
    pub generation: BigUint,
    name: Option<String>,
    comments: Vec<String>,
    comment_bytes: usize,
    warnings: Vec<Warning>,
}

impl Draft {
    pub fn new(replacement: Option<Rule>) -> Self {
        Self { replacement, ..Self::default() }
    }

    pub fn set_rule(&mut self, text: &str) -> Result<()> {
        let (rule, board) = text.split_once(':').unwrap_or((text, ""));
        self.states = States::split(rule.trim()).1;
        self.states.ignores_walls = self.is_rule_replaced();
        self.rule = match text.parse() {
            Err(_) if self.is_rule_replaced() => {
                Rule::LIFE.with_board(suffix::parse(board).unwrap_or(None))
            }
            rule => rule?,
        };
        Ok(())
    }

    pub fn is_rule_replaced(&self) -> bool {
        self.replacement.is_some()
    }

    pub fn set_board(&mut self, board: Board) {
        self.rule = self.rule.with_board(board);
    }

    pub fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Takes `text` as the name, or as a comment if there is one already.
    pub fn title(&mut self, text: &str) -> Result<()> {
        if self.name.is_some() {
            return self.comment(text);
        }
        self.name = Some(text.trim().to_owned());
        Ok(())
    }

    pub fn comment(&mut self, text: &str) -> Result<()> {
        self.comment_bytes += text.len() + size_of::<String>();
        if self.comment_bytes > MAX_COMMENT_BYTES {
            return Err(limit(format!("comments take at most {MAX_COMMENT_BYTES} bytes")));
        }
        self.comments.push(text.to_owned());
        Ok(())
    }

    /// Takes a line that starts with `#`, in RLE or macrocell, as a name, an author or a comment.
    pub fn note(&mut self, line: &str) -> Result<()> {
        let is_word = line.chars().nth(2).is_some_and(|c| !c.is_whitespace());
        match text::tagged(line) {
            _ if notes::is_tagged_comment(line) => self.comment(line),
            Some(('N', name)) if !is_word => self.title(name),
            Some(('O', author)) if !is_word => self.comment(format!("{AUTHOR}{author}").trim_end()),
            Some(('C' | 'c' | 'D', comment)) if !is_word => self.comment(comment),
            _ => self.comment(line[1..].trim_start()),
        }
    }

    /// Takes a comment, in a format that gives the name in a first comment `Name: …`.
    pub fn name_or_comment(&mut self, comment: &str) -> Result<()> {
        match text::after(comment, "Name:") {
            Some(name) if self.comments.is_empty() && self.name.is_none() => self.title(name),
            _ => self.comment(comment),
        }
    }

    pub fn finish(mut self, tree: Tree, format: Format) -> Result<Loaded> {
        if tree.level().0 > MAX_LEVEL {
            return Err(too_wide());
        }
        if self.states.has_marks() {
            self.warn(Warning::LiveCellsOnly);
        }
        // The other formats say in so many words that they are empty.
        let is_drawn = matches!(format, Format::Plaintext | Format::Csv | Format::MCell);
        if tree.root().is_empty() && (is_drawn || self.name.is_some() || !self.comments.is_empty())
        {
            self.warn(Warning::NoLiveCells);
        }
        let mut pattern = Pattern::default()
            .with_tree(tree)
            .with_rule(self.replacement.unwrap_or(self.rule))
            .with_generation(self.generation)
            .with_name(self.name.as_deref().unwrap_or_default())
            .with_comments(self.comments);
        match self.replacement {
            _ if pattern.is_on_board() => {}
            None => self.warnings.push(Warning::OutsideBoard),
            Some(rule) => {
                pattern = pattern.fit_to(rule)?;
                self.warnings.push(Warning::MovedOntoBoard);
            }
        }
        Ok(Loaded { pattern, format, warnings: self.warnings })
    }
}
