//! From the viewer's state to characters.
//!
//! The terminal's own colours are kept for the background and for live cells. All others are of
//! middling brightness, so that they show on dark and on light.

mod bars;
mod canvas;
mod popups;

use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

use super::ui::Viewer;

const GREY: Color = Color::Indexed(244);
const STEEL: Color = Color::Indexed(67);
const BLUE: Color = Color::Indexed(33);
const AMBER: Color = Color::Indexed(172);
const GREEN: Color = Color::Indexed(35);
const RED: Color = Color::Indexed(160);
const WHITE: Color = Color::Indexed(231);

/// The parts of the screen, from the top. A low window goes without the title, then the hints.
#[derive(Clone, Copy)]
pub struct Areas {
    screen: Rect,
    title: Rect,
    pub canvas: Rect,
    status: Rect,
    hints: Rect,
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

    /// How far the help can scroll.
    pub fn hidden_help_lines(&self) -> usize {
        popups::hidden_help_lines(self.screen)
    }
}

pub fn screen(viewer: &Viewer, frame: &mut Frame) {
    let areas = Areas::new(frame.area().as_size());
    let is_blank = !canvas::draw(viewer, areas.canvas, frame.buffer_mut());
    bars::draw(viewer, &areas, frame);
    popups::draw(viewer, is_blank, &areas, frame);
}
