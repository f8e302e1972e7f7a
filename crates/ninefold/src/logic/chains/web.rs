//! The candidates of a position as a graph: numbered in reading order, and joined by their units.

use arrayvec::ArrayVec;

use super::bits::Bits;
use crate::logic::board::Board;
use crate::logic::finding::Effect;
use crate::logic::houses::HouseId;
use crate::logic::sets::{CellSet, Mark, MarkSet, Nine};

/// A cell, or one digit of one house: candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit(u16);

impl Unit {
    pub const COUNT: usize = 81 + 27 * 9;

    /// The units of a mark, in the order in which links are followed: cell, box, row, column.
    pub fn around(mark: Mark) -> [Unit; 4] {
        let [block, row, column] =
            HouseId::around(mark.cell()).map(|house| 81 + 9 * house.index() + mark.digit());
        [mark.cell(), block, row, column].map(|number| Unit(number as u16))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The house and the digit, unless it is a cell.
    pub fn house(self) -> Option<(HouseId, usize)> {
        self.index().checked_sub(81).map(|number| (HouseId::new(number / 9), number % 9))
    }

    /// Its nine marks, as cells and digits.
    pub fn span(self) -> (CellSet, Nine) {
        match self.house() {
            Some((house, digit)) => (house.set(), Nine::of(digit)),
            None => (CellSet::of(self.index()), Nine::ALL),
        }
    }
}

/// A claim that the candidate with some number is on, or off.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Claim(u16);

impl Claim {
    pub fn new(id: usize, is_on: bool) -> Claim {
        Claim((2 * id) as u16 | u16::from(is_on))
    }

    pub fn id(self) -> usize {
        self.index() / 2
    }

    pub fn is_on(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn opposite(self) -> Claim {
        Claim(self.0 ^ 1)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The number of candidates left in a unit, above the exclusive or of their numbers. When two are
/// left, that gives the one from the other.
#[derive(Clone, Copy)]
pub struct Tally(u16);

impl Tally {
    const ONE: u16 = 1 << 12;

    fn with(self, id: usize) -> Tally {
        Tally((self.0 + Tally::ONE) ^ id as u16)
    }

    pub fn without(self, id: usize) -> Tally {
        Tally((self.0 - Tally::ONE) ^ id as u16)
    }

    pub fn only(self) -> Option<usize> {
        (self.0 / Tally::ONE == 1).then_some(usize::from(self.0 % Tally::ONE))
    }
}

/// A cell with one candidate is left out. It is one that an assumption has settled, and it has no
/// links any more.
pub struct Web<'a, const W: usize> {
    pub board: &'a Board,
    pub marks: Vec<Mark>,
    pub units: Vec<[Unit; 4]>,
    ids: [u16; 729],
    members: [ArrayVec<u16, 9>; Unit::COUNT],
    sets: [Bits<W>; Unit::COUNT],
    pub tallies: [Tally; Unit::COUNT],
    by_digit: [Bits<W>; 9],
    /// The candidates of the cells that have two.
    pub bivalues: Bits<W>,
}

impl<'a, const W: usize> Web<'a, W> {
    pub fn new(board: &'a Board) -> Web<'a, W> {
        let mut web = Web {
            board,
            marks: Vec::with_capacity(64 * W),
            units: Vec::with_capacity(64 * W),
            ids: [0; 729],
            members: [const { ArrayVec::new_const() }; Unit::COUNT],
            sets: [Bits::EMPTY; Unit::COUNT],
            tallies: [Tally(0); Unit::COUNT],
            by_digit: [Bits::EMPTY; 9],
            bivalues: Bits::EMPTY,
        };
        let [singles, pairs, _] = board.by_count();
        for cell in (board.open() - singles).iter() {
            for digit in board.digits(cell).iter() {
                let (id, mark) = (web.marks.len(), Mark::new(cell, digit));
                let units = Unit::around(mark);
                for unit in units {
                    web.members[unit.index()].push(id as u16);
                    web.sets[unit.index()].insert(id);
                    web.tallies[unit.index()] = web.tallies[unit.index()].with(id);
                }
                web.by_digit[digit].insert(id);
                web.ids[mark.index()] = id as u16;
                web.marks.push(mark);
                web.units.push(units);
            }
        }
        web.bivalues = pairs.iter().fold(Bits::EMPTY, |ids, cell| ids | web.sets[cell]);
        web
    }

    pub fn len(&self) -> usize {
        self.marks.len()
    }

    /// The number of one of its own marks.
    pub fn id(&self, mark: Mark) -> usize {
        self.ids[mark.index()].into()
    }

    /// The numbers of some of its own marks.
    pub fn ids(&self, marks: &MarkSet) -> Bits<W> {
        let mut ids = Bits::EMPTY;
        marks.for_each(|mark| ids.insert(self.id(mark)));
        ids
    }

    /// The numbers of all its candidates of some digits.
    pub fn ids_of(&self, digits: Nine) -> Bits<W> {
        digits.iter().fold(Bits::EMPTY, |ids, digit| ids | self.by_digit[digit])
    }

    /// The candidates of a unit, in reading order.
    pub fn members(&self, unit: Unit) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.members[unit.index()].iter().map(|&id| id.into())
    }

    /// The other candidate of a unit that has just two, of which `id` is one.
    #[inline]
    pub fn other(&self, unit: Unit, id: usize) -> Option<usize> {
        self.tallies[unit.index()].without(id).only()
    }

    pub fn set(&self, unit: Unit) -> Bits<W> {
        self.sets[unit.index()]
    }

    /// The candidates that are off when `id` is on, by way of these of its units.
    pub fn rivals(&self, id: usize, units: &[Unit]) -> Bits<W> {
        let mut rivals = units.iter().fold(Bits::EMPTY, |all, &unit| all | self.set(unit));
        rivals.remove(id);
        rivals
    }

    /// The first of these units of some candidate that also holds `other`.
    pub fn shared(&self, units: &[Unit], other: usize) -> Unit {
        let shared = units.iter().find(|unit| self.units[other].contains(unit));
        *shared.expect("linked candidates share a unit")
    }

    /// The candidates that go when `claim` is proved.
    pub fn victims(&self, claim: Claim) -> Bits<W> {
        match claim.is_on() {
            true => self.rivals(claim.id(), &self.units[claim.id()][..1]),
            false => Bits::from_iter([claim.id()]),
        }
    }

    pub fn effect(&self, claim: Claim) -> Effect {
        let mark = self.marks[claim.id()];
        if claim.is_on() { Effect::Place(mark) } else { Effect::remove(MarkSet::from_iter([mark])) }
    }
}
