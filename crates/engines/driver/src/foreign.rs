//! [`Foreign`]: a user's own [`Engine`], as a [`Backend`].

use std::time::Duration;

use lifeleap_engine::Engine;
use lifeleap_errors::invalid;
use lifeleap_pattern::{BigInt, BigUint, Pattern, Rect, Result};
use lifeleap_tree::{BitPlanes, Fingerprint};

use crate::{Backend, Cap, Context, Turn};

/// A call that is quicker than this is followed by one of twice the generations.
const QUICK: Duration = Duration::from_millis(10);

pub struct Foreign {
    engine: Box<dyn Engine>,
    /// The cap that the engine has been given.
    cap: Cap,
    /// The generations of the next call. An engine that never looks at its control must still come back.
    stride: BigUint,
}

impl Foreign {
    pub fn new(engine: Box<dyn Engine>) -> Self {
        Self { engine, cap: Cap::default(), stride: 2u8.into() }
    }
}

impl Backend for Foreign {
    fn name(&self) -> &'static str {
        self.engine.name()
    }

    /// Only loading tells what the engine runs.
    fn accept(&self, _pattern: &Pattern) -> Result<()> {
        Ok(())
    }

    fn load(&mut self, pattern: &Pattern, context: &mut Context) -> Result<()> {
        self.shrink_to_cap(context);
        self.stride = 2u8.into();
        self.engine.load(pattern)
    }

    fn step(&mut self, turn: Turn, context: &mut Context) -> Result<()> {
        self.shrink_to_cap(context);
        let generations = turn.generations.min(&self.stride).clone();
        let end = &*context.generation + &generations;
        let started = context.now();
        let outcome = self.engine.advance_with(&generations, context.control);
        let reached = self.engine.generation();
        if reached < *context.generation || reached > end || (outcome.is_ok() && reached != end) {
            let name = self.name();
            return Err(invalid(format!(
                "the engine {name} is at generation {reached}, and not {end}"
            )));
        }
        *context.generation = reached;
        if outcome.is_ok() && generations == self.stride && context.now() - started < QUICK {
            self.stride <<= 1;
        }
        context.report(self.memory());
        outcome
    }

    fn set_state(&mut self, x: &BigInt, y: &BigInt, state: u8, _: &mut Context) -> Result<()> {
        match state {
            0 | 1 => self.engine.set_cell(x, y, state == 1),
            _ => self.engine.set_state(x, y, state),
        }
    }

    fn cells(&self, rect: Option<&Rect>) -> BitPlanes {
        let pattern = rect.map_or_else(|| self.engine.pattern(), |rect| self.engine.cells_in(rect));
        pattern.tree().clone()
    }

    fn is_alive(&self, x: &BigInt, y: &BigInt) -> bool {
        self.engine.cell(x, y)
    }

    fn population(&self) -> BigUint {
        self.engine.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.engine.bounds()
    }

    fn fingerprint(&self) -> Fingerprint {
        self.engine.fingerprint()
    }

    fn memory(&self) -> usize {
        self.engine.memory()
    }

    fn shrink_to_cap(&mut self, context: &mut Context) {
        if self.cap != context.cap {
            self.cap = context.cap;
            self.engine.set_max_memory(self.cap.bytes());
        }
    }

    fn shortest_cheap_step(&self) -> Option<u64> {
        self.engine.shortest_cheap_step()
    }
}
