//! A step as a finder puts it together: what it rests on, what to draw, what to say, what follows.

use super::board::{Board, Digits, Flow, GO_ON, Out, count, each};
use crate::grid::{Cell, Digit, DigitSet, House};
use crate::logic::words::{Argument, Sentence};
use crate::logic::{Candidate, Part, Premise, Role, Step, Technique};
use crate::solve::variant::Set;

pub(super) struct Draft<'a, const W: usize> {
    board: &'a Board<W>,
    pub step: Step,
}

pub(super) fn public_digit(digit: usize) -> Digit {
    Digit::new(digit as u8 + 1).expect("a digit of the grid")
}

pub(super) fn digit(digit: usize) -> Argument {
    digits(1 << digit)
}

pub(super) fn digits(digits: Digits) -> Argument {
    Argument::Digits(DigitSet::from_bits(digits))
}

pub(super) fn number(number: usize) -> Argument {
    Argument::Number(number as i64)
}

impl<const W: usize> Board<W> {
    pub fn draft(&self, technique: Technique) -> Draft<'_, W> {
        Draft { board: self, step: Step::blank(technique, super::ladder::rating(technique)) }
    }

    pub fn candidate(&self, cell: usize, digit: usize) -> Candidate {
        Candidate { cell: self.map.shape.cell_at(cell), digit: public_digit(digit) }
    }

    pub fn listed(&self, cells: Set<W>) -> Vec<Cell> {
        cells.iter().map(|cell| self.map.shape.cell_at(cell)).collect()
    }

    pub fn cell(&self, cell: usize) -> Argument {
        self.cells(Set::one(cell))
    }

    pub fn cells(&self, cells: Set<W>) -> Argument {
        Argument::Cells(self.listed(cells))
    }

    pub fn house(&self, house: usize) -> Argument {
        self.named([house])
    }

    pub fn named(&self, houses: impl IntoIterator<Item = usize>) -> Argument {
        Argument::Houses(houses.into_iter().map(|house| self.map.houses[house].name).collect())
    }
}

impl<const W: usize> Draft<'_, W> {
    /// Names a house that the reasoning speaks of.
    pub fn show(mut self, house: usize) -> Self {
        let (name, cells) = (self.board.map.houses[house].name, self.board.cells_of(house));
        if self.step.houses.contains(&name) {
            return self;
        }
        self.step.houses.push(name);
        let is_plain = matches!(name, House::Row(_) | House::Column(_) | House::Box(_));
        if is_plain { self } else { self.part(Role::House, cells, 0) }
    }

    /// The step rests on where some digits can go in a house.
    pub fn by_places(mut self, house: usize, digits: Digits) -> Self {
        let name = self.board.map.houses[house].name;
        self.step.premises.extend(each(digits).map(|it| Premise::Places(name, public_digit(it))));
        self
    }

    /// The step rests on what some cells can hold.
    pub fn by_cells(mut self, cells: Set<W>) -> Self {
        let shape = self.board.map.shape;
        self.step.premises.extend(cells.iter().map(|cell| Premise::Cell(shape.cell_at(cell))));
        self
    }

    pub fn part(mut self, role: Role, cells: Set<W>, digits: Digits) -> Self {
        let (cells, digits) = (self.board.listed(cells), DigitSet::from_bits(digits));
        self.step.parts.extend((!cells.is_empty()).then_some(Part { role, cells, digits }));
        self
    }

    /// Cells that the step rests on, and their role.
    pub fn with(self, role: Role, cells: Set<W>) -> Self {
        let digits = self.board.digits_among(cells);
        self.by_cells(cells).part(role, cells, digits)
    }

    pub fn say<const N: usize>(mut self, key: &'static str, arguments: [Argument; N]) -> Self {
        self.step.sentences.push(Sentence::new(key, arguments));
        self
    }

    /// Says that one of the `holders` has a digit, and strikes it from the cells that see them all.
    pub fn one_of(self, holders: Set<W>, held: usize) -> Self {
        let board = self.board;
        let seers = board.map.seers(holders) & board.places[held];
        if seers.is_empty() {
            return self;
        }
        let arguments = [board.cells(holders), digit(held), board.cells(seers)];
        self.say("one-of", arguments).strike(seers, 1 << held)
    }

    /// Removes those of the digits that the cells have.
    pub fn strike(mut self, cells: Set<W>, digits: Digits) -> Self {
        for cell in (cells & self.board.open).iter() {
            let gone = each(self.board.marks[cell] & digits);
            self.step.eliminations.extend(gone.map(|digit| self.board.candidate(cell, digit)));
        }
        self
    }

    pub fn place(mut self, cell: usize, digit: usize) -> Step {
        self.step.placements.push(self.board.candidate(cell, digit));
        self.step
    }

    /// Hands the step on with its conclusion, unless it removes nothing.
    pub fn conclude(self, out: Out<'_>) -> Flow {
        self.concluded().map_or(GO_ON, out)
    }

    pub fn concluded(mut self) -> Option<Step> {
        let board = self.board;
        self.step.eliminations.sort_unstable();
        self.step.eliminations.dedup();
        let mut losses = Vec::<(usize, Digits)>::new();
        for (cell, digit) in self.step.eliminations.iter().map(|&it| board.index(it)) {
            match losses.last_mut() {
                Some(last) if last.0 == cell => last.1 |= 1 << digit,
                _ => losses.push((cell, 1 << digit)),
            }
        }
        if let [(cell, lost)] = losses[..]
            && let left = board.marks[cell] & !lost
            && count(left) == 1
        {
            let arguments = [board.cell(cell), digits(lost), digits(left)];
            return Some(self.by_cells(Set::one(cell)).say("so.is", arguments).step);
        }
        let mut key = "so.remove";
        while let Some(&(_, lost)) = losses.first() {
            let cells = losses.extract_if(.., |it| it.1 == lost).map(|it| it.0).collect();
            self = self.say(key, [digits(lost), board.cells(cells)]);
            key = "so.remove.too";
        }
        (!self.step.eliminations.is_empty()).then_some(self.step)
    }
}
