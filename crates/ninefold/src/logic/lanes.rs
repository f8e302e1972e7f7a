//! The same question asked of every house at once, with a house to each lane of a vector.
//!
//! Most searches for a subset or a fish find nothing. These tell which houses are worth searching.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};

use super::sets::Nine;

/// A [`Nine`] for each of up to 32 houses, or lines.
pub type Lanes = [u16; 32];

/// The lanes, as bits, that have an item with exactly one member.
pub fn with_single(level: Level, items: &[Lanes]) -> u32 {
    dispatch!(level, simd => with_single_in(simd, items))
}

#[inline(always)]
fn with_single_in<S: Simd>(simd: S, items: &[Lanes]) -> u32 {
    let mut singles = u16x32::splat(simd, 0);
    for item in items {
        let item = u16x32::from_slice(simd, item);
        singles |= (item & (item - 1)).simd_eq(0).select(item, singles);
    }
    !singles.simd_eq(0).to_bitmask() as u32
}

/// The lanes, as bits, in which some `size` items have only `size` members between them, at least
/// two each, and another item has one of those members too.
pub fn with_subset(level: Level, items: &[Lanes; 9], size: usize) -> u32 {
    dispatch!(level, simd => match size {
        2 => with_subset_in::<_, 2>(simd, items, &const { choices::<36>(2) }),
        3 => with_subset_in::<_, 3>(simd, items, &const { choices::<84>(3) }),
        _ => with_subset_in::<_, 4>(simd, items, &const { choices::<126>(4) }),
    })
}

#[inline(always)]
fn with_subset_in<S: Simd, const SIZE: usize>(
    simd: S,
    items: &[Lanes; 9],
    choices: &[[u8; 9]],
) -> u32 {
    let none = u16x32::splat(simd, 0);
    // Sixteen places, so that an index needs no check.
    let (mut all, mut plural) = ([none; 16], [none; 16]);
    for (index, item) in items.iter().enumerate() {
        let item = u16x32::from_slice(simd, item);
        all[index] = item;
        plural[index] = (item & (item - 1)).simd_eq(0).select(none | Nine::ALL.0, item);
    }
    let mut found = none;
    for choice in choices {
        let (mut members, mut others) = (none, none);
        for &index in &choice[..SIZE] {
            members |= plural[usize::from(index) % 16];
        }
        for &index in &choice[SIZE..] {
            others |= all[usize::from(index) % 16];
        }
        let mut excess = members;
        for _ in 0..SIZE {
            excess &= excess - 1;
        }
        found |= excess.simd_eq(0).select(members & others, none);
    }
    !found.simd_eq(0).to_bitmask() as u32
}

/// Each way to choose `size` of nine items: the chosen ones, and then the rest.
const fn choices<const COUNT: usize>(size: usize) -> [[u8; 9]; COUNT] {
    let (mut all, mut count, mut chosen) = ([[0; 9]; COUNT], 0, 0_u16);
    while count < COUNT {
        chosen += 1;
        if chosen.count_ones() as usize == size {
            let (mut next, mut item) = ([size, 0], 0);
            while item < 9 {
                let part = (chosen >> item & 1) as usize;
                all[count][next[part]] = item;
                (next[part], item) = (next[part] + 1, item + 1);
            }
            count += 1;
        }
    }
    all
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
