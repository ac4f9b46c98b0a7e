//! [`Background`]: what a rule makes of the cells that are far from any pattern.

use std::fmt;

use crate::Rule;

/// The state of empty space. A pattern's cells are those that differ from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Background {
    /// It is dead, as in every rule without B0.
    Dead,
    /// It is alive, and a pattern's cells are holes in it.
    Alive,
    /// It is dead in even generations, and alive in odd ones.
    Blinking,
}

impl Background {
    /// The name, as the command line's JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Alive => "alive",
            Self::Blinking => "blinking",
        }
    }

    /// Whether it is alive in an `odd` generation, or in an even one.
    pub fn is_alive(self, odd: bool) -> bool {
        self == Self::Alive || (self == Self::Blinking && odd)
    }
}

/// Prints as words that follow "the background is".
impl fmt::Display for Background {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dead => "dead",
            Self::Alive => "alive, and the cells counted are the dead ones",
            Self::Blinking => "alive in odd generations, when the cells counted are the dead ones",
        })
    }
}

impl Rule {
    /// What the rule makes of empty space.
    pub fn background(&self) -> Background {
        match (self.lookup(0), self.lookup(511)) {
            (false, _) => Background::Dead,
            (true, true) => Background::Alive,
            (true, false) => Background::Blinking,
        }
    }
}
