//! Generating and printing.

use ninefold::generate::Unfinished;
use ninefold::print::{Booklet, Entry, PrintError};
use ninefold::text::Symbols;
use ninefold::{Fault, Generator, Solver};
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, json, line, named, parse, solver};

/// The puzzles, which are fewer than `count` if the time ran out.
#[wasm_bindgen]
pub fn generate(
    seed: u64,
    start: u64,
    count: u32,
    order: &str,
    timeout: Option<f64>,
) -> Result<String> {
    let generator = Generator::new(&serde_json::from_str(order)?, seed).map_err(Fault::usage)?;
    let made =
        generator.with_solver(solver(timeout)?).many(start..start.saturating_add(count.into()));
    let made = made.unwrap_or_else(|Unfinished { found, .. }| found);
    let spell = |grid| line(grid, Symbols::Standard);
    Ok(json(&Vec::from_iter(
        made.iter().map(|it| (spell(&it.puzzle), spell(&it.solution), it.grade)),
    )))
}

fn entry(solver: &Solver, text: &str) -> std::result::Result<Entry, Fault> {
    let (puzzle, symbols) = parse(text)?;
    Ok(Entry { symbols, ..Entry::new(solver, &puzzle)? })
}

#[wasm_bindgen]
pub fn booklet(texts: Vec<String>, layout: &str, timeout: Option<f64>) -> Result<Vec<u8>> {
    let (booklet, solver): (Booklet, _) = (serde_json::from_str(layout)?, solver(timeout)?);
    if texts.len() > Booklet::MAX_PUZZLES {
        return Err(Fault::usage(PrintError::TooMany).into());
    }
    let entries = texts.iter().enumerate().map(|(index, text)| {
        entry(&solver, text).map_err(|fault| fault.at(format_args!("puzzles[{index}]")))
    });
    Ok(booklet.pdf(&entries.collect::<std::result::Result<Vec<_>, _>>()?).map_err(Fault::usage)?)
}

#[wasm_bindgen]
pub fn svg(text: &str, title: Option<String>, answer: bool) -> Result<String> {
    let (puzzle, symbols) = parse(text)?;
    let entry = if answer {
        entry(&Solver::new(), text)?
    } else {
        Entry { symbols, ..Entry::unsolved(&puzzle) }
    };
    Ok(entry.svg(named(title)?.as_ref(), answer))
}
