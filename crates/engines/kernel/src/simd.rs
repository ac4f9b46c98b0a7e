//! A 512-bit vector on any processor, with the instruction set chosen at run time.
//!
//! Code is written once over [`Simd`] and entered through [`vectorize!`](crate::vectorize).
//! Everything under that macro must be `#[inline(always)]`, or it is compiled for the baseline.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

pub use fearless_simd;
use fearless_simd::{Level, SimdBase, u64x8};

/// A vector's content.
pub type Lanes = [u64; 8];

/// An instruction set, as a maker of vectors.
pub trait Simd: Copy {
    /// Its vector.
    type Vector: Vector;

    /// The vector with these lanes.
    fn load(self, lanes: &Lanes) -> Self::Vector;
}

/// Eight lanes of 64 bits. Shifts act within each lane.
pub trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Whether a [`gate`](Self::gate) is one instruction, with registers to spare.
    const HAS_GATES: bool = false;

    /// The content.
    fn lanes(self) -> Lanes;

    /// A bit for each lane that is not zero.
    #[inline(always)]
    fn occupied_lanes(self) -> u8 {
        self.lanes().iter().rfold(0, |bits, &lane| bits << 1 | u8::from(lane != 0))
    }

    /// Eight lanes from this vector followed by `next`, starting at lane `BY`.
    fn slide<const BY: usize>(self, next: Self) -> Self;

    /// A function of three inputs: one instruction with this truth table where there is such a
    /// thing, and elsewhere `spelled_out`. The `gate!` macro writes both from one formula.
    #[inline(always)]
    fn gate<const TABLE: i32>(_inputs: [Self; 3], spelled_out: Self) -> Self {
        spelled_out
    }
}

/// A bitwise formula of three vectors, which AVX-512 computes in one instruction.
macro_rules! gate {
    (|$a:ident, $b:ident, $c:ident| $formula:expr) => {
        $crate::simd::Vector::gate::<
            {
                // The eight bits of these go through every combination of three inputs, so the
                // formula turns them into its own truth table.
                let ($a, $b, $c) = (0xF0, 0xCC, 0xAA);
                $formula & 0xFF
            },
        >([$a, $b, $c], $formula)
    };
}
pub(crate) use gate;

/// One of `fearless_simd`'s instruction sets.
#[derive(Clone, Copy)]
pub struct Portable<S>(pub S);

impl<S: fearless_simd::Simd> Simd for Portable<S> {
    type Vector = u64x8<S>;

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> u64x8<S> {
        u64x8::load_array_ref(self.0, lanes)
    }
}

impl<S: fearless_simd::Simd> Vector for u64x8<S> {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        self.to_array()
    }

    #[inline(always)]
    fn slide<const BY: usize>(self, next: Self) -> Self {
        SimdBase::slide::<BY>(self, next)
    }
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub enum InstructionSet {
    /// AVX-512.
    #[cfg(target_arch = "x86_64")]
    Avx512(crate::hardware::Avx512),
    /// AVX2.
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    /// What every processor of the architecture has: SSE2 on x86-64, and Neon on 64-bit Arm.
    Baseline,
}

impl InstructionSet {
    /// All that this processor has, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let optional = [
            crate::hardware::Avx512::detect().map(Self::Avx512),
            Level::new().as_avx2().map(Self::Avx2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let optional = [None];
        optional.into_iter().flatten().chain([Self::Baseline])
    }

    /// The fastest that this processor has.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::Baseline)
    }

    /// The usual name.
    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "AVX-512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "AVX2",
            Self::Baseline if cfg!(target_arch = "x86_64") => "SSE2",
            Self::Baseline if cfg!(target_arch = "aarch64") => "Neon",
            Self::Baseline => "portable",
        }
    }
}

/// The token of [`InstructionSet::Baseline`].
#[inline(always)]
pub fn baseline() -> impl Simd {
    #[cfg(target_arch = "x86_64")]
    let token = Level::baseline().as_sse2().expect("every x86-64 has SSE2");
    #[cfg(target_arch = "aarch64")]
    let token = Level::baseline().as_neon().expect("every 64-bit Arm has Neon");
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let token = fearless_simd::Fallback::new();
    Portable(token)
}

/// `vectorize!(set, |simd| work)` compiles `work` for every [`InstructionSet`], and runs it on `set`.
#[macro_export]
macro_rules! vectorize {
    ($set:expr, |$simd:ident| $work:expr) => {
        match $set {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::InstructionSet::Avx512(token) => token.vectorize(
                #[inline(always)]
                |$simd| $work,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::InstructionSet::Avx2(token) => {
                let $simd = $crate::simd::Portable(token);
                $crate::simd::fearless_simd::Simd::vectorize(
                    token,
                    #[inline(always)]
                    || $work,
                )
            }
            $crate::simd::InstructionSet::Baseline => {
                let $simd = $crate::simd::baseline();
                $work
            }
        }
    };
}
