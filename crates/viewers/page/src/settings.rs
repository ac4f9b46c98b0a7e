//! [`Settings`]: what a session may use.

use std::sync::Arc;

use lifeleap::{Control, EngineKind, Identifier, Reader, Universe, UniverseBuilder};
use lifeleap_platform::workers::ThreadPool;
use lifeleap_platform::workers::run_in;

/// What a [`Session`](crate::Session) may use.
#[derive(Clone)]
pub struct Settings {
    /// The engine that runs the pattern.
    pub engine: EngineKind,
    /// The cap on an engine's bytes, in place of the usual one.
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
        let (engine, max_memory, pool, reader) = Default::default();
        Self { engine, max_memory, pool, reader, max_message: 64 << 20 }
    }
}

impl Settings {
    pub(crate) fn builder(&self, engine: EngineKind) -> UniverseBuilder {
        let builder = Universe::builder().engine(engine);
        self.max_memory.map_or(builder, |bytes| builder.max_memory(bytes))
    }

    pub(crate) fn identifier(&self, control: &Control) -> Identifier {
        Identifier::new().max_memory(self.max_memory).control(control)
    }

    pub(crate) fn in_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        run_in(self.pool.as_deref(), work)
    }
}
