//! [`EngineKind`]: the engines by name.

use std::fmt;
use std::str::FromStr;

use lifeleap_errors::{Error, Result, invalid};

/// Which engine runs a [`Universe`](crate::Universe). All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EngineKind {
    /// The one that fits the board and, as measured during the run, is fastest.
    #[default]
    Auto,
    /// Bit tiles on the unbounded plane, for chaos.
    Sparse,
    /// A memoized quadtree on the unbounded plane, for regular patterns and huge jumps.
    HashLife,
    /// The engine for finite boards.
    Bounded,
    /// HashLife in two layers, for long streams of ships that pass each other.
    StreamLife,
    /// An engine of your own, which [`build_on`](crate::UniverseBuilder::build_on) was given. It
    /// cannot be chosen by name, and to `build` it means `Auto`.
    Own,
}

impl EngineKind {
    /// Every kind that can be chosen by name.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Sparse, Self::HashLife, Self::Bounded, Self::StreamLife];

    /// The name, as the command line spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Sparse => "sparse",
            Self::HashLife => "hashlife",
            Self::Bounded => "bounded",
            Self::StreamLife => "streamlife",
            Self::Own => "own",
        }
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for EngineKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
        let known = "auto, sparse, hashlife, streamlife or bounded";
        found.copied().ok_or_else(|| invalid(format!("no engine is called {name:?}: use {known}")))
    }
}
