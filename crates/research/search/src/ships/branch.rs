//! [`Branch`]: a share of the search, and the [`Walker`] that explores one depth first.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::interleaving::Interleaving;
use super::lookahead::Lookahead;
use super::table::{Row, Table};

/// A partial ship, and how far the search below its first rows has come.
///
/// What is left to explore is all that can follow `rows`, and at each position from `root` on, the
/// choices that come after the one in `rows`. So a search goes on exactly where it stopped.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Branch {
    pub rows: Vec<u16>,
    pub root: usize,
    /// While threads share its walk, what is left of that. See [`deepening`](super::deepening).
    #[serde(skip)]
    pub parts: Vec<Branch>,
}

impl Branch {
    /// The branch whose root is this one's and one more `row`.
    pub fn child(&self, row: u16) -> Self {
        let rows = [&self.rows[..self.root], &[row]].concat();
        Self { rows, root: self.root + 1, parts: Vec::new() }
    }

    /// The branches that take the place of this one, for some of its [choices](Walker::choices).
    pub fn split(mut self, mut choices: impl Iterator<Item = u16>, branches: &mut VecDeque<Self>) {
        let Some(first_row) = choices.next() else { return };
        let first = branches.len();
        branches.push_back(Self::default());
        branches.extend(choices.map(|row| self.child(row)));
        // The first takes over this one's rows. If it is the row that was taken, its walk goes on.
        if self.rows.get(self.root) != Some(&first_row) {
            self.rows.truncate(self.root);
            self.rows.push(first_row);
        }
        self.root += 1;
        branches[first] = self;
    }
}

/// Why a walk ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// The branch's rows are a whole ship.
    Ship,
    /// They are as long as was asked.
    Long,
    Interrupted,
    Exhausted,
}

/// The order in which rows are tried: sparse ones first, since they lead to the end of a ship.
fn order(row: Row) -> (u32, u16) {
    let cells = row.cells();
    (cells.count_ones(), cells)
}

/// Each thread has one. They are aligned so as not to share a cache line.
#[repr(align(128))]
pub struct Walker<'a, const CHUNKS: usize> {
    interleaving: &'a Interleaving,
    lookahead: Lookahead<'a, CHUNKS>,
    /// Empty rows, and then the partial ship.
    path: Vec<Row>,
    /// Rows that are still to be tried, the next one last, and the position of each.
    untried: Vec<Row>,
    positions: Vec<usize>,
    /// The longest path so far.
    pub longest: Vec<u16>,
    /// How many partial ships have been extended.
    pub steps: u64,
}

impl<'a, const CHUNKS: usize> Walker<'a, CHUNKS> {
    /// The steps between two looks at the control. Those of a wide search take far longer.
    const STEPS_PER_CHECK: u64 = 1 << (12 - 3 * CHUNKS);

    pub fn new(table: &'a Table<CHUNKS>, interleaving: &'a Interleaving) -> Self {
        let lookahead = Lookahead::new(table, interleaving);
        Self {
            interleaving,
            lookahead,
            path: Vec::new(),
            untried: Vec::new(),
            positions: Default::default(),
            longest: Vec::new(),
            steps: 0,
        }
    }

    fn load(&mut self, rows: &[u16]) {
        self.path.clear();
        self.path.resize(self.lookahead.padding(), Row::EMPTY);
        self.path.extend(rows.iter().map(|&cells| Row::new::<CHUNKS>(cells)));
        self.untried.clear();
        self.positions.clear();
    }

    fn rows(&self) -> Vec<u16> {
        self.path[self.lookahead.padding()..].iter().map(|row| row.cells()).collect()
    }

    /// Adds the rows that can follow the path to the untried ones, from `after` on.
    #[inline(always)]
    fn extend(&mut self, after: Option<Row>) {
        let first = self.untried.len();
        self.lookahead.extend(&self.path, &mut self.untried);
        let added = &mut self.untried[first..];
        added.sort_unstable_by_key(|&row| std::cmp::Reverse(order(row)));
        if let Some(after) = after {
            let later = added.partition_point(|&row| order(row) > order(after));
            self.untried.truncate(first + later);
        }
        self.positions.resize(self.untried.len(), self.path.len());
        self.steps += 1;
    }

    /// Whether the path ends in so many empty rows that nothing after them could touch it.
    #[inline(always)]
    fn has_ended(&self) -> bool {
        self.path.iter().rev().take(self.interleaving.span()).all(|&row| row == Row::EMPTY)
    }

    /// The rows that are left to follow the root of `branch`, starting with the one that it has taken.
    pub fn choices(&mut self, branch: &Branch) -> Vec<u16> {
        self.load(&branch.rows[..branch.root]);
        self.note_length();
        let taken = branch.rows.get(branch.root).map(|&cells| Row::new::<CHUNKS>(cells));
        // Only the rows before the first live one are not part of a ship.
        self.extend(taken.or(branch.rows.is_empty().then_some(Row::EMPTY)));
        taken.iter().chain(self.untried.iter().rev()).map(|row| row.cells()).collect()
    }

    #[inline(always)]
    fn note_length(&mut self) {
        if self.path.len() > self.lookahead.padding() + self.longest.len() {
            self.longest = self.rows();
        }
    }

    /// Explores `branch` until its rows are a ship, or there are `target` of them. Now and then it asks
    /// whether it `must_stop`.
    pub fn walk(
        &mut self,
        branch: &mut Branch,
        target: usize,
        mut must_stop: impl FnMut() -> bool,
    ) -> Stop {
        self.load(&branch.rows);
        let padding = self.lookahead.padding();
        // Before this position, the other choices have not been listed.
        let mut listed_from = self.path.len();
        let stop = loop {
            self.note_length();
            if !self.has_ended() {
                if self.path.len() < padding + target {
                    if self.steps.is_multiple_of(Self::STEPS_PER_CHECK) && must_stop() {
                        break Stop::Interrupted;
                    }
                } else if self.path.last() != Some(&Row::EMPTY) {
                    // An empty row may start the end of the ship, which is worth a few more steps.
                    break Stop::Long;
                }
                self.extend(None);
            } else if self.interleaving.shorter_periods(&self.rows()) == 0 {
                break Stop::Ship;
            }
            while self.untried.is_empty() && listed_from > padding + branch.root {
                self.path.truncate(listed_from);
                listed_from -= 1;
                let taken = self.path.pop();
                self.extend(taken);
            }
            let Some((row, position)) = self.untried.pop().zip(self.positions.pop()) else {
                return Stop::Exhausted;
            };
            self.path.truncate(position);
            self.path.push(row);
        };
        branch.rows.clear();
        branch.rows.extend(self.path[padding..].iter().map(|row| row.cells()));
        stop
    }
}
