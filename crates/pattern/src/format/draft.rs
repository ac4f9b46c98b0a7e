//! All that a reader learns from a file besides its cells.

use lifeleap_base::{limit, too_wide};
use lifeleap_rule::{Lookup, Source, board_of_suffix};
use lifeleap_tree::BitPlanes;
use num_bigint::BigUint;

use super::{Format, Loaded, Warning, notes, text};
use crate::limits::{MAX_COMMENT_BYTES, MAX_LEVEL};
use crate::marks::has_marks;
use crate::{Board, Error, Pattern, Result, Rule};

/// How a comment starts that an `#O` line stands for.
pub(super) const AUTHOR: &str = "Author: ";

#[derive(Default)]
pub(super) struct Draft {
    /// The rule that takes the place of the file's.
    replacement: Option<Rule>,
    /// Whether marks stay as states of a replacement that has no marks.
    keeps_states: bool,
    /// The file's own rule. Its board places the cells even if it is replaced.
    pub rule: Rule,
    /// How the file spells its rule.
    rule_text: String,
    /// Whether it could not be had, so that `rule` has only its board.
    pub is_rule_unknown: bool,
    /// The error that the file ends in, unless the rule's definition follows the cells.
    pub refusal: Option<Error>,
    lookup: Lookup,
    pub generation: BigUint,
    name: Option<String>,
    comments: Vec<String>,
    comment_bytes: usize,
    warnings: Vec<Warning>,
}

impl Draft {
    pub fn new(replacement: Option<Rule>, keeps_states: bool, lookup: Lookup) -> Self {
        Self { replacement, keeps_states, lookup, ..Self::default() }
    }

    /// Takes the file's rule. One that cannot be had is no error if it is replaced.
    pub fn set_rule(&mut self, text: &str) -> Result<()> {
        let outcome = self.lookup.parse(text);
        (self.rule_text, self.is_rule_unknown) = (text.to_owned(), outcome.is_err());
        self.rule = outcome.clone().unwrap_or_else(|_| {
            let board = text.split_once(':').and_then(|(_, it)| board_of_suffix(it).ok()?);
            Rule::LIFE.with_board(board)
        });
        if self.is_rule_replaced() { Ok(()) } else { outcome.map(drop) }
    }

    /// Whether the file's rule is the one of this name, and has not been replaced.
    pub fn needs_rule(&self, name: &str) -> bool {
        self.rule_text.split(':').next().map(str::trim) == Some(name) && !self.is_rule_replaced()
    }

    /// Takes a rule file that is inside this file. It beats any other of its name.
    pub fn carry(&mut self, source: Source) {
        self.lookup.known.clear();
        self.lookup.carried.insert(0, source);
    }

    /// Takes the definition of the file's rule, after the rule has been named.
    pub fn define_rule(&mut self, source: Source) {
        self.carry(source);
        self.refusal = self.set_rule(&self.rule_text.clone()).err();
    }

    /// The number of states that cells may have, as far as is known while they are read.
    pub fn states(&self) -> u16 {
        match self.replacement {
            Some(rule) if !has_marks(&self.rule) => rule.states(),
            _ if self.refusal.is_some() => 256,
            _ => self.rule.states(),
        }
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

    pub fn finish(mut self, tree: BitPlanes, format: Format) -> Result<Loaded> {
        if let Some(error) = self.refusal.take() {
            return Err(error);
        } else if tree.level().0 > MAX_LEVEL {
            return Err(too_wide());
        }
        // The other formats say in so many words that they are empty.
        let is_drawn = matches!(format, Format::Plaintext | Format::Csv | Format::MCell);
        if tree.root().is_empty() && (is_drawn || self.name.is_some() || !self.comments.is_empty())
        {
            self.warn(Warning::NoLiveCells);
        }
        let mut pattern = Pattern::default()
            .with_tree(tree)
            .with_rule(self.rule)
            .with_generation(self.generation)
            .with_name(self.name.as_deref().unwrap_or_default())
            .with_comments(self.comments);
        if let Some(rule) = self.replacement {
            let as_it_is = pattern.with_rule_keeping_states(rule);
            pattern = if self.keeps_states { as_it_is.clone() } else { pattern.with_rule(rule) };
            if pattern != as_it_is {
                self.warnings.push(Warning::LiveCellsOnly);
            }
        }
        pattern.check_states()?;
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
