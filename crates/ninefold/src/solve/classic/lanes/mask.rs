//! Sets of lanes.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

/// The lanes in the widest vector.
pub(crate) const MAX_LANES: usize = 512;

/// A plane in a form that does not depend on the instruction set.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct LaneMask([u64; MAX_LANES / 64]);

impl LaneMask {
    #[inline]
    pub fn from_words(words: &[u64]) -> LaneMask {
        LaneMask(from_fn(|i| words.get(i).copied().unwrap_or(0)))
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
    pub fn lowest(&self) -> Option<usize> {
        let i = self.0.iter().position(|&word| word != 0)?;
        Some(64 * i + self.0[i].trailing_zeros() as usize)
    }

    #[inline]
    pub fn toggle(&mut self, lane: usize) {
        self.0[lane / 64] ^= 1 << (lane % 64);
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (i, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * i + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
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
