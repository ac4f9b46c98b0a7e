//! Every built-in pattern does what its entry says.

use std::collections::BTreeSet;

use lifeleap::{Control, Orientation, Pattern, advance, advance_all, catalog, identify};

enum Claim {
    /// A still life of this many cells.
    Still(u64),
    /// An oscillator of this least period.
    Period(u64),
    /// A spaceship of this least period, and its step along the longer and the shorter axis.
    Moves(u64, [i64; 2]),
    /// A gun that adds a glider in this many generations.
    Fires(u64),
    /// A methuselah that settles at this generation, with this many cells.
    Settles(u64, u64),
    /// A puffer that in the end adds, in this many generations, this many cells.
    Leaves(u64, u64),
    /// A population that nears the square of the generation, divided by this.
    Quadratic(u64),
    /// This many cells with no parent, which the tests of `predecessor` prove.
    Orphan(u64),
}

use Claim::*;

const CLAIMS: &[(&str, Claim)] = &[
    ("acorn", Settles(5206, 633)),
    ("b-heptomino", Settles(148, 28)),
    ("barge", Still(6)),
    ("beacon", Period(2)),
    ("beehive", Still(6)),
    ("blinker", Period(2)),
    ("blinker-puffer", Leaves(8, 3)),
    ("block", Still(4)),
    ("boat", Still(5)),
    ("boojum-reflector", Still(60)),
    ("breeder", Quadratic(2500)),
    ("buckaroo", Period(30)),
    ("century", Settles(103, 15)),
    ("clock", Period(2)),
    ("copperhead", Moves(10, [1, 0])),
    ("diehard", Settles(130, 0)),
    ("eater", Still(7)),
    ("eater-2", Still(19)),
    ("eater-3", Still(31)),
    ("figure-eight", Period(8)),
    ("garden-of-eden", Orphan(56)),
    ("glider", Moves(4, [1, 1])),
    ("gosper-gun", Fires(30)),
    ("herschel", Settles(128, 24)),
    ("hwss", Moves(4, [2, 0])),
    ("infinite-growth", Leaves(288, 32)),
    ("koks-galaxy", Period(8)),
    ("lidka", Settles(29_055, 1625)),
    ("loaf", Still(7)),
    ("loafer", Moves(7, [1, 0])),
    ("long-boat", Still(7)),
    ("lwss", Moves(4, [2, 0])),
    ("mwss", Moves(4, [2, 0])),
    ("pentadecathlon", Period(15)),
    ("pi-heptomino", Settles(173, 55)),
    ("pond", Still(8)),
    ("puffer-train", Leaves(140, 440)),
    ("pulsar", Period(3)),
    ("queen-bee-shuttle", Period(30)),
    ("r-pentomino", Settles(1103, 116)),
    ("rabbits", Settles(17_331, 1744)),
    ("rectifier", Still(59)),
    ("ship", Still(6)),
    ("ship-tie", Still(12)),
    ("simkin-gun", Fires(120)),
    ("sir-robin", Moves(6, [2, 1])),
    ("snark", Still(49)),
    ("space-rake", Leaves(20, 5)),
    ("spacefiller", Quadratic(4)),
    ("switch-engine", Settles(3911, 842)),
    ("syringe", Still(66)),
    ("thunderbird", Settles(243, 46)),
    ("toad", Period(2)),
    ("tub", Still(4)),
    ("tumbler", Period(14)),
    ("twin-bees-shuttle", Period(46)),
    ("weekender", Moves(7, [2, 0])),
];

impl Claim {
    /// The entry's kind, and the numbers that its description must give.
    fn wording(&self) -> (&[&str], Vec<u64>) {
        match *self {
            Still(_) => (&["still-life"], vec![]),
            Period(period) => (&["oscillator"], vec![period]),
            Moves(period, _) => (&["spaceship"], vec![period]),
            Fires(period) => (&["gun"], vec![period]),
            Settles(generation, 0) => (&["methuselah"], vec![generation]),
            Settles(generation, cells) => (&["methuselah"], vec![generation, cells]),
            Leaves(period, _) => (&["puffer"], vec![period]),
            Quadratic(_) => (&["spacefiller", "breeder"], vec![]),
            Orphan(cells) => (&["garden-of-eden"], vec![cells]),
        }
    }

    fn holds_for(&self, start: &Pattern) -> bool {
        let at = |generation: u64| advance(start, generation).unwrap();
        let population = |generation| u64::try_from(at(generation).population()).unwrap();
        let least_period = |most| (1..=most).find(|&period| at(period).at_origin() == *start);
        match *self {
            Still(cells) => at(1) == *start && population(0) == cells,
            Period(period) => least_period(period) == Some(period) && at(period) == *start,
            Moves(period, step) => {
                let [dx, dy, ..] = at(period).bounds().unwrap().to_i64().unwrap().map(i64::abs);
                least_period(period) == Some(period) && [dx.max(dy), dx.min(dy)] == step
            }
            Fires(period) => {
                let is_intact = at(period).crop(&start.bounds().unwrap()) == *start;
                is_intact && population(1000 * period) == population(0) + 5 * 1000
            }
            Settles(generation, cells) => {
                let before = at(generation - 1);
                let ash = advance(&before, 1).unwrap();
                let lasts = advance(&ash, 12_000).unwrap().population() == cells.into();
                !is_ash(&before) && is_ash(&ash) && ash.population() == cells.into() && lasts
            }
            // Six periods are a whole number of blinks and pulses too.
            Leaves(period, cells) => {
                population(20_000 + 6 * period) == population(20_000) + 6 * cells
            }
            Quadratic(divisor) => [1 << 15, 1 << 16].into_iter().all(|generation: u64| {
                let ratio = (population(generation) * divisor) as f64 / generation.pow(2) as f64;
                (ratio - 1.0).abs() < 0.03
            }),
            Orphan(cells) => start.population() == cells.into(),
        }
    }
}

/// Whether, twelve generations on, each cell is where it was or has moved as a glider does.
fn is_ash(pattern: &Pattern) -> bool {
    let later = advance(pattern, 12).unwrap();
    let cells = |pattern: &Pattern| BTreeSet::from_iter(pattern.cells().unwrap());
    let (now, later) = (cells(pattern), cells(&later));
    let (gone, new) = (&now - &later, &later - &now);
    let glides = |&(x, y): &(i64, i64)| {
        [(3, 3), (3, -3), (-3, 3), (-3, -3)].iter().any(|(dx, dy)| new.contains(&(x + dx, y + dy)))
    };
    gone.len() == new.len() && gone.iter().all(glides)
}

#[test]
fn every_entry_has_a_claim_that_its_words_agree_with() {
    assert!(catalog::entries().iter().map(|it| it.name()).eq(CLAIMS.iter().map(|it| it.0)));
    for (entry, (name, claim)) in catalog::entries().iter().zip(CLAIMS) {
        let (kinds, numbers) = claim.wording();
        let description = entry.description().replace([',', '.'], "");
        let is_given = |number: &u64| description.split(' ').any(|word| word == number.to_string());
        assert!(kinds.contains(&entry.kind()) && numbers.iter().all(is_given), "{name}");
    }
}

#[test]
fn every_claim_holds() {
    let fails = |(name, claim): &&(&str, Claim)| !claim.holds_for(&catalog::get(name).unwrap());
    assert_eq!(CLAIMS.iter().filter(fails).map(|it| it.0).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_eater_swallows_a_glider() {
    let eater = catalog::get("eater").unwrap();
    let glider = catalog::get("glider").unwrap();
    let is_eaten = |dx: i64| advance(&(&eater | &glider.shift(dx, -10)), 100).unwrap() == eater;
    assert!((-12..=-8).any(is_eaten));
}

#[test]
fn the_reflectors_turn_a_glider() {
    for (name, turn, displacement) in [
        ("snark", Orientation::Rotate180, (-1, 1)),
        ("boojum-reflector", Orientation::Identity, (-1, -1)),
        ("rectifier", Orientation::Identity, (-1, -1)),
    ] {
        let (part, glider) = (catalog::get(name).unwrap(), catalog::get("glider").unwrap());
        let shots = (-50..50).map(|lane| &part | glider.shift(lane - 60, -60).transform(turn));
        let results = advance_all(&Vec::from_iter(shots), 1000, &Control::new()).unwrap();
        let intact = results.iter().filter(|it| it.population() == part.population() + 5u8);
        let mut gliders = intact.map(|it| identify(&(it - &part)).unwrap());
        assert!(gliders.any(|it| it.displacement() == Some(displacement)), "{name}");
    }
}

#[test]
fn every_common_name_leads_to_its_object_and_back() {
    assert!(catalog::names().count() >= 100);
    for (name, apgcode) in catalog::names() {
        let it = identify(&catalog::get(&name.to_lowercase()).unwrap()).unwrap();
        assert_eq!((it.name(), it.apgcode()), (Some(name), Some(apgcode)));
        assert!(catalog::entry(name).unwrap_err().to_string().contains(apgcode));
    }
}

#[test]
fn the_ten_cells_grow_as_oeis_a164936_says() {
    let start = catalog::get("infinite-growth").unwrap();
    for (generation, cells) in [(1000, 158), (1_440_001_000, 160_000_158u64)] {
        assert_eq!(advance(&start, generation).unwrap().population(), cells.into());
    }
}
