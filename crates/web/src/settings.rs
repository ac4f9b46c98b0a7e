//! [`Settings`]: what a session may use.

use std::sync::Arc;

use lifeleap::{Control, Identifier, Reader, UniverseBuilder};
use lifeleap_runtime::threads::run_in;
use rayon::ThreadPool;

/// What a [`Session`](crate::Session) may use.
#[derive(Clone)]
pub struct Settings {
    /// What makes its engines.
    pub builder: UniverseBuilder,
    /// The cap that `builder` has, if any.
    pub max_memory: Option<usize>,
    /// The engines' threads, in place of rayon's global pool.
    pub pool: Option<Arc<ThreadPool>>,
    /// What reads patterns and rules. Its rule files are read when the session begins.
    pub reader: Reader,
    /// The most bytes in a message from the page.
    pub max_message: usize,
}

impl Default for Settings {
    fn default() -> Self {
        let (builder, max_memory, pool, reader) = Default::default();
        Self { builder, max_memory, pool, reader, max_message: 64 << 20 }
    }
}

impl Settings {
    pub(crate) fn identifier(&self, control: &Control) -> Identifier {
        Identifier::new().max_memory(self.max_memory).control(control)
    }

    pub(crate) fn in_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        run_in(self.pool.as_deref(), work)
    }
}
