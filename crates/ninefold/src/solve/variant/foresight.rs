//! What each rule, taken alone, allows on a part-filled grid. Nothing is deduced from one to another.

use std::fmt;
use std::sync::Arc;

use super::diagram::{self, Diagram, Scratch};
use super::model::{Cells, room};
use super::{CellSet, Marks, all_marks};
use crate::grid::rules::{Law, Rules, Term};
use crate::grid::{Digit, DigitSet};

struct Parts {
    size: usize,
    terms: Vec<(Term, Option<Arc<Diagram>>)>,
    /// For each cell, the terms on it, each with the cell's place there.
    of_cell: Vec<Vec<(usize, usize)>>,
}

#[derive(Clone)]
pub(crate) struct Foresight {
    parts: Arc<Parts>,
    /// For each term, what it allows in each of its cells.
    allowed: Vec<Vec<Marks>>,
}

impl Foresight {
    pub fn new(rules: &Rules, values: &[u8]) -> Foresight {
        let (size, mut of_cell) = (rules.shape().size(), vec![Vec::new(); values.len()]);
        let (mut terms, mut apart) = (Vec::new(), (usize::MAX, CellSet::EMPTY));
        let mut nodes = 0;
        for (number, term) in rules.terms().into_iter().enumerate() {
            for (place, &cell) in term.cells.iter().enumerate() {
                of_cell[usize::from(cell)].push((number, place));
            }
            // A rule such as a cage first says that its cells differ, and then says more of them.
            let (own, count) = ((term.rule, CellSet::of(&term.cells)), term.cells.len());
            let later = |place: usize| {
                if apart == own { ((1_u32 << (count - 1 - place)) - 1) as u16 } else { 0 }
            };
            let diagram = match term.law {
                Law::Digits(_) | Law::Distinct => None,
                _ => Some(diagram::obtain(
                    &term.law,
                    size,
                    &Vec::from_iter((0..count).map(later)),
                    room(nodes),
                )),
            };
            nodes += diagram.as_ref().map_or(0, |it| it.unrolled);
            apart = if matches!(term.law, Law::Distinct) { own } else { apart };
            terms.push((term, diagram));
        }
        let parts = Arc::new(Parts { size, terms, of_cell });
        let allowed = (0..parts.terms.len()).map(|term| parts.allowed(term, values)).collect();
        Foresight { parts, allowed }
    }

    /// Takes note that a cell has been filled or emptied.
    pub fn update(&mut self, cell: usize, values: &[u8]) {
        for places in self.parts.of_cell[cell].chunk_by(|a, b| a.0 == b.0) {
            let term = places[0].0;
            self.allowed[term] = self.parts.allowed(term, values);
        }
    }

    /// Whether every term can still be met.
    pub fn is_sound(&self) -> bool {
        !self.allowed.iter().any(|marks| marks.contains(&0))
    }

    pub fn allowed(&self, cell: usize) -> DigitSet {
        let terms = self.parts.of_cell[cell].iter();
        DigitSet::from_bits(
            terms.fold(Marks::MAX, |all, &(term, place)| all & self.allowed[term][place]).into(),
        )
    }

    /// The first rule that keeps a digit out of a cell.
    pub fn forbidder(&self, cell: usize, digit: Digit) -> Option<usize> {
        let forbids = |&&(term, place): &&(usize, usize)| {
            self.allowed[term][place] >> (digit.get() - 1) & 1 == 0
        };
        self.parts.of_cell[cell]
            .iter()
            .find(forbids)
            .map(|&(term, _)| self.parts.terms[term].0.rule)
    }

    /// The first rule that the digits break, and those of them that it takes.
    pub fn breach(&self, values: &[u8]) -> Option<(usize, CellSet)> {
        (0..self.allowed.len()).filter(|&term| self.allowed[term].contains(&0)).find_map(|term| {
            let (Term { rule, cells, .. }, mut values) =
                (&self.parts.terms[term].0, values.to_vec());
            let is_needed = |&cell: &usize| {
                let value = std::mem::take(&mut values[cell]);
                let is_needed = !self.parts.allowed(term, &values).contains(&0);
                values[cell] = value * u8::from(is_needed);
                is_needed
            };
            let needed: CellSet = CellSet::of(cells).iter().filter(is_needed).collect();
            (!needed.is_empty()).then_some((*rule, needed))
        })
    }
}

impl Parts {
    fn allowed(&self, term: usize, values: &[u8]) -> Vec<Marks> {
        let (Term { cells, law, .. }, diagram) = &self.terms[term];
        let held = Cells::from_iter(cells.iter().map(|&cell| values[usize::from(cell)]));
        let marks = |value: u8| if value == 0 { all_marks(self.size) } else { 1 << (value - 1) };
        let mut marks = Vec::from_iter(held.iter().map(|&value| marks(value)));
        match (law, diagram) {
            (Law::Digits(allowed), _) => marks.iter_mut().for_each(|marks| *marks &= allowed),
            (_, None) => {
                for (place, &value) in held.iter().enumerate().filter(|(_, value)| **value != 0) {
                    (0..marks.len())
                        .filter(|&it| it != place)
                        .for_each(|it| marks[it] &= !(1 << (value - 1)));
                }
            }
            (_, Some(diagram)) => {
                if diagram.narrow(&mut marks, &mut Scratch::default()).is_none() {
                    marks.fill(0);
                }
            }
        }
        marks
    }
}

impl fmt::Debug for Foresight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Foresight").finish_non_exhaustive()
    }
}
