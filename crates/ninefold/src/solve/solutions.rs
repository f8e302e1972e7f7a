//! Iterating over solutions.

use std::iter::FusedIterator;

use super::classic::Enumeration;
use super::stop::Watch;
use super::{Solver, Stopped, general};
use crate::grid::{Grid, PuzzleRef, Shape};

/// The solutions of a puzzle. If the search gives up, the last item says why.
///
/// The solver's timeout covers the search for them all, but not the time between two items.
pub struct Solutions {
    source: Source,
    watch: Watch,
}

enum Source {
    Classic(Box<Enumeration>),
    Other(Box<general::Search>),
    Ended,
}

impl Solutions {
    pub(super) fn new(puzzle: PuzzleRef<'_>, solver: &Solver) -> Solutions {
        let source = match puzzle.shape() {
            Shape::CLASSIC => Source::Classic(Box::new(Enumeration::new(puzzle, solver.isa))),
            _ => Source::Other(Box::new(general::Search::new(puzzle))),
        };
        Solutions { source, watch: solver.watch().paused() }
    }
}

impl Iterator for Solutions {
    type Item = Result<Grid, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.watch.during(|watch| match &mut self.source {
            Source::Classic(search) => search.next(watch).map(|next| next.map(Grid::from_cells)),
            Source::Other(search) => {
                search.advance(watch).map(|found| found.then(|| search.solution()))
            }
            Source::Ended => Ok(None),
        });
        if !matches!(next, Ok(Some(_))) {
            self.source = Source::Ended;
        }
        next.transpose()
    }
}

impl FusedIterator for Solutions {}
