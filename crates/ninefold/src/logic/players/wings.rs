//! Patterns of cells with two candidates.

use super::board::{Board, Digits, Flow, GO_ON, Out, count, each, first};
use super::draft::{digit, digits};
use crate::logic::{Role, Technique};
use crate::solve::variant::Set;

/// The most cells of a remote pair. Longer ones are left to the chains.
const LONGEST_REMOTE_PAIR: usize = 10;

impl<const W: usize> Board<W> {
    /// A pivot sees two wings, and whichever digit it has, it or a wing has `z`. The pivot of an
    /// XY-wing has two candidates, and that of an XYZ-wing has `z` as a third.
    pub fn wing(&self, technique: Technique, pivot_size: usize, out: Out<'_>) -> Flow {
        let pairs = self.with_count(2);
        for pivot in self.with_count(pivot_size).iter() {
            let own = self.marks[pivot];
            let fits = |&cell: &usize| count(self.marks[cell] & own) == pivot_size - 1;
            let mut wings = (pairs & self.map.sees[pivot]).iter().filter(fits).collect::<Set<W>>();
            while let Some(one) = wings.pop() {
                for other in wings.iter() {
                    let (a, b) = (self.marks[one], self.marks[other]);
                    let z = a & b;
                    if count(z) != 1 || own & !z != a ^ b {
                        continue;
                    }
                    let tips = Set::from_iter([one, other]);
                    let holders = (tips | Set::one(pivot)) & self.places[first(z)];
                    if !self.map.seers(holders).meets(self.places[first(z)]) {
                        continue;
                    }
                    let case = |wing: usize| {
                        [
                            self.cell(pivot),
                            digits(self.marks[wing] & !z),
                            self.cell(wing),
                            digits(z),
                        ]
                    };
                    let draft = self.draft(technique).with(Role::Pivot, Set::one(pivot));
                    let draft =
                        draft.with(Role::Wing, tips).say("cell", [self.cell(pivot), digits(own)]);
                    let draft = draft.say("if-then", case(one)).say("if-then", case(other));
                    draft.one_of(holders, first(z)).conclude(out)?;
                }
            }
        }
        GO_ON
    }

    /// Two cells with the same two digits cannot both have one of them, for that would leave it no
    /// place in some house.
    pub fn w_wing(&self, out: Out<'_>) -> Flow {
        let mut pairs = self.with_count(2);
        while let Some(one) = pairs.pop() {
            let both = self.marks[one];
            for other in (pairs - self.map.sees[one]).iter().filter(|&it| self.marks[it] == both) {
                let (tips, sees) = (Set::from_iter([one, other]), &self.map.sees);
                for link in each(both) {
                    let held = first(both & !(1 << link));
                    if !(sees[one] & sees[other]).meets(self.places[held]) {
                        continue;
                    }
                    let is_emptied = |&house: &usize| {
                        let places = self.places_in(house, link);
                        places.len() == 2
                            && (places - sees[one] - sees[other]).is_empty()
                            && places.meets(sees[one])
                            && places.meets(sees[other])
                    };
                    let Some(house) = self.houses().find(is_emptied) else { continue };
                    let places = self.places_in(house, link);
                    let draft =
                        self.draft(Technique::WWing).show(house).by_places(house, 1 << link);
                    draft
                        .with(Role::Wing, tips)
                        .part(Role::Base, places, 1 << link)
                        .say("cells", [self.cells(tips), digits(both)])
                        .say("places", [self.house(house), digit(link), self.cells(places)])
                        .say("w-wing", [self.cells(tips), digit(link)])
                        .one_of(tips, held)
                        .conclude(out)?;
                }
            }
        }
        GO_ON
    }

    /// Cells with the same two digits, each seeing the next, have them in turn.
    pub fn remote_pair(&self, out: Out<'_>) -> Flow {
        let (mut left, mut told) = (self.with_count(2), Vec::new());
        while let Some(start) = left.iter().next() {
            let both = self.marks[start];
            let alike = left.iter().filter(|&cell| self.marks[cell] == both).collect::<Set<W>>();
            left = left - alike;
            for length in 4..=alike.len().min(LONGEST_REMOTE_PAIR) {
                for start in alike.iter() {
                    self.extend_pairs(alike, &mut vec![start], length, &mut |path| {
                        self.tell_remote_pair(path, both, &mut told, out)
                    })?;
                }
            }
        }
        GO_ON
    }

    fn extend_pairs(
        &self,
        alike: Set<W>,
        path: &mut Vec<usize>,
        length: usize,
        found: &mut dyn FnMut(&[usize]) -> Flow,
    ) -> Flow {
        if path.len() == length {
            return found(path);
        }
        let (last, rest) = (path[path.len() - 1], alike - Set::one(path[path.len() - 1]));
        for next in (rest & self.map.sees[last]).iter() {
            path.push(next);
            self.extend_pairs(rest, path, length, found)?;
            path.pop();
        }
        GO_ON
    }

    fn tell_remote_pair(
        &self,
        path: &[usize],
        both: Digits,
        told: &mut Vec<(Set<W>, Digits)>,
        out: Out<'_>,
    ) -> Flow {
        let colours =
            [0, 1].map(|side| path.iter().copied().skip(side).step_by(2).collect::<Set<W>>());
        let seen =
            colours.map(|it| it.iter().fold(Set::EMPTY, |all, cell| all | self.map.sees[cell]));
        let losers = (seen[0] & seen[1] & self.holders(both)) - colours[0] - colours[1];
        if losers.is_empty() || told.contains(&(losers, both)) {
            return GO_ON;
        }
        told.push((losers, both));
        let draft = self.draft(Technique::RemotePair).with(Role::ColourA, colours[0]);
        draft
            .with(Role::ColourB, colours[1])
            .say("remote-pair", [self.path(path), digits(both)])
            .say(
                "remote-pair.sides",
                [self.cells(colours[0]), self.cells(colours[1]), self.cells(losers)],
            )
            .strike(losers, both)
            .conclude(out)
    }

    fn path(&self, cells: &[usize]) -> crate::logic::Argument {
        crate::logic::Argument::Cells(cells.iter().map(|&it| self.map.shape.cell_at(it)).collect())
    }
}
