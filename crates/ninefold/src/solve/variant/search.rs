//! One search, from its first node to its last: which kernel runs when.

use std::cell::Cell;
use std::sync::Arc;

use super::found::Found;
use super::lanes::Crowd;
use super::model::{Model, Strength};
use super::single::{self, Pause, Pick, Single};
use super::{Marks, knob, marks_of};
use crate::grid::rules::{Rules, Term};
use crate::grid::{Grid, PuzzleRef};
use crate::solve::{InstructionSet, Stopped, Watch};

/// Some terms, compiled. It outlives a search, since the next often has the same rules.
struct Setup {
    rules: Rules,
    /// The terms are all those of the rules.
    is_whole: bool,
    terms: Vec<Term>,
    quick: Box<dyn Single>,
    full: Option<Box<dyn Single>>,
}

thread_local! {
    static LAST: Cell<Option<Setup>> = const { Cell::new(None) };
}

enum Stage {
    Single { work: i64 },
    Lanes(Box<Crowd>),
    Ended,
}

/// A search that can pause at any solution, and can begin again from other marks.
pub(crate) struct Search {
    setup: Option<Setup>,
    isa: InstructionSet,
    start: Vec<Marks>,
    stage: Stage,
    found: Found,
}

impl Setup {
    fn new(rules: &Rules, terms: Vec<Term>, is_whole: bool) -> Setup {
        let model = Model::new(rules.shape(), rules.has_boxes(), &terms, Strength::Quick);
        Setup {
            rules: rules.clone(),
            is_whole,
            terms,
            quick: single::new(Arc::new(model)),
            full: None,
        }
    }

    fn full(&mut self) -> &mut dyn Single {
        let model =
            || Model::new(self.rules.shape(), self.rules.has_boxes(), &self.terms, Strength::Full);
        &mut **self.full.get_or_insert_with(|| single::new(Arc::new(model())))
    }
}

impl Search {
    pub fn new(puzzle: PuzzleRef<'_>, rules: &Rules, isa: InstructionSet) -> Search {
        let mut search = Search::idle(rules, isa);
        search.restart(&marks_of(puzzle));
        search
    }

    /// A search that is yet to be given its marks.
    pub fn idle(rules: &Rules, isa: InstructionSet) -> Search {
        let last = LAST.try_with(Cell::take).ok().flatten().filter(|last| last.rules.is(rules));
        Search::with(last.unwrap_or_else(|| Setup::new(rules, rules.terms(), true)), isa)
    }

    /// The same, with only some of the rules' terms.
    pub(super) fn of_terms(rules: &Rules, terms: Vec<Term>, isa: InstructionSet) -> Search {
        Search::with(Setup::new(rules, terms, false), isa)
    }

    fn with(setup: Setup, isa: InstructionSet) -> Search {
        Search {
            setup: Some(setup),
            isa,
            start: Vec::new(),
            stage: Stage::Ended,
            found: Found::default(),
        }
    }

    fn setup(&mut self) -> &mut Setup {
        self.setup.as_mut().expect("it is taken only when the search is dropped")
    }

    pub fn restart(&mut self, marks: &[Marks]) {
        marks.clone_into(&mut self.start);
        self.found = Found::default();
        (self.found.room, self.found.is_early) = (1, true);
        self.stage = match self.setup().quick.start(marks) {
            true => Stage::Single { work: knob("WORK", 150_000) },
            false => Stage::Ended,
        };
    }

    /// Searches on until it has `limit` solutions in all, or there is no more. Returns their number.
    pub fn count(&mut self, limit: u64, threads: usize, watch: &Watch) -> Result<u64, Stopped> {
        self.run(limit, threads, watch, &mut |_, marks| marks & marks.wrapping_neg())?;
        Ok(self.found.count.min(limit))
    }

    /// A solution that has been found and not yet taken.
    pub fn take(&mut self) -> Option<Grid> {
        self.found.kept.pop()
    }

    /// The next solution.
    pub fn next(&mut self, watch: &Watch) -> Result<Option<Grid>, Stopped> {
        self.found.room = usize::MAX;
        if self.found.kept.is_empty() {
            self.count(self.found.count + 1, 1, watch)?;
        }
        Ok(self.take())
    }

    fn run(
        &mut self,
        limit: u64,
        threads: usize,
        watch: &Watch,
        pick: Pick<'_>,
    ) -> Result<(), Stopped> {
        let Search { setup: Some(setup), isa, start, stage, found } = self else { return Ok(()) };
        while found.count < limit {
            match stage {
                Stage::Single { work } => match setup.quick.advance(work, pick) {
                    Pause::Solved => {
                        found.add(setup.quick.model(), setup.quick.marks().iter().copied())
                    }
                    Pause::Exhausted => *stage = Stage::Ended,
                    Pause::OutOfWork => {
                        let crowd = Crowd::new(setup.full(), start, *isa, watch)?;
                        *stage = crowd.map_or(Stage::Ended, Stage::Lanes);
                    }
                },
                Stage::Lanes(crowd) => {
                    if !crowd.run(found, limit, threads, watch)? {
                        *stage = Stage::Ended;
                    }
                }
                Stage::Ended => break,
            }
        }
        Ok(())
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        let _ = LAST.try_with(|last| last.set(self.setup.take().filter(|setup| setup.is_whole)));
    }
}
