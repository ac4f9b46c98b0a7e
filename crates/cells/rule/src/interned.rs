//! [`Interned`]: large definitions, each stored once and for good, so that a rule can be `Copy`.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use lifeleap_errors::Result;

pub struct Interned<T: 'static>(Mutex<BTreeMap<String, &'static T>>);

impl<T> Interned<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// The definition that `text` spells, from `make` the first time.
    pub fn get_or(&self, text: String, make: impl FnOnce() -> Result<T>) -> Result<&'static T> {
        let all = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = all().get(&text) {
            return Ok(known);
        }
        let new = make()?;
        Ok(all().entry(text).or_insert_with(|| Box::leak(Box::new(new))))
    }
}
