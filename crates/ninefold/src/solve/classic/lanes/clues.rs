//! Clues into the planes, and solutions out.
//!
//! A digit is four bits, so two cells share a byte on the way, and there is half as much to
//! transpose as for a node.

use fearless_simd::prelude::*;

use super::planes::{Plane, Planes, SPOTS, triads_of};
use crate::grid::Cells;
use crate::solve::simd::MAX_LANES;
use crate::solve::simd::transpose::{
    blocks, gather, lane_of, records, scatter, transpose_bits, transpose_bytes,
};
use crate::solve::simd::unroll;

/// The first cell of each piece of 32. The low halves of its bytes hold 16 cells, and the high
/// halves the next 16. The last piece overlaps the one before, so as to end with the grid.
const PIECES: [usize; 3] = [0, 32, 81 - 32];

impl<S: Simd> Planes<S> {
    /// Loads a puzzle into each lane, with each given already cleared from the rest of its box.
    #[inline(never)]
    pub fn load_clues(&mut self, clues: &[&Cells; MAX_LANES]) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for start in PIECES {
                    self.load_binary(clues, start);
                }
                for at in 0..9 {
                    self.decode_box(at);
                }
            },
        )
    }

    /// Puts the clues of one piece, in binary, in the first four planes of their cells.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_binary(&mut self, clues: &[&Cells; MAX_LANES], start: usize) {
        for pass in 0..8 {
            let bytes = transpose_bytes::<S>(unroll!(16, |vector| {
                let grids = records::<S, _>(
                    pass,
                    vector,
                    #[inline(always)]
                    |lane| clues[lane],
                );
                let [low, high] = gather(self.simd, grids, start);
                low | (high.bitcast::<Plane<S>>() << 4).bitcast::<S::u8s>()
            }));
            unroll!(16, |i| self.tail[i][pass] = bytes[i].bitcast());
        }
        for i in 0..16 {
            let bits = transpose_bits::<S>(self.tail[i]);
            unroll!(8, |bit| self.candidates[start + 16 * (bit / 4) + i][bit % 4] = bits[bit]);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode_box(&mut self, at: usize) {
        let cells = Self::box_cells(&mut self.candidates, at);
        for spot in 0..9 {
            let cell = &mut cells[SPOTS[spot]];
            let [a, b, c, d] = unroll!(4, |bit| cell[bit]);
            self.open[at][spot] = !(a | b | c | d);
            *cell = [
                a & !b & !c & !d,
                !a & b & !c,
                a & b & !c,
                !a & !b & c,
                a & !b & c,
                !a & b & c,
                a & b & c,
                !a & d,
                a & d,
            ];
        }
        for digit in 0..9 {
            let given = unroll!(9, |i| cells[SPOTS[i]][digit]);
            let [a, b, c] = triads_of::<S>(&given)[0];
            let spots = unroll!(9, |i| given[i] | self.open[at][i] & !(a | b | c));
            unroll!(9, |i| cells[SPOTS[i]][digit] = spots[i]);
            self.triads[at][digit] = triads_of::<S>(&spots);
        }
    }

    /// Writes the digits of each solved lane, and nonsense for the others.
    #[inline(never)]
    pub fn store_solutions(&mut self, solutions: &mut [Cells; MAX_LANES]) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for start in PIECES {
                    self.store_binary(solutions, start);
                }
            },
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_binary(&mut self, solutions: &mut [Cells; MAX_LANES], start: usize) {
        for i in 0..16 {
            let halves = [
                binary::<S>(self.candidates[start + i]),
                binary::<S>(self.candidates[start + 16 + i]),
            ];
            self.tail[i] = transpose_bits::<S>(unroll!(8, |bit| halves[bit / 4][bit % 4]));
        }
        for pass in 0..8 {
            let packed = transpose_bytes::<S>(unroll!(16, |i| self.tail[i][pass].bitcast()));
            unroll!(16, |vector| {
                let shifted: S::u8s = (packed[vector].bitcast::<Plane<S>>() >> 4).bitcast();
                let pieces = scatter::<S>(packed[vector] & 15, shifted & 15);
                unroll!(4, |block| if block < blocks::<S>() {
                    pieces[block]
                        .store_slice(&mut solutions[lane_of(pass, vector, block)][start..][..32]);
                });
            });
        }
    }
}

/// The digit of a solved cell in binary, lowest bit first.
#[cfg_attr(not(debug_assertions), inline(always))]
fn binary<S: Simd>(
    [one, two, three, four, five, six, seven, eight, nine]: [Plane<S>; 9],
) -> [Plane<S>; 4] {
    [
        one | three | five | seven | nine,
        two | three | six | seven,
        four | five | six | seven,
        eight | nine,
    ]
}
