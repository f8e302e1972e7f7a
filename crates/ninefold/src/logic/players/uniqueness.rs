//! Arguments from the puzzle having just one solution.
//!
//! Take four empty cells on two rows and two columns, with none alone in any house. If they ended up
//! as `a b` over `b a`, the two digits could swap, and that would be a second solution. So some
//! *roof*, a corner with further candidates, has one of those. The other corners are the *floor*.
//! Where a rule bears on a corner, the swap might break it, and there is no argument.

use super::board::{Board, Digits, Flow, GO_ON, Out, choices, count, each, first};
use super::draft::{Draft, digit, digits};
use crate::logic::{Role, Technique};
use crate::solve::variant::Set;

#[derive(Clone, Copy)]
struct Rectangle<const W: usize> {
    /// A floor cell, the one beside it, the one above or below it, and the one opposite.
    corners: [usize; 4],
    cells: Set<W>,
    roof: Set<W>,
    both: Digits,
}

impl<const W: usize> Board<W> {
    /// Each rectangle, once from each floor cell.
    fn rectangles(&self, found: &mut dyn FnMut(Rectangle<W>) -> Flow) -> Flow {
        let (size, pairs) = (self.map.size, self.with_count(2));
        for corner in (pairs & self.map.free).iter() {
            let both = self.marks[corner];
            let able = (self.holders(both) & self.map.free) - Set::one(corner);
            for beside in (able & self.cells_of(corner / size)).iter() {
                for above in (able & self.cells_of(size + corner % size)).iter() {
                    let corners = [corner, beside, above, above - corner % size + beside % size];
                    let cells = Set::from_iter(corners);
                    let is_even = |house| (self.cells_of(house) & cells).len().is_multiple_of(2);
                    let is_proved =
                        |marks: &[Digits]| corners.iter().all(|&it| marks[it] & both == both);
                    if able.has(corners[3])
                        && (2 * size..self.map.houses.len()).all(is_even)
                        && self.proved.as_deref().is_none_or(is_proved)
                    {
                        let roof = cells.iter().filter(|&it| self.marks[it] & !both != 0).collect();
                        found(Rectangle { corners, cells, roof, both })?;
                    }
                }
            }
        }
        GO_ON
    }

    fn deadly(&self, technique: Technique, it: Rectangle<W>) -> Draft<'_, W> {
        let draft =
            self.draft(technique).with(Role::Floor, it.cells - it.roof).with(Role::Roof, it.roof);
        draft.say("rectangle", [self.cells(it.cells), digits(it.both)])
    }

    pub fn unique_rectangle(&self, out: Out<'_>) -> Flow {
        self.rectangles(&mut |it| {
            let Rectangle { corners, cells, roof, both } = it;
            let draft = || self.deadly(Technique::UniqueRectangle, it);
            let extra = self.digits_among(roof) & !both;
            if (cells - roof).iter().next() != Some(corners[0]) {
                return GO_ON;
            } else if let Some(cell) = roof.only() {
                return draft()
                    .say("rectangle.one", [self.cell(cell)])
                    .strike(roof, both)
                    .conclude(out);
            } else if count(extra) == 1 && self.map.seers(roof).meets(self.places[first(extra)]) {
                let draft = draft().say("rectangle.extra", [self.cells(roof), digits(extra)]);
                draft.one_of(roof, first(extra)).conclude(out)?;
            }
            if roof.len() != 2 {
                return GO_ON;
            }
            if roof.has(corners[3]) {
                self.map.around(roof).try_for_each(|house| self.roof_in_house(it, house, out))
            } else {
                self.roof_across(it, out)
            }
        })
    }

    /// Types 3 and 4: the two roof cells share a house.
    fn roof_in_house(&self, it: Rectangle<W>, house: usize, out: Out<'_>) -> Flow {
        let Rectangle { roof, both, .. } = it;
        let draft = || self.deadly(Technique::UniqueRectangle, it).show(house);
        for held in each(both).filter(|&held| self.places_in(house, held) == roof) {
            let other = both & !(1 << held);
            draft()
                .by_places(house, 1 << held)
                .say("places", [self.house(house), digit(held), self.cells(roof)])
                .say("rectangle.locked", [digits(other)])
                .strike(roof, other)
                .conclude(out)?;
        }
        let (extra, mut others) = (self.digits_among(roof) & !both, self.across(house));
        for (marks, &cell) in others.iter_mut().zip(&self.map.houses[house].cells) {
            *marks = if *marks == 0 || roof.has(cell.into()) { 0 } else { *marks | extra };
        }
        for size in count(extra).max(2) - 1..=4 {
            choices(&others[..self.map.size], size, size + 1, &mut |places, held| {
                let subset = self.picked(house, places);
                let losers = self.map.seers(subset | roof) & self.holders(held);
                if losers.is_empty() {
                    return GO_ON;
                }
                draft()
                    .with(Role::SetA, subset)
                    .say("rectangle.extra", [self.cells(roof), digits(extra)])
                    .say("rectangle.subset", [self.cells(subset), digits(held), self.house(house)])
                    .strike(losers, held)
                    .conclude(out)
            })?;
        }
        GO_ON
    }

    /// Type 6: the roof cells are opposite, and one digit is bound to the corners in both rows or columns.
    fn roof_across(&self, it: Rectangle<W>, out: Out<'_>) -> Flow {
        let (size, [corner, .., opposite]) = (self.map.size, it.corners);
        for held in each(it.both) {
            let is_bound = |&line: &usize| self.is_bound(line, held, it.cells);
            let ways =
                [[corner / size, opposite / size], [size + corner % size, size + opposite % size]];
            if let Some(lines) = ways.into_iter().find(|lines| lines.iter().all(is_bound)) {
                self.bound(Technique::UniqueRectangle, it, lines, held)
                    .say("rectangle.forced", [self.cells(it.roof), digit(held)])
                    .strike(it.roof, 1 << held)
                    .conclude(out)?;
            }
        }
        GO_ON
    }

    /// Whether a digit has yet to be placed in a line, and fits only in some cells.
    fn is_bound(&self, line: usize, digit: usize, cells: Set<W>) -> bool {
        self.places_in(line, digit).meets(cells) && (self.places_in(line, digit) - cells).is_empty()
    }

    fn bound(
        &self,
        technique: Technique,
        it: Rectangle<W>,
        lines: [usize; 2],
        held: usize,
    ) -> Draft<'_, W> {
        let draft = self.deadly(technique, it);
        let draft =
            lines.iter().fold(draft, |draft, &line| draft.show(line).by_places(line, 1 << held));
        draft.say("rectangle.bound", [self.named(lines), digit(held)])
    }

    /// One digit is bound to the corners in the row and the column of the cell opposite a floor cell.
    pub fn hidden_rectangle(&self, out: Out<'_>) -> Flow {
        self.rectangles(&mut |it| {
            let (size, opposite) = (self.map.size, it.corners[3]);
            let lines = [opposite / size, size + opposite % size];
            for held in each(it.both) {
                let other = it.both & !(1 << held);
                let is_bound = |&line: &usize| self.is_bound(line, held, it.cells);
                if self.marks[opposite] & other != 0 && lines.iter().all(is_bound) {
                    self.bound(Technique::HiddenRectangle, it, lines, held)
                        .say("rectangle.forced", [self.cell(opposite), digits(other)])
                        .strike(Set::one(opposite), other)
                        .conclude(out)?;
                }
            }
            GO_ON
        })
    }

    /// If each cell had two candidates and each digit two places in a house, the candidates that a
    /// solution does not use would be another. So the one candidate that prevents it is true.
    pub fn grave(&self, out: Out<'_>) -> Flow {
        let Some(cell) = (self.open - self.with_count(2)).only() else { return GO_ON };
        if count(self.marks[cell]) != 3 || !(self.open - self.map.free).is_empty() {
            return GO_ON;
        }
        for held in each(self.marks[cell]) {
            let is_paired = |house| {
                self.digits().all(|digit| {
                    let spared = if digit == held { Set::one(cell) } else { Set::EMPTY };
                    matches!((self.places_in(house, digit) - spared).len(), 0 | 2)
                })
            };
            if self.houses().all(is_paired) {
                let draft = self.draft(Technique::Bug).by_cells(self.open - Set::one(cell));
                let draft = draft.with(Role::Pivot, Set::one(cell));
                let draft = draft.say("grave", [digit(held), self.cell(cell)]).say("grave.two", []);
                draft.strike(Set::one(cell), !(1 << held)).conclude(out)?;
            }
        }
        GO_ON
    }
}
