//! Engines that lifeleap does not have: a candidate for `auto`, and a user's own.

use lifeleap_driver::{Backend, Candidate, Context, Driver, Steps, Turn};
use lifeleap_engine::{Control, Engine};
use lifeleap_pattern::plain::{Cells, next_generation};
use lifeleap_pattern::{BigInt, BigUint, Pattern, Rect, Result};
use lifeleap_tree::{BitPlanes, Fingerprint};

use super::{by_hashlife, erratic, named};
use crate::{EngineKind, Universe, engines};

/// The plain definition, as an engine that `auto` can choose.
#[derive(Default)]
struct Toy(Cells);

impl Toy {
    fn tree(&self) -> BitPlanes {
        Pattern::from_cells(self.0.iter().copied()).tree().clone()
    }
}

impl Backend for Toy {
    fn name(&self) -> &'static str {
        "toy"
    }

    fn accept(&self, _: &Pattern) -> Result<()> {
        Ok(())
    }

    fn load(&mut self, pattern: &Pattern, _: &mut Context) -> Result<()> {
        self.0 = pattern.cells()?.into_iter().collect();
        Ok(())
    }

    fn step(&mut self, turn: Turn, context: &mut Context) -> Result<()> {
        // It never reads the clock between these, so by a simulated one it is very fast.
        for _ in 0..u32::try_from(turn.generations).unwrap_or(u32::MAX).min(20_000) {
            self.0 = next_generation(&self.0, &context.labels.rule(), context.is_odd());
            *context.generation += 1u8;
        }
        Ok(())
    }

    fn set_state(&mut self, x: &BigInt, y: &BigInt, state: u8, _: &mut Context) -> Result<()> {
        let cells = Pattern::default().with_tree(self.tree().with_state(x, y, state)).cells()?;
        self.0 = cells.into_iter().collect();
        Ok(())
    }

    fn cells(&self, rect: Option<&Rect>) -> BitPlanes {
        rect.map_or_else(|| self.tree(), |rect| self.tree().crop(rect))
    }

    fn is_alive(&self, x: &BigInt, y: &BigInt) -> bool {
        self.tree().cell(x, y)
    }

    fn population(&self) -> BigUint {
        self.0.len().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.tree().bounds()
    }

    fn fingerprint(&self) -> Fingerprint {
        self.tree().fingerprint()
    }

    fn memory(&self) -> usize {
        16 * self.0.len()
    }

    fn shortest_cheap_step(&self) -> Option<u64> {
        Some(1)
    }
}

#[test]
fn a_toy_engine_joins_auto_by_one_entry_in_the_list() {
    let toy = Candidate::steady(|| Box::new(Toy::default()), 1e-12, 100.0);
    let mut driver = Driver::among(&[&[toy], engines::ON_THE_PLANE].concat(), Steps::Towards(0));
    let glider = named("glider");
    let control = erratic(0, &glider).control;
    driver.load(&glider).unwrap();
    driver.advance_with(&4000u32.into(), &control).unwrap();
    assert_eq!((driver.name(), driver.pattern()), ("toy", glider.shift(1000, 1000)));

    // It cannot hold a pattern beyond 64 bits, so the others take over.
    let far = glider.shift(BigInt::from(1u8) << 70, 0);
    driver.load(&far).unwrap();
    driver.advance_with(&4u8.into(), &control).unwrap();
    assert_eq!((driver.name(), driver.pattern()), ("hashlife", far.shift(1, 1)));
}

#[test]
fn a_toy_engine_at_the_end_of_the_list_gets_a_trial() {
    let toy = Candidate::steady(|| Box::new(Toy::default()), 1e-15, 100.0);
    let mut driver = Driver::among(&[engines::ON_THE_PLANE, &[toy]].concat(), Steps::Towards(0));
    let glider = named("glider");
    let control = erratic(0, &glider).control;
    driver.load(&glider).unwrap();
    while driver.name() != "toy" {
        assert!(driver.generation() < 4_000_000u32.into());
        driver.advance_with(&40u8.into(), &control).unwrap();
    }
    assert_eq!(driver.pattern(), by_hashlife(&glider, &driver.generation()));
}

/// A user's engine, which takes a generation at a time and never looks at its control.
#[derive(Default)]
struct Plodder(Pattern);

impl Engine for Plodder {
    fn name(&self) -> &'static str {
        "plodder"
    }

    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        self.0 = pattern.clone();
        Ok(())
    }

    fn advance_with(&mut self, generations: &BigUint, _: &Control) -> Result<()> {
        for _ in 0..u64::try_from(generations).unwrap() {
            let now = self.0.generation();
            let cells =
                next_generation(&self.0.cells()?.into_iter().collect(), &self.0.rule(), now.bit(0));
            self.0 = Pattern::from_cells(cells).with_rule(self.0.rule()).with_generation(now + 1u8);
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.0.generation()
    }

    fn pattern(&self) -> Pattern {
        self.0.clone()
    }

    fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
        self.0.cell(x.clone(), y.clone())
    }

    fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()> {
        self.load(&self.0.with_cell(x.clone(), y.clone(), alive))
    }

    fn memory(&self) -> usize {
        0
    }

    fn set_max_memory(&mut self, _: usize) {}
}

#[test]
fn an_engine_of_ones_own_has_its_periods_skipped() {
    let torus = "B3/S23:T7,9".parse().unwrap();
    let mut universe =
        Universe::builder().build_on(Plodder::default(), &Pattern::default()).unwrap();
    for start in [named("pulsar"), named("lwss"), named("glider").fit_to(torus).unwrap()] {
        universe.load(&start).unwrap();
        universe.advance(1_000_000_000_000_001u64).unwrap();
        assert_eq!(universe.pattern(), crate::advance(&start, 1_000_000_000_000_001u64).unwrap());
        assert_eq!(universe.engine(), EngineKind::Own);
    }
}
