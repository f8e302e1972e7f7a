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

/// The most cells of a loop.
const LONGEST_LOOP: usize = 12;

/// Cells in which two digits could swap, but for the `roof`.
#[derive(Clone, Copy)]
struct Deadly<const W: usize> {
    technique: Technique,
    cells: Set<W>,
    roof: Set<W>,
    both: Digits,
}

/// A floor cell, the one beside it, the one above or below it, and the one opposite.
type Corners = [usize; 4];

impl<const W: usize> Board<W> {
    /// The cells in which two digits could stand either way round, as far as rules and marks go.
    fn swappable(&self, both: Digits) -> Set<W> {
        let able = self.holders(both) & self.map.free;
        let Some(proved) = &self.proved else { return able };
        able.iter().filter(|&cell| proved[cell] & both == both).collect()
    }

    /// Each rectangle, once from each floor cell.
    fn rectangles(
        &self,
        technique: Technique,
        found: &mut dyn FnMut(Deadly<W>, Corners) -> Flow,
    ) -> Flow {
        let (size, pairs, areas) = (self.map.size, self.with_count(2), &self.map.areas);
        for corner in (pairs & self.map.free).iter() {
            let (both, row, column) = (self.marks[corner], corner / size, corner % size);
            let able = self.swappable(both);
            let lines =
                [row, size + column].map(|it| (able & self.cells_of(it)) - Set::one(corner));
            for beside in lines[0].iter().filter(|_| able.has(corner)) {
                for above in lines[1].iter() {
                    let corners = [corner, beside, above, above + beside - corner];
                    if corners.iter().fold(0, |odd, &it| odd ^ areas[it]) == 0
                        && able.has(corners[3])
                    {
                        let roof =
                            corners.into_iter().filter(|&it| self.marks[it] & !both != 0).collect();
                        found(
                            Deadly { technique, cells: Set::from_iter(corners), roof, both },
                            corners,
                        )?;
                    }
                }
            }
        }
        GO_ON
    }

    fn deadly(&self, it: Deadly<W>) -> Draft<'_, W> {
        let draft = self
            .draft(it.technique)
            .with(Role::Floor, it.cells - it.roof)
            .with(Role::Roof, it.roof);
        draft.say("rectangle", [self.cells(it.cells), digits(it.both)])
    }

    pub fn unique_rectangle(&self, out: Out<'_>) -> Flow {
        self.rectangles(Technique::UniqueRectangle, &mut |it, corners| {
            if (it.cells - it.roof).iter().next() != Some(corners[0]) {
                return GO_ON;
            }
            self.by_roof(it, out)?;
            let is_across = it.roof == Set::from_iter([corners[1], corners[2]]);
            if is_across { self.roof_across(it, corners, out) } else { GO_ON }
        })
    }

    /// The same for six cells or more, which lead round by rows and columns in turn.
    pub fn unique_loop(&self, out: Out<'_>) -> Flow {
        let mut left = self.with_count(2) & self.map.free;
        while let Some(start) = left.pop() {
            let both = self.marks[start];
            let alike = each(both).fold(self.open, |cells, digit| cells & self.places[digit]);
            if (alike & left).len() < 3 {
                continue;
            }
            // A loop is followed from the first cell of its floor.
            let able =
                (alike & self.swappable(both)) - (self.with_count(2) - left - Set::one(start));
            let it = Deadly {
                technique: Technique::UniqueLoop,
                cells: Set::one(start),
                roof: Set::EMPTY,
                both,
            };
            if able.has(start) {
                self.extend_loop(it, [start; 2], 1, able - it.cells, out)?;
            }
        }
        GO_ON
    }

    /// Goes on from the last of so many cells. No line is used twice, so its other cells are no longer `able`.
    fn extend_loop(
        &self,
        it: Deadly<W>,
        [start, last]: [usize; 2],
        length: usize,
        able: Set<W>,
        out: Out<'_>,
    ) -> Flow {
        let size = self.map.size;
        let line = self.cells_of(if length % 2 == 1 { last / size } else { size + last % size });
        if length > 1 && line.has(start) {
            let is_even = it.cells.iter().fold(0, |odd, cell| odd ^ self.map.areas[cell]) == 0;
            return if length > 4 && is_even { self.by_roof(it, out) } else { GO_ON };
        }
        for next in (able & line).iter().filter(|_| length < LONGEST_LOOP) {
            let is_roof = self.marks[next] != it.both;
            if !is_roof || !it.roof.is_plural() {
                let roof = if is_roof { it.roof | Set::one(next) } else { it.roof };
                let longer = Deadly { cells: it.cells | Set::one(next), roof, ..it };
                self.extend_loop(longer, [start, next], length + 1, able - line, out)?;
            }
        }
        GO_ON
    }

    /// Types 1 to 5: some cell of the roof has one of its further candidates.
    fn by_roof(&self, it: Deadly<W>, out: Out<'_>) -> Flow {
        let Deadly { roof, both, .. } = it;
        let extra = self.digits_among(roof) & !both;
        if let Some(cell) = roof.only() {
            return self
                .deadly(it)
                .say("rectangle.one", [self.cell(cell)])
                .strike(roof, both)
                .conclude(out);
        } else if count(extra) == 1 && self.map.seers(roof).meets(self.places[first(extra)]) {
            let draft = self.deadly(it).say("rectangle.only", [digits(extra)]);
            draft.one_of(roof, first(extra)).conclude(out)?;
        }
        if roof.len() != 2 {
            return GO_ON;
        }
        self.map.around(roof).try_for_each(|house| self.roof_in_house(it, house, out))
    }

    /// Types 3 and 4: the two roof cells share a house.
    fn roof_in_house(&self, it: Deadly<W>, house: usize, out: Out<'_>) -> Flow {
        let Deadly { roof, both, .. } = it;
        let draft = || self.deadly(it).show(house);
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
    fn roof_across(&self, it: Deadly<W>, [corner, .., opposite]: Corners, out: Out<'_>) -> Flow {
        let size = self.map.size;
        for held in each(it.both) {
            let is_bound = |&line: &usize| self.is_bound(line, held, it.cells);
            let ways =
                [[corner / size, opposite / size], [size + corner % size, size + opposite % size]];
            if let Some(lines) = ways.into_iter().find(|lines| lines.iter().all(is_bound)) {
                self.bound(it, lines, held)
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

    fn bound(&self, it: Deadly<W>, lines: [usize; 2], held: usize) -> Draft<'_, W> {
        let draft = self.deadly(it);
        let draft =
            lines.iter().fold(draft, |draft, &line| draft.show(line).by_places(line, 1 << held));
        draft.say("rectangle.bound", [self.named(lines), digit(held)])
    }

    /// One digit is bound to the corners in the row and the column of the cell opposite a floor cell.
    pub fn hidden_rectangle(&self, out: Out<'_>) -> Flow {
        self.rectangles(Technique::HiddenRectangle, &mut |it, [.., opposite]| {
            let size = self.map.size;
            let lines = [opposite / size, size + opposite % size];
            for held in each(it.both) {
                let other = it.both & !(1 << held);
                let is_bound = |&line: &usize| self.is_bound(line, held, it.cells);
                if self.marks[opposite] & other != 0 && lines.iter().all(is_bound) {
                    self.bound(it, lines, held)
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
