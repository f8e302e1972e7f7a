//! Questions about many puzzles. Each returns its answers, a verdict for each row, and the causes of
//! the first rows that are not well formed.

use std::collections::BTreeMap;

use ninefold::text::Symbols;
use ninefold::{AsPuzzle, Fault, Grade, Grid, Puzzle, Shape, Solver, Verdict, parallel};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::{named, raise};
use crate::form::{self, Object};
use crate::release::Call;
use crate::rows::{Origin, Rows, with_rows};

/// The most rows in a block: enough to keep the lanes full, and few enough to stay in the cache.
const BLOCK: usize = 8192;
const MOST_CAUSES: usize = 1000;

type Answers<'py> = (Object<'py>, Bound<'py, PyArray1<u8>>, BTreeMap<usize, String>);

/// The shape of the boxes, the threads and the timeout.
#[derive(FromPyObject)]
pub struct Settings(Option<String>, usize, Option<f64>);

/// Asks about each block of rows, and hands each answer to `keep`, in order. A row with an answer has
/// the verdict `unique`.
fn each<T: Send>(
    py: Python<'_>,
    rows: &dyn Rows,
    &Settings(_, threads, timeout): &Settings,
    ask: impl Fn(&Solver, &[Puzzle]) -> Vec<Result<T, Verdict>> + Sync,
    mut keep: impl FnMut(usize, &T, Symbols) + Send,
) -> PyResult<(Vec<u8>, BTreeMap<usize, String>)> {
    let (call, threads) =
        (Call::new(timeout)?, if rows.len() > 1 { parallel::thread_count(threads) } else { 1 });
    let (mut verdicts, mut causes, mut taken) =
        (vec![Verdict::Unreadable as u8; rows.len()], BTreeMap::new(), 0);
    let take = |count: usize| {
        let block = taken..rows.len().min(taken + count);
        taken = block.end;
        Some(block).filter(|block| !block.is_empty() && !call.cancel.is_cancelled())
    };
    let work = |block: std::ops::Range<usize>| {
        let (puzzles, places) = rows.read_block(block.clone());
        (block, places, ask(&call.solver, &puzzles))
    };
    call.run_on(py, threads, |_| {
        parallel::ordered(threads, BLOCK, take, work, |(block, places, answers)| {
            for ((index, symbols), answer) in places.into_iter().zip(&answers) {
                let kept = answer.as_ref().map(|answer| keep(index, answer, symbols));
                verdicts[index] = *kept.err().unwrap_or(&Verdict::Unique) as u8;
            }
            let is_malformed = |&index: &usize| {
                [Verdict::Unreadable as u8, Verdict::Invalid as u8].contains(&verdicts[index])
            };
            let (room, is_large) = (MOST_CAUSES - causes.len(), block.len() >= BLOCK / 4);
            causes.extend(
                block.filter(is_malformed).take(room).map(|index| (index, cause(rows, index))),
            );
            // The end of the call looks too. This finds a change that is undone by then.
            if is_large { rows.check_unchanged() } else { Ok(()) }
        })
    })?
    .map_err(raise)?;
    Ok((verdicts, causes))
}

/// Worked out afresh, since so few rows need it.
fn cause(rows: &dyn Rows, index: usize) -> String {
    match rows
        .read(index)
        .map(|(puzzle, _)| (puzzle.as_puzzle().conflict(), puzzle.as_puzzle().shape()))
    {
        Ok((Some(conflict), _)) => conflict.to_string(),
        Ok((None, shape)) => ninefold::RateError::Size(shape.size()).to_string(),
        Err(Fault { message, .. }) => message,
    }
}

/// The solutions take the form in which the puzzles came. Those of a list go on the end of `listed`.
#[pyfunction]
pub fn solve_many<'py>(
    puzzles: &Object<'py>,
    settings: Settings,
    first: bool,
    listed: Bound<'py, PyList>,
) -> PyResult<Answers<'py>> {
    let py = puzzles.py();
    let ask = |solver: &Solver, puzzles: &[Puzzle]| {
        let solved =
            if first { solver.solve_first_many(puzzles) } else { solver.solve_many(puzzles) };
        solved.into_iter().map(|it| it.map_err(|error| error.verdict())).collect()
    };
    with_rows(puzzles, named(settings.0.as_deref())?, |rows, origin| match origin {
        Origin::Array(shape) => {
            let cells = shape.cell_count();
            let array = PyArray2::<u8>::zeros(py, [rows.len(), cells], false);
            let mut borrowed = array.try_readwrite()?;
            let values = borrowed.as_slice_mut()?;
            let keep = |index: usize, grid: &Grid, _| {
                values[index * cells..][..cells].copy_from_slice(grid.values())
            };
            let (verdicts, causes) = each(py, rows, &settings, ask, keep)?;
            Ok((array.into_any(), verdicts.into_pyarray(py), causes))
        }
        Origin::List(like) => {
            let mut grids = Vec::with_capacity(rows.len());
            let keep = |index, grid: &Grid, symbols| grids.push((index, grid.clone(), symbols));
            let (verdicts, causes) = each(py, rows, &settings, ask, keep)?;
            let (mut grids, mut buffer) = (grids.iter().peekable(), Vec::new());
            for row in 0..rows.len() {
                let solved = grids.next_if(|(index, ..)| *index == row);
                listed.append(
                    solved
                        .map(|(_, grid, symbols)| like(row, grid, *symbols, &mut buffer))
                        .transpose()?,
                )?;
            }
            Ok((listed.into_any(), verdicts.into_pyarray(py), causes))
        }
    })
}

/// The values of the puzzles, which must all be clues of one shape: the given one, or else the usual.
#[pyfunction]
pub fn values_many<'py>(puzzles: &Object<'py>, shape: Option<&str>) -> PyResult<Object<'py>> {
    let mut shape = named(shape)?;
    with_rows(puzzles, shape, |rows, _| {
        let mut values = Vec::new();
        for index in 0..rows.len() {
            let grid = rows.read(index).and_then(|(puzzle, _)| Ok(Grid::try_from(puzzle)?));
            let grid = grid.map_err(|fault| raise_at(index, fault))?;
            shape = shape.or(Shape::of_size(grid.shape().size()).ok());
            if let Some(shape) = shape.filter(|&shape| shape != grid.shape()) {
                let cause =
                    format!("its boxes are {}, and those of the array {shape}", grid.shape());
                return Err(raise_at(index, Fault::usage(cause)));
            }
            values.extend_from_slice(grid.values());
        }
        Ok(values.into_pyarray(puzzles.py()).into_any())
    })
}

/// The puzzles in the line format.
#[pyfunction]
pub fn lines_many<'py>(puzzles: &Object<'py>, shape: Option<&str>) -> PyResult<Vec<Object<'py>>> {
    with_rows(puzzles, named(shape)?, |rows, _| {
        let mut buffer = Vec::new();
        let line = |index| {
            let (puzzle, symbols) = rows.read(index).map_err(|fault| raise_at(index, fault))?;
            form::line(puzzles.py(), &puzzle, symbols, &mut buffer)
        };
        (0..rows.len()).map(line).collect()
    })
}

fn raise_at(index: usize, fault: Fault) -> PyErr {
    raise(fault.at(format_args!("puzzles[{index}]")))
}

/// One number, or several, for each row.
fn numbers<'py, T: Send, N: numpy::Element + Copy + Default, const WIDTH: usize>(
    puzzles: &Object<'py>,
    settings: &Settings,
    ask: impl Fn(&Solver, &[Puzzle]) -> Vec<Result<T, Verdict>> + Sync,
    encode: impl Fn(&T) -> [N; WIDTH] + Sync,
) -> PyResult<Answers<'py>> {
    let py = puzzles.py();
    with_rows(puzzles, named(settings.0.as_deref())?, |rows, _| {
        let mut numbers = vec![[N::default(); WIDTH]; rows.len()];
        let (verdicts, causes) =
            each(py, rows, settings, ask, |index, answer, _| numbers[index] = encode(answer))?;
        let array = numbers.into_flattened().into_pyarray(py).reshape([rows.len(), WIDTH])?;
        Ok((array.into_any(), verdicts.into_pyarray(py), causes))
    })
}

#[pyfunction]
pub fn check_many<'py>(puzzles: &Object<'py>, settings: Settings) -> PyResult<Answers<'py>> {
    let ask = |solver: &Solver, puzzles: &[Puzzle]| {
        solver.check_many(puzzles).into_iter().map(Err).collect()
    };
    numbers::<(), u8, 0>(puzzles, &settings, ask, |()| [])
}

#[pyfunction]
pub fn count_many<'py>(
    puzzles: &Object<'py>,
    settings: Settings,
    limit: u64,
) -> PyResult<Answers<'py>> {
    let ask = |solver: &Solver, puzzles: &[Puzzle]| {
        solver
            .count_many(puzzles, limit)
            .into_iter()
            .map(|it| it.map_err(|_| Verdict::Unknown))
            .collect()
    };
    numbers(puzzles, &settings, ask, |count| [count.get() as i64])
}

/// A grade as bytes: its three ratings in tenths, its band, its hardest technique from 1, and then
/// a bit for each technique.
pub fn encode(grade: &Grade) -> [u8; 13] {
    let mut bytes = [0; 13];
    bytes[..3].copy_from_slice(&[grade.rating, grade.pearl, grade.diamond].map(|it| it.tenths()));
    bytes[3..5].copy_from_slice(&[grade.band() as u8, grade.hardest.map_or(0, |it| it as u8 + 1)]);
    bytes[5..].copy_from_slice(
        &grade.techniques.iter().map(|it| 1_u64 << it as u8).sum::<u64>().to_le_bytes(),
    );
    bytes
}

#[pyfunction]
pub fn rate_many<'py>(puzzles: &Object<'py>, settings: Settings) -> PyResult<Answers<'py>> {
    let ask = |solver: &Solver, puzzles: &[Puzzle]| {
        solver
            .rate_many(puzzles)
            .into_iter()
            .map(|it| it.map_err(|error| error.verdict()))
            .collect()
    };
    numbers(puzzles, &settings, ask, encode)
}
