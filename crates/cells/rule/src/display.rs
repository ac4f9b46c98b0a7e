//! Rule strings, written in Golly's canonical spelling.

use std::fmt;

use base64::Engine;

use crate::rule::{BASE64, CENTRE, Neighbourhood, Notation};
use crate::{Family, Rule, base_of, letters};

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let base = || base_of(self).two_states();
        let rule = match self.family {
            Family::LifeLike => base(),
            Family::Generations(states) => generations(&base(), states),
            Family::Marked(marks, _) => match base().strip_prefix("B3/S23") {
                Some(grid @ ("" | "H" | "V")) => format!("Life{grid}{}", marks.suffix()),
                _ => base() + marks.suffix(),
            },
            Family::LongRange(rule) => rule.spelling.clone(),
            Family::File(file) => file.name.clone(),
        };
        match self.board() {
            Some(board) => f.pad(&format!("{rule}:{board}")),
            None => f.pad(&rule),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

/// Survival first and without the letters B and S, as in `345/2/4`.
fn generations(base: &str, states: u16) -> String {
    let counts = base.trim_end_matches(['H', 'V']);
    match counts.strip_prefix('B').and_then(|counts| counts.split_once("/S")) {
        Some((birth, survival)) => format!("{survival}/{birth}/{states}{}", &base[counts.len()..]),
        None => format!("{base}/{states}"),
    }
}

impl Rule {
    fn two_states(&self) -> String {
        match self.notation {
            Notation::Counts(Neighbourhood::Moore) if self.is_life() => "B3/S23".to_owned(),
            Notation::Counts(grid) if grid != Neighbourhood::Moore || self.is_isotropic() => {
                self.counts(grid)
            }
            Notation::Counts(_) | Notation::Carried => self.map(Neighbourhood::Moore),
            Notation::Map(grid) => self.map(grid),
            Notation::Wolfram => {
                let bit = |above: u16| u32::from(self.lookup(above << 6)) << above;
                format!("W{}", (0..8).map(bit).sum::<u32>())
            }
        }
    }

    fn is_isotropic(&self) -> bool {
        let like_its_images =
            |cells| letters::images(cells).iter().all(|&it| self.lookup(it) == self.lookup(cells));
        (0..512).all(like_its_images)
    }

    fn map(&self, neighbourhood: Neighbourhood) -> String {
        let mut bytes = vec![0; (1 << neighbourhood.cells().len()) / 8];
        for cells in (0..512).filter(|&cells| self.lookup(cells)) {
            let index = neighbourhood.map_index(cells);
            bytes[index / 8] |= 0x80 >> (index % 8);
        }
        format!("MAP{}", BASE64.encode(bytes))
    }

    fn counts(&self, neighbourhood: Neighbourhood) -> String {
        let half = |centre| -> String {
            let counts = 0..=neighbourhood.neighbours().count_ones();
            counts.filter_map(|count| self.term(neighbourhood, centre, count)).collect()
        };
        let ending = match neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        };
        format!("B{}/S{}{ending}", half(0), half(CENTRE))
    }

    /// One count with its letters, such as `3`, `2ak` or `4-q`, if it ever gives a live cell.
    fn term(&self, neighbourhood: Neighbourhood, centre: u16, count: u32) -> Option<String> {
        let shapes = neighbourhood.letters(count);
        if shapes.is_empty() {
            let neighbours = neighbourhood.cells().iter().filter(|&&cell| cell != CENTRE);
            let example: u16 = neighbours.take(count as usize).sum();
            return self.lookup(example | centre).then(|| count.to_string());
        }
        let letters = |alive| -> String {
            shapes
                .iter()
                .filter(|(_, it)| self.lookup(it | centre) == alive)
                .map(|it| it.0)
                .collect()
        };
        match (letters(true), letters(false)) {
            (with, _) if with.is_empty() => None,
            (_, without) if without.is_empty() => Some(count.to_string()),
            (with, without) if with.len() <= without.len() + 1 => Some(format!("{count}{with}")),
            (_, without) => Some(format!("{count}-{without}")),
        }
    }
}
