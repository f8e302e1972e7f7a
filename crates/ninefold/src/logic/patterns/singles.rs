//! Singles: a digit with one place left in a house, or a cell with one digit left.

use std::array::from_ref;
use std::fmt;

use fearless_simd::{Simd, dispatch};

use crate::logic::board::Board;
use crate::logic::finding::{Effect, Pattern, Reason};
use crate::logic::houses::HouseId;
use crate::logic::lanes::singles;
use crate::logic::prose::{cell, digit};
use crate::logic::sets::{CellSet, Mark, MarkSet, Nine};
use crate::logic::{Finding, Technique};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Single {
    mark: Mark,
    kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    LastCell(HouseId),
    OnlyPlace(HouseId),
    OnlyDigit,
    Searched,
}

fn step(technique: Technique, mark: Mark, kind: Kind) -> Finding {
    Finding::new(technique, Effect::Place(mark), Reason::Single(Single { mark, kind }))
}

pub fn full_house(board: &Board) -> Option<Finding> {
    let [house, _, place] =
        dispatch!(board.level(), simd => singles(simd, from_ref(board.all_empties())).next())?;
    let (house, cell) = (HouseId::new(house), HouseId::new(house).cell(place));
    let mark = Mark::new(cell, board.digits(cell).first());
    Some(step(Technique::FullHouse, mark, Kind::LastCell(house)))
}

pub fn hidden(board: &Board) -> Option<Finding> {
    let [house, digit, place] =
        dispatch!(board.level(), simd => singles(simd, board.all_places()).next())?;
    let house = HouseId::new(house);
    let (mark, tenths) =
        (Mark::new(house.cell(place), digit), if house.is_box() { 12 } else { 15 });
    Some(step(Technique::HiddenSingle, mark, Kind::OnlyPlace(house)).rated(tenths))
}

/// Places hidden singles until there are none. The order of the steps does not change where they end.
pub fn exhaust_hidden(board: &mut Board) {
    dispatch!(board.level(), simd => exhaust_hidden_in(simd, board))
}

/// The same for singles of both kinds.
pub fn exhaust(board: &mut Board) {
    dispatch!(board.level(), simd => loop {
        exhaust_hidden_in(simd, board);
        let naked = board.by_count()[0];
        if naked.is_empty() {
            return;
        }
        for cell in naked.iter() {
            board.place_inline(Mark::new(cell, board.digits(cell).first()));
        }
    })
}

#[inline(always)]
fn exhaust_hidden_in<S: Simd>(simd: S, board: &mut Board) {
    let mut digits = [0_u8; 81];
    loop {
        let mut cells = CellSet::EMPTY;
        for [house, digit, place] in singles(simd, board.all_places()) {
            let cell = HouseId::new(house).cell(place);
            (cells, digits[cell]) = (cells | CellSet::of(cell), digit as u8);
        }
        if cells.is_empty() {
            return;
        }
        for cell in cells.iter() {
            board.place_inline(Mark::new(cell, digits[cell].into()));
        }
    }
}

pub fn naked(board: &Board) -> Option<Finding> {
    let cell = board.by_count()[0].iter().next()?;
    let mark = Mark::new(cell, board.digits(cell).first());
    Some(step(Technique::NakedSingle, mark, Kind::OnlyDigit))
}

/// The step that is left when every technique has failed: a digit of the solution.
pub fn searched(mark: Mark) -> Finding {
    step(Technique::BruteForce, mark, Kind::Searched)
}

impl Pattern for Single {
    fn houses(&self) -> Vec<HouseId> {
        match self.kind {
            Kind::LastCell(house) | Kind::OnlyPlace(house) => vec![house],
            Kind::OnlyDigit | Kind::Searched => Vec::new(),
        }
    }

    fn parts(&self) -> (CellSet, Nine) {
        (CellSet::of(self.mark.cell()), Nine::of(self.mark.digit()))
    }

    fn argue(&self, _: &MarkSet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cell, digit) = (cell(self.mark.cell()), digit(self.mark.digit()));
        match self.kind {
            Kind::LastCell(house) => {
                write!(f, "The last empty cell of {house}, {cell}, is {digit}.")
            }
            Kind::OnlyPlace(house) => write!(f, "In {house}, {digit} fits only in {cell}."),
            Kind::OnlyDigit => write!(f, "Only {digit} fits in {cell}."),
            Kind::Searched => write!(f, "No technique applies. A search finds {digit} in {cell}."),
        }
    }
}
