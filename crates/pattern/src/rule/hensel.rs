//! Hensel's letters, which name each arrangement of neighbours up to rotation and reflection.

use super::CENTRE;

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

/// The letters of a count of neighbours in alphabetical order, each with one of its arrangements.
pub(super) fn letters(count: u32) -> impl Iterator<Item = (char, u16)> {
    let complement = if count > 4 { 0o777 ^ CENTRE } else { 0 };
    let shapes = SHAPES[count.min(8 - count) as usize];
    shapes.iter().map(move |&(letter, shape)| (letter, shape ^ complement))
}

/// The eight rotations and reflections of a neighbourhood.
pub(super) fn images(mut cells: u16) -> [u16; 8] {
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
        for cells in (1..0o757u16).filter(|cells| cells & CENTRE == 0) {
            let named = letters(cells.count_ones()).filter(|&(_, it)| images(it).contains(&cells));
            assert_eq!(named.count(), 1, "{cells:03o}");
        }
    }
}
