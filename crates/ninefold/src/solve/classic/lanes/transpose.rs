//! Turning records, one to a lane, into bit planes and back.
//!
//! A *tile* is 16 bytes of every lane's record, which is 128 planes. Each 16-byte block of a
//! vector deals with 128 lanes of its own, so the same steps serve every width:
//!
//! 1. Fill 16 vectors with the bytes of every eighth lane, and transpose their bytes. Each vector
//!    now holds one byte of those lanes' records. Eight such passes cover all the lanes.
//! 2. Take the eight vectors that hold the same byte, and transpose their bits. Each vector now
//!    holds one bit of that byte for every lane, in order: a plane.
//!
//! Both transposes are their own inverses, so the way back is the same steps in reverse.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::planes::Plane;
use crate::solve::classic::vector::{Logic, interleave_in_blocks, recast, unroll};

/// A tile between the two steps: by byte of the record, then by lane modulo 8.
pub(super) struct Tile<S: Simd>([[Plane<S>; 8]; 16]);

impl<S: Simd> Tile<S> {
    const BLOCKS: usize = size_of::<Plane<S>>() / 16;

    pub fn new(simd: S) -> Self {
        Tile([[Plane::<S>::splat(simd, 0); 8]; 16])
    }

    /// Fills the tile. `bytes(lane)` is a vector whose blocks belong to `lane`, `lane + 128`, and
    /// so on: see [`gather`].
    #[inline(always)]
    pub fn fill(&mut self, bytes: impl Fn(usize) -> S::u8s) {
        for pass in 0..8 {
            let bytes = transpose_bytes::<S>(unroll!(16, |i| bytes(8 * i + pass)));
            for i in 0..16 {
                self.0[i][pass] = bytes[i].bitcast();
            }
        }
    }

    /// The reverse of [`Tile::fill`]: see [`scatter`].
    #[inline(always)]
    pub fn drain(&self, mut put: impl FnMut(usize, S::u8s)) {
        for pass in 0..8 {
            let bytes = transpose_bytes::<S>(unroll!(16, |i| self.0[i][pass].bitcast()));
            unroll!(16, |i| put(8 * i + pass, bytes[i]));
        }
    }

    /// The eight planes of one of the tile's bytes.
    #[inline(always)]
    pub fn get(&self, byte: usize) -> [Plane<S>; 8] {
        transpose_bits::<S>(self.0[byte])
    }

    #[inline(always)]
    pub fn set(&mut self, byte: usize, planes: [Plane<S>; 8]) {
        self.0[byte] = transpose_bits::<S>(planes);
    }
}

/// The vector whose blocks are the bytes of `lane`, `lane + 128`, and so on.
#[inline(always)]
pub(super) fn gather<S: Simd>(simd: S, lane: usize, bytes: impl Fn(usize) -> [u8; 16]) -> S::u8s {
    macro_rules! block {
        ($i:literal) => {
            u8x16::simd_from(simd, bytes(lane + 128 * $i))
        };
    }
    match Tile::<S>::BLOCKS {
        1 => recast(block!(0), simd),
        2 => recast(block!(0).combine(block!(1)), simd),
        _ => recast(block!(0).combine(block!(1)).combine(block!(2).combine(block!(3))), simd),
    }
}

/// The reverse of [`gather`].
#[inline(always)]
pub(super) fn scatter<S: Simd>(vector: S::u8s, lane: usize, mut put: impl FnMut(usize, &[u8; 16])) {
    for (i, block) in vector.as_slice().as_chunks().0.iter().enumerate() {
        put(lane + 128 * i, block);
    }
}

/// Transposes 16×16 bytes in each block. Each interleaving rotates a byte's 8-bit address (vector,
/// then place) by one bit, so four of them swap vector and place.
#[inline(always)]
fn transpose_bytes<S: Simd>(mut vectors: [S::u8s; 16]) -> [S::u8s; 16] {
    for _ in 0..4 {
        let pairs = unroll!(8, |i| interleave_in_blocks::<S>(vectors[i], vectors[i + 8]));
        vectors = unroll!(16, |i| pairs[i / 2][i % 2]);
    }
    vectors
}

/// Transposes 8×8 bits in each byte position, by swapping single bits, then pairs, then nibbles.
#[inline(always)]
fn transpose_bits<S: Simd>(mut vectors: [Plane<S>; 8]) -> [Plane<S>; 8] {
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
