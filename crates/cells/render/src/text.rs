//! Text for terminals.

use lifeleap_pattern::{Pattern, Rule};

use crate::palette::of_state;
use crate::theme::Colour;

/// The first of a terminal's 256 colours that its user has not chosen.
const FIRST_FIXED: u8 = 16;

/// A small pattern as lines of text, or `None` if it does not fit in `columns` and `lines`.
///
/// Cells are square: two characters wide if there is room, and half a character high if not.
///
/// ```
/// let glider = lifeleap_pattern::Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
/// assert_eq!(lifeleap_render::text(&glider, 80, 24).unwrap(), "· ██·\n· · ██\n██████\n");
/// assert_eq!(lifeleap_render::text(&glider, 3, 2).unwrap(), " ▀▄\n▀▀▀\n");
/// assert_eq!(lifeleap_render::text(&glider, 2, 2), None);
/// ```
pub fn text(pattern: &Pattern, columns: u16, lines: u16) -> Option<String> {
    let line = |row: Row| {
        let text = String::from_iter(row.halves.iter().map(|&[upper, lower]| {
            if row.is_roomy {
                ["· ", "██"][usize::from(upper != 0)]
            } else {
                [" ", "▀", "▄", "█"][usize::from(upper != 0) + 2 * usize::from(lower != 0)]
            }
        }));
        format!("{}\n", text.trim_end())
    };
    Some(rows(pattern, columns, lines)?.into_iter().map(line).collect())
}

/// As [`text`], but a rule of over two states is drawn in its [`terminal_colours`], by ANSI codes.
pub fn coloured_text(pattern: &Pattern, columns: u16, lines: u16) -> Option<String> {
    if pattern.rule().states() == 2 {
        return text(pattern, columns, lines);
    }
    let colours = terminal_colours(pattern.rule());
    let line = |row: Row| {
        let runs = row.halves.chunk_by(PartialEq::eq).map(|run| {
            let [upper, lower] = run[0].map(|state| of_state(&colours, state));
            let cells = "▀".repeat(if row.is_roomy { 2 * run.len() } else { run.len() });
            format!("\x1b[38;5;{upper};48;5;{lower}m{cells}")
        });
        String::from_iter(runs) + "\x1b[0m\n"
    };
    Some(rows(pattern, columns, lines)?.into_iter().map(line).collect())
}

/// For each of the rule's states, the number of the nearest of a terminal's 256 colours.
pub fn terminal_colours(rule: Rule) -> Vec<u8> {
    // A cube of six levels a side is followed by 24 greys.
    let level = |step: u8| [0, 95, 135, 175, 215, 255][usize::from(step % 6)];
    let cube = (0..216).map(|index| Colour([index / 36, index / 6, index].map(level)));
    let fixed = cube.chain((0..24).map(|step| Colour([8 + 10 * step; 3])));
    let number = |colour| FIRST_FIXED + Colour(colour).nearest(fixed.clone()) as u8;
    rule.colours().into_iter().map(number).collect()
}

/// A line of text.
struct Row {
    /// For each column of cells, the states in the line's upper and lower half.
    halves: Vec<[u8; 2]>,
    /// Whether a cell is two characters wide and fills the line.
    is_roomy: bool,
}

fn rows(pattern: &Pattern, columns: u16, lines: u16) -> Option<Vec<Row>> {
    let Some(bounds) = pattern.bounds() else { return Some(Vec::new()) };
    let (width, height) =
        (u32::try_from(bounds.width()).ok()?, u32::try_from(bounds.height()).ok()?);
    if width > columns.into() || height.div_ceil(2) > lines.into() {
        return None;
    }
    let is_roomy = 2 * width <= columns.into() && height <= lines.into();
    let states = crate::states(pattern, &bounds.x_min, &bounds.y_min, 0, width, height).ok()?;
    let state = |x, y| states.get((y * width + x) as usize).copied().unwrap_or(0);
    let row = |y| {
        let halves = (0..width).map(|x| [state(x, y), state(x, y + u32::from(!is_roomy))]);
        Row { halves: halves.collect(), is_roomy }
    };
    Some((0..height).step_by(if is_roomy { 1 } else { 2 }).map(row).collect())
}
