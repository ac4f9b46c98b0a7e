//! What `--json` prints. Generations, populations and coordinates are decimal strings, since they
//! outgrow every JSON reader's numbers.

use lifeleap::{Background, Pattern, Rect};
use serde_json::{Value, json};

use crate::failure::Result;
use crate::terminal;

pub fn bounds(bounds: Option<&Rect>) -> Value {
    bounds.map_or(Value::Null, |rect| {
        json!({
            "x_min": rect.x_min.to_string(),
            "y_min": rect.y_min.to_string(),
            "x_max": rect.x_max.to_string(),
            "y_max": rect.y_max.to_string(),
        })
    })
}

/// What every report says of a pattern.
pub fn facts(pattern: &Pattern) -> Value {
    let mut facts = json!({
        "generation": pattern.generation().to_string(),
        "population": pattern.population().to_string(),
        "rule": pattern.rule().to_string(),
        "bounds": bounds(pattern.bounds().as_ref()),
        "digest": pattern.digest().to_string(),
    });
    if pattern.rule().background() != Background::Dead {
        facts["background_alive"] = pattern.is_background_alive().into();
    }
    if pattern.rule().states() > 2 {
        let count =
            |(state, cells): (u8, Pattern)| (state.to_string(), cells.population().to_string());
        facts["states"] = pattern.by_state().into_iter().map(count).collect();
    }
    facts
}

/// An object without the keys that do not apply.
pub fn without_nulls(mut object: Value) -> Value {
    if let Some(entries) = object.as_object_mut() {
        entries.retain(|_, value| !value.is_null());
    }
    object
}

/// Prints `value` on one line.
pub fn print(value: &Value) -> Result {
    terminal::print(format!("{value}\n"))
}
