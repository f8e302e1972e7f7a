//! What a search starts from: clues or candidates.

use super::{Candidates, Cells, Conflict, Grid, Shape};

/// A puzzle in either form, as a reader finds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Puzzle {
    /// Givens and blanks.
    Clues(Grid),
    /// Pencil marks.
    Candidates(Candidates),
}

/// A borrowed [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleRef<'a> {
    /// Givens and blanks.
    Clues(&'a Grid),
    /// Pencil marks.
    Candidates(&'a Candidates),
}

impl<'a> PuzzleRef<'a> {
    /// The clues, if the puzzle is 9×9 and has no pencil marks.
    #[inline]
    pub(crate) fn classic_clues(self) -> Option<&'a Cells> {
        match self {
            PuzzleRef::Clues(grid) => grid.as_cells(),
            PuzzleRef::Candidates(_) => None,
        }
    }

    /// The grid's shape.
    #[inline]
    pub fn shape(self) -> Shape {
        match self {
            PuzzleRef::Clues(grid) => grid.shape(),
            PuzzleRef::Candidates(candidates) => candidates.shape(),
        }
    }

    /// The cells whose digit the puzzle states.
    pub fn givens(self) -> Grid {
        match self {
            PuzzleRef::Clues(grid) => grid.clone(),
            PuzzleRef::Candidates(candidates) => candidates.givens(),
        }
    }

    /// The same constraints as pencil marks.
    pub fn candidates(self) -> Candidates {
        match self {
            PuzzleRef::Clues(grid) => grid.into(),
            PuzzleRef::Candidates(candidates) => candidates.clone(),
        }
    }

    /// The first two givens that conflict.
    pub fn conflict(self) -> Option<Conflict> {
        self.givens().conflict()
    }
}

impl From<PuzzleRef<'_>> for Puzzle {
    fn from(puzzle: PuzzleRef<'_>) -> Puzzle {
        match puzzle {
            PuzzleRef::Clues(grid) => Puzzle::Clues(grid.clone()),
            PuzzleRef::Candidates(candidates) => Puzzle::Candidates(candidates.clone()),
        }
    }
}

/// Anything that can be solved. Implement it to solve a batch of your own records in place.
pub trait AsPuzzle {
    /// The puzzle.
    fn as_puzzle(&self) -> PuzzleRef<'_>;
}

impl AsPuzzle for Grid {
    #[inline]
    fn as_puzzle(&self) -> PuzzleRef<'_> {
        PuzzleRef::Clues(self)
    }
}

impl AsPuzzle for Candidates {
    fn as_puzzle(&self) -> PuzzleRef<'_> {
        PuzzleRef::Candidates(self)
    }
}

impl AsPuzzle for Puzzle {
    #[inline]
    fn as_puzzle(&self) -> PuzzleRef<'_> {
        match self {
            Puzzle::Clues(grid) => grid.as_puzzle(),
            Puzzle::Candidates(candidates) => candidates.as_puzzle(),
        }
    }
}

impl AsPuzzle for PuzzleRef<'_> {
    #[inline]
    fn as_puzzle(&self) -> PuzzleRef<'_> {
        *self
    }
}

impl<P: AsPuzzle + ?Sized> AsPuzzle for &P {
    #[inline]
    fn as_puzzle(&self) -> PuzzleRef<'_> {
        (**self).as_puzzle()
    }
}
