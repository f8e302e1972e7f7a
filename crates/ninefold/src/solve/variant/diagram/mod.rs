//! Decision diagrams: a term as a layered graph, whose paths are the ways to fill its cells.
//!
//! Three cells that add up to 7 with no repeat are 1, 2 and 4 in any order:
//!
//! ```text
//!        ┌─1─▶ ○ ─2─▶ ● ─4─┐       Each layer belongs to a cell, and each edge has digits.
//! root ──┼─2─▶ ○ ─1─▶ ●    ├─▶ sink
//!        └─4─▶ …           ┘       The two ● are one node, since the same may follow each.
//! ```
//!
//! To propagate, go forward over the edges that still have a candidate, and then backward over those
//! that were reached. A candidate on no edge of the way back is in no solution.

mod cache;
mod compile;

use std::sync::OnceLock;

pub(super) use self::cache::obtain;
use super::{Marks, digits, is_single};

/// A term, compiled. Its root is node 0, and its sinks are the last.
pub(super) struct Diagram {
    pub nodes: usize,
    /// The nodes that it had before equal ones were merged, which is what compiling it cost.
    pub unrolled: usize,
    /// One layer after another.
    edges: Vec<Edge>,
    /// Where each layer ends in `edges`.
    ends: Vec<u32>,
    /// If its cells all differ, it may have a sink for each set of digits that they can hold. These are
    /// the sets, from the last node back. Otherwise there is one sink, and no set.
    pub sets: Vec<Marks>,
    /// If not, it grew too wide, and may have paths that the term forbids.
    pub is_exact: bool,
    /// With two cells and one sink: for each node between them, the digits into it and out of it.
    pub pair: Option<Box<Pair>>,
    arcs: OnceLock<Arcs>,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    from: u16,
    to: u16,
    digits: Marks,
}

/// The edges as the lanes want them: one for each digit, in runs that share a layer and a digit.
pub(super) struct Arcs {
    ends: Vec<[u16; 2]>,
    /// For each layer, where each digit's run begins, and where the last ends.
    starts: Vec<[u32; 17]>,
}

/// A diagram of two cells, in a form that takes a few vector operations. Most terms are such.
pub(super) struct Pair([[Marks; 16]; 2]);

impl Pair {
    fn of(edges: &[Edge], first_layer: usize) -> Box<Pair> {
        let mut digits = [[0; 16]; 2];
        edges[..first_layer].iter().for_each(|it| digits[0][usize::from(it.to) - 1] = it.digits);
        edges[first_layer..].iter().for_each(|it| digits[1][usize::from(it.from) - 1] = it.digits);
        Box::new(Pair(digits))
    }

    /// As [`Diagram::narrow`], but with no path it leaves no marks.
    #[inline(always)]
    pub fn narrow(&self, [first, second]: [Marks; 2]) -> ([Marks; 2], Marks) {
        let (mut kept, mut needed) = ([0; 2], Marks::MAX);
        for node in 0..16 {
            let (a, b) = (self.0[0][node] & first, self.0[1][node] & second);
            let is_live = Marks::from((a != 0) & (b != 0)).wrapping_neg();
            let forced = |marks: Marks| marks & Marks::from(is_single(marks)).wrapping_neg();
            kept = [kept[0] | a & is_live, kept[1] | b & is_live];
            needed &= forced(a) | forced(b) | !is_live;
        }
        (kept, needed)
    }
}

/// Room for [`Diagram::narrow`] to work in.
#[derive(Default)]
pub(super) struct Scratch {
    nodes: Vec<u32>,
    live: Vec<Edge>,
    starts: Vec<usize>,
}

impl Diagram {
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    fn layers(&self) -> impl Iterator<Item = &[Edge]> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.edges[std::mem::replace(&mut start, end as usize)..end as usize])
    }

    /// Keeps, of the `marks` of each layer, those on a path. Returns the digits that every path has,
    /// or nothing if there is no path.
    pub fn narrow(&self, marks: &mut [Marks], scratch: &mut Scratch) -> Option<Marks> {
        if scratch.live.len() <= self.edges.len() {
            scratch.live.resize(self.edges.len() + 1, Edge::default());
        }
        let Scratch { nodes, live, starts } = scratch;
        nodes.clear();
        nodes.resize(self.nodes, 0);
        starts.clear();
        // Going forward, a node holds whether it was reached. No branch here could be predicted.
        let mut count = 0;
        nodes[0] = u32::MAX;
        for (edges, &marks) in self.layers().zip(&*marks) {
            starts.push(count);
            for edge in edges {
                let digits = edge.digits & marks & nodes[usize::from(edge.from)] as Marks;
                nodes[usize::from(edge.to)] |= u32::from(digits != 0).wrapping_neg();
                live[count] = Edge { digits, ..*edge };
                count += usize::from(digits != 0);
            }
        }
        let (inner, sinks) = nodes.split_at_mut(self.nodes - self.sets.len().max(1));
        if sinks.iter().all(|&sink| sink == 0) {
            return None;
        }
        // Going back, it holds the digits that some way on to the sink avoids, and above them a 1.
        inner.fill(0);
        for (marks, &start) in marks.iter_mut().zip(&*starts).rev() {
            let mut kept = 0;
            for edge in &live[start..count] {
                let (onward, digits) = (nodes[usize::from(edge.to)], u32::from(edge.digits));
                let forced = if digits & (digits - 1) == 0 { digits } else { 0 };
                nodes[usize::from(edge.from)] |= onward & !forced;
                kept |= digits & onward >> 16;
            }
            (*marks, count) = (kept as Marks, start);
        }
        Some(!nodes[0] as Marks)
    }

    pub fn arcs(&self) -> &Arcs {
        self.arcs.get_or_init(|| {
            let mut arcs = Arcs { ends: Vec::new(), starts: Vec::new() };
            for edges in self.layers() {
                let mut starts = [0; 17];
                edges
                    .iter()
                    .flat_map(|edge| digits(edge.digits))
                    .for_each(|it| starts[it + 1] += 1);
                starts[0] = arcs.ends.len() as u32;
                (1..17).for_each(|digit| starts[digit] += starts[digit - 1]);
                arcs.ends.resize(starts[16] as usize, [0; 2]);
                arcs.starts.push(starts);
                for edge in edges {
                    for digit in digits(edge.digits) {
                        arcs.ends[starts[digit] as usize] = [edge.from, edge.to];
                        starts[digit] += 1;
                    }
                }
            }
            arcs
        })
    }
}

impl Arcs {
    /// The two ends of each edge of a layer that has a digit.
    #[inline(always)]
    pub fn run(&self, layer: usize, digit: usize) -> &[[u16; 2]] {
        let starts = &self.starts[layer];
        &self.ends[starts[digit] as usize..starts[digit + 1] as usize]
    }
}
