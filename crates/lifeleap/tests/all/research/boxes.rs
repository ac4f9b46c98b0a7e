use std::time::Duration;

use lifeleap::{Bound, BoxSearch, Control, Finding, Rule, advance};

use super::brute_force::{Rows, TOP, motions, random_rule, shape};

#[test]
fn a_glider_an_oscillator_and_a_ship_are_found() {
    assert_eq!(
        BoxSearch::new(4, 4, 4).displacement(-1, 1).run().unwrap().apgcode(),
        Some("xq4_153")
    );
    for (period, (width, height), (dx, dy)) in [(3, (7, 7), (0, 0)), (3, (16, 5), (0, -1))] {
        let found = BoxSearch::new(period, width, height).displacement(dx, dy).run().unwrap();
        let found = found.pattern().unwrap();
        assert_eq!(advance(found, period).unwrap(), found.shift(dx, dy));
        assert_ne!(advance(found, 1).unwrap(), *found);
    }
}

#[test]
fn the_search_finds_just_what_brute_force_does_in_random_rules() {
    let mut finds = 0;
    for seed in 0..12 {
        let rule = random_rule(seed, if seed % 2 == 0 { shape } else { |cells| cells });
        let (width, height) = if seed % 3 == 0 { (4, 3) } else { (3, 4) };
        let mut room = Rows::default();
        room[TOP..TOP + height as usize].fill(((1 << width) - 1) << 16);
        let known = motions((width, height), |row| row << 16, &room, rule);
        let usual =
            (1..=4).flat_map(|period| [(0, 0), (0, -1), (1, 1), (-2, 0)].map(|it| (period, it)));
        for motion @ (period, (dx, dy)) in usual.chain(known.iter().copied()) {
            let found = BoxSearch::new(period, width, height).displacement(dx, dy).rule(rule).run();
            match (found, known.contains(&motion)) {
                (Ok(Finding::Found(..)), true) => finds += 1,
                (Ok(Finding::None), false) => {}
                (Err(error), false) if error.to_string().contains("impossible") => {}
                (other, _) => panic!("{motion:?} in {rule}: {other:?}"),
            }
        }
    }
    assert!(finds > 30, "{finds}");
}

#[test]
fn a_stopped_search_is_unknown() {
    let control = Control::new().with_time_limit(Duration::from_millis(50));
    let found = BoxSearch::new(19, 12, 12).control(&control).run().unwrap();
    assert_eq!(found, Finding::Unknown(Bound::Time));
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let rule = |text: &str| text.parse::<Rule>().unwrap();
    for (search, cause) in [
        (BoxSearch::new(0, 5, 5), "at least 1"),
        (BoxSearch::new(u32::MAX, u32::MAX, u32::MAX), "at most 50000"),
        (BoxSearch::new(3, 5, 5).displacement(1, 1), "impossible"),
        (BoxSearch::new(3, 5, 5).displacement(i32::MIN, i32::MAX), "impossible"),
        (BoxSearch::new(2, 5, 5).rule(rule("B03/S23")), "B0"),
        (BoxSearch::new(2, 5, 5).rule(rule("B3/S23:T9,9")), "board"),
    ] {
        let error = search.run().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
