//! Help for a player who is part of the way through a puzzle.

use std::fmt;

use super::prose::{all, marks};
use super::sets::{Mark, MarkSet};
use super::{Candidate, Position, RateError, Step, Steps, explainer};
use crate::grid::{AsPuzzle, Cell, Digit, DigitSet, PuzzleRef, StartRef};
use crate::solve::Solver;

/// What to tell a player. It displays as sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The simplest way forward.
    #[non_exhaustive]
    Step {
        /// The player's pencil marks that a settled cell rules out. The step counts on their going.
        stale: Vec<Candidate>,
        /// The position with those marks gone, and with marks in every empty cell.
        position: Position,
        /// The step.
        step: Box<Step>,
    },
    /// The position cannot be completed. These are its wrong digits, or else its wrong marks.
    Mistakes(Vec<Mistake>),
    /// Every cell is filled, and rightly.
    Solved,
}

/// A cell at which a position has left the solution. As a sentence it keeps the right digit secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The cell.
    pub cell: Cell,
    /// The digit that the player wrote there, or the pencil marks.
    pub played: DigitSet,
    /// The digit that belongs there.
    pub right: Digit,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.played.only() {
            Some(digit) => write!(f, "{} is not {digit}", self.cell),
            None => write!(f, "the marks of {} leave out its digit", self.cell),
        }
    }
}

impl Hint {
    /// The step, if there is a way forward.
    pub fn step(&self) -> Option<&Step> {
        if let Hint::Step { step, .. } = self { Some(step) } else { None }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Hint::Step { stale, step, .. } => {
                if !stale.is_empty() {
                    let mark = |it: &Candidate| {
                        Mark::new(9 * it.cell.row + it.cell.col, usize::from(it.digit.get()) - 1)
                    };
                    let stale = marks(stale.iter().map(mark).collect::<MarkSet>());
                    write!(f, "First erase the marks that settled cells rule out: {stale}. ")?;
                }
                step.fmt(f)
            }
            Hint::Mistakes(mistakes) => write!(f, "Go back: {}.", all(mistakes.iter())),
            Hint::Solved => write!(f, "The puzzle is solved."),
        }
    }
}

impl Solver {
    /// The simplest next step from a position: a grid, part played or not, or a player's pencil
    /// marks. A cell with one mark counts as filled, and one with none as not yet marked.
    pub fn hint(&self, position: &impl AsPuzzle) -> Result<Hint, RateError> {
        self.hint_in(&explainer::admit(position.as_puzzle())?.get().into(), None)
    }

    /// The same for a position that was reached from `givens`. If the player has gone wrong, the hint
    /// says where. The position may leave the givens out.
    pub fn hint_from(
        &self,
        position: &impl AsPuzzle,
        givens: &impl AsPuzzle,
    ) -> Result<Hint, RateError> {
        self.hint_in(
            &explainer::admit(position.as_puzzle())?.get().into(),
            Some(givens.as_puzzle()),
        )
    }

    /// The same for an app that keeps digits and pencil marks apart, so that a cell with one mark is
    /// still to be filled. The marks of a filled cell are ignored.
    pub fn hint_in(
        &self,
        played: &Position,
        givens: Option<PuzzleRef<'_>>,
    ) -> Result<Hint, RateError> {
        explainer::admit(played.grid.as_puzzle())?;
        explainer::admit(played.candidates.as_puzzle())?;
        let shape = played.grid.shape();
        let (mut grid, mut open) = (played.grid.clone(), played.candidates.clone());
        for (set, &value) in open.sets_mut().iter_mut().zip(grid.values()) {
            if value != 0 || set.is_empty() {
                *set = DigitSet::of_value(shape, value);
            }
        }
        let solution = self.solve(&explainer::admit(givens.unwrap_or(open.as_puzzle()))?.get())?;
        let mistakes =
            solution.givens().map(|(cell, right)| Mistake { cell, played: open.get(cell), right });
        let mut mistakes: Vec<_> = mistakes.filter(|it| !it.played.contains(it.right)).collect();
        // A wrong digit takes right marks from its peers, and naming those would give their digits away.
        let is_digit = |mistake: &Mistake| grid.get(mistake.cell).is_some();
        if mistakes.iter().any(is_digit) {
            mistakes.retain(is_digit);
        }
        if !mistakes.is_empty() {
            return Ok(Hint::Mistakes(mistakes));
        }
        if let Some(givens) = givens {
            let (values, allowed) = (givens.givens(), givens.candidates());
            grid.values_mut()
                .iter_mut()
                .zip(values.values())
                .for_each(|(value, given)| *value |= given);
            open.sets_mut()
                .iter_mut()
                .zip(allowed.sets())
                .for_each(|(set, &allowed)| *set = *set & allowed);
        }
        let open = explainer::admit(open.as_puzzle())?;
        let mut steps =
            Steps::new(&explainer::LADDER, open, &grid, solution, self.isa, self.watch());
        let (mut stale, position) = (Vec::new(), steps.position());
        for cell in shape.cells().filter(|&cell| grid.get(cell).is_none()) {
            let gone = played.candidates.get(cell) - position.candidates.get(cell);
            stale.extend(gone.iter().map(|digit| Candidate { cell, digit }));
        }
        let step = steps.next().transpose()?;
        Ok(step.map_or(Hint::Solved, |step| Hint::Step { stale, position, step: Box::new(step) }))
    }
}

/// A grid has no marks, and in pencil marks a single digit is a filled cell.
impl From<PuzzleRef<'_>> for Position {
    fn from(played: PuzzleRef<'_>) -> Position {
        let mut candidates = played.candidates();
        if let StartRef::Clues(_) = played.start() {
            candidates.sets_mut().fill(DigitSet::EMPTY);
        }
        Position { grid: played.givens(), candidates }
    }
}
