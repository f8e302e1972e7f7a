//! Batches that cross as numbers: the values of one grid after another, with no text on either side.

use ninefold::ask::{Answers, Check, Question, Reply, Solve};
use ninefold::text::{Options, Record, Symbols};
use ninefold::{Grid, Puzzle, Shape, Verdict};
use wasm_bindgen::prelude::*;

use super::single::counting;
use crate::boundary::{Result, context};

/// The shape that some options state, or the classic one.
fn shape(geometry: &str) -> Result<Shape> {
    let options: Options = serde_json::from_str(geometry)?;
    Ok(options.shape().map_err(ninefold::Fault::usage)?.unwrap_or(Shape::CLASSIC))
}

#[wasm_bindgen(js_name = cellCount)]
pub fn cell_count(geometry: &str) -> Result<usize> {
    Ok(shape(geometry)?.cell_count())
}

fn each<Q: Question>(
    question: &Q,
    (values, shape, timeout): (&[u8], Shape, Option<f64>),
    keep: impl FnMut(Reply<'_, Q>),
) -> Result<()> {
    let record = |values| match Grid::from_values(shape, values) {
        Ok(grid) => Record::new(Ok((Puzzle::Clues(grid), Symbols::Standard))),
        Err(error) => Record::new(Err(error.into())),
    };
    let records = values.chunks(shape.cell_count()).map(record).collect();
    Answers::new(question, &context(timeout)?, records).replies().for_each(keep);
    Ok(())
}

/// A verdict's place in `Verdict::ALL`.
fn code(verdict: Option<Verdict>) -> u8 {
    verdict.unwrap_or(Verdict::Unknown) as u8
}

/// The values of each solution, or zeros, and after them all, the verdicts.
#[wasm_bindgen(js_name = solvePacked)]
pub fn solve(values: &[u8], geometry: &str, first: bool, timeout: Option<f64>) -> Result<Vec<u8>> {
    let shape = shape(geometry)?;
    let (cells, mut verdicts) = (shape.cell_count(), Vec::new());
    let mut out = Vec::with_capacity(values.len() + values.len() / cells);
    each(&Solve { first, ..Solve::default() }, (values, shape, timeout), |reply| {
        match reply.answer {
            Ok(solution) => out.extend_from_slice(solution.values()),
            Err(_) => out.resize(out.len() + cells, 0),
        }
        verdicts.push(code(reply.verdict()));
    })?;
    out.append(&mut verdicts);
    Ok(out)
}

#[wasm_bindgen(js_name = checkPacked)]
pub fn check(values: &[u8], geometry: &str, timeout: Option<f64>) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    each(&Check::default(), (values, shape(geometry)?, timeout), |reply| {
        out.push(code(reply.verdict()))
    })?;
    Ok(out)
}

#[wasm_bindgen(js_name = countPacked)]
pub fn count(
    values: &[u8],
    geometry: &str,
    limit: Option<f64>,
    timeout: Option<f64>,
) -> Result<Vec<f64>> {
    let mut out = Vec::new();
    each(&counting(limit), (values, shape(geometry)?, timeout), |reply| {
        out.push(reply.answer.map_or(f64::NAN, |count| count.get() as f64));
    })?;
    Ok(out)
}
