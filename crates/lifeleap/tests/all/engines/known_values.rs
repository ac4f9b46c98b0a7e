//! Published results, and one case for each kind of fault that Life programs are prone to.

use lifeleap::{
    BigInt, BigUint, EngineKind, ErrorKind, Orientation, Pattern, Rect, Universe, advance,
};

use super::common::*;

const LEAPING_ENGINES: [EngineKind; 2] = [EngineKind::HashLife, EngineKind::Auto];

fn after(engine: EngineKind, pattern: &Pattern, generations: impl Into<BigInt>) -> Universe {
    let mut universe = on(engine, pattern);
    universe.advance(generations).unwrap();
    universe
}

#[test]
fn the_gosper_gun_has_its_published_populations() {
    for engine in LEAPING_ENGINES {
        for (generation, population) in [
            (10u128.pow(6), 166_713u128),
            (10u128.pow(9), 166_666_713),
            (1 << 64, 3_074_457_345_618_258_644),
            (1 << 70, 196_765_270_119_568_550_621),
            (10u128.pow(30), 166_666_666_666_666_666_666_666_666_713),
        ] {
            assert_eq!(
                after(engine, &named("gosper-gun"), generation).population(),
                population.into()
            );
        }
    }
}

#[test]
fn the_longest_run_is_exact_and_a_longer_one_is_refused() {
    let longest = BigUint::from(10u8).pow(1000);
    let mut universe = after(EngineKind::HashLife, &named("gosper-gun"), longest.clone());
    // Five cells every 30 generations, and 10^1000 is 10^6 and some periods.
    assert_eq!(universe.population(), (&longest - 1_000_000u32) / 6u8 + 166_713u32);
    assert_eq!(universe.advance(longest + 1u8).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(universe.advance(-1).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_switch_engine_grows_as_in_oeis_a164936() {
    let seed = "6bo$4bob2o$4bobo$4bo$2bo$obo!".parse().unwrap();
    assert_eq!(after(EngineKind::Sparse, &seed, 1000).population(), 158u8.into());
    assert_eq!(advance(&seed, 1_440_001_000).unwrap().population(), 160_000_158u32.into());
}

#[test]
fn methuselahs_settle_at_their_populations() {
    for engine in PLANE_ENGINES {
        for (name, generation, population) in [
            ("r-pentomino", 1103, 116u32),
            ("acorn", 5206, 633),
            ("rabbits", 17_331, 1744),
            ("lidka", 29_055, 1625),
        ] {
            assert_eq!(after(engine, &named(name), generation).population(), population.into());
        }
    }
}

#[test]
fn the_root_grows_in_every_direction() {
    for orientation in Orientation::ALL {
        let glider = named("glider");
        let far = after(EngineKind::HashLife, &glider.transform(orientation), 1u64 << 40).pattern();
        assert_eq!(far, glider.shift(1u64 << 38, 1u64 << 38).transform(orientation));
    }
}

#[test]
fn the_margin_holds_growth_at_the_speed_of_light() {
    for engine in PLANE_ENGINES {
        let universe = after(engine, &"20o!".parse().unwrap(), 8);
        let bounds = universe.bounds().unwrap();
        assert_eq!(universe.population(), 56u8.into());
        assert_eq!((bounds.y_min, bounds.y_max), ((-8).into(), 8.into()));

        let dot = Pattern::from_cells([(31, 32)]).with_rule("B1/S".parse().unwrap());
        assert_eq!(after(engine, &dot, 256).bounds(), Some(Rect::new(-225, -224, 287, 288)));
    }
}

#[test]
fn the_cache_tells_steps_apart() {
    let mut universe = after(EngineKind::HashLife, &named("r-pentomino"), 8);
    universe.load(&named("r-pentomino")).unwrap();
    universe.advance(1).unwrap();
    assert_eq!(universe.population(), 6u8.into());
}

#[test]
fn coordinates_never_wrap() {
    let turned = advance(&named("blinker"), 1).unwrap();
    for power in [30u32, 31, 32, 62, 63, 64, 200] {
        for far in [BigInt::from(1) << power, BigInt::from(-1) << power] {
            let moved = |pattern: &Pattern| pattern.shift(far.clone(), far.clone());
            for engine in PLANE_ENGINES {
                let universe = Universe::builder().engine(engine).build(&moved(&named("blinker")));
                if engine == EngineKind::Sparse && power >= 63 {
                    assert_eq!(universe.unwrap_err().kind(), ErrorKind::Limit);
                    continue;
                }
                let mut universe = universe.unwrap();
                universe.advance(1).unwrap();
                assert_eq!(universe.pattern(), moved(&turned));
            }
        }
    }
}

#[test]
fn a_glider_stops_the_sparse_engine_at_its_last_coordinate_and_not_auto() {
    let start = named("glider").shift(i64::MAX - 1000, 0);
    let mut universe = on(EngineKind::Sparse, &start);
    assert_eq!(universe.advance(8000).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(
        universe.pattern(),
        after(EngineKind::HashLife, &start, universe.generation()).pattern()
    );
    assert_eq!(advance(&start, 8000).unwrap(), start.shift(2000, 2000));
}

#[test]
fn a_deep_tree_takes_edits() {
    for engine in LEAPING_ENGINES {
        let mut universe = after(engine, &named("glider"), 1u64 << 40);
        for (x, y) in [(-10, 0), (-9, 0), (-10, 1), (-9, 1)] {
            universe.set_cell(x, y, true).unwrap();
        }
        universe.advance(4).unwrap();
        assert_eq!(universe.population(), 9u8.into());
    }
}

#[test]
fn an_empty_pattern_has_no_bounds_and_still_jumps() {
    for engine in PLANE_ENGINES {
        let mut universe = after(engine, &named("diehard"), 130);
        assert_eq!(universe.bounds(), None);
        universe.advance(1u64 << 60).unwrap();
        assert_eq!(universe.generation(), ((1u64 << 60) + 130).into());
        assert!(universe.pattern().is_empty());
    }
}

#[test]
fn a_blinking_background_counts_the_cells_that_differ() {
    for engine in PLANE_ENGINES {
        let dot = Pattern::from_cells([(0, 0)]).with_rule("B03/S23".parse().unwrap());
        let populations =
            [0, 1, 2, 3, 4].map(|generation| after(engine, &dot, generation).population());
        assert_eq!(populations, [1u8, 9, 5, 13, 4].map(BigUint::from));
    }
}
