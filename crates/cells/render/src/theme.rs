//! Colours.

use std::fmt;

/// The colours of a plot, or of a picture in a rule of two states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Dark cells on white.
    #[default]
    Light,
    /// Light cells on near black.
    Dark,
}

/// Red, green and blue, which print as SVG writes them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Colour(pub [u8; 3]);

impl Colour {
    /// This colour with a `share`, from 0 to 1, of `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let channel = |a: f32, b: f32| (a + (b - a) * share + 0.5) as u8;
        Self(std::array::from_fn(|i| channel(self.0[i].into(), other.0[i].into())))
    }

    /// The place among `others` of the first that is most like this colour.
    pub fn nearest(self, others: impl Iterator<Item = Self>) -> usize {
        let distance = |other: Self| -> u32 {
            self.0.iter().zip(other.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        others.enumerate().min_by_key(|&(_, other)| distance(other)).map_or(0, |(place, _)| place)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// What each part is drawn in.
#[derive(Clone, Copy)]
pub(crate) struct Colours {
    pub paper: Colour,
    pub ink: Colour,
    pub grid: Colour,
    /// What lies beyond a board's edge.
    pub outside: Colour,
    /// A board's edge, and a plot's curve.
    pub accent: Colour,
    /// Those that take turns with the accent, for layers and for further curves.
    others: [Colour; 7],
}

impl Colours {
    /// The colour of a series, which is the accent for the first.
    pub fn series(&self, index: usize) -> Colour {
        (index % (self.others.len() + 1)).checked_sub(1).map_or(self.accent, |it| self.others[it])
    }

    /// Those of the theme that suits `paper`, with lines and tints mixed to show on it.
    pub fn on(paper: Colour) -> Self {
        let themes = [Theme::Light, Theme::Dark].map(Theme::colours);
        let theme = themes[paper.nearest(themes.iter().map(|it| it.paper))];
        let [grid, outside] = [0.16, 0.08].map(|share| paper.mix(theme.ink, share));
        Self { paper, grid, outside, ..theme }
    }
}

impl Theme {
    pub(crate) fn colours(self) -> Colours {
        let colour = |rgb: u32| Colour([16, 8, 0].map(|shift| (rgb >> shift) as u8));
        let [paper, ink, grid, outside, accent] = match self {
            Self::Light => [0xffffff, 0x10141c, 0xd5d9e0, 0xeceef2, 0x1f62b5],
            Self::Dark => [0x0e1117, 0xf4f6fa, 0x2d333e, 0x1b2029, 0x62a8f5],
        }
        .map(colour);
        let others = match self {
            Self::Light => [0xd9550d, 0x0b8a6b, 0x9a44b8, 0xb8930a, 0x27a5c9, 0xc42b58, 0x6b7280],
            Self::Dark => [0xff8f4a, 0x3ecf9f, 0xcf8cf0, 0xead04e, 0x8fe3f0, 0xf76c92, 0x9aa3b2],
        };
        Colours { paper, ink, grid, outside, accent, others: others.map(colour) }
    }
}
