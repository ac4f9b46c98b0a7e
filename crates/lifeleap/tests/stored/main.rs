//! What users stored with a release opens whole. Each folder holds files that the program of that
//! release wrote. They are never written again: a change that breaks this breaks users' data.

use std::path::PathBuf;

use lifeleap::{BigUint, Census, Reader, SoupSearch, advance, catalog};
use serde_json::Value;

fn stored(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "stored", "0.1.0", name].iter().collect()
}

#[test]
fn checkpoints_keep_their_cells_and_their_digests() {
    let on_board = catalog::get("glider").unwrap().with_rule("B03/S23:K40*,50".parse().unwrap());
    let gun = catalog::get("gosper-gun").unwrap();
    for (name, start, generation, digest) in [
        ("gun.mc.gz", gun, BigUint::from(10u8).pow(30), "c411b4486069c0ff19605832b422a284"),
        ("blinking.mc", on_board, 7u8.into(), "5e4bc17df2b952b1e929a3e76f395b76"),
    ] {
        let loaded = Reader::new().load(stored(name)).unwrap();
        let pattern = loaded.pattern;
        assert_eq!((pattern.digest().to_string(), loaded.warnings), (digest.into(), vec![]));
        assert_eq!((pattern.rule(), pattern.generation()), (start.rule(), generation.clone()));
        assert_eq!((pattern.name(), pattern.comments().is_empty()), (start.name(), false));
        assert_eq!(pattern, advance(&start, generation).unwrap());
    }
}

#[test]
fn a_census_is_what_a_run_gives_and_keeps_its_keys() {
    let (path, search) = (stored("life.json"), SoupSearch::new("old"));
    let census = Census::load(&path).unwrap();
    assert_eq!(census, search.run(20).unwrap());
    let text = std::fs::read_to_string(path).unwrap();
    let (old, new): (Value, Value) = (text.parse().unwrap(), census.to_json().parse().unwrap());
    for (key, value) in old.as_object().unwrap().iter().filter(|(key, _)| *key != "version") {
        assert_eq!(new[key], *value, "{key}");
    }

    // PowerShell saves it so.
    let folder = tempfile::tempdir().unwrap();
    let units = [0xfeff].into_iter().chain(text.encode_utf16());
    std::fs::write(folder.path().join("a"), Vec::from_iter(units.flat_map(u16::to_le_bytes)))
        .unwrap();
    assert_eq!(Census::load(folder.path().join("a")).unwrap(), census);
}

#[test]
fn the_untrue_codes_of_a_hexagonal_census_are_kept_apart() {
    let mut census = Census::load(stored("hexagonal.json")).unwrap();
    let counts = |census: &Census| ["square_xp2_3", "square_xp2_12"].map(|it| census.count(it));
    assert_eq!((census.total(), counts(&census)), (87, [37, 26]));

    let more = SoupSearch::new("old").rule(census.rule()).start(20).run(5).unwrap();
    census.merge(&more).unwrap();
    assert_eq!((census.count("xp2_3"), counts(&census)), (more.count("xp2_3"), [37, 26]));
    assert_eq!(Census::from_json(&census.to_json()).unwrap(), census);
}
