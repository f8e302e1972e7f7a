//! The same question asked of every house at once, with a house to each lane of a vector.
//!
//! Most searches for a subset or a fish find nothing. These tell which houses are worth searching.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};

use super::sets::Nine;

/// A [`Nine`] for each of up to 32 houses, or lines.
pub type Lanes = [u16; 32];

/// Each lane that has an item with exactly one member, its first such item, and the member.
#[inline(always)]
pub fn singles<S: Simd, const N: usize>(
    simd: S,
    items: &[Lanes; N],
) -> impl Iterator<Item = [usize; 3]> + use<S, N> {
    let mut singles = u16x32::splat(simd, 0);
    for (index, item) in items.iter().enumerate().rev() {
        let item = u16x32::from_slice(simd, item);
        let is_single = (item & (item - 1)).simd_eq(0) & !item.simd_eq(0);
        singles = is_single.select(item | (index as u16) << 9, singles);
    }
    let (mut left, singles) = (!singles.simd_eq(0).to_bitmask() as u32, Lanes::from(singles));
    std::iter::from_fn(move || {
        let lane = left.trailing_zeros() as usize;
        let single = *singles.get(lane)?;
        left &= left - 1;
        Some([lane, usize::from(single >> 9), single.trailing_zeros() as usize])
    })
}

/// The lanes, as bits, in which some `size` items have only `size` members between them, at least
/// two each, and another item has one of those members too.
pub fn with_subset(level: Level, items: &[Lanes; 9], size: usize) -> u32 {
    dispatch!(level, simd => match size {
        2 => with_subset_in::<_, 2>(simd, items),
        3 => with_subset_in::<_, 3>(simd, items),
        _ => with_subset_in::<_, 4>(simd, items),
    })
}

#[inline(always)]
fn with_subset_in<S: Simd, const SIZE: usize>(simd: S, items: &[Lanes; 9]) -> u32 {
    let none = u16x32::splat(simd, 0);
    // For each item: itself, or everything if it is too small to be chosen; and all after it.
    let (mut own, mut plural, mut later) = ([none; 9], [none; 9], [none; 10]);
    for index in (0..9).rev() {
        own[index] = u16x32::from_slice(simd, &items[index]);
        plural[index] =
            (own[index] & (own[index] - 1)).simd_eq(0).select(none | Nine::ALL.0, own[index]);
        later[index] = later[index + 1] | own[index];
    }
    let mut found = none;
    // Chooses each item from `$next` on in turn, given the members of those chosen and passed so far.
    macro_rules! choose {
        ($next:expr, $members:expr, $passed:expr, []) => {{
            let mut excess = $members;
            for _ in 0..SIZE {
                excess &= excess - 1;
            }
            found |= excess.simd_eq(0).select($members & ($passed | later[$next]), none);
        }};
        ($next:expr, $members:expr, $passed:expr, [$item:ident $($rest:ident)*]) => {{
            let mut passed = $passed;
            for $item in $next..9 {
                let members = $members | plural[$item];
                choose!($item + 1, members, passed, [$($rest)*]);
                passed |= own[$item];
            }
        }};
    }
    match SIZE {
        2 => choose!(0, none, none, [a b]),
        3 => choose!(0, none, none, [a b c]),
        _ => choose!(0, none, none, [a b c d]),
    }
    !found.simd_eq(0).to_bitmask() as u32
}

/// Swaps items and members in each lane: the places of each digit become the digits of each place.
pub fn transpose(level: Level, items: &[Lanes; 9]) -> [Lanes; 9] {
    dispatch!(level, simd => transpose_in(simd, items))
}

#[inline(always)]
fn transpose_in<S: Simd>(simd: S, items: &[Lanes; 9]) -> [Lanes; 9] {
    let mut swapped = [[0; 32]; 9];
    for (member, out) in swapped.iter_mut().enumerate() {
        let mut holders = u16x32::splat(simd, 0);
        for item in items.iter().rev() {
            holders = holders << 1 | u16x32::from_slice(simd, item) >> member as u32 & 1;
        }
        holders.store_slice(out);
    }
    swapped
}
