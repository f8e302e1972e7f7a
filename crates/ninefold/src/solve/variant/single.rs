//! The search of one node at a time. It is soonest for the many puzzles that need a few dozen.
//!
//! It counts its work and not its time, so that it takes the same path on every platform.

use std::sync::Arc;

use smallvec::SmallVec;

use super::cells::Set;
use super::diagram::Scratch;
use super::model::Model;
use super::{Marks, digits, is_single, knob};

/// How a stretch of searching ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pause {
    Solved,
    Exhausted,
    OutOfWork,
}

/// Chooses the digit to try first, given a cell and its marks.
pub(crate) type Pick<'a> = &'a mut dyn FnMut(usize, Marks) -> Marks;

/// A search, with the size of its sets out of sight.
pub(super) trait Single: Send {
    /// Begins again from these marks. Says whether deduction leaves any hope.
    fn start(&mut self, marks: &[Marks]) -> bool;

    /// Goes on to the next solution. `work` counts down, by about one for each edge of a diagram.
    fn advance(&mut self, work: &mut i64, pick: Pick<'_>) -> Pause;

    /// The marks of the current node.
    fn marks(&self) -> &[Marks];

    fn model(&self) -> &Arc<Model>;
}

pub(super) fn new(model: Arc<Model>) -> Box<dyn Single> {
    match model.shape.cell_count() {
        ..=128 => Box::new(Backtracker::<2>::new(model)),
        _ => Box::new(Backtracker::<4>::new(model)),
    }
}

/// The candidates, both by cell and by digit.
#[derive(Clone)]
struct Board<const WORDS: usize> {
    marks: [[Marks; 64]; WORDS],
    places: [Set<WORDS>; 16],
    /// The cells whose digit has not yet been taken from those that they see.
    open: Set<WORDS>,
}

/// A board, and what has happened to it that has not been followed up.
struct Node<const WORDS: usize> {
    board: Board<WORDS>,
    solved: Set<WORDS>,
    /// The cells that changed since the constraints were told, and since the houses were looked at.
    changed: Set<WORDS>,
    unseen: Set<WORDS>,
}

struct Backtracker<const WORDS: usize> {
    model: Arc<Model>,
    node: Node<WORDS>,
    /// The board before each guess that is still open, with the guess.
    guesses: Vec<(Board<WORDS>, usize, Marks)>,
    /// The current node has been propagated, and not yet left.
    is_fresh: bool,
    /// For each cell, the constraints on it; and those that are due. Both are sets of bits.
    watchers: Vec<u64>,
    due: SmallVec<[u64; 4]>,
    /// How much each cell has had to do with dead ends.
    blame: Vec<u32>,
    scratch: Scratch,
    work: i64,
}

impl<const WORDS: usize> Node<WORDS> {
    #[inline(always)]
    fn marks(&mut self, cell: usize) -> &mut Marks {
        &mut self.board.marks.as_flattened_mut()[cell % (64 * WORDS)]
    }

    /// Keeps only these marks in a cell, and says whether any is left.
    #[inline(always)]
    fn keep(&mut self, cell: usize, kept: Marks) -> bool {
        let (before, one) = (*self.marks(cell), Set::one(cell));
        if before & !kept != 0 {
            *self.marks(cell) &= kept;
            for digit in digits(before & !kept) {
                self.board.places[digit] = self.board.places[digit] - one;
            }
            self.changed = self.changed | one;
            self.solved = self.solved | if is_single(before & kept) { one } else { Set::EMPTY };
        }
        before & kept != 0
    }

    /// Takes a digit from some cells. One that is left with nothing counts as solved, and fails then.
    #[inline(always)]
    fn strike(&mut self, digit: usize, cells: Set<WORDS>) {
        let cells = cells & self.board.places[digit];
        self.board.places[digit] = self.board.places[digit] - cells;
        self.changed = self.changed | cells;
        for cell in cells.iter() {
            *self.marks(cell) &= !(1 << digit);
            let is_solved = is_single(*self.marks(cell));
            self.solved = self.solved | if is_solved { Set::one(cell) } else { Set::EMPTY };
        }
    }

    /// Takes each solved cell's digit from the cells that it sees. Fails with a cell that has none.
    fn naked_singles(&mut self, model: &Model) -> Result<(), Set<WORDS>> {
        while let Some(cell) = self.solved.pop() {
            let digit = digits(*self.marks(cell)).next().ok_or(Set::one(cell))?;
            self.board.open = self.board.open - Set::one(cell);
            self.strike(digit, model.sees[cell].narrow());
        }
        Ok(())
    }

    fn hidden_singles(&mut self, model: &Model) -> Result<(), Set<WORDS>> {
        let (unseen, all) =
            (std::mem::replace(&mut self.unseen, Set::EMPTY), Marks::MAX >> (16 - model.size));
        for house in model.houses.iter().filter(|house| unseen.meets(house.set.narrow())) {
            let (mut once, mut twice, mut placed) = (0, 0, 0);
            for &cell in &house.cells {
                let marks = *self.marks(cell.into());
                (once, twice) = (once | marks, twice | once & marks);
                placed |= if is_single(marks) { marks } else { 0 };
            }
            let cells = house.set.narrow();
            if once != all {
                return Err(cells);
            }
            for digit in digits(once & !twice & !placed) {
                let cell = (self.board.places[digit] & cells).pop().ok_or(cells)?;
                self.keep(cell, 1 << digit);
            }
        }
        Ok(())
    }

    /// A digit that must be in one of `cells` leaves each cell that sees all its places there.
    #[inline(always)]
    fn point(&mut self, model: &Model, digit: usize, cells: Set<WORDS>) {
        let places = self.board.places[digit] & cells;
        if places.meets(self.board.open) {
            let seeing =
                places.iter().fold(self.board.open, |all, cell| all & model.sees[cell].narrow());
            self.strike(digit, seeing);
        }
    }
}

impl<const WORDS: usize> Backtracker<WORDS> {
    fn new(model: Arc<Model>) -> Self {
        let (cells, words) = (model.shape.cell_count(), model.constraints.len().div_ceil(64));
        let mut watchers = vec![0; cells * words];
        for (number, constraint) in model.constraints.iter().enumerate() {
            for &cell in &constraint.cells {
                watchers[usize::from(cell) * words + number / 64] |= 1 << (number % 64);
            }
        }
        let board = Board { marks: [[0; 64]; WORDS], places: [Set::EMPTY; 16], open: Set::EMPTY };
        Backtracker {
            node: Node { board, solved: Set::EMPTY, changed: Set::EMPTY, unseen: Set::EMPTY },
            guesses: Vec::new(),
            is_fresh: false,
            watchers,
            due: SmallVec::from_elem(0, words),
            blame: Vec::new(),
            scratch: Scratch::default(),
            work: 0,
            model,
        }
    }

    /// Deduces all it can, and says whether the node survives.
    fn propagate(&mut self) -> bool {
        self.work += 100;
        let Err(cells) = self.deduce() else { return true };
        cells.iter().for_each(|cell| self.blame[cell] += 16);
        self.due.fill(0);
        (self.node.solved, self.node.changed, self.node.unseen) =
            (Set::EMPTY, Set::EMPTY, Set::EMPTY);
        false
    }

    /// Always takes the cheapest step that may find something. Fails with the cells to blame.
    fn deduce(&mut self) -> Result<(), Set<WORDS>> {
        let may_point =
            self.guesses.is_empty() && !self.model.constraints.is_empty() && knob("POINT", 1) == 1;
        loop {
            self.node.naked_singles(&self.model)?;
            self.notify();
            if let Some(word) = self.due.iter().position(|&word| word != 0) {
                self.enforce(64 * word + self.due[word].trailing_zeros() as usize)?;
            } else if !self.node.unseen.is_empty() {
                self.work += 50;
                self.node.hidden_singles(&self.model)?;
                if may_point && self.node.changed.is_empty() {
                    for house in &self.model.houses {
                        (0..self.model.size)
                            .for_each(|it| self.node.point(&self.model, it, house.set.narrow()));
                    }
                }
            } else {
                return Ok(());
            }
        }
    }

    /// Makes the constraints on each changed cell due.
    #[inline(always)]
    fn notify(&mut self) {
        let changed = std::mem::replace(&mut self.node.changed, Set::EMPTY);
        self.node.unseen = self.node.unseen | changed;
        let words = self.due.len();
        for (word, due) in self.due.iter_mut().enumerate() {
            changed.iter().for_each(|cell| *due |= self.watchers[cell * words + word]);
        }
    }

    fn enforce(&mut self, number: usize) -> Result<(), Set<WORDS>> {
        let constraint = &self.model.constraints[number];
        let (cells, node) = (constraint.set.narrow(), &mut self.node);
        let mut marks = SmallVec::<[Marks; 16]>::from_iter(
            constraint.cells.iter().map(|&it| *node.marks(it.into())),
        );
        self.work += 10 + constraint.diagram.edge_count() as i64;
        let needed = constraint.diagram.narrow(&mut marks, &mut self.scratch).ok_or(cells)?;
        for (&cell, &kept) in constraint.cells.iter().zip(&marks) {
            node.keep(cell.into(), kept);
        }
        let (word, bit) = (number / 64, 1 << (number % 64));
        if constraint.is_simple {
            self.notify();
        }
        self.due[word] &= !bit;
        digits(needed).for_each(|digit| self.node.point(&self.model, digit, cells));
        Ok(())
    }

    /// The open cell with the fewest candidates for its blame.
    fn choose(&mut self) -> Option<usize> {
        let mut best = (None, 1, 0);
        for cell in self.node.board.open.iter() {
            let (count, blame) =
                (u64::from(self.node.marks(cell).count_ones()), u64::from(self.blame[cell]));
            if blame * best.1 > best.2 * count {
                best = (Some(cell), count, blame);
            }
        }
        best.0
    }
}

impl<const WORDS: usize> Single for Backtracker<WORDS> {
    fn start(&mut self, marks: &[Marks]) -> bool {
        let (model, node) = (&*self.model, &mut self.node);
        let all = Set::first(marks.len());
        (node.board.places, node.board.open, node.changed) = ([all; 16], all, all);
        node.solved = Set::EMPTY;
        for (cell, (&marks, &allowed)) in marks.iter().zip(&model.allowed).enumerate() {
            *node.marks(cell) = Marks::MAX >> (16 - model.size);
            node.keep(cell, marks & allowed);
        }
        self.blame.clear();
        self.blame.resize(marks.len(), 16);
        for constraint in &model.constraints {
            constraint.cells.iter().for_each(|&cell| {
                self.blame[usize::from(cell)] += 32 / constraint.cells.len() as u32
            });
        }
        self.guesses.clear();
        self.is_fresh = self.propagate();
        self.is_fresh
    }

    fn advance(&mut self, work: &mut i64, pick: Pick<'_>) -> Pause {
        loop {
            *work -= std::mem::take(&mut self.work);
            if self.is_fresh {
                let Some(cell) = self.choose() else {
                    self.is_fresh = false;
                    return Pause::Solved;
                };
                if *work < 0 {
                    return Pause::OutOfWork;
                }
                let digit = pick(cell, *self.node.marks(cell));
                self.guesses.push((self.node.board.clone(), cell, digit));
                self.node.keep(cell, digit);
            } else {
                let Some((board, cell, digit)) = self.guesses.pop() else {
                    return Pause::Exhausted;
                };
                self.node.board = board;
                self.node.keep(cell, !digit);
            }
            self.is_fresh = self.propagate();
        }
    }

    fn marks(&self) -> &[Marks] {
        &self.node.board.marks.as_flattened()[..self.model.shape.cell_count()]
    }

    fn model(&self) -> &Arc<Model> {
        &self.model
    }
}
