//! The bit planes, and the sweep that makes deductions in every lane at once.

use fearless_simd::prelude::*;

use crate::solve::classic::vector::{Logic, unroll};

/// One fact about every lane: bit *k* belongs to search *k*.
pub(super) type Plane<S> = <S as Simd>::u64s;

/// One digit's place in the triads of a box: its three rows, then its three columns.
type Triads<S> = [[Plane<S>; 3]; 2];

/// Each box follows one that shares its band or stack, so that news travels on at once.
const BOX_ORDER: [usize; 9] = [0, 1, 2, 5, 3, 4, 7, 8, 6];

/// The candidates of every lane. A *spot* is a cell's place in its box, in reading order.
pub(super) struct Planes<S: Simd> {
    pub simd: S,
    /// By box, digit and spot.
    pub candidates: [[[Plane<S>; 9]; 9]; 9],
    /// By box and digit: the triads that hold a candidate. The neighbours read these alone.
    pub triads: [[Triads<S>; 9]; 9],
    /// By box and spot: the cell's digit was not yet known at the last sweep.
    pub open: [[Plane<S>; 9]; 9],
}

/// What a sweep saw in each lane.
pub(super) struct Swept<S: Simd> {
    /// There is a contradiction.
    pub dead: Plane<S>,
    /// Some cell's digit became known.
    pub moved: Plane<S>,
    /// Some cell's digit is still unknown.
    pub open: Plane<S>,
}

/// The box and spot of a cell that is numbered in reading order.
pub(super) const fn locate(cell: usize) -> (usize, usize) {
    let (row, col) = (cell / 9, cell % 9);
    (row / 3 * 3 + col / 3, row % 3 * 3 + col % 3)
}

impl<S: Simd> Planes<S> {
    pub fn new(simd: S) -> Self {
        let none = Plane::<S>::splat(simd, 0);
        Planes {
            simd,
            candidates: [[[none; 9]; 9]; 9],
            triads: [[[[none; 3]; 2]; 9]; 9],
            open: [[none; 9]; 9],
        }
    }

    #[inline(always)]
    pub fn none(&self) -> Plane<S> {
        Plane::<S>::splat(self.simd, 0)
    }

    /// Derives the triads from candidates that were just loaded.
    #[inline(always)]
    pub fn prime(&mut self) {
        for (candidates, triads) in self.candidates.iter().zip(&mut self.triads) {
            for digit in 0..9 {
                triads[digit] = triads_of::<S>(&candidates[digit]);
            }
        }
    }

    /// Visits each box once. Only a sweep that is to `REPORT` looks for contradictions and
    /// progress: a contradiction never goes away, so the last sweep of a round finds them all.
    #[inline(never)]
    pub fn sweep<const REPORT: bool>(&mut self) -> Swept<S> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut swept = Swept { dead: self.none(), moved: self.none(), open: self.none() };
                for at in BOX_ORDER {
                    self.visit::<REPORT>(at, &mut swept);
                }
                swept
            },
        )
    }

    #[inline(always)]
    fn visit<const REPORT: bool>(&mut self, at: usize, swept: &mut Swept<S>) {
        let none = self.none();
        let band = [at / 3 * 3 + (at + 1) % 3, at / 3 * 3 + (at + 2) % 3];
        let stack = [(at + 3) % 9, (at + 6) % 9];
        let candidates = &mut self.candidates[at];

        // Keep the triads that the neighbours leave room for, and find the hidden singles.
        let mut has_choice = [none; 9];
        let mut hidden = [none; 9];
        for digit in 0..9 {
            let rows = room::<S>(&self.triads[band[0]][digit][0], &self.triads[band[1]][digit][0]);
            let cols =
                room::<S>(&self.triads[stack[0]][digit][1], &self.triads[stack[1]][digit][1]);
            let spots = unroll!(9, |i| candidates[digit][i] & rows[i / 3] & cols[i % 3]);
            let choice = in_several::<S>(&triads_of::<S>(&spots));
            hidden = unroll!(9, |i| hidden[i] | spots[i] & !choice);
            has_choice[digit] = choice;
            candidates[digit] = spots;
        }

        // Find the naked singles: the cells that do not have several candidates.
        let several = unroll!(9, |i| {
            let (some, several) = tally::<S>(unroll!(9, |digit| candidates[digit][i]));
            let open = several & !hidden[i];
            if REPORT {
                swept.dead |= !some;
                swept.moved |= self.open[at][i] & !open;
                swept.open |= open;
            }
            self.open[at][i] = open;
            several
        });

        // A naked single clears its digit from the box, and a hidden single clears its cell.
        for digit in 0..9 {
            let spots = candidates[digit];
            let mut placed = none;
            for i in 0..9 {
                placed |= spots[i] & !several[i];
            }
            let choice = has_choice[digit];
            let spots = unroll!(9, |i| spots[i] & !(several[i] & placed) & !(hidden[i] & choice));
            let triads = triads_of::<S>(&spots);
            if REPORT {
                let [a, b, c] = triads[0];
                swept.dead |= !(a | b | c) | placed & in_several::<S>(&triads);
            }
            candidates[digit] = spots;
            self.triads[at][digit] = triads;
        }
    }

    /// The crowded-triad rule: three digits confined to a triad clear all others from it, and
    /// four leave it empty. Sparse grids with no solution mostly fail this way, and a search that
    /// cannot see it wanders through the rest of the grid for millions of guesses.
    #[inline(never)]
    pub fn clear_crowded_triads(&mut self) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for (candidates, triads) in self.candidates.iter_mut().zip(&mut self.triads) {
                    for direction in 0..2 {
                        for line in 0..3 {
                            let elsewhere = unroll!(9, |digit| {
                                let lines = &triads[digit][direction];
                                lines[(line + 1) % 3] | lines[(line + 2) % 3]
                            });
                            let [ones, twos, fours, eights] = count::<S>(unroll!(9, |d| !elsewhere[d]));
                            let (full, overfull) = (ones & twos, fours | eights);
                            for digit in 0..9 {
                                triads[digit][direction][line] &= !(full & elsewhere[digit] | overfull);
                            }
                        }
                    }
                    for (spots, [rows, cols]) in candidates.iter_mut().zip(triads) {
                        *spots = unroll!(9, |i| spots[i] & rows[i / 3] & cols[i % 3]);
                    }
                }
            },
        )
    }
}

#[inline(always)]
pub(super) fn triads_of<S: Simd>(spots: &[Plane<S>; 9]) -> Triads<S> {
    [
        unroll!(3, |row| spots[3 * row] | spots[3 * row + 1] | spots[3 * row + 2]),
        unroll!(3, |col| spots[col] | spots[col + 3] | spots[col + 6]),
    ]
}

/// Whether a digit has more than one spot: it then has more than one row, or more than one column.
#[inline(always)]
fn in_several<S: Simd>([rows, cols]: &Triads<S>) -> Plane<S> {
    rows[0].majority(rows[1], rows[2]) | cols[0].majority(cols[1], cols[2])
}

/// The lines that a box can take, given those that the other two boxes along them can: the others
/// must take the two lines that remain, one way round or the other.
#[inline(always)]
fn room<S: Simd>(a: &[Plane<S>; 3], b: &[Plane<S>; 3]) -> [Plane<S>; 3] {
    unroll!(3, |i| a[(i + 1) % 3] & b[(i + 2) % 3] | a[(i + 2) % 3] & b[(i + 1) % 3])
}

/// Whether at least one of nine planes is set, and whether at least two are.
#[inline(always)]
pub(super) fn tally<S: Simd>(x: [Plane<S>; 9]) -> (Plane<S>, Plane<S>) {
    let [a, b, c] = unroll!(3, |i| x[3 * i] | x[3 * i + 1] | x[3 * i + 2]);
    let [d, e, f] = unroll!(3, |i| x[3 * i].majority(x[3 * i + 1], x[3 * i + 2]));
    (a | b | c, a.majority(b, c) | d | e | f)
}

/// How many of nine planes are set, in binary with the lowest bit first.
#[inline(always)]
pub(super) fn count<S: Simd>(x: [Plane<S>; 9]) -> [Plane<S>; 4] {
    let [a, b, c] = unroll!(3, |i| x[3 * i] ^ x[3 * i + 1] ^ x[3 * i + 2]);
    let [d, e, f] = unroll!(3, |i| x[3 * i].majority(x[3 * i + 1], x[3 * i + 2]));
    let (carry, twos, fours) = (a.majority(b, c), d ^ e ^ f, d.majority(e, f));
    [a ^ b ^ c, twos ^ carry, fours ^ twos & carry, fours & twos & carry]
}
