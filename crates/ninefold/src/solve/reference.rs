//! The textbook solver: bitmasks, fewest candidates first, undo.
//!
//! It is slow and plainly right, and shares no search code with the fast solvers, so it is the
//! oracle that they are tested against. It takes every shape, and has no timeout.
//!
//! ```text
//! search():
//!     if no cell is blank: report a solution
//!     take the blank cell with the fewest legal digits
//!     for each of them, in rising order:
//!         place it; search(); erase it
//! ```
//!
//! The recursion is kept on a stack of guesses, so that the search can pause at each solution, and
//! [`trace`](mod@crate::trace) can pause it at each move.

use crate::grid::{AsPuzzle, Digit, DigitSet, Grid, PuzzleRef};

/// Every solution of `puzzle`.
pub fn solutions(puzzle: &impl AsPuzzle) -> Backtracking {
    Backtracking::new(puzzle.as_puzzle(), Strategy::FewestCandidates)
}

/// Which blank a search fills next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Strategy {
    /// The first in reading order.
    FirstBlank,
    /// The one with the fewest legal digits, and on a tie the first.
    #[default]
    FewestCandidates,
}

/// An iterator over solutions: see [`solutions`].
#[derive(Clone, Debug)]
pub struct Backtracking {
    board: Board,
    strategy: Strategy,
    pub(crate) tells_rejections: bool,
    guesses: Vec<Guess>,
    /// The last move placed a digit, so the next one looks for another blank.
    descending: bool,
}

#[derive(Clone, Debug)]
struct Guess {
    cell: usize,
    untried: DigitSet,
}

pub(crate) enum Move {
    Place { cell: usize, digit: Digit, options: DigitSet },
    Erase { cell: usize, digit: Digit, stuck: usize },
    Reject { cell: usize, digit: Digit },
    Solved,
    Exhausted,
}

impl Backtracking {
    pub(crate) fn new(puzzle: PuzzleRef<'_>, strategy: Strategy) -> Backtracking {
        let (shape, size) = (puzzle.shape(), puzzle.shape().size());
        let mut board = Board {
            grid: Grid::empty(shape),
            allowed: puzzle.candidates().sets().to_vec(),
            houses: shape.cells().map(|cell| shape.house_numbers(cell)).collect(),
            lacking: vec![DigitSet::all(shape); 3 * size],
        };
        let mut consistent = true;
        for (cell, digit) in puzzle.givens().givens() {
            let cell = cell.row * size + cell.col;
            consistent &= board.legal(cell).contains(digit);
            board.place(cell, digit);
        }
        Backtracking {
            board,
            strategy,
            tells_rejections: false,
            guesses: Vec::new(),
            descending: consistent,
        }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.board.grid
    }

    /// The number of cells that the search is trying digits in.
    pub(crate) fn depth(&self) -> usize {
        self.guesses.len()
    }

    pub(crate) fn step(&mut self) -> Move {
        if std::mem::take(&mut self.descending) {
            let Some(cell) = self.board.next_blank(self.strategy) else { return Move::Solved };
            let all = DigitSet::all(self.board.grid.shape());
            let untried = if self.tells_rejections { all } else { self.board.legal(cell) };
            self.guesses.push(Guess { cell, untried });
        }
        let mut stuck = None;
        while let Some(&mut Guess { cell, ref mut untried }) = self.guesses.last_mut() {
            if let Some(digit) = self.board.erase(cell) {
                return Move::Erase { cell, digit, stuck: stuck.unwrap_or(cell) };
            }
            if let Some(digit) = untried.first() {
                *untried = *untried - digit.into();
                let options = self.board.legal(cell);
                if !options.contains(digit) {
                    return Move::Reject { cell, digit };
                }
                self.board.place(cell, digit);
                self.descending = true;
                return Move::Place { cell, digit, options };
            }
            stuck = self.guesses.pop().map(|guess| guess.cell);
        }
        Move::Exhausted
    }
}

impl Iterator for Backtracking {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        loop {
            match self.step() {
                Move::Solved => return Some(self.board.grid.clone()),
                Move::Exhausted => return None,
                _ => {}
            }
        }
    }
}

/// Cells are numbered in reading order.
#[derive(Clone, Debug)]
struct Board {
    grid: Grid,
    /// What the puzzle allows in each cell.
    allowed: Vec<DigitSet>,
    /// The row, column and box of each cell.
    houses: Vec<[usize; 3]>,
    /// The digits that each house still lacks.
    lacking: Vec<DigitSet>,
}

impl Board {
    fn legal(&self, cell: usize) -> DigitSet {
        let [row, col, in_box] = self.houses[cell];
        self.allowed[cell] & self.lacking[row] & self.lacking[col] & self.lacking[in_box]
    }

    fn next_blank(&self, strategy: Strategy) -> Option<usize> {
        let values = self.grid.values();
        let mut blanks = (0..values.len()).filter(|&cell| values[cell] == 0);
        match strategy {
            Strategy::FirstBlank => blanks.next(),
            Strategy::FewestCandidates => blanks.min_by_key(|&cell| self.legal(cell).len()),
        }
    }

    fn place(&mut self, cell: usize, digit: Digit) {
        self.grid.values_mut()[cell] = digit.get();
        for house in self.houses[cell] {
            self.lacking[house] = self.lacking[house] - digit.into();
        }
    }

    fn erase(&mut self, cell: usize) -> Option<Digit> {
        let digit = Digit::new(std::mem::take(&mut self.grid.values_mut()[cell]))?;
        for house in self.houses[cell] {
            self.lacking[house] = self.lacking[house] | digit.into();
        }
        Some(digit)
    }
}
