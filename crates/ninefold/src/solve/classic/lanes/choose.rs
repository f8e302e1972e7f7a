//! Choosing, in every lane at once, the cell to guess in.

use fearless_simd::prelude::*;

use super::planes::{Plane, Planes, count, locate};
use crate::solve::classic::vector::{Logic, unroll};

/// The outcome of [`Planes::choose`].
pub(super) struct Choice<S: Simd> {
    /// Some cell has several candidates. Elsewhere `cell` means nothing.
    pub open: Plane<S>,
    /// The chosen cell's number in reading order, in binary with the lowest bit first.
    pub cell: [Plane<S>; 8],
}

impl<S: Simd> Planes<S> {
    /// Chooses a cell with two candidates, or failing that three, or any open cell. Among those it
    /// takes the one with the most open cells in its row, column and box, where a guess does most.
    #[inline(never)]
    pub fn choose(&self) -> Choice<S> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let (none, open) = (self.none(), &self.open);
                let mut in_col = [[none; 4]; 9];
                let mut in_box = [[none; 4]; 9];
                for i in 0..9 {
                    in_col[i] = count::<S>(unroll!(9, |row| open[row / 3 * 3 + i / 3][row % 3 * 3 + i % 3]));
                    in_box[i] = count::<S>(open[i]);
                }
                let mut best = [none; 7];
                let mut choice = Choice { open: none, cell: [none; 8] };
                for row in 0..9 {
                    let in_row = count::<S>(unroll!(9, |col| open[row / 3 * 3 + col / 3][row % 3 * 3 + col % 3]));
                    for stack in 0..3 {
                    let around: [_; 5] = add::<S, _, _, _>(in_row, in_box[row / 3 * 3 + stack]);
                    for col in 3 * stack..3 * stack + 3 {
                        let cell = row * 9 + col;
                        let (at, spot) = locate(cell);
                        let [ones, twos, fours, eights] =
                            count::<S>(unroll!(9, |digit| self.candidates[at][digit][spot]));
                        let open = twos | fours | eights;
                        let few = twos & !fours;
                        let [a, b, c, d, e] = add::<S, _, _, _>(around, in_col[col]);
                        let key = [a, b, c, d, e, few, few & !ones];
                        let mut not_worse = !none;
                        for bit in 0..7 {
                            not_worse = not_worse.majority(key[bit], !best[bit]);
                        }
                        let better = not_worse & open;
                        for bit in 0..7 {
                            best[bit] = better.pick(key[bit], best[bit]);
                            let set = Plane::<S>::splat(self.simd, CELL_BITS[cell][bit]);
                            choice.cell[bit] = better.pick(set, choice.cell[bit]);
                        }
                        choice.open |= open;
                    }
                    }
                }
                choice
            },
        )
    }
}

/// Each bit of each cell's number, spread over a word.
static CELL_BITS: [[u64; 7]; 81] = {
    let mut bits = [[0; 7]; 81];
    let mut i = 0;
    while i < 81 * 7 {
        bits[i / 7][i % 7] = ((i / 7) as u64 >> (i % 7) & 1).wrapping_neg();
        i += 1;
    }
    bits
};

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
