//! [`Bound`]: why a search ended without an answer.

use std::fmt;

use lifeleap_pattern::{Error, ErrorKind, Result};

/// The bound that a search reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bound {
    /// The most generations to run.
    Generations,
    /// The widest margin in which to look for a parent.
    Margin,
    /// The most conflicts for the SAT solver.
    Conflicts,
    /// The time limit of a [`Control`](lifeleap_engine::Control).
    Time,
    /// The memory, or one of the stated [`limits`](lifeleap_pattern::limits).
    Size,
    /// The one period that was to be checked.
    Period,
    /// The search was cancelled, and had been asked for its answer so far.
    Cancelled,
}

impl Bound {
    /// The name, as the command line spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Generations => "generations",
            Self::Margin => "margin",
            Self::Conflicts => "conflicts",
            Self::Time => "time",
            Self::Size => "size",
            Self::Period => "period",
            Self::Cancelled => "cancelled",
        }
    }
}

/// The bound that `error` stands for, or else the error.
pub fn bound_of(error: Error) -> Result<Bound> {
    match error.kind() {
        ErrorKind::TimedOut => Ok(Bound::Time),
        ErrorKind::OutOfMemory | ErrorKind::Limit => Ok(Bound::Size),
        _ => Err(error),
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
