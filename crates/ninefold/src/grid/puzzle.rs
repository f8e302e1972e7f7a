//! What a search is given: clues or candidates, and perhaps rules of their own.

use super::{Candidates, Conflict, Grid, Shape, StartRef, Variant};

/// A puzzle in any form, as a reader finds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// Givens and blanks.
    Clues(Grid),
    /// Pencil marks.
    Candidates(Candidates),
    /// Either of those under rules of its own.
    Variant(Box<Variant>),
}

/// A borrowed [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleRef<'a> {
    /// Givens and blanks.
    Clues(&'a Grid),
    /// Pencil marks.
    Candidates(&'a Candidates),
    /// Either of those under rules of its own.
    Variant(&'a Variant),
}

impl PuzzleRef<'_> {
    /// The grid's shape.
    #[inline]
    pub fn shape(self) -> Shape {
        match self.start() {
            StartRef::Clues(grid) => grid.shape(),
            StartRef::Candidates(candidates) => candidates.shape(),
        }
    }

    /// The cells whose digit the puzzle states. A grid does not carry a variant's rules.
    pub fn givens(self) -> Grid {
        match self.start() {
            StartRef::Clues(grid) => grid.clone(),
            StartRef::Candidates(candidates) => candidates.givens(),
        }
    }

    /// What the puzzle says about each cell, as pencil marks. They do not carry a variant's rules.
    pub fn candidates(self) -> Candidates {
        match self.start() {
            StartRef::Clues(grid) => grid.into(),
            StartRef::Candidates(candidates) => candidates.clone(),
        }
    }

    /// The first two givens with the same digit in a row, a column, a box or a jigsaw region.
    pub fn conflict(self) -> Option<Conflict> {
        match self {
            PuzzleRef::Variant(_) => self.layout().conflict(&self.givens()),
            plain => plain.givens().conflict(),
        }
    }
}

impl From<PuzzleRef<'_>> for Puzzle {
    fn from(puzzle: PuzzleRef<'_>) -> Puzzle {
        match puzzle {
            PuzzleRef::Clues(grid) => Puzzle::Clues(grid.clone()),
            PuzzleRef::Candidates(candidates) => Puzzle::Candidates(candidates.clone()),
            PuzzleRef::Variant(variant) => Puzzle::Variant(Box::new(variant.clone())),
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
            Puzzle::Variant(variant) => PuzzleRef::Variant(variant),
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
