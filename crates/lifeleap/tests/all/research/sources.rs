//! Guns, puffers and rakes.

use lifeleap::{Control, Form, FramePlan, Kind, Orientation, Pattern, Universe, advance, identify};

use super::{counts, named};

#[test]
fn puffers_and_rakes_have_their_published_periods() {
    for (name, form, speed, period, engine_period) in [
        ("blinker-puffer", Form::Puffer, "c/2 orthogonal", 8, None),
        ("space-rake", Form::Rake, "c/2 orthogonal", 20, None),
        ("puffer-train", Form::Puffer, "c/2 orthogonal", 140, Some(20)),
        ("infinite-growth", Form::Puffer, "c/12 diagonal", 288, None),
    ] {
        let it = identify(&named(name).transform(Orientation::Rotate90).shift(-500, 77)).unwrap();
        assert_eq!(
            (it.kind(), it.form(), it.speed().as_deref()),
            (Kind::Grows, Some(form), Some(speed))
        );
        assert_eq!((it.period(), it.engine_period()), (Some(period), engine_period), "{name}");
    }
}

#[test]
fn what_a_period_adds_is_told() {
    for (name, apgcode, count, speed) in [
        ("blinker-puffer", "xp2_7", 1, None),
        ("space-rake", "xq4_153", 1, Some("c/4 diagonal")),
        ("infinite-growth", "xs4_33", 8, None),
        ("simkin-gun", "xq4_153", 1, Some("c/4 diagonal")),
    ] {
        let it = identify(&named(name)).unwrap();
        assert_eq!(counts(it.objects().unwrap()), [(apgcode, count)], "{name}");
        assert_eq!(it.objects().unwrap()[0].speed().as_deref(), speed);
        let (cells, generations) = it.growth().unwrap().rate().unwrap();
        let population = |generation| advance(&named(name), generation).unwrap().population();
        assert_eq!(
            population(10_001 + 50 * generations),
            population(10_001) + 50 * cells,
            "{name}"
        );
    }
}

#[test]
fn a_puffer_that_will_crash_is_none() {
    let puffer = named("blinker-puffer");
    let (dx, dy) = identify(&puffer).unwrap().displacement().unwrap();
    let oncoming = puffer.transform(Orientation::Rotate180).shift(1000 * dx, 1000 * dy);
    let target = oncoming.at_origin().shift(1000 * dx, 1000 * dy);
    assert_eq!(identify(&(puffer | target)).unwrap().kind(), Kind::Settles);
}

#[test]
fn a_loop_of_a_gun_or_puffer_has_no_seam() {
    for (name, period) in [("gosper-gun", 30), ("space-rake", 20), ("blinker-puffer", 8)] {
        let pattern = named(name).shift(1000, -7);
        let plan = FramePlan::looping(&identify(&pattern).unwrap(), None).unwrap();
        let frames = |start: &Pattern| {
            plan.run(&mut Universe::new(start).unwrap(), &Control::new()).unwrap()
        };
        let (dx, dy) = plan.motion();
        let next_lap = advance(&pattern, period).unwrap().shift(-dx, -dy);
        assert_eq!(
            (frames(&pattern).len(), frames(&pattern)),
            (period, frames(&next_lap)),
            "{name}"
        );
        assert!(frames(&pattern)[0].population() > pattern.population(), "{name}");
    }
}
