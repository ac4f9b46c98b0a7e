//! [`Palette`]: the 256 colours that a picture's pixels index.
//!
//! Two states have one ink, the theme's. A rule with more has an ink for each of its colours, and
//! those share the shades equally:
//!
//! ```text
//! 0      1 …                                      252  253   254      255
//! paper  first ink, faint to full │ second ink │ …     grid  outside  edge
//! ```

use lifeleap_pattern::Rule;

use crate::Theme;
use crate::theme::{Colour, Colours};
use crate::tone::FAINTEST;

/// The number of shades, and so the amount of ink that fills a pixel.
pub(crate) const INK: u8 = 252;
pub(crate) const GRID: u8 = 253;
pub(crate) const OUTSIDE: u8 = 254;
pub(crate) const EDGE: u8 = 255;

pub(crate) struct Palette {
    pub colours: Colours,
    /// The colours of the live states, without repeats. It is empty if the theme's ink draws them.
    inks: Vec<Colour>,
}

impl Palette {
    /// The palette for frames in these `rules`. The first of over two states gives the paper.
    pub fn new(theme: Theme, rules: impl Iterator<Item = Rule>) -> Self {
        let mut rules = Vec::from_iter(rules.filter(|rule| rule.states() > 2));
        rules.dedup();
        let Some(first) = rules.first() else {
            return Self { colours: theme.colours(), inks: Vec::new() };
        };
        let mut inks = Vec::new();
        for colour in rules.iter().flat_map(|rule| rule.colours().split_off(1)).map(Colour) {
            if inks.len() < INK.into() && !inks.contains(&colour) {
                inks.push(colour);
            }
        }
        Self { colours: Colours::on(Colour(first.colours()[0])), inks }
    }

    /// Whether states are told apart.
    pub fn shows_states(&self) -> bool {
        !self.inks.is_empty()
    }

    fn shades_per_ink(&self) -> u8 {
        INK / self.inks.len().max(1) as u8
    }

    /// The red, green and blue of each index.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (Colours { paper, ink, grid, outside, accent }, shades) =
            (self.colours, self.shades_per_ink());
        let inks = if self.shows_states() { &self.inks[..] } else { &[ink] };
        let mut all = vec![paper];
        for &ink in inks {
            all.extend((1..=shades).map(|it| paper.mix(ink, f32::from(it) / f32::from(shades))));
        }
        all.resize(GRID.into(), paper);
        all.into_iter().chain([grid, outside, accent]).flat_map(|colour| colour.0).collect()
    }

    /// Turns each pixel's amount of ink into the index of that shade of its state's colour.
    pub fn tint(&self, pixels: &mut [u8], states: &[u8], rule: Rule) {
        let shades = self.shades_per_ink();
        let nearest = |colour| Colour(colour).nearest(self.inks.iter().copied()) as u8 * shades;
        let starts = Vec::from_iter(rule.colours().into_iter().map(nearest));
        for (pixel, &state) in pixels.iter_mut().zip(states) {
            // This rounds so that the faintest block shows, even if its ink has just one shade.
            let share = f32::from(*pixel) / f32::from(INK);
            let shade = (share * f32::from(shades) + 1.0 - FAINTEST / 2.0) as u8;
            *pixel = if shade == 0 { 0 } else { of_state(&starts, state) + shade };
        }
    }
}

/// The entry for `state` in a list that has one for each of a rule's. One that it lacks has the last.
pub(crate) fn of_state<T: Copy>(list: &[T], state: u8) -> T {
    list[usize::from(state).min(list.len() - 1)]
}
