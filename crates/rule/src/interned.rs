//! [`Interned`]: large definitions, each stored once and for good, so that a rule can be `Copy`.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use lifeleap_base::Result;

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

/// Makes interned values equal just if they are one and the same.
macro_rules! equal_by_address {
    ($Type:ty) => {
        impl PartialEq for $Type {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $Type {}

        impl std::hash::Hash for $Type {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self, state);
            }
        }
    };
}
pub(crate) use equal_by_address;
