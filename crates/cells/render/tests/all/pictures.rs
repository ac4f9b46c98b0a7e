//! Pictures and animations, decoded and checked pixel by pixel.

use std::time::Duration;

use base64::Engine;
use lifeleap_pattern::{BigInt, Board, ErrorKind, Pattern, Rect, Rule, Topology};
use lifeleap_render::{Format, Picture, Theme, shades, text};
use lifeleap_text::words::printable;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::common::{Image, WHITE, is_blue};

fn draw(picture: Picture, pattern: &Pattern) -> Image {
    Image::from_png(&picture.encode(pattern, Format::Png).unwrap())
}

fn svg(picture: Picture, pattern: &Pattern) -> String {
    String::from_utf8(picture.encode(pattern, Format::Svg).unwrap()).unwrap()
}

/// Each frame as a viewer shows it, with its delay.
fn play(bytes: &[u8]) -> Vec<(Image, u16)> {
    let mut decoder = gif::Decoder::new(bytes).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let palette = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let (width, height) = (decoder.width().into(), decoder.height().into());
    let (mut screen, mut frames) =
        (Image { width, height, pixels: vec![[0; 3]; width * height] }, Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let band = screen.pixels[usize::from(frame.top) * width..].iter_mut();
        band.zip(frame.buffer.iter())
            .for_each(|(pixel, &index)| *pixel = palette[usize::from(index)]);
        frames.push((screen.clone(), frame.delay));
    }
    frames
}

fn is_dark(pixel: [u8; 3]) -> bool {
    pixel.iter().all(|&channel| channel < 64)
}

fn glider() -> Pattern {
    Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

/// 2^`doublings` copies of `pattern` in a line, each `(dx, dy)` from the last.
fn repeat(pattern: Pattern, dx: u8, dy: u8, doublings: u32) -> Pattern {
    (0..doublings).fold(pattern, |line, done| {
        line.shift(BigInt::from(dx) << done, BigInt::from(dy) << done) | line
    })
}

fn cells() -> impl Strategy<Value = Vec<(i64, i64)>> {
    prop::collection::vec((-70..70i64, -70..70i64), 0..600)
}

/// A distance from the origin, at any depth of tree.
fn distance() -> impl Strategy<Value = BigInt> {
    (-3..=3, prop_oneof![8..80u32, Just(1000)]).prop_map(|(lead, bits)| BigInt::from(lead) << bits)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_cell_of_a_region_is_a_square_of_pixels(
        cells in cells(), far in distance(), (left, top) in (-60..20i64, -60..20i64),
        (columns, rows) in (1..70usize, 1..70usize), cell in 1..6usize, grid: bool,
    ) {
        let near = Pattern::from_cells(cells);
        let region = Rect::new(&far + left, top - &far, &far + left + columns - 1, top - &far + rows - 1);
        let picture = Picture::new().region(region).cell_size(cell as u32).grid(grid);
        let image = draw(picture, &near.shift(far.clone(), -far));
        let grid = grid && cell >= 4;
        prop_assert_eq!([image.width, image.height], [columns, rows].map(|cells| cells * cell + usize::from(grid)));
        for (x, y) in image.find(|_| true) {
            let is_line = grid && (x % cell == 0 || y % cell == 0);
            let alive = near.cell(left + (x / cell) as i64, top + (y / cell) as i64);
            prop_assert_eq!(is_dark(image.at(x, y)), alive && !is_line);
            prop_assert_eq!(image.at(x, y) == WHITE, !alive && !is_line);
        }
    }

    #[test]
    fn shades_rise_with_the_cells_in_each_pixel(
        cells in cells(), far in distance(), (left, top) in (-90..30i64, -90..30i64),
        zoom in 0..8u32, (width, height) in (0..40u32, 0..40u32), is_in_line: bool,
    ) {
        let near = Pattern::from_cells(cells);
        let (left, top) = if is_in_line || zoom > 5 { (left >> zoom << zoom, (top >> zoom << zoom) + 1) } else { (left, top) };
        let pattern = near.shift(far.clone(), -&far);
        let shades = shades(&pattern, &(&far + left), &(top - &far), zoom, width, height)?;
        let mut counts = vec![0; (width * height) as usize];
        for (x, y) in near.cells()? {
            let (x, y) = ((x - left) >> zoom, (y - top) >> zoom);
            if (0..width.into()).contains(&x) && (0..height.into()).contains(&y) {
                counts[(y * i64::from(width) + x) as usize] += 1;
            }
        }
        let mut pairs = Vec::from_iter(counts.into_iter().zip(shades));
        pairs.sort_unstable();
        prop_assert!(pairs.iter().all(|pair| matches!(pair, (0, 0) | (1.., 64..))));
        prop_assert!(pairs.is_sorted_by_key(|pair| pair.1));
        prop_assert!(pairs.last().is_none_or(|&(count, shade)| count == 0 || shade == 255));
    }

    #[test]
    fn zoomed_out_every_cell_shows_in_its_place(
        cells in cells(), spread in 0..40u32, (width, height) in (1..200u32, 1..200u32),
    ) {
        let cells = Vec::from_iter(cells.iter().map(|(x, y)| (x << spread, y << spread)));
        let reach = 70i64 << spread;
        let picture = Picture::new().region(Rect::new(-reach, -reach, reach - 1, reach - 1));
        let image = draw(picture.size(width.min(139), height), &Pattern::from_cells(cells.clone()));
        let scale = image.width.min(image.height) as f64 / (2 * reach) as f64;
        let pixel = |at: i64, side: usize| (at as f64 + 0.5) * scale + side as f64 / 2.0 - 0.5;
        let is_near = |&(x, y): &(i64, i64), &(i, j): &(usize, usize)| {
            (pixel(x, image.width) - i as f64).abs().max((pixel(y, image.height) - j as f64).abs()) <= 1.5
        };
        let (plain, any) = (image.find(|pixel| pixel[0] < 200), image.find(|pixel| pixel != WHITE));
        prop_assert!(cells.iter().all(|cell| plain.iter().any(|pixel| is_near(cell, pixel))));
        prop_assert!(any.iter().all(|pixel| cells.iter().any(|cell| is_near(cell, pixel))));
    }
}

#[test]
fn a_thin_stream_is_a_dark_line_that_fills_the_frame() {
    for doublings in [24, 300] {
        let image = draw(Picture::new().size(300, 200), &repeat(glider(), 12, 12, doublings));
        assert!((6..194).all(|y| is_dark(image.at(y + 50, y))));
        assert!(image.find(|pixel| pixel != WHITE).iter().all(|&(x, y)| x.abs_diff(y + 50) <= 2));
    }
}

#[test]
fn densities_keep_their_contrast_beside_a_lone_cell() {
    for doublings in [10, 70] {
        let field = |tile| repeat(repeat(tile, 4, 0, doublings), 0, 4, doublings);
        let side: BigInt = BigInt::from(4) << doublings;
        let (dense, thin) = (field(glider()), field(Pattern::from_cells([(0, 0), (1, 1)])));
        let all = (dense | thin.shift(side.clone(), 0)).with_cell(&side * 3, &side / 2, true);
        let image = draw(Picture::new().size(312, 112), &all);
        assert!(is_dark(image.at(50, 50)));
        assert!((90..110).contains(&image.at(150, 50)[0]), "2/5 as dense is 65% ink");
        assert_eq!(image.at(250, 50), WHITE);
        assert!(image.find(|pixel| pixel[0] < 200).iter().any(|&(x, _)| x > 300));
    }
}

#[test]
fn cells_in_the_very_corners_of_a_vast_region_show() {
    let far = BigInt::from(1) << 300u32;
    let region = Rect::new(-1, 0, far.clone(), &far + 1);
    let corners = Pattern::from_cells([(-1, 0)]).with_cell(far.clone(), far + 1, true);
    let image = draw(Picture::new().region(region).size(64, 64), &corners);
    assert!(is_dark(image.at(0, 0)) && is_dark(image.at(63, 63)));
}

#[test]
fn the_default_picture_takes_the_shape_of_the_pattern() {
    let image = draw(Picture::new(), &glider().with_cell(7, 0, true));
    assert_eq!((image.width, image.height), (10 * 24, 5 * 24));
    assert_eq!(image.find(is_dark).len(), 6 * 24 * 24);
    let far = glider().with_cell(BigInt::from(1) << 4000, 0, true);
    let image = draw(Picture::new(), &far);
    assert_eq!((image.width, image.height), (1024, 40));
    assert!(image.find(is_dark).iter().any(|&(x, _)| x > 1000));
    assert!(draw(Picture::new(), &Pattern::default()).find(|pixel| pixel != WHITE).is_empty());
    let dark = draw(Picture::new().theme(Theme::Dark), &glider());
    assert_eq!(dark.find(|pixel| !is_dark(pixel)), draw(Picture::new(), &glider()).find(is_dark));
}

#[test]
fn a_board_shows_its_finite_edges() {
    let on_board = |width, height| {
        glider()
            .with_rule(Rule::LIFE.with_board(Board::new(Topology::Torus, width, height).unwrap()))
    };
    let image = draw(Picture::new().cell_size(2), &on_board(10, 8));
    let edge = image.find(is_blue);
    assert_eq!((edge[0], edge[edge.len() - 1], edge.len()), ((1, 1), (22, 18), 2 * (22 + 16)));
    assert!(image.at(0, 0) != WHITE && image.at(2, 2) == WHITE);
    let tube = draw(Picture::new().cell_size(2), &on_board(0, 8));
    assert!(tube.find(is_blue).iter().all(|&(_, y)| y == 1 || y == 18));
    assert_eq!(tube.find(is_blue).len(), 2 * tube.width);
    assert!(svg(Picture::new().cell_size(2), &on_board(10, 8)).contains(r#"d="M1 1H22V18H1z""#));
}

#[test]
fn frames_share_one_view() {
    let frames = [glider(), glider(), glider().shift(4, 6), Pattern::default()];
    let picture = Picture::new().cell_size(3).frame_time(Duration::from_millis(250));
    let played = play(&picture.encode_animation(&frames).unwrap());
    let still = |frame| (draw(picture.clone().region(Rect::new(-1, -1, 7, 9)), frame), 25);
    assert_eq!(played, frames.each_ref().map(still));
}

#[test]
fn following_a_spaceship_loops_without_a_seam() {
    for (dx, dy) in [(1, 1), (-1, 0), (2, -5)] {
        let phases =
            |count| Vec::from_iter((0..count).map(|i| glider().shift(dx * (i / 4), dy * (i / 4))));
        let picture = Picture::new().cell_size(8).grid(true);
        let played = |periods| {
            let picture = picture.clone().follow(dx * periods, dy * periods);
            play(&picture.encode_animation(&phases(4 * periods)).unwrap())
        };
        let (once, twice) = (played(1), played(2));
        assert!(twice[..4] == once && twice[4..] == once);
        let first = |frame: usize| once[frame].0.find(is_dark)[0];
        assert_eq!(
            (first(0).0 as i32 - first(1).0 as i32, first(0).1 as i32 - first(1).1 as i32),
            (2 * dx, 2 * dy)
        );
    }
}

#[test]
fn svg_has_shapes_close_up_and_an_image_from_afar() {
    let close = svg(Picture::new().cell_size(10), &glider());
    assert!(
        close.contains(r#"width="50" height="50""#) && close.contains("translate(0 0) scale(10)")
    );
    assert!(close.contains("d=\"M2 1h1v1h-1z\nM3 2h1v1h-1z\nM1 3h3v1h-3z\n\""));
    let stream = repeat(glider(), 12, 12, 24);
    let far = svg(Picture::new(), &stream);
    let data = far.split("base64,").nth(1).unwrap().split('"').next().unwrap();
    let png = base64::engine::general_purpose::STANDARD.decode(data).unwrap();
    assert!(Image::from_png(&png) == draw(Picture::new(), &stream));
}

#[test]
fn names_and_comments_stay_text() {
    let named = glider().with_name("<b>R&D</b>\u{1b}[2J").with_comments(["a < b", "\0\u{ffff}"]);
    let svg = svg(Picture::new(), &named);
    assert!(svg.contains("<title>&lt;b&gt;R&amp;D&lt;/b&gt;\u{fffd}[2J</title>"));
    assert!(svg.contains("<desc>a &lt; b\n\u{fffd}\u{fffd}</desc>"));
    assert_eq!(printable("é\t\u{9b}\u{7f}\u{202e}\n字"), "é \u{fffd}\u{fffd}\u{fffd} 字");
}

#[test]
fn text_is_for_patterns_that_fit() {
    assert_eq!(text(&glider().shift(BigInt::from(1) << 99, -7), 3, 2).unwrap(), " ▀▄\n▀▀▀\n");
    assert_eq!(text(&repeat(glider(), 12, 12, 40), u16::MAX, u16::MAX), None);
    assert_eq!(text(&Pattern::default(), 0, 0).unwrap(), "");
}

#[test]
fn absurd_and_empty_sizes_are_refused() {
    let kind = |picture: Picture| picture.encode(&glider(), Format::Png).unwrap_err().kind();
    let vast = Rect::new(0, 0, BigInt::from(1) << 2000, 0);
    assert_eq!(kind(Picture::new().size(u32::MAX, u32::MAX)), ErrorKind::Limit);
    assert_eq!(kind(Picture::new().size(30_000, 30_000)), ErrorKind::Limit);
    assert_eq!(kind(Picture::new().cell_size(u32::MAX)), ErrorKind::Limit);
    assert_eq!(kind(Picture::new().region(vast).cell_size(1)), ErrorKind::Limit);
    assert_eq!(kind(Picture::new().size(0, 9)), ErrorKind::Invalid);
    assert_eq!(kind(Picture::new().cell_size(0)), ErrorKind::Invalid);
    assert_eq!(kind(Picture::new().region(Rect::new(1, 0, 0, 0))), ErrorKind::Invalid);
    assert_eq!(Picture::new().encode_animation(&[]).unwrap_err().kind(), ErrorKind::Invalid);
    let long = Picture::new().size(16_000, 16_000).encode_animation(&vec![glider(); 99]);
    assert_eq!(long.unwrap_err().kind(), ErrorKind::Limit);
    let one_cell =
        draw(Picture::new().size(3, 1).cell_size(u32::MAX), &Pattern::from_cells([(5, 5)]));
    assert_eq!(one_cell.find(is_dark).len(), 3);
    assert_eq!(shades(&glider(), &0.into(), &0.into(), u32::MAX, 1, 1).unwrap(), [255]);
}

#[test]
fn saving_goes_by_extension_and_a_failure_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (name, format) in [("a.PNG", Format::Png), ("a.svg", Format::Svg), ("a.gif", Format::Gif)] {
        let path = folder.path().join(name);
        Picture::new().save(&glider(), &path).unwrap();
        assert!(Picture::new().size(0, 0).save(&glider(), &path).is_err());
        assert_eq!(
            Picture::new().save_animation(&[glider()], &path).is_ok(),
            format == Format::Gif
        );
        assert_eq!(
            std::fs::read(&path).unwrap(),
            Picture::new().encode(&glider(), format).unwrap()
        );
        let full = Picture::new().write(&glider(), format, [0; 20].as_mut_slice());
        assert!(matches!(full.unwrap_err().kind(), ErrorKind::Io(_)));
    }
    let error = Picture::new().save(&glider(), folder.path().join("a.jpg")).unwrap_err();
    assert!(
        error.to_string().ends_with("a.jpg: \"jpg\" is not a picture format: use png, svg or gif")
    );
}
