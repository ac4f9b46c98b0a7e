//! Questions about History and Super patterns, which are about the live cells.

use lifeleap::{
    Bound, Control, Finder, Identifier, Kind, Pattern, advance, identify, objects, rewind,
};

use super::{counts, named, random};

const WALL: u8 = 6;

/// The `live` cells in a `rule` with marks, with walls at these places.
fn walled(live: &Pattern, rule: &str, walls: impl IntoIterator<Item = (i64, i64)>) -> Pattern {
    Pattern::default().with_rule(rule.parse().unwrap())
        | Pattern::from_cells(walls).in_state(WALL)
        | live
}

/// The same in LifeHistory, with some other marks around.
fn marked(live: &Pattern, walls: &[(i64, i64)]) -> Pattern {
    let marks = Pattern::from_cells([(1, 1), (-9, 3)]).in_state(4) | live.shift(1, 0).in_state(2);
    walled(&live.in_state(3), "LifeHistory", walls.iter().copied()) | marks
}

fn frame(reach: i64) -> impl Iterator<Item = (i64, i64)> {
    (-reach..=reach).flat_map(move |at| [(at, -reach), (at, reach), (-reach, at), (reach, at)])
}

#[test]
fn marks_and_untouched_walls_change_no_answer() {
    for name in ["glider", "block", "pulsar", "lwss", "r-pentomino", "diehard", "gosper-gun"] {
        let options = Identifier::new().places(true);
        let expected = options.run(&named(name)).unwrap();
        for walls in [&[][..], &[(-20, 300), (-21, 300)]] {
            assert_eq!(options.run(&marked(&named(name), walls)).unwrap(), expected, "{name}");
        }
    }
    let beside = walled(&named("glider"), "LifeSuper", [(12, 2)]);
    assert_eq!(identify(&beside).unwrap().name(), Some("Glider"));
    assert_eq!(Identifier::new().period(8).run(&beside).unwrap().period(), Some(4));
    assert_eq!(objects(&marked(&named("glider"), &[(12, 2)]), &Control::new()).unwrap().len(), 1);
}

#[test]
fn marks_count_if_they_are_to_be_kept() {
    let blinker = walled(&named("blinker"), "LifeHistory", []);
    let with_marks = Identifier::new().keep_states(true);
    assert_eq!(with_marks.run(&blinker).unwrap().kind(), Kind::Settles);
    assert!(with_marks.rewind(&blinker, 1).is_err());
    let later = advance(&blinker, 2).unwrap();
    assert_eq!(with_marks.rewind(&later, 1).unwrap(), advance(&later, 1).unwrap());

    let block = marked(&named("block"), &[]);
    assert_eq!(Finder::new(&named("block")).count(&block).unwrap(), 1u8.into());
    assert_eq!(Finder::new(&named("block")).keep_states(true).count(&block).unwrap(), 0u8.into());
}

#[test]
fn a_ship_that_will_hit_a_wall_is_no_spaceship() {
    let start = walled(&named("glider"), "LifeHistory", (-9..9).map(|x| (5000 + x, 5000)));
    let identity = identify(&start).unwrap();
    assert_eq!(identity.kind(), Kind::Dies);
    let end = identity.generation();
    let is_dead = |generation| advance(&start, generation).unwrap().without_marks().is_empty();
    assert!(is_dead(end.clone()) && !is_dead(end - 1u8));
    assert_eq!(Identifier::new().period(4).run(&start).unwrap().bound(), Some(Bound::Period));
}

#[test]
fn a_gun_that_fires_at_a_wall_comes_to_repeat() {
    let start = walled(&named("gosper-gun"), "LifeHistory", (20..80).map(|x| (x, 40)));
    let identity = identify(&start).unwrap();
    assert_eq!((identity.kind(), identity.period()), (Kind::Settles, Some(30)));

    let steady = advance(&start, 3000).unwrap();
    let identity = identify(&steady).unwrap();
    assert_eq!((identity.kind(), identity.period()), (Kind::Oscillator, Some(30)));
    assert_eq!(identity.population(), steady.without_marks().population());
    assert_eq!(identity.statistics().unwrap().stator().unwrap().population(), 4u8.into());
    let earlier = rewind(&steady, 7, &Control::new()).unwrap();
    assert_eq!(advance(&earlier, 7).unwrap().without_marks(), steady.without_marks());
}

#[test]
fn what_is_said_of_a_soup_among_walls_is_what_it_does() {
    let rules = [
        "LifeHistory",
        "B36/S23Super",
        "B2/S34HHistory",
        "LifeHistory:T40,30",
        "LifeHistory:K30*,30",
    ];
    for (seed, rule) in (0..30).zip(rules.into_iter().cycle()) {
        let soup = random(12, 12, seed, "life").shift(-6, -6);
        let walls = frame(9 + seed as i64 % 4).filter(|(x, _)| seed % 2 == 0 || *x > 2);
        let start = walled(&soup, rule, walls);
        let identity = identify(&start).unwrap();
        let state = advance(&start, identity.generation()).unwrap();
        let live = state.without_marks();
        assert!(matches!(identity.kind(), Kind::Settles | Kind::Dies), "{rule} {seed}: {identity}");
        assert_eq!(identity.population(), live.population(), "{rule} {seed}");
        let later = |generations: u64| advance(&state, generations).unwrap().without_marks();
        if let Some(period) = identity.period() {
            let (dx, dy) = identity.displacement().unwrap_or_default();
            assert_eq!(later(period), live.shift(dx, dy), "{rule} {seed}");
        }
        if let Some(found) = identity.objects() {
            assert_eq!(later(999), advance(&live, 999).unwrap(), "{rule} {seed}");
            assert_eq!(counts(found), counts(identify(&live).unwrap().objects().unwrap()));
        }
    }
}

#[test]
fn a_mark_that_a_wall_wipes_out_is_not_born() {
    // Without the mark, a block would be complete in the next generation.
    let start = walled(&Pattern::from_cells([(0, 0), (1, 0), (0, 1)]), "LifeSuper", [(2, 2)]);
    let start = start.with_state(1, 1, 8);
    let identity = identify(&start).unwrap();
    assert_eq!(
        identity.population(),
        advance(&start, identity.generation()).unwrap().without_marks().population()
    );
}

#[test]
fn finding_and_replacing_leave_the_marks() {
    let (glider, block) = (named("glider"), named("block"));
    let all = marked(&glider, &[(3, 3)]);
    let finder = Finder::new(&marked(&advance(&glider, 1).unwrap(), &[]));
    assert_eq!(finder.find(&all).unwrap()[0].pattern, glider);
    assert_eq!(finder.cells(&all).unwrap(), glider);
    let replaced = Finder::new(&glider).replace(&all, &block.shift(20, 0)).unwrap();
    assert_eq!((replaced.rule(), replaced), (all.rule(), (&all - glider) | block.shift(20, 0)));
}

#[test]
fn rewinding_keeps_the_walls_and_heeds_them() {
    let (glider, control) = (named("glider"), &Control::new());
    let earlier = rewind(&marked(&glider, &[]), 400, control).unwrap();
    assert_eq!((earlier.rule(), earlier), (glider.rule(), glider.shift(-100, -100)));
    let earlier = rewind(&marked(&glider, &[(12, 2)]), 400, control).unwrap();
    assert_eq!(earlier, walled(&glider.shift(-100, -100), "LifeHistory", [(12, 2)]));
    let error = rewind(&marked(&glider, &[(-50, -50)]), 400, control).unwrap_err();
    assert!(error.to_string().contains("met a wall"), "{error}");
}

#[cfg(feature = "sat")]
#[test]
fn a_parent_has_the_same_walls() {
    use lifeleap::{ParentSearch, Predecessor, predecessor};

    let glider = named("glider");
    assert_eq!(predecessor(&marked(&glider, &[])), predecessor(&glider));
    assert!(ParentSearch::new().keep_states(true).run(&marked(&glider, &[])).is_err());
    for (seed, rule) in
        (0..9).zip(["LifeHistory", "B2/S34HHistory", "LifeSuper:T7,7"].into_iter().cycle())
    {
        let soup = random(6, 6, seed, "life").shift(-3, -3);
        let child = advance(&walled(&soup, rule, [(0, 0), (-3, 2), (3, -1)]), 1).unwrap();
        let parent = predecessor(&child).unwrap().parent().unwrap().clone();
        assert_eq!(advance(&parent, 1).unwrap().without_marks(), child.without_marks());
        assert_eq!(parent.state(-3, 2), WALL);
    }
    let shut_in = walled(&Pattern::from_cells([(0, 0)]), "LifeHistory", frame(1));
    assert_eq!(predecessor(&shut_in), Ok(Predecessor::GardenOfEden));
}
