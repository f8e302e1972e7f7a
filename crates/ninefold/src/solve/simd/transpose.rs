//! Turning records, one to a lane, into bit planes and back.
//!
//! Each 16-byte block of a vector deals with 128 lanes of its own, so the same two steps serve
//! every width:
//!
//! 1. A *pass* takes every eighth lane. It fills 16 vectors with 16 bytes of each lane's record,
//!    and transposes their bytes. Each vector now holds one byte of those lanes' records.
//! 2. Take the vectors that hold the same byte, one from each of the eight passes, and transpose
//!    their bits. Each vector now holds one bit of that byte for every lane, in order: a plane.
//!
//! Both transposes are their own inverses, so the way back is the same steps in reverse.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64};

use super::Plane;
use super::vector::{Logic, interleave_in_blocks, recast, swap_blocks, unroll};

/// The 16-byte blocks in a vector.
pub(crate) const fn blocks<S: Simd>() -> usize {
    size_of::<Plane<S>>() / 16
}

/// The lane that a pass puts in one block of one of its 16 vectors.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) const fn lane_of(pass: usize, vector: usize, block: usize) -> usize {
    128 * block + 8 * vector + pass
}

/// The records of one vector of a pass. A vector of fewer than four blocks repeats them.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn records<S: Simd, R>(
    pass: usize,
    vector: usize,
    record: impl Fn(usize) -> R,
) -> [R; 4] {
    unroll!(4, |block| record(lane_of(pass, vector, block % blocks::<S>())))
}

/// Two vectors from the 32 bytes at `start` in each record: the first 16 of each, and the second.
/// Memory is moved 32 bytes at a time, because the loads and stores cost more than the shuffles.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn gather<S: Simd, const N: usize>(
    simd: S,
    records: [&[u8; N]; 4],
    start: usize,
) -> [S::u8s; 2] {
    let [a, b, c, d] =
        unroll!(4, |block| u8x32::from_slice(simd, &records[block][start..start + 32]));
    match blocks::<S>() {
        1 => [recast(a.split().0, simd), recast(a.split().1, simd)],
        2 => swap_blocks::<S>(recast(a, simd), recast(b, simd)),
        _ => swap_blocks::<S>(recast(a.combine(c), simd), recast(b.combine(d), simd)),
    }
}

/// The reverse of [`gather`]: the 32 bytes of each record.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn scatter<S: Simd>(first: S::u8s, second: S::u8s) -> [u8x32<S>; 4] {
    let simd = first.token();
    let [even, odd] = swap_blocks::<S>(first, second);
    match blocks::<S>() {
        1 => {
            [recast::<_, _, _, u8x16<S>>(even, simd)
                .combine(recast::<_, _, _, u8x16<S>>(odd, simd)); 4]
        }
        2 => unroll!(4, |block| recast([even, odd][block % 2], simd)),
        _ => {
            let (a, c) = recast::<_, _, _, u8x64<S>>(even, simd).split();
            let (b, d) = recast::<_, _, _, u8x64<S>>(odd, simd).split();
            [a, b, c, d]
        }
    }
}

/// Transposes 16×16 bytes in each block. Each interleaving rotates a byte's 8-bit address (vector,
/// then place) by one bit, so four of them swap vector and place.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn transpose_bytes<S: Simd>(mut vectors: [S::u8s; 16]) -> [S::u8s; 16] {
    for _ in 0..4 {
        let pairs = unroll!(8, |i| interleave_in_blocks::<S>(vectors[i], vectors[i + 8]));
        vectors = unroll!(16, |i| pairs[i / 2][i % 2]);
    }
    vectors
}

/// Transposes 8×8 bits in each byte position, by swapping single bits, then pairs, then nibbles.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn transpose_bits<S: Simd>(mut vectors: [Plane<S>; 8]) -> [Plane<S>; 8] {
    unroll!(3, |step| {
        let distance = 1 << step;
        let shift = distance as u32;
        let low = Plane::<S>::splat(vectors[0].token(), u64::MAX / ((1 << shift) + 1));
        vectors = unroll!(8, |i| match i & distance {
            0 => low.pick(vectors[i], vectors[i ^ distance] << shift),
            _ => low.pick(vectors[i ^ distance] >> shift, vectors[i]),
        });
    });
    vectors
}
