//! Naked and hidden subsets. When k cells of a house hold only k digits, no other cell there has
//! those digits; when k digits fit in only k cells, those cells have no other digits.

use std::fmt;
use std::ops::ControlFlow;

use super::{Packing, found};
use crate::logic::board::Board;
use crate::logic::finding::{Effect, Pattern, Reason};
use crate::logic::houses::HouseId;
use crate::logic::lanes::{Lanes, transpose, with_subset};
use crate::logic::prose::{all, cell, cells, digit, digits};
use crate::logic::sets::{CellSet, Mark, MarkSet, Nine};
use crate::logic::{Finding, Technique};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subset {
    house: HouseId,
    cells: CellSet,
    digits: Nine,
    kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Naked,
    Hidden,
    /// Hidden, and it leaves this hidden single in the same house.
    Direct(Mark),
}

/// Visits the subsets of `size` in houses with at least so many empty cells. `visit` gets the house,
/// the items of the subset, and their members.
fn scan<B>(
    board: &Board,
    size: usize,
    empties: usize,
    items: &[Lanes; 9],
    mut visit: impl FnMut(HouseId, &[Nine; 9], Nine, Nine) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if empties > 7 && HouseId::all().all(|house| board.empties(house) < empties) {
        return ControlFlow::Continue(());
    }
    let houses = HouseId::each(with_subset(board.level(), items, size));
    houses.filter(|&house| board.empties(house) >= empties).try_for_each(|house| {
        let items = &std::array::from_fn(|item| Nine(items[item][house.index()]));
        let packing = Packing { items, room: size };
        packing.each(packing.plural(), size, Nine::EMPTY, &mut |chosen, members| {
            // Only the subset's own items have its members: it would remove nothing.
            match Nine::filter(items, |item| !(item & members).is_empty()) == chosen {
                true => ControlFlow::Continue(()),
                false => visit(house, items, chosen, members),
            }
        })
    })
}

pub fn each_naked<B>(
    board: &Board,
    size: usize,
    mut visit: impl FnMut(Finding) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][size - 2];
    let items = &transpose(board.level(), board.all_places());
    scan(board, size, 2 * size, items, |house, _, places, digits| {
        let subset = Subset { house, cells: house.at(places), digits, kind: Kind::Naked };
        let removed = board.marks_in(house.set() - subset.cells, digits);
        visit(Finding::new(technique, Effect::remove(removed), Reason::Subset(subset)))
    })
}

pub fn each_hidden<B>(
    board: &Board,
    size: usize,
    mut visit: impl FnMut(Finding) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let technique =
        [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][size - 2];
    let items = board.all_places();
    scan(board, size, 2 * size + 1, items, |house, _, digits, places| {
        let subset = Subset { house, cells: house.at(places), digits, kind: Kind::Hidden };
        let removed = board.marks_in(subset.cells, Nine::ALL - digits);
        visit(Finding::new(technique, Effect::remove(removed), Reason::Subset(subset)))
    })
}

/// A hidden subset that leaves a hidden single in its house. The step places that single, and
/// removes nothing.
pub fn direct(board: &Board, size: usize) -> Option<Finding> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][size - 2];
    let items = board.all_places();
    let search = scan(board, size, size + 1, items, |house, all_places, digits, places| {
        let exposed = Nine::filter(all_places, |own| own.is_plural() && (own - places).len() == 1);
        found(exposed.iter().next().map(|digit| {
            let mark = Mark::new(house.cell((all_places[digit] - places).first()), digit);
            let subset =
                Subset { house, cells: house.at(places), digits, kind: Kind::Direct(mark) };
            Finding::new(technique, Effect::Place(mark), Reason::Subset(subset))
        }))
    });
    search.break_value()
}

impl Pattern for Subset {
    fn houses(&self) -> Vec<HouseId> {
        vec![self.house]
    }

    fn parts(&self) -> (CellSet, Nine) {
        (self.cells, self.digits)
    }

    fn argue(&self, _: &MarkSet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (house, cells, digits) = (self.house, all(cells(self.cells)), all(digits(self.digits)));
        match self.kind {
            Kind::Naked => write!(f, "In {house}, {cells} hold {digits} between them."),
            Kind::Hidden => write!(f, "In {house}, the digits {digits} fit only in {cells}."),
            Kind::Direct(mark) => write!(
                f,
                "In {house}, the digits {digits} fit only in {cells}. That leaves {} as the only \
                 place for {} in {house}.",
                cell(mark.cell()),
                digit(mark.digit())
            ),
        }
    }

    fn premises(&self) -> MarkSet {
        match self.kind {
            Kind::Naked => MarkSet::product(self.cells, Nine::ALL - self.digits),
            _ => MarkSet::product(self.house.set() - self.cells, self.digits),
        }
    }
}
