//! The two things that the planes do for their callers: screen fresh puzzles, and run one round
//! of a search. Nothing stays in the planes from one call to the next.

use fearless_simd::prelude::*;

use super::mask::{LaneMask, MAX_LANES};
use super::planes::{Plane, Planes, locate, tally, triads_of};
use super::transpose::{Tile, gather, scatter};
use crate::grid::Cells;
use crate::solve::classic::Node;
use crate::solve::classic::vector::unroll;

/// Each lane's place in a slice of nodes.
pub(super) type Slots = [u32; MAX_LANES];

/// How each lane stands. A lane in none of these sets is still making deductions.
pub(crate) struct Standing {
    pub dead: LaneMask,
    pub solved: LaneMask,
    /// Deduction has stopped short of a solution.
    pub stalled: LaneMask,
}

/// The lanes kernel, with its instruction set out of sight.
pub(super) trait Kernel: Send {
    fn lanes(&self) -> usize;

    /// Makes deductions from `clues`, one puzzle to a lane, for as long as `worth` lanes gain by it.
    fn screen(&mut self, clues: &[&Cells; MAX_LANES], used: LaneMask, worth: usize) -> Standing;

    /// After `screen`, writes the digits of each solved lane, and nonsense for the others.
    fn read_solutions(&mut self, solutions: &mut [Cells; MAX_LANES]);

    /// After `screen`, writes the position of each lane.
    fn read_nodes(&mut self, nodes: &mut [Node], to: &Slots);

    /// Loads a node into each lane, sweeps, chooses a cell to branch on, and stores the result.
    /// Every load comes before the first store.
    fn round(&mut self, nodes: &mut [Node], from: &Slots, to: &Slots, effort: Effort) -> Standing;
}

/// How much deduction a round makes.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub sweeps: usize,
    pub crowded_triads: bool,
}

/// Clues and solutions travel two cells to a byte. These are the first cells of the 16 that go in
/// the low and the high halves of each tile's bytes.
const PACKED_CELLS: [[usize; 2]; 3] = [[0, 16], [32, 48], [64, 65]];

/// [`locate`] for every cell, and for the seven bits that fill up a node's last byte of nines.
static PLACES: [(u8, u8); 88] = {
    let mut places = [(0, 0); 88];
    let mut cell = 0;
    while cell < 81 {
        places[cell] = (locate(cell).0 as u8, locate(cell).1 as u8);
        cell += 1;
    }
    places
};

#[inline(always)]
fn place(cell: usize) -> (usize, usize) {
    (usize::from(PLACES[cell].0), usize::from(PLACES[cell].1))
}

#[inline(always)]
fn sixteen(bytes: &[u8], start: usize) -> [u8; 16] {
    *bytes[start..].first_chunk().expect("tiles lie inside their records")
}

pub(super) struct VectorKernel<S: Simd> {
    planes: Planes<S>,
    tile: Tile<S>,
}

impl<S: Simd> VectorKernel<S> {
    pub fn boxed(simd: S) -> Box<dyn Kernel> {
        Box::new(VectorKernel { planes: Planes::new(simd), tile: Tile::new(simd) })
    }

    #[inline(always)]
    fn load_clues(&mut self, clues: &[&Cells; MAX_LANES]) {
        let VectorKernel { planes, tile } = self;
        let simd = planes.simd;
        for [low, high] in PACKED_CELLS {
            tile.fill(
                #[inline(always)]
                |lane| {
                    let low = gather(simd, lane, #[inline(always)] |lane| sixteen(clues[lane], low));
                    let high = gather(simd, lane, #[inline(always)] |lane| sixteen(clues[lane], high));
                    low | (high.bitcast::<Plane<S>>() << 4).bitcast::<S::u8s>()
                },
            );
            for byte in 0..16 {
                let bits = tile.get(byte);
                // The first four digits' planes hold the clue in binary for now.
                for bit in 0..8 {
                    let (at, spot) = place([low, high][bit / 4] + byte);
                    planes.candidates[at][bit % 4][spot] = bits[bit];
                }
            }
        }
        for at in 0..9 {
            let candidates = &mut planes.candidates[at];
            for spot in 0..9 {
                let [a, b, c, d] = [0, 1, 2, 3].map(#[inline(always)] |bit| candidates[bit][spot]);
                planes.open[at][spot] = !(a | b | c | d);
                let low = [a & !b & !c, !a & b & !c, a & b & !c, !a & !b & c];
                let high = [a & !b & c, !a & b & c, a & b & c, d & !a, d & a];
                unroll!(9, |digit| candidates[digit][spot] = match digit {
                    0 => low[0] & !d,
                    1..4 => low[digit % 4],
                    _ => high[digit.saturating_sub(4)],
                });
            }
            for digit in 0..9 {
                let given = candidates[digit];
                let [a, b, c] = triads_of::<S>(&given)[0];
                let missing = !(a | b | c);
                candidates[digit] = unroll!(9, |i| given[i] | planes.open[at][i] & missing);
                planes.triads[at][digit] = triads_of::<S>(&candidates[digit]);
            }
        }
    }

    #[inline(always)]
    fn store_solutions(&mut self, solutions: &mut [Cells; MAX_LANES]) {
        let VectorKernel { planes, tile } = self;
        for [low, high] in PACKED_CELLS {
            for byte in 0..16 {
                let [a, b] = [planes.binary(low + byte), planes.binary(high + byte)];
                tile.set(byte, unroll!(8, |bit| [a, b][bit / 4][bit % 4]));
            }
            tile.drain(
                #[inline(always)]
                |lane, packed| {
                    let shifted = (packed.bitcast::<Plane<S>>() >> 4).bitcast::<S::u8s>();
                    for (start, half) in [(low, packed), (high, shifted)] {
                        scatter::<S>(half & 15, lane, #[inline(always)] |lane, bytes| {
                            solutions[lane][start..][..16].copy_from_slice(bytes)
                        });
                    }
                },
            );
        }
    }

    #[inline(never)]
    fn load_nodes(&mut self, nodes: &[Node], from: &Slots) {
        let VectorKernel { planes, tile } = self;
        let simd = planes.simd;
        simd.vectorize(#[inline(always)] || {
        for start in (0..96).step_by(16) {
            tile.fill(#[inline(always)] |lane| {
                gather(simd, lane, #[inline(always)] |lane| sixteen(&nodes[from[lane] as usize].0, start))
            });
            for byte in start..Node::NINES.min(start + 16) {
                let ((at, spot), bits) = (place(byte), tile.get(byte % 16));
                unroll!(8, |digit| planes.candidates[at][digit][spot] = bits[digit]);
            }
        }
        for byte in Node::NINES..Node::BRANCH {
            let first = 8 * (byte - Node::NINES);
            for (cell, plane) in (first..81).zip(tile.get(byte % 16)) {
                let (at, spot) = place(cell);
                planes.candidates[at][8][spot] = plane;
            }
        }
        planes.prime();
        })
    }

    #[inline(never)]
    fn store_nodes(&mut self, branch: &[Plane<S>; 8], nodes: &mut [Node], to: &Slots) {
        let VectorKernel { planes, tile } = self;
        planes.simd.vectorize(#[inline(always)] || {
        for start in (0..96).step_by(16) {
            for byte in start..(Node::BRANCH + 1).min(start + 16) {
                let bits = match byte {
                    ..Node::NINES => {
                        let (at, spot) = place(byte);
                        unroll!(8, |digit| planes.candidates[at][digit][spot])
                    }
                    Node::BRANCH => *branch,
                    _ => unroll!(8, |bit| {
                        let (at, spot) = place(8 * (byte - Node::NINES) + bit);
                        planes.candidates[at][8][spot]
                    }),
                };
                tile.set(byte % 16, bits);
            }
            tile.drain(#[inline(always)] |lane, vector| {
                scatter::<S>(vector, lane, #[inline(always)] |lane, bytes| {
                    nodes[to[lane] as usize].0[start..][..16].copy_from_slice(bytes)
                })
            });
        }
        })
    }
}

impl<S: Simd> Planes<S> {
    /// The digit of a solved cell in binary, lowest bit first.
    #[inline(always)]
    fn binary(&self, cell: usize) -> [Plane<S>; 4] {
        let (at, spot) = place(cell);
        let [one, two, three, four, five, six, seven, eight, nine] =
            unroll!(9, |digit| self.candidates[at][digit][spot]);
        [one | three | five | seven | nine, two | three | six | seven, four | five | six | seven, eight | nine]
    }

    /// The lanes in which some cell has several candidates. A sweep's own report falls short of
    /// this where two hidden singles claim one cell.
    #[inline(always)]
    fn unsolved(&self) -> Plane<S> {
        let mut unsolved = self.none();
        for candidates in &self.candidates {
            for spot in 0..9 {
                unsolved |= tally::<S>(unroll!(9, |digit| candidates[digit][spot])).1;
            }
        }
        unsolved
    }
}

#[inline(always)]
fn standing<S: Simd>(dead: Plane<S>, open: Plane<S>, moved: Plane<S>) -> Standing {
    Standing {
        dead: LaneMask::from_words(dead.as_slice()),
        solved: LaneMask::from_words((!dead & !open).as_slice()),
        stalled: LaneMask::from_words((!dead & open & !moved).as_slice()),
    }
}

impl<S: Simd> Kernel for VectorKernel<S> {
    fn lanes(&self) -> usize {
        8 * size_of::<Plane<S>>()
    }

    fn screen(&mut self, clues: &[&Cells; MAX_LANES], used: LaneMask, worth: usize) -> Standing {
        self.planes.simd.vectorize(
            #[inline(always)]
            || {
                self.load_clues(clues);
                self.planes.sweep::<false>();
                loop {
                    let swept = self.planes.sweep::<true>();
                    let gaining = swept.moved & swept.open & !swept.dead;
                    if (LaneMask::from_words(gaining.as_slice()) & used).len() < worth {
                        return standing::<S>(swept.dead, self.planes.unsolved(), swept.moved);
                    }
                }
            },
        )
    }

    fn read_solutions(&mut self, solutions: &mut [Cells; MAX_LANES]) {
        self.planes.simd.vectorize(#[inline(always)] || self.store_solutions(solutions))
    }

    fn read_nodes(&mut self, nodes: &mut [Node], to: &Slots) {
        self.store_nodes(&[self.planes.none(); 8], nodes, to);
    }

    fn round(&mut self, nodes: &mut [Node], from: &Slots, to: &Slots, effort: Effort) -> Standing {
        self.load_nodes(nodes, from);
        for _ in 1..effort.sweeps {
            self.planes.sweep::<false>();
        }
        if effort.crowded_triads {
            self.planes.clear_crowded_triads();
        }
        let swept = self.planes.sweep::<true>();
        let choice = self.planes.choose();
        self.store_nodes(&choice.cell, nodes, to);
        standing::<S>(swept.dead, choice.open, swept.moved)
    }
}
