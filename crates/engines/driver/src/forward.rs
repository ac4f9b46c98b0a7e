//! Giving a [`Driver`](crate::Driver) of one engine a type of its own, such as `Sparse`.

/// What the macro's methods name.
pub mod names {
    pub use lifeleap_engine::{Control, Engine};
    pub use lifeleap_pattern::{BigInt, BigUint, Pattern, Rect, Result};
    pub use lifeleap_tree::Fingerprint;
}

/// Makes a struct whose one field is a [`Driver`](crate::Driver) an `Engine`.
#[macro_export]
macro_rules! engine_through_driver {
    ($engine:ty) => {
        const _: () = {
            use $crate::names::*;

            impl Engine for $engine {
                fn name(&self) -> &'static str {
                    self.0.name()
                }

                fn load(&mut self, pattern: &Pattern) -> Result<()> {
                    self.0.load(pattern)
                }

                fn advance_with(&mut self, generations: &BigUint, control: &Control) -> Result<()> {
                    self.0.advance_with(generations, control)
                }

                fn generation(&self) -> BigUint {
                    self.0.generation()
                }

                fn pattern(&self) -> Pattern {
                    self.0.pattern()
                }

                fn population(&self) -> BigUint {
                    self.0.population()
                }

                fn bounds(&self) -> Option<Rect> {
                    self.0.bounds()
                }

                fn cells_in(&self, rect: &Rect) -> Pattern {
                    self.0.cells_in(rect)
                }

                fn fingerprint(&self) -> Fingerprint {
                    self.0.fingerprint()
                }

                fn cell(&self, x: &BigInt, y: &BigInt) -> bool {
                    self.0.cell(x, y)
                }

                fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<()> {
                    self.0.set_cell(x, y, alive)
                }

                fn set_state(&mut self, x: &BigInt, y: &BigInt, state: u8) -> Result<()> {
                    self.0.set_state(x, y, state)
                }

                fn shortest_cheap_step(&self) -> Option<u64> {
                    self.0.shortest_cheap_step()
                }

                fn memory(&self) -> usize {
                    self.0.memory()
                }

                fn set_max_memory(&mut self, bytes: usize) {
                    self.0.set_max_memory(bytes)
                }
            }
        };
    };
}
