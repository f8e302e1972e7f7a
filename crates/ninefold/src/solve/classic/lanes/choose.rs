//! Choosing, in every lane at once, the cell to guess in.

use fearless_simd::prelude::*;

use super::planes::{NEIGHBOURS, Plane, Planes, count, count_three};
use crate::solve::simd::{Logic, unroll};

/// Each lane's branch cell: its column in four planes, then its row, lowest bits first.
pub(super) struct Branch<S: Simd>(pub [Plane<S>; 8]);

impl<S: Simd> Branch<S> {
    /// For each row, the lanes whose branch cell is in it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rows(&self) -> [Plane<S>; 9] {
        self.decode(4)
    }

    /// For each column, the lanes whose branch cell is in it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cols(&self) -> [Plane<S>; 9] {
        self.decode(0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode(&self, first: usize) -> [Plane<S>; 9] {
        unroll!(9, |line| {
            let [a, b, c, d] = unroll!(4, |bit| self.0[first + bit] ^ !BITS[line][bit]);
            a & b & c & d
        })
    }
}

/// Each bit of the numbers 0 to 8, spread over a word.
static BITS: [[u64; 4]; 9] =
    unroll!(9, |line| unroll!(4, |bit| ((line >> bit & 1) as u64).wrapping_neg()));

impl<S: Simd> Planes<S> {
    /// Chooses a cell with two candidates, or failing that three, or any open cell. Among those it
    /// takes the one with the highest [score](crate::solve::classic#choosing-a-cell).
    /// Also returns the lanes that have an open cell at all.
    #[inline(never)]
    pub fn choose(&self) -> (Branch<S>, Plane<S>) {
        self.simd.vectorize(
            #[inline(always)]
            || self.choose_inline(),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choose_inline(&self) -> (Branch<S>, Plane<S>) {
        let none = self.none();
        let (mut best, mut branch, mut any_open) = ([none; 8], [none; 8], none);
        let mut down = [[none; 5]; 9];
        for row in 0..9 {
            let boxes = row / 3 * 3;
            if row == boxes {
                for stack in 0..3 {
                    unroll!(3, |line| down[3 * stack + line] =
                        self.half_score::<1>(boxes + stack, line));
                }
            }
            let mut in_this_row = none;
            for stack in 0..3 {
                let across = self.half_score::<0>(boxes + stack, row % 3);
                for col in 3 * stack..3 * stack + 3 {
                    let [ones, twos, fours, eights] = count::<S>(self.candidates[9 * row + col]);
                    let (open, few) = (twos | fours | eights, twos & !fours);
                    let [a, b, c, d, e, f] = add::<S, _, _, _>(across, down[col]);
                    let key = [a, b, c, d, e, f, few, few & !ones];
                    let mut not_worse = !none;
                    unroll!(8, |bit| not_worse = not_worse.majority(key[bit], !best[bit]));
                    let better = not_worse & open;
                    best = unroll!(8, |bit| better.pick(key[bit], best[bit]));
                    unroll!(4, |bit| branch[bit] = better.pick(none | BITS[col][bit], branch[bit]));
                    in_this_row |= better;
                }
            }
            unroll!(4, |bit| branch[4 + bit] =
                in_this_row.pick(none | BITS[row][bit], branch[4 + bit]));
            any_open |= in_this_row;
        }
        (Branch(branch), any_open)
    }

    /// The half of the score that comes from a row triad (`DIRECTION` 0) or a column triad (1): the
    /// open cells in the rest of its line and of its box, less twice its own, plus 6.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn half_score<const DIRECTION: usize>(&self, at: usize, line: usize) -> [Plane<S>; 5] {
        let [a, b] = NEIGHBOURS[at][DIRECTION];
        let triads = [(at, line), (a, line), (b, line), (at, (line + 1) % 3), (at, (line + 2) % 3)];
        let [[low, high], a, b, c, d] = unroll!([0 1 2 3 4], i, {
            let (at, line) = triads[i];
            count_three::<S>(unroll!(3, |i| self.open[at][[3 * line + i, 3 * i + line][DIRECTION]]))
        });
        let around = add::<S, 3, 3, 4>(add::<S, _, _, _>(a, b), add::<S, _, _, _>(c, d));
        add::<S, _, _, _>(around, [self.none(), !low, !high])
    }
}

/// The sum of two binary numbers, lowest bit first.
#[cfg_attr(not(debug_assertions), inline(always))]
fn add<S: Simd, const A: usize, const B: usize, const SUM: usize>(
    a: [Plane<S>; A],
    b: [Plane<S>; B],
) -> [Plane<S>; SUM] {
    let none = Plane::<S>::splat(a[0].token(), 0);
    let (mut sum, mut carry) = ([none; SUM], none);
    for bit in 0..SUM {
        let x = if bit < A { a[bit] } else { none };
        let y = if bit < B { b[bit] } else { none };
        sum[bit] = x ^ y ^ carry;
        carry = x.majority(y, carry);
    }
    sum
}
