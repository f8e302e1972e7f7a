//! Choosing, in every lane at once, the cell to guess in.

use fearless_simd::prelude::*;

use super::planes::{NEIGHBOURS, Plane, Planes, count, count_three};
use crate::solve::classic::vector::{Logic, unroll};

/// Each lane's branch cell: its column in four planes, then its row, lowest bits first.
pub(super) struct Branch<S: Simd>(pub [Plane<S>; 8]);

impl<S: Simd> Branch<S> {
    /// For each row, the lanes whose branch cell is in it.
    #[inline(always)]
    pub fn rows(&self) -> [Plane<S>; 9] {
        self.decode(4)
    }

    /// For each column, the lanes whose branch cell is in it.
    #[inline(always)]
    pub fn cols(&self) -> [Plane<S>; 9] {
        self.decode(0)
    }

    #[inline(always)]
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

    #[inline(always)]
    fn choose_inline(&self) -> (Branch<S>, Plane<S>) {
        let (none, open) = (self.none(), &self.open);
        // By direction, box and line: the open cells of each triad, and then its half of the score.
        let mut counts = [[[[none; 2]; 3]; 9]; 2];
        for at in 0..9 {
            unroll!(3, |line| {
                counts[0][at][line] = count_three::<S>(unroll!(3, |i| open[at][3 * line + i]));
                counts[1][at][line] = count_three::<S>(unroll!(3, |i| open[at][3 * i + line]));
            });
        }
        let mut halves = [[[[none; 5]; 3]; 9]; 2];
        for at in 0..9 {
            for (direction, [a, b]) in NEIGHBOURS[at].into_iter().enumerate() {
                let counts = &counts[direction];
                halves[direction][at] = unroll!(3, |line| {
                    let in_line: [_; 3] = add::<S, _, _, _>(counts[a][line], counts[b][line]);
                    let in_box: [_; 3] =
                        add::<S, _, _, _>(counts[at][(line + 1) % 3], counts[at][(line + 2) % 3]);
                    // The line and the box without the triad, less twice the triad, plus 6.
                    let [low, high] = counts[at][line];
                    add::<S, 4, _, _>(add::<S, _, _, _>(in_line, in_box), [none, !low, !high])
                });
            }
        }
        let (mut best, mut branch, mut any_open) = ([none; 8], [none; 8], none);
        for row in 0..9 {
            let mut in_this_row = none;
            for stack in 0..3 {
                let at = row / 3 * 3 + stack;
                for col in 3 * stack..3 * stack + 3 {
                    let [ones, twos, fours, eights] = count::<S>(self.candidates[9 * row + col]);
                    let (open, few) = (twos | fours | eights, twos & !fours);
                    let [a, b, c, d, e, f] =
                        add::<S, _, _, _>(halves[0][at][row % 3], halves[1][at][col - 3 * stack]);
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
}

/// The sum of two binary numbers, lowest bit first.
#[inline(always)]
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
