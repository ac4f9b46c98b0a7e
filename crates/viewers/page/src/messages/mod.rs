//! What the session replies. `page/messages.d.ts` is derived from these types, in `typescript.rs`.
//!
//! Numbers of any size travel as text.

#[cfg(test)]
mod typescript;

use serde::Serialize;

use crate::request::Shape;

/// A line of JSON, and the bytes that go with it.
pub struct Reply {
    line: String,
    bytes: Vec<u8>,
}

impl Reply {
    pub fn new(message: &impl Serialize) -> Self {
        let line = serde_json::to_string(message).expect("a message has only plain fields");
        Self { line, bytes: Vec::new() }
    }

    /// The reply to a request that has nothing to tell.
    pub fn done() -> Self {
        Self { line: "{}".to_owned(), bytes: Vec::new() }
    }

    pub fn with_bytes(self, bytes: Vec<u8>) -> Self {
        Self { bytes, ..self }
    }

    pub fn encode(&self) -> Vec<u8> {
        [self.line.as_bytes(), b"\n", &self.bytes].concat()
    }
}

/// The reply to any request that has failed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    pub error: String,
}

/// The top-left and bottom-right cells of a rectangle, in decimal.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AreaText(pub [String; 2], pub [String; 2]);

/// What never changes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Hello {
    pub max_message: usize,
    /// Each format's name and extension.
    pub formats: Vec<[String; 2]>,
    pub pictures: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tempo {
    pub step: String,
    pub delay: String,
    pub exponential: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Board {
    pub words: String,
    /// 0 stands for no end.
    pub sides: [u32; 2],
    pub border: u32,
    /// Whether the form for boards can express it.
    pub is_choice: bool,
    pub shape: Shape,
}

/// The populations of the latest frames.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Plot {
    /// From 0 for the least population to 100 for the most.
    pub heights: Vec<u32>,
    pub least: String,
    pub most: String,
    pub since: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// All that changes as the pattern runs or is edited.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// It changes whenever the cells may have.
    pub version: u64,
    /// How often they have been changed other than by running.
    pub changes: u64,
    /// Whether a command has yet to be obeyed.
    pub is_waiting: bool,
    pub is_busy: bool,
    pub is_paused: bool,
    pub is_unsaved: bool,
    pub is_identifying: bool,
    /// Where the jump under way ends.
    pub target: Option<String>,
    pub name: Option<String>,
    pub generation: String,
    pub population: String,
    /// The live cells in an invisible border.
    pub hidden: Option<String>,
    pub engine: &'static str,
    pub speed: Option<String>,
    pub bounds: Option<AreaText>,
    pub rule: String,
    /// Each state's red, green and blue, in a rule of over two.
    pub colours: Option<Vec<[u8; 3]>>,
    pub board: Board,
    pub tempo: Tempo,
    pub next_step: String,
    pub plot: Plot,
    pub can_undo: bool,
    pub can_redo: bool,
    pub notices: Vec<Notice>,
    /// What the pattern has been identified as. It is told once.
    pub answer: Option<String>,
}

/// The comments, and the figures in full.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct About {
    pub comments: Vec<String>,
    pub facts: Vec<(&'static str, String)>,
}

/// A built-in pattern.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entry {
    pub name: &'static str,
    pub title: &'static str,
    pub kind: String,
    pub description: &'static str,
    pub thumbnail: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gallery {
    pub entries: Vec<Entry>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RuleChanged {
    pub board: Board,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opened {
    pub warning: Option<String>,
}

/// A pattern that is about to be placed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Held {
    pub bounds: AreaText,
    pub warning: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Selected {
    pub bounds: Option<AreaText>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    /// There are none, not even an empty list, until the file is made.
    pub warnings: Option<Vec<String>>,
}
