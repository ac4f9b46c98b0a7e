//! What is written reads back the same, but for exactly what the warnings name.

use lifeleap_pattern::{BigInt, BigUint, Format, Pattern, Rule, Warning, limits};
use proptest::prelude::*;

use super::{glider, parse, read, support, written};

/// Every format that holds any small pattern.
fn formats() -> impl Iterator<Item = Format> {
    Format::WRITABLE.iter().copied().filter(|&format| format != Format::Apgcode)
}

fn patterns() -> impl Strategy<Value = Pattern> {
    let runs = prop::collection::vec((0..90i64, 0..90i64, prop_oneof![1..4i64, 1..80i64]), 0..40);
    let place = || {
        let far = (0..80u8, -99..99i64).prop_map(|(bits, near)| (BigInt::from(-1) << bits) + near);
        prop_oneof![Just(BigInt::ZERO), (-99..99).prop_map(BigInt::from), far]
    };
    let rule = prop_oneof![Just(Rule::LIFE), support::any_rule()];
    let generation = prop_oneof![Just(0), any::<u128>()];
    (runs, place(), place(), rule, generation).prop_map(|(runs, x, y, rule, generation)| {
        let cells =
            runs.into_iter().flat_map(|(x, y, length)| (x..x + length).map(move |x| (x, y)));
        let pattern =
            Pattern::from_cells(cells).at_origin().shift(x, y).with_generation(generation);
        pattern.fit_to(rule).unwrap_or(pattern.with_rule(rule))
    })
}

proptest! {
    #![proptest_config(support::seeded(100))]

    #[test]
    fn warnings_name_what_changes(pattern in patterns()) {
        for format in formats() {
            let (text, mut warnings) = written(&pattern, format);
            let loaded = read(&text).unwrap();
            let again = loaded.pattern;
            prop_assert_eq!((loaded.format, again.at_origin()), (format, pattern.at_origin()));
            let changes = [
                (Warning::RuleLeftOut, again.rule().with_board(None) != pattern.rule().with_board(None)),
                (Warning::BoardLeftOut, again.rule().board() != pattern.rule().board()),
                (Warning::PositionLeftOut, again != pattern),
                (Warning::GenerationLeftOut, again.generation() != pattern.generation()),
            ];
            let changes: Vec<_> = changes.into_iter().filter(|it| it.1).map(|it| it.0).collect();
            warnings.retain(|warning| !matches!(warning, Warning::TooWideForGolly | Warning::NotForGolly(_)));
            prop_assert_eq!(&warnings, &changes, "{}", format);
            if format == Format::Rle {
                let runs = text.lines().filter(|line| !line.starts_with(['#', 'x']));
                prop_assert!(runs.map(str::len).max() <= Some(70));
            }
        }
    }

    #[test]
    fn any_comment_survives_and_changes_no_cell(
        name in "([a-z#!=$]{1,5})?",
        comments in prop::collection::vec(
            "(x = 3, y = 3|#|!|Name: |Author: |\\[M2\\]|\\[code\\]|\\[/code\\]|```|#CRULE |#CLL state-numbering|#CSYNTH|#CXRLE|XRLE Pos=1,1|Life 1\\.06|\0|\
             bo\\$o!|P 1 1|\\.\\*| |\n|\r|\r\n|é){0,4}",
            0..4,
        ),
    ) {
        let pattern = glider(0, 0).with_name(&name).with_comments(&comments);
        let lines = comments.iter().map(|comment| comment.replace("\r\n", "\n"));
        let lines = lines.collect::<Vec<_>>().join("\n");
        let lines = lines.split(['\n', '\r']).map(str::trim_end).filter(|_| !comments.is_empty());
        let lines: Vec<_> = lines.collect();
        for format in formats().filter(|&format| !matches!(format, Format::Json | Format::Csv)) {
            let (text, warnings) = written(&pattern, format);
            let again = parse(&text);
            prop_assert_eq!((&again, again.name(), warnings), (&pattern, pattern.name(), vec![]));
            prop_assert_eq!(again.comments(), &lines[..], "{}", text);
        }
    }

    #[test]
    fn a_matrix_comes_back(cells in prop::collection::vec(0..2u8, 70..700), width in 1..70usize) {
        let rows: Vec<_> = cells.chunks_exact(width).collect();
        let pattern = Pattern::from_matrix(&rows).unwrap();
        prop_assert_eq!(&pattern.to_matrix().unwrap(), &rows);
        prop_assert_eq!(&parse(&format!("{rows:?}")), &pattern);
        let (text, warnings) = written(&pattern, Format::Json);
        prop_assert_eq!(&parse(&written(&pattern, Format::Csv).0).to_matrix().unwrap(), &rows);
        let bare = |text: String| text.replace(char::is_whitespace, "");
        prop_assert_eq!((bare(text), warnings), (bare(format!("{rows:?}")), vec![]));
    }
}

#[test]
fn the_empty_pattern_is_written_in_every_format() {
    for &format in Format::WRITABLE {
        assert!(parse(&written(&Pattern::default(), format).0).is_empty(), "{format}");
    }
    assert_eq!(Pattern::default().to_string(), "x = 0, y = 0, rule = B3/S23\n!");
}

#[test]
fn formats_without_comments_say_so() {
    for format in [Format::Json, Format::Csv, Format::Apgcode] {
        let (_, warnings) = written(&glider(0, 0).with_name("Glider"), format);
        assert!(warnings.contains(&Warning::CommentsLeftOut));
    }
}

#[test]
fn what_golly_would_misread_draws_a_warning() {
    let edge = i64::from(i32::MAX);
    for (pattern, is_too_wide) in [
        (glider(edge - 2, 0), false),
        (glider(edge - 1, 0), true),
        (glider(0, -edge) | glider(0, 9), true),
    ] {
        for format in [Format::Rle, Format::Life105, Format::Life106] {
            assert_eq!(written(&pattern, format).1 == [Warning::TooWideForGolly], is_too_wide);
        }
        assert_eq!(written(&pattern, Format::Macrocell).1, []);
    }
}

#[test]
fn what_is_saved_can_be_opened() {
    let comment = "é".repeat(20_000);
    let text = written(&glider(0, 0).with_comments([&comment]), Format::Macrocell).0;
    assert!(text.lines().all(|line| line.len() < 9_999));
    assert_eq!(parse(&text).comments().concat(), comment);

    let late =
        |digits: usize| glider(0, 0).with_generation(BigUint::from(10u8).pow(digits as u32 - 1));
    let (text, warnings) = written(&late(limits::MAX_DIGITS), Format::Macrocell);
    assert_eq!(parse(&text).generation(), late(limits::MAX_DIGITS).generation());
    assert_eq!(warnings, [Warning::TooLateForGolly]);
    late(limits::MAX_DIGITS + 1).write(std::io::sink(), Format::Macrocell).unwrap_err();
}
