//! [`States`]: how the cells of a History or Super file become live and dead ones.

use lifeleap_base::invalid;

use crate::{Error, ErrorKind, Result};

/// The state that kills its neighbours.
const WALL: u64 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Family {
    #[default]
    Two = 2,
    History = 7,
    Super = 26,
}

/// The states that a file's cells may have. Beyond two, the odd ones are alive.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct States {
    family: Family,
    /// Whether walls are dead cells, as they are under a rule that the user has chosen.
    pub ignores_walls: bool,
}

impl States {
    /// A rule string without its board, parted into the rule proper and the states it adds.
    pub fn split(text: &str) -> (&str, Self) {
        let before = |ending: &str| {
            let (rule, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
            (end.eq_ignore_ascii_case(ending) && !rule.is_empty()).then_some(rule)
        };
        let history = before("History").map(|rule| (rule, Family::History));
        let marked = history.or(before("Super").map(|rule| (rule, Family::Super)));
        let (rule, family) = marked.unwrap_or((text, Family::Two));
        (rule, Self { family, ignores_walls: false })
    }

    /// Whether there are more than two.
    pub fn has_marks(self) -> bool {
        self.family != Family::Two
    }

    /// Whether a cell in this state is alive.
    pub fn is_alive(self, state: u64) -> Result<bool> {
        let (family, count) = (self.family, self.family as u64);
        if state >= count {
            return Err(invalid(format!("a cell has state {state}, in a rule of {count} states")));
        }
        if state == WALL && !self.ignores_walls {
            let message = format!(
                "state {WALL} of a {family:?} rule is a wall that kills its neighbours, \
                 so the live cells alone would run differently; choose a rule to read them anyway"
            );
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        Ok(state % 2 == 1)
    }
}
