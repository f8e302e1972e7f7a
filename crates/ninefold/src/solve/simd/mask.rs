//! Sets of lanes.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use fearless_simd::prelude::*;

use super::Plane;

/// The lanes in the widest vector.
pub(crate) const MAX_LANES: usize = 512;

/// A plane in a form that does not depend on the instruction set.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct LaneMask(pub [u64; MAX_LANES / 64]);

impl LaneMask {
    #[inline]
    pub fn of<S: Simd>(plane: Plane<S>) -> LaneMask {
        let mut mask = LaneMask::default();
        mask.0[..Plane::<S>::LEN].copy_from_slice(plane.as_slice());
        mask
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn plane<S: Simd>(&self, simd: S) -> Plane<S> {
        Plane::<S>::from_slice(simd, &self.0[..Plane::<S>::LEN])
    }

    /// The lanes below `count`.
    pub fn first(count: usize) -> LaneMask {
        LaneMask(from_fn(|i| match count.saturating_sub(64 * i) {
            bits @ ..64 => (1 << bits) - 1,
            _ => u64::MAX,
        }))
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self == LaneMask::default()
    }

    #[inline]
    pub fn contains(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 != 0
    }

    #[inline]
    pub fn toggle(&mut self, lane: usize) {
        self.0[lane / 64] ^= 1 << (lane % 64);
    }
}

/// The lanes of a mask, in rising order.
pub(crate) struct Lanes {
    mask: LaneMask,
    word: usize,
    bits: u64,
}

impl Lanes {
    /// The lanes that are still to come.
    pub fn rest(&self) -> LaneMask {
        let mut rest = self.mask - LaneMask::first(64 * self.word);
        rest.0[self.word] = self.bits;
        rest
    }
}

impl Iterator for Lanes {
    type Item = usize;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.bits = *self.mask.0.get(self.word + 1)?;
            self.word += 1;
        }
        let lane = 64 * self.word + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(lane % MAX_LANES)
    }
}

impl IntoIterator for LaneMask {
    type Item = usize;
    type IntoIter = Lanes;

    #[inline]
    fn into_iter(self) -> Lanes {
        Lanes { mask: self, word: 0, bits: self.0[0] }
    }
}

impl BitAnd for LaneMask {
    type Output = LaneMask;
    #[inline]
    fn bitand(self, other: LaneMask) -> LaneMask {
        LaneMask(from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for LaneMask {
    type Output = LaneMask;
    #[inline]
    fn bitor(self, other: LaneMask) -> LaneMask {
        LaneMask(from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Sub for LaneMask {
    type Output = LaneMask;
    #[inline]
    fn sub(self, other: LaneMask) -> LaneMask {
        LaneMask(from_fn(|i| self.0[i] & !other.0[i]))
    }
}
