//! The position that an explanation is read in, and the conclusion that it comes to.

use std::collections::BTreeSet;

use ninefold::logic::Position;
use ninefold::{Grid, Shape};

use crate::words::Words;

/// Places in reading order.
pub type Cells = Vec<usize>;
/// A cell and a digit from 1.
pub type Mark = (usize, usize);
pub type Marks = BTreeSet<Mark>;

pub const DIGITS: [usize; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 9];

fn houses_of(cell: usize) -> [usize; 3] {
    [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3]
}

/// A row, a column or a box.
pub fn house(kind: usize, number: usize) -> Cells {
    (0..81).filter(|&cell| houses_of(cell)[kind] == number).collect()
}

pub fn houses() -> impl Iterator<Item = Cells> {
    (0..27).map(|number| house(number / 9, number % 9))
}

pub fn sees(a: usize, b: usize) -> bool {
    a != b && houses_of(a).into_iter().zip(houses_of(b)).any(|(a, b)| a == b)
}

/// Whether the two cannot both be true.
pub fn are_rivals(a: Mark, b: Mark) -> bool {
    if a.1 == b.1 { sees(a.0, b.0) } else { a.0 == b.0 }
}

pub fn product(cells: &[usize], digits: &[usize]) -> Marks {
    cells.iter().flat_map(|&cell| digits.iter().map(move |&digit| (cell, digit))).collect()
}

pub fn without(items: &[usize], some: &[usize]) -> Vec<usize> {
    items.iter().copied().filter(|it| !some.contains(it)).collect()
}

pub fn live(position: &Position) -> Marks {
    let open =
        Shape::CLASSIC.cells().zip(0..).filter(|&(cell, _)| position.grid.get(cell).is_none());
    open.flat_map(|(cell, index)| {
        position.candidates.get(cell).iter().map(move |digit| (index, digit.get().into()))
    })
    .collect()
}

pub struct Reading<'a, 'b> {
    pub words: &'a mut Words<'b>,
    /// The candidates of the position.
    pub live: &'a Marks,
    /// Those that the chains around a nested step have struck out so far.
    pub struck: Marks,
    /// None under an assumption, which may be false.
    pub solution: Option<&'a Grid>,
    pub forms: &'a mut BTreeSet<&'static str>,
}

impl Reading<'_, '_> {
    /// Reads one step, and returns the candidates that it strikes out.
    pub fn step(&mut self) -> Marks {
        if let Some(placed) = self.single() {
            self.one_is_true(&Marks::from([placed]));
            return self.settled(placed);
        }
        let refuted = self.pattern().unwrap_or_else(|| self.chains());
        let gone = match self.words.read(" So {c} is {d}.") {
            Some(placed) => self.settled(placed.mark()),
            None => {
                self.words.expect(" So remove ");
                (self.words.marks(), self.words.expect(".")).0
            }
        };
        self.words.check(gone.is_subset(&refuted), "the conclusion does not follow");
        gone
    }

    /// The other candidates of a cell that is settled.
    pub fn settled(&self, (cell, digit): Mark) -> Marks {
        self.among(&[cell], &without(&DIGITS, &[digit]))
    }

    pub fn among(&self, cells: &[usize], digits: &[usize]) -> Marks {
        &(&product(cells, digits) & self.live) - &self.struck
    }

    /// Whether `mark` must be true, if `gone` are false too: it is the last of a cell or a house.
    pub fn is_last(&self, mark: Mark, unit: &Marks, gone: &Marks) -> bool {
        let is_false = |it| self.struck.contains(it) || gone.contains(it);
        let mut others = unit.intersection(self.live).filter(|&&it| it != mark);
        self.live.contains(&mark) && unit.contains(&mark) && others.all(is_false)
    }

    /// Checks that a house lacks `digits`, and has no place for them outside `cells`.
    #[track_caller]
    pub fn confined(&self, house: &[usize], digits: &[usize], cells: &[usize]) {
        let is_lacking =
            digits.iter().all(|&digit| !product(house, &[digit]).is_disjoint(self.live));
        let elsewhere = self.among(&without(house, cells), digits);
        self.words.check(is_lacking && elsewhere.is_empty(), "there is another place");
    }

    /// Checks that `cells` are empty, and have no candidates but `digits`.
    #[track_caller]
    pub fn limited(&self, cells: &[usize], digits: &[usize]) {
        let are_empty = cells.iter().all(|&cell| !product(&[cell], digits).is_disjoint(self.live));
        let others = self.among(cells, &without(&DIGITS, digits));
        self.words.check(are_empty && others.is_empty(), "there is another candidate");
    }

    #[track_caller]
    pub fn one_is_true(&self, marks: &Marks) {
        let is_in = |it: &Grid| marks.iter().any(|&(cell, digit)| it.values()[cell] == digit as u8);
        self.words.check(self.solution.is_none_or(is_in), "the solution has none of those");
    }

    /// Reads "A or B is 6, and C sees both.", and returns the marks of A and B, and those of C.
    pub fn seen(&mut self) -> (Marks, Marks) {
        let gaps = self.words.expect("{c|} is {d}, and {c&} see");
        let ([holders, seers], digit) = ([&gaps.cells[0], &gaps.cells[1]], &gaps.digits[0]);
        self.words.expect(if seers.len() == 1 { "s " } else { " " });
        self.words.expect(["it.", "both.", "them all."][holders.len().min(3) - 1]);
        let all_see = seers.iter().all(|&seer| holders.iter().all(|&holder| sees(seer, holder)));
        self.words.check(all_see, "they do not see each other");
        self.one_is_true(&product(holders, digit));
        (product(holders, digit), product(seers, digit))
    }
}
