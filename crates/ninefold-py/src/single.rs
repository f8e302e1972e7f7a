//! Questions about one puzzle. Results with many fields go back as JSON.

use std::sync::{Mutex, PoisonError};

use ninefold::logic::Position;
use ninefold::text::Symbols;
use ninefold::{AsPuzzle, Candidates, Grid, Puzzle, Shape};
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde::Serialize;

use crate::error::{named, raise, usage};
use crate::form::{self, Object, cell_like, like};
use crate::release::Call;

pub fn read(puzzle: &Object<'_>, shape: Option<&str>) -> PyResult<(Puzzle, Symbols)> {
    form::read(puzzle, named(shape)?)?.map_err(raise)
}

/// The fields of a grade. It is asked for in loops, where JSON would cost more than rating does.
type Grade = (f64, f64, f64, &'static str, Option<&'static str>, Vec<&'static str>);

fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(raise)
}

#[pyfunction]
pub fn line<'py>(puzzle: &Object<'py>, shape: Option<&str>) -> PyResult<Object<'py>> {
    let (read, symbols) = read(puzzle, shape)?;
    form::line(puzzle.py(), &read, symbols, &mut Vec::new())
}

#[pyfunction]
pub fn solve<'py>(
    puzzle: &Object<'py>,
    first: bool,
    shape: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<Object<'py>> {
    let (read, symbols) = read(puzzle, shape)?;
    let solved = Call::new(timeout)?
        .run(puzzle.py(), |it| if first { it.solve_first(&read) } else { it.solve(&read) })?;
    like(puzzle, &solved.map_err(raise)?, symbols, &mut Vec::new())
}

#[pyfunction]
pub fn solve_in_place(board: &Object<'_>) -> PyResult<()> {
    let (puzzle, _) = read(board, None)?;
    let rows = board
        .cast::<PyList>()
        .ok()
        .map(|rows| rows.iter().map(|row| row.cast_into::<PyList>().ok()));
    let rows: Vec<_> = rows
        .and_then(Iterator::collect)
        .ok_or_else(|| usage("a board is a list of rows, each a list"))?;
    if rows.iter().enumerate().any(|(place, row)| rows[..place].iter().any(|other| other.is(row))) {
        return Err(usage("two rows of the board are the same list"));
    }
    let solution =
        Call::new(None)?.run(board.py(), |solver| solver.solve_first(&puzzle))?.map_err(raise)?;
    for (row, values) in rows.iter().zip(solution.values().chunks(rows.len())) {
        for (col, &value) in values.iter().enumerate() {
            row.set_item(col, cell_like(&row.get_item(col)?, value)?)?;
        }
    }
    Ok(())
}

/// The verdict's place in `VERDICTS`.
#[pyfunction]
pub fn check(puzzle: &Object<'_>, shape: Option<&str>, timeout: Option<f64>) -> PyResult<u8> {
    let (read, _) = read(puzzle, shape)?;
    Call::new(timeout)?.run(puzzle.py(), |solver| solver.check(&read) as u8)
}

#[pyfunction]
pub fn count(
    puzzle: &Object<'_>,
    limit: u64,
    shape: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<u64> {
    let (read, _) = read(puzzle, shape)?;
    Ok(Call::new(timeout)?
        .run(puzzle.py(), |solver| solver.count(&read, limit))?
        .map_err(raise)?
        .get())
}

#[pyfunction]
pub fn rate(puzzle: &Object<'_>, timeout: Option<f64>) -> PyResult<Grade> {
    let (read, _) = read(puzzle, None)?;
    let grade =
        Call::new(timeout)?.run(puzzle.py(), |solver| solver.rate(&read))?.map_err(raise)?;
    let (hardest, techniques) =
        (grade.hardest.map(|it| it.name()), grade.techniques.iter().map(|it| it.name()));
    Ok((
        grade.rating.into(),
        grade.pearl.into(),
        grade.diamond.into(),
        grade.band().name(),
        hardest,
        techniques.collect(),
    ))
}

#[pyfunction]
pub fn explain(puzzle: &Object<'_>, timeout: Option<f64>) -> PyResult<String> {
    let (read, _) = read(puzzle, None)?;
    json(&Call::new(timeout)?.run(puzzle.py(), |solver| solver.explain(&read))?.map_err(raise)?)
}

fn clues(puzzle: &Object<'_>, shape: Option<&str>) -> PyResult<(Grid, Symbols)> {
    let (read, symbols) = read(puzzle, shape)?;
    Ok((read.try_into().map_err(raise)?, symbols))
}

#[pyfunction]
pub fn hint(
    position: &Object<'_>,
    givens: Option<&Object<'_>>,
    marks: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<String> {
    let (read, _) = read(position, None)?;
    let givens =
        givens.map(|givens| self::read(givens, None)).transpose()?.map(|(puzzle, _)| puzzle);
    let mut played = Position::from(read.as_puzzle());
    if let Some(marks) = marks.filter(|_| played.grid.shape() == Shape::CLASSIC) {
        played.candidates = serde_json::from_str::<Candidates>(marks).map_err(raise)?;
    }
    let hint = Call::new(timeout)?.run(position.py(), |solver| {
        solver.hint_in(&played, givens.as_ref().map(AsPuzzle::as_puzzle))
    })?;
    json(&hint.map_err(raise)?)
}

#[pyfunction]
pub fn minimize<'py>(
    puzzle: &Object<'py>,
    symmetry: &str,
    shape: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<Object<'py>> {
    let ((grid, symbols), symmetry) = (clues(puzzle, shape)?, symmetry.parse().map_err(usage)?);
    let minimal =
        Call::new(timeout)?.run(puzzle.py(), |solver| solver.minimize(&grid, symmetry))?;
    like(puzzle, &minimal.map_err(raise)?, symbols, &mut Vec::new())
}

#[pyclass(frozen)]
pub struct Solutions {
    search: Mutex<ninefold::Solutions>,
    call: Call,
    model: Py<PyAny>,
    symbols: Symbols,
}

#[pymethods]
impl Solutions {
    #[new]
    fn new(puzzle: &Object<'_>, shape: Option<&str>, timeout: Option<f64>) -> PyResult<Solutions> {
        let ((read, symbols), call) = (read(puzzle, shape)?, Call::new(timeout)?);
        // A copy, in case the caller changes the board meanwhile.
        let model = like(puzzle, &read.as_puzzle().givens(), symbols, &mut Vec::new())?.unbind();
        Ok(Solutions { search: Mutex::new(call.solver.solutions(&read)), call, model, symbols })
    }

    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        // `list` asks for one solution after another, and never for signals.
        py.check_signals()?;
        let next = self
            .call
            .run(py, |_| self.search.lock().unwrap_or_else(PoisonError::into_inner).next())?;
        let shaped = |grid| like(self.model.bind(py), &grid, self.symbols, &mut Vec::new());
        next.transpose().map_err(raise)?.map(shaped).transpose()
    }
}

#[pyclass]
pub struct Trace(ninefold::trace::Trace);

#[pymethods]
impl Trace {
    #[new]
    fn new(
        puzzle: &Object<'_>,
        strategy: &str,
        rejections: bool,
        shape: Option<&str>,
    ) -> PyResult<Trace> {
        let events =
            ninefold::trace::trace(&read(puzzle, shape)?.0, strategy.parse().map_err(usage)?);
        Ok(Trace(events.with_rejections(rejections)))
    }

    /// The next events, up to so many.
    fn take(&mut self, count: usize) -> PyResult<String> {
        json(&Vec::from_iter(self.0.by_ref().take(count)))
    }
}
