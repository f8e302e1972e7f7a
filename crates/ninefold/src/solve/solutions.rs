//! Iterating over solutions.

use std::iter::FusedIterator;

use super::classic::Enumeration;
use super::general::GuidedSearch;
use super::settings::Settings;
use super::stop::Watch;
use super::{Engine, Stopped, variant};
use crate::grid::{Grid, PuzzleRef};

/// The solutions of a puzzle. If the search gives up, the last item says why.
///
/// The solver's timeout covers the search for them all, but not the time between two items.
pub struct Solutions {
    source: Source,
    watch: Watch,
}

enum Source {
    Classic(Box<Enumeration>),
    General(Box<GuidedSearch>),
    Variant(Box<variant::Search>),
    Ended,
}

impl Solutions {
    pub(super) fn new(puzzle: PuzzleRef<'_>, settings: &Settings<'_>) -> Solutions {
        let source = match Engine::of(puzzle) {
            Engine::Classic(puzzle) => {
                Source::Classic(Box::new(Enumeration::new(puzzle, settings.isa)))
            }
            Engine::General(puzzle) => Source::General(Box::new(GuidedSearch::new(puzzle))),
            Engine::Variant(puzzle, rules) => {
                Source::Variant(Box::new(variant::Search::new(puzzle, rules, settings.isa)))
            }
        };
        Solutions { source, watch: settings.watch().paused() }
    }
}

impl Iterator for Solutions {
    type Item = Result<Grid, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.watch.during(|watch| match &mut self.source {
            Source::Classic(search) => search.next(watch).map(|next| next.map(Grid::from_cells)),
            Source::General(search) => {
                search.advance(watch).map(|found| found.then(|| search.solution()))
            }
            Source::Variant(search) => search.next(watch),
            Source::Ended => Ok(None),
        });
        if !matches!(next, Ok(Some(_))) {
            self.source = Source::Ended;
        }
        next.transpose()
    }
}

impl FusedIterator for Solutions {}
