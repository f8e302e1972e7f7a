//! Nodes into the planes, and out again.
//!
//! A cell's byte becomes eight of that cell's nine planes, so it waits there between the two steps
//! of the transpose. The node's last 16 bytes wait in [`Planes::tail`].

use fearless_simd::prelude::*;

use super::choose::Branch;
use super::planes::{Plane, Planes, SPOTS, triads_of};
use super::stacks::Stacks;
use crate::solve::classic::Node;
use crate::solve::simd::transpose::{
    blocks, gather, lane_of, records, scatter, transpose_bits, transpose_bytes,
};
use crate::solve::simd::{Logic, unroll};

/// A node in 16-byte pieces.
const PIECES: usize = size_of::<Node>() / 16;

/// The node's byte that [`Planes::tail`] begins with.
const TAIL: usize = 16 * (PIECES - 1);

/// Somewhere to put each lane's node.
pub(super) trait Targets {
    fn target(&mut self, lane: usize) -> &mut Node;
}

impl<S: Simd> Planes<S> {
    /// Loads each lane's next node, taking the branch that its stack asks for.
    #[inline(never)]
    pub fn load_nodes(&mut self, stacks: &Stacks) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.load_bytes(stacks);
                self.load_bits(stacks);
            },
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_bytes(&mut self, stacks: &Stacks) {
        for pass in 0..8 {
            for vector in 0..16 {
                let nodes = records::<S, _>(
                    pass,
                    vector,
                    #[inline(always)]
                    |lane| &stacks.source(lane).0,
                );
                unroll!(3, |i| {
                    [self.pieces[2 * i][vector], self.pieces[2 * i + 1][vector]] =
                        gather(self.simd, nodes, 32 * i)
                });
            }
            for piece in 0..PIECES {
                let bytes = transpose_bytes::<S>(self.pieces[piece]);
                match self.candidates.as_chunks_mut::<16>().0.get_mut(piece) {
                    Some(cells) => unroll!(16, |i| cells[i][pass] = bytes[i].bitcast()),
                    None => unroll!(16, |i| self.tail[i][pass] = bytes[i].bitcast()),
                };
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_bits(&mut self, stacks: &Stacks) {
        self.candidates[TAIL][..8].copy_from_slice(&self.tail[0]);
        for byte in Node::NINES..=Node::BRANCH {
            self.tail[byte - TAIL] = transpose_bits::<S>(self.tail[byte - TAIL]);
        }
        let (guessing, returning) =
            (stacks.guessing.plane(self.simd), stacks.returning.plane(self.simd));
        let branch = Branch::<S>(self.tail[Node::BRANCH - TAIL]);
        let (rows, cols) = (branch.rows(), branch.cols());
        let nines = &self.tail.as_flattened()[8 * (Node::NINES - TAIL)..];
        for at in 0..9 {
            for row in at / 3 * 3..at / 3 * 3 + 3 {
                for col in at % 3 * 3..at % 3 * 3 + 3 {
                    let cell = &mut self.candidates[9 * row + col];
                    let digits = transpose_bits::<S>(unroll!(8, |pass| cell[pass]));
                    // A return drops the digits up to the first candidate, and a guess those after it.
                    let after = rows[row] & cols[col] & guessing;
                    let mut drop = rows[row] & cols[col] & returning;
                    unroll!(8, |digit| {
                        cell[digit] = digits[digit] & !drop;
                        drop = digits[digit].pick(after, drop);
                    });
                    cell[8] = nines[9 * row + col] & !drop;
                }
            }
            let cells = Self::box_cells(&mut self.candidates, at);
            for digit in 0..9 {
                self.triads[at][digit] = triads_of::<S>(&unroll!(9, |i| cells[SPOTS[i]][digit]));
            }
        }
    }

    /// Writes each lane's node, with `branch` as its branch cell. This uses up the planes.
    #[inline(never)]
    pub fn store_nodes(&mut self, branch: &Branch<S>, targets: &mut impl Targets) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.store_bits(branch);
                self.store_bytes(targets);
            },
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_bits(&mut self, branch: &Branch<S>) {
        let nines = &mut self.tail.as_flattened_mut()[8 * (Node::NINES - TAIL)..];
        for (cell, nine) in self.candidates.iter_mut().zip(nines) {
            let bytes: [Plane<S>; 8] = transpose_bits::<S>(unroll!(8, |digit| cell[digit]));
            unroll!(8, |pass| cell[pass] = bytes[pass]);
            *nine = cell[8];
        }
        self.tail[0].copy_from_slice(&self.candidates[TAIL][..8]);
        self.tail[Node::BRANCH - TAIL] = branch.0;
        for byte in Node::NINES..=Node::BRANCH {
            self.tail[byte - TAIL] = transpose_bits::<S>(self.tail[byte - TAIL]);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_bytes(&mut self, targets: &mut impl Targets) {
        for pass in 0..8 {
            for piece in 0..PIECES {
                let bytes = match self.candidates.as_chunks::<16>().0.get(piece) {
                    Some(cells) => unroll!(16, |i| cells[i][pass].bitcast()),
                    None => unroll!(16, |i| self.tail[i][pass].bitcast()),
                };
                let vectors = transpose_bytes::<S>(bytes);
                unroll!(16, |i| self.pieces[piece][i] = vectors[i]);
            }
            for vector in 0..16 {
                let thirds = unroll!(3, |i| scatter::<S>(
                    self.pieces[2 * i][vector],
                    self.pieces[2 * i + 1][vector]
                ));
                unroll!(4, |block| if block < blocks::<S>() {
                    let node = targets.target(lane_of(pass, vector, block));
                    unroll!(3, |i| thirds[i][block].store_slice(&mut node.0[32 * i..][..32]));
                });
            }
        }
    }
}
