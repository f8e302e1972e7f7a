//! Pointing and claiming. Where a box and a line cross, a digit that one of them has nowhere else
//! lies in the crossing, and so nowhere else in the other.

use std::fmt;
use std::ops::ControlFlow;

use super::found;
use crate::logic::board::Board;
use crate::logic::finding::{Effect, Pattern, Reason};
use crate::logic::houses::{BOXES, COLUMNS, HouseId, ROWS};
use crate::logic::prose::{cell, digit};
use crate::logic::sets::{CellSet, Mark, MarkSet, Nine};
use crate::logic::{Finding, Technique};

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
    // In the scale's order: boxes with columns, boxes with rows, columns with boxes, rows with boxes.
    let mut found = [[[Nine::EMPTY; 3]; 9]; 4];
    for (direction, [across, along]) in [[1, 9], [9, 1]].into_iter().enumerate() {
        for chute in 0..3 {
            // The digits in each third of each of its three lines.
            let mut thirds = [[Nine::EMPTY; 3]; 3];
            for (line, thirds) in thirds.iter_mut().enumerate() {
                for place in 0..9 {
                    let digits = board.digits((3 * chute + line) * across + place * along);
                    thirds[place / 3] = thirds[place / 3] | digits;
                }
            }
            for line in 0..3 {
                for third in 0..3 {
                    let in_box = thirds[(line + 1) % 3][third] | thirds[(line + 2) % 3][third];
                    let in_line = thirds[line][(third + 1) % 3] | thirds[line][(third + 2) % 3];
                    let block = [3 * third + chute, 3 * chute + third][direction];
                    found[direction][block][line] = thirds[line][third] & (in_line - in_box);
                    found[2 + direction][3 * chute + line][third] =
                        thirds[line][third] & (in_box - in_line);
                }
            }
        }
    }
    for (kind, found) in found.iter().enumerate() {
        let found = found.as_flattened();
        if found.iter().fold(Nine::EMPTY, |any, &digits| any | digits).is_empty() {
            continue;
        }
        for (place, digits) in found.iter().enumerate().filter(|(_, digits)| !digits.is_empty()) {
            let source = HouseId::new([BOXES, BOXES, COLUMNS, ROWS][kind] + place / 3);
            let (step, target) = [(1, 2), (3, 1), (3, 0), (3, 0)][kind];
            let target = HouseId::around(source.cell(place % 3 * step))[target];
            for digit in digits.iter() {
                let cells = board.cells(digit) & source.set();
                visit(Intersection { digit, source, target, cells, single: None })?;
            }
        }
    }
    ControlFlow::Continue(())
}

pub fn each<B>(board: &Board, mut visit: impl FnMut(Finding) -> ControlFlow<B>) -> ControlFlow<B> {
    scan(board, |it| {
        let removed = board.marks_in(it.target.set() - it.cells, Nine::of(it.digit));
        let technique = if it.source.is_box() { Technique::Pointing } else { Technique::Claiming };
        visit(Finding::new(technique, Effect::remove(removed), Reason::Intersection(it)))
    })
}

/// Pointing that leaves a hidden single in another box. The step places that single, and removes
/// nothing.
///
/// The scale also has direct claiming, at 1.9, but it can never come first. The third box of the
/// chute then has the digit in one line only, and that gives the same single by pointing.
pub fn direct(board: &Board) -> Option<Finding> {
    let place_single = |it: Intersection| {
        let (house, cell) =
            HouseId::all().take_while(|house| house.is_box()).find_map(|house| {
                let places = board.cells(it.digit) & house.set();
                let left = places - it.target.set();
                let is_single = left != places && !left.is_empty() && !left.is_plural();
                is_single.then(|| (house, left.first()))
            })?;
        let effect = Effect::Place(Mark::new(cell, it.digit));
        let pattern = Intersection { single: Some((house, cell)), ..it };
        Some(Finding::new(Technique::DirectPointing, effect, Reason::Intersection(pattern)))
    };
    let search = scan(board, |it| match it.source.is_box() {
        true => found(place_single(it).map(Some)),
        false => ControlFlow::Break(None),
    });
    search.break_value()?
}

impl Pattern for Intersection {
    fn houses(&self) -> Vec<HouseId> {
        [self.source, self.target].into_iter().chain(self.single.map(|(house, _)| house)).collect()
    }

    fn parts(&self) -> (CellSet, Nine) {
        (self.cells, Nine::of(self.digit))
    }

    fn argue(&self, _: &MarkSet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
