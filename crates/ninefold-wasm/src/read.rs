//! Reading text, and looking at a grid.

use ninefold::text::Reader;
use ninefold::{AsPuzzle, DigitSet, Puzzle};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, line, parse};

#[wasm_bindgen]
pub fn read(bytes: &[u8], options: &str) -> Result<String> {
    let options = serde_json::from_str(options)?;
    let records =
        Reader::with_options(bytes, options).flatten().map(|record| match &record.puzzle {
            Ok(puzzle) => (record.line, Some(line(puzzle, record.symbols)), None),
            Err(error) => (record.line, None, Some(error.to_string())),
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
