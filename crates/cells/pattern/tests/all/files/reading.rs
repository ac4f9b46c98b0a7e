//! Valid files, and where their cells land.

use lifeleap_pattern::orbit::wechsler;
use lifeleap_pattern::{BigInt, Format, Pattern, Reader, Rule, Warning};
use proptest::prelude::*;

use super::{glider, parse, read, support, written};

#[test]
fn each_format_places_the_glider_as_golly_does() {
    for (text, x, y) in [
        ("x = 3, y = 3\nbo$2bo$3o!", 0, 0),
        ("x = 1, y = 1\nbo$2bo$3o!", 0, 0),
        ("x=99999999999999999999999,y=0,rule=B3/S23,h=4\n2$3bo$4bo$2b3o!", 2, 2),
        ("#CXRLE Pos=-5,7\nx = 3, y = 3\n.A$2.x$0\n3y!", -5, 7),
        ("#CXRLE Pos = 4, -1\nbo$\n#C between rows\n\nbbo$3 o!", 4, -1),
        ("#C first\n#CXRLE Pos=-5,7\nx = 3, y = 3\nbo$2bo$3o!", 0, 0),
        ("#P 5 5\nx = 3, y = 3\nbo$2bo$3o!", 0, 0),
        ("x = 3, y = 3, rule = B3/S23:T10,8\nbo$2bo$3o!", -1, -1),
        ("x = 0, y = 0, rule = B3/S23:T10,8\nbo$2bo$3o!", -5, -4),
        ("x = 11, y = 3, rule = B3/S23:T10,8\nbo$2bo$3o!", -5, -4),
        ("x = 11, y = 3, rule = B3/S23:T0,8\nbo$2bo$3o!", -5, -1),
        ("x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!", 0, 0),
        ("x = 3, y = 3, rule = LifeSuper\n.A$2.A$3A!", 0, 0),
        ("[M2]\n.*$..*$***$\n4 0 0 0 1", 0, 1),
        ("[M2]\n.*$..*$***$\n\n#C late\n4 1 0 0 0\n5 0 2 0 0\n6 0 0 3 0", -16, 1),
        ("[M2]\n5 0 0 0 0\n.*$..*$***$\n4 1 0 0 2", 0, 1),
        ("#N Glider\n[M2]\n.*$..*$***$\n4 0 0 0 1", 0, 1),
        ("[M2]\n.*$..*$***$", -4, -3),
        ("[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n3 0 0 0 5", 0, 1),
        ("!Name: Glider\n\n.O\n..*\nooo", 0, 1),
        ("!\n.O\n2.O\n5k10h@3O\n!", 0, 0),
        (" *\n  *\n***", 0, 0),
        (".#.\n..#\n###", 0, 0),
        ("#Life 1.05\n#N\n#P -1 -1\n.*\n\n..*\n#P -1 0\n.\n***", -1, -1),
        ("#P 2 3\n.O\n..O\n#P 2 5\nOOO", 2, 3),
        ("#MCell 4.20\n#L.A$2.A$3A", 0, 0),
        ("#P 2 3\n.*\n..*\n***", 2, 3),
        ("#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n 1 1\n1 1", -1, -1),
        ("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$2.\n#L aB$3C", 0, 0),
        ("#MCell 4.20\n#BOARD 10x8\n#WRAP 1\n#L .A$2.A$3A", -1, -1),
        ("[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]", -1, -2),
        ("[[0.0,1.00,0E-01],[0,0,1e+00],[1,1,1]]", -1, -1),
    ] {
        assert_eq!(parse(text), glider(x, y), "{text}");
    }
}

#[test]
fn each_format_gives_its_rule() {
    for (text, rule) in [
        ("#r 23/36\nx = 1, y = 1\no!", "B36/S23"),
        ("x = 1, y = 1, rule = b2/s:k4*,6, extra = 1\no!", "B2/S:K4*,6"),
        ("x = 1, y = 1, rule = Day & Night\no!", "B3678/S34678"),
        ("x = 1, y = 1, rule = B36 / S23:T8, 6\no!", "B36/S23:T8,6"),
        ("x = 1, y = 1, rule = B36 S23\no!", "B36/S23"),
        ("x = 1, y = 1, rule = B3/S23:T10,\no!", "B3/S23:T10,10"),
        ("x = 1, y = 1, rule = B3/S23:T,10\no!", "B3/S23:T0,10"),
        ("[M2]\n#R B36/S23", "B36/S23"),
        ("#Life 1.05\n#R 23/36\n*", "B36/S23"),
        ("#MCell 4.20\n#RULE 23/36\n#BOARD 10x8\n#WRAP 0\n#L A", "B36/S23:P10,8"),
        ("[[0,1,0],[0,0,1]]", "B3/S23:P3,2"),
    ] {
        assert_eq!(parse(text).rule().to_string(), rule, "{text}");
    }
}

#[test]
fn rle_keeps_all_it_is_told() {
    let far = BigInt::from(10).pow(40);
    let text = format!(
        "#CXRLE Pos=-{far},7 Gen={far}\n#N Glider\n#O Richard Guy\n#C It moves.\n\
         x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"
    );
    let pattern = parse(&text);
    assert_eq!(pattern, glider(0, 7).shift(-&far, 0));
    assert_eq!((pattern.generation().into(), pattern.name()), (far, Some("Glider")));
    assert_eq!(pattern.comments(), ["Author: Richard Guy", "It moves."]);
    assert_eq!(pattern.to_string(), text);
}

#[test]
fn comments_with_tags_of_their_own_are_kept_with_them() {
    let text = "#CSYNTH xq4_153 costs 2\nx = 1, y = 1, rule = B3/S23\no!";
    assert_eq!(parse(&written(&parse(text), Format::Macrocell).0).to_string(), text);
}

#[test]
fn doubts_are_warnings() {
    for (text, warning) in [
        ("x = 3, y = 3\nbo$2bo$3o", Warning::CutShort),
        ("bo$2bo$3o!\nx = 1, y = 1\no!", Warning::SecondPattern),
        ("[M2]\n*$\n$$$$$$$.*$\n..*$***$\n4 0 2 0 3", Warning::UnusedNodes),
        ("bo$2bo$3o!\n#C [[ GRID\n#C PASTE 2o! 9 9 ]]", Warning::ScriptIgnored),
        ("x = 3, y = 3\n#C [[ PASTE 2o! 9 9 ]]\nbo$2bo$3o!", Warning::ScriptIgnored),
        ("#R -1 -1\nbo$2bo$3o!", Warning::PositionIgnored),
        ("#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:P3,3\nbo$2bo$3o!", Warning::OutsideBoard),
    ] {
        let loaded = read(text).unwrap();
        assert_eq!((loaded.pattern, loaded.warnings), (glider(0, 0), vec![warning]), "{text}");
    }
}

#[test]
fn a_replacement_rule_replaces_the_board_too() {
    let under = |rule: &str, text: &str| {
        let rule: Rule = rule.parse().unwrap();
        let loaded = Reader::new().rule(rule).read(text.as_bytes(), "file").ok()?;
        assert_eq!(loaded.pattern.rule(), rule);
        Some((loaded.pattern, loaded.warnings))
    };
    let table = "x = 3, y = 3, rule = WireWorld:T10,8\n.A$2.A$3A!";
    assert_eq!(under("life", table), Some((glider(-1, -1), vec![])));
    assert_eq!(under("life", &table.replace("3A", "3B")), None);
    let walled = "x = 3, y = 3, rule = LifeHistory\nFA$2.A$3A!";
    assert_eq!(under("life", walled), Some((glider(0, 0), vec![Warning::LiveCellsOnly])));
    assert_eq!(under("life:T6,6", "bo$2bo$3o!"), Some((glider(0, 0), vec![])));
    let moved = vec![Warning::MovedOntoBoard];
    assert_eq!(under("life:T0,4", "9bo$10bo$8b3o!"), Some((glider(8, -1), moved)));
    assert_eq!(under("life:T2,6", "bo$2bo$3o!"), None);
}

#[test]
fn apgcodes_decode_and_encode() {
    for (code, rle) in [
        ("xs0_0", "b!"),
        ("xs4_33", "2o$2o!"),
        ("xs7_2596", "b2o$o2bo$bobo$2bo!"),
        ("xp2_7", "o$o$o!"),
        ("xq4_153", "3o$2bo$bo!"),
        ("xq4_6frc", "b2o$3o$2obo$b3o$2bo!"),
        ("xp15_4r4z4r4", "bo$bo$obo$bo$bo$bo$bo$obo$bo$bo!"),
        ("xp30_w33z8kqrqk8zzzx33", "2b2o$2b2o4$3bo$2b3o$bo3bo$ob3obo$b5o11$3b2o$3b2o!"),
        (
            "xp46_033y133zzzckgsxsgkczydciczy4ccy0222",
            "b2o5b2o$b2o5b2o16$2obo3bob2o$o2bo3bo2bo$b3o3b3o2$18bo$17bobo$17bobo$18bo2$14b3o$\
             8b2o$8b2o!",
        ),
        ("xs8_33yzy033", "2o43b2o$2o43b2o!"),
    ] {
        assert_eq!(parse(code), parse(rle), "{code}");
        assert_eq!(written(&parse(rle), Format::Apgcode), (format!("{code}\n"), vec![]));
    }
    let left_out = vec![Warning::PositionLeftOut, Warning::PhaseLeftOut];
    assert_eq!(written(&glider(5, 5), Format::Apgcode), ("xq4_153\n".into(), left_out));
}

/// A run's count, its tag, and what is typed between the two.
fn runs() -> impl Strategy<Value = Vec<(i64, char, &'static str)>> {
    let count = prop_oneof![20 => 1..4i64, 8 => 1..10i64, 1 => 1..200i64];
    let tag = prop_oneof![15 => Just('b'), 15 => Just('o'), 1 => Just('$')];
    let gap = prop_oneof![30 => Just(""), 2 => Just("\n"), 1 => Just(" ")];
    prop::collection::vec((count, tag, gap), 0..300)
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn runs_decode_as_they_do_one_by_one(runs in runs(), left in -99..99i64, top in -99..99i64) {
        let mut text = format!("#CXRLE Pos={left},{top}\nx = 0, y = 0\n");
        let (mut cells, mut x, mut y) = (Vec::new(), left, top);
        for (count, tag, gap) in runs {
            text += &if count > 1 { format!("{count}{gap}{tag}") } else { format!("{gap}{tag}") };
            cells.extend((x..x + count).filter(|_| tag == 'o').map(|x| (x, y)));
            (x, y) = if tag == '$' { (left, y + count) } else { (x + count, y) };
        }
        prop_assert_eq!(parse(&(text + "!")), Pattern::from_cells(cells));
    }

    #[test]
    fn a_macrocell_node_is_its_four_children_side_by_side(
        levels in prop::collection::vec(prop::collection::vec(any::<[u8; 4]>(), 1..4), 1..9),
    ) {
        // The number and the cells of each square that can be a child, which at first is a cell.
        let mut children = vec![(0, vec![]), (1, vec![(0, 0)])];
        let (mut text, mut count, mut half) = ("[M2]\n".to_owned(), 0, 1);
        for (level, nodes) in (1..).zip(levels) {
            half = 1 << (level - 1);
            let mut parents = vec![(0, vec![])];
            for choices in nodes {
                text += &level.to_string();
                let mut cells = Vec::new();
                for (corner, choice) in (0..).zip(choices) {
                    let (number, child) = &children[usize::from(choice) % children.len()];
                    text += &format!(" {number}");
                    let (left, top) = (corner % 2 * half, corner / 2 * half);
                    cells.extend(child.iter().map(|(x, y)| (left + x, top + y)));
                }
                text += "\n";
                count += 1;
                parents.push((count, cells));
            }
            children = parents;
        }
        let root = children.pop().unwrap().1.into_iter().map(|(x, y)| (x - half, y - half + 1));
        prop_assert_eq!(parse(&text), Pattern::from_cells(root));
    }

    #[test]
    fn a_wechsler_string_spells_the_shape_however_it_is_turned(
        cells in prop::collection::vec((-60..60i64, -9..9i64), 0..30),
    ) {
        let turned: Vec<_> = cells.iter().map(|&(x, y)| (7 - y, x)).collect();
        prop_assert_eq!(wechsler(&turned), wechsler(&cells));
        let spelled = parse(&format!("xp2_{}", wechsler(&cells)));
        prop_assert_eq!(spelled.canonical(), Pattern::from_cells(cells).canonical());
    }
}

#[test]
fn a_comment_that_was_wrapped_does_not_spoil_an_mcell_file() {
    let file = |lines: &str| read(format!("#MCell 4.20\n#GAME Life\n#RULE 23/3\n{lines}"));
    for lines in ["#D By\nA.B.C.\n#L .A$2.A$3A", "#L .A$2.A$3A\nThe end"] {
        assert_eq!(file(lines).unwrap().pattern, glider(0, 0), "{lines}");
    }
    let error = file("#L .A$2.A$\n3A").unwrap_err();
    assert!(error.to_string().starts_with("file: line 5: expected a # line"), "{error}");
}

#[test]
fn the_lines_of_a_checkpoint_are_not_comments() {
    assert!(parse("[M2]\n#CRUN start 1\n*$\n4 0 0 0 1").comments().is_empty());
}
