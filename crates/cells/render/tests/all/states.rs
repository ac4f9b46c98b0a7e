//! Pictures in rules of over two states.

use std::cmp::Reverse;

use crate::common::Image;
use lifeleap_pattern::{BigInt, Pattern, Rect, Rule, Soup};
use lifeleap_render::{Format, Picture, Theme, coloured_text, states, text};
use proptest::prelude::*;

fn rule(states: u16) -> Rule {
    format!("/2/{states}").parse().unwrap()
}

/// A row with one cell in each state, and the picture that has a pixel for each.
fn all_states(states: u16) -> (Pattern, Picture) {
    let row = Vec::from_iter((0..states).map(|state| state as u8));
    let pattern = Pattern::from_states([row], rule(states)).unwrap().at_origin();
    (pattern, Picture::new().region(Rect::new(-1, 0, states - 2, 0)).cell_size(1))
}

fn png(picture: &Picture, pattern: &Pattern) -> Image {
    Image::from_png(&picture.encode(pattern, Format::Png).unwrap())
}

#[test]
fn each_state_has_its_colour_in_any_theme() {
    for count in [3, 26, 128, 253] {
        let (pattern, picture) = all_states(count);
        assert_eq!(png(&picture, &pattern).pixels, rule(count).colours());
        assert_eq!(png(&picture.theme(Theme::Dark), &pattern).pixels, rule(count).colours());
    }
}

#[test]
fn states_that_the_palette_has_no_room_for_take_the_nearest_colour() {
    let ((pattern, picture), mut colours) = (all_states(256), rule(256).colours());
    let last = colours[252];
    colours[253..].fill(last);
    assert_eq!(png(&picture, &pattern).pixels, colours);
}

#[test]
fn an_animation_has_the_colours_of_every_frame() {
    let (pattern, picture) = all_states(4);
    let frames = [pattern.clone(), pattern.with_rule("WireWorld".parse().unwrap())];
    let bytes = picture.encode_animation(&frames).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&bytes[..]).unwrap();
    for pattern in frames {
        let pixels = decoder.read_next_frame().unwrap().unwrap().buffer.chunks(4);
        assert_eq!(Vec::from_iter(pixels.map(|it| &it[..3])), pattern.rule().colours());
    }
}

#[test]
fn an_svg_has_a_path_for_each_state() {
    let (pattern, picture) = all_states(3);
    let svg = String::from_utf8(picture.encode(&pattern, Format::Svg).unwrap()).unwrap();
    let line = |text| svg.lines().find(|line| line.contains(text)).unwrap();
    assert!(line("#303030").starts_with("<rect"));
    assert!(line("#ff0000").ends_with("M1 0h1v1h-1z") && line("#ffff00").ends_with("M2 0h1v1h-1z"));
}

#[test]
fn a_state_that_the_rule_lacks_is_drawn_as_its_last() {
    let cell = |state| Pattern::default().with_state(0, 0, state);
    for (count, format) in [2, 3].into_iter().flat_map(|it| [(it, Format::Png), (it, Format::Svg)])
    {
        let rule = if count == 2 { Rule::LIFE } else { rule(count) };
        let draw = |state| Picture::new().encode(&cell(state).with_rule(rule), format);
        assert_eq!(draw(200), draw(count as u8 - 1));
    }
}

#[test]
fn a_vast_pattern_is_drawn_in_its_commonest_state() {
    // No state has a majority, so the cells are counted.
    let mut pattern: Pattern = "x = 7, y = 1, rule = /2/4\n2A3B2C!".parse().unwrap();
    for level in 5..105 {
        pattern |= pattern.shift(BigInt::from(1) << level, 0);
    }
    assert_eq!(states(&pattern, &0.into(), &(BigInt::from(-1) << 200), 200, 1, 1).unwrap(), [2]);
    let image = png(&Picture::new().size(64, 64), &pattern);
    assert!(!image.find(|[red, green, _]| red > green).is_empty());
    assert!(image.find(|[red, green, _]| red > 0x30 && (green <= 0x30 || green == red)).is_empty());
}

#[test]
fn a_lone_cell_shows_with_any_number_of_states() {
    for count in [3, 100, 256] {
        let soup = Soup::new(64, 64).density(1.0).generate().unwrap();
        let pattern = soup.with_state(5000, 5000, 2).with_rule(rule(count));
        let image = png(&Picture::new().size(100, 100), &pattern);
        assert!(image.find(|[red, ..]| red > 0x60).iter().any(|&(x, y)| x > 90 && y > 90));
    }
}

#[test]
fn text_is_coloured_only_on_request() {
    let pattern: Pattern = "x = 2, y = 2, rule = /2/3\nAB$B!".parse().unwrap();
    assert_eq!(text(&pattern, 2, 1).unwrap(), "█▀\n");
    let coloured = "\x1b[38;5;196;48;5;226m▀\x1b[38;5;226;48;5;236m▀\x1b[0m\n";
    assert_eq!(coloured_text(&pattern, 2, 1).unwrap(), coloured);
    assert_eq!(coloured_text(&pattern.with_rule(Rule::LIFE), 2, 1), text(&pattern, 2, 1));
}

proptest! {
    #[test]
    fn a_block_takes_its_commonest_state(
        cells in prop::collection::vec((0..16i64, 0..16i64, prop::sample::select(&[1u8, 2, 3, 4, 7, 255])), 0..120),
        zoom in 0..10u32,
    ) {
        // The cells are spread over four blocks a side.
        let spread = |at: i64| (at << zoom) >> 2;
        let add = |all: Pattern, &(x, y, state)| all.with_state(spread(x), spread(y) + 1, state);
        let pattern = cells.iter().fold(Pattern::default(), add);
        let mut counts = vec![[0; 256]; 16];
        for (x, y) in pattern.cells().unwrap() {
            counts[(((y - 1) >> zoom) * 4 + (x >> zoom)) as usize][usize::from(pattern.state(x, y))] += 1;
        }
        let commonest = |counts: [u32; 256]| (0..=255u8).min_by_key(|&it| Reverse(counts[usize::from(it)]));
        let expected = Vec::from_iter(counts.into_iter().filter_map(commonest));
        prop_assert_eq!(states(&pattern, &0.into(), &1.into(), zoom, 4, 4).unwrap(), expected);
    }
}
