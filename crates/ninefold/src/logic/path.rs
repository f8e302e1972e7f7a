//! The way from a position to the solution, a step at a time.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::board::Board;
use super::patterns::singles;
use super::sets::Mark;
use super::step::public_digit;
use super::{Grade, Rating, Step, stages};
use crate::grid::{Candidates, Digit, DigitSet, Grid, PuzzleRef, Shape};
use crate::solve::{Solver, Stopped, Watch};

/// A puzzle part of the way to its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The digits that are placed.
    pub grid: Grid,
    /// The candidates that are left. A filled cell has its digit alone.
    pub candidates: Candidates,
}

/// The steps that solve a puzzle, each found when it is asked for.
///
/// ```
/// let puzzle: ninefold::Grid =
///     "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9".parse()?;
/// let mut steps = ninefold::Solver::new().steps(&puzzle)?;
/// while let Some(step) = steps.next().transpose()? {
///     println!("{step} {} cells are left.", steps.cells_left());
/// }
/// assert_eq!(steps.position().grid, ninefold::solve(&puzzle)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Steps {
    board: Board,
    solution: Grid,
    grade: Grade,
    ceiling: Rating,
    watch: Watch,
    has_ended: bool,
}

impl Steps {
    /// The caller vouches that the puzzle is 9×9 and has this solution alone.
    pub(crate) fn new(puzzle: PuzzleRef<'_>, solution: Grid, solver: &Solver) -> Steps {
        let (board, grade, watch) =
            (Board::new(puzzle, solver.isa), Grade::default(), solver.watch());
        Steps { board, solution, grade, ceiling: Rating::MAX, watch, has_ended: false }
    }

    /// Ends before the first step that rates above `ceiling`, with no search for such steps.
    pub fn up_to(self, ceiling: Rating) -> Steps {
        Steps { ceiling, ..self }
    }

    /// The position that the next step is taken in.
    pub fn position(&self) -> Position {
        let mut candidates = Candidates::all(Shape::CLASSIC);
        for (cell, set) in candidates.sets_mut().iter_mut().enumerate() {
            let marks = self.board.digits(cell).iter().map(public_digit);
            *set = marks.chain(Digit::new(self.board.values()[cell])).collect::<DigitSet>();
        }
        Position { grid: Grid::from_cells(*self.board.values()), candidates }
    }

    /// The number of empty cells.
    pub fn cells_left(&self) -> usize {
        self.board.open().len()
    }

    /// The grade of the steps so far.
    pub fn grade(&self) -> Grade {
        self.grade
    }

    /// Takes the steps that are left, and gives the grade if they fill the grid.
    pub(crate) fn finish(mut self) -> Result<Option<Grade>, Stopped> {
        self.try_for_each(|step| step.map(drop))?;
        Ok((self.cells_left() == 0).then_some(self.grade))
    }

    /// Whether the puzzle's rating lies below a range, in it, or above it.
    pub(crate) fn compare(self, ratings: &RangeInclusive<Rating>) -> Result<Ordering, Stopped> {
        let (lowest, highest) = (*ratings.start(), *ratings.end());
        // With no upper end, it is enough that the steps below the range get stuck.
        let is_open = highest >= Rating::MAX;
        let ceiling =
            if is_open { Rating::from_tenths(lowest.tenths().saturating_sub(1)) } else { highest };
        Ok(match self.up_to(ceiling).finish()? {
            Some(grade) if grade.rating < lowest => Ordering::Less,
            None if !is_open => Ordering::Greater,
            _ => Ordering::Equal,
        })
    }

    fn look(&self) -> Result<Option<Step>, Stopped> {
        let step =
            stages::next_step(&self.board, self.ceiling, &self.watch)?.unwrap_or_else(|| {
                let cell = self.board.open().first();
                singles::searched(Mark::new(cell, usize::from(self.solution.values()[cell]) - 1))
            });
        Ok((step.rating() <= self.ceiling).then_some(step))
    }
}

/// After an error there are no more items.
impl Iterator for Steps {
    type Item = Result<Step, Stopped>;

    fn next(&mut self) -> Option<Result<Step, Stopped>> {
        if self.has_ended || self.board.open().is_empty() {
            return None;
        }
        let found = self.look().transpose();
        match &found {
            Some(Ok(step)) => {
                step.apply(&mut self.board);
                self.grade.note(step);
            }
            _ => self.has_ended = true,
        }
        found
    }
}
