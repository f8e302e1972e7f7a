//! Runs of questions about a changing puzzle, where each question depends on the last answer.

use super::{Solver, Stopped, Watch, classic, general};
use crate::grid::{AsPuzzle, Candidates, DigitSet, Grid, Shape};

/// Has the puzzle a solution in which this cell, by its place in reading order, lacks this value?
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub cell: usize,
    pub value: u8,
}

pub(crate) trait Inquiry {
    fn puzzle(&self) -> &Grid;

    /// The next question, if there is one.
    fn ask(&mut self) -> Option<Question>;

    /// Takes the answer. Above 9×9, `may_differ` is also true where the search ran out of steps.
    fn hear(&mut self, may_differ: bool);
}

/// The conflicts that the clause learner may spend on one question. Up to 16×16 they are hardly
/// ever all needed. Beyond that, more would make a puzzle slow to check for everyone after.
fn budget(shape: Shape) -> u64 {
    match shape.size() {
        ..=9 => u64::MAX,
        10..=16 => 10_000,
        _ => 500,
    }
}

impl Solver {
    /// Answers each inquiry to its end. All are of one shape. A 9×9 inquiry is short, so `watch`
    /// times only the others.
    pub(crate) fn pursue(
        &self,
        inquiries: &mut [impl Inquiry],
        watch: &Watch,
    ) -> Result<(), Stopped> {
        if inquiries.first().is_none_or(|first| first.puzzle().shape() == Shape::CLASSIC) {
            return classic::pursue(inquiries, self);
        }
        for inquiry in inquiries {
            while let Some(Question { cell, value }) = inquiry.ask() {
                let (mut marks, shape) =
                    (Candidates::from(inquiry.puzzle()), inquiry.puzzle().shape());
                marks.sets_mut()[cell] = DigitSet::all(shape) - DigitSet::of_value(shape, value);
                inquiry.hear(!general::Search::refutes(marks.as_puzzle(), budget(shape), watch)?);
                if shape.size() > 9 {
                    watch.check()?;
                }
            }
        }
        Ok(())
    }
}
