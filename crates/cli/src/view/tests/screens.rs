//! What the screen looks like.

use lifeleap::{Pattern, Universe};
use ratatui::crossterm::event::KeyCode;
use ratatui::crossterm::event::MouseButton::Left;
use ratatui::crossterm::event::MouseEventKind::{Down, Drag, ScrollDown, Up};
use ratatui::layout::Size;
use ratatui::style::Color;

use super::{Rig, builtin};
use crate::view::ui::keys::{self, HELP};

fn sized(name: &str, width: u16, height: u16) -> Rig {
    Rig::with(builtin(name), Universe::builder(), Size::new(width, height))
}

#[track_caller]
fn assert_screen(rig: &Rig, lines: &[&str]) {
    assert_eq!(Vec::from_iter(rig.screen().lines()), lines, "\n{}", rig.screen());
}

#[test]
fn the_first_screen() {
    let lines = [
        " Glider  infinite plane   step 1  delay 50 ms  scale 2:1",
        "· · · · · · · · · · · · · · · · · · · · · · · · · · · · ·",
        "· · · · · · · · · · · · · · ██· · · · · · · · · · · · · ·",
        "· · · · · · · · · · · · · · · ██· · · · · · · · · · · · ·",
        "· · · · · · · · · · · · · ██████· · · · · · · · · · · · ·",
        "· · · · · · · · · · · · · · · · · · · · · · · · · · · · ·",
        " paused  generation 0  population 5  B3/S23  auto",
        " ? help  space run  n step  b back  +- zoom  f fit",
    ];
    assert_screen(&sized("glider", 57, 8), &lines);
}

#[test]
fn a_cell_grows_and_shrinks_with_the_zoom() {
    let mut rig = sized("glider", 12, 8);
    rig.keys("#-").shows("      ▀▄\n     ▀▀▀\n");
    rig.keys("++#").shows("▏   ▏   ████\n▏   ▏   ████\n████████████\n");
}

#[test]
fn a_board_has_an_edge() {
    let mut rig = sized("block", 16, 11);
    rig.keys("Btorus\n4\n");
    let board =
        ["▄▄▄▄▄▄▄▄▄▄", "█· · · · █", "█· · · · █", "█· · █████", "█· · █████", "▀▀▀▀▀▀▀▀▀▀"];
    rig.shows(&board.map(|line| format!("   {line}\n")).concat());
    assert!(!rig.keys("#").screen().contains('·'));
}

#[test]
fn a_thin_stream_shows_from_afar_and_dense_parts_stand_out() {
    let mut rig = Rig::new(builtin("gosper-gun"));
    let screen = rig.keys("g1e9\nf").screen();
    assert!(screen.lines().filter(|line| line.contains(['▀', '▄', '█'])).count() > 10, "{screen}");
    let block = (0..16).flat_map(|x| (1..17).map(move |y| (x, y)));
    let buffer = Rig::new(Pattern::from_cells(block.chain([(900, 1)]))).buffer();
    let inked = buffer.content().iter().filter(|cell| "▀▄█".contains(cell.symbol()));
    assert_eq!(Vec::from_iter(inked.map(|cell| cell.fg)), [Color::Reset, Color::Indexed(244)]);
}

#[test]
fn the_help_fits_a_standard_terminal_and_scrolls_in_a_small_one() {
    let mut rig = Rig::new(Pattern::default());
    rig.shows("Nothing lives here").keys("?");
    for (listed, meaning) in HELP.iter().flat_map(|(_, keys)| *keys) {
        rig.shows(meaning);
        let characters = listed.split(' ').filter_map(|key| key.parse().ok());
        assert!(characters.map(KeyCode::Char).all(|key| keys::action(key.into()).is_some()));
    }
    rig.resize(40, 10).shows("run or pause").keys(&"↓".repeat(50)).shows("quit");
    assert_eq!(rig.keys("q").viewer.dialog, None);
}

#[test]
fn a_menu_narrows_as_one_types() {
    let mut rig = Rig::new(Pattern::default());
    rig.keys("p").shows("acorn").keys("qqq\n").shows("Nothing matches");
    rig.keys("⌫⌫⌫glider").shows("Patterns: glider").keys("\n");
    assert_eq!(rig.pattern().at_origin(), builtin("glider"));
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let mut rig = Rig::new(builtin("block").with_name("a\x1b]0;b\x07\u{9b}\u{202e}c"));
    rig.shows(" a\u{fffd}]0;b\u{fffd}\u{fffd}\u{fffd}c").keys("s\x1b[2J/\u{9b}.rle");
    for keys in ["", "\n"] {
        assert!(rig.keys(keys).screen().chars().all(|it| it == '\n' || !it.is_control()));
    }
}

#[test]
fn every_screen_survives_every_small_window() {
    let sizes = [0, 1, 2, 3, 4, 5, 8, 13];
    for keys in ["", "?", "p", "B", "R?\n", "d→\n", "d\n⎋q", "+++", "Bt\n\n", "Fg1e30\n", "x\n"]
    {
        let mut rig = Rig::new(builtin("glider"));
        rig.keys(keys);
        for (width, height) in sizes.into_iter().flat_map(|w| sizes.map(|h| (w, h))) {
            assert_eq!(rig.resize(width, height).buffer().area.as_size(), Size::new(width, height));
            rig.keys("↓").mouse(Down(Left), 0, 0).mouse(Drag(Left), 99, 99).mouse(Up(Left), 0, 0);
            rig.mouse(ScrollDown, 0, 0).buffer();
        }
        rig.resize(80, 24).keys("⎋").shows("B3/S23");
    }
}
