//! [`Vector`] as one AVX-512 register.
//!
//! `fearless_simd` serves every other processor. Its own AVX-512 level leaves out the Skylake and
//! Cascade Lake servers, and has no way to ask for a three-input gate.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::simd::{Bits, Lanes, Logical, Simd, Vector};

/// Proof that the processor has AVX-512F and POPCNT.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    /// The proof, if it is true.
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }

    /// Runs `work`, compiled for AVX-512 as far as it is inlined.
    #[inline]
    pub fn vectorize<T>(self, work: impl FnOnce(Self) -> T) -> T {
        #[target_feature(enable = "avx512f,popcnt")]
        fn enabled<T>(proof: Avx512, work: impl FnOnce(Avx512) -> T) -> T {
            work(proof)
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { enabled(self, work) }
    }
}

/// Proof that the processor can also look bytes up in a register, as AVX-512 VBMI does.
#[derive(Clone, Copy)]
pub(crate) struct Vbmi(Avx512);

impl Vbmi {
    /// The proof, if it is true.
    pub fn detect(simd: Avx512) -> Option<Self> {
        let found = is_x86_feature_detected!("avx512vbmi") && is_x86_feature_detected!("avx512bw");
        found.then_some(Self(simd))
    }

    /// Runs `work`, compiled for VBMI as far as it is inlined.
    #[inline]
    pub fn vectorize<T>(self, work: impl FnOnce(Avx512) -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,popcnt")]
        fn enabled<T>(simd: Avx512, work: impl FnOnce(Avx512) -> T) -> T {
            work(simd)
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { enabled(self.0, work) }
    }

    /// For each byte of `indices`, the byte of `table` that its low six bits point to.
    #[inline(always)]
    pub fn look_up(self, table: Register, indices: Register) -> Register {
        // SAFETY: `self` proves that the processor has VBMI.
        Register(unsafe { _mm512_permutexvar_epi8(indices.0, table.0) })
    }

    /// Adds `term` to the bytes of `sum` in which `a` and `b` have a bit in common.
    #[inline(always)]
    pub fn add_where(self, sum: Register, term: u8, a: Register, b: Register) -> Register {
        // SAFETY: `self` proves that the processor has AVX-512BW.
        Register(unsafe {
            let chosen = _mm512_test_epi8_mask(a.0, b.0);
            _mm512_mask_add_epi8(sum.0, chosen, sum.0, _mm512_set1_epi8(term.cast_signed()))
        })
    }
}

/// Only an [`Avx512`] makes one, so every register proves that its instructions exist.
#[derive(Clone, Copy)]
pub struct Register(__m512i);

impl Simd for Avx512 {
    type Vector = Register;
    type Part = Register;

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Register {
        Register(bytemuck::cast(*lanes))
    }

    #[inline(always)]
    fn load_part(self, words: &[u64]) -> Register {
        Register(bytemuck::pod_read_unaligned(bytemuck::cast_slice(words)))
    }

    #[inline(never)]
    fn apart(self, work: impl FnOnce()) {
        self.vectorize(
            #[inline(always)]
            |_| work(),
        );
    }
}

impl Bits for Register {
    const WORDS: usize = 8;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words.copy_from_slice(&self.lanes());
    }
}

impl Logical for Register {
    const HAS_GATES: bool = true;

    #[inline(always)]
    fn gate<const TABLE: i32>([a, b, c]: [Self; 3], _: Self) -> Self {
        // SAFETY: a `Register` proves that the processor has AVX-512F.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
    }
}

impl Vector for Register {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn occupied_lanes(self) -> u8 {
        // SAFETY: a `Register` proves that the processor has AVX-512F.
        unsafe { _mm512_test_epi64_mask(self.0, self.0) }
    }

    #[inline(always)]
    fn slide<const BY: usize>(self, next: Self) -> Self {
        let from: __m512i = bytemuck::cast(std::array::from_fn::<u64, 8, _>(|i| (i + BY) as u64));
        // SAFETY: a `Register` proves that the processor has AVX-512F.
        Self(unsafe { _mm512_permutex2var_epi64(self.0, from, next.0) })
    }
}

macro_rules! operators {
    ($($name:ident $(<$other:ty>)?::$method:ident($a:ident $(, $b:ident)?) = $body:expr;)*) => {$(
        impl $name $(<$other>)? for Register {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $b: $other)?) -> Self {
                let $a = self.0;
                // SAFETY: a `Register` proves that the processor has AVX-512F.
                Self(unsafe { $body })
            }
        }
    )*};
}

operators! {
    BitAnd<Self>::bitand(a, b) = _mm512_and_si512(a, b.0);
    BitOr<Self>::bitor(a, b) = _mm512_or_si512(a, b.0);
    BitXor<Self>::bitxor(a, b) = _mm512_xor_si512(a, b.0);
    Not::not(a) = _mm512_xor_si512(a, _mm512_set1_epi64(-1));
    Shl<u32>::shl(a, by) = _mm512_sllv_epi64(a, _mm512_set1_epi64(by.into()));
    Shr<u32>::shr(a, by) = _mm512_srlv_epi64(a, _mm512_set1_epi64(by.into()));
}
