//! The colours of a rule's states. The defaults are those that Golly's users know.

use crate::{Family, Marks, Rule};

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

const BACKGROUND: Colour = [0x30; 3];
const RED: Colour = [255, 0, 0];
const YELLOW: Colour = [255, 255, 0];

const HISTORY: &[u32] = &[0x303030, 0x00FF00, 0x000080, 0xD8FFD8, 0xFF0000, 0xFFFF00, 0x606060];

const SUPER: &[u32] = &[
    0x303030, 0x00FF00, 0x0000A0, 0xFFD8FF, 0xFF0000, 0xFFFF00, 0x606060, 0xFF69B4, 0x800080,
    0x00BFFF, 0x004080, 0x40E0D0, 0x008040, 0xFFFFFF, 0xFF6347, 0xFA8072, 0xDB7093, 0xFFA500,
    0xF5DEB3, 0x00FFFF, 0xC0C0C0, 0xC0FF80, 0xFFB6C1, 0x00FF7F, 0x010101, 0xFF007F,
];

const INVESTIGATOR: &[u32] = &[
    0x000000, 0x00EC5B, 0x00C0FE, 0xFE0000, 0xFEFEFE, 0x4B4B4B, 0xEF29FE, 0x400080, 0xFEE600,
    0x968000, 0x82C800, 0x007828, 0xFE8C00, 0x8C4600, 0x0000FE, 0xC0C0C0, 0x808080, 0xFE708C,
    0xAE00A8, 0x00987F, 0x00493B,
];

/// Gives state 1 the colour `first`, the last state `last`, and those between even steps.
pub(crate) fn shade(colours: &mut [Colour], first: Colour, last: Colour) {
    let steps = (colours.len() - 2).max(1) as f32;
    for (step, colour) in colours[1..].iter_mut().enumerate() {
        let mix = |a: f32, b: f32| (a + (b - a) * step as f32 / steps).round() as u8;
        *colour = std::array::from_fn(|i| mix(first[i].into(), last[i].into()));
    }
}

fn gradient(states: u16, first: Colour, last: Colour) -> Vec<Colour> {
    let mut colours = vec![BACKGROUND; states.into()];
    shade(&mut colours, first, last);
    colours
}

/// The colours of a rule file that gives none.
pub(crate) fn default_colours(states: u16) -> Vec<Colour> {
    gradient(states, RED, YELLOW)
}

impl Rule {
    /// The red, green and blue of each state, from state 0 on.
    pub fn colours(&self) -> Vec<[u8; 3]> {
        let listed = match self.family {
            Family::File(file) => return file.colours.clone(),
            Family::LongRange(_) => return gradient(self.states(), YELLOW, RED),
            Family::LifeLike | Family::Generations(_) => return default_colours(self.states()),
            Family::Marked(Marks::History, _) => HISTORY,
            Family::Marked(Marks::Super, _) => SUPER,
            Family::Marked(Marks::Investigator, _) => INVESTIGATOR,
        };
        listed.iter().map(|rgb| [16, 8, 0].map(|shift| (rgb >> shift) as u8)).collect()
    }
}
