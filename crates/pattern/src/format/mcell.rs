//! MCell (.mcl), which is only read: settings, then runs of cells in `#L` lines.
//!
//! ```text
//! #MCell 4.20
//! #GAME Life
//! #RULE 23/3
//! #L .A$..A$3A
//! ```

use lifeleap_base::{Input, invalid, quoted};
use lifeleap_rule::check_state;
use lifeleap_tree::BitPlanes;
use num_bigint::BigInt;

use super::draft::Draft;
use super::row_writer::RowWriter;
use super::text::{Count, after, tidy, unexpected};
use crate::{Board, Error, ErrorKind, Pattern, Result, Topology};

/// The games whose rules are spelled as Golly's are.
const GAMES: [&str; 3] = ["life", "generations", "larger than life"];

/// How the two rule tables start that stand for built-in rules.
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

#[derive(Default)]
struct File {
    /// The game, if it is one whose rules are not spelled as Golly's are.
    foreign_game: Option<String>,
    has_golly_rule: bool,
    /// Whether the rule is the longer table of LifeHistory, which numbers its marks otherwise.
    swaps_marks: bool,
    size: Option<(u32, u32)>,
    wraps: bool,
    count: Count,
    /// What a letter from `a` to `j` adds to the next state.
    prefix: u64,
    writer: RowWriter,
}

pub(super) fn read(input: &mut Input, draft: &mut Draft) -> Result<BitPlanes> {
    let mut file = File::default();
    while let Some(line) = input.line()? {
        file.line(tidy(line), draft)?;
    }
    let cells = Pattern::default().with_tree(file.writer.finish()?);
    let Some((width, height)) = file.size else { return Ok(cells.tree().clone()) };
    let topology = if file.wraps { Topology::Torus } else { Topology::Plane };
    draft.set_board(Board::new(topology, width, height)?);
    let Some(bounds) = cells.bounds() else { return Ok(BitPlanes::default()) };
    let centring = |side: u32, used| (side + 1 - BigInt::from(used)) / 2 - side / 2;
    let (dx, dy): (BigInt, BigInt) =
        (centring(width, bounds.width()), centring(height, bounds.height()));
    Ok(cells.shift(dx, dy).tree().clone())
}

impl File {
    fn line(&mut self, line: &str, draft: &mut Draft) -> Result<()> {
        let (tag, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        // No setting's name starts with an L, so such a line is cells even with no blank in it.
        let (tag, value) = after(line, "#L").map_or((tag, value), |cells| ("#L", cells));
        let value = value.trim_start();
        match tag.to_ascii_uppercase().as_str() {
            "#D" => draft.name_or_comment(value)?,
            "#GAME" if !GAMES.contains(&value.to_lowercase().as_str()) => {
                self.foreign_game = Some(quoted(value));
            }
            "#RULE" if !self.has_golly_rule && value.starts_with(LIFE_TABLE) => {
                self.line("#GOLLY Life", draft)?;
            }
            "#RULE" if !self.has_golly_rule && value.starts_with(HISTORY_TABLE) => {
                self.swaps_marks = value[HISTORY_TABLE.len()..].starts_with(',');
                self.line("#GOLLY LifeHistory", draft)?;
            }
            "#RULE" if self.foreign_game.is_some() || self.has_golly_rule => {}
            name @ ("#RULE" | "#GOLLY") => {
                (self.foreign_game, self.has_golly_rule) = (None, name == "#GOLLY");
                draft.set_rule(value)?;
            }
            "#BOARD" => {
                let sides = value.split_once(['x', 'X']);
                let size =
                    sides.and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
                let size = size.ok_or_else(|| invalid("a board is written as #BOARD 100x100"))?;
                self.size = Some(size).filter(|&size| size != (0, 0));
            }
            "#WRAP" => self.wraps = value != "0",
            "#L" => {
                if let Some(game) = self.foreign_game.take() {
                    let message = format!("lifeleap does not run rules of MCell's game {game}");
                    if !draft.is_rule_replaced() {
                        return Err(Error::new(ErrorKind::Unsupported, message));
                    }
                    draft.is_rule_unknown = true;
                }
                value.bytes().try_for_each(|byte| self.cells(byte, draft))?;
            }
            _ if line.is_empty() || line.starts_with('#') => {}
            _ => return Err(invalid(format!("expected a # line, found {}", quoted(line)))),
        }
        Ok(())
    }

    fn cells(&mut self, byte: u8, draft: &Draft) -> Result<()> {
        match byte {
            b'0'..=b'9' => self.count.push(byte)?,
            b'.' => self.writer.run(self.count.take()?, false)?,
            b'$' => self.writer.down(self.count.take()?)?,
            b'a'..=b'j' => self.prefix = 24 * u64::from(byte - b'a' + 1),
            b'A'..=b'X' => {
                let state = std::mem::take(&mut self.prefix) + u64::from(byte - b'A' + 1);
                let state = match state {
                    8 if self.swaps_marks => 4,
                    3 | 5 if self.swaps_marks => 8 - state,
                    // MCell's further states are the ages of live cells.
                    _ if state >= draft.rule.states().into() && !draft.is_rule_unknown => 1,
                    _ => state,
                };
                let state = check_state(state, draft.states())?;
                self.writer.run_of_state(self.count.take()?, state)?;
            }
            b' ' | b'\t' => {}
            _ => return Err(unexpected(byte, "the runs of cells")),
        }
        Ok(())
    }
}
