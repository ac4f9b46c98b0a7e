//! Files as editors, browsers and forums leave them give the same pattern as clean ones.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use lifeleap_pattern::{Format, Pattern, Reader, Soup, Warning};

use super::{glider, parse, read, written};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{text}");
    let each_line =
        |change: fn(&str) -> String| text.lines().map(change).collect::<String>().into();
    vec![
        ("byte-order mark", marked.clone().into()),
        ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CRCRLF", text.replace('\n', "\r\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end().into()),
        ("blank lines around", format!("\n\n{text}\n\n").into()),
        ("indented", each_line(|line| format!("\t  {line}\n"))),
        ("trailing blanks", each_line(|line| format!("{line} \t\n"))),
        ("no-break spaces", each_line(|line| format!(" {line} \n").replace(' ', "\u{a0}"))),
        ("Markdown fence", format!("```text\n{text}```\n").into()),
        ("forum tags", format!("[code]{text}[/code]").into()),
        ("gzip", gzip(text.as_bytes())),
        ("gzip and zeros", [gzip(text.as_bytes()), vec![0; 9]].concat()),
        ("gzip and a line end", [gzip(text.as_bytes()), vec![b'\n']].concat()),
        ("gzip in parts", text.as_bytes().chunks(9).flat_map(gzip).collect()),
        ("gzip twice", gzip(&gzip(text.as_bytes()))),
    ]
}

fn facts(pattern: &Pattern) -> impl PartialEq + std::fmt::Debug + use<> {
    let notes = (pattern.name().map(str::to_owned), pattern.comments().to_vec());
    (pattern.clone(), pattern.rule(), pattern.generation(), notes)
}

#[test]
fn every_format_survives_every_way_of_saving() {
    let sample = glider(-7, 3).with_name("Glider").with_comments(["Ekström"]).with_generation(4u8);
    let mcell = "#MCell 4.20\n#RULE 23/36\n#D Ekström\n#L .A$2.A$3A\n".to_owned();
    let files = Format::WRITABLE.iter().map(|&format| written(&sample, format).0);
    for text in files.chain([mcell, "bo$2bo$\n3o!\n".to_owned()]) {
        for (change, bytes) in variants(&text) {
            let loaded = read(bytes).unwrap_or_else(|error| panic!("{change}: {error}\n{text}"));
            assert_eq!(facts(&loaded.pattern), facts(&parse(&text)), "{change}\n{text}");
            assert_eq!(loaded.warnings, []);
        }
    }
}

#[test]
fn rle_is_found_in_a_forum_post() {
    let rle = "#CXRLE Pos=3,4\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!";
    for text in [
        format!("[code]{rle}[/code]"),
        format!("[CODE]\n{rle}\n[/CODE]\nNice, isn't it?"),
        format!("```\n{rle}\n```"),
        format!("My glider, 2024\n\nCode: Select all\n{rle}"),
        format!("2024\n{rle}"),
        rle.replace("x = 3, y = 3, rule = B36/S23", "X=3,Y=3,RULE=b36/s23"),
        rle.replace("S23\n", "S23 "),
        format!("> {}", rle.replace('\n', "\n> ").replace("2bo$", "2bo$\n> > ")),
        format!("A ship:\n\n```{rle}\n```"),
        rle.replace("x = 3", "Try `x = 3").replace("S23\n", "S23 ") + "` please",
        rle.replace(", rule = B36/S23", "\n#r 23/36"),
        rle.replace("x = 3", "Look: x = 3"),
        rle.replace("S23\n", "S23\n[[ GRID ]]\n[[ THEME\nBlues ]]\n"),
        rle.replace("2bo", "2b\u{200b}o"),
    ] {
        let pattern = parse(&text);
        assert_eq!((pattern.rule().to_string(), pattern), ("B36/S23".into(), glider(3, 4)));
    }
    for text in [
        "[code]bo$2bo$3o![/code]",
        "!Name: Glider\nbo$2bo$3o!",
        "```bo$2bo$\n3o!```",
        "Wow! ```bo$2bo$\n3o!``` Nice.",
        "`bo$2bo$3o!`",
        "Put `x = 3, y = 3 bo$2bo$3o!` at x = 9, y = 9!",
        "```.O.\n..O\nOOO```",
        "``` #\n  #\n###```",
        "> bo$2bo$\n> 3o!",
        ".A$2.A$3A!",
        "A glider\nbo$2bo$3o!",
        "Glider:\nbo$2bo$\n3o!",
    ] {
        assert_eq!(parse(text), glider(0, 0), "{text}");
    }
}

#[test]
fn a_comment_that_is_not_utf_8_changes_no_cell() {
    let sample = glider(0, 0).with_comments(["Ekström"]);
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106] {
        let latin_1 = Vec::from_iter(written(&sample, format).0.chars().map(|c| c as u8));
        for nth in [None, Some(0)] {
            let loaded = Reader::new().nth(nth).read(&latin_1[..], "file").unwrap();
            assert_eq!(loaded.pattern.comments(), ["Ekstr\u{fffd}m"]);
            assert_eq!((&loaded.pattern, loaded.warnings), (&sample, vec![Warning::NotUtf8]));
        }
    }
}

/// Gives a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        Read::take(&mut self.0, 3).read(out)
    }
}

#[test]
fn long_files_do_not_depend_on_where_their_chunks_end() {
    let comments = vec!["𝄞 is two units of UTF-16"; 5000];
    let soup = Soup::new(500, 400).generate().unwrap().with_comments(comments);
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life105] {
        let text = written(&soup, format).0.replace('\n', "\r\n");
        let units = [0xfeff].into_iter().chain(text.encode_utf16());
        let utf16: Vec<_> = units.flat_map(u16::to_be_bytes).collect();
        let pattern = Reader::new().read(Trickle(&utf16), "pipe").unwrap().pattern;
        assert_eq!(facts(&pattern), facts(&soup), "{format}");

        let cut = &text[..text.trim_end().len() - 1];
        let error = read(format!("{cut}?")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("file: line {}:", cut.split('\n').count())), "{error}");
    }
}
