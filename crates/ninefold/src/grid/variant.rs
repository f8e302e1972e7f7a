//! A puzzle is a start and its rules.
//!
//! A plain puzzle's rules follow from its shape, so it stores none. Any other is a [`Variant`], which
//! has an arm of its own in [`Puzzle`]: code that was written for plain grids cannot match it by
//! accident. To make one puzzle from another, use [`PuzzleRef::with_start`], which keeps the rules.

use std::sync::Arc;

use super::{Candidates, Grid, Layout, Puzzle, PuzzleRef};

/// Clues or candidates, under rules other than those of their shape. No format reads one yet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    start: Start,
    layout: Arc<Layout>,
}

/// What a puzzle says about its cells, apart from its rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Start {
    Clues(Grid),
    Candidates(Candidates),
}

/// A borrowed [`Start`].
#[derive(Clone, Copy)]
pub(crate) enum StartRef<'a> {
    Clues(&'a Grid),
    Candidates(&'a Candidates),
}

/// What a solution must obey, in a form that a search can keep.
#[derive(Clone, Debug)]
pub(crate) enum Rules {
    /// Not counted, as threads that solve small grids would queue for the count.
    Plain(&'static Layout),
    Variant(Arc<Layout>),
}

impl Rules {
    #[inline]
    pub fn layout(&self) -> &Layout {
        match self {
            Rules::Plain(layout) => layout,
            Rules::Variant(layout) => layout,
        }
    }
}

impl<'a> PuzzleRef<'a> {
    #[inline]
    pub(crate) fn start(self) -> StartRef<'a> {
        match self {
            PuzzleRef::Clues(grid)
            | PuzzleRef::Variant(Variant { start: Start::Clues(grid), .. }) => {
                StartRef::Clues(grid)
            }
            PuzzleRef::Candidates(marks)
            | PuzzleRef::Variant(Variant { start: Start::Candidates(marks), .. }) => {
                StartRef::Candidates(marks)
            }
        }
    }

    #[inline]
    pub(crate) fn rules(self) -> Rules {
        match self {
            PuzzleRef::Variant(variant) => Rules::Variant(variant.layout.clone()),
            plain => Rules::Plain(Layout::plain(plain.shape())),
        }
    }

    /// The puzzle with the same rules and another start, which must be of the same shape.
    pub(crate) fn with_start(self, start: impl Into<Start>) -> Puzzle {
        match (self, start.into()) {
            (PuzzleRef::Variant(variant), start) => {
                Puzzle::Variant(Box::new(Variant { start, layout: variant.layout.clone() }))
            }
            (_, Start::Clues(grid)) => Puzzle::Clues(grid),
            (_, Start::Candidates(marks)) => Puzzle::Candidates(marks),
        }
    }
}

impl From<Grid> for Start {
    fn from(grid: Grid) -> Start {
        Start::Clues(grid)
    }
}

impl From<Candidates> for Start {
    fn from(marks: Candidates) -> Start {
        Start::Candidates(marks)
    }
}

#[cfg(test)]
impl Variant {
    /// The empty grid with this layout.
    pub(crate) fn blank(layout: Layout) -> Puzzle {
        let start = Grid::empty(layout.shape()).into();
        Puzzle::Variant(Box::new(Variant { start, layout: Arc::new(layout) }))
    }
}
