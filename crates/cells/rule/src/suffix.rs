//! Boards as a rule string spells them after its colon: `T100,100`, `K40*+1,30`, `S20`.

use std::fmt;
use std::str::FromStr;

use lifeleap_errors::{Error, Result, invalid, quoted};

use crate::{Axis, Board, Topology};

/// What is written for a width or a height: a length, a star for a twist, and a signed shift.
#[derive(Clone, Copy, Default)]
struct Side {
    length: u32,
    twisted: bool,
    shift: i32,
}

impl Side {
    fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let mistake = || invalid(format!("{} is not the length of a board's side", quoted(text)));
        let (length, shift) = text.find(['+', '-']).map_or((text, "0"), |at| text.split_at(at));
        let digits = length.strip_suffix('*').unwrap_or(length);
        Ok(Self {
            length: digits.parse::<u128>().map_err(|_| mistake())?.try_into().unwrap_or(u32::MAX),
            twisted: digits != length,
            shift: shift.parse().map_err(|_| mistake())?,
        })
    }
}

/// The board that a suffix gives, or `None` if it leaves both sides infinite.
pub fn board_of_suffix(text: &str) -> Result<Option<Board>> {
    let mut characters = text.trim().chars();
    let Some(letter) = characters.next() else { return Ok(None) };
    let (letter, sides) = (letter.to_ascii_uppercase(), characters.as_str());
    if !"PTKCS".contains(letter) {
        return Err(invalid(format!("a board starts with P, T, K, C or S, not {letter:?}")));
    }
    if letter == 'S' && sides.contains(',') {
        return Err(invalid("a sphere has one size, as in :S30"));
    }
    // As in Golly, a missing width is infinite, and a missing height is the width.
    let (x, y) = sides.split_once(',').unwrap_or((sides, ""));
    let x = if x.trim().is_empty() { Side::default() } else { Side::parse(x)? };
    let square = Side { length: x.length, ..Side::default() };
    let y = if y.trim().is_empty() { square } else { Side::parse(y)? };
    let twist = if x.twisted { Axis::X } else { Axis::Y };
    let shift = match (x.shift, y.shift) {
        (0, 0) => None,
        (shift, 0) => Some((Axis::X, shift)),
        (0, shift) => Some((Axis::Y, shift)),
        _ => return Err(invalid("only one side of a board can be shifted")),
    };
    if u8::from(x.twisted) + u8::from(y.twisted) > u8::from(letter == 'K') {
        return Err(invalid("a star marks the one twisted side of a Klein bottle"));
    }
    let topology = match (letter, shift) {
        ('P' | 'T', None) if x.length == 0 && y.length == 0 => return Ok(None),
        ('P', None) => Topology::Plane,
        ('T', None) => Topology::Torus,
        ('T', Some((axis, shift))) => Topology::ShiftedTorus(axis, shift),
        ('K', None) => Topology::KleinBottle(twist),
        ('K', Some((axis, _))) if axis == twist => Topology::ShiftedKleinBottle(twist),
        ('C', None) => Topology::CrossSurface,
        ('S', None) => Topology::Sphere,
        _ => return Err(invalid("only a torus, or a Klein bottle's twisted side, can be shifted")),
    };
    Board::new(topology, x.length, y.length).map(Some)
}

impl FromStr for Board {
    type Err = Error;

    /// Reads a board such as `T100,100`, with or without its colon.
    fn from_str(text: &str) -> Result<Self> {
        let board = board_of_suffix(text.strip_prefix(':').unwrap_or(text));
        let board = board.and_then(|it| it.ok_or_else(|| invalid("it has no finite side")));
        board.map_err(|error| error.at(format_args!("board {}", quoted(text))))
    }
}

impl fmt::Display for Board {
    /// Writes the suffix of a rule string, without its colon.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.width(), self.height());
        let (letter, axis, mark) = match self.topology() {
            Topology::Sphere => return write!(f, "S{width}"),
            Topology::Plane => ('P', Axis::X, String::new()),
            Topology::Torus => ('T', Axis::X, String::new()),
            Topology::CrossSurface => ('C', Axis::X, String::new()),
            Topology::ShiftedTorus(axis, shift) => ('T', axis, format!("{shift:+}")),
            Topology::KleinBottle(axis) => ('K', axis, "*".to_owned()),
            Topology::ShiftedKleinBottle(axis) => ('K', axis, "*+1".to_owned()),
        };
        match axis {
            Axis::X => write!(f, "{letter}{width}{mark},{height}"),
            Axis::Y => write!(f, "{letter}{width},{height}{mark}"),
        }
    }
}
