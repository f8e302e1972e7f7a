//! The library as WebAssembly. Puzzles cross as text, and all else as JSON; `ts/` gives it its shape
//! for JavaScript.

mod batch;
mod boundary;
mod make;
mod read;
mod single;
mod trace;

use ninefold::{Band, Symmetry, Technique, Verdict};
use wasm_bindgen::prelude::*;

/// The names of the verdicts, bands, symmetries and techniques.
#[wasm_bindgen]
pub fn names() -> String {
    boundary::json(&[
        Vec::from_iter(Verdict::ALL.iter().map(|it| it.name())),
        Vec::from_iter(Band::ALL.iter().map(|it| it.name())),
        Vec::from_iter(Symmetry::ALL.iter().map(|it| it.name())),
        Vec::from_iter(Technique::ALL.iter().map(|it| it.name())),
    ])
}
