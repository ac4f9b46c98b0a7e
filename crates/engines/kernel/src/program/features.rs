//! [`Feature`]: facts about a neighbourhood that no turn or flip changes.
//!
//! With the total they tell apart all the letters of Hensel's notation, so a program for an
//! isotropic rule need not deal with each orientation of a letter by itself. An *edge* is one of the
//! four orthogonal neighbours, and a *corner* one of the diagonal ones.

use crate::counts::hexagonal_count;
use crate::simd::Logical;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Feature {
    OddEdges,
    /// The twos of the number of edges.
    TwoOrThreeEdges,
    AnyEdge,
    AnyCorner,
    OppositeEdges,
    OppositeCorners,
    /// A corner and both edges beside it.
    FullCorner,
    /// An edge and both corners beside it.
    FullSide,
    /// An edge and a corner beside it.
    AnyTouch,
    /// An odd number of such pairs.
    OddTouches,
    /// The bits of the number of hexagonal neighbours. Only hexagonal rules use these.
    HexagonalOnes,
    HexagonalTwos,
    HexagonalFours,
}

impl Feature {
    pub const ALL: [Self; 13] = [
        Self::OddEdges,
        Self::TwoOrThreeEdges,
        Self::AnyEdge,
        Self::AnyCorner,
        Self::OppositeEdges,
        Self::OppositeCorners,
        Self::FullCorner,
        Self::FullSide,
        Self::AnyTouch,
        Self::OddTouches,
        Self::HexagonalOnes,
        Self::HexagonalTwos,
        Self::HexagonalFours,
    ];

    pub fn is_hexagonal(self) -> bool {
        matches!(self, Self::HexagonalOnes | Self::HexagonalTwos | Self::HexagonalFours)
    }

    /// Roughly what it costs, where a step's reading a signal costs 1.
    pub fn cost(self) -> u32 {
        match self {
            Self::FullCorner | Self::FullSide | Self::AnyTouch | Self::OddTouches => 6,
            Self::HexagonalTwos | Self::HexagonalFours => 7,
            _ => 3,
        }
    }

    #[inline(always)]
    pub fn of<T: Logical>(self, [nw, n, ne, w, _, e, sw, s, se]: [T; 9]) -> T {
        let hexagonal = hexagonal_count([nw, n, w], [e, s, se]);
        match self {
            Self::HexagonalOnes => hexagonal[0],
            Self::HexagonalTwos => hexagonal[1],
            Self::HexagonalFours => hexagonal[2],
            Self::OddEdges => n ^ s ^ w ^ e,
            Self::TwoOrThreeEdges => ((n ^ s) & (w ^ e)) | ((n & s) ^ (w & e)),
            Self::AnyEdge => n | s | w | e,
            Self::AnyCorner => nw | ne | sw | se,
            Self::OppositeEdges => (n & s) | (w & e),
            Self::OppositeCorners => (nw & se) | (ne & sw),
            Self::FullCorner => (n & ((nw & w) | (ne & e))) | (s & ((sw & w) | (se & e))),
            Self::FullSide => (nw & ((n & ne) | (w & sw))) | (se & ((s & sw) | (e & ne))),
            Self::AnyTouch => (n & (nw | ne)) | (s & (sw | se)) | (w & (nw | sw)) | (e & (ne | se)),
            Self::OddTouches => {
                (n & (nw ^ ne)) ^ (s & (sw ^ se)) ^ (w & (nw ^ sw)) ^ (e & (ne ^ se))
            }
        }
    }
}
