//! Numbers to train and to score a model with.

use ninefold::ask::{Events, Explain, Guesses, Reply, Solve};
use ninefold::solve::Score;
use ninefold::trace::Event;
use ninefold::{Candidate, Grid};
use pyo3::prelude::*;

use crate::batch::{Batch, Table, matrix};
use crate::error::usage;
use crate::form::Object;
use crate::rows::with_rows;

#[pyfunction]
pub fn guesses_many(batch: Batch<'_>) -> Table<'_> {
    batch.numbers(&Guesses::default(), |_| false, [-1], |&guesses| [guesses as i64])
}

/// For each row: readable, solved, givens kept, cells open, right or -1, blank, and houses broken. A puzzle that
/// cannot be read has -1 for all.
#[pyfunction]
pub fn score_many<'py>(batch: Batch<'py>, predictions: &Object<'py>) -> Table<'py> {
    with_rows(predictions, None, |predicted, _| {
        let (predicted, start, mut scores) = (predicted.rows, batch.start as usize, Vec::new());
        let keep = |index: usize, reply: &Reply<'_, Solve>| {
            let record = (start + index < predicted.len()).then(|| predicted.record(start + index));
            let grid = record.and_then(|it| Grid::try_from(it.puzzle.ok()?).ok());
            scores.push(reply.puzzle.map_or([-1; 7], |puzzle| {
                let it = Score::of(&puzzle, reply.answer.ok(), grid.as_ref());
                let right = it.right.map_or(-1, |right| right as i32);
                [
                    grid.is_some_and(|it| it.values().len() == puzzle.shape().cell_count()).into(),
                    it.is_solved.into(),
                    it.keeps_givens.into(),
                    it.open as i32,
                    right,
                    it.blank as i32,
                    it.houses_broken as i32,
                ]
            }));
        };
        let notes = batch.replies(&Solve::default(), keep)?;
        Ok((matrix(predictions.py(), scores)?, notes))
    })
}

/// A row for each digit that a step places or removes: the puzzle, the step, its technique, 1 if it is
/// placed, the cell and the digit.
#[pyfunction]
pub fn step_rows<'py>(batch: Batch<'py>, ladder: &str) -> Table<'py> {
    let (start, mut rows) = (batch.start as usize, Vec::new());
    let question = Explain { ladder: ladder.parse().map_err(usage)?, ..Explain::default() };
    let notes = batch.replies(&question, |index, reply| {
        let size = reply.puzzle.map_or(0, |it| it.shape().size());
        for (number, (step, _)) in reply.answer.into_iter().flatten().enumerate() {
            for (is_placed, changes) in [(1, step.placements()), (0, &step.eliminations())] {
                rows.extend(changes.iter().map(|Candidate { cell, digit }| {
                    [
                        start + index,
                        number,
                        step.technique() as usize,
                        is_placed,
                        cell.row * size + cell.col,
                        digit.get().into(),
                    ]
                    .map(|it| it as i32)
                }));
            }
        }
    })?;
    Ok((matrix(batch.puzzles.py(), rows)?, notes))
}

/// A row for each event: the puzzle, the action, the cell, the digit and the depth.
#[pyfunction]
pub fn event_rows<'py>(batch: Batch<'py>, strategy: &str, limit: usize) -> Table<'py> {
    let (start, mut rows) = (batch.start as usize, Vec::new());
    let question =
        Events { strategy: strategy.parse().map_err(usage)?, limit, ..Events::default() };
    let notes = batch.replies(&question, |index, reply| {
        let (size, puzzle) =
            (reply.puzzle.map_or(0, |it| it.shape().size()), (start + index) as i32);
        rows.extend(reply.answer.into_iter().flatten().map(|&event| match event {
            Event::Place { cell, digit, depth, .. } | Event::Erase { cell, digit, depth, .. } => {
                let action = matches!(event, Event::Erase { .. }).into();
                [
                    puzzle,
                    action,
                    (cell.row * size + cell.col) as i32,
                    digit.get().into(),
                    depth as i32,
                ]
            }
            end => [puzzle, if end == Event::Solved { 2 } else { 3 }, -1, 0, 0],
        }));
    })?;
    Ok((matrix(batch.puzzles.py(), rows)?, notes))
}
