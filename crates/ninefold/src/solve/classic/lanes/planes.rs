//! The bit planes, and the sweep that makes deductions in every lane at once.

use fearless_simd::prelude::*;

pub(super) use crate::solve::simd::Plane;
use crate::solve::simd::{Logic, unroll};

/// One digit's place in the triads of a box: its three rows, then its three columns.
type Triads<S> = [[Plane<S>; 3]; 2];

/// Each box follows one that shares its band or stack, so that news travels on at once.
const BOX_ORDER: [usize; 9] = [0, 1, 2, 5, 3, 4, 7, 8, 6];

/// For each box: the other two in its band, and the other two in its stack.
pub(super) const NEIGHBOURS: [[[usize; 2]; 2]; 9] = unroll!(9, |at| [
    [at / 3 * 3 + (at + 1) % 3, at / 3 * 3 + (at + 2) % 3],
    [(at + 3) % 9, (at + 6) % 9],
]);

/// How far each of a box's cells, or *spots*, lies from its first.
pub(super) const SPOTS: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];

/// The candidates of every lane.
pub(super) struct Planes<S: Simd> {
    pub simd: S,
    /// By cell, in reading order, and digit.
    pub candidates: [[Plane<S>; 9]; 81],
    /// By box and digit: the triads that hold a candidate. The neighbours read these alone.
    pub triads: [[Triads<S>; 9]; 9],
    /// By box and spot: the cell's digit was not yet known at the last sweep.
    pub open: [[Plane<S>; 9]; 9],
    /// Room for transposing: one pass over the nodes, by piece and vector.
    pub pieces: [[S::u8s; 16]; 6],
    /// Room for transposing: one piece, by byte and pass.
    pub tail: [[Plane<S>; 8]; 16],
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

impl<S: Simd> Planes<S> {
    pub fn boxed(simd: S) -> Box<Self> {
        let none = Plane::<S>::splat(simd, 0);
        Box::new(Planes {
            simd,
            candidates: [[none; 9]; 81],
            triads: [[[[none; 3]; 2]; 9]; 9],
            open: [[none; 9]; 9],
            pieces: [[none.bitcast(); 16]; 6],
            tail: [[none; 8]; 16],
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn none(&self) -> Plane<S> {
        Plane::<S>::splat(self.simd, 0)
    }

    /// The cells from the first of box `at` to its last. [`SPOTS`] picks out its own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn box_cells(candidates: &mut [[Plane<S>; 9]; 81], at: usize) -> &mut [[Plane<S>; 9]; 21] {
        candidates[at / 3 * 27 + at % 3 * 3..].first_chunk_mut().expect("a box lies in the grid")
    }

    /// The lanes in which some cell has several candidates. A sweep's own report falls short of
    /// this where two hidden singles claim one cell.
    #[inline(never)]
    pub fn unsolved(&self) -> Plane<S> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut unsolved = self.none();
                for &cell in &self.candidates {
                    unsolved |= tally::<S>(cell).1;
                }
                unsolved
            },
        )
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<const REPORT: bool>(&mut self, at: usize, swept: &mut Swept<S>) {
        let none = self.none();
        let [band, stack] = NEIGHBOURS[at];
        let cells = Self::box_cells(&mut self.candidates, at);

        // Keep the triads that the neighbours leave room for, and find the hidden singles.
        let mut has_choice = [none; 9];
        let mut hidden = [none; 9];
        for digit in 0..9 {
            let rows = room::<S>(&self.triads[band[0]][digit][0], &self.triads[band[1]][digit][0]);
            let cols =
                room::<S>(&self.triads[stack[0]][digit][1], &self.triads[stack[1]][digit][1]);
            let spots = unroll!(9, |i| cells[SPOTS[i]][digit] & rows[i / 3] & cols[i % 3]);
            let choice = in_several::<S>(&triads_of::<S>(&spots));
            hidden = unroll!(9, |i| hidden[i] | spots[i] & !choice);
            has_choice[digit] = choice;
            unroll!(9, |i| cells[SPOTS[i]][digit] = spots[i]);
        }

        // Find the naked singles: the cells that do not have several candidates.
        let several = unroll!(9, |i| {
            let (some, several) = tally::<S>(cells[SPOTS[i]]);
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
            let spots = unroll!(9, |i| cells[SPOTS[i]][digit]);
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
            unroll!(9, |i| cells[SPOTS[i]][digit] = spots[i]);
            self.triads[at][digit] = triads;
        }
    }

    /// The crowded-triad rule: three digits confined to a triad clear all others from it, and
    /// four leave it empty. Sparse grids with no solution mostly fail this way, and a search that
    /// cannot see it wanders through the rest of the grid.
    #[inline(never)]
    pub fn clear_crowded_triads(&mut self) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for (at, triads) in self.triads.iter_mut().enumerate() {
                    for direction in 0..2 {
                        for line in 0..3 {
                            let elsewhere = unroll!(9, |digit| {
                                let lines = &triads[digit][direction];
                                lines[(line + 1) % 3] | lines[(line + 2) % 3]
                            });
                            let [ones, twos, fours, eights] =
                                count::<S>(unroll!(9, |d| !elsewhere[d]));
                            let (full, overfull) = (ones & twos, fours | eights);
                            for digit in 0..9 {
                                triads[digit][direction][line] &=
                                    !(full & elsewhere[digit] | overfull);
                            }
                        }
                    }
                    let cells = Self::box_cells(&mut self.candidates, at);
                    for (digit, [rows, cols]) in triads.iter().enumerate() {
                        unroll!(9, |i| cells[SPOTS[i]][digit] &= rows[i / 3] & cols[i % 3]);
                    }
                }
            },
        )
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn triads_of<S: Simd>(spots: &[Plane<S>; 9]) -> Triads<S> {
    [
        unroll!(3, |row| spots[3 * row] | spots[3 * row + 1] | spots[3 * row + 2]),
        unroll!(3, |col| spots[col] | spots[col + 3] | spots[col + 6]),
    ]
}

/// Whether a digit has more than one spot: it then has more than one row, or more than one column.
#[cfg_attr(not(debug_assertions), inline(always))]
fn in_several<S: Simd>([rows, cols]: &Triads<S>) -> Plane<S> {
    rows[0].majority(rows[1], rows[2]) | cols[0].majority(cols[1], cols[2])
}

/// The lines that a box can take, given those that the other two boxes along them can: the others
/// must take the two lines that remain, one way round or the other.
#[cfg_attr(not(debug_assertions), inline(always))]
fn room<S: Simd>(a: &[Plane<S>; 3], b: &[Plane<S>; 3]) -> [Plane<S>; 3] {
    unroll!(3, |i| a[(i + 1) % 3] & b[(i + 2) % 3] | a[(i + 2) % 3] & b[(i + 1) % 3])
}

/// Whether at least one of nine planes is set, and whether at least two are.
#[cfg_attr(not(debug_assertions), inline(always))]
fn tally<S: Simd>(x: [Plane<S>; 9]) -> (Plane<S>, Plane<S>) {
    let [a, b, c] = unroll!(3, |i| x[3 * i] | x[3 * i + 1] | x[3 * i + 2]);
    let [d, e, f] = unroll!(3, |i| x[3 * i].majority(x[3 * i + 1], x[3 * i + 2]));
    (a | b | c, a.majority(b, c) | d | e | f)
}

/// How many of three planes are set, in binary with the lowest bit first.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn count_three<S: Simd>([a, b, c]: [Plane<S>; 3]) -> [Plane<S>; 2] {
    [a ^ b ^ c, a.majority(b, c)]
}

/// How many of nine planes are set, in binary with the lowest bit first.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn count<S: Simd>(x: [Plane<S>; 9]) -> [Plane<S>; 4] {
    let [[a, d], [b, e], [c, f]] =
        unroll!(3, |i| count_three::<S>([x[3 * i], x[3 * i + 1], x[3 * i + 2]]));
    let ([ones, carry], [twos, fours]) = (count_three::<S>([a, b, c]), count_three::<S>([d, e, f]));
    [ones, twos ^ carry, fours ^ twos & carry, fours & twos & carry]
}
