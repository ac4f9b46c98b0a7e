//! From the viewer's state to characters.
//!
//! The terminal's own colours are kept for the background and for live cells, unless the rule has
//! over two states and so its own. All others are of middling brightness, so that they show on dark
//! and on light.

mod bars;
mod canvas;
mod popups;

use ratatui::Frame;
use ratatui::style::Color;

use super::areas::Areas;
use super::ui::Viewer;
pub use popups::hidden_help_lines;

const GREY: Color = Color::Indexed(244);
const STEEL: Color = Color::Indexed(67);
const BLUE: Color = Color::Indexed(33);
const AMBER: Color = Color::Indexed(172);
const GREEN: Color = Color::Indexed(35);
const RED: Color = Color::Indexed(160);
const WHITE: Color = Color::Indexed(231);

pub fn screen(viewer: &Viewer, frame: &mut Frame) {
    let areas = Areas::new(frame.area().as_size());
    let is_blank = !canvas::draw(viewer, areas.canvas, frame.buffer_mut());
    bars::draw(viewer, &areas, frame);
    popups::draw(viewer, is_blank, &areas, frame);
}
