//! What each command asks of the library, for a block of records.

use std::sync::LazyLock;

use ninefold::text::{ReadError, Record, Symbols};
use ninefold::{AsPuzzle, Conflict, Count, Grid, PuzzleRef, Shape, SolveError, Solver, Verdict};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Solve,
    SolveFirst,
    SolveAll { limit: u64 },
    Check,
    Count { limit: u64 },
    Convert,
}

/// What there is to say about one record.
#[derive(Clone, Copy)]
pub enum Answer<'a> {
    /// The puzzle itself.
    Puzzle,
    /// The puzzle has exactly one solution, which was not asked for.
    Unique,
    Solution(&'a Grid),
    Count(Count),
    Improper(SolveError),
    Unreadable(&'a ReadError),
}

impl Answer<'_> {
    /// The verdict, if the record is bad.
    #[inline]
    pub fn fault(&self) -> Option<Verdict> {
        match self {
            Answer::Improper(error) => Some(error.verdict()),
            Answer::Unreadable(_) => Some(Verdict::Unreadable),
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
    /// with several solutions is left for the caller to go through.
    #[inline]
    pub fn answer(
        self,
        solver: &Solver,
        records: &[Record],
        tell: impl FnMut(&Record, &Answer<'_>),
    ) {
        let entries: Vec<_> = records.iter().map(Entry).collect();
        match self {
            Task::Convert => tell_each(records, records, |_| Answer::Puzzle, tell),
            Task::Count { limit } => {
                let counts = solver.count_many(&entries, limit);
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
                        Ok(_) if self == Task::Check => Answer::Unique,
                        Ok(solution) => Answer::Solution(solution),
                        Err(error) => Answer::Improper(*error),
                    },
                    tell,
                );
            }
        }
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
