//! What to tell a player who is part of the way through a puzzle.

use std::fmt;

use super::words::{Argument, Sentence, Voice};
use super::{Candidate, Position, Step};
use crate::grid::{Cell, Digit, DigitSet, Grid};

/// What to tell a player. It displays as English sentences.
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
        /// The first step.
        step: Box<Step>,
        /// On the players' ladder, the further steps up to the next digit, if the first places none.
        then: Vec<Step>,
    },
    /// The position cannot be completed, and these are its wrong digits.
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
    /// The digit that the player wrote there.
    pub played: DigitSet,
    /// The digit that belongs there.
    pub right: Digit,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is not {}", self.cell, super::prose::any(self.played.iter()))
    }
}

impl Hint {
    /// The first step, if there is a way forward.
    pub fn step(&self) -> Option<&Step> {
        self.steps().next()
    }

    /// All its steps, in order.
    pub fn steps(&self) -> impl Iterator<Item = &Step> + Clone {
        let (first, rest) = match self {
            Hint::Step { step, then, .. } => (Some(&**step), &then[..]),
            _ => (None, &[][..]),
        };
        first.into_iter().chain(rest)
    }

    /// The digits once its steps have been taken, if there is a way forward.
    pub fn grid_after(&self) -> Option<Grid> {
        let Hint::Step { position, .. } = self else { return None };
        let mut grid = position.grid.clone();
        for Candidate { cell, digit } in self.steps().flat_map(Step::placements) {
            grid.set(*cell, Some(*digit)).ok()?;
        }
        Some(grid)
    }

    /// What it says before any step.
    pub fn preface(&self) -> Vec<Sentence> {
        let mut sentences = Vec::new();
        let mut say = |keys: [&'static str; 2], arguments| {
            sentences.push(Sentence::new(keys[usize::from(!sentences.is_empty())], arguments))
        };
        match self {
            Hint::Step { stale, .. } => {
                for digit in DigitSet::from_iter(stale.iter().map(|it| it.digit)).iter() {
                    let cells = stale.iter().filter(|it| it.digit == digit).map(|it| it.cell);
                    say(
                        ["stale", "stale.too"],
                        [Argument::Digits(digit.into()), Argument::Cells(cells.collect())],
                    );
                }
            }
            Hint::Mistakes(mistakes) => mistakes.iter().for_each(|it| {
                say(
                    ["mistake", "mistake.too"],
                    [Argument::Cells(vec![it.cell]), Argument::Digits(it.played)],
                )
            }),
            Hint::Solved => sentences.push(Sentence::new("solved", [])),
        }
        sentences
    }

    /// Three answers that each give more away: where to look, which technique, and all of it.
    pub fn stages(&self) -> [Vec<Sentence>; 3] {
        let told = self.steps().flat_map(|step| step.sentences.iter().cloned());
        let whole = Vec::from_iter(self.preface().into_iter().chain(told));
        let Some(step) = self.step() else { return [whole.clone(), whole.clone(), whole] };
        let technique = Sentence::new("technique", [Argument::Technique(step.technique)]);
        [vec![step.pointer()], vec![step.pointer(), technique], whole]
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Voice::default().tell(&self.stages()[2]).fmt(f)
    }
}
