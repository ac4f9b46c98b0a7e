use std::time::Duration;

use lifeleap::plain::{Cells, next_generation};
use lifeleap::{
    BigInt, Bound, Control, ErrorKind, ParentSearch, Pattern, Predecessor, advance, predecessor,
};

use super::{drawn, named, random};

fn assert_has_parent(child: &Pattern) {
    let found = predecessor(child).unwrap();
    let parent = found.parent().unwrap_or_else(|| panic!("{found}: {child}"));
    assert_eq!(advance(parent, 1).unwrap(), *child);
}

#[test]
fn classic_patterns_have_parents() {
    for name in ["glider", "pulsar", "gosper-gun"] {
        assert_has_parent(&named(name));
    }
    assert_has_parent(&Pattern::default());
    let far = BigInt::from(10).pow(30);
    assert_has_parent(&(named("glider") | named("loaf").shift(1_000_000, 5)).shift(far, 0));
}

#[test]
fn the_garden_of_eden_is_proved() {
    assert_eq!(predecessor(&named("garden-of-eden")).unwrap(), Predecessor::GardenOfEden);
}

#[test]
fn a_bound_is_no_proof() {
    let (garden, control) = (named("garden-of-eden"), Control::new());
    let timed = ParentSearch::new().control(&control.with_time_limit(Duration::ZERO));
    assert_eq!(timed.run(&garden).unwrap(), Predecessor::Unknown(Bound::Time));
    let hurried = ParentSearch::new().max_conflicts(10);
    assert_eq!(hurried.run(&garden).unwrap(), Predecessor::Unknown(Bound::Conflicts));
    let narrow = ParentSearch::new().margin(0);
    assert_eq!(narrow.run(&drawn("3o!", "life")).unwrap(), Predecessor::Unknown(Bound::Margin));
    let vast = advance(&named("gosper-gun"), 1_000_000_000).unwrap();
    assert_eq!(predecessor(&vast).unwrap(), Predecessor::Unknown(Bound::Size));
    control.cancel();
    let cancelled = ParentSearch::new().control(&control).run(&garden);
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn children_in_any_rule_have_parents() {
    for rule in ["B36/S23", "B2-a/S12", "B2/S34H", "B03/S23", "B0123478/S01234678", "B3/S23:T7,0"] {
        for generations in [1, 2] {
            assert_has_parent(&advance(&random(4, 3, 5, rule), generations).unwrap());
        }
    }
}

#[test]
fn small_boards_agree_with_stepping_every_state() {
    for rule in ["B3/S23:P3,3", "B3/S23:T3,3", "B2/S34H:K3*,3", "B36/S125:C3,3", "B2-a/S12:S3"] {
        let state = |bits: i64| -> Cells {
            (0..9)
                .filter(|bit| bits >> bit & 1 == 1)
                .map(|bit| (bit % 3 - 1, bit / 3 - 1))
                .collect()
        };
        let rule = rule.parse().unwrap();
        let children: Vec<_> =
            (0..512).map(|it| next_generation(&state(it), &rule, false)).collect();
        for cells in (0..512).step_by(37).map(state) {
            let expected = if children.contains(&cells) { "found" } else { "garden-of-eden" };
            let found = predecessor(&Pattern::from_cells(cells).with_rule(rule)).unwrap();
            assert_eq!(found.result(), expected, "{rule}");
        }
    }
}
