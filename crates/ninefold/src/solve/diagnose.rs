//! Why a puzzle is not proper, in terms that help to mend it.

use super::{Breach, Classic, Engine, SolveError, Solver, Stopped, Verdict, Watch, variant};
use crate::grid::{AsPuzzle, Candidates, Cell, Conflict, Digit, DigitSet, Grid, PuzzleRef};

const SOLVED: &str = "the puzzle was just found to have solutions";

/// A puzzle's verdict with its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagnosis {
    /// The only solution.
    Unique(Grid),
    /// Two of the solutions. For a plain 9×9 they are the first two, when written as lines and sorted.
    #[non_exhaustive]
    Multiple {
        /// The first.
        solution: Grid,
        /// The second.
        other: Grid,
        /// The cells in which they differ.
        differences: Vec<Cell>,
    },
    /// There is no solution.
    #[non_exhaustive]
    Unsolvable {
        /// Each given whose removal alone leaves a solvable puzzle. If the puzzle has one typing
        /// mistake, it is among these.
        suspects: Vec<(Cell, Digit)>,
        /// For a variant, some rules and givens that cannot hold together.
        core: Option<Core>,
    },
    /// Two givens conflict.
    Invalid(Conflict),
    /// Some givens break a rule.
    Broken(Breach),
}

/// Rules and givens that have no solution together, and would have one without any one of them.
/// Rows and columns always count, and so do the boxes if the puzzle has them. Each rule means what it
/// does in the whole puzzle: a negative rule, say, still spares the places of dots that are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Core {
    /// The places of the rules in the puzzle's list.
    pub rules: Vec<usize>,
    /// The cells whose givens, or pencil marks, take part.
    pub cells: Vec<Cell>,
}

impl Solver {
    /// The verdict on a puzzle, with the evidence for it. This takes up to a few searches for each
    /// cell, and the timeout covers them all.
    pub fn diagnose(&self, puzzle: &impl AsPuzzle) -> Result<Diagnosis, Stopped> {
        let (puzzle, watch) = (puzzle.as_puzzle(), &self.watch());
        match self.solve(&puzzle) {
            Ok(solution) => Ok(Diagnosis::Unique(solution)),
            Err(SolveError::Multiple) => match Engine::of(puzzle) {
                Engine::Classic(puzzle) => self.least_two(puzzle, watch),
                // Elsewhere a least solution can be dear.
                _ => {
                    let mut solutions = self.within(watch).solutions(&puzzle);
                    let first = solutions.next().transpose()?.expect(SOLVED);
                    Ok(Diagnosis::of_solutions(first, solutions.next().transpose()?))
                }
            },
            Err(SolveError::Unsolvable) => {
                let core = puzzle.rules().map(|it| variant::core(puzzle, it, self.isa, watch));
                let (core, suspects) = (core.transpose()?, self.suspects(puzzle, watch)?);
                Ok(Diagnosis::Unsolvable { suspects, core })
            }
            Err(SolveError::Invalid(conflict)) => Ok(Diagnosis::Invalid(conflict)),
            Err(SolveError::Broken(breach)) => Ok(Diagnosis::Broken(breach)),
            Err(SolveError::Stopped(why)) => Err(why),
        }
    }

    fn suspects(
        &self,
        puzzle: PuzzleRef<'_>,
        watch: &Watch,
    ) -> Result<Vec<(Cell, Digit)>, Stopped> {
        let (givens, all) = (puzzle.givens(), DigitSet::all(puzzle.shape()));
        let mut suspects = Vec::new();
        for (cell, digit) in givens.givens() {
            let mut marks = puzzle.candidates();
            marks.sets_mut()[cell.row * puzzle.shape().size() + cell.col] = all;
            if self.any_solution(&puzzle.with_start(marks), watch)?.is_some() {
                suspects.push((cell, digit));
            }
        }
        Ok(suspects)
    }

    fn least_two(&self, puzzle: Classic<'_>, watch: &Watch) -> Result<Diagnosis, Stopped> {
        let marks = puzzle.get().candidates();
        let solution = self.least_solution(marks.clone(), watch)?.expect(SOLVED);
        // The next solution agrees with the least for as many cells as it can.
        let mut prefix = Candidates::from(&solution);
        for index in (0..marks.sets().len()).rev() {
            let (held, allowed) = (prefix.sets()[index], marks.sets()[index]);
            prefix.sets_mut()[index] = allowed - held;
            if let Some(other) = self.least_solution(prefix.clone(), watch)? {
                return Ok(Diagnosis::of_solutions(solution, Some(other)));
            }
            prefix.sets_mut()[index] = allowed;
        }
        Ok(Diagnosis::of_solutions(solution, None))
    }

    /// Lowers each cell in turn for as long as a solution remains.
    fn least_solution(
        &self,
        mut marks: Candidates,
        watch: &Watch,
    ) -> Result<Option<Grid>, Stopped> {
        let Some(mut best) = self.any_solution(&marks, watch)? else { return Ok(None) };
        for index in 0..marks.sets().len() {
            let allowed = marks.sets()[index];
            loop {
                let held = best.values()[index];
                marks.sets_mut()[index] =
                    allowed.iter().filter(|digit| digit.get() < held).collect();
                match self.any_solution(&marks, watch)? {
                    Some(lower) => best = lower,
                    None => {
                        marks.sets_mut()[index] = Digit::new(held).into_iter().collect();
                        break;
                    }
                }
            }
        }
        Ok(Some(best))
    }

    pub(super) fn any_solution(
        &self,
        puzzle: &impl AsPuzzle,
        watch: &Watch,
    ) -> Result<Option<Grid>, Stopped> {
        match self.within(watch).solve_first(puzzle) {
            Err(SolveError::Stopped(why)) => Err(why),
            result => Ok(result.ok()),
        }
    }
}

impl Diagnosis {
    fn of_solutions(solution: Grid, other: Option<Grid>) -> Diagnosis {
        let Some(other) = other else { return Diagnosis::Unique(solution) };
        let differences = solution
            .shape()
            .cells()
            .filter(|&cell| solution.get(cell) != other.get(cell))
            .collect();
        Diagnosis::Multiple { solution, other, differences }
    }

    /// The diagnosis in one word.
    pub const fn verdict(&self) -> Verdict {
        match self {
            Diagnosis::Unique(_) => Verdict::Unique,
            Diagnosis::Multiple { .. } => Verdict::Multiple,
            Diagnosis::Unsolvable { .. } => Verdict::Unsolvable,
            Diagnosis::Invalid(_) | Diagnosis::Broken(_) => Verdict::Invalid,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::grid::Shape;

    #[test]
    fn a_search_has_only_the_time_that_the_earlier_ones_left() {
        let (solver, grid) = (Solver::new(), Grid::empty(Shape::new(5, 5).unwrap()));
        let spent = Watch::start(None, Some(Duration::ZERO));
        assert_eq!(solver.any_solution(&grid, &spent), Err(Stopped::TimedOut));
        assert!(matches!(solver.any_solution(&grid, &solver.watch()), Ok(Some(_))));
    }
}
