//! Questions about one puzzle.

use ninefold::logic::Position;
use ninefold::text::Symbols;
use ninefold::{AsPuzzle, Puzzle, Shape};
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, json, line, named, parse, solver};

#[wasm_bindgen]
pub fn solve(text: &str, first: bool, timeout: Option<f64>) -> Result<String> {
    let ((puzzle, symbols), solver) = (parse(text)?, solver(timeout)?);
    Ok(line(&if first { solver.solve_first(&puzzle) } else { solver.solve(&puzzle) }?, symbols))
}

/// The verdict's place in `Verdict::ALL`.
#[wasm_bindgen]
pub fn check(text: &str, timeout: Option<f64>) -> Result<u8> {
    Ok(solver(timeout)?.check(&parse(text)?.0) as u8)
}

#[wasm_bindgen]
pub fn count(text: &str, limit: f64, timeout: Option<f64>) -> Result<f64> {
    Ok(solver(timeout)?.count(&parse(text)?.0, limit as u64)?.get() as f64)
}

#[wasm_bindgen]
pub fn rate(text: &str, timeout: Option<f64>) -> Result<String> {
    Ok(json(&solver(timeout)?.rate(&parse(text)?.0)?))
}

#[wasm_bindgen]
pub fn explain(text: &str, timeout: Option<f64>) -> Result<String> {
    Ok(json(&solver(timeout)?.explain(&parse(text)?.0)?))
}

/// `marks` is JSON: a list of digits for each cell.
#[wasm_bindgen]
pub fn hint(
    text: &str,
    givens: Option<String>,
    marks: Option<String>,
    timeout: Option<f64>,
) -> Result<String> {
    let givens = givens.map(|givens| givens.parse::<Puzzle>()).transpose()?;
    let mut played = Position::from(parse(text)?.0.as_puzzle());
    if let Some(marks) = marks.filter(|_| played.grid.shape() == Shape::CLASSIC) {
        played.candidates = serde_json::from_str(&marks)?;
    }
    Ok(json(&solver(timeout)?.hint_in(&played, givens.as_ref().map(AsPuzzle::as_puzzle))?))
}

#[wasm_bindgen]
pub fn minimize(text: &str, symmetry: Option<String>, timeout: Option<f64>) -> Result<String> {
    let (puzzle, symbols) = parse(text)?;
    let minimal =
        solver(timeout)?.minimize(&puzzle.try_into()?, named(symmetry)?.unwrap_or_default())?;
    Ok(line(&minimal, symbols))
}

#[wasm_bindgen]
pub struct Solutions(ninefold::Solutions, Symbols);

#[wasm_bindgen]
impl Solutions {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, timeout: Option<f64>) -> Result<Solutions> {
        let (puzzle, symbols) = parse(text)?;
        Ok(Solutions(solver(timeout)?.solutions(&puzzle), symbols))
    }

    pub fn advance(&mut self) -> Result<Option<String>> {
        Ok(self.0.next().transpose()?.map(|solution| line(&solution, self.1)))
    }
}
