//! Questions about one puzzle. Any can be asked by name, and answers in JSON. Those that are asked in
//! loops, or whose grid takes the form of the puzzle, have calls of their own.

use ninefold::ask::{Check, Context, Count, Minimize, One, Question, Rate, Solve, by_name};
use ninefold::text::{Options, Record, Symbols};
use ninefold::{AsPuzzle, Puzzle};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::{from_json, named, raise, usage};
use crate::form::{self, Object, cell_like, like};
use crate::release::Call;

pub fn read(puzzle: &Object<'_>, shape: Option<&str>) -> PyResult<(Puzzle, Symbols)> {
    form::read(puzzle, named(shape)?)?.map_err(raise)
}

/// Only a batch has a place for what cannot be read, so here that is raised.
#[inline]
pub fn record(puzzle: &Object<'_>, shape: Option<&str>) -> PyResult<Record> {
    Ok(Record::new(Ok(read(puzzle, shape)?)))
}

#[inline]
fn answer<Q: Question>(
    py: Python<'_>,
    question: &Q,
    record: &Record,
    timeout: Option<f64>,
) -> PyResult<Q::Answer> {
    Call::about(record, timeout)?
        .run(py, |context| ninefold::ask::answer(question, context, record))?
        .map_err(raise)
}

#[pyfunction]
pub fn ask(
    puzzle: &Object<'_>,
    name: &str,
    options: &str,
    shape: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<String> {
    let record = record(puzzle, shape)?;
    let ask = |context: &Context<'_>| by_name(name, options, One(context, &record))?;
    Call::about(&record, timeout)?.run(puzzle.py(), ask)?.map_err(raise)
}

#[pyfunction]
pub fn line<'py>(puzzle: &Object<'py>, options: &str) -> PyResult<Object<'py>> {
    let options: Options = from_json(options)?;
    let (read, symbols) = form::read(puzzle, options.shape().map_err(usage)?)?.map_err(raise)?;
    let read = read.as_puzzle().with_rules(options.rules).map_err(usage)?;
    form::line(puzzle.py(), &read, symbols, &mut Vec::new())
}

#[inline]
fn grid<'py>(
    question: &impl Question<Answer: AsPuzzle>,
    puzzle: &Object<'py>,
    shape: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<Object<'py>> {
    let record = record(puzzle, shape)?;
    like(puzzle, &answer(puzzle.py(), question, &record, timeout)?, record.symbols, &mut Vec::new())
}

#[pyfunction]
pub fn solve<'py>(
    puzzle: &Object<'py>,
    first: bool,
    shape: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<Object<'py>> {
    grid(&Solve { first, ..Solve::default() }, puzzle, shape, timeout)
}

#[pyfunction]
pub fn minimize<'py>(
    puzzle: &Object<'py>,
    symmetry: &str,
    shape: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<Object<'py>> {
    let question = Minimize { symmetry: symmetry.parse().map_err(usage)?, ..Minimize::default() };
    grid(&question, puzzle, shape, timeout)
}

#[pyfunction]
pub fn solve_in_place(board: &Object<'_>) -> PyResult<()> {
    let record = record(board, None)?;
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
    let solution = answer(board.py(), &Solve { first: true, ..Solve::default() }, &record, None)?;
    for (row, values) in rows.iter().zip(solution.values().chunks(rows.len())) {
        for (col, &value) in values.iter().enumerate() {
            row.set_item(col, cell_like(&row.get_item(col)?, value)?)?;
        }
    }
    Ok(())
}

/// The verdict's place in `VERDICTS`.
#[pyfunction]
pub fn check(
    puzzle: &Object<'_>,
    shape: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<Option<u8>> {
    let record = record(puzzle, shape)?;
    Call::about(&record, timeout)?.run(puzzle.py(), |context| {
        ninefold::ask::one(&Check::default(), context, &record, |it| Some(it.verdict()? as u8))
    })
}

#[pyfunction]
pub fn count(
    puzzle: &Object<'_>,
    limit: u64,
    shape: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<(u64, bool)> {
    let question = Count { limit, ..Count::default() };
    let count = answer(puzzle.py(), &question, &record(puzzle, shape)?, timeout)?;
    Ok((count.get(), count.is_complete()))
}

/// The fields of a grade, where JSON would cost more than rating does.
type Grade = (f64, f64, f64, &'static str, Option<&'static str>, Vec<&'static str>);

#[pyfunction]
pub fn rate(puzzle: &Object<'_>, timeout: Option<f64>) -> PyResult<Grade> {
    let grade =
        answer(puzzle.py(), &Rate::default(), &record(puzzle, None)?, timeout)?.unwrap_or_default();
    let [rating, pearl, diamond] = [grade.rating, grade.pearl, grade.diamond].map(f64::from);
    let techniques = grade.techniques.iter().map(|it| it.name()).collect();
    Ok((rating, pearl, diamond, grade.band().name(), grade.hardest.map(|it| it.name()), techniques))
}
