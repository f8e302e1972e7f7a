//! Deductions in every lane at once. Nothing here branches on a single lane.

use fearless_simd::prelude::*;

use super::super::diagram::Diagram;
use super::super::{all_marks, digits};
use super::kernel::Planes;
use super::plan::{Crossing, Deduction, Plan};
use crate::solve::simd::{LaneMask, Logic, Plane};

/// Sweeping stops once fewer than one live lane in so many gains by it.
const CALM: usize = 8;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn any<S: Simd>(plane: Plane<S>) -> bool {
    !plane.simd_eq(0).all_true()
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn count<S: Simd>(plane: Plane<S>) -> usize {
    LaneMask::of::<S>(plane).len()
}

impl<S: Simd, const DIGITS: usize> Planes<S, DIGITS> {
    /// A task runs only if one of its cells has changed in some live lane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sweep(&mut self, plan: &Plan, sweeps: usize, blame: &mut [f32]) {
        (self.clock, self.changed) = (1, [1; 256]);
        self.ran.fill(0);
        for _ in 0..sweeps {
            self.moved = self.none();
            for (number, task) in plan.tasks.iter().enumerate() {
                let (cells, ran) = (&task.cells[..], self.ran[number]);
                if cells.iter().fold(0, |last, &it| last.max(self.changed[usize::from(it)])) <= ran
                {
                    continue;
                }
                let before = self.live;
                (self.ran[number], self.clock) = (self.clock, self.clock + 1);
                match &task.deduction {
                    Deduction::House => self.singles(cells),
                    Deduction::Peers => self.peers(cells),
                    &Deduction::Overlap(split) => self.overlap([&cells[..split], &cells[split..]]),
                    Deduction::Diagram(constraint, crossings) => {
                        let constraint = &plan.model.constraints[*constraint];
                        self.diagram(&constraint.diagram, cells, crossings);
                        self.ran[number] += u32::from(constraint.is_simple);
                    }
                }
                if any::<S>(before & !self.live) {
                    let share = count::<S>(before & !self.live) as f32 / cells.len() as f32;
                    cells.iter().for_each(|&cell| blame[usize::from(cell)] += share);
                    if !any::<S>(self.live) {
                        return;
                    }
                }
            }
            if count::<S>(self.moved & self.live) * CALM <= count::<S>(self.live) {
                break;
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cell(&self, cell: u8) -> &[Plane<S>; DIGITS] {
        &self.candidates.as_chunks().0[usize::from(cell)]
    }

    /// The lanes in which a cell has several candidates.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_open(&self, cell: u8) -> Plane<S> {
        let (mut one, mut two) = (self.none(), self.none());
        for &plane in self.cell(cell) {
            (one, two) = (one | plane, two.majority(one, plane));
        }
        two
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keep(&mut self, cell: u8, allowed: &[Plane<S>; DIGITS]) {
        let (mut lost, mut left) = (self.none(), self.none());
        let planes = &mut self.candidates.as_chunks_mut::<DIGITS>().0[usize::from(cell)];
        for digit in 0..DIGITS {
            lost |= planes[digit] & !allowed[digit];
            planes[digit] &= allowed[digit];
            left |= planes[digit];
        }
        self.live &= left;
        self.moved |= lost;
        let changed = &mut self.changed[usize::from(cell)];
        *changed = if any::<S>(lost & self.live) { self.clock } else { *changed };
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn singles(&mut self, cells: &[u8]) {
        let [mut placed, mut once, mut twice, mut open] = [[self.none(); DIGITS]; 4];
        let mut clash = self.none();
        for (&cell, open) in cells.iter().zip(&mut open) {
            *open = self.is_open(cell);
            let planes = self.cell(cell);
            for digit in 0..DIGITS {
                let is_placed = planes[digit] & !*open;
                clash |= placed[digit] & is_placed;
                placed[digit] |= is_placed;
                twice[digit] = twice[digit].majority(once[digit], planes[digit]);
                once[digit] |= planes[digit];
            }
        }
        // Two solved cells with one digit must fail now. As its two places, they would be guessed for ever.
        self.live &= !clash;
        for digit in 0..DIGITS {
            if digit < cells.len() {
                self.live &= once[digit];
            }
        }
        for (&cell, &open) in cells.iter().zip(&open) {
            let (planes, mut hidden) = (self.cell(cell), self.none());
            for digit in 0..DIGITS {
                hidden |= planes[digit] & !twice[digit];
            }
            let mut allowed = [self.none(); DIGITS];
            for digit in 0..DIGITS {
                allowed[digit] = !(placed[digit] & open | hidden & twice[digit]);
            }
            self.keep(cell, &allowed);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn peers(&mut self, cells: &[u8]) {
        let mut allowed = [!self.none(); DIGITS];
        for &peer in &cells[1..] {
            let (open, planes) = (self.is_open(peer), self.cell(peer));
            for digit in 0..DIGITS {
                allowed[digit] &= open | !planes[digit];
            }
        }
        self.keep(cells[0], &allowed);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn overlap(&mut self, parts: [&[u8]; 2]) {
        let held = [self.held(parts[0]), self.held(parts[1])];
        for side in 0..2 {
            let mut lost = self.none();
            for digit in 0..DIGITS {
                lost |= held[side][digit] & !held[1 - side][digit];
            }
            if any::<S>(lost & self.live) {
                for &cell in parts[side] {
                    self.keep(cell, &held[1 - side]);
                }
            }
        }
    }

    /// Keeps the candidates that lie on a path from the root to the sink.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn diagram(&mut self, diagram: &Diagram, cells: &[u8], crossings: &[Crossing]) {
        let (arcs, nodes, none) = (diagram.arcs(), diagram.nodes, self.none());
        let mut taken = [std::mem::take(&mut self.ahead), std::mem::take(&mut self.behind)];
        let [ahead, behind] = &mut taken;
        let (ahead, behind) = (&mut ahead[..nodes], &mut behind[..nodes]);
        for node in 0..nodes {
            (ahead[node], behind[node]) = (none, none);
        }
        behind[nodes - 1] = self.live;
        // A digit with no place in the rest of a house must be in the set.
        let mut is_free = [!none; DIGITS];
        for crossing in crossings.iter().take_while(|it| it.is_house) {
            let held = self.held(&crossing.others);
            for digit in 0..DIGITS {
                is_free[digit] &= held[digit];
            }
            for &cell in &crossing.own {
                self.keep(cell, &held);
            }
        }
        let all = all_marks(self.size);
        for (sink, &set) in behind.iter_mut().rev().zip(&diagram.sets) {
            *sink = self.live;
            for digit in digits(all & !set) {
                *sink &= is_free[digit];
            }
        }
        for (layer, &cell) in cells.iter().enumerate().skip(1).rev() {
            for (digit, &plane) in self.cell(cell).iter().enumerate() {
                if any::<S>(plane & self.live) {
                    for &[from, to] in arcs.run(layer, digit) {
                        let onward = behind[usize::from(to)] & plane;
                        behind[usize::from(from)] |= onward;
                    }
                }
            }
        }
        ahead[0] = self.live;
        for (layer, &cell) in cells.iter().enumerate() {
            let mut supported = [none; DIGITS];
            for (digit, &plane) in self.cell(cell).iter().enumerate() {
                if any::<S>(plane & self.live) {
                    let mut support = none;
                    for &[from, to] in arcs.run(layer, digit) {
                        let path = ahead[usize::from(from)] & plane & behind[usize::from(to)];
                        ahead[usize::from(to)] |= path;
                        support |= path;
                    }
                    supported[digit] = support;
                }
            }
            self.keep(cell, &supported);
        }
        // And a digit of every set leaves the cells that see all its places.
        let mut is_avoidable = [none; DIGITS];
        for (&sink, &set) in ahead.iter().rev().zip(&diagram.sets) {
            for digit in digits(all & !set) {
                is_avoidable[digit] |= sink;
            }
        }
        for crossing in crossings {
            let (mut allowed, mut is_lost) = (self.held(&crossing.own), none);
            for digit in 0..DIGITS {
                allowed[digit] |= is_avoidable[digit];
                is_lost |= !allowed[digit];
            }
            if any::<S>(is_lost & self.live) {
                for &cell in &crossing.others {
                    self.keep(cell, &allowed);
                }
            }
        }
        [self.ahead, self.behind] = taken;
    }

    /// For each digit, the lanes in which one of some cells may hold it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn held(&self, cells: &[u8]) -> [Plane<S>; DIGITS] {
        let mut held = [self.none(); DIGITS];
        for &cell in cells {
            let planes = self.cell(cell);
            for digit in 0..DIGITS {
                held[digit] |= planes[digit];
            }
        }
        held
    }
}
