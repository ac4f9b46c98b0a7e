//! The engine trait, run control and SIMD kernel that lifeleap's engines share.
