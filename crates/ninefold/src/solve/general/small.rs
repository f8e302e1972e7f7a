//! Many small grids at once, one node to each bit of a vector.
//!
//! It is the idea of the [classic lanes](crate::solve::classic), for any layout whose cells fit 64
//! bytes, with each cell's candidates in a byte. A round applies singles to a vector's worth of nodes.
//! That finishes most small puzzles. A node that stalls is split in two, and both halves wait for a later
//! round. The few searches that grow long are given up, and left to the plain search.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16};

use crate::grid::{DigitSet, Grid, Layout, Shape};
use crate::solve::simd::transpose::{
    blocks, gather, lane_of, records, scatter, transpose_bits, transpose_bytes,
};
use crate::solve::simd::{LaneMask, MAX_LANES, Plane, unroll};
use crate::solve::{InstructionSet, Probe};

/// The sizes that this takes.
pub(in crate::solve) const SIZES: [usize; 3] = [4, 6, LARGEST];
const LARGEST: usize = 8;

/// The fewest nodes that repay a round.
pub(in crate::solve) const FEW: usize = 8;

/// The splits after which a search is given up. Only a loose grid has so many.
const MOST_SPLITS: u8 = 32;

/// The candidates of each cell.
type Node = [u8; LARGEST * LARGEST];

/// What the lanes have found out about one grid.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Tally {
    found: u64,
    splits: u8,
    is_given_up: bool,
    first: Node,
}

impl Tally {
    /// The solutions up to the limit, unless the search was given up short of it.
    pub fn found(&self, limit: u64) -> Option<u64> {
        (self.found >= limit || !self.is_given_up).then_some(self.found.min(limit))
    }

    /// The first of them.
    #[inline]
    pub fn solution(&self, shape: Shape) -> Grid {
        Grid::from_padded(shape, self.first)
    }
}

/// Searches some grids, which are all of one shape, for `limit` solutions each. If there are `probes`,
/// each grid lacks the candidate that its own denies.
#[inline(never)]
pub(in crate::solve) fn search(
    grids: &[&Grid],
    probes: &[Probe],
    limit: u64,
    isa: InstructionSet,
) -> Vec<Tally> {
    dispatch!(isa.level(), simd => search_in(simd, grids, probes, limit, isa.lanes()))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn search_in<S: Simd>(
    simd: S,
    grids: &[&Grid],
    probes: &[Probe],
    limit: u64,
    width: usize,
) -> Vec<Tally> {
    let Some(shape) = grids.first().map(|grid| grid.shape()) else { return Vec::new() };
    let mut tallies =
        vec![Tally { found: 0, splits: 0, is_given_up: false, first: [0; _] }; grids.len()];
    let (mut unbegun, mut waiting) = (grids.iter().enumerate(), Vec::<(usize, Node)>::new());
    let (mut nodes, mut owners) = ([[0; _]; MAX_LANES], Vec::with_capacity(width));
    let is_cell: Node =
        std::array::from_fn(|place| if place < shape.cell_count() { !0 } else { 0 });
    let mut planes = Planes { simd, cells: [[Plane::<S>::splat(simd, 0); _]; _] };
    while unbegun.len() + waiting.len() >= FEW {
        owners.clear();
        for node in &mut nodes[..width] {
            if let Some((owner, next)) = waiting.pop() {
                *node = next;
                owners.push(owner);
            } else if let Some((owner, grid)) = unbegun.next() {
                *node = root(simd, grid);
                if let Some(&Probe { cell, value }) = probes.get(owner) {
                    node[cell] &= !DigitSet::of_value(shape, value).bits() as u8;
                }
                owners.push(owner);
            }
        }
        let [solved, dead] = planes.round(Layout::plain(shape), &mut nodes);
        for (lane, &owner) in owners.iter().enumerate() {
            let (tally, node) = (&mut tallies[owner], &nodes[lane]);
            if solved.contains(lane) {
                if tally.found == 0 {
                    tally.first = digits(simd, node);
                    tally.first.iter_mut().zip(&is_cell).for_each(|(digit, mask)| *digit &= mask);
                }
                tally.found += 1;
            } else if dead.contains(lane) || tally.found >= limit {
                continue;
            } else if tally.splits == MOST_SPLITS {
                tally.is_given_up = true;
            } else {
                tally.splits += 1;
                waiting.extend(halves(node, shape).map(|half| (owner, half)));
            }
        }
    }
    let left = waiting.iter().map(|it| it.0).chain(unbegun.map(|it| it.0));
    left.for_each(|owner| tallies[owner].is_given_up = true);
    tallies
}

/// Each byte of a node, by way of `change`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn mapped<S: Simd>(simd: S, mut node: Node, change: impl Fn(u8x16<S>) -> u8x16<S>) -> Node {
    for bytes in node.as_chunks_mut::<16>().0 {
        change(u8x16::from_slice(simd, bytes)).store_slice(bytes);
    }
    node
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn root<S: Simd>(simd: S, grid: &Grid) -> Node {
    let (mut values, all) = ([0; _], u8::MAX >> (LARGEST - grid.shape().size()));
    values[..grid.values().len()].copy_from_slice(grid.values());
    let bits = u8x16::simd_from(simd, [all, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
    mapped(
        simd,
        values,
        #[inline(always)]
        |values| bits.swizzle_dyn(values),
    )
}

/// The digits of a solved node.
#[cfg_attr(not(debug_assertions), inline(always))]
fn digits<S: Simd>(simd: S, node: &Node) -> Node {
    mapped(
        simd,
        *node,
        #[inline(always)]
        |bit| (bit - 1).count_ones() + 1,
    )
}

/// A cell with the fewest candidates, with its lowest and without.
#[cfg_attr(not(debug_assertions), inline(always))]
fn halves(node: &Node, shape: Shape) -> [Node; 2] {
    let cells = &node[..shape.cell_count()];
    let cell = (2..=8).find_map(|count| cells.iter().position(|it| it.count_ones() == count));
    let cell = cell.expect("a node that is neither solved nor dead has an open cell");
    let lowest = node[cell].isolate_lowest_one();
    [lowest, node[cell] ^ lowest].map(|digits| {
        let mut half = *node;
        half[cell] = digits;
        half
    })
}

/// By cell and digit.
struct Planes<S: Simd> {
    simd: S,
    cells: [[Plane<S>; LARGEST]; LARGEST * LARGEST],
}

/// What a sweep saw in each lane.
struct Swept<S: Simd> {
    changed: Plane<S>,
    open: Plane<S>,
    dead: Plane<S>,
}

impl<S: Simd> Planes<S> {
    /// Applies singles to the nodes until nothing changes. Gives the lanes that are solved, and the dead.
    #[inline(never)]
    fn round(&mut self, layout: &Layout, nodes: &mut [Node; MAX_LANES]) -> [LaneMask; 2] {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let (shape, none) = (layout.shape(), Plane::<S>::splat(self.simd, 0));
                let starts = (0..shape.cell_count()).step_by(32);
                for start in starts.clone() {
                    self.load(nodes, start);
                }
                let swept = loop {
                    let mut swept = Swept { changed: none, open: none, dead: none };
                    for house in (0..layout.house_count()).map(|house| layout.cells(house)) {
                        match house.len() {
                            4 => self.visit::<4>(house, &mut swept),
                            6 => self.visit::<6>(house, &mut swept),
                            _ => self.visit::<LARGEST>(house, &mut swept),
                        }
                    }
                    if LaneMask::of::<S>(swept.changed & !swept.dead).is_empty() {
                        break swept;
                    }
                };
                for start in starts {
                    self.store(nodes, start);
                }
                [!(swept.open | swept.dead), swept.dead].map(LaneMask::of::<S>)
            },
        )
    }

    /// Applies the naked and the hidden singles of one house.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<const SIZE: usize>(&mut self, house: &[u16], swept: &mut Swept<S>) {
        let (house, none) = (&house[..SIZE], Plane::<S>::splat(self.simd, 0));
        let [mut open, mut placed, mut once, mut twice] = [[none; SIZE]; 4];
        for place in 0..SIZE {
            let (digits, mut some) = (&self.cells[usize::from(house[place])], none);
            for digit in 0..SIZE {
                open[place] |= some & digits[digit];
                some |= digits[digit];
            }
            swept.dead |= !some;
            swept.open |= open[place];
            for digit in 0..SIZE {
                placed[digit] |= digits[digit] & !open[place];
                twice[digit] |= once[digit] & digits[digit];
                once[digit] |= digits[digit];
            }
        }
        for place in 0..SIZE {
            // In a full house, a digit that repeats leaves another with no place.
            swept.dead |= !once[place];
            let (digits, mut is_hidden) = (&mut self.cells[usize::from(house[place])], none);
            for digit in 0..SIZE {
                is_hidden |= digits[digit] & !twice[digit];
            }
            for digit in 0..SIZE {
                let gone = digits[digit] & (open[place] & placed[digit] | is_hidden & twice[digit]);
                digits[digit] ^= gone;
                swept.changed |= gone;
            }
        }
    }

    /// Transposes in the 32 cells from `start`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(&mut self, nodes: &[Node; MAX_LANES], start: usize) {
        let (cells, mut pieces) =
            (&mut self.cells[start..][..32], [[S::u8s::splat(self.simd, 0); 16]; 2]);
        for pass in 0..8 {
            for vector in 0..16 {
                let nodes = records::<S, _>(
                    pass,
                    vector,
                    #[inline(always)]
                    |lane| &nodes[lane],
                );
                [pieces[0][vector], pieces[1][vector]] = gather(self.simd, nodes, start);
            }
            for piece in 0..2 {
                let bytes = transpose_bytes::<S>(pieces[piece]);
                unroll!(16, |i| cells[16 * piece + i][pass] = bytes[i].bitcast());
            }
        }
        for cell in cells {
            *cell = transpose_bits::<S>(*cell);
        }
    }

    /// The reverse of [`Planes::load`]. It uses up those planes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store(&mut self, nodes: &mut [Node; MAX_LANES], start: usize) {
        let (cells, mut pieces) =
            (&mut self.cells[start..][..32], [[S::u8s::splat(self.simd, 0); 16]; 2]);
        for cell in &mut *cells {
            *cell = transpose_bits::<S>(*cell);
        }
        for pass in 0..8 {
            for piece in 0..2 {
                pieces[piece] =
                    transpose_bytes::<S>(unroll!(16, |i| cells[16 * piece + i][pass].bitcast()));
            }
            for vector in 0..16 {
                let halves = scatter::<S>(pieces[0][vector], pieces[1][vector]);
                unroll!(4, |block| if block < blocks::<S>() {
                    halves[block]
                        .store_slice(&mut nodes[lane_of(pass, vector, block)][start..][..32]);
                });
            }
        }
    }
}
