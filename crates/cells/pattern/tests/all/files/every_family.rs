//! Random patterns in rules of every family: written in every format, and wrapped as posts.

use lifeleap_pattern::{BigInt, ErrorKind, Format, Pattern, Rule, Warning};
use proptest::prelude::*;
use proptest::sample::select;

use super::{read, support, written};

/// The text of a rule file, some of whose names have a meaning without it.
fn rule_files() -> impl Strategy<Value = String> {
    let names = &["Own", "a,b", "WireWorld", "HighLifeHistory", "Life", "Conway++", "B3_S23"];
    let descriptions = &["", "Some notes.\n", "An example:\nx = 1, y = 1\no!\n"];
    let endings = &["", "@COLORS\n1 9 8 7\n"];
    (select(names), select(descriptions), select(&[2, 3, 30, 256]), select(endings)).prop_map(
        |(name, description, states, ending)| {
            format!(
                "@RULE {name}\n{description}@TABLE\nn_states:{states}\nneighborhood:vonNeumann\n\
                 symmetries:rotate4\nvar a={{0,1}}\n0,1,a,0,0,1\n1,a,0,0,0,{}\n{ending}",
                states - 1
            )
        },
    )
}

fn rules() -> impl Strategy<Value = Rule> {
    let spellings = prop_oneof![
        "B2(o|m|p)3?/S(2om|3p|4-m)H(History)?|W(30|110)",
        "[0-8]{0,3}/[1-8]{0,3}/(3|4|26|256)|B2-a/S12/3|B2o/S2m/4H",
        "(Life|B36/S23|B2/S34H|B2a/S|MAPARYXfg)(History|Super|Investigator)",
        "R[2-4],C(0|3|40),(M[01],S[01]\\.\\.[15],B3\\.\\.4|S[01],4-5,B[23]),N[MNCL+]",
        "R2,C0,M1,S0\\.\\.(0|24),B0\\.\\.3,NM|WireWorld|BriansBrain",
    ];
    let boards = select(&["", "", ":T90,70", ":P80,100"]);
    let parsed = |text: String| text.parse::<Rule>().unwrap_or_else(|error| panic!("{error}"));
    prop_oneof![
        2 => support::any_rule(),
        5 => (spellings, boards.clone()).prop_map(move |(rule, board)| parsed(rule + board)),
        3 => (rule_files(), boards).prop_map(move |(file, board)| {
            parsed(file).with_board(parsed(format!("B3/S23{board}")).board())
        }),
    ]
}

/// At least one cell, in the rule's states and if possible on its board.
fn patterns() -> impl Strategy<Value = Pattern> {
    let runs = prop::collection::vec((0..30i64, 0..12i64, 1..5i64, any::<u8>()), 1..25);
    let place = || prop_oneof![3 => Just(0), 3 => -99..99i64, 1 => Just(-1 << 40)];
    (rules(), runs, place(), place(), 0..3u8).prop_map(|(rule, runs, dx, dy, generation)| {
        let mut cells = Pattern::default();
        for (left, y, length, state) in runs {
            let state = 1 + (u16::from(state) % (rule.states() - 1)) as u8;
            for x in left..left + length {
                cells = cells.with_state(x, y, state);
            }
        }
        let cells = cells.at_origin().shift(BigInt::from(dx), dy).with_generation(generation);
        cells.fit_to(rule).unwrap_or(cells.with_rule(rule))
    })
}

/// The cells at the origin, whatever edges the board has.
fn shape(pattern: &Pattern) -> Pattern {
    pattern.with_rule(pattern.rule().with_board(None)).at_origin()
}

fn is_about_golly(warning: &Warning) -> bool {
    matches!(warning, Warning::TooWideForGolly | Warning::NotForGolly(_))
}

/// What opens a block of code, and what closes it.
const BLOCKS: &[[&str; 2]] = &[
    ["", "\n"],
    ["```\n", "\n```\n"],
    ["```text\n", "\n```\n"],
    ["```", "```\n"],
    ["Here: ```", "\n```\n"],
    ["[code]", "[/code]\n"],
    ["See [code]", "[/code] above.\n"],
    ["[CODE]\n", "\n[/CODE]\n"],
    ["Code: Select all\n", "\n"],
];

const PROSE: &[&str] = &[
    "",
    "",
    "Enjoy.\n",
    "Look at this!\n\n",
    "Found it today, after a long search:\n",
    "It starts at x = 3, y = 5 and costs $2.\n",
    "Edit: the `2o$2o!` in it is not needed\n",
];

proptest! {
    #![proptest_config(support::seeded(400))]

    #[test]
    fn a_file_reads_back_whole_or_with_the_stated_loss(pattern in patterns()) {
        let rule = pattern.rule();
        for &format in Format::WRITABLE {
            let mut bytes = Vec::new();
            let mut warnings = match pattern.write(&mut bytes, format) {
                Ok(warnings) => warnings,
                Err(error) => {
                    let is_stated = matches!(error.kind(), ErrorKind::Limit | ErrorKind::Unsupported);
                    let is_dense = matches!(format, Format::Apgcode | Format::Json | Format::Csv);
                    prop_assert!(is_stated && is_dense, "{}: {}", format, error);
                    continue;
                }
            };
            warnings.retain(|warning| !is_about_golly(warning));
            let text = String::from_utf8(bytes).unwrap();
            let loaded = read(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            let again = loaded.pattern;
            prop_assert_eq!(loaded.format, format);
            let has = |warning| warnings.contains(&warning);
            let cells = if has(Warning::StatesLeftOut) { pattern.in_state(1) } else { pattern.clone() };
            if !has(Warning::PhaseLeftOut) {
                prop_assert_eq!(shape(&again), shape(&cells), "{}", text);
                prop_assert!(has(Warning::PositionLeftOut) || again == cells, "{}", text);
            }
            if !has(Warning::RuleLeftOut) {
                prop_assert_eq!(again.rule().with_board(None), rule.with_board(None), "{}", text);
            }
            prop_assert_eq!(has(Warning::BoardLeftOut), again.rule().board() != rule.board());
            prop_assert_eq!(has(Warning::GenerationLeftOut), again.generation() != pattern.generation());
            prop_assert!(again.comments().is_empty(), "{}", text);
            if matches!(format, Format::Rle | Format::Macrocell) {
                prop_assert_eq!(warnings, []);
                prop_assert_eq!(again.rule().to_string(), rule.to_string());
            }
        }
    }
}

proptest! {
    #![proptest_config(support::seeded(1500))]

    #[test]
    fn a_post_gives_its_pattern_or_names_the_cause(
        pattern in patterns(),
        format in select(&[Format::Rle, Format::Rle, Format::Rle, Format::Macrocell, Format::Life105]),
        blocks in prop::array::uniform2(select(BLOCKS)),
        prose in prop::array::uniform3(select(PROSE)),
        is_rule_first in any::<bool>(),
        is_quoted in prop::bool::weighted(0.1),
    ) {
        let file = written(&pattern, format).0;
        let (cells, rule) = match file.find("@RULE").filter(|_| format == Format::Rle) {
            Some(at) => file.split_at(at),
            None => (file.as_str(), ""),
        };
        let wrapped = |text: &str, [open, close]: [&str; 2]| match text {
            "" => String::new(),
            _ => format!("{open}{}{close}", text.trim_end()),
        };
        let mut parts = [wrapped(cells, blocks[0]), wrapped(rule, blocks[1])];
        if is_rule_first {
            parts.reverse();
        }
        let mut post = [prose[0], &parts[0], prose[1], &parts[1], prose[2]].concat();
        if is_quoted {
            post = post.lines().map(|line| format!("> {line}\n")).collect();
        }
        let expected = read(&file).unwrap().pattern;
        match read(&post) {
            Ok(loaded) => {
                let facts = |it: &Pattern| (it.clone(), it.rule(), it.generation());
                prop_assert_eq!(facts(&loaded.pattern), facts(&expected), "{}", post);
                prop_assert!(!loaded.warnings.contains(&Warning::SecondPattern), "{}", post);
            }
            // Only RLE has an end mark, and so may stand amid prose.
            Err(error) => {
                let names_line = error.to_string().starts_with("file: line ");
                prop_assert!(format != Format::Rle && names_line, "{}\n{}", error, post);
            }
        }
    }
}
