//! Generating and printing.

use ninefold::ask::{self, Make, json};
use ninefold::generate::Unfinished;
use ninefold::text::Symbols;
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, context, line, named, record};

/// The puzzles, which are fewer than `count` if the time ran out.
#[wasm_bindgen]
pub fn generate(
    seed: u64,
    start: u64,
    count: u32,
    order: &str,
    timeout: Option<f64>,
) -> Result<String> {
    let generator = serde_json::from_str::<Make>(order)?.generator(&context(timeout)?, seed)?;
    let made = generator.many(start..start.saturating_add(count.into()));
    let made = made.unwrap_or_else(|Unfinished { found, .. }| found);
    let spell = |grid| line(grid, Symbols::Standard);
    Ok(json(&Vec::from_iter(
        made.iter().map(|it| (it.to_puzzle().to_string(), spell(&it.solution), it.grade)),
    )))
}

#[wasm_bindgen]
pub fn booklet(texts: Vec<String>, layout: &str, timeout: Option<f64>) -> Result<Vec<u8>> {
    let records = texts.iter().map(|text| record(text)).collect();
    let (pdf, repeats) = ask::booklet(&context(timeout)?, &serde_json::from_str(layout)?, records)?;
    repeats.iter().for_each(|repeat| warn(repeat));
    Ok(pdf)
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn warn(text: &str);
}

#[wasm_bindgen]
pub fn svg(text: &str, title: Option<String>, answer: bool) -> Result<String> {
    Ok(ask::svg(&context(None)?, &record(text), named(title)?.as_ref(), answer)?)
}

#[wasm_bindgen(js_name = seedOf)]
pub fn seed_of(text: &str) -> u64 {
    ninefold::generate::seed_of(text)
}
