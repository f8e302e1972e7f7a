//! Where each lane guesses: the choice whose candidates cost least in all.
//!
//! A number for each lane is held as planes, one for each of its bits, so that adding and comparing are
//! the same few bitwise operations on every instruction set.

use fearless_simd::prelude::*;

use super::plan::Choice;
use super::sweep::any;
use crate::solve::simd::{LaneMask, Logic, MAX_LANES, Plane};

const PRICE_BITS: usize = 10;
const TOTAL_BITS: usize = PRICE_BITS + 4;
/// Enough for the cells of a 16×16, and the digits of all the houses that the plan offers.
const CHOICE_BITS: usize = 11;

pub(super) const MOST_PRICE: u16 = (1 << PRICE_BITS) - 1;

#[inline(never)]
pub(super) fn cheapest<S: Simd>(
    candidates: &[Plane<S>],
    live: Plane<S>,
    choices: &[Choice],
    prices: &[u16],
    chosen: &mut [u16; MAX_LANES],
) {
    let simd = live.token();
    simd.vectorize(
        #[inline(always)]
        || {
            let none = Plane::<S>::splat(simd, 0);
            let bits = [none, !none];
            let (mut least, mut which) = ([!none; TOTAL_BITS], [none; CHOICE_BITS]);
            for (number, choice) in (1_usize..).zip(choices) {
                let (mut one, mut two) = (none, none);
                for &candidate in choice {
                    let plane = candidates[usize::from(candidate)];
                    (one, two) = (one | plane, two.majority(one, plane));
                }
                let open = two & live;
                if !any::<S>(open) {
                    continue;
                }
                let mut total = [none; TOTAL_BITS];
                for &candidate in choice {
                    let plane = candidates[usize::from(candidate)] & open;
                    let (price, mut carry) = (usize::from(prices[usize::from(candidate)]), none);
                    if any::<S>(plane) {
                        for bit in 0..TOTAL_BITS {
                            let added = if bit < PRICE_BITS {
                                plane & bits[price >> bit & 1]
                            } else {
                                none
                            };
                            (total[bit], carry) =
                                (total[bit] ^ added ^ carry, carry.majority(total[bit], added));
                        }
                    }
                }
                let mut is_less = none;
                for bit in 0..TOTAL_BITS {
                    is_less = is_less.majority(!total[bit], least[bit]);
                }
                is_less &= open;
                for bit in 0..TOTAL_BITS {
                    least[bit] = is_less.pick(total[bit], least[bit]);
                }
                for bit in 0..CHOICE_BITS {
                    which[bit] = is_less.pick(bits[number >> bit & 1], which[bit]);
                }
            }
            chosen.fill(0);
            for bit in 0..CHOICE_BITS {
                for lane in LaneMask::of::<S>(which[bit]) {
                    chosen[lane] |= 1 << bit;
                }
            }
        },
    )
}
