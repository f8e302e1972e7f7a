//! Which engine takes a puzzle. This is the only place that decides.
//!
//! The classic kernels have the 27 houses of a 9×9 built into their bit patterns, and would answer
//! wrongly for any other rules. So they take a [`Classic`], which only [`Engine::of`] can make.

use super::classic::Search;
use super::outcome::Ending;
use super::settings::Settings;
use super::{general, variant};
use crate::grid::rules::Rules;
use crate::grid::{Cells, PuzzleRef, Shape};

/// A puzzle, with the engine that is to search it.
#[derive(Clone, Copy)]
pub(crate) enum Engine<'a> {
    Classic(Classic<'a>),
    General(PuzzleRef<'a>),
    Variant(PuzzleRef<'a>, &'a Rules),
}

/// A 9×9 puzzle with the plain rules.
#[derive(Clone, Copy)]
pub(crate) struct Classic<'a>(PuzzleRef<'a>);

impl<'a> Engine<'a> {
    #[inline]
    pub fn of(puzzle: PuzzleRef<'a>) -> Engine<'a> {
        let is_classic = match puzzle {
            PuzzleRef::Clues(grid) => grid.as_cells().is_some(),
            PuzzleRef::Candidates(marks) => marks.shape() == Shape::CLASSIC,
            PuzzleRef::Variant(variant) => return Engine::Variant(puzzle, variant.rules()),
        };
        if is_classic { Engine::Classic(Classic(puzzle)) } else { Engine::General(puzzle) }
    }

    #[inline]
    pub fn classic(self) -> Option<Classic<'a>> {
        match self {
            Engine::Classic(puzzle) => Some(puzzle),
            _ => None,
        }
    }

    /// The clues, if the puzzle is classic and has no pencil marks.
    #[inline]
    pub fn classic_clues(self) -> Option<&'a Cells> {
        self.classic()?.clues()
    }

    /// Searches to the end, or until `limit` solutions are found.
    #[inline]
    pub(super) fn search<E: Ending>(self, limit: u64, settings: &Settings<'_>) -> E {
        match self {
            Engine::Classic(puzzle) => {
                let mut search = Search::new(limit);
                let ended = search.run(puzzle, settings);
                E::of_search(puzzle.get(), &search, ended)
            }
            Engine::General(puzzle) => general::search(puzzle, limit, settings),
            Engine::Variant(puzzle, rules) => variant::search(puzzle, rules, limit, settings),
        }
    }
}

impl<'a> Classic<'a> {
    #[inline]
    pub fn get(self) -> PuzzleRef<'a> {
        self.0
    }

    /// The clues, unless the puzzle is pencil marks.
    #[inline]
    pub fn clues(self) -> Option<&'a Cells> {
        if let PuzzleRef::Clues(grid) = self.0 { grid.as_cells() } else { None }
    }
}
