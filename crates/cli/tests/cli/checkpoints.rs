//! The one policy for the files of `run`, `census` and `search`.

use serde_json::Value;

use crate::common::{Folder, has};

/// Repeats `command` under time limits that slowly grow, and returns its first complete report.
fn until_done(here: &Folder, command: &str) -> Value {
    let mut seconds = 0.001;
    while seconds < 1000.0 {
        let output =
            here.command(&format!("{command} --json --time-limit {seconds}")).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        if output.status.success() {
            return serde_json::from_slice(&output.stdout).unwrap();
        }
        assert_eq!(output.status.code(), Some(1), "{errors}");
        has(&errors, "the time limit passed");
        seconds *= 1.5;
    }
    panic!("{command} never ends");
}

#[test]
fn the_same_run_goes_on_from_its_checkpoint_and_plots_the_whole() {
    let here = Folder::new();
    here.output("soup 200x200 --rule B2/S:T200,200 -o soup.rle");
    let unbroken = here.json("run soup.rle -g 100000 --plot unbroken.svg -o unbroken.rle");
    let command = "run soup.rle -g 100000 --plot a.svg -o a.rle --checkpoint a.mc.gz";
    for _ in 0..2 {
        assert_eq!(until_done(&here, command)["digest"], unbroken["digest"]);
        assert_eq!(here.read("a.svg"), here.read("unbroken.svg"));
        assert_eq!(here.read("a.rle"), here.read("unbroken.rle"));
    }
}

#[test]
fn a_run_refuses_a_file_of_other_work() {
    let here = Folder::new();
    here.output("run acorn -g 100 --checkpoint a.mc");
    here.write("notes.mc", "Buy milk!!\nAnd bread.");
    let before = here.bytes("a.mc");
    here.refuses(1, "run acorn -g 99 --checkpoint a.mc", "already past 99");
    here.refuses(1, "run glider -g 200 --checkpoint a.mc", "not known to come from this one");
    here.refuses(1, "run acorn -g 200 --rule highlife --checkpoint a.mc", "another rule");
    here.refuses(1, "run acorn -g 200 --checkpoint notes.mc", "left as it is");
    assert_eq!(here.bytes("a.mc"), before);

    // A longer run goes on from a shorter one, also after the file has been given as the pattern.
    here.output("run a.mc --until 150 --checkpoint a.mc");
    has(&here.exits(0, "run acorn -g 200 --checkpoint a.mc -o a.mc").1, "from generation 150");
    has(&here.exits(0, "run acorn -g 300 --checkpoint a.mc").1, "from generation 200");
    assert_eq!(here.json("run a.mc -g 0")["digest"], here.json("run acorn -g 300")["digest"]);
}

#[test]
fn a_result_that_its_format_cannot_hold_is_rescued_and_reported() {
    let here = Folder::new();
    let (report, errors) = here.exits(1, "run gosper-gun -g 1e30 -o gun.rle --json");
    let file = errors.split("It is saved in ").nth(1).unwrap().split(" instead").next().unwrap();
    has(&errors, ".mc");
    assert!(!here.path("gun.rle").exists());
    let report: Value = report.parse().unwrap();
    assert_eq!(here.json(&format!("run {file} -g 0"))["digest"], report["digest"]);
}

#[test]
fn the_same_census_goes_on_from_its_file() {
    let here = Folder::new();
    let whole = here.json("census --soups 400 --seed k");
    for _ in 0..2 {
        assert_eq!(until_done(&here, "census --soups 400 --seed k -o a.json"), whole);
    }
    here.output("census --soups 100 --seed k -o first.json");
    assert_eq!(until_done(&here, "census --merge first.json --soups 300 -o b.json"), whole);
    let into_itself = "census --merge first.json --start 100 --soups 300 -o first.json";
    assert_eq!(until_done(&here, into_itself), whole);
}

#[test]
fn a_census_refuses_a_file_of_other_work() {
    let here = Folder::new();
    here.output("census --soups 20 -o a.json");
    here.output("census --soups 5 --start 30 -o b.json");
    here.write("notes.json", "{}");
    let before = here.bytes("a.json");
    here.refuses(1, "census --soups 20 --seed other -o a.json", "seeds");
    here.refuses(1, "census --soups 20 --rule highlife -o a.json", "rules");
    here.refuses(1, "census --soups 10 -o a.json", "holds soup 10");
    here.refuses(1, "census --soups 20 --start 20 -o a.json", "holds soup 0");
    here.refuses(1, "census --merge b.json -o a.json", "holds soup 0");
    here.refuses(1, "census --soups 20 -o notes.json", "left as it is");
    assert_eq!(here.bytes("a.json"), before);
    assert_eq!(here.json("census --merge a.json b.json -o a.json")["soups"], 25);
}

#[test]
fn a_census_keeps_the_soups_before_one_that_does_not_fit() {
    let here = Folder::new();
    let census = "census --soups 40 --seed k --rule B38/S238 --symmetry D8_1 --threads 4";
    let whole = here.json(census);
    assert_eq!(here.json(&format!("{census} --max-memory 64M")), whole);

    let census = "census --soups 300 --seed k --rule B36/S23 --threads 4";
    let (_, errors) = here.exits(1, &format!("{census} --max-memory 100K -o a.json"));
    has(&errors, "does not fit");
    let kept: Value = here.read("a.json").parse().unwrap();
    has(&errors, &format!("soup \"k{}\"", kept["soups"]));
    assert_eq!(here.json(&format!("{census} -o a.json")), here.json(census));
}
