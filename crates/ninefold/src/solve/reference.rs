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
//! The recursion is kept on a stack of guesses, so that the search can pause at each solution.

use crate::grid::{AsPuzzle, Digit, DigitSet, Grid};

/// Every solution of `puzzle`.
pub fn solutions(puzzle: &impl AsPuzzle) -> Backtracking {
    let puzzle = puzzle.as_puzzle();
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    let mut board = Board {
        grid: Grid::empty(shape),
        allowed: puzzle.candidates().sets().to_vec(),
        houses: shape.cells().map(|cell| shape.house_numbers(cell)).collect(),
        lacking: vec![DigitSet::all(shape); 3 * size],
    };
    let givens = puzzle.givens();
    let consistent = givens.givens().all(|(cell, digit)| {
        let cell = cell.row * size + cell.col;
        let legal = board.legal(cell).contains(digit);
        board.place(cell, digit);
        legal
    });
    Backtracking { board, guesses: Vec::new(), descending: consistent }
}

/// An iterator over solutions: see [`solutions`].
#[derive(Clone, Debug)]
pub struct Backtracking {
    board: Board,
    guesses: Vec<Guess>,
    /// The last step placed a digit, so the next one looks for another blank.
    descending: bool,
}

#[derive(Clone, Debug)]
struct Guess {
    cell: usize,
    untried: DigitSet,
}

impl Iterator for Backtracking {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        loop {
            if self.descending {
                self.descending = false;
                match self.board.most_constrained_blank() {
                    Some(cell) => {
                        self.guesses.push(Guess { cell, untried: self.board.legal(cell) })
                    }
                    None => return Some(self.board.grid.clone()),
                }
            }
            let guess = self.guesses.last_mut()?;
            self.board.erase(guess.cell);
            if let Some(digit) = guess.untried.first() {
                guess.untried = guess.untried - digit.into();
                self.board.place(guess.cell, digit);
                self.descending = true;
            } else {
                self.guesses.pop();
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

    /// The first in reading order, on a tie.
    fn most_constrained_blank(&self) -> Option<usize> {
        let values = self.grid.values();
        (0..values.len())
            .filter(|&cell| values[cell] == 0)
            .min_by_key(|&cell| self.legal(cell).len())
    }

    fn place(&mut self, cell: usize, digit: Digit) {
        self.grid.values_mut()[cell] = digit.get();
        for house in self.houses[cell] {
            self.lacking[house] = self.lacking[house] - digit.into();
        }
    }

    fn erase(&mut self, cell: usize) {
        if let Some(digit) = Digit::new(std::mem::take(&mut self.grid.values_mut()[cell])) {
            for house in self.houses[cell] {
                self.lacking[house] = self.lacking[house] | digit.into();
            }
        }
    }
}
