//! A digit with one place, and a cell with one digit.

use super::board::{Board, Flow, GO_ON, Out, count, each, first};
use super::draft::digit;
use crate::logic::{Rating, Role, Technique};
use crate::solve::variant::Set;

impl<const W: usize> Board<W> {
    pub fn full_house(&self, out: Out<'_>) -> Flow {
        let mut told = Set::<W>::EMPTY;
        for house in self.boxes_first() {
            let empty = self.cells_of(house) & self.open;
            if let Some(cell) = empty.only().filter(|&cell| !told.has(cell)) {
                told = told | empty;
                let held = first(self.marks[cell]);
                let draft = self.draft(Technique::FullHouse).show(house).with(Role::Pattern, empty);
                let arguments = [self.house(house), self.cell(cell), digit(held)];
                out(draft.say("full-house", arguments).place(cell, held))?;
            }
        }
        GO_ON
    }

    /// A box is taken in at a glance, so players look there first.
    fn boxes_first(&self) -> impl Iterator<Item = usize> {
        let lines = 2 * self.map.size;
        (lines..self.map.houses.len()).chain(0..lines)
    }

    /// Each digit that has one place in a house, with that place.
    pub fn lonely(&self, house: usize) -> impl Iterator<Item = (usize, usize)> {
        let [once, twice] = self.tally(house);
        each(once & !twice).filter_map(move |it| Some((self.places_in(house, it).pop()?, it)))
    }

    pub fn hidden_single(&self, out: Out<'_>) -> Flow {
        let mut told = Set::<W>::EMPTY;
        for house in self.boxes_first() {
            for (cell, held) in self.lonely(house) {
                if told.has(cell) {
                    continue;
                }
                told = told | Set::one(cell);
                let mut draft = self.draft(Technique::HiddenSingle).show(house);
                if self.map.is_line(house) {
                    draft.step.rating = Rating::from_tenths(15);
                }
                let draft = draft.by_places(house, 1 << held);
                let draft = draft.part(Role::Pattern, Set::one(cell), 1 << held);
                let arguments = [self.house(house), digit(held), self.cell(cell)];
                out(draft.say("hidden-single", arguments).place(cell, held))?;
            }
        }
        GO_ON
    }

    pub fn naked_single(&self, out: Out<'_>) -> Flow {
        for cell in self.open.iter().filter(|&cell| count(self.marks[cell]) == 1) {
            let held = first(self.marks[cell]);
            let draft = self.draft(Technique::NakedSingle).with(Role::Pattern, Set::one(cell));
            out(draft.say("naked-single", [self.cell(cell), digit(held)]).place(cell, held))?;
        }
        GO_ON
    }
}
