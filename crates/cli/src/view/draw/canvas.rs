//! The cells, the grid, the board's edge and the cursor.

use lifeleap::render::{shades, states, terminal_colours};
use lifeleap::{BigInt, Topology};
use lifeleap_viewer::{CELLS, Camera};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::{AMBER, BLUE, GREEN, GREY, STEEL};
use crate::view::areas::pixels;
use crate::view::ui::Viewer;

/// What a pixel shows. Where two meet in a character, the later one is the foreground.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ink {
    Outside,
    Dead,
    Wall,
    Seam,
    Faint,
    Thin,
    Thick,
    Full,
    /// A state of a rule that has over two, as the number of its colour.
    State(u8),
}

impl Ink {
    fn colour(self) -> Option<Color> {
        match self {
            Self::Outside | Self::Dead => None,
            Self::Wall => Some(AMBER),
            Self::Seam => Some(GREEN),
            Self::Faint => Some(GREY),
            Self::Thin => Some(STEEL),
            Self::Thick => Some(BLUE),
            Self::Full => Some(Color::Reset),
            Self::State(colour) => Some(Color::Indexed(colour)),
        }
    }
}

/// The blocks in sight.
struct Picture {
    /// Each block's state if there are `colours`, and otherwise its shade.
    blocks: Vec<u8>,
    /// The colour of each state, in a rule of over two.
    colours: Option<Vec<u8>>,
    columns: u32,
    block_pixels: u32,
    /// For each axis, the board's first and last pixel.
    board: [[i64; 2]; 2],
    edge: Ink,
}

impl Picture {
    fn new(viewer: &Viewer, camera: &Camera) -> Self {
        let snapshot = &viewer.report.snapshot;
        let block_pixels = camera.block_pixels();
        let [columns, rows] = camera.blocks().map(|whole| whole + 1);
        let [left, top] = camera.cell_at([0, 0]);
        let rule = snapshot.pattern.rule();
        let colours = (rule.states() > 2).then(|| terminal_colours(rule));
        let sample = if colours.is_some() { states } else { shades };
        let blocks = sample(&snapshot.pattern, &left, &top, camera.block_level(), columns, rows);
        let board = snapshot.stage.shown;
        let sides = board.map_or([0, 0], |board| [board.width(), board.height()]).map(i64::from);
        let span = |axis: usize| {
            let far = BigInt::from(i32::MAX);
            let block = |at: i64| camera.block_of(axis, &at.into()).clamp(-&far, far.clone());
            let pixel = |at| i64::try_from(block(at) * block_pixels).unwrap_or_default();
            match sides[axis] {
                0 => [i32::MIN.into(), i32::MAX.into()],
                side => [pixel(-(side / 2)), pixel((side - 1) / 2) + i64::from(block_pixels) - 1],
            }
        };
        let is_walled = board.is_some_and(|board| board.topology() == Topology::Plane);
        let edge = if is_walled { Ink::Wall } else { Ink::Seam };
        let blocks = blocks.unwrap_or_default();
        Self { blocks, colours, columns, block_pixels, board: [span(0), span(1)], edge }
    }

    /// The colour that is behind `ink`.
    fn background(&self, ink: Ink) -> Color {
        match &self.colours {
            Some(colours) if ink != Ink::Outside => Color::Indexed(colours[0]),
            _ => Color::Reset,
        }
    }

    fn ink(&self, x: u32, y: u32) -> Ink {
        let block = y / self.block_pixels * self.columns + x / self.block_pixels;
        let past =
            |at: u32, [first, last]: [i64; 2]| (first - i64::from(at)).max(i64::from(at) - last);
        let value = self.blocks.get(block as usize).copied().unwrap_or(0);
        if let Some(colours) = self.colours.as_ref().filter(|_| value != 0) {
            return Ink::State(colours[usize::from(value)]);
        }
        match value {
            0 => match past(x, self.board[0]).max(past(y, self.board[1])) {
                ..=0 => Ink::Dead,
                1 => self.edge,
                _ => Ink::Outside,
            },
            1..110 => Ink::Faint,
            110..155 => Ink::Thin,
            155..205 => Ink::Thick,
            _ => Ink::Full,
        }
    }
}

/// Draws the canvas, and returns whether any live cell is in sight.
pub fn draw(viewer: &Viewer, area: Rect, buffer: &mut Buffer) -> bool {
    let camera = Camera { size: pixels(area), ..viewer.camera.clone() };
    let picture = Picture::new(viewer, &camera);
    let side = picture.block_pixels;
    let cursor = viewer.cursor.as_ref().map(|cell| {
        [0, 1].map(|axis| u32::try_from(camera.block_of(axis, &cell[axis])).unwrap_or(u32::MAX))
    });
    let has_grid = viewer.shows_grid && camera.zoom <= CELLS;
    let mut shows_life = false;
    for place in area.positions() {
        let (x, y) = (u32::from(place.x), 2 * u32::from(place.y - area.y));
        let upper = picture.ink(x, y);
        let lower = picture.ink(x, y + 1);
        let is_alive = upper.max(lower) >= Ink::Faint;
        let character = &mut buffer[place];
        character.set_bg(picture.background(upper.min(lower)));
        shows_life |= is_alive;
        if cursor == Some([x / side, y / side]) {
            character.set_char(if is_alive { '▓' } else { '░' }).set_fg(BLUE);
        } else if has_grid && upper == Ink::Dead {
            grid(character, side, x % side == 0, (y + 2) % side == 0);
        } else {
            halves(character, upper, lower);
        }
    }
    shows_life
}

/// Small cells get a dot each, and larger ones a line on the left and one below.
fn grid(character: &mut Cell, side: u32, is_left: bool, is_bottom: bool) {
    if is_left {
        character.set_char(if side == 2 { '·' } else { '▏' });
    }
    character.set_fg(GREY).modifier.set(Modifier::UNDERLINED, side > 2 && is_bottom);
}

/// The terminal's own foreground is no colour that a background can have, so it is always in front.
fn halves(character: &mut Cell, upper: Ink, lower: Ink) {
    let Some(front) = upper.max(lower).colour() else { return };
    character.set_fg(front);
    if upper == lower {
        character.set_char('█');
    } else {
        character.set_char(if upper > lower { '▀' } else { '▄' });
        character.bg = upper.min(lower).colour().unwrap_or(character.bg);
    }
}
