//! Texts that hold several patterns.

use lifeleap_pattern::{Format, Pattern, Reader, Result};

use super::{glider, parse, written};

const POST: &str = "Look at this!

#N First
x = 3, y = 3, rule = B3/S23
bo$2bo$
3o!
It makes xs4_33, and so does this one:
#N Second
#C A note.
x = 3, y = 1, rule = B36/S23
3o!

Thanks for reading.
";

fn all(text: &str) -> Result<Vec<Pattern>> {
    let loaded = Reader::new().read_all(text.as_bytes(), "file")?;
    Ok(loaded.into_iter().map(|it| it.pattern).collect())
}

#[test]
fn each_pattern_of_a_post_has_its_own_name_and_rule() {
    for text in [
        POST.to_owned(),
        POST.replace('\n', "\r\n"),
        POST.replace('\n', "\r"),
        format!("\u{feff}{POST}"),
    ] {
        let patterns = all(&text).unwrap();
        assert_eq!(patterns, [glider(0, 0), parse("3o!")]);
        let facts = patterns.iter().map(|it| (it.name().unwrap(), it.rule().is_life()));
        assert!(facts.eq([("First", true), ("Second", false)]));
    }
}

#[test]
fn files_may_be_joined_end_to_end() {
    let patterns = [glider(0, 0), parse("2o$2o!"), parse("3o!")];
    for format in
        [Format::Rle, Format::Macrocell, Format::Life105, Format::Life106, Format::Plaintext]
    {
        let text = |pattern: &Pattern| written(&pattern.with_name("One"), format).0;
        assert_eq!(
            all(&String::from_iter(patterns.iter().map(text))).unwrap(),
            patterns,
            "{format}"
        );
        assert_eq!(all(&text(&patterns[0])).unwrap(), [glider(0, 0)], "{format}");
    }
    assert_eq!(all("xs4_33\n\nxp2_7\n").unwrap(), ["xs4_33", "xp2_7"].map(parse));
}

#[test]
fn a_mistake_names_its_line_and_spares_the_other_patterns() {
    let text = POST.replace("\n3o!\n\n", "\n3o?!\n\n");
    let error = all(&text).unwrap_err().to_string();
    assert!(error.contains("line 11"), "{error}");
    let nth = |index| Reader::new().nth(index).read(text.as_bytes(), "file");
    assert_eq!(nth(0).unwrap().pattern, glider(0, 0));
    assert_eq!(nth(2).unwrap_err().to_string(), "file: the file has only 2 patterns");
}

#[test]
fn a_rule_file_serves_every_pattern() {
    let pattern = "x = 1, y = 1, rule = Fade\nB!\n";
    let table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n2,0,0,0,0,1\n";
    let text =
        format!("{pattern}{pattern}@RULE Fade\nx = 1, y = 1, rule = Fade\nA!\n@TABLE\n{table}");
    assert!(all(&text).unwrap().iter().map(|it| it.state(0, 0)).eq([2, 2]));
}

#[test]
fn a_rule_file_may_come_first_or_in_a_block_of_its_own() {
    let (pattern, rule) = (
        "x = 1, y = 1, rule = Fade\nB!",
        "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n2,0,0,0,0,1\n",
    );
    let last = format!("[code]{pattern}[/code]\nIts rule: [code]{rule}[/code]\nThanks.");
    assert_eq!(parse(&last).state(0, 0), 2);
    for text in [
        format!("{rule}\n{pattern}"),
        format!("The rule:\n[code]{rule}[/code]\nA pattern: [code]{pattern}[/code]"),
        format!("```\n{rule}```\nSo:\n```\n{pattern}\n```"),
        last,
    ] {
        assert!(all(&text).unwrap().iter().map(|it| it.state(0, 0)).eq([2]), "{text}");
        assert_eq!(parse(&text).state(0, 0), 2, "{text}");
    }
}

#[test]
fn each_pattern_takes_the_rule_file_that_was_posted_with_it() {
    let pattern = "x = 1, y = 1, rule = Fade\nB!\n";
    let [old, new] = [3, 4].map(|states| {
        format!("@RULE Fade\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:none\n")
    });
    for text in
        [[pattern, &old, pattern, &new], [&old, pattern, &new, pattern]].map(|it| it.concat())
    {
        assert!(all(&text).unwrap().iter().map(|it| it.rule().states()).eq([3, 4]), "{text}");
        assert_eq!(parse(&text).rule().states(), 3);
    }
    assert_eq!(parse(&[pattern, pattern, &new].concat()).rule().states(), 4);
}

#[test]
fn prose_may_follow_a_table_but_a_faulty_last_line_is_no_prose() {
    let post = "x = 1, y = 1, rule = Fade\nB!\n@RULE Fade\n@TABLE\nn_states:3\n\
                neighborhood:vonNeumann\nsymmetries:none\nvar a={0,1}\n2,0,0,0,0,1\n";
    for prose in ["Enjoy.", "Edit: it has a p2, too\n\nThanks"] {
        assert_eq!(parse(&format!("{post}{prose}")).rule(), parse(post).rule());
    }
    for slip in ["b,b,b,b,b,b", "b a a 0 0 1", "1,0,0", "var b", "Enjoy.\n1,0,0,0,0,2"] {
        let error = format!("{post}{slip}").parse::<Pattern>().unwrap_err();
        assert!(error.to_string().contains("line 10"), "{error}");
    }
}

#[test]
fn a_header_may_follow_other_text_on_its_line() {
    let (first, second) =
        ("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", "x = 2, y = 2, rule = B38/S23\n2o$2o!");
    for text in [
        format!("[quote=\"bob\"][code]{first}[/code][/quote]\nWow! And: [code]{second}[/code]"),
        format!("Look: [code]{first}[/code][code]{second}[/code]"),
        format!("Code: Select all{first}\nCode: Select all{second}"),
        format!("{first} {second}").replace('\n', " "),
    ] {
        let patterns = all(&text).unwrap();
        assert_eq!(patterns, [glider(0, 0), parse("2o$2o!")], "{text}");
        assert!(
            patterns.iter().map(|it| it.rule().to_string()).eq(["B36/S23", "B38/S23"]),
            "{text}"
        );
        assert_eq!(parse(&text).rule(), patterns[0].rule(), "{text}");
    }
    assert_eq!(all("bo$2bo$3o!\n3o!\n").unwrap(), [glider(0, 0), parse("3o!")]);
}
