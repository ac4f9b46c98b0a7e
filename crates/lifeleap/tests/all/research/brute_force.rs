//! Random rules, and their small oscillators and ships as found by running every pattern.

use std::collections::BTreeSet;

use lifeleap::{Rule, Soup};

/// The longest period that is looked for.
pub const LONGEST: u32 = 4;

/// The row in which a pattern starts, which leaves it room to fly.
pub const TOP: usize = LONGEST as usize + 2;

/// Cells, with the west in the high bits.
pub type Rows = [u32; 2 * TOP + 6];

/// A least period, and the displacement in it.
pub type Motion = (u32, (i32, i32));

/// The least image of a neighbourhood under the symmetries of a square.
pub fn shape(cells: u16) -> u16 {
    let moved = |cells: u16, to: fn(u16) -> u16| (0..9).map(|it| (cells >> it & 1) << to(it)).sum();
    let reflections: [fn(u16) -> u16; 2] = [|it| it % 3 * 3 + it / 3, |it| it / 3 * 3 + 2 - it % 3];
    let images = reflections.iter().cycle().take(8).scan(cells, |image, &reflection| {
        *image = moved(*image, reflection);
        Some(*image)
    });
    images.min().unwrap()
}

/// A rule without B0 or B1, which treats the neighbourhoods of one `class` alike.
pub fn random_rule(seed: u64, class: fn(u16) -> u16) -> Rule {
    let lots = Soup::new(512, 1).seed(seed).density(0.35).generate().unwrap().cells().unwrap();
    Rule::from_fn(|cells| {
        (cells & 0o020 != 0 || cells.count_ones() > 1) && lots.contains(&(class(cells).into(), 0))
    })
}

fn step(rows: &Rows, rule: Rule) -> Rows {
    let mut next = Rows::default();
    for (row, three) in next[1..].iter_mut().zip(rows.windows(3)) {
        let any = three[0] | three[1] | three[2];
        for x in any.trailing_zeros() - 1..33 - any.leading_zeros() {
            let cells = three.iter().fold(0, |cells, row| cells << 3 | row >> (x - 1) & 7);
            *row |= u32::from(rule.next(cells as u16, false)) << x;
        }
    }
    next
}

/// The corner of some cells, and the cells when they are moved from there.
fn placed(rows: &Rows) -> Option<((i32, i32), Rows)> {
    let top = rows.iter().position(|&row| row != 0)?;
    let right = rows.iter().map(|row| row.trailing_zeros()).min()?;
    let moved = std::array::from_fn(|y| rows.get(top + y).map_or(0, |row| row >> right));
    Some(((-(right as i32), top as i32), moved))
}

/// How `start` returns, if it does so soon and all phases before that are inside `room`.
pub fn motion(start: Rows, room: &Rows, rule: Rule) -> Option<Motion> {
    let (((left, top), first), mut rows) = (placed(&start)?, start);
    for period in 1..=LONGEST {
        if rows.iter().zip(room).any(|(row, room)| row & !room != 0) {
            break;
        }
        rows = step(&rows, rule);
        let ((x, y), now) = placed(&rows)?;
        if now == first {
            return Some((period, (x - left, y - top)));
        }
    }
    None
}

/// The motions of all patterns of `width`×`height` cells, whose rows are laid out by `place`.
pub fn motions(
    (width, height): (u32, u32),
    place: impl Fn(u32) -> u32,
    room: &Rows,
    rule: Rule,
) -> BTreeSet<Motion> {
    let pattern = |cells: u32| {
        let mut rows = Rows::default();
        for (y, row) in (0..height).zip(&mut rows[TOP..]) {
            *row = place(cells >> (width * y) & ((1 << width) - 1));
        }
        rows
    };
    (1..1 << (width * height)).filter_map(|cells| motion(pattern(cells), room, rule)).collect()
}
