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

use crate::grid::{AsPuzzle, Candidates, Cell, Digit, DigitSet, Grid};

/// Every solution of `puzzle`.
pub fn solutions(puzzle: &impl AsPuzzle) -> Backtracking {
    let puzzle = puzzle.as_puzzle();
    let unused = vec![DigitSet::all(puzzle.shape()); puzzle.shape().size()];
    let mut board = Board {
        grid: Grid::empty(puzzle.shape()),
        marks: puzzle.candidates(),
        rows: unused.clone(),
        cols: unused.clone(),
        boxes: unused,
    };
    let givens = puzzle.givens();
    let consistent = givens.givens().all(|(cell, digit)| {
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
    cell: Cell,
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

#[derive(Clone, Debug)]
struct Board {
    grid: Grid,
    /// What the puzzle allows in each cell.
    marks: Candidates,
    /// The digits that each row, column and box still lacks.
    rows: Vec<DigitSet>,
    cols: Vec<DigitSet>,
    boxes: Vec<DigitSet>,
}

impl Board {
    fn legal(&self, cell: Cell) -> DigitSet {
        let in_box = self.boxes[self.grid.shape().box_of(cell)];
        self.marks.get(cell) & self.rows[cell.row] & self.cols[cell.col] & in_box
    }

    /// The first in reading order, on a tie.
    fn most_constrained_blank(&self) -> Option<Cell> {
        let blanks = self.grid.shape().cells().filter(|&cell| self.grid.get(cell).is_none());
        blanks.min_by_key(|&cell| self.legal(cell).len())
    }

    fn place(&mut self, cell: Cell, digit: Digit) {
        self.write(cell, digit.get(), |lacking| lacking - digit.into());
    }

    fn erase(&mut self, cell: Cell) {
        if let Some(digit) = self.grid.get(cell) {
            self.write(cell, 0, |lacking| lacking | digit.into());
        }
    }

    fn write(&mut self, cell: Cell, value: u8, update: impl Fn(DigitSet) -> DigitSet) {
        let shape = self.grid.shape();
        self.grid.values_mut()[cell.row * shape.size() + cell.col] = value;
        let in_box = &mut self.boxes[shape.box_of(cell)];
        for lacking in [&mut self.rows[cell.row], &mut self.cols[cell.col], in_box] {
            *lacking = update(*lacking);
        }
    }
}
