//! Reading text, and looking at a grid.

use ninefold::text::Reader;
use ninefold::{AsPuzzle, DigitSet, Puzzle, Refusal};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, line, parse};

#[derive(serde::Serialize)]
struct Entry {
    line: u64,
    puzzle: Option<String>,
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<&'static str>,
}

#[wasm_bindgen]
pub fn read(bytes: &[u8], options: &str) -> Result<String> {
    let options = serde_json::from_str(options)?;
    let records = Reader::with_options(bytes, options).flatten().map(|record| {
        let (puzzle, error) = (record.puzzle.as_ref().ok(), record.puzzle.as_ref().err());
        Entry {
            line: record.line,
            puzzle: puzzle.map(|puzzle| line(puzzle, record.symbols)),
            error: error.map(|error| error.to_string()),
            verdict: error.map(|error| error.verdict().name()),
        }
    });
    Ok(crate::boundary::json(&Vec::from_iter(records)))
}

#[wasm_bindgen]
pub fn inspect(text: &str) -> Result<String> {
    let (puzzle, symbols) = parse(text)?;
    let (givens, shape) = (puzzle.as_puzzle().givens(), puzzle.as_puzzle().shape());
    let marks = if let Puzzle::Candidates(marks) = &puzzle { Some(marks.sets()) } else { None };
    let view = json!({
        "puzzle": line(&puzzle, symbols),
        "size": shape.size(),
        "boxRows": shape.box_rows(),
        "boxCols": shape.box_cols(),
        "symbols": String::from_iter(DigitSet::all(shape).iter().map(|digit| symbols.spell(Some(digit)))),
        "values": givens.values(),
        "marks": marks,
        "legal": givens.pencil_marks().sets(),
        "conflicts": givens.conflicting_cells(),
    });
    Ok(view.to_string())
}
