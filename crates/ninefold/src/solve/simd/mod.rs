//! What the classic and the variant kernels share: vectors as planes of bits, one to a search.

mod mask;
pub(crate) mod transpose;
mod vector;

pub(crate) use mask::{LaneMask, MAX_LANES};
pub(crate) use vector::{Logic, recast, shuffles_bytes, unroll};

/// One fact about every lane: bit *k* belongs to search *k*.
pub(crate) type Plane<S> = <S as fearless_simd::Simd>::u64s;
