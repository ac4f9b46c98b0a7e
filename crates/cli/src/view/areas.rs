//! Where things are on the screen.

use lifeleap_viewer::Pixel;
use ratatui::layout::{Position, Rect, Size};

/// The parts of the screen, from the top. A low window goes without the title, then the hints.
#[derive(Clone, Copy)]
pub struct Areas {
    pub screen: Rect,
    pub title: Rect,
    pub canvas: Rect,
    pub status: Rect,
    pub hints: Rect,
}

impl Areas {
    pub fn new(size: Size) -> Self {
        let [title, hints, status] = [8, 4, 1].map(|least| u16::from(size.height >= least));
        let mut y = 0;
        let [title, canvas, status, hints] =
            [title, size.height - title - status - hints, status, hints].map(|height| {
                y += height;
                Rect::new(0, y - height, size.width, height)
            });
        Self { screen: Rect::new(0, 0, size.width, size.height), title, canvas, status, hints }
    }
}

/// The upper pixel of the character at `place`. A character is two, one above the other.
pub fn pixel(place: Position) -> Pixel {
    [place.x.into(), 2 * u32::from(place.y)]
}

/// The width and height of `area`, in pixels.
pub fn pixels(area: Rect) -> [u32; 2] {
    pixel(Position::new(area.width, area.height))
}
