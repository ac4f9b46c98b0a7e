//! [`Question`]: `identify`, on a thread of its own.

use std::sync::{Arc, OnceLock};
use std::thread::Builder;
use std::time::Duration;

use lifeleap::{Control, Identity, Pattern, Result};

use crate::Settings;

/// How long a pattern is looked into. `lifeleap identify` is there for longer searches.
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// The search stops when this is dropped.
pub struct Question {
    control: Control,
    answer: Arc<OnceLock<Result<Identity>>>,
}

impl Question {
    pub fn ask(pattern: Pattern, settings: &Settings) -> Result<Self> {
        let question = Self { control: Control::new(), answer: Arc::default() };
        let identifier = settings.identifier(&question.control.with_time_limit(TIME_LIMIT));
        let (settings, answer) = (settings.clone(), question.answer.clone());
        Builder::new()
            .spawn(move || _ = answer.set(settings.in_pool(|| identifier.run(&pattern))))?;
        Ok(question)
    }

    pub fn answer(&self) -> Option<&Result<Identity>> {
        self.answer.get()
    }
}

impl Drop for Question {
    fn drop(&mut self) {
        self.control.cancel();
    }
}
