//! The players' ladder: the techniques by the names that players know, for any size and any rules.
//!
//! Everything here goes by a [`map`] of houses and of who sees whom, so it serves jigsaws and diagonals
//! as it does boxes. A finder lists all its instances, and counts on no other having run. Each step
//! names its premises, from which a hint can tell which earlier steps it needs.

mod aligned;
mod almost;
mod board;
mod chains;
mod clues;
mod draft;
mod fish;
mod ladder;
mod level;
mod links;
mod lookahead;
mod map;
mod one_digit;
mod singles;
mod subsets;
mod sue_de_coq;
mod table;
mod templates;
mod uniqueness;
mod wings;

use std::sync::Arc;

use rustc_hash::FxHashSet;

pub(crate) use ladder::{is_last_resort, least_level, rests_on_uniqueness, techniques};
pub use level::Level;

use self::board::{Board, Flow, GO_ON};
use self::ladder::{FORCING_LEVEL, Rung};
use self::map::{Map, Source};
use super::{Candidate, Position, Premise, Step, Technique, TechniqueSet};
use crate::grid::{Candidates, Grid, PuzzleRef, StartRef};
use crate::solve::variant::Set;
use crate::solve::{Stopped, Watch};

/// A position on its way to the solution, with the size of its sets out of sight.
pub(crate) trait Game: Send {
    fn position(&self) -> Position;

    fn cells_left(&self) -> usize;

    /// The first step of the first rung that has one.
    fn simplest(&mut self, watch: &Watch) -> Result<Step, Stopped>;

    /// Up to `most` steps of one technique. Of a last resort there is only the shortest.
    fn all_of(
        &self,
        technique: Technique,
        most: usize,
        watch: &Watch,
    ) -> Result<Vec<Step>, Stopped>;

    fn apply(&mut self, placements: &[Candidate], eliminations: &[Candidate]);

    /// Whether the way to the solution uses all of some techniques, and none above `ceiling`.
    fn uses(&mut self, needs: TechniqueSet, ceiling: Level, watch: &Watch)
    -> Result<bool, Stopped>;

    /// Whether an earlier step removes something that a later one counts on being gone.
    fn prepares(&self, earlier: &Step, later: &Step) -> bool;

    /// The level of what is left, unless that is above `ceiling`.
    fn level(&self, ceiling: Level, watch: &Watch) -> Result<Option<Level>, Stopped>;
}

struct Played<const W: usize> {
    board: Board<W>,
    solution: Grid,
}

/// Whether the rules of a blank puzzle have what a technique works on.
pub(crate) fn has_occasion(blank: PuzzleRef<'_>, technique: Technique) -> bool {
    use Technique::*;
    let map = Map::<10>::new(blank);
    let mut sources = map.clues.iter().map(|clue| clue.source);
    match technique {
        CageCombination => sources.any(|it| matches!(it, Source::Cage(_))),
        Rule => sources.any(|it| matches!(it, Source::Rule(_))),
        InniesAndOuties => sources.any(|it| matches!(it, Source::Leftover(..))),
        NeededDigit => !map.clues.is_empty(),
        Pointing | TwoStringKite | EmptyRectangle | SueDeCoq => map.houses.len() > 2 * map.size,
        _ => !rests_on_uniqueness(technique) || map.free.len() >= 4,
    }
}

/// The game at the start of a puzzle that has this solution alone.
pub(crate) fn start(puzzle: PuzzleRef<'_>, solution: Grid) -> Box<dyn Game> {
    game(puzzle, &Position { grid: puzzle.givens(), candidates: puzzle.candidates() }, solution)
}

/// The same at a position on the way.
pub(crate) fn game(puzzle: PuzzleRef<'_>, position: &Position, solution: Grid) -> Box<dyn Game> {
    fn boxed<const W: usize>(
        map: Arc<Map<W>>,
        position: &Position,
        solution: Grid,
        proved: Option<&Candidates>,
    ) -> Box<dyn Game> {
        let mut board = Board::new(map, &position.grid, &position.candidates);
        board.proved = proved.map(|marks| marks.sets().iter().map(|set| set.bits()).collect());
        Box::new(Played { board, solution })
    }
    thread_local! {
        static CLASSIC: Arc<Map<2>> = Arc::new(Map::new(PuzzleRef::Clues(&Grid::empty(crate::grid::Shape::CLASSIC))));
    }
    let proved = if let StartRef::Candidates(marks) = puzzle.start() { Some(marks) } else { None };
    match puzzle.shape().size() {
        9 if puzzle.rules().is_none() => {
            boxed(CLASSIC.with(Arc::clone), position, solution, proved)
        }
        ..=11 => boxed::<2>(Arc::new(Map::new(puzzle)), position, solution, proved),
        _ => boxed::<10>(Arc::new(Map::new(puzzle)), position, solution, proved),
    }
}

impl<const W: usize> Game for Played<W> {
    fn position(&self) -> Position {
        self.board.position()
    }

    fn cells_left(&self) -> usize {
        self.board.open.len()
    }

    fn simplest(&mut self, watch: &Watch) -> Result<Step, Stopped> {
        // A large grid has hundreds of steps, each of which may take a while.
        if self.board.map.size > 9 {
            watch.check()?;
        }
        let found = self.board.simplest(Level::MAX);
        found.map_or_else(|| self.board.forcing_chain(&self.solution, watch), Ok)
    }

    fn all_of(
        &self,
        technique: Technique,
        most: usize,
        watch: &Watch,
    ) -> Result<Vec<Step>, Stopped> {
        let (mut steps, mut seen) = (Vec::new(), FxHashSet::default());
        if is_last_resort(technique) && self.cells_left() > 0 {
            steps.push(self.board.forcing_chain(&self.solution, watch)?);
            steps.retain(|step| step.technique == technique);
        }
        let _ = self.board.find(Rung::whole(technique), &mut |step| {
            let is_new = seen.insert([step.placements.clone(), step.eliminations.clone()]);
            steps.extend(is_new.then_some(step));
            if steps.len() < most && watch.check().is_ok() { GO_ON } else { Flow::Break(()) }
        });
        watch.check().map(|()| steps)
    }

    fn apply(&mut self, placements: &[Candidate], eliminations: &[Candidate]) {
        self.board.apply(placements, eliminations);
    }

    fn uses(
        &mut self,
        needs: TechniqueSet,
        ceiling: Level,
        watch: &Watch,
    ) -> Result<bool, Stopped> {
        let (mut used, is_unbounded) = (TechniqueSet::default(), ceiling.tenths() >= FORCING_LEVEL);
        while self.cells_left() > 0 && !(is_unbounded && used.contains_all(needs)) {
            let step = match self.board.simplest(ceiling) {
                Some(step) => step,
                None if is_unbounded => self.board.forcing_chain(&self.solution, watch)?,
                None => return Ok(false),
            };
            used.insert(step.technique);
            self.apply(&step.placements, &step.eliminations);
        }
        Ok(used.contains_all(needs))
    }

    fn prepares(&self, earlier: &Step, later: &Step) -> bool {
        let cells = |house| {
            self.board.map.houses.iter().find(|it| it.name == house).map_or(Set::EMPTY, |it| it.set)
        };
        later.premises.iter().any(|&premise| {
            earlier.eliminations.iter().any(|&gone| match premise {
                Premise::Cell(cell) => gone.cell == cell,
                Premise::Places(house, digit) => {
                    gone.digit == digit && cells(house).has(self.board.index(gone).0)
                }
            })
        })
    }

    fn level(&self, ceiling: Level, watch: &Watch) -> Result<Option<Level>, Stopped> {
        self.board.clone().level(ceiling, watch)
    }
}
