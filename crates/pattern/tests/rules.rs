//! Rule strings and board suffixes.

mod support;

use lifeleap_pattern::{Board, ErrorKind, Rule};
use proptest::prelude::*;

const LIFE_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

/// The neighbourhood drawn as its top, middle and bottom rows.
fn drawn(rows: &str) -> u16 {
    rows.chars().filter(|&c| c != '/').fold(0, |bits, c| bits << 1 | u16::from(c == 'o'))
}

#[test]
fn life_has_many_spellings() {
    let spellings = "B3/S23 b3s23 S23/B3 s23b3 23/3 B3/23 3/S23 23/B3 B33/S32 23/3/2 B3/S23/C2 \
                     Life LifeHistory b3/s23super B3/S23: B3/S23:T B3/S23:T0,0 B3-/S2aceikn3";
    for text in spellings.split_whitespace() {
        assert_eq!((rule(text), rule(text).to_string()), (Rule::LIFE, "B3/S23".into()), "{text}");
    }
    let map = rule(&format!("{LIFE_MAP}=="));
    assert_eq!((map, map.to_string()), (Rule::LIFE, LIFE_MAP.into()));
}

#[test]
fn rules_print_canonically() {
    for (text, canonical) in [
        ("B3", "B3/S"),
        ("/3", "B3/S"),
        ("S23", "B/S23"),
        ("Day & Night", "B3678/S34678"),
        ("2x2", "B36/S125"),
        ("Seeds", "B2/S"),
        ("B2cekin", "B2-a/S"),
        ("B4-qjrtwz", "B4aceikny/S"),
        ("B2-aceikn3", "B3/S"),
        ("B2cek3i_S12cei", "B2cek3i/S12cei"),
        ("b2/s34h", "B2/S34H"),
        ("013/2v", "B2/S013V"),
        ("B80/S0", "B08/S0"),
        ("highlife:t30", "B36/S23:T30,30"),
        ("life:T10+13,8", "B3/S23:T10+3,8"),
        ("life:T10,8-2", "B3/S23:T10,8-2"),
        ("life:T10+10,8", "B3/S23:T10,8"),
        ("life:K10,8", "B3/S23:K10,8*"),
        ("life:K10*-3,8", "B3/S23:K10*+1,8"),
        ("life:K9*+1,8", "B3/S23:K9*,8"),
        ("life:p0,8", "B3/S23:P0,8"),
        ("life:s5", "B3/S23:S5"),
    ] {
        assert_eq!(rule(text).to_string(), canonical);
    }
}

#[test]
fn each_notation_means_the_right_neighbours() {
    for (text, born, not_born) in [
        ("B2a", ".oo/.../...", "o.o/.../..."),
        ("B3q", "o../.../.oo", "oo./.../.o."),
        ("B4w", "oo./..o/..o", "oo./o../..o"),
        ("B5y", ".o./o.o/o.o", "o.o/.../ooo"),
        ("B6-i", "..o/o.o/ooo", "o.o/o.o/o.o"),
        ("B1V", "ooo/.../o.o", "o.o/.../..."),
        ("B1H", "o.o/.../o..", "..o/.../..."),
        // Only index 1 gives a live cell: S in von Neumann order, and N in hexagonal order.
        ("MAPQAAAAA", ".../.../.o.", ".o./.../..."),
        ("MAPQAAAAAAAAAAAAAAAAAAAAA", ".o./.../...", ".../.../..o"),
    ] {
        let next = |rows| rule(text).next(drawn(rows), false);
        assert!(next(born) && !next(not_born), "{text}");
    }
}

#[test]
fn what_cannot_be_run_is_refused_with_its_cause() {
    for (text, cause) in [
        ("Maple", "rule table"),
        ("Banks-I", "rule table"),
        ("StateInvestigator", "rule table"),
        ("JvN29", "JvN"),
        ("modJvN-32", "JvN"),
        ("B3/S23|B2/S", "alternating"),
        ("23/03/4", "B0 needs"),
        ("R2,C3,S1,B0", "B0 needs"),
        ("B0/S2Investigator", "blinks"),
        ("W30History", "follows only"),
        ("345/2/4Super", "follows only"),
        ("Bugs:K40*,40", "a plane or an unshifted torus"),
        ("Bugs:T40+1,40", "a plane or an unshifted torus"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}");
        assert!(error.to_string().replace(text, "").contains(cause), "{error}");
    }
}

#[test]
fn mistakes_are_invalid() {
    let rules =
        ["", "23", "B9", "B3/B3", "B1a", "B0c", "B5V", "B7H", "B2aH", "B3/S2/3/4", "MAPAA/A"];
    let boards = "X5 S5,5 K0,5 C0,5 T0+1,5 T5+1,5+1 P5+1,5 T5*,5 K5*,5* K6*,6+1 K,5 T3000000000";
    let on_boards = boards.split(' ').map(|board| format!("B3/S23:{board}"));
    for text in rules.map(String::from).into_iter().chain(on_boards) {
        assert_eq!(text.parse::<Rule>().map_err(|it| it.kind()), Err(ErrorKind::Invalid), "{text}");
    }
}

proptest! {
    #![proptest_config(support::seeded(300))]

    #[test]
    fn a_printed_rule_parses_back(original in support::any_rule()) {
        let again = rule(&original.to_string());
        prop_assert_eq!((again, again.to_string()), (original, original.to_string()));
        if let Some(board) = original.board() {
            prop_assert_eq!(board.to_string().parse::<Board>(), Ok(board));
        }
    }

    #[test]
    fn any_table_prints(table in prop::collection::vec(any::<bool>(), 512)) {
        let original = Rule::from_fn(|cells| table[usize::from(cells)]);
        prop_assert_eq!(rule(&original.to_string()), original);
    }
}
