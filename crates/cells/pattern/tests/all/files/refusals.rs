//! What is not a pattern, or is too much of one, gets an error with its place and cause.

use std::io::{self, Read};

use lifeleap_pattern::ErrorKind::{self, Invalid, Limit, Unsupported};
use lifeleap_pattern::{BigInt, Format, Pattern, Reader, limits};

use super::as_saved::gzip;
use super::{glider, parse, read};

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, kind: ErrorKind, start: &str) {
    let error = read(bytes).expect_err(start);
    assert!(error.to_string().starts_with(&format!("file: {start}")), "{error}");
    assert_eq!(error.kind(), kind, "{error}");
}

#[test]
fn what_is_no_pattern_is_an_error() {
    for (text, start) in [
        ("", "the file is empty"),
        (" \n\n", "the file is empty"),
        ("Once upon a time.", "line 1: \"Once upon a time.\" is not a pattern"),
        ("# Notes\n\nBuy bread!", "line 3: \"Buy bread!\" is not a pattern"),
        ("#C nothing more", "line 1: the file has no cells"),
        ("!Name: nothing more", "line 1: the file has no cells"),
        ("x\0 \0=\0", "this is binary, or UTF-16 with no byte-order mark"),
        ("x = 5\nprint(x)", "line 1: a header is written as"),
        ("GIF89a\0\0", "this is a GIF image"),
        ("<html>\nx = 1, y = 1\no!", "this is a web page"),
    ] {
        assert_refused(text, Invalid, start);
    }
    assert_refused(b"\x89PNG\r\n\x1a\n", Invalid, "this is a PNG image");
    assert_refused(b"\xff\xd8\xff\xe0\0\x10JFIF", Invalid, "this is a JPEG image");
}

#[test]
fn a_fault_names_its_line_and_cause() {
    for (text, start) in [
        ("x = 3, y = 3\nbo$\n2bz$3o!", "line 3: unexpected 'z'"),
        ("x = 3, y = 3\nbo$2bO!", "line 2: a cell has state 15"),
        ("x = 3, y = 3\nbo$0o!", "line 2: a run's count cannot be 0"),
        ("x = 3, y = 3\nbobobobo#bobobobo!", "line 2: unexpected '#'"),
        ("x = 3, y = 3, rule = B9\no!", "line 1: rule \"B9\": expected a count"),
        ("x 3, y = 3, rule = B2\nbo$o!", "line 1: expected RLE"),
        ("bz$2bo$\nbo$3o!", "line 1: expected RLE"),
        ("Try this: bo$2bo$\nbo$3o!", "line 1: expected RLE"),
        ("[M2] (lifelib)\n#R /2/3\n1 6 0 0 0", "line 3: lifelib has no state numbered 6"),
        ("#CXRLE Pos=1\nbo$o!", "line 1: a position is written as"),
        ("#CXRLE Gen=-1\nbo$o!", "line 1: a generation cannot be negative"),
        ("#CXRLE Gen=1e9\nbo$o!", "line 1: \"1e9\" is not a whole number"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: node 1 is of level 3"),
        ("[M2]\n*$\n4 2 0 0 0", "line 3: node 2 is named before it is defined"),
        ("[M2]\n........*$", "line 2: a leaf has a live cell outside"),
        ("[M2]\n$$$$$$$$*$", "line 2: a leaf has a live cell outside"),
        ("[M2]\n*$\n4 1 0 0", "line 3: expected a leaf, or a level"),
        ("[M2]\n*$\n4 18446744073709551617 0 0 0", "line 3: expected a leaf, or a level"),
        (
            "[M2]\n\x1b[32m#C",
            r#"line 2: expected a leaf, or a level and the numbers of four nodes, found "\u{1b}[32m"#,
        ),
        ("[M2]\n1 0 2 0 0", "line 2: a cell has state 2"),
        ("!\n.O.\n.?.", "line 3: unexpected '?'"),
        ("#Life 1.06\n1 2 3", "line 2: expected x and y"),
        ("[[0,1],\n[1]]", "line 2: row 2 has 1 cells"),
        ("[[0,2,0]]", "line 1: a cell is 0 or 1"),
        ("[[0 1,0]]", "line 1: unexpected '1'"),
        ("[M2] (golly) *$ 4 1 0 0 0", "line 1: the first line holds nodes"),
        ("[[0,1]", "line 1: the matrix ends before"),
        ("[[1]][[1]]", "line 1: unexpected '['"),
        ("[]", "line 1: a matrix needs"),
        ("xs5_33", "line 1: apgcode \"xs5_33\": it promises 5 cells"),
    ] {
        assert_refused(text, Invalid, start);
    }
    assert_refused(b"[M2]\n#R\xa0B2/S", Invalid, "line 2: \"#R\u{fffd}B2/S\" has a character");
    let zipped = gzip(b"bo$2bo$3o!");
    assert_refused(&zipped[..zipped.len() - 3], Invalid, "the file is damaged or cut short");
    assert_refused([&zipped[..], b"more text"].concat(), Invalid, "the file is damaged");
}

#[test]
fn what_would_run_differently_is_unsupported() {
    for (text, start) in [
        ("x = 1, y = 1, rule = 345/02/4\nA!", "line 1: rule \"345/02/4\": B0 needs a rule of two"),
        (
            "#C\nx = 1, y = 1, rule = Maple\nC!",
            "line 2: rule \"Maple\": this is a name that is not",
        ),
        ("x = 2, y = 1, rule = B0/S2History\nAF!", "line 1: rule \"B0/S2History\": its back"),
        (
            "#MCell 4\n#GAME Rules table\n#RULE 1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1,\n#RULE 0,1\n#L A",
            "line 5: lifeleap does not run",
        ),
        ("#r M0,8,4,3\no!", "line 1: rule \"M0,8,4,3\": this is a Margolus rule"),
        ("#r B45/S3XLE\no!", "line 1: rule \"B45/S3XLE\": this is a triangular rule"),
        ("#r B4/S34L\no!", "line 1: rule \"B4/S34L\": this is a triangular rule"),
        ("#r Life++\no!", "line 1: rule \"Life++\": this is a name that is not known"),
        ("#r WireWorld-\no!", "line 1: rule \"WireWorld-\": this is a name that is not known"),
        ("#MCell 4\n#GAME Cyclic CA\n#RULE R1/T3\n#L A", "line 4: lifeleap does not run"),
        (
            "x = 1, y = 1, rule = B3/S23|B2/S\no!",
            "line 1: rule \"B3/S23|B2/S\": this is a list of alt",
        ),
        ("yl144_1_16_afb5", "line 1: apgcode"),
        ("xp2_7_7", "line 1: apgcode"),
    ] {
        assert_refused(text, Unsupported, start);
    }
}

#[test]
fn a_short_file_cannot_claim_much() {
    assert_refused("4294967297o!", Limit, "line 1: the runs of live cells are too long");
    assert_refused("18446744073709551617o!", Limit, "line 1: a count needs more than 64 bits");
    assert_refused("9223372036854775808bo!", Limit, "line 1: a cell's coordinate needs more");
    assert_refused("[M2]\n4097 0 0 0 0", Limit, "line 2: level 4097 is past the limit");
    let position = |digits| format!("#CXRLE Pos={},0\n2o!", "9".repeat(digits));
    assert_refused(position(2000), Limit, "a pattern spans at most");
    assert_refused(
        position(limits::MAX_DIGITS + 1),
        Limit,
        "line 1: a number in a file has at most",
    );
    assert_eq!(parse("4294967297bo!"), Pattern::from_cells([(4_294_967_297, 0)]));
}

#[test]
fn endless_lines_and_comments_are_cut_off() {
    for (byte, cause) in [(b'C', "line 2: a line has at most"), (b'\n', "comments take at most")] {
        let comments =
            "#C\n".repeat(if byte == b'C' { 1 } else { limits::MAX_COMMENT_BYTES / 24 + 1 });
        let endless = comments.as_bytes().chain(&b"#"[..]).chain(io::repeat(byte));
        let error = Reader::new().read(endless, "file").unwrap_err();
        assert!(error.kind() == Limit && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_huge_pattern_is_written_as_macrocell_alone() {
    let branches =
        (4..=limits::MAX_LEVEL).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let deepest = parse(&format!("[M2]\n*$\n{}", branches.collect::<String>()));
    assert_eq!(BigInt::from(deepest.population()), BigInt::from(4).pow(limits::MAX_LEVEL - 3));
    let wide = glider(0, 0).with_cell(BigInt::from(1) << 70, 0, true);
    for pattern in [deepest, wide] {
        assert_eq!(parse(&pattern.to_string()), pattern);
        for &format in Format::WRITABLE.iter().filter(|&&format| format != Format::Macrocell) {
            let mut bytes = Vec::new();
            assert_eq!(pattern.write(&mut bytes, format).map_err(|it| it.kind()), Err(Limit));
            assert_eq!(bytes, []);
        }
    }
}

#[test]
fn only_a_periodic_pattern_has_an_apgcode() {
    for rle in ["o!", "b2o$2o$bo!"] {
        assert_eq!(parse(rle).write(io::sink(), Format::Apgcode).unwrap_err().kind(), Limit);
    }
}
