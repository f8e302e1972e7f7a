//! Singles: a digit with one place left in a house, or a cell with one digit left.

use std::fmt;

use crate::logic::board::Board;
use crate::logic::houses::HouseId;
use crate::logic::lanes::{Lanes, with_single};
use crate::logic::prose::{cell, digit};
use crate::logic::sets::{CellSet, Mark, Nine};
use crate::logic::step::{Effect, Pattern, Reason};
use crate::logic::{Step, Technique};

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

fn step(technique: Technique, mark: Mark, kind: Kind) -> Step {
    Step::new(technique, Effect::Place(mark), Reason::Single(Single { mark, kind }))
}

/// The first house in which one of `items` has a single place, and its lowest digit with one place.
fn first(board: &Board, items: &[Lanes]) -> Option<(HouseId, Mark)> {
    let house = HouseId::each(with_single(board.level(), items)).next()?;
    let places = board.places(house);
    let digit = Nine::filter(&places, |places| places.len() == 1).iter().next()?;
    Some((house, Mark::new(house.cell(places[digit].first()), digit)))
}

pub fn full_house(board: &Board) -> Option<Step> {
    let (house, mark) = first(board, std::slice::from_ref(board.all_empties()))?;
    Some(step(Technique::FullHouse, mark, Kind::LastCell(house)))
}

pub fn hidden(board: &Board) -> Option<Step> {
    let (house, mark) = first(board, board.all_places())?;
    let tenths = if house.is_box() { 12 } else { 15 };
    Some(step(Technique::HiddenSingle, mark, Kind::OnlyPlace(house)).rated(tenths))
}

pub fn naked(board: &Board) -> Option<Step> {
    let cell = board.by_count()[0].iter().next()?;
    let mark = Mark::new(cell, board.digits(cell).first());
    Some(step(Technique::NakedSingle, mark, Kind::OnlyDigit))
}

/// The step that is left when every technique has failed: a digit of the solution.
pub fn searched(mark: Mark) -> Step {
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

    fn argue(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
