//! Catagolue's soups, and its names for what they leave.

use lifeleap::{Census, SoupSearch, Symmetry, advance, census_soup, identify};

#[test]
fn soups_are_catagolues() {
    for (seed, first, last) in
        [("k_test0", 131u32, 31u32), ("k_test1", 138, 318), ("k_test2", 117, 22)]
    {
        let soup = census_soup(seed);
        assert_eq!(soup.population(), first.into());
        assert_eq!(advance(&soup, 30_000).unwrap().population(), last.into());
    }
}

#[test]
fn symmetric_soups_are_lifelibs() {
    // The start of the digest of the cells that lifelib's `hashsoup` makes of the seed.
    for (seed, symmetry, digest) in [
        ("k_test0", "C1", "9ea16d30"),
        ("k_test0", "C2_1", "d260edcc"),
        ("k_test0", "C2_2", "074e14f2"),
        ("l_test0", "C2_2", "a02afa4c"),
        ("k_test0", "C2_4", "dc7184d3"),
        ("k_test0", "C4_1", "70512091"),
        ("k_test0", "C4_4", "a104de33"),
        ("k_test0", "D2_+1", "0afe4bbc"),
        ("k_test0", "D2_+2", "84c55c21"),
        ("k_test0", "D2_x", "549d0d79"),
        ("k_test0", "D4_+1", "2d099a26"),
        ("k_test0", "D4_+2", "69ac8af2"),
        ("k_test0", "D4_+4", "da017fe3"),
        ("k_test0", "D4_x1", "df595822"),
        ("k_test0", "D4_x4", "67dd7299"),
        ("k_test0", "D8_1", "60d3c526"),
        ("k_test0", "D8_4", "91488c60"),
        ("k_test0", "8x32", "a8c766bd"),
        ("k_test0", "4x64", "33a204bb"),
        ("k_test0", "2x128", "e774effb"),
        ("k_test0", "1x256", "cf7ec942"),
    ] {
        let soup = symmetry.parse::<Symmetry>().unwrap().soup(seed);
        assert_eq!(soup.at_origin().digest().to_string()[..8], *digest, "{symmetry}");
    }
    assert_eq!(" d4_X1".parse::<Symmetry>().unwrap().name(), "D4_x1");
}

/// The census of one soup.
fn only(seed: &str, number: u64, symmetry: &str, rule: &str) -> Census {
    let search = SoupSearch::new(seed).symmetry(symmetry.parse().unwrap());
    search.rule(rule.parse().unwrap()).start(number).run(1).unwrap()
}

#[test]
fn what_grows_is_named_and_its_ash_is_counted() {
    for (census, name, count) in [
        (only("k_test", 95_146, "C1", "B3/S23"), "yl144_1_16_afb5f3db909e60548f086e22ee3353ac", 1),
        (
            only("lifeleap", 28_916, "D2_+1", "B3/S23"),
            "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326",
            2,
        ),
        (only("lifeleap", 110, "C1", "B36/S23"), "zz_LINEAR", 1),
        // Its copies cancel one another, and are one object.
        (only("lifeleap", 3391, "C1", "B36/S23"), "zz_REPLICATOR", 1),
        (only("lifeleap", 484, "C1", "B36/S23"), "zz_REPLICATOR", 1),
    ] {
        assert_eq!((census.count(name), census.unsettled()), (count, vec![]), "{census}");
        assert!(census.total() > count && census.longest_lived().is_empty(), "{census}");
    }
}

#[test]
fn whole_soups_and_oversized_objects_are_named() {
    assert_eq!(only("k_test", 14_548, "D8_1", "B3/S23").count("megasized_36h"), 1);
    let diehard = only("lifeleap", 155_859, "D4_+4", "B3/S23");
    let lifespan = identify(&diehard.soup("lifeleap155859").unwrap()).unwrap().generation();
    assert_eq!((diehard.count("messless_5h"), lifespan / 100u8), (1, 5u8.into()));
    assert_eq!(only("lifeleap", 13, "D8_1", "B3/S012345678").count("ov_s6413"), 1);
}

#[test]
fn the_rarest_come_first() {
    let census = lifeleap::census("k_test", 200).unwrap();
    let rarest = census.rarest();
    assert!(rarest.is_sorted_by_key(|it| it.count()));
    assert_eq!(census.to_string().lines().count(), 1 + rarest.len());
    assert!(census.to_string().contains("xq4_153 (Glider), period 4, c/4 diagonal, population 5"));
}
