//! The planes, and the ways in and out of them.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::nodes::Chunk;
use super::plan::{Choice, Plan};
use crate::solve::InstructionSet;
use crate::solve::simd::transpose::{
    blocks, gather, lane_of, records, scatter, transpose_bits, transpose_bytes,
};
use crate::solve::simd::{LaneMask, MAX_LANES, Plane, unroll};

/// How the lanes stand after some sweeps.
pub(super) struct Standing {
    pub live: LaneMask,
    /// The last sweep still found something.
    pub moved: LaneMask,
}

/// The kernel, with its instruction set and its number of digits out of sight.
pub(super) trait Kernel: Send {
    /// Loads a node into each lane, of which the first `count` are in use.
    fn load(&mut self, nodes: &[Chunk], count: usize);

    /// Sweeps up to so many times. Each cell's `blame` grows by the lanes that its tasks killed.
    fn settle(&mut self, plan: &Plan, sweeps: usize, blame: &mut [f32]) -> Standing;

    /// Finds each lane's open choice whose candidates have the least total price, counted from 1. A lane
    /// with none has 0.
    fn choose(&mut self, choices: &[Choice], prices: &[u16], chosen: &mut [u16; MAX_LANES]);

    /// Writes each lane's node. This uses up the planes.
    fn store(&mut self, nodes: &mut [Chunk]);
}

pub(super) fn new(plan: &Plan, isa: InstructionSet) -> Box<dyn Kernel> {
    fn boxed<S: Simd>(simd: S, plan: &Plan) -> Box<dyn Kernel> {
        match plan.packing.stride {
            9 => Box::new(Planes::<S, 9>::new(simd, plan)),
            _ => Box::new(Planes::<S, 16>::new(simd, plan)),
        }
    }
    dispatch!(isa.level(), simd => boxed(simd, plan))
}

/// The candidates of every lane. A grid with fewer digits leaves the higher planes empty.
pub(super) struct Planes<S: Simd, const DIGITS: usize> {
    pub simd: S,
    pub size: usize,
    /// By cell and digit.
    pub candidates: Vec<Plane<S>>,
    pub live: Plane<S>,
    pub moved: Plane<S>,
    /// When each cell last changed in a live lane, and when each task last ran.
    pub changed: [u32; 256],
    pub ran: Vec<u32>,
    pub clock: u32,
    /// For each node of a diagram: it can be reached from the root; it can reach the sink.
    pub ahead: Vec<Plane<S>>,
    pub behind: Vec<Plane<S>>,
}

impl<S: Simd, const DIGITS: usize> Planes<S, DIGITS> {
    fn new(simd: S, plan: &Plan) -> Self {
        let none = Plane::<S>::splat(simd, 0);
        let nodes = plan.model.constraints.iter().map(|it| it.diagram.nodes).max().unwrap_or(0);
        Planes {
            simd,
            size: plan.model.size,
            candidates: vec![none; 256 * plan.packing.chunks],
            live: none,
            moved: none,
            changed: [0; 256],
            ran: vec![0; plan.tasks.len()],
            clock: 0,
            ahead: vec![none; nodes],
            behind: vec![none; nodes],
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn none(&self) -> Plane<S> {
        Plane::<S>::splat(self.simd, 0)
    }
}

impl<S: Simd, const DIGITS: usize> Kernel for Planes<S, DIGITS> {
    fn load(&mut self, nodes: &[Chunk], count: usize) {
        load(self.simd, nodes, &mut self.candidates);
        self.live = LaneMask::first(count).plane(self.simd);
    }

    fn settle(&mut self, plan: &Plan, sweeps: usize, blame: &mut [f32]) -> Standing {
        self.simd.vectorize(
            #[inline(always)]
            || self.sweep(plan, sweeps, blame),
        );
        Standing { live: LaneMask::of::<S>(self.live), moved: LaneMask::of::<S>(self.moved) }
    }

    fn choose(&mut self, choices: &[Choice], prices: &[u16], chosen: &mut [u16; MAX_LANES]) {
        super::choose::cheapest::<S>(&self.candidates, self.live, choices, prices, chosen);
    }

    fn store(&mut self, nodes: &mut [Chunk]) {
        store(self.simd, &mut self.candidates, nodes);
    }
}

/// Each byte of a node becomes eight planes, and waits in them between the two steps of the transpose.
#[inline(never)]
fn load<S: Simd>(simd: S, nodes: &[Chunk], planes: &mut [Plane<S>]) {
    let (bytes, _) = planes.as_chunks_mut::<8>();
    let chunks = bytes.len() / 32;
    simd.vectorize(
        #[inline(always)]
        || {
            for (chunk, bytes) in bytes.as_chunks_mut::<32>().0.iter_mut().enumerate() {
                for pass in 0..8 {
                    let mut halves = [[S::u8s::splat(simd, 0); 16]; 2];
                    for vector in 0..16 {
                        let sources = records::<S, _>(
                            pass,
                            vector,
                            #[inline(always)]
                            |lane| &nodes[lane * chunks + chunk],
                        );
                        [halves[0][vector], halves[1][vector]] = gather(simd, sources, 0);
                    }
                    for half in 0..2 {
                        let turned = transpose_bytes::<S>(halves[half]);
                        unroll!(16, |i| bytes[16 * half + i][pass] = turned[i].bitcast());
                    }
                }
                for byte in bytes {
                    *byte = transpose_bits::<S>(*byte);
                }
            }
        },
    )
}

#[inline(never)]
fn store<S: Simd>(simd: S, planes: &mut [Plane<S>], nodes: &mut [Chunk]) {
    let (bytes, _) = planes.as_chunks_mut::<8>();
    let chunks = bytes.len() / 32;
    simd.vectorize(
        #[inline(always)]
        || {
            for (chunk, bytes) in bytes.as_chunks_mut::<32>().0.iter_mut().enumerate() {
                for byte in &mut *bytes {
                    *byte = transpose_bits::<S>(*byte);
                }
                for pass in 0..8 {
                    let mut halves = [[S::u8s::splat(simd, 0); 16]; 2];
                    for half in 0..2 {
                        halves[half] = transpose_bytes::<S>(unroll!(16, |i| bytes[16 * half + i]
                            [pass]
                            .bitcast()));
                    }
                    for vector in 0..16 {
                        let pieces = scatter::<S>(halves[0][vector], halves[1][vector]);
                        unroll!(4, |block| if block < blocks::<S>() {
                            pieces[block].store_slice(
                                &mut nodes[lane_of(pass, vector, block) * chunks + chunk],
                            );
                        });
                    }
                }
            }
        },
    )
}
