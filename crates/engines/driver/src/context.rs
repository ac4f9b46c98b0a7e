//! [`Context`]: all that an engine is given besides its cells.

use std::time::Duration;

use lifeleap_engine::Control;
use lifeleap_pattern::{BigUint, Error, Pattern};
use lifeleap_platform::workers;
use lifeleap_tree::BitPlanes;

use crate::Cap;

/// The control, the clock, the workers and the memory for one call of a [`Backend`](crate::Backend).
pub struct Context<'a> {
    /// Tells when to stop.
    pub control: &'a Control,
    /// The memory that this engine may hold: the run's cap, less what its other parts have.
    pub cap: Cap,
    /// The generation of the engine's cells.
    pub generation: &'a mut BigUint,
    /// The rule, name and comments, without cells.
    pub labels: &'a Pattern,
}

impl Context<'_> {
    /// The time since some fixed moment.
    pub fn now(&self) -> Duration {
        self.control.now()
    }

    /// Whether the generation is odd, which matters where the background blinks.
    pub fn is_odd(&self) -> bool {
        self.generation.bit(0)
    }

    /// The pattern that has these `cells` now.
    pub fn pattern_of(&self, cells: BitPlanes) -> Pattern {
        self.labels.with_tree(cells).with_generation(self.generation.clone())
    }

    /// Tells whoever watches the run its generation, and that the engine holds so much `memory`.
    pub fn report(&self, memory: usize) {
        self.control.report(self.generation, memory);
    }

    /// The error for cells that would take `wanted` bytes.
    pub fn out_of_memory(&self, wanted: usize) -> Error {
        self.cap.exceeded(wanted, self.generation)
    }

    /// The same context for a part of the work, beside which so many bytes are `held`.
    pub fn beside(&mut self, held: usize) -> Context<'_> {
        let cap = self.cap.less(held);
        Context { control: self.control, cap, generation: self.generation, labels: self.labels }
    }

    /// The same context under another `control`.
    pub fn under<'b>(&'b mut self, control: &'b Control) -> Context<'b> {
        Context { control, cap: self.cap, generation: self.generation, labels: self.labels }
    }

    /// Runs `work`, and tells it how many workers it has. If they are not `wanted`, it runs on the
    /// calling thread alone and no pool is started.
    pub fn with_workers<T: Send>(
        &mut self,
        wanted: bool,
        work: impl FnOnce(&mut Self, usize) -> T + Send,
    ) -> T {
        workers::in_pool_if(wanted, |count| work(self, count))
    }
}
