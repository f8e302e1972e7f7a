//! A position on any map: the digits placed and the candidates left.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::map::Map;
use crate::grid::{Candidates, DigitSet, Grid, Shape};
use crate::logic::{Candidate, Position, Step};
use crate::solve::variant::Set;

/// A set of digits: bit 0 stands for 1. Single digits count from 0 too.
pub(super) type Digits = u32;

/// Takes each step that a finder finds, and says whether to go on.
pub(super) type Out<'a> = &'a mut dyn FnMut(Step) -> Flow;
pub(super) type Flow = ControlFlow<()>;
pub(super) const GO_ON: Flow = ControlFlow::Continue(());

/// A filled cell has no candidates.
#[derive(Clone)]
pub(super) struct Board<const W: usize> {
    pub map: Arc<Map<W>>,
    pub marks: Vec<Digits>,
    /// For each digit, the cells that may hold it.
    pub places: [Set<W>; Shape::MAX_SIZE],
    pub open: Set<W>,
    pub grid: Grid,
    /// The marks within which the solution is known to be the only one, if that is not so of all.
    pub proved: Option<Arc<[Digits]>>,
    /// Where the next finder need look. One about a single digit or a single house skips the others.
    pub focus: News<W>,
    /// The candidates that there were when each rung last found nothing.
    pub calm: Vec<Option<Arc<[Set<W>]>>>,
    /// Each digit's places when its templates were last gone through, and the digits that were suspect.
    pub screened: (Vec<Set<W>>, Digits),
}

/// The members of a set of digits, or of any other small numbers.
#[inline]
pub(super) fn each(mut set: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

#[inline]
pub(super) fn count(set: u32) -> usize {
    // Plain x86-64 has no instruction for it.
    static COUNTS: [u8; 512] = table!(512, |it| it.count_ones() as u8);
    COUNTS.get(set as usize).map_or_else(|| set.count_ones() as usize, |&count| count.into())
}

#[inline]
pub(super) fn first(set: u32) -> usize {
    set.trailing_zeros() as usize
}

/// Calls `found` with each choice of `size` of the `sets` that are not empty, as a bit for each, and
/// with their union, if that has at most `most` members.
pub(super) fn choices(
    sets: &[u32],
    size: usize,
    most: usize,
    found: &mut dyn FnMut(u32, u32) -> Flow,
) -> Flow {
    let able = sets.iter().enumerate().filter(|it| *it.1 != 0 && count(*it.1) <= most);
    extend(sets, able.map(|it| 1 << it.0).sum(), [0, 0], [size, most], found)
}

/// Adds `left` more of the sets that are `able`.
fn extend(
    sets: &[u32],
    mut able: u32,
    [chosen, union]: [u32; 2],
    [left, most]: [usize; 2],
    found: &mut dyn FnMut(u32, u32) -> Flow,
) -> Flow {
    while count(able) >= left {
        let place = first(able);
        let (chosen, union) = (chosen | 1 << place, union | sets[place]);
        able &= able - 1;
        if left == 1 {
            found(chosen, union)?;
        } else {
            let fit = each(able).map(|it| u32::from(count(union | sets[it]) <= most) << it).sum();
            extend(sets, fit, [chosen, union], [left - 1, most], found)?;
        }
    }
    GO_ON
}

/// The digits and the cells that have lost candidates since a finder last found nothing.
#[derive(Clone, Copy)]
pub(super) struct News<const W: usize> {
    pub digits: Digits,
    pub cells: Set<W>,
}

impl<const W: usize> News<W> {
    pub const ALL: Self = News { digits: Digits::MAX, cells: Set::FULL };
}

impl<const W: usize> Board<W> {
    /// The position with these digits, and with no candidates beyond `marks`.
    pub fn new(map: Arc<Map<W>>, grid: &Grid, marks: &Candidates) -> Board<W> {
        let mut board = Board {
            marks: Vec::from_iter(marks.sets().iter().map(|set| set.bits())),
            places: [Set::EMPTY; Shape::MAX_SIZE],
            open: Set::EMPTY,
            grid: grid.clone(),
            proved: None,
            focus: News::ALL,
            calm: Vec::new(),
            screened: (Vec::new(), 0),
            map,
        };
        let mut barred = [Set::EMPTY; Shape::MAX_SIZE];
        for (cell, &value) in grid.values().iter().enumerate() {
            match usize::from(value).checked_sub(1) {
                Some(digit) => barred[digit] = barred[digit] | board.map.sees[cell],
                None => board.open = board.open | Set::one(cell),
            }
        }
        for (cell, marks) in board.marks.iter_mut().enumerate() {
            for digit in each(std::mem::take(marks)).filter(|_| board.open.has(cell)) {
                if !barred[digit].has(cell) {
                    *marks |= 1 << digit;
                    board.places[digit] = board.places[digit] | Set::one(cell);
                }
            }
        }
        board
    }

    pub fn position(&self) -> Position {
        let mut candidates = Candidates::all(self.map.shape);
        for (cell, set) in candidates.sets_mut().iter_mut().enumerate() {
            // A blank's bit is shifted out.
            *set = DigitSet::from_bits(self.marks[cell] | 1 << self.grid.values()[cell] >> 1);
        }
        Position { grid: self.grid.clone(), candidates }
    }

    pub fn digits(&self) -> std::ops::Range<usize> {
        0..self.map.size
    }

    pub fn every_digit(&self) -> Digits {
        (1 << self.map.size) - 1
    }

    /// A copy without what the ladder remembers.
    pub fn bare(&self) -> Board<W> {
        Board { calm: Vec::new(), screened: (Vec::new(), 0), ..self.clone() }
    }

    pub fn digits_in_focus(&self) -> impl Iterator<Item = usize> {
        self.digits().filter(|&it| self.focus.digits >> it & 1 != 0 && !self.places[it].is_empty())
    }

    pub fn houses_in_focus(&self) -> impl Iterator<Item = usize> {
        self.houses().filter(|&house| self.cells_of(house).meets(self.focus.cells))
    }

    pub fn houses(&self) -> std::ops::Range<usize> {
        0..self.map.houses.len()
    }

    #[inline]
    pub fn cells_of(&self, house: usize) -> Set<W> {
        self.map.houses[house].set
    }

    /// The places of a digit in a house.
    #[inline]
    pub fn places_in(&self, house: usize, digit: usize) -> Set<W> {
        self.places[digit] & self.cells_of(house)
    }

    /// The digits that any of some cells may hold.
    pub fn digits_among(&self, cells: Set<W>) -> Digits {
        cells.iter().fold(0, |digits, cell| digits | self.marks[cell])
    }

    /// The cells that may hold any of some digits.
    pub fn holders(&self, digits: Digits) -> Set<W> {
        each(digits).fold(Set::EMPTY, |cells, digit| cells | self.places[digit])
    }

    /// The cells with so many candidates, from one to three.
    pub fn with_count(&self, wanted: usize) -> Set<W> {
        let [mut a, mut b, mut c, mut d] = [Set::EMPTY; 4];
        for &places in &self.places[..self.map.size] {
            (a, b, c, d) = (a | places, b | a & places, c | b & places, d | c & places);
        }
        [a - b, b - c, c - d][wanted - 1]
    }

    /// The digits that have a place in a house, and those that have several.
    #[inline]
    pub fn tally(&self, house: usize) -> [Digits; 2] {
        self.map.houses[house].cells.iter().fold([0, 0], |[once, twice], &cell| {
            let marks = self.marks[usize::from(cell)];
            [once | marks, twice | once & marks]
        })
    }

    /// Each house in which a digit has just two places, with those. A pair is listed once.
    pub fn conjugates(&self, digit: usize) -> Vec<(usize, [usize; 2])> {
        let mut pairs = Vec::<(usize, [usize; 2])>::with_capacity(self.map.houses.len());
        for (house, area) in self.map.houses.iter().enumerate() {
            let mut places = self.places[digit] & area.set;
            if let (Some(a), Some(b), true) = (places.pop(), places.pop(), places.is_empty())
                && (self.map.is_line(house) || pairs.iter().all(|pair| pair.1 != [a, b]))
            {
                pairs.push((house, [a, b]));
            }
        }
        pairs
    }

    pub fn remove(&mut self, cell: usize, digits: Digits) {
        for digit in each(self.marks[cell] & digits) {
            self.places[digit] = self.places[digit] - Set::one(cell);
        }
        self.marks[cell] &= !digits;
    }

    pub fn place(&mut self, cell: usize, digit: usize) {
        self.remove(cell, Digits::MAX);
        let seers = self.places[digit] & self.map.sees[cell];
        seers.iter().for_each(|seer| self.marks[seer] &= !(1 << digit));
        (self.places[digit], self.open) = (self.places[digit] - seers, self.open - Set::one(cell));
        self.grid.values_mut()[cell] = digit as u8 + 1;
    }

    pub fn index(&self, Candidate { cell, digit }: Candidate) -> (usize, usize) {
        (cell.row * self.map.size + cell.col, usize::from(digit.get()) - 1)
    }

    pub fn apply(&mut self, placements: &[Candidate], eliminations: &[Candidate]) {
        for &candidate in eliminations {
            let (cell, digit) = self.index(candidate);
            self.remove(cell, 1 << digit);
        }
        for &candidate in placements {
            let (cell, digit) = self.index(candidate);
            self.place(cell, digit);
        }
    }
}
