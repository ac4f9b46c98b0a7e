//! How an [`Identity`] is told: in one line, as labelled facts, and as JSON.
//!
//! The program, Python and the page all take their words from here. A new fact is added to each of
//! the three forms.

mod facts;
mod json;
mod line;

use lifeleap_pattern::Background;

use super::{Form, Identity};

impl Identity {
    /// The background, unless it is dead, which goes without saying.
    fn notable_background(&self) -> Option<Background> {
        if self.background == Background::Dead { None } else { Some(self.background) }
    }

    /// What a gun, puffer or rake does with its objects.
    fn output_verb(&self) -> &'static str {
        if self.form == Some(Form::Puffer) { "leaves" } else { "sends out" }
    }
}
