//! What the property tests share: a fixed seed, and random rules and boards.

use lifeleap_pattern::{Axis, Board, Rule, Topology};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1970);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn board() -> impl Strategy<Value = Option<Board>> {
    let axis = prop::sample::select(&[Axis::X, Axis::Y]);
    (0..10, axis, -50..50, 0..200u32, 0..200u32).prop_map(|(kind, axis, shift, width, height)| {
        let topologies = [
            Topology::Plane,
            Topology::Torus,
            Topology::ShiftedTorus(axis, shift),
            Topology::KleinBottle(axis),
            Topology::ShiftedKleinBottle(axis),
            Topology::CrossSurface,
            Topology::Sphere,
        ];
        let topology = *topologies.get(kind as usize)?;
        Board::new(topology, width, if topology == Topology::Sphere { width } else { height }).ok()
    })
}

/// A rule in any notation, on any board or none.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let half = "0?(1-?[ce]?)?(2-?[aceikn]{0,5})?(3-?[aceijknqry]{0,8})?(4-?[aceijknqrtwyz]*)?\
                (5-?[aceijknqry]{0,8})?(6-?[aceikn]{0,5})?(7-?[ce]?)?8?";
    let spelling = prop_oneof![
        Just("B3/S23".to_owned()),
        "B[0-8]{0,5}/S[0-8]{0,5}|B[0-6]{0,4}/S[0-6]{0,4}H|B[0-4]{0,3}/S[0-4]{0,3}V",
        prop::string::string_regex(&format!("B{half}/S{half}")).unwrap(),
        "MAP([A-Za-z0-9+/]{86}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{6})",
    ];
    (spelling, board()).prop_map(|(text, board)| text.parse::<Rule>().unwrap().with_board(board))
}
