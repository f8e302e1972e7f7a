//! What each command asks of the library, for a block of records.

use std::fmt::Display;
use std::sync::LazyLock;

use ninefold::generate::MinimizeError;
use ninefold::logic::{Filter, Position};
use ninefold::text::{ReadError, Record, Symbols};
use ninefold::{
    AsPuzzle, Conflict, Count, Grade, Grid, Hint, Puzzle, PuzzleRef, RateError, Shape, SolveError,
    Solver, Step, Symmetry, Verdict,
};

use crate::progress::Progress;
use crate::reasoning;

pub enum Task {
    Solve,
    SolveFirst,
    SolveAll { limit: u64 },
    Check,
    Count { limit: u64 },
    Convert,
    Rate { filter: Option<Filter> },
    Hint { givens: Option<Puzzle> },
    Explain,
    Minimize { symmetry: Symmetry },
}

/// What there is to say about one record.
#[derive(Clone, Copy)]
pub enum Answer<'a> {
    /// The puzzle itself.
    Puzzle,
    /// The puzzle has exactly one solution, which was not asked for.
    Unique,
    Solution(&'a Grid),
    /// The puzzle without the clues that it can spare.
    Minimal(&'a Grid),
    Count(Count),
    Grade(&'a Grade),
    Hint(&'a Hint),
    Steps(&'a [(Position, Step)]),
    Improper(SolveError),
    /// The puzzle is not one that the task takes.
    Unfit(&'a dyn Display),
    Unreadable(&'a ReadError),
}

impl Answer<'_> {
    /// The verdict, if the record is bad.
    #[inline]
    pub fn fault(&self) -> Option<Verdict> {
        match self {
            Answer::Improper(error) => Some(error.verdict()),
            Answer::Hint(Hint::Mistakes(_)) => Some(Verdict::Unsolvable),
            Answer::Unfit(_) | Answer::Unreadable(_) => Some(Verdict::Unreadable),
            _ => None,
        }
    }

    /// What is wrong with a bad record.
    pub fn cause(&self, record: &Record) -> String {
        match (self, &record.puzzle) {
            (Answer::Improper(SolveError::Invalid(conflict)), Ok(puzzle)) => {
                describe(conflict, &puzzle.as_puzzle().givens(), record.symbols)
            }
            (Answer::Improper(error), _) => error.to_string(),
            (Answer::Hint(hint), _) => hint.to_string(),
            (Answer::Unfit(error), _) => error.to_string(),
            (Answer::Unreadable(error), _) => error.to_string(),
            _ => String::new(),
        }
    }
}

/// A conflict in the puzzle's own symbols, with the box shape that would avoid it.
pub fn describe(conflict: &Conflict, givens: &Grid, symbols: Symbols) -> String {
    let Conflict { cells: [first, second], digit, house } = *conflict;
    let advice =
        givens.shape_without_conflict().map(|shape| format!("; the givens fit --box {shape}"));
    format!(
        "{first} and {second} both hold {} in {house}{}",
        symbols.spell(Some(digit)),
        advice.unwrap_or_default()
    )
}

/// A record as the solver sees it. An unreadable one stands in as a grid that fails at once, so
/// that it does not break up the batch.
pub struct Entry<'a>(&'a Record);

impl AsPuzzle for Entry<'_> {
    #[inline]
    fn as_puzzle(&self) -> PuzzleRef<'_> {
        static STAND_IN: LazyLock<Grid> =
            LazyLock::new(|| Grid::from_values(Shape::CLASSIC, &[1; 81]).expect("81 digits"));
        match &self.0.puzzle {
            Ok(puzzle) => puzzle.as_puzzle(),
            Err(_) => STAND_IN.as_puzzle(),
        }
    }
}

impl Task {
    /// Calls `tell` with each record and its answer, in order. For [`Task::SolveAll`], a puzzle
    /// with several solutions is left for the caller to go through. A puzzle that a filter rejects
    /// is left out.
    #[inline]
    pub fn answer(
        &self,
        solver: &Solver,
        progress: &Progress,
        records: &[Record],
        mut tell: impl FnMut(&Record, &Answer<'_>),
    ) {
        let entries: Vec<_> = records.iter().map(Entry).collect();
        match self {
            Task::Rate { .. } | Task::Hint { .. } | Task::Explain => {
                for record in records {
                    let Ok(puzzle) = record
                        .puzzle
                        .as_ref()
                        .map_err(|error| tell(record, &Answer::Unreadable(error)))
                    else {
                        continue;
                    };
                    match self.reason(solver, progress, puzzle, |it| tell(record, &it)) {
                        Ok(()) => {}
                        Err(RateError::Solve(error)) => tell(record, &Answer::Improper(error)),
                        Err(error) => tell(record, &Answer::Unfit(&error)),
                    }
                }
            }
            Task::Minimize { symmetry } => {
                let grids = Vec::from_iter(entries.iter().map(|entry| entry.as_puzzle().givens()));
                let minimal = solver.minimize_many(&grids, *symmetry);
                let both = Vec::from_iter(entries.iter().map(Entry::as_puzzle).zip(minimal));
                tell_each(
                    records,
                    &both,
                    |both| match both {
                        (PuzzleRef::Candidates(_), _) => {
                            Answer::Unfit(&"minimize takes clues, not pencil marks")
                        }
                        (_, Ok(minimal)) => Answer::Minimal(minimal),
                        (_, Err(MinimizeError::Solve(error))) => Answer::Improper(*error),
                        (_, Err(error)) => Answer::Unfit(error),
                    },
                    tell,
                );
            }
            Task::Convert => tell_each(records, records, |_| Answer::Puzzle, tell),
            Task::Count { limit } => {
                let counts = solver.count_many(&entries, *limit);
                tell_each(
                    records,
                    &counts,
                    |count| count.map_or_else(|why| Answer::Improper(why.into()), Answer::Count),
                    tell,
                );
            }
            Task::Solve | Task::SolveFirst | Task::SolveAll { .. } | Task::Check => {
                let solutions = match self {
                    Task::SolveFirst => solver.solve_first_many(&entries),
                    _ => solver.solve_many(&entries),
                };
                tell_each(
                    records,
                    &solutions,
                    |solution| match solution {
                        Ok(_) if matches!(self, Task::Check) => Answer::Unique,
                        Ok(solution) => Answer::Solution(solution),
                        Err(error) => Answer::Improper(*error),
                    },
                    tell,
                );
            }
        }
    }

    fn reason(
        &self,
        solver: &Solver,
        progress: &Progress,
        puzzle: &Puzzle,
        tell: impl FnOnce(Answer<'_>),
    ) -> Result<(), RateError> {
        match self {
            Task::Rate { filter } => {
                if let Some(grade) = reasoning::rate(solver, puzzle, filter.as_ref(), progress)? {
                    tell(Answer::Grade(&grade));
                }
            }
            Task::Hint { givens: None } => tell(Answer::Hint(&solver.hint(puzzle)?)),
            Task::Hint { givens: Some(givens) } => {
                tell(Answer::Hint(&solver.hint_from(puzzle, givens)?))
            }
            _ => tell(Answer::Steps(&reasoning::explain(solver, puzzle, progress)?)),
        }
        Ok(())
    }
}

#[inline(always)]
fn tell_each<'a, T>(
    records: &'a [Record],
    results: &'a [T],
    answer: impl Fn(&'a T) -> Answer<'a>,
    mut tell: impl FnMut(&Record, &Answer<'_>),
) {
    for (record, result) in records.iter().zip(results) {
        tell(
            record,
            &record
                .puzzle
                .as_ref()
                .map_or_else(|error| Answer::Unreadable(error), |_| answer(result)),
        );
    }
}
