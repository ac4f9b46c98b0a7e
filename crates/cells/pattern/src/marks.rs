//! The marks of History and Super: every state but 1, of which the odd ones are alive.

use lifeleap_rule::{Family, base_of};

use crate::algebra::left_only;
use crate::{Pattern, Rule};

/// Whether `rule` is History or Super.
pub(crate) fn has_marks(rule: &Rule) -> bool {
    matches!(Family::of(rule), Family::Marked(marks, _) if marks.can_be_dropped())
}

impl Pattern {
    /// The live cells of a History or Super pattern, in its base rule and on its board. Walls
    /// become dead cells. A pattern in any other rule is returned as it is.
    ///
    /// ```
    /// # use lifeleap_pattern::{Pattern, Rule};
    /// let marked: Pattern = "x = 4, y = 1, rule = LifeHistory\nABCD!".parse()?;
    /// let plain = marked.without_marks();
    /// assert_eq!((plain.rule(), plain.cells()?), (Rule::LIFE, vec![(0, 0), (2, 0)]));
    /// # Ok::<(), lifeleap_pattern::Error>(())
    /// ```
    #[must_use]
    pub fn without_marks(&self) -> Self {
        let rule = self.rule();
        if !has_marks(&rule) {
            return self.clone();
        }
        let plain = self.with_rule_keeping_states(base_of(&rule).with_board(rule.board()));
        // The plane after the first has the even states.
        match self.tree().bits().first() {
            Some(even) => plain.with_tree(left_only(self.tree(), even)),
            None => plain,
        }
    }
}
