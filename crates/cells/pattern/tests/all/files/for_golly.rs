//! Files are written as Golly reads them where it has a spelling, and otherwise with a warning.

use lifeleap_pattern::{Format, Pattern, Warning};

use super::{glider, parse, written};

const LAX_TABLE: &str = "@RULE WireWorld\n@TABLE # lax\nN_States : 3\nneighbourhood: VONNEUMANN\n\
                         symmetries: None\n1 0 0 0 0 2 # ages\nvar\ta={1,2}\n0 a 0 0 0 a\n";

fn in_rule(rule: &str) -> Pattern {
    glider(0, 0).with_rule(rule.parse().unwrap())
}

#[test]
fn a_rule_is_spelled_for_golly_and_reads_back_as_it_prints() {
    for (rule, spelling) in [
        ("B2o/S2m34H", "MAPFAMgVwhXAP4AP4B+gH4A6A"),
        ("B2/S34H:T9,9", "B2/S34H:T9,9"),
        ("R2,C0,M1,S0..5,B3..3,NM:T9,9", "R2,C0,M1,S1..5,B3..3,NM:T9,9"),
        ("R2,C0,M0,S0..5,B3..3,NM", "R2,C0,M0,S0..5,B3..3,NM"),
    ] {
        for format in [Format::Rle, Format::Macrocell, Format::Life105] {
            let text = written(&in_rule(rule), format).0;
            assert!(text.contains(&format!(" {spelling}\n")), "{text}");
            assert_eq!(parse(&text).rule().to_string(), rule);
        }
    }
    let changed_in_golly = "#CRULE B2o/S2m34H\nx = 1, y = 1, rule = B36/S23\no!";
    assert_eq!(parse(changed_in_golly).rule().to_string(), "B36/S23");
}

#[test]
fn a_carried_table_is_spelled_for_golly() {
    let pattern = in_rule(LAX_TABLE);
    let text = written(&pattern, Format::Rle).0;
    let table = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2 # ages\n\
                 var a={1,2}\n0 a 0 0 0 a\n";
    assert!(text.ends_with(table), "{text}");
    assert_eq!(parse(&text).rule(), pattern.rule());
}

#[test]
fn what_golly_cannot_open_draws_a_warning() {
    let long_rule = format!("R50,C0,S1,B2,N@{}", "F".repeat(50 * 51));
    let far = glider(1 << 40, 0).with_rule("bugs".parse().unwrap());
    for (pattern, format, reason) in [
        (in_rule("bugs"), Format::Macrocell, "save as .rle"),
        (in_rule("B03/S23"), Format::Macrocell, "save as .rle"),
        (in_rule(LAX_TABLE), Format::Macrocell, "a rule file only inside an .rle"),
        (in_rule(&long_rule), Format::Rle, "2,000 characters"),
        (in_rule("bugs:T40000,40000"), Format::Rle, "10^9 cells"),
        (in_rule("R2,C0,M1,S0..0,B3..3,NM"), Format::Rle, "S0..0"),
        (far, Format::Rle, "this far out"),
    ] {
        let warnings = written(&pattern, format).1;
        assert!(
            matches!(warnings[..], [Warning::NotForGolly(it)] if it.contains(reason)),
            "{reason}"
        );
    }
    for rule in ["bugs:T30000,30000", "B03/S23", LAX_TABLE] {
        assert_eq!(written(&in_rule(rule), Format::Rle).1, [], "{rule}");
    }

    let folder = tempfile::tempdir().unwrap();
    let gzipped = |rule| in_rule(rule).save(folder.path().join("a.rle.gz")).unwrap().len();
    assert_eq!([LAX_TABLE, "WireWorld"].map(gzipped), [1, 0]);

    let wide =
        |width: i64| written(&glider(0, 0).with_cell(width - 1, 0, true), Format::Plaintext).1;
    assert_eq!([19_999, 20_000].map(wide), [vec![], vec![Warning::TooWideForGolly]]);
}
