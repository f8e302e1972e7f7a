//! Digits that are locked into a few cells of a house.

use super::board::{Board, Flow, GO_ON, Out, choices, each};
use super::draft::{digit, digits};
use crate::grid::Shape;
use crate::logic::{Role, Technique};
use crate::solve::variant::Set;

impl<const W: usize> Board<W> {
    /// All of a digit's places in one house are seen by a cell outside it. From a box that is
    /// pointing, and from a line claiming.
    pub fn locked(&self, technique: Technique, out: Out<'_>) -> Flow {
        let is_claiming = technique == Technique::Claiming;
        for house in self.houses_in_focus().filter(|&house| self.map.is_line(house) == is_claiming)
        {
            for held in each(self.tally(house)[1] & self.focus.digits) {
                let places = self.places_in(house, held);
                let seers = self.map.seers(places) & self.places[held];
                if seers.is_empty() {
                    continue;
                }
                let draft = self.draft(technique).show(house).by_places(house, 1 << held);
                let draft = draft.part(Role::Pattern, places, 1 << held);
                let draft =
                    draft.say("places", [self.house(house), digit(held), self.cells(places)]);
                let draft = match self.map.around(places | seers).next() {
                    Some(other) => {
                        let arguments = [self.house(other), digit(held)];
                        draft.show(other).say("locked", arguments).strike(seers, 1 << held)
                    }
                    None => draft.one_of(places, held),
                };
                draft.conclude(out)?;
            }
        }
        GO_ON
    }

    /// The cells of a house at some of its places.
    pub fn picked(&self, house: usize, places: u32) -> Set<W> {
        each(places).map(|place| usize::from(self.map.houses[house].cells[place])).collect()
    }

    /// The candidates of each cell of a house.
    pub fn across(&self, house: usize) -> [u32; Shape::MAX_SIZE] {
        let mut marks = [0; Shape::MAX_SIZE];
        for (marks, &cell) in marks.iter_mut().zip(&self.map.houses[house].cells) {
            *marks = self.marks[usize::from(cell)];
        }
        marks
    }

    /// So many cells of a house have only as many digits between them.
    pub fn naked_subset(&self, technique: Technique, size: usize, out: Out<'_>) -> Flow {
        for house in self.houses_in_focus() {
            choices(&self.across(house)[..self.map.size], size, size, &mut |places, held| {
                let cells = self.picked(house, places);
                let seers = self.map.seers(cells) & self.holders(held);
                if seers.is_empty() || self.map.around(cells).next() != Some(house) {
                    return GO_ON;
                }
                let shown = self.map.around(cells).filter(|&it| self.cells_of(it).meets(seers));
                let draft = shown.fold(self.draft(technique), |draft, house| draft.show(house));
                let arguments = [self.cells(cells), digits(held)];
                let draft = draft.with(Role::Pattern, cells).say("naked-subset", arguments);
                draft.strike(seers, held).conclude(out)
            })?;
        }
        GO_ON
    }

    /// So many digits have only as many places in a house between them.
    pub fn hidden_subset(&self, technique: Technique, size: usize, out: Out<'_>) -> Flow {
        for house in
            self.houses_in_focus().filter(|&it| (self.cells_of(it) & self.open).len() > size)
        {
            let mut places = [0; Shape::MAX_SIZE];
            for (place, marks) in self.across(house).into_iter().enumerate() {
                each(marks).for_each(|digit| places[digit] |= 1 << place);
            }
            choices(&places[..self.map.size], size, size, &mut |held, places| {
                let cells = self.picked(house, places);
                if self.digits_among(cells) == held {
                    return GO_ON;
                }
                let draft = self.draft(technique).show(house).by_places(house, held);
                let arguments = [self.house(house), digits(held), self.cells(cells)];
                let draft = draft.part(Role::Pattern, cells, held).say("hidden-subset", arguments);
                draft.strike(cells, !held).conclude(out)
            })?;
        }
        GO_ON
    }
}
