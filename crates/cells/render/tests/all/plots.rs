//! Plots: their labels and curves as read from SVG, and their pixels as read from PNG.

use crate::common::{Image, WHITE, is_blue};
use lifeleap_pattern::{BigUint, ErrorKind};
use lifeleap_render::{Format, Plot};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn plot(points: impl IntoIterator<Item = (impl Into<BigUint>, impl Into<BigUint>)>) -> Plot {
    let mut plot = Plot::new();
    plot.extend(points);
    plot
}

fn svg(plot: &Plot) -> String {
    String::from_utf8(plot.encode(Format::Svg).unwrap()).unwrap()
}

/// The ticks across, the ticks up and then the titles, with `^` before an exponent.
fn labels(plot: &Plot) -> String {
    let label = |line: &str| {
        let pieces = line.strip_prefix("<text")?.split('>').skip(1);
        let texts =
            pieces.filter_map(|piece| piece.split('<').next()).filter(|text| !text.is_empty());
        Some(Vec::from_iter(texts).join("^"))
    };
    Vec::from_iter(svg(plot).lines().filter_map(label)).join(" | ")
}

fn curve(plot: &Plot) -> Vec<[f64; 2]> {
    let svg = svg(plot);
    let points = svg.split("points=\"").nth(1).unwrap().split('"').next().unwrap();
    let pairs = points.split_whitespace().map(|point| point.split_once(',').unwrap());
    pairs.map(|(x, y)| [x, y].map(|at| at.parse().unwrap())).collect()
}

fn ten_to(exponent: u32) -> BigUint {
    BigUint::from(10u8).pow(exponent)
}

#[test]
fn ticks_are_round() {
    assert_eq!(
        labels(&plot([(0u32, 5u32), (4999, 319)]).size(800, 400).title("a<b")),
        "0 | 1,000 | 2,000 | 3,000 | 4,000 | 5,000 | 0 | 100 | 200 | 300 | 400 | Generation | Population | a&lt;b"
    );
    assert_eq!(
        labels(
            &plot([(ten_to(0), BigUint::ZERO), (ten_to(1000), ten_to(3))])
                .size(700, 400)
                .log_population(true)
        ),
        "0 | 5×10^999 | 10^1000 | 0 | 1 | 10 | 100 | 1,000 | Generation | Population"
    );
}

#[test]
fn a_short_run_at_a_late_generation_counts_from_its_start() {
    let late = plot([(ten_to(30), 3u8), (ten_to(30) + 200u8, 3u8)]).size(500, 300);
    assert_eq!(labels(&late), "+0 | +100 | +200 | 2 | 3 | 4 | Generation, from 10^30 | Population");
    let cramped = plot([(0u8, ten_to(30) + 8u8), (2, ten_to(30) + 10u8)]).size(400, 240);
    assert_eq!(labels(&cramped), "0 | 1 | 2 | +0 | +1 | +2 | Generation | Population");
}

#[test]
fn a_power_law_is_straight_on_logarithmic_axes() {
    let law = plot((0..=10).map(|step| (ten_to(50 * step), ten_to(100 * step))));
    let curve = curve(&law.log_generation(true).log_population(true));
    assert_eq!(curve.len(), 11);
    for (step, point) in (0..).zip(&curve) {
        let expected = |axis: usize| {
            curve[0][axis] + (curve[10][axis] - curve[0][axis]) * f64::from(step) / 10.0
        };
        assert!((0..2).all(|axis| (point[axis] - expected(axis)).abs() < 0.2));
    }
}

#[test]
fn many_points_make_a_small_file_that_keeps_a_spike() {
    let spiky =
        plot((0..300_000u32).rev().map(|at| (at, if at == 123_456 { 100 } else { at % 7 })));
    assert!(svg(&spiky).len() < 60_000);
    let curve = curve(&spiky);
    assert!(curve.is_sorted_by_key(|point| point[0]));
    assert_eq!(curve.iter().filter(|point| point[1] < 30.0).count(), 1);
}

#[test]
fn a_png_has_the_same_curve_and_lettered_axes() {
    let vee = plot([(0u8, 10u8), (5, 0), (10, 10)]);
    let (image, curve) = (Image::from_png(&vee.encode(Format::Png).unwrap()), curve(&vee));
    assert_eq!((image.width, image.height, image.at(0, 0)), (1200, 750, WHITE));
    let ([left, top], [middle, bottom]) = (curve[0], curve[1]);
    let slope = (bottom - top) / (middle - left);
    let blue = image.find(is_blue);
    assert!(blue.len() > 2000);
    assert!(
        blue.iter()
            .all(|&(x, y)| (bottom - (x as f64 - middle).abs() * slope - y as f64).abs() < 7.0)
    );
    let letters = image.find(|pixel| pixel[2] < 100);
    assert!(letters.iter().filter(|&&(x, _)| x < 34).count() > 100);
    assert!(letters.iter().filter(|&&(_, y)| y > 716).count() > 100);
}

#[test]
fn what_cannot_be_plotted_is_refused() {
    let one = plot([(0u8, 0u8)]);
    assert_eq!(Plot::new().encode(Format::Svg).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(one.encode(Format::Gif).unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(one.clone().size(9, 9).encode(Format::Png).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(one.size(99_999, 999).encode(Format::Png).unwrap_err().kind(), ErrorKind::Limit);
}

/// Values close to each other or far apart, at any size.
fn values() -> impl Strategy<Value = Vec<BigUint>> {
    let exponent = || prop_oneof![Just(0), 0..14u32, 0..1000u32];
    let offsets = prop::collection::vec(prop_oneof![0..3u32, 0..999u32], 3);
    (0..3u8, exponent(), exponent(), offsets).prop_map(|(lead, base, step, offsets)| {
        offsets.into_iter().map(|offset| ten_to(base) * lead + ten_to(step) * offset).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_values_stay_within_the_figure(
        generations in values(), populations in values(), logs: [bool; 2],
        (width, height) in (400..1500u32, 240..900u32),
    ) {
        let plot = plot(generations.into_iter().zip(populations)).size(width, height);
        let curve = curve(&plot.log_generation(logs[0]).log_population(logs[1]));
        let is_inside = |[x, y]: &[f64; 2]| (40.0..width.into()).contains(x) && (0.0..height.into()).contains(y);
        prop_assert!(!curve.is_empty() && curve.iter().all(is_inside));
    }
}
