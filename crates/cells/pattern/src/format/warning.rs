//! What the user should know about a file that was read or written all the same.

use std::fmt;

/// Something that was doubtful in a file, or that a format could not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// An RLE file ends before its `!`.
    CutShort,
    /// A macrocell file has nodes that its root does not use, as one that was cut short has.
    UnusedNodes,
    /// Another pattern follows the one that was read.
    SecondPattern,
    /// An RLE file gives a position or a generation in a line that Golly ignores, as lifeleap does.
    PositionIgnored,
    /// A History or Super file lost walls with its other marks, since the rule that replaces its own
    /// has none. Its live cells may therefore run differently.
    LiveCellsOnly,
    /// The pattern was moved to the centre of a replacement rule's board.
    MovedOntoBoard,
    /// Live cells lie outside the file's own board, so no engine will run it.
    OutsideBoard,
    /// The format cannot hold the rule.
    RuleLeftOut,
    /// The format cannot hold the board, or lack of one.
    BoardLeftOut,
    /// The format cannot hold the position.
    PositionLeftOut,
    /// The format cannot hold the phase and orientation.
    PhaseLeftOut,
    /// The format cannot hold the generation.
    GenerationLeftOut,
    /// The format cannot hold the name and comments.
    CommentsLeftOut,
    /// The file has something in it, but no live cell.
    NoLiveCells,
    /// Every other column or line of a picture is blank. Those are dead cells, though they may be spacing.
    BlanksAreCells,
    /// More rows follow a comment. They are part of the same board, though they may be another.
    RowsAfterComment,
    /// The first pair of a list is a cell, though it may be the board's size.
    FirstPairIsCell,
    /// A list ends in `-1 -1`. That is a cell, though it may only mark the end.
    LastPairIsCell,
    /// A picture has a frame of `*` or `#`. Those are live cells, though they may be decoration.
    FrameIsCells,
    /// Golly would misplace cells that are this far out or apart in this format, but not in macrocell.
    TooWideForGolly,
    /// The generation has more digits than Golly reads.
    TooLateForGolly,
    /// The format cannot hold states, so every live cell was written as state 1.
    StatesLeftOut,
    /// Some bytes are not UTF-8, and have become U+FFFD in the name or the comments.
    NotUtf8,
    /// A LifeViewer script in the comments adds cells, which the pattern lacks.
    ScriptIgnored,
    /// The file is whole, but Golly would refuse it or open it wrongly, for this reason.
    NotForGolly(&'static str),
}

impl Warning {
    /// For a guess that may give other cells than were meant: the doubt, and how to remove it.
    pub(super) fn as_refusal(&self) -> Option<&'static str> {
        Some(match self {
            Self::NoLiveCells => {
                "the picture's one character may be a live cell or a dead one; draw live cells as \
                 'O' and dead ones as '.'"
            }
            Self::BlanksAreCells => {
                "every other column or line is blank, which may be spacing or dead cells; remove \
                 the spacing"
            }
            Self::RowsAfterComment => {
                "the rows after a comment may be another board or part of the first; keep one board"
            }
            Self::FirstPairIsCell => {
                "the first pair may be the board's size or a live cell; remove it if it is the size"
            }
            Self::LastPairIsCell => {
                "the closing -1 -1 may mark the end or be a live cell; remove it if it is no cell"
            }
            Self::FrameIsCells => {
                "the frame around the picture may be decoration or live cells; remove it if it is \
                 decoration"
            }
            _ => return None,
        })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let left_out = |what| format!("this format leaves out the {what}; .rle and .mc do not");
        f.write_str(&match self {
            Self::CutShort => "the RLE ends before its '!', so it may be cut short".into(),
            Self::UnusedNodes => {
                "the last node leaves others unused, so the file may be cut short".into()
            }
            Self::SecondPattern => "a second pattern follows the first, and was not read".into(),
            Self::PositionIgnored => {
                "#P, #R and late #CXRLE lines of an RLE are ignored, as in Golly".into()
            }
            Self::LiveCellsOnly => {
                "the new rule has no marks, so only the live cells were read, without their walls"
                    .into()
            }
            Self::MovedOntoBoard => "the pattern was moved to the centre of the board".into(),
            Self::OutsideBoard => "live cells lie outside the file's board".into(),
            Self::RuleLeftOut => left_out("rule"),
            Self::StatesLeftOut => left_out("states of the live cells"),
            Self::BoardLeftOut => left_out("board's size, edges or absence"),
            Self::PositionLeftOut => left_out("position"),
            Self::PhaseLeftOut => left_out("phase and orientation"),
            Self::GenerationLeftOut => left_out("generation"),
            Self::CommentsLeftOut => left_out("name and comments"),
            Self::NoLiveCells => "the file has no live cells".into(),
            Self::BlanksAreCells => {
                "every other column or line is blank, and was read as dead cells, not as spacing"
                    .into()
            }
            Self::RowsAfterComment => {
                "the rows on both sides of a comment were read as one board".into()
            }
            Self::FirstPairIsCell => {
                "the first pair was read as a live cell; remove it if it is the board's size".into()
            }
            Self::LastPairIsCell => {
                "the closing -1 -1 was read as a live cell; remove it if it marks the end".into()
            }
            Self::FrameIsCells => {
                "the frame around the picture was read as live cells; remove it if it is not".into()
            }
            Self::TooWideForGolly => {
                "Golly would misplace cells this far out in this format; save as .mc for it".into()
            }
            Self::TooLateForGolly => "the generation has too many digits for Golly to read".into(),
            Self::NotUtf8 => "some characters of the comments are not UTF-8, and were lost".into(),
            Self::ScriptIgnored => {
                "a LifeViewer script in the comments adds cells, which are missing here".into()
            }
            Self::NotForGolly(reason) => {
                format!("Golly will not open this file as it is: {reason}")
            }
        })
    }
}
