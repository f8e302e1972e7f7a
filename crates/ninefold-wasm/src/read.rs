//! Reading text, and looking at a grid.

use ninefold::ask::{Asker, Inspect, One, json};
use ninefold::text::Reader;
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, context, record};

#[wasm_bindgen]
pub fn read(bytes: &[u8], options: &str) -> Result<String> {
    Ok(json(&Vec::from_iter(Reader::with_options(bytes, serde_json::from_str(options)?).flatten())))
}

#[wasm_bindgen]
pub fn inspect(text: &str) -> Result<String> {
    Ok(One(&context(None)?, &record(text)).ask(Inspect::default())?)
}
