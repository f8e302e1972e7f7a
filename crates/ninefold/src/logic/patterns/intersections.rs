//! Pointing and claiming. Where a box and a line cross, a digit that one of them has nowhere else
//! lies in the crossing, and so nowhere else in the other.

use std::fmt;
use std::ops::ControlFlow;

use super::found;
use crate::logic::board::Board;
use crate::logic::houses::{BOXES, COLUMNS, HouseId, ROWS};
use crate::logic::prose::{cell, digit};
use crate::logic::sets::{CellSet, Mark, MarkSet, Nine};
use crate::logic::step::{Effect, Pattern, Reason};
use crate::logic::{Step, Technique};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Intersection {
    digit: usize,
    source: HouseId,
    target: HouseId,
    cells: CellSet,
    /// For a direct step: the house that is left with one place for the digit, and that place.
    single: Option<(HouseId, usize)>,
}

/// Visits the intersections that remove something.
fn scan<B>(board: &Board, mut visit: impl FnMut(Intersection) -> ControlFlow<B>) -> ControlFlow<B> {
    // The digits in each third of each column, and of each row.
    let thirds = [COLUMNS, ROWS].map(|lines| -> [[Nine; 3]; 9] {
        std::array::from_fn(|line| {
            let cells = board.digits_across(HouseId::new(lines + line));
            [0, 3, 6].map(|first| cells[first] | cells[first + 1] | cells[first + 2])
        })
    });
    for is_pointing in [true, false] {
        for (lines, thirds) in [COLUMNS, ROWS].into_iter().zip(&thirds) {
            for (source, crossing) in (0..9).flat_map(|source| (0..3).map(move |n| (source, n))) {
                let (line, third) = match (is_pointing, lines) {
                    (true, COLUMNS) => (source % 3 * 3 + crossing, source / 3),
                    (true, _) => (source / 3 * 3 + crossing, source % 3),
                    (false, _) => (source, crossing),
                };
                let beside = |by: usize| thirds[line / 3 * 3 + (line + by) % 3][third];
                let along = |by: usize| thirds[line][(third + by) % 3];
                let (in_box, in_line) = (beside(1) | beside(2), along(1) | along(2));
                let only = if is_pointing { in_line - in_box } else { in_box - in_line };
                for digit in (thirds[line][third] & only).iter() {
                    let block =
                        if lines == COLUMNS { third * 3 + line / 3 } else { line / 3 * 3 + third };
                    let (block, line) = (HouseId::new(BOXES + block), HouseId::new(lines + line));
                    let (source, target) = if is_pointing { (block, line) } else { (line, block) };
                    let cells = board.cells(digit) & source.set();
                    visit(Intersection { digit, source, target, cells, single: None })?;
                }
            }
        }
    }
    ControlFlow::Continue(())
}

pub fn each<B>(board: &Board, mut visit: impl FnMut(Step) -> ControlFlow<B>) -> ControlFlow<B> {
    scan(board, |it| {
        let removed = board.marks_in(it.target.set() - it.cells, Nine::of(it.digit));
        let technique = if it.source.is_box() { Technique::Pointing } else { Technique::Claiming };
        visit(Step::new(technique, Effect::Remove(removed), Reason::Intersection(it)))
    })
}

/// An intersection that leaves a hidden single in a house of the source's own kind. The step places
/// that single, and removes nothing.
pub fn direct(board: &Board) -> Option<Step> {
    let place_single = |it: Intersection| {
        let kind = it.source.index() / 9 * 9;
        let (house, cell) = (kind..kind + 9).map(HouseId::new).find_map(|house| {
            let places = board.cells(it.digit) & house.set();
            let left = places - it.target.set();
            let is_single = left != places && !left.is_empty() && !left.is_plural();
            is_single.then(|| (house, left.first()))
        })?;
        let technique =
            if it.source.is_box() { Technique::DirectPointing } else { Technique::DirectClaiming };
        let effect = Effect::Place(Mark::new(cell, it.digit));
        let pattern = Intersection { single: Some((house, cell)), ..it };
        Some(Step::new(technique, effect, Reason::Intersection(pattern)))
    };
    scan(board, |it| found(place_single(it))).break_value()
}

impl Pattern for Intersection {
    fn houses(&self) -> Vec<HouseId> {
        [self.source, self.target].into_iter().chain(self.single.map(|(house, _)| house)).collect()
    }

    fn parts(&self) -> (CellSet, Nine) {
        (self.cells, Nine::of(self.digit))
    }

    fn argue(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = digit(self.digit);
        write!(f, "In {}, {digit} fits only in {}.", self.source, self.target)?;
        self.single.map_or(Ok(()), |(house, place)| {
            write!(f, " That leaves {} as the only place for {digit} in {house}.", cell(place))
        })
    }

    fn premises(&self) -> MarkSet {
        MarkSet::product(self.source.set() - self.target.set(), Nine::of(self.digit))
    }
}
