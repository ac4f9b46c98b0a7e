//! [`Palette`]: the 256 colours that a picture's pixels index.
//!
//! Two states have one ink, the theme's. A rule with more has an ink for each of its colours, and
//! so has each layer. They share the shades equally:
//!
//! ```text
//! 0      1 …                                      252  253   254      255
//! paper  first ink, faint to full │ second ink │ …     grid  outside  edge
//! ```

use lifeleap_pattern::Rule;

use crate::theme::{Colour, Colours};
use crate::tone::FAINTEST;
use crate::{Layer, Theme, layer};

/// The number of shades, and so the amount of ink that fills a pixel.
pub(crate) const INK: u8 = 252;
pub(crate) const GRID: u8 = 253;
pub(crate) const OUTSIDE: u8 = 254;
pub(crate) const EDGE: u8 = 255;

pub(crate) struct Palette {
    pub colours: Colours,
    /// The colours of the live states and the layers, without repeats.
    inks: Vec<Colour>,
    layers: Vec<Colour>,
    /// Whether states have their rule's colours, and not the theme's.
    follows_rule: bool,
}

impl Palette {
    /// The palette for frames in these `rules`. The first of over two states gives the paper.
    pub fn new(theme: Theme, rules: impl Iterator<Item = Rule>, layers: &[Layer]) -> Self {
        let mut rules = Vec::from_iter(rules.filter(|rule| rule.states() > 2));
        rules.dedup();
        let colours =
            rules.first().map_or(theme.colours(), |it| Colours::on(Colour(it.colours()[0])));
        let layers = layer::colours(layers, &colours);
        let mut inks = Vec::from_iter(rules.is_empty().then_some(colours.ink));
        let of_rules = rules.iter().flat_map(|rule| rule.colours().split_off(1)).map(Colour);
        for colour in of_rules.chain(layers.iter().copied()) {
            if inks.len() < INK.into() && !inks.contains(&colour) {
                inks.push(colour);
            }
        }
        Self { colours, inks, layers, follows_rule: !rules.is_empty() }
    }

    /// Whether states are told apart.
    pub fn shows_states(&self) -> bool {
        self.follows_rule || !self.layers.is_empty()
    }

    /// The colour of each of the rule's states, and then of each layer.
    pub fn of_states(&self, rule: Rule) -> Vec<Colour> {
        let states = if self.follows_rule {
            Vec::from_iter(rule.colours().into_iter().map(Colour))
        } else {
            vec![self.colours.paper, self.colours.ink]
        };
        [states, self.layers.clone()].concat()
    }

    /// The index for a pixel of text that a letter covers so much of, from 0 to 255.
    pub fn lettering(&self, cover: u8) -> u8 {
        let shades = self.shades_per_ink();
        match (f32::from(cover) / 255.0 * f32::from(shades)).round() as u8 {
            0 => 0,
            shade => self.start_of(self.colours.ink) + shade,
        }
    }

    /// The index before the shades of the ink that is nearest to `colour`.
    fn start_of(&self, colour: Colour) -> u8 {
        colour.nearest(self.inks.iter().copied()) as u8 * self.shades_per_ink()
    }

    fn shades_per_ink(&self) -> u8 {
        INK / self.inks.len() as u8
    }

    /// The red, green and blue of each index.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Colours { paper, grid, outside, accent, .. } = self.colours;
        let shades = self.shades_per_ink();
        let mut all = vec![paper];
        for &ink in &self.inks {
            all.extend((1..=shades).map(|it| paper.mix(ink, f32::from(it) / f32::from(shades))));
        }
        all.resize(GRID.into(), paper);
        all.into_iter().chain([grid, outside, accent]).flat_map(|colour| colour.0).collect()
    }

    /// Turns each pixel's amount of ink into the index of that shade of its state's colour.
    pub fn tint(&self, pixels: &mut [u8], states: &[u8], rule: Rule) {
        let shades = self.shades_per_ink();
        let starts = Vec::from_iter(self.of_states(rule).into_iter().map(|it| self.start_of(it)));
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
