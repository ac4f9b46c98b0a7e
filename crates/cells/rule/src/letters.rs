//! The letters that name each arrangement of neighbours up to rotation and reflection: Hensel's on
//! the square grid, and Callahan's on the hexagonal one.

use crate::rule::Neighbourhood;

/// One arrangement for each letter of the counts 0 to 4, with the top, middle and bottom rows in
/// octal. From 5 on, a letter is the complement of the same letter at 8 less the count.
#[rustfmt::skip]
const SHAPES: [&[(char, u16)]; 5] = [
    &[],
    &[('c', 0o400), ('e', 0o200)],
    &[('a', 0o600), ('c', 0o500), ('e', 0o240), ('i', 0o202), ('k', 0o410), ('n', 0o401)],
    &[
        ('a', 0o640), ('c', 0o504), ('e', 0o250), ('i', 0o700), ('j', 0o610),
        ('k', 0o412), ('n', 0o604), ('q', 0o601), ('r', 0o602), ('y', 0o502),
    ],
    &[
        ('a', 0o740), ('c', 0o505), ('e', 0o252), ('i', 0o606), ('j', 0o612), ('k', 0o614),
        ('n', 0o704), ('q', 0o641), ('r', 0o650), ('t', 0o702), ('w', 0o611), ('y', 0o605),
        ('z', 0o603),
    ],
];

/// The six neighbours of a hexagon, in order round it from the north.
const RING: [u16; 6] = [128, 8, 1, 2, 32, 256];

/// One arrangement for each letter of the hexagonal counts 2 and 3, as places round the ring.
const HEXAGONAL_SHAPES: [[(char, u8); 3]; 2] = [
    [('o', 0b000011), ('m', 0b000101), ('p', 0b001001)],
    [('o', 0b000111), ('m', 0b001011), ('p', 0b010101)],
];

fn from_ring(is_alive: impl Fn(usize) -> bool) -> u16 {
    (0..6).filter(|&place| is_alive(place)).map(|place| RING[place]).sum()
}

impl Neighbourhood {
    /// The letters of a count of neighbours as they print, each with one of its arrangements.
    pub(crate) fn letters(self, count: u32) -> Vec<(char, u16)> {
        let all = self.neighbours();
        let fewer = count.min(all.count_ones() - count) as usize;
        let shapes = match self {
            Self::Moore => SHAPES[fewer].to_vec(),
            Self::Hexagonal if fewer >= 2 => HEXAGONAL_SHAPES[fewer - 2]
                .map(|(letter, places)| (letter, from_ring(|place| places >> place & 1 == 1)))
                .to_vec(),
            _ => Vec::new(),
        };
        let complement = if fewer < count as usize { all } else { 0 };
        shapes.into_iter().map(|(letter, shape)| (letter, shape ^ complement)).collect()
    }

    /// The rotations and reflections of an arrangement of neighbours.
    pub(crate) fn images(self, cells: u16) -> Vec<u16> {
        if self != Self::Hexagonal {
            return images(cells).to_vec();
        }
        let image = |turn, way| from_ring(|place| cells & RING[(turn + way * place) % 6] != 0);
        (0..6).flat_map(|turn| [image(turn, 1), image(turn, 5)]).collect()
    }
}

/// The eight rotations and reflections of a neighbourhood.
pub(crate) fn images(mut cells: u16) -> [u16; 8] {
    let flip = |cells: u16| cells >> 6 | cells & 0o070 | (cells & 0o007) << 6;
    let transpose = |cells: u16| {
        let up = (cells & 0o042) << 2 | (cells & 0o004) << 4;
        let down = (cells & 0o210) >> 2 | (cells & 0o100) >> 4;
        cells & 0o421 | up | down
    };
    std::array::from_fn(|step| {
        cells = if step % 2 == 0 { flip(cells) } else { transpose(cells) };
        cells
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_arrangement_has_one_letter() {
        for (grid, counts) in [(Neighbourhood::Moore, 1..=7), (Neighbourhood::Hexagonal, 2..=4)] {
            for cells in (0..512u16).filter(|cells| cells & !grid.neighbours() == 0) {
                let letters = grid.letters(cells.count_ones());
                let named = letters.iter().filter(|&&(_, it)| grid.images(it).contains(&cells));
                let expected = usize::from(counts.contains(&cells.count_ones()));
                assert_eq!(named.count(), expected, "{cells:03o}");
            }
        }
    }
}
