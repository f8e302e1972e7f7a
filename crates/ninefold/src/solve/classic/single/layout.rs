//! Which lane holds which digit and band.
//!
//! With 512-bit vectors all 27 pairs fit in one. Narrower vectors cannot shuffle 16-bit lanes
//! freely, so there the digits form three *groups* of three, each in 256 bits, and a digit's bands
//! are padded to 64 bits:
//!
//! ```text
//! one group      111 222 333 444 555 666 777 888 999 .....
//! three groups   111. 222. 333. ....    444. 555. 666. ....    777. 888. 999. ....
//! ```
//!
//! The padding lanes are always zero.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::solve::simd::{Logic, recast, shuffles_bytes, unroll};

/// A row's nine columns lie in the top bits of its lane, which lets a multiplication rotate them.
pub(super) const FIRST_COLUMN: u32 = 7;
pub(super) const ALL_COLUMNS: u16 = 0o777 << FIRST_COLUMN;

/// The lanes from one digit to the next.
const fn stride(groups: usize) -> usize {
    if groups == 1 { 3 } else { 4 }
}

/// The group and lane of a digit (from 0) and a band.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) const fn position(groups: usize, digit: usize, band: usize) -> (usize, usize) {
    (digit / (9 / groups), digit % (9 / groups) * stride(groups) + band)
}

/// The constant whose lanes are `$value` of their digit and band, in `$group` of `$groups`.
macro_rules! constant {
    ($simd:expr, $groups:ident, $group:expr, |$digit:pat_param, $band:pat_param| $value:expr) => {{
        let table = &const {
            let mut table = [[0u16; 32]; 3];
            let mut i = 0;
            while i < 27 {
                let ($digit, $band) = (i / 3, i % 3);
                let (group, lane) = super::layout::position($groups, i / 3, i % 3);
                table[group][lane] = $value as u16;
                i += 1;
            }
            table
        };
        V::from_slice($simd, &table[$group][..V::LEN])
    }};
}
pub(super) use constant;

/// A vector of rows, laid out as above.
pub(super) trait Lanes<S: Simd>: SimdInt<S, Element = u16> {
    /// Each lane takes the value that lies `BANDS` bands on, `NEAR` digits on among its three, and
    /// `FAR` threes of digits on, all cyclically.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rotate<const BANDS: usize, const NEAR: usize, const FAR: usize>(self) -> Self {
        // A digit of a group is a word, and the compiler does not always see that in the bytes.
        if Self::LEN == 16 && BANDS == 0 {
            let words: u64x4<S> = recast(self, self.token());
            let turned = [words[NEAR], words[(NEAR + 1) % 3], words[(NEAR + 2) % 3], words[3]];
            return recast(u64x4::simd_from(self.token(), turned), self.token());
        }
        let bytes = &const {
            let groups = if Self::LEN == 32 { 1 } else { 3 };
            let mut bytes = [0u8; 64];
            let mut i = 0;
            while i < 64 {
                let (mut digit, mut band) = (i / 2 / stride(groups), i / 2 % stride(groups));
                if digit < 9 / groups {
                    digit = (digit / 3 + FAR) % (3 / groups) * 3 + (digit + NEAR) % 3;
                    band = if band < 3 { (band + BANDS) % 3 } else { band };
                }
                bytes[i] = (2 * (digit * stride(groups) + band) + i % 2) as u8;
                i += 1;
            }
            bytes
        };
        if Self::LEN == 16 && !shuffles_bytes(self.token()) {
            return Self::from_slice(
                self.token(),
                &unroll!(16, |lane| self[usize::from(bytes[2 * lane] / 2)]),
            );
        }
        self.swizzle_dyn(Self::ByteVector::from_slice(self.token(), &bytes[..2 * Self::LEN]))
    }

    /// This band's value, then the other two bands'.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bands(self) -> [Self; 3] {
        [self, self.rotate::<1, 0, 0>(), self.rotate::<2, 0, 0>()]
    }

    /// This digit's value, then those of the other two among its three.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn near_digits(self) -> [Self; 3] {
        [self, self.rotate::<0, 1, 0>(), self.rotate::<0, 2, 0>()]
    }

    /// One value from each three of digits. With [`Lanes::near_digits`] it reaches all nine.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn far_digits<const GROUPS: usize>(groups: [Self; GROUPS]) -> [Self; 3] {
        match GROUPS {
            1 => [groups[0], groups[0].rotate::<0, 0, 1>(), groups[0].rotate::<0, 0, 2>()],
            _ => unroll!(3, |i| groups[i % GROUPS]),
        }
    }

    /// The columns that any digit has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any_digit<const GROUPS: usize>(groups: [Self; GROUPS]) -> Self {
        any(any(Self::far_digits(groups)).near_digits())
    }

    /// The columns that at least one digit has, and those that at least two have.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tally<const GROUPS: usize>(groups: [Self; GROUPS]) -> (Self, Self) {
        let far = Self::far_digits(groups);
        let (some, several) = (any(far).near_digits(), several(far).near_digits());
        (any(some), self::several(some) | any(several))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn every(simd: S, value: u16) -> Self {
        Self::splat(simd, value)
    }

    /// `self` in the lanes where `test` is zero, and `other` elsewhere.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn if_zero(self, test: Self, other: Self) -> Self {
        test.simd_eq(Self::every(self.token(), 0)).select(self, other)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_zero(self) -> bool {
        self.simd_eq(Self::every(self.token(), 0)).all_true()
    }
}

impl<S: Simd, V: SimdInt<S, Element = u16>> Lanes<S> for V {}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn any<S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn several<S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> V {
    a.majority(b, c)
}

/// The bits that at least three digits have, and those that at least four have.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn three_and_four<S: Simd, V: Lanes<S>, const GROUPS: usize>(
    digits: [V; GROUPS],
) -> [V; 2] {
    let far = V::far_digits(digits);
    let (ones, twos) = ((far[0] ^ far[1] ^ far[2]).near_digits(), several(far).near_digits());
    let four = several(twos) | any(twos) & several(ones);
    [several(twos) | any(twos) & any(ones) | ones[0] & ones[1] & ones[2], four]
}

/// The array of `$body` for each of `$groups` groups.
macro_rules! each_group {
    ($groups:ident, |$group:ident| $body:expr) => {{
        let mut values = [{
            let $group = 0;
            $body
        }; $groups];
        for $group in 1..$groups {
            values[$group] = $body;
        }
        values
    }};
}
pub(super) use each_group;
