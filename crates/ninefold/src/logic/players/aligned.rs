//! Aligned exclusion: the ways to fill two or three cells, against the *excluders* that see them all.
//!
//! A way is out if it uses up every candidate of an excluder. A candidate is false if all its ways are.

use super::board::{Board, Flow, GO_ON, Out, each};
use super::draft::digit;
use crate::logic::{Role, Technique};
use crate::solve::variant::Set;

impl<const W: usize> Board<W> {
    pub fn aligned(&self, technique: Technique, size: usize, out: Out<'_>) -> Flow {
        let small = (2..=size).fold(Set::EMPTY, |all, count| all | self.with_count(count));
        self.align(technique, &mut Vec::new(), size, [self.open, small], out)
    }

    /// Adds some of the `later` cells to the `base` while it keeps two excluders.
    fn align(
        &self,
        technique: Technique,
        base: &mut Vec<usize>,
        size: usize,
        [mut later, excluders]: [Set<W>; 2],
        out: Out<'_>,
    ) -> Flow {
        if base.len() == size {
            let others = !base.iter().fold(0, |all, &cell| all | self.marks[cell]);
            let excluders =
                excluders.iter().filter(|&it| self.marks[it] & others == 0).collect::<Set<W>>();
            // Whatever follows within one house is a subset.
            let cells = || Set::from_iter(base.iter().copied()) | excluders;
            let is_new = excluders.is_plural() && self.map.around(cells()).next().is_none();
            return if is_new { self.exclude(technique, base, excluders, out) } else { GO_ON };
        }
        let (mut see_one, mut see_two) = (Set::EMPTY, Set::EMPTY);
        for seers in excluders.iter().map(|cell| self.map.sees[cell]) {
            (see_one, see_two) = (see_one | seers, see_two | see_one & seers);
        }
        later = later & see_two;
        while let Some(cell) = later.pop() {
            base.push(cell);
            self.align(technique, base, size, [later, excluders & self.map.sees[cell]], out)?;
            base.pop();
        }
        GO_ON
    }

    /// Calls `found` with each way to go on from `way` that has no digit twice among cells that see each other.
    fn ways(
        &self,
        base: &[usize],
        way: &mut [usize],
        filled: usize,
        found: &mut impl FnMut(&[usize]) -> Flow,
    ) -> Flow {
        let Some(&cell) = base.get(filled) else { return found(way) };
        let seen = (0..filled).filter(|&it| self.map.sees[cell].has(base[it]));
        for digit in each(self.marks[cell] & !seen.fold(0, |all, it| all | 1 << way[it])) {
            way[filled] = digit;
            self.ways(base, way, filled + 1, found)?;
        }
        GO_ON
    }

    fn exclude(
        &self,
        technique: Technique,
        base: &[usize],
        excluders: Set<W>,
        out: Out<'_>,
    ) -> Flow {
        let emptied = |way: &[usize]| {
            let used = way.iter().fold(0, |all, digit| all | 1 << digit);
            excluders.iter().find(|&cell| self.marks[cell] & !used == 0)
        };
        // Any of the cells may lose a candidate, so each takes its turn in front.
        for turn in 0..base.len() {
            let order = [0, 1, 2].map(|place| base[(turn + place) % base.len()]);
            let (order, mut way) = (&order[..base.len()], [0; 3]);
            for held in each(self.marks[order[0]] & self.digits_among(excluders)) {
                way[0] = held;
                let (way, mut cases) = (&mut way[..base.len()], Vec::new());
                let is_out = self.ways(order, way, 1, &mut |way| {
                    let Some(cell) = emptied(way) else { return Flow::Break(()) };
                    cases.push((way.to_vec(), cell));
                    GO_ON
                });
                if is_out.is_continue() && !cases.is_empty() {
                    self.tell_aligned(technique, order, &cases, out)?;
                }
            }
        }
        GO_ON
    }

    fn tell_aligned(
        &self,
        technique: Technique,
        base: &[usize],
        cases: &[(Vec<usize>, usize)],
        out: Out<'_>,
    ) -> Flow {
        let (pivot, others) = (Set::one(base[0]), Set::from_iter(base[1..].iter().copied()));
        let held = cases[0].0[0];
        let mut draft =
            self.draft(technique).part(Role::Pivot, pivot, 1 << held).with(Role::Base, others);
        draft = draft.with(Role::Wing, cases.iter().map(|case| case.1).collect());
        draft = draft.say("aligned", [self.cells(pivot), digit(held), self.cells(others)]);
        for (way, emptied) in cases {
            let (cell, its, emptied) = (self.cell(base[1]), digit(way[1]), self.cell(*emptied));
            draft = match base.get(2) {
                None => draft.say("aligned.pair", [cell, its, emptied]),
                Some(&third) => draft
                    .say("aligned.triple", [cell, its, self.cell(third), digit(way[2]), emptied]),
            };
        }
        draft.strike(pivot, 1 << held).conclude(out)
    }
}
