//! History, Super and Investigator: states that mark cells, on top of any two-state rule.

use lifeleap_errors::{Result, unsupported};

use crate::family::those;
use crate::{Family, Rule};

/// The state of History and Super that kills its neighbours.
pub const WALL: u8 = 6;

/// A set of marks. Its value is its number of states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marks {
    /// Odd states are alive. State 2 has been alive, 3 to 5 are marked, and 6 is a wall.
    History = 7,
    /// History, with labels and with colours that offspring inherit.
    Super = 26,
    /// Fixed and blinking cells that force births and deaths.
    Investigator = 21,
}

/// Refuses marks on a base rule whose background blinks.
pub(crate) fn check_marks(rule: Rule) -> Result<Rule> {
    if matches!(rule.family, Family::Marked(..)) && rule.blinks() {
        return Err(unsupported("its background blinks, so it cannot hold marks"));
    }
    Ok(rule)
}

/// Some states, a bit for each.
#[derive(Clone, Copy, PartialEq)]
struct States(u32);

impl States {
    const ODD: u32 = 0xAAAA_AAAA;

    fn of(states: &[u8]) -> Self {
        Self(states.iter().fold(0, |bits, state| bits | 1 << state))
    }

    fn has_any(self, states: &[u8]) -> bool {
        self.0 & Self::of(states).0 != 0
    }
}

impl Marks {
    pub(crate) const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    /// What follows the base rule in a rule string.
    pub(crate) fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    /// Whether the odd states alone, walls aside, evolve by the base rule.
    pub fn can_be_dropped(self) -> bool {
        self != Self::Investigator
    }

    /// The next state of the middle of `cells`. Those with a bit in `beside` are its neighbours.
    pub(crate) fn next(self, base: &Rule, beside: u16, cells: [u8; 9]) -> u8 {
        let bit = |i: usize| u32::from(beside >> (8 - i) & 1) << cells[i];
        let near = States((0..9).fold(0, |near, i| near | bit(i)));
        match self {
            Self::History | Self::Super => {
                next_in_super(cells[4], near, base.next(those(cells, |it| it % 2 == 1), false))
            }
            Self::Investigator => next_in_investigator(base, near, cells),
        }
    }
}

/// History is the same, with states 0 to 6 alone.
fn next_in_super(state: u8, near: States, lives: bool) -> u8 {
    let is_alive = state % 2 == 1;
    let is_killed = near.has_any(&[WALL]) && (is_alive || state == 8 || state >= 13);
    let odd = States(near.0 & States::ODD);
    match state {
        7 | 8 | 13.. if is_killed => 0,
        _ if is_alive && lives && !is_killed => state,
        5 => 4,
        ..13 if is_alive => state + 1,
        _ if is_alive => 0,
        4 | 8 if lives => state - 1,
        WALL => WALL,
        _ if lives => inherited(odd),
        14 => 0,
        16 if odd.0 != 0 || near.has_any(&[14]) => 14,
        24 if odd.0 != 0 || near.has_any(&[14, 18]) => 18,
        18 if near.has_any(&[22]) => 22,
        20 if near.has_any(&[18]) => 18,
        22 if near.has_any(&[20]) => 20,
        _ => state,
    }
}

/// The state of a cell that is born to `parents` in Super.
fn inherited(parents: States) -> u8 {
    let highest = parents.0.checked_ilog2().unwrap_or(0) as u8;
    let yielding = if highest >= 13 { 3 } else { 7 };
    if highest >= 9 && parents.0 & !(1 << yielding) == 1 << highest {
        highest
    } else if parents.has_any(&[1, 3, 5, 9, 11]) {
        1
    } else {
        13
    }
}

fn next_in_investigator(base: &Rule, near: States, cells: [u8; 9]) -> u8 {
    match cells[4] {
        state @ (6 | 7 | 10..=13) => state ^ 1,
        19 => 20,
        20 => 19,
        state @ 2.. => state,
        1 if near.has_any(&[2, 3, 6, 7, 14, 16]) => 0,
        0 if near.has_any(&[8, 9, 12, 13, 14]) => 1,
        0 if near.has_any(&[15, 16]) && !near.has_any(&[1]) => 0,
        state => {
            let alive = States::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 17 + state, 19 + state]);
            base.next(those(cells, |it| alive.has_any(&[it])), false).into()
        }
    }
}
