//! What the page can ask. None of it names a file.
//!
//! Numbers of any size travel as text, and what a person typed travels as it was typed.

use lifeleap::limits::MAX_LEVEL;
use lifeleap::{BigInt, Orientation, Rect, Result};
use lifeleap_errors::{invalid, limit, too_wide};
use lifeleap_text::parse::Parsed;
use lifeleap_viewer::Point;
use serde::{Deserialize, Serialize};

/// The most bytes in a message's line of JSON.
const MAX_LINE: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Request {
    /// What never changes.
    Hello,
    Status,
    About,
    Gallery {
        dark: bool,
    },
    /// Blocks of the pattern as of the last status, or of the one that is held.
    Look {
        held: bool,
        corner: Cell,
        level: u32,
        columns: u32,
        rows: u32,
    },

    Run,
    Pause,
    Leave,
    Step,
    Back,
    Reset,
    GoTo {
        generation: String,
    },
    Tempo {
        step: String,
        delay: String,
        exponential: bool,
    },

    Undo,
    Redo,
    Clear,
    /// A stroke that `begins` on a cell in its `state` erases.
    Paint {
        cells: Vec<Cell>,
        state: u8,
        begins: bool,
    },
    Erase {
        area: Area,
    },
    Move {
        area: Area,
        orientation: Turn,
        to: Cell,
    },
    Random {
        cells: String,
    },
    /// The rule, or the text of a rule file, is in the message's bytes.
    Rule {
        focus: Cell,
    },
    Board {
        shape: Shape,
        side: String,
        border: String,
        focus: Cell,
    },
    Open {
        source: Source,
    },

    /// Pauses, and tells the bounds.
    SelectAll,
    /// Takes up a pattern that is to be placed.
    Hold {
        source: Source,
    },
    TurnHeld {
        orientation: Turn,
    },
    Place {
        at: Cell,
    },

    /// These three are about the whole pattern if there is no `area`.
    Copy {
        area: Option<Area>,
    },
    Identify {
        area: Option<Area>,
    },
    Save {
        area: Option<Area>,
        extension: String,
        dark: bool,
    },
    /// The file that is being saved, once it is made.
    Download,
    /// These give up on identifying and on saving.
    Dismiss,
    CancelSave,
}

impl Request {
    /// The request in a `message`, and the bytes that go with it.
    pub fn read(message: &[u8], max_message: usize) -> Result<(Self, &[u8])> {
        let mut parts = message.splitn(2, |&byte| byte == b'\n');
        let line = parts.next().unwrap_or_default();
        let bytes = parts.next().unwrap_or_default();
        if message.len() > max_message || line.len() > MAX_LINE {
            return Err(limit("the page's message is too long"));
        }
        let request = serde_json::from_slice(line);
        Ok((request.map_err(|error| invalid(format!("the page's message: {error}")))?, bytes))
    }
}

/// Where a pattern comes from.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Source {
    BuiltIn(String),
    /// The message's bytes, which errors call `name`. `nth` chooses a pattern in them, from 1.
    Bytes {
        name: String,
        #[cfg_attr(test, ts(optional))]
        nth: Option<String>,
    },
    Area(#[cfg_attr(test, ts(type = "[[bigint, bigint], [bigint, bigint]]"))] Area),
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    Plane,
    Torus,
    Finite,
}

#[derive(Deserialize)]
#[serde(try_from = "[String; 2]")]
pub struct Cell(pub Point);

impl TryFrom<[String; 2]> for Cell {
    type Error = lifeleap::Error;

    fn try_from([x, y]: [String; 2]) -> Result<Self> {
        // At the widest zoom, the screen reaches a few thousand times as far as any pattern.
        let coordinate = |text: String| {
            if text.len() > MAX_LEVEL as usize / 3 {
                return Err(too_wide());
            }
            text.parse::<BigInt>().map_err(|error| invalid(error.to_string()))
        };
        Ok(Self([coordinate(x)?, coordinate(y)?]))
    }
}

/// A rectangle, by its top-left and bottom-right cells.
#[derive(Deserialize)]
#[serde(from = "[Cell; 2]")]
pub struct Area(pub Rect);

impl From<[Cell; 2]> for Area {
    fn from([Cell([x_min, y_min]), Cell([x_max, y_max])]: [Cell; 2]) -> Self {
        Self(Rect { x_min, y_min, x_max, y_max })
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Turn(pub Orientation);

impl TryFrom<String> for Turn {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let found = Orientation::ALL.into_iter().find(|it| it.name() == name);
        found.map(Self).ok_or("there is no such orientation")
    }
}

/// What was typed into a `field`, or an error that names the field.
pub fn typed<T>(field: &str, parsed: Parsed<T>) -> Result<T> {
    parsed.map_err(|error| invalid(error.to_string()).at(field))
}
